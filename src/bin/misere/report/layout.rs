//! Fitting a table to a width: long cells wrap, and columns that still do not fit go below.

use super::sheet::Printed;

/// The space between two columns, in characters.
pub const GAP: usize = 2;

/// A cell up to this long is never wrapped.
const SHORT_CELL: usize = 14;

/// A longer word may be broken.
const LONG_WORD: usize = 24;

/// A column, and the characters that it is given.
#[derive(Clone, Copy)]
pub struct Column {
    pub index: usize,
    pub width: usize,
    wanted: usize,
    /// The length of all its cells together.
    text: usize,
}

impl Column {
    pub fn wraps(&self) -> bool {
        self.width < self.wanted
    }
}

/// The columns in groups that each fit `width`. The first column names the rows, so it starts each.
pub fn bands(table: &Printed, width: usize) -> Vec<Vec<Column>> {
    let mut columns = (0..table.header.len()).map(|index| narrowest(table, index));
    let Some(names) = columns.next() else {
        return Vec::new();
    };
    let (mut bands, mut band) = (Vec::new(), vec![names]);
    for column in columns {
        if band.len() > 1 && used(&band) + GAP + column.width > width {
            bands.push(std::mem::replace(&mut band, vec![names]));
        }
        band.push(column);
    }
    bands.push(band);
    // The width that is left goes where it saves the most lines.
    for band in &mut bands {
        for _ in used(band)..width {
            let wrapped = band.iter_mut().filter(|column| column.wraps());
            match wrapped.max_by_key(|column| (column.text << 10) / column.width.pow(2)) {
                Some(column) => column.width += 1,
                None => break,
            }
        }
    }
    bands
}

fn narrowest(table: &Printed, index: usize) -> Column {
    let words = table.column(index).flat_map(|cell| cell.split(' '));
    let longest = words.map(|word| word.chars().count()).max().unwrap_or(0);
    let wanted = table.width(index);
    Column {
        index,
        width: longest.clamp(SHORT_CELL, LONG_WORD).min(wanted),
        wanted,
        text: table.column(index).map(str::len).sum(),
    }
}

fn used(band: &[Column]) -> usize {
    band.iter().map(|column| column.width + GAP).sum()
}
