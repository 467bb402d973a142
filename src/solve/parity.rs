//! Answers from the parity strategy.

use super::solution::{Detail, Engine, Solution};
use crate::nim::{self, Analysis};
use crate::rules::{Convention, HeapGame, Move, Position, Ruleset};

/// The solution, if the game is Nim.
pub(super) fn solve<R: Ruleset>(
    rules: &R,
    position: &Position<R::Part>,
    convention: Convention,
    free_pass: bool,
    detail: Detail,
) -> Option<Solution<R::Part>> {
    let view = rules
        .heap_view()
        .filter(|view| *view.game == HeapGame::nim())?;
    let mut rows: Vec<u64> = position
        .parts()
        .iter()
        .map(view.size)
        .collect::<Option<_>>()?;
    let pass_wins = free_pass && nim::outcome(&rows, convention).is_p();
    let real_rows = rows.len();
    // A free pass is one more row, of one match.
    rows.extend(free_pass.then_some(1));
    let analysis = Analysis::new(&rows, convention);
    let mut solution = Solution::new(analysis.outcome(), Engine::Parity);
    if let Detail::Moves(cap) = detail {
        solution.pass_wins = pass_wins;
        solution.nim_value = (convention == Convention::Normal).then(|| analysis.nim_sum());
        let takes = analysis.winning_takes().filter(|take| {
            take.row < real_rows && (take.row == 0 || rows[take.row - 1] != take.from)
        });
        solution.list(
            cap,
            takes.map(Move::from).map(|Move { from, to }| {
                Ok(Move {
                    from: (view.heap)(from),
                    to: to.into_iter().map(view.heap).collect(),
                })
            }),
        );
    }
    Some(solution)
}
