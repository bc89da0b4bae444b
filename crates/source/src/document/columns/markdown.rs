//! Cells that are Markdown, in which `{Damage}` stands for the row's own value.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::references::{Filler, MOST_ADDED, plain};
use super::{MOST_MISFITS, Reading};
use crate::diagnostic::{Diagnostic, suggest};
use crate::document::{Document, Node, apply_edit};

/// All that it takes to fill in a file's references. It is JSON because the browser is given it.
#[derive(Clone, Debug, Default)]
pub struct Markdown {
    /// `true`, or a list of names.
    columns: Value,
    /// By its dotted path, `[value, text]` for each cell that was typed otherwise than as its value.
    pub(super) typed: Map<String, Value>,
}

impl Markdown {
    pub(super) fn has(&self, column: &str) -> bool {
        self.columns == true
            || self.columns.as_array().is_some_and(|all| all.contains(&column.into()))
    }
}

/// The rows that have the same columns, and the key of their list if it has one.
type Table<'a> = (Option<&'a str>, Vec<(String, Node<'a>)>);

impl Document {
    /// Each text in a cell that is Markdown, with the name of its column.
    pub fn markdown_cells(&self) -> impl Iterator<Item = (&str, Node<'_>)> {
        self.files().into_iter().filter(|file| file.has_markdown()).flat_map(|file| {
            let rows = tables(&file.root()).into_iter().flat_map(|(_, rows)| rows);
            let cells = rows.flat_map(|(_, row)| row.entries());
            let cells = cells.filter(|(column, _)| file.markdown.has(column));
            cells.flat_map(|(column, cell)| texts_in(cell).into_iter().map(move |it| (column, it)))
        })
    }

    fn has_markdown(&self) -> bool {
        !self.markdown.columns.is_null()
    }

    /// The file with `{Damage}` still in its texts, which is what an edit is made to.
    pub fn unfilled(&self) -> Self {
        let value = self.unfilled.clone().unwrap_or_else(|| self.value.clone());
        Self { value, unfilled: None, ..self.clone() }
    }

    /// What [`Self::filled_from`] needs besides the values, for the `published` part of them.
    pub fn markdown_json(&self, published: &Value) -> Option<Value> {
        let mut parts = Map::new();
        for (name, part) in self.parts() {
            let settings = published.get(name).and_then(|value| part.markdown_json(value));
            parts.extend(settings.map(|settings| (name.clone(), settings)));
        }
        if !parts.is_empty() {
            return Some(json!({"parts": parts}));
        }
        let published = self.has_markdown().then(|| Self::from(published.clone()))?;
        let mut typed = Map::new();
        for (_, row) in tables(&published.root()).iter().flat_map(|(_, rows)| rows) {
            for (_, cell) in row.entries() {
                typed.extend(self.markdown.typed.get(&cell.path).map(|it| (cell.path, it.clone())));
            }
        }
        Some(json!({"columns": self.markdown.columns, "typed": typed}))
    }

    /// A file that has no text, from its unfilled values and its [`Self::markdown_json`].
    pub fn filled_from(mut value: Value, markdown: &Value) -> Result<Self, Vec<Diagnostic>> {
        if let (Some(settings), Some(values)) = (markdown.get("parts"), value.as_object_mut()) {
            let mut parts = Vec::new();
            for (name, value) in values {
                parts.push((name.clone(), Self::filled_from(value.take(), &settings[name])?));
            }
            return Ok(Self::of_parts("", parts));
        }
        let typed = markdown["typed"].as_object().cloned().unwrap_or_default();
        let markdown = Arc::new(Markdown { columns: markdown["columns"].clone(), typed });
        Self { markdown, ..Self::from(value) }.filled()
    }

    /// The keys of each cell that the text at `keys` is filled in from, if its row is under a name.
    pub fn cells_named_at(&self, keys: &[String]) -> Vec<Vec<String>> {
        let [first, rest @ ..] = keys else { return Vec::new() };
        let mut named = self.part(first).map(|part| part.cells_named_at(rest)).unwrap_or_default();
        let file = self.unfilled();
        if let (true, Some(row), Some(column)) =
            (self.has_markdown(), file.root().get(first), rest.first())
        {
            let columns: Vec<&str> = row.entries().map(|(name, _)| name).collect();
            let mut filler = Filler::new(&self.markdown, &columns);
            drop(row.get(column).map(|cell| filler.cell(&row, column, &cell)));
            named.extend(filler.named.iter().map(|name| vec![name.to_string()]));
        }
        named.iter_mut().for_each(|keys| keys.insert(0, first.clone()));
        named
    }

    pub(super) fn with_markdown(self, reading: &Reading) -> Result<Self, Vec<Diagnostic>> {
        let Some(columns) = reading.markdown() else { return Ok(self) };
        let rows: Vec<Node> =
            tables(&self.root()).into_iter().flat_map(|it| it.1).map(|it| it.1).collect();
        self.check_markdown_columns(reading, &rows)?;
        let mut typed = Map::new();
        for (_, cell) in rows.iter().flat_map(Node::entries) {
            let text = as_written(&cell).filter(|it| !it.is_empty() && *it != plain(cell.value));
            typed.extend(text.map(|text| (cell.path, json!([cell.value, text]))));
        }
        let mut columns = columns.clone();
        if let Some(listed) = columns.as_array_mut() {
            for name in column_names(rows.iter()) {
                let original = reading.original_of(name).map(|(original, _)| original);
                if original.is_some_and(|original| listed.contains(&original.into())) {
                    listed.push(name.into());
                }
            }
        }
        Self { markdown: Arc::new(Markdown { columns, typed }), ..self }.filled()
    }

    fn check_markdown_columns(&self, reading: &Reading, rows: &[Node]) -> Result<(), Diagnostic> {
        let (Some(source), Some(place)) = (self.source(), reading.place_of("markdown")) else {
            return Ok(());
        };
        if rows.is_empty() {
            return super::refuse_if_no_rows(source, &self.value, Some(place));
        }
        let known = column_names(rows.iter());
        let is_known = |name: &str| known.contains(&name) || reading.is_private(name);
        match reading.markdown_columns.iter().find(|(name, _)| !is_known(name)) {
            Some((name, span)) => {
                Err(Diagnostic::error(format!("{} has no column `{name}`", source.described()))
                    .at(span.clone())
                    .hint(suggest(name, known.iter().copied())))
            }
            None => Ok(()),
        }
    }

    fn filled(self) -> Result<Self, Vec<Diagnostic>> {
        let (mut value, mut problems, mut added) = (None, Vec::new(), 0);
        let tables = if self.has_markdown() { tables(&self.root()) } else { Vec::new() };
        for (list, rows) in tables {
            let columns = column_names(rows.iter().map(|(_, row)| row));
            let mut filler = Filler::new(&self.markdown, &columns);
            filler.added = added;
            for (key, row) in &rows {
                for (column, cell) in row.entries() {
                    match filler.cell(row, column, &cell) {
                        Ok(text) if text == *cell.value => {}
                        Ok(text) => {
                            let keys = list.into_iter().chain([key, column]).map(str::to_owned);
                            let value = value.get_or_insert_with(|| self.value().clone());
                            apply_edit(value, &keys.collect::<Vec<_>>(), text)?;
                        }
                        Err(problem) if problems.contains(&problem) => {}
                        Err(problem) => problems.push(problem),
                    }
                    if problems.len() == MOST_MISFITS || filler.added > MOST_ADDED {
                        return Err(problems);
                    }
                }
            }
            added = filler.added;
        }
        match value {
            _ if !problems.is_empty() => Err(problems),
            Some(value) => {
                Ok(Self { unfilled: Some(self.value.clone()), value: value.into(), ..self })
            }
            None => Ok(self),
        }
    }
}

/// The rows that `rows_of` gives: first those of the file itself, then those of each named list.
fn tables<'a>(root: &Node<'a>) -> Vec<Table<'a>> {
    let rows = |list: &Node<'a>| {
        let items = list.items().enumerate().map(|(place, row)| (place.to_string(), row));
        let all = items.chain(list.entries().map(|(key, row)| (key.to_owned(), row)));
        all.filter(|(_, row)| row.value.is_object()).collect::<Vec<_>>()
    };
    let lists = root.entries().filter(|(_, list)| list.value.is_array());
    std::iter::once((None, rows(root)))
        .chain(lists.map(|(key, it)| (Some(key), rows(&it))))
        .collect()
}

fn column_names<'r, 'a: 'r>(rows: impl Iterator<Item = &'r Node<'a>>) -> Vec<&'a str> {
    let (mut seen, mut names) = (Map::new(), Vec::new());
    for name in rows.filter_map(|row| row.value.as_object()).flat_map(Map::keys) {
        if !seen.contains_key(name) {
            seen.insert(name.clone(), Value::Null);
            names.push(name.as_str());
        }
    }
    names
}

fn texts_in(part: Node) -> Vec<Node> {
    if part.value.is_string() {
        return vec![part];
    }
    part.children().flat_map(texts_in).collect()
}

/// A cell that isn't read as text, as it stands in its file: `+1`, `5%`, `TRUE` or a dash.
fn as_written(cell: &Node) -> Option<String> {
    let is_read = matches!(cell.value, Value::Null | Value::Bool(_) | Value::Number(_));
    let span = cell.span().filter(|_| is_read && !cell.is_implied())?;
    let text = span.text().trim().trim_matches(['"', '\'']).trim();
    // What a YAML alias or merge copies is written elsewhere.
    let is_copied = text.starts_with(['*', '&', '!']) || text == "<<";
    (!is_copied && !["null", "Null", "NULL", "~"].contains(&text)).then(|| text.to_owned())
}
