//! Quotes, which may be callouts.

use std::ops::Range;

use pulldown_cmark::{BlockQuoteKind, Event, Tag, TagEnd};

use super::Reader;
use crate::markdown::{Callout, callouts};
use rulepress_source::markup::Escaped;

impl<'a> Reader<'a, '_> {
    pub(super) fn quote(&mut self, event: Event<'a>, range: Range<usize>) {
        let text = self.source.text[range.clone()].trim_start();
        let inside = text.strip_prefix('>').unwrap_or_default().trim_start_matches([' ', '\t']);
        let Some(callout) = inside.lines().next().and_then(Callout::of) else {
            self.quote_ends.push(None);
            return self.events.push(event);
        };
        let (start, title_end, end) = callout.html(&self.page.language);
        self.html(start);
        self.quote_ends.push(Some(end));
        self.title = Some((range.end - inside.len() + callout.length, title_end));
    }

    /// A callout that the parser knows, since it is written as on GitHub.
    pub(super) fn alert(&mut self, kind: BlockQuoteKind) {
        self.quote_ends.push(None);
        self.events.push(Event::Start(Tag::BlockQuote(Some(kind))));
        let title = callouts::title(alert_title(kind), &self.page.language);
        self.html(format!("<p class=\"alert-title\">{}</p>\n", Escaped(&title)));
    }

    /// A callout's first paragraph is its title, less the `[!kind]` that it starts with.
    pub(super) fn outside_title(
        &mut self,
        event: Event<'a>,
        range: &Range<usize>,
    ) -> Option<Event<'a>> {
        let Some((start, end)) = self.title else { return Some(event) };
        match event {
            Event::Start(Tag::Paragraph) => None,
            Event::End(TagEnd::Paragraph | TagEnd::BlockQuote(_)) => {
                self.title = None;
                self.html(end);
                Some(event).filter(|it| *it != Event::End(TagEnd::Paragraph))
            }
            Event::Text(text) if range.start <= start => {
                let words = text.get(start - range.start..).unwrap_or_default();
                Some(Event::Text(words.trim_start().to_owned().into()))
            }
            event => Some(event),
        }
    }
}

fn alert_title(kind: BlockQuoteKind) -> &'static str {
    match kind {
        BlockQuoteKind::Note => "Note",
        BlockQuoteKind::Tip => "Tip",
        BlockQuoteKind::Important => "Important",
        BlockQuoteKind::Warning => "Warning",
        BlockQuoteKind::Caution => "Caution",
    }
}
