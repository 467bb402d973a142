//! The `nim` module.
