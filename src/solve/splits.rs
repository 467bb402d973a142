//! The least winning options of one heap. With a period, these are found without walking every split.

use std::ops::RangeInclusive;

use smallvec::smallvec;

use crate::budget::{Exhausted, Meter};
use crate::rules::heap::{Digit, Pieces};
use crate::rules::{HeapGame, Period};

/// The `wanted` least options of `heap` that win, sorted.
///
/// With a `period`, `wins` must give the same answer when a piece is replaced by its reduction.
pub(super) fn least_winning(
    game: &HeapGame,
    heap: u64,
    period: Option<Period>,
    wanted: usize,
    wins: impl Fn(&[u64]) -> bool,
    meter: &mut Meter,
) -> Result<Vec<Pieces>, Exhausted> {
    let mut scan = Scan {
        period,
        wins,
        meter,
        found: Vec::new(),
        full_at: 0,
    };
    for (take, digit) in game.takes(heap) {
        scan.leave(heap - take, digit, wanted)?;
        if scan.found.len() / 2 > wanted {
            scan.keep_least(wanted);
        }
    }
    scan.keep_least(wanted);
    Ok(scan.found)
}

struct Scan<'a, W> {
    period: Option<Period>,
    wins: W,
    meter: &'a mut Meter,
    found: Vec<Pieces>,
    /// The length of `found` at which the present run of splits, which comes in order, has given enough.
    full_at: usize,
}

impl<W: Fn(&[u64]) -> bool> Scan<'_, W> {
    /// Adds the least winning ways to leave `rest` counters, up to `wanted` for each number of pieces.
    fn leave(&mut self, rest: u64, digit: Digit, wanted: usize) -> Result<(), Exhausted> {
        let gap = u64::from(digit.unequal);
        let half = |total: u64| total.saturating_sub(gap) / 2;
        if digit.leaves(0) && rest == 0 {
            self.test(Pieces::new())?;
        }
        if digit.leaves(1) && rest > 0 {
            self.test(smallvec![rest])?;
        }
        if digit.leaves(2) {
            self.full_at = self.found.len().saturating_add(wanted);
            self.sweep(1..=half(rest), |scan, a| scan.test(smallvec![a, rest - a]))?;
        }
        if digit.leaves(3) {
            self.full_at = self.found.len().saturating_add(wanted);
            self.sweep(1..=rest / 3, |scan, a| {
                scan.sweep(a + gap..=half(rest - a), |scan, b| {
                    scan.test(smallvec![a, b, rest - a - b])
                })
            })?;
        }
        Ok(())
    }

    /// Tries each size for a piece that is not the largest, rising.
    ///
    /// Once sizes are periodic, moving a period's worth of counters from this piece to the largest keeps a
    /// split legal and winning. So after a whole period with no win, there is none further on.
    fn sweep(
        &mut self,
        sizes: RangeInclusive<u64>,
        mut try_size: impl FnMut(&mut Self, u64) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        let mut misses = 0;
        for size in sizes {
            let before = self.found.len();
            if before >= self.full_at || self.period.is_some_and(|period| misses >= period.period) {
                break;
            }
            try_size(self, size)?;
            let is_periodic = self.period.is_some_and(|period| size >= period.from);
            misses = if is_periodic && self.found.len() == before {
                misses + 1
            } else {
                0
            };
        }
        Ok(())
    }

    fn test(&mut self, pieces: Pieces) -> Result<(), Exhausted> {
        // Each move that is kept becomes a `Move` with a vector of its own.
        self.meter
            .tick(|| 4 * size_of::<Pieces>() * self.found.len())?;
        if (self.wins)(&pieces) {
            self.found.push(pieces);
        }
        Ok(())
    }

    fn keep_least(&mut self, wanted: usize) {
        self.found.sort_unstable();
        self.found.truncate(wanted);
    }
}
