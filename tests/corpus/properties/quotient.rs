//! An exact quotient passes the checker, and gives the oracle's outcome for every sum tried. Where a
//! period is proved, that includes heaps that were never computed.

use misere::crosscheck::Crosscheck;
use misere::quotient::Search;
use misere::{Convention, HeapGame};

use super::{Reached, agreed, budget, decode};

pub fn check(data: &[u8]) -> Reached {
    let (game, convention, max_heap, seed): (HeapGame, Convention, u8, u8) = decode(data)?;
    let search = Search::heaps(&game)
        .convention(convention)
        .max_heap((max_heap % 32).into());
    let analysis = search
        .run(&budget())
        .unwrap_or_else(|error| panic!("{game}: {error}"));
    let outcomes = |check: Crosscheck<&HeapGame, u64>| {
        let check = check
            .convention(convention)
            .budget(&budget())
            .seed(seed.into());
        agreed(&check.outcomes(|sum| analysis.quotient.outcome(sum.parts().iter().copied())))
    };
    outcomes(Crosscheck::new(&game, 1..=7).max_parts(2).random(8, 6))?;
    outcomes(Crosscheck::new(&game, 1..=20).max_parts(1).random(4, 2))
}
