//! The experiments of the bounded-universe essays, with their inputs as parameters.
//!
//! ```
//! use misere::partizan::{Forms, experiments::OutcomeTable};
//! use misere::{Budget, Convention};
//!
//! let mut forms = Forms::new(&Budget::default());
//! let pool = forms.trees(2, 4)?;
//! assert_eq!(OutcomeTable::new(&forms, &pool, &pool, Convention::Misere)?.triples(), 57);
//! # Ok::<(), misere::rules::SearchError>(())
//! ```

use itertools::Itertools;

use super::arena::{self, Arena};
use super::dyadic::exact;
use super::{Dyadic, Form, Forms, Value, Values};
use crate::rules::partizan::{BoardGame, PartizanOutcome, Player};
use crate::rules::{Convention, Position, SearchError};

/// The most cells in the strips that [`strips`] lists.
pub const MAX_STRIP_CELLS: usize = 12;

/// The outcomes that sums take, for each pair of outcomes of their two terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutcomeTable([[[bool; 4]; 4]; 4]);

impl OutcomeTable {
    /// Plays every sum of a form in `rows` and a form in `columns`.
    pub fn new(
        forms: &Forms,
        rows: &[Form],
        columns: &[Form],
        convention: Convention,
    ) -> Result<Self, SearchError> {
        let alone = |form| forms.outcome(form, convention) as usize;
        let mut seen = [[[false; 4]; 4]; 4];
        let sums = forms.sum_outcomes(rows, columns, convention)?;
        for (&row, sums) in rows.iter().zip(sums.rows()) {
            for (&column, sum) in columns.iter().zip(sums) {
                seen[alone(row)][alone(column)][sum as usize] = true;
            }
        }
        Ok(Self(seen))
    }

    /// The outcomes taken by sums whose terms have these outcomes.
    pub fn cell(&self, row: PartizanOutcome, column: PartizanOutcome) -> Vec<PartizanOutcome> {
        let taken = |sum: &PartizanOutcome| self.0[row as usize][column as usize][*sum as usize];
        PartizanOutcome::ALL.into_iter().filter(taken).collect()
    }

    /// How many of the 64 triples of a row, a column and a result occur.
    pub fn triples(&self) -> usize {
        let all = self.0.as_flattened().as_flattened();
        all.iter().filter(|&&seen| seen).count()
    }

    /// How many of the 16 cells hold fewer than four outcomes.
    pub fn short_cells(&self) -> usize {
        let cells = self.0.as_flattened().iter();
        cells.filter(|cell| cell.contains(&false)).count()
    }
}

/// Two values with one reduced form, each added to the background `{mean + temperature | mean - temperature}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swap {
    /// The two values.
    pub pair: [Value; 2],
    /// The mean of the background.
    pub mean: Dyadic,
    /// The temperature of the background.
    pub temperature: Dyadic,
    /// The normal-play outcome of each sum.
    pub outcomes: [PartizanOutcome; 2],
    /// Left's stop and Right's, which the two sums share.
    pub stops: [Dyadic; 2],
}

impl Swap {
    /// Whether the infinitesimal difference decides who wins.
    pub fn changes_outcome(&self) -> bool {
        self.outcomes[0] != self.outcomes[1]
    }
}

/// Every pair in `pool` that shares a reduced form, against every background of these means and temperatures.
pub fn hot_backgrounds(
    values: &mut Values,
    pool: &[Value],
    means: &[Dyadic],
    temperatures: &[Dyadic],
) -> Result<Vec<Swap>, SearchError> {
    let reduced: Vec<Value> = pool
        .iter()
        .map(|&value| values.reduced(value))
        .try_collect()?;
    let mut swaps = Vec::new();
    for (&temperature, &mean) in temperatures.iter().cartesian_product(means) {
        let high = values.number(exact(mean.checked_add(temperature))?)?;
        let low = values.number(exact(mean.checked_sub(temperature))?)?;
        let background = values.game(&[high], &[low])?;
        for [a, b] in (0..pool.len()).array_combinations() {
            if reduced[a] == reduced[b] {
                values.budget().check(size_of_val(swaps.as_slice()))?;
                let sums = [
                    values.sum(pool[a], background)?,
                    values.sum(pool[b], background)?,
                ];
                swaps.push(Swap {
                    pair: [pool[a], pool[b]],
                    mean,
                    temperature,
                    outcomes: [values.outcome(sums[0])?, values.outcome(sums[1])?],
                    stops: Player::BOTH.map(|player| values.stop(sums[0], player)),
                });
            }
        }
    }
    Ok(swaps)
}

/// The different trees among the boards of `game` that have one row of `cells` cells, each empty or
/// holding a piece.
pub fn strips(forms: &mut Forms, game: BoardGame, cells: usize) -> Result<Vec<Form>, SearchError> {
    if cells > MAX_STRIP_CELLS {
        let why = format!("strips are listed up to {MAX_STRIP_CELLS} cells");
        return Err(SearchError::Limit(why));
    }
    let rows = itertools::repeat_n(['.', 'L', 'R'], cells).multi_cartesian_product();
    let boards = rows.filter_map(|row| game.board(&String::from_iter(row)).ok());
    let positions = boards.map(|board| Position::new([board])).collect_vec();
    let trees = arena::of_positions(forms, &game, &positions)?;
    Ok(trees.into_iter().unique().collect())
}
