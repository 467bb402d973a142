//! Pictures of a bounded universe: the closure grid, and the classes against their tests.

use itertools::Itertools;
use misere::bounded::{Classes, Universe};
use misere::rules::{AnyPart, AnyRuleset};
use misere::{Budget, Convention, solve};

use super::canvas::Cell;
use super::grid::{self, Axis};
use super::{Picture, at_most, counted, subject};
use crate::failure::Failure;
use crate::input;

/// The most parts in a position or a test of the closure grid.
const MAX_BOUND: usize = 20;

/// The most classes that are drawn against their tests.
const MAX_CLASSES: usize = 100;

/// The size of a bounded universe.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Bounds {
    /// The largest heap, or the most cells of a Cram board (not needed for a finite list of parts)
    #[arg(long, value_name = "H", allow_negative_numbers = true)]
    pub max_heap: Option<u64>,
    /// The most heaps, or other parts, in a position
    #[arg(
        long,
        value_name = "A",
        default_value_t = 3,
        allow_negative_numbers = true
    )]
    pub position_heaps: usize,
    /// The most heaps, or other parts, in a test
    #[arg(
        long,
        value_name = "B",
        default_value_t = 2,
        allow_negative_numbers = true
    )]
    pub test_heaps: usize,
}

impl Bounds {
    pub(super) fn classes(
        self,
        rules: &AnyRuleset,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Classes<AnyPart>, Failure> {
        let universe = Universe::new(
            input::parts(rules, self.max_heap)?,
            self.position_heaps,
            self.test_heaps,
        )?;
        classify(rules, &universe.with_convention(convention), budget)
    }

    /// The bounds on positions and tests, in words.
    pub(super) fn describe(self, rules: &AnyRuleset) -> String {
        format!(
            "positions of at most {} and tests of at most {}",
            counted(self.position_heaps, noun(rules)),
            self.test_heaps
        )
    }
}

/// The number of classes for each size of position and of test.
pub fn closure(
    rules: &AnyRuleset,
    bounds: Bounds,
    convention: Convention,
    budget: &Budget,
) -> Result<Picture, Failure> {
    let largest = bounds.position_heaps.max(bounds.test_heaps);
    at_most(
        MAX_BOUND,
        largest,
        "sizes of position or test",
        "lower --position-heaps or --test-heaps",
    )?;
    if bounds.position_heaps == 0 {
        return Err(Failure::bad_input(
            "the closure grid needs --position-heaps of 1 or more",
        ));
    }
    let classes = bounds.classes(rules, convention, budget)?;
    let (counts, most, noun) = (classes.grid(budget)?, classes.count(), noun(rules));
    let canvas = grid::draw(
        &Axis::new(&format!("{noun}s in a position"), 1..=bounds.position_heaps),
        &Axis::new(&format!("{noun}s in a test"), 0..=bounds.test_heaps),
        (60.0, 42.0),
        |row, column| Cell::marked(counts[row][column] == most, counts[row][column].at_least()),
    );
    let found = counted(most.at_least(), "class");
    let key = [
        (Cell::marked(true, ""), format!("{found}, the most found")),
        (Cell::marked(false, ""), "fewer".to_owned()),
    ];
    Ok(Picture::new(
        format!("The closure grid of {}", scope(rules, bounds.max_heap)),
        format!(
            "Each cell counts the classes that tests of at most so many {noun}s find among \
             positions of at most so many, in {convention} play. Every count is bounded: it is a \
             lower bound on the order of the quotient."
        ),
        canvas.with_key(&key),
    ))
}

/// The outcome of each class beside each of a few tests that tell them all apart.
pub fn questions(
    rules: &AnyRuleset,
    bounds: Bounds,
    convention: Convention,
    budget: &Budget,
) -> Result<Picture, Failure> {
    let classes = bounds.classes(rules, convention, budget)?;
    let matrix = classes.matrix();
    at_most(
        MAX_CLASSES,
        matrix.classes(),
        "classes",
        "lower --max-heap, or use `misere classes --questions`",
    )?;
    let questions = matrix.questions(budget);
    let tests = match (questions.best(), questions.stopped_by()) {
        (None, Some(limit)) => return Err(limit.into()),
        (tests, _) => tests.unwrap_or_default().iter().sorted().collect_vec(),
    };
    let canvas = grid::draw(
        &Axis::new("class, by its least position", classes.representatives()),
        &Axis::new("test", tests.iter().map(|&&test| classes.position(test))),
        (48.0, 26.0),
        |class, column| {
            let outcome = matrix.outcome(class, *tests[column]);
            Cell::marked(outcome.is_p(), outcome)
        },
    );
    let key = [
        (
            Cell::marked(true, "P"),
            "the player to move loses".to_owned(),
        ),
        (
            Cell::marked(false, "N"),
            "the player to move wins".to_owned(),
        ),
    ];
    let fewest = match questions.minimum() {
        Some(_) => "no fewer tests would do",
        None => "fewer tests might do",
    };
    let picture = Picture::new(
        format!(
            "{} and {} for {}",
            counted(matrix.classes(), "class"),
            counted(tests.len(), "test"),
            scope(rules, bounds.max_heap)
        ),
        format!(
            "Each cell is the outcome of a position plus a test, in {convention} play. No two rows \
             are alike, and {fewest}. The classes are bounded by {}, so the quotient may have more.",
            bounds.describe(rules)
        ),
        canvas.with_key(&key),
    );
    Ok(picture.stopped_by(questions.stopped_by()))
}

/// The classes of the whole universe. Those of a corner of it would belie the picture's labels.
pub(super) fn classify(
    rules: &AnyRuleset,
    universe: &Universe<AnyPart>,
    budget: &Budget,
) -> Result<Classes<AnyPart>, Failure> {
    let found = solve::classes(rules, universe, None, budget)?;
    found
        .stopped_by
        .map_or(Ok(found.classes), |limit| Err(limit.into()))
}

pub(super) fn noun(rules: &AnyRuleset) -> &'static str {
    rules.heap_game().map_or("part", |_| "heap")
}

/// The ruleset, and its largest part.
pub(super) fn scope(rules: &AnyRuleset, max_heap: Option<u64>) -> String {
    let name = subject(rules);
    match (max_heap, rules.heap_game(), rules.parts(None)) {
        (Some(heap), Some(_), _) => format!("{name}, to heap {heap}"),
        (Some(size), None, None) => format!("{name}, to size {size}"),
        _ => name,
    }
}
