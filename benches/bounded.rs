//! The bitset engine beside the oracle, and the search for the fewest separating tests.

use criterion::{Criterion, criterion_group, criterion_main};
use misere::bounded::Universe;
use misere::solve::{self, ClassEngine};
use misere::{Budget, HeapGame};

/// Every run must fit in this, or it fails its check.
const MAX_MEMORY: usize = 2 << 30;

fn classes(criterion: &mut Criterion) {
    use ClassEngine::{Bitset, Oracle, Quotient};

    let budget = Budget::default().with_max_memory(MAX_MEMORY);
    for (name, game, (max_heap, position_heaps, test_heaps), count, engines) in [
        (
            "dawson-9-4-4",
            HeapGame::dawsons_chess(),
            (9, 4, 4),
            12,
            &[Oracle, Bitset, Quotient][..],
        ),
        (
            "kayles-12-4-4",
            HeapGame::kayles(),
            (12, 4, 4),
            24,
            &[Bitset, Quotient],
        ),
        (
            "dawson-16-4-3",
            HeapGame::dawsons_chess(),
            (16, 4, 3),
            24,
            &[Bitset, Quotient],
        ),
    ] {
        let universe = Universe::heaps(max_heap, position_heaps, test_heaps).unwrap();
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10);
        for &engine in engines {
            group.bench_function(format!("{engine:?}").to_lowercase(), |bencher| {
                bencher.iter(|| {
                    let found = solve::classes(&game, &universe, Some(engine), &budget).unwrap();
                    assert_eq!(
                        (found.classes.count().at_least(), found.stopped_by),
                        (count, None)
                    );
                });
            });
        }
    }
}

fn questions(criterion: &mut Criterion) {
    let (universe, budget) = (Universe::heaps(9, 4, 4).unwrap(), Budget::default());
    let mut group = criterion.benchmark_group("questions");
    for (name, minimum) in [("dawsons-chess", 7), ("kayles", 9), ("nim", 16)] {
        let classes = universe
            .classes(&name.parse::<HeapGame>().unwrap(), &budget)
            .unwrap();
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let questions = classes.matrix().questions(&budget);
                assert_eq!(questions.minimum().map(<[usize]>::len), Some(minimum));
            });
        });
    }
}

criterion_group!(benches, classes, questions);
criterion_main!(benches);
