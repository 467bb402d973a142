//! Which positions are classified, against which tests, and under which rules of play.

use std::hash::Hash;

use super::ranks::{self, Ranks};
use super::{Classes, OutcomeMatrix, direct, rows};
use crate::budget::{Budget, Exhausted};
use crate::rules::{Convention, Outcome, PartTable, Pass, Position, Ruleset, SearchError};

/// The most different parts that a [`Universe`] may have.
pub const MAX_PARTS: usize = 1 << 20;

/// The most parts in one position of a [`Universe`], and the most in one test.
pub const MAX_SUMMANDS: usize = 1000;

/// All the positions of at most so many parts, to be tested against all those of at most so many.
///
/// The empty position is both a position and a test. Play is misère, with no pass, unless changed.
/// Counts too large for a `usize` are given as `usize::MAX`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Universe<P> {
    parts: Vec<P>,
    position_parts: usize,
    test_parts: usize,
    convention: Convention,
    pass: Option<Pass>,
}

impl Universe<u64> {
    /// The universe of the heaps `1..=max_heap`.
    pub fn heaps(
        max_heap: u64,
        position_heaps: usize,
        test_heaps: usize,
    ) -> Result<Self, SearchError> {
        Self::new(1..=max_heap, position_heaps, test_heaps)
    }
}

impl<P: Clone + Ord + Hash> Universe<P> {
    /// Sums of `parts`. Play may lead to other parts, which are searched but not classified.
    ///
    /// It is an error to pass [`MAX_PARTS`] or [`MAX_SUMMANDS`].
    pub fn new(
        parts: impl IntoIterator<Item = P>,
        position_parts: usize,
        test_parts: usize,
    ) -> Result<Self, SearchError> {
        if position_parts.max(test_parts) > MAX_SUMMANDS {
            return Err(SearchError::Limit(format!(
                "a position or a test may have at most {MAX_SUMMANDS} parts"
            )));
        }
        let mut parts: Vec<P> = parts.into_iter().take(MAX_PARTS + 1).collect();
        if parts.len() > MAX_PARTS {
            return Err(SearchError::Limit(format!(
                "a bounded universe may have at most {MAX_PARTS} different parts"
            )));
        }
        parts.sort();
        parts.dedup();
        Ok(Self {
            parts,
            position_parts,
            test_parts,
            convention: Convention::Misere,
            pass: None,
        })
    }

    /// Sets the convention.
    #[must_use]
    pub fn with_convention(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }

    /// Puts one pass, which the players share, beside each sum of a position and a test.
    #[must_use]
    pub fn with_pass(self, pass: Option<Pass>) -> Self {
        Self { pass, ..self }
    }

    /// The smaller universe with only the first `parts` parts, and no more than these bounds.
    pub(crate) fn within(&self, parts: usize, position_parts: usize, test_parts: usize) -> Self {
        Self {
            parts: self.parts.iter().take(parts).cloned().collect(),
            position_parts: self.position_parts.min(position_parts),
            test_parts: self.test_parts.min(test_parts),
            ..*self
        }
    }

    /// The parts, sorted.
    pub fn parts(&self) -> &[P] {
        &self.parts
    }

    /// The most parts in a position.
    pub fn position_parts(&self) -> usize {
        self.position_parts
    }

    /// The most parts in a test.
    pub fn test_parts(&self) -> usize {
        self.test_parts
    }

    /// The convention.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// The pass, if there is one.
    pub fn pass(&self) -> Option<Pass> {
        self.pass
    }

    /// The number of positions.
    pub fn positions(&self) -> usize {
        ranks::count(self.parts.len(), self.position_parts)
    }

    /// The number of tests.
    pub fn tests(&self) -> usize {
        ranks::count(self.parts.len(), self.test_parts)
    }

    /// The number of pairs of a position and a test.
    pub fn outcomes(&self) -> usize {
        self.positions().saturating_mul(self.tests())
    }

    /// The number of different sums of a position and a test.
    pub fn sums(&self) -> usize {
        ranks::count(self.parts.len(), self.sum_parts())
    }

    /// The bytes that the rows need before any search. A smaller budget is refused at once.
    pub fn least_memory(&self) -> usize {
        rows::least_bytes(self.parts.len(), self.position_parts, self.test_parts)
    }

    /// The classes, by the bitset engine with its own search for outcomes.
    pub fn classes(
        &self,
        rules: &impl Ruleset<Part = P>,
        budget: &Budget,
    ) -> Result<Classes<P>, SearchError> {
        let ranks = self.ranks(budget)?;
        let table = PartTable::new(rules, self.parts.iter().cloned(), budget)?;
        let is_p = direct::outcomes(self, &table, &ranks, budget)?;
        Ok(self.classify(ranks, &is_p, budget)?)
    }

    /// The classes, by the bitset engine with outcomes from a function, which must itself follow
    /// the convention and the pass. It is given each sum once, in order, as rising places in
    /// [`parts`](Self::parts).
    pub fn classes_from<E: From<Exhausted>>(
        &self,
        budget: &Budget,
        outcome: impl FnMut(&[usize]) -> Result<Outcome, E>,
    ) -> Result<Classes<P>, E> {
        let ranks = self.ranks(budget)?;
        let is_p = rows::outcomes(&ranks, self.sum_parts(), budget, outcome)?;
        Ok(self.classify(ranks, &is_p, budget)?)
    }

    /// The classes by the definition: `outcome` is asked about each position plus each test.
    pub(crate) fn classes_by_pairs<E: From<Exhausted>>(
        &self,
        budget: &Budget,
        mut outcome: impl FnMut(Position<P>) -> Result<Outcome, E>,
    ) -> Result<Classes<P>, E> {
        let ranks = self.ranks(budget)?;
        let size = self.position_parts.max(self.test_parts);
        let count = ranks.up_to(size);
        budget.check(count.saturating_mul(48 + size * size_of::<P>()))?;
        let all: Vec<_> = Position::all(self.parts.iter().cloned(), size).collect();
        let matrix =
            OutcomeMatrix::from_fn(self.positions(), self.tests(), budget, |row, test| {
                outcome(&all[row] + &all[test])
            })?;
        Ok(Classes::new(self.clone(), ranks, matrix))
    }

    pub(super) fn sum_parts(&self) -> usize {
        self.position_parts + self.test_parts
    }

    /// Counts first, so that a universe that cannot fit is refused before any work.
    fn ranks(&self, budget: &Budget) -> Result<Ranks, Exhausted> {
        if u32::try_from(self.least_memory() / 4).is_err() {
            return Err(Exhausted::Memory);
        }
        budget.check(self.least_memory())?;
        Ok(Ranks::new(self.parts.len(), self.sum_parts()))
    }

    fn classify(
        &self,
        ranks: Ranks,
        is_p: &[u64],
        budget: &Budget,
    ) -> Result<Classes<P>, Exhausted> {
        let matrix = rows::matrix(&ranks, self.position_parts, self.test_parts, is_p, budget)?;
        Ok(Classes::new(self.clone(), ranks, matrix))
    }
}
