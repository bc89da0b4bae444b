//! Workbooks in `data/`. One sheet is a list of rows, as a CSV file is, and several are a map of
//! such lists.

mod archive;
mod cells;
mod grid;
mod ods;
mod xlsx;

use std::collections::HashSet;

use super::data_settings::Readings;
use super::text::about_file;
use super::{File, Rules};
use crate::expressions::step;
use grid::{Grid, Room};
use rulepress_source::diagnostic::{Diagnostic, Severity, suggest};
use rulepress_source::document::{Document, Node, toml_key};

const EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xltx", "xltm", "ods"];
const OTHER_KINDS: [&str; 9] =
    ["xls", "xlsb", "xlt", "numbers", "gsheet", "fods", "ots", "gnumeric", "et"];

/// What a sheet of prose beside the tables is called.
const NOTES: [&str; 6] = ["readme", "notes", "about", "instructions", "help", "changelog"];

struct Sheet {
    name: String,
    is_hidden: bool,
}

trait Workbook {
    fn sheets(&self) -> Vec<Sheet>;
    fn grid(&mut self, sheet: &str, room: &mut Room) -> Result<Grid, Refusal>;
}

/// Why a workbook can't be read at all.
enum Refusal {
    Locked,
    Damaged(String),
    /// What it is instead.
    NotAWorkbook(&'static str),
    /// How it is too large, and what to do.
    TooLarge(String, &'static str),
    Unreadable(std::io::Error),
}

impl Refusal {
    fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    fn about(self, path: &str) -> Diagnostic {
        let (what, hint) = match self {
            Self::Locked => (
                "is locked with a password".to_owned(),
                "save it without one; to keep a column or a sheet from readers, make it `private`",
            ),
            Self::Damaged(cause) => (
                format!("is damaged: {cause}"),
                "if it is still being saved or downloaded, try again; or else open it in your \
                 spreadsheet and save it afresh",
            ),
            Self::NotAWorkbook(what) => (
                format!("is {what}"),
                "open it in your spreadsheet, and save it as `.xlsx` or `.ods`: a new name alone \
                 doesn't change its kind",
            ),
            Self::TooLarge(how, hint) => (format!("is too large: {how}"), hint),
            Self::Unreadable(error) => return super::text::unreadable(path, &error),
        };
        about_file(path, format!("`{path}` {what}")).hint(hint)
    }
}

pub fn is_read(extension: &str) -> bool {
    EXTENSIONS.contains(&extension)
}

/// Advice for each spreadsheet of a kind that isn't read, unless an export of it is.
pub fn of_other_kinds(files: &[File]) -> Vec<Diagnostic> {
    let read = files.iter().filter(|file| Rules::is_data(file));
    let read: HashSet<&str> = read.map(|file| file.stem_and_extension().0).collect();
    let ignored = files.iter().filter(|file| {
        let (stem, extension) = file.stem_and_extension();
        OTHER_KINDS.contains(&extension.as_str()) && !read.contains(stem)
    });
    let advice = |file: &File| {
        about_file(&file.name, format!("`{}` is a kind of spreadsheet that is not read", file.name))
            .severity(Severity::Warning)
            .hint("save or export it as `.xlsx`, `.ods` or `.csv`, under the same name")
            .advice()
    };
    ignored.map(advice).collect()
}

pub fn read(file: &File, keys: &[&str], readings: &Readings) -> Result<Document, Vec<Diagnostic>> {
    // A designer's own notebook needn't hold tables.
    if readings.is_private(keys) {
        return Ok(Document::faulty());
    }
    let path = file.name.as_str();
    let mut workbook = archive::open(&file.path).map_err(|refusal| refusal.about(path))?;
    let all = workbook.sheets();
    let names: Vec<&str> = all.iter().map(|sheet| sheet.name.as_str()).collect();
    let setting = |key| readings.settings(keys)?.get(key);
    let (one, several) = (setting("sheet"), setting("sheets"));
    let asked: Vec<Node> = several.iter().flat_map(Node::items).chain(one.clone()).collect();
    let is_chosen = one.is_some() || several.is_some();
    let mut problems = readings.stray_parts(keys, &names);
    problems.extend(asked.iter().filter_map(|node| unknown_sheet(node, path, &names)));
    if !problems.is_empty() {
        return Err(problems);
    }

    let table = keys.iter().map(|key| toml_key(key)).collect::<Vec<_>>().join(".");
    let (mut room, mut parts) = (Room::default(), Vec::new());
    for Sheet { name, is_hidden } in &all {
        let keys = [keys, &[name]].concat();
        let is_wanted =
            if is_chosen { asked.iter().any(|it| it.value == name) } else { !is_hidden };
        let Some(reading) =
            readings.get(&keys).filter(|_| is_wanted && !readings.is_private(&keys))
        else {
            continue;
        };
        let grid = workbook.grid(name, &mut room).map_err(|refusal| refusal.about(path))?;
        if !is_chosen && (grid.width() == 0 || (all.len() > 1 && is_note(name, &grid))) {
            continue;
        }
        match Document::sheet(path, name, grid.into_rows(), &reading) {
            Ok(sheet) => parts.push((name.clone(), sheet)),
            Err(mut found) => {
                if let Some(last) = found.last_mut().filter(|_| all.len() > 1 && !is_chosen) {
                    last.hints.push(format!(
                        "if the book doesn't need this sheet, write `private = true` under \
                         `[data.{table}.{}]` in `rulepress.toml`",
                        toml_key(name)
                    ));
                }
                problems.extend(found);
            }
        }
    }
    if problems.is_empty() {
        let sheets: Vec<&Document> = parts.iter().map(|(_, sheet)| sheet).collect();
        problems = readings.stray_columns(keys, path, &sheets, &names);
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    let if_misused = misuse(path, keys, &table, &parts);
    match parts.len() {
        _ if several.is_some() => Ok(Document::of_parts(path, parts)),
        0 => Err(about_file(path, format!("`{path}` has no sheet to read"))
            .hint("each of its sheets is empty, hidden or private: give one at least its headings")
            .into()),
        1 => Ok(parts.remove(0).1.refusing_misuse(if_misused)),
        _ => Ok(Document::of_parts(path, parts).refusing_misuse(if_misused)),
    }
}

fn is_note(name: &str, grid: &Grid) -> bool {
    grid.width() == 1 && NOTES.contains(&name.to_lowercase().replace([' ', '_', '-'], "").as_str())
}

fn unknown_sheet(asked: &Node, path: &str, names: &[&str]) -> Option<Diagnostic> {
    let name = asked.value.as_str().filter(|name| !names.contains(name))?;
    let problem = asked.error(format!("`{path}` has no sheet `{name}`"));
    Some(problem.hint(suggest(name, names.iter().copied())))
}

/// A workbook changes its shape when it gets a second sheet, or loses it. This is for code that
/// was written for the other shape.
fn misuse(path: &str, keys: &[&str], table: &str, sheets: &[(String, Document)]) -> Diagnostic {
    let whole = keys.iter().fold("data".to_owned(), |path, key| step(&path, key));
    let rows_in = |sheet: &Document| sheet.value().as_array().map_or(0, Vec::len);
    let longest = sheets.iter().rev().max_by_key(|(_, sheet)| rows_in(sheet));
    let sheet = longest.map_or("", |(name, _)| name);
    let say = |line: String| format!("write `{line}` under `[data.{table}]` in `rulepress.toml`");
    if sheets.len() == 1 {
        return Diagnostic::error(format!(
            "`{whole}` is already the rows of `{sheet}`, the one sheet that is read from `{path}`"
        ))
        .hint(format!("write `{whole}` for the rows, or `{whole}[0]` for the first"))
        .hint(format!(
            "or, to go by the names of sheets, even hidden or empty ones, {}",
            say(format!("sheets = [{sheet:?}]"))
        ));
    }
    let names: Vec<String> = sheets.iter().map(|(name, _)| format!("`{name}`")).collect();
    Diagnostic::error(format!(
        "`{whole}` is not one list of rows, since `{path}` has the sheets {}",
        names.join(", ")
    ))
    .hint(format!("name the sheet, as in `{}`", step(&whole, sheet)))
    .hint(format!("or, to have `{whole}` mean that sheet, {}", say(format!("sheet = {sheet:?}"))))
}
