//! Turning arguments into rulesets and positions.

use misere::Position;
use misere::rules::{AnyPart, AnyRuleset};

use crate::failure::Failure;

/// The help for a RULESET argument.
pub const RULESET_HELP: &str = "A name (nim, kayles, dawsons-chess, dawsons-kayles, grundy, notakto, cram), \
a code (0.137, 4.7, 0.3F, 0.[3]), a subtraction set (sub:1,3,4) or a TOML rules file";

/// Reads a RULESET argument.
pub fn ruleset(text: &str) -> Result<AnyRuleset, Failure> {
    Ok(text.parse()?)
}

/// Reads the PART arguments.
pub fn position(rules: &AnyRuleset, words: &[String]) -> Result<Position<AnyPart>, Failure> {
    Ok(rules.parse_position(&words.join(" "))?)
}
