//! `[data.FILE]` in the config: what a designer says about a file's rows and columns.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::cell::{Column, Holds};
use super::references::loose_name;
use super::translated::split_heading;
use crate::diagnostic::{Diagnostic, Format, Source, Span};
use crate::document::Node;

/// Those of a file's settings that bear on how it is read.
const KEYS: [&str; 8] =
    ["columns", "blank", "dash", "decimal_mark", "units_row", "totals_row", "markdown", "private"];

/// It comes from the config's `[[translations]]`, and is no setting of a file's.
const TRANSLATIONS: &str = "translations";

/// Says why some text is not a roll. Dice are read by a crate that stands on this one.
type CheckRoll = fn(&str) -> Result<(), Diagnostic>;

/// How one data file is read.
#[derive(Debug, Default)]
pub struct Reading {
    pub(super) format: Format,
    pub(super) columns: Vec<Column>,
    pub(in crate::document) decimal_mark: Option<char>,
    pub(in crate::document) units_row: bool,
    pub(in crate::document) totals_row: TotalsRow,
    pub(super) check_roll: Option<CheckRoll>,
    /// The columns to drop, each with its place in the config.
    pub(super) private: Vec<(String, Option<Span>)>,
    /// The columns that `markdown` names, likewise.
    pub(super) markdown_columns: Vec<(String, Option<Span>)>,
    /// The columns that are named for all that is in its folder or workbook, and not for it alone.
    inherited: Vec<String>,
    /// Each setting as it was written.
    written: BTreeMap<String, (Value, Option<Span>)>,
}

#[derive(Debug, Default)]
pub enum TotalsRow {
    #[default]
    None,
    Last,
    /// Every row that starts with this word.
    Labelled(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LongForm {
    holds: Holds,
    blank: Option<Value>,
    dash: Option<Value>,
    #[serde(default)]
    means: BTreeMap<String, Value>,
    separator: Option<String>,
}

impl Reading {
    /// For a file that the config doesn't mention.
    pub fn plain(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn declared(
        format: Format,
        settings: &Node,
        check_roll: CheckRoll,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut reading = Self { format, check_roll: Some(check_roll), ..Self::default() };
        let written = settings.entries().filter(|(key, _)| KEYS.contains(key));
        let written =
            written.map(|(key, node)| (key.into(), (node.value.clone(), node.key_span())));
        reading.written = written.collect();
        reading.private = names(settings, "private");
        reading.markdown_columns = names(settings, "markdown");
        for (key, example) in [("private", "notes"), ("markdown", "text")] {
            if let Some(node) = settings.get(key).filter(|node| !node.value.is_boolean())
                && node.value.as_array().is_none_or(|all| !all.iter().all(Value::is_string))
            {
                let problem = node.error(format!("`{key}` should be true, or a list of columns"));
                return Err(problem.hint(format!("for example, `{key} = [\"{example}\"]`")).into());
            }
        }
        reading.units_row = settings.get("units_row").map_or(Ok(false), |node| node.parse())?;
        if let Some(node) = settings.get("totals_row") {
            reading.totals_row = match node.value {
                Value::String(word) => TotalsRow::Labelled(word.clone()),
                _ if node.parse()? => TotalsRow::Last,
                _ => TotalsRow::None,
            };
        }
        reading.decimal_mark = settings.get("decimal_mark").map(decimal_mark).transpose()?;
        let mut problems = Vec::new();
        if let Some(columns) = settings.get("columns") {
            columns.parse::<BTreeMap<String, Value>>()?;
            for (name, node) in columns.entries() {
                match reading.read_column(name, &node, settings) {
                    Ok(column) => reading.columns.push(column),
                    Err(found) => problems.extend(found),
                }
            }
        }
        if problems.is_empty() && !reading.columns.iter().any(|column| column.holds.is_amounts()) {
            problems.extend(["blank", "dash"].iter().filter_map(|key| settings.get(key)).map(
                |node| {
                    node.error(format!("`{}` applies to no column", node.path)).hint(format!(
                        "name the columns under `[{}.columns]`, as in `cost = \"numbers\"`",
                        settings.path
                    ))
                },
            ));
        }
        if problems.is_empty() { Ok(reading) } else { Err(problems) }
    }

    /// For a file that a deck is made from: all of its text is Markdown, unless its settings say.
    pub fn for_a_deck(mut self) -> Self {
        self.written.entry("markdown".to_owned()).or_insert((true.into(), None));
        self
    }

    /// For a packet that is translated into these languages.
    pub fn translated_into(mut self, languages: Value) -> Self {
        if languages.get(0).is_some() {
            self.written.insert(TRANSLATIONS.to_owned(), (languages, None));
        }
        self
    }

    pub(super) fn translations(&self) -> impl Iterator<Item = &str> {
        let languages = self.written.get(TRANSLATIONS).and_then(|(value, _)| value.as_array());
        languages.into_iter().flatten().filter_map(Value::as_str)
    }

    /// With the settings of the folder or the workbook that holds the file, where it has none.
    pub fn within(mut self, outer: Self) -> Self {
        let is_own = |name: &String| self.is_private(name) || self.column(name).is_some();
        let names = outer.private.iter().map(|(name, _)| name);
        let names = names.chain(outer.columns.iter().map(|column| &column.name));
        self.inherited = names.filter(|name| !is_own(name)).cloned().collect();
        for column in outer.columns {
            if self.column(&column.name).is_none() {
                self.columns.push(column);
            }
        }
        self.private.extend(outer.private);
        self.decimal_mark = self.decimal_mark.or(outer.decimal_mark);
        self.check_roll = self.check_roll.or(outer.check_roll);
        if !self.is_given("units_row") {
            self.units_row = outer.units_row;
        }
        if !self.is_given("totals_row") {
            self.totals_row = outer.totals_row;
        }
        // They have no place, so nothing is said of a file that they don't suit.
        for (key, (value, _)) in outer.written {
            let mut key = key;
            while self.written.contains_key(&key) {
                key.insert_str(0, "outer ");
            }
            self.written.insert(key, (value, None));
        }
        self
    }

    /// Whether a file with these `columns` may be without one that its settings name. Not if it
    /// has the column in other letters: `Notes` would be published where `notes` is private.
    pub(super) fn may_lack<'a>(
        &self,
        name: &str,
        mut columns: impl Iterator<Item = &'a String>,
    ) -> bool {
        let is_alike = |column: &String| loose_name(column) == loose_name(name);
        self.inherited.iter().any(|it| it == name)
            && !(self.is_private(name) && columns.any(is_alike))
    }

    /// `true`, or the list of the columns that are Markdown.
    pub(super) fn markdown(&self) -> Option<&Value> {
        self.written.get("markdown").map(|(value, _)| value).filter(|value| **value != false)
    }

    pub(in crate::document) fn is_private(&self, column: &str) -> bool {
        // A secret's translation is one too, even in a language that isn't yet published.
        let is_likely =
            |(_, tag): &(&str, &str)| tag.len() != 3 || self.original_of(column).is_some();
        let original = split_heading(column).filter(is_likely).map(|(original, _)| original);
        let is_its = |name: &str| original.is_some_and(|it| it.eq_ignore_ascii_case(name));
        self.private.iter().any(|(name, _)| name == column || is_its(name))
    }

    fn read_column(&self, name: &str, node: &Node, file: &Node) -> Result<Column, Vec<Diagnostic>> {
        let said = match node.value {
            Value::Object(_) => node.parse()?,
            _ => {
                let (blank, dash, means, separator) = Default::default();
                LongForm { holds: node.parse()?, blank, dash, means, separator }
            }
        };
        let (holds, separator) = (said.holds, said.separator.filter(|text| !text.is_empty()));
        if let Some(stray) = node.get("separator").filter(|_| !holds.is_lists()) {
            let problem = stray.error("only a column of lists has a `separator`");
            return Err(problem.hint("remove it, or write `holds = \"lists\"`").into());
        }
        let (blank, dash, means) = Default::default();
        let (name, span) = (name.to_owned(), node.key_span());
        let mut column = Column { name, span, holds, separator, blank, dash, means };
        let meaning = |own: Option<&Value>, key: &str| match own {
            Some(_) => node.get(key),
            None => file.get(key).filter(|_| holds.is_amounts()),
        };
        let read = |node: Node| column.meaning(&node, self);
        let blank = meaning(said.blank.as_ref(), "blank").map(read).transpose()?;
        let dash = meaning(said.dash.as_ref(), "dash").map(read).transpose()?;
        let words =
            said.means.keys().filter_map(|word| Some((word, node.get("means")?.get(word)?)));
        let means = words.map(|(word, node)| Ok((word.to_lowercase(), read(node)?)));
        column.means = means.collect::<Result<_, Diagnostic>>()?;
        (column.blank, column.dash) = (blank, dash);
        Ok(column)
    }

    pub(in crate::document) fn is_given(&self, key: &str) -> bool {
        self.written.contains_key(key)
    }

    pub(in crate::document) fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name == name)
    }

