//! What to check, and how far.

use std::sync::Arc;
use std::time::Duration;

use super::sweep::Range;
use crate::budget::Budget;
use crate::rules::{Convention, Pass};

/// Rules `R`, and the positions made of parts `P` on which answers are held against the oracle.
///
/// By default these are all the sums of at most three parts. They are tried in order, so the first
/// failure is the smallest. One setup can run any number of checks.
#[derive(Debug)]
#[must_use = "this only describes a check; call `engines`, `outcomes` or another to run one"]
pub struct Crosscheck<R, P> {
    /// Shared, so that a setup can be cloned and varied even if the rules cannot.
    pub(super) rules: Arc<R>,
    pub(super) range: Range<P>,
    pub(super) convention: Option<Convention>,
    pub(super) pass: Option<Pass>,
    pub(super) budget: Budget,
    pub(super) patience: Duration,
}

impl<R, P: Clone> Clone for Crosscheck<R, P> {
    fn clone(&self) -> Self {
        Self {
            rules: Arc::clone(&self.rules),
            range: self.range.clone(),
            budget: self.budget.clone(),
            ..*self
        }
    }
}

impl<R, P: Clone + Ord> Crosscheck<R, P> {
    pub(super) fn with_defaults(rules: R, parts: impl IntoIterator<Item = P>) -> Self {
        Self {
            rules: Arc::new(rules),
            range: Range::new(parts),
            convention: None,
            pass: None,
            budget: Budget::default(),
            patience: DEFAULT_PATIENCE,
        }
    }

    /// Tries every sum of at most this many parts.
    pub fn max_parts(mut self, max_parts: usize) -> Self {
        self.range.max_parts = max_parts;
        self
    }

    /// Also tries `cases` random sums of at most `max_parts` parts, and shrinks one that fails.
    pub fn random(mut self, cases: u64, max_parts: usize) -> Self {
        self.range.random_cases = cases;
        self.range.random_max_parts = max_parts;
        self
    }

    /// Chooses the random sums. The default is 0, and a failure prints the seed that it came from.
    pub fn seed(mut self, seed: u64) -> Self {
        self.range.seed = seed;
        self
    }

    /// Without this, the engines are checked under both conventions, and your own code in misère play.
    pub fn convention(mut self, convention: Convention) -> Self {
        self.convention = Some(convention);
        self
    }

    /// Bounds the whole check. One that runs out has not passed.
    pub fn budget(mut self, budget: &Budget) -> Self {
        self.budget = budget.clone();
        self
    }

    /// How long a program has for each reply, and an engine for work that may never end, such as an
    /// exact quotient. The engine then declines what it does not know. The default is
    /// [`DEFAULT_PATIENCE`].
    pub fn patience(mut self, patience: Duration) -> Self {
        self.patience = patience;
        self
    }

    /// The conventions that the engines are checked under.
    pub(super) fn conventions(&self) -> impl Iterator<Item = Convention> {
        let wanted = |convention: &Convention| self.convention.is_none_or(|c| c == *convention);
        Convention::BOTH.into_iter().filter(wanted)
    }
}

/// The default for [`Crosscheck::patience`].
pub const DEFAULT_PATIENCE: Duration = Duration::from_secs(5);
