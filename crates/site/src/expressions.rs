//! Expressions that Rulepress writes itself, for a hint or for the Tuner.

use serde_json::Value;

use rulepress_engine::blocks::Row;
use rulepress_source::document::Node;

/// The expression for a key of what `path` gives.
pub fn step(path: &str, key: &str) -> String {
    let is_plain = key.starts_with(|first: char| first.is_ascii_alphabetic())
        && key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    // A word that the language reserves, such as `default`, can't follow a dot.
    if is_plain && !rulepress_engine::names_in(&format!("row.{key}")).is_empty() {
        format!("{path}.{key}")
    } else {
        format!("{path}[{}]", Value::from(key))
    }
}

/// An expression for one of the rows that a setting gives.
pub fn for_row(rows: &Node, row: &Row) -> String {
    match rows.value.as_str() {
        Some(text) => format!("({})[{}]", text.trim_start_matches("= ").trim(), row.key),
        None => literal(&row.value),
    }
}

/// A value as Rhai writes it.
pub fn literal(value: &Value) -> String {
    match value {
        Value::Null => "()".to_owned(),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(literal)).join(", "))
        }
        Value::Object(map) => {
            let entry =
                |(key, value): (&String, _)| format!("{}: {}", Value::from(&**key), literal(value));
            format!("#{{{}}}", Vec::from_iter(map.iter().map(entry)).join(", "))
        }
        single => single.to_string(),
    }
}
