//! A set of slices that is cleared in constant time and filled without branches.

use super::words::Slice;

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// The member is present if this is the set's own stamp.
    stamp: u32,
    source: Slice,
}

/// Each member carries its source: the slice one level up that last supplied it.
#[derive(Debug, Default)]
pub(super) struct SliceSet {
    /// One longer than `marks`, since an insertion writes before it knows whether it counts.
    members: Vec<Slice>,
    len: usize,
    marks: Vec<Mark>,
    stamp: u32,
}

impl SliceSet {
    /// Makes room for the slices below `count`.
    pub fn allow(&mut self, count: usize) {
        if count > self.marks.len() {
            self.marks.resize(2 * count, Mark::default());
            self.members.resize(2 * count + 1, 0);
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
        if self.stamp == u32::MAX {
            self.marks.fill(Mark::default());
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    #[inline]
    pub fn insert(&mut self, slice: Slice, source: Slice) {
        self.extend([(slice, source)]);
    }

    #[inline]
    pub fn extend(&mut self, items: impl IntoIterator<Item = (Slice, Slice)>) {
        let (members, marks) = (self.members.as_mut_slice(), self.marks.as_mut_slice());
        let (mut len, stamp) = (self.len, self.stamp);
        for (slice, source) in items {
            let mark = &mut marks[slice as usize];
            members[len] = slice;
            len += usize::from(mark.stamp != stamp);
            *mark = Mark { stamp, source };
        }
        self.len = len;
    }

    #[inline]
    pub fn contains(&self, slice: Slice) -> bool {
        self.marks[slice as usize].stamp == self.stamp
    }

    #[inline]
    pub fn source(&self, member: Slice) -> Slice {
        self.marks[member as usize].source
    }

    #[inline]
    pub fn members(&self) -> &[Slice] {
        &self.members[..self.len]
    }
}
