//! Changing a page's text, so that a problem in the result still points at what was written.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use pulldown_cmark::{Event, Parser, Tag};

use crate::markdown::OPTIONS;
use rulepress_source::diagnostic::{Origin, Source, Span};

const LONGEST_MARK: usize = 1000;

/// Puts something in place of a stretch of text, which may be empty.
pub struct Edit {
    pub range: Range<usize>,
    pub with: Replacement,
}

pub enum Replacement {
    Words(String),
    /// Stretches of another file, each after the same indent as the mark that asks for them.
    Included {
        parts: Vec<Span>,
        indent: String,
    },
}

pub fn edit(range: Range<usize>, words: impl Into<String>) -> Edit {
    Edit { range, with: Replacement::Words(words.into()) }
}

/// A page's Markdown, after its front matter.
#[derive(Clone)]
pub struct Text {
    pub source: Arc<Source>,
    pub start: usize,
    layout: Rc<OnceCell<Layout>>,
}

/// Where things stand in a text, each list in order.
#[derive(Default)]
pub struct Layout {
    /// Code, and HTML whose inside is shown as typed or not at all.
    code: Vec<Range<usize>>,
    /// Plain words: no code, HTML or address.
    words: Vec<Range<usize>>,
    pub soft_breaks: Vec<Range<usize>>,
    pub inline_code: Vec<Range<usize>>,
    /// Each with the first word of its info string.
    pub fences: Vec<(String, Range<usize>)>,
}

fn holds(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|it| it.start <= at)
}

impl Text {
    pub fn new(source: &Arc<Source>, start: usize) -> Self {
        Self { source: source.clone(), start, layout: Rc::default() }
    }

    pub fn all(&self) -> &str {
        &self.source.text
    }

    pub fn has(&self, mark: &str) -> bool {
        self.all()[self.start..].contains(mark)
    }

    /// Where a mark stands, each time.
    pub fn find<'t>(&'t self, mark: &'t str) -> impl Iterator<Item = usize> + 't {
        // Most pages have none, which `has` finds several times as fast.
        let text = if self.has(mark) { &self.all()[self.start..] } else { "" };
        text.match_indices(mark).map(|(at, _)| at + self.start)
    }

    /// Each line less its end, with where it starts.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut at = self.start;
        self.all()[self.start..].split_inclusive('\n').map(move |line| {
            at += line.len();
            (at - line.len(), line.trim_end_matches(['\r', '\n']))
        })
    }

    /// The line that holds a place, less its end.
    pub fn line_at(&self, at: usize) -> Range<usize> {
        self.source.line_range(self.source.line_of(at))
    }

    /// The rest of that line, or as much of it as one mark could need. A line may be very long.
    pub fn after(&self, at: usize) -> &str {
        let end = self.all().floor_char_boundary(self.line_at(at).end.min(at + LONGEST_MARK));
        &self.all()[at..end.max(at)]
    }

    /// Whether only the marks of quotes and lists stand before a place in its line.
    pub fn opens_line(&self, at: usize) -> bool {
        let before = &self.all()[self.line_at(at).start..at];
        before.len() < LONGEST_MARK
            && before.chars().all(|it| " \t>-*+.)".contains(it) || it.is_ascii_digit())
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.source.span(range)
    }

    pub fn is_code(&self, at: usize) -> bool {
        holds(&self.layout().code, at)
    }

    pub fn is_words(&self, at: usize) -> bool {
        holds(&self.layout().words, at)
    }

    /// It costs a parse, so ask only once a mark has been found.
    pub fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| {
            let (mut layout, mut code_end) = (Layout::default(), 0);
            let events = Parser::new_ext(&self.all()[self.start..], OPTIONS).into_offset_iter();
            for (event, range) in events {
                let range = range.start + self.start..range.end + self.start;
                match event {
                    Event::Start(Tag::CodeBlock(kind)) => {
                        code_end = range.end;
                        if let pulldown_cmark::CodeBlockKind::Fenced(info) = kind {
                            let word = info.split_whitespace().next().unwrap_or_default();
                            layout.fences.push((word.to_lowercase(), range.clone()));
                        }
                        layout.code.push(range);
                    }
                    Event::Start(Tag::HtmlBlock) => {
                        let tag = self.all()[range.clone()].trim_start();
                        let is_raw = ["<pre", "<script", "<style", "<textarea"]
                            .iter()
                            .any(|it| tag.starts_with(it));
                        layout.code.extend(is_raw.then_some(range));
                    }
                    Event::Code(_) => {
                        layout.inline_code.push(range.clone());
                        layout.code.push(range);
                    }
                    Event::Text(_) if range.start >= code_end => layout.words.push(range),
                    Event::SoftBreak => layout.soft_breaks.push(range),
                    _ => {}
                }
            }
            layout
        })
    }

    /// An edit that overlaps an earlier one is not made.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Self {
        if edits.is_empty() {
            return self.clone();
        }
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let (mut text, mut origins) = (String::with_capacity(self.all().len() + 256), Vec::new());
        let mut add = |words: &str, from: Span, caller: Option<Span>| {
            origins.push(Origin { start: text.len(), is_copy: words == from.text(), from, caller });
            text += words;
        };
        let mut copied = 0;
        for Edit { range, with } in edits {
            if range.start < copied {
                continue;
            }
            add(&self.all()[copied..range.start], self.span(copied..range.start), None);
            copied = range.end;
            let mark = self.span(range);
            match with {
                Replacement::Words(words) => add(&words, mark, None),
                Replacement::Included { parts, indent } => {
                    for (number, part) in parts.into_iter().enumerate() {
                        add(if number == 0 { "" } else { &indent }, mark.clone(), None);
                        add(part.clone().text(), part, Some(mark.clone()));
                    }
                }
            }
        }
        add(&self.all()[copied..], self.span(copied..self.all().len()), None);
        Self::new(&Source::rewritten(&self.source, text, origins), self.start)
    }
}
