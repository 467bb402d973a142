//! The findings for scripts.

use misere::rules::AnyRuleset;
use serde_json::{Value, json};

use super::findings::Findings;

/// The bounds and counts are those of the universe that was classified, which is smaller than the
/// one asked for if the budget ended.
pub fn object(rules: &AnyRuleset, findings: &Findings) -> Value {
    let (classes, universe) = (&findings.classes, findings.classes.universe());
    let mut object = json!({
        "classes": classes.count(),
        "bounded": true,
        "positions": universe.positions(),
        "tests": universe.tests(),
        "outcomes": universe.outcomes(),
        "representatives": classes.representatives(),
        "class_sizes": classes.matrix().class_sizes(),
        "p_classes": classes.p_classes(),
        "closes": findings.closes,
        "product": findings.product,
        "ruleset": rules.to_string(),
        "convention": universe.convention(),
        "pass": universe.pass(),
        "parts": universe.parts().len(),
        "position_heaps": universe.position_parts(),
        "test_heaps": universe.test_parts(),
        "engine": findings.engine,
        "stopped": findings.stopped_by.map(|limit| limit.to_string()),
    });
    if let Some(grid) = &findings.grid {
        object["grid"] = json!(grid);
    }
    if let Some(staircase) = &findings.staircase {
        object["staircase"] = json!(staircase);
    }
    if let Some(questions) = &findings.questions {
        let tests =
            |numbers: Option<&[usize]>| json!(numbers.map(|numbers| findings.tests(numbers)));
        object["floor"] = json!(questions.floor());
        object["greedy"] = tests(questions.greedy());
        object["answers"] = json!(findings.answers());
        object["minimum"] = tests(questions.minimum());
        object["minimum_at_least"] = json!(questions.at_least());
        object["minimum_at_most"] = json!(questions.best().map(<[usize]>::len));
        object["best"] = tests(questions.best());
    }
    if let Some(separation) = &findings.separation {
        object["separation"] = json!(separation);
    }
    if let Some((_, count)) = &findings.told_apart {
        object["told_apart"] = json!(count);
    }
    object
}
