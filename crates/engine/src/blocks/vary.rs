//! `vary`: one or two things to change, and every combination of their values.

use serde_json::{Value, json};

use crate::{Computed, text_of};
use rulepress_source::diagnostic::{Diagnostic, nearest};
use rulepress_source::document::{Node, kind_of};

const MAX_CASES: usize = 400;

#[derive(Debug, Default)]
pub struct Vary {
    pub axes: Vec<Axis>,
}

#[derive(Debug)]
pub struct Axis {
    /// As written: a name, or dotted paths with commas between.
    pub key: String,
    pub labels: Vec<String>,
    values: Vec<Value>,
}

/// One combination: the label and the value that each key takes.
pub struct Case<'a>(pub Vec<(&'a str, &'a str, &'a Value)>);

impl Vary {
    pub fn read(node: Option<Node>) -> Result<Self, Diagnostic> {
        Self::read_as(node, "vary", "{attackers: [1, 2, 3]}")
    }

    /// For another key that is written as `vary` is.
    pub(super) fn read_as(
        node: Option<Node>,
        name: &str,
        example: &str,
    ) -> Result<Self, Diagnostic> {
        let Some(node) = node else { return Ok(Self::default()) };
        let axes: Vec<Axis> = node
            .entries()
            .map(|(key, values)| Axis::read(key, &values, name))
            .collect::<Result<_, _>>()?;
        if !(1..=2).contains(&axes.len()) {
            return Err(node
                .error(format!("`{name}` should be a map of one or two things to vary"))
                .hint(format!("for example, `{name}: {example}`")));
        }
        if axes.iter().map(|axis| axis.values.len()).product::<usize>() > MAX_CASES {
            return Err(too_many(&node, name));
        }
        Ok(Self { axes })
    }

    /// One key that takes these values, each with its label.
    pub(super) fn of_one(key: &str, values: impl Iterator<Item = (String, Value)>) -> Self {
        let (labels, values) = values.unzip();
        Self { axes: vec![Axis { key: key.to_owned(), labels, values }] }
    }

    /// Each dotted path that it sets.
    pub(super) fn paths(&self) -> impl Iterator<Item = &str> + Clone {
        self.axes.iter().flat_map(|axis| axis.key.split(',').map(str::trim))
    }

    /// Every combination, the last key changing fastest. With nothing varied there is one.
    pub fn cases(&self) -> Vec<Case<'_>> {
        self.axes.iter().fold(vec![Case(Vec::new())], |cases, axis| {
            let settings = || {
                axis.labels
                    .iter()
                    .zip(&axis.values)
                    .map(|(label, value)| (axis.key.as_str(), label.as_str(), value))
            };
            cases
                .iter()
                .flat_map(|case| settings().map(|setting| Case([&case.0[..], &[setting]].concat())))
                .collect()
        })
    }

    /// The cases' results as maps by label, one level for each key.
    pub fn nest(&self, results: impl IntoIterator<Item = Computed>) -> Computed {
        fn level(axes: &[Axis], results: &mut impl Iterator<Item = Computed>) -> Computed {
            match axes.split_first() {
                Some((axis, rest)) => Computed::Map(
                    axis.labels.iter().map(|label| (label.clone(), level(rest, results))).collect(),
                ),
                None => results.next().unwrap_or(Computed::Json(Value::Null)),
            }
        }
        level(&self.axes, &mut results.into_iter())
    }
}

