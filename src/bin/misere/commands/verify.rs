//! `misere verify`.

use std::path::{Path, PathBuf};

use misere::certificate::{Certificate, Verification};
use serde_json::{Value, json};

use super::quotient::family;
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::files;
use crate::report::Report;

/// Check a certificate, using only the rules of its game
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  misere quotient kayles --certificate kayles.json
  misere verify kayles.json

The certificate names its own convention. Exit codes: 0 valid, 1 invalid, 2 not a certificate,
3 the budget ended before the check did.")]
pub struct Args {
    /// The certificate, or - for standard input
    file: PathBuf,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let certificate = read_certificate(&self.file, context)?;
        let verification = match certificate.verify(&context.budget()) {
            Ok(verification) => verification,
            Err(limit) => {
                let reason = Failure::from(limit).message;
                let json = json!({ "valid": null, "claim": certificate.claim(), "reason": reason });
                context.emit(&json, || {
                    let mut report = Report::default();
                    report.line(format!("Neither accepted nor rejected: {reason}."));
                    report
                })?;
                return Ok(Exit::OutOfBudget);
            }
        };
        context.emit(&to_json(&certificate, &verification), || {
            report(&verification)
        })?;
        Ok(if verification.is_valid() {
            Exit::Answered
        } else {
            Exit::CheckFailed
        })
    }
}

/// Reads a certificate that fits the memory limit.
pub fn read_certificate(path: &Path, context: &Context) -> Result<Certificate, Failure> {
    if path.is_dir() {
        let hint = "it is a folder; `misere census --verify` checks the folder of a census";
        return Err(files::cannot("read", path, hint));
    }
    // Parsed, a text takes a few times its own size. A tiny limit is left for the check to report.
    let text = files::read_text(path, (context.max_memory / 8).max(1 << 20))?;
    Certificate::from_json(&text).map_err(|error| Failure::bad_input(error).at(path.display()))
}

fn to_json(certificate: &Certificate, verification: &Verification) -> Value {
    let flaw = verification.flaw.as_ref();
    let counterexample = flaw.and_then(|flaw| flaw.counterexample.as_ref());
    json!({
        "valid": verification.is_valid(),
        "claim": certificate.claim(),
        "statement": verification.statement,
        "family": verification.family.as_ref().map(|found| family::to_json(found, |part| part.to_string())),
        "reason": flaw.map(|flaw| &flaw.reason),
        "counterexample": counterexample.map(|found| json!({
            "position": found.parts,
            "name": found.name,
            "claimed": found.claimed,
            "actual": found.actual(),
        })),
    })
}

fn report(verification: &Verification) -> Report {
    let mut report = Report::default();
    let Some(flaw) = &verification.flaw else {
        report
            .line(format!("Valid: {}.", verification.statement))
            .line("Proved from the rules alone, for sums of any number of parts.");
        return report;
    };
    report
        .line(format!("Invalid: {flaw}."))
        .line(format!("The claim was that {}.", verification.statement));
    if let Some(found) = &flaw.counterexample {
        report.line(format!(
            "Counterexample: {} is {}, not {}.",
            found.name,
            found.actual(),
            found.claimed
        ));
    }
    report
}
