//! What each case of a study plays: the game, its players, its input and its bots.

use rulepress_game::{MAX_SEATS, Match};
use rulepress_script::lay_over;
use rulepress_source::diagnostic::{Diagnostic, suggest};
use rulepress_source::document::Document;
use serde_json::{Map, Value, json};

use super::best_play::Positions;
use super::kind::StudyKind;
use super::round_robin::Contenders;
use super::work::{ScriptedWork, Task};
use crate::blocks::Body;
use crate::blocks::study::Used;
use crate::blocks::study::plan::{MAX_RUNS, runs_each};
use crate::blocks::vary::{Case, Vary};
use crate::{Declaration, Engine, GAMES_VERSION, MatchSettings, ScriptedMatch};

const PLAYTEST_GAMES: u64 = 1000;
const VARIABLE: [&str; 5] = ["input.KEY", "players", "bots", "bots.0", "data.FILE.KEY"];

pub struct ScriptedStudy<'a> {
    body: &'a Body<'a>,
    pub game: &'a Declaration,
    kind: StudyKind,
    /// The `players`, `bots` and `input` that `vary` starts from.
    settings: Value,
    rotate: bool,
}

impl<'a> ScriptedStudy<'a> {
    pub fn read(body: &'a Body<'a>, engine: &'a Engine) -> Result<Self, Vec<Diagnostic>> {
        let game = Declaration::find(engine.library().games(), body.text("game")?.as_deref())
            .map_err(|problem| problem.at(body.get("game").and_then(|node| node.span())))?;
        let kind = StudyKind::of(body)?;
        kind.check_keys(body)?;
        let mut input = Value::Object(game.input.clone());
        if let Some(given) = body.get("input") {
            lay_over(&mut input, &given.parse::<Map<String, Value>>()?.into());
            for (key, node) in given.entries() {
                engine
                    .library()
                    .check_input_key(key, game)
                    .map_err(|problem| problem.at(node.key_span()))?;
            }
        }
        let players = body.count("players", 1, MAX_SEATS as u64)?;
        let usual_bot =
            if matches!(kind, StudyKind::Solved | StudyKind::BestPlay) { "best" } else { "random" };
        let bots = body.get("bots").map_or(json!(usual_bot), |node| node.value.clone());
        let players = match (kind, players) {
            (StudyKind::RoundRobin, None | Some(2)) if game.players.contains(&2) => Some(2),
            (StudyKind::RoundRobin, _) => {
                let problem = body.node.near("round_robin").error("a round robin is for two seats");
                return Err(problem.hint("for other numbers of players, use `vary`").into());
            }
            _ => players,
        };
        let rotate = body.get("rotate").map_or(Ok(false), |node| node.parse())?;
        let settings = json!({"players": players, "bots": bots, "input": input});
        Ok(Self { body, game, kind, settings, rotate })
    }

