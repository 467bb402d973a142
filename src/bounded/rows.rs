//! From the outcome of each sum to the rows of the positions, a word at a time.
//!
//! The tests of `b` parts that start with part `p` are `p` plus the last tests of `b - 1` parts. So
//! the row of `x` against them is the tail of the row of `x + p` one level down, and each row is a
//! few copies. No sum is asked twice, however many ways it splits into a position and a test.

use super::ranks::{self, Ranks};
use super::{OutcomeMatrix, bits};
use crate::budget::{Budget, Exhausted};
use crate::rules::Outcome;

/// The memory that [`matrix`] needs whatever the outcomes are.
pub(super) fn least_bytes(parts: usize, position_parts: usize, test_parts: usize) -> usize {
    let size = position_parts + test_parts;
    let numbered = |level| ranks::count(parts, size - level).saturating_mul(4);
    let outcomes = ranks::count(parts, size);
    let outcomes = if outcomes == usize::MAX {
        outcomes
    } else {
        outcomes / 8
    };
    let levels = match test_parts {
        0 => numbered(0),
        1 => numbered(1),
        _ => numbered(1).saturating_add(numbered(2)),
    };
    outcomes.saturating_add(levels)
}

/// Whether each sum of at most `size` parts is a P-position, by rank.
pub(super) fn outcomes<E: From<Exhausted>>(
    ranks: &Ranks,
    size: usize,
    budget: &Budget,
    mut outcome: impl FnMut(&[usize]) -> Result<Outcome, E>,
) -> Result<Vec<u64>, E> {
    const SUMS_PER_REPORT: usize = 1 << 10;
    let sums = ranks.up_to(size);
    let mut is_p = vec![0; bits::words_for(sums)];
    let mut sum = Vec::new();
    for rank in 0..sums {
        if rank % SUMS_PER_REPORT == 0 {
            budget.check(sums / 8)?;
            budget.report("sum", rank as u64, Some(sums as u64));
        }
        bits::put(&mut is_p, rank, outcome(&sum)?.is_p());
        ranks::advance(&mut sum, ranks.parts());
    }
    Ok(is_p)
}

/// The rows of the positions against the tests, from the [`outcomes`] of all their sums.
pub(super) fn matrix(
    ranks: &Ranks,
    position_parts: usize,
    test_parts: usize,
    is_p: &[u64],
    budget: &Budget,
) -> Result<OutcomeMatrix<Outcome>, Exhausted> {
    let rows = |level| ranks.up_to(position_parts + test_parts - level);
    let left_beside = |held: usize| {
        let left = budget.max_memory().saturating_sub(size_of_val(is_p) + held);
        budget.clone().with_max_memory(left)
    };

    let first = test_parts.min(1);
    let mut position = Vec::new();
    let mut matrix = OutcomeMatrix::from_rows(
        rows(first),
        ranks.up_to(first),
        &left_beside(0),
        |rank, row| {
            bits::put(row, 0, bits::get(is_p, rank));
            if first == 1 {
                ranks.extensions(&position, |part, sum| {
                    bits::put(row, 1 + part, bits::get(is_p, sum))
                });
                ranks::advance(&mut position, ranks.parts());
            }
            Ok::<_, Exhausted>(())
        },
    )?;

    for level in 2..=test_parts {
        let below = matrix;
        let (end, budget) = (below.tests(), left_beside(below.bytes()));
        position.clear();
        matrix =
            OutcomeMatrix::from_rows(rows(level), ranks.up_to(level), &budget, |rank, row| {
                bits::copy(below.bits(below.class_of(rank)), 0, end, row, 0);
                let mut filled = end;
                ranks.extensions(&position, |part, sum| {
                    let tail = ranks.starting(level - 1, part);
                    bits::copy(
                        below.bits(below.class_of(sum)),
                        end - tail,
                        end,
                        row,
                        filled,
                    );
                    filled += tail;
                });
                ranks::advance(&mut position, ranks.parts());
                Ok::<_, Exhausted>(())
            })?;
    }
    Ok(matrix)
}
