//! Nim values for any impartial ruleset.

use std::hash::Hash;

use super::mex::Mex;
use crate::rules::PartTable;

/// The nim value of each part, in the order of the table, in time linear in the table's size.
///
/// In normal play a position is P exactly when the exclusive or of its parts' values is 0.
pub fn nim_values<P: Clone + Ord + Hash>(table: &PartTable<P>) -> Vec<u64> {
    let graph = table.graph();
    let mut values: Vec<u32> = Vec::with_capacity(graph.len());
    let mut mex = Mex::default();
    for part in 0..graph.len() {
        let sum = |pieces: &[u32]| pieces.iter().fold(0, |sum, &at| sum ^ values[at as usize]);
        values.push(mex.of(graph.options(part).map(sum)));
    }
    values.into_iter().map(u64::from).collect()
}
