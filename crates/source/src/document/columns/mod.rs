//! The columns of a data file, read as the packet's config says. A file in any syntax is first
//! parsed on its own, and its rows are then brought into line here.

mod cell;
mod markdown;
mod private;
mod references;
mod settings;
#[cfg(test)]
mod tests;
mod translated;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use serde_json::{Map, Value};

use super::{Document, Layout, Syntax, children_mut, csv};
use crate::diagnostic::{Diagnostic, Format, Source, Span, suggest};
use cell::{Column, Holds};

pub use markdown::Markdown;
pub use settings::{Reading, TotalsRow, how_to_say, toml_key};
pub use translated::Translated;

/// A column that is wrong throughout is shown by its first few cells.
const MOST_MISFITS: usize = 5;

/// For each row with cells such as `5%` that became numbers: those fields, and their text.
pub type AsTyped = HashMap<Value, Vec<(String, String)>>;

struct Row<'a> {
    fields: &'a mut Map<String, Value>,
    layout: &'a mut Layout,
    as_typed: Vec<(String, String)>,
}

impl Document {
    pub(super) fn with_columns(mut self, reading: &Arc<Reading>) -> Result<Self, Vec<Diagnostic>> {
        self.reading = reading.clone();
        let Some((source, layout)) = &mut self.written else { return Ok(self) };
        refuse_sheet_settings(source, reading)?;
        let value = Arc::make_mut(&mut self.value);
        let mut as_typed = Vec::new();
        if !reading.columns.is_empty() {
            let mut rows = rows_of(value, Arc::make_mut(layout));
            let has_entries = !rows.is_empty();
            let mut problems = Vec::new();
            for column in reading.columns.iter().filter(|_| has_entries) {
                problems.extend(read_column(source, &mut rows, column, reading).err());
            }
            if !problems.is_empty() {
                return Err(problems.concat());
            }
            as_typed = rows.into_iter().map(|row| row.as_typed).collect();
            if !has_entries {
                refuse_if_no_rows(source, value, reading.place_of("columns"))?;
            }
        }
        self.dropped = private::drop_columns(source, value, Arc::make_mut(layout), reading)?;
        if reading.format >= Format::Two {
            spread_decimals(value);
        }
        self = self.with_markdown(reading)?.without_translations(reading);
        if let Some((_, layout)) = &mut self.written
            && as_typed.iter().any(|cells| !cells.is_empty())
        {
            let value = Arc::make_mut(&mut self.value);
            // In reverse, so that of two rows with the same values the first counts.
            let rows = rows_of(value, Arc::make_mut(layout)).into_iter().zip(as_typed).rev();
            let rows = rows.map(|(row, cells)| (Value::Object(row.fields.clone()), cells));
            self.as_typed = Arc::new(rows.collect());
        }
        Ok(self)
    }

    /// The name of each key that it has or had, however deep.
    pub fn column_names(&self) -> BTreeSet<&str> {
        fn gather<'a>(value: &'a Value, names: &mut BTreeSet<&'a str>) {
            names.extend(value.as_object().into_iter().flat_map(Map::keys).map(String::as_str));
            let items = value.as_array().into_iter().flatten();
            let inner = items.chain(value.as_object().into_iter().flat_map(Map::values));
            inner.for_each(|part| gather(part, names));
        }
        let mut names = self.dropped.iter().map(String::as_str).collect();
        gather(&self.value, &mut names);
        names
    }

    /// Whether its text alone gives its rows and cells, with no settings from the config.
    pub fn is_read_plainly(&self) -> bool {
        let Reading { columns, decimal_mark, units_row, totals_row, .. } = &*self.reading;
        columns.is_empty()
            && decimal_mark.is_none()
            && !units_row
            && matches!(totals_row, TotalsRow::None)
    }

    /// The fields of one of its rows that were typed as `5%`, `1/2` or a dash, with that text.
    pub fn as_typed(&self, row: &Value) -> &[(String, String)] {
        let mut in_parts = self.parts().iter().map(|(_, part)| part.as_typed(row));
        let own = self.as_typed.get(row).map(Vec::as_slice);
        own.or_else(|| in_parts.find(|cells| !cells.is_empty())).unwrap_or_default()
    }

    /// What to write in a cell so that its column reads it as `new`, if that isn't `new` itself.
    pub(super) fn as_declared(&self, keys: &[String], new: &Value, old: &str) -> Option<Value> {
        let column = self.reading.column(keys.last().filter(|_| self.is_cell(keys))?)?;
        column.holds.spell(new.as_f64()?, old, self.decimal_mark_of(&column.name)).map(Value::from)
    }

    fn is_cell(&self, keys: &[String]) -> bool {
        let is_in_named_list = self.value.get(&keys[0]).is_some_and(Value::is_array);
        keys.len() == 2 + usize::from(is_in_named_list)
    }

    pub(super) fn decimal_mark_of(&self, heading: &str) -> char {
        let sheet = self.source().filter(|source| Syntax::of(source) == Syntax::Csv);
        let found = sheet.map(|source| {
            let column = self.root().items().filter_map(|row| row.get(heading));
            csv::decimal_mark(column, csv::separator_of(source))
        });
        self.reading.decimal_mark.or(found).unwrap_or('.')
    }
}

