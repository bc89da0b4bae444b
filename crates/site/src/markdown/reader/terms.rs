//! Reading the definitions of terms.

use std::ops::Range;

use super::Reader;
use crate::glossary;
use crate::markdown::{Definition, Hole, definitions};
use rulepress_source::diagnostic::Diagnostic;

impl Reader<'_, '_> {
    pub(super) fn start_definition(&mut self, name: &str, range: Range<usize>) {
        self.end_definition();
        let mark = self.page.mark(Hole::DefinitionStart(self.page.definitions.len()));
        self.html(mark);
        self.page.anchors.push(glossary::anchor_of(name));
        let range = self.source.span(range).narrow_to(name).range;
        self.page.definitions.push(Definition {
            name: name.to_owned(),
            range,
            html: String::new(),
        });
        self.defining = Some(self.events.len());
    }

    pub(super) fn end_definition(&mut self) {
        let Some(start) = self.defining.take() else { return };
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, self.events.drain(start..));
        let html = html.split_once(definitions::SIGN).map_or("", |(_, text)| text.trim());
        let html = html.trim_end_matches("<br />");
        let mark = self.page.mark(Hole::DefinitionEnd);
        self.html(format!("{html}{mark}"));
        let Some(definition) = self.page.definitions.last_mut() else { return };
        html.clone_into(&mut definition.html);
        let lack = match definition.name.as_str() {
            "" => "this definition names no term".to_owned(),
            name if html.is_empty() => format!("the term `{name}` has no definition"),
            _ => return,
        };
        let problem = Diagnostic::error(lack).at(self.source.span(definition.range.clone()));
        self.problems.push(problem.hint("write `[[Term]] := what it means`, in one paragraph"));
    }
}
