//! Exact quotients: the monoid that decides every sum of a ruleset's parts, for any number of parts.

mod algebra;
mod analysis;
mod monoid;

pub use analysis::{Analysis, Step, Verdict};
pub use monoid::{Element, Quotient};
