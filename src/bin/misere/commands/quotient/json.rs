//! The result as JSON, and the lookup table for bots.

use indexmap::IndexSet;
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::answer::{Answer, Detail};
use super::family;

#[derive(Serialize)]
pub struct Json<'a> {
    #[serde(flatten)]
    rest: Value,
    #[serde(serialize_with = "phi")]
    phi: &'a Answer,
}

/// There can be many millions of heaps, so their names are written without being collected.
fn phi<S: Serializer>(answer: &&Answer, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(answer.phi().into_iter().map(|x| answer.names.name(x)))
}

pub fn result(answer: &Answer, detail: Detail) -> Json<'_> {
    let Answer {
        analysis, names, ..
    } = answer;
    let quotient = answer.quotient();
    let mut json = json!({
        "ruleset": answer.ruleset,
        "convention": quotient.convention(),
        "verdict": analysis.verdict,
        "heap": analysis.heap,
        "order": quotient.order(),
        "p_count": quotient.p_count(),
        "steps": analysis.steps,
        "period": quotient.period(),
        "order_at_least": analysis.order_at_least,
        "family": analysis.family.as_ref().map(|found| family::to_json(found, |part| answer.part(part))),
        "verified": analysis.verified,
        "stopped": analysis.stopped_by.map(|limit| limit.to_string()),
        "presentation": answer.presentation(detail).map(|found| found.to_string()),
        "p_set": answer.p_set(),
    });
    if let Some(parts) = &answer.part_names {
        json["parts"] = json!(parts);
    }
    if detail.structure || detail.table {
        json["elements"] = json!(answer.named(|_| true));
    }
    if detail.structure {
        let periods = names.elements().map(|x| quotient.element_period(x));
        json["idempotents"] = json!(answer.idempotents());
        json["kernel"] = json!(answer.kernel());
        json["element_periods"] = json!(periods.collect_vec());
        json["tame"] = json!(quotient.is_tame());
    }
    if detail.table {
        json["table"] = json!(answer.table());
    }
    Json {
        rest: json,
        phi: answer,
    }
}

/// An automaton that reads the parts of a position and ends in a state that tells who wins.
pub fn lookup(answer: &Answer) -> Value {
    let quotient = answer.quotient();
    let mut values = IndexSet::new();
    let row_of = answer
        .phi()
        .into_iter()
        .map(|x| values.insert_full(x).0)
        .collect_vec();
    let row = |&value| {
        quotient
            .elements()
            .map(|x| quotient.product(x, value))
            .collect_vec()
    };
    json!({
        "format": "misere-lookup/1",
        "ruleset": answer.ruleset,
        "convention": quotient.convention(),
        "usage": "Start with state = 0. For each heap n: if period is not null and n >= period.from, \
            let n = period.from + (n - period.from) % period.period; then state = rows[row_of[n]][state]. \
            The player to move loses exactly when state is in losing, so move to such a position. \
            If parts is not null, n is a part's place in it.",
        "parts": answer.part_names.as_ref().map(|names| &names[..row_of.len().min(names.len())]),
        "period": quotient.period(),
        "row_of": row_of,
        "rows": values.iter().map(row).collect_vec(),
        "losing": quotient.elements().filter(|&x| quotient.is_p(x)).collect_vec(),
    })
}
