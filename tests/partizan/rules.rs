//! The built-in rulesets, and users' own.

use std::cell::Cell;

use itertools::Itertools;
use misere::partizan::{DeadEnding, Values};
use misere::rules::SearchError;
use misere::rules::partizan::{BoardGame, Impartial, PartizanRuleset, Player};
use misere::{Budget, Convention, HeapGame, Position, oracle};
use proptest::prelude::*;

use crate::{Games, common, expression};

/// The oracle and the engines share the moves, so these pin the moves to textbook values, and to
/// positions small enough to work out from the rules.
#[test]
fn positions_have_their_known_values() {
    let mut games = Games::new();
    for (position, value) in [
        ("domineering(./.)", "1"),
        ("domineering(2x2)", "+-1"),
        ("domineering(2x3)", "{2|-1/2}"),
        ("domineering(2x4)", "Miny(2)"),
        ("domineering(2x5)", "1/2"),
        ("domineering(3x3)", "+-1"),
        ("domineering(3x4)", "-3/2"),
        ("domineering(4x5)", "1"),
        ("domineering(.#|.#|..)", "1/2"),
        ("col(.)", "*"),
        ("col(L.)", "-1"),
        ("col(1x4)", "0"),
        ("snort(..)", "+-1"),
        ("snort(...)", "+-2"),
        ("clobber(XO)", "*"),
        ("clobber(XXO)", "^"),
        ("clobber(XXXO)", "^^*"),
        ("hackenbush(LRRL)", "3/8"),
        ("hackenbush(LL/R/GGG)", "1*3"),
        ("toppling-dominoes(LR)", "*"),
        ("toppling-dominoes(LRL)", "1/2"),
        ("toppling-dominoes(LRLR)", "*2"),
        ("toppling-dominoes(LLRR)", "+-1"),
        ("amazons(L...)", "3"),
        ("amazons(L.R)", "*"),
        ("toads-and-frogs(T.F)", "*"),
        ("toads-and-frogs(T.TFF)", "^"),
        ("toads-and-frogs(TT.FF)", "*"),
        ("toads-and-frogs(.TTFF.)", "0"),
        ("toads-and-frogs-no-hop(T..F.T.)", "1"),
        ("nim(3 5)", "*6"),
        ("kayles(11)", "*6"),
        ("0.137(5) + Dawsons-Kayles(6)", "0"),
        ("sub:1,3,4(6)", "*2"),
        ("cram(.../...)", "*"),
    ] {
        assert_eq!(games.canonical(position), value, "{position}");
    }
}

/// A ruleset without its [`PartizanRuleset::components`].
struct Whole(BoardGame);

impl PartizanRuleset for Whole {
    type Part = <BoardGame as PartizanRuleset>::Part;

    fn options(
        &self,
        board: &Self::Part,
        player: Player,
    ) -> impl IntoIterator<Item = Vec<Self::Part>> {
        self.0.options(board, player)
    }
}

fn boards() -> impl Strategy<Value = (BoardGame, String)> {
    let shapes = prop::sample::select(&[(1, 7), (7, 1), (2, 4), (4, 2), (3, 3)][..]);
    let cells = prop::collection::vec(prop::sample::select(&['.', '.', '#', 'L', 'R'][..]), 9);
    (prop::sample::select(BoardGame::ALL), shapes, cells).prop_map(
        |(game, (height, width), cells)| {
            let row = |cells: &[char]| match (game, String::from_iter(cells)) {
                (BoardGame::Hackenbush, row) => row.replace(['.', '#'], "G"),
                (BoardGame::Domineering, row) => row.replace(['L', 'R'], "."),
                (_, row) => row,
            };
            (game, cells.chunks(width).take(height).map(row).join("/"))
        },
    )
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn boards_agree_with_the_oracle((game, rows) in boards()) {
        let Games { mut forms, mut values } = Games::new();
        let (board, budget) = (game.board(&rows).unwrap(), Budget::default());
        let position = Position::new([board]);
        let form = forms.of_position(&game, &position).unwrap();
        let value = values.of_position(&game, &position).unwrap();
        prop_assert_eq!(form, forms.of_position(&Whole(game), &position).unwrap());
        prop_assert_eq!(form, forms.of_expression(&expression(&game.name(&board))).unwrap());
        prop_assert_eq!(value, values.of_form(&forms, form).unwrap());
        for convention in Convention::BOTH {
            let played = oracle::partizan::outcome(&game, &position, convention, &budget).unwrap();
            prop_assert_eq!(forms.outcome(form, convention), played);
        }
        prop_assert_eq!(values.outcome(value).unwrap(), forms.outcome(form, Convention::Normal));
        let walk = DeadEnding::walk(&game, &position, &budget);
        prop_assert_eq!(walk.holds(), Some(forms.is_dead_ending(form)));
    }
}

