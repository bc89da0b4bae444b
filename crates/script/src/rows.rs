//! `row`, `rows` and `column`, on any list of maps. A list in `data` is searched by its index
//! instead, with the same results.

use rhai::{Array, Dynamic, Engine, ImmutableString, Map};

use super::failure::{RhaiResult, raise};
use super::recording::DataReads;
use super::value::kind;
use rulepress_source::diagnostic::{Diagnostic, suggest};

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("row", row_with_id)
        .register_fn("row", row)
        .register_fn("rows", rows_with)
        .register_fn("column", column);
}

/// Rows are found by how a value is written, so that `3` finds `"3"`.
pub fn key_text(value: &Dynamic) -> ImmutableString {
    match value.read_lock::<ImmutableString>() {
        Some(text) => text.clone(),
        None => value.to_string().into(),
    }
}

/// The other way to write a whole number. A column with one decimal in it has `3.0` for `3`.
pub fn other_key_text(value: &Dynamic) -> Option<ImmutableString> {
    let as_whole = || Some(key_text(value).strip_suffix(".0")?.into());
    match value.as_int() {
        Ok(whole) => Some(format!("{whole}.0").into()),
        Err(_) => value.is_float().then(as_whole)?,
    }
}

fn is_found_by(cell: &Dynamic, wanted: &ImmutableString) -> bool {
    key_text(cell) == wanted || other_key_text(cell).as_ref() == Some(wanted)
}

fn sought(key: &str, wanted: &Dynamic) -> ImmutableString {
    DataReads::note(|reads| {
        reads.add_name(key);
        reads.add_row_key(wanted);
    });
    key_text(wanted)
}

fn cell(row: &Dynamic, key: &str) -> RhaiResult<Dynamic> {
    let map = row.read_lock::<Map>().ok_or_else(|| {
        let problem = Diagnostic::error(format!("a row must be a map, not {}", kind(row)));
        raise(problem.hint("give a list of maps, such as the rows of a CSV file"))
    })?;
    map.get(key).cloned().ok_or_else(|| {
        let hint = suggest(key, map.keys().map(|key| key.as_str()));
        raise(Diagnostic::error(format!("a row has no field `{key}`")).hint(hint))
    })
}

pub fn column(rows: &mut Array, key: &str) -> RhaiResult<Array> {
    DataReads::note(|reads| reads.add_name(key));
    rows.iter().map(|row| cell(row, key)).collect()
}

fn row_with_id(rows: &mut Array, id: Dynamic) -> RhaiResult<Dynamic> {
    let lacks_id = |row: &Dynamic| row.read_lock::<Map>().is_some_and(|it| !it.contains_key("id"));
    if rows.first().is_some_and(lacks_id) {
        let hint = format!("name the field to look in, as in `row(rows, \"name\", \"{id}\")`");
        return Err(raise(Diagnostic::error("a row has no field `id`").hint(hint)));
    }
    row(rows, "id", id)
}

fn row(rows: &mut Array, key: &str, wanted: Dynamic) -> RhaiResult<Dynamic> {
    let wanted = sought(key, &wanted);
    let mut seen = Vec::new();
    for row in rows {
        let value = cell(row, key)?;
        if is_found_by(&value, &wanted) {
            return Ok(row.clone());
        }
        seen.push(key_text(&value));
    }
    let hint = suggest(&wanted, seen.iter().map(|value| value.as_str()));
    Err(raise(Diagnostic::error(format!("no row has `{wanted}` as its `{key}`")).hint(hint)))
}

/// A row without the field is passed over, but a field that no row has is a slip.
fn rows_with(rows: &mut Array, key: &str, wanted: Dynamic) -> RhaiResult<Array> {
    let wanted = sought(key, &wanted);
    let is_wanted = |row: &Dynamic| Some(is_found_by(row.read_lock::<Map>()?.get(key)?, &wanted));
    if let Some(first) = rows.first().filter(|_| rows.iter().all(|row| is_wanted(row).is_none())) {
        return cell(first, key).map(|_| Array::new());
    }
    Ok(rows.iter().filter(|row| is_wanted(row) == Some(true)).cloned().collect())
}
