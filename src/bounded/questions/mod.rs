//! Few tests that still tell every class from every other.

mod cells;
mod minimum;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{Answer, OutcomeMatrix};
use crate::budget::{Budget, Exhausted};
use cells::Cells;
use minimum::Search;

/// Sets of tests that tell all the classes of an [`OutcomeMatrix`] apart, and how small one can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Questions {
    floor: usize,
    at_least: usize,
    greedy: Option<Vec<usize>>,
    best: Option<Vec<usize>>,
    stopped_by: Option<Exhausted>,
}

impl Questions {
    /// The information floor: with fewer tests, there are fewer lists of answers than classes.
    pub fn floor(&self) -> usize {
        self.floor
    }

    /// The greedy tests, in the order chosen: each is the first that separates the most pairs of
    /// classes not yet separated. `None` if the budget ended before they were found.
    pub fn greedy(&self) -> Option<&[usize]> {
        self.greedy.as_deref()
    }

    /// A smallest set, rising, if the budget allowed the proof. Unless the budget
    /// [ended](Self::stopped_by), it is the lexicographically least of them.
    pub fn minimum(&self) -> Option<&[usize]> {
        self.best().filter(|best| best.len() == self.at_least)
    }

    /// The smallest set that was found, rising: an upper bound on the minimum.
    pub fn best(&self) -> Option<&[usize]> {
        self.best.as_deref()
    }

    /// A proved lower bound on the size of the minimum.
    pub fn at_least(&self) -> usize {
        self.at_least
    }

    /// The limit that ended the search early, if one did.
    pub fn stopped_by(&self) -> Option<Exhausted> {
        self.stopped_by
    }

    /// Each field is written as soon as it is known, so that an early end keeps it.
    fn search<A: Answer>(
        &mut self,
        whole: &OutcomeMatrix<A>,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let kept = distinct_tests(whole, budget)?;
        let matrix = OutcomeMatrix::from_fn(whole.classes(), kept.len(), budget, |class, test| {
            Ok::<_, Exhausted>(whole.outcome(class, kept[test]))
        })?;
        let original = |tests: &[usize]| Some(tests.iter().map(|&test| kept[test]).collect());

        let mut best = greedy(&matrix, budget)?;
        self.greedy = original(&best);
        best.sort_unstable();
        self.best = original(&best);
        drop_redundant(&matrix, &mut best, budget)?;
        self.best = original(&best);

        let search = Search::new(&matrix, budget);
        while self.at_least < best.len() {
            budget.report("tests", self.at_least as u64, Some(best.len() as u64));
            match search.complete(&[], 0, self.at_least)? {
                Some(found) => best = found,
                None => self.at_least += 1,
            }
        }
        self.best = original(&best);
        self.best = original(&search.least(best)?);
        Ok(())
    }
}

impl<A: Answer> OutcomeMatrix<A> {
    /// Looks for few tests that tell all the classes apart. The exact minimum is a hard problem:
    /// if the budget ends first, the result holds both bounds.
    pub fn questions(&self, budget: &Budget) -> Questions {
        let floor = match self.classes() {
            0 | 1 => 0,
            classes => (classes - 1).ilog(A::ALL.len()) as usize + 1,
        };
        let mut questions = Questions {
            floor,
            at_least: floor,
            greedy: None,
            best: None,
            stopped_by: None,
        };
        questions.stopped_by = questions.search(self, budget).err();
        questions
    }
}

/// The first test of each distinct column.
fn distinct_tests<A: Answer>(
    matrix: &OutcomeMatrix<A>,
    budget: &Budget,
) -> Result<Vec<usize>, Exhausted> {
    let mut seen = FxHashSet::default();
    let mut kept = Vec::new();
    let mut meter = budget.meter();
    for test in 0..matrix.tests() {
        meter.tick(|| matrix.bytes() + kept.len() * (matrix.classes() + 64))?;
        let column = (0..matrix.classes()).map(|class| matrix.code(class, test));
        if seen.insert(column.collect::<Vec<u8>>()) {
            kept.push(test);
        }
    }
    Ok(kept)
}

fn greedy<A: Answer>(matrix: &OutcomeMatrix<A>, budget: &Budget) -> Result<Vec<usize>, Exhausted> {
    let mut chosen = Vec::new();
    let mut cells = Cells::whole(matrix.classes());
    while !cells.is_empty() {
        budget.check(matrix.bytes())?;
        let scores = cells.scores(matrix);
        let Some(test) = (0..matrix.tests()).min_by_key(|&test| Reverse(scores[test].pairs)) else {
            break;
        };
        cells = cells.split(matrix, test);
        chosen.push(test);
    }
    Ok(chosen)
}

/// Removes each test that the others make needless, the last first.
fn drop_redundant<A: Answer>(
    matrix: &OutcomeMatrix<A>,
    tests: &mut Vec<usize>,
    budget: &Budget,
) -> Result<(), Exhausted> {
    for at in (0..tests.len()).rev() {
        budget.check(matrix.bytes())?;
        let test = tests.remove(at);
        if !Cells::after(matrix, tests).is_empty() {
            tests.insert(at, test);
        }
    }
    Ok(())
}
