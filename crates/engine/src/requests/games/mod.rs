//! The requests of Play, Battle and Batch for games that are scripts.
//!
//! A replay, an input and a list of choices go as text, since JavaScript would write `2.0` as `2`.

#[cfg(test)]
mod tests;

use std::sync::{Arc, PoisonError};

use rulepress_dice::MAX_SEED;
use rulepress_game::playtest::Notes;
use rulepress_game::{Endings, Luck, MAX_GAMES, MAX_SEATS, Parts, Replay};
use rulepress_script::{Moves, SavedGame};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::{Data, Document, Node};
use rulepress_source::fields::{Fields, Problems, text};
use rulepress_source::language::in_english;
use serde_json::{Value, json};

use super::{Handler, dispatch};
use crate::{Engine, MatchSettings, NativeRules, ScriptedMatch, Strictness, drawing};

const MOST_ROLLS_DRAWN: usize = 4;

const REQUESTS: [(&str, Handler<Engine>); 6] = [
    ("games.new", new),
    ("games.open", open),
    ("games.play", play),
    ("games.replay", replay),
    ("games.batch", batch),
    ("games.summary", summary),
];

pub fn answer(engine: &Engine, request: &Node) -> Result<Value, Problems> {
    dispatch(engine, "the engine", &REQUESTS, request)
}

/// JSON that was sent as text.
fn written(request: &mut Fields, key: &'static str) -> Option<Value> {
    let node = request.optional(key)?;
    let read = serde_json::from_str(request.keep(text(&node))?);
    request.keep(read.map_err(|cause| node.error(format!("`{key}` is not valid JSON: {cause}"))))
}

/// With `null` for a person.
fn bots(request: &mut Fields) -> Vec<Option<String>> {
    let bots = request.optional("bots").into_iter().flat_map(|bots| bots.items());
    bots.map(|bot| bot.value.as_str().map(str::to_owned)).collect()
}

fn set_up(engine: &Engine, request: &mut Fields) -> Option<ScriptedMatch> {
    let settings = MatchSettings {
        game: request.parsed_if_given("game"),
        players: request.count_if_given("players", MAX_SEATS as u64),
        input: written(request, "input").and_then(|it| it.as_object().cloned()).unwrap_or_default(),
        bots: bots(request).into_iter().flatten().collect(),
        rotate: request.flag("rotate"),
        start: written(request, "start").map(Arc::new),
        ..MatchSettings::default()
    };
    request.keep(engine.library().set_up(&settings))
}

/// A replay with no choices yet, and the bots as they sit in that game of a batch.
fn new(engine: &Engine, request: &mut Fields) -> Option<Value> {
    let seed = request.count_if_given("seed", MAX_SEED).unwrap_or(1);
    let stream = request.count_if_given("stream", MAX_SEED).unwrap_or(0);
    let played = set_up(engine, request)?;
    let replay = played.unplayed(Luck { seed, stream });
    Some(json!({"bots": replay["data"]["bots"], "replay": replay.to_string()}))
}

/// Reads a `replay`, with other `choices` in place of its own if any are given.
fn saved(engine: &Engine, request: &mut Fields) -> Option<SavedGame> {
    let mut file = written(request, "replay").unwrap_or_default();
    if let Some((choices, file)) = written(request, "choices").zip(file.as_object_mut()) {
        file.insert("choices".to_owned(), choices);
    }
    let file = Document::from(file);
    let replay = request.keep(Replay::read(&file.root(), "game's"))?;
    let built_in = |data: &Data| {
        Some(engine.games().chosen?.load(data, Strictness::Tuned).ok()? as Arc<dyn NativeRules>)
    };
    request.keep(SavedGame::read(&replay, None, Some(engine.library()), &built_in))
}

