//! `misere compare`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use misere::partizan::{Expression, Forms, Relation, Universe, Values};
use misere::rules::SearchError;
use misere::rules::partizan::PartizanOutcome;
use misere::{Budget, Convention};
use serde::Serialize;

use super::eval::{GAME_HELP, play};
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input;
use crate::report::Report;

/// Compare two partizan games, and find a game that tells them apart
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  misere compare '^' '*'
  misere compare '*+*' 0 --universe dicot
  misere compare '*+*' 0 --universe dead-ending")]
pub struct Args {
    #[arg(allow_hyphen_values = true, help = GAME_HELP)]
    g: String,
    /// The game to compare it with
    #[arg(allow_hyphen_values = true)]
    h: String,
    /// The games that may be added to both; all but `normal` are played misère
    #[arg(long, default_value = "normal", value_parser = universes())]
    universe: Universe,
}

fn universes() -> impl TypedValueParser<Value = Universe> {
    PossibleValuesParser::new(["normal", "dicot", "dead-ending", "all"]).try_map(|name| {
        let mut all = Universe::ALL.iter().copied();
        all.find(|universe| universe.to_string() == name)
            .ok_or("no such universe")
    })
}

#[derive(Serialize)]
struct Answer {
    relation: Relation,
    universe: Universe,
    witness: Option<String>,
    /// The oracle's outcomes of G and of H, each with the witness.
    outcomes: Option<[PartizanOutcome; 2]>,
    /// Why games that differ have no witness.
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

/// The text of a game that the engine holds to be a witness, if the games differ.
type Candidate = Result<Option<String>, SearchError>;

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        if context.convention() == Convention::Normal && self.universe != Universe::Normal {
            let why = format!(
                "the {} universe is played misère; leave out --normal",
                self.universe
            );
            return Err(Failure::bad_input(why));
        }
        let read = |text: &str, name| input::expression(text).map_err(|failure| failure.at(name));
        let games: [Expression; 2] = [read(&self.g, "G")?, read(&self.h, "H")?];
        let budget = context.budget();
        let (relation, candidate) = match self.universe {
            Universe::Normal => by_values(&games, &budget)?,
            universe => by_forms(&games, universe, &budget)?,
        };
        let mut answer = Answer {
            relation,
            universe: self.universe,
            witness: None,
            outcomes: None,
            stopped: None,
        };
        match self.confirm(&games, candidate, &budget) {
            Ok(confirmed) => (answer.witness, answer.outcomes) = confirmed.unzip(),
            Err(failure) if failure.exit == Exit::CheckFailed => return Err(failure),
            Err(failure) => answer.stopped = Some(failure.message),
        }
        context.emit(&answer, || answer.report(&games))?;
        // The witness has bounds of its own, and reaching one of those still leaves an answer.
        Ok(Exit::after_answer(
            answer.stopped.is_some() && budget.check(0).is_err(),
        ))
    }

    /// Has the oracle play each game beside the witness, as it will be printed.
    fn confirm(
        &self,
        games: &[Expression; 2],
        candidate: Candidate,
        budget: &Budget,
    ) -> Result<Option<(String, [PartizanOutcome; 2])>, Failure> {
        let Some(witness) = candidate? else {
            return Ok(None);
        };
        let beside = |game: &Expression| -> Result<_, Failure> {
            let sum = format!("{game} + {witness}").parse()?;
            Ok(play(&sum, self.universe.convention(), budget)?)
        };
        let outcomes = [beside(&games[0])?, beside(&games[1])?];
        if outcomes[0] == outcomes[1] {
            let why = format!(
                "the engine says that {witness} tells the games apart, but the oracle disagrees; please report this"
            );
            return Err(Failure::new(Exit::CheckFailed, why));
        }
        Ok(Some((witness, outcomes)))
    }
}

fn by_values(
    [g, h]: &[Expression; 2],
    budget: &Budget,
) -> Result<(Relation, Candidate), SearchError> {
    let mut values = Values::new(budget);
    let (g, h) = (values.of_expression(g)?, values.of_expression(h)?);
    let relation = values.compare(g, h)?;
    let witness = if relation == Relation::Equal {
        Ok(None)
    } else {
        values.witness(g, h)
    };
    Ok((
        relation,
        witness.and_then(|x| x.map(|x| values.text(x)).transpose()),
    ))
}

fn by_forms(
    [g, h]: &[Expression; 2],
    universe: Universe,
    budget: &Budget,
) -> Result<(Relation, Candidate), SearchError> {
    let mut forms = Forms::new(budget);
    let (g, h) = (forms.of_expression(g)?, forms.of_expression(h)?);
    let relation = forms.compare(g, h, universe)?;
    let witness = forms.witness(g, h, universe);
    Ok((
        relation,
        witness.and_then(|x| x.map(|x| forms.text(x)).transpose()),
    ))
}

impl Answer {
    fn report(&self, [g, h]: &[Expression; 2]) -> Report {
        let meaning = match self.relation {
            Relation::Equal => "the two have the same outcome",
            Relation::Greater => "the first is never worse for Left, and sometimes better",
            Relation::Less => "the first is never better for Left, and sometimes worse",
            Relation::Incomparable => "each is sometimes the better for Left",
        };
        let company = match self.universe {
            Universe::Dicot => "dicot",
            Universe::DeadEnding => "dead-ending game",
            _ => "game",
        };
        let convention = self.universe.convention();
        let mut report = Report::default();
        report.line(format!("{g} {} {h}", self.relation));
        report.line(format!(
            "Proved, for {convention} play beside any {company}: {meaning}."
        ));
        if let (Some(witness), Some([with_g, with_h])) = (&self.witness, self.outcomes) {
            report.line(format!(
                "X = {witness} tells them apart, as the oracle confirms:"
            ));
            for (name, outcome) in [(g, with_g), (h, with_h)] {
                report.line(format!("  {name} + X is {outcome} ({})", outcome.meaning()));
            }
        } else if let Some(why) = &self.stopped {
            report.line(format!(
                "No game that tells them apart was confirmed within the bound: {why}."
            ));
        }
        report
    }
}
