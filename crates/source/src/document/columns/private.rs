//! Private columns, which are dropped as a file is read so that nothing can publish them.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Reading;
use crate::diagnostic::{Diagnostic, Source, suggest};
use crate::document::{Layout, children_mut};

/// Removes every key with a private name, however deep. A name that no key has is an error, since
/// a slip in it would publish what it was meant to hide. Gives the names that it removed.
pub(super) fn drop_columns(
    source: &Source,
    value: &mut Value,
    layout: &mut Layout,
    reading: &Reading,
) -> Result<Vec<String>, Vec<Diagnostic>> {
    if reading.private.is_empty() {
        return Ok(Vec::new());
    }
    let mut keys = BTreeSet::new();
    drop_keys(value, layout, &mut |key| {
        if !keys.contains(key) {
            keys.insert(key.to_owned());
        }
        reading.is_private(key)
    });
    // A file that has no rows yet can't be checked, and has nothing to hide.
    let strays = reading.private.iter().filter(|(name, _)| {
        !keys.is_empty() && !keys.contains(name) && !reading.may_lack(name, keys.iter())
    });
    let problems = strays.map(|(name, span)| {
        Diagnostic::error(format!("{} has no column `{name}` to keep private", source.described()))
            .at(span.clone())
            .hint(suggest(name, keys.iter().map(String::as_str)))
    });
    let problems: Vec<Diagnostic> = problems.collect();
    let dropped = keys.into_iter().filter(|key| reading.is_private(key));
    if problems.is_empty() { Ok(dropped.collect()) } else { Err(problems) }
}

/// Removes the keys that `is_dropped` says, however deep. It is asked of every key.
pub(super) fn drop_keys(
    value: &mut Value,
    layout: &mut Layout,
    is_dropped: &mut dyn FnMut(&str) -> bool,
) {
    if let Value::Object(map) = value {
        let mut kept = map.keys().map(|key| !is_dropped(key));
        layout.children.retain(|_| kept.next().unwrap_or(true));
        map.retain(|key, _| !is_dropped(key));
    }

    // What a YAML alias copies has no places below its own.
    let mut layouts = layout.children.iter_mut();
    for value in children_mut(value) {
        drop_keys(value, layouts.next().unwrap_or(&mut Layout::default()), is_dropped);
    }
}
