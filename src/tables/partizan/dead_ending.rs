//! Eleven rulesets, and the one clause that costs Toads and Frogs the property.

use itertools::Itertools;

use super::{ESSAYS, RECOMPUTED};
use crate::budget::Budget;
use crate::partizan::{DeadEnding, Expression, Forms, experiments};
use crate::rules::partizan::BoardGame;
use crate::tables::{Row, TableError};

const BOARDS: [(&str, [&str; 3]); 11] = [
    ("nim", ["3", "1 2 3", "3 4 5"]),
    ("kayles", ["4", "6", "8"]),
    ("domineering", ["2x3", "3x3", "3x4"]),
    ("cram", [".../...", ".../.../...", "..../..../...."]),
    ("col", ["1x4", "2x2", "2x3"]),
    ("snort", ["1x4", "2x2", "2x3"]),
    ("clobber", ["LRLR", "LRL/RLR", "LRLRLR"]),
    ("hackenbush", ["LR", "LRRL", "LRL/RGL"]),
    ("toppling-dominoes", ["LR", "LRRL", "LRLRLR"]),
    ("toads-and-frogs", ["T.F", "TT.FF", "TT..FF"]),
    ("amazons", ["L..R", "L../..R", "L...R"]),
];

pub(super) fn rows(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let (mut failing, mut positions) = (Vec::new(), 0);
    for (ruleset, boards) in BOARDS {
        let mut holds = true;
        for board in boards {
            let walk = walk(&format!("{ruleset}({board})"), budget)?;
            holds &= walk.0;
            positions += walk.1;
        }
        failing.extend((!holds).then_some(ruleset));
    }
    let describe = |(ruleset, boards): &(_, [_; 3])| format!("{ruleset} ({})", boards.join("; "));
    let ours = format!(
        "the boards are not given; ours are {}",
        BOARDS.iter().map(describe).join(", ")
    );
    let count = format!("{} of {}", BOARDS.len() - failing.len(), BOARDS.len());
    let mut rows = vec![
        Row::new(ESSAYS, "dead-ending rulesets", "9 of 11", count).undetermined(
            "9 of 11",
            "only the two that fail are named; the other nine are our choice",
        ),
        Row::new(
            ESSAYS,
            "the rulesets that fail",
            "toads-and-frogs, amazons",
            failing.join(", "),
        ),
        Row::new(ESSAYS, "positions walked", 5334, positions).undetermined(2118, ours),
    ];
    let answer = |holds| if holds { "yes" } else { "no" };
    for game in ["toads-and-frogs(.TF)", "amazons(LR..)"] {
        let holds = answer(walk(game, budget)?.0);
        rows.push(Row::new(
            RECOMPUTED,
            format!("{game} is dead-ending"),
            "no",
            holds,
        ));
    }
    // A shorter strip is a strip of nine that starts with frogs, which can never move.
    let mut forms = Forms::new(budget);
    let strips = experiments::strips(&mut forms, BoardGame::ToadsAndFrogsNoHop, 9)?;
    let holds = answer(strips.iter().all(|&strip| forms.is_dead_ending(strip)));
    let row = Row::new(
        ESSAYS,
        "Toads and Frogs is dead-ending without the hop",
        "yes",
        holds,
    );
    rows.push(row.with_note("on every strip of up to 9 cells"));
    Ok(rows)
}

/// Whether the game is dead-ending, and how many positions it has.
fn walk(game: &str, budget: &Budget) -> Result<(bool, usize), TableError> {
    let game: Expression = game.parse()?;
    let walk = DeadEnding::walk(&game, &game.position(), budget);
    match walk.stopped_by() {
        Some(error) => Err(error.clone().into()),
        None => Ok((walk.revival().is_none(), walk.positions())),
    }
}
