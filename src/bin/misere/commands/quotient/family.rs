//! The positions that show a quotient to be infinite, as JSON.

use itertools::Itertools;
use misere::Position;
use misere::certificate::Family;
use serde_json::{Value, json};

/// The members and the tests, each as a first position and what every later one adds.
pub fn to_json(family: &Family, name: impl Fn(u64) -> String) -> Value {
    json!({
        "description": family.describe(name),
        "members": progression(&family.member(0), &family.member(1)),
        "tests": progression(&family.test(0), &family.test(1)),
        "outcome": family.outcome(),
    })
}

fn progression(first: &Position<u64>, second: &Position<u64>) -> Value {
    let [before, after] = [first, second].map(|position| position.parts().iter().counts());
    let (mut first, mut step) = (Vec::new(), Vec::new());
    for (part, &total) in after.iter().sorted() {
        let count = before.get(part).copied().unwrap_or(0);
        if count > 0 {
            first.push(json!({ "part": part, "count": count }));
        }
        if total > count {
            step.push(json!({ "part": part, "count": total - count }));
        }
    }
    json!({ "first": first, "step": step })
}
