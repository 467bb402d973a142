//! The bitset engine's own search for the outcome of each sum.
//!
//! A position is one word, the sum of the codes of its parts, so a move is an addition. Sums are
//! taken smallest first, and a position first looks for a known P-position among its options, so
//! little of what play can reach is ever searched.

mod kinds;
mod memo;
mod search;

use std::hash::Hash;

use super::ranks::Ranks;
use super::{Universe, rows};
use crate::budget::{Budget, Exhausted};
use crate::rules::PartTable;
use kinds::Kinds;
use memo::{Listed, Memo, Packed};
use search::Search;

/// Whether each sum of the universe is a P-position, by rank.
pub(super) fn outcomes<P: Clone + Ord + Hash>(
    universe: &Universe<P>,
    table: &PartTable<P>,
    ranks: &Ranks,
    budget: &Budget,
) -> Result<Vec<u64>, Exhausted> {
    let roots = universe
        .parts()
        .iter()
        .filter_map(|part| table.index_of(part));
    let kinds = Kinds::new(table.graph(), roots, universe.pass(), budget)?;
    let held = table.graph().bytes() + kinds.bytes() + universe.sums() / 8;
    match Packed::codes(&kinds, universe.sum_parts()) {
        Some(codes) => run::<Packed, P>(universe, &kinds, codes, ranks, held, budget),
        None => run::<Listed, P>(universe, &kinds, Listed::codes(&kinds), ranks, held, budget),
    }
}

fn run<M: Memo, P: Clone + Ord + Hash>(
    universe: &Universe<P>,
    kinds: &Kinds,
    codes: Vec<u64>,
    ranks: &Ranks,
    held: usize,
    budget: &Budget,
) -> Result<Vec<u64>, Exhausted> {
    let mut search = Search::<M>::new(kinds, codes, universe.convention(), held, budget);
    rows::outcomes(ranks, universe.sum_parts(), budget, |sum| {
        search.outcome(sum)
    })
}
