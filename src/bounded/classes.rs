//! The classes of a bounded universe, in terms of positions.

use std::fmt;
use std::hash::Hash;

use serde::Serialize;

use super::ranks::Ranks;
use super::{OutcomeMatrix, Universe};
use crate::rules::{Outcome, Position};

/// How many classes a bounded universe shows. This is not the order of the quotient: more parts in
/// a position or a test may show more. Dawson's chess to heap 13 has 17 at bounds (3, 2), and its
/// quotient has 24.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct BoundedCount(pub(super) usize);

impl BoundedCount {
    /// The count, which is a proved lower bound on the order of the quotient.
    pub const fn at_least(self) -> usize {
        self.0
    }
}

impl fmt::Display for BoundedCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("at least {}", self.0))
    }
}

/// The positions of a [`Universe`], grouped by their outcomes against its tests.
///
/// Positions and tests are numbered from 0 in the order of [`Position`], and classes in the order
/// of their least positions. Like a slice, it panics on a number that is out of range.
#[derive(Clone, Debug)]
pub struct Classes<P> {
    pub(super) universe: Universe<P>,
    pub(super) ranks: Ranks,
    pub(super) matrix: OutcomeMatrix<Outcome>,
}

impl<P: Clone + Ord + Hash> Classes<P> {
    pub(super) fn new(universe: Universe<P>, ranks: Ranks, matrix: OutcomeMatrix<Outcome>) -> Self {
        Self {
            universe,
            ranks,
            matrix,
        }
    }

    /// The universe that was classified.
    pub fn universe(&self) -> &Universe<P> {
        &self.universe
    }

    /// The outcomes of the classes against the tests, and the search for separating tests.
    pub fn matrix(&self) -> &OutcomeMatrix<Outcome> {
        &self.matrix
    }

    /// How many classes there are.
    pub fn count(&self) -> BoundedCount {
        BoundedCount(self.matrix.classes())
    }

    /// The position, or the test, with this number.
    pub fn position(&self, number: usize) -> Position<P> {
        let places = self.ranks.multiset(number).into_iter();
        places
            .map(|place| self.universe.parts()[place].clone())
            .collect()
    }

    /// The least position of each class.
    pub fn representatives(&self) -> Vec<Position<P>> {
        let numbers = self.matrix.representatives().iter();
        numbers.map(|&number| self.position(number)).collect()
    }

    /// The class of a position, or `None` if it is outside the universe.
    pub fn class_of(&self, position: &Position<P>) -> Option<usize> {
        let number = self.number(position, self.universe.position_parts())?;
        Some(self.matrix.class_of(number))
    }

    /// The number of a test, or `None` if it is outside the universe.
    pub fn test_number(&self, test: &Position<P>) -> Option<usize> {
        self.number(test, self.universe.test_parts())
    }

    /// Who wins the positions of a class, with no test beside them.
    pub fn outcome(&self, class: usize) -> Outcome {
        self.matrix.outcome(class, 0)
    }

    /// The classes of P-positions, rising.
    pub fn p_classes(&self) -> Vec<usize> {
        let classes = 0..self.matrix.classes();
        classes
            .filter(|&class| self.outcome(class).is_p())
            .collect()
    }

    /// Every P-position of the universe, in order.
    pub fn p_positions(&self) -> impl Iterator<Item = Position<P>> {
        (0..self.matrix.rows())
            .filter(|&number| self.outcome(self.matrix.class_of(number)).is_p())
            .map(|number| self.position(number))
    }

    /// The least test that tells two classes apart; `None` only if they are the same class.
    pub fn separating_test(&self, class: usize, other: usize) -> Option<Position<P>> {
        let test = self.matrix.separating_test(class, other)?;
        Some(self.position(test))
    }

    /// How many of the classes these tests tell apart. They may have been chosen in another
    /// universe; the error is the first that is not a test of this one.
    pub fn told_apart_by<'t>(&self, tests: &'t [Position<P>]) -> Result<usize, &'t Position<P>> {
        let numbers = tests.iter().map(|test| self.test_number(test).ok_or(test));
        Ok(self
            .matrix
            .told_apart_by(&numbers.collect::<Result<Vec<_>, _>>()?))
    }

    fn number(&self, position: &Position<P>, max_parts: usize) -> Option<usize> {
        let place = |part| self.universe.parts().binary_search(part).ok();
        let places: Vec<usize> = position.parts().iter().map(place).collect::<Option<_>>()?;
        (places.len() <= max_parts).then(|| self.ranks.rank(&places))
    }
}
