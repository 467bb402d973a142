//! Numbering multisets of parts in the order of positions: by size, then lexicographically.
//!
//! A multiset is a sorted list of part numbers.

/// How many multisets have at most `size` of `parts` parts, or `usize::MAX` if more than that.
pub(super) fn count(parts: usize, size: usize) -> usize {
    let count = (1..=size).try_fold(1_usize, |count, k| {
        usize::try_from(count as u128 * (parts + k) as u128 / k as u128).ok()
    });
    count.unwrap_or(usize::MAX)
}

/// Steps to the next multiset of `parts` parts. With no parts, the empty one is the last.
#[inline]
pub(super) fn advance(multiset: &mut Vec<usize>, parts: usize) {
    if let Some(at) = multiset.iter().rposition(|&part| part + 1 < parts) {
        let raised = multiset[at] + 1;
        multiset[at..].fill(raised);
    } else {
        multiset.fill(0);
        multiset.push(0);
    }
}

/// The tables that turn a multiset into its rank, and back.
#[derive(Clone, Debug)]
pub(super) struct Ranks {
    parts: usize,
    /// For each size, the multisets of at most that size.
    up_to: Vec<usize>,
    /// For each size and each `first` in `0..=parts`, the multisets of that size with no part
    /// below `first`.
    from: Vec<usize>,
}

impl Ranks {
    /// The caller has seen that [`count`] does not overflow.
    pub(super) fn new(parts: usize, max_size: usize) -> Self {
        let width = parts + 1;
        let mut from = vec![0; width * (max_size + 1)];
        from[..width].fill(1);
        for size in 1..=max_size {
            for at in (size * width..size * width + parts).rev() {
                from[at] = from[at + 1] + from[at - width];
            }
        }
        let up_to = (0..=max_size).map(|size| count(parts, size)).collect();
        Self { parts, up_to, from }
    }

    pub(super) fn parts(&self) -> usize {
        self.parts
    }

    /// How many multisets have at most `size` parts.
    #[inline]
    pub(super) fn up_to(&self, size: usize) -> usize {
        self.up_to[size]
    }

    /// How many multisets of exactly `size` parts have none below `first`. They are the last ones.
    #[inline]
    pub(super) fn starting(&self, size: usize, first: usize) -> usize {
        self.from[size * (self.parts + 1) + first]
    }

    pub(super) fn rank(&self, multiset: &[usize]) -> usize {
        self.up_to(multiset.len()) - 1 - self.later(multiset)
    }

    pub(super) fn multiset(&self, rank: usize) -> Vec<usize> {
        let size = self.up_to.partition_point(|&count| count <= rank);
        let mut later = self.up_to(size) - 1 - rank;
        let parts = (1..=size).rev().map(|left| {
            let counts = &self.from[left * (self.parts + 1)..][1..=self.parts];
            let part = counts.partition_point(|&count| count > later);
            later -= counts[part];
            part
        });
        parts.collect()
    }

    /// Calls `visit(part, rank)` with the rank of `multiset` and one more part, for each part.
    #[inline]
    pub(super) fn extensions(&self, multiset: &[usize], mut visit: impl FnMut(usize, usize)) {
        let mut last = self.up_to(multiset.len() + 1) - 1 - self.later(multiset);
        let mut first = 0;
        for at in 0..=multiset.len() {
            // These parts go in just before `multiset[at]`.
            let end = multiset.get(at).map_or(self.parts, |&part| part);
            let left = multiset.len() + 1 - at;
            for part in first..end {
                visit(part, last - self.starting(left, part + 1));
            }
            if end < self.parts {
                last = last + self.starting(left - 1, end + 1) - self.starting(left, end + 1);
            }
            first = end;
        }
    }

    /// How many multisets of the same size come after this one.
    #[inline]
    fn later(&self, multiset: &[usize]) -> usize {
        let places = multiset.iter().rev().enumerate();
        places
            .map(|(after, &part)| self.starting(after + 1, part + 1))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    #[test]
    fn ranks_follow_the_order_of_positions() {
        for parts in 0..6 {
            let ranks = Ranks::new(parts, 5);
            let all: Vec<_> = Position::all(0..parts, 5).collect();
            assert_eq!(count(parts, 5), all.len());
            let mut multiset = Vec::new();
            for (rank, position) in all.iter().enumerate() {
                assert_eq!(multiset, position.parts());
                assert_eq!(ranks.rank(&multiset), rank);
                assert_eq!(ranks.multiset(rank), multiset);
                if multiset.len() < 5 {
                    let mut sums = Vec::new();
                    ranks.extensions(&multiset, |part, sum| sums.push((part, all[sum].clone())));
                    let expected = (0..parts).map(|part| (part, position + &Position::new([part])));
                    assert_eq!(sums, expected.collect::<Vec<_>>());
                }
                advance(&mut multiset, parts);
            }
        }
    }

    #[test]
    fn a_count_too_large_to_hold_saturates() {
        assert_eq!(count(1 << 20, 2000), usize::MAX);
    }
}