/// Makes a replay the game that `games.play` moves on.
fn open(engine: &Engine, request: &mut Fields) -> Option<Value> {
    let (game, picks, chosen) =
        saved(engine, request).and_then(|saved| request.keep(saved.open()))?;
    *engine.live_game.lock().unwrap_or_else(PoisonError::into_inner) = Some(game);
    Some(json!({"picks": picks, "chosen": chosen}))
}

fn play(engine: &Engine, request: &mut Fields) -> Option<Value> {
    let moves = Moves {
        picks: request.parsed_if_given("picks").unwrap_or_default(),
        bots: bots(request),
        bot_picks: request.count_if_given("bot_picks", MAX_SEED).unwrap_or(0),
        seen_by: request.count_if_given("seen_by", MAX_SEATS as u64).map(|seat| seat as usize),
    };
    let mut game = engine.live_game.lock().unwrap_or_else(PoisonError::into_inner);
    let game = game
        .as_mut()
        .ok_or_else(|| Diagnostic::error("no game is open").hint("ask `games.open` first"));
    let game = request.keep(game)?;
    let mut reply = request.keep(game.show(moves))?;
    let drawn = game.rolls().take(MOST_ROLLS_DRAWN).map(|roll| {
        let mut html = String::new();
        drawing::dice_with_total(&mut html, roll);
        html
    });
    reply["dice"] = drawn.collect();
    Some(reply)
}

/// The whole file, with its log, as `game --save` writes it.
fn replay(engine: &Engine, request: &mut Fields) -> Option<Value> {
    let bots = bots(request);
    let saved = saved(engine, request)?.played_by(bots);
    Some(json!({"replay": format!("{:#}\n", request.keep(in_english(|| saved.play()))?.replay)}))
}

/// Plays `games` games from number `from`, and game number `search_game` of `search` against
/// `random` in a playtest of `of` games. It adds the `tallies` and `notes` of other parts.
fn batch(engine: &Engine, request: &mut Fields) -> Option<Value> {
    let (wanted, parts) = (Parts::wanted(request), Parts::read(request));
    let of = request.count_if_given("of", MAX_GAMES);
    let search_game = request.count_if_given("search_game", MAX_GAMES);
    let earlier = request.optional("notes").into_iter().flat_map(|notes| notes.items());
    let earlier: Vec<Node> = earlier.collect();
    let played = set_up(engine, request)?;
    let parts = parts.checked(&played, |_| true, request)?;
    let mut endings = Endings::default();
    let mut notes = request.keep(played.play_noted(parts.seed, wanted, &mut endings))?;
    let playtest = request.keep(of.map(|games| played.playtest(parts.seed, games)).transpose())?;
    if let Some((playtest, number)) =
        playtest.as_ref().zip(search_game).filter(|(it, number)| *number < it.search_games)
    {
        notes = notes.merge(request.keep(playtest.search_game(number))?);
    }
    for node in &earlier {
        let against_random = request.keep(node.near("against_random").parse())?;
        notes = notes.merge(Notes { against_random, ..Notes::from_json(node.value) });
    }
    notes.tally = parts.with(notes.tally);
    request.keep(notes.tally.measures.check_size())?;
    let mut reply = parts.reply(&played, &notes.tally, endings);
    reply["notes"] = notes.to_json();
    reply["search_games"] = json!(playtest.as_ref().map(|it| it.search_games));
    if !earlier.is_empty() {
        let report = playtest.map_or_else(|| played.report(&notes, 0), |it| it.report(&notes));
        let mut html = String::new();
        // The first says who wins, which a batch has a chart for.
        let sections = played
            .by_bot_section(&notes.tally)
            .into_iter()
            .chain(report.sections().into_iter().skip(1));
        sections.for_each(|section| drawing::section(&mut html, &section, false));
        reply["findings"] = html.into();
    }
    Some(reply)
}

fn summary(engine: &Engine, request: &mut Fields) -> Option<Value> {
    let (parts, played) = (Parts::read(request), set_up(engine, request)?);
    parts.checked(&played, |_| true, request)?.summary(&played, request)
}
