//! The `rules/partizan` module.
