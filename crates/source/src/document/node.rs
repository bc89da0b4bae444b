//! A cursor into a document.

use std::sync::Arc;

use serde_json::Value;

use super::{Document, Layout};
use crate::diagnostic::{Diagnostic, Source, Span, suggest};

/// One value of a document, with its dotted path and its place in the source.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub value: &'a Value,
    pub path: String,
    written: Option<(&'a Arc<Source>, &'a Layout)>,
    /// The files or sheets that its entries were written in, if it is a folder or a workbook.
    parts: &'a [(String, Document)],
}

impl<'a> Node<'a> {
    pub(super) fn root(document: &'a Document) -> Self {
        Self {
            value: &document.value,
            path: String::new(),
            written: document.written.as_ref().map(|(source, layout)| (source, &**layout)),
            parts: document.parts(),
        }
    }

    /// A map's value by key, or a list's by its index from 0.
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        let (index, value) = match self.value {
            Value::Object(map) => {
                let mut entries = map.iter().enumerate();
                entries
                    .find_map(|(index, (name, value))| (name == key).then_some((index, value)))?
            }
            Value::Array(items) => {
                let index: usize = key.parse().ok()?;
                (index, items.get(index)?)
            }
            _ => return None,
        };
        Some(self.child(index, key, value))
    }

    /// The value at a dotted path, or the last one on the way that exists: a place for an error.
    pub fn near(&self, path: &str) -> Node<'a> {
        let mut node = self.clone();
        for key in path.split('.') {
            match node.get(key) {
                Some(child) => node = child,
                None => break,
            }
        }
        node
    }

    /// A list's items. Anything else has none.
    pub fn items(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let parent = self.clone();
        let items = self.value.as_array().into_iter().flatten().enumerate();
        items.map(move |(index, value)| parent.child(index, &index.to_string(), value))
    }

    /// A map's entries, as written. Anything else has none.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Node<'a>)> + use<'a> {
        let parent = self.clone();
        let entries = self.value.as_object().into_iter().flatten().enumerate();
        entries.map(move |(index, (key, value))| (key.as_str(), parent.child(index, key, value)))
    }

    /// A list's items, or a map's values.
    pub fn children(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.items().chain(self.entries().map(|(_, child)| child))
    }

    pub fn span(&self) -> Option<Span> {
        self.written.map(|(source, layout)| source.span(layout.range.clone()))
    }

    pub(super) fn is_implied(&self) -> bool {
        self.written.is_some_and(|(_, layout)| layout.is_implied)
    }

    /// The key that this value stands under, or else the value itself.
    pub fn key_span(&self) -> Option<Span> {
        let (source, layout) = self.written?;
        Some(source.span(layout.key.clone().unwrap_or(layout.range.clone())))
    }

    /// An error that points at this value.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        let mut problem = Diagnostic::error(message).at(self.span());
        problem.field = Some(self.path.clone()).filter(|path| !path.is_empty());
        problem
    }

    /// An error for a key that doesn't belong, suggesting the nearest that does.
    pub fn unknown_key<'k>(
        &self,
        key: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Diagnostic {
        self.error(format!("unknown key `{key}`")).at(self.key_span()).hint(suggest(key, known))
    }

    fn child(&self, index: usize, key: &str, value: &'a Value) -> Node<'a> {
        let path = match self.path.as_str() {
            "" => key.to_owned(),
            parent => format!("{parent}.{key}"),
        };
        if let Some((_, part)) = self.parts.get(index) {
            return Node { value, path, ..part.root() };
        }
        let written = self
            .written
            .map(|(source, layout)| (source, layout.children.get(index).unwrap_or(layout)));
        Node { value, path, written, parts: &[] }
    }
}

/// A value's kind, in the words that errors use.
pub fn kind_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "nothing",
        Value::Bool(_) => "true or false",
        Value::Number(_) => "a number",
        Value::String(_) => "text",
        Value::Array(_) => "a list",
        Value::Object(_) => "a map",
    }
}
