//! The parity strategy finds the oracle's outcome and winning moves, however far up the bits of the
//! rows lie.

use misere::rules::Move;
use misere::solve::{Engine, Solver};
use misere::{Convention, HeapGame, Position, nim};

use super::{Reached, budget, decode};

pub fn check(data: &[u8]) -> Reached {
    let (convention, shift, bytes): (Convention, u8, &[u8]) = decode(data)?;
    // Fewer rows may be longer.
    let bytes = &bytes[..bytes.len().min(8)];
    let bound = [1, 128, 40, 18, 10, 8, 6, 5, 5][bytes.len()];
    let rows: Vec<u64> = bytes.iter().map(|&byte| u64::from(byte) % bound).collect();
    let (game, position) = (HeapGame::nim(), Position::heaps(rows.iter().copied()));
    let mut oracle = Solver::new(&game, convention, &budget()).only(Engine::Oracle);
    let searched = oracle
        .solve(&position)
        .ok()
        .filter(|found| !found.more_moves)?;
    let analysis = nim::Analysis::new(&rows, convention);
    assert_eq!(
        analysis.outcome(),
        searched.outcome,
        "{position}, {convention}"
    );
    assert_eq!(
        analysis.winning_moves(),
        searched.winning_moves,
        "{position}"
    );

    if convention == Convention::Normal {
        // Doubling every row keeps a game of normal play the same, far past the oracle's reach.
        let scaled = |sizes: &[u64]| sizes.iter().map(|size| size << (shift % 58)).collect();
        let scale = |played: &Move<u64>| Move {
            from: played.from << (shift % 58),
            to: scaled(&played.to),
        };
        let (rows, moves): (Vec<u64>, _) = (scaled(&rows), searched.winning_moves.iter());
        let found = nim::Analysis::new(&rows, convention).winning_moves();
        assert_eq!(found, moves.map(scale).collect::<Vec<_>>(), "{rows:?}");
    }
    Some(())
}
