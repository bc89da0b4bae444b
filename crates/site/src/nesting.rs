//! What keeps includes, embeds and snippets from going round, or from growing without end.

use crate::packet::MAX_TEXT_BYTES;
use rulepress_source::diagnostic::Diagnostic;

/// One way of showing a text inside another.
pub struct Kind {
    /// As in "at most 500 embeds".
    pub plural: &'static str,
    pub deepest: usize,
    pub most_in_a_page: usize,
    /// What is said of a circle of them, and how to mend it.
    pub circle: [&'static str; 2],
}

/// The texts that are open in one page, from the page in, and how many and how much it has had.
#[derive(Clone, Default)]
pub struct Chain {
    open: Vec<String>,
    count: usize,
    bytes: u64,
}

impl Chain {
    pub fn is_inside(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Counts the size of a text that is about to be shown.
    pub fn add_bytes(&mut self, kind: &Kind, bytes: usize) -> Result<(), Diagnostic> {
        self.bytes += bytes as u64;
        if self.bytes > MAX_TEXT_BYTES {
            let problem =
                format!("a page may show at most {} MB of {}", MAX_TEXT_BYTES >> 20, kind.plural);
            return Err(Diagnostic::error(problem).hint("split the page"));
        }
        Ok(())
    }

    /// Opens one more text. `name` tells it from all others.
    pub fn enter(&mut self, kind: &Kind, name: &str) -> Result<(), Diagnostic> {
        let Kind { plural, deepest, most_in_a_page, circle: [problem, hint] } = kind;
        if let Some(start) = self.open.iter().position(|open| open == name) {
            let circle = self.open[start..].join(" → ");
            return Err(Diagnostic::error(format!("{problem}: {circle} → {name}")).hint(*hint));
        }
        if self.open.len() >= *deepest || self.count >= *most_in_a_page {
            let problem =
                format!("a page may show at most {most_in_a_page} {plural}, {deepest} deep");
            return Err(Diagnostic::error(problem).hint("split the page"));
        }
        self.open.push(name.to_owned());
        self.count += 1;
        Ok(())
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }
}
