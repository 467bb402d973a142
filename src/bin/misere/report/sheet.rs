//! One table of a report.

use std::fmt::Display;
use std::iter::once;

use indexmap::IndexSet;
use itertools::Itertools;

use super::one_line;

/// A table with a title and a header row.
#[derive(Debug)]
pub struct Sheet {
    pub(super) title: String,
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    /// How many of the last columns go under the table.
    note_columns: usize,
}

/// A sheet as a page shows it: every row as long as the header, and marks in place of notes.
pub(super) struct Printed {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The mark and the text of each note.
    pub notes: Vec<[String; 2]>,
}

impl Sheet {
    pub fn new(title: impl Display, header: impl IntoIterator<Item = impl Display>) -> Self {
        Self {
            title: one_line(title),
            header: header.into_iter().map(one_line).collect(),
            rows: Vec::new(),
            note_columns: 0,
        }
    }

    /// Makes notes of the last `columns` columns. CSV keeps them as they are; the other formats
    /// print each different note once, under the table.
    pub fn with_notes(self, columns: usize) -> Self {
        Self {
            note_columns: columns,
            ..self
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Display>) -> &mut Self {
        let cells = cells.into_iter().map(one_line);
        let row = cells
            .pad_using(self.header.len(), |_| String::new())
            .collect_vec();
        if row.len() > self.header.len() {
            for earlier in once(&mut self.header).chain(&mut self.rows) {
                earlier.resize(row.len(), String::new());
            }
        }
        self.rows.push(row);
        self
    }

    pub(super) fn printed(&self) -> Printed {
        let (mut header, mut rows) = (self.header.clone(), self.rows.clone());
        let mark = |index: usize| format!("[{}]", index + 1);
        let mut notes = IndexSet::new();
        let kept = header.len().saturating_sub(self.note_columns);
        if kept < header.len() {
            header.splice(kept.., ["notes".to_owned()]);
            for row in &mut rows {
                let marks = row
                    .drain(kept..)
                    .filter(|note| !note.is_empty())
                    .map(|note| mark(notes.insert_full(note).0))
                    .join(" ");
                row.push(marks);
            }
        }
        let notes = notes.into_iter().enumerate();
        Printed {
            header,
            rows,
            notes: notes.map(|(index, note)| [mark(index), note]).collect(),
        }
    }
}

impl Printed {
    /// The cells of a column, with its heading first.
    pub fn column(&self, index: usize) -> impl Iterator<Item = &str> {
        once(&self.header)
            .chain(&self.rows)
            .map(move |row| row[index].as_str())
    }

    /// The length of the longest cell of a column.
    pub fn width(&self, index: usize) -> usize {
        let lengths = self.column(index).map(|cell| cell.chars().count());
        lengths.max().unwrap_or(0)
    }

    /// Whether a column holds only whole numbers, which line up on the right.
    pub fn is_numeric(&self, index: usize) -> bool {
        let mut cells = self.column(index).skip(1);
        cells.all(|cell| cell.is_empty() || cell.parse::<i128>().is_ok())
    }
}
