//! Why each computed slice is what it is.
//!
//! If a game with the options R has the slice S, so has every game whose options include R and are
//! all disjoint from S. Keeping R small lets later games match it instead of recursing.

use std::ops::Range;

use super::set::SliceSet;
use super::words::Slice;

/// A range of [`Reasons::slices`].
pub(super) type Reason = Range<u32>;

#[derive(Debug, Default)]
pub(super) struct Reasons {
    slices: Vec<Slice>,
    /// The reasons of each slice, the last one used first.
    of: Vec<Vec<Reason>>,
    /// For each slice of the level below, the slices with a reason that start with it.
    by_first_letter: Vec<Vec<Slice>>,
    count: usize,
}

impl Reasons {
    /// Makes room for the slices below `count`.
    pub fn allow(&mut self, count: usize) {
        self.of.resize_with(count, Vec::new);
    }

    #[inline]
    pub fn slices(&self, reason: Reason) -> &[Slice] {
        &self.slices[reason.start as usize..reason.end as usize]
    }

    #[inline]
    pub fn starting_with(&self, letter: Slice) -> &[Slice] {
        self.by_first_letter
            .get(letter as usize)
            .map_or(&[], Vec::as_slice)
    }

    /// A reason of `slice` that lies within `options`.
    #[inline]
    pub fn find(&mut self, slice: Slice, options: &SliceSet) -> Option<Reason> {
        let known = &mut self.of[slice as usize];
        let members = |reason: &Reason| &self.slices[reason.start as usize..reason.end as usize];
        let at = known.iter().position(|reason| {
            members(reason)
                .iter()
                .all(|&member| options.contains(member))
        })?;
        known.swap(at, at / 2);
        Some(known[at / 2].clone())
    }

    pub fn add(&mut self, slice: Slice, first_letter: Slice, needed: &[Slice]) -> Reason {
        let start = self.slices.len() as u32;
        self.slices.extend_from_slice(needed);
        let reason = start..self.slices.len() as u32;
        let known = &mut self.of[slice as usize];
        if known.is_empty() {
            if self.by_first_letter.len() <= first_letter as usize {
                self.by_first_letter
                    .resize_with(first_letter as usize + 1, Vec::new);
            }
            self.by_first_letter[first_letter as usize].push(slice);
        }
        known.insert(0, reason.clone());
        self.count += 1;
        reason
    }

    pub fn bytes(&self) -> usize {
        4 * self.slices.capacity()
            + 24 * (self.of.capacity() + self.by_first_letter.capacity())
            + 32 * self.count
    }
}
