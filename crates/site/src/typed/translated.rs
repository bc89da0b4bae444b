//! Finds where a translation has one typed number and its original another, as when a rule has
//! changed since it was translated. Either may spell a number out, so one alone is no sign.

use std::collections::HashMap;
use std::ops::Range;

use similar::{Algorithm, capture_diff_slices_by_key};

use super::passages;
use crate::markdown::Manuscript;
use rulepress_source::diagnostic::{Diagnostic, Severity};
use rulepress_source::document::Translated;

/// What some language puts between groups of three digits.
const GROUP_MARKS: [&str; 7] = [",", ".", " ", "'", "’", "\u{a0}", "\u{202f}"];
const MOST_PASSAGES_APART: usize = 3;

/// A run of digits, without the marks that group them.
#[derive(Clone)]
struct Figure {
    digits: String,
    range: Range<usize>,
}

pub fn in_cell(cell: &Translated) -> Option<Diagnostic> {
    let [own, theirs] = [&cell.text, &cell.original].map(|text| figures(text, 0..text.len()));
    let (own, theirs) = mismatch(&own, &theirs)?;
    let hint = "to keep them the same, give the number a column, and write `{Column}` in both";
    Some(advice(&own.digits, &theirs.digits).at(cell.span.clone()).hint(hint))
}

pub fn in_page(own: &Manuscript, original: &Manuscript) -> Vec<Diagnostic> {
    let [ours, theirs] = [own, original].map(figures_by_passage);
    let digits = |figures: &Vec<Figure>| Vec::from_iter(figures.iter().map(|it| it.digits.clone()));
    let changes = capture_diff_slices_by_key(Algorithm::Myers, &ours, &theirs, digits);
    let stretches = changes.iter().map(|it| (&ours[it.old_range()], &theirs[it.new_range()]));
    // Passages that were only split, joined or reordered have the same figures between them.
    let changed =
        stretches.filter(|(ours, theirs)| mismatch(&ours.concat(), &theirs.concat()).is_some());
    let pairs = changed.flat_map(|(ours, theirs)| likeliest_pairs(ours, theirs));
    let found = pairs.filter_map(|(ours, theirs)| mismatch(ours, theirs)).map(|(ours, theirs)| {
        advice(&ours.digits, &theirs.digits)
            .at(own.source.span(ours.range.clone()))
            .also(original.source.span(theirs.range.clone()), "the original")
            .hint("to keep them the same, put the number in your data, and compute it in both")
            .hint(format!("if they should differ, write `= \"{}\"`", ours.digits))
    });
    found.collect()
}

/// Each of the original's passages, with the one near its place that has most of its figures.
fn likeliest_pairs<'a>(
    own: &'a [Vec<Figure>],
    theirs: &'a [Vec<Figure>],
) -> impl Iterator<Item = (&'a Vec<Figure>, &'a Vec<Figure>)> {
    let reach = own.len().abs_diff(theirs.len()).min(MOST_PASSAGES_APART);
    theirs.iter().enumerate().filter_map(move |(place, passage)| {
        let level = place * own.len() / theirs.len();
        let near = level.saturating_sub(reach)..own.len().min(level + reach + 1);
        let best =
            near.min_by_key(|&at| (unmatched(passage, &own[at]).len(), at.abs_diff(level)))?;
        Some((&own[best], passage))
    })
}

/// Feet may rightly become meters, so this is no fault in any format.
fn advice(own: &str, theirs: &str) -> Diagnostic {
    Diagnostic::warning(format!("this translation has {own} where the original has {theirs}"))
        .severity(Severity::Advice)
}

/// The first figure of each side that the other lacks.
fn mismatch<'a>(own: &'a [Figure], theirs: &'a [Figure]) -> Option<(&'a Figure, &'a Figure)> {
    Some((unmatched(own, theirs).first()?, unmatched(theirs, own).first()?))
}

/// Those that `other` lacks, in whatever order they stand.
fn unmatched<'a>(figures: &'a [Figure], other: &[Figure]) -> Vec<&'a Figure> {
    let mut spare: HashMap<&str, isize> = HashMap::new();
    other.iter().for_each(|figure| *spare.entry(&figure.digits).or_default() += 1);
    let lacked = figures.iter().filter(|figure| {
        let count = spare.entry(&figure.digits).or_default();
        *count -= 1;
        *count < 0
    });
    lacked.collect()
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
