//! The parity strategy on more and more rows. Its cost is linear, so the throughput should stay level.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use misere::nim::Analysis;
use misere::{Convention, Outcome};

/// Pairs of equal rows of every magnitude, and one row more, so that the nim-sum is 1.
fn rows(count: usize) -> Vec<u64> {
    let mut random = fastrand::Rng::with_seed(0x0137);
    let pairs = (0..count / 2).flat_map(|_| [random.u64(..) >> random.u32(..64); 2]);
    pairs.chain([1]).collect()
}

fn parity(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parity");
    for count in [1_000, 10_000, 100_000, 1_000_000] {
        let rows = rows(count);
        let odd_rows = rows.iter().filter(|&row| row % 2 == 1).count();
        let analyse = || Analysis::new(black_box(&rows), Convention::Misere);
        group.throughput(Throughput::Elements(rows.len() as u64));
        group.bench_function(BenchmarkId::new("outcome", count), |bencher| {
            bencher.iter(|| assert_eq!(analyse().outcome(), Outcome::N));
        });
        group.bench_function(BenchmarkId::new("winning takes", count), |bencher| {
            bencher.iter(|| assert_eq!(analyse().winning_takes().count(), odd_rows));
        });
        group.bench_function(BenchmarkId::new("sums", count), |bencher| {
            bencher.iter(|| assert_eq!(analyse().sums().filter(|sum| sum.is_odd()).count(), 1));
        });
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    parity(&mut criterion);
    criterion.final_summary();
}
