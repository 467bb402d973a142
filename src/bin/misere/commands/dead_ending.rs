//! `misere dead-ending`.

use misere::Position;
use misere::partizan::{DeadEnding, Expression, Revival, Term};
use misere::rules::partizan::Player;
use serde::Serialize;

use super::eval::GAME_HELP;
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input;
use crate::report::{Report, Sheet};

/// Tell whether a player who runs out of moves can ever get one back
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  misere dead-ending 'toads-and-frogs(TT.FF)'
  misere dead-ending 'domineering(3x3)'")]
pub struct Args {
    #[arg(value_name = "EXPR", allow_hyphen_values = true, help = GAME_HELP)]
    expression: String,
}

#[derive(Serialize)]
struct Answer {
    dead_ending: Option<bool>,
    positions: usize,
    witness: Option<Witness>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

#[derive(Serialize)]
struct Witness {
    /// Who gets a move back.
    player: Player,
    /// The positions from the start on. The player has no move in the last but one.
    line: Vec<String>,
    /// Who makes each move of the line.
    movers: Vec<Player>,
    /// Where the player can move from the last position.
    regained: String,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let game = input::expression(&self.expression)?;
        let walk = DeadEnding::walk(&game, &game.position(), &context.budget());
        let answer = Answer {
            dead_ending: walk.holds(),
            positions: walk.positions(),
            witness: walk.revival().map(|revival| Witness::new(&game, revival)),
            stopped: walk
                .stopped_by()
                .map(|error| Failure::from(error.clone()).message),
        };
        context.emit(&answer, || answer.report())?;
        Ok(Exit::after_answer(answer.stopped.is_some()))
    }
}

impl Witness {
    fn new(game: &Expression, revival: &Revival<Term>) -> Self {
        let name = |position: &Position<Term>| position.partizan_name(game);
        let mut line = vec![name(&game.position())];
        line.extend(revival.line.iter().map(|(_, position)| name(position)));
        Self {
            player: revival.player,
            line,
            movers: revival.line.iter().map(|&(mover, _)| mover).collect(),
            regained: name(&revival.regained),
        }
    }

    fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::new("A shortest line of play", ["move", "position", "note"]);
        let movers = self.movers.iter().map(Player::to_string);
        let movers = ["start".to_owned()].into_iter().chain(movers);
        for (index, (mover, position)) in movers.zip(&self.line).enumerate() {
            let note = match self.line.len() - index {
                1 => format!("{} can move to {}", self.player, self.regained),
                2 => format!("{} has no move", self.player),
                _ => String::new(),
            };
            sheet.row([&mover, position, &note]);
        }
        sheet
    }
}

impl Answer {
    fn report(&self) -> Report {
        let mut report = Report::default();
        report.line(match (&self.witness, self.dead_ending) {
            (Some(witness), _) => format!(
                "Not dead-ending: {} can run out of moves and get one back.",
                witness.player
            ),
            (None, Some(_)) => "Dead-ending: a player with no move never gets one back.".to_owned(),
            (None, None) => {
                "Not known: no player got a move back in the positions that were searched."
                    .to_owned()
            }
        });
        report.line(match (&self.stopped, self.positions) {
            (Some(why), reached) => format!("The search stopped after {reached} positions: {why}."),
            (None, 1) => "Searched the only position.".to_owned(),
            (None, all) => {
                format!("Searched all {all} positions, with the players moving in any order.")
            }
        });
        if let Some(witness) = &self.witness {
            report.sheet(witness.sheet());
        }
        report
    }
}
