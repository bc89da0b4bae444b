//! An expression in prose, or in a block's body.

use rulepress_source::diagnostic::{Advice, Diagnostic, Format, Span};
use rulepress_source::document::Node;
use serde_json::Value;

use super::data_at;
use crate::{Bindings, Engine};

#[derive(Clone, Debug)]
pub struct Expression {
    pub text: String,
    pub span: Option<Span>,
    /// Whether its place in the page can show several values.
    pub may_be_list: bool,
}

impl Expression {
    /// The expression in a value that is one whether or not it starts with `= `.
    pub(super) fn of(node: &Node) -> Result<Self, Vec<Diagnostic>> {
        let text: String = node.parse()?;
        let text = text.strip_prefix("= ").unwrap_or(&text).trim().to_owned();
        Ok(Self { span: node.span().map(|span| span.narrow_to(&text)), text, may_be_list: true })
    }

    /// The expression in a value that starts with `= `.
    pub(super) fn marked(node: &Node) -> Option<Self> {
        node.value.as_str().filter(|text| text.starts_with("= ")).and_then(|_| Self::of(node).ok())
    }

    pub(super) fn evaluate(
        &self,
        engine: &Engine,
        bindings: &Bindings,
    ) -> Result<Value, Diagnostic> {
        // Rhai sorts a map's keys, so a plain path is read from the data, in the designer's order.
        if let Some(node) = data_at(engine, &self.text) {
            return Ok(node.value.clone());
        }
        let mut value = Advice::placed(
            || engine.evaluate(&self.text, self.span.as_ref(), bindings),
            |advice| advice.at(self.span.clone()),
        )?;
        if engine.format() >= Format::Two {
            engine.library().restore_key_order(&self.text, bindings, &mut value);
        }
        Ok(value)
    }
}

/// Adds every marked expression in a value, however deep.
pub(super) fn gather_marked(node: &Node, found: &mut Vec<Expression>) {
    found.extend(Expression::marked(node));
    node.children().for_each(|child| gather_marked(&child, found));
}
