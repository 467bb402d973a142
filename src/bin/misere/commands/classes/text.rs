//! The findings for people.

use std::fmt::Display;
use std::iter::once;

use itertools::Itertools;
use misere::bounded::{BoundedCount, Classes, Questions, Universe};
use misere::rules::{AnyPart, AnyRuleset, Pass};

use super::findings::{Findings, Separation};
use crate::failure::Failure;
use crate::report::{Report, Sheet};

pub fn report(rules: &AnyRuleset, asked: &Universe<AnyPart>, findings: &Findings) -> Report {
    let (classes, universe) = (&findings.classes, findings.classes.universe());
    let count = classes.count().at_least();
    let noun = if rules.heap_game().is_some() {
        "heap"
    } else {
        "part"
    };
    let mut report = Report::default();
    report.line(format!(
        "{} in a bounded universe: a lower bound on the order of the quotient.",
        counted(count, "class")
    ));
    if let Some(limit) = findings.stopped_by {
        report.line(format!("Unfinished: {}.", Failure::from(limit).message));
    }
    if universe != asked {
        report.line(format!(
            "This is only a corner of the universe asked for, which {}.",
            cost(asked)
        ));
    }
    report.line(format!("{rules}, {}.", setting(universe, noun)));
    report.line(format!(
        "{} of at most {}, against {} of at most {}: {}, by {}.",
        counted(universe.positions(), "position"),
        counted(universe.position_parts(), noun),
        counted(universe.tests(), "test"),
        universe.test_parts(),
        counted(universe.outcomes(), "outcome"),
        findings.engine,
    ));
    if let Some(separation) = &findings.separation {
        report.line(separation_line(separation));
    }
    if let Some((tests, told_apart)) = &findings.told_apart {
        let tests = tests.iter().join(", ");
        report.line(format!(
            "The tests {tests} tell apart {told_apart} of the {count}."
        ));
    }
    report.sheet(class_sheet(classes));
    match (&findings.product, findings.closes) {
        (Some(product), _) => report.sheet(product_sheet(product)),
        (None, Some(true)) => report.line("The product table closes: --product gives it."),
        (None, Some(false)) => report.line("The product table does not close within these bounds."),
        (None, None) => &mut report,
    };
    if let Some(grid) = &findings.grid {
        report.sheet(grid_sheet(grid, universe.test_parts(), noun));
    }
    if let Some(staircase) = &findings.staircase {
        report.sheet(staircase_sheet(staircase, universe.parts(), noun));
    }
    if let Some(questions) = &findings.questions {
        add_questions(&mut report, questions, findings);
    }
    report
}

fn setting(universe: &Universe<AnyPart>, noun: &str) -> String {
    let parts = match (noun, universe.parts().len()) {
        ("heap", last) => format!("heaps up to {last}"),
        (_, count) => counted(count, noun),
    };
    let pass = match universe.pass() {
        None => "",
        Some(Pass::Held) => " with a held pass",
        Some(_) => " with a free pass",
    };
    format!("{parts}, {} play{pass}", universe.convention())
}

fn cost(universe: &Universe<AnyPart>) -> String {
    let sums = counted(universe.sums(), "different sum");
    match (universe.sums(), universe.least_memory() >> 20) {
        (usize::MAX, _) => "has too many sums to count".to_owned(),
        (_, 0) => format!("has {sums}"),
        (_, mebibytes) => format!("has {sums} and needs over {} MiB", grouped(mebibytes)),
    }
}

fn separation_line(separation: &Separation) -> String {
    let [x, y] = &separation.positions;
    match separation.test.as_ref().zip(separation.outcomes) {
        Some((test, [first, second])) => format!(
            "The test {test} tells {x} from {y}: {} is {first}, and {} is {second}.",
            x + test,
            y + test
        ),
        None => format!("No test of this universe tells {x} from {y}; a larger one may."),
    }
}

fn class_sheet(classes: &Classes<AnyPart>) -> Sheet {
    let mut sheet = Sheet::new(
        "Classes",
        ["class", "least position", "outcome", "positions"],
    );
    let sizes = classes.matrix().class_sizes();
    for (class, least) in classes.representatives().iter().enumerate() {
        sheet.row([
            &class as &dyn Display,
            least,
            &classes.outcome(class),
            &sizes[class],
        ]);
    }
    sheet
}

fn product_sheet(product: &[Vec<usize>]) -> Sheet {
    let mut sheet = Sheet::new(
        "Product table: the class of a sum",
        labelled("+", 0..product.len()),
    );
    for (class, row) in product.iter().enumerate() {
        sheet.row(labelled(class, row));
    }
    sheet
}

fn grid_sheet(grid: &[Vec<BoundedCount>], test_parts: usize, noun: &str) -> Sheet {
    let title = format!("Classes by the most {noun}s in a position (rows) and in a test (columns)");
    let mut sheet = Sheet::new(title, labelled(format!("{noun}s"), 0..=test_parts));
    for (position_parts, row) in (1..).zip(grid) {
        sheet.row(labelled(
            position_parts,
            row.iter().map(|count| count.at_least()),
        ));
    }
    sheet
}

fn staircase_sheet(staircase: &[BoundedCount], parts: &[AnyPart], noun: &str) -> Sheet {
    let header = [format!("last {noun}"), "classes".to_owned()];
    let mut sheet = Sheet::new(format!("Staircase: classes as {noun}s are added"), header);
    for (count, step) in &staircase.iter().zip(parts).chunk_by(|&(count, _)| count) {
        let parts = step.map(|(_, part)| part).collect_vec();
        let ends = parts.first().into_iter().chain(parts.last());
        sheet.row(labelled(ends.dedup().join(" to "), [count.at_least()]));
    }
    sheet
}

fn add_questions(report: &mut Report, questions: &Questions, findings: &Findings) {
    let listed = |numbers: &[usize]| match numbers {
        [] => "no test".to_owned(),
        _ => format!(
            "{} ({})",
            counted(numbers.len(), "test"),
            findings.tests(numbers).iter().join(", ")
        ),
    };
    if let Some((greedy, answers)) = questions.greedy().zip(findings.answers()) {
        let header = labelled("class of", findings.tests(greedy));
        let mut sheet = Sheet::new("Outcomes beside the greedy tests", header);
        for (least, row) in findings.classes.representatives().iter().zip(answers) {
            sheet.row(labelled(least, row));
        }
        report
            .sheet(sheet)
            .line(format!("Greedy: {}.", listed(greedy)));
    }
    let at_least = questions.at_least();
    report.line(match (questions.minimum(), questions.best()) {
        (Some(minimum), _) => format!("Minimum, proved: {}.", listed(minimum)),
        (None, Some(best)) => format!(
            "Minimum, not proved: at least {at_least}, and at most {}.",
            listed(best)
        ),
        (None, None) => format!("Minimum, not proved: at least {at_least}."),
    });
    report.line(format!("Information floor: {}.", questions.floor()));
}

fn labelled(label: impl Display, cells: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    once(label.to_string())
        .chain(cells.into_iter().map(|cell| cell.to_string()))
        .collect()
}

fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(count))
}

/// A number with commas between its thousands.
fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
