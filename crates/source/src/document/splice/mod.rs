//! Writing edits into a data file's text, so that no other byte changes. The Tuner's Save and its
//! Download both come here.

mod place;
mod spelling;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::Value;

use super::{Document, Node, Syntax, at_keys, csv};
use crate::SortShared;
use crate::diagnostic::{Diagnostic, Source};

pub use place::Editable;

/// The keys that lead to a single value, and its new JSON. With none, a map's key is removed.
/// It is JSON text because JavaScript would write `2.0` as `2`, and a script tells them apart.
pub type Edit = (Vec<String>, Option<String>);

/// Bytes of UTF-8 from and to, and what takes their place.
pub type Splice = (usize, usize, String);

const BY_HAND: &str = "make this change in the file itself";

impl Document {
    /// The data file with these edits written into its text. Refused unless it then reads back
    /// with exactly the values that were meant.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, Vec<Diagnostic>> {
        if self.source().is_some_and(|source| source.sheet.is_some()) {
            return Err(self.to_be_typed(edits).into());
        }
        let source = self.file()?;
        let root = Editable::root(self.root(), Syntax::of(source));
        let (mut splices, mut keys_to_change) = (Vec::new(), Vec::new());
        for edit @ (keys, now) in edits {
            let found = keys.iter().try_fold(root.clone(), |parent, key| {
                parent.node.get(key).map(|child| parent.below(child))
            });
            match found.zip(now.as_deref()) {
                Some((old, json)) => {
                    let place = old.place().ok_or_else(|| no_place(source, keys))?;
                    let new = value_of(source, Some(json))?;
                    let old = &source.text[place.clone()];
                    let cell = self.as_declared(keys, &new, old);
                    let text = self.spelled(source, keys, cell.as_ref().unwrap_or(&new), old);
                    let json = cell.map_or_else(|| json.to_owned(), |cell| cell.to_string());
                    let text = spelling::with_sign_of(old, &new, text.unwrap_or(json));
                    splices.push((place.start, place.end, text));
                }
                None => keys_to_change.push(edit),
            }
        }
        splices.sort_shared(Ord::cmp);
        let mut edited = self.with_splices(&splices)?;
        // One at a time, since two keys that come or go may share a comma.
        for (keys, now) in keys_to_change {
            let splice = edited.add_or_remove(keys, now.as_deref());
            edited = edited.with_splices(&[splice.ok_or_else(|| no_place(source, keys))?])?;
        }
        self.confirm(edited, edits)
    }

    /// As [`Self::edited`], for a caller that has worked out the splices itself. They are in order.
    pub fn spliced(&self, splices: &[Splice], edits: &[Edit]) -> Result<Self, Vec<Diagnostic>> {
        self.confirm(self.with_splices(splices)?, edits)
    }

    fn file(&self) -> Result<&Arc<Source>, Diagnostic> {
        let text = self.source().filter(|source| source.sheet.is_none());
        text.ok_or_else(|| Diagnostic::error("this data has no text to edit"))
    }

    /// Writing a workbook could lose its formulas and its look, so each edit's cell is named.
    fn to_be_typed(&self, edits: &[Edit]) -> Diagnostic {
        let path = self.path().unwrap_or_default();
        let mut problem =
            Diagnostic::error(format!("`{path}` is a workbook, which the Tuner can't write"));
        for (keys, now) in edits {
            let cell = keys.iter().try_fold(self.root(), |node, key| node.get(key));
            if let Some((span, now)) = cell.and_then(|cell| cell.span()).zip(now.as_ref()) {
                problem = problem.hint(format!("type {now} in {span}"));
            }
        }
        problem
    }

    /// How to write a value, where its JSON won't do or isn't in the file's style.
    fn spelled(&self, source: &Source, keys: &[String], new: &Value, old: &str) -> Option<String> {
        match Syntax::of(source) {
            Syntax::Json => None,
            Syntax::Toml => spelling::in_toml(new.as_str()?, old),
            Syntax::Yaml => spelling::in_yaml(new.as_str()?, old),
            Syntax::Csv => {
                let separator = csv::separator_of(source);
                Some(spelling::in_csv(new, old, separator, self.decimal_mark_of(keys.last()?)))
            }
        }
    }

    /// A key comes or goes only in JSON. A new one joins the numbers of its map.
    fn add_or_remove(&self, keys: &[String], now: Option<&str>) -> Option<Splice> {
        self.source().filter(|source| Syntax::of(source) == Syntax::Json)?;
        let (key, parents) = keys.split_last()?;
        let map = parents.iter().try_fold(self.root(), |node, key| node.get(key))?;
        let at = map.value.as_object()?.keys().position(|name| name == key);
        let entries: Vec<Node> = map.entries().map(|(_, node)| node).collect();
        let start = |node: &Node| Some(node.key_span()?.range.start);
        let end = |node: &Node| Some(node.span()?.range.end);
        let Some(json) = now else {
            let (from, to) = match (at?, &entries[..]) {
                (0, [only]) => (start(only)?, end(only)?),
                (0, [first, second, ..]) => (start(first)?, start(second)?),
                (at, _) => (end(&entries[at - 1])?, end(&entries[at])?),
            };
            return Some((from, to, String::new()));
        };
        let entry = format!("{}: {json}", Value::from(key.as_str()));
        match entries.iter().rfind(|node| node.value.is_number()).or(entries.last()) {
            Some(before) => end(before).map(|at| (at, at, format!(", {entry}"))),
            None => map.span().map(|span| (span.range.start + 1, span.range.start + 1, entry)),
        }
    }

    fn with_splices(&self, splices: &[Splice]) -> Result<Self, Vec<Diagnostic>> {
        let source = self.file()?;
        let (mut text, mut from) = (String::new(), 0);
        for (start, end, replacement) in splices {
            let kept = source.text.get(*start..*end).and(source.text.get(from..*start));
            let kept =
                kept.ok_or_else(|| refusal(source, "has no room where an edit was to go"))?;
            text.extend([kept, replacement]);
            from = *end;
        }
        text += &source.text[from..];
        Self::data_file_with(
            &Source::decoded(source.path.clone(), text, source.encoding),
            &self.reading,
        )
    }

    /// One cell can change how the rest of its column is read, so the whole file is compared.
    fn confirm(&self, edited: Self, edits: &[Edit]) -> Result<Self, Vec<Diagnostic>> {
        let source = self.file()?;
        let mut meant = self.unfilled().value().clone();
        for (keys, now) in edits {
            apply_edit(&mut meant, keys, value_of(source, now.as_deref())?)?;
        }
        if !self.reading.agree(edited.unfilled().value(), &meant) {
            return Err(
                refusal(source, "would not read back with the values that were tuned").into()
            );
        }
        Ok(edited)
    }
}

