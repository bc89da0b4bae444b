//! The packet's data as scripts see it: one copy for all threads, which nothing can change.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rhai::{Dynamic, Identifier, ImmutableString, Map};
use serde_json::Value;

use super::cells::Cells;
use super::rows::{key_text, other_key_text};
use super::symbols::DiceFile;
use super::value::from_json;
use rulepress_source::CollectOrdered;
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::{Data, Document};

pub struct DataStore {
    pub data: Data,
    pub has_workbooks: bool,
    pub dice: OnceLock<Result<DiceFile, Diagnostic>>,
    root: OnceLock<Stored>,
    /// Made only once a problem has to be traced.
    cells: OnceLock<Cells>,
    /// By the address of a list in `root`, and a field of its rows.
    indexes: RwLock<HashMap<(usize, ImmutableString), Arc<Index>>>,
}

/// Rhai's own lists and maps can't lend out their parts, only copy them.
pub enum Stored {
    Single(Dynamic),
    List(Vec<Stored>),
    Map(Fields),
}

pub type Fields = BTreeMap<Identifier, Stored>;

/// Where the rows of a list are, by their value in one field.
#[derive(Default)]
pub struct Index {
    places: HashMap<ImmutableString, Vec<usize>>,
    /// How many rows come before the first that lacks the field.
    pub complete_rows: usize,
    /// The one type that the field has in every row, if there is one.
    pub type_name: Option<&'static str>,
}

impl DataStore {
    pub fn new(data: Data) -> Self {
        let has_workbooks = data.values().any(has_workbook);
        let (dice, root, cells, indexes) = Default::default();
        Self { data, has_workbooks, dice, root, cells, indexes }
    }

    /// A map of every file that could be read.
    pub fn root(&self) -> &Stored {
        self.root.get_or_init(|| {
            let files = self.data.iter().filter(|(_, file)| !file.is_faulty);
            Stored::Map(
                files.map(|(name, file)| (name.into(), Stored::of(file.value()))).collect_ordered(),
            )
        })
    }

    pub fn cells(&self) -> &Cells {
        self.cells.get_or_init(|| Cells::of(self.root()))
    }

    /// `rows` must be a part of [`Self::root`].
    pub fn index(&self, rows: &[Stored], field: &ImmutableString) -> Arc<Index> {
        let key = (rows.as_ptr().addr(), field.clone());
        if let Some(index) = self.indexes.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return index.clone();
        }
        let index = Arc::new(Index::of(rows, field));
        // A script could ask for any number of fields that no row has.
        if !index.is_empty() {
            self.indexes.write().unwrap_or_else(PoisonError::into_inner).insert(key, index.clone());
        }
        index
    }
}

fn has_workbook(file: &Document) -> bool {
    file.if_misused().is_some() || file.parts().iter().any(|(_, part)| has_workbook(part))
}

impl Stored {
    fn of(value: &Value) -> Self {
        match value {
            Value::Array(items) => Self::List(items.iter().map(Self::of).collect()),
            Value::Object(map) => Self::Map(
                map.iter().map(|(key, value)| (key.into(), Self::of(value))).collect_ordered(),
            ),
            single => Self::Single(from_json(single)),
        }
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        match self {
            Self::Map(fields) => fields.get(name),
            _ => None,
        }
    }

    pub fn copy(&self) -> Dynamic {
        match self {
            Self::Single(value) => value.clone(),
            Self::List(items) => Dynamic::from_array(items.iter().map(Self::copy).collect()),
            Self::Map(fields) => {
                let copies = fields.iter().map(|(name, value)| (name.clone(), value.copy()));
                Dynamic::from_map(copies.collect_ordered::<Map>())
            }
        }
    }
}

impl Index {
    fn of(rows: &[Stored], field: &str) -> Self {
        let mut index = Self::default();
        for (place, row) in rows.iter().enumerate() {
            let Some(cell) = row.field(field).map(Stored::copy) else {
                index.type_name = None;
                continue;
            };
            for text in [key_text(&cell)].into_iter().chain(other_key_text(&cell)) {
                index.places.entry(text).or_default().push(place);
            }
            index.complete_rows += usize::from(index.complete_rows == place);
            let is_alike = place == 0 || index.type_name == Some(cell.type_name());
            index.type_name = is_alike.then(|| cell.type_name());
        }
        index
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub fn places_of(&self, value: &Dynamic) -> &[usize] {
        self.places.get(&key_text(value)).map_or(&[], Vec::as_slice)
    }
}
