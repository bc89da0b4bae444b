//! One pass over the parser's events, putting a hole wherever the rest of the site has a say.

mod fences;
mod links;
mod quotes;
mod rules;
mod tables;
mod terms;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{
    CodeBlockKind, CowStr, Event, LinkType, OffsetIter, Options, Parser, Tag, TagEnd,
};

use super::footnotes::Footnotes;
use super::headings::Headings;
use super::{Hole, Manuscript, Rule, brackets, definitions, raw_html};
use rulepress_engine::blocks::{Expression, Sheet};
use rulepress_source::diagnostic::{Diagnostic, Source};
use rulepress_source::language::Language;
use rulepress_source::markup::Escaped;
use tables::OpenTable;

// Heading attributes and metadata blocks are left off: they swallow `## Roll {2d6}` and any text
// between two rules.
pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_WIKILINKS);

pub fn read(
    source: &Arc<Source>,
    start: usize,
    language: &Arc<Language>,
    problems: &mut Vec<Diagnostic>,
) -> Manuscript {
    let text = brackets::hide(&source.text[start..], OPTIONS);
    let mut reader = Reader {
        has_hidden_brackets: matches!(text, Cow::Owned(_)),
        source,
        start,
        parser: Parser::new_ext(&text, OPTIONS).into_offset_iter(),
        events: Vec::new(),
        page: Manuscript {
            source: source.clone(),
            start,
            html: String::new(),
            holes: Vec::new(),
            sheet: Sheet::default(),
            headings: Vec::new(),
            definitions: Vec::new(),
            anchors: Vec::new(),
            opens_with_heading: false,
            is_headed: false,
            calls: Vec::new(),
            rules: Vec::new(),
            language: language.clone(),
            grids: Vec::new(),
        },
        headings: Headings::default(),
        footnotes: Footnotes::default(),
        open_links: Vec::new(),
        defining: None,
        table: OpenTable::default(),
        quote_ends: Vec::new(),
        title: None,
        is_in_rule: false,
        is_link_outside: false,
        problems,
    };
    while let Some((event, range)) = reader.next() {
        reader.take(event, range);
    }
    let Reader { mut events, mut page, headings, footnotes, problems, .. } = reader;
    headings.finish(&mut events, &mut page, problems);
    footnotes.finish(&mut events, &mut page.anchors, language);
    page.html.reserve(source.text.len() * 3 / 2);
    pulldown_cmark::html::push_html(&mut page.html, events.into_iter());
    page.html.shrink_to_fit();
    page
}

struct Reader<'a, 'p> {
    source: &'a Arc<Source>,
    start: usize,
    has_hidden_brackets: bool,
    parser: OffsetIter<'a>,
    events: Vec<Event<'a>>,
    page: Manuscript,
    headings: Headings,
    footnotes: Footnotes<'a>,
    /// For each link that is open, whether it is a wiki link.
    open_links: Vec<bool>,
    /// The latest link leaves the site, so it has no rule to cite.
    is_link_outside: bool,
    /// The first event of the definition that is being read.
    defining: Option<usize>,
    table: OpenTable,
    /// A numbered paragraph is being read.
    is_in_rule: bool,
    /// For each quote that is open, what ends it if it is a callout.
    quote_ends: Vec<Option<&'static str>>,
    /// While a callout's title is being read: where its `[!kind]` ends, and what ends the title.
    title: Option<(usize, &'static str)>,
    problems: &'p mut Vec<Diagnostic>,
}

impl<'a> Reader<'a, '_> {
    fn next(&mut self) -> Option<(Event<'a>, Range<usize>)> {
        let (event, range) = self.parser.next()?;
        let event = match event {
            Event::Text(text) if self.has_hidden_brackets => Event::Text(brackets::restore(&text)),
            event => event,
        };
        Some((event, range.start + self.start..range.end + self.start))
    }

