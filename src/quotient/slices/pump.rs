//! Recognising a word that will never close.
//!
//! Such a word usually describes a race: `step` more copies of its part are made up for by more
//! copies of any one of some lower parts, the *fronts*. If the last letters show that, and show no
//! change where every front has few copies, then so do all later letters.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::level::{Level, span};
use super::words::Slice;
use crate::certificate::infinite::Front;

/// A pattern in the growing word of the last level that proves the quotient infinite.
#[derive(Debug)]
pub(crate) struct Pattern {
    pub(super) height: usize,
    pub(super) step: usize,
    pub(super) fronts: Vec<Front>,
    pub(super) first: usize,
    pub(super) test: Vec<usize>,
}

type Pairs = FxHashSet<(Slice, Slice)>;

pub(super) fn find(levels: &[Level]) -> Option<Pattern> {
    let (level, below) = levels.split_last()?;
    let word = &level.growing;
    let (preperiod, period) = level.driver_shape();
    let settled = word.len().checked_sub(preperiod.max(1))?;
    let newest = longest_preperiods(below, word[word.len() - 1]);
    (period..=settled / 2).step_by(period).find_map(|step| {
        // A front shows as a preperiod that grows by the same amount at each step.
        let older = longest_preperiods(below, word[word.len() - 1 - step]);
        let growth = (1..below.len()).map(|at| Some((at, newest[at].checked_sub(older[at])?)));
        let growth: Vec<_> = growth.collect::<Option<_>>()?;
        let fronts = growth
            .into_iter()
            .filter(|&(_, step)| step > 0)
            .map(|(level, step)| Front {
                level,
                from: 0,
                step,
            });
        try_step(levels, step, fronts.collect())
    })
}

fn try_step(levels: &[Level], step: usize, mut fronts: Vec<Front>) -> Option<Pattern> {
    let (level, below) = levels.split_last()?;
    let recent = &level.growing[level.growing.len() - 2 * step..];
    let compared = || recent.iter().copied().zip(recent[step..].iter().copied());
    // The newest pair alone refutes most steps, and costs far less than all of them.
    if fronts.is_empty()
        || !fits(
            levels,
            compared().next_back().into_iter().collect(),
            &mut fronts,
        )
    {
        return None;
    }
    let words = level
        .driver
        .members()
        .iter()
        .map(|&option| level.words.get(option));
    let driving = words
        .flat_map(|word| &word.letters[word.preperiod..])
        .map(|&letter| (letter, letter));
    if !fits(levels, compared().chain(driving).collect(), &mut fronts) {
        return None;
    }
    let first = level.growing.len() - 2 * step;
    let (first, front, test) = (first..first + step).find_map(|first| {
        let tests = (0..fronts.len())
            .filter_map(|at| Some((at, test_for(below, level.growing[first], fronts[at])?)));
        let (front, test) = tests.min_by_key(|(_, test)| test.iter().sum::<usize>())?;
        Some((first, front, test))
    })?;
    fronts.swap(0, front);
    Some(Pattern {
        height: below.len(),
        step,
        fronts,
        first,
        test,
    })
}

/// Raises each front's start until its trade holds for every (earlier, later) pair of letters, and
/// says whether the pairs then agree wherever every front's part is scarce.
fn fits(levels: &[Level], letters: Pairs, fronts: &mut [Front]) -> bool {
    let below = &levels[..levels.len() - 1];
    let mut pairs = letters.clone();
    let lowest = fronts.iter().map(|front| front.level).min().unwrap_or(1);
    for at in (lowest..below.len()).rev() {
        if let Some(front) = fronts.iter_mut().find(|front| front.level == at) {
            for &(earlier, later) in &pairs {
                let (earlier, later) = (below[at].words.get(earlier), below[at].words.get(later));
                let end = span(earlier, later);
                match (front.from..end)
                    .rfind(|&count| earlier.at(count) != later.at(count + front.step))
                {
                    Some(count) if count >= earlier.preperiod.max(later.preperiod) => return false,
                    Some(count) => front.from = count + 1,
                    None => {}
                }
            }
        }
        if at > lowest {
            pairs = descend(&below[at], &pairs, usize::MAX);
        }
    }
    let mut pairs = letters;
    for at in (1..below.len()).rev() {
        let scarce = |front: &Front| front.from + front.step + most_made(levels, at) + 1;
        pairs.retain(|(earlier, later)| earlier != later);
        pairs = descend(
            &below[at],
            &pairs,
            fronts
                .iter()
                .find(|front| front.level == at)
                .map_or(usize::MAX, scarce),
        );
    }
    pairs.iter().all(|(earlier, later)| earlier == later)
}

