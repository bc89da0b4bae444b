//! A book's words: those that are shipped for its language, with the packet's own laid over them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::shipped::{self, BOOK, ERRATA, LANGUAGES, Part, ROLLING, TOOLS};
use super::{FOLDER, cells, formats, own, tag};
use crate::Content;
use crate::packet::{ASSETS, Packet, TEMPLATES};
use rulepress_source::diagnostic::{Diagnostic, Severity};
use rulepress_source::language::Language;

/// How the theme's two scripts of words start.
const STUB: &[u8] = b"// A build replaces this file";

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub language: Arc<Language>,
    /// The shipped parts that the packet has a use for. None are read for plain English.
    parts: Vec<&'static Part>,
    /// Those of the language's own words that translate data, which may not be published.
    from_data: HashSet<String>,
}

impl Catalog {
    pub fn read(packet: &Packet, problems: &mut Vec<Diagnostic>) -> Self {
        problems.extend(own::misnamed(packet));
        let own_words = cells::gather(packet, problems);
        let mut from_data: HashSet<String> = own_words.keys().cloned().collect();
        let written = packet.config.language.as_deref().unwrap_or("en");
        // Another tool's settings may have named the language.
        let place = Some(packet.config.near("language")).filter(|it| it.value.is_string());
        let mut advise = |problem: Diagnostic| {
            problems.push(
                problem.at(place.as_ref().and_then(|it| it.span())).severity(Severity::Advice),
            );
        };
        let tag = tag::tidy(written).unwrap_or_else(|| {
            advise(no_language(written));
            "en".to_owned()
        });
        let mut language =
            Language { formats: formats::of(&tag), tag, own_words, ..Language::default() };
        let (files, base) = (own::files_for(packet, &language.tag), language.base().to_owned());
        if files.is_empty() && !LANGUAGES.contains(&&*base) {
            if base != "en" {
                advise(no_words(&language.tag));
            }
            return Self { language: language.into(), parts: Vec::new(), from_data };
        }
        let parts: Vec<&Part> = parts_for(packet).collect();
        let texts = parts.iter().flat_map(|part| part.texts());
        let translated =
            texts.filter_map(|(text, all)| Some((text.clone(), all.get(&base)?.clone())));
        let mut words: Map<String, Value> = translated.collect();
        if !files.is_empty() {
            let reader = own::Reader::new(packet, &language.tag, &language.formats.plurals);
            let own: Map<_, _> =
                files.into_iter().flat_map(|it| reader.read(it, problems)).collect();
            words.extend(own.clone());
            from_data.retain(|text| !own.contains_key(text));
            language.own_words.extend(own);
        }
        language.words = words;
        Self { language: language.into(), parts, from_data }
    }

    /// The packet's own words, less those for data that isn't in `published`.
    pub fn published_words(&self, published: impl FnOnce() -> BTreeMap<String, Value>) -> Value {
        let published = if self.from_data.is_empty() { BTreeMap::new() } else { published() };
        let mut texts = HashSet::new();
        published.values().for_each(|value| cells::texts_in(value, &mut texts));
        let mut words = self.language.own_words.clone();
        words.retain(|text, _| !self.from_data.contains(text) || texts.contains(text.as_str()));
        words.into()
    }

    /// Fills in the theme's two scripts of words, so that a reading page needn't fetch the tools'.
    pub fn add_files(&self, files: &mut BTreeMap<String, Content>, own_words: &Value) {
        if *self.language == Language::default() {
            return;
        }
        let is_for_pages = |text: &str| {
            let mut holders = self.holders(text).peekable();
            holders.peek().is_none() || holders.any(|part| [BOOK, ROLLING].contains(&part))
        };
        let is_for_tools =
            |text: &str| !is_for_pages(text) && self.holders(text).any(|it| it != ERRATA);
        let of_pages = format!(
            "export const language = {};\nexport const words = {};\nexport const ownWords = {};\n",
            json!(self.language.tag),
            json!(self.words(is_for_pages)),
            own_words
        );
        let of_tools = format!(
            "import {{ words }} from \"../word-catalog.js\";\nObject.assign(words, {});\n",
            json!(self.words(is_for_tools))
        );
        for (name, script) in [("word-catalog.js", of_pages), ("tools/catalog.js", of_tools)] {
            // A packet may hold a copy of the whole theme, as Rulepress's own does.
            let is_stub = |content: &&mut Content| match content {
                Content::Copy(path) => std::fs::read(path).is_ok_and(|it| it.starts_with(STUB)),
                _ => true,
            };
            if let Some(stub) = files.get_mut(&format!("{ASSETS}/{name}")).filter(is_stub) {
                *stub = Content::Text(script);
            }
        }
    }

    /// What the browser's engine may say. A script may use any text that it `spells`.
    pub fn words_of_engine(&self, spells: impl Fn(&str) -> bool) -> Map<String, Value> {
        self.words(|text| {
            self.holders(text).any(|part| ![BOOK, ERRATA, TOOLS].contains(&part))
                || self.language.own_words.contains_key(text)
                || spells(text)
        })
    }

    /// The ledger keeps these, since errata are made with no packet at hand.
    pub fn words_of_errata(&self) -> Map<String, Value> {
        self.words(|text| self.holders(text).any(|part| part == ERRATA))
    }

    fn holders(&self, text: &str) -> impl Iterator<Item = &str> {
        self.parts.iter().filter(|part| part.has(text)).map(|part| part.name.as_str())
    }

    fn words(&self, is_wanted: impl Fn(&str) -> bool) -> Map<String, Value> {
        let wanted = self.language.words.iter().filter(|(text, _)| is_wanted(text));
        wanted.map(|(text, entry)| (text.clone(), entry.clone())).collect()
    }
}

/// All but those of a built-in game that the packet doesn't ask for.
pub fn parts_for(packet: &Packet) -> impl Iterator<Item = &'static Part> {
    let games = || packet.built_ins.games.iter().map(|game| game.info().name);
    let others = move || games().filter(|game| Some(*game) != packet.config.games.chosen_name());
    shipped::parts(packet.built_ins)
        .iter()
        .filter(move |part| !others().any(|game| part.name.starts_with(game)))
}

pub fn no_language(written: &str) -> Diagnostic {
    Diagnostic::error(format!("`{written}` is not a language's code"))
        .hint("give one such as `de`, `ja` or `pt-BR`")
}

fn no_words(tag: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "Rulepress has no words in `{tag}`, so those that it adds stay English"
    ))
    .hint(format!("run `rulepress words --write`, and fill in `{TEMPLATES}/{FOLDER}/{tag}.toml`"))
}
