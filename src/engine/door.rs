//! One JSON request to one JSON reply: the only way that a browser reaches the engine.

use serde_json::{Value, json};

use super::Engine;
use super::blocks::{Block, Book, Kind, Sheet};
use super::drawing::{self, Unlinked};
use crate::diagnostic::{Diagnostic, Source, suggest};
use crate::document::{Document, Node};

impl Engine {
    /// `{"ok": true, …}`, or `{"ok": false, "problems": […]}`.
    pub fn answer(&self, request: &str) -> Value {
        let request = Document::json(&Source::new("request", request))
            .map(|request| Document::from(request.value().clone()));
        match request.map_err(Vec::from).and_then(|request| self.reply(&request.root())) {
            Ok(mut reply) => {
                reply["ok"] = true.into();
                reply
            }
            Err(problems) => {
                json!({"ok": false, "problems": problems.iter().map(Diagnostic::to_json).collect::<Vec<_>>()})
            }
        }
    }

    fn reply(&self, request: &Node) -> Result<Value, Vec<Diagnostic>> {
        let ask: String = field(request, "ask")?.parse()?;
        match ask.as_str() {
            "block" => self.block(request),
            ask if ask.starts_with("corebox.") => super::corebox::answer(self.corebox()?, request),
            other => Err(request
                .error(format!("the engine can't be asked `{other}`"))
                .hint(suggest(other, ["block"]))
                .into()),
        }
    }

    /// Evaluates and draws one block, given its `kind` and its `body`.
    fn block(&self, request: &Node) -> Result<Value, Vec<Diagnostic>> {
        let kind: Kind = field(request, "kind")?.parse()?;
        let mut problems = Vec::new();
        let block =
            Block::new(kind, None, Ok(field(request, "body")?.value.clone().into()), &mut problems);
        let sheet = Sheet { blocks: vec![block], expressions: Vec::new() };
        let mut book = Book::new(self, [(&sheet, None)].into_iter(), &mut problems);
        for block in book.waves(&mut problems).concat() {
            book.record(block, book.evaluate(block));
        }
        problems.extend(book.prose(0).1);
        let computed = book.finish(vec![Vec::new()], &mut problems);
        match computed.iter().flat_map(|page| &page.blocks).flatten().next() {
            Some(shown) if problems.is_empty() => {
                let mut html = String::new();
                drawing::block(&mut html, &sheet.blocks[0], shown, &mut Unlinked);
                Ok(json!({"html": html}))
            }
            _ => Err(problems),
        }
    }
}

fn field<'a>(request: &Node<'a>, key: &str) -> Result<Node<'a>, Diagnostic> {
    request.get(key).ok_or_else(|| {
        request.error(format!("the request has no `{key}`")).hint(format!("add `{key}`"))
    })
}
