//! Random partizan forms. They come as expressions, which belong to no arena.

use itertools::Itertools;

use super::Choices;
use crate::partizan::Expression;

const MAX_LEVELS: usize = 3;

/// The dicots come first.
const NAMED: [&str; 14] = [
    "0", "0", "0", "*", "*2", "^", "v*", "1", "-1", "1/2", "-3/4", "2", "1*", "+-1",
];
const NAMED_DICOTS: usize = 7;

/// Any form, and now and then a dicot.
pub(super) fn form(choices: &mut Choices<'_>) -> Expression {
    let is_dicot = choices.up_to(3) == 3;
    tree(choices, is_dicot)
}

pub(super) fn tree(choices: &mut Choices<'_>, is_dicot: bool) -> Expression {
    let text = text(choices, MAX_LEVELS, is_dicot);
    text.parse().expect("names in braces are an expression")
}

fn text(choices: &mut Choices<'_>, levels: usize, is_dicot: bool) -> String {
    if choices.count(2 * levels) == 0 {
        let names = if is_dicot { NAMED_DICOTS } else { NAMED.len() };
        return NAMED[choices.count(names - 1)].to_owned();
    }
    let [left, right] = [(); 2].map(|()| {
        let options = [0, 1, 1, 1, 2, 2, 3][choices.count(6)].max(usize::from(is_dicot));
        (0..options)
            .map(|_| text(choices, levels - 1, is_dicot))
            .join(",")
    });
    format!("{{{left}|{right}}}")
}
