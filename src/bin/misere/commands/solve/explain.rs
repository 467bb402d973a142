//! Why a position is won or lost, in the terms of the engine that answered.

use itertools::Itertools;
use misere::nim::{self, State, Sum};
use misere::rules::{AnyPart, AnyRuleset, Move, Pass};
use misere::solve::{Engine, Solver};
use misere::{Convention, Outcome, Position};
use serde::Serialize;

pub use super::answer::Question;
use super::answer::sum;
use crate::report::{Report, Sheet};

/// The most parts or moves that an explanation goes through.
const MAX_ROWS: usize = 40;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Explanation {
    Parity(Parity),
    Values(Terms<u64>),
    Classes(Terms<String>),
    Options {
        options: Vec<Reply>,
        more_options: bool,
    },
}

#[derive(Serialize)]
pub struct Parity {
    state: State,
    sums: Vec<Sum>,
    #[serde(skip)]
    rows: Vec<u64>,
    #[serde(skip)]
    convention: Convention,
    #[serde(skip)]
    free_pass: bool,
}

/// The value or class of each different part, and of their sum without any pass.
#[derive(Serialize)]
pub struct Terms<T> {
    parts: Vec<Term<T>>,
    more_parts: bool,
    total: T,
    #[serde(skip)]
    conclusion: String,
}

#[derive(Serialize)]
struct Term<T> {
    part: AnyPart,
    copies: usize,
    class: T,
}

/// A move, and the outcome of the position that it leaves.
#[derive(Serialize)]
pub struct Reply {
    #[serde(flatten)]
    played: Move<AnyPart>,
    /// `None` if the budget ended first.
    outcome: Option<Outcome>,
}

impl Explanation {
    /// Explains a position that `engine` has just solved in `solver`.
    pub fn new(
        question: Question<'_>,
        position: &Position<AnyPart>,
        engine: Engine,
        solver: &mut Solver<'_, AnyRuleset>,
    ) -> Option<Self> {
        let free_pass = question.pass == Some(Pass::Free);
        Some(match engine {
            Engine::Parity => {
                let rows = position.parts().iter().filter_map(AnyPart::heap_size);
                Self::parity(rows.collect(), question.convention, free_pass)
            }
            Engine::Values => {
                let mut terms = Terms::new(position, |parts| {
                    Some(solver.solve(parts).ok()?.nim_value? ^ u64::from(free_pass))
                })?;
                let pass = if free_pass {
                    ", and the pass adds a value of 1"
                } else {
                    ""
                };
                terms.conclusion = format!(
                    "The exclusive or of the values is {}{pass}. The player to move loses exactly when all come to 0.",
                    terms.total
                );
                Self::Values(terms)
            }
            Engine::Quotient => Self::Classes(classes(position, free_pass, solver)?),
            _ => {
                let mut moves = position.moves(question.rules).unique();
                let reply = |played: Move<AnyPart>| {
                    let outcome = position
                        .after(&played)
                        .and_then(|after| solver.outcome(&after).ok());
                    Reply { played, outcome }
                };
                let options = moves.by_ref().take(MAX_ROWS).sorted().map(reply).collect();
                Self::Options {
                    options,
                    more_options: moves.next().is_some(),
                }
            }
        })
    }

    /// The state and the sums of some rows of Nim, in the order given.
    pub fn parity(mut rows: Vec<u64>, convention: Convention, free_pass: bool) -> Self {
        rows.extend(free_pass.then_some(1));
        let analysis = nim::Analysis::new(&rows, convention);
        Self::Parity(Parity {
            state: analysis.state(),
            sums: analysis.sums().collect(),
            rows,
            convention,
            free_pass,
        })
    }

    pub fn add_to(&self, report: &mut Report) {
        match self {
            Self::Parity(parity) => parity.add_to(report),
            Self::Values(terms) => terms.add_to(report, "Nim values", "nim value"),
            Self::Classes(terms) => terms.add_to(report, "Classes in the quotient", "class"),
            Self::Options { options, .. } if options.is_empty() => {
                report.line("No part has a move.");
            }
            Self::Options {
                options,
                more_options,
            } => {
                let title = if *more_options {
                    format!("{MAX_ROWS} of the moves")
                } else {
                    "Every move in a part".to_owned()
                };
                let mut sheet = Sheet::new(title, ["from", "to", "outcome left"]);
                for Reply { played, outcome } in options {
                    let outcome = outcome
                        .map_or_else(|| "undecided".to_owned(), |outcome| outcome.to_string());
                    sheet.row([played.from.to_string(), sum(&played.to), outcome]);
                }
                report
                    .sheet(sheet)
                    .line("A move wins exactly when it leaves a P-position.");
            }
        }
    }
}

