//! Putting a build's problems in the order and form that a person reads them in.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use rulepress_source::diagnostic::{Diagnostic, Format, Severity, Span};

/// Up to this many problems of one cause are each told in full.
const MOST_TOLD_SINGLY: usize = 5;

/// Advice first and errors last, where they stay on the screen; then by file and place. A cause
/// that many pages meet is told once, and holds the others as its `repeats`.
pub fn settle(problems: Vec<Diagnostic>, format: Format, strict: bool) -> Vec<Diagnostic> {
    let are_hidden = problems.iter().any(|problem| problem.hides_others);
    let own = problems.into_iter().filter(|it| !it.is_echo && (it.hides_others || !are_hidden));
    let mut problems: Vec<Diagnostic> =
        own.map(|problem| problem.under(format).as_written()).collect();
    for problem in problems.iter_mut().filter(|problem| strict && !problem.is_advice()) {
        problem.severity = Severity::Error;
    }
    problems.sort_by_cached_key(|problem| (Reverse(problem.severity), place(problem)));
    let sameness = |problem: &Diagnostic| {
        let callers: Vec<_> = problem.related.iter().map(|(span, _)| start_of(span)).collect();
        (problem.message.clone(), place(problem), callers)
    };
    // A page may be rendered again for search or print, which is no new case of its problems.
    let mut seen = std::collections::HashSet::new();
    problems.retain(|problem| seen.insert((sameness(problem), problem.hints.clone())));
    // These differ only in their hints, which name a row or a case.
    let problems = fold(problems, 1, sameness);
    // The same words are at fault in many places, or one place is reached from many.
    let problems = fold(problems, MOST_TOLD_SINGLY, |problem| {
        let marked = problem.span.as_ref().and_then(|it| it.source.text.get(it.range.clone()));
        let words = marked.and_then(|text| text.lines().next()).map(str::to_owned);
        (problem.severity, problem.message.clone(), problem.label.clone(), words)
    });
    // One place, such as a registry's template, fails alike on many values.
    fold(problems, MOST_TOLD_SINGLY, |problem| {
        let is_marked = problem.span.as_ref().is_some_and(|span| !span.range.is_empty());
        let message = &problem.message;
        let kind = if is_marked { without_values(message) } else { message.clone() };
        (problem.severity, place(problem), kind)
    })
}

/// Where more than `most` problems have one `cause`, the first takes in the rest.
fn fold<K: Hash + Eq>(
    problems: Vec<Diagnostic>,
    most: usize,
    cause: impl Fn(&Diagnostic) -> K,
) -> Vec<Diagnostic> {
    let causes: Vec<K> = problems.iter().map(cause).collect();
    let mut counts: HashMap<&K, usize> = HashMap::new();
    causes.iter().for_each(|cause| *counts.entry(cause).or_default() += 1);
    let (mut told, mut firsts) = (Vec::<Diagnostic>::new(), HashMap::new());
    for (mut problem, cause) in problems.into_iter().zip(&causes) {
        let first = *firsts.entry(cause).or_insert(told.len());
        match told.get_mut(first).filter(|_| counts[cause] > most) {
            Some(first) => {
                let repeats = std::mem::take(&mut problem.repeats);
                first.repeats.extend([problem].into_iter().chain(repeats));
            }
            None => told.push(problem),
        }
    }
    told
}

fn place(problem: &Diagnostic) -> Option<(String, Option<String>, usize)> {
    problem.span.as_ref().map(start_of)
}

fn start_of(span: &Span) -> (String, Option<String>, usize) {
    (span.source.path.clone(), span.source.sheet.clone(), span.range.start)
}

/// A message less its numbers and all that it quotes.
fn without_values(message: &str) -> String {
    let unquoted = message.split(['`', '"']).step_by(2);
    unquoted.flat_map(str::chars).filter(|letter| !letter.is_ascii_digit()).collect()
}
