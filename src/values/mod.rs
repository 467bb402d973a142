//! The `values` module.
