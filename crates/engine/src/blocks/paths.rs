//! Dotted paths, into the data and into results.

use rulepress_source::diagnostic::suggest;
use rulepress_source::document::Node;
use rulepress_source::language::{self, say};
use rulepress_source::markup::{capitalized, path_in_words};
use serde_json::Value;

use crate::Engine;

/// The data that an expression means, if it is a plain path such as `data.parts.heads`.
pub fn data_at<'e>(engine: &'e Engine, expression: &str) -> Option<Node<'e>> {
    let keys = crate::plain_data_path(expression)?;
    let (file, keys) = keys.split_first()?;
    let file = engine.data_file(file)?;
    // A script's look-up says what is wrong with taking a workbook's sheets for rows.
    let reached = keys.iter().try_fold(file, |folder, key| folder.part(key));
    if reached.is_some_and(|it| it.if_misused().is_some() && it.value().is_object()) {
        return None;
    }
    keys.iter().try_fold(file.root(), |node, key| node.get(key))
}

/// A field's name as a heading: `attacker_losses` is "Attacker losses".
pub fn heading_from(path: &str) -> String {
    capitalized(&path_in_words(path).replace('_', " "))
}

/// The heading for a part of a rule's result. Two of them are ours, and the rest the author's.
pub(crate) fn result_heading(path: &str) -> String {
    match path {
        "result" => say("Result", &[]),
        "winners" => say("Winners", &[]),
        _ => language::heading(path),
    }
}

/// The value at a dotted path, or a hint at the first part of the path that isn't there.
pub(super) fn value_at<'v>(value: &'v Value, path: &str) -> Result<&'v Value, String> {
    // A spreadsheet's heading may hold a dot.
    if let Some(found) = value.get(path) {
        return Ok(found);
    }
    path.split('.').try_fold(value, |value, key| match value {
        Value::Object(map) => {
            map.get(key).ok_or_else(|| suggest(key, map.keys().map(String::as_str)))
        }
        Value::Array(items) => {
            let item = key.parse().ok().and_then(|index: usize| items.get(index));
            item.ok_or_else(|| {
                format!("`{key}` is not a place in a list of {}, counted from 0", items.len())
            })
        }
        _ => Err(format!(
            "the value before `{key}` is {}, which has no parts",
            rulepress_source::document::kind_of(value)
        )),
    })
}
