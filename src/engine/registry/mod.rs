//! Every rule of a packet, scripted or native, behind one door.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::Value;

use crate::diagnostic::{Diagnostic, Source, Span};
use crate::document::{Data, Node};
use crate::script::Library;

pub use crate::dice::Throw;
pub use crate::script::{
    Bindings, Computed, NativeRules, Run, is_already_reported, names_in, percent, text_of,
};

/// Cheap to clone, and safe to share between threads.
#[derive(Clone)]
pub struct Engine {
    library: Arc<Library>,
}

impl Engine {
    /// Compiles the scripts. The rules of one that has problems give an error for which
    /// [`is_already_reported`] is true; all the others work.
    pub fn new(
        data: Data,
        scripts: &[(String, Arc<Source>)],
        native: Option<Arc<dyn NativeRules>>,
    ) -> (Self, Vec<Diagnostic>) {
        let (library, problems) = Library::new(data, scripts, native);
        (Self { library }, problems)
    }

    pub fn data(&self) -> &Data {
        self.library.data()
    }

    /// In alphabetical order.
    pub fn rule_names(&self) -> Vec<&str> {
        self.library.rule_names().collect()
    }

    pub fn run(&self, rule: &str, input: &Node, throw: &Throw) -> Result<Run, Diagnostic> {
        self.library.run(rule, input, throw)
    }

    /// The value of an expression, which is written at `span`.
    pub fn evaluate(
        &self,
        text: &str,
        span: Option<&Span>,
        bindings: &Bindings,
    ) -> Result<Value, Diagnostic> {
        self.library.evaluate(text, span, bindings)
    }
}
