//! Running every page's blocks and expressions, on all cores.

use rayon::prelude::*;

use super::page::Page;
use crate::diagnostic::Diagnostic;
use crate::engine::Engine;
use crate::engine::blocks::{Book, Sheet};

pub fn run(engine: &Engine, pages: &mut [Page], problems: &mut Vec<Diagnostic>) {
    let computing: Vec<&Page> = pages.iter().filter(|page| sheet_of(page).is_some()).collect();
    let sheets = computing.iter().filter_map(|page| Some((sheet_of(page)?, page.row.as_ref())));
    let mut book = Book::new(engine, sheets, problems);
    for wave in book.waves(problems) {
        let outcomes: Vec<_> =
            wave.par_iter().with_max_len(1).map(|&block| book.evaluate(block)).collect();
        wave.into_iter().zip(outcomes).for_each(|(block, outcome)| book.record(block, outcome));
    }
    let (values, found): (Vec<_>, Vec<_>) =
        (0..computing.len()).into_par_iter().map(|page| book.prose(page)).unzip();
    for (page, found) in computing.iter().zip(found) {
        let in_row = |problem: Diagnostic| {
            if page.row.is_some() {
                problem.hint(format!("this is in {}", page.described()))
            } else {
                problem
            }
        };
        problems.extend(found.into_iter().map(in_row));
    }
    let computations = book.finish(values, problems);
    for (page, computed) in
        pages.iter_mut().filter(|page| sheet_of(page).is_some()).zip(computations)
    {
        page.computed = computed;
    }
}

/// The page's sheet, if it has anything to compute.
fn sheet_of(page: &Page) -> Option<&Sheet> {
    let sheet = &page.manuscript.as_ref()?.sheet;
    (!sheet.blocks.is_empty() || !sheet.expressions.is_empty()).then_some(sheet)
}
