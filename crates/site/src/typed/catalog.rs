//! Every number in the data, under the words by which prose might name it.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use super::numeral::Numeral;
use super::words;
use crate::expressions::step;
use rulepress_source::document::Data;

/// The most words of a row's name that prose is searched for.
pub const LONGEST_NAME: usize = 8;

/// A number, or text such as `2d6` that stands for one.
#[derive(Debug)]
pub struct Entry {
    pub value: Value,
    /// The expression that gives it.
    pub path: String,
    /// The words of its own key.
    pub key: Vec<String>,
    /// The words of the keys above it, up to its row or its file.
    pub above: Vec<String>,
    /// It is the length of a list.
    pub is_count: bool,
}

/// A card, a unit or the like: one of several things with the same fields.
#[derive(Debug)]
pub struct Row {
    /// The same for all the rows of a table.
    pub table: usize,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Default)]
pub struct Catalog {
    pub rows: Vec<Row>,
    /// By each of their names, as stems with spaces between.
    pub rows_named: HashMap<String, Vec<usize>>,
    /// The entries that belong to no row.
    pub settings: Vec<Entry>,
    /// By each word of their keys and of the keys above.
    pub settings_named: HashMap<String, Vec<usize>>,
    /// How many entries have each key, to tell whether a key alone says which is meant.
    key_uses: HashMap<Vec<String>, usize>,
    tables: usize,
}

/// Where in the data a walk has got to.
#[derive(Clone)]
struct Place {
    path: String,
    key: Vec<String>,
    above: Vec<String>,
    row: Option<usize>,
    is_file: bool,
}

impl Place {
    fn enter(&self, key: &str) -> Self {
        let own = self.key.iter().filter(|_| !self.is_file);
        let above = self.above.iter().chain(own).cloned().collect();
        let path = step(&self.path, key);
        Self { path, key: words::of_key(key), above, row: self.row, is_file: false }
    }
}

impl Catalog {
    pub fn of(data: &Data) -> Self {
        let mut catalog = Self::default();
        for (name, file) in data {
            let (path, key) = (step("data", name), words::of_key(name));
            catalog
                .walk(file.value(), Place { path, key, above: vec![], row: None, is_file: true });
        }
        catalog
    }

    pub fn is_key_shared(&self, entry: &Entry) -> bool {
        self.key_uses.get(&entry.key).is_some_and(|uses| *uses > 1)
    }

    fn walk(&mut self, value: &Value, place: Place) {
        match value {
            Value::Number(_) => self.add(value.clone(), place, false),
            Value::String(text) if is_quantity(text) => self.add(value.clone(), place, false),
            Value::Array(items) => {
                self.add_count(items.len(), &place);
                let Some(field) = naming_field(items) else { return };
                self.tables += 1;
                let table = self.tables;
                for row in items.iter().filter_map(Value::as_object) {
                    let name = &row[field];
                    let path = match field {
                        "id" => format!("{}.row({name})", place.path),
                        _ => format!("{}.row({}, {name})", place.path, Value::from(field)),
                    };
                    self.add_row(row, name.as_str().unwrap_or_default(), path, table);
                }
            }
            Value::Object(map) if is_table(map) => {
                self.add_count(map.len(), &place);
                self.tables += 1;
                let table = self.tables;
                for (key, row) in map.iter().filter_map(|(key, it)| Some((key, it.as_object()?))) {
                    self.add_row(row, key, step(&place.path, key), table);
                }
            }
            Value::Object(map) => map.iter().for_each(|(key, it)| self.walk(it, place.enter(key))),
            _ => {}
        }
    }

    fn add_row(&mut self, fields: &Map<String, Value>, name: &str, path: String, table: usize) {
        let row = self.rows.len();
        self.rows.push(Row { table, entries: Vec::new() });
        let titles =
            fields.iter().filter(|(key, _)| is_title(key)).filter_map(|(_, it)| it.as_str());
        let names: HashSet<_> =
            titles.chain([name]).map(|it| words::of_name(it).join(" ")).collect();
        for name in names.into_iter().filter(|name| name.contains(char::is_alphabetic)) {
            self.rows_named.entry(name).or_default().push(row);
        }
        let place = Place { path, key: vec![], above: vec![], row: Some(row), is_file: false };
        for (key, value) in fields.iter().filter(|(key, _)| !key.eq_ignore_ascii_case("id")) {
            self.walk(value, place.enter(key));
        }
    }

    fn add_count(&mut self, count: usize, place: &Place) {
        let path = format!("{}.len()", place.path);
        self.add(count.into(), Place { path, ..place.clone() }, true);
    }

    fn add(&mut self, value: Value, place: Place, is_count: bool) {
        let Place { path, key, above, row, .. } = place;
        *self.key_uses.entry(key.clone()).or_default() += 1;
        let entry = Entry { value, path, key, above, is_count };
        if let Some(row) = row {
            return self.rows[row].entries.push(entry);
        }
        for word in entry.key.iter().chain(&entry.above) {
            self.settings_named.entry(word.clone()).or_default().push(self.settings.len());
        }
        self.settings.push(entry);
    }
}

fn is_quantity(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
        && Numeral::read(&text.replace(' ', "")).is_some()
}

fn is_title(key: &str) -> bool {
    ["name", "title"].iter().any(|title| key.eq_ignore_ascii_case(title))
}

/// Whether a map holds rows by their names: maps that have a field in common.
fn is_table(map: &Map<String, Value>) -> bool {
    let first = map.values().next().and_then(Value::as_object);
    let is_common = |key: &String| map.values().all(|row| row.get(key).is_some());
    map.len() > 1 && first.is_some_and(|row| row.keys().any(is_common))
}

/// The field that `row` can find each of these by: its id or its name, or else any whose text
/// differs in every row.
fn naming_field(rows: &[Value]) -> Option<&str> {
    let mut fields: Vec<_> = rows.first()?.as_object()?.keys().map(String::as_str).collect();
    fields.sort_by_key(|field| (*field != "id", !is_title(field)));
    fields.into_iter().find(|field| {
        let mut seen = HashSet::new();
        rows.iter().all(|row| row[field].as_str().is_some_and(|name| seen.insert(name)))
    })
}
