//! A part of a ruleset that is chosen at run time.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::rules::listed::PartList;
use crate::rules::{CramBoard, NotaktoBoard};

/// A part of an [`AnyRuleset`](super::AnyRuleset). In JSON a heap is a number, and any other part is its name.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AnyPart(pub(super) Part);

/// The larger kinds are shared, which keeps a heap at 16 bytes.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Part {
    Heap(u64),
    Notakto(NotaktoBoard),
    Cram(Arc<CramBoard>),
    Listed(Arc<Tag>),
    InMix(Arc<(Tag, AnyPart)>),
}

/// A place in a list, and the name that goes with it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tag {
    pub(super) number: u32,
    pub(super) name: Arc<str>,
}

impl Hash for Tag {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl AnyPart {
    /// A heap of a plain heap game.
    pub const fn heap(size: u64) -> Self {
        Self(Part::Heap(size))
    }

    /// The size of this part, if it is a heap of a plain heap game.
    pub const fn heap_size(&self) -> Option<u64> {
        match self.0 {
            Part::Heap(size) => Some(size),
            _ => None,
        }
    }

    pub(super) fn notakto(board: NotaktoBoard) -> Self {
        Self(Part::Notakto(board))
    }

    pub(super) fn cram(board: CramBoard) -> Self {
        Self(Part::Cram(Arc::new(board)))
    }

    pub(super) fn listed(list: &PartList, number: u32) -> Option<Self> {
        let name = Arc::clone(list.name(number)?);
        Some(Self(Part::Listed(Arc::new(Tag { number, name }))))
    }

    /// This part, as it stands in a mix whose member `number` it belongs to.
    pub(super) fn in_mix(self, number: u32, label: &Arc<str>) -> Self {
        let name = Arc::clone(label);
        Self(Part::InMix(Arc::new((Tag { number, name }, self))))
    }
}

impl fmt::Display for AnyPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Part::Heap(size) => size.fmt(f),
            Part::Notakto(board) => board.fmt(f),
            Part::Cram(board) => board.fmt(f),
            Part::Listed(tag) => f.pad(&tag.name),
            Part::InMix(inner) => f.pad(&format!("{}:{}", inner.0.name, inner.1)),
        }
    }
}

impl fmt::Debug for AnyPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for AnyPart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.heap_size() {
            Some(size) => serializer.serialize_u64(size),
            None => serializer.collect_str(self),
        }
    }
}
