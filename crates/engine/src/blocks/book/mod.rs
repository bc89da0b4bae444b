//! Evaluating every page's blocks in the order that they depend on each other, then the prose.

mod computation;
mod prose;

use std::collections::HashMap;

use serde_json::Value;

use super::effort::Effort;
use super::study::{Archive, Outdated};
use super::{Block, Checks, Expression, Sheet, Shown, order};
use crate::{Bindings, Computed, Engine, Reads};
use rulepress_source::diagnostic::{Advice, Diagnostic};
use rulepress_source::language::Wording;

pub use computation::Computation;

/// The blocks of all pages, numbered as one list. It has no threads of its own: a caller runs the
/// blocks of each wave however it likes, and records them before the next wave.
pub struct Book<'a> {
    engine: &'a Engine,
    pages: Vec<PageScope<'a>>,
    /// Each block with the index of its page.
    blocks: Vec<(usize, &'a Block)>,
    exports: HashMap<&'a str, usize>,
    outcomes: Vec<BlockOutcome>,
    /// Only the blocks that are outdated, which in most books are none.
    outdated: HashMap<usize, Outdated>,
}

struct PageScope<'a> {
    sheet: &'a Sheet,
    row: Option<&'a Value>,
    archive: Option<Archive<'a>>,
    ids: HashMap<&'a str, usize>,
    first_block: usize,
    is_kept: bool,
    effort: Effort,
}

#[derive(Default)]
pub struct BlockOutcome {
    shown: Option<Shown>,
    result: Option<Computed>,
    /// For the texts in its result.
    wording: Option<Wording>,
    checks: Checks,
    advice: Vec<Diagnostic>,
    reads: Reads,
}

impl BlockOutcome {
    pub(super) fn shown(&self) -> Option<&Shown> {
        self.shown.as_ref()
    }

    pub(super) fn problems(&self) -> &[Diagnostic] {
        &self.checks.problems
    }
}

impl<'a> Book<'a> {
    /// Each page is its sheet and, if it was made from one, its row of data.
    pub fn new(
        engine: &'a Engine,
        pages: impl Iterator<Item = (&'a Sheet, Option<&'a Value>)>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut book = Self {
            engine,
            pages: Vec::new(),
            blocks: Vec::new(),
            exports: HashMap::new(),
            outcomes: Vec::new(),
            outdated: HashMap::new(),
        };
        for (sheet, row) in pages {
            let (mut ids, first_block) = (HashMap::new(), book.blocks.len());
            for block in &sheet.blocks {
                let number = book.blocks.len();
                book.blocks.push((book.pages.len(), block));
                let Some(id) = block.id.as_deref() else { continue };
                let (first, what) = match ids.insert(id, number) {
                    Some(first) => (Some(first), "used twice in this page"),
                    None => (
                        block.export.then(|| book.exports.insert(id, number)).flatten(),
                        "exported twice",
                    ),
                };
                problems.extend(first.map(|first| {
                    Diagnostic::error(format!("the id `{id}` is {what}"))
                        .at(block.fence.clone())
                        .also(book.blocks[first].1.fence.clone(), "the other is here")
                        .hint("rename one of them")
                }));
            }
            book.pages.push(PageScope {
                sheet,
                row,
                archive: None,
                ids,
                first_block,
                is_kept: false,
                effort: Effort::of_page(engine.format()),
            });
        }
        book.outcomes.resize_with(book.blocks.len(), BlockOutcome::default);
        book
    }

    /// Gives a page's studies their frozen results.
    pub fn open_archive(&mut self, page: usize, archive: Archive<'a>) {
        self.pages[page].archive = Some(archive);
    }

    /// Leaves out a page whose earlier computation still holds. Other pages get its exports.
    pub fn keep(&mut self, page: usize, earlier: &Computation) {
        self.pages[page].is_kept = true;
        for (place, result) in &earlier.results {
            let outcome = &mut self.outcomes[self.pages[page].first_block + place];
            outcome.result = Some(result.clone());
            outcome.wording = earlier.blocks[*place].as_ref().map(|it| it.wording.clone());
        }
        let outdated = earlier.outdated_blocks.iter();
        let first = self.pages[page].first_block;
        self.outdated.extend(outdated.map(|(place, outdated)| (first + place, outdated.clone())));
    }

    /// The blocks in groups, each depending only on those before it. Cycles are left out.
    pub fn waves(&self, problems: &mut Vec<Diagnostic>) -> Vec<Vec<usize>> {
        let is_due = |block: &usize| !self.pages[self.blocks[*block].0].is_kept;
        let needs: Vec<Vec<usize>> = (self.blocks.iter().enumerate())
            .map(|(number, (page, block))| {
                let names = if is_due(&number) { block.needs() } else { Vec::new() };
                names.iter().filter_map(|name| self.find(*page, name)).filter(is_due).collect()
            })
            .collect();
        let [waves, cycles] = order::waves(&needs, (0..needs.len()).filter(is_due));
        problems.extend(cycles.iter().map(|cycle| self.cycle_error(cycle)));
        waves
    }

