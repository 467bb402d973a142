//! Exhaustive search for partizan games.