impl Reading {
    /// Whether an edited file holds what was meant. Where one decimal makes its whole column
    /// decimal, an edit may rightly turn 2 into 2.0, or back.
    pub(super) fn agree(&self, read: &Value, meant: &Value) -> bool {
        match (read, meant) {
            _ if self.format == Format::One && self.columns.is_empty() => read == meant,
            (Value::Array(a), Value::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.agree(a, b))
            }
            (Value::Object(a), Value::Object(b)) => {
                let has_same = |(key, a)| b.get::<String>(key).is_some_and(|b| self.agree(a, b));
                a.len() == b.len() && a.iter().all(has_same)
            }
            (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
            _ => read == meant,
        }
    }
}

/// For a file in which no row was found, and its own `setting`. An empty one may have some later.
fn refuse_if_no_rows(
    source: &Source,
    value: &Value,
    setting: Option<Span>,
) -> Result<(), Diagnostic> {
    let is_empty = |value: &Value| value.as_array().map_or(value.is_null(), Vec::is_empty);
    if is_empty(value) || setting.is_none() {
        return Ok(());
    }
    let problem = Diagnostic::error(format!("`{}` has no rows, and so no columns", source.path));
    Err(problem.at(setting).hint("a row is a map of fields, in a list or under its name"))
}

fn refuse_sheet_settings(source: &Source, reading: &Reading) -> Result<(), Diagnostic> {
    let mut given = ["units_row", "totals_row"].into_iter().filter_map(|key| reading.place_of(key));
    let Some(place) = given.next().filter(|_| Syntax::of(source) != Syntax::Csv) else {
        return Ok(());
    };
    let message =
        format!("`{}` is for a spreadsheet, and `{}` is not one", place.text(), source.path);
    Err(Diagnostic::error(message).at(place).hint("remove it"))
}

/// The maps in a list, the maps under names, and the maps in lists under names, as TOML has them.
fn rows_of<'a>(value: &'a mut Value, layout: &'a mut Layout) -> Vec<Row<'a>> {
    let is_named = value.is_object();
    let mut rows = Vec::new();
    for (value, layout) in children(value, layout) {
        let inner = if is_named && value.is_array() {
            children(value, layout)
        } else {
            vec![(value, layout)]
        };
        rows.extend(inner.into_iter().filter_map(|(value, layout)| {
            Some(Row { fields: value.as_object_mut()?, layout, as_typed: Vec::new() })
        }));
    }
    rows
}

/// What a YAML alias copies has no places below its own, so it is given some here.
fn children<'a>(
    value: &'a mut Value,
    layout: &'a mut Layout,
) -> Vec<(&'a mut Value, &'a mut Layout)> {
    let values = children_mut(value);
    layout.children.resize(values.len(), Layout::implied(layout.range.clone()));
    values.into_iter().zip(&mut layout.children).collect()
}

