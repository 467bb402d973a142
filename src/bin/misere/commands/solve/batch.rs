//! `misere solve --batch`: one position a line, answered as it is read.

use std::io::{self, BufRead, BufWriter, StdoutLock, Write};
use std::path::Path;

use misere::Budget;
use misere::rules::AnyRuleset;
use misere::solve::Solver;

use super::answer::{Answer, Question};
use crate::context::output_failure;
use crate::failure::{Exit, Failure};
use crate::files;

/// The longest line. Only one is held at a time.
const MAX_LINE_BYTES: usize = 16 << 20;

struct Batch<'a, 'r> {
    path: &'a Path,
    question: Question<'a>,
    solver: &'a mut Solver<'r, AnyRuleset>,
    budget: &'a Budget,
    json: bool,
    output: BufWriter<StdoutLock<'static>>,
    /// The number of the line that is being read, from 1.
    number: u64,
}

/// Answers each line, and stops at the first that cannot be read or solved.
pub fn run(
    path: &Path,
    question: Question<'_>,
    solver: &mut Solver<'_, AnyRuleset>,
    budget: &Budget,
    json: bool,
) -> Result<Exit, Failure> {
    let mut source = files::open_text(path)?;
    let output = BufWriter::new(io::stdout().lock());
    let mut batch = Batch {
        path,
        question,
        solver,
        budget,
        json,
        output,
        number: 1,
    };
    let mut line = Vec::new();
    let mut previous = 0;
    loop {
        let chunk = source
            .fill_buf()
            .map_err(|error| files::cannot("read", path, error))?;
        if !chunk.is_empty() {
            // Endless blank lines or comments must meet the time limit too.
            budget.check(0).map_err(|limit| batch.here(limit.into()))?;
        }
        for &byte in chunk {
            match (std::mem::replace(&mut previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => {
                    batch.answer(&line)?;
                    batch.number += 1;
                    line.clear();
                }
                _ if line.len() < MAX_LINE_BYTES => line.push(byte),
                _ => {
                    return Err(batch.here(Failure::bad_input(format!(
                        "a line has at most {MAX_LINE_BYTES} bytes"
                    ))));
                }
            }
        }
        let length = chunk.len();
        if length == 0 {
            batch.answer(&line)?;
        }
        // The next read may wait for a program that is itself waiting for these answers.
        batch.output.flush().map_err(output_failure)?;
        if length == 0 {
            return Ok(Exit::Answered);
        }
        source.consume(length);
    }
}

impl Batch<'_, '_> {
    fn answer(&mut self, line: &[u8]) -> Result<(), Failure> {
        // Bytes that are not UTF-8 do no harm in a comment, and are refused as a part.
        let text = position_text(&String::from_utf8_lossy(line));
        let Some(text) = text.map_err(|failure| self.here(failure))? else {
            return Ok(());
        };
        let mut find = || {
            self.budget.check(0)?;
            Answer::find(
                self.question,
                self.question.rules.parse_position(&text)?,
                self.solver,
            )
        };
        let answer = find().map_err(|failure| self.here(failure))?;
        let written = if self.json {
            serde_json::to_writer(&mut self.output, &answer.json(Some(self.number)))
                .map_err(io::Error::from)
        } else {
            self.output.write_all(answer.one_line().as_bytes())
        };
        written
            .and_then(|()| self.output.write_all(b"\n"))
            .map_err(output_failure)?;
        answer
            .stopped()
            .map_or(Ok(()), |failure| Err(self.here(failure)))
    }

    fn here(&self, failure: Failure) -> Failure {
        let failure = failure.at(format!("line {}", self.number));
        if self.path == Path::new("-") {
            failure
        } else {
            failure.at(self.path.display())
        }
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '+' | '"' | '\u{feff}')
}

/// The line without its comment and a spreadsheet's quotes, or `None` if that leaves it blank.
fn position_text(line: &str) -> Result<Option<String>, Failure> {
    let words = line.split_inclusive(is_separator);
    let text: String = words
        .take_while(|word| !starts_comment(word.trim_end_matches(is_separator)))
        .collect();
    const CELL_ENDS: [char; 3] = ['"', ';', '\t'];
    if text.contains(CELL_ENDS)
        && let Some(cell) = text
            .split(CELL_ENDS)
            .map(str::trim)
            .find(|cell| has_thousands_separators(cell))
    {
        return Err(Failure::bad_input(format!(
            "`{cell:.40}` could be one heap or several; remove the thousands separators, or join the heaps with +"
        )));
    }
    Ok((!text.chars().all(is_separator)).then(|| text.replace(['"', '\u{feff}'], " ")))
}

/// `#` also starts a board with a blocked cell, and a spreadsheet's errors such as `#REF!`.
fn starts_comment(word: &str) -> bool {
    let is_board = word.contains('.') && word.chars().all(|c| "#./|".contains(c));
    let is_error =
        word == "#N/A" || (word.ends_with(['!', '?']) && !word.contains(char::is_lowercase));
    word.starts_with('#') && !is_board && !is_error
}

fn has_thousands_separators(cell: &str) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = cell
        .split(|c: char| c == ',' || c.is_whitespace())
        .peekable();
    groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && is_digits(first))
        && groups.peek().is_some()
        && groups.all(|group| group.len() == 3 && is_digits(group))
}
