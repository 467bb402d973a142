//! `misere eval`.

use misere::partizan::{Corner, Expression, Thermograph, Values};
use misere::rules::SearchError;
use misere::rules::partizan::{PartizanOutcome, Player, Split};
use misere::{Budget, Convention, oracle};
use serde::Serialize;

use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input;
use crate::report::{Report, Sheet};

/// The help for an argument that is a partizan game.
pub(super) const GAME_HELP: &str = "A game in CGSuite's notation, such as '{1|0,*}', '^*' or '+-1 - 3/4', \
or a position such as 'domineering(..#/...)' or 'kayles(5)'";

/// Find the value of a partizan game, its temperature, and who wins it
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  misere eval '{3||2|1}' --thermograph
  misere eval 'domineering(3x3) + toads-and-frogs(TT.FF)'")]
pub struct Args {
    #[arg(value_name = "EXPR", allow_hyphen_values = true, help = GAME_HELP)]
    expression: String,
    /// Give the corners of the thermograph
    #[arg(long)]
    thermograph: bool,
    /// Skip the misère outcome, which takes a search of the whole game
    #[arg(long)]
    no_misere: bool,
}

#[derive(Serialize)]
struct Answer {
    canonical: String,
    reduced: String,
    outcome: PartizanOutcome,
    misere_outcome: Option<PartizanOutcome>,
    mean: String,
    temperature: String,
    left_stop: String,
    right_stop: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    thermograph: Option<Walls>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

/// The temperature and the value at each corner.
#[derive(Serialize)]
struct Walls {
    left: Vec<[String; 2]>,
    right: Vec<[String; 2]>,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let expression = input::expression(&self.expression)?;
        let budget = context.budget();
        let mut answer = self.normal_play(&expression, &budget)?;
        if !self.no_misere {
            match play(&expression, Convention::Misere, &budget) {
                Ok(outcome) => answer.misere_outcome = Some(outcome),
                Err(error) => answer.stopped = Some(Failure::from(error).message),
            }
        }
        context.emit(&answer, || answer.report())?;
        Ok(Exit::after_answer(answer.stopped.is_some()))
    }

    fn normal_play(&self, expression: &Expression, budget: &Budget) -> Result<Answer, SearchError> {
        let mut values = Values::new(budget);
        let value = values.of_expression(expression)?;
        let canonical = values.text(value)?;
        let reduced = values.reduced(value)?;
        let thermograph = values.thermograph(value)?;
        Ok(Answer {
            canonical,
            reduced: values.text(reduced)?,
            outcome: values.outcome(value)?,
            misere_outcome: None,
            mean: thermograph.mean().to_string(),
            temperature: thermograph.temperature().to_string(),
            left_stop: values.stop(value, Player::Left).to_string(),
            right_stop: values.stop(value, Player::Right).to_string(),
            thermograph: self.thermograph.then(|| Walls::of(&thermograph)),
            stopped: None,
        })
    }
}

/// Has the oracle play a game as typed. This search only adds to an answer that is already known,
/// so it gets a small share of the memory, and a hopeless one ends in seconds.
pub(super) fn play(
    game: &Expression,
    convention: Convention,
    budget: &Budget,
) -> Result<PartizanOutcome, SearchError> {
    const SHARES: usize = 8;
    let budget = budget.clone().with_max_memory(budget.max_memory() / SHARES);
    oracle::partizan::outcome(&Split(game), &game.position(), convention, &budget)
}

impl Walls {
    fn of(thermograph: &Thermograph) -> Self {
        let point = |corner: &Corner| [corner.temperature, corner.value].map(|x| x.to_string());
        let [left, right] = Player::BOTH.map(|p| thermograph.wall(p).iter().map(point).collect());
        Self { left, right }
    }
}

impl Answer {
    fn report(&self) -> Report {
        let mut report = Report::default();
        report.line(&self.canonical).line(format!(
            "Normal play: {} ({}), proved by this canonical form.",
            self.outcome,
            self.outcome.meaning()
        ));
        if let Some(outcome) = self.misere_outcome {
            let meaning = outcome.meaning();
            report.line(format!(
                "Misère play: {outcome} ({meaning}), by a search of the game as typed."
            ));
        } else if let Some(why) = &self.stopped {
            report.line(format!(
                "Misère play: not known, since the search stopped: {why}."
            ));
        }
        report
            .line(format!("Reduced form: {}", self.reduced))
            .line(format!(
                "Mean {}, temperature {}, Left stop {}, Right stop {}.",
                self.mean, self.temperature, self.left_stop, self.right_stop
            ));
        if let Some(Walls { left, right }) = &self.thermograph {
            let mut sheet = Sheet::new(
                "Corners of the thermograph",
                ["wall", "temperature", "value"],
            );
            for (wall, corners) in [("Left", left), ("Right", right)] {
                for [temperature, value] in corners {
                    sheet.row([wall, temperature, value]);
                }
            }
            report.sheet(sheet);
        }
        report
    }
}
