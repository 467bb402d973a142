//! The claims of the Marienbad strategy guide, each held against the oracle.

mod guide;

use itertools::Itertools;

use super::{Recipe, Row, TableError};
use crate::budget::Budget;
use crate::nim::{self, Analysis, State};
use crate::oracle::Oracle;
use crate::rules::{Convention, HeapGame, Outcome, Position, SearchError, Sums};

pub(super) const RECIPES: &[Recipe] = &[Recipe {
    name: "marienbad",
    title: "The parity strategy for Marienbad",
    slow: false,
    rows,
}];

const GUIDE: &str = "the Marienbad strategy guide";
const HOLDS: &str = "holds";
const MORE_SUMS: &str = "one more sum is needed for each doubling of the longest row";

type Rows = Position<u64>;

/// Holds claims against exhaustive search under one convention.
struct Referee {
    oracle: Oracle<Sums<HeapGame>>,
    convention: Convention,
}

fn rows(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let mut rows = Vec::new();
    for convention in Convention::BOTH {
        let oracle = Oracle::new(Sums(HeapGame::nim()), convention, budget);
        let mut referee = Referee { oracle, convention };
        rows.extend(referee.outcome_rows()?);
        rows.extend(referee.move_rows()?);
    }
    Ok(rows)
}

impl Referee {
    fn outcome_rows(&mut self) -> Result<Vec<Row>, SearchError> {
        let convention = self.convention;
        let three_sums = |referee: &mut Self, rows: &Rows| {
            Ok(referee.oracle.outcome(rows)? == guide::outcome(rows.parts(), convention))
        };
        let all_sums = |referee: &mut Self, rows: &Rows| {
            Ok(referee.oracle.outcome(rows)? == nim::outcome(rows.parts(), convention))
        };
        let long_rows = || Position::all(1..=16, 3);
        let least_failure = match convention {
            Convention::Misere => "fails first at 2+10",
            Convention::Normal => "fails first at 8",
        };
        let opening = self.oracle.outcome(&Position::heaps([1, 3, 5, 7]))?;
        let lopsided = Position::heaps([2, 2, 8]);
        let by_guide = guide::outcome(lopsided.parts(), convention);
        let by_search = self.oracle.outcome(&lopsided)?;
        Ok(vec![
            Row::new(GUIDE, self.figure("1+3+5+7"), Outcome::P, opening),
            self.trial(
                "S1, S2 and S3 tell who wins, with at most 7 rows of at most 7",
                short_rows(),
                three_sums,
            )?,
            self.trial(
                "the same, with at most 3 rows of at most 16",
                long_rows(),
                three_sums,
            )?
            .corrected(least_failure, MORE_SUMS),
            Row::new(GUIDE, self.figure("2+2+8"), by_guide, by_search)
                .corrected(Outcome::N, MORE_SUMS),
            self.trial(
                "those longer rows, once S4 and S5 are added",
                long_rows(),
                all_sums,
            )?,
        ])
    }

    fn move_rows(&mut self) -> Result<Vec<Row>, SearchError> {
        let convention = self.convention;
        let in_state = |state| {
            short_rows()
                .filter(move |rows| Analysis::new(rows.parts(), convention).state() == state)
        };
        let with_odd_sums =
            |odd| in_state(State::Usual).filter(move |rows| guide::odd_sums(rows.parts()) == odd);
        let two_odd = || with_odd_sums([true, true, false]);
        Ok(vec![
            self.trial(
                "only S1 odd: taking one from an odd row wins",
                with_odd_sums([true, false, false]),
                |referee, rows| referee.all_win(rows, guide::take_if_s1_is_odd),
            )?,
            self.trial(
                "S1 and S2 odd: taking three from an odd row but 5, or one from an even row but 4, wins",
                two_odd(),
                |referee, rows| referee.all_win(rows, guide::take_if_s1_and_s2_are_odd),
            )?
            .corrected(
                "fails first at 1+4+6",
                "three cannot be taken from a row of 1, as in 1+2+2+2, so that row must be excepted too",
            ),
            self.trial("the same, with a row of 1 excepted too", two_odd(), |referee, rows| {
                referee.all_win(rows, |row| guide::take_if_s1_and_s2_are_odd(row).filter(|_| row != 1))
            })?,
            self.trial(
                "pre-finishing: exactly one of taking all, and all but one, wins",
                in_state(State::PreFinishing),
                |referee, rows| {
                    let long = rows.parts().iter().copied().max().unwrap_or(0);
                    Ok(referee.wins(rows, long, long)? != referee.wins(rows, long, long - 1)?)
                },
            )?,
        ])
    }

    /// A row that says whether `holds` is true of all the `cases`, and how many they are.
    fn trial(
        &mut self,
        claim: &str,
        cases: impl Iterator<Item = Rows>,
        holds: impl Fn(&mut Self, &Rows) -> Result<bool, SearchError>,
    ) -> Result<Row, SearchError> {
        let cases = cases.collect_vec();
        let mut verdict = HOLDS.to_owned();
        for case in &cases {
            if !holds(self, case)? {
                verdict = format!("fails first at {case}");
                break;
            }
        }
        let figure = self.figure(&format!("{claim} ({} positions)", cases.len()));
        Ok(Row::new(GUIDE, figure, HOLDS, verdict))
    }

    /// Whether `advice` gives some move, and every move that it gives wins.
    fn all_win(
        &mut self,
        rows: &Rows,
        advice: impl Fn(u64) -> Option<u64>,
    ) -> Result<bool, SearchError> {
        let advised = rows
            .parts()
            .iter()
            .filter_map(|&row| Some((row, advice(row)?)));
        let results: Vec<bool> = advised
            .map(|(row, take)| self.wins(rows, row, take))
            .try_collect()?;
        Ok(!results.is_empty() && !results.contains(&false))
    }

    /// Whether it is legal to take `take` from a row of length `row`, and leaves a P-position.
    fn wins(&mut self, rows: &Rows, row: u64, take: u64) -> Result<bool, SearchError> {
        let nim = HeapGame::nim();
        let played = rows
            .moves(&nim)
            .find(|played| played.from == row && played.to.iter().sum::<u64>() + take == row);
        match played.and_then(|played| rows.after(&played)) {
            Some(after) => Ok(self.oracle.outcome(&after)?.is_p()),
            None => Ok(false),
        }
    }

    fn figure(&self, text: &str) -> String {
        format!("{} play, {text}", self.convention)
    }
}

/// The positions for which the guide was written.
fn short_rows() -> impl Iterator<Item = Rows> {
    Position::all(1..=7, 7)
}
