//! Finds where a translation has one typed number and its original another, as when a rule has
//! changed since it was translated. Either may spell a number out, so one alone is no sign.

use std::collections::HashMap;
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::passages;
use crate::markdown::Manuscript;
use rulepress_source::diagnostic::{Diagnostic, Severity};
use rulepress_source::document::Translated;

/// What some language puts between groups of three digits.
const GROUP_MARKS: [&str; 7] = [",", ".", " ", "'", "’", "\u{a0}", "\u{202f}"];

/// A run of digits, without the marks that group them.
struct Figure {
    digits: String,
    range: Range<usize>,
}

pub fn in_cell(cell: &Translated) -> Option<Diagnostic> {
    let [own, theirs] = [&cell.text, &cell.original].map(|text| figures(text, 0..text.len()));
    let (own, theirs) = mismatch(own.iter().collect(), theirs.iter().collect())?;
    let hint = "to keep them the same, give the number a column, and write `{Column}` in both";
    Some(advice(&own.digits, &theirs.digits).at(cell.span.clone()).hint(hint))
}

pub fn in_page(own: &Manuscript, original: &Manuscript) -> Vec<Diagnostic> {
    let all = [own, original].map(figures_by_passage);
    let [own_digits, their_digits] = all.each_ref().map(|passages| {
        let digits = |figures: &Vec<Figure>| figures.iter().map(|it| it.digits.clone()).collect();
        passages.iter().map(digits).collect::<Vec<Vec<String>>>()
    });
    let changes = capture_diff_slices(Algorithm::Myers, &own_digits, &their_digits);
    let replaced = changes.iter().filter(|change| change.tag() == DiffTag::Replace);
    let found = replaced.filter_map(|change| {
        let sides = [(0, change.old_range()), (1, change.new_range())];
        let [ours, theirs] = sides.map(|(side, range)| all[side][range].iter().flatten().collect());
        let (ours, theirs) = mismatch(ours, theirs)?;
        let problem = advice(&ours.digits, &theirs.digits)
            .at(own.source.span(ours.range.clone()))
            .also(original.source.span(theirs.range.clone()), "the original")
            .hint("to keep them the same, put the number in your data, and compute it in both");
        Some(problem.hint(format!("if they should differ, write `= \"{}\"`", ours.digits)))
    });
    found.collect()
}

/// Feet may rightly become meters, so this is no fault in any format.
fn advice(own: &str, theirs: &str) -> Diagnostic {
    Diagnostic::warning(format!("this translation has {own} where the original has {theirs}"))
        .severity(Severity::Advice)
}

/// The first figure of each side that the other lacks, in whatever order they stand.
fn mismatch<'a>(own: Vec<&'a Figure>, theirs: Vec<&'a Figure>) -> Option<(&'a Figure, &'a Figure)> {
    let unmatched = |side: &[&'a Figure], other: &[&'a Figure]| {
        let mut spare: HashMap<&str, isize> = HashMap::new();
        other.iter().for_each(|figure| *spare.entry(&figure.digits).or_default() += 1);
        side.iter().copied().find(|figure| {
            let count = spare.entry(&figure.digits).or_default();
            *count -= 1;
            *count < 0
        })
    };
    unmatched(&own, &theirs).zip(unmatched(&theirs, &own))
}

/// Passages with none are left out, so that a translator may split or join those.
fn figures_by_passage(manuscript: &Manuscript) -> Vec<Vec<Figure>> {
    let text = &manuscript.source.text;
    let passages = passages::of(manuscript).into_iter().map(|passage| {
        let words = passage.tokens.into_iter().filter(|token| !token.stem.is_empty());
        figures(text, words.flat_map(|token| token.range))
    });
    passages.filter(|figures| !figures.is_empty()).collect()
}

/// Those among some of the bytes of `text`.
fn figures(text: &str, places: impl Iterator<Item = usize>) -> Vec<Figure> {
    let mut found: Vec<Figure> = Vec::new();
    for at in places.filter(|&at| text.as_bytes()[at].is_ascii_digit()) {
        let is_group = || text[at..].bytes().take(4).take_while(u8::is_ascii_digit).count() == 3;
        let goes_on = |last: &Figure| match text.get(last.range.end..at) {
            Some("") => true,
            gap => gap.is_some_and(|gap| GROUP_MARKS.contains(&gap)) && is_group(),
        };
        match found.last_mut().filter(|last| goes_on(last)) {
            Some(last) => {
                last.digits += &text[at..=at];
                last.range.end = at + 1;
            }
            None => found.push(Figure { digits: text[at..=at].to_owned(), range: at..at + 1 }),
        }
    }
    found
}
