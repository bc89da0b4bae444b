//! YAML with spans, built from parser events so that we decide what a bare word means: `no`,
//! `y`, `007` and `1e3` stay as typed.

use std::collections::HashMap;
use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, ScanError, StrInput, StructureStyle};
use serde_json::Value;

use super::yaml_comments::cut_value;
use super::{Document, Entries, Excerpt, MAX_DEPTH, Parsed, leaf, list, plain_number, too_deep};
use crate::diagnostic::{Diagnostic, Severity};

/// How much anchors and aliases may copy in one file, counting a value or 16 bytes of text as one.
const MAX_COPIED: usize = 1_000_000;

impl Document {
    pub fn yaml(excerpt: &Excerpt) -> Result<Self, Diagnostic> {
        Self::read_yaml(excerpt, None)
    }

    /// As other site builders read front matter: of a repeated key, the last counts. Each one
    /// that changes the value is added to `repeats`.
    pub fn lenient_yaml(
        excerpt: &Excerpt,
        repeats: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        Self::read_yaml(excerpt, Some(repeats))
    }

    fn read_yaml(
        excerpt: &Excerpt,
        repeats: Option<&mut Vec<Diagnostic>>,
    ) -> Result<Self, Diagnostic> {
        let mut reader = Reader {
            repeats,
            excerpt,
            parser: Parser::new_from_str(&excerpt.text),
            anchors: HashMap::new(),
            copied: 0,
            advice: Vec::new(),
        };
        let mut root = leaf(Value::Null, excerpt.locate(0..0));
        loop {
            match reader.next()? {
                (Event::StreamEnd { .. }, _) => {
                    return Ok(Self {
                        advice: reader.advice,
                        ..Self::parsed(&excerpt.source, root)
                    });
                }
                (event, range) if event.is_node() => match reader.node(event, range.clone(), 0)? {
                    (Value::Null, _) => {}
                    parsed if root.0.is_null() => root = parsed,
                    _ => {
                        let problem = reader.error("this is a second YAML document", range);
                        return Err(problem
                            .hint("remove the `---` before it, or make the documents one list"));
                    }
                },
                _ => {}
            }
        }
    }
}

