//! The guide's rules as it states them, mistakes included.

use crate::nim::Analysis;
use crate::rules::{Convention, Outcome};

/// Which of S1, S2 and S3 are odd.
pub(super) fn odd_sums(rows: &[u64]) -> [bool; 3] {
    [1, 2, 4].map(|divisor| rows.iter().map(|row| row / divisor).sum::<u64>() % 2 == 1)
}

/// The outcome by three sums only, and by the special rule for the end of misère play.
pub(super) fn outcome(rows: &[u64], convention: Convention) -> Outcome {
    let analysis = Analysis::new(rows, convention);
    if analysis.sums_decide() {
        Outcome::p_if(odd_sums(rows) == [false; 3])
    } else {
        analysis.outcome()
    }
}

/// How many to take from `row`, if any, when S1 alone is odd.
pub(super) fn take_if_s1_is_odd(row: u64) -> Option<u64> {
    (row % 2 == 1).then_some(1)
}

/// How many to take from `row`, if any, when S1 and S2 are odd and S3 is even.
pub(super) fn take_if_s1_and_s2_are_odd(row: u64) -> Option<u64> {
    match row {
        4 | 5 => None,
        _ if row % 2 == 1 => Some(3),
        _ => Some(1),
    }
}
