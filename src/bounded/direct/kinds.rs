//! The parts of a ruleset, rewritten in as few kinds as some old facts allow.
//!
//! A part with no move can be left out, and parts with the same options are the same game. Unless a
//! pass is held, these also hold in any sum and under both conventions:
//!
//! - adding `*`, the Nim heap of one, pairs each even Nim heap with the next, so `* + * = 0`;
//! - a part whose options are all Nim heaps, one of them 0 or `*`, is the least heap not among them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use crate::budget::{Budget, Exhausted};
use crate::rules::{Graph, Pass};

/// The kind of `*`. A free pass is one more of them.
pub(super) const STAR: u32 = 0;

/// A sorted list of kinds.
type Sum = SmallVec<[u32; 4]>;

#[derive(Debug)]
pub(super) struct Kinds {
    /// The options of each kind, those that leave the fewest pieces first.
    pub(super) graph: Graph,
    /// Each part of the universe, as a sum of kinds.
    pub(super) roots: Vec<Sum>,
    /// The kind that stands for the pass.
    pub(super) pass: Option<u32>,
    /// Whether the pass is held: it may not be played when it stands alone.
    pub(super) held: bool,
}

/// The kinds found so far.
struct Catalogue {
    options: IndexSet<Vec<Sum>, FxBuildHasher>,
    /// The Nim heaps, by size. Empty where a pass is held.
    nim_heaps: IndexSet<Sum, FxBuildHasher>,
}

impl Kinds {
    pub(super) fn new(
        parts: &Graph,
        roots: impl Iterator<Item = usize>,
        pass: Option<Pass>,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        const BYTES_PER_SUM: usize = 2 * size_of::<Sum>();
        let held = pass == Some(Pass::Held);
        let mut kinds = Self {
            graph: Graph::default(),
            roots: Vec::new(),
            pass: pass.map(|_| STAR),
            held,
        };
        let mut catalogue = Catalogue::new(held);
        let mut rewritten: Vec<Sum> = Vec::with_capacity(parts.len());
        let (mut meter, mut bytes) = (budget.meter(), 2 * parts.bytes());
        let mut option = Vec::new();
        for part in 0..parts.len() {
            let mut options = Vec::with_capacity(parts.options(part).len());
            for pieces in parts.options(part) {
                bytes += BYTES_PER_SUM;
                meter.tick(|| bytes)?;
                option.clear();
                for &kind in pieces.iter().flat_map(|&piece| &rewritten[piece as usize]) {
                    kinds.add(&mut option, 0, kind);
                }
                options.push(Sum::from_slice(&option));
            }
            rewritten.push(catalogue.rewrite(options));
        }
        for options in catalogue.options {
            kinds.graph.push(options);
        }
        if held {
            kinds.pass = Some(kinds.graph.len() as u32);
            kinds.graph.push([[]]);
        }
        kinds.roots = roots.map(|root| rewritten[root].clone()).collect();
        Ok(kinds)
    }

    /// Whether two stars cancel.
    pub(super) fn stars_cancel(&self) -> bool {
        !self.held
    }

    /// Adds one part to the sorted position `list[start..]`.
    #[inline]
    pub(super) fn add(&self, list: &mut Vec<u32>, start: usize, kind: u32) {
        if kind == STAR && self.stars_cancel() && list.get(start) == Some(&STAR) {
            list.remove(start);
            return;
        }
        let mut at = list.len();
        list.push(kind);
        while at > start && list[at - 1] > kind {
            list[at] = list[at - 1];
            at -= 1;
        }
        list[at] = kind;
    }

    pub(super) fn bytes(&self) -> usize {
        // The search keeps three more words for each option.
        4 * self.graph.bytes() + size_of_val(self.roots.as_slice())
    }
}

impl Catalogue {
    fn new(held: bool) -> Self {
        let nim_heaps = [Sum::new(), smallvec![STAR]];
        Self {
            options: [vec![Sum::new()]].into_iter().collect(),
            nim_heaps: nim_heaps.into_iter().filter(|_| !held).collect(),
        }
    }

    /// What the part with these options is, as a sum of kinds.
    fn rewrite(&mut self, options: Vec<Sum>) -> Sum {
        if options.is_empty() {
            return Sum::new();
        }
        let Some(size) = self.nim_size(&options) else {
            return smallvec![self.kind(options)];
        };
        if size == self.nim_heaps.len() {
            let even = self.kind(self.nim_heaps.iter().cloned().collect());
            self.nim_heaps
                .extend([smallvec![even], smallvec![STAR, even]]);
        }
        self.nim_heaps[size].clone()
    }

    /// The size of the Nim heap that a part with these options is known to equal.
    fn nim_size(&self, options: &[Sum]) -> Option<usize> {
        let mut reached = vec![false; self.nim_heaps.len() + 1];
        for option in options {
            reached[self.nim_heaps.get_index_of(option)?] = true;
        }
        let least_missing = reached.iter().position(|&reached| !reached);
        least_missing.filter(|_| reached[0] || reached[1])
    }

    fn kind(&mut self, mut options: Vec<Sum>) -> u32 {
        options.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        options.dedup();
        self.options.insert_full(options).0 as u32
    }
}
