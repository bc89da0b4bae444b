//! The rows of a sheet that are not entries: its units and its totals.

use std::sync::Arc;

use super::{Cell, Row, extent, filled};
use crate::diagnostic::{Diagnostic, Source};
use crate::document::Reading;
use crate::document::columns::{TotalsRow, how_to_say};
use crate::quantity::{is_dash, number};

const TOTALS: [&str; 4] = ["total", "totals", "sum", "grand total"];
const SUMMARIES: [&str; 4] = ["subtotal", "sub-total", "average", "mean"];

/// Takes out the rows that the config names, unless that would seem to lose an entry.
pub fn leave_out(
    source: &Arc<Source>,
    rows: &mut Vec<Row>,
    reading: &Reading,
) -> Result<(), Diagnostic> {
    let refuse = |row: &Row, key: &str, what: &str| {
        Diagnostic::error(format!(
            "this row would be left out as {what}, but it seems to be an entry"
        ))
        .at(source.span(extent(row)))
        .also(reading.place_of(key), "this leaves it out")
        .hint(format!("if the sheet has no such row, remove `{key}`"))
    };
    if reading.units_row && !rows.is_empty() {
        let units = rows.remove(0);
        if units.iter().any(|cell| figure(cell).is_some()) {
            return Err(refuse(&units, "units_row", "units"));
        }
    }
    match (&reading.totals_row, rows.last()) {
        (TotalsRow::Last, Some(last)) => {
            if !(last[0].text.is_empty() || label(last, &TOTALS).is_some() || sums(rows).0 > 0) {
                return Err(refuse(last, "totals_row", "totals")
                    .hint("or give the word that the row starts with: `totals_row = \"Total\"`"));
            }
            rows.pop();
        }
        (TotalsRow::Labelled(word), _) => rows.retain(|row| {
            let first = row.iter().find(|cell| !cell.text.is_empty());
            first.is_none_or(|cell| bare_label(&cell.text) != bare_label(word))
        }),
        _ => {}
    }
    Ok(())
}

/// Errors and advice for rows of headings, units or totals that would be read as entries.
pub fn undeclared(
    source: &Arc<Source>,
    headings: &Row,
    rows: &[Row],
    reading: &Reading,
) -> Vec<Diagnostic> {
    let complaint = |row: &Row, what: &str, setting: &str| {
        Diagnostic::error(format!("this row {what}, and would be read as one more entry"))
            .at(source.span(extent(row)))
            .hint(format!("to leave it out, {}", how_to_say(source, "", setting)))
    };
    let doubt = |row: &Row, what: &str, key: &str| {
        let problem = complaint(row, &format!("seems to give {what}"), &format!("{key} = true"));
        let problem = problem.hint(format!("if it is an entry, write `{key} = false` there"));
        (!reading.is_given(key)).then(|| problem.advice())
    };
    let mut found = Vec::new();
    let is_headings =
        |row: &&Row| headings.iter().enumerate().all(|(at, it)| it.text == text_at(row, at));
    if let Some(row) = rows.iter().find(is_headings).filter(|_| filled(headings) > 1) {
        let problem = Diagnostic::error("this row repeats the headings, and would be an entry");
        found.push(problem.at(source.span(extent(row))).hint("remove it").advice());
    }
    let name_column = headings.iter().position(|cell| !cell.text.is_empty()).unwrap_or(0);
    let is_nameless = |row: &Row| text_at(row, name_column).is_empty();
    let has_names = || rows.iter().filter(|row| is_nameless(row)).count() <= 2;
    if let [first, rest @ ..] = rows
        && gives_units(first, rest, name_column)
    {
        found.extend(doubt(first, "units", "units_row"));
    }
    let Some(last) = rows.last() else { return found };
    let is_labelled = label(last, &SUMMARIES).is_some() && rows.len() > 3 && is_mean(rows);
    let (summed, figures) = sums(rows);
    match label(last, &TOTALS) {
        Some(cell) if summed > 0 && !reading.is_given("totals_row") => found.push(
            complaint(last, "is the sheet's totals", "totals_row = true")
                .at(source.span(cell.range.clone()))
                .hint("in a page, `sum(column(rows, \"cost\"))` gives a total"),
        ),
        word if is_labelled
            || (word.is_some() && figures > 0 && rows.len() > 2 && !is_name(last, &rows[0]))
            || (summed > 0 && is_nameless(last) && has_names())
            || (summed > 1 && summed == figures && rows.len() > 4) =>
        {
            found.extend(doubt(last, "totals", "totals_row"));
        }
        _ => {}
    }
    found
}

