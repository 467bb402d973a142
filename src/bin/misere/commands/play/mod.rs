//! `misere play`.

mod rows;
mod session;

use std::io::{self, BufRead, IsTerminal, Read, Write};

use misere::Position;

use crate::context::{Context, output_failure};
use crate::failure::{Exit, Failure};
use crate::input;
use rows::Rows;
use session::{Player, Session};

const MARIENBAD: [u64; 4] = [1, 3, 5, 7];
/// The most rows at the start of a game.
const MAX_ROWS: usize = 30;
/// The most matches in a row.
const MAX_MATCHES: u64 = 200;
/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: u64 = 1024;

/// Play Marienbad, or any heap game, against a computer that never errs
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  misere play
  misere play nim 3 4 5 --normal
  misere play kayles 12 --first computer

--timeout is for each of the computer's moves. With --json the game is played on standard error, \
and its record is printed at the end.")]
pub struct Args {
    /// A heap game: a name, a code (0.137), a subtraction set (sub:1,3,4) or a rules file with one of these
    #[arg(default_value = "nim", allow_negative_numbers = true)]
    ruleset: String,
    /// The matches in each row [default: 1 3 5 7]
    #[arg(value_name = "PART", allow_negative_numbers = true)]
    parts: Vec<String>,
    /// Who starts
    #[arg(long, value_name = "PLAYER", default_value = "you")]
    first: Player,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        // `misere play 3 4 5` means Nim.
        let (ruleset, parts) = if input::is_position(&self.ruleset) {
            ("nim", format!("{} {}", self.ruleset, self.parts.join(" ")))
        } else {
            (self.ruleset.as_str(), self.parts.join(" "))
        };
        let rules = input::ruleset(ruleset)?;
        let game = rules.heap_game().ok_or_else(|| {
            Failure::bad_input(format!(
                "`play` is for heap games, and {rules} is not one; `solve` gives its winning moves"
            ))
        })?;
        let mut session = Session::new(&rules, game, starting_rows(&parts)?, self.first, context);
        let mut screen: Box<dyn Write> = if context.json {
            Box::new(io::stderr())
        } else {
            Box::new(io::stdout())
        };
        let mut show = |text: &str| {
            write!(screen, "{text}")
                .and_then(|()| screen.flush())
                .map_err(output_failure)
        };
        show(&session.welcome())?;
        while !session.is_over() {
            if session.to_move() == Player::Computer {
                show(&session.computer_moves()?)?;
                continue;
            }
            show("\nYour move: ")?;
            let line = read_line()
                .map_err(|error| Failure::bad_input(format!("cannot read the input: {error}")))?;
            // A terminal has echoed the line. Anywhere else the transcript would lack it.
            if line.is_none() || !io::stdin().is_terminal() {
                show(&format!("{}\n", line.as_deref().unwrap_or_default()))?;
            }
            match line.and_then(|line| session.respond(&line)) {
                Some(reply) => show(&reply)?,
                None => break,
            }
        }
        let record = session.record()?;
        show(&record.farewell)?;
        if context.json {
            context.emit_text(&record, "")?;
        }
        Ok(Exit::Answered)
    }
}

fn starting_rows(text: &str) -> Result<Rows, Failure> {
    if text.is_empty() {
        return Ok(Rows::new(MARIENBAD.to_vec()));
    }
    let position: Position<u64> = text.parse()?;
    let rows = position.parts();
    if rows.is_empty() || rows.len() > MAX_ROWS || rows.iter().any(|&row| row > MAX_MATCHES) {
        return Err(Failure::bad_input(format!(
            "a game has 1 to {MAX_ROWS} rows of 1 to {MAX_MATCHES} matches; `solve` takes larger positions"
        )));
    }
    // The position is sorted, but the player expects the rows as typed.
    let typed = text
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|size| size.parse().ok());
    Ok(Rows::new(typed.filter(|&size| size > 0).collect()))
}

/// The next line, without control characters, or `None` at the end of input.
fn read_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    if input
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)?
        == 0
    {
        return Ok(None);
    }
    if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // What was kept might read as a move that the whole line is not.
        line.extend(b" ...");
    }
    Ok(Some(
        String::from_utf8_lossy(&line)
            .replace(char::is_control, " ")
            .trim()
            .to_owned(),
    ))
}
