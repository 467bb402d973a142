//! The definition: the value of a heap is the least that none of its options has.

use super::{BYTES_PER_HEAP, Engine};
use crate::budget::{Exhausted, Meter};
use crate::rules::HeapGame;
use crate::values::mex::Mex;

pub(super) struct Plain<'a> {
    game: &'a HeapGame,
    mex: Mex,
}

impl<'a> Plain<'a> {
    pub(super) fn new(game: &'a HeapGame) -> Self {
        Self {
            game,
            mex: Mex::default(),
        }
    }
}

impl Engine for Plain<'_> {
    fn next_value(&mut self, values: &[u32], meter: &mut Meter) -> Result<u32, Exhausted> {
        let bytes = || values.len() * BYTES_PER_HEAP;
        meter.tick(bytes)?;
        self.game
            .splits(values.len() as u64)
            .try_for_each(|pieces| {
                let heaps = pieces.iter().map(|&heap| values[heap as usize]);
                self.mex.insert(heaps.fold(0, |sum, value| sum ^ value));
                meter.tick(bytes)
            })?;
        Ok(self.mex.take())
    }
}
