//! Which games a census holds, and how they are shared among machines.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexMap;
use itertools::Itertools;

use super::standard_form;
use crate::rules::{HeapGame, ParseError};

/// The most digits that [`octal_codes`] takes.
pub const MAX_DIGITS: usize = 6;

/// The octal codes of up to `digits` digits, in order: with 3, every `0.xyz` but `0.0`, and every
/// `4.xy`. `None` unless `digits` is from 1 to [`MAX_DIGITS`].
pub fn octal_codes(digits: usize) -> Option<Vec<HeapGame>> {
    let codes = |first: u8, places: usize| {
        (0..1_usize << (3 * places)).map(move |number| {
            let rest = (0..places)
                .rev()
                .map(|place| (number >> (3 * place) & 7) as u8);
            HeapGame::from_bits(&[first].into_iter().chain(rest).collect_vec())
        })
    };
    let all = || {
        codes(0, digits)
            .skip(1)
            .chain(codes(4, digits - 1))
            .collect()
    };
    (1..=MAX_DIGITS).contains(&digits).then(all)
}

/// One of several parts of a census, written `K/N` with K from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    pub(super) number: usize,
    pub(super) count: usize,
}

impl Shard {
    /// The only shard of a census that is not split.
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// Deals the groups to `count` shards in turn.
    pub(super) fn of_group(group: usize, count: usize) -> Self {
        Self {
            number: group % count + 1,
            count,
        }
    }
}

impl FromStr for Shard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let numbers = text.split('/').map(|number| number.trim().parse().ok());
        match numbers.collect_tuple() {
            Some((Some(number), Some(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(ParseError::new(
                text,
                0,
                "a shard is K/N with K from 1 to N, such as 2/8",
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// The games that share a standard form, each group with its least shifted member first.
pub(super) fn groups(games: &[HeapGame]) -> Vec<Vec<&HeapGame>> {
    let mut groups: IndexMap<HeapGame, Vec<_>> = IndexMap::new();
    for game in games {
        let (standard, shift) = standard_form(game);
        groups.entry(standard).or_default().push((shift, game));
    }
    let in_order = |group: Vec<_>| group.into_iter().sorted().map(|(_, game)| game).collect();
    groups.into_values().map(in_order).collect()
}
