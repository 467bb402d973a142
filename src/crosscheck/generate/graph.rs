//! Whole rulesets at random: a few numbered parts, and any moves among them that end.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use super::Choices;
use crate::rules::Ruleset;
use crate::rules::partizan::{PartizanRuleset, Player};

const MAX_GRAPH_PARTS: usize = 7;
const MAX_OPTIONS: usize = 4;
/// The longest game from one part, which keeps sums within the oracle's reach. A part with no move
/// counts as one move here, or such parts would pile up.
const MAX_LENGTH: u32 = 7;

/// For each part, the parts that each of its moves leaves.
type Moves = Vec<Vec<Vec<u8>>>;

/// A random impartial ruleset, with none of the structure of a heap game.
///
/// It has at most seven parts. A move leaves up to three, and play from one part ends in seven moves.
#[derive(Clone, PartialEq, Eq)]
pub struct GameGraph(Moves);

impl GameGraph {
    /// All of its parts.
    pub fn parts(&self) -> Range<u8> {
        0..self.0.len() as u8
    }

    pub(super) fn generate(choices: &mut Choices<'_>) -> Self {
        let [moves] = sides(choices);
        Self(moves)
    }

    /// This graph without one of its moves, in each way.
    #[cfg(feature = "quickcheck")]
    pub(super) fn simpler(&self) -> Vec<Self> {
        without_one_move(&self.0).map(Self).collect()
    }
}

/// One line, even where a failure is printed with `{:#?}`: each part, and what its moves leave.
impl fmt::Debug for GameGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let by_part: BTreeMap<_, _> = self.0.iter().enumerate().collect();
        write!(f, "GameGraph {by_part:?}")
    }
}

impl Ruleset for GameGraph {
    type Part = u8;

    fn options(&self, &part: &u8) -> impl IntoIterator<Item = Vec<u8>> {
        self.0.get(usize::from(part)).into_iter().flatten().cloned()
    }
}

/// A random partizan ruleset, of the same size as a [`GameGraph`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartizanGraph {
    left: GameGraph,
    right: GameGraph,
}

impl PartizanGraph {
    /// All of its parts.
    pub fn parts(&self) -> Range<u8> {
        self.left.parts()
    }

    pub(super) fn generate(choices: &mut Choices<'_>) -> Self {
        let [left, right] = sides(choices).map(GameGraph);
        Self { left, right }
    }

    /// This graph without one of its moves, in each way.
    #[cfg(feature = "quickcheck")]
    pub(super) fn simpler(&self) -> Vec<Self> {
        let lefts = (self.left.simpler().into_iter()).map(|left| (left, self.right.clone()));
        let rights = (self.right.simpler().into_iter()).map(|right| (self.left.clone(), right));
        (lefts
            .chain(rights)
            .map(|(left, right)| Self { left, right }))
        .collect()
    }
}

impl PartizanRuleset for PartizanGraph {
    type Part = u8;

    fn options(&self, part: &u8, player: Player) -> impl IntoIterator<Item = Vec<u8>> {
        match player {
            Player::Left => self.left.options(part),
            Player::Right => self.right.options(part),
        }
    }
}

/// The moves of each of `N` sides among the same parts.
fn sides<const N: usize>(choices: &mut Choices<'_>) -> [Moves; N] {
    let mut sides = [const { Moves::new() }; N];
    let mut lengths: Vec<u32> = Vec::new();
    for _ in 0..=choices.count(MAX_GRAPH_PARTS - 1) {
        let mut longest = 1;
        for side in &mut sides {
            let options = (0..choices.count(MAX_OPTIONS)).map(|_| {
                let (pieces, length) = option(choices, &lengths);
                longest = longest.max(length);
                pieces
            });
            side.push(options.collect());
        }
        lengths.push(longest);
    }
    // Nothing says that a move leads to smaller parts, so no engine may rely on it.
    if choices.up_to(3) == 3 {
        let last = lengths.len() as u8 - 1;
        for side in &mut sides {
            side.reverse();
            for piece in side.iter_mut().flatten().flatten() {
                *piece = last - *piece;
            }
        }
    }
    sides
}

/// Some earlier parts, and the longest game that starts with a move to them.
fn option(choices: &mut Choices<'_>, lengths: &[u32]) -> (Vec<u8>, u32) {
    let (mut pieces, mut length) = (Vec::new(), 1);
    for _ in 0..[0, 1, 1, 1, 1, 2, 2, 3][choices.count(7)] {
        let piece = choices.count(lengths.len().saturating_sub(1));
        if let Some(more) = lengths
            .get(piece)
            .filter(|&more| length + more <= MAX_LENGTH)
        {
            pieces.push(piece as u8);
            length += more;
        }
    }
    (pieces, length)
}

#[cfg(feature = "quickcheck")]
fn without_one_move(moves: &Moves) -> impl Iterator<Item = Moves> {
    (0..moves.len()).flat_map(move |part| {
        (0..moves[part].len()).map(move |option| {
            let mut fewer = moves.clone();
            fewer[part].remove(option);
            fewer
        })
    })
}
