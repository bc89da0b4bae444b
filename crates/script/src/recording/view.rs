//! What recorded reads find in some data. Where they find the same, the rules do the same.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::{DataReads, Seen};
use crate::rows::{key_text, other_key_text};
use crate::value::from_json;

#[derive(Clone, Copy)]
pub enum PathStep<'a> {
    Field(&'a str),
    Item {
        place: usize,
        item: &'a Value,
    },
    /// Found by its `value` in a `field`, so its place doesn't matter.
    Row {
        field: &'a str,
        value: &'a str,
        place: usize,
        item: &'a Value,
    },
}

pub enum Finding<'a> {
    /// Anything but a list or a map.
    Single(&'a Value),
    Missing,
    /// It is there, and nothing else was asked of it.
    Present,
    /// With its keys in order, if they count.
    Map(Option<Vec<&'a str>>),
    /// With its length, if that counts.
    List(Option<usize>),
}

impl DataReads {
    /// Tells what is found at each place that was read, in a fixed order.
    pub fn look_in<'a>(
        &'a self,
        files: impl Iterator<Item = (&'a str, &'a Value)>,
        tell: &mut dyn FnMut(&[PathStep<'a>], Finding<'a>),
    ) {
        let mut looker = Looker { reads: self, path: Vec::new(), tell };
        looker.in_map(files.collect(), &[&self.data], self.data.copied);
    }
}

struct Looker<'a, 't> {
    reads: &'a DataReads,
    path: Vec<PathStep<'a>>,
    tell: &'t mut dyn FnMut(&[PathStep<'a>], Finding<'a>),
}

impl<'a> Looker<'a, '_> {
    /// Several look-ups may have `seen` one value, and it may lie inside something that was copied.
    fn enter(
        &mut self,
        step: PathStep<'a>,
        value: Option<&'a Value>,
        seen: &[&'a Seen],
        in_copy: bool,
    ) {
        self.path.push(step);
        let is_copied = in_copy || seen.iter().any(|seen| seen.copied);
        match value {
            None => self.find(Finding::Missing),
            Some(_) if !is_copied && seen.iter().all(|seen| super::is_default(*seen)) => {
                self.find(Finding::Present);
            }
            Some(Value::Object(map)) => {
                self.in_map(
                    map.iter().map(|(key, it)| (key.as_str(), it)).collect(),
                    seen,
                    is_copied,
                );
            }
            Some(Value::Array(items)) => self.in_list(items, seen, is_copied),
            Some(single) => self.find(Finding::Single(single)),
        }
        self.path.pop();
    }

    fn find(&mut self, finding: Finding<'a>) {
        (self.tell)(&self.path, finding);
    }

    fn in_map(&mut self, map: BTreeMap<&'a str, &'a Value>, seen: &[&'a Seen], is_copied: bool) {
        let reads = self.reads;
        let has_keys = is_copied && reads.lists_keys || seen.iter().any(|seen| seen.counted);
        self.find(Finding::Map(has_keys.then(|| map.keys().copied().collect())));
        let is_named = |key: &str| is_copied && (reads.all_names || reads.names.contains(key));
        let mut fields: BTreeMap<&str, Vec<&Seen>> =
            map.keys().filter(|key| is_named(key)).map(|key| (*key, Vec::new())).collect();
        for (key, inner) in seen.iter().flat_map(|seen| &seen.fields) {
            fields.entry(key).or_default().push(inner);
        }
        for (key, seen) in fields {
            self.enter(PathStep::Field(key), map.get(key).copied(), &seen, is_named(key));
        }
    }

    fn in_list(&mut self, items: &'a [Value], seen: &[&'a Seen], is_copied: bool) {
        let each: Vec<&Seen> = seen.iter().filter_map(|seen| seen.each.as_deref()).collect();
        let has_all = is_copied || !each.is_empty();
        // The one field that a list has is its length.
        let is_counted = seen.iter().any(|seen| seen.counted || !seen.fields.is_empty());
        self.find(Finding::List((has_all || is_counted).then_some(items.len())));

        let all = 0..if has_all { items.len() } else { 0 };
        let mut places: BTreeMap<usize, _> = all.map(|place| (place, each.clone())).collect();
        for (place, inner) in seen.iter().flat_map(|seen| &seen.items) {
            places.entry(place.parse().unwrap_or(usize::MAX)).or_default().push(inner);
        }
        for (place, seen) in places {
            let item = items.get(place);
            let step = PathStep::Item { place, item: item.unwrap_or(&Value::Null) };
            self.enter(step, item, &seen, is_copied);
        }
        for (field, rows) in seen.iter().flat_map(|seen| &seen.rows) {
            let firsts = first_places(items, field);
            for (value, seen) in rows {
                let place = firsts.get(value.as_str()).copied().unwrap_or(items.len());
                let item = items.get(place);
                let step =
                    PathStep::Row { field, value, place, item: item.unwrap_or(&Value::Null) };
                self.enter(step, item, &[seen], false);
            }
        }
    }
}

/// Where `row` finds each value. It fails at the first row that lacks the field.
fn first_places(rows: &[Value], field: &str) -> HashMap<String, usize> {
    let mut firsts = HashMap::new();
    for (place, cell) in rows.iter().map_while(|row| row.get(field)).enumerate() {
        let cell = from_json(cell);
        for text in [key_text(&cell)].into_iter().chain(other_key_text(&cell)) {
            firsts.entry(text.to_string()).or_insert(place);
        }
    }
    firsts
}
