//! A report as LaTeX for the body of any document. It needs no package.

use std::iter::once;

use itertools::Itertools;

use super::Sheet;
use super::layout::{self, Column};
use super::sheet::Printed;

/// About how many characters of `\small` type fill a line of an article.
const LINE_CHARACTERS: usize = 72;

/// A `tabular` cannot cross a page, so a new one starts after this many lines.
const MAX_LINES: usize = 36;

/// A longer word gets places to break.
const LONG_WORD: usize = 12;

/// Letters that pdfLaTeX sets in its default fonts.
const ACCENTED: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
ĆćČčĎďĚěĞğıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž–—‘’“”…";

/// Characters that are commands of math mode.
const SYMBOLS: [(char, &str); 12] = [
    ('×', "times"),
    ('·', "cdot"),
    ('±', "pm"),
    ('≤', "le"),
    ('≥', "ge"),
    ('≠', "ne"),
    ('∞', "infty"),
    ('⊕', "oplus"),
    ('→', "to"),
    ('↑', "uparrow"),
    ('↓', "downarrow"),
    ('∗', "ast"),
];

pub fn table(sheet: &Sheet) -> String {
    let printed = sheet.printed();
    let title = format!("\\textbf{{{}}}\\nopagebreak", escape(&sheet.title));
    let bands = layout::bands(&printed, LINE_CHARACTERS);
    let tabulars = bands.iter().flat_map(|columns| {
        let pages = pages(&printed.rows, columns).into_iter();
        pages.map(|rows| tabular(&printed, columns, rows))
    });
    let notes = printed.notes.iter().map(|note| escape(&note.join(" ")));
    let body = once(title).chain(tabulars).chain(notes).join("\n\n");
    format!(
        "\\begin{{flushleft}}\\small\\setlength{{\\tabcolsep}}{{4pt}}\\interlinepenalty=10000\n{body}\n\\end{{flushleft}}"
    )
}

fn pages<'a>(rows: &'a [Vec<String>], columns: &[Column]) -> Vec<&'a [Vec<String>]> {
    let (mut pages, mut start, mut lines) = (Vec::new(), 0, 0);
    for (number, row) in rows.iter().enumerate() {
        let height = |column: &Column| row[column.index].chars().count() / (column.width + 1) + 1;
        let height = columns.iter().map(height).max().unwrap_or(1);
        if lines > 0 && lines + height > MAX_LINES {
            pages.push(&rows[start..number]);
            (start, lines) = (number, 0);
        }
        lines += height;
    }
    pages.push(&rows[start..]);
    pages
}

fn tabular(printed: &Printed, columns: &[Column], rows: &[Vec<String>]) -> String {
    let kind = |column: &Column| match (column.wraps(), printed.is_numeric(column.index)) {
        (true, _) => format!(
            "p{{{:.2}\\linewidth}}",
            column.width as f64 / LINE_CHARACTERS as f64
        ),
        (false, true) => "r".to_owned(),
        (false, false) => "l".to_owned(),
    };
    let line = |row: &Vec<String>| {
        let cell = |column: &Column| match column.wraps() {
            true => format!("\\raggedright {}", escape(&row[column.index])),
            false => escape(&row[column.index]),
        };
        format!(
            "{} \\tabularnewline\n",
            columns.iter().map(cell).join(" & ")
        )
    };
    format!(
        "\\smallskip\\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n{}\\hline\n\\end{{tabular}}\\smallskip",
        columns.iter().map(kind).join(""),
        line(&printed.header),
        rows.iter().map(line).join(""),
    )
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut chars = text.chars().peekable();
    let (mut previous, mut unbroken) = (' ', 0);
    while let Some(c) = chars.next() {
        let is_power = c == '^' && previous.is_ascii_lowercase();
        if is_power && chars.peek().is_some_and(char::is_ascii_digit) {
            let digits: String = chars.peeking_take_while(char::is_ascii_digit).collect();
            escaped += &format!("\\textsuperscript{{{digits}}}");
        } else {
            escaped += &character(c, previous);
        }
        unbroken = if c == ' ' { 0 } else { unbroken + 1 };
        if unbroken > LONG_WORD && ",+|/".contains(c) {
            escaped += "\\allowbreak{}";
            unbroken = 0;
        }
        previous = c;
    }
    escaped
}

fn character(c: char, previous: char) -> String {
    let command = |name| format!("\\{name}{{}}");
    match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => command("textbackslash"),
        '^' => command("textasciicircum"),
        '~' => command("textasciitilde"),
        '|' => command("textbar"),
        '<' => command("textless"),
        '>' => command("textgreater"),
        '`' => command("textasciigrave"),
        '−' => "$-$".to_owned(),
        '"' => "\\texttt{\\char34}".to_owned(),
        // At the start of a row these would be read as arguments of the line break before them.
        '[' | '*' if previous == ' ' => format!("{{{c}}}"),
        '-' | '\'' | ',' if previous == c => format!("\\kern0pt{c}"),
        _ if c.is_ascii() || ACCENTED.contains(c) => c.to_string(),
        _ => match SYMBOLS.iter().find(|(symbol, _)| *symbol == c) {
            Some((_, name)) => format!("$\\{name}$"),
            None => format!("{{[U+{:04X}]}}", u32::from(c)),
        },
    }
}
