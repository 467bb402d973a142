//! What the integration tests share.
#![allow(dead_code, reason = "each test program uses only some of this")]

pub mod certificates;

use std::fmt::Display;

use misere::{Budget, HeapGame};
use proptest::test_runner::{Config, RngSeed};

pub fn game(code: &str) -> HeapGame {
    code.parse().unwrap()
}

/// Property tests are seeded, so that a failure in CI can be replayed.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x0137),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Compares `text` with `snapshots/NAME.snap`.
pub fn snapshot(name: &str, text: impl Display) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text.to_string()));
}

/// Recomputes a table, holds it against its published figures, and then against its snapshot.
pub fn assert_table(name: &str) {
    let table = misere::tables::recipe(name)
        .unwrap()
        .compute(&Budget::default())
        .unwrap();
    assert!(!table.rows.is_empty());
    assert_eq!(
        table.mismatches().collect::<Vec<_>>(),
        [] as [&misere::tables::Row; 0]
    );
    let rows: Vec<String> = table.rows.iter().map(ToString::to_string).collect();
    snapshot(&format!("table-{name}"), rows.join("\n"));
}

/// A finished run of the program.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Standard output, which must be one JSON value.
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Runs `misere` with `arguments`, split as a shell would.
#[cfg(feature = "cli")]
pub fn misere(arguments: &str) -> Run {
    misere_with_input(arguments, "")
}

/// Runs `misere` with `input` on standard input.
#[cfg(feature = "cli")]
pub fn misere_with_input(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_misere"))
        .args(shlex::split(arguments).unwrap())
        .env_remove("COLUMNS")
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}
