//! `misere draw`.

use std::path::PathBuf;

use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::pictures::bounded::{self, Bounds};
use crate::pictures::{Picture, atlas, held_pass, multiplication, staircase, thermograph};
use crate::report::Report;
use crate::{files, input};

/// Draw a result as an SVG picture
#[derive(Debug, clap::Args)]
#[command(
    subcommand_value_name = "KIND",
    subcommand_help_heading = "Kinds",
    after_help = "\
Examples:
  misere draw staircase dawsons-chess --max-heap 16 --out staircase.svg
  misere draw multiplication 0.123 --out quotient.svg"
)]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
    /// The SVG file to write (required)
    #[arg(long, global = true, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Debug, clap::Subcommand)]
enum Kind {
    /// The multiplication table of the exact quotient, with the P-classes shaded (to order 100)
    #[command(after_help = "Example:\n  misere draw multiplication nim --max-heap 2 --out nim.svg")]
    Multiplication(Parts),
    /// The number of classes for each size of position and of test (to 20 of each)
    #[command(
        after_help = "Example:\n  misere draw closure 0.137 --max-heap 9 --position-heaps 4 --test-heaps 5 --out closure.svg"
    )]
    Closure(Bounded),
    /// The classes against the fewest tests that tell them apart (to 100 classes)
    #[command(
        after_help = "Example:\n  misere draw questions 0.137 --max-heap 9 --out questions.svg"
    )]
    Questions(Bounded),
    /// The classes of a heap game as heaps are added: bounded, exact and in normal play (to heap 200)
    #[command(
        after_help = "Example:\n  misere draw staircase 0.137 --max-heap 16 --out staircase.svg"
    )]
    Staircase(Bounded),
    /// The P-positions of three parts, with a held pass and without (to 24 different parts)
    #[command(
        after_help = "Example:\n  misere draw held-pass nim --max-heap 7 --normal --out pass.svg"
    )]
    HeldPass(Parts),
    /// The thermograph of a partizan game
    #[command(after_help = "Example:\n  misere draw thermograph '{3||2|1}' --out thermograph.svg")]
    Thermograph {
        #[arg(value_name = "EXPR", allow_hyphen_values = true, help = super::eval::GAME_HELP)]
        expression: String,
    },
    /// The verdict on each game of a census (to 5000 games)
    #[command(after_help = "Example:\n  misere draw atlas --out atlas.svg")]
    Atlas {
        /// The folder of a census, in place of a quick look at the octal codes of three digits
        #[arg(long, value_name = "DIR")]
        census: Option<PathBuf>,
    },
}

#[derive(Debug, clap::Args)]
struct Parts {
    #[arg(help = input::RULESET_HELP)]
    ruleset: String,
    /// The largest heap, or the most cells of a Cram board
    #[arg(long, value_name = "H", allow_negative_numbers = true)]
    max_heap: Option<u64>,
}

#[derive(Debug, clap::Args)]
struct Bounded {
    #[arg(help = input::RULESET_HELP)]
    ruleset: String,
    #[command(flatten)]
    bounds: Bounds,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let Some(path) = &self.out else {
            return Err(Failure::bad_input(
                "name the picture's file with --out FILE",
            ));
        };
        files::check_writable(path)?;
        let picture = self.kind.draw(context)?;
        files::write_atomically(path, &picture.to_svg())?;
        let json = serde_json::json!({
            "file": path.to_string_lossy(),
            "title": picture.title,
            "caption": picture.caption,
            "stopped": picture.stopped_by.map(|limit| limit.to_string()),
        });
        context.emit(&json, || {
            let mut report = Report::default();
            report
                .line(format!("Wrote {}: {}.", path.display(), picture.title))
                .line(&picture.caption);
            report
        })?;
        Ok(Exit::after_answer(picture.stopped_by.is_some()))
    }
}

impl Kind {
    fn draw(&self, context: &Context) -> Result<Picture, Failure> {
        let (convention, budget) = (context.convention(), &context.budget());
        match self {
            Self::Multiplication(Parts { ruleset, max_heap }) => {
                multiplication::draw(&input::ruleset(ruleset)?, *max_heap, convention, budget)
            }
            Self::Closure(Bounded { ruleset, bounds }) => {
                bounded::closure(&input::ruleset(ruleset)?, *bounds, convention, budget)
            }
            Self::Questions(Bounded { ruleset, bounds }) => {
                bounded::questions(&input::ruleset(ruleset)?, *bounds, convention, budget)
            }
            Self::Staircase(Bounded { ruleset, bounds }) => {
                staircase::draw(&input::ruleset(ruleset)?, *bounds, budget)
            }
            Self::HeldPass(Parts { ruleset, max_heap }) => {
                held_pass::draw(&input::ruleset(ruleset)?, *max_heap, convention, budget)
            }
            Self::Thermograph { expression } => thermograph::draw(expression, budget),
            Self::Atlas {
                census: Some(folder),
            } => atlas::of_census(folder),
            Self::Atlas { census: None } => atlas::quick(convention, budget),
        }
    }
}