    pub fn evaluate(&self, number: usize) -> BlockOutcome {
        let (page, block) = self.blocks[number];
        let mut outcome = BlockOutcome::default();
        let ((done, reads), advice) = Advice::during(|| {
            Reads::during(|| {
                let (bindings, archive) =
                    (self.bindings(page, &block.needs())?, self.pages[page].archive);
                let work = || block.evaluate(self.engine, &bindings, archive, &mut outcome.checks);
                let work = || self.wording(page, &block.needs()).record(work).0;
                let evaluated = (self.pages[page].effort.allowance)
                    .during(|| Advice::placed(work, |advice| advice.at(block.fence.clone())));
                evaluated.map_err(|found| outcome.checks.problems.extend(found)).ok()
            })
        });
        let advice = self.split_off_advice(advice, &mut outcome.checks.problems);
        let (shown, result) = done.unzip();
        let wording = shown.as_ref().map(|it| it.wording.clone());
        BlockOutcome { shown, result, wording, advice, reads, ..outcome }
    }

    /// Gives what is only advice in this packet, and leaves the rest in `problems`.
    fn split_off_advice(&self, advice: Advice, problems: &mut Vec<Diagnostic>) -> Vec<Diagnostic> {
        let format = self.engine.format();
        let all =
            problems.drain(..).map(|problem| problem.under(format)).chain(advice.under(format));
        let (advice, rest) = all.partition(Diagnostic::is_advice);
        *problems = rest;
        advice
    }

    pub fn record(&mut self, number: usize, outcome: BlockOutcome) {
        let (page, block) = self.blocks[number];
        let mut outdated = self.outdated_among(page, || block.needs());
        if let Some(freshness) = &outcome.checks.freshness {
            outdated = outdated.with_study(freshness);
        }
        self.outdated.extend(outdated.age().map(|_| (number, outdated)));
        self.outcomes[number] = outcome;
    }

    /// What is outdated in the blocks that these names mean on a page.
    fn outdated_among(&self, page: usize, names: impl FnOnce() -> Vec<String>) -> Outdated {
        let mut all = Outdated::default();
        if !self.outdated.is_empty() {
            let blocks = names().into_iter().filter_map(|name| self.find(page, &name));
            blocks.filter_map(|block| self.outdated.get(&block)).for_each(|it| all.add(it));
        }
        all
    }

    /// Records a block's result without evaluating it, and gives its body as that would have seen it.
    pub(super) fn freeze(&mut self, number: usize, result: Option<Computed>) -> Option<Value> {
        let (page, block) = self.blocks[number];
        self.outcomes[number].result = result;
        let bindings = self.bindings(page, &block.needs())?;
        let body = (block.body.as_ref()?)
            .with_values(|node| Expression::marked(node)?.evaluate(self.engine, &bindings).ok());
        Some(body.value().clone())
    }

    /// For the texts in the results of the blocks that these names mean on a page.
    fn wording(&self, page: usize, names: &[String]) -> Wording {
        let mut all = Wording::of(self.engine.language());
        let blocks = names.iter().filter_map(|name| self.find(page, name));
        blocks.flat_map(|block| &self.outcomes[block].wording).for_each(|it| all.add(it));
        all
    }

    fn find(&self, page: usize, name: &str) -> Option<usize> {
        self.pages[page].ids.get(name).or_else(|| self.exports.get(name)).copied()
    }

    /// None if one of the names is a block that failed: that is reported once, where it happened.
    fn bindings(&self, page: usize, names: &[String]) -> Option<Bindings> {
        let mut bindings = Bindings::default();
        for name in names {
            match (self.find(page, name), self.pages[page].row) {
                (Some(block), _) => {
                    if self.blocks[block].0 != page {
                        Reads::note(|reads| reads.exports.extend([name.clone()]));
                    }
                    bindings.bind(name, self.outcomes[block].result.clone()?)
                }
                (None, Some(row)) if name == "row" => {
                    bindings.bind(name, Computed::Json(row.clone()))
                }
                _ => {}
            }
        }
        Some(bindings)
    }

    fn cycle_error(&self, cycle: &[usize]) -> Diagnostic {
        let block = |number: &usize| self.blocks[*number].1;
        let names: Vec<&str> = cycle
            .iter()
            .chain(&cycle[..1])
            .filter_map(|number| block(number).id.as_deref())
            .collect();
        let problem =
            Diagnostic::error(format!("these blocks depend on each other: {}", names.join(" → ")));
        let problem = problem
            .at(block(&cycle[0]).fence.clone())
            .hint("give one of them a value that doesn't come from the others");
        cycle[1..].iter().take(10).map(block).fold(problem, |problem, block| {
            problem.also(block.fence.clone(), format!("{} is here", block.described()))
        })
    }
}
