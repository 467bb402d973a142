//! The result for people to read.

use std::iter::once;

use itertools::Itertools;
use misere::quotient::Verdict;

use super::answer::{Answer, Detail, MAX_TABLE_ORDER};
use crate::report::{Report, Sheet, counted};

/// Lists longer than this are left to `--full`.
const LONG_LIST: usize = 60;

/// The heaps of the pretending function that are printed without `--full`.
const LONG_PHI: usize = 240;

pub fn report(answer: &Answer, detail: Detail) -> Report {
    let mut report = Report::default();
    verdict(&mut report, answer);
    report.line(if answer.analysis.verified {
        "Proved for sums of any number of parts, and accepted by the independent checker."
    } else {
        "Proved for sums of any number of parts. The independent checker has not gone over it."
    });

    let generators = answer.names.generators().len();
    let presentation = match answer.presentation(detail) {
        Some(found) if detail.full || found.relations().len() <= LONG_LIST => found.to_string(),
        Some(found) => format!(
            "{generators} generators and {} relations (--full prints them)",
            found.relations().len()
        ),
        None => format!("{generators} generators (--full prints the relations)"),
    };
    report
        .line("")
        .line(format!("Presentation: {presentation}"));
    report.line(format!("P-set: {}", set(&answer.p_set(), detail)));
    if !answer.analysis.steps.is_empty() {
        report.sheet(steps(answer));
    }
    report.sheet(pretending_function(answer, detail));
    if detail.structure {
        structure(&mut report, answer, detail);
    }
    if detail.table {
        table(&mut report, answer);
    }
    report
}

fn verdict(report: &mut Report, answer: &Answer) {
    let (analysis, quotient) = (&answer.analysis, answer.quotient());
    let subject = format!(
        "the {} quotient of {}",
        quotient.convention(),
        answer.ruleset
    );
    let classes = counted(quotient.p_count(), "P-class");
    let size = format!("order {} with {classes}", quotient.order());
    let at = format!("{} {}", unit(answer), answer.part(analysis.heap));
    let known = match &answer.part_names {
        None => format!("to heap {}", quotient.last_part()),
        Some(_) => format!("on {}", counted(answer.phi().len(), "part")),
    };
    let last_finite = format!("What follows is the last exact quotient, {known}: {size}.");
    match (analysis.verdict, quotient.period()) {
        (Verdict::Solved, Some(period)) => report
            .line(format!("Solved: {subject} has {size}, for all heaps."))
            .line(format!(
                "The pretending function has period {} from heap {}; the proof needs heaps to {}.",
                period.period, period.from, analysis.heap
            )),
        (Verdict::Infinite, _) => {
            report.line(format!("Infinite: {subject} is infinite from {at} on."));
            if let Some(family) = &analysis.family {
                let sentence = family.describe(|part| answer.part(part));
                report.line(format!("For all m, n ≥ 0: {sentence}.")).line(format!(
                    "Here k×[x] is k copies of {} x. So no two values of m give equivalent positions.",
                    unit(answer)
                ));
            }
            report.line(last_finite)
        }
        (Verdict::Undecided, _) => {
            let cause = analysis
                .stopped_by
                .map_or_else(|| "the run ended".to_owned(), |limit| limit.to_string());
            report
                .line(format!(
                    "Undecided: {cause} at {at}, where {subject} has order at least {}.",
                    analysis.order_at_least
                ))
                .line(last_finite)
        }
        _ => report.line(format!("Finite: {subject} {known} has {size}.")),
    };
}

fn unit(answer: &Answer) -> &'static str {
    if answer.part_names.is_some() {
        "part"
    } else {
        "heap"
    }
}

fn set(names: &[String], detail: Detail) -> String {
    if detail.full || names.len() <= LONG_LIST {
        format!("{{{}}}", names.join(", "))
    } else {
        format!("{} elements (--full prints them)", names.len())
    }
}

fn steps(answer: &Answer) -> Sheet {
    let mut sheet = Sheet::new(
        "Where the quotient grows",
        [unit(answer), "order", "P-classes"],
    );
    for step in &answer.analysis.steps {
        sheet.row([
            answer.part(step.heap),
            step.order.to_string(),
            step.p_count.to_string(),
        ]);
    }
    sheet
}

fn pretending_function(answer: &Answer, detail: Detail) -> Sheet {
    let phi = answer.phi();
    let limit = if answer.part_names.is_some() {
        2 * LONG_LIST
    } else {
        LONG_PHI
    };
    let shown = if detail.full {
        phi.len()
    } else {
        phi.len().min(limit)
    };
    let period = answer.quotient().period();
    let title = match period {
        _ if shown < phi.len() => format!(
            "Pretending function: the first {shown} of {} values (--full prints all)",
            phi.len()
        ),
        Some(period) if period.period == 1 => {
            "Pretending function: the last value repeats for ever".to_owned()
        }
        Some(period) => format!(
            "Pretending function: the last {} values repeat for ever",
            period.period
        ),
        None => "Pretending function".to_owned(),
    };
    let values = phi[..shown]
        .iter()
        .map(|&x| answer.names.name(x))
        .collect_vec();
    if let Some(parts) = &answer.part_names {
        let mut sheet = Sheet::new(title, ["part", "element"]);
        for (part, value) in parts.iter().zip(&values) {
            sheet.row([part, value]);
        }
        return sheet;
    }
    // Rows as long as the period put each repeating value in a column of its own.
    let periods = period.map(|period| period.period as usize);
    let width = periods
        .filter(|length| (5..=14).contains(length))
        .unwrap_or(10);
    let offsets = (0..width.min(shown)).map(|offset| format!("+{offset}"));
    let mut sheet = Sheet::new(title, once("heap".to_owned()).chain(offsets));
    for (row, values) in values.chunks(width).enumerate() {
        let padded = values
            .iter()
            .cloned()
            .pad_using(width.min(shown), |_| String::new());
        sheet.row(once((row * width).to_string()).chain(padded));
    }
    sheet
}

fn structure(report: &mut Report, answer: &Answer, detail: Detail) {
    let (quotient, names) = (answer.quotient(), &answer.names);
    match quotient.is_tame() {
        Some(true) => report.line("Tame: it is the quotient of some Nim heaps."),
        Some(false) => report.line("Wild: it is not the quotient of any Nim heaps."),
        None => report,
    };
    report
        .line(format!(
            "Idempotents: {}",
            set(&answer.idempotents(), detail)
        ))
        .line(format!("Kernel: {}", set(&answer.kernel(), detail)));
    let (which, elements) = if detail.full || quotient.order() <= LONG_LIST {
        ("each element", names.elements().collect_vec())
    } else {
        (
            "each generator (--full prints all elements)",
            names.generators().collect(),
        )
    };
    let title = format!("Least index and period with x^(index+period) = x^index, for {which}");
    let mut sheet = Sheet::new(title, ["x", "index", "period"]);
    for x in elements {
        let powers = quotient.element_period(x);
        sheet.row([
            names.name(x),
            powers.index.to_string(),
            powers.period.to_string(),
        ]);
    }
    report.sheet(sheet);
}

fn table(report: &mut Report, answer: &Answer) {
    let Some(rows) = answer.table() else {
        report.line(format!(
            "The multiplication table is left out above order {MAX_TABLE_ORDER}."
        ));
        return;
    };
    let elements = answer.named(|_| true);
    let header = once("times").chain(elements.iter().map(String::as_str));
    let mut sheet = Sheet::new("Multiplication table", header);
    for (element, row) in elements.iter().zip(&rows) {
        sheet.row(once(element).chain(row));
    }
    report.sheet(sheet);
}
