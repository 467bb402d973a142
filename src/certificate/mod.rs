//! The `certificate` module.
