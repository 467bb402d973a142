//! `misere check`.

use itertools::Itertools;
use misere::crosscheck::{self, Crosscheck, DEFAULT_PATIENCE, Tally};
use misere::rules::{AnyPart, AnyRuleset, Pass};
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input::{self, PassArg};
use crate::report::{Report, Sheet};

/// Hold every engine against exhaustive search, on all the positions in a range
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  misere check dawsons-chess --max-heap 9 --position-heaps 4
  misere check nim --max-heap 7 --position-heaps 3 --normal --pass held
  misere check my-rules.toml --random 200")]
pub struct Args {
    #[command(flatten)]
    range: Range,
}

/// The positions that `check` and `judge` go through.
#[derive(Debug, clap::Args)]
pub struct Range {
    #[arg(help = input::RULESET_HELP)]
    ruleset: String,
    /// The largest heap (not needed where the rules list their parts)
    #[arg(long, value_name = "H", value_parser = input::whole::<u64>, allow_negative_numbers = true)]
    max_heap: Option<u64>,
    /// The most heaps in a position
    #[arg(long, value_name = "A", default_value_t = 3, value_parser = input::whole::<usize>, allow_negative_numbers = true)]
    position_heaps: usize,
    /// Give each position one pass
    #[arg(long, value_name = "KIND")]
    pass: Option<PassArg>,
    /// Also try this many random positions, with up to twice as many heaps
    #[arg(long, value_name = "COUNT", default_value_t = 0, value_parser = input::whole::<u64>, allow_negative_numbers = true)]
    random: u64,
    /// The seed of the random positions
    #[arg(long, default_value_t = 0, value_parser = input::whole::<u64>, allow_negative_numbers = true)]
    seed: u64,
}

impl Range {
    pub fn ruleset(&self) -> Result<AnyRuleset, Failure> {
        input::ruleset(&self.ruleset)
    }

    pub fn crosscheck<'a>(
        &self,
        rules: &'a AnyRuleset,
        context: &Context,
    ) -> Result<Crosscheck<&'a AnyRuleset, AnyPart>, Failure> {
        let parts = input::parts(rules, self.max_heap)?;
        // One slow engine or reply must not use up the time of the whole run.
        let half = context.timeout.map(|timeout| timeout / 2);
        Ok(Crosscheck::new(rules, parts)
            .max_parts(self.position_heaps)
            .random(self.random, self.position_heaps.saturating_mul(2))
            .seed(self.seed)
            .convention(context.convention())
            .pass(self.pass.map(Pass::from))
            .patience(half.map_or(DEFAULT_PATIENCE, |half| half.min(DEFAULT_PATIENCE))))
    }
}

/// The exit code for a report, or the failure if the fault is in the rules or the request.
pub fn exit(found: &crosscheck::Report<AnyPart>) -> Result<Exit, Failure> {
    match found.stopped() {
        _ if found.disagreements() > 0 => Ok(Exit::CheckFailed),
        Some(error) if error.is_exhaustion() => Ok(Exit::OutOfBudget),
        Some(error) => Err(error.clone().into()),
        None if found.passed() => Ok(Exit::Answered),
        None => Err(Failure::bad_input(
            "nothing in this range can be checked; raise --max-heap or --position-heaps",
        )),
    }
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let rules = self.range.ruleset()?;
        let check = self.range.crosscheck(&rules, context)?;
        let found = check.budget(&context.budget()).engines();
        let exit = exit(&found)?;
        let json = json!({
            "positions": found.positions(),
            "disagreements": found.disagreements(),
            "engines": found.tallies().iter().map(engine_json).collect_vec(),
            "stopped": found.stopped().map(ToString::to_string),
        });
        context.emit(&json, || report(&found, context))?;
        Ok(exit)
    }
}

fn engine_json(tally: &Tally<AnyPart>) -> Value {
    let counterexample = tally.counterexample.as_ref().map(|found| {
        json!({
            "position": found.position,
            "kind": found.fault,
            "answer": found.answer,
            "expected": found.expected,
            "line": found.line,
        })
    });
    json!({
        "name": tally.name,
        "checked": tally.checked,
        "declined": tally.declined,
        "disagreements": tally.disagreements,
        "reason": tally.reason,
        "counterexample": counterexample,
    })
}

fn report(found: &crosscheck::Report<AnyPart>, context: &Context) -> Report {
    let mut report = Report::default();
    report.line(found.summary());
    let mut sheet = Sheet::new(
        format!(
            "Engines against the oracle, in {} play",
            context.convention()
        ),
        ["engine", "checked", "wrong", "declined", "why"],
    );
    for tally in found.tallies() {
        sheet.row([
            tally.name,
            &tally.checked.to_string(),
            &tally.disagreements.to_string(),
            &tally.declined.to_string(),
            tally.reason.as_deref().unwrap_or_default(),
        ]);
    }
    if !found.tallies().is_empty() {
        report.sheet(sheet);
    }
    report
}
