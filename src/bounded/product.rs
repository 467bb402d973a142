//! The sum of two classes, where the universe is large enough to settle it.

use std::hash::Hash;

use super::{Classes, ranks};
use crate::budget::{Budget, Exhausted};

/// A commutative monoid on the classes of a bounded universe, with class 0 as its identity.
///
/// It gives the class of every position and the outcome of every sum in that universe. It is not
/// proved for any larger sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProductTable {
    parts: usize,
    /// `actions[class * parts + part]` is the class with one more part.
    actions: Vec<u32>,
    /// The parts of each class's least position.
    words: Vec<Vec<usize>>,
}

impl ProductTable {
    /// The class of a sum of positions of these two classes.
    ///
    /// # Panics
    ///
    /// May panic if there is no such class.
    pub fn product(&self, class: usize, other: usize) -> usize {
        self.add(class, &self.words[other])
    }

    fn add(&self, class: usize, parts: &[usize]) -> usize {
        let step = |class, &part| self.actions[class * self.parts + part] as usize;
        parts.iter().fold(class, step)
    }
}

impl<P: Clone + Ord + Hash> Classes<P> {
    /// The product table, if it closes: each class has a position with room for one more part, and
    /// adding parts acts on the classes in a way that commutes and explains every outcome.
    pub fn product_table(&self, budget: &Budget) -> Result<Option<ProductTable>, Exhausted> {
        let Some(table) = self.actions(budget)? else {
            return Ok(None);
        };
        let closes = self.gives_every_class(&table, budget)?
            && self.commutes(&table, budget)?
            && self.gives_every_outcome(&table, budget)?;
        Ok(closes.then_some(table))
    }

    /// Reads the action of each part off the least positions.
    fn actions(&self, budget: &Budget) -> Result<Option<ProductTable>, Exhausted> {
        let (parts, least) = (self.ranks.parts(), self.matrix.representatives());
        let room = self.universe.position_parts().checked_sub(1);
        if room.is_none_or(|room| least.last() >= Some(&self.ranks.up_to(room))) {
            return Ok(None);
        }
        let per_class = 4 * parts + 8 * self.universe.position_parts() + 48;
        budget.check(self.matrix.bytes() + least.len() * per_class)?;
        let words: Vec<_> = least
            .iter()
            .map(|&rank| self.ranks.multiset(rank))
            .collect();
        let mut actions = Vec::with_capacity(words.len() * parts);
        for word in &words {
            self.ranks.extensions(word, |_, sum| {
                actions.push(self.matrix.class_of(sum) as u32)
            });
        }
        Ok(Some(ProductTable {
            parts,
            actions,
            words,
        }))
    }

    fn gives_every_class(&self, table: &ProductTable, budget: &Budget) -> Result<bool, Exhausted> {
        self.holds_for(self.matrix.rows(), budget, |row, position| {
            table.add(0, position) == self.matrix.class_of(row)
        })
    }

    fn commutes(&self, table: &ProductTable, budget: &Budget) -> Result<bool, Exhausted> {
        self.holds_for(
            ranks::count(table.parts, 2),
            budget,
            |_, pair| match *pair {
                [a, b] => (0..table.words.len())
                    .all(|class| table.add(class, &[a, b]) == table.add(class, &[b, a])),
                _ => true,
            },
        )
    }

    fn gives_every_outcome(
        &self,
        table: &ProductTable,
        budget: &Budget,
    ) -> Result<bool, Exhausted> {
        self.holds_for(self.matrix.tests(), budget, |number, test| {
            (0..table.words.len()).all(|class| {
                self.outcome(table.add(class, test)) == self.matrix.outcome(class, number)
            })
        })
    }

    /// Whether `claim` holds for each of the first `count` multisets, given with its rank.
    fn holds_for(
        &self,
        count: usize,
        budget: &Budget,
        claim: impl Fn(usize, &[usize]) -> bool,
    ) -> Result<bool, Exhausted> {
        let (mut multiset, mut meter) = (Vec::new(), budget.meter());
        for rank in 0..count {
            meter.tick(|| 0)?;
            if !claim(rank, &multiset) {
                return Ok(false);
            }
            ranks::advance(&mut multiset, self.ranks.parts());
        }
        Ok(true)
    }
}
