//! Keeps a move function that changes its mind from causing a false verdict, either way.

use std::sync::OnceLock;

use itertools::{Either, Itertools};

use crate::budget::Budget;
use crate::rules::{HeapView, MAX_MOVES, PartTable, Ruleset, SearchError};

/// Rules that are known to end. They always give the moves that they gave first, and note a part on
/// which the user's function has since given others.
pub(super) struct Steady<'a, R: Ruleset> {
    rules: &'a R,
    pub table: PartTable<R::Part>,
    changed: OnceLock<String>,
}

impl<'a, R: Ruleset> Steady<'a, R> {
    pub fn new(rules: &'a R, parts: &[R::Part], budget: &Budget) -> Result<Self, SearchError> {
        Ok(Self {
            rules,
            table: PartTable::new(rules, parts.iter().cloned(), budget)?,
            changed: OnceLock::new(),
        })
    }

    /// The error, if the move function has been seen to change.
    pub fn instability(&self) -> Option<SearchError> {
        self.changed.get().cloned().map(SearchError::Unstable)
    }

    fn first_options(&self, index: usize) -> Vec<Vec<R::Part>> {
        let part = |&piece: &u32| self.table.part(piece as usize).cloned();
        let options = self.table.graph().options(index);
        (options.map(|pieces| pieces.iter().filter_map(part).collect())).collect()
    }
}

impl<R: Ruleset> Ruleset for Steady<'_, R> {
    type Part = R::Part;

    fn options(&self, part: &R::Part) -> impl IntoIterator<Item = Vec<R::Part>> {
        let now = self.rules.options(part).into_iter();
        // A heap game's moves come from its code, and cannot change.
        let watched = self.rules.heap_view().is_none();
        let Some(index) = self.table.index_of(part).filter(|_| watched) else {
            return Either::Left(now);
        };
        let first = self.first_options(index);
        if self.changed.get().is_none() {
            let now = now.take(MAX_MOVES + 1).update(|option| option.sort());
            if now.sorted().dedup().collect_vec() != first {
                self.changed.get_or_init(|| self.name(part));
            }
        }
        Either::Right(first.into_iter())
    }

    fn name(&self, part: &R::Part) -> String {
        self.rules.name(part)
    }

    fn heap_view(&self) -> Option<HeapView<'_, R::Part>> {
        self.rules.heap_view()
    }
}