fn read_column(
    source: &Arc<Source>,
    rows: &mut [Row],
    column: &Column,
    reading: &Reading,
) -> Result<(), Vec<Diagnostic>> {
    let name = &column.name;
    if !rows.iter().any(|row| row.fields.contains_key(name)) {
        if reading.may_lack(name, rows[0].fields.keys()) {
            return Ok(());
        }
        return Err(Diagnostic::error(format!("{} has no column `{name}`", source.described()))
            .at(column.span.clone())
            .hint(suggest(name, rows[0].fields.keys().map(String::as_str)))
            .into());
    }
    let mut cells = Vec::new();
    for Row { fields, layout, as_typed } in rows {
        // A row that lacks the field has left it blank.
        fields.entry(name).or_insert(Value::Null);
        layout.children.resize(fields.len(), Layout::implied(layout.range.clone()));
        let cell = fields.iter_mut().zip(&mut layout.children).find(|((key, _), _)| *key == name);
        cells.extend(cell.map(|((_, value), layout)| (value, layout, as_typed)));
    }
    let mark = match (reading.decimal_mark, column.holds) {
        (Some(mark), _) => mark,
        (_, Holds::Dice | Holds::Text | Holds::Lists | Holds::ListsOfNumbers) => '.',
        _ => {
            let texts = cells.iter().filter_map(|(value, layout, _)| {
                let text = value.as_str()?.trim_end_matches(['%', '％']).trim();
                text.contains(['.', ',']).then_some((text, &layout.range))
            });
            let is_sheet = Syntax::of(source) == Syntax::Csv;
            let separator = if is_sheet { csv::separator_of(source) as u8 } else { b',' };
            csv::choose_mark(source, texts, separator)?
        }
    };
    let (mut problems, mut misfits) = (Vec::new(), 0);
    for (value, layout, as_typed) in &mut cells {
        // YAML has read `1.10` as a number, but a column of text wants what was typed.
        if column.holds == Holds::Text && value.is_number() && !layout.is_implied {
            let written = source.span(layout.range.clone());
            if source.sheet.is_some() || written.text().parse().ok() == value.as_f64() {
                **value = written.text().into();
            }
        }
        match column.read(value, mark, reading) {
            Ok(read) => {
                let typed = if value.is_null() { Some("") } else { value.as_str() };
                let is_shown = |text: &&str| {
                    column.stands_for(text).is_some()
                        || (read.is_number() && !column.holds.is_digits())
                };
                as_typed.extend(typed.filter(is_shown).map(|text| (name.clone(), text.to_owned())));
                if let (Value::Array(items), false) = (&read, value.is_array()) {
                    layout.children = vec![Layout::implied(layout.range.clone()); items.len()];
                }
                **value = read;
            }
            Err(problem) => {
                misfits += 1;
                if misfits <= MOST_MISFITS {
                    problems.push(problem.at(source.span(layout.range.clone())));
                }
            }
        }
    }
    if let Some(last) = problems.last_mut().filter(|_| misfits > MOST_MISFITS) {
        last.hints.push(format!("{misfits} cells of this column don't fit"));
    }
    if cells.iter().any(|(value, ..)| value.is_f64()) {
        cells.into_iter().for_each(|(value, ..)| make_decimal(value));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}

/// In every list of rows, makes a column that has a decimal decimal throughout. Otherwise halving
/// it would give 0.75 for 1.5, but 1 for 3.
fn spread_decimals(value: &mut Value) {
    match value {
        Value::Array(rows) => {
            let cells = rows.iter().filter_map(Value::as_object).flatten();
            let decimal: HashSet<&String> =
                cells.filter(|(_, cell)| cell.is_f64()).map(|(name, _)| name).collect();
            for name in decimal.into_iter().cloned().collect::<Vec<_>>() {
                rows.iter_mut().filter_map(|row| row.get_mut(&name)).for_each(make_decimal);
            }
            rows.iter_mut().for_each(spread_decimals);
        }
        Value::Object(map) => map.values_mut().for_each(spread_decimals),
        _ => {}
    }
}

fn make_decimal(value: &mut Value) {
    if let Some(number) = value.as_f64() {
        *value = number.into();
    }
}