/// Sets the value that `keys` lead to. Null removes a map's key.
pub fn apply_edit(root: &mut Value, keys: &[String], now: Value) -> Result<(), Diagnostic> {
    set(root, keys, now).ok_or_else(|| {
        Diagnostic::error(format!("the data has no `{}` to edit", keys.join(".")))
            .hint("reload the page, to start from the newest data")
    })
}

fn set(root: &mut Value, keys: &[String], now: Value) -> Option<()> {
    let (last, parents) = keys.split_last()?;
    match at_keys(root, parents)? {
        Value::Array(items) => *items.get_mut(last.parse::<usize>().ok()?)? = now,
        Value::Object(map) if now.is_null() => drop(map.shift_remove(last)),
        Value::Object(map) => drop(map.insert(last.clone(), now)),
        _ => return None,
    }
    Some(())
}

fn value_of(source: &Source, json: Option<&str>) -> Result<Value, Diagnostic> {
    serde_json::from_str(json.unwrap_or("null"))
        .map_err(|_| refusal(source, "was given a value that isn't JSON"))
}

fn refusal(source: &Source, why: &str) -> Diagnostic {
    Diagnostic::error(format!("`{}` {why}", source.path)).hint(BY_HAND)
}

fn no_place(source: &Source, keys: &[String]) -> Diagnostic {
    let message = format!("`{}` has no place of its own in `{}`", keys.join("."), source.path);
    Diagnostic::error(message).hint(BY_HAND)
}
