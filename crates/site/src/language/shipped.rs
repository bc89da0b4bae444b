//! The translations that come with Rulepress: a file for each part, with all languages side by side.

use std::sync::OnceLock;

use serde_json::{Map, Value};

use super::FOLDER;
use crate::packet::BuiltIns;
use rulepress_source::diagnostic::Source;
use rulepress_source::document::{Document, Excerpt};

pub const LANGUAGES: [&str; 3] = ["de", "fr", "es"];
/// The parts that every page may need.
pub const BOOK: &str = "book";
pub const ROLLING: &str = "rolling";
pub const ERRATA: &str = "errata";
pub const TOOLS: &str = "tools";

#[derive(Debug)]
pub struct Part {
    /// Its file's name. That of a built-in game's part starts with the game's.
    pub name: String,
    file: Document,
}

impl Part {
    /// Each English text, with its translations by language.
    pub fn texts(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.file.value().as_object().into_iter().flat_map(Map::iter)
    }

    pub fn has(&self, english: &str) -> bool {
        self.file.value().get(english).is_some()
    }
}

pub fn names(built_ins: &'static BuiltIns) -> impl Iterator<Item = &'static str> {
    files(built_ins).map(|(name, _)| name)
}

/// They are parsed on first use, so a book in plain English never pays for them.
pub fn parts(built_ins: &'static BuiltIns) -> &'static [Part] {
    static PARTS: OnceLock<Vec<Part>> = OnceLock::new();
    PARTS.get_or_init(|| {
        let parse = |(name, text): (&str, &str)| {
            let file = Document::toml(&Excerpt::whole(&Source::new(name, text)));
            Part { name: name.to_owned(), file: file.expect("a test reads each shipped file") }
        };
        let mut parts: Vec<Part> = files(built_ins).map(parse).collect();
        parts.sort_by(|a, b| (a.name != BOOK, &a.name).cmp(&(b.name != BOOK, &b.name)));
        parts
    })
}

fn files(built_ins: &'static BuiltIns) -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = built_ins.templates.get_dir(FOLDER).into_iter().flat_map(|folder| folder.files());
    files.filter_map(|file| {
        Some((file.path().file_name()?.to_str()?.strip_suffix(".toml")?, file.contents_utf8()?))
    })
}
