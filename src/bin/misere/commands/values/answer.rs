//! What `misere values` found, for heaps and for other parts alike.

use itertools::Either;
use misere::budget::Exhausted;
use misere::rules::{AnyPart, Period};
use misere::values::{CanonicalForm, HeapValues, MisereValues};

/// Asked for a heap past this one, the list ends with the proof of the period, which gives the rest.
const MAX_LISTED_HEAP: u64 = 1 << 25;

pub struct Answer {
    pub normal: Normal,
    pub misere: Option<MisereValues>,
    /// Whether the canonical forms are to be written out.
    pub canonical: bool,
}

pub enum Normal {
    Heaps {
        values: HeapValues,
        max_heap: Option<u64>,
        can_prove_period: bool,
    },
    Parts {
        /// The parts asked for, each with its number in the table.
        parts: Vec<(usize, AnyPart)>,
        /// By number in the table.
        values: Vec<u64>,
        stopped: Option<Exhausted>,
    },
}

/// One heap or other part.
pub struct Entry<'a> {
    pub part: AnyPart,
    pub nim_value: u64,
    /// `None` if it was not asked for, or not reached.
    pub form: Option<CanonicalForm<'a>>,
}

impl Answer {
    /// The parts whose nim values are listed, in order.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        let entry = |number, part, nim_value| Entry {
            part,
            nim_value,
            form: self.misere.as_ref().and_then(|found| found.form(number)),
        };
        match &self.normal {
            Normal::Heaps {
                values, max_heap, ..
            } => {
                let last = max_heap.filter(|&heap| heap <= MAX_LISTED_HEAP);
                let listed = values.up_to(last.unwrap_or(values.last_heap())).enumerate();
                Either::Left(
                    listed.map(move |(heap, value)| entry(heap, AnyPart::heap(heap as u64), value)),
                )
            }
            Normal::Parts { parts, values, .. } => Either::Right(
                parts
                    .iter()
                    .map(move |(number, part)| entry(*number, part.clone(), values[*number])),
            ),
        }
    }

    /// The listed parts with their forms, as far as none is missing.
    pub fn forms(&self) -> impl Iterator<Item = (AnyPart, CanonicalForm<'_>)> + Clone {
        self.entries()
            .map_while(|entry| Some((entry.part, entry.form?)))
    }

    pub fn wild(&self) -> impl Iterator<Item = AnyPart> + Clone {
        self.forms()
            .filter_map(|(part, form)| (!form.genus().is_tame()).then_some(part))
    }

    /// The period, and the last heap that its proof needs.
    pub fn proof(&self) -> Option<(Period, u64)> {
        match &self.normal {
            Normal::Heaps { values, .. } => Some((values.period()?, values.last_heap())),
            Normal::Parts { .. } => None,
        }
    }

    pub fn stopped(&self) -> Option<Exhausted> {
        let normal = match &self.normal {
            Normal::Heaps { values, .. } => values.stopped(),
            Normal::Parts { stopped, .. } => *stopped,
        };
        normal.or_else(|| self.misere.as_ref()?.stopped())
    }
}
