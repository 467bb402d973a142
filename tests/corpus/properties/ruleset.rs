//! Whole rulesets from bytes pass the conformance suite: codes, and impartial and partizan graphs.

use misere::HeapGame;
use misere::crosscheck::{Crosscheck, GameGraph, PartizanGraph};
use misere::rules::Pass;

use super::{Reached, agreed, budget, decode};

pub fn check(data: &[u8]) -> Reached {
    let (&kind, data) = data.split_first()?;
    let pass = [None, None, Some(Pass::Held), Some(Pass::Free)][usize::from(kind / 3 % 4)];
    match kind % 3 {
        0 => {
            let game: HeapGame = decode(data)?;
            let check = Crosscheck::new(game, 1..=6).pass(pass);
            agreed(&check.budget(&budget()).engines())
        }
        1 => {
            let rules: GameGraph = decode(data)?;
            let check = Crosscheck::new(&rules, rules.parts()).pass(pass);
            agreed(&check.budget(&budget()).engines())
        }
        _ => {
            let rules: PartizanGraph = decode(data)?;
            let check = Crosscheck::partizan(&rules, rules.parts()).max_parts(2);
            agreed(&check.budget(&budget()).engines())
        }
    }
}
