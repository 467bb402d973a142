//! Reading a board that is typed as rows joined by `/` or `|`.

use crate::rules::ParseError;
use crate::rules::words::Word;

/// The rows of `word`, with `true` for an empty cell. `filled` lists the other characters allowed.
pub(super) fn read_rows(word: Word<'_>, filled: &[char]) -> Result<Vec<Vec<bool>>, ParseError> {
    let mut rows: Vec<Vec<bool>> = Vec::new();
    let mut offset = 0;
    for typed in word.text().split(['/', '|']) {
        let cell = |(at, c): (usize, char)| {
            if c == '.' || filled.contains(&c) {
                return Ok(c == '.');
            }
            let message = format!(
                "unexpected {c:?} in a board: a cell is `.` or `{}`",
                filled[0]
            );
            Err(word.error_at(offset + at, message))
        };
        let row: Vec<bool> = typed.char_indices().map(cell).collect::<Result<_, _>>()?;
        if row.is_empty() || rows.first().is_some_and(|first| first.len() != row.len()) {
            return Err(word.error_at(
                offset,
                "the rows of a board need the same length, of 1 or more",
            ));
        }
        rows.push(row);
        offset += typed.len() + 1;
    }
    Ok(rows)
}
