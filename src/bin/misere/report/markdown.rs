//! A report as GitHub's Markdown.

use std::iter::once;

use itertools::Itertools;

use super::Sheet;

/// Columns are padded to line up in the source, but no further than this.
const MAX_PADDING: usize = 40;

/// A paragraph, which must not start a list or a rule by accident.
pub fn line(text: &str) -> String {
    let mut text = escape(text);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let first_word = text[digits..].split(' ').next().unwrap_or_default();
    let is_marker = match digits {
        0 => first_word == "+" || first_word.bytes().all(|byte| byte == b'-'),
        _ => matches!(first_word, "." | ")"),
    };
    if is_marker {
        text.insert(digits, '\\');
    }
    text
}

pub fn table(sheet: &Sheet) -> String {
    let printed = sheet.printed();
    let columns = (0..printed.header.len()).map(|index| {
        let cells = printed.column(index).map(escape).collect_vec();
        let lengths = cells.iter().map(|cell| cell.chars().count());
        let width = lengths.max().unwrap_or(0).clamp(3, MAX_PADDING);
        let is_numeric = printed.is_numeric(index);
        let pad = |cell: &String| match is_numeric {
            true => format!("{cell:>width$}"),
            false => format!("{cell:<width$}"),
        };
        let mut cells = cells.iter().map(pad).collect_vec();
        cells.insert(
            1,
            "-".repeat(width - 1) + if is_numeric { ":" } else { "-" },
        );
        cells
    });
    let columns = columns.collect_vec();
    let row = |row| {
        format!(
            "| {} |",
            columns.iter().map(|cells: &Vec<_>| &cells[row]).join(" | ")
        )
    };
    let rows = (0..printed.rows.len() + 2)
        .map(|number: usize| row(number))
        .join("\n");
    let notes = printed.notes.iter().map(|note| escape(&note.join(" ")));
    let title = format!("**{}**", escape(sheet.title.trim()));
    once(title).chain([rows]).chain(notes).join("\n\n")
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        let would_link = c == '.' && escaped.ends_with("www") || c == '/' && escaped.ends_with(':');
        if r"\`*_[]<>|~&$^#@".contains(c) || would_link {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
