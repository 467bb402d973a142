//! The exact quotient engine on hard octal games, with and without the check.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use misere::quotient::Search;
use misere::{Budget, HeapGame};

/// A code, the last heap, and the order there.
const ROWS: [(&str, u64, usize); 16] = [
    ("0.07", 33, 638),
    ("0.04", 44, 864),
    ("0.045", 42, 576),
    ("0.055", 36, 746),
    ("0.127", 13, 532),
    ("0.142", 33, 472),
    ("0.145", 75, 186),
    ("0.16", 17, 434),
    ("0.177", 25, 550),
    ("0.26", 60, 420),
    ("4.7", 45, 810),
    ("0.35", 33, 3078),
    ("0.54", 80, 384),
    ("0.644", 8000, 172),
    ("0.156", 8000, 34),
    ("0.56", 8000, 66),
];

fn quotients(criterion: &mut Criterion) {
    for (name, verify) in [("unchecked", false), ("checked", true)] {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_secs(2));
        for (code, max_heap, order) in ROWS {
            let game: HeapGame = code.parse().unwrap();
            let search = Search::heaps(&game).max_heap(max_heap).verify(verify);
            group.bench_function(format!("{code} to {max_heap}"), |bencher| {
                bencher.iter(|| {
                    let analysis = search.run(&Budget::default()).unwrap();
                    assert_eq!(
                        (analysis.quotient.order(), analysis.verified),
                        (order, verify)
                    );
                });
            });
        }
        group.finish();
    }
}

criterion_group!(benches, quotients);
criterion_main!(benches);
