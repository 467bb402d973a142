//! The choice of engine, and the sharing of the budget between theory and search.

use std::fmt;

use super::parity;
use super::search::Searcher;
use super::solution::{Detail, Engine, Solution};
use super::theory::Theory;
use crate::budget::{Budget, Exhausted};
use crate::quotient::{Analysis, Element};
use crate::rules::{Convention, Outcome, Pass, Position, Ruleset, SearchError};

/// The most winning moves that a [`Solver`] lists, unless it is told otherwise.
pub const DEFAULT_MAX_MOVES: usize = 1000;

/// The memory that each engine gets on its first turn.
const FIRST_SHARE: usize = 8 << 20;
/// How much more it gets on each later turn.
const SHARE_GROWTH: usize = 8;

/// Answers questions about one ruleset under one convention, and remembers what it has worked out.
///
/// Nim goes to the parity strategy, and a held pass to the oracle. Otherwise theory (nim values, or the
/// quotient) and the oracle take turns with growing shares of the memory, theory first. So a small
/// position of a hard game is answered quickly, and the choice never depends on the clock.
pub struct Solver<'r, R: Ruleset> {
    pub(super) rules: &'r R,
    pub(super) budget: Budget,
    convention: Convention,
    pass: Option<Pass>,
    only: Option<Engine>,
    max_moves: usize,
    /// The memory for the present turn.
    share: usize,
    theory: Theory<'r, R>,
    /// The largest share that has proved too small for more theory.
    too_small_for_theory: usize,
    searcher: Option<Searcher<'r, R>>,
}

type Answer<R> = Result<Solution<<R as Ruleset>::Part>, SearchError>;

impl<'r, R: Ruleset> Solver<'r, R> {
    /// A solver that has worked out nothing yet. The budget is for all its answers together.
    pub fn new(rules: &'r R, convention: Convention, budget: &Budget) -> Self {
        Self {
            rules,
            budget: budget.clone(),
            convention,
            pass: None,
            only: None,
            max_moves: DEFAULT_MAX_MOVES,
            share: FIRST_SHARE.min(budget.max_memory()),
            theory: Theory::new(rules, convention),
            too_small_for_theory: 0,
            searcher: None,
        }
    }

    /// Gives every position one unused pass, which the players share.
    #[must_use]
    pub fn pass(mut self, pass: impl Into<Option<Pass>>) -> Self {
        self.pass = pass.into();
        self.searcher = None;
        self
    }

    /// Uses this engine alone. Where it does not apply, the answer is [`SearchError::Limit`].
    #[must_use]
    pub fn only(mut self, engine: impl Into<Option<Engine>>) -> Self {
        self.only = engine.into();
        self
    }

    /// Lists at most this many winning moves.
    #[must_use]
    pub fn max_moves(mut self, max_moves: usize) -> Self {
        self.max_moves = max_moves;
        self
    }

