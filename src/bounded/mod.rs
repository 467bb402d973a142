//! Classes in a bounded universe: positions that no test from a finite list tells apart.
//!
//! Each position's outcomes against the tests are one row of bits, and equal rows are one class.
//!
//! ```
//! use misere::bounded::OutcomeMatrix;
//! use misere::{Budget, Outcome, budget::Exhausted};
//!
//! // One Nim heap against another, in normal play.
//! let budget = Budget::default();
//! let matrix = OutcomeMatrix::from_fn(4, 4, &budget, |heap, test| {
//!     Ok::<_, Exhausted>(Outcome::p_if(heap == test))
//! })?;
//! assert_eq!(matrix.classes(), 4);
//! assert_eq!(matrix.questions(&budget).minimum(), Some(&[0, 1, 2][..]));
//! # Ok::<(), Exhausted>(())
//! ```

mod bits;
mod matrix;
mod questions;

pub use matrix::{Answer, OutcomeMatrix};
pub use questions::Questions;
