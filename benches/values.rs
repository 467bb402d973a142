//! Benchmarks of the `values` module.

fn main() {}
