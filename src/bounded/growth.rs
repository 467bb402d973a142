//! How the count grows with the bounds. Every smaller universe is a corner of the matrix, so these
//! need no more search.

use std::hash::Hash;

use super::{BoundedCount, Classes, OutcomeMatrix, ranks};
use crate::budget::{Budget, Exhausted};
use crate::rules::Outcome;

impl<P: Clone + Ord + Hash> Classes<P> {
    /// The closure grid: a row for positions of at most 1, 2, ... parts, and in it a count for
    /// tests of at most 0, 1, ... parts, up to the bounds of the universe.
    pub fn grid(&self, budget: &Budget) -> Result<Vec<Vec<BoundedCount>>, Exhausted> {
        let mut grid = vec![Vec::new(); self.universe.position_parts()];
        let mut groups = Groups::new(&self.matrix);
        let mut asked = 0;
        for test_parts in 0..=self.universe.test_parts() {
            let tests = self.ranks.up_to(test_parts);
            groups.ask(asked..tests, budget)?;
            asked = tests;
            for (position_parts, row) in (1..).zip(&mut grid) {
                let positions = self.ranks.up_to(position_parts);
                row.push(groups.count(|class| self.matrix.representatives()[class] < positions));
            }
        }
        Ok(grid)
    }

    /// The staircase: for each part, the count when positions and tests have no later part.
    pub fn staircase(&self, budget: &Budget) -> Result<Vec<BoundedCount>, Exhausted> {
        let parts = self.ranks.parts();
        let mut first_step = vec![usize::MAX; self.matrix.classes()];
        let mut new_tests = vec![Vec::new(); parts.max(1)];
        let (mut multiset, mut meter) = (Vec::new(), budget.meter());
        for number in 0..self.matrix.rows().max(self.matrix.tests()) {
            meter.tick(|| self.matrix.bytes() + 16 * number.min(self.matrix.tests()))?;
            let step = multiset.last().copied().unwrap_or(0);
            if number < self.matrix.rows() {
                let first = &mut first_step[self.matrix.class_of(number)];
                *first = step.min(*first);
            }
            if number < self.matrix.tests() {
                new_tests[step].push(number);
            }
            ranks::advance(&mut multiset, parts);
        }
        let mut groups = Groups::new(&self.matrix);
        let steps = new_tests.into_iter().take(parts).enumerate();
        steps
            .map(|(step, tests)| {
                groups.ask(tests, budget)?;
                Ok(groups.count(|class| first_step[class] <= step))
            })
            .collect()
    }
}

/// The classes of the whole matrix, grouped by the tests asked so far.
struct Groups<'a> {
    matrix: &'a OutcomeMatrix<Outcome>,
    /// For each class, the first class of its group.
    leaders: Vec<usize>,
}

impl<'a> Groups<'a> {
    fn new(matrix: &'a OutcomeMatrix<Outcome>) -> Self {
        Self {
            matrix,
            leaders: vec![0; matrix.classes()],
        }
    }

    fn ask(
        &mut self,
        tests: impl IntoIterator<Item = usize>,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let mut meter = budget.meter();
        let mut breakaway = vec![None; self.leaders.len()];
        for test in tests {
            meter.tick(|| self.matrix.bytes())?;
            breakaway.fill(None);
            for (class, leader) in self.leaders.iter_mut().enumerate() {
                if self.matrix.code(class, test) != self.matrix.code(*leader, test) {
                    *leader = *breakaway[*leader].get_or_insert(class);
                }
            }
        }
        Ok(())
    }

    /// How many groups hold a class that is `present`.
    fn count(&self, present: impl Fn(usize) -> bool) -> BoundedCount {
        let mut seen = vec![false; self.leaders.len()];
        for (class, &leader) in self.leaders.iter().enumerate() {
            seen[leader] |= present(class);
        }
        BoundedCount(seen.into_iter().filter(|&seen| seen).count())
    }
}
