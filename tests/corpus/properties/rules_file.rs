//! A rules file is refused with a line that exists, or gives sound rules whose parts read back.

use misere::crosscheck::Crosscheck;
use misere::rules::AnyRuleset;
use misere::{Convention, Position};

use super::{Reached, agreed, budget};

pub fn check(data: &[u8]) -> Reached {
    let text = str::from_utf8(data).ok()?;
    let rules = AnyRuleset::from_toml(text, "fuzzed").inspect_err(|error| {
        assert!(
            (1..=text.split('\n').count()).contains(&error.line()),
            "{error}"
        );
    });
    let rules = rules.ok()?;
    let parts: Vec<_> = rules.parts(Some(5))?.take(5).collect();
    let all = Position::new(parts.clone());
    assert_eq!(rules.parse_position(&all.to_string()), Ok(all));
    let check = Crosscheck::new(&rules, parts)
        .max_parts(2)
        .budget(&budget());
    agreed(&check.convention(Convention::Misere).engines())
}
