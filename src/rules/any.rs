//! A ruleset chosen at run time, from text.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::{HeapGame, HeapView, ParseError, Position, Ruleset};

/// Any built-in impartial ruleset.
#[derive(Clone, Debug)]
pub struct AnyRuleset(HeapGame);

/// A part of an [`AnyRuleset`]. In JSON a heap is a number, and any other part is its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct AnyPart(u64);

impl AnyRuleset {
    /// The heap game that this is, if it is one.
    pub fn heap_game(&self) -> Option<&HeapGame> {
        Some(&self.0)
    }

    /// Reads a sum of this ruleset's parts.
    pub fn parse_position(&self, text: &str) -> Result<Position<AnyPart>, ParseError> {
        Ok(text
            .parse::<Position<u64>>()?
            .parts()
            .iter()
            .copied()
            .map(AnyPart)
            .collect())
    }

    /// The parts that positions are made of, in order: heaps `1..=max_size`, or the parts of another
    /// ruleset up to that size. `None` asks for all, and gives `None` if there is no end to them.
    pub fn parts(&self, max_size: Option<u64>) -> Option<impl Iterator<Item = AnyPart>> {
        Some((1..=max_size?).map(AnyPart))
    }
}

impl FromStr for AnyRuleset {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for AnyRuleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for AnyPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Ruleset for AnyRuleset {
    type Part = AnyPart;

    fn options(&self, part: &AnyPart) -> impl IntoIterator<Item = Vec<AnyPart>> {
        self.0
            .splits(part.0)
            .map(|pieces| pieces.into_iter().map(AnyPart).collect())
    }

    fn name(&self, part: &AnyPart) -> String {
        part.to_string()
    }

    fn heap_view(&self) -> Option<HeapView<'_, AnyPart>> {
        Some(HeapView {
            game: &self.0,
            size: |part| Some(part.0),
            heap: AnyPart,
        })
    }
}
