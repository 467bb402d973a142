//! The pieces of a report as HTML.

use itertools::Itertools;

use super::Sheet;

pub fn escape(text: &str) -> String {
    svg::node::Text::new(text).to_string()
}

/// The table and its notes, without its title. `class` gives the style of a row, if it has one.
pub fn table(sheet: &Sheet, class: impl Fn(usize) -> Option<&'static str>) -> String {
    let printed = sheet.printed();
    let cells = |row: &[String], tag: &str| {
        row.iter()
            .map(|cell| format!("<{tag}>{}</{tag}>", escape(cell)))
            .join("")
    };
    let mut rows = printed.rows.iter().enumerate().map(|(number, row)| {
        let class = class(number).map(|name| format!(" class=\"{name}\""));
        format!(
            "<tr{}>{}</tr>\n",
            class.unwrap_or_default(),
            cells(row, "td")
        )
    });
    let note = |note: &[String; 2]| format!("<p class=\"note\">{}</p>\n", escape(&note.join(" ")));
    format!(
        "<div class=\"wide\"><table>\n<thead><tr>{}</tr></thead>\n<tbody>\n{}</tbody>\n</table></div>\n{}",
        cells(&printed.header, "th"),
        rows.join(""),
        printed.notes.iter().map(note).join(""),
    )
}
