//! The strategy applied to one position.

use super::{State, Sum, Take};
use crate::rules::{Convention, Move, Outcome};

/// The strategy is taught with S1, S2 and S3, so these are shown even when the rows are short.
const SUMS_TAUGHT: u32 = 3;

/// What the parity strategy says about some rows: who wins, how, and why.
#[derive(Clone, Copy, Debug)]
pub struct Analysis<'a> {
    rows: &'a [u64],
    convention: Convention,
    nim_sum: u64,
    single_rows: usize,
    long_rows: usize,
}

impl<'a> Analysis<'a> {
    /// Looks at each row once. The rows may come in any order, and may be empty.
    pub fn new(rows: &'a [u64], convention: Convention) -> Self {
        let (mut nim_sum, mut single_rows, mut long_rows) = (0, 0, 0);
        for &row in rows {
            nim_sum ^= row;
            single_rows += usize::from(row == 1);
            long_rows += usize::from(row > 1);
        }
        Self {
            rows,
            convention,
            nim_sum,
            single_rows,
            long_rows,
        }
    }

    /// The stage of the game.
    pub fn state(&self) -> State {
        match self.long_rows {
            0 => State::Finishing,
            1 => State::PreFinishing,
            _ => State::Usual,
        }
    }

    /// The number of rows of exactly one match.
    pub fn single_rows(&self) -> usize {
        self.single_rows
    }

    /// The exclusive or of the rows. Its lowest bit is the parity of S1, the next that of S2, and so on.
    pub fn nim_sum(&self) -> u64 {
        self.nim_sum
    }

    /// S1, S2 and S3, and one more sum for each doubling of the longest row from 8 on.
    pub fn sums(&self) -> impl ExactSizeIterator<Item = Sum> + use<'a> {
        let rows = self.rows;
        let longest = rows.iter().copied().max().unwrap_or(0);
        let needed = u64::BITS - longest.leading_zeros();
        (0..needed.max(SUMS_TAUGHT)).map(move |halvings| Sum {
            number: halvings + 1,
            divisor: 1 << halvings,
            total: rows.iter().map(|&row| u128::from(row >> halvings)).sum(),
        })
    }

    /// Whether the sums decide. They do except near the end of misère play, where the aim is to leave
    /// an odd number of single matches and nothing else.
    pub fn sums_decide(&self) -> bool {
        self.convention == Convention::Normal || self.state() == State::Usual
    }

    /// Who wins with perfect play.
    pub fn outcome(&self) -> Outcome {
        Outcome::p_if(if self.sums_decide() {
            self.nim_sum == 0
        } else {
            self.state() == State::Finishing && !self.single_rows.is_multiple_of(2)
        })
    }

    /// Every winning move, row by row. A row has at most one.
    pub fn winning_takes(&self) -> impl Iterator<Item = Take> + use<'a> {
        let analysis = *self;
        let rows = self.rows.iter().enumerate();
        rows.filter_map(move |(row, &from)| {
            let to = analysis.wanted_length(from);
            (to < from).then_some(Take { row, from, to })
        })
    }

    /// Every winning move, sorted, with equal rows counted once. Rows that are not in order cost a sort.
    pub fn winning_moves(&self) -> Vec<Move<u64>> {
        let mut takes: Vec<Take> = self.winning_takes().collect();
        takes.sort_by_key(|take| take.from);
        takes.dedup_by_key(|take| take.from);
        takes.into_iter().map(Move::from).collect()
    }

    /// The one length that would make a P-position if `row` had it and the other rows stayed.
    fn wanted_length(&self, row: u64) -> u64 {
        let others = self.nim_sum ^ row;
        let others_are_short = self.long_rows == usize::from(row > 1);
        if self.convention == Convention::Misere && others_are_short {
            others ^ 1
        } else {
            others
        }
    }
}
