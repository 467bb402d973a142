//! Impartial games on boards: Notakto and Cram.

mod cram;
mod grid;
mod notakto;

pub use cram::{Cram, CramBoard};
pub use notakto::{Notakto, NotaktoBoard};
