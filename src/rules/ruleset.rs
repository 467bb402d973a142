//! The trait for impartial rulesets.

use std::fmt::Debug;
use std::hash::Hash;

use super::{HeapMember, HeapView};

/// An impartial game in which a move replaces one part of the position by zero or more parts.
///
/// Play must end: no part may lead back to itself, and each has finitely many options.
///
/// ```
/// use misere::{Budget, Convention, Outcome, Position, Ruleset, oracle};
///
/// /// Take a square number of counters from one heap.
/// struct TakeASquare;
///
/// impl Ruleset for TakeASquare {
///     type Part = u32;
///
///     fn options(&self, &heap: &u32) -> impl IntoIterator<Item = Vec<u32>> {
///         (1..=heap.isqrt()).map(move |side| vec![heap - side * side])
///     }
/// }
///
/// let position = Position::new([3, 4]);
/// let outcome = oracle::outcome(&TakeASquare, &position, Convention::Misere, &Budget::default())?;
/// assert_eq!(outcome, Outcome::N);
/// # Ok::<(), misere::rules::SearchError>(())
/// ```
pub trait Ruleset {
    /// One independent component of a position, such as a heap or a board.
    type Part: Clone + Ord + Hash + Debug;

    /// For each move in `part`, the parts that it leaves. Order and repeats do not matter.
    fn options(&self, part: &Self::Part) -> impl IntoIterator<Item = Vec<Self::Part>>;

    /// How `part` is written in reports and certificates. Different parts need different names.
    fn name(&self, part: &Self::Part) -> String {
        format!("{part:?}")
    }

    /// Lets generic code reach the engines that need a take-and-break code. The return type cannot
    /// be named outside this crate, so no other ruleset can claim theory that does not hold for it.
    #[doc(hidden)]
    fn heap_view(&self) -> Option<HeapView<'_, Self::Part>> {
        None
    }

    /// The heap games in a mix, or this ruleset if it is one. It is sealed as `heap_view` is.
    #[doc(hidden)]
    fn heap_members(&self) -> Vec<HeapMember<'_, Self::Part>> {
        Vec::from_iter(self.heap_view().map(HeapMember::from))
    }
}

impl<R: Ruleset> Ruleset for &R {
    type Part = R::Part;

    fn options(&self, part: &Self::Part) -> impl IntoIterator<Item = Vec<Self::Part>> {
        (**self).options(part)
    }

    fn name(&self, part: &Self::Part) -> String {
        (**self).name(part)
    }

    fn heap_view(&self) -> Option<HeapView<'_, Self::Part>> {
        (**self).heap_view()
    }

    fn heap_members(&self) -> Vec<HeapMember<'_, Self::Part>> {
        (**self).heap_members()
    }
}