/// The pairs of letters that stand at one place, below `end`, in some pair of words.
fn descend(level: &Level, pairs: &Pairs, end: usize) -> Pairs {
    let words = pairs
        .iter()
        .map(|&(a, b)| (level.words.get(a), level.words.get(b)));
    words
        .flat_map(|(a, b)| (0..span(a, b).min(end)).map(move |place| (a.at(place), b.at(place))))
        .collect()
}

/// The most copies of a level's part that one move makes.
fn most_made(levels: &[Level], made: usize) -> usize {
    let options = levels[made + 1..].iter().flat_map(|level| &level.options);
    options
        .map(|option| {
            option
                .iter()
                .filter(|&&level| usize::from(level) == made)
                .count()
        })
        .max()
        .unwrap_or(0)
}

/// For each level, the longest preperiod of a word inside `slice`.
fn longest_preperiods(levels: &[Level], slice: Slice) -> Vec<usize> {
    let mut longest = vec![0; levels.len()];
    let mut inside = vec![slice];
    for (at, level) in levels.iter().enumerate().skip(1).rev() {
        let words = || inside.iter().map(|&slice| level.words.get(slice));
        longest[at] = words().map(|word| word.preperiod).max().unwrap_or(0);
        let letters: FxHashSet<Slice> = words().flat_map(|word| word.letters).copied().collect();
        inside = letters.into_iter().collect();
    }
    longest
}

/// A small position whose outcome beside `letter` changes for good when the front takes a step.
fn test_for(levels: &[Level], letter: Slice, front: Front) -> Option<Vec<usize>> {
    let size = |counts: &[usize]| counts.iter().sum::<usize>();
    let mut paths = vec![(letter, Vec::new())];
    for level in levels[front.level + 1..].iter().rev() {
        let longer = paths.iter().flat_map(|(slice, counts)| {
            let letters = level.words.get(*slice).letters.iter().enumerate();
            letters.map(move |(count, &letter)| (size(counts) + count, letter, counts, count))
        });
        let shortest = longer
            .sorted_by_key(|&(size, ..)| size)
            .unique_by(|&(_, letter, ..)| letter);
        paths = shortest
            .map(|(_, letter, counts, count)| (letter, [counts, &[count][..]].concat()))
            .collect();
    }
    let words = paths
        .into_iter()
        .map(|(slice, counts)| (levels[front.level].words.get(slice), counts));
    let moving = words.filter(|(word, _)| {
        word.preperiod > front.from && front.step.is_multiple_of(word.period())
    });
    let (word, mut counts) = moving.min_by_key(|(word, counts)| word.preperiod + size(counts))?;
    counts.push(word.preperiod - 1);
    let (mut before, mut after) = (
        word.at(word.preperiod - 1),
        word.at(word.preperiod - 1 + front.step),
    );
    for level in levels[1..front.level].iter().rev() {
        let (a, b) = (level.words.get(before), level.words.get(after));
        let count = (0..span(a, b)).find(|&count| a.at(count) != b.at(count))?;
        (before, after) = (a.at(count), b.at(count));
        counts.push(count);
    }
    counts.reverse();
    Some(counts)
}
