//! Recording each link of a look-up. A link that must be left to Rhai is recorded as a copy.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{Dynamic, ImmutableString};

use super::{DataReads, Seen};
use crate::lookup::{Action, Method};
use crate::part::{Part, PathKey};
use crate::rows::key_text;
use crate::store::Stored;

/// A results file can't nest much deeper, so all that lies below this counts.
const MOST_LINKS: usize = 16;

pub fn note_copy(part: &Part) {
    at(part, |seen| match &part.chosen {
        Some(places) => places.iter().for_each(|&place| seen.item(place).copied = true),
        None => seen.copied = true,
    });
}

/// Called before the link is followed.
pub fn note_step(part: &Part, action: &Action, arguments: &[Dynamic]) {
    let name = || arguments.first()?.read_lock::<ImmutableString>().map(|name| name.clone());
    if let (Action::Method(Method::Row | Method::Rows), Some(wanted)) = (action, arguments.last()) {
        DataReads::note(|reads| reads.add_row_key(wanted));
    }
    at(part, |seen| match (part.value, action) {
        (Stored::Single(_), _) | (_, Action::LeftToRhai) => {}
        (Stored::Map(_), Action::Field(name)) => _ = child(&mut seen.fields, name),
        (Stored::Map(_), Action::Index | Action::Method(Method::Contains)) => {
            name().into_iter().for_each(|name| _ = child(&mut seen.fields, &name));
        }
        (Stored::List(_), Action::Index) => {
            // The item itself is noted when the look-up goes on from it.
            seen.counted |= arguments.iter().any(|index| index.as_int().is_ok_and(|it| it < 0));
        }
        (Stored::List(_), Action::Method(Method::Row)) => {}
        (Stored::List(_), Action::Method(Method::Column | Method::Rows)) => {
            name().into_iter().for_each(|name| seen.copy_from_items(part, Some(&[name])));
        }
        (Stored::List(_), Action::Each(_, closure)) => seen.copy_from_items(part, closure.fields()),
        (_, Action::Field(_) | Action::Method(Method::Len | Method::IsEmpty | Method::Keys)) => {
            seen.counted = true;
        }
        _ => seen.copied = true,
    });
}

fn at(part: &Part, note: impl FnOnce(&mut Seen)) {
    DataReads::note(|reads| {
        let is_too_deep = part.path.len() > MOST_LINKS;
        if is_too_deep {
            reads.add_all_names();
        }
        let seen = part.path.iter().take(MOST_LINKS).fold(&mut reads.data, |seen, key| match key {
            PathKey::Field(name) => child(&mut seen.fields, name),
            PathKey::Item(place) => seen.item(*place),
            PathKey::Row { field, value, .. } => child(child(&mut seen.rows, field), value),
        });
        if is_too_deep { seen.copied = true } else { note(seen) }
    });
}

/// A look-up may be made a million times, so a known key must cost no allocation.
fn child<'a, T: Default>(children: &'a mut BTreeMap<String, T>, key: &str) -> &'a mut T {
    if !children.contains_key(key) {
        children.insert(key.to_owned(), T::default());
    }
    children.get_mut(key).expect("it has just been added")
}

impl DataReads {
    /// For a file that is read whole, and not by a look-up. `keys` are all that it has.
    pub(crate) fn add_file(&mut self, name: &str, keys: &BTreeSet<String>) {
        child(&mut self.data.fields, name).copied = true;
        self.lists_keys = true;
        keys.iter().for_each(|key| self.add_name(key));
    }

    /// Rows are found by how a value is written, and a map is written with all its fields.
    pub(crate) fn add_row_key(&mut self, wanted: &Dynamic) {
        if key_text(wanted).contains("#{") {
            self.add_all_names();
        }
    }
}

impl Seen {
    fn item(&mut self, place: usize) -> &mut Self {
        child(&mut self.items, &place.to_string())
    }

    /// These fields of each item that is still chosen, or else the whole of each.
    fn copy_from_items(&mut self, part: &Part, fields: Option<&[ImmutableString]>) {
        let copy = |item: &mut Self| match fields {
            Some(fields) => fields.iter().for_each(|it| child(&mut item.fields, it).copied = true),
            None => item.copied = true,
        };
        match &part.chosen {
            Some(places) => places.iter().for_each(|&place| copy(self.item(place))),
            None => copy(self.each.get_or_insert_default()),
        }
    }
}
