//! A memory of the sets of options that were enough for each slice of one level.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::slices::Slice;

/// One tree for each slice. A path from its root to a node that `ends` spells a set.
#[derive(Default)]
pub(super) struct Covers {
    roots: FxHashMap<Slice, usize>,
    nodes: Vec<Node>,
    /// Working space, clear between calls.
    present: FixedBitSet,
}

#[derive(Default)]
struct Node {
    /// The parent, and the option on the edge from it.
    parent: Option<(usize, Slice)>,
    children: Vec<(Slice, usize)>,
    ends: bool,
}

impl Covers {
    /// About the most memory that one member of a set takes.
    pub(super) const BYTES_PER_OPTION: usize = 160;

    pub(super) fn insert(&mut self, slice: Slice, set: &[Slice]) {
        let mut at = *self.roots.entry(slice).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        });
        for &option in set {
            let known = self.nodes[at].children.iter().find(|edge| edge.0 == option);
            at = known.map(|edge| edge.1).unwrap_or_else(|| {
                let child = self.nodes.len();
                self.nodes.push(Node::default());
                self.nodes[child].parent = Some((at, option));
                self.nodes[at].children.push((option, child));
                child
            });
        }
        self.nodes[at].ends = true;
    }

    /// A set inserted for `slice` that lies within `options`.
    pub(super) fn find(&mut self, slice: Slice, options: &[Slice]) -> Option<Vec<Slice>> {
        let mut open = vec![*self.roots.get(&slice)?];
        for &option in options {
            self.present.grow_and_insert(option as usize);
        }
        let mut found = None;
        while let Some(at) = open.pop() {
            if self.nodes[at].ends {
                found = Some(at);
                break;
            }
            let edges = self.nodes[at].children.iter();
            let allowed = edges.filter(|edge| self.present.contains(edge.0 as usize));
            open.extend(allowed.map(|edge| edge.1));
        }
        for &option in options {
            self.present.remove(option as usize);
        }
        let up = |&(parent, _): &(usize, Slice)| self.nodes[parent].parent;
        let path = std::iter::successors(self.nodes[found?].parent, up);
        Some(path.map(|(_, option)| option).collect())
    }
}
