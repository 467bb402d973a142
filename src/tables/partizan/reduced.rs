//! Values that share a reduced form, against hot backgrounds.

use itertools::Itertools;

use super::{ESSAYS, RECOMPUTED};
use crate::budget::Budget;
use crate::partizan::experiments::hot_backgrounds;
use crate::partizan::{Dyadic, Values};
use crate::tables::{Row, TableError};

const FITTED: &str = "the backgrounds are not given; ours are {m+t|m-t} for means 0, 1/4, 1/2 and \
temperatures 0, 1/8, 1/4, 1/2, 1, 3/2, 2. This grid was fitted to the published figures (12 of \
45,864 grids fit), so agreement is no confirmation";

pub(super) fn rows(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let eighths = |all: &[i128]| all.iter().filter_map(|&n| Dyadic::new(n, 8)).collect_vec();
    let (means, temperatures) = (eighths(&[0, 2, 4]), eighths(&[0, 1, 2, 4, 8, 12, 16]));
    let mut values = Values::new(budget);
    let pool = values.born_by(2)?;
    let swaps = hot_backgrounds(&mut values, &pool, &means, &temperatures)?;

    let pairs = swaps.iter().unique_by(|swap| swap.pair).count();
    let changes = swaps
        .iter()
        .filter(|swap| swap.changes_outcome())
        .collect_vec();
    let at = |t: &Dyadic| changes.iter().filter(|swap| swap.temperature == *t).count();
    let off_zero = changes
        .iter()
        .filter(|swap| !swap.stops.contains(&Dyadic::ZERO));
    Ok(vec![
        Row::new(
            RECOMPUTED,
            "pairs of day-two values that share a reduced form",
            29,
            pairs,
        ),
        Row::new(
            ESSAYS,
            "comparisons, with 7 temperatures and 3 means",
            609,
            swaps.len(),
        ),
        Row::new(
            ESSAYS,
            "changes of outcome with no stop at 0",
            0,
            off_zero.count(),
        ),
        Row::new(ESSAYS, "changes of outcome", 48, changes.len()).undetermined(48, FITTED),
        Row::new(
            ESSAYS,
            "changes at each temperature",
            "none at 1/8, some at 1/4, none at 2",
            temperatures.iter().map(at).join(", "),
        )
        .undetermined("19, 0, 12, 14, 2, 1, 0", "on the same fitted grid"),
    ])
}
