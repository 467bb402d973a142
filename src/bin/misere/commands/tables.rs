//! `misere tables`.

use std::path::PathBuf;

use itertools::Itertools;
use misere::tables::{self, Recipe, Status, Table};

use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::files;
use crate::pictures::atlas;
use crate::pictures::page::{self, Figures};
use crate::report::{Report, Sheet};

/// Recompute the published figures, and print each beside ours
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  misere tables
  misere tables closure --format latex
  misere tables --report report.html
  misere tables --list")]
pub struct Args {
    /// One table, in place of all the quick ones
    name: Option<String>,
    /// Include the slow tables
    #[arg(long)]
    slow: bool,
    /// Name the tables, and compute nothing
    #[arg(long, conflicts_with = "name")]
    list: bool,
    /// Also write one HTML page with the tables and the pictures
    #[arg(long, value_name = "FILE", conflicts_with = "list")]
    report: Option<PathBuf>,
    /// Draw the page's atlas from the census in this folder, in place of a quick one
    #[arg(long, value_name = "DIR", requires = "report")]
    census: Option<PathBuf>,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        if self.list {
            return list(context);
        }
        self.report
            .as_deref()
            .map_or(Ok(()), files::check_writable)?;
        let census = self.census.as_deref().map(atlas::of_census).transpose()?;
        let budget = context.budget();
        let mut computed = Vec::new();
        let mut stopped = None;
        for recipe in self.recipes()? {
            match recipe.compute(&budget) {
                Ok(table) => computed.push(table),
                Err(error) => {
                    stopped = Some(format!("stopped in the table `{}`: {error}", recipe.name));
                    break;
                }
            }
        }
        if let Some(path) = &self.report {
            let figures = Figures::draw(census, &budget)?;
            let cause = figures.stopped.as_ref();
            stopped = stopped.or(cause.map(|cause| format!("stopped in the pictures: {cause}")));
            let summary = report(&computed, stopped.as_deref());
            files::write_atomically(path, &page::html(&summary, &computed, &figures))?;
        }
        let json = serde_json::json!({ "tables": computed, "stopped": stopped });
        context.emit(&json, || report(&computed, stopped.as_deref()))?;
        Ok(
            if computed
                .iter()
                .any(|table| table.mismatches().next().is_some())
            {
                Exit::CheckFailed
            } else if stopped.is_some() {
                Exit::OutOfBudget
            } else {
                Exit::Answered
            },
        )
    }

    fn recipes(&self) -> Result<Vec<&'static Recipe>, Failure> {
        let Some(name) = &self.name else {
            return Ok(tables::recipes()
                .filter(|recipe| self.slow || !recipe.slow)
                .collect());
        };
        tables::recipe(name)
            .map(|recipe| vec![recipe])
            .ok_or_else(|| {
                let names = || tables::recipes().map(|recipe| recipe.name);
                let nearest = names().find(|known| strsim::damerau_levenshtein(known, name) <= 2);
                let hint = nearest.map_or_else(
                    || format!("the tables are {}", names().join(", ")),
                    |known| format!("did you mean `{known}`?"),
                );
                Failure::bad_input(format!("there is no table `{name}`; {hint}"))
            })
    }
}

fn list(context: &Context) -> Result<Exit, Failure> {
    let entry = |recipe: &Recipe| serde_json::json!({ "name": recipe.name, "title": recipe.title, "slow": recipe.slow });
    context.emit(
        &serde_json::json!({ "tables": tables::recipes().map(entry).collect_vec() }),
        || {
            let mut sheet = Sheet::new("Published tables", ["name", "tier", "about"]);
            for recipe in tables::recipes() {
                sheet.row([
                    recipe.name,
                    if recipe.slow { "slow" } else { "quick" },
                    recipe.title,
                ]);
            }
            let mut report = Report::default();
            report.sheet(sheet);
            report
        },
    )?;
    Ok(Exit::Answered)
}

fn report(tables: &[Table], stopped: Option<&str>) -> Report {
    let rows = || tables.iter().flat_map(|table| &table.rows);
    let count = |status| rows().filter(|row| row.status == status).count();
    let mut report = Report::default();
    report.line(format!(
        "{} figures recomputed: {} match, {} corrected, {} undetermined, {} unexplained.",
        rows().count(),
        count(Status::Match),
        count(Status::Corrected),
        count(Status::Undetermined),
        count(Status::Mismatch),
    ));
    if let Some(stopped) = stopped {
        report.line(format!("The run {stopped}."));
    }
    for table in tables {
        let title = format!("{}: {}", table.name, table.title);
        let header = [
            "figure",
            "published",
            "computed",
            "status",
            "source",
            "note",
        ];
        let mut sheet = Sheet::new(title, header).with_notes(2);
        for row in &table.rows {
            sheet.row([
                &row.figure,
                &row.published,
                &row.computed,
                &row.status.to_string(),
                row.source,
                row.note.as_deref().unwrap_or_default(),
            ]);
        }
        report.sheet(sheet);
    }
    report
}
