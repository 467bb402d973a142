//! One self-contained HTML page with the published tables and the figures that go with them.

use itertools::Itertools;
use misere::Budget;
use misere::Convention::{Misere, Normal};
use misere::tables::{Status, Table};

use super::bounded::{self, Bounds};
use super::{Picture, atlas, held_pass, multiplication, staircase, thermograph};
use crate::failure::{Exit, Failure};
use crate::input;
use crate::report::Report;
use crate::report::html::{self, escape};

/// The figures of the page.
pub struct Figures {
    pictures: Vec<Picture>,
    /// Why some are missing or incomplete, if the budget ended.
    pub stopped: Option<String>,
}

impl Figures {
    /// Draws every figure, with a quick atlas unless that of a `census` is given.
    pub fn draw(census: Option<Picture>, budget: &Budget) -> Result<Self, Failure> {
        let (nim, dawson) = (input::ruleset("nim")?, input::ruleset("dawsons-chess")?);
        let bounds = |max_heap, position_heaps, test_heaps| Bounds {
            max_heap: Some(max_heap),
            position_heaps,
            test_heaps,
        };
        let drawn = [
            staircase::draw(&dawson, bounds(16, 3, 2), budget),
            multiplication::draw(&nim, Some(2), Misere, budget),
            multiplication::draw(&dawson, Some(9), Misere, budget),
            bounded::closure(&dawson, bounds(9, 4, 5), Misere, budget),
            bounded::questions(&dawson, bounds(9, 4, 4), Misere, budget),
            held_pass::draw(&nim, Some(7), Normal, budget),
            thermograph::draw("{{9|5}|{3|-2}}", budget),
            census.map_or_else(|| atlas::quick(Misere, budget), Ok),
        ];
        let (mut pictures, mut stopped) = (Vec::new(), None);
        for picture in drawn {
            match picture {
                Ok(picture) => {
                    stopped = stopped.or(picture.stopped_by.map(|limit| limit.to_string()));
                    pictures.push(picture);
                }
                Err(failure) if failure.exit == Exit::OutOfBudget => {
                    stopped = Some(failure.message)
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok(Self { pictures, stopped })
    }
}

/// The page. `report` has the summary, and a sheet for each of `tables`.
pub fn html(report: &Report, tables: &[Table], figures: &Figures) -> String {
    let summary = report
        .lines()
        .map(|line| format!("<p class=\"answer\">{}</p>\n", escape(line)));
    let links = tables
        .iter()
        .map(|table| format!("<a href=\"#{0}\">{0}</a>", table.name));
    let pictures = figures.pictures.iter();
    let pictures =
        pictures.map(|picture| format!("<figure class=\"wide\">\n{}</figure>\n", picture.to_svg()));
    let sections = tables.iter().zip(report.sheets()).map(|(table, sheet)| {
        let class = |row: usize| (table.rows[row].status != Status::Match).then_some("differs");
        format!(
            "<h3 id=\"{0}\">{1} <code>misere tables {0}</code></h3>\n{2}",
            table.name,
            escape(table.title),
            html::table(sheet, class)
        )
    });
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        version = env!("CARGO_PKG_VERSION"),
        summary = summary.format(""),
        links = links.format("\n"),
        figures = pictures.format(""),
        tables = sections.format(""),
    )
}
