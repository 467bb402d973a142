//! The `partizan` module.
