//! How a build hands a packet's engine over to the browser.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal;
use crate::{BuiltInGame, BuiltInGames, Engine};
use rulepress_game::Declaration;
use rulepress_source::diagnostic::{Diagnostic, Format, Source};
use rulepress_source::document::{Data, Document, apply_edit};
use rulepress_source::language::Language;

/// What a build hands to the browser's engine.
#[derive(Deserialize)]
struct Handover {
    format: Option<u64>,
    game: Option<String>,
    /// As `[[games]]` declares them.
    #[serde(default)]
    games: Vec<Value>,
    /// With `{Damage}` still in its texts.
    data: Value,
    /// What it takes to fill those in, by file.
    #[serde(default)]
    markdown: Value,
    scripts: Vec<Script>,
    /// Left out for plain English.
    #[serde(default)]
    language: Value,
    /// The Tuner's: the keys that lead to a value, the first a file's name, and what it is to be.
    #[serde(default)]
    edits: Vec<(Vec<String>, Value)>,
}

#[derive(Deserialize)]
struct Script {
    name: String,
    path: String,
    text: String,
}

impl Engine {
    /// All that [`Self::take_over`] needs to make this engine again, with this much of its data.
    pub fn handover(
        &self,
        mut data: BTreeMap<String, Value>,
        scripts: &[(String, Arc<Source>)],
    ) -> Value {
        let mut markdown = serde_json::Map::new();
        for (name, part) in &mut data {
            let Some(file) = self.library().data().get(name) else { continue };
            if let Some(settings) = file.markdown_json(part) {
                markdown.insert(name.clone(), settings);
                unfill(part, file.unfilled().value());
            }
        }
        let scripts = scripts
            .iter()
            .map(|(name, source)| json!({"name": name, "path": source.path, "text": source.text}));
        let mut handover = json!({"format": self.format() as u64, "game": self.games().chosen_name(), "data": data, "scripts": scripts.collect::<Vec<_>>()});
        if !markdown.is_empty() {
            handover["markdown"] = markdown.into();
        }
        if !self.library().games().is_empty() {
            handover["games"] = self.library().games().iter().map(Declaration::to_json).collect();
        }
        if **self.language() != Language::default() {
            handover["language"] = self.language().to_json();
        }
        handover
    }

    /// The engine that a build handed over, or the reply that says why there is none.
    pub fn take_over(
        handover: &str,
        all_games: &'static [&'static dyn BuiltInGame],
    ) -> Result<Self, Value> {
        let Handover { format, game, games, mut data, markdown, scripts, language, edits } =
            serde_json::from_str(handover).map_err(|cause| {
                refusal(&[Diagnostic::error(format!("the book's data can't be read: {cause}"))
                    .hint("build the site again, and publish all of it")])
            })?;
        for (keys, now) in edits {
            apply_edit(&mut data, &keys, now).map_err(|problem| refusal(&[problem]))?;
        }
        let mut files = Data::new();
        for (name, value) in data.as_object_mut().into_iter().flatten() {
            let file = Document::filled_from(value.take(), &markdown[name]);
            files.insert(name.clone(), file.map_err(|problems| refusal(&problems))?);
        }
        let scripts: Vec<(String, Arc<Source>)> = scripts
            .into_iter()
            .map(|script| (script.name, Source::new(script.path, script.text)))
            .collect();
        let declared = Declaration::read_all(&Document::from(Value::from(games)).root(), &[])
            .map_err(|problems| refusal(&problems))?;
        let games = BuiltInGames::choose(all_games, game.as_deref());
        if let (Some(name), None) = (&game, games.chosen) {
            return Err(refusal(&[Diagnostic::error(format!(
                "this engine was built without `{name}`"
            ))
            .hint("build the site again, and publish all of it")]));
        }
        let (engine, problems) = Self::in_browser(files, &scripts, games);
        let format = format.and_then(Format::numbered).unwrap_or_default();
        let language = Language::from_json(language).unwrap_or_default();
        let engine = engine.with_games(&declared).under(format).in_language(language.into());
        if problems.iter().any(Diagnostic::is_error) { Err(refusal(&problems)) } else { Ok(engine) }
    }
}

/// Gives a part of a file the values that it has in `whole`.
fn unfill(part: &mut Value, whole: &Value) {
    match part {
        Value::Object(map) => map.iter_mut().for_each(|(key, it)| unfill(it, &whole[key])),
        _ => *part = whole.clone(),
    }
}
