//! The parity strategy for Nim, which is also played as Marienbad.
//!
//! The sum S1 counts the matches, S2 the whole pairs in each row, S3 the whole fours, and so on.
//! The player to move loses when every sum is even. Misère play differs only once at most one row
//! is longer than a match: there the aim is to leave an odd number of single matches.
//!
//! Everything here takes time linear in the number of rows, whatever their lengths.
//!
//! ```
//! use misere::nim::{self, Analysis, State};
//! use misere::{Convention, Outcome};
//!
//! assert_eq!(nim::outcome(&[1, 3, 5, 7], Convention::Misere), Outcome::P);
//!
//! let analysis = Analysis::new(&[1, 3, 5, 6], Convention::Misere);
//! assert_eq!(analysis.state(), State::Usual);
//! assert_eq!(analysis.sums().map(|sum| sum.total).collect::<Vec<_>>(), [15, 6, 2]);
//! assert_eq!(analysis.winning_takes().map(|take| take.to).collect::<Vec<_>>(), [0, 2, 4]);
//! ```

mod analysis;
mod terms;

pub use analysis::Analysis;
pub use terms::{State, Sum, Take};

use crate::rules::{Convention, Outcome};

/// Who wins Nim on these rows. They may come in any order, and may be empty.
pub fn outcome(rows: &[u64], convention: Convention) -> Outcome {
    Analysis::new(rows, convention).outcome()
}
