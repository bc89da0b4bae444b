//! Links, wiki links and pictures.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, TagEnd};

use super::Reader;
use crate::html::Href;
use crate::markdown::{Hole, definitions, is_external};
use rulepress_source::markup::Escaped;

impl Reader<'_, '_> {
    pub(super) fn link(&mut self, written: &str, title: &str, range: Range<usize>) {
        self.open_links.push(false);
        self.is_link_outside = is_external(written);
        let address = self.address(written, range);
        self.html(format!("<a href=\"{address}\"{}>", title_attribute(title)));
    }

    fn address(&mut self, written: &str, range: Range<usize>) -> String {
        if is_external(written) {
            return Href(written).to_string();
        }
        self.page.mark(Hole::Address { written: written.to_owned(), range })
    }

    pub(super) fn wiki_link(&mut self, target: &str, has_label: bool, range: Range<usize>) {
        if target.starts_with("= ") && !has_label {
            self.skip_label();
            let expression = self.add_expression(target, range.clone(), true);
            let mark = self.page.mark(Hole::ComputedWiki { expression, range });
            return self.events.push(Event::Text(mark.into()));
        }
        if !has_label && definitions::starts(&self.source.text[range.start..], &self.events) {
            self.skip_label();
            return self.start_definition(target.trim(), range);
        }
        self.open_links.push(true);
        self.is_link_outside = false;
        let mark =
            self.page.mark(Hole::WikiStart { target: wiki_target(target), has_label, range });
        self.html(mark);
    }

    /// Reads to the end of the link that has just begun.
    fn skip_label(&mut self) {
        while !matches!(self.next(), None | Some((Event::End(TagEnd::Link), _))) {}
    }

    pub(super) fn image(
        &mut self,
        link_type: LinkType,
        written: &str,
        title: &str,
        range: Range<usize>,
    ) {
        let mut alt = String::new();
        let mut depth = 1;
        while depth > 0
            && let Some((event, range)) = self.next()
        {
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                Event::Code(code) if self.is_expression(&code, &range) => {
                    alt += &self.expression(&code, range)
                }
                Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => alt += &text,
                Event::SoftBreak | Event::HardBreak => alt.push(' '),
                _ => {}
            }
        }
        let html = match link_type {
            LinkType::WikiLink { .. } => {
                let alt = alt.split('\0').step_by(2).collect();
                self.page.mark(Hole::Embed { target: wiki_target(written), alt, range })
            }
            _ => format!(
                "<img src=\"{}\" alt=\"{}\"{} />",
                self.address(written, range),
                Escaped(&alt),
                title_attribute(title)
            ),
        };
        self.html(html);
    }
}

/// In a table the `|` before a label is written `\|`, and the parser keeps the backslash.
fn wiki_target(target: &str) -> String {
    target.trim_end_matches('\\').to_owned()
}

fn title_attribute(title: &str) -> String {
    if title.is_empty() { String::new() } else { format!(" title=\"{}\"", Escaped(title)) }
}
