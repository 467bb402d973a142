//! Nim values as far as the proof of their period, and genera.
//!
//! With `OGSOLVE` set to the path of that program, this instead times it beside us, to the same heap.

use std::process::Command;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use misere::rules::Period;
use misere::values::{Method, MisereValues, Search};
use misere::{Budget, HeapGame};

/// Each code with its published period and the heap where that starts.
const GAMES: [(&str, u64, u64); 4] = [
    ("0.127", 4, 46_578),
    ("0.16", 149_459, 105_351),
    ("0.56", 144, 326_640),
    ("0.354", 1180, 10_061_916),
];

/// All of its methods but the naive one, which would take days on 0.354.
const OGSOLVE_METHODS: [&str; 4] = ["rc", "rcs", "rc2", "rc2s"];

/// Proves the period, checks it, and gives the last heap that was needed.
fn prove((code, period, from): (&str, u64, u64), method: Method) -> u64 {
    let game: HeapGame = code.parse().unwrap();
    let values = Search::new(&game).method(method).run(&Budget::default());
    assert_eq!(values.period(), Some(Period { period, from }));
    values.last_heap()
}

fn periods(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("period");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for game in GAMES {
        group.bench_function(game.0, |bencher| {
            bencher.iter(|| prove(game, Method::RareValues))
        });
    }
    for (name, method) in [
        ("rare values", Method::RareValues),
        ("plain", Method::Plain),
    ] {
        group.bench_function(format!("0.156, {name}"), |bencher| {
            bencher.iter(|| prove(("0.156", 349, 3479), method));
        });
    }
    group.finish();
}

fn genera(criterion: &mut Criterion) {
    criterion.bench_function("genus/kayles to 40", |bencher| {
        bencher.iter(|| {
            let values = MisereValues::heaps(&HeapGame::kayles(), 40, &Budget::default());
            assert_eq!(values.forms().len(), 41);
            assert_eq!(values.form(17).unwrap().genus().to_string(), "4^64");
        });
    });
}

/// The best of five runs, or of fewer once they have taken five seconds.
fn best_time(mut work: impl FnMut()) -> f64 {
    let first = Instant::now();
    let runs = (0..5).take_while(|_| first.elapsed() < Duration::from_secs(5));
    let times = runs.map(|_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    });
    times.fold(f64::INFINITY, f64::min)
}

fn compare_with(ogsolve: &str) {
    let mut product = 1.0;
    for game @ (code, period, from) in GAMES {
        let mut heap = 0;
        let ours = best_time(|| heap = prove(game, Method::RareValues));
        let theirs = OGSOLVE_METHODS.map(|method| {
            let time = best_time(|| {
                let arguments = [code, "-n", &heap.to_string(), "-m", method];
                let output = Command::new(ogsolve).args(arguments).output().unwrap();
                let answer = format!("period of length {period} and pre-period {from}");
                assert!(String::from_utf8_lossy(&output.stdout).contains(&answer));
            });
            (time, method)
        });
        let (time, method) = theirs
            .into_iter()
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap();
        let ratio = time / ours;
        println!(
            "{code} to heap {heap}: {ours:.3} s against {time:.3} s ({method}), {ratio:.1} times as fast"
        );
        product *= ratio;
    }
    let mean = product.powf(1.0 / GAMES.len() as f64);
    println!("geometric mean: {mean:.1} times as fast");
}

fn main() {
    if let Ok(ogsolve) = std::env::var("OGSOLVE") {
        return compare_with(&ogsolve);
    }
    let mut criterion = Criterion::default().configure_from_args();
    periods(&mut criterion);
    genera(&mut criterion);
    criterion.final_summary();
}
