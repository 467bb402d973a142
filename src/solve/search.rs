//! Answers from the oracle: the outcome, then each move, then the nim value.

use itertools::Itertools;

use super::solution::{Detail, Engine, Solution};
use super::whole_values::WholeValues;
use crate::budget::Budget;
use crate::oracle::Oracle;
use crate::rules::{
    Convention, Game, MAX_MOVES, Move, Outcome, Pass, Position, Ruleset, SearchError, Sums,
    WithPass,
};

/// An oracle, kept from one question to the next.
pub(super) struct Searcher<'r, R: Ruleset> {
    rules: &'r R,
    convention: Convention,
    pass: Option<Pass>,
    oracle: Oracle<WithPass<Sums<&'r R>>>,
    values: WholeValues<WithPass<Sums<&'r R>>>,
}

impl<'r, R: Ruleset> Searcher<'r, R> {
    pub(super) fn new(
        rules: &'r R,
        convention: Convention,
        pass: Option<Pass>,
        budget: &Budget,
    ) -> Self {
        // With no pass, every search starts with it already spent.
        let game = WithPass(Sums(rules), pass.unwrap_or(Pass::Free));
        // In normal play the two searches each keep their tables.
        let tables = if convention == Convention::Normal {
            2
        } else {
            1
        };
        let budget = &budget.clone().with_max_memory(budget.max_memory() / tables);
        Self {
            rules,
            convention,
            pass,
            oracle: Oracle::new(game, convention, budget),
            values: WholeValues::new(game, budget),
        }
    }

    pub(super) fn solve(
        &mut self,
        position: &Position<R::Part>,
        detail: Detail,
    ) -> Result<Solution<R::Part>, SearchError> {
        let outcome = self.outcome(position.clone())?;
        let mut solution = Solution::new(outcome, Engine::Oracle);
        let Detail::Moves(cap) = detail else {
            return Ok(solution);
        };
        let rules = self.rules;
        if outcome == Outcome::N {
            match self.pass_wins(position) {
                Ok(wins) => {
                    solution.pass_wins = wins;
                    // The search has listed these moves already, so they are not too many.
                    let moves = position.moves(rules).take(MAX_MOVES).sorted().dedup();
                    solution.list(
                        cap,
                        moves.filter_map(|played| self.if_winning(position, played).transpose()),
                    );
                }
                Err(error) => solution.list(cap, [Err(error)]),
            }
        }
        if self.convention == Convention::Normal && outcome.is_p() {
            solution.nim_value = Some(0);
        } else if self.convention == Convention::Normal && solution.stopped.is_none() {
            match self.values.value(&(position.clone(), self.pass.is_some())) {
                Ok(value) => solution.nim_value = Some(value.into()),
                Err(error) => solution.stopped = Some(error),
            }
        }
        match solution.stopped.take_if(|error| !error.is_exhaustion()) {
            Some(broken_rules) => Err(broken_rules),
            None => Ok(solution),
        }
    }

    fn outcome(&mut self, position: Position<R::Part>) -> Result<Outcome, SearchError> {
        self.oracle.outcome(&(position, self.pass.is_some()))
    }

    fn pass_wins(&mut self, position: &Position<R::Part>) -> Result<bool, SearchError> {
        let Some(pass) = self.pass else {
            return Ok(false);
        };
        let passed = (position.clone(), false);
        let is_legal = WithPass(Sums(self.rules), pass)
            .successors(&(position.clone(), true))
            .contains(&passed);
        Ok(is_legal && self.oracle.outcome(&passed)?.is_p())
    }

    fn if_winning(
        &mut self,
        position: &Position<R::Part>,
        played: Move<R::Part>,
    ) -> Result<Option<Move<R::Part>>, SearchError> {
        let Some(after) = position.after(&played) else {
            return Ok(None);
        };
        Ok(self.outcome(after)?.is_p().then_some(played))
    }
}
