//! Strategies for proptest, biased to the edges. Needs the `proptest` feature.
//!
//! ```
//! use misere::crosscheck::strategies;
//! use misere::{Budget, Convention, HeapGame, nim, oracle};
//! use proptest::prelude::*;
//!
//! proptest!(|(position in strategies::positions(7, 4))| {
//!     let searched = oracle::outcome(&HeapGame::nim(), &position, Convention::Misere, &Budget::default())?;
//!     prop_assert_eq!(nim::outcome(position.parts(), Convention::Misere), searched);
//! });
//! ```

use std::fmt::Debug;

use proptest::prelude::{Strategy, any};

use super::graph::{GameGraph, PartizanGraph};
use super::{Choices, forms, heaps};
use crate::partizan::Expression;
use crate::rules::{Convention, HeapGame, Period, Position};

/// Enough for the largest ruleset that is generated.
const RULESET_BYTES: usize = 300;

/// A value decoded from `bytes` random bytes, and zeros after them.
fn decoded<T: Debug>(
    bytes: usize,
    generate: impl Fn(&mut Choices<'_>) -> T,
) -> impl Strategy<Value = T> {
    proptest::collection::vec(any::<u8>(), bytes).prop_map(move |bytes| {
        let mut bytes = bytes.into_iter();
        generate(&mut Choices(&mut || bytes.next().unwrap_or(0)))
    })
}

/// Enough bytes for the shape of a sum, its length, and each part.
fn sum_bytes(max_parts: usize) -> usize {
    max_parts.saturating_add(2).saturating_mul(8)
}

/// Misère or normal play.
pub fn conventions() -> impl Strategy<Value = Convention> {
    proptest::sample::select(&Convention::BOTH[..])
}

/// Heap games of every kind: octal and hexadecimal codes, repeating tails, unequal splits,
/// subtraction sets and the named games.
pub fn codes() -> impl Strategy<Value = HeapGame> {
    decoded(16, heaps::code)
}

/// Octal codes of one to four digits.
pub fn octal_codes() -> impl Strategy<Value = HeapGame> {
    decoded(6, heaps::octal_code)
}

/// At most `max_parts` heaps of at most `max_heap`. Among them often are the empty position, all
/// ones, one big heap, a big heap among ones, and equal pairs.
pub fn positions(max_heap: u64, max_parts: usize) -> impl Strategy<Value = Position<u64>> {
    decoded(sum_bytes(max_parts), move |choices| {
        heaps::position(choices, max_heap, max_parts)
    })
}

/// At most `max_parts` heaps from where a lookup by `period` goes wrong: the last heap before it,
/// the first in it, the same two a period later, and a heap of one.
pub fn positions_at_period(
    period: Period,
    max_parts: usize,
) -> impl Strategy<Value = Position<u64>> {
    let starts = [period.from, period.from.saturating_add(period.period)];
    let edges = starts.map(|start| [start.saturating_sub(1), start]);
    let heaps = edges.into_iter().flatten().chain([1]);
    sums(heaps.filter(|&heap| heap > 0).collect(), max_parts)
}

/// Sums of at most `max_parts` of any ruleset's `parts`, with the edges of [`positions`]: the first
/// part stands for a heap of one, and the last for the big heap.
pub fn sums<P: Clone + Ord + Debug>(
    parts: Vec<P>,
    max_parts: usize,
) -> impl Strategy<Value = Position<P>> {
    decoded(sum_bytes(max_parts), move |choices| {
        super::sum(choices, &parts, max_parts)
    })
}

/// Whole impartial rulesets.
pub fn game_graphs() -> impl Strategy<Value = GameGraph> {
    decoded(RULESET_BYTES, GameGraph::generate)
}

/// Whole partizan rulesets.
pub fn partizan_graphs() -> impl Strategy<Value = PartizanGraph> {
    decoded(RULESET_BYTES, PartizanGraph::generate)
}

/// Partizan forms, with up to three levels of braces. Among them often are 0, numbers, ups and
/// nimbers, forms in which a player has no move, and dicots.
pub fn forms() -> impl Strategy<Value = Expression> {
    decoded(RULESET_BYTES, forms::form)
}

/// Partizan forms in which, throughout play, both players can move or neither can.
pub fn dicots() -> impl Strategy<Value = Expression> {
    decoded(RULESET_BYTES, |choices| forms::tree(choices, true))
}
