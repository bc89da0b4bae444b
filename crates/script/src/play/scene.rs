//! The keys by which a block or a command says how a rule is played.

use std::sync::Arc;

use rulepress_game::{Declaration, MAX_SEATS};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::Node;
use serde_json::{Map, Value};

use super::bots::Bot;
use super::given::GivenChoices;
use super::setting::{Setting, input_of};
use super::starting_table::Laid;
use crate::library::Library;
use crate::prose::text_of;
use crate::value::from_json;

pub const SCENE_KEYS: [&str; 7] =
    ["game", "players", "bots", "choices", "setup", "table", "seen_by"];

pub struct Scene {
    pub setting: Arc<Setting>,
    pub choices: Option<GivenChoices>,
    pub seen_by: Option<usize>,
}

fn given<'a>(scene: &Node<'a>, key: &str) -> Option<Node<'a>> {
    scene.get(key).filter(|node| !node.value.is_null())
}

/// Gives a problem that has no place that of a key.
fn at_key(scene: &Node, key: &str) -> impl Fn(Diagnostic) -> Diagnostic + use<> {
    let span = scene.get(key).and_then(|node| node.span());
    move |problem| if problem.span.is_some() { problem } else { problem.at(span.clone()) }
}

/// A list, or a text with commas between.
fn bot_names(scene: &Node) -> Vec<String> {
    let names = given(scene, "bots").map(|node| text_of(node.value));
    names.iter().flat_map(|names| names.split(',')).map(|name| name.trim().to_owned()).collect()
}

impl Library {
    /// The game that is named, or else the likeliest for a rule.
    pub fn game_of(&self, rule: &str, scene: &Node) -> Result<Option<&Declaration>, Diagnostic> {
        let games = self.games();
        if let Some(id) = given(scene, "game") {
            return Declaration::find(games, Some(&text_of(id.value)))
                .map(Some)
                .map_err(at_key(scene, "game"));
        }
        let file = |rule: &str| rule.rsplit_once('.').map(|(file, _)| file.to_owned());
        let own = games.iter().find(|game| game.rule == rule);
        let neighbor = || games.iter().find(|game| file(&game.rule) == file(rule));
        Ok(own.or_else(neighbor).or(games.first().filter(|_| games.len() == 1)))
    }

    /// Every rule that a scene may start.
    pub fn rules_of_scene(&self, rule: &str, scene: &Node) -> Vec<String> {
        let (mut rules, bots) = (vec![rule.to_owned()], bot_names(scene));
        rules.extend(given(scene, "setup").map(|setup| text_of(setup.value)));
        if let Ok(Some(game)) = self.game_of(rule, scene) {
            let seated: Vec<Bot> =
                bots.iter().flat_map(|name| Bot::named(name, Some(game))).collect();
            rules.extend(rules_of_bots(&seated, game));
        }
        rules
    }

    /// None for a rule that is run as if there were no games.
    pub(crate) fn scene(
        &self,
        rule: &str,
        input: &Node,
        scene: &Node,
    ) -> Result<Option<Scene>, Diagnostic> {
        let has_keys = SCENE_KEYS.iter().any(|key| given(scene, key).is_some());
        if !has_keys && !self.plays(rule) && self.games().iter().all(|game| game.rule != rule) {
            return Ok(None);
        }
        let (game, names) = (self.game_of(rule, scene)?, bot_names(scene));
        let whole_game = game.filter(|game| game.rule == rule);
        let seats = seats_of(game, whole_game.is_some(), input, scene, names.len())?;
        let bots = match names.is_empty() {
            true => Vec::new(),
            false => Bot::for_seats(&names, seats, game).map_err(at_key(scene, "bots"))?,
        };
        let input = match (whole_game, input.value) {
            (Some(_), Value::Object(over)) => input_of(game, over, seats),
            _ => input.value.clone(),
        };
        let mut setting = Setting::new(rule, &input, game, seats, bots);
        if let Some(setup) = given(scene, "setup").map(|setup| text_of(setup.value)) {
            self.rule(&setup).map_err(at_key(scene, "setup"))?;
            setting.setup = Some((setup, from_json(&input_of(game, &Map::new(), seats))));
        }
        if let Some(table) = given(scene, "table") {
            if setting.has_search() {
                return Err(table
                    .error("`search` can't play from a given `table`, whose cards it would know")
                    .hint("deal them with `setup` and `dice`, or use `choices`"));
            }
            setting.table = Laid::read_all(&table, seats)?;
        }
        let seen_by = given(scene, "seen_by").map(|node| viewer(&node, seats)).transpose()?;
        let choices = given(scene, "choices").map(|node| GivenChoices::read(&node));
        Ok(Some(Scene { setting: Arc::new(setting), choices, seen_by }))
    }
}

fn viewer(node: &Node, seats: usize) -> Result<usize, Diagnostic> {
    let seat = node.value.as_u64().filter(|&seat| seat < seats as u64);
    seat.map(|seat| seat as usize).ok_or_else(|| {
        let last = seats - 1;
        node.error(format!("there is no seat {} to see it", text_of(node.value)))
            .hint(format!("give a seat from 0 to {last}, or leave it out to show everything"))
    })
}

/// The packet's rules that some bots may run.
pub fn rules_of_bots(bots: &[Bot], game: &Declaration) -> impl Iterator<Item = String> {
    bots.iter().filter_map(|bot| match bot {
        Bot::Own { rule, .. } => Some(rule.clone()),
        Bot::Search(_) => game.score.as_ref().map(|(rule, _)| rule.clone()),
        Bot::Person | Bot::Random | Bot::Best => None,
    })
}

/// Where nothing says how many, a whole game has its least, and any other rule as many as it may.
fn seats_of(
    game: Option<&Declaration>,
    is_whole_game: bool,
    input: &Node,
    scene: &Node,
    bots: usize,
) -> Result<usize, Diagnostic> {
    let in_input = input.get("players").filter(|node| is_whole_game || node.value.is_u64());
    let Some(node) = given(scene, "players").or(in_input) else {
        return match game {
            Some(game) if bots > 1 => {
                game.seats_for(Some(bots as u64)).map_err(at_key(scene, "bots"))
            }
            Some(game) => {
                Ok(*if is_whole_game { game.players.start() } else { game.players.end() })
            }
            None if bots > 1 => Ok(bots.min(MAX_SEATS)),
            // `best` needs to know that there are no more than two.
            None => Ok(if bot_names(scene) == ["best"] { 2 } else { MAX_SEATS }),
        };
    };
    let players = node.value.as_u64().filter(|players| (1..=MAX_SEATS as u64).contains(players));
    let players = players.ok_or_else(|| {
        node.error(format!("`players` should be a whole number from 1 to {MAX_SEATS}"))
            .hint("for example, `players: 2`")
    })?;
    game.map_or(Ok(players as usize), |game| {
        game.seats_for(Some(players)).map_err(|it| it.at(node.span()))
    })
}
