//! Proofs that a quotient is infinite.

mod family;
mod proof;

pub use family::Family;
pub(crate) use family::Progression;
pub(crate) use proof::{Front, Pump};
