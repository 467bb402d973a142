//! Random codes, positions and rulesets, biased to the edges where mistakes live.
//!
//! Each is decoded from a stream of bytes in which zeros give the simplest value. So proptest,
//! quickcheck, a fuzzer and a seed all draw from the same generators, and shrinking the bytes
//! shrinks the value.

#[cfg(feature = "arbitrary")]
mod for_arbitrary;
#[cfg(feature = "quickcheck")]
mod for_quickcheck;
#[cfg(any(feature = "arbitrary", feature = "proptest", feature = "quickcheck"))]
mod forms;
#[cfg(any(feature = "arbitrary", feature = "proptest", feature = "quickcheck"))]
pub(super) mod graph;
#[cfg(any(feature = "arbitrary", feature = "proptest", feature = "quickcheck"))]
mod heaps;
#[cfg(feature = "proptest")]
pub mod strategies;

use crate::rules::Position;

/// A source of bytes, read as choices.
pub(super) struct Choices<'a>(pub &'a mut dyn FnMut() -> u8);

impl Choices<'_> {
    /// A number in `0..=max`, from as few bytes as it needs.
    fn up_to(&mut self, max: u64) -> u64 {
        let bytes = max.checked_ilog2().map_or(0, |bits| bits / 8 + 1);
        let drawn = (0..bytes).fold(0, |drawn: u128, _| drawn << 8 | u128::from(self.0()));
        // Scaled, not reduced, so that smaller bytes give a smaller number.
        ((drawn * (u128::from(max) + 1)) >> (8 * bytes)) as u64
    }

    /// A number in `0..=max`.
    fn count(&mut self, max: usize) -> usize {
        self.up_to(max as u64) as usize
    }

    /// At most `max_parts` numbers in `0..=last`: now and then all 0, `last` alone or among zeros,
    /// or equal pairs.
    fn multiset(&mut self, last: u64, max_parts: usize) -> Vec<u64> {
        let shape = self.up_to(11);
        let count = self.count(max_parts);
        let mut numbers = match shape {
            8 => vec![0; count],
            9 => vec![last],
            10 => [vec![last], vec![0; count]].concat(),
            11 => (0..count).flat_map(|_| [self.up_to(last); 2]).collect(),
            _ => (0..count).map(|_| self.up_to(last)).collect(),
        };
        numbers.truncate(max_parts);
        numbers
    }
}

/// A sum of at most `max_parts` of `parts`.
pub(super) fn sum<P: Clone + Ord>(
    choices: &mut Choices<'_>,
    parts: &[P],
    max_parts: usize,
) -> Position<P> {
    let places = choices.multiset(parts.len().saturating_sub(1) as u64, max_parts);
    let part = |place: u64| parts.get(place as usize).cloned();
    places.into_iter().filter_map(part).collect()
}
