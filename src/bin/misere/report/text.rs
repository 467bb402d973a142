//! A report for a terminal.

use comfy_table::{ColumnConstraint, ContentArrangement, Table, TableComponent, Width, presets};

use super::layout::{self, Column, GAP};
use super::sheet::Printed;
use super::{Block, Report, Sheet};

/// A narrower terminal is taken to be this wide.
const LEAST_WIDTH: u16 = 20;

pub fn render(report: &Report) -> String {
    let mut text = String::new();
    let mut after_sheet = false;
    for block in &report.blocks {
        let is_sheet = matches!(block, Block::Sheet(_));
        if !text.is_empty() {
            text += if is_sheet || after_sheet {
                "\n\n"
            } else {
                "\n"
            };
        }
        match block {
            Block::Line(line) => text += line,
            Block::Sheet(sheet) => text += &table(sheet, terminal_width()),
        }
        after_sheet = is_sheet;
    }
    text
}

/// The width of the terminal, or else `COLUMNS`. With neither, each row stays on one line.
fn terminal_width() -> Option<u16> {
    let asked = || std::env::var("COLUMNS").ok()?.parse().ok();
    let width = Table::new().width().or_else(asked);
    Some(width.filter(|&width| width > 0)?.max(LEAST_WIDTH))
}

fn table(sheet: &Sheet, width: Option<u16>) -> String {
    let printed = sheet.printed();
    let bands = layout::bands(&printed, width.map_or(usize::MAX, usize::from));
    let mut parts: Vec<_> = bands
        .iter()
        .map(|columns| band(&printed, columns))
        .collect();
    if !printed.notes.is_empty() {
        let mut notes = Table::new();
        notes.load_preset(presets::NOTHING).add_rows(&printed.notes);
        if let Some(width) = width {
            notes
                .set_content_arrangement(ContentArrangement::Dynamic)
                .set_width(width);
        }
        parts.push(notes.trim_fmt());
    }
    format!("{}\n{}", sheet.title, parts.join("\n\n"))
}

fn band(printed: &Printed, columns: &[Column]) -> String {
    let cells = |row: &Vec<String>| -> Vec<String> {
        columns
            .iter()
            .map(|column| row[column.index].clone())
            .collect()
    };
    let constraint = |column: &Column| match u16::try_from(column.width + GAP) {
        Ok(width) if column.wraps() => ColumnConstraint::Absolute(Width::Fixed(width)),
        _ => ColumnConstraint::ContentWidth,
    };
    Table::new()
        .load_preset(presets::NOTHING)
        .set_style(TableComponent::HeaderLines, '-')
        .set_header(cells(&printed.header))
        .add_rows(printed.rows.iter().map(cells))
        .set_constraints(columns.iter().map(constraint))
        .trim_fmt()
}
