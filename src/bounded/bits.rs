//! Rows of bits in raw words, and a flat arena that keeps each distinct row once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// The words that hold `bits` bits.
pub(super) const fn words_for(bits: usize) -> usize {
    bits.div_ceil(64)
}

#[inline]
pub(super) fn get(words: &[u64], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 == 1
}

/// Sets a bit that is still clear to `value`.
#[inline]
pub(super) fn put(words: &mut [u64], bit: usize, value: bool) {
    words[bit / 64] |= u64::from(value) << (bit % 64);
}

/// Copies the bits of `source` from `from` up to `end` into clear bits of `target`, from `to` on.
/// The bits of `source` past `end` must be clear.
#[inline]
pub(super) fn copy(source: &[u64], mut from: usize, end: usize, target: &mut [u64], mut to: usize) {
    while from < end {
        target[to / 64] |= source[from / 64] >> (from % 64) << (to % 64);
        let copied = 64 - (from % 64).max(to % 64);
        from += copied;
        to += copied;
    }
}

/// The places of the set bits, rising.
pub(super) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(at, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| 64 * at + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            bit
        })
    })
}

/// Distinct rows of one width, numbered in the order that they first came.
#[derive(Clone, Debug)]
pub(super) struct RowSet {
    width: usize,
    words: Vec<u64>,
    numbers: HashTable<u32>,
}

impl RowSet {
    /// A set of rows of `width` words.
    pub(super) fn new(width: usize) -> Self {
        Self {
            width,
            words: Vec::new(),
            numbers: HashTable::new(),
        }
    }

    #[inline]
    pub(super) fn row(&self, number: usize) -> &[u64] {
        &self.words[number * self.width..][..self.width]
    }

    /// The number of `row`, which is the next one if the row is new.
    #[inline]
    pub(super) fn intern(&mut self, row: &[u64]) -> u32 {
        let stored = |number: &u32| &self.words[*number as usize * self.width..][..self.width];
        let hash = |row: &[u64]| FxBuildHasher.hash_one(row);
        let next = self.numbers.len() as u32;
        let entry = self.numbers.entry(
            hash(row),
            |number| stored(number).iter().eq(row),
            |number| hash(stored(number)),
        );
        let number = *entry.or_insert(next).get();
        if number == next {
            self.words.extend_from_slice(row);
        }
        number
    }

    pub(super) fn bytes(&self) -> usize {
        8 * self.words.capacity() + self.numbers.allocation_size()
    }
}
