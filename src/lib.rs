//! Tells who wins a combinatorial game, and proves it.

pub mod bounded;
pub mod budget;
pub mod census;
pub mod certificate;
pub mod crosscheck;
pub mod nim;
pub mod oracle;
pub mod partizan;
pub mod quotient;
pub mod rules;
pub mod solve;
pub mod tables;
pub mod values;

pub use budget::Budget;
pub use rules::{Convention, HeapGame, Outcome, Position, Ruleset};
