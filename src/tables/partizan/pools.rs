//! The misère outcome table on wider and wider pools.

use super::ESSAYS;
use crate::budget::Budget;
use crate::partizan::experiments::OutcomeTable;
use crate::partizan::{Forms, Universe};
use crate::rules::Convention;
use crate::tables::{Row, TableError};

pub(super) fn rows(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let mut forms = Forms::new(budget);
    let pools = [
        (
            10,
            "15 of the 16 cells are short",
            forms.born_by(2, Universe::Normal)?,
            "canonical forms born by day two",
            (37, 16),
        ),
        (
            22,
            "not stated",
            forms.trees(2, usize::MAX)?,
            "trees born by day two",
            (57, 7),
        ),
        (
            100,
            "not stated",
            forms.born_by(3, Universe::Normal)?,
            "canonical forms born by day three",
            (58, 6),
        ),
        (
            113,
            "no cell is short",
            forms.trees(3, 1)?,
            "trees born by day three with at most one option a side",
            (64, 0),
        ),
    ];
    let describe =
        |(triples, short)| format!("{triples} of the 64 triples occur; {short} cells are short");
    let mut rows = Vec::new();
    for (size, published, pool, ours, expected) in pools {
        let table = OutcomeTable::new(&forms, &pool, &pool, Convention::Misere)?;
        let computed = describe((table.triples(), table.short_cells()));
        let ours = format!("the pool is not given; ours is the {} {ours}", pool.len());
        let row = Row::new(
            ESSAYS,
            format!("outcomes of sums in the pool of {size}"),
            published,
            computed,
        );
        rows.push(row.undetermined(describe(expected), ours));
    }
    Ok(rows)
}
