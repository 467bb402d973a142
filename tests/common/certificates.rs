//! Certificates as JSON values, for tests that forge them.

use misere::Budget;
use misere::certificate::{Certificate, Verification};
use serde_json::Value;

pub fn changed(sample: &str, fields: Value) -> Value {
    let mut value: Value = serde_json::from_str(sample).unwrap();
    for (key, field) in fields.as_object().unwrap() {
        value[key] = field.clone();
    }
    value
}

pub fn verify(value: &Value) -> Verification {
    let certificate = Certificate::from_json(&value.to_string()).unwrap();
    certificate.verify(&Budget::default()).unwrap()
}

/// The JSON pointer and the value of every number within `value`.
pub fn numbers(value: &Value, at: &str) -> Vec<(String, u64)> {
    let within = |key: &dyn ToString, inner| numbers(inner, &format!("{at}/{}", key.to_string()));
    match value {
        Value::Number(number) => vec![(at.to_owned(), number.as_u64().unwrap())],
        Value::Array(list) => list
            .iter()
            .enumerate()
            .flat_map(|(i, v)| within(&i, v))
            .collect(),
        Value::Object(map) => map.iter().flat_map(|(key, v)| within(key, v)).collect(),
        _ => vec![],
    }
}
