//! One pass on the board, in normal play.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{BRUTE_FORCE, ESSAYS, separator};
use crate::bounded::{Classes, Universe};
use crate::budget::Budget;
use crate::rules::{
    AnyPart, AnyRuleset, Convention, Game, HeapGame, Pass, Position, Ruleset, Sums, WithPass,
};
use crate::tables::{Row, TableError};

/// Nim values by their definition, since a position with a held pass is no sum. The games here are
/// small and shallow.
struct Values<R: Ruleset> {
    game: WithPass<Sums<R>>,
    known: FxHashMap<(Position<R::Part>, bool), u64>,
}

impl<R: Ruleset + Copy> Values<R> {
    fn new(rules: R, pass: Pass) -> Self {
        Self {
            game: WithPass(Sums(rules), pass),
            known: FxHashMap::default(),
        }
    }

    fn with_pass(&mut self, position: &Position<R::Part>) -> u64 {
        self.of((position.clone(), true))
    }

    fn without_pass(&mut self, position: &Position<R::Part>) -> u64 {
        self.of((position.clone(), false))
    }

    fn of(&mut self, state: (Position<R::Part>, bool)) -> u64 {
        if let Some(&value) = self.known.get(&state) {
            return value;
        }
        let game = self.game;
        let reached = game
            .successors(&state)
            .map(|next| self.of(next))
            .collect_vec();
        let value = (0..).take_while(|value| reached.contains(value)).count() as u64;
        self.known.insert(state, value);
        value
    }
}

/// Of the Nim positions of at most 3 heaps up to 7, how many have the nim-sum xor 1 as their value.
fn sweep(values: &mut Values<&HeapGame>) -> String {
    let positions = Position::all(1..=7, 3).collect_vec();
    let nim_sum =
        |position: &Position<u64>| position.parts().iter().fold(0, |sum, heap| sum ^ heap);
    let agree = positions
        .iter()
        .filter(|position| values.with_pass(position) == nim_sum(position) ^ 1);
    format!("{} of {}", agree.count(), positions.len())
}

const SWEEP: &str = "positions of 3 heaps up to 7 whose value is the nim-sum xor 1";

pub(super) fn free_pass(_budget: &Budget) -> Result<Vec<Row>, TableError> {
    let computed = sweep(&mut Values::new(&HeapGame::nim(), Pass::Free));
    Ok(vec![Row::new(ESSAYS, SWEEP, "120 of 120", computed)])
}

pub(super) fn held_pass(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let nim = HeapGame::nim();
    let mut values = Values::new(&nim, Pass::Held);
    let (three, one_two) = (Position::heaps([3]), Position::heaps([1, 2]));
    let singles = (1..=8)
        .map(|heap| values.with_pass(&Position::heaps([heap])))
        .join(" ");
    let classes = held(Universe::heaps(7, 3, 0)?).classes(&nim, budget)?;
    let test = separator(&classes, [&three, &one_two])?;
    let verdict = test.map_or("one class", |_| "come apart");
    Ok(vec![
        Row::new(ESSAYS, "3 and 1+2", "come apart", verdict),
        Row::new(BRUTE_FORCE, "the value of 3", 4, values.with_pass(&three)),
        Row::new(
            BRUTE_FORCE,
            "the value of 1+2",
            0,
            values.with_pass(&one_two),
        ),
        Row::new(
            BRUTE_FORCE,
            "the values of heaps 1 to 8",
            "2 1 4 3 6 5 8 7",
            singles,
        ),
        Row::new(BRUTE_FORCE, SWEEP, "66 of 120", sweep(&mut values)).with_note(format!(
            "the P-positions are {}",
            classes.p_positions().join(", ")
        )),
    ])
}

pub(super) fn components(budget: &Budget) -> Result<Vec<Row>, TableError> {
    let rules: AnyRuleset = "nim+kayles+dawsons-chess".parse()?;
    let classify = |max_heap, company| -> Result<_, TableError> {
        let parts = rules.parts(Some(max_heap)).into_iter().flatten();
        Ok(held(Universe::new(parts, 1, company)?).classes(&rules, budget)?)
    };
    let (to_8, by_three, to_12) = (classify(8, 2)?, classify(8, 3)?, classify(12, 2)?);
    let mut values = Values::new(&rules, Pass::Held);
    let mut summaries = |classes: &Classes<AnyPart>| {
        let summary = |single| (values.without_pass(&single), values.with_pass(&single));
        singles(classes).map(summary).unique().collect_vec()
    };
    let (pairs, pairs_to_12) = (summaries(&to_8), summaries(&to_12));
    let nim_values = pairs.iter().unique_by(|(value, _)| value).count();
    let splitting = |x, y| -> Result<_, TableError> {
        Ok(companies(
            &to_8,
            [rules.parse_position(x)?, rules.parse_position(y)?],
        ))
    };
    let single_heaps = splitting("nim:1", "kayles:8")?
        .into_iter()
        .filter(|company| company.len() == 1);
    let single_heaps = single_heaps.collect_vec();
    Ok(vec![
        Row::new(
            ESSAYS,
            "components: Nim, Kayles and Dawson's chess to 8",
            24,
            singles(&to_8).count(),
        ),
        Row::new(
            BRUTE_FORCE,
            "companies of at most two",
            325,
            to_8.matrix().tests(),
        ),
        Row::new(
            ESSAYS,
            "classes of components",
            15,
            component_classes(&to_8),
        ),
        Row::new(ESSAYS, "pairs of nim value and held value", 14, pairs.len()),
        Row::new(BRUTE_FORCE, "nim values", 9, nim_values),
        Row::new(
            ESSAYS,
            "the least single heap that splits Nim 1 from Kayles 8",
            "nim:2",
            single_heaps.iter().take(1).join(""),
        ),
        Row::new(
            BRUTE_FORCE,
            "every company that splits Kayles 3 from Kayles 6",
            "nim:6+nim:8",
            splitting("kayles:3", "kayles:6")?.iter().join(", "),
        ),
        Row::new(
            BRUTE_FORCE,
            "classes, with companies of at most three",
            16,
            component_classes(&by_three),
        ),
        Row::new(
            BRUTE_FORCE,
            "classes, with heaps to 12",
            27,
            component_classes(&to_12),
        ),
        Row::new(
            BRUTE_FORCE,
            "pairs, with heaps to 12",
            23,
            pairs_to_12.len(),
        ),
    ])
}

fn held<P: Clone + Ord + std::hash::Hash>(universe: Universe<P>) -> Universe<P> {
    universe
        .with_convention(Convention::Normal)
        .with_pass(Some(Pass::Held))
}

fn singles(classes: &Classes<AnyPart>) -> impl Iterator<Item = Position<AnyPart>> {
    classes
        .universe()
        .parts()
        .iter()
        .map(|part| Position::new([part.clone()]))
}

/// The empty position is in the universe, but it is no component.
fn component_classes(classes: &Classes<AnyPart>) -> usize {
    singles(classes)
        .map(|single| classes.class_of(&single))
        .unique()
        .count()
}

/// Every test that tells two positions apart.
fn companies(classes: &Classes<AnyPart>, pair: [Position<AnyPart>; 2]) -> Vec<Position<AnyPart>> {
    let (matrix, pair) = (
        classes.matrix(),
        pair.map(|position| classes.class_of(&position)),
    );
    let splits = |&test: &usize| {
        !pair
            .iter()
            .flatten()
            .map(|&class| matrix.outcome(class, test))
            .all_equal()
    };
    (0..matrix.tests())
        .filter(splits)
        .map(|test| classes.position(test))
        .collect()
}
