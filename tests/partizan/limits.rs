//! Deep and enormous games get an answer or a refusal, on a test thread's small stack.

use misere::Budget;
use misere::partizan::{Expression, Form, MAX_NESTING, Relation, Universe, Values};
use misere::rules::SearchError;

use crate::{Games, expression};

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

fn refusal<T: std::fmt::Debug>(result: Result<T, SearchError>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn brackets_nest_up_to_the_limit() {
    let mut games = Games::new();
    for (open, close) in [("{", "|}"), ("(", ")"), ("{0|", "}"), ("+-(", ")")] {
        games.value(&nested(open, "*", close, MAX_NESTING));
        let error = nested(open, "*", close, 100_000)
            .parse::<Expression>()
            .unwrap_err();
        assert!(error.message().contains("nested"), "{error}");
    }
    let deepest = games.form(&nested("{|", "1", "}", MAX_NESTING));
    assert_eq!(games.form(&games.forms.text(deepest).unwrap()), deepest);
    let deeper = games.forms.game(&[], &[deepest]).unwrap();
    assert!(refusal(games.forms.text(deeper)).contains("nested"));
}

#[test]
fn long_expressions_need_no_call_stack() {
    let mut games = Games::new();
    assert_eq!(games.canonical(&nested("-", "*2", "", 100_000)), "*2");
    assert_eq!(games.canonical(&nested("1+", "1", "", 99_999)), "100000");
    assert_eq!(games.canonical(&"^".repeat(100_000)), "^100000");
    let doubling = games.form(&nested("+-", "1", "", 100_000));
    assert!(refusal(games.forms.text(doubling)).contains("cannot be written"));
}

#[test]
fn overflow_is_an_error() {
    for game in [
        "9223372036854775807 + 1",
        "{9223372036854775807|}",
        "{0|1/18446744073709551616}",
        "^9223372036854775807 + ^",
    ] {
        let value = Games::new().values.of_expression(&expression(game));
        assert!(refusal(value).starts_with("overflow"), "{game}");
    }
}

#[test]
fn what_is_too_big_to_write_out_is_refused() {
    let Games {
        mut forms,
        mut values,
    } = Games::new();
    assert!(refusal(forms.of_expression(&expression("1000000000"))).contains("too big"));
    assert!(refusal(forms.of_expression(&expression("*99999999"))).contains("*1024"));
    assert!(refusal(values.of_expression(&expression("*99999999 +-1"))).contains("*1024"));
    assert!(refusal(values.of_expression(&expression("^99999999 +-1"))).contains("too deep"));
    assert!(refusal(forms.sums(&[Form::ZERO], usize::MAX)).contains("terms"));
    assert!(refusal(values.born_by(4)).contains("too many"));
    assert!(refusal(forms.born_by(3, Universe::DeadEnding)).contains("too many"));
}

#[test]
fn deep_comparisons_stop_before_the_stack_does() {
    let mut games = Games::new();
    let [high, low, shallow] = ["5001", "5000", "200"].map(|text| games.form(text));
    assert!(refusal(games.forms.compare(high, low, Universe::All)).contains("too deep"));
    let relation = games.forms.compare(shallow, Form::ZERO, Universe::All);
    assert_eq!(relation, Ok(Relation::Incomparable));
    let [high, low] = ["201", "200"].map(|text| games.form(text));
    assert!(
        games
            .forms
            .counterexample(high, low, Universe::All)
            .unwrap()
            .is_some()
    );
    assert_eq!(games.value("^200 +-1 - ^200"), games.value("+-1"));
}

#[test]
fn a_big_board_ends_at_the_budget() {
    let mut values = Values::new(&Budget::default().with_max_memory(1 << 20));
    let error = values
        .of_expression(&expression("domineering(8x8)"))
        .unwrap_err();
    assert!(error.is_exhaustion());
}
