//! Bounded universes: chosen positions, told apart by chosen addends.

use rustc_hash::FxHashSet;

use super::{Form, Forms};
use crate::bounded::{Answer, MAX_SUMMANDS, OutcomeMatrix};
use crate::rules::partizan::PartizanOutcome;
use crate::rules::{Convention, SearchError};

impl Answer for PartizanOutcome {
    const ALL: &'static [Self] = &Self::ALL;
}

impl Forms {
    /// Groups `positions` (the rows) by their outcomes beside each of `addends` (the tests).
    ///
    /// ```
    /// use misere::partizan::{Forms, Universe};
    /// use misere::{Budget, Convention};
    ///
    /// let mut forms = Forms::new(&Budget::default());
    /// let day_two = forms.born_by(2, Universe::Normal)?;
    /// let matrix = forms.classes(&day_two, &day_two, Convention::Normal)?;
    /// assert_eq!(matrix.classes(), 22);
    /// assert_eq!(matrix.questions(&Budget::default()).minimum().unwrap().len(), 4);
    /// # Ok::<(), misere::rules::SearchError>(())
    /// ```
    pub fn classes(
        &self,
        positions: &[Form],
        addends: &[Form],
        convention: Convention,
    ) -> Result<OutcomeMatrix<PartizanOutcome>, SearchError> {
        let table = self.sum_outcomes(positions, addends, convention)?;
        let outcome = |row, test| Ok(table.outcome(row, test));
        OutcomeMatrix::from_fn(positions.len(), addends.len(), &self.budget, outcome)
    }

    /// `roots` and every tree that play can reach from them, options first.
    pub fn followers(&self, roots: &[Form]) -> Vec<Form> {
        self.store.followers(roots, |_| false)
    }

    /// The different trees that are sums of at most `most_terms` of `terms`, 0 first. Each comes with
    /// the indices of the fewest terms that make it.
    pub fn sums(
        &mut self,
        terms: &[Form],
        most_terms: usize,
    ) -> Result<Vec<(Form, Vec<usize>)>, SearchError> {
        if most_terms > MAX_SUMMANDS {
            let why = format!("a sum has at most {MAX_SUMMANDS} terms");
            return Err(SearchError::Limit(why));
        }
        let mut seen = FxHashSet::from_iter([Form::ZERO]);
        let mut sums = vec![(Form::ZERO, Vec::new())];
        let (mut next, mut bytes) = (0, 0);
        while let Some((sum, used)) = sums
            .get(next)
            .filter(|sum| sum.1.len() < most_terms)
            .cloned()
        {
            next += 1;
            for (index, &term) in terms
                .iter()
                .enumerate()
                .skip(used.last().copied().unwrap_or(0))
            {
                self.tick(bytes)?;
                let longer = self.sum(sum, term)?;
                if seen.insert(longer) {
                    bytes += 128 + size_of_val(used.as_slice());
                    sums.push((longer, [&used[..], &[index]].concat()));
                }
            }
        }
        Ok(sums)
    }
}
