//! Memoised exhaustive search, with no theory in it. Every engine is held against this.

mod impartial;
pub mod partizan;

pub use impartial::{Oracle, outcome};
