//! The `crosscheck` module.
