//! `{table}`: rows chosen from data, and columns that are their fields or expressions on them.

use std::cmp::Ordering;
use std::collections::HashMap;

use serde_json::{Map, Value};

use super::{Body, Expression, sort_keys, value_at};
use crate::{Bindings, Computed, Engine, text_of};
use rulepress_source::SortShared;
use rulepress_source::diagnostic::{Diagnostic, Format, Span, suggest};
use rulepress_source::document::{Node, kind_of};
use rulepress_source::language::{self, Wording, say};

pub const KEYS: &[&str] =
    &["rows", "columns", "where", "sort", "descending", "links", "sortable", "roll", "chances"];
/// The keys whose expressions see `row`.
pub const PER_ROW_KEYS: [&str; 3] = ["columns", "where", "sort"];

const MAX_CELLS: usize = 1_000_000;

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Value>>,
    /// Whether a reader can sort and filter it.
    pub sortable: bool,
    /// Whether its last column is the chance of each row.
    pub has_chances: bool,
    /// If it stands in no block, which would have one.
    pub wording: Option<Wording>,
}

#[derive(Debug)]
pub struct Column {
    pub heading: String,
    /// The author gave the heading, which is otherwise made from a field's name.
    is_named: bool,
    /// Whether its cells name pages to link to.
    pub links: bool,
    pub span: Option<Span>,
    pub cell: Cell,
    /// By row, what to show in place of a value: `5%` for the 0.05 that it was read as.
    pub as_typed: HashMap<usize, String>,
}

#[derive(Debug)]
pub enum Cell {
    /// A dotted path into the row.
    Field(String),
    Computed(Expression),
    Key,
    Row,
}

/// A row, and what it stands under in its map or list.
pub struct Row {
    pub key: Value,
    pub value: Value,
}

impl Row {
    /// The rows of a list or a map, or of the expression that gives one.
    pub fn all(
        engine: &Engine,
        node: &Node,
        bindings: &Bindings,
    ) -> Result<Vec<Self>, Vec<Diagnostic>> {
        let value = if node.value.is_string() {
            Expression::of(node)?.evaluate(engine, bindings)?
        } else {
            node.value.clone()
        };
        match value {
            Value::Array(items) => Ok(items
                .into_iter()
                .enumerate()
                .map(|(index, value)| Self { key: index.into(), value })
                .collect()),
            Value::Object(map) => {
                Ok(map.into_iter().map(|(key, value)| Self { key: key.into(), value }).collect())
            }
            other => Err(node
                .error(format!("`rows` should give a list or a map, not {}", kind_of(&other)))
                .hint("for example, `data.cards`")
                .into()),
        }
    }

    fn evaluate(
        &self,
        engine: &Engine,
        expression: &Expression,
        bindings: &Bindings,
    ) -> Result<Value, Diagnostic> {
        let mut bindings = bindings.clone();
        bindings.bind("row", Computed::Json(self.value.clone()));
        bindings.bind("key", Computed::Json(self.key.clone()));
        expression
            .evaluate(engine, &bindings)
            .map_err(|problem| problem.hint(format!("this is in the row {}", self.described())))
    }

    fn described(&self) -> String {
        let name = ["name", "id"].iter().find_map(|field| self.value.get(field));
        match (name, self.key.as_u64()) {
            (None, Some(index)) => format!("number {}", index + 1),
            (name, _) => format!("`{}`", text_of(name.unwrap_or(&self.key))),
        }
    }
}

impl Table {
    pub(super) fn evaluate(
        engine: &Engine,
        body: &Body,
        bindings: &Bindings,
    ) -> Result<(Self, Computed), Vec<Diagnostic>> {
        let mut rows = Row::all(engine, &body.require("rows", "data.cards")?, bindings)?;
        // Read before any row is left out, so that a table with none still has its headings.
        let columns = columns(&body.node, &rows)?;
        if let Some(node) = body.get("where") {
            rows = chosen(engine, &node, rows, bindings)?;
        }
        let descending =
            body.get("descending").map(|node| node.parse()).transpose()?.unwrap_or(false);
        if let Some(node) = body.get("sort") {
            let column = Column::read(None, &node, &rows)?;
            let keys: Vec<Value> = rows
                .iter()
                .map(|row| column.value(engine, row, bindings))
                .collect::<Result<_, _>>()?;
            let mut keyed: Vec<_> =
                sort_keys(keys.iter()).into_iter().zip(&keys).zip(rows).collect();
            keyed.sort_shared(|(a, _), (b, _)| if descending { order(b, a) } else { order(a, b) });
            rows = keyed.into_iter().map(|(_, row)| row).collect();
        } else if descending {
            rows.reverse();
        }
        let sortable = body.get("sortable").map(|node| node.parse()).transpose()?.unwrap_or(false);
        let mut table = Self { sortable, ..Self::fill(engine, columns, &rows, bindings)? };
        let result = table.rows.iter().map(|cells| {
            let headings = table.columns.iter().map(|column| column.key(engine.format()));
            Value::Object(headings.zip(cells.iter().cloned()).collect())
        });
        let result = Computed::Json(result.collect());
        // The Tuner needs only the result, so the browser's engine is built without this.
        if !engine.is_in_browser() {
            super::rolled_table::add_columns(&mut table, body, &rows, engine.language())?;
        }
        Ok((table, result))
    }

