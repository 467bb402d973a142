//! Benchmarks of the `quotient` module.

fn main() {}
