//! Benchmarks of the `partizan` module.

fn main() {}
