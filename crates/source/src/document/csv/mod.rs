//! CSV as spreadsheets save it, read as a list of maps from heading to cell.

mod column;
mod other_rows;
mod sheet;

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::{Document, Entries, Layout, Reading, leaf, list};
use crate::diagnostic::{Diagnostic, Source};

pub(super) use column::{choose_mark, decimal_mark};
pub use sheet::SheetCell;

/// Enough rows to tell the separator and the heading row by.
const SAMPLE_ROWS: usize = 50;
/// Short rows are filled out with empty cells, so a small file can stand for a great many.
const MAX_CELLS: usize = 2_000_000;

struct Cell {
    text: String,
    range: Range<usize>,
    /// These three are as in [`SheetCell`].
    is_number: bool,
    bare: Option<f64>,
    complaint: Option<fn() -> Diagnostic>,
}

impl Cell {
    /// Its value, if a workbook holds it as a number and shows it as one. The `$` or `gp` that its
    /// format adds is no part of it in a column that `holds_numbers`.
    fn number(&self, holds_numbers: bool) -> Option<Value> {
        match self.bare.filter(|_| holds_numbers) {
            Some(bare) => super::plain_number(&bare.to_string()),
            None => crate::quantity::number(&self.text, '.').filter(|_| self.is_number),
        }
    }
}

type Row = Vec<Cell>;

impl Document {
    pub fn csv(source: &Arc<Source>) -> Result<Self, Vec<Diagnostic>> {
        Self::csv_with(source, &Reading::default())
    }

    /// The cells of a column that `reading` declares are left as text, for it to read.
    pub(super) fn csv_with(
        source: &Arc<Source>,
        reading: &Reading,
    ) -> Result<Self, Vec<Diagnostic>> {
        let (start, separator) = layout_of(&source.text);
        let rows: Vec<Row> = rows(&source.text, start, separator).collect();
        check_quotes(source, &rows)?;
        Self::table(source, rows, separator, reading)
    }

    fn table(
        source: &Arc<Source>,
        mut rows: Vec<Row>,
        separator: u8,
        reading: &Reading,
    ) -> Result<Self, Vec<Diagnostic>> {
        let whole = 0..source.text.len();
        if rows.is_empty() {
            let problem =
                Diagnostic::error("this sheet is empty, so it has no rows to count or add")
                    .at(source.span(0..0))
                    .hint("export it again, or give it at least its headings");
            let advice = vec![problem.advice()];
            return Ok(Self { advice, ..Self::parsed(source, list(Vec::new(), whole)) });
        }
        let mut rows = rows.split_off(heading_row(&rows));
        let headings = rows.remove(0);
        other_rows::leave_out(source, &mut rows, reading)?;
        check_headings(source, &headings, &rows)?;
        if rows.len().saturating_mul(filled(&headings)) > MAX_CELLS {
            return Err(Diagnostic::error(format!("this table has more than {MAX_CELLS} cells"))
                .at(source.span(extent(&headings)))
                .hint("leave out the columns that the book doesn't use, or split it into files")
                .into());
        }

        let mut records: Vec<Entries> = rows.iter().map(|_| Entries::default()).collect();
        let (mut problems, mut advice) = (Vec::new(), Vec::new());
        for (index, heading) in
            headings.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty())
        {
            let cells: Vec<Option<&Cell>> = rows.iter().map(|row| row.get(index)).collect();
            let values = match read_column(source, &heading.text, &cells, separator, reading) {
                Ok((values, doubt)) => {
                    advice.extend(doubt);
                    values
                }
                Err(problem) => {
                    problems.push(problem);
                    continue;
                }
            };
            for ((record, row), value) in records.iter_mut().zip(&rows).zip(values) {
                let cell = match row.get(index) {
                    Some(cell) => leaf(value, cell.range.clone()),
                    None => (value, Layout::implied(extent(row))),
                };
                record.insert(source, heading.text.clone(), heading.range.clone(), cell)?;
            }
        }
        for found in other_rows::undeclared(source, &headings, &rows, reading) {
            if found.is_advice() { &mut advice } else { &mut problems }.push(found);
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        let records =
            records.into_iter().zip(&rows).map(|(record, row)| record.finish(extent(row)));
        Ok(Self { advice, ..Self::parsed(source, list(records.collect(), whole)) })
    }
}

fn read_column(
    source: &Arc<Source>,
    heading: &str,
    cells: &[Option<&Cell>],
    separator: u8,
    reading: &Reading,
) -> Result<(Vec<Value>, Option<Diagnostic>), Diagnostic> {
    let complaint = column::complaint(source, cells)?.filter(|_| !reading.is_private(heading));
    column::refuse_sheet_errors(source, cells)?;
    if let Some(column) = reading.column(heading) {
        let value = |cell: &Cell| {
            cell.number(column.holds.is_digits()).unwrap_or_else(|| cell.text.as_str().into())
        };
        return Ok((cells.iter().map(|cell| cell.map_or("".into(), value)).collect(), complaint));
    }
    let values = column::values(source, cells, separator, reading.decimal_mark)?;
    let may_doubt = separator == b',' && reading.decimal_mark.is_none();
    let doubt = may_doubt.then(|| column::doubtful_comma(source, heading, cells, &values));
    Ok((
        values,
        complaint.or(doubt.flatten()).or_else(|| column::doubtful_sign(source, heading, cells)),
    ))
}

pub(super) fn separator_of(source: &Source) -> char {
    if source.sheet.is_some() { ',' } else { layout_of(&source.text).1.into() }
}

