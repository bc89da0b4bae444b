//! Filling in `{Damage}` from the row that it is written in.

use serde_json::Value;

use super::Markdown;
use super::cell::Holds;
use crate::diagnostic::Diagnostic;
use crate::document::Node;

/// How many cells a chain of references may pass through.
const LONGEST_CHAIN: usize = 16;
/// The most text that references may add to one file.
pub const MOST_ADDED: usize = 16 << 20;

pub struct Filler<'a> {
    markdown: &'a Markdown,
    /// Each with its name as it is matched.
    columns: Vec<(&'a str, String)>,
    /// The cells that are being filled in, the outermost first.
    chain: Vec<String>,
    pub named: Vec<&'a str>,
    pub added: usize,
}

impl<'a> Filler<'a> {
    pub fn new(markdown: &'a Markdown, columns: &[&'a str]) -> Self {
        let columns = columns.iter().map(|name| (*name, loose_name(name))).collect();
        Self { markdown, columns, chain: Vec::new(), named: Vec::new(), added: 0 }
    }

    pub fn cell(&mut self, row: &Node, column: &str, cell: &Node) -> Result<Value, Diagnostic> {
        if !self.markdown.has(column) {
            return Ok(cell.value.clone());
        }
        self.chain.push(column.to_owned());
        let filled = self.part(row, cell);
        self.chain.pop();
        filled
    }

    fn part(&mut self, row: &Node, part: &Node) -> Result<Value, Diagnostic> {
        let mut value = part.value.clone();
        match &mut value {
            Value::String(text) => *text = self.text(row, part, text)?,
            Value::Array(items) => {
                for (item, node) in items.iter_mut().zip(part.items()) {
                    *item = self.part(row, &node)?;
                }
            }
            Value::Object(map) => {
                for (item, (_, node)) in map.values_mut().zip(part.entries()) {
                    *item = self.part(row, &node)?;
                }
            }
            _ => {}
        }
        Ok(value)
    }

    fn text(&mut self, row: &Node, at: &Node, text: &str) -> Result<String, Diagnostic> {
        let mut pieces = text.split('{');
        let mut before = pieces.next().unwrap_or_default();
        let mut filled = before.to_owned();
        for piece in pieces {
            let is_escaped = (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
            let braces = piece.split_once('}').filter(|_| !is_escaped);
            match braces.and_then(|(name, rest)| Some((name, self.column(name)?, rest))) {
                Some((name, column, rest)) => {
                    filled += &self.value_of(row, column, at, &format!("{{{name}}}"))?;
                    filled += rest;
                }
                None => filled.extend(["{", piece]),
            }
            before = piece;
        }
        Ok(filled)
    }

    fn column(&self, name: &str) -> Option<&'a str> {
        let loosely = loose_name(name);
        let exact = self.columns.iter().find(|it| it.0 == name);
        let found = exact.or_else(|| self.columns.iter().find(|it| it.1 == loosely));
        found.filter(|_| !loosely.is_empty()).map(|it| it.0)
    }

    /// What `reference`, which is written `at` a text, stands for.
    fn value_of(
        &mut self,
        row: &Node,
        column: &'a str,
        at: &Node,
        reference: &str,
    ) -> Result<String, Diagnostic> {
        let refuse = |why: &str, hint: &str| {
            let span = at.span().map(|span| span.narrow_to(reference));
            Err(at.error(format!("`{reference}` {why}")).at(span).hint(hint))
        };
        let keep = format!("to show the braces as they are, write `\\{reference}`");
        if self.chain.iter().any(|open| open == column) {
            let way = format!("{} → {column}", self.chain.join(" → "));
            return refuse(&format!("would have to be filled in from itself: {way}"), &keep);
        }
        if self.chain.len() > LONGEST_CHAIN {
            let why = format!("is reached through more than {LONGEST_CHAIN} other cells");
            return refuse(&why, "write some of them out");
        }
        let text = match row.get(column) {
            Some(cell) if cell.value.is_object() => {
                return refuse("stands for a map, which can't be put into text", &keep);
            }
            Some(cell) => match self.markdown.typed.get(&cell.path) {
                Some(typed) => retyped(cell.value, &typed[0], typed[1].as_str().unwrap_or("")),
                None => plain(&self.cell(row, column, &cell)?),
            },
            None => String::new(),
        };
        if text.trim().is_empty() {
            let why = format!("stands for this row's `{column}`, which is blank");
            return refuse(&why, &format!("fill in that cell, or reword this one; {keep}"));
        }
        self.added += text.len();
        if self.added > MOST_ADDED {
            let why = format!("takes the text that is filled in past {} MB", MOST_ADDED >> 20);
            return refuse(&why, "refer to shorter cells");
        }
        if !self.named.contains(&column) {
            self.named.push(column);
        }
        Ok(text)
    }
}

/// A column's name without its capitals, spaces and `_`.
pub fn loose_name(name: &str) -> String {
    name.replace([' ', '\n', '\u{a0}', '_'], "").to_lowercase()
}

pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}

/// The text for a cell that held `was`, typed as `old`. If it has been tuned, it keeps its style.
fn retyped(now: &Value, was: &Value, old: &str) -> String {
    let number = match now.as_f64() {
        _ if now == was => return old.to_owned(),
        Some(number) => number,
        None => return plain(now),
    };
    let has_comma = old.contains(',') && was.as_f64().is_some_and(|was| was.fract() != 0.0);
    let mark = if has_comma { "," } else { "." };
    let holds = if old.ends_with('%') { Holds::Percentages } else { Holds::Fractions };
    let text = holds.spell(number, old, '.').unwrap_or_else(|| plain(now)).replace('.', mark);
    if old.starts_with('+') && number >= 0.0 { format!("+{text}") } else { text }
}
