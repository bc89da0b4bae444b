//! The symbols that cancel each other. Pairs are checked last, once every symbol is known.

use super::cells::text;
use super::{Done, Reader};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::Node;

impl<'a> Reader<'a> {
    /// From `{success: failure}`, `[[success, failure]]` or `success/failure, advantage/threat`.
    pub(super) fn cancel(&mut self, node: &Node<'a>) {
        for (one, other) in node.entries() {
            self.pairs.push((vec![one.to_owned(), text(&other)], other));
        }
        if node.value.is_array()
            && node.items().all(|it| it.value.is_string() && !text(&it).contains('/'))
        {
            return self.pairs.push((node.items().map(|it| text(&it)).collect(), node.clone()));
        }
        for item in node.items() {
            self.cancel(&item);
        }
        if !node.value.is_object() && !node.value.is_array() {
            for pair in text(node).split([',', ';']) {
                self.pairs.push((pair.split('/').map(str::to_owned).collect(), node.clone()));
            }
        }
    }

    pub(super) fn pair(&mut self, names: &[String]) -> Done {
        let [one, other] = names else {
            return Err(Diagnostic::error("symbols cancel in pairs")
                .hint("write `success: failure`, or in a table `success/failure`"));
        };
        let [one, other] =
            [self.read.symbol_named(one.trim())?, self.read.symbol_named(other.trim())?];
        let pairs = &mut self.read.pairs;
        if pairs.contains(&[one, other]) || pairs.contains(&[other, one]) {
            return Ok(());
        }
        if one == other || pairs.as_flattened().iter().any(|&it| it == one || it == other) {
            return Err(Diagnostic::error("a symbol can cancel only one other")
                .hint("work out anything more in a rule"));
        }
        pairs.push([one, other]);
        Ok(())
    }
}