/// Where the rows start and what separates their cells: what Excel's `sep=;` line says, or else
/// the separator that splits the most rows evenly.
fn layout_of(text: &str) -> (usize, u8) {
    let first = text.split(['\r', '\n']).next().unwrap_or_default();
    if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] =
        first.trim_matches('"').as_bytes()
    {
        return (first.len(), *separator);
    }
    let evenness = |separator: &u8| {
        let sample: Vec<Row> = rows(text, 0, *separator).take(SAMPLE_ROWS).collect();
        let Some(headings) = sample.get(heading_row(&sample)).filter(|row| row.len() > 1) else {
            return (0, 0);
        };
        // A lone column of decimal commas has no heading for its second half.
        if headings.iter().all(|cell| cell.text.bytes().all(|byte| byte.is_ascii_digit())) {
            return (0, 0);
        }
        (sample.iter().filter(|row| row.len() == headings.len()).count(), headings.len())
    };
    // The last of equals wins, so a file of one column counts as having commas.
    (0, [b'|', b'\t', b';', b','].into_iter().max_by_key(evenness).unwrap_or(b','))
}

/// The rows that hold anything, with their cells trimmed.
fn rows(text: &str, start: usize, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let records = builder.from_reader(&text.as_bytes()[start..]).into_records();
    let rows = records.map_while(Result::ok).map(move |record| {
        let offset = start + record.position().map_or(0, |position| position.byte() as usize);
        let mut offset = text.len() - text[offset..].trim_start_matches(['\r', '\n']).len();
        let cells = record.iter().map(|field| {
            let length = written_length(text.get(offset..).unwrap_or_default(), separator);
            let range = offset..offset + length;
            offset += length + 1;
            // The reader takes a quote after a space as text, as in `a, "b"`.
            let field =
                match field.trim().strip_prefix('"').and_then(|field| field.strip_suffix('"')) {
                    Some(inner) if field.starts_with(' ') => inner,
                    _ => field,
                };
            Cell {
                text: field.trim().replace("\r\n", "\n"),
                range,
                is_number: false,
                bare: None,
                complaint: None,
            }
        });
        cells.collect::<Row>()
    });
    rows.filter(|row| filled(row) > 0)
}

/// How many bytes the cell at the start of `text` takes, quotes included.
fn written_length(text: &str, separator: u8) -> usize {
    let mut quoted = false;
    let mut after_quote = true;
    let end = text.bytes().position(|byte| {
        let toggles = byte == b'"' && (quoted || after_quote);
        quoted ^= toggles;
        after_quote = toggles;
        !quoted && (byte == separator || byte == b'\n' || byte == b'\r')
    });
    end.unwrap_or(text.len())
}

fn filled(row: &Row) -> usize {
    row.iter().filter(|cell| !cell.text.is_empty()).count()
}

fn extent(row: &Row) -> Range<usize> {
    row.first().map_or(0, |cell| cell.range.start)..row.last().map_or(0, |cell| cell.range.end)
}

/// Skips title rows: those that fill at most half of the table's width. Where the row after them
/// may as well be data, nothing is skipped, and the cells with no heading are reported.
fn heading_row(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().take(SAMPLE_ROWS).map(filled).collect();
    widths.sort_unstable();
    let width = widths.get(widths.len() / 2).copied().unwrap_or(0);
    let found = rows.iter().position(|row| filled(row) * 2 > width).unwrap_or(0);
    let has_number = |row: &Row| {
        row.iter().any(|cell| cell.text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite))
    };
    let [.., title, headings] = &rows[..rows.len().min(found + 1)] else { return 0 };
    let body = &rows[found + 1..];
    // One column of names such as `Smith, John` looks like two columns under a title.
    let is_set_off = title.len() > 1 || extent(headings).start > extent(title).end + 2;
    let may_be_names = headings.len() == 2 && !is_set_off && !body.iter().any(has_number);
    if body.is_empty() || has_number(headings) || may_be_names { 0 } else { found }
}

/// An unclosed quote swallows the rest of the file, and the reader doesn't say so.
fn check_quotes(source: &Arc<Source>, rows: &[Row]) -> Result<(), Diagnostic> {
    let mut written = rows.iter().flatten().map(|cell| source.span(cell.range.clone()));
    match written.find(|span| {
        span.text().starts_with('"')
            && span.text().contains(['\n', '\r'])
            && !span.text().trim_end().ends_with('"')
    }) {
        Some(span) => Err(Diagnostic::error("this cell's quote is never closed")
            .at(span)
            .hint("close it, and write a quote inside a cell twice: \"a 2\"\" base\"")),
        None => Ok(()),
    }
}

fn check_headings(
    source: &Arc<Source>,
    headings: &Row,
    rows: &[Row],
) -> Result<(), Vec<Diagnostic>> {
    let has_heading = |index: usize| headings.get(index).is_some_and(|cell| !cell.text.is_empty());
    let strays = rows.iter().filter_map(|row| {
        let mut cells = row.iter().enumerate();
        cells.find(|(index, cell)| !cell.text.is_empty() && !has_heading(*index))
    });
    let problems: Vec<Diagnostic> = strays
        .take(10)
        .map(|(index, cell)| {
            Diagnostic::error(format!("column {} has a value but no heading", index + 1))
                .at(source.span(cell.range.clone()))
                .also(source.span(extent(headings)), "these are the headings")
                .hint(match source.sheet {
                    Some(_) => "give the column a heading, or clear the cell",
                    None => "give the column a heading, or put a cell that holds the separator in quotes",
                })
                .hint("if the first row is a title, remove it")
        })
        .collect();
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}