    /// The key whose values make the cases.
    fn varying_key(&self) -> &'static str {
        if self.kind == StudyKind::RoundRobin { "round_robin" } else { "vary" }
    }

    pub fn cases(&self) -> Result<Vary, Diagnostic> {
        match self.kind {
            StudyKind::RoundRobin => Ok(Contenders::read(self.body)?.pairings()),
            _ => Vary::read(self.body.get("vary")),
        }
    }

    /// A solved game has none.
    pub fn games_each(&self, cases: u64) -> Result<Option<u64>, Diagnostic> {
        match self.kind {
            StudyKind::Solved | StudyKind::BestPlay => Ok(None),
            StudyKind::Playtest => {
                Ok(self.body.count("games", 1, MAX_RUNS)?.or(Some(PLAYTEST_GAMES)))
            }
            StudyKind::Batch => runs_each(self.body, true, cases),
            // Each pair is two cases, one for either order.
            StudyKind::RoundRobin => match runs_each(self.body, true, cases / 2)? {
                Some(games) if games % 2 == 1 => Err(self
                    .body
                    .node
                    .near("games")
                    .error(
                        "each pair plays half its games in either order, so `games` must be even",
                    )
                    .hint(format!("give {}", games + 1))),
                games => Ok(games.map(|games| games / 2)),
            },
        }
    }

    /// Adds the game as it is declared, and gives every rule that one of the cases starts.
    pub fn add_uses(
        &self,
        engine: &Engine,
        vary: &Vary,
        used: &mut Used,
    ) -> Result<Vec<String>, Vec<Diagnostic>> {
        for path in vary.paths() {
            let span = self.body.node.near(self.varying_key()).span();
            self.check_path(path, engine).map_err(|problem| problem.at(span))?;
        }
        for axis in &vary.axes {
            let is_data = |path: &str| path.trim().starts_with("data.");
            if axis.key.split(',').any(|path| is_data(path) != is_data(&axis.key)) {
                let problem = self
                    .body
                    .node
                    .near(self.varying_key())
                    .error(format!("`{}` mixes data with the study's own settings", axis.key));
                return Err(problem.hint("give the data a key of its own").into());
            }
        }
        let mut rules = Vec::new();
        for case in vary.cases() {
            let (_, own) = case.split_off_data();
            let played = self.set_up(engine, &own).map_err(|problems| {
                self.body.place(problems).into_iter().map(|it| case.explain(it)).collect::<Vec<_>>()
            })?;
            used.add_game(self.game, played.seats().iter().map(|seat| seat.bot.as_str()));
            rules.extend(played.rules());
        }
        used.versions.insert("games".to_owned(), GAMES_VERSION);
        let declared = used.add_game(self.game, []);
        let is_varied = |path: &str| vary.paths().any(|varied| varied == path);
        if self.settings["players"].is_null() && !is_varied("players") {
            declared["players"] = json!(self.game.players.start());
        }
        // A default that the study replaces can change without making it stale. Maps are merged.
        if let Some(input) = declared["input"].as_object_mut() {
            let is_given =
                |key: &str| self.body.get("input").is_some_and(|it| it.get(key).is_some());
            let is_replaced = |key: &str| is_given(key) || is_varied(&format!("input.{key}"));
            input.retain(|key, value| value.is_object() || !is_replaced(key));
        }
        rules.sort_unstable();
        rules.dedup();
        Ok(rules)
    }

    fn check_path(&self, path: &str, engine: &Engine) -> Result<(), Diagnostic> {
        let cannot = |hint: String| {
            Err(Diagnostic::error(format!("`{}` can't set `{path}`", self.varying_key()))
                .hint(hint))
        };
        match path.split('.').collect::<Vec<_>>()[..] {
            ["players"] | ["bots", _] if self.kind == StudyKind::RoundRobin => {
                cannot("give `bots`, or a place in the input such as `input.decks`".to_owned())
            }
            ["bots"] if self.kind == StudyKind::RoundRobin && self.body.get("bots").is_some() => {
                cannot("the study also has `bots`: remove that line".to_owned())
            }
            ["input", key, ..] => engine.library().check_input_key(key, self.game),
            ["input" | "players" | "bots"] | ["bots", _] | ["data", ..] => Ok(()),
            [key, ..] if self.settings["input"].get(key).is_some() => {
                cannot(format!("did you mean `input.{path}`?"))
            }
            _ => cannot(suggest(path, VARIABLE)),
        }
    }

    pub fn plan(&self, engine: &Engine, case: &Case) -> Result<ScriptedWork, Vec<Diagnostic>> {
        let task = match self.kind {
            StudyKind::Batch => Task::Batch,
            StudyKind::RoundRobin => Task::Pairing,
            StudyKind::Playtest => Task::Playtest(Default::default()),
            StudyKind::Solved => Task::Solve(None),
            StudyKind::BestPlay => Task::Solve(Some(Positions::read(self.body)?.into())),
        };
        Ok(ScriptedWork { played: self.set_up(engine, case)?, task })
    }

    fn set_up(&self, engine: &Engine, case: &Case) -> Result<ScriptedMatch, Vec<Diagnostic>> {
        let varying = self.body.node.near(self.varying_key());
        let cannot = |why: String| varying.error(why).hint(suggest("", VARIABLE));
        let place_of = |key: &str| match case.0.iter().any(|(varied, ..)| varied.contains(key)) {
            true => varying.span(),
            false => self.body.get(key).and_then(|node| node.span()),
        };
        // One seat's bot is set last, once it is known how many seats there are.
        let (of_one_bot, others) = case.0.iter().partition(|(key, ..)| key.contains("bots."));
        let mut settings = Case(others).set(&self.settings).map_err(cannot)?;
        let players: Option<u64> =
            Document::from(settings["players"].clone()).root().parse().map_err(|_| {
                varying
                    .error("`players` should be a whole number")
                    .hint("for example, `players: [2, 3, 4]`")
            })?;
        let names_in =
            |bots: &Value| bot_names(bots).map_err(|problem| problem.at(place_of("bots")));
        let names = names_in(&settings["bots"])?;
        let by_bots =
            Some(names.len()).filter(|count| *count > 1 && self.game.players.contains(count));
        let players = players.or(by_bots.map(|count| count as u64));
        let seats =
            self.game.seats_for(players).map_err(|problem| problem.at(place_of("players")))?;
        settings["bots"] =
            if let [one] = &names[..] { json!(vec![one; seats]) } else { json!(names) };
        let settings = Case(of_one_bot).set(&settings).map_err(cannot)?;
        let mut input = settings["input"].as_object().cloned();
        // The command that plays a failed game again need only say what differs.
        input
            .iter_mut()
            .for_each(|it| it.retain(|key, value| self.game.input.get(key) != Some(value)));
        let settings = MatchSettings {
            game: Some(self.game.id.clone()),
            players: Some(seats as u64),
            input: input.ok_or_else(|| cannot("`input` should be a map".to_owned()))?,
            bots: names_in(&settings["bots"])?,
            rotate: self.rotate,
            ..MatchSettings::default()
        };
        Ok(engine.library().set_up(&settings).map_err(|problem| {
            let is_about_bots = problem.field.as_deref() == Some("bots");
            if is_about_bots { problem.at(place_of("bots")) } else { problem }
        })?)
    }
}

/// From one name, a list, or names with commas between.
pub(super) fn bot_names(bots: &Value) -> Result<Vec<String>, Diagnostic> {
    let names: Option<Vec<&str>> = match bots {
        Value::Array(names) if !names.is_empty() => names.iter().map(Value::as_str).collect(),
        other => other.as_str().map(|names| names.split(',').collect()),
    };
    let names = names.map(|names| names.into_iter().map(|name| name.trim().to_owned()).collect());
    names.ok_or_else(|| {
        Diagnostic::error("`bots` should be a bot's name, or one for each seat")
            .hint("for example, `bots: [search, random]`")
    })
}
