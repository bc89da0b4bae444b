//! What may get a rule's number, and the links that cite one.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::Reader;
use crate::markdown::{Cited, Hole, Rule, definitions};

impl Reader<'_, '_> {
    pub(super) fn rule(&mut self, rule: Rule) {
        self.page.rules.push(rule);
        let mark = self.page.mark(Hole::Number(self.page.rules.len() - 1));
        self.html(mark);
    }

    /// The rest of a text that starts a paragraph with `§ `, unless a number of its own follows.
    pub(super) fn after_section_sign(&self, text: &str) -> Option<String> {
        let is_first = matches!(self.events.last(), Some(Event::Start(Tag::Paragraph | Tag::Item)));
        let rest = text
            .strip_prefix('§')?
            .strip_prefix([' ', '\u{a0}', '\u{202f}'])
            .filter(|_| is_first)?;
        (!rest.starts_with(|first: char| first.is_ascii_digit())).then(|| rest.to_owned())
    }

    /// Gives the paragraph that is being read the ids met so far, until its text ends.
    pub(super) fn extend_rule(&mut self, event: &Event) {
        if let (true, Some(Rule::Paragraph(anchors))) =
            (self.is_in_rule, self.page.rules.last_mut())
        {
            anchors.end = self.page.anchors.len();
            self.is_in_rule = !definitions::ends(event);
        }
    }

    pub(super) fn may_cite(&self, text: &str) -> bool {
        !self.open_links.is_empty() && !self.is_link_outside && text.contains('{')
    }

    pub(super) fn cite(&mut self, text: &str, range: Range<usize>) {
        let marked = Cited::ALL.into_iter().fold(text.to_string(), |text, part| {
            match text.contains(part.mark()) {
                true => {
                    text.replace(part.mark(), &self.page.mark(Hole::Cited(part, range.clone())))
                }
                false => text,
            }
        });
        self.events.push(Event::Text(marked.into()));
    }
}
