//! Classes in a bounded universe, with their outcomes from the best engine.
