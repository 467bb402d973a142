//! The slice of a game, from the slices of its options.

use smallvec::SmallVec;

use super::level::{Level, P, common_period, compute_disjoint, moves, split};
use super::reasons::Reason;
use super::words::{Slice, UNKNOWN, Word};
use super::{Stop, Watch};

/// The slice of a game whose options have the slices in the last level's driver, and the options
/// that it needed. `guess` is tried first, which spares a descent through every level.
pub(super) fn mex(
    levels: &mut [Level],
    guess: Slice,
    watch: &mut Watch,
) -> Result<(Slice, Reason), Stop> {
    if let [ground] = levels {
        // The ground keeps no reasons: there a range is the slices themselves.
        return Ok(if ground.driver.contains(P) {
            (0, P..P + 1)
        } else {
            (P, 0..0)
        });
    }
    if guess != UNKNOWN
        && let Some(reason) = recognise(levels, guess)
    {
        return Ok((guess, reason));
    }
    let (level, below) = split(levels);
    level.growing.clear();
    watch.work += level.driver.members().len();
    drive(level, below, 0, &[]);
    let guessed_letter = if guess == UNKNOWN {
        UNKNOWN
    } else {
        level.words.first_letter(guess)
    };
    let first = mex(below, guessed_letter, watch)?;
    for at in (0..split(levels).0.reasons.starting_with(first.0).len()).rev() {
        let known = split(levels).0.reasons.starting_with(first.0)[at];
        if known != guess
            && let Some(reason) = recognise(levels, known)
        {
            return Ok((known, reason));
        }
    }
    spell(levels, first, watch)
}

/// A reason why `known` is the slice that the driver gives, if it is and one is on record.
#[inline]
fn recognise(levels: &mut [Level], known: Slice) -> Option<Reason> {
    let (level, _) = split(levels);
    let reason = level.reasons.find(known, &level.driver)?;
    let mut checked = 0;
    loop {
        let (level, _) = split(levels);
        let row = level.disjoint[known as usize].as_slice();
        let rest = &level.driver.members()[checked..];
        let is_open = |&option: &Slice| {
            row.get(option as usize / 64)
                .is_none_or(|word| word >> (option % 64) & 1 == 0)
        };
        let Some(at) = rest.iter().position(is_open) else {
            return Some(reason);
        };
        let option = rest[at];
        checked += at + 1;
        if !compute_disjoint(levels, known, option) {
            return None;
        }
    }
}

/// Fills the driver of the level below with letter `place` of each option. Where several options
/// supply one slice, one that is already `needed` is put down as its source.
#[inline]
fn drive(level: &Level, below: &mut [Level], place: usize, needed: &[Slice]) {
    let lower = &mut split(below).0.driver;
    lower.clear();
    for options in [level.driver.members(), needed] {
        match level.words.column(place) {
            Some(column) => lower.extend(
                options
                    .iter()
                    .map(|&option| (column[option as usize], option)),
            ),
            None => lower.extend(
                options
                    .iter()
                    .map(|&option| (level.words.get(option).at(place), option)),
            ),
        }
    }
}

/// Computes the word letter by letter, until it closes.
fn spell(
    levels: &mut [Level],
    first: (Slice, Reason),
    watch: &mut Watch,
) -> Result<(Slice, Reason), Stop> {
    let height = levels.len() - 1;
    let (preperiod, period) = split(levels).0.driver_shape();
    let mut needed: SmallVec<[Slice; 32]> = SmallVec::new();
    let (mut letter, mut why) = first;
    let cycle_start = loop {
        let (level, below) = split(levels);
        let lower = &below[height - 1];
        let ground = [P];
        for &used in if height == 1 {
            &ground[..why.len()]
        } else {
            lower.reasons.slices(why)
        } {
            let source = lower.driver.source(used);
            if source != UNKNOWN && !needed.contains(&source) {
                needed.push(source);
            }
        }
        if let Some(start) = earlier_place(&level.growing, letter, preperiod, period) {
            break start;
        }
        level.growing.push(letter);
        watch.observe(levels)?;
        (letter, why) = next_letter(levels, &needed, watch)?;
    };
    let (level, _) = split(levels);
    let slice = level.close_word(height, cycle_start);
    for at in 0..level.driver.members().len() {
        level.mark_disjoint(slice, level.driver.members()[at]);
    }
    // The newest slices are the rarest, so a reason that does not fit fails soonest this way.
    needed.sort_unstable_by(|a, b| b.cmp(a));
    Ok((
        slice,
        level
            .reasons
            .add(slice, level.words.first_letter(slice), &needed),
    ))
}

/// The P-positions on the parts up to the last level's, from those on the parts below it.
pub(super) fn extend(levels: &mut [Level], watch: &mut Watch) -> Result<Slice, Stop> {
    let height = levels.len() - 1;
    let (level, below) = split(levels);
    level.driver.clear();
    level.growing = vec![below[height - 1].top];
    loop {
        let (letter, _) = next_letter(levels, &[], watch)?;
        let (level, _) = split(levels);
        if let Some(start) = earlier_place(&level.growing, letter, 0, 1) {
            return Ok(level.close_word(height, start));
        }
        level.growing.push(letter);
        watch.observe(levels)?;
    }
}

/// The letter after those of the growing word.
#[inline]
fn next_letter(
    levels: &mut [Level],
    needed: &[Slice],
    watch: &mut Watch,
) -> Result<(Slice, Reason), Stop> {
    let (level, below) = split(levels);
    let place = level.growing.len();
    let previous = level.growing[place - 1];
    let own = moves(level, below, previous);
    watch.work += level.driver.members().len() + own.len();
    drive(level, below, place, needed);
    // A slice that the part's own moves supply needs no option of the game.
    split(below)
        .0
        .driver
        .extend(level.moves[own].iter().map(|&slice| (slice, UNKNOWN)));
    if level.successor.len() <= previous as usize {
        level.successor.resize(previous as usize + 1, UNKNOWN);
    }
    let next = mex(below, level.successor[previous as usize], watch)?;
    level.successor[previous as usize] = next.0;
    Ok(next)
}

/// Where `letter`, as the next of `word`, has stood before with the driver in the same phase.
#[inline]
fn earlier_place(word: &[Slice], letter: Slice, preperiod: usize, period: usize) -> Option<usize> {
    let mut place = word.len();
    while place >= preperiod + period {
        place -= period;
        if word[place] == letter {
            return Some(place);
        }
    }
    None
}

impl Level {
    /// The place from which all the options repeat, and their common period.
    pub fn driver_shape(&self) -> (usize, usize) {
        /// No word gets this long within any memory, so a larger period never closes either.
        const NEVER: usize = u32::MAX as usize / 2;
        let words = self
            .driver
            .members()
            .iter()
            .map(|&option| self.words.get(option));
        words.fold((0, 1), |(preperiod, period), word| {
            (
                preperiod.max(word.preperiod),
                if period < NEVER {
                    common_period(period, word.period())
                } else {
                    period
                },
            )
        })
    }

    fn close_word(&mut self, height: usize, preperiod: usize) -> Slice {
        let letters = std::mem::take(&mut self.growing);
        let slice = self.intern(
            height,
            Word {
                letters: &letters,
                preperiod,
            },
        );
        self.growing = letters;
        slice
    }
}
