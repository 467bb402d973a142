//! Benchmarks of the `bounded` module.

fn main() {}
