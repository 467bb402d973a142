//! Whatever is read as a ruleset, a position or a board is printed in a form that reads back the same.
//!
//! The input is a ruleset on one line, and a position or a board on the next.

use misere::rules::AnyRuleset;
use misere::rules::partizan::{BoardGame, PartizanRuleset};

use super::Reached;

pub fn check(data: &[u8]) -> Reached {
    let (ruleset, position) = str::from_utf8(data).ok()?.split_once('\n')?;
    if let Some(game) = BoardGame::named(ruleset) {
        let board = game.board(position).ok()?;
        let name = game.name(&board);
        let (_, rows) = name.trim_end_matches(')').split_once('(').unwrap();
        assert_eq!(game.board(rows), Ok(board));
        return Some(());
    }
    let rules: AnyRuleset = ruleset.parse().ok()?;
    let again: AnyRuleset = rules.to_string().parse().unwrap();
    assert_eq!(again.to_string(), rules.to_string());
    assert_eq!(again.heap_game(), rules.heap_game());

    let position = rules.parse_position(position).ok()?;
    assert_eq!(rules.parse_position(&position.to_string()), Ok(position));
    Some(())
}
