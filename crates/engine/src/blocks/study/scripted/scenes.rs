//! What a study of one rule depends on, if that rule asks or touches the table.

use rulepress_source::diagnostic::Diagnostic;
use serde_json::json;

use super::settings::bot_names;
use crate::blocks::study::Used;
use crate::blocks::vary::Case;
use crate::blocks::{Body, has_scene, odds};
use crate::{Declaration, Engine, GAMES_VERSION, Question};

/// Adds the game that it is played in, and gives the rule with its setup, bots and score.
pub fn add_uses_of_scenes(
    rule: String,
    body: &Body,
    engine: &Engine,
    cases: &[Case],
    used: &mut Used,
) -> Result<Vec<String>, Vec<Diagnostic>> {
    let (library, mut rules) = (engine.library(), vec![rule.clone()]);
    let is_a_game = library.games().iter().any(|game| game.rule == rule);
    if !is_a_game && !has_scene(body.node.value) && !library.plays(&rule) {
        return Ok(rules);
    }
    used.versions.insert("games".to_owned(), GAMES_VERSION);
    for case in cases {
        let (_, own) = case.split_off_data();
        odds::ask(engine, body, &own, |question| {
            let Question::Played { scene, .. } = question else { return Ok(()) };
            rules.extend(library.rules_of_scene(&rule, scene));
            let bots = bot_names(&scene.value["bots"]).unwrap_or_default();
            for game in games_of(library.games(), &rule, scene.value["game"].as_str()) {
                let declared = used.add_game(game, bots.iter().map(String::as_str));
                declared["players"] = json!([game.players.start(), game.players.end()]);
            }
            Ok(())
        })?;
    }
    rules.sort_unstable();
    rules.dedup();
    Ok(rules)
}

/// The games that a scene may take its defaults from. In doubt, it gives more than one.
fn games_of<'a>(games: &'a [Declaration], rule: &str, id: Option<&str>) -> Vec<&'a Declaration> {
    let file_of = |rule: &str| rule.rsplit_once('.').map(|(file, _)| file.to_owned());
    let is_meant = |game: &&Declaration| match id {
        Some(id) => game.id == id,
        None => games.len() == 1 || file_of(&game.rule) == file_of(rule),
    };
    games.iter().filter(is_meant).collect()
}
