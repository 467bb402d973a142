//! Answers from nim values or an exact quotient.

use itertools::Itertools;

use super::part_classes::{Class, Classes};
use super::solution::{Detail, Engine, Solution};
use super::splits::least_winning;
use crate::budget::{Budget, Exhausted, Meter};
use crate::quotient::{self, Analysis, Element, Verdict};
use crate::rules::{Convention, Move, Outcome, PartTable, Position, Ruleset, SearchError};
use crate::values;

/// What is known of a ruleset's parts.
pub(super) struct Theory<'r, R: Ruleset> {
    rules: &'r R,
    /// The numbering of the parts. A heap game has none: its heaps go by size.
    table: Option<PartTable<R::Part>>,
    classes: Classes,
    /// The class of the first part that has a move. Its options have none, so it plays as a free pass does.
    star: Option<Class>,
}

impl<'r, R: Ruleset> Theory<'r, R> {
    /// Finds the classes of `parts`, or of as many as the budget allows, and of those known `before`.
    pub(super) fn learn(
        rules: &'r R,
        convention: Convention,
        parts: &[R::Part],
        before: Option<&Self>,
        budget: &Budget,
    ) -> Result<Self, SearchError> {
        let Some(view) = rules.heap_view() else {
            let known = before
                .and_then(|theory| theory.table.as_ref())
                .into_iter()
                .flat_map(PartTable::parts);
            let table = PartTable::new(rules, known.chain(parts).cloned(), budget)?;
            let classes = match convention {
                Convention::Normal => Classes::PartValues(values::nim_values(&table)),
                Convention::Misere => {
                    Classes::quotient(&quotient::Search::parts(rules, &table), budget)?
                }
            };
            let graph = table.graph();
            let star = (0..graph.len()).find(|&part| graph.options(part).len() > 0);
            let star = star.and_then(|part| classes.of(part as u64));
            return Ok(Self {
                rules,
                table: Some(table),
                classes,
                star,
            });
        };
        // Going some way past what is asked keeps a rising series of questions from costing a run each.
        let ahead = before.map_or(0, |theory| theory.last_number() + theory.last_number() / 2);
        let max_heap = parts
            .iter()
            .filter_map(view.size)
            .fold(ahead.max(1), u64::max);
        let search = values::Search::new(view.game).max_heap(max_heap);
        if !search.can_prove_period()
            && max_heap > (budget.max_memory() / size_of::<Class>()) as u64
        {
            return Err(Exhausted::Memory.into());
        }
        let classes = match convention {
            Convention::Normal => Classes::HeapValues(search.run(budget)),
            Convention::Misere => Classes::quotient(
                &quotient::Search::heaps(view.game).max_heap(max_heap),
                budget,
            )?,
        };
        let mut theory = Self {
            rules,
            table: None,
            classes,
            star: None,
        };
        let star = (0..=theory.last_number()).find(|&heap| view.game.splits(heap).next().is_some());
        theory.star = star.and_then(|heap| theory.classes.of(heap));
        Ok(theory)
    }

    /// The limit that kept this from covering all that was asked.
    pub(super) fn stopped_by(&self) -> Option<Exhausted> {
        match &self.classes {
            Classes::HeapValues(values) => values.stopped(),
            Classes::PartValues(_) => None,
            Classes::Quotient(analysis) => analysis.stopped_by,
        }
    }

    pub(super) fn analysis(&self) -> Option<&Analysis> {
        match &self.classes {
            Classes::Quotient(analysis) => Some(analysis),
            _ => None,
        }
    }

    /// Whether no budget would take the quotient further.
    pub(super) fn is_infinite(&self) -> bool {
        self.analysis()
            .is_some_and(|analysis| analysis.verdict == Verdict::Infinite)
    }

    pub(super) fn covers(&self, parts: &[R::Part]) -> bool {
        parts.iter().all(|part| self.class_of(part).is_some())
    }

    pub(super) fn element_of(&self, position: &Position<R::Part>) -> Option<Element> {
        let numbers: Option<Vec<u64>> = position
            .parts()
            .iter()
            .map(|part| self.number(part))
            .collect();
        self.analysis()?.quotient.class_of(numbers?)
    }

