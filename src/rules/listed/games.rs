//! Impartial games written as in CGSuite: `*3` is a Nim heap, and `*[[2],1]` lists its options.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::PartList;
use crate::rules::ParseError;
use crate::rules::words::{Word, words};

/// The largest Nim heap that may be written as a game. Each one lists all the smaller ones.
const MAX_NIM_HEAP: u32 = 1000;
/// The deepest nesting of brackets.
const MAX_NESTING: usize = 100;
/// The longest list of games, in bytes.
const MAX_TEXT: usize = 1 << 16;

/// A game as its set of options. A set that is a Nim heap is always stored as one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tree {
    NimHeap(u32),
    Options(BTreeSet<Tree>),
}

impl Tree {
    fn new(options: BTreeSet<Self>) -> Self {
        if (0..)
            .zip(&options)
            .all(|(size, option)| *option == Self::NimHeap(size))
        {
            Self::NimHeap(options.len() as u32)
        } else {
            Self::Options(options)
        }
    }

    fn name(&self) -> String {
        if *self == Self::NimHeap(0) {
            "0".to_owned()
        } else {
            format!("*{}", self.spelling())
        }
    }

    fn spelling(&self) -> String {
        match self {
            Self::NimHeap(size) => size.to_string(),
            Self::Options(options) => {
                format!("[{}]", options.iter().rev().map(Self::spelling).join(","))
            }
        }
    }

    fn largest_nim_heap(&self) -> u32 {
        match self {
            Self::NimHeap(size) => *size,
            Self::Options(options) => options
                .iter()
                .map(Self::largest_nim_heap)
                .max()
                .unwrap_or(0),
        }
    }

    /// Adds this game to a list that starts with its Nim heaps. The game with no moves is no part.
    fn add_to(&self, list: &mut PartList) -> Option<u32> {
        match self {
            Self::NimHeap(size) => size.checked_sub(1),
            Self::Options(options) => {
                let options = options
                    .iter()
                    .map(|option| option.add_to(list))
                    .collect_vec();
                Some(list.insert(&self.name(), options))
            }
        }
    }
}

/// Reads a list of games. Gives its standard spelling, and the games with all their followers.
pub(in crate::rules) fn read_games(text: &str) -> Result<(String, PartList), ParseError> {
    if text.len() > MAX_TEXT {
        let message = format!("a list of games has at most {MAX_TEXT} characters");
        return Err(ParseError::new(text, MAX_TEXT, message));
    }
    let games: Vec<Tree> = words(text).map(read_game).try_collect()?;
    let mut list = PartList {
        holds_games: true,
        ..PartList::default()
    };
    for size in 1..=games.iter().map(Tree::largest_nim_heap).max().unwrap_or(0) {
        list.insert(
            &Tree::NimHeap(size).name(),
            (0..size).map(|left| left.checked_sub(1)),
        );
    }
    for game in &games {
        game.add_to(&mut list);
    }
    Ok((
        games
            .iter()
            .map(|game| format!("*{}", game.spelling()))
            .join(","),
        list,
    ))
}

/// The one name of the game that `word` spells.
pub(super) fn canonical_name(word: Word<'_>) -> Result<String, ParseError> {
    Ok(read_game(word)?.name())
}

fn read_game(word: Word<'_>) -> Result<Tree, ParseError> {
    let mut reader = Reader { rest: word };
    if !word.text().starts_with('*') {
        return Err(word.error("a game starts with a star, as in *2 or *[[2],1]"));
    }
    let game = reader.game(0)?;
    if !reader.rest.text().is_empty() {
        return Err(reader.rest.error("unexpected text after a game"));
    }
    Ok(game)
}

struct Reader<'a> {
    rest: Word<'a>,
}

impl Reader<'_> {
    fn game(&mut self, nesting: usize) -> Result<Tree, ParseError> {
        let starred = self.eat('*');
        if self.eat('[') {
            return self.options(nesting + 1);
        }
        let text = self.rest.text();
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let size = match text[..digits].parse() {
            Ok(size @ 0..=MAX_NIM_HEAP) => size,
            _ if digits > 0 => {
                return Err(self
                    .rest
                    .error(format!("a Nim heap in a game is at most {MAX_NIM_HEAP}")));
            }
            _ if starred => 1,
            _ => {
                return Err(self
                    .rest
                    .error("expected a number or a list in square brackets"));
            }
        };
        self.rest = self.rest.skip(digits);
        Ok(Tree::NimHeap(size))
    }

    /// Reads what follows an opening bracket.
    fn options(&mut self, nesting: usize) -> Result<Tree, ParseError> {
        if nesting > MAX_NESTING {
            return Err(self
                .rest
                .error(format!("brackets nest at most {MAX_NESTING} deep")));
        }
        let mut options = BTreeSet::new();
        while !self.eat(']') {
            if !options.is_empty() && !self.eat(',') {
                return Err(self.rest.error("expected `,` or `]`"));
            }
            options.insert(self.game(nesting)?);
        }
        Ok(Tree::new(options))
    }

    /// Skips spaces, and then `wanted` if it comes next.
    fn eat(&mut self, wanted: char) -> bool {
        let text = self.rest.text();
        let trimmed = text.trim_start();
        let found = trimmed.starts_with(wanted);
        self.rest = self
            .rest
            .skip(text.len() - trimmed.len() + usize::from(found));
        found
    }
}
