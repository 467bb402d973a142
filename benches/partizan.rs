//! Benchmarks of partizan values and misère comparison. Each checks its answer.

use criterion::{Criterion, criterion_group, criterion_main};
use misere::partizan::{Forms, Universe, Values};
use misere::rules::partizan::BoardGame;
use misere::{Budget, Position};

/// Each run starts from an empty arena.
fn domineering(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("domineering");
    group.sample_size(10);
    let game = BoardGame::Domineering;
    for (size, published) in [("4x5", "1"), ("5x5", "0")] {
        let position = Position::new([game.board(size).unwrap()]);
        group.bench_function(size, |bencher| {
            bencher.iter(|| {
                let mut values = Values::new(&Budget::default());
                let value = values.of_position(&game, &position).unwrap();
                assert_eq!(values.text(value).unwrap(), published);
            });
        });
    }
    group.finish();
}

fn birthdays(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("born by day 3");
    group.sample_size(10);
    group.bench_function("values", |bencher| {
        bencher.iter(|| {
            let born = Values::new(&Budget::default()).born_by(3);
            assert_eq!(born.unwrap().len(), 1474);
        });
    });
    group.bench_function("misere dicots", |bencher| {
        bencher.iter(|| {
            let born = Forms::new(&Budget::default()).born_by(3, Universe::Dicot);
            assert_eq!(born.unwrap().len(), 1268);
        });
    });
    group.finish();
}

criterion_group!(benches, domineering, birthdays);
criterion_main!(benches);
