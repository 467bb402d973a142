//! The report of `misere values`.

use itertools::Itertools;
use misere::rules::{AnyRuleset, Period};
use misere::values::CanonicalForm;

use super::answer::{Answer, Entry, Normal};
use crate::failure::Failure;
use crate::report::{Report, Sheet};

/// A list of more parts than this is cut to [`SHOWN_WHEN_CUT`].
const MAX_SHOWN: usize = 10_001;
const SHOWN_WHEN_CUT: usize = 200;
/// The most wild parts that are named in the first lines.
const MAX_NAMED: usize = 40;
/// A longer canonical form is described, not written.
const MAX_FORM_LENGTH: usize = 72;
const HEAPS_IN_A_ROW: usize = 10;

pub fn report(rules: &AnyRuleset, answer: &Answer) -> Report {
    let count = answer.entries().count();
    let shown = if count > MAX_SHOWN {
        SHOWN_WHEN_CUT
    } else {
        count
    };
    let noun = match answer.normal {
        Normal::Heaps { .. } => "heap",
        Normal::Parts { .. } => "part",
    };
    let mut report = Report::default();
    if answer.misere.is_some() {
        report.line(wildness(answer, noun));
    }
    report.line(nim_value_summary(rules, answer, count));
    if let Some(limit) = answer.stopped() {
        report.line(format!("Stopped early: {}.", Failure::from(limit).message));
    }
    let entries = answer.entries().take(shown);
    report.sheet(match (&answer.normal, &answer.misere) {
        (Normal::Heaps { .. }, None) => grid(entries),
        _ => list(answer, noun, entries),
    });
    if shown < count {
        report.line(format!(
            "These are the first {shown} of {count} {noun}s; --json lists them all."
        ));
    }
    if let Normal::Heaps {
        values,
        max_heap: Some(heap),
        ..
    } = &answer.normal
        && let Some(value) = values.value(*heap).filter(|_| *heap >= shown as u64)
    {
        report.line(format!("Heap {heap} has nim value {value}."));
    }
    report
}

fn nim_value_summary(rules: &AnyRuleset, answer: &Answer, count: usize) -> String {
    if let Some((Period { period, from }, heap)) = answer.proof() {
        return format!(
            "The nim values of {rules} have period {period} from heap {from}, proved by the values to heap {heap}."
        );
    }
    match &answer.normal {
        Normal::Heaps {
            values,
            can_prove_period,
            ..
        } => {
            let period = if *can_prove_period {
                "They prove no period"
            } else {
                "No period can be proved for a code with a repeating tail"
            };
            let last = values.last_heap();
            format!("The nim values of {rules} are exact to heap {last}. {period}.")
        }
        Normal::Parts { .. } => {
            format!("The nim values of {rules} are exact for the parts listed, {count} in all.")
        }
    }
}

fn wildness(answer: &Answer, noun: &str) -> String {
    let (searched, wild) = (answer.forms().count(), answer.wild().count());
    let scope = match (&answer.normal, searched) {
        (_, 0) => return format!("No {noun} was searched for its genus."),
        (Normal::Heaps { .. }, _) => format!("searched to heap {}", searched - 1),
        (Normal::Parts { .. }, _) => format!("{searched} searched"),
    };
    let named = answer.wild().take(MAX_NAMED).join(", ");
    match wild {
        0 => format!("Wild {noun}s ({scope}): none."),
        1..=MAX_NAMED => format!("Wild {noun}s ({scope}): {named}."),
        _ => format!(
            "Wild {noun}s ({scope}): {named} and {} more.",
            wild - MAX_NAMED
        ),
    }
}

fn grid<'a>(heaps: impl Iterator<Item = Entry<'a>>) -> Sheet {
    let offsets = (0..HEAPS_IN_A_ROW).map(|offset| format!("+{offset}"));
    let mut sheet = Sheet::new("Nim values", ["heap".to_owned()].into_iter().chain(offsets));
    let values = heaps.map(|entry| entry.nim_value).collect_vec();
    for (first, row) in (0..)
        .step_by(HEAPS_IN_A_ROW)
        .zip(values.chunks(HEAPS_IN_A_ROW))
    {
        let cells = [first].into_iter().chain(row.iter().copied());
        let cells = cells.map(|number| number.to_string());
        sheet.row(cells.pad_using(HEAPS_IN_A_ROW + 1, |_| String::new()));
    }
    sheet
}

fn list<'a>(answer: &Answer, noun: &str, entries: impl Iterator<Item = Entry<'a>>) -> Sheet {
    let mut header = vec![noun, "nim value"];
    if answer.misere.is_some() {
        header.extend(["misère nim value", "genus", "kind"]);
    }
    header.extend(answer.canonical.then_some("canonical form"));
    let mut sheet = Sheet::new("Values", &header);
    for entry in entries {
        let mut cells = vec![entry.part.to_string(), entry.nim_value.to_string()];
        if let Some(form) = entry.form {
            let genus = form.genus();
            let kind = if genus.is_tame() { "tame" } else { "wild" };
            cells.extend([
                genus.misere_nim_value().to_string(),
                genus.to_string(),
                kind.to_owned(),
            ]);
            cells.extend(answer.canonical.then(|| written(form)));
        }
        cells.resize(header.len(), "?".to_owned());
        sheet.row(cells);
    }
    sheet
}

fn written(form: CanonicalForm<'_>) -> String {
    form.notation(MAX_FORM_LENGTH).unwrap_or_else(|| {
        let (day, options) = (form.birthday(), form.options().len());
        format!("(long: birthday {day}, options {options})")
    })
}
