//! What a page came to, gathered from its blocks and its prose.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Book, PageScope};
use crate::blocks::study::{Freshness, Outdated};
use crate::blocks::{Blessing, Kind, Shown};
use crate::{Computed, Reads, text_of};
use rulepress_source::diagnostic::Diagnostic;

/// Everything that was computed for one page.
#[derive(Debug, Default)]
pub struct Computation {
    /// None for a block that failed.
    pub blocks: Vec<Option<Shown>>,
    /// The value of each expression in the prose.
    pub values: Vec<Value>,
    /// What a reader sees of each, unless the book is in plain English.
    pub(super) texts: Vec<String>,
    pub blessings: Vec<Blessing>,
    /// Apart from the problems, since a page that has only advice is sound and can be kept.
    pub advice: Vec<Diagnostic>,
    pub freshness: Vec<Freshness>,
    /// What all of it was worked out from.
    pub reads: Reads,
    /// The result of each study and each exported block, by its place in the page.
    pub results: Vec<(usize, Computed)>,
    /// The blocks and the values that come from stale studies or from history, by their places.
    pub outdated_blocks: BTreeMap<usize, Outdated>,
    pub outdated_values: BTreeMap<usize, Outdated>,
}

impl Computation {
    /// The value of one of the expressions in the prose, in the book's language.
    pub fn text(&self, index: usize) -> String {
        let english = || self.values.get(index).map(text_of);
        self.texts.get(index).cloned().or_else(english).unwrap_or_default()
    }
}

impl Book<'_> {
    /// Completes what [`Self::prose`] gave for each page. That of a page which was kept means
    /// nothing. `report` is given each problem, with the index of its page.
    pub fn finish(
        self,
        mut computations: Vec<Computation>,
        report: &mut dyn FnMut(usize, Diagnostic),
    ) -> Vec<Computation> {
        for (page, PageScope { sheet, effort, .. }) in self.pages.iter().enumerate() {
            let fences = sheet.blocks.iter().map(|block| &block.fence);
            let mut places = fences.chain(sheet.expressions.iter().map(|it| &it.span));
            match effort.problem(|| places.find_map(Clone::clone)) {
                Some(advice) if advice.is_advice() => computations[page].advice.push(advice),
                problem => problem.into_iter().for_each(|problem| report(page, problem)),
            }
        }
        for (number, outdated) in self.outdated {
            let page = self.blocks[number].0;
            let place = number - self.pages[page].first_block;
            computations[page].outdated_blocks.insert(place, outdated);
        }
        for ((page, block), outcome) in self.blocks.into_iter().zip(self.outcomes) {
            let computed = &mut computations[page];
            let kept = outcome.result.filter(|_| block.export || block.kind == Kind::Study);
            computed.results.extend(kept.map(|result| (computed.blocks.len(), result)));
            computed.blocks.push(outcome.shown);
            computed.blessings.extend(outcome.checks.blessings);
            computed.freshness.extend(outcome.checks.freshness);
            computed.advice.extend(outcome.advice);
            computed.reads.add(outcome.reads);
            outcome.checks.problems.into_iter().for_each(|problem| report(page, problem));
        }
        computations
    }
}
