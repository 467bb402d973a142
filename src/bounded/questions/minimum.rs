//! Branch and bound for a separating set of a given size.
//!
//! Some test must separate any given pair, so the search branches on the pair that has the fewest
//! such tests. A test that has been tried is barred from the later branches.

use std::cmp::Reverse;

use itertools::Itertools;

use super::cells::{Cells, Score};
use crate::bounded::{Answer, OutcomeMatrix, bits};
use crate::budget::{Budget, Exhausted};

/// Each class is paired with this many later ones of its cell. Any pairs give a sound search, and
/// all of them would cost the square of a large cell.
const PARTNERS: usize = 64;

pub(super) struct Search<'a, A> {
    matrix: &'a OutcomeMatrix<A>,
    budget: &'a Budget,
}

/// A choice between tests, one of which must be taken.
struct Branch {
    cells: Cells,
    allowed: Vec<u64>,
    /// The most promising last.
    untried: Vec<usize>,
}

impl<'a, A: Answer> Search<'a, A> {
    pub(super) fn new(matrix: &'a OutcomeMatrix<A>, budget: &'a Budget) -> Self {
        Self { matrix, budget }
    }

    /// A separating set of at most `size` tests, rising: `start`, and others from `first` on.
    pub(super) fn complete(
        &self,
        start: &[usize],
        first: usize,
        size: usize,
    ) -> Result<Option<Vec<usize>>, Exhausted> {
        let (classes, tests) = (self.matrix.classes(), self.matrix.tests());
        let mut allowed = vec![0; bits::words_for(tests)];
        (first..tests).for_each(|test| bits::put(&mut allowed, test, true));
        let mut cells = Cells::after(self.matrix, start);
        let mut chosen = start.to_vec();
        let mut line: Vec<Branch> = Vec::new();
        while !cells.is_empty() {
            let per_branch = 12 * classes + 9 * tests;
            self.budget
                .check(line.len() * per_branch + 24 * PARTNERS * classes)?;
            let untried = self.candidates(&cells, &allowed, size - chosen.len());
            line.push(Branch {
                cells,
                allowed,
                untried,
            });
            (cells, allowed) = loop {
                let depth = line.len();
                let Some(branch) = line.last_mut() else {
                    return Ok(None);
                };
                if let Some(test) = branch.untried.pop() {
                    branch.allowed[test / 64] &= !(1 << (test % 64));
                    chosen.truncate(start.len() + depth - 1);
                    chosen.push(test);
                    break (
                        branch.cells.split(self.matrix, test),
                        branch.allowed.clone(),
                    );
                }
                line.pop();
            };
        }
        chosen.sort_unstable();
        Ok(Some(chosen))
    }

    /// The lexicographically least set that is as small as `minimum`.
    pub(super) fn least(&self, mut minimum: Vec<usize>) -> Result<Vec<usize>, Exhausted> {
        for at in 0..minimum.len() {
            let first = at.checked_sub(1).map_or(0, |before| minimum[before] + 1);
            for test in first..minimum[at] {
                let start = [&minimum[..at], &[test]].concat();
                if let Some(found) = self.complete(&start, test + 1, minimum.len())? {
                    minimum = found;
                    break;
                }
            }
        }
        Ok(minimum)
    }

    /// The tests to branch on, or none if `room` more tests are provably too few.
    fn candidates(&self, cells: &Cells, allowed: &[u64], room: usize) -> Vec<usize> {
        if room == 0 {
            return Vec::new();
        }
        let separators = |a, b| {
            let differences = self.matrix.differences(a, b);
            differences
                .zip(allowed)
                .map(|(differ, allowed)| differ & allowed)
        };
        let scores = cells.scores(self.matrix);
        if Self::too_light(cells, &scores, allowed, room) {
            return Vec::new();
        }
        let mut pairs = Vec::new();
        for cell in cells.iter() {
            for (at, &a) in cell.iter().enumerate() {
                for &b in cell[at + 1..].iter().take(PARTNERS) {
                    pairs.push((separators(a, b).map(u64::count_ones).sum::<u32>(), a, b));
                }
            }
        }
        pairs.sort_unstable_by_key(|&(count, ..)| count);

        // Pairs that share no separating test need one test each.
        let mut taken = vec![0; allowed.len()];
        let mut needed = 0;
        for &(_, a, b) in &pairs {
            if separators(a, b)
                .zip(&taken)
                .all(|(word, taken)| word & taken == 0)
            {
                separators(a, b)
                    .zip(&mut taken)
                    .for_each(|(word, taken)| *taken |= word);
                needed += 1;
            }
        }
        let hardest = pairs.first().filter(|_| needed <= room);
        (hardest.into_iter())
            .flat_map(|&(_, a, b)| bits::ones(separators(a, b)))
            .sorted_by_key(|&test| (scores[test].pairs, Reverse(test)))
            .collect()
    }

    /// The classes of a cell need different lists of answers, and only so many lists have few
    /// minority answers. This says whether the `room` heaviest tests supply too few of those.
    fn too_light(cells: &Cells, scores: &[Score], allowed: &[u64], room: usize) -> bool {
        let weights = bits::ones(allowed.iter().copied()).map(|test| scores[test].minority);
        let supply: usize = weights.k_largest(room).sum();
        let mut demand = 0;
        for cell in cells.iter() {
            let (mut left, mut lists, mut weight) = (cell.len() - 1, 1_usize, 0);
            while left > 0 {
                if weight == room {
                    return true;
                }
                lists = lists * (room - weight) * (A::ALL.len() - 1) / (weight + 1);
                weight += 1;
                demand += weight * lists.min(left);
                left -= lists.min(left);
            }
        }
        supply < demand
    }
}
