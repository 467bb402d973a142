//! The rows of matches: drawing them, and reading and describing a move in them.

use itertools::Itertools;
use misere::rules::Move;
use misere::{HeapGame, Position, Ruleset};
use serde::Serialize;

/// Matches are drawn in bundles of this many, to be counted at a glance.
const BUNDLE: usize = 5;
/// A longer row goes on in the next line.
const BUNDLES_PER_LINE: usize = 10;
/// The most legal moves that a refusal suggests.
const SUGGESTIONS: usize = 6;

pub const HOW_TO_MOVE: &str = "Type a row and how many to take from it, as in `3 2`.";
pub const HOW_TO_SPLIT: &str = "To split a row, type what it leaves, as in `4 = 2 3`.";

/// The rows in their order on the table. An empty row keeps its place, so the others keep their numbers.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Rows(Vec<u64>);

/// A move in the row with this index.
#[derive(Clone, Debug)]
pub struct RowMove {
    pub row: usize,
    pub played: Move<u64>,
}

impl Rows {
    pub fn new(rows: Vec<u64>) -> Self {
        Self(rows)
    }

    pub fn sizes(&self) -> &[u64] {
        &self.0
    }

    pub fn position(&self) -> Position<u64> {
        Position::heaps(self.0.iter().copied())
    }

    /// The move, in the first row that it fits.
    pub fn locate(&self, played: Move<u64>) -> Option<RowMove> {
        let row = self.0.iter().position(|&size| size == played.from)?;
        Some(RowMove { row, played })
    }

    /// The first piece stays in the row, and any others become new rows at the end.
    pub fn after(&self, RowMove { row, played }: &RowMove) -> Self {
        let mut rows = self.0.clone();
        rows[*row] = played.to.first().copied().unwrap_or(0);
        rows.extend(played.to.iter().skip(1));
        Self(rows)
    }

    pub fn draw(&self) -> String {
        let mut picture = String::from("\n");
        for (number, &size) in (1..).zip(&self.0) {
            let bundles = vec!["|"; size as usize]
                .chunks(BUNDLE)
                .map(<[_]>::concat)
                .collect_vec();
            let lines = bundles
                .chunks(BUNDLES_PER_LINE)
                .map(|line| line.join(" "))
                .join("\n                ");
            picture += format!("  row {number:<2} {:>5}  {lines}", format!("({size})")).trim_end();
            picture.push('\n');
        }
        picture
    }

    /// Reads `ROW COUNT` or `ROW = PIECES`. The error tells the player what to type instead.
    pub fn read_move(&self, game: &HeapGame, text: &str) -> Result<RowMove, String> {
        let numbers = |text: &str| -> Result<Vec<u64>, String> {
            let words = text.split([' ', ',', '+']).filter(|word| !word.is_empty());
            words.map(str::parse).try_collect().map_err(|_| {
                format!("That is not a move. {HOW_TO_MOVE} `help` lists the commands.")
            })
        };
        let (head, pieces) = match text.split_once('=') {
            Some((head, pieces)) => (numbers(head)?, Some(Position::heaps(numbers(pieces)?))),
            None => (numbers(text)?, None),
        };
        let (number, count) = match (head.as_slice(), &pieces) {
            (&[number], Some(_)) => (number, None),
            (&[number, count], None) => (number, Some(count)),
            _ => return Err(HOW_TO_MOVE.to_owned()),
        };
        let found = (1..)
            .zip(self.0.iter().enumerate())
            .find(|&(each, _)| each == number);
        let Some((_, (row, &from))) = found else {
            return Err(format!(
                "There is no row {number}: the rows are 1 to {}.",
                self.0.len()
            ));
        };
        let legal = game
            .options(&from)
            .into_iter()
            .map(|to| RowMove {
                row,
                played: Move { from, to },
            })
            .collect_vec();
        let fits = |each: &&RowMove| match &pieces {
            Some(pieces) => each.played.to == pieces.parts(),
            None => Some(each.taken()) == count,
        };
        let fitting = legal.iter().filter(fits).cloned().collect_vec();
        match (fitting.as_slice(), count) {
            // A count alone takes from the end of the row where the rules allow that.
            ([first, rest @ ..], _) if rest.is_empty() || first.played.to.len() <= 1 => {
                Ok(first.clone())
            }
            ([_, ..], _) => Err(format!(
                "Say how to split row {number}: {}.",
                suggestions(&fitting)
            )),
            _ if from == 0 => Err(format!("Row {number} is empty.")),
            _ if legal.is_empty() => Err(format!("The rules allow no move in row {number}.")),
            (_, Some(count)) if count > from => Err(format!("Row {number} has only {from}.")),
            _ => Err(format!(
                "The rules do not allow that. Row {number} allows {}.",
                suggestions(&legal)
            )),
        }
    }
}

impl RowMove {
    fn taken(&self) -> u64 {
        self.played.from - self.played.to.iter().sum::<u64>()
    }

    /// The move as the player would type it.
    pub fn typed(&self) -> String {
        match self.played.to.as_slice() {
            [] | [_] => format!("{} {}", self.row + 1, self.taken()),
            pieces => format!("{} = {}", self.row + 1, pieces.iter().join(" ")),
        }
    }

    /// The move in words, to follow "I" or "you".
    pub fn described(&self) -> String {
        let (number, pieces) = (self.row + 1, self.played.to.iter().join(" and "));
        match (self.taken(), self.played.to.len()) {
            (0, _) => format!("split row {number} into {pieces}"),
            (taken, 0 | 1) => format!("take {taken} from row {number}"),
            (taken, _) => {
                format!("take {taken} from row {number} and split the rest into {pieces}")
            }
        }
    }
}

fn suggestions(moves: &[RowMove]) -> String {
    let shown = moves
        .iter()
        .take(SUGGESTIONS)
        .map(|each| format!("`{}`", each.typed()))
        .join(", ");
    if moves.len() > SUGGESTIONS {
        shown + " and more"
    } else {
        shown
    }
}
