//! Turning arguments into rulesets and positions.

use std::path::Path;

use misere::Position;
use misere::rules::{AnyPart, AnyRuleset};

use crate::failure::Failure;
use crate::files;

/// The help for a RULESET argument.
pub const RULESET_HELP: &str = "A name (nim, kayles, dawsons-chess, dawsons-kayles, grundy, notakto, cram), \
a code (0.137, 4.7, 0.3F, 0.[3]), a subtraction set (sub:1,3,4), a list of games ('*[[2],1]'), \
a TOML rules file, or a mix (nim+kayles)";

/// The largest rules file.
const MAX_RULES_FILE_BYTES: usize = 4 << 20;

/// Reads a RULESET argument. A built-in name wins over a file of that name.
pub fn ruleset(text: &str) -> Result<AnyRuleset, Failure> {
    // A `+` in the path of a file does not make a mix.
    if text.contains('+') && Path::new(text).is_file() {
        return rules_file(Path::new(text));
    }
    AnyRuleset::parse_with(text, |term| {
        let path = Path::new(term);
        let is_toml = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        (is_toml || path.is_file() || term.contains(std::path::is_separator))
            .then(|| rules_file(path))
    })
}

fn rules_file(path: &Path) -> Result<AnyRuleset, Failure> {
    let text = files::read_text(path, MAX_RULES_FILE_BYTES)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    AnyRuleset::from_toml(&text, &stem)
        .map_err(|error| Failure::bad_input(error).at(path.display()))
}

/// Reads the PART arguments.
pub fn position(rules: &AnyRuleset, words: &[String]) -> Result<Position<AnyPart>, Failure> {
    Ok(rules.parse_position(&words.join(" "))?)
}
