//! Benchmarks of the `nim` module.

fn main() {}
