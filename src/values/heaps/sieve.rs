//! The division of heaps into rare and common ones.
//!
//! A heap's label is its value, with one more bit for the parity of its size. It is *common* when an
//! odd number of the bits of a mask are set in its label, and *rare* otherwise. The exclusive or of
//! two labels is common only if exactly one of them is rare. That holds for any mask, so the choice
//! of mask affects only the speed.

/// Labels' lowest bit, which holds the parity of a size.
const SIZE_BIT: usize = 1;

/// The mask, and the heaps that it makes rare.
#[derive(Debug)]
pub(super) struct Sieve {
    /// Zero while no mask makes few enough heaps rare to be of use. Nothing is listed then.
    mask: usize,
    /// The parity that all the takes before a split share, if they do. Adding it to a heap's size
    /// gives the heap the label of the splits that would have its value.
    take_parity: Option<usize>,
    /// The size and value of each rare heap, rising.
    rare: Vec<(u32, u32)>,
    /// How many heaps have each label. The length is a power of two.
    counts: Vec<i64>,
    next_review: usize,
}

impl Sieve {
    /// A rare heap costs about twice as much to look at as a split does, and a heap has half as many
    /// splits as counters.
    const USEFUL_BELOW_ONE_IN: usize = 4;

    pub(super) fn new(take_parity: Option<usize>) -> Self {
        Self {
            mask: 0,
            take_parity,
            rare: Vec::new(),
            counts: vec![0; 2],
            next_review: 32,
        }
    }

    /// A power of two above every value so far, and so above the value of every split.
    pub(super) fn value_bound(&self) -> usize {
        self.counts.len() / 2
    }

    /// The size and value of each rare heap below `size`.
    pub(super) fn rare_below(&self, size: usize) -> &[(u32, u32)] {
        let too_big = |&&(heap, _): &&(u32, u32)| heap as usize >= size;
        &self.rare[..self.rare.len() - self.rare.iter().rev().take_while(too_big).count()]
    }

    /// Whether a split of `rest` counters can have `value` only by using a rare heap.
    pub(super) fn needs_rare_heap(&self, rest: usize, value: u32) -> bool {
        self.is_common(label(rest, value))
    }

    /// Takes in the last of `values`, and tells whether the mask has changed.
    pub(super) fn record(&mut self, values: &[u32]) -> bool {
        let heap = values.len() - 1;
        let label = self.heap_label(heap, values[heap]);
        if label >= self.counts.len() {
            self.counts.resize((label + 1).next_power_of_two(), 0);
        }
        self.counts[label] += 1;
        self.list_if_rare(heap, values[heap]);
        if heap < self.next_review {
            return false;
        }
        self.next_review = heap + heap / 8;
        let mask = self.best_mask(heap);
        if mask == self.mask {
            return false;
        }
        self.mask = mask;
        self.rare.clear();
        for (heap, &value) in values.iter().enumerate().skip(1) {
            self.list_if_rare(heap, value);
        }
        true
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.rare.as_slice()) + size_of_val(self.counts.as_slice())
    }

    fn list_if_rare(&mut self, heap: usize, value: u32) {
        if self.mask != 0 && !self.is_common(self.heap_label(heap, value)) {
            self.rare.push((heap as u32, value));
        }
    }

    /// The mask that makes the fewest of the `heaps` rare. The Walsh–Hadamard transform of the counts
    /// gives rare minus common for every mask at once.
    fn best_mask(&self, heaps: usize) -> usize {
        let mut excess = self.counts.clone();
        for half in (0..excess.len().ilog2()).map(|level| 1 << level) {
            for block in excess.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                for (a, b) in low.iter_mut().zip(high) {
                    (*a, *b) = (*a + *b, *a - *b);
                }
            }
        }
        let rare = |mask: usize| (heaps as i64 + excess[mask]) as usize / 2;
        (0..excess.len())
            .filter(|mask| self.take_parity.is_some() || mask & SIZE_BIT == 0)
            .min_by_key(|&mask| rare(mask))
            .filter(|&mask| rare(mask) < heaps / Self::USEFUL_BELOW_ONE_IN)
            .unwrap_or(0)
    }

    fn heap_label(&self, heap: usize, value: u32) -> usize {
        label(heap + self.take_parity.unwrap_or(0), value)
    }

    fn is_common(&self, label: usize) -> bool {
        (label & self.mask).count_ones() % 2 == 1
    }
}

fn label(size: usize, value: u32) -> usize {
    (value as usize) << 1 | size & SIZE_BIT
}
