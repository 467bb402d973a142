//! Misère order, held against the oracle from both sides: no addend contradicts `G >= H`, and
//! wherever it is denied, the oracle confirms a counterexample.

use itertools::Itertools;
use misere::Convention::Misere;
use misere::partizan::{Form, Forms, Relation, Universe};
use proptest::prelude::*;

use crate::laws::trees;
use crate::{Games, common};

const DEAD_ENDS: &[&str] = &[
    "0",
    "*",
    "1",
    "-1",
    "2",
    "-2",
    "{0,1|}",
    "{|0,-1}",
    "{|0,{|0,-1}}",
    "{0,{0,1|}|}",
    "1-1",
    "1/2",
];

fn addends(forms: &mut Forms, universe: Universe) -> Vec<Form> {
    let mut all = [forms.trees(2, 4).unwrap(), forms.trees(3, 1).unwrap()].concat();
    all.retain(|&form| universe.contains(forms, form));
    all
}

/// Checks the verdict on `g >= h`, and gives it.
fn check(games: &mut Games, [g, h]: [Form; 2], universe: Universe, addends: &[Form]) -> bool {
    let claim = [g, h]
        .map(|form| games.forms.text(form).unwrap())
        .join(" >= ");
    let holds = games.forms.compare(g, h, universe).unwrap().is_at_least();
    let counterexample = games.forms.counterexample(g, h, universe).unwrap();
    assert_eq!(counterexample.is_none(), holds, "{claim}");
    let agrees = |x| games.played(&[g, x], Misere) >= games.played(&[h, x], Misere);
    match counterexample {
        Some(x) => assert!(universe.contains(&games.forms, x) && !agrees(x), "{claim}"),
        None => assert!(addends.iter().all(|&x| agrees(x)), "{claim}"),
    }
    holds
}

/// A random pair is seldom comparable, so this also tries games that are close to `g`.
fn check_near(g: &str, h: &str, x: &str, universe: Universe) {
    let mut games = Games::new();
    let texts = [
        g,
        h,
        &format!("{g} + {{*|*}}"),
        &format!("{{{g},{h}|{x}}}"),
        &format!("{{{g}|{x}}}"),
    ];
    let near = texts.map(|text| games.form(text));
    let mut addends = games.forms.born_by(1, universe).unwrap();
    let roots = [games.form(x), games.forms.conjugate(near[0]).unwrap()];
    addends.extend(games.forms.followers(&roots));
    for [a, b] in [[0, 1], [0, 2], [2, 0], [3, 4], [4, 3]].map(|pair| pair.map(|at| near[at])) {
        check(&mut games, [a, b], universe, &addends);
        if let Some(x) = games.forms.witness(a, b, universe).unwrap() {
            assert!(universe.contains(&games.forms, x));
            assert_ne!(games.played(&[a, x], Misere), games.played(&[b, x], Misere));
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(60))]

    #[test]
    fn dicots([g, h, x] in prop::array::uniform3(trees(&["0", "*", "*2", "^"], 1))) {
        check_near(&g, &h, &x, Universe::Dicot);
    }

    #[test]
    fn dead_ending_games([g, h, x] in prop::array::uniform3(trees(DEAD_ENDS, 1))) {
        check_near(&g, &h, &x, Universe::DeadEnding);
    }

    #[test]
    fn all_games([g, h, x] in prop::array::uniform3(trees(&["0", "*", "1", "-1"], 0))) {
        check_near(&g, &h, &x, Universe::All);
    }
}

#[test]
fn no_small_addend_contradicts_the_order_of_small_games() {
    for universe in [Universe::Dicot, Universe::DeadEnding, Universe::All] {
        let forms = &mut Games::new().forms;
        let all = addends(forms, universe);
        let table = forms.sum_outcomes(&all, &all, Misere).unwrap();
        let mut ordered = 0;
        for (g, h) in (0..all.len()).step_by(3).cartesian_product(0..all.len()) {
            if forms
                .compare(all[g], all[h], universe)
                .unwrap()
                .is_at_least()
            {
                ordered += usize::from(g != h);
                assert!((0..all.len()).all(|x| table.outcome(g, x) >= table.outcome(h, x)));
            }
        }
        assert!(ordered > 20, "{universe}: {ordered}");
    }
}

/// The proviso decides these comparisons, and they are where the dead-ending rule could be wrong.
#[test]
fn dead_ending_games_beyond_day_two_compare_rightly_with_ends() {
    let mut games = Games::new();
    let mut ends = vec![Form::ZERO];
    for _ in 0..3 {
        let sets = ends.iter().copied().powerset().collect_vec();
        ends = sets
            .iter()
            .map(|set| games.forms.game(&[], set).unwrap())
            .collect();
    }
    let longer = ends
        .iter()
        .map(|&end| games.forms.game(&[], &[Form::ZERO, end]).unwrap());
    let dead_ends = [longer.collect_vec(), ends].concat();
    let options = addends(&mut games.forms, Universe::DeadEnding);
    let mut verdicts = [0, 0];
    for &option in &options {
        for (end, reply) in [("0", "^"), ("-1", "0"), ("-2", "-1")] {
            let (end, reply) = (games.form(end), games.form(reply));
            let g = games.forms.game(&[option], &[reply]).unwrap();
            verdicts[usize::from(check(
                &mut games,
                [g, end],
                Universe::DeadEnding,
                &dead_ends,
            ))] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn known_equalities_depend_on_the_universe() {
    let mut games = Games::new();
    for (g, h, universe, relation) in [
        ("*+*", "0", Universe::Normal, Relation::Equal),
        ("*+*", "0", Universe::Dicot, Relation::Equal),
        ("*+*", "0", Universe::DeadEnding, Relation::Incomparable),
        ("*2+*2", "0", Universe::Dicot, Relation::Incomparable),
        ("1-1", "0", Universe::DeadEnding, Relation::Equal),
        ("3-3", "0", Universe::DeadEnding, Relation::Equal),
        ("1-1", "0", Universe::All, Relation::Incomparable),
        ("{0,*|0}", "*", Universe::All, Relation::Greater),
    ] {
        let (a, b) = (games.form(g), games.form(h));
        assert_eq!(
            games.forms.compare(a, b, universe),
            Ok(relation),
            "{g}, {h}, {universe}"
        );
    }
}

#[test]
fn a_game_outside_the_universe_is_refused() {
    let mut games = Games::new();
    for (game, universe) in [("1", Universe::Dicot), ("{|1}", Universe::DeadEnding)] {
        let form = games.form(game);
        let error = games.forms.compare(Form::ZERO, form, universe).unwrap_err();
        assert!(
            error.to_string().starts_with("the second game is outside"),
            "{error}"
        );
    }
}

#[test]
fn bounded_classes_are_the_oracles() {
    let mut games = Games::new();
    let terms = ["1", "*", "{|1}", "+-1"].map(|text| games.form(text));
    let sums = games.forms.sums(&terms, 2).unwrap();
    assert_eq!(sums.len(), 15);
    let trees = sums.iter().map(|sum| sum.0).collect_vec();
    for convention in misere::Convention::BOTH {
        let matrix = games.forms.classes(&trees, &terms, convention).unwrap();
        for ((row, (_, used)), test) in sums.iter().enumerate().cartesian_product(0..terms.len()) {
            let parts = used
                .iter()
                .chain([&test])
                .map(|&at| terms[at])
                .collect_vec();
            assert_eq!(
                matrix.outcome(matrix.class_of(row), test),
                games.played(&parts, convention)
            );
        }
    }
}
