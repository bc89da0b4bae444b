//! Running every page's blocks and expressions, on all cores.

use rayon::prelude::*;

use super::evidence::Report;
use super::memory::{Kept, Memory};
use super::page::Page;
use rulepress_engine::Engine;
use rulepress_engine::blocks::study::StudyInputs;
use rulepress_engine::blocks::{Book, Sheet};
use rulepress_source::diagnostic::Diagnostic;

pub fn run(
    engine: &Engine,
    study_inputs: &StudyInputs,
    pages: &mut [Page],
    memory: Option<&mut Memory>,
    problems: &mut Vec<Diagnostic>,
) {
    let mut computing = with_sheets(pages);
    let kept = memory.as_ref().map(|memory| memory.still_sound(&computing)).unwrap_or_default();
    let before = problems.len();
    compute(engine, study_inputs, &mut computing, &kept, true, problems);
    // A page can fail silently for another's fault, so only a sound book is worth remembering.
    if let Some(memory) = memory.filter(|_| problems.len() == before) {
        memory.remember(&computing);
    }
    problems.extend(pages.iter().flat_map(|page| &page.computed.advice).cloned());
    // A file that can't be read would make every study that reads it look stale.
    let can_judge = !engine.data().values().any(|file| file.is_faulty);
    let of_reports = pages.iter().flat_map(|page| &page.report).flat_map(Report::problems);
    problems.extend(of_reports.filter(|problem| can_judge || problem.is_error()));
}

/// The blocks alone, with no claims and no prose.
pub fn blocks(
    engine: &Engine,
    study_inputs: &StudyInputs,
    pages: &mut [Page],
    problems: &mut Vec<Diagnostic>,
) {
    compute(engine, study_inputs, &mut with_sheets(pages), &Kept::new(), false, problems);
}

fn with_sheets(pages: &mut [Page]) -> Vec<&mut Page> {
    pages.iter_mut().filter(|page| sheet_of(page).is_some()).collect()
}

fn compute(
    engine: &Engine,
    study_inputs: &StudyInputs,
    computing: &mut [&mut Page],
    kept: &Kept,
    with_prose: bool,
    problems: &mut Vec<Diagnostic>,
) {
    let sheets = computing.iter().filter_map(|page| Some((sheet_of(page)?, page.row.as_ref())));
    let mut book = Book::new(engine, sheets, problems);
    for (number, page) in computing.iter().enumerate() {
        page.report
            .iter()
            .for_each(|report| book.open_archive(number, report.archive(study_inputs)));
    }
    kept.iter().for_each(|(&number, earlier)| book.keep(number, earlier));
    for wave in book.waves(problems) {
        let outcomes: Vec<_> =
            wave.par_iter().with_max_len(1).map(|&block| book.evaluate(block)).collect();
        wave.into_iter().zip(outcomes).for_each(|(block, outcome)| book.record(block, outcome));
    }
    let (values, found): (Vec<_>, Vec<_>) = (0..computing.len())
        .into_par_iter()
        .map(|page| if with_prose { book.prose(page) } else { Default::default() })
        .unzip();
    for (page, found) in computing.iter().zip(found) {
        let in_row = |problem: Diagnostic| {
            if page.row.is_some() && !page.is_snippet {
                problem.hint(format!("this is in {}", page.described()))
            } else {
                problem
            }
        };
        problems.extend(found.into_iter().map(in_row).map(|it| page.with_caller(it)));
    }
    let computations = book
        .finish(values, &mut |page, problem| problems.push(computing[page].with_caller(problem)));
    for (number, (page, computed)) in computing.iter_mut().zip(computations).enumerate() {
        page.computed = kept.get(&number).cloned().unwrap_or_else(|| computed.into());
        if let Some(report) = &mut page.report {
            report.freshness = page.computed.freshness.clone();
        }
    }
}

/// The page's sheet, if it has anything to compute.
fn sheet_of(page: &Page) -> Option<&Sheet> {
    let sheet = &page.manuscript.as_ref()?.sheet;
    (!sheet.blocks.is_empty() || !sheet.expressions.is_empty()).then_some(sheet)
}
