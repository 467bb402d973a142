//! `misere values`.

mod answer;
mod json;
mod text;

use misere::rules::{AnyRuleset, PartTable, SearchError};
use misere::values::{self, Method, MisereValues, Search};
use misere::{Budget, HeapGame};

use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input;
use answer::{Answer, Normal};

/// The largest heap whose genus may be asked for.
const MAX_GENUS_HEAP: u64 = 1 << 20;

/// List nim values with their proved period, and the genus and canonical form for misère play
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  misere values kayles
  misere values 0.137 --max-heap 16 --genus
  misere values dawsons-kayles --max-heap 12 --canonical
  misere values notakto --genus

Nim values describe normal play and the genus describes misère play, with or without --normal.")]
pub struct Args {
    #[arg(help = input::RULESET_HELP)]
    ruleset: String,
    /// The largest heap or board. Without it, a heap game runs until a period is proved
    #[arg(long, value_name = "H", value_parser = input::whole::<u64>, allow_negative_numbers = true)]
    max_heap: Option<u64>,
    /// Add the misère nim value, the genus, and whether it is tame or wild
    #[arg(long)]
    genus: bool,
    /// Add the misère canonical form, and all that --genus adds
    #[arg(long)]
    canonical: bool,
    /// Look at every option of every heap, in place of the rare-value method
    #[arg(long)]
    plain: bool,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let rules = input::ruleset(&self.ruleset)?;
        let budget = context.budget();
        let answer = match rules.heap_game() {
            Some(game) => self.heaps(game, &budget)?,
            None => self.parts(&rules, &budget)?,
        };
        context.emit(&json::Json::new(&rules, &answer), || {
            text::report(&rules, &answer)
        })?;
        Ok(Exit::after_answer(answer.stopped().is_some()))
    }

    fn wants_genus(&self) -> bool {
        self.genus || self.canonical
    }

    fn heaps(&self, game: &HeapGame, budget: &Budget) -> Result<Answer, Failure> {
        let max_heap = self.max_heap.unwrap_or(u64::MAX);
        if self.wants_genus() && max_heap > MAX_GENUS_HEAP {
            return Err(Failure::bad_input(format!(
                "the genus is found heap by heap, so give a --max-heap of at most {MAX_GENUS_HEAP}"
            )));
        }
        let method = if self.plain {
            Method::Plain
        } else {
            Method::RareValues
        };
        let search = Search::new(game).max_heap(max_heap).method(method);
        if self.max_heap.is_none() && !search.can_prove_period() {
            return Err(Failure::bad_input(format!(
                "{game} has a repeating tail, for which no period can be proved, so give a --max-heap"
            )));
        }
        let normal = Normal::Heaps {
            values: search.run(budget),
            max_heap: self.max_heap,
            can_prove_period: search.can_prove_period(),
        };
        let genera = || MisereValues::heaps(game, max_heap, budget);
        Ok(Answer {
            normal,
            misere: self.wants_genus().then(genera),
            canonical: self.canonical,
        })
    }

    /// Tabulates more and more of the parts, so that there is something to show if the budget ends.
    fn parts(&self, rules: &AnyRuleset, budget: &Budget) -> Result<Answer, Failure> {
        let all = || input::parts(rules, self.max_heap);
        let mut table = PartTable::new(rules, [], budget)?;
        let (mut count, mut stopped) = (0, None);
        while all()?.nth(count).is_some() {
            let more = 8 * count + 8;
            match PartTable::new(rules, all()?.take(more), budget) {
                Ok(larger) => (table, count) = (larger, more),
                Err(SearchError::Budget(limit)) => {
                    stopped = Some(limit);
                    break;
                }
                Err(error) => return Err(error.into()),
            }
        }
        let numbered = all()?.take(count);
        let numbered = numbered.filter_map(|part| Some((table.index_of(&part)?, part)));
        let normal = Normal::Parts {
            parts: numbered.collect(),
            values: values::nim_values(&table),
            stopped,
        };
        let genera = || MisereValues::parts(&table, budget);
        Ok(Answer {
            normal,
            misere: self.wants_genus().then(genera),
            canonical: self.canonical,
        })
    }
}
