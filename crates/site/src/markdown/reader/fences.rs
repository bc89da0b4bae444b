//! Fences whose info string is in braces: blocks and snippets.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, CowStr, Event, Tag};

use super::Reader;
use crate::markdown::{Call, Hole};
use rulepress_engine::blocks::{Block, Kind};
use rulepress_source::diagnostic::{Diagnostic, Span};
use rulepress_source::document::{Document, Excerpt};

impl<'a> Reader<'a, '_> {
    /// One that is neither stays code.
    pub(super) fn fence(&mut self, info: CowStr<'a>, range: Range<usize>) {
        let fence = self.source.span(range.clone()).narrow_to(&info);
        let body = &self.source.text[range.clone()];
        let kind = match info.trim().to_lowercase().strip_prefix("{snippet}") {
            // One that the first release showed as code is a call only if it names a snippet.
            Some("") if body.contains("use:") => return self.call(fence, range),
            Some(_) => Err(Diagnostic::warning("this names no snippet, so it is shown as code")
                .at(fence.clone())
                .hint("leave `{snippet}` alone on its line, and add one such as `use: gear`")),
            None => Kind::of_fence(&info, body, &fence),
        };
        match kind {
            Ok(Some(kind)) => return self.block(kind, fence, range),
            Ok(None) => {}
            Err(problem) => self.problems.push(problem),
        }
        self.events.push(Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))));
    }

    fn body(&mut self, range: Range<usize>) -> Result<Document, Diagnostic> {
        let mut body = Excerpt::of(self.source, range.start..range.start);
        while let Some((Event::Text(text), range)) = self.next() {
            body.push(&text, range.start);
        }
        let body = Document::yaml(&body);
        self.problems.extend(body.iter().flat_map(|body| body.advice.iter().cloned()));
        body
    }

    fn call(&mut self, fence: Span, range: Range<usize>) {
        let body = self.body(range).map_err(|problem| self.problems.push(problem)).ok();
        self.page.calls.push(Call { fence, body });
        let mark = self.page.mark(Hole::Snippet(self.page.calls.len() - 1));
        self.html(mark + "\n");
    }

    fn block(&mut self, kind: Kind, fence: Span, range: Range<usize>) {
        let body = self.body(range);
        let block = Block::new(kind, Some(fence), body, self.problems);
        self.page.anchors.extend(block.id.clone());
        self.page.sheet.blocks.push(block);
        let mark = self.page.mark(Hole::Block(self.page.sheet.blocks.len() - 1));
        self.html(mark + "\n");
    }
}
