//! The `bounded` module.
