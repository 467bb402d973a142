//! Separating tests.

use itertools::Itertools;

use super::{BRUTE_FORCE, ESSAYS, classify};
use crate::bounded::{Classes, Questions};
use crate::budget::Budget;
use crate::rules::{Convention, HeapGame, Position};
use crate::tables::{Row, TableError};

pub(super) fn questions(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let dawson = HeapGame::dawsons_chess();
    let (at_7, at_9) = (
        Asked::new(&dawson, 7, budget)?,
        Asked::new(&dawson, 9, budget)?,
    );
    let floor = at_9.questions.floor();
    let mut rows = vec![Row::new(
        ESSAYS,
        "Dawson's chess to 9: information floor",
        4,
        floor,
    )];
    rows.extend(at_9.rows("Dawson's chess to 9", 12, 7));
    rows.extend(Asked::new(&HeapGame::kayles(), 9, budget)?.rows("Kayles to 9", 18, 9));
    rows.extend(Asked::new(&HeapGame::nim(), 9, budget)?.rows("Nim to 9", 18, 16));

    let early = at_7.tests(at_7.questions.greedy());
    let carried = at_9.classes.told_apart_by(&early);
    let carried = carried.map_err(|test| format!("{test} is not a test at heap 9"))?;
    rows.extend([
        Row::new(
            BRUTE_FORCE,
            "Dawson's chess to 7: the greedy tests",
            "0, 1, 3, 3+3",
            early.iter().sorted().join(", "),
        ),
        Row::new(
            ESSAYS,
            "classes at heap 9 that those tests tell apart",
            7,
            carried,
        ),
    ]);
    Ok(rows)
}

/// The misère classes at bounds (4, 4), and the tests that tell them apart.
struct Asked {
    classes: Classes<u64>,
    questions: Questions,
}

impl Asked {
    fn new(game: &HeapGame, max_heap: u64, budget: &Budget) -> Result<Self, TableError> {
        let classes = classify(game, Convention::Misere, max_heap, (4, 4), budget)?;
        let questions = classes.matrix().questions(budget);
        questions.stopped_by().map_or(Ok(()), Err)?;
        Ok(Self { classes, questions })
    }

    fn tests(&self, numbers: Option<&[usize]>) -> Vec<Position<u64>> {
        let numbers = numbers.into_iter().flatten();
        numbers
            .map(|&number| self.classes.position(number))
            .collect()
    }

    fn rows(&self, name: &str, classes: usize, tests: usize) -> [Row; 3] {
        let row = |source, figure, numbers| {
            let found = self.tests(numbers);
            Row::new(source, format!("{name}: {figure}"), tests, found.len())
                .with_note(found.iter().join(", "))
        };
        [
            Row::new(
                BRUTE_FORCE,
                format!("{name}: classes"),
                classes,
                self.classes.count().at_least(),
            ),
            row(ESSAYS, "greedy tests", self.questions.greedy()),
            row(BRUTE_FORCE, "the exact minimum", self.questions.minimum()),
        ]
    }
}
