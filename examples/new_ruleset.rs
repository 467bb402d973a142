//! A ruleset of your own, under test: `cargo run --example new_ruleset`.
//!
//! In your crate, the body of `main` would be a `#[test]`.

use misere::crosscheck::Crosscheck;
use misere::{Convention, Position, Ruleset};

/// Take one counter from a heap, or cut an even heap into equal halves.
struct Halving;

impl Ruleset for Halving {
    type Part = u32;

    fn options(&self, &heap: &u32) -> impl IntoIterator<Item = Vec<u32>> {
        let take = (heap > 0).then(|| vec![heap - 1]);
        let cut = (heap > 0 && heap.is_multiple_of(2)).then(|| vec![heap / 2; 2]);
        take.into_iter().chain(cut)
    }
}

/// A conjecture for normal play. Equal halves cancel, so a cut is as good as taking the heap.
fn nim_value(heap: u32) -> u64 {
    match heap {
        0 | 1 => heap.into(),
        _ if heap.is_multiple_of(2) => 1 + u64::from(heap == 2),
        _ => 0,
    }
}

fn nim_sum(position: &Position<u32>) -> u64 {
    let values = position.parts().iter().map(|&heap| nim_value(heap));
    values.fold(0, |sum, value| sum ^ value)
}

fn main() {
    let check = Crosscheck::new(Halving, 1..=8);

    // The rules end, and every engine that applies agrees with the oracle on them.
    let engines = check.engines();
    engines.assert_passed();
    println!("{engines}\n");

    // The conjecture holds in normal play.
    let normal = check.clone().convention(Convention::Normal);
    normal.nim_values(nim_sum).assert_passed();

    // A tempting guess for misère play does not, and the report says where.
    let guess = check.p_positions(|position| nim_sum(position) == 1);
    assert!(!guess.passed());
    println!("{guess}");
}
