//! Few addends that tell partizan positions apart.

use itertools::Itertools;

use super::{ESSAYS, RECOMPUTED};
use crate::bounded::{OutcomeMatrix, Questions};
use crate::budget::{Budget, Exhausted};
use crate::partizan::{Expression, Forms, Universe, experiments};
use crate::rules::Convention;
use crate::rules::partizan::{BoardGame, PartizanOutcome};
use crate::tables::{Row, TableError};

const NUMBERS: &str = "-2, -3/2, -1, -1/2, 0, 1/2, 1, 3/2, 2";

pub(super) fn four_games(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let mut forms = Forms::new(budget);
    let day_two = forms.born_by(2, Universe::Normal)?;
    let mut classes_beside = |addends: &str| -> Result<usize, TableError> {
        let addends = Expression::parse_list(addends)?;
        let addends: Vec<_> = addends
            .iter()
            .map(|x| forms.of_expression(x))
            .try_collect()?;
        Ok(forms
            .classes(&day_two, &addends, Convention::Normal)?
            .classes())
    };
    let by_numbers = classes_beside(NUMBERS)?;
    let with_star = classes_beside(&format!("{NUMBERS}, *"))?;

    let matrix = forms.classes(&day_two, &day_two, Convention::Normal)?;
    let questions = questions(&matrix, budget)?;
    let mut fours = Vec::new();
    for four in (0..day_two.len()).combinations(4) {
        if matrix.told_apart_by(&four) == day_two.len() {
            let names: Vec<_> = four
                .iter()
                .map(|&at| forms.text(day_two[at]))
                .try_collect()?;
            fours.push(names.join(", "));
        }
    }
    let verdict = |classes| {
        if classes == day_two.len() {
            "yes"
        } else {
            "no"
        }
    };
    Ok(vec![
        Row::new(
            ESSAYS,
            "fewest values of day two that separate all 22",
            4,
            questions.at_least(),
        ),
        Row::new(
            RECOMPUTED,
            "every such set of four",
            "0, 1, -1, *",
            fours.join("; "),
        ),
        Row::new(
            RECOMPUTED,
            "size of the greedy choice",
            5,
            questions.greedy().map_or(0, <[_]>::len),
        ),
        Row::new(
            ESSAYS,
            "nine numbers separate them",
            "no",
            verdict(by_numbers),
        )
        .with_note(format!("the numbers are {NUMBERS}")),
        Row::new(
            RECOMPUTED,
            "classes that the nine numbers leave",
            17,
            by_numbers,
        ),
        Row::new(RECOMPUTED, "classes once * joins them", 22, with_star),
    ])
}

pub(super) fn matched_pair(budget: &Budget) -> Result<Vec<Row>, TableError> {
    const OURS: &str = "the boards and addends are not given; ours are all strips of 4 cells, as trees, tested against themselves";
    let mut rows = Vec::new();
    for (game, side, expected, addends) in [
        (
            BoardGame::ToadsAndFrogs,
            "with the hop",
            "27 trees in 17 classes",
            5,
        ),
        (
            BoardGame::ToadsAndFrogsNoHop,
            "without the hop",
            "14 trees in 13 classes",
            4,
        ),
    ] {
        let mut forms = Forms::new(budget);
        let strips = experiments::strips(&mut forms, game, 4)?;
        let matrix = forms.classes(&strips, &strips, Convention::Misere)?;
        let computed = format!("{} trees in {} classes", strips.len(), matrix.classes());
        let fewest = questions(&matrix, budget)?.at_least();
        rows.extend([
            Row::new(
                ESSAYS,
                format!("misère classes {side}"),
                "as many as positions",
                computed,
            )
            .undetermined(expected, OURS),
            Row::new(
                ESSAYS,
                format!("fewest addends that separate them, {side}"),
                5,
                fewest,
            )
            .undetermined(addends, "on the same strips"),
        ]);
    }
    Ok(rows)
}

/// A finished search, whose lower bound is therefore the minimum.
fn questions(
    matrix: &OutcomeMatrix<PartizanOutcome>,
    budget: &Budget,
) -> Result<Questions, Exhausted> {
    let questions = matrix.questions(budget);
    questions.stopped_by().map_or(Ok(questions), Err)
}