    /// A sortable table of `rows`, with the `columns` and `links` of `settings`.
    pub fn of_rows(
        engine: &Engine,
        settings: &Node,
        rows: &[Row],
    ) -> Result<Self, Vec<Diagnostic>> {
        let fill = || Self::fill(engine, columns(settings, rows)?, rows, &Bindings::default());
        let (table, wording) = Wording::of(engine.language()).record(fill);
        Ok(Self { wording: Some(wording), ..table? })
    }

    pub fn retain_columns(&mut self, keep: impl Fn(&Column) -> bool) {
        for row in &mut self.rows {
            let mut columns = self.columns.iter();
            row.retain(|_| columns.next().is_some_and(&keep));
        }
        self.columns.retain(keep);
    }

    fn fill(
        engine: &Engine,
        mut columns: Vec<Column>,
        rows: &[Row],
        bindings: &Bindings,
    ) -> Result<Self, Vec<Diagnostic>> {
        if columns.len().saturating_mul(rows.len()) > MAX_CELLS {
            let problem = Diagnostic::error(format!("this table has more than {MAX_CELLS} cells"));
            return Err(problem
                .at(columns[0].span.clone())
                .hint("choose fewer rows or columns")
                .into());
        }
        for (number, row) in rows.iter().enumerate() {
            for (field, text) in engine.as_typed(&row.value) {
                for column in columns.iter_mut().filter(|column| column.shows(field)) {
                    column.as_typed.insert(number, text.clone());
                }
            }
        }
        let mut cells = vec![Vec::with_capacity(columns.len()); rows.len()];
        // A faulty column is reported once, not once a row.
        let faults = columns.iter().filter_map(|column| {
            let mut rows = rows.iter().zip(&mut cells);
            rows.try_for_each(|(row, cells)| {
                column.value(engine, row, bindings).map(|value| cells.push(value))
            })
            .err()
        });
        let problems: Vec<Diagnostic> = faults.collect();
        if problems.is_empty() {
            Ok(Self { columns, rows: cells, sortable: true, has_chances: false, wording: None })
        } else {
            Err(problems)
        }
    }
}

impl Column {
    pub(super) fn new(heading: String, cell: Cell, span: Option<Span>) -> Self {
        Self { heading, is_named: false, links: false, span, cell, as_typed: HashMap::new() }
    }

    fn read(heading: Option<&str>, node: &Node, rows: &[Row]) -> Result<Self, Vec<Diagnostic>> {
        let written: String = node.parse()?;
        let is_named = heading.is_some();
        let heading = heading.map_or_else(|| language::heading(&written), str::to_owned);
        // A field that only some rows have is blank in the rest. One that none has is a slip.
        let is_field = rows.iter().any(|row| value_at(&row.value, &written).is_ok());
        let cell = match rows.first().map(|row| value_at(&row.value, &written)) {
            _ if written.starts_with("= ") || (!is_field && written.starts_with("row.")) => {
                Cell::Computed(Expression::of(node)?)
            }
            _ if !is_field && written == "key" => Cell::Key,
            _ if !is_field && written == "row" => Cell::Row,
            Some(Err(hint)) if !is_field => {
                return Err(node
                    .error(format!("no row has `{written}`"))
                    .hint(hint)
                    .hint("an expression starts with `= `")
                    .into());
            }
            _ => Cell::Field(written),
        };
        Ok(Self { is_named, ..Self::new(heading, cell, node.span()) })
    }

    /// What a block's result calls it. A release made a space of every dot in a field's name.
    fn key(&self, format: Format) -> String {
        match self.is_named || format >= Format::Two {
            true => self.heading.clone(),
            false => self.heading.replace('.', " "),
        }
    }

