//! The words of data in a translation, from columns such as `Name (de)`.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use crate::packet::Packet;
use crate::typed;
use rulepress_source::diagnostic::{Diagnostic, Severity};
use rulepress_source::document::{Translated, plain_number};
use rulepress_source::language::Language;

/// What a reader sees for a text from data or from the config.
pub fn shown<'a>(language: &'a Language, text: &'a str) -> &'a str {
    language.own_words.get(text.trim()).and_then(Value::as_str).unwrap_or(text)
}

/// Each cell's words in the packet's language, by the original's words.
pub fn gather(packet: &Packet, problems: &mut Vec<Diagnostic>) -> Map<String, Value> {
    let language = crate::layout::language(&packet.config);
    let all = packet
        .rules
        .data
        .values()
        .flat_map(|file| file.translated_cells())
        .chain(&packet.table_cells);
    let (blank, filled): (Vec<&Translated>, Vec<&Translated>) =
        all.filter(|cell| cell.language == language).partition(|cell| cell.text.is_empty());
    // A value is known by its text, so a number in quotes would change every equal number.
    let is_lost = |cell: &&Translated| {
        let is_number = plain_number(&cell.original).is_some();
        cell.original.is_empty() || (is_number && cell.text != cell.original)
    };
    let (lost, filled): (Vec<_>, Vec<_>) = filled.into_iter().partition(is_lost);
    problems.extend(lost.iter().map(|cell| {
        let problem = format!(
            "`{}` is not shown, since the cell that it translates holds no words",
            cell.text
        );
        Diagnostic::warning(problem)
            .at(cell.span.clone())
            .hint("numbers and blanks are the same in every language: empty this cell")
    }));
    problems.extend(filled.iter().filter_map(|cell| typed::translated::in_cell(cell)));
    let mut firsts: HashMap<&str, &Translated> = HashMap::new();
    for cell in &filled {
        let first = *firsts.entry(&cell.original).or_insert(cell);
        if first.text != cell.text {
            let problem =
                format!("`{}` has two translations, and only the first is shown", cell.original);
            let problem = Diagnostic::warning(problem).at(cell.span.clone());
            let hint = "make them the same, or reword one of the originals";
            problems.push(problem.also(first.span.clone(), "the first").hint(hint));
        }
    }
    let mut missing = blank.iter().filter(|cell| !firsts.contains_key(&*cell.original));
    if let Some(cell) = missing.next() {
        let more = match missing.count() {
            0 => String::new(),
            count => format!(", nor have {count} more cells"),
        };
        let problem = Diagnostic::warning(format!(
            "`{}` has no translation in `{language}`{more}",
            cell.original
        ));
        let hint = "fill it in; where the words are the same, repeat them";
        problems.push(problem.severity(Severity::Advice).at(cell.span.clone()).hint(hint));
    }
    let entries = filled.iter().map(|cell| firsts[&*cell.original]);
    entries.map(|cell| (cell.original.clone(), cell.text.as_str().into())).collect()
}

/// Every text in some values.
pub fn texts_in<'a>(value: &'a Value, texts: &mut HashSet<&'a str>) {
    texts.extend(value.as_str().map(str::trim));
    let items = value.as_array().into_iter().flatten();
    let parts = items.chain(value.as_object().into_iter().flat_map(Map::values));
    parts.for_each(|part| texts_in(part, texts));
}
