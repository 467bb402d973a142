//! From relations to a multiplication table, by Knuth–Bendix completion. With generators that
//! commute a word is a vector of exponents, and completion always ends.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Presentation;
use super::presentation::Word;
use crate::budget::{Budget, Exhausted, Meter};

type Exponents = Vec<u64>;

/// Rules that replace a divisor by a smaller word, and take equal words to one normal form.
pub(super) struct Rewriting {
    generators: usize,
    rules: Vec<(Exponents, Exponents)>,
}

fn divides(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a <= b)
}

fn degree(word: &[u64]) -> u64 {
    word.iter().sum()
}

fn apply(word: &mut [u64], (from, to): &(Exponents, Exponents)) {
    for ((exponent, from), to) in word.iter_mut().zip(from).zip(to) {
        *exponent = *exponent - from + to;
    }
}

impl Rewriting {
    pub(super) fn complete(
        presentation: &Presentation,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let generators = presentation.generators.len();
        let dense = |word: &Word| {
            let mut exponents = vec![0; generators];
            word.iter()
                .for_each(|&(g, exponent)| exponents[g] = exponent.into());
            exponents
        };
        let equation_bytes = 128 + 16 * generators;
        budget.check(presentation.relations.len() * equation_bytes)?;
        // Short equations go first, since they simplify the long ones.
        let equation = |a: Exponents, b: Exponents| (degree(&a).max(degree(&b)), a, b);
        let relations = presentation.relations.iter();
        let mut pending: BTreeSet<_> = relations
            .map(|(a, b)| equation(dense(a), dense(b)))
            .collect();
        let mut system = Self {
            generators,
            rules: Vec::new(),
        };
        let mut meter = budget.meter();
        while let Some((_, a, b)) = pending.pop_first() {
            let bytes = (pending.len() + system.rules.len()) * equation_bytes;
            let (a, b) = (
                system.reduce(a, &mut meter, bytes)?,
                system.reduce(b, &mut meter, bytes)?,
            );
            if a == b {
                continue;
            }
            budget.check(bytes)?;
            let rule = if (degree(&a), &b) > (degree(&b), &a) {
                (a, b)
            } else {
                (b, a)
            };
            let outdated = system.rules.extract_if(.., |old| divides(&rule.0, &old.0));
            pending.extend(outdated.map(|(a, b)| equation(a, b)));
            for old in &system.rules {
                let pairs = || old.0.iter().zip(&rule.0);
                if pairs().any(|(&a, &b)| a > 0 && b > 0) {
                    let mut by_old: Exponents = pairs().map(|(&a, &b)| a.max(b)).collect();
                    let mut by_new = by_old.clone();
                    apply(&mut by_old, old);
                    apply(&mut by_new, &rule);
                    pending.insert(equation(by_old, by_new));
                }
            }
            system.rules.push(rule);
        }
        Ok(system)
    }

    fn reduce(
        &self,
        mut word: Exponents,
        meter: &mut Meter,
        bytes: usize,
    ) -> Result<Exponents, Exhausted> {
        loop {
            meter.tick(|| bytes)?;
            match self.rules.iter().find(|rule| divides(&rule.0, &word)) {
                Some(rule) => apply(&mut word, rule),
                None => return Ok(word),
            }
        }
    }

    /// A generator whose powers are all normal forms. The monoid is finite if there is none.
    pub(super) fn free_generator(&self) -> Option<usize> {
        (0..self.generators).find(|&g| self.rules.iter().all(|(from, _)| from[g] < degree(from)))
    }

    /// Numbers the normal forms, the empty word first, and gives each generator's action on them.
    pub(super) fn actions(&self, budget: &Budget) -> Result<Vec<Vec<u32>>, Exhausted> {
        let mut forms = IndexSet::<_, FxBuildHasher>::from_iter([vec![0; self.generators]]);
        let mut actions = vec![Vec::new(); self.generators];
        let mut meter = budget.meter();
        let mut done = 0;
        while done < forms.len() {
            let bytes = forms.len() * (128 + 16 * self.generators);
            for (g, action) in actions.iter_mut().enumerate() {
                let mut word = forms[done].clone();
                word[g] += 1;
                let (product, _) = forms.insert_full(self.reduce(word, &mut meter, bytes)?);
                action.push(u32::try_from(product).map_err(|_| Exhausted::Memory)?);
            }
            done += 1;
        }
        Ok(actions)
    }
}