fn classes(
    position: &Position<AnyPart>,
    free_pass: bool,
    solver: &Solver<'_, AnyRuleset>,
) -> Option<Terms<String>> {
    let quotient = &solver.analysis()?.quotient;
    let names = quotient.names();
    let mut terms = Terms::new(position, |parts| Some(names.name(solver.class_of(parts)?)))?;
    let p_classes = names.elements().filter(|&element| quotient.is_p(element));
    let listed = p_classes
        .take(MAX_ROWS)
        .map(|element| names.name(element))
        .join(", ");
    let more = if quotient.p_count() > MAX_ROWS {
        ", ..."
    } else {
        ""
    };
    let verb = if quotient.is_p(solver.class_of(position)?) {
        "is"
    } else {
        "is not"
    };
    terms.conclusion = format!(
        "The product of the classes is {}, which {verb} in P = {{{listed}{more}}}.",
        terms.total
    );
    if free_pass {
        terms.conclusion +=
            "\nThe pass multiplies that by the class of a part with just one move left in it.";
    }
    Some(terms)
}

impl<T: ToString> Terms<T> {
    fn new(
        position: &Position<AnyPart>,
        mut class_of: impl FnMut(&Position<AnyPart>) -> Option<T>,
    ) -> Option<Self> {
        let mut different = position.parts().iter().dedup_with_count();
        let term = |(copies, part): (usize, &AnyPart)| {
            Some(Term {
                part: part.clone(),
                copies,
                class: class_of(&Position::new([part.clone()]))?,
            })
        };
        let parts = different
            .by_ref()
            .take(MAX_ROWS)
            .map(term)
            .collect::<Option<_>>()?;
        Some(Self {
            parts,
            more_parts: different.next().is_some(),
            total: class_of(position)?,
            conclusion: String::new(),
        })
    }

    fn add_to(&self, report: &mut Report, title: &str, column: &str) {
        let cut = if self.more_parts {
            format!(", for the first {MAX_ROWS} parts")
        } else {
            String::new()
        };
        let mut sheet = Sheet::new(format!("{title}{cut}"), ["part", "copies", column]);
        for term in &self.parts {
            sheet.row([
                term.part.to_string(),
                term.copies.to_string(),
                term.class.to_string(),
            ]);
        }
        report.sheet(sheet).line(&self.conclusion);
    }
}

impl Parity {
    fn add_to(&self, report: &mut Report) {
        let mut sheet = Sheet::new(
            "Parity sums",
            ["sum", "divide by", "rows", "total", "parity"],
        );
        for each in &self.sums {
            let quotients = self.rows.iter().map(|row| row / each.divisor).collect_vec();
            let parity = if each.is_odd() { "odd" } else { "even" };
            sheet.row([
                format!("S{}", each.number),
                each.divisor.to_string(),
                sum(&quotients),
                each.total.to_string(),
                parity.to_owned(),
            ]);
        }
        report.sheet(sheet);
        if self.free_pass {
            report.line("The pass counts as one more row, of one match.");
        }
        let long_rows = match self.state {
            State::Usual => "two rows or more have",
            State::PreFinishing => "only one row has",
            State::Finishing => "no row has",
        };
        report.line(format!(
            "The state is {}: {long_rows} more than one match.",
            self.state
        ));
        report.line(self.conclusion());
    }

    fn conclusion(&self) -> String {
        let analysis = nim::Analysis::new(&self.rows, self.convention);
        let singles = analysis.single_rows();
        let odd = self
            .sums
            .iter()
            .filter(|sum| sum.is_odd())
            .map(|sum| format!("S{}", sum.number))
            .join(", ");
        match (analysis.sums_decide(), analysis.outcome()) {
            (true, Outcome::P) => "Every sum is even, so the player to move loses.".to_owned(),
            (true, Outcome::N) => format!("Odd: {odd}. A winning move makes every sum even."),
            (false, _) if self.state == State::PreFinishing => {
                let amount = if singles.is_multiple_of(2) {
                    "all but one"
                } else {
                    "all"
                };
                format!(
                    "The sums no longer decide. Take {amount} of that row, to leave an odd number of single matches."
                )
            }
            (false, outcome) => {
                let (parity, result) = if outcome.is_p() {
                    ("odd", "loses")
                } else {
                    ("even", "wins")
                };
                format!(
                    "The sums no longer decide. The number of single matches, {singles}, is {parity}, so the player to move {result}."
                )
            }
        }
    }
}
