//! The keys that mean something in a file of dice, and reading the cells under them.
//!
//! Each constant holds the spellings of one key, with spaces between.

use crate::custom::phrase::{is_same_name, key_of};
use rulepress_source::document::Node;
use serde_json::Value;

pub const DIE: &str = "die dice";
pub const NAME: &str = "name id";
pub const COLOR: &str = "color colour";
pub const CANCEL: &str = "cancel cancels";
pub const COUNT: &str = "count copies";
pub const CONTENT: &str = "symbols symbol result";
/// The other keys that name no symbol.
const OTHERS: &str = "face faces side sides note notes";

pub fn is_among(key: &str, keys: &str) -> bool {
    keys.split(' ').any(|known| is_same_name(key, known))
}

pub fn is_reserved(key: &str) -> bool {
    [DIE, NAME, COLOR, CANCEL, COUNT, CONTENT, OTHERS].iter().any(|keys| is_among(key, keys))
}

pub fn is_empty(node: &Node) -> bool {
    node.value.is_null() || node.value.as_str().is_some_and(|text| text.trim().is_empty())
}

pub fn column<'a>(row: &Node<'a>, keys: &str) -> Option<Node<'a>> {
    let mut keys = keys.split(' ');
    keys.find_map(|key| row.entries().find(|(own, _)| is_same_name(own, key))).map(|it| it.1)
}

pub fn filled<'a>(row: &Node<'a>, keys: &str) -> Option<Node<'a>> {
    column(row, keys).filter(|cell| !is_empty(cell))
}

pub fn text(node: &Node) -> String {
    match (node.value, whole(node)) {
        (Value::String(text), _) => text.trim().to_owned(),
        (_, Some(number)) => number.to_string(),
        (other, _) => other.to_string(),
    }
}

/// A column with one decimal has 3.0 for 3.
pub fn whole(node: &Node) -> Option<i64> {
    node.value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

/// The 3 of a heading such as `3`, `Face 3` or `side_3`.
pub fn side_number(key: &str) -> Option<usize> {
    let key = key_of(key);
    key.trim_start_matches("face").trim_start_matches("side").trim_start_matches('_').parse().ok()
}
