//! Columns such as `Name (de)`, which hold another column's words in a translation's language.
//! They are taken out as a file is read, so every language's rules see the same data.

use std::sync::Arc;

use serde_json::Value;

use super::{Reading, private};
use crate::diagnostic::Span;
use crate::document::{Document, Node};

/// One cell's words in another language.
#[derive(Clone, Debug)]
pub struct Translated {
    pub language: String,
    /// Empty if that cell holds no words.
    pub original: String,
    /// Empty if it is yet to be translated.
    pub text: String,
    pub span: Option<Span>,
}

/// `Name` and `de`, if what ends a heading could be a language's code.
pub(super) fn split_heading(heading: &str) -> Option<(&str, &str)> {
    let (original, tag) = match heading.strip_suffix([')', '）']) {
        Some(open) => open.rsplit_once(['(', '（'])?,
        None => heading.rsplit_once(['_', '.'])?,
    };
    let base = tag.trim().split('-').next()?;
    let is_code = matches!(base.len(), 2 | 3) && base.bytes().all(|it| it.is_ascii_alphabetic());
    is_code.then_some((original.trim_end(), tag.trim()))
}

impl Reading {
    /// The column that `heading` translates, and into which language.
    pub(super) fn original_of<'h>(&self, heading: &'h str) -> Option<(&'h str, &str)> {
        let (original, tag) = split_heading(heading)?;
        Some((original, self.translations().find(|it| it.eq_ignore_ascii_case(tag))?))
    }
}

impl Document {
    /// What its translated columns held.
    pub fn translated_cells(&self) -> impl Iterator<Item = &Translated> {
        self.files().into_iter().flat_map(|file| file.translated.iter())
    }

    pub(super) fn without_translations(mut self, reading: &Reading) -> Self {
        if reading.translations().next().is_none() {
            return self;
        }
        let (mut cells, mut headings) = (Vec::new(), Vec::new());
        gather(&self.root(), reading, &mut cells, &mut headings);
        let Some((_, layout)) = self.written.as_mut().filter(|_| !headings.is_empty()) else {
            return self;
        };
        let is_translated = &mut |key: &str| headings.iter().any(|it| it == key);
        private::drop_keys(Arc::make_mut(&mut self.value), Arc::make_mut(layout), is_translated);
        if let Some(unfilled) = &mut self.unfilled {
            private::drop_keys(Arc::make_mut(unfilled), &mut Default::default(), is_translated);
        }
        Self { translated: cells.into(), ..self }
    }
}

fn gather(node: &Node, reading: &Reading, cells: &mut Vec<Translated>, headings: &mut Vec<String>) {
    for (heading, cell) in node.entries() {
        let Some((original, language)) = reading.original_of(heading) else { continue };
        let Some((_, original)) = node.entries().find(|it| it.0.eq_ignore_ascii_case(original))
        else {
            continue;
        };
        if !headings.iter().any(|it| it == heading) {
            headings.push(heading.to_owned());
        }
        pair(original.value, &cell, language, cells);
    }
    for child in node.children() {
        gather(&child, reading, cells, headings);
    }
}

fn pair(original: &Value, cell: &Node, language: &str, cells: &mut Vec<Translated>) {
    for (original, item) in original.as_array().into_iter().flatten().zip(cell.items()) {
        pair(original, &item, language, cells);
    }
    for (key, inner) in cell.entries() {
        pair(&original[key], &inner, language, cells);
    }
    let words = original.as_str().unwrap_or_default().trim();
    let text = match cell.value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    };
    if !words.is_empty() || !(text.is_empty() || cell.value == original) {
        cells.push(Translated {
            language: language.to_owned(),
            original: words.to_owned(),
            text,
            span: cell.span(),
        });
    }
}