#[test]
fn the_widest_and_tallest_boards_use_every_cell() {
    let mut games = Games::new();
    assert_eq!(games.canonical("domineering(1x128)"), "-64");
    assert_eq!(games.canonical("domineering(128x1)"), "64");
    assert_eq!(
        games.canonical(&format!("hackenbush({})", "L".repeat(128))),
        "128"
    );
}

#[test]
fn an_impartial_ruleset_keeps_its_outcomes() {
    let (kayles, budget) = (HeapGame::kayles(), Budget::default());
    for (position, convention) in Position::all(1..=6, 2).cartesian_product(Convention::BOTH) {
        let impartial = oracle::outcome(&kayles, &position, convention, &budget).unwrap();
        let partizan =
            oracle::partizan::outcome(&Impartial(&kayles), &position, convention, &budget);
        assert_eq!(partizan.unwrap().to_string(), impartial.to_string());
    }
}

#[test]
fn the_line_in_which_a_move_comes_back_is_shortest() {
    let game = expression("toads-and-frogs(T.F)");
    let walk = DeadEnding::walk(&game, &game.position(), &Budget::default());
    assert_eq!(walk.revival().unwrap().line.len(), 2);

    let game = expression("{{{|1}|0},{|1}|0}");
    let walk = DeadEnding::walk(&game, &game.position(), &Budget::default());
    let revival = walk.revival().unwrap();
    let step = |(mover, to): &(_, Position<_>)| format!("{mover} to {}", to.partizan_name(&game));
    assert_eq!(
        revival.line.iter().map(step).join(", "),
        "Left to {|1}, Right to 1"
    );
    assert_eq!(revival.player, Player::Left);
}

/// A ruleset on numbers, with the same moves for both players.
struct Moves<F>(F);

impl<I: IntoIterator<Item = u64>, F: Fn(u64) -> I> PartizanRuleset for Moves<F> {
    type Part = u64;

    fn options(&self, &part: &u64, _: Player) -> impl IntoIterator<Item = Vec<u64>> {
        self.0(part).into_iter().map(|next| vec![next])
    }
}

/// What the oracle says, and then the engine.
fn errors(rules: &impl PartizanRuleset<Part = u64>) -> [SearchError; 2] {
    let (start, budget) = (
        Position::new([0]),
        Budget::default().with_max_memory(1 << 22),
    );
    [
        oracle::partizan::outcome(rules, &start, Convention::Misere, &budget).unwrap_err(),
        Values::new(&budget).of_position(rules, &start).unwrap_err(),
    ]
}

#[test]
fn broken_rules_get_a_clear_error() {
    let [oracle, engine] = errors(&Moves(|part| [(part + 1) % 2]));
    assert!(
        oracle
            .to_string()
            .ends_with("0 (Left to move) -> 1 (Right to move) -> 0 (Left to move)")
    );
    assert!(engine.to_string().ends_with("in a cycle: 0 -> 1 -> 0"));
    assert!(
        errors(&Moves(|part| [part + 1]))
            .iter()
            .all(SearchError::is_exhaustion)
    );
    assert!(
        errors(&Moves(|part| part + 1..))
            .iter()
            .all(SearchError::is_exhaustion)
    );

    let calls = Cell::new(0);
    let fickle = Moves(|_| [calls.replace(calls.get() + 1)]);
    let error = Games::new().forms.of_position(&fickle, &Position::new([7]));
    assert_eq!(error, Err(SearchError::Unstable("7".to_owned())));
}

#[test]
fn a_long_game_needs_no_call_stack() {
    let countdown = Moves(|part: u64| part.checked_sub(1));
    let (start, budget) = (Position::new([100_001]), Budget::default());
    let Games {
        mut forms,
        mut values,
    } = Games::new();
    let form = forms.of_position(&countdown, &start).unwrap();
    let played = oracle::partizan::outcome(&countdown, &start, Convention::Misere, &budget);
    assert_eq!(played, Ok(forms.outcome(form, Convention::Misere)));
    assert_eq!(forms.conjugate(form), Ok(form));
    assert_eq!(values.of_form(&forms, form), values.nimber(1));
}