    fn take(&mut self, event: Event<'a>, range: Range<usize>) {
        if self.defining.is_some() && definitions::ends(&event) {
            self.end_definition();
        }
        self.extend_rule(&event);
        let Some(event) = self.outside_title(event, &range) else { return };
        match event {
            Event::Code(code) if self.is_expression(&code, &range) => {
                let mark = self.expression(&code, range);
                // As text, so that a heading's words keep it.
                self.events.push(Event::Text(mark.into()));
            }
            Event::Start(Tag::Link {
                link_type: LinkType::WikiLink { has_pothole },
                dest_url,
                ..
            }) => {
                self.wiki_link(&dest_url, has_pothole, range);
            }
            Event::Start(Tag::Link { link_type, dest_url, title, .. })
                if link_type != LinkType::Email =>
            {
                self.link(&dest_url, &title, range)
            }
            Event::End(TagEnd::Link) if self.open_links.pop() == Some(true) => {
                let mark = self.page.mark(Hole::WikiEnd);
                self.html(mark);
            }
            Event::Start(Tag::Image { link_type, dest_url, title, .. }) => {
                self.image(link_type, &dest_url, &title, range)
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if info.starts_with('{') => {
                self.fence(info, range)
            }
            Event::Start(Tag::HtmlBlock) => {
                let mut html = String::new();
                while let Some((Event::Html(line) | Event::Text(line), _)) = self.next() {
                    html.push_str(&line);
                }
                let html = raw_html::mark_links(html.into(), range, &mut self.page);
                self.events.push(Event::Html(html));
            }
            Event::InlineHtml(html) => {
                let html = raw_html::mark_links(html, range, &mut self.page);
                self.events.push(Event::InlineHtml(html));
            }
            Event::Start(Tag::Heading { .. }) => {
                self.page.opens_with_heading |= self.events.is_empty();
                self.page.is_headed |= self.headings.count() == 0 && self.is_wordless();
                self.headings.open(self.events.len());
                self.events.push(event);
                self.rule(Rule::Heading(self.headings.count()));
            }
            Event::End(TagEnd::Heading(level)) => {
                self.headings.close(level, self.source.span(range), &mut self.events);
                self.events.push(event);
            }
            Event::Start(Tag::Table(_))
            | Event::End(
                TagEnd::TableCell | TagEnd::TableHead | TagEnd::TableRow | TagEnd::Table,
            ) => self.table_part(event, range),
            Event::Start(Tag::BlockQuote(None)) => self.quote(event, range),
            Event::End(TagEnd::BlockQuote(_)) => match self.quote_ends.pop().flatten() {
                Some(end) => self.html(end),
                None => self.events.push(event),
            },
            Event::Start(Tag::BlockQuote(Some(kind))) => self.alert(kind),
            Event::Text(text) if let Some(rest) = self.after_section_sign(&text) => {
                self.rule(Rule::Paragraph(self.page.anchors.len()..self.page.anchors.len()));
                self.is_in_rule = true;
                self.events.push(Event::Text(rest.into()));
            }
            Event::Text(text) if self.may_cite(&text) => self.cite(&text, range),
            Event::TaskListMarker(done) => {
                let (checked, label) = match done {
                    true => (" checked", self.page.language.say("Done // a ticked box", &[])),
                    false => ("", self.page.language.say("To do", &[])),
                };
                let label = Escaped(&label);
                self.html(format!(
                    "<input type=\"checkbox\" disabled{checked} aria-label=\"{label}\"> "
                ));
            }
            Event::FootnoteReference(name) => {
                let reference = self.footnotes.refer(&name);
                self.html(reference);
            }
            Event::Start(Tag::FootnoteDefinition(name)) => {
                if !self.footnotes.open(name.clone(), self.events.len()) {
                    let problem =
                        Diagnostic::warning(format!("the footnote `{name}` is defined twice"));
                    self.problems
                        .push(problem.at(self.source.span(range)).hint("rename one of them"));
                }
            }
            Event::End(TagEnd::FootnoteDefinition) => self.footnotes.close(self.events.len()),
            event => self.events.push(event),
        }
    }

    fn html(&mut self, html: impl Into<CowStr<'a>>) {
        self.events.push(Event::InlineHtml(html.into()));
    }

    fn is_wordless(&self) -> bool {
        let holes = &self.page.holes;
        let has_words = |event: &Event| matches!(event, Event::Text(it) | Event::Code(it) if !it.trim().is_empty());
        !self.events.iter().any(has_words)
            && !holes.iter().any(|it| matches!(it, Hole::Block(_) | Hole::Snippet(_)))
    }

    /// Between double backticks it stays code. Pasted text may have a no-break space after the `=`.
    fn is_expression(&self, code: &str, range: &Range<usize>) -> bool {
        (code.starts_with("= ") || code.starts_with("=\u{a0}"))
            && self.source.text[range.start..].starts_with("`=")
    }

    fn expression(&mut self, code: &str, range: Range<usize>) -> String {
        let index = self.add_expression(code, range, false);
        self.page.mark(Hole::Expression(index))
    }

    fn add_expression(&mut self, code: &str, range: Range<usize>, may_be_list: bool) -> usize {
        let text = code[1..].trim();
        let span = self.source.span(range).narrow_to(text);
        self.page.sheet.expressions.push(Expression {
            text: text.to_owned(),
            span: Some(span),
            may_be_list,
        });
        self.page.sheet.expressions.len() - 1
    }
}
