//! The P-positions of up to three parts, with a held pass and without.

use std::iter::once;

use itertools::Itertools;
use misere::bounded::{Classes, Universe};
use misere::rules::{AnyPart, AnyRuleset, Pass};
use misere::{Budget, Convention, Position};

use super::bounded::{classify, noun, scope};
use super::canvas::Cell;
use super::{Picture, at_most, counted, panels, shorten};
use crate::failure::Failure;
use crate::input;

/// The most different parts that are drawn.
const MAX_PARTS: usize = 24;

pub fn draw(
    rules: &AnyRuleset,
    max_heap: Option<u64>,
    convention: Convention,
    budget: &Budget,
) -> Result<Picture, Failure> {
    let noun = noun(rules);
    let listed = input::parts(rules, max_heap)?
        .take(MAX_PARTS + 1)
        .collect_vec();
    at_most(
        MAX_PARTS,
        listed.len(),
        &format!("different {noun}s"),
        "lower --max-heap",
    )?;
    let plain = Universe::new(listed, 3, 0)?.with_convention(convention);
    let without = classify(rules, &plain, budget)?;
    let with = classify(rules, &plain.clone().with_pass(Some(Pass::Held)), budget)?;

    let choices = once(None)
        .chain(plain.parts().iter().map(Some))
        .collect_vec();
    let label = |part: &Option<&AnyPart>| part.map_or("0".to_owned(), |part| shorten(part, 20));
    let labels = choices.iter().map(label).collect_vec();
    let titles = labels
        .iter()
        .map(|label| format!("third {noun} {label}"))
        .collect_vec();
    let cell = |with, without| Cell::marked(with, "").with_ring(without);
    let canvas = panels::draw(&titles, &labels, |panel, row, column| {
        let sum = [panel, row, column]
            .into_iter()
            .filter_map(|place| choices[place].cloned());
        let position = sum.collect();
        cell(is_p(&with, &position), is_p(&without, &position))
    });
    let key = [
        (cell(true, false), "P with the pass".to_owned()),
        (cell(false, true), "P without it".to_owned()),
        (cell(true, true), "P either way".to_owned()),
    ];
    Ok(Picture::new(
        format!("P-positions with a held pass in {}", scope(rules, max_heap)),
        format!(
            "A cell is the sum of the {noun}s of its row, its column and its panel; 0 is no {noun}. \
             The players share one pass, which cannot be the last move. Every outcome is exact: in \
             {convention} play, the player to move loses in {} of {} with the pass, and in {} without.",
            with.p_positions().count(),
            counted(plain.positions(), "position"),
            without.p_positions().count(),
        ),
        canvas.with_key(&key),
    ))
}

fn is_p(classes: &Classes<AnyPart>, position: &Position<AnyPart>) -> bool {
    classes
        .class_of(position)
        .is_some_and(|class| classes.outcome(class).is_p())
}
