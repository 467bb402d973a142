//! The JSON of `misere values`.

use misere::rules::{AnyPart, AnyRuleset, Period};
use misere::values::Genus;
use serde::{Serialize, Serializer};

use super::answer::{Answer, Normal};

/// A longer canonical form is given as null.
const MAX_FORM_LENGTH: usize = 1 << 16;

#[derive(Serialize)]
pub struct Json<'a> {
    ruleset: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<AnyPart>>,
    #[serde(serialize_with = "nim_values")]
    nim_values: &'a Answer,
    period: Option<Period>,
    proved_at: Option<u64>,
    misere_nim_values: Option<Vec<u64>>,
    genus: Option<Vec<&'a Genus>>,
    wild: Option<Vec<AnyPart>>,
    canonical: Option<Vec<Option<String>>>,
    stopped: Option<String>,
}

impl<'a> Json<'a> {
    pub fn new(rules: &AnyRuleset, answer: &'a Answer) -> Self {
        let has_parts = matches!(answer.normal, Normal::Parts { .. });
        let has_genus = answer.misere.is_some();
        let forms = || answer.forms().map(|(_, form)| form);
        let genera = || forms().map(|form| form.genus());
        let written = || forms().map(|form| form.notation(MAX_FORM_LENGTH)).collect();
        let (period, proved_at) = answer.proof().unzip();
        Self {
            ruleset: rules.to_string(),
            parts: has_parts.then(|| answer.entries().map(|entry| entry.part).collect()),
            nim_values: answer,
            period,
            proved_at,
            misere_nim_values: has_genus.then(|| genera().map(Genus::misere_nim_value).collect()),
            genus: has_genus.then(|| genera().collect()),
            wild: has_genus.then(|| answer.wild().collect()),
            canonical: answer.canonical.then(written),
            stopped: answer.stopped().map(|limit| limit.to_string()),
        }
    }
}

/// There can be many millions, so they are written without being collected.
fn nim_values<S: Serializer>(answer: &&Answer, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(answer.entries().map(|entry| entry.nim_value))
}
