//! From a node to a Rust type, with serde's errors put in a designer's words and at their lines.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use super::{Node, at_keys, kind_of};
use crate::diagnostic::{Diagnostic, nearest, suggest};
use crate::fields::subject;

type Error = serde_path_to_error::Error<serde_json::Error>;

/// Each further problem costs another pass over the value.
const MOST_PROBLEMS: usize = 20;

impl Node<'_> {
    /// Reads the value as a `T`, which should deny unknown fields.
    ///
    /// Serde stops at the first problem, so each faulty key is taken out and the rest is tried
    /// again. A missing key ends that: parse the entries of a long list one by one.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Vec<Diagnostic>> {
        let retry = |rest: &Value| serde_path_to_error::deserialize::<_, T>(rest).err();
        serde_path_to_error::deserialize(self.value).map_err(|error| self.problems(error, retry))
    }

    /// Not generic, so that it is compiled once.
    fn problems(&self, mut error: Error, retry: fn(&Value) -> Option<Error>) -> Vec<Diagnostic> {
        let mut rest = self.value.clone();
        let mut problems = Vec::new();
        let mut explained: Vec<String> = Vec::new();
        loop {
            let keys: Vec<String> = error.path().iter().filter_map(key_of).collect();
            let node = keys.iter().fold(self.clone(), |node, key| node.get(key).unwrap_or(node));
            let message = error.inner().to_string();
            let names: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
            if let (true, [name]) = (message.starts_with("missing field"), &names[..]) {
                if !explained.iter().any(|key| key == name) {
                    problems.push(missing(&node, name));
                }
                break;
            }
            problems.push(explain(&node, &message, &names));
            if let (true, [key, known @ ..]) = (message.starts_with("unknown field"), &names[..]) {
                explained.extend(nearest(key, known.iter().copied()).map(str::to_owned));
            }
            explained.extend(keys.last().cloned());
            if problems.len() == MOST_PROBLEMS || remove(&mut rest, &keys).is_none() {
                break;
            }
            let Some(next) = retry(&rest) else { break };
            error = next;
        }
        problems
    }
}

fn key_of(segment: &Segment) -> Option<String> {
    match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } | Segment::Enum { variant: key } => Some(key.clone()),
        Segment::Unknown => None,
    }
}

fn remove(value: &mut Value, keys: &[String]) -> Option<Value> {
    let (last, parents) = keys.split_last()?;
    at_keys(value, parents)?.as_object_mut()?.shift_remove(last)
}

fn missing(node: &Node, key: &str) -> Diagnostic {
    let message = match node.path.as_str() {
        "" => format!("the key `{key}` is missing"),
        path => format!("`{path}` lacks the key `{key}`"),
    };
    node.error(message).hint(format!("add `{key}`"))
}

fn explain(node: &Node, message: &str, names: &[&str]) -> Diagnostic {
    let subject = subject(node);
    match (names, message.rsplit_once(", expected ")) {
        ([key, known @ ..], _) if message.starts_with("unknown field") => {
            node.get(key).unwrap_or(node.clone()).unknown_key(key, known.iter().copied())
        }
        ([word, known @ ..], _) if message.starts_with("unknown variant") => node
            .error(format!("{subject} can't be `{word}`"))
            .hint(suggest(word, known.iter().copied())),
        (_, Some((_, expected))) if message.starts_with("invalid ") => {
            let expected = in_plain_words(expected);
            let found = match node.value {
                Value::Number(_) | Value::Bool(_) => node.value.to_string(),
                other => kind_of(other).to_owned(),
            };
            let hint = match (expected, node.value) {
                ("text", Value::Number(_) | Value::Bool(_)) => "put it in quotes".to_owned(),
                ("a list", Value::String(_) | Value::Number(_)) => {
                    "put it in square brackets".to_owned()
                }
                _ => format!("write {expected} here"),
            };
            node.error(format!("{subject} should be {expected}, not {found}")).hint(hint)
        }
        _ => node.error(message).hint(format!("correct {subject}")),
    }
}

fn in_plain_words(expected: &str) -> &str {
    match expected {
        "u8" => "a whole number from 0 to 255",
        "i8" => "a whole number from -128 to 127",
        "u16" => "a whole number from 0 to 65535",
        "i16" => "a whole number from -32768 to 32767",
        "u32" => "a whole number from 0 to 4294967295",
        "u64" | "usize" => "a whole number, 0 or more",
        "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        "a string" => "text",
        "a boolean" => "true or false",
        "a sequence" => "a list",
        "string or map" => "a name",
        _ if expected.starts_with("struct ") => "a map",
        _ => expected,
    }
}

#[cfg(test)]
mod tests {
    use crate::diagnostic::Source;
    use crate::document::Document;

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code)]
    struct Part {
        armor: u8,
        durability: u8,
    }

    #[test]
    fn every_faulty_key_is_reported_at_its_line_and_a_slip_is_not_also_missing() {
        let text = "{\n \"armor\": -1,\n \"durabilty\": 8\n}";
        let document = Document::json(&Source::new("part.json", text)).unwrap();
        let problems = document.root().parse::<Part>().unwrap_err();
        let told: Vec<_> = problems
            .iter()
            .map(|p| format!("{} {} ({})", p.span.as_ref().unwrap(), p.message, p.hints[0]))
            .collect();
        assert_eq!(
            told,
            [
                "part.json:2:11 `armor` should be a whole number from 0 to 255, not -1 (write a whole number from 0 to 255 here)",
                "part.json:3:2 unknown key `durabilty` (did you mean `durability`?)",
            ]
        );
    }
}
