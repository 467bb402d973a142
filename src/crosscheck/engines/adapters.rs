//! Each engine's answers, put as claims that the referee can test.

use super::{Engine, Refusal, Setting};
use crate::crosscheck::referee::Claim;
use crate::rules::{Convention, HeapGame, HeapView, Move, Outcome, Position, Ruleset};
use crate::{nim, values};

type Adapted<'a, R> = Result<Engine<'a, <R as Ruleset>::Part>, Refusal>;

pub(super) fn parity<'a, R: Ruleset>(setting: &'a Setting<'a, R>) -> Adapted<'a, R> {
    let view = setting.rules.heap_view();
    let view = view.filter(|view| *view.game == HeapGame::nim());
    let view = view.ok_or("only for Nim")?;
    setting.without_pass()?;
    Ok(Box::new(move |position| {
        let rows = sizes(&view, position.parts())?;
        let analysis = nim::Analysis::new(&rows, setting.convention);
        let turns = analysis.winning_moves().into_iter().map(|played| {
            Some(Move {
                from: (view.heap)(played.from),
                to: played.to.into_iter().map(view.heap).collect(),
            })
        });
        Ok(vec![
            Claim::Outcome(analysis.outcome()),
            Claim::WinningMoves {
                turns: turns.collect(),
                capped: false,
            },
        ])
    }))
}

pub(super) fn nim_values<'a, R: Ruleset>(setting: &'a Setting<'a, R>) -> Adapted<'a, R> {
    setting.only_in(Convention::Normal)?;
    setting.without_pass()?;
    let values = values::nim_values(&setting.rules.table);
    Ok(Box::new(move |position| {
        let numbers = setting.numbers(position)?;
        let sum = numbers.iter().fold(0, |sum, &part| sum ^ values[part]);
        Ok(value_claims(sum))
    }))
}

pub(super) fn sparse_values<'a, R: Ruleset>(setting: &'a Setting<'a, R>) -> Adapted<'a, R> {
    setting.only_in(Convention::Normal)?;
    setting.without_pass()?;
    let view = setting.rules.heap_view().ok_or("only for heap games")?;
    let max_heap = sizes(&view, setting.parts)?.into_iter().max();
    let search = values::Search::new(view.game).max_heap(max_heap.unwrap_or(0));
    let values = search.run(setting.budget);
    Ok(Box::new(move |position| {
        let sum = values.nim_sum(&sizes(&view, position.parts())?);
        Ok(value_claims(sum.ok_or("its budget ended")?))
    }))
}

/// Under either convention, a position is P exactly when its value is 0.
fn value_claims<P>(value: u64) -> Vec<Claim<P>> {
    vec![
        Claim::Outcome(Outcome::p_if(value == 0)),
        Claim::NimValue { twos: 0, value },
    ]
}

fn sizes<P>(view: &HeapView<'_, P>, parts: &[P]) -> Result<Vec<u64>, Refusal> {
    let sizes: Option<_> = parts.iter().map(view.size).collect();
    Ok(sizes.ok_or("a part is not a heap")?)
}

impl<R: Ruleset> Setting<'_, R> {
    fn only_in(&self, convention: Convention) -> Result<(), Refusal> {
        if self.convention == convention {
            return Ok(());
        }
        Err(Refusal::Declined(format!("only for {convention} play")))
    }

    fn without_pass(&self) -> Result<(), Refusal> {
        self.pass.map_or(Ok(()), |_| Err("knows no pass".into()))
    }

    /// The numbers of the parts in the table.
    fn numbers(&self, position: &Position<R::Part>) -> Result<Vec<usize>, Refusal> {
        let number = |part| self.rules.table.index_of(part);
        let numbers: Option<_> = position.parts().iter().map(number).collect();
        Ok(numbers.ok_or("a part is not in the table")?)
    }
}
