//! Reads a map key by key, so that one run finds every problem in it.
//!
//! A faulty number reads as the lowest one allowed. Reading can then go on safely, and the caller
//! throws the result away.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use crate::diagnostic::{Diagnostic, nearest};
use crate::document::{Node, kind_of};

pub type Problems = Vec<Diagnostic>;
pub type Bounds = RangeInclusive<i32>;

const MAX_ROWS: usize = 1000;

pub struct Fields<'a, 'p> {
    pub node: Node<'a>,
    pub problems: &'p mut Problems,
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
}

/// Reads a map that stands alone, such as a rule's input.
pub fn read_map<'a, T>(
    node: &Node<'a>,
    read: impl FnOnce(&mut Fields<'a, '_>) -> Option<T>,
) -> Result<T, Problems> {
    let mut problems = Vec::new();
    let value = Fields::read(node, &mut problems, read);
    value.filter(|_| problems.is_empty()).ok_or(problems)
}

impl<'a, 'p> Fields<'a, 'p> {
    fn new(node: &Node<'a>, problems: &'p mut Problems) -> Self {
        Self { node: node.clone(), problems, known: vec![], missing: vec![] }
    }

    /// Runs `read` on a map, then reports the keys that it missed and those it never asked for.
    pub fn read<T>(
        node: &Node<'a>,
        problems: &mut Problems,
        read: impl FnOnce(&mut Fields<'a, '_>) -> T,
    ) -> T {
        if !node.value.is_object() {
            problems.push(should_be(node, "a map"));
            return Self::stand_in(node, read);
        }
        let mut fields = Fields::new(node, problems);
        let value = read(&mut fields);
        fields.report_keys(node);
        value
    }

    fn report_keys(self, node: &Node) {
        let Fields { known, mut missing, problems, .. } = self;
        let keys = node.value.as_object().into_iter().flat_map(|map| map.keys());
        for key in keys.filter(|key| !known.contains(&key.as_str())) {
            let meant = nearest(key, known.iter().copied());
            missing.retain(|&name| Some(name) != meant);
            problems.extend(node.get(key).map(|at| at.unknown_key(key, known.iter().copied())));
        }
        problems.extend(missing.iter().map(|key| {
            node.error(format!("{} lacks the key `{key}`", subject(node)))
                .hint(format!("add `{key}`"))
        }));
    }

    /// Gets a stand-in value from `read`, for a map whose absence is already reported.
    fn stand_in<T>(node: &Node<'a>, read: impl FnOnce(&mut Fields<'a, '_>) -> T) -> T {
        read(&mut Fields::new(node, &mut Vec::new()))
    }

    /// A key that may be left out, or be `null`.
    pub fn optional(&mut self, key: &'static str) -> Option<Node<'a>> {
        self.known.push(key);
        self.node.get(key).filter(|node| !node.value.is_null())
    }

    pub fn required(&mut self, key: &'static str) -> Option<Node<'a>> {
        self.known.push(key);
        let node = self.node.get(key);
        if node.is_none() {
            self.missing.push(key);
        }
        node
    }

    /// Keeps a value, or else its problems.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Problems>>) -> Option<T> {
        result.map_err(|problems| self.problems.extend(problems.into())).ok()
    }

    pub fn refuse(&mut self, key: &str, message: impl Into<String>, hint: impl Into<String>) {
        self.problems.push(self.node.near(key).error(message).hint(hint));
    }

    pub fn parsed<T: DeserializeOwned>(&mut self, key: &'static str) -> Option<T> {
        let node = self.required(key)?;
        self.keep(node.parse())
    }

    pub fn parsed_if_given<T: DeserializeOwned>(&mut self, key: &'static str) -> Option<T> {
        let node = self.optional(key)?;
        self.keep(node.parse())
    }

    pub fn flag(&mut self, key: &'static str) -> bool {
        self.parsed_if_given(key).unwrap_or(false)
    }

    pub fn number(&mut self, key: &'static str, bounds: Bounds) -> i32 {
        let lowest = *bounds.start();
        self.required(key).and_then(|node| self.keep(number(&node, bounds))).unwrap_or(lowest)
    }

    pub fn number_if_given(&mut self, key: &'static str, bounds: Bounds) -> Option<i32> {
        let node = self.optional(key)?;
        self.keep(number(&node, bounds))
    }

    /// A whole number too large for the rules, such as a seed.
    pub fn count_if_given(&mut self, key: &'static str, most: u64) -> Option<u64> {
        let node = self.optional(key)?;
        let count = whole(&node).filter(|&count| count >= 0).map(|count| count as u64);
        let count = count.filter(|&count| count <= most);
        self.keep(
            count.ok_or_else(|| should_be(&node, &format!("a whole number from 0 to {most}"))),
        )
    }

    pub fn section<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Fields<'a, '_>) -> T,
    ) -> T {
        match self.required(key) {
            Some(node) => Self::read(&node, self.problems, read),
            None => Self::stand_in(&self.node, read),
        }
    }

    pub fn list(&mut self, key: &'static str) -> Vec<Node<'a>> {
        self.required(key).and_then(|node| self.keep(list(&node))).unwrap_or_default()
    }
}

pub fn list<'a>(node: &Node<'a>) -> Result<Vec<Node<'a>>, Diagnostic> {
    match node.value.as_array().map(Vec::len) {
        None => Err(should_be(node, "a list")),
        Some(..=MAX_ROWS) => Ok(node.items().collect()),
        Some(rows) => Err(node
            .error(format!("{} has {rows} entries, and the limit is {MAX_ROWS}", subject(node)))
            .hint("remove some")),
    }
}

pub fn number(node: &Node, bounds: Bounds) -> Result<i32, Diagnostic> {
    let number = whole(node).and_then(|number| i32::try_from(number).ok());
    number.filter(|number| bounds.contains(number)).ok_or_else(|| {
        should_be(node, &format!("a whole number from {} to {}", bounds.start(), bounds.end()))
    })
}

/// Some programs write every number with a point, as `2.0`.
fn whole(node: &Node) -> Option<i64> {
    let with_point = || node.value.as_f64().filter(|n| n.fract() == 0.0).map(|n| n as i64);
    node.value.as_i64().or_else(with_point)
}

pub fn text<'a>(node: &Node<'a>) -> Result<&'a str, Diagnostic> {
    node.value.as_str().ok_or_else(|| should_be(node, "text"))
}

/// Refuses a stored format from a newer Rulepress before any of its keys are judged.
pub fn check_version(node: &Node, key: &str, newest: u64) -> Result<(), Diagnostic> {
    let Some(node) = node.get(key) else { return Ok(()) };
    match whole(&node) {
        Some(version) if version > newest as i64 => Err(node
            .error(format!("this Rulepress reads {key} {newest}, not {version}"))
            .hint("it was saved by a newer Rulepress: upgrade")),
        Some(1..) => Ok(()),
        _ => Err(should_be(&node, &newest.to_string())),
    }
}

pub fn should_be(node: &Node, expected: &str) -> Diagnostic {
    let found = match node.value {
        number @ serde_json::Value::Number(_) => number.to_string(),
        other => kind_of(other).to_owned(),
    };
    node.error(format!("{} should be {expected}, not {found}", subject(node)))
        .hint(format!("write {expected} here"))
}

/// As a message calls it.
pub(crate) fn subject(node: &Node) -> String {
    if node.path.is_empty() { "this".to_owned() } else { format!("`{}`", node.path) }
}
