//! The shipped translations hold just the texts that the code says.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};

use crate::fixture::{files_below, shipped};
use calls::{Said, names_in, said_in};

// By its path, since linking the crate would bring in a second `Add` for `String`.
#[path = "../../crates/site/src/language/calls.rs"]
mod calls;

fn texts_below(folder: &str) -> impl Iterator<Item = (String, String)> {
    let files = files_below(shipped(), &shipped().join(folder)).into_iter();
    files.filter_map(|(name, bytes)| Some((name, String::from_utf8(bytes).ok()?)))
}

/// Each file's name, with an English text and its translations.
fn entries() -> Vec<(String, String, Value)> {
    let parse = |(file, text): (String, String)| {
        assert!(text.lines().take(3).any(|line| line.contains("by a language model")), "{file}");
        let table: Table = text.parse().unwrap_or_else(|error| panic!("{file}: {error}"));
        table.into_iter().map(move |(english, all)| (file.clone(), english, all))
    };
    texts_below("templates/words").flat_map(parse).collect()
}

/// Each file that may say something, less its tests and comments.
fn code() -> Vec<(String, String)> {
    let files = ["site-assets", "templates", "crates"].into_iter().flat_map(texts_below);
    let is_code = |name: &str| {
        [".js", ".html", ".md", ".svg", ".rs"].iter().any(|ending| name.ends_with(ending))
            && !name.contains("tests")
    };
    let stripped = |(name, text): (String, String)| {
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let lines =
            lines.filter(|line| !["//", "/*", "* "].iter().any(|it| line.trim().starts_with(it)));
        (name, lines.collect::<Vec<_>>().join("\n"))
    };
    files.filter(|(name, _)| is_code(name)).map(stripped).collect()
}

#[track_caller]
fn assert_none(faults: BTreeSet<String>) {
    assert!(faults.is_empty(), "\n{}", Vec::from_iter(faults).join("\n"));
}

#[test]
fn the_catalog_has_each_text_that_is_said_and_no_other() {
    let (entries, code) = (entries(), code());
    let (mut faults, mut said) = (BTreeSet::new(), BTreeSet::new());
    for (file, text) in &code {
        // A reading page loads only the book's part.
        let is_on_a_page =
            file.starts_with("site-assets") && !file.contains("tools") && !file.contains("games");
        // The browser's engine isn't given the book's part, the tools' or that of errata.
        let is_in_engine = file.starts_with("crates") && !file.starts_with("crates/site");
        // Problems are worded in English, some by functions of the same names.
        let is_for_problem = |call: &Said| {
            let is_bare_noun = call.is_counted && !call.english.contains('{');
            file.starts_with("crates") && (is_bare_noun || text.contains("let say ="))
        };
        for call in said_in(text).into_iter().filter(|call| !is_for_problem(call)) {
            let is_for_it = |part: &str| match is_on_a_page {
                true => part.ends_with("book.toml") || part.ends_with("rolling.toml"),
                false
                    if is_in_engine
                        && ["book.toml", "tools.toml", "errata.toml"]
                            .iter()
                            .any(|it| part.ends_with(it)) =>
                {
                    false
                }
                false => file.contains("corebox") || !part.contains("corebox"),
            };
            match entries
                .iter()
                .find(|(part, english, _)| *english == call.english && is_for_it(part))
            {
                None => {
                    faults.insert(format!("{file} says {:?}, which its part lacks", call.english))
                }
                Some((part, english, all)) if all["de"].is_table() && !call.is_counted => faults
                    .insert(format!("{part}: {english:?} has forms, but {file} gives no count")),
                Some(_) => false,
            };
            said.insert(call.english);
        }
    }
    // Some texts wait in a list or a field, such as a tool's title or a callout's kind.
    let is_written = |english: &str| {
        let literal = format!("{english:?}");
        english.ends_with(" // a callout") || code.iter().any(|(_, text)| text.contains(&literal))
    };
    for (part, english, _) in
        entries.iter().filter(|(_, it, _)| !said.contains(it) && !is_written(it))
    {
        faults.insert(format!("{part}: nothing says {english:?}"));
    }
    assert_none(faults);
}

#[test]
fn each_text_has_three_translations_with_its_names_and_the_same_ones_in_each_file() {
    let (mut faults, mut first) = (BTreeSet::new(), BTreeMap::new());
    for (file, english, all) in entries() {
        let mut fault = |what: String| faults.insert(format!("{file}: {english:?} {what}"));
        let all = all.as_table().unwrap();
        if !all.keys().eq(["de", "fr", "es"]) {
            fault("should have de, fr and es".to_owned());
        }
        for (language, entry) in all {
            let forms = entry
                .as_table()
                .cloned()
                .unwrap_or_else(|| Table::from_iter([("other".into(), entry.clone())]));
            if entry.is_table() && !["one", "other"].iter().all(|form| forms.contains_key(*form)) {
                fault(format!("lacks a form in {language}"));
            }
            for (form, text) in forms {
                let names = |text| {
                    BTreeSet::from_iter(
                        names_in(text).into_iter().filter(|it| form == "other" || *it != "count"),
                    )
                };
                if names(text.as_str().unwrap()) != names(english.split(" // ").next().unwrap()) {
                    fault(format!("has other names in {language}"));
                }
            }
        }
        let (earlier, same) = first.entry(english.clone()).or_insert((file.clone(), all.clone()));
        if same != all {
            fault(format!("differs in {earlier}"));
        }
    }
    assert_none(faults);
}
