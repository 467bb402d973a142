//! The `solve` module.
