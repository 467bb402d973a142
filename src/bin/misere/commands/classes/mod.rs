//! `misere classes`.

mod findings;
mod json;
mod text;

use misere::Position;
use misere::bounded::Universe;
use misere::rules::{AnyPart, AnyRuleset, Pass};
use misere::solve::{self, ClassEngine};

use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input::{self, PassArg};
use findings::Findings;

/// Group positions by their outcomes beside small tests: a lower bound on the quotient
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  misere classes dawsons-chess --max-heap 9 --position-heaps 4 --test-heaps 4 --grid --questions
  misere classes kayles --max-heap 12 --position-heaps 3 --test-heaps 3 --separate 1+9 1+12
  misere classes nim+kayles --max-heap 8 --position-heaps 1 --test-heaps 2 --pass held --normal

Larger bounds may split a class. For the exact count, use `misere quotient`.")]
pub struct Args {
    #[arg(help = input::RULESET_HELP)]
    ruleset: String,
    /// The largest heap, or the most cells of a Cram board (not needed for a finite list of parts)
    #[arg(long, value_name = "H", value_parser = input::whole::<u64>, allow_negative_numbers = true)]
    max_heap: Option<u64>,
    /// The most heaps, or other parts, in a position
    #[arg(long, value_name = "A", value_parser = input::whole::<usize>, allow_negative_numbers = true)]
    position_heaps: usize,
    /// The most heaps, or other parts, in a test
    #[arg(long, value_name = "B", value_parser = input::whole::<usize>, allow_negative_numbers = true)]
    test_heaps: usize,
    /// Play with one pass, which the players share
    #[arg(long, value_name = "KIND")]
    pass: Option<PassArg>,
    /// Use this engine (the default is bitset or quotient, whichever proves cheaper)
    #[arg(long)]
    engine: Option<EngineArg>,
    /// Give the count for each smaller size of position and of test
    #[arg(long)]
    grid: bool,
    /// Give the count for each largest heap up to H
    #[arg(long)]
    staircase: bool,
    /// Find few tests that tell all the classes apart: greedy ones, and the exact minimum
    #[arg(long)]
    questions: bool,
    /// Give the product table even if there are more than 16 classes
    #[arg(long)]
    product: bool,
    /// Find the least test that tells these two positions apart
    #[arg(long, num_args = 2, value_names = ["X", "Y"], action = clap::ArgAction::Set)]
    separate: Option<Vec<String>>,
    /// Count the classes that these tests alone tell apart, such as 0 1 3 3+3
    #[arg(long, num_args = 1.., value_name = "TEST")]
    tests: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum EngineArg {
    /// Exhaustive search of each position plus each test
    Oracle,
    /// Rows of bits, with outcomes from a tuned search
    Bitset,
    /// Rows of bits, with outcomes from the exact quotient
    Quotient,
}

/// The positions named on the command line, each known to be in the universe.
struct Named {
    pair: Option<Vec<Position<AnyPart>>>,
    tests: Option<Vec<Position<AnyPart>>>,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let rules = input::ruleset(&self.ruleset)?;
        let universe = self.universe(&rules)?.with_convention(context.convention());
        let read = |texts: &Option<Vec<String>>, bound| {
            let each = |text: &String| member(&rules, &universe, text, bound);
            texts
                .as_ref()
                .map(|texts| texts.iter().map(each).collect())
                .transpose()
        };
        let named = Named {
            pair: read(&self.separate, ("--position-heaps", self.position_heaps))?,
            tests: read(&self.tests, ("--test-heaps", self.test_heaps))?,
        };
        let engine = self.engine.map(|engine| match engine {
            EngineArg::Oracle => ClassEngine::Oracle,
            EngineArg::Bitset => ClassEngine::Bitset,
            EngineArg::Quotient => ClassEngine::Quotient,
        });

        let budget = context.budget();
        let classified = solve::classes(&rules, &universe, engine, &budget)?;
        let findings = Findings::gather(classified, self, named, &budget);
        let json = context.json.then(|| json::object(&rules, &findings));
        context.emit(&json, || text::report(&rules, &universe, &findings))?;
        Ok(Exit::after_answer(findings.stopped_by.is_some()))
    }

    fn universe(&self, rules: &AnyRuleset) -> Result<Universe<AnyPart>, Failure> {
        let parts = input::parts(rules, self.max_heap)?;
        let pass = self.pass.map(Pass::from);
        Ok(Universe::new(parts, self.position_heaps, self.test_heaps)?.with_pass(pass))
    }
}

/// Reads a position of the universe's parts, with no more of them than `flag` allows.
fn member(
    rules: &AnyRuleset,
    universe: &Universe<AnyPart>,
    text: &str,
    (flag, max_parts): (&str, usize),
) -> Result<Position<AnyPart>, Failure> {
    let position = rules.parse_position(text)?;
    let is_outside = |part: &&AnyPart| universe.parts().binary_search(part).is_err();
    if let Some(part) = position.parts().iter().find(is_outside) {
        Err(Failure::bad_input(format!(
            "{part} is not a part of this universe: see --max-heap"
        )))
    } else if position.len() > max_parts {
        let parts = position.len();
        Err(Failure::bad_input(format!(
            "{position} is outside this universe: it needs {flag} {parts}"
        )))
    } else {
        Ok(position)
    }
}
