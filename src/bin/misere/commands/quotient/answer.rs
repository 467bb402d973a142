//! A result, with what its text and its JSON have in common.

use misere::quotient::algebra::{Names, Presentation};
use misere::quotient::{Analysis, Element, Quotient};

/// The largest order for which the multiplication table is given.
pub const MAX_TABLE_ORDER: usize = 1024;

/// With more generators the relations can run to hundreds of thousands, so they wait for `--full`.
const MANY_GENERATORS: usize = 20;

/// What to print besides the usual.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Detail {
    /// Add the multiplication table
    #[arg(long)]
    pub table: bool,
    /// Add the idempotents, the kernel, the period of each element, and whether the quotient is tame
    #[arg(long)]
    pub structure: bool,
    /// Print long lists, and a presentation with many generators, whole
    #[arg(long)]
    pub full: bool,
}

#[derive(Debug)]
pub struct Answer {
    pub ruleset: String,
    /// `None` for a heap game.
    pub part_names: Option<Vec<String>>,
    pub analysis: Analysis,
    pub names: Names,
}

impl Answer {
    pub fn new(ruleset: String, part_names: Option<Vec<String>>, analysis: Analysis) -> Self {
        let names = analysis.quotient.names();
        Self {
            ruleset,
            part_names,
            analysis,
            names,
        }
    }

    pub fn quotient(&self) -> &Quotient {
        &self.analysis.quotient
    }

    /// A heap's size, or another part's name.
    pub fn part(&self, number: u64) -> String {
        let name = self
            .part_names
            .as_ref()
            .and_then(|names| names.get(number as usize));
        name.cloned().unwrap_or_else(|| number.to_string())
    }

    /// The pretending function from part 0, to the end of its first period if it has one.
    pub fn phi(&self) -> Vec<Element> {
        let quotient = self.quotient();
        let end = quotient
            .period()
            .map_or(u64::MAX, |period| period.from + period.period);
        (0..end).map_while(|part| quotient.phi(part)).collect()
    }

    /// The names of the elements that pass `test`, shortest first.
    pub fn named(&self, test: impl Fn(Element) -> bool) -> Vec<String> {
        let elements = self.names.elements().filter(|&x| test(x));
        elements.map(|x| self.names.name(x)).collect()
    }

    pub fn presentation(&self, detail: Detail) -> Option<Presentation> {
        let is_wanted = detail.full || self.names.generators().len() <= MANY_GENERATORS;
        is_wanted.then(|| self.names.presentation())
    }

    pub fn p_set(&self) -> Vec<String> {
        self.named(|x| self.quotient().is_p(x))
    }

    pub fn idempotents(&self) -> Vec<String> {
        self.named_set(self.quotient().idempotents())
    }

    pub fn kernel(&self) -> Vec<String> {
        self.named_set(self.quotient().kernel())
    }

    /// The products of the elements in the order of their names, unless there are too many.
    pub fn table(&self) -> Option<Vec<Vec<String>>> {
        let (quotient, names) = (self.quotient(), &self.names);
        let row = |x| {
            names
                .elements()
                .map(|y| names.name(quotient.product(x, y)))
                .collect()
        };
        (quotient.order() <= MAX_TABLE_ORDER).then(|| names.elements().map(row).collect())
    }

    fn named_set(&self, mut elements: Vec<Element>) -> Vec<String> {
        elements.sort_unstable();
        self.named(|x| elements.binary_search(&x).is_ok())
    }
}
