//! Answers from the oracle: the outcome, then each move, then the nim value.

use itertools::Itertools;

use super::solution::{Detail, Engine, Solution};
use crate::budget::Budget;
use crate::oracle::Oracle;
use crate::rules::{
    Convention, Game, MAX_MOVES, Move, Outcome, Pass, Position, Ruleset, SearchError, Sums,
    WithPass,
};

/// A game with a Nim heap beside it. The game's nim value is the size of heap that makes the sum P,
/// which lets the oracle find it, even with a held pass.
#[derive(Debug)]
struct BesideHeap<G>(G);

impl<G: Game> Game for BesideHeap<G> {
    type State = (G::State, u32);

    fn successors(&self, (state, heap): &Self::State) -> impl Iterator<Item = Self::State> {
        let in_heap = (0..*heap).map(|smaller| (state.clone(), smaller));
        in_heap.chain(self.0.successors(state).map(|next| (next, *heap)))
    }

    fn name(&self, (state, _): &Self::State) -> String {
        self.0.name(state)
    }

    fn allocated_bytes(&self, (state, _): &Self::State) -> usize {
        self.0.allocated_bytes(state)
    }
}

/// An oracle, kept from one question to the next.
pub(super) struct Searcher<'r, R: Ruleset> {
    rules: &'r R,
    convention: Convention,
    pass: Option<Pass>,
    oracle: Oracle<BesideHeap<WithPass<Sums<&'r R>>>>,
}

impl<'r, R: Ruleset> Searcher<'r, R> {
    pub(super) fn new(
        rules: &'r R,
        convention: Convention,
        pass: Option<Pass>,
        budget: &Budget,
    ) -> Self {
        // With no pass, every search starts with it already spent.
        let game = BesideHeap(WithPass(Sums(rules), pass.unwrap_or(Pass::Free)));
        Self {
            rules,
            convention,
            pass,
            oracle: Oracle::new(game, convention, budget),
        }
    }

    pub(super) fn solve(
        &mut self,
        position: &Position<R::Part>,
        detail: Detail,
    ) -> Result<Solution<R::Part>, SearchError> {
        let outcome = self.outcome(position.clone(), 0)?;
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
        if self.convention == Convention::Normal && solution.stopped.is_none() {
            match self.nim_value(position) {
                Ok(value) => solution.nim_value = Some(value),
                Err(error) => solution.stopped = Some(error),
            }
        }
        match solution.stopped.take_if(|error| !error.is_exhaustion()) {
            Some(broken_rules) => Err(broken_rules),
            None => Ok(solution),
        }
    }

    fn outcome(
        &mut self,
        position: Position<R::Part>,
        heap_beside: u32,
    ) -> Result<Outcome, SearchError> {
        self.oracle
            .outcome(&((position, self.pass.is_some()), heap_beside))
    }

    fn pass_wins(&mut self, position: &Position<R::Part>) -> Result<bool, SearchError> {
        let Some(pass) = self.pass else {
            return Ok(false);
        };
        let passed = (position.clone(), false);
        let is_legal = WithPass(Sums(self.rules), pass)
            .successors(&(position.clone(), true))
            .contains(&passed);
        Ok(is_legal && self.oracle.outcome(&(passed, 0))?.is_p())
    }

    fn if_winning(
        &mut self,
        position: &Position<R::Part>,
        played: Move<R::Part>,
    ) -> Result<Option<Move<R::Part>>, SearchError> {
        let Some(after) = position.after(&played) else {
            return Ok(None);
        };
        Ok(self.outcome(after, 0)?.is_p().then_some(played))
    }

    fn nim_value(&mut self, position: &Position<R::Part>) -> Result<u64, SearchError> {
        let mut heap = 0;
        while self.outcome(position.clone(), heap)? == Outcome::N {
            heap += 1;
        }
        Ok(heap.into())
    }
}
