//! Counts that a paper prints, pinned so that they cannot drift: `cargo run --example pinned_table`.
//!
//! In your crate, the body of `main` would be a `#[test]`.

use std::error::Error;

use misere::bounded::Universe;
use misere::{Budget, HeapGame, quotient, tables};

/// The classes of Dawson's chess to heap 9. A row is the most heaps in a position, from 1, and a
/// column the most in a test, from 0.
const PUBLISHED: [[usize; 4]; 3] = [[2, 4, 5, 5], [2, 6, 10, 10], [2, 7, 12, 12]];

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let (game, budget) = (HeapGame::dawsons_chess(), Budget::default());

    // A table of your own. These counts are bounded, so each is only a lower bound on the quotient.
    for (position_heaps, row) in (1..).zip(PUBLISHED) {
        for (test_heaps, published) in row.into_iter().enumerate() {
            let classes =
                Universe::heaps(9, position_heaps, test_heaps)?.classes(&game, &budget)?;
            assert_eq!(classes.count().at_least(), published);
        }
    }

    // The exact quotient shows that the last of them is the whole truth.
    let exact = quotient::Search::heaps(&game).max_heap(9).run(&budget)?;
    assert_eq!((exact.quotient.order(), exact.verified), (12, true));

    // A table that comes with the crate. Its rows print the same on every run, ready for a snapshot.
    let recipe = tables::recipe("closure").ok_or("no such table")?;
    let table = recipe.compute(&budget)?;
    assert_eq!(table.mismatches().count(), 0);
    for row in &table.rows {
        println!("{row}");
    }
    Ok(())
}