    pub(in crate::document) fn place_of(&self, key: &str) -> Option<Span> {
        self.written.get(key)?.1.clone()
    }
}

/// Two are equal if they give any file the same values.
impl PartialEq for Reading {
    fn eq(&self, other: &Self) -> bool {
        fn said(reading: &Reading) -> impl Iterator<Item = (&String, &Value)> {
            reading.written.iter().map(|(key, (value, _))| (key, value))
        }
        self.format == other.format && said(self).eq(said(other))
    }
}

fn names(settings: &Node, key: &str) -> Vec<(String, Option<Span>)> {
    let items = settings.get(key).into_iter().flat_map(|list| list.items());
    items.filter_map(|it| Some((it.value.as_str()?.into(), it.span()))).collect()
}

fn decimal_mark(node: Node) -> Result<char, Diagnostic> {
    match node.value.as_str() {
        Some(".") => Ok('.'),
        Some(",") => Ok(','),
        _ => Err(node.error("a decimal mark is a point or a comma").hint("write \".\" or \",\"")),
    }
}

/// The words of a hint: where in the config to write a line about this file.
pub fn how_to_say(source: &Source, below: &str, line: &str) -> String {
    let file = source.path.strip_prefix("data/").unwrap_or(&source.path);
    let keys = file.rsplit_once('.').map_or(file, |(stem, _)| stem).split('/');
    let name = keys.chain(source.sheet.as_deref()).map(toml_key).collect::<Vec<_>>().join(".");
    format!("write `{line}` under `[data.{name}{below}]` in `rulepress.toml`")
}

pub fn toml_key(name: &str) -> String {
    let is_bare = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare { name.to_owned() } else { Value::from(name).to_string() }
}
