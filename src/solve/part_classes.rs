//! Nim values and exact quotients both give each part a class, and a sum the product of its parts'
//! classes. This is the one view of the two.

use crate::budget::Budget;
use crate::quotient::{self, Analysis, Element};
use crate::rules::{Period, SearchError};
use crate::values::HeapValues;

/// A nim value, or the number of an element. The class of the empty position is 0.
pub(super) type Class = u32;

/// The classes of parts by their numbers.
pub(super) enum Classes {
    HeapValues(HeapValues),
    PartValues(Vec<u64>),
    Quotient(Box<Analysis>),
}

impl Classes {
    pub(super) fn quotient(
        search: &quotient::Search,
        budget: &Budget,
    ) -> Result<Self, SearchError> {
        let analysis = search
            .run(budget)
            .map_err(|fault| SearchError::Limit(fault.to_string()))?;
        Ok(Self::Quotient(Box::new(analysis)))
    }

    pub(super) fn of(&self, part: u64) -> Option<Class> {
        match self {
            Self::HeapValues(values) => values.value(part)?.try_into().ok(),
            Self::PartValues(values) => (*values.get(usize::try_from(part).ok()?)?).try_into().ok(),
            Self::Quotient(analysis) => analysis.quotient.phi(part).map(|element| element.0),
        }
    }

    pub(super) fn product(&self, a: Class, b: Class) -> Class {
        match self {
            Self::Quotient(analysis) => analysis.quotient.product(Element(a), Element(b)).0,
            _ => a ^ b,
        }
    }

    pub(super) fn is_p(&self, class: Class) -> bool {
        match self {
            Self::Quotient(analysis) => analysis.quotient.is_p(Element(class)),
            _ => class == 0,
        }
    }

    /// Whether `pieces` beside a position of class `rest` make a P-position.
    pub(super) fn wins(&self, rest: Class, pieces: impl IntoIterator<Item = u64>) -> bool {
        let sum = pieces
            .into_iter()
            .try_fold(rest, |sum, piece| Some(self.product(sum, self.of(piece)?)));
        sum.is_some_and(|sum| self.is_p(sum))
    }

    pub(super) fn period(&self) -> Option<Period> {
        match self {
            Self::HeapValues(values) => values.period(),
            Self::PartValues(_) => None,
            Self::Quotient(analysis) => analysis.quotient.period(),
        }
    }
}
