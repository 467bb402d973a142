//! The census: cousins, the folder, and runs that are split, killed and damaged.

mod common;

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use itertools::Itertools;
use misere::census::{Entry, Folder, Record, Shard, octal_codes, standard_form};
use misere::oracle::Oracle;
use misere::rules::Sums;
use misere::{Budget, Convention, HeapGame, Position};
use proptest::prelude::*;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/census-1");
const AMPLE: Duration = Duration::from_secs(600);

fn game(code: &str) -> HeapGame {
    code.parse().unwrap()
}

fn record(folder: &Folder, code: &str) -> Record {
    match folder.entry(&game(code)) {
        Entry::Done(record) => record,
        entry => panic!("{code}: {entry:?}"),
    }
}

fn create(path: &Path, codes: &str) -> Folder {
    let games = codes.split(' ').map(game).collect();
    Folder::create(path, games, Convention::Misere, Shard::WHOLE).unwrap()
}

/// Runs the census in this process, and gives the codes that it had to work on.
fn fill(folder: &Folder, budget: &Budget) -> String {
    let attempted = Mutex::new(Vec::new());
    let attempt = |game: &HeapGame, cousin: Option<&HeapGame>| {
        attempted.lock().unwrap().push(game.to_string());
        folder
            .compute(game, cousin, AMPLE, budget)
            .map_err(|error| error.to_string())
    };
    folder.run(Shard::WHOLE, 2, AMPLE, budget, attempt).unwrap();
    attempted.into_inner().unwrap().iter().sorted().join(" ")
}

#[test]
fn three_digits_are_575_codes() {
    let codes = octal_codes(3).unwrap();
    assert_eq!((codes.len(), codes.iter().unique().count()), (575, 575));
    assert_eq!(
        [0, 510, 511, 574].map(|at| codes[at].to_string()),
        ["0.001", "0.777", "4.0", "4.77"]
    );
    assert_eq!(octal_codes(1).unwrap().len(), 8);
    assert_eq!((octal_codes(0), octal_codes(usize::MAX)), (None, None));
}

#[test]
fn known_cousins_have_one_standard_form() {
    for (code, standard, shift) in [
        ("0.07", "0.137", 1),
        ("0.4", "0.137", 2),
        ("4.4", "0.77", 1),
        ("0.77", "0.77", 0),
        ("0.0", "0.0", 0),
        ("grundy", "grundy", 0),
        ("0.0[3]", "0.0[3]", 0),
        ("sub:1000000000000", "sub:1000000000000", 0),
    ] {
        assert_eq!(
            standard_form(&game(code)),
            (game(standard), shift),
            "{code}"
        );
    }
}

proptest! {
    #![proptest_config(common::seeded(100))]

    #[test]
    fn a_code_plays_as_its_standard_form(code in "[048C]\\.[02468ACE][0-9A-F]{0,3}", normal: bool) {
        let (standard, shift) = standard_form(&game(&code));
        let convention = Convention::BOTH[usize::from(normal)];
        let oracle = |game| Oracle::new(Sums(game), convention, &Budget::default());
        let (mut own, mut cousin) = (oracle(game(&code)), oracle(standard));
        for position in Position::all(1..=shift + 7, 3) {
            let shifted = Position::heaps(position.parts().iter().map(|heap| heap.saturating_sub(shift)));
            prop_assert_eq!(own.outcome(&position), cousin.outcome(&shifted), "{}", position);
        }
    }
}

#[test]
fn a_cousin_gets_the_result_that_its_own_run_would_give() {
    let scratch = tempfile::tempdir().unwrap();
    let groups = [
        "0.77 4.4 0.44 0.044",
        "0.13 0.02 0.03",
        "0.01 0.001 0.1",
        "0.3 0.2",
    ];
    let folder = create(scratch.path(), &groups.join(" "));
    fill(&folder, &Budget::default());
    let alone = create(&scratch.path().join("alone"), &groups.join(" "));
    let mut borrowed = 0;
    for code in groups.iter().flat_map(|group| group.split(' ')) {
        alone
            .compute(&game(code), None, AMPLE, &Budget::default())
            .unwrap();
        let mut shared = record(&folder, code);
        borrowed += usize::from(shared.cousin.take().is_some());
        assert_eq!(shared, record(&alone, code));
    }
    let forms = folder
        .games(Shard::WHOLE)
        .into_iter()
        .map(|game| standard_form(game).0);
    assert_eq!(borrowed, 12 - forms.unique().count());
    assert!(borrowed >= 6);
}

