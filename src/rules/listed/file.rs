//! The TOML rules file: a code, a subtraction set, or named parts with their moves.

use std::collections::BTreeMap;
use std::fmt::Display;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::PartList;
use crate::budget::Budget;
use crate::rules::words::{is_separator, suggestion, words};
use crate::rules::{HeapGame, ParseError, PartTable, Ruleset, SearchError};

const FORMAT: &str = "misere-rules/1";

/// A mistake in a rules file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct RulesFileError {
    line: usize,
    message: String,
}

impl RulesFileError {
    /// The line of the mistake, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong, without the line.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// What a rules file describes.
pub(in crate::rules) enum RulesFile {
    Heaps(HeapGame),
    Parts {
        name: Option<String>,
        list: PartList,
    },
}

/// Read first, so that a later format is refused for its version and not for its keys.
#[derive(Deserialize)]
struct Header {
    format: Option<Spanned<Value>>,
}

type TypedParts = BTreeMap<Spanned<String>, Vec<Spanned<Value>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "format")]
    _format: String,
    name: Option<String>,
    code: Option<Spanned<Value>>,
    subtraction: Option<Spanned<Vec<Spanned<i64>>>>,
    parts: Option<TypedParts>,
}

/// A mistake, and the byte at which it stands.
struct Mistake(usize, String);

fn mistake<T>(place: &Spanned<T>, message: impl Display) -> Mistake {
    Mistake(place.span().start, message.to_string())
}

impl From<toml::de::Error> for Mistake {
    fn from(error: toml::de::Error) -> Self {
        Self(
            error.span().map_or(0, |span| span.start),
            error.message().to_owned(),
        )
    }
}

pub(in crate::rules) fn read_rules_file(text: &str) -> Result<RulesFile, RulesFileError> {
    read(text).map_err(|Mistake(offset, message)| RulesFileError {
        line: 1 + text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count(),
        message,
    })
}

fn read(text: &str) -> Result<RulesFile, Mistake> {
    match toml::from_str::<Header>(text)?.format {
        None => {
            return Err(Mistake(
                0,
                format!("a rules file starts with format = \"{FORMAT}\""),
            ));
        }
        Some(format) if format.get_ref().as_str() != Some(FORMAT) => {
            return Err(mistake(
                &format,
                format!("this version reads only format = \"{FORMAT}\""),
            ));
        }
        Some(_) => {}
    }
    let document: Document = toml::from_str(text)?;
    let one_kind = "a rules file gives exactly one of `code`, `subtraction` and `[parts]`";
    match (document.code, document.subtraction, document.parts) {
        (Some(code), None, None) => read_code(&code).map(RulesFile::Heaps),
        (None, Some(amounts), None) => read_subtraction(&amounts).map(RulesFile::Heaps),
        (None, None, Some(parts)) => Ok(RulesFile::Parts {
            name: document
                .name
                .map(|name| name.replace(char::is_control, "\u{fffd}")),
            list: read_parts(&parts)?,
        }),
        (_, Some(amounts), _) => Err(mistake(&amounts, one_kind)),
        (Some(code), ..) => Err(mistake(&code, one_kind)),
        (None, None, None) => Err(Mistake(0, one_kind.to_owned())),
    }
}

fn read_code(code: &Spanned<Value>) -> Result<HeapGame, Mistake> {
    let text = code
        .get_ref()
        .as_str()
        .ok_or_else(|| mistake(code, "write the code in quotes, as in code = \"0.137\""))?;
    text.parse()
        .map_err(|error: ParseError| mistake(code, error))
}

fn read_subtraction(amounts: &Spanned<Vec<Spanned<i64>>>) -> Result<HeapGame, Mistake> {
    if amounts.get_ref().is_empty() {
        return Err(mistake(
            amounts,
            "a subtraction set needs amounts, as in subtraction = [1, 3, 4]",
        ));
    }
    let positive = |amount: &Spanned<i64>| match *amount.get_ref() {
        size @ 1.. => Ok(size.unsigned_abs()),
        _ => Err(mistake(amount, "an amount to subtract is 1 or more")),
    };
    let amounts: Vec<u64> = amounts.get_ref().iter().map(positive).try_collect()?;
    Ok(HeapGame::subtraction(amounts))
}

/// The parts in the order of the file, before they are known to be free of cycles.
struct Unchecked<'a>(IndexMap<&'a str, Vec<Vec<usize>>>);

impl Ruleset for Unchecked<'_> {
    type Part = usize;

    fn options(&self, &part: &usize) -> impl IntoIterator<Item = Vec<usize>> {
        self.0[part].clone()
    }

    fn name(&self, &part: &usize) -> String {
        self.0.keys()[part].to_owned()
    }
}

impl Unchecked<'_> {
    /// A move is a sum of names, `"a + b"`, or a list of them, `["a", "b"]`.
    fn read_move(&self, typed: &Spanned<Value>) -> Result<Vec<usize>, Mistake> {
        let sums = match typed.get_ref() {
            Value::Array(names) => names.as_slice(),
            sum => std::slice::from_ref(sum),
        };
        let mut parts = Vec::new();
        for sum in sums {
            let sum = sum.as_str().ok_or_else(|| {
                mistake(typed, "a move is the parts that it leaves, in quotes, as in \"a + b\", or \"0\" for none")
            })?;
            for name in words(sum).map(|word| word.text()) {
                parts.push(self.0.get_index_of(name).ok_or_else(|| {
                    let hint = suggestion(name, self.0.keys().copied());
                    mistake(
                        typed,
                        format!("a move leaves `{name:.60}`, which is not in [parts]{hint}"),
                    )
                })?);
            }
        }
        Ok(parts)
    }
}

fn read_parts(typed: &TypedParts) -> Result<PartList, Mistake> {
    let typed = typed
        .iter()
        .sorted_by_key(|(name, _)| name.span().start)
        .collect_vec();
    if typed.is_empty() {
        return Err(Mistake(0, "[parts] needs at least one part".to_owned()));
    }
    let mut rules = Unchecked(IndexMap::new());
    for (name, _) in &typed {
        let is_reserved = |c: char| is_separator(c) || c.is_control() || "#:[]".contains(c);
        if matches!(name.get_ref().as_str(), "" | "0") || name.get_ref().contains(is_reserved) {
            return Err(mistake(
                name,
                "a part's name cannot be empty or 0, nor hold a space or any of , ; + # : [ ]",
            ));
        }
        rules.0.insert(name.get_ref(), Vec::new());
    }
    for (part, (_, moves)) in typed.iter().enumerate() {
        rules.0[part] = moves
            .iter()
            .map(|typed| rules.read_move(typed))
            .try_collect()?;
    }
    let table = PartTable::new(&rules, 0..typed.len(), &Budget::default()).map_err(|error| {
        let culprit = match &error {
            SearchError::Cycle(names) => names
                .first()
                .and_then(|name| rules.0.get_index_of(name.as_str())),
            _ => None,
        };
        mistake(typed[culprit.unwrap_or(0)].0, error)
    })?;
    let mut list = PartList::default();
    for (number, part) in table.parts().enumerate() {
        let options = table
            .graph()
            .options(number)
            .map(|option| option.iter().copied());
        list.insert(&rules.name(part), options);
    }
    Ok(list)
}