/// A row of no numbers, with no name or with its words in brackets, above a column of numbers.
fn gives_units(first: &Row, rest: &[Row], name_column: usize) -> bool {
    let is_numbers = |column| {
        let mut cells = rest.iter().filter_map(|row| row.get(column));
        cells.clone().any(|cell| figure(cell).is_some())
            && cells
                .all(|cell| cell.text.is_empty() || is_dash(&cell.text) || figure(cell).is_some())
    };
    let words =
        || first.iter().enumerate().filter(|(_, it)| !it.text.is_empty() && !is_dash(&it.text));
    let name = bare_label(text_at(first, name_column));
    let is_marked = ["", "unit", "units"].contains(&name.as_str())
        || is_dash(&name)
        || words().all(|(_, cell)| cell.text.starts_with(['(', '[']));
    is_marked
        && first.iter().all(|cell| figure(cell).is_none())
        && words().any(|(column, _)| is_numbers(column))
}

/// A row called `Sum` is an entry if it has all the words that another entry has.
fn is_name(row: &Row, entry: &Row) -> bool {
    let words =
        |row: &Row| row.iter().filter(|it| !it.text.is_empty() && figure(it).is_none()).count();
    words(entry) > 1 && words(row) >= words(entry)
}

/// How many of the last row's numbers are the sum of at least two rows above, and how many it has.
fn sums(rows: &[Row]) -> (usize, usize) {
    let Some((last, above @ [_, _, ..])) = rows.split_last() else { return (0, 0) };
    let columns = || (0..last.len()).filter(|&column| figure(&last[column]).is_some());
    let is_sum =
        |&column: &usize| holds_for(last, above, column, |last, sum| (last - sum).abs() < 1e-6);
    (columns().filter(is_sum).count(), columns().count())
}

fn is_mean(rows: &[Row]) -> bool {
    let Some((last, above)) = rows.split_last() else { return false };
    let is_near = |last: f64, sum: f64| (last - sum / above.len() as f64).abs() < 0.051;
    (0..last.len()).any(|column| holds_for(last, above, column, is_near))
}

/// Puts a column's last number and the sum above it to `test`, with either decimal mark.
fn holds_for(last: &Row, above: &[Row], column: usize, test: impl Fn(f64, f64) -> bool) -> bool {
    let has_mark = above.iter().chain([last]).any(|row| text_at(row, column).contains(','));
    ['.', ','].into_iter().filter(|mark| *mark == '.' || has_mark).any(|mark| {
        let value = |row: &Row| number(text_at(row, column), mark)?.as_f64();
        let sum: f64 = above.iter().filter_map(value).sum();
        sum != 0.0 && value(last).is_some_and(|last| test(last, sum))
    })
}

fn label<'a>(row: &'a Row, words: &[&str]) -> Option<&'a Cell> {
    row.iter().find(|cell| words.contains(&bare_label(&cell.text).as_str()))
}

fn figure(cell: &Cell) -> Option<f64> {
    number(&cell.text, '.').or_else(|| number(&cell.text, ','))?.as_f64()
}

fn text_at(row: &Row, column: usize) -> &str {
    row.get(column).map_or("", |cell| &cell.text)
}

/// `Total:` is `total`.
fn bare_label(text: &str) -> String {
    text.trim_end_matches(':').to_lowercase()
}