#[test]
fn only_a_larger_budget_reruns_an_undecided_game() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = create(scratch.path(), "0.3 0.07 0.137");
    let memory = |bytes| Budget::default().with_max_memory(bytes);
    assert_eq!(fill(&folder, &memory(200_000)), "0.07 0.137 0.3");
    let (kayles, chess) = (record(&folder, "0.07"), record(&folder, "0.137"));
    assert!(!kayles.is_decided());
    assert_eq!(
        (kayles.heap, kayles.cousin.as_deref()),
        (chess.heap + 1, Some("0.137"))
    );
    assert_eq!(fill(&folder, &memory(200_000)), "");
    assert_eq!(fill(&folder, &memory(300_000)), "0.07 0.137");
}

#[test]
fn shards_share_out_the_games_and_keep_cousins_together() {
    let scratch = tempfile::tempdir().unwrap();
    let games = octal_codes(3).unwrap();
    let folder = Folder::create(
        scratch.path(),
        games.clone(),
        Convention::Misere,
        Shard::WHOLE,
    )
    .unwrap();
    let shards = (1..=7)
        .map(|number| folder.games(format!("{number}/7").parse().unwrap()))
        .collect_vec();
    assert!(
        shards
            .iter()
            .flatten()
            .copied()
            .sorted()
            .eq(games.iter().sorted())
    );
    let forms = shards
        .iter()
        .flat_map(|games| games.iter().map(|game| standard_form(game).0).unique());
    assert!(forms.collect_vec().iter().all_unique());
    for text in ["0/3", "4/3", "1/0", "1", "1/2/3", "-1/2", "½"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn the_sample_folder_is_still_read() {
    let folder = Folder::open(Path::new(SAMPLE)).unwrap();
    assert_eq!(
        folder.verify(Shard::WHOLE, 1, &Budget::default()),
        vec![Ok(None); 3]
    );
    common::snapshot("census-atlas", folder.atlas());
    assert!(
        folder
            .atlas()
            .contains("| 0.123 | solved | 23 | 20 | 5 from 5 |")
    );
}

#[cfg(feature = "cli")]
mod command {
    use std::fs;

    use serde_json::json;

    use super::common::{Run, misere, misere_with_input};
    use super::*;

    /// Nine solved games in several groups.
    const CODES: &str = "0.123\n0.75\n0.34\n0.3\n0.2\n0.13\n0.03\n0.71\nsub:1,3,4\n";

    fn census(codes: &str, out: &Path, more: &str) -> Run {
        misere_with_input(
            &format!("census --codes - --out {out:?} --json {more}"),
            codes,
        )
    }

    fn atlas(path: &Path) -> String {
        misere(&format!("census --atlas {path:?}")).stdout
    }

    fn edit(path: &Path, from: &str, to: &str) {
        let text = fs::read_to_string(path).unwrap();
        assert!(text.contains(from), "{text}");
        fs::write(path, text.replace(from, to)).unwrap();
    }

    #[test]
    fn every_game_gets_a_result_and_a_certificate() {
        let out = tempfile::tempdir().unwrap();
        let codes = "\u{feff}# Three games\r\n0,13\r\n\r\n.02 # its cousin\r\n0.130\r\nNim";
        let run = census(codes, out.path(), "--timeout 600 --max-memory 1M --jobs 2");
        let counts =
            json!({ "solved": 2, "infinite": 0, "undecided": 1, "failed": 0, "missing": 0 });
        assert_eq!((run.code, &run.json()["counts"]), (0, &counts));
        for code in ["0.13", "0.02", "0.[3]"] {
            let path = out.path().join(format!("certificates/{code}.json"));
            assert_eq!(misere(&format!("verify {path:?}")).code, 0);
        }
        assert_eq!(census("0.3", out.path(), "").code, 2);
        assert_eq!(census(codes, out.path(), "--normal").code, 2);
    }

    #[test]
    fn one_failure_does_not_end_the_run_and_is_tried_again() {
        let out = tempfile::tempdir().unwrap();
        let obstacle = out.path().join("certificates/0.123.json");
        fs::create_dir_all(&obstacle).unwrap();
        let run = census(CODES, out.path(), "");
        let json = run.json();
        assert_eq!(
            (
                run.code,
                &json["counts"]["solved"],
                &json["faults"][0]["code"]
            ),
            (1, &json!(8), &json!("0.123"))
        );
        fs::remove_dir(obstacle).unwrap();
        let run = census(CODES, out.path(), "");
        assert_eq!((run.code, &run.json()["counts"]["solved"]), (0, &json!(9)));
    }

    #[test]
    fn checking_a_folder_finds_each_kind_of_damage() {
        let out = tempfile::tempdir().unwrap();
        census(CODES, out.path(), "");
        let verify = |more| misere(&format!("census --verify {:?} --json {more}", out.path()));
        assert_eq!(
            (verify("").code, &verify("--jobs 2").json()["accepted"]),
            (0, &json!(9))
        );
        assert_eq!(verify("--timeout 0").code, 3);

        let file = |name| out.path().join(name);
        edit(
            &file("certificates/0.123.json"),
            "\"phi\":[0,1,0",
            "\"phi\":[0,1,1",
        );
        edit(
            &file("results/0.75.json"),
            "\"order\":8,\"p_count\":2,\"steps\"",
            "\"order\":9,\"p_count\":2,\"steps\"",
        );
        fs::remove_file(file("certificates/0.34.json")).unwrap();
        fs::copy(file("certificates/0.2.json"), file("certificates/0.3.json")).unwrap();
        fs::write(file("results/0.13.json"), "{").unwrap();
        fs::remove_file(file("results/0.71.json")).unwrap();
        let run = verify("");
        let json = run.json();
        let codes = json["faults"]
            .as_array()
            .unwrap()
            .iter()
            .map(|fault| fault["code"].as_str().unwrap());
        assert_eq!(
            (run.code, codes.collect_vec().join(" ").as_str()),
            (1, "0.123 0.75 0.34 0.3 0.13 0.71")
        );
    }

    #[test]
    fn a_merge_notices_missing_and_conflicting_shards() {
        let scratch = tempfile::tempdir().unwrap();
        let at = |name: &str| scratch.path().join(name);
        census(CODES, &at("whole"), "");
        for number in ["1", "2", "3"] {
            assert_eq!(
                census(CODES, &at(number), &format!("--shard {number}/3")).code,
                0
            );
        }
        let merge = |shards: &[&str], out| {
            let shards = shards
                .iter()
                .map(|name| format!("{:?}", at(name)))
                .join(" ");
            misere(&format!(
                "census --merge {shards} --out {:?} --json",
                at(out)
            ))
        };
        let partial = merge(&["1", "3"], "merged");
        assert_eq!(
            (partial.code, &partial.json()["missing_shards"]),
            (1, &json!(["2/3"]))
        );
        assert_eq!(merge(&["2"], "merged").code, 0);
        assert_eq!(atlas(&at("merged")), atlas(&at("whole")));

        // A run that stopped early is no conflict, and gives way to one that finished.
        census(CODES, &at("hasty"), "--timeout 0");
        assert_ne!(atlas(&at("hasty")), atlas(&at("whole")));
        assert_eq!(merge(&["hasty", "1", "2", "3"], "bettered").code, 0);
        assert_eq!(atlas(&at("bettered")), atlas(&at("whole")));

        edit(&at("1/results/0.123.json"), "\"from\":5", "\"from\":6");
        for run in [
            merge(&["1", "whole"], "twice"),
            merge(&["1", "2", "3"], "once"),
        ] {
            assert_eq!(
                (run.code, &run.json()["conflicts"][0]["code"]),
                (1, &json!("0.123"))
            );
        }
        census("0.3", &at("other"), "");
        assert_eq!(merge(&["2", "other"], "mixed").code, 1);
    }

    #[test]
    fn bad_requests_are_refused() {
        let out = tempfile::tempdir().unwrap();
        assert!(
            census("0.3\n0.3x", out.path(), "")
                .stderr
                .contains("line 2")
        );
        assert_eq!(census("# nothing", out.path(), "").code, 2);
        for arguments in [
            "--digits 0",
            "--digits 7",
            "--digits 1 --shard 3/2",
            "--digits 1 --jobs 0",
            "",
        ] {
            assert_eq!(
                misere(&format!("census {arguments} --out {:?}", out.path())).code,
                2,
                "{arguments}"
            );
        }
        assert_eq!(misere(&format!("census --verify {:?}", out.path())).code, 2);
    }

    #[cfg(target_os = "linux")]
    mod processes {
        use std::process::{Child, Command, Stdio};
        use std::thread::sleep;

        use rustix::process::{Pid, Signal, kill_process};

        use super::*;

        const PROGRAM: &str = env!("CARGO_BIN_EXE_misere");

        fn start(scratch: &Path, codes: &str) -> Child {
            fs::write(scratch.join("codes"), codes).unwrap();
            let arguments = "census --codes codes --out out --timeout 60 --json".split(' ');
            Command::new(PROGRAM)
                .args(arguments)
                .current_dir(scratch)
                .stdout(Stdio::piped())
                .spawn()
                .unwrap()
        }

        fn eventually<T>(mut poll: impl FnMut() -> Option<T>) -> T {
            let patiently = |_| {
                poll().or_else(|| {
                    sleep(Duration::from_millis(5));
                    None
                })
            };
            (0..6000).find_map(patiently).expect("it never happened")
        }

        /// The worker of `census` that is on Nim, which no time limit is enough for.
        fn endless_worker(census: &Child) -> i32 {
            let is_it = |pid: &i32| {
                let read =
                    |name| fs::read_to_string(format!("/proc/{pid}/{name}")).unwrap_or_default();
                read("status").contains(&format!("\nPPid:\t{}\n", census.id()))
                    && read("cmdline").contains("0.[3]")
            };
            eventually(|| {
                let names = fs::read_dir("/proc")
                    .unwrap()
                    .flatten()
                    .map(|entry| entry.file_name());
                names
                    .filter_map(|name| name.to_str()?.parse().ok())
                    .find(is_it)
            })
        }

        fn signal(pid: i32, signal: Signal) {
            kill_process(Pid::from_raw(pid).unwrap(), signal).unwrap();
        }

        fn counts(census: Child) -> (Option<i32>, serde_json::Value) {
            let output = census.wait_with_output().unwrap();
            let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            let counts = ["solved", "failed", "missing"].map(|state| json["counts"][state].clone());
            (output.status.code(), json!(counts))
        }

        #[test]
        fn a_killed_worker_fails_only_its_own_game() {
            let scratch = tempfile::tempdir().unwrap();
            let census = start(scratch.path(), "nim\n0.3");
            signal(endless_worker(&census), Signal::KILL);
            assert_eq!(counts(census), (Some(1), json!([1, 1, 0])));
        }

        #[test]
        fn an_interrupted_census_records_nothing_for_the_game_in_hand() {
            let scratch = tempfile::tempdir().unwrap();
            let census = start(scratch.path(), "0.3\nnim");
            endless_worker(&census);
            signal(census.id() as i32, Signal::INT);
            assert_eq!(counts(census), (Some(3), json!([1, 0, 1])));
        }

        #[test]
        fn no_worker_outlives_a_killed_census() {
            let scratch = tempfile::tempdir().unwrap();
            let mut census = start(scratch.path(), "nim");
            let worker = endless_worker(&census);
            census.kill().unwrap();
            census.wait().unwrap();
            let has_ended = || {
                fs::read(format!("/proc/{worker}/cmdline"))
                    .unwrap_or_default()
                    .is_empty()
            };
            eventually(|| has_ended().then_some(()));
        }

        #[test]
        fn a_census_killed_again_and_again_ends_with_the_same_results() {
            let scratch = tempfile::tempdir().unwrap();
            let (out, whole) = (scratch.path().join("out"), scratch.path().join("whole"));
            let mut solved = 0;
            for pause in 1..=15 {
                let mut census = start(scratch.path(), CODES);
                sleep(Duration::from_millis(2 * pause));
                census.kill().unwrap();
                census.wait().unwrap();
                let table = atlas(&out);
                assert!(
                    !table.contains("failed") && table.matches("solved").count() >= solved,
                    "{table}"
                );
                solved = table.matches("solved").count();
            }
            assert_eq!(
                counts(start(scratch.path(), CODES)),
                (Some(0), json!([9, 0, 0]))
            );
            census(CODES, &whole, "");
            assert_eq!(atlas(&out), atlas(&whole));
            assert_eq!(misere(&format!("census --verify {out:?}")).code, 0);
        }

        #[test]
        #[ignore = "needs GNU Parallel"]
        fn shards_run_under_gnu_parallel() {
            let scratch = tempfile::tempdir().unwrap();
            fs::write(scratch.path().join("codes"), CODES).unwrap();
            let shards = "parallel $0 census --codes codes --shard {}/3 --out";
            let script = format!(
                "{shards} shard-{{}} ::: 1 2 3 && $0 census --merge shard-* --out merged && \
                 {shards} shared ::: 1 2 3 && $0 census --verify merged && $0 census --verify shared"
            );
            let run = Command::new("sh")
                .args(["-c", &script, PROGRAM])
                .current_dir(&scratch)
                .output()
                .unwrap();
            assert!(run.status.success(), "{run:?}");
            let merged = atlas(&scratch.path().join("merged"));
            assert_eq!(merged.matches("solved").count(), 9);
            assert_eq!(merged, atlas(&scratch.path().join("shared")));
        }
    }
}
