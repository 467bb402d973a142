//! An answer for people to read: lines of text and tables, kept apart from how they are drawn.

use std::fmt::Display;

use comfy_table::{ContentArrangement, Table, TableComponent, presets};

/// Lines and tables, in order. The first line is the answer.
#[derive(Debug, Default)]
pub struct Report {
    blocks: Vec<Block>,
}

#[derive(Debug)]
enum Block {
    Line(String),
    Sheet(Sheet),
}

/// A table with a title and a header row.
#[derive(Debug)]
pub struct Sheet {
    title: String,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Report {
    pub fn line(&mut self, text: impl Display) -> &mut Self {
        self.blocks.push(Block::Line(text.to_string()));
        self
    }

    pub fn sheet(&mut self, sheet: Sheet) -> &mut Self {
        self.blocks.push(Block::Sheet(sheet));
        self
    }

    /// The report as text, with a blank line around each table.
    pub fn render(&self) -> String {
        let mut text = String::new();
        let mut after_sheet = false;
        for block in &self.blocks {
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
                Block::Sheet(sheet) => text += &sheet.render(),
            }
            after_sheet = is_sheet;
        }
        text
    }
}

impl Sheet {
    pub fn new(title: impl Display, header: impl IntoIterator<Item = impl Display>) -> Self {
        Self {
            title: title.to_string(),
            header: strings(header),
            rows: Vec::new(),
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Display>) -> &mut Self {
        self.rows.push(strings(cells));
        self
    }

    fn render(&self) -> String {
        let mut table = Table::new();
        table
            .load_preset(presets::NOTHING)
            .set_style(TableComponent::HeaderLines, '-');
        table.set_content_arrangement(ContentArrangement::Dynamic);
        table.set_header(&self.header).add_rows(&self.rows);
        format!("{}\n{}", self.title, table.trim_fmt())
    }
}

fn strings(cells: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}
