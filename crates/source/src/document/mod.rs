//! JSON-shaped values that remember where each part was written, so that an error can point at
//! a value and an edit can splice it.

mod columns;
mod csv;
mod excerpt;
mod json;
mod node;
mod parts;
mod splice;
mod syntax;
mod toml;
mod typed;
mod yaml;
mod yaml_comments;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Map, Value};

use crate::diagnostic::{Diagnostic, Source};

pub use columns::{Reading, Translated, toml_key};
pub use csv::SheetCell;
pub use excerpt::Excerpt;
pub use node::{Node, kind_of};
pub use splice::{Edit, Editable, Splice, apply_edit};
pub use syntax::Syntax;

/// How deep lists and maps may nest in any file.
const MAX_DEPTH: usize = 64;

/// A packet's data files by name: `data/cards.csv` is `cards`.
pub type Data = BTreeMap<String, Document>;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Document {
    value: Arc<Value>,
    written: Option<(Arc<Source>, Arc<Layout>)>,
    /// Its file couldn't be read, which has been reported.
    pub is_faulty: bool,
    /// Where it may not say what was meant. Whoever reads the file passes this on.
    pub advice: Vec<Diagnostic>,
    reading: Arc<Reading>,
    as_typed: Arc<columns::AsTyped>,
    markdown: Arc<columns::Markdown>,
    /// Its value before `{Damage}` was filled in, if that changed anything.
    unfilled: Option<Arc<Value>>,
    /// The private columns that it had.
    dropped: Vec<String>,
    translated: Arc<[Translated]>,
    parts: Option<Arc<parts::Parts>>,
    if_misused: Option<Diagnostic>,
}

impl Document {
    /// Stands for a file that couldn't be read, so that what needs it can fail in silence.
    pub fn faulty() -> Self {
        Self { is_faulty: true, ..Self::from(Value::Null) }
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    pub fn source(&self) -> Option<&Arc<Source>> {
        self.written.as_ref().map(|(source, _)| source)
    }

    /// For a workbook: the error for taking its sheets as rows, or its rows as sheets.
    pub fn refusing_misuse(self, problem: Diagnostic) -> Self {
        Self { if_misused: Some(problem), ..self }
    }

    pub fn if_misused(&self) -> Option<&Diagnostic> {
        self.if_misused.as_ref()
    }

    pub fn root(&self) -> Node<'_> {
        Node::root(self)
    }

    /// A copy in which each single value that `replace` answers for is replaced. Whatever takes
    /// its place is still found where it was written.
    pub fn with_values(&self, mut replace: impl FnMut(&Node) -> Option<Value>) -> Self {
        Self { value: replaced(&self.root(), &mut replace).into(), ..self.clone() }
    }

    fn parsed(source: &Arc<Source>, (value, layout): Parsed) -> Self {
        Self { written: Some((source.clone(), layout.into())), ..Self::from(value) }
    }
}

fn replaced(node: &Node, replace: &mut impl FnMut(&Node) -> Option<Value>) -> Value {
    match node.value {
        Value::Array(_) => node.items().map(|item| replaced(&item, replace)).collect(),
        Value::Object(_) => {
            node.entries().map(|(key, child)| (key, replaced(&child, replace))).collect()
        }
        single => replace(node).unwrap_or_else(|| single.clone()),
    }
}

/// A list's items, or a map's values.
fn children_mut(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(map) => map.values_mut().collect(),
        _ => Vec::new(),
    }
}

/// The value that some keys lead to, where a list's are its indexes.
fn at_keys<'a>(root: &'a mut Value, keys: &[String]) -> Option<&'a mut Value> {
    keys.iter().try_fold(root, |value, key| match value {
        Value::Array(items) => items.get_mut(key.parse::<usize>().ok()?),
        other => other.get_mut(key),
    })
}

/// A value that came from no file. Its errors name a field in place of a line.
impl From<Value> for Document {
    fn from(value: Value) -> Self {
        Self {
            value: value.into(),
            written: None,
            is_faulty: false,
            advice: Vec::new(),
            reading: Arc::default(),
            as_typed: Arc::default(),
            markdown: Arc::default(),
            unfilled: None,
            dropped: Vec::new(),
            translated: Arc::default(),
            parts: None,
            if_misused: None,
        }
    }
}

/// Where a value stands in its source. Children are in the order of the value's own.
#[derive(Clone, Debug, Default)]
struct Layout {
    range: Range<usize>,
    key: Option<Range<usize>>,
    children: Vec<Layout>,
    /// It has no text of its own, like a cell past the end of a short row. `range` is what holds it.
    is_implied: bool,
}

impl Layout {
    fn implied(range: Range<usize>) -> Self {
        Self { range, is_implied: true, ..Self::default() }
    }
}

type Parsed = (Value, Layout);

fn leaf(value: impl Into<Value>, range: Range<usize>) -> Parsed {
    (value.into(), Layout { range, ..Layout::default() })
}

fn list(items: Vec<Parsed>, range: Range<usize>) -> Parsed {
    let (values, children): (Vec<_>, Vec<_>) = items.into_iter().unzip();
    (values.into(), Layout { range, children, ..Layout::default() })
}

/// Gathers a map's entries, refusing a repeated key: most parsers silently keep the last.
#[derive(Default)]
struct Entries {
    values: Map<String, Value>,
    layouts: Vec<Layout>,
}

impl Entries {
    fn insert(
        &mut self,
        source: &Arc<Source>,
        key: String,
        at: Range<usize>,
        (value, layout): Parsed,
    ) -> Result<(), Diagnostic> {
        if self.values.contains_key(&key) {
            return Err(self.repeat(source, &key, at));
        }
        self.values.insert(key, value);
        self.layouts.push(Layout { key: Some(at), ..layout });
        Ok(())
    }

    fn repeat(&self, source: &Arc<Source>, key: &str, at: Range<usize>) -> Diagnostic {
        let first = self.position(key).and_then(|index| self.layouts[index].key.clone());
        Diagnostic::error(format!("the key `{key}` is given twice"))
            .at(source.span(at))
            .also(first.map(|range| source.span(range)), "it is first given here")
            .hint("remove or rename one of them")
    }

    fn remove(&mut self, key: &str) {
        if let Some(index) = self.position(key) {
            self.layouts.remove(index);
            self.values.shift_remove(key);
        }
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.values.keys().position(|name| name == key)
    }

    fn finish(self, range: Range<usize>) -> Parsed {
        (self.values.into(), Layout { range, children: self.layouts, ..Layout::default() })
    }
}

fn too_deep(source: &Arc<Source>, range: Range<usize>) -> Diagnostic {
    Diagnostic::error(format!("lists and maps nest more than {MAX_DEPTH} deep"))
        .at(source.span(range))
        .hint("flatten the data")
}

/// A number in plain decimal digits. `007`, `1e3` and what JavaScript can't hold whole are not.
pub fn plain_number(word: &str) -> Option<Value> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    let all_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) =
        digits.split_once('.').map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
    if !all_digits(whole) || (whole.len() > 1 && whole.starts_with('0')) {
        return None;
    }
    match fraction {
        None => word
            .parse()
            .ok()
            .filter(|number: &i64| number.unsigned_abs() <= 1 << 53)
            .map(Value::from),
        Some(fraction) if !fraction.is_empty() && all_digits(fraction) => {
            serde_json::Number::from_f64(word.parse().ok()?).map(Value::from)
        }
        Some(_) => None,
    }
}