    /// Whether it shows this field of each row as it is.
    pub fn shows(&self, field: &str) -> bool {
        matches!(&self.cell, Cell::Field(shown) if shown == field)
    }

    pub fn shows_key(&self) -> bool {
        matches!(self.cell, Cell::Key)
    }

    fn value(&self, engine: &Engine, row: &Row, bindings: &Bindings) -> Result<Value, Diagnostic> {
        match &self.cell {
            Cell::Field(path) => Ok(value_at(&row.value, path).cloned().unwrap_or_default()),
            Cell::Computed(expression) => row.evaluate(engine, expression, bindings),
            Cell::Key => Ok(row.key.clone()),
            Cell::Row => Ok(row.value.clone()),
        }
    }
}

fn columns(settings: &Node, rows: &[Row]) -> Result<Vec<Column>, Vec<Diagnostic>> {
    let read: Vec<_> = match settings.get("columns") {
        Some(node) if node.value.is_object() => {
            node.entries().map(|(heading, node)| Column::read(Some(heading), &node, rows)).collect()
        }
        Some(node) if node.value.is_array() => {
            node.items().map(|node| Column::read(None, &node, rows)).collect()
        }
        Some(node) => {
            return Err(node
                .error("`columns` should be a list of fields, or a map from headings to fields")
                .hint("for example, `[name, cost]`")
                .into());
        }
        None => every_field(rows, settings.near("rows").span()).into_iter().map(Ok).collect(),
    };
    let problems: Vec<Diagnostic> =
        read.iter().filter_map(|column| column.as_ref().err()).flatten().cloned().collect();
    if !problems.is_empty() {
        return Err(problems);
    }
    let mut columns: Vec<Column> = read.into_iter().flatten().collect();
    let linked = settings
        .get("links")
        .map(|node| if node.value.is_array() { node.items().collect() } else { vec![node] });
    for node in linked.unwrap_or_default() {
        let name: String = node.parse()?;
        let is_meant =
            |it: &Column| it.heading == name || it.key(Format::One) == name || it.shows(&name);
        let Some(index) = columns.iter().position(is_meant) else {
            let hint = suggest(&name, columns.iter().map(|column| column.heading.as_str()));
            return Err(node
                .error(format!("there is no column `{name}` to link"))
                .hint(hint)
                .into());
        };
        columns[index].links = true;
    }
    Ok(columns)
}

fn every_field(rows: &[Row], span: Option<Span>) -> Vec<Column> {
    let names = rows.iter().filter_map(|row| row.value.as_object()).flat_map(Map::keys);
    let mut seen = std::collections::HashSet::new();
    let mut cells: Vec<_> = names
        .filter(|name| seen.insert(*name))
        .map(|name| (language::heading(name), Cell::Field(name.clone())))
        .collect();
    if cells.is_empty() {
        cells.push((say("Value", &[]), Cell::Row));
    }
    if rows.first().is_some_and(|row| row.key.is_string()) {
        cells.insert(
            0,
            (
                if cells.iter().any(|(heading, _)| heading == "Name") {
                    say("Key // of a row", &[])
                } else {
                    say("Name", &[])
                },
                Cell::Key,
            ),
        );
    }
    cells.into_iter().map(|(heading, cell)| Column::new(heading, cell, span.clone())).collect()
}

fn chosen(
    engine: &Engine,
    node: &Node,
    rows: Vec<Row>,
    bindings: &Bindings,
) -> Result<Vec<Row>, Vec<Diagnostic>> {
    let test = Expression::of(node)?;
    let mut kept = Vec::new();
    for row in rows {
        match row.evaluate(engine, &test, bindings)? {
            Value::Bool(keep) => kept.extend(keep.then_some(row)),
            other => {
                return Err(node
                    .error(format!("`where` should be true or false, not {}", kind_of(&other)))
                    .hint("for example, `row.cost <= 3`")
                    .into());
            }
        }
    }
    Ok(kept)
}

/// What has a value by that, then everything else as text.
fn order((a_key, a): &(Option<f64>, &Value), (b_key, b): &(Option<f64>, &Value)) -> Ordering {
    match (a_key, b_key) {
        (Some(a), Some(b)) => a.total_cmp(b),
        (None, None) => text_of(a).to_lowercase().cmp(&text_of(b).to_lowercase()),
        (a, b) => a.is_none().cmp(&b.is_none()),
    }
}
