//! Rulesets that are a finite list of named parts: rules files, and games written out in full.

mod file;
mod games;

use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

pub use file::RulesFileError;
pub(super) use file::{RulesFile, read_rules_file};
pub(super) use games::read_games;

use super::words::{Word, suggestion};
use super::{Graph, ParseError};

/// Named parts and their moves, options first.
#[derive(Clone, Debug, Default)]
pub(super) struct PartList {
    names: IndexSet<Arc<str>, FxBuildHasher>,
    graph: Graph,
    /// Whether the names are games in CGSuite's notation, which have other spellings too.
    holds_games: bool,
}

impl PartList {
    pub(super) fn len(&self) -> u32 {
        self.names.len() as u32
    }

    pub(super) fn name(&self, part: u32) -> Option<&Arc<str>> {
        self.names.get_index(part as usize)
    }

    /// The parts left by each move. A number that is not in the list has no moves.
    pub(super) fn options(&self, part: u32) -> impl Iterator<Item = &[u32]> {
        (part < self.len())
            .then(|| self.graph.options(part as usize))
            .into_iter()
            .flatten()
    }

    /// The part that `word` names, or `None` for the game with no moves.
    pub(super) fn read(&self, word: Word<'_>) -> Result<Option<u32>, ParseError> {
        let name = if self.holds_games {
            games::canonical_name(word)?
        } else {
            word.text().to_owned()
        };
        match self.names.get_index_of(name.as_str()) {
            Some(part) => Ok(Some(part as u32)),
            None if name == "0" => Ok(None),
            None if self.holds_games => Err(word
                .error("this game is neither in the ruleset's list nor a follower of one that is")),
            None => {
                const NAMES_SHOWN: usize = 10;
                let mut hint = suggestion(&name, self.names.iter().map(AsRef::as_ref));
                if hint.is_empty() && self.names.len() <= NAMES_SHOWN {
                    hint = format!("; the parts are {}", self.names.iter().join(", "));
                }
                Err(word.error(format!("the rules have no part of this name{hint}")))
            }
        }
    }

    /// Adds a part unless its name is known, and gives its number. Its options must be in the list.
    fn insert<O: IntoIterator<Item = u32>>(
        &mut self,
        name: &str,
        options: impl IntoIterator<Item = O>,
    ) -> u32 {
        let (part, is_new) = self.names.insert_full(name.into());
        if is_new {
            self.graph.push(options);
        }
        part as u32
    }
}
