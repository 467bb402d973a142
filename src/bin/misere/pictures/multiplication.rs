//! The multiplication table of an exact quotient.

use itertools::Itertools;
use misere::quotient::{Analysis, Search, Verdict};
use misere::rules::{AnyPart, AnyRuleset, PartTable};
use misere::{Budget, Convention};

use super::canvas::Cell;
use super::grid::{self, Axis};
use super::{Picture, at_most, counted, shorten, subject};
use crate::failure::Failure;
use crate::input;

/// The largest order that is drawn.
const MAX_ORDER: usize = 100;

pub fn draw(
    rules: &AnyRuleset,
    max_heap: Option<u64>,
    convention: Convention,
    budget: &Budget,
) -> Result<Picture, Failure> {
    let small = |search: Search| {
        let analysis = search.convention(convention).run(budget)?;
        let advice = "lower --max-heap, or use `misere quotient --table`";
        at_most(MAX_ORDER, analysis.quotient.order(), "elements", advice).map(|()| analysis)
    };
    let (analysis, parts) = match rules.heap_game() {
        // The last heap rises by stages, so that a quotient too large to draw is refused early.
        Some(game) => {
            let (last, mut stage) = (max_heap.unwrap_or(u64::MAX), 0_u64);
            loop {
                stage = stage.saturating_add(stage / 4 + 1).min(last);
                let analysis = small(Search::heaps(game).max_heap(stage))?;
                if analysis.verdict != Verdict::Finite || stage == last {
                    break (analysis, None);
                }
            }
        }
        None => {
            let table = PartTable::new(rules, input::parts(rules, max_heap)?, budget)?;
            (small(Search::parts(rules, &table))?, Some(table))
        }
    };
    Ok(table(rules, parts.as_ref(), &analysis).stopped_by(analysis.stopped_by))
}

/// `parts` is `None` for a heap game.
fn table(rules: &AnyRuleset, parts: Option<&PartTable<AnyPart>>, analysis: &Analysis) -> Picture {
    let quotient = &analysis.quotient;
    let names = quotient.names();
    let elements = names.elements().collect_vec();
    let name = |element| raised(&names.name(element));
    let axis = Axis::new("", elements.iter().map(|&element| name(element)));
    let size = if elements.len() <= 12 {
        (48.0, 34.0)
    } else {
        (30.0, 24.0)
    };
    let canvas = grid::draw(&axis, &axis, size, |row, column| {
        let product = quotient.product(elements[row], elements[column]);
        Cell::marked(quotient.is_p(product), name(product))
    });
    let key = [
        (
            Cell::marked(true, ""),
            "P: the player to move loses".to_owned(),
        ),
        (
            Cell::marked(false, ""),
            "N: the player to move wins".to_owned(),
        ),
    ];

    let last = quotient.last_part();
    let scope = match (analysis.verdict, parts) {
        (Verdict::Solved, _) => "for all heaps".to_owned(),
        (_, None) => format!("to heap {last}"),
        (_, Some(_)) => {
            let known = (0..).map_while(|part| quotient.phi(part)).count();
            format!("on {}", counted(known, "part"))
        }
    };
    let meaning = |generator| {
        let number = (0..=last).find(|&part| quotient.phi(part) == Some(generator))?;
        let part = match parts {
            Some(parts) => shorten(parts.part(number as usize)?, 32),
            None => format!("heap {number}"),
        };
        Some(format!("; {} is that of {part}", name(generator)))
    };
    let generators = names.generators().filter_map(meaning).join("");
    let beyond = match (analysis.verdict, analysis.stopped_by) {
        (Verdict::Infinite, _) => " With one part more, the quotient is infinite.".to_owned(),
        (_, Some(limit)) => format!(" The search went no further: {limit}."),
        _ => String::new(),
    };
    Picture::new(
        format!(
            "The {} quotient of {}, {scope}",
            quotient.convention(),
            subject(rules)
        ),
        format!(
            "Order {} with {}, proved for sums of any number of parts. Each entry is the class of \
             the sum of its row and its column. The identity, 1, is the class of the empty position{generators}.{beyond}",
            quotient.order(),
            counted(quotient.p_count(), "P-class"),
        ),
        canvas.with_key(&key),
    )
}

/// Writes `ab^2` as `ab²`.
fn raised(name: &str) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let mut in_exponent = false;
    let each = |c: char| {
        in_exponent = c == '^' || in_exponent && c.is_ascii_digit();
        match in_exponent {
            true => c.to_digit(10).map(|digit| DIGITS[digit as usize]),
            false => Some(c),
        }
    };
    name.chars().filter_map(each).collect()
}
