//! The `solve` module.

mod classes;

pub use classes::*;