    /// Replaces the budget, as when each move of a game has its own time. Values and quotients are kept.
    pub fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
        self.share = self.share.min(budget.max_memory());
        self.searcher = None;
    }

    /// Who wins.
    pub fn outcome(&mut self, position: &Position<R::Part>) -> Result<Outcome, SearchError> {
        Ok(self.answer(position, Detail::OutcomeOnly)?.outcome)
    }

    /// Who wins, with which moves, and how that is known.
    pub fn solve(
        &mut self,
        position: &Position<R::Part>,
    ) -> Result<Solution<R::Part>, SearchError> {
        self.answer(position, Detail::Moves(self.max_moves))
    }

    /// What the quotient engine has found so far, if it has run.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.theory.analysis()
    }

    /// The class of a position, without a pass, in the quotient of [`analysis`](Self::analysis).
    pub fn class_of(&self, position: &Position<R::Part>) -> Option<Element> {
        self.theory.element_of(position)
    }

    pub(super) fn has_pass(&self) -> bool {
        self.pass.is_some()
    }

    pub(super) fn answer(&mut self, position: &Position<R::Part>, detail: Detail) -> Answer<R> {
        let free_pass = self.pass == Some(Pass::Free);
        if self.may_use(Engine::Parity)
            && let Some(solution) =
                parity::solve(self.rules, position, self.convention, free_pass, detail)
        {
            return Ok(solution);
        }
        let theory = match self.convention {
            Convention::Misere => Engine::Quotient,
            Convention::Normal => Engine::Values,
        };
        let (use_theory, use_oracle) = (self.may_use(theory), self.may_use(Engine::Oracle));
        // An outcome that the oracle found on one turn still stands if a later turn runs out of time.
        let mut partial = None;
        loop {
            if !(use_theory && use_oracle) {
                self.raise_share(usize::MAX);
            }
            let mut failure = None;
            if use_theory {
                match self.by_theory(position, free_pass, detail) {
                    Ok(Some(solution)) => return Ok(solution),
                    Ok(None) => {}
                    Err(error) if wants_room(&error) => failure = Some(error),
                    Err(error) => return cut_short(partial, error),
                }
            }
            if use_oracle {
                // With no rival left, the oracle need not be rationed.
                if failure.is_none() {
                    self.raise_share(usize::MAX);
                }
                let mut answer = self.by_search(position, detail);
                let stopped = answer.as_mut().map_or_else(
                    |error| Some(error.clone()),
                    |solution| solution.stopped.take(),
                );
                partial = answer.ok().or(partial);
                match (stopped, partial.take()) {
                    (None, Some(solution)) => return Ok(solution),
                    (Some(error), found) if !wants_room(&error) => return cut_short(found, error),
                    (error, found) => (failure, partial) = (error, found),
                }
            }
            let Some(error) = failure else {
                return Err(self.does_not_apply());
            };
            // Values are never much dearer than a search, so they get all the rest at once.
            let growth = if theory == Engine::Values {
                usize::MAX
            } else {
                SHARE_GROWTH
            };
            if !self.raise_share(growth) {
                return cut_short(partial, error);
            }
        }
    }

    fn may_use(&self, engine: Engine) -> bool {
        let is_a_sum = self.pass != Some(Pass::Held);
        self.only.is_none_or(|only| only == engine) && (is_a_sum || engine == Engine::Oracle)
    }

    /// Multiplies the share, up to the whole budget. Returns whether it grew.
    fn raise_share(&mut self, factor: usize) -> bool {
        let raised = self
            .share
            .saturating_mul(factor)
            .min(self.budget.max_memory());
        let grew = raised > self.share;
        if grew {
            self.share = raised;
            self.searcher = None;
        }
        grew
    }

    fn rationed(&self) -> Budget {
        self.budget.clone().with_max_memory(self.share)
    }

    /// `None` if theory has no answer at any price.
    fn by_theory(
        &mut self,
        position: &Position<R::Part>,
        free_pass: bool,
        detail: Detail,
    ) -> Result<Option<Solution<R::Part>>, SearchError> {
        let parts = position.parts();
        if !self.theory.settles(parts) {
            if self.share <= self.too_small_for_theory {
                return Err(Exhausted::Memory.into());
            }
            // The two engines never hold their shares at once.
            self.searcher = None;
            if let Err(error) = self.theory.learn(parts, &self.rationed()) {
                if wants_room(&error) {
                    self.too_small_for_theory = self.share;
                }
                return Err(error);
            }
        }
        Ok(self.theory.solve(position, free_pass, detail, &self.budget))
    }

    fn by_search(&mut self, position: &Position<R::Part>, detail: Detail) -> Answer<R> {
        if let Some(searcher) = &mut self.searcher {
            let answer = searcher.solve(position, detail);
            let stopped = answer
                .as_ref()
                .map_or_else(Some, |solution| solution.stopped.as_ref());
            // Earlier questions may be what fills the memory, so this one gets a fresh start.
            if stopped != Some(&Exhausted::Memory.into()) {
                return answer;
            }
        }
        let fresh = Searcher::new(self.rules, self.convention, self.pass, &self.rationed());
        self.searcher.insert(fresh).solve(position, detail)
    }

    fn does_not_apply(&self) -> SearchError {
        let reason = match self.only {
            _ if self.pass == Some(Pass::Held) => "only the oracle can play a held pass",
            Some(Engine::Parity) => "the parity strategy is for Nim alone",
            Some(Engine::Values) if self.convention == Convention::Misere => {
                "nim values decide normal play alone"
            }
            Some(Engine::Quotient) if self.convention == Convention::Normal => {
                "in normal play the quotient is the nim values: use that engine"
            }
            _ if self.theory.is_infinite() => {
                "the quotient is infinite, so only the oracle can answer"
            }
            _ => "no part here has a move, so only the oracle can play the pass",
        };
        SearchError::Limit(reason.to_owned())
    }
}

/// Whether more memory, or another engine, might get past this error.
fn wants_room(error: &SearchError) -> bool {
    error.is_exhaustion()
        && !matches!(
            error,
            SearchError::Budget(Exhausted::Time | Exhausted::Cancelled)
        )
}

fn cut_short<P>(
    partial: Option<Solution<P>>,
    error: SearchError,
) -> Result<Solution<P>, SearchError> {
    match partial {
        Some(solution) if error.is_exhaustion() => Ok(Solution {
            stopped: Some(error),
            ..solution
        }),
        _ => Err(error),
    }
}

impl<R: Ruleset> fmt::Debug for Solver<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("convention", &self.convention)
            .field("pass", &self.pass)
            .field("only", &self.only)
            .finish_non_exhaustive()
    }
}