impl Axis {
    fn read(key: &str, node: &Node, name: &str) -> Result<Self, Diagnostic> {
        let labeled = |value: Value| {
            let name = value.get("name").or(value.get("id")).unwrap_or(&value);
            (text_of(name), value)
        };
        let range =
            node.value.as_str().and_then(|text| text.split_once("..")).and_then(|(low, high)| {
                Some(
                    low.trim().parse::<i64>().ok()?
                        ..=high.trim_start_matches('=').trim().parse().ok()?,
                )
            });
        let (labels, values): (Vec<String>, Vec<Value>) = match (node.value, range) {
            (_, Some(range)) => range.take(MAX_CASES + 1).map(Value::from).map(labeled).unzip(),
            (Value::Array(values), _) => values.iter().cloned().map(labeled).unzip(),
            (Value::Object(values), _) => values.clone().into_iter().unzip(),
            _ => Default::default(),
        };
        if values.is_empty() {
            let problem = node.error(format!("`{key}` has no values to take"));
            return Err(
                problem.hint("give a list, a range such as `1..10`, or a map from label to value")
            );
        }
        if values.len() > MAX_CASES {
            return Err(too_many(node, name));
        }
        if let Some((_, label)) =
            labels.iter().enumerate().find(|(index, label)| labels[..*index].contains(label))
        {
            return Err(node
                .error(format!("`{key}` takes `{label}` twice"))
                .hint("remove one, or give a map from label to value"));
        }
        Ok(Self { key: key.to_owned(), labels, values })
    }
}

impl Case<'_> {
    /// Notation with each `{key}` replaced by its value.
    pub fn fill(&self, notation: &str) -> Result<String, String> {
        self.0.iter().try_fold(notation.to_owned(), |text, (key, _, value)| {
            let blank = format!("{{{key}}}");
            if notation.contains(&blank) {
                Ok(text.replace(&blank, &text_of(value)))
            } else {
                Err(format!("the roll has no `{blank}` to vary"))
            }
        })
    }

    /// An input with each key's paths set to its value.
    pub fn set(&self, input: &Value) -> Result<Value, String> {
        let mut input = input.clone();
        for (key, _, value) in &self.0 {
            for path in key.split(',').map(str::trim) {
                *path
                    .split('.')
                    .try_fold(&mut input, |place, key| step_into(place, key, path))? =
                    (*value).clone();
            }
        }
        Ok(input)
    }

    /// What it sets in the data, and what in the study's own settings.
    pub(super) fn split_off_data(&self) -> (Self, Self) {
        let (of_data, own) = self.0.iter().partition(|(key, ..)| key.starts_with("data."));
        (Self(of_data), Self(own))
    }

    /// For a problem that only this case has.
    pub fn explain(&self, problem: Diagnostic) -> Diagnostic {
        self.hint().into_iter().fold(problem, Diagnostic::hint)
    }

    /// Says which case it is, if anything is varied.
    pub(super) fn hint(&self) -> Option<String> {
        let settings: Vec<String> =
            self.0.iter().map(|(key, label, _)| format!("`{key}` is {label}")).collect();
        (!settings.is_empty()).then(|| format!("this is where {}", settings.join(" and ")))
    }
}

fn step_into<'v>(place: &'v mut Value, key: &str, path: &str) -> Result<&'v mut Value, String> {
    if place.is_null() {
        *place = json!({});
    }
    match place {
        Value::Object(fields) => match nearest(key, fields.keys().map(String::as_str)) {
            // A rule that ignores the stray key would give the same odds in every column.
            // Short keys such as `hp` and `mp` are near each other without being slips.
            Some(near) if key.len() > 3 && !fields.contains_key(key) => Err(format!(
                "the input has no `{key}`: did you mean `{near}`? If not, add `{key}` to `input`"
            )),
            _ => Ok(fields.entry(key).or_insert(Value::Null)),
        },
        Value::Array(items) => {
            let item = key.parse().ok().and_then(|index: usize| items.get_mut(index));
            item.ok_or_else(|| {
                format!("`{path}` can't be varied: `{key}` is not a place in that list")
            })
        }
        other => Err(format!(
            "`{path}` can't be varied: the input has {} before `{key}`",
            kind_of(other)
        )),
    }
}

fn too_many(node: &Node, name: &str) -> Diagnostic {
    node.error(format!("`{name}` makes more than {MAX_CASES} cases")).hint("give it fewer values")
}
