//! How the count of classes depends on the bounds.

use itertools::Itertools;

use super::{BRUTE_FORCE, ESSAYS, classify, separator};
use crate::bounded::{BoundedCount, Classes};
use crate::budget::Budget;
use crate::quotient::Search;
use crate::rules::Convention::{Misere, Normal};
use crate::rules::{HeapGame, Position};
use crate::tables::quotients::finish;
use crate::tables::{Row, TableError};

pub(super) fn nim_to_2(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let misere = classify(&HeapGame::nim(), Misere, 2, (4, 4), budget)?;
    let normal = classify(&HeapGame::nim(), Normal, 2, (4, 4), budget)?;
    let least = misere.representatives();
    let p_classes = misere
        .p_classes()
        .into_iter()
        .map(|class| &least[class])
        .join(", ");
    let closes = if misere.product_table(budget)?.is_some() {
        "a monoid"
    } else {
        "not closed"
    };
    Ok(vec![
        Row::new(
            BRUTE_FORCE,
            "misère classes, bounds (4, 4)",
            6,
            count(&misere),
        ),
        Row::new(
            BRUTE_FORCE,
            "their least positions",
            "0, 1, 2, 1+2, 2+2, 1+2+2",
            least.iter().join(", "),
        ),
        Row::new(BRUTE_FORCE, "the P-classes", "1, 2+2", p_classes),
        Row::new(ESSAYS, "the classes under addition", "a monoid", closes),
        Row::new(BRUTE_FORCE, "classes in normal play", 4, count(&normal)),
    ])
}

pub(super) fn grids(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let dawson = [
        "2 4 5 5 5 5",
        "2 6 10 10 10 10",
        "2 7 12 12 12 12",
        "2 7 12 12 12 12",
    ];
    let kayles = [
        "2 7 9 9 9 9",
        "2 12 18 19 19 19",
        "2 14 22 23 23 23",
        "2 15 23 24 24 24",
    ];
    let mut rows = Vec::new();
    for (name, game, max_heap, published) in [
        ("Dawson's chess", HeapGame::dawsons_chess(), 9, dawson),
        ("Kayles", HeapGame::kayles(), 12, kayles),
    ] {
        let grid = classify(&game, Misere, max_heap, (4, 5), budget)?.grid(budget)?;
        for (heaps, (published, counts)) in (1..).zip(published.into_iter().zip(grid)) {
            let figure = format!("{name} to {max_heap}, bounds ({heaps}, 0) to ({heaps}, 5)");
            let computed = counts.iter().map(|count| count.at_least()).join(" ");
            rows.push(Row::new(BRUTE_FORCE, figure, published, computed));
        }
    }
    Ok(rows)
}

pub(super) fn closure(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let dawson = |bounds| classify(&HeapGame::dawsons_chess(), Misere, 9, bounds, budget);
    let (whole, corner) = (dawson((4, 4))?, dawson((3, 2))?);
    let outcomes = |classes: &Classes<u64>| classes.matrix().rows() * classes.matrix().tests();
    let least = |classes: &Classes<u64>| classes.representatives().iter().join(", ");
    let same = if least(&whole) == least(&corner) {
        "the same".to_owned()
    } else {
        least(&corner)
    };

    let kayles = |bounds| classify(&HeapGame::kayles(), Misere, 12, bounds, budget);
    let (by_two, by_three) = (kayles((4, 2))?, kayles((4, 3))?);
    let pair = [&Position::heaps([1, 9]), &Position::heaps([1, 12])];
    let verdict = |test: &Option<_>| {
        if test.is_some() {
            "told apart"
        } else {
            "merged"
        }
    };
    let (short, long) = (separator(&by_two, pair)?, separator(&by_three, pair)?);
    Ok(vec![
        Row::new(
            ESSAYS,
            "positions of at most 4 heaps",
            715,
            whole.matrix().rows(),
        ),
        Row::new(
            ESSAYS,
            "outcomes at bounds (4, 4)",
            511_225,
            outcomes(&whole),
        ),
        Row::new(ESSAYS, "classes at bounds (4, 4)", 12, count(&whole)),
        Row::new(
            ESSAYS,
            "outcomes at bounds (3, 2)",
            12_100,
            outcomes(&corner),
        ),
        Row::new(ESSAYS, "classes at bounds (3, 2)", 12, count(&corner)),
        Row::new(
            ESSAYS,
            "their least positions, beside those at (4, 4)",
            "the same",
            same,
        )
        .with_note(least(&whole)),
        Row::new(
            ESSAYS,
            "Kayles to 12: classes that two-heap tests miss",
            1,
            count(&by_three) - count(&by_two),
        ),
        Row::new(
            BRUTE_FORCE,
            "Kayles 1+9 and 1+12, two-heap tests",
            "merged",
            verdict(&short),
        ),
        Row::new(
            BRUTE_FORCE,
            "Kayles 1+9 and 1+12, three-heap tests",
            "told apart",
            verdict(&long),
        )
        .with_note(format!("the least such test is {}", long.iter().join(""))),
    ])
}

pub(super) fn staircase(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let game = HeapGame::dawsons_chess();
    let stairs = |convention| -> Result<String, TableError> {
        Ok(steps(
            &classify(&game, convention, 16, (3, 2), budget)?.staircase(budget)?,
        ))
    };
    let at_13 = |bounds| classify(&game, Misere, 13, bounds, budget).map(|classes| count(&classes));
    let exact = |max_heap| -> Result<usize, TableError> {
        let analysis = finish(&Search::heaps(&game).max_heap(max_heap), budget)?;
        Ok(analysis.quotient.order())
    };
    let why = "17 is what bounds (3, 2) show; the exact engine proves that the quotient has 24";
    Ok(vec![
        Row::new(
            ESSAYS,
            "misère classes at bounds (3, 2), heaps 3 to 16",
            "6 from heap 3, 12 from heap 9, 17 from heap 13",
            stairs(Misere)?,
        ),
        Row::new(
            ESSAYS,
            "classes in normal play, heaps 3 to 16",
            "4 from heap 3, 8 from heap 13",
            stairs(Normal)?,
        ),
        Row::new(
            BRUTE_FORCE,
            "classes at heap 13, bounds (4, 2)",
            19,
            at_13((4, 2))?,
        ),
        Row::new(
            BRUTE_FORCE,
            "classes at heap 13, bounds (3, 3)",
            22,
            at_13((3, 3))?,
        ),
        Row::new(
            BRUTE_FORCE,
            "classes at heap 13, bounds (4, 3)",
            24,
            at_13((4, 3))?,
        ),
        Row::new(
            ESSAYS,
            "misère classes at heap 8, with no bounds",
            6,
            exact(8)?,
        ),
        Row::new(
            ESSAYS,
            "misère classes at heap 12, with no bounds",
            12,
            exact(12)?,
        ),
        Row::new(
            ESSAYS,
            "misère classes at heap 13, with no bounds",
            17,
            exact(13)?,
        )
        .corrected(24, why),
        Row::new(
            ESSAYS,
            "misère classes at heap 16, with no bounds",
            17,
            exact(16)?,
        )
        .corrected(24, why),
    ])
}

fn count(classes: &Classes<u64>) -> usize {
    classes.count().at_least()
}

/// Where a staircase rises, from heap 3 on.
fn steps(staircase: &[BoundedCount]) -> String {
    let steps = (1..).zip(staircase).skip(2).dedup_by(|a, b| a.1 == b.1);
    steps
        .map(|(heap, count)| format!("{} from heap {heap}", count.at_least()))
        .join(", ")
}
