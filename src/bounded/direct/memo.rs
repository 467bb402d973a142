//! Sets of positions, found by the sum of the codes of their parts.

use hashbrown::HashTable;

use super::kinds::{Kinds, STAR};

/// The code of a star where stars cancel: added twice, it wraps round to nothing.
const PARITY: u64 = 1 << 63;

/// A set of positions. A position is given by its key and by its sorted parts.
pub(super) trait Memo: Default {
    /// `spell` writes the parts into an empty list, and is called only if the key is not enough.
    fn contains(&mut self, key: u64, spell: impl Fn(&mut Vec<u32>)) -> bool;

    /// Adds a position that is not in the set.
    fn insert(&mut self, key: u64, parts: &[u32]);

    /// The most memory that the set can hold while `more` positions are added.
    fn peak_bytes(&self, more: usize) -> usize;
}

/// For codes under which no two positions have the same key.
#[derive(Debug, Default)]
pub(super) struct Packed(HashTable<u64>);

/// For any codes: a key is only a hash, and the parts are compared.
#[derive(Debug, Default)]
pub(super) struct Listed {
    /// Each key, with the place in `lists` of the position's length and parts.
    places: HashTable<(u64, usize)>,
    lists: Vec<u32>,
    wanted: Vec<u32>,
}

#[inline]
fn hash(key: u64) -> u64 {
    let product = u128::from(key) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// A table that grows holds the old buckets and twice as many new ones.
fn table_peak<T>(table: &HashTable<T>, more: usize) -> usize {
    table.allocation_size()
        * if table.len() + more > table.capacity() {
            3
        } else {
            1
        }
}

impl Packed {
    /// Place values, each above the most of the earlier kinds that play from `summands` parts can
    /// make, if they all fit in a word.
    pub(super) fn codes(kinds: &Kinds, summands: usize) -> Option<Vec<u64>> {
        let mut next = 1_u64;
        let code = |kind: u32| {
            if kind == STAR && kinds.stars_cancel() {
                return Some(PARITY);
            }
            let most = if Some(kind) == kinds.pass {
                1
            } else {
                // With no summands nothing would overflow, and every kind would cost a walk.
                most_from_one_part(kinds, kind).checked_mul(summands.max(1) as u64)?
            };
            let above = next
                .checked_mul(most.checked_add(1)?)
                .filter(|&above| above <= PARITY)?;
            Some(std::mem::replace(&mut next, above))
        };
        (0..kinds.graph.len() as u32).map(code).collect()
    }
}

/// The most parts of `kind` that play can make of any one part.
fn most_from_one_part(kinds: &Kinds, kind: u32) -> u64 {
    let mut most = vec![0_u64; kinds.graph.len()];
    most[kind as usize] = 1;
    for part in kind as usize + 1..most.len() {
        let total = |pieces: &[u32]| {
            let each = pieces.iter().map(|&piece| most[piece as usize]);
            each.fold(0, u64::saturating_add)
        };
        most[part] = kinds.graph.options(part).map(total).max().unwrap_or(0);
    }
    most.into_iter().max().unwrap_or(0)
}

impl Memo for Packed {
    #[inline]
    fn contains(&mut self, key: u64, _spell: impl Fn(&mut Vec<u32>)) -> bool {
        self.0.find(hash(key), |&other| other == key).is_some()
    }

    #[inline]
    fn insert(&mut self, key: u64, _parts: &[u32]) {
        self.0.insert_unique(hash(key), key, |&key| hash(key));
    }

    fn peak_bytes(&self, more: usize) -> usize {
        table_peak(&self.0, more)
    }
}

impl Listed {
    /// Codes that look random, and are the same on every run.
    pub(super) fn codes(kinds: &Kinds) -> Vec<u64> {
        let mut random = fastrand::Rng::with_seed(0);
        let mut codes: Vec<u64> = (0..kinds.graph.len()).map(|_| random.u64(..)).collect();
        if kinds.stars_cancel() {
            codes[STAR as usize] = PARITY;
        }
        codes
    }
}

impl Memo for Listed {
    #[inline]
    fn contains(&mut self, key: u64, spell: impl Fn(&mut Vec<u32>)) -> bool {
        let same = |&(other, place): &(u64, usize)| {
            other == key && {
                self.wanted.clear();
                spell(&mut self.wanted);
                self.lists[place + 1..][..self.lists[place] as usize]
                    .iter()
                    .eq(&self.wanted)
            }
        };
        self.places.find(hash(key), same).is_some()
    }

    fn insert(&mut self, key: u64, parts: &[u32]) {
        let entry = (key, self.lists.len());
        self.places
            .insert_unique(hash(key), entry, |&(key, _)| hash(key));
        self.lists.push(parts.len() as u32);
        self.lists.extend_from_slice(parts);
    }

    fn peak_bytes(&self, more: usize) -> usize {
        table_peak(&self.places, more) + 4 * self.lists.capacity()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_with_the_same_hash_are_kept_apart() {
        let mut set = Listed::default();
        set.insert(7, &[1, 2]);
        assert!(set.contains(7, |list| list.extend([1, 2])));
        assert!(!set.contains(7, |list| list.extend([1, 3])));
        assert!(!set.contains(7, |list| list.extend([1])));
    }
}