    /// The solution, if the class of each part, and of the pass, is known.
    pub(super) fn solve(
        &self,
        position: &Position<R::Part>,
        free_pass: bool,
        detail: Detail,
        budget: &Budget,
    ) -> Option<Solution<R::Part>> {
        let (parts, classes) = (position.parts(), &self.classes);
        let pass = if free_pass { self.star? } else { 0 };
        // `from[i]` is the class of the parts from `i` on.
        let mut from = vec![0; parts.len() + 1];
        for (at, part) in parts.iter().enumerate().rev() {
            from[at] = classes.product(from[at + 1], self.class_of(part)?);
        }
        let total = classes.product(pass, from[0]);
        let engine = if self.analysis().is_some() {
            Engine::Quotient
        } else {
            Engine::Values
        };
        let mut solution = Solution::new(Outcome::p_if(classes.is_p(total)), engine);
        solution.period = classes.period();
        let Detail::Moves(cap) = detail else {
            return Some(solution);
        };
        solution.nim_value = (engine == Engine::Values).then_some(total.into());
        solution.pass_wins = free_pass && classes.is_p(from[0]);
        let mut meter = budget.meter();
        let mut before = pass;
        for (at, part) in parts.iter().enumerate() {
            if solution.outcome.is_p() || solution.more_moves {
                break;
            }
            if at == 0 || parts[at - 1] != *part {
                let rest = classes.product(before, from[at + 1]);
                let wanted = (cap - solution.winning_moves.len()).saturating_add(1);
                match self.winning_options(part, rest, wanted, &mut meter)? {
                    Ok(options) => solution.list(
                        cap,
                        options.into_iter().map(|to| {
                            Ok(Move {
                                from: part.clone(),
                                to,
                            })
                        }),
                    ),
                    Err(limit) => solution.list(cap, [Err(limit.into())]),
                }
            }
            before = classes.product(before, self.class_of(part)?);
        }
        Some(solution)
    }

    /// At least the `wanted` least options of `part` that win beside the class `rest`, sorted.
    fn winning_options(
        &self,
        part: &R::Part,
        rest: Class,
        wanted: usize,
        meter: &mut Meter,
    ) -> Option<Result<Options<R>, Exhausted>> {
        let number = self.number(part)?;
        if let Some(table) = &self.table {
            let options = table.graph().options(number as usize);
            let winning = options.filter(|pieces| {
                self.classes
                    .wins(rest, pieces.iter().map(|&piece| piece.into()))
            });
            let parts = |pieces: &[u32]| {
                pieces
                    .iter()
                    .filter_map(|&piece| table.part(piece as usize).cloned())
                    .collect()
            };
            // The table keeps each part's options in order.
            return Some(Ok(winning.take(wanted).map(parts).collect()));
        }
        let view = self.rules.heap_view()?;
        let wins = |pieces: &[u64]| self.classes.wins(rest, pieces.iter().copied());
        let found = least_winning(
            view.game,
            number,
            self.classes.period(),
            wanted,
            wins,
            meter,
        );
        Some(found.map(|found| {
            found
                .into_iter()
                .map(|pieces| pieces.into_iter().map(view.heap).collect_vec())
                .collect()
        }))
    }

    fn number(&self, part: &R::Part) -> Option<u64> {
        match &self.table {
            Some(table) => table.index_of(part).map(|index| index as u64),
            None => (self.rules.heap_view()?.size)(part),
        }
    }

    fn class_of(&self, part: &R::Part) -> Option<Class> {
        self.classes.of(self.number(part)?)
    }

    fn last_number(&self) -> u64 {
        match &self.classes {
            Classes::HeapValues(values) => values.last_heap(),
            Classes::PartValues(values) => values.len().saturating_sub(1) as u64,
            Classes::Quotient(analysis) => analysis.quotient.last_part(),
        }
    }
}

type Options<R> = Vec<Vec<<R as Ruleset>::Part>>;
