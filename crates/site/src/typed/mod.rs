//! Finds the numbers typed in prose that equal a data value named nearby.

mod catalog;
mod matching;
mod numeral;
mod passages;
pub mod translated;
mod words;

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::Site;
use super::page::Page;
use catalog::Catalog;
use rulepress_source::diagnostic::{Diagnostic, Format, Span};

/// The key of the front matter by which a page has every build report its typed numbers.
const OPT_IN: &str = "check_numbers";

/// A number in a page's text that the data could give.
#[derive(Debug)]
pub struct TypedNumber {
    pub span: Span,
    /// As it was typed, on one line.
    pub sentence: String,
    /// What to put in its place.
    pub expression: String,
    /// The expressions for other values that fit as well.
    pub others: Vec<String>,
    /// A block's title or caption is computed as a whole or not at all.
    is_in_block: bool,
}

impl TypedNumber {
    pub fn advice(&self) -> String {
        let all = std::iter::once(&self.expression).chain(&self.others);
        if self.is_in_block {
            let all: Vec<_> = all.map(|it| format!("`= \"… \" + {it} + \" …\"`")).collect();
            return format!("compute the whole line, as in {}", all.join(" or "));
        }
        format!("write {}", all.map(|it| format!("`= {it}`")).collect::<Vec<_>>().join(" or "))
    }

    pub fn to_json(&self) -> Value {
        let (line, column) = self.span.line_and_column();
        json!({
            "file": self.span.source.path, "line": line, "column": column,
            "text": self.span.text(), "sentence": self.sentence,
            "expression": self.expression, "others": self.others,
        })
    }

    fn problem(&self) -> Diagnostic {
        let typed = self.span.text();
        let keep = match self.is_in_block {
            true => "if it is meant to be typed, put the line in quotes after `= `".to_owned(),
            false => format!("if it is meant to be typed, write `= \"{typed}\"`"),
        };
        let problem = Diagnostic::warning(format!("`{typed}` is typed, and won't follow the data"));
        problem.at(self.span.clone()).hint(self.advice()).hint(keep).advice()
    }
}

impl Site {
    /// Those of every page, by file and place.
    pub fn typed_numbers(&self) -> Vec<TypedNumber> {
        find(self, self.tree.pages.iter().collect())
    }
}

/// The typed numbers of the pages that ask to be told of them.
pub fn problems(site: &Site) -> Vec<Diagnostic> {
    let (mut asking, mut problems) = (Vec::new(), Vec::new());
    for page in &site.tree.pages {
        if page.front.turns_on(OPT_IN) {
            asking.push(page);
        } else if page.front.extra.contains_key(OPT_IN) && !page.front.turns_off(OPT_IN) {
            let place = page
                .manuscript
                .as_ref()
                .map(|text| text.source.span(0..text.start).narrow_to(OPT_IN));
            let problem = Diagnostic::warning(format!("`{OPT_IN}` should be true or false"));
            problems.push(problem.at(place).hint(format!("write `{OPT_IN}: true`")).advice());
        }
    }
    problems.extend(find(site, asking).iter().map(TypedNumber::problem));
    problems
}

fn find(site: &Site, mut pages: Vec<&Page>) -> Vec<TypedNumber> {
    // A registry's rows share one template.
    let mut read = HashSet::new();
    pages
        .retain(|page| page.manuscript.as_ref().is_some_and(|text| read.insert(&text.source.path)));
    if pages.is_empty() {
        return Vec::new();
    }
    let catalog = Catalog::of(site.engine.data());
    // A release read every book's numbers as English.
    let language =
        if site.format() >= Format::Two { site.engine.language().clone() } else { Arc::default() };
    let in_page = |page: &&Page| language.during(|| matching::in_page(page, &catalog));
    let mut found: Vec<_> = pages.par_iter().flat_map_iter(in_page).collect();
    found.sort_by_cached_key(|it| (it.span.source.path.clone(), it.span.range.start));
    found
}