struct Reader<'a> {
    excerpt: &'a Excerpt,
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Parsed>,
    copied: usize,
    advice: Vec<Diagnostic>,
    repeats: Option<&'a mut Vec<Diagnostic>>,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Range<usize>), Diagnostic> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                Ok((event, self.excerpt.locate(span.byte_range().unwrap_or(0..0))))
            }
            Some(Err(error)) => Err(self.syntax_error(&error)),
            None => Err(self.error("this YAML ends too early", self.excerpt.locate(0..0))),
        }
    }

    fn node(
        &mut self,
        event: Event<'a>,
        range: Range<usize>,
        depth: usize,
    ) -> Result<Parsed, Diagnostic> {
        if depth > MAX_DEPTH {
            return Err(too_deep(&self.excerpt.source, range));
        }
        let anchor = event.anchor_id();
        let parsed = match event {
            Event::Scalar { value, style, tag, .. } => {
                let is_text = !matches!(style, ScalarStyle::Plain { .. })
                    || tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                leaf(if is_text { value.as_ref().into() } else { bare_word(&value) }, range)
            }
            Event::SequenceStart { style, .. } => self.sequence(style, range, depth)?,
            Event::MappingStart { style, .. } => self.mapping(style, range, depth)?,
            Event::Alias { anchor_id, .. } => {
                let Some((value, _)) = self.anchors.get(&anchor_id).cloned() else {
                    return Err(self
                        .error("this alias is inside its own anchor", range)
                        .hint("write the value out"));
                };
                self.count_copy(&value, &range, depth)?;
                leaf(value, range)
            }
            _ => return Err(self.error("a value should stand here", range)),
        };
        if let Some(anchor) = anchor {
            self.count_copy(&parsed.0, &parsed.1.range, depth)?;
            self.anchors.insert(anchor, parsed.clone());
        }
        Ok(parsed)
    }

    fn sequence(
        &mut self,
        style: StructureStyle,
        mut range: Range<usize>,
        depth: usize,
    ) -> Result<Parsed, Diagnostic> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd { .. }, end) => {
                    return Ok(list(items, closed(range, style, end)));
                }
                (event, at) => {
                    let item = self.node(event, at, depth + 1)?;
                    self.advice.extend(cut_value(&self.excerpt.source, &item, None));
                    range.end = item.1.range.end;
                    items.push(item);
                }
            }
        }
    }

    fn mapping(
        &mut self,
        style: StructureStyle,
        mut range: Range<usize>,
        depth: usize,
    ) -> Result<Parsed, Diagnostic> {
        let source = &self.excerpt.source;
        let mut entries = Entries::default();
        let mut merged = Vec::new();
        loop {
            let (event, at) = self.next()?;
            if let Event::MappingEnd { .. } = event {
                range = closed(range, style, at);
                break;
            }
            let Some((key, key_style)) = event.scalar() else {
                let problem = self.error("a key must be a word or a number", at);
                return Err(problem.hint("put text that starts with `{` or `[` in quotes"));
            };
            let (event, value_at) = self.next()?;
            let value = self.node(event, value_at, depth + 1)?;
            self.advice.extend(cut_value(source, &value, Some(at.end)));
            range.end = value.1.range.end.max(at.end);
            match (key, key_style, value) {
                ("<<", ScalarStyle::Plain { .. }, (Value::Array(maps), _)) => {
                    merged.extend(maps.into_iter().map(|map| (map, at.clone())))
                }
                ("<<", ScalarStyle::Plain { .. }, (map, _)) => merged.push((map, at)),
                (_, _, value) => {
                    if let Some(repeats) = &mut self.repeats
                        && let Some(old) = entries.values.get(key)
                    {
                        let problem =
                            (*old != value.0).then(|| entries.repeat(source, key, at.clone()));
                        repeats.extend(problem.map(|problem| problem.severity(Severity::Warning)));
                        entries.remove(key);
                    }
                    entries.insert(source, key.to_owned(), at, value)?;
                }
            }
        }
        for (map, at) in merged {
            self.merge(&mut entries, map, at)?;
        }
        Ok(entries.finish(range))
    }

    /// Adds the keys that a map lacks from another, which `<<` gave it.
    fn merge(&self, entries: &mut Entries, map: Value, at: Range<usize>) -> Result<(), Diagnostic> {
        let Value::Object(map) = map else {
            return Err(self.error("`<<` merges maps only", at).hint("give it the alias of a map"));
        };
        for (key, value) in map {
            if !entries.values.contains_key(&key) {
                entries.insert(&self.excerpt.source, key, at.clone(), leaf(value, at.clone()))?;
            }
        }
        Ok(())
    }

    fn count_copy(
        &mut self,
        value: &Value,
        range: &Range<usize>,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        self.copied += 1 + value.as_str().map_or(0, |text| text.len() / 16);
        if depth > MAX_DEPTH {
            return Err(too_deep(&self.excerpt.source, range.clone()));
        }
        if self.copied > MAX_COPIED {
            let message = format!("YAML aliases copy more than {MAX_COPIED} values");
            return Err(self
                .error(message, range.clone())
                .hint("refer to shared data by an id instead"));
        }
        match value {
            Value::Array(items) => {
                items.iter().try_for_each(|item| self.count_copy(item, range, depth + 1))
            }
            Value::Object(map) => map.iter().try_for_each(|(key, item)| {
                self.copied += key.len() / 16;
                self.count_copy(item, range, depth + 1)
            }),
            _ => Ok(()),
        }
    }

    fn error(&self, message: impl Into<String>, range: Range<usize>) -> Diagnostic {
        Diagnostic::error(message).at(self.excerpt.source.span(range))
    }

    fn syntax_error(&self, error: &ScanError) -> Diagnostic {
        let offset = error.marker().byte_offset().unwrap_or(0);
        let cause = error.info();
        let hint = if cause.contains("tab") {
            "indent YAML with spaces, not tabs"
        } else {
            "check the indentation and brackets, and put text that holds `: ` or `#` in quotes"
        };
        self.error(
            format!("this is not valid YAML: {cause}"),
            self.excerpt.locate(offset..offset + 1),
        )
        .hint(hint)
        .minding_odd_spaces()
    }
}

/// A flow collection ends at its bracket. A block's end event lies past any comments that follow.
fn closed(range: Range<usize>, style: StructureStyle, end: Range<usize>) -> Range<usize> {
    match style {
        StructureStyle::Flow if !end.is_empty() => range.start..end.start + 1,
        _ => range,
    }
}

fn bare_word(word: &str) -> Value {
    match word {
        "" | "~" | "null" => Value::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => plain_number(word).unwrap_or_else(|| word.into()),
    }
}
