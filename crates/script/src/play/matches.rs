//! A declared game with a bot in every seat: setting it up, and playing it once.

use std::sync::Arc;

use rhai::Dynamic;
use rulepress_dice::{Step, Story};
use rulepress_game::{Declaration, Luck};
use rulepress_source::diagnostic::{Diagnostic, suggest};
use serde_json::{Map, Value, json};

use super::bots::Bot;
use super::scene::rules_of_bots;
use super::setting::{Setting, input_of};
use super::{Play, Real, SolvedGame};
use crate::library::Library;
use crate::mentions::without_comments;
use crate::session::Session;

#[derive(Clone, Default)]
pub struct MatchSettings {
    /// None for a packet's only game.
    pub game: Option<String>,
    pub players: Option<u64>,
    /// Laid over the game's own.
    pub input: Map<String, Value>,
    /// One for all the seats or one for each. With none they are `random`.
    pub bots: Vec<String>,
    pub rotate: bool,
    /// The seat whose view a logged game shows.
    pub seen_by: Option<usize>,
    /// Added to the command that plays a failed game again.
    pub command_flags: String,
    /// Where an example ended, to play on from.
    pub start: Option<Arc<Value>>,
}

#[derive(Clone)]
pub struct ScriptedMatch {
    pub(super) library: Arc<Library>,
    pub(super) game: Declaration,
    pub(super) settings: MatchSettings,
    /// With `players`.
    pub(super) input: Value,
    /// One for each way that the bots are seated: each moves them on a seat.
    pub(super) seatings: Vec<Arc<Setting>>,
}

/// One game, whether or not it came to an end.
pub(super) struct Game {
    /// Its result and its winners.
    pub ending: Result<(Dynamic, Vec<usize>), Diagnostic>,
    pub play: Box<Play>,
    pub steps: Vec<Step>,
    pub steps_spent: u64,
}

impl Library {
    pub fn set_up(self: &Arc<Self>, settings: &MatchSettings) -> Result<ScriptedMatch, Diagnostic> {
        let game = Declaration::find(self.games(), settings.game.as_deref())?;
        let by_bots = Some(settings.bots.len() as u64)
            .filter(|&bots| bots > 1 && game.seats_for(Some(bots)).is_ok());
        let seats = game.seats_for(settings.players.or(by_bots))?;
        let bots = match settings.bots.is_empty() {
            true => vec![Bot::Random; seats],
            false => Bot::for_seats(&settings.bots, seats, Some(game)).map_err(|mut problem| {
                problem.field = Some("bots".to_owned());
                problem
            })?,
        };
        settings.input.keys().try_for_each(|key| self.check_input_key(key, game))?;
        if let Some(seat) = settings.seen_by.filter(|&seat| seat >= seats) {
            return Err(Diagnostic::error(format!("there is no seat {seat} to see it"))
                .hint(format!("give a seat from 0 to {}", seats - 1)));
        }
        let input = input_of(Some(game), &settings.input, seats);
        let set_up = ScriptedMatch {
            library: self.clone(),
            game: game.clone(),
            settings: settings.clone(),
            input,
            seatings: Vec::new(),
        };
        Ok(set_up.with_bots(&bots, settings.rotate))
    }

    /// A key that nothing reads would give the usual games without a word.
    pub fn check_input_key(&self, key: &str, game: &Declaration) -> Result<(), Diagnostic> {
        if key == "players" {
            return Err(Diagnostic::error("`players` can't be part of `input`")
                .hint("give it outside `input`: as a key of the study, or as `--players`"));
        }
        if game.input.contains_key(key) {
            return Ok(());
        }
        let reach = self.reach_of(&game.rule);
        let mut scripts = self.script_names().filter(|name| reach.includes(name));
        // A script that has errors might read anything, and those errors say more.
        if scripts.any(|name| self.script(name).is_none_or(|it| it.code.survey.words.contains(key)))
        {
            return Ok(());
        }
        let mut problem = Diagnostic::error(format!("the input of {} has no `{key}`", game.title));
        if !game.input.is_empty() {
            problem = problem.hint(suggest(key, game.input.keys().map(String::as_str)));
        }
        Err(problem
            .hint("if the game does read it, give it a default in `input` under `[[games]]`"))
    }
}

impl ScriptedMatch {
    pub fn declaration(&self) -> &Declaration {
        &self.game
    }

    /// Each rule that it may start.
    pub fn rules(&self) -> Vec<String> {
        [self.game.rule.clone()].into_iter().chain(rules_of_bots(self.bots(), &self.game)).collect()
    }

    pub fn solve(&self, progress: &dyn Fn(u64)) -> Result<SolvedGame, Diagnostic> {
        let explored = self.library.recorded(|| self.library.solve(&self.seatings[0], progress))?;
        Ok(SolvedGame {
            library: self.library.clone(),
            unplayed: self.seated(Vec::new()),
            explored,
        })
    }

    pub(super) fn bots(&self) -> &[Bot] {
        &self.seatings[0].bots
    }

    pub(super) fn seat_count(&self) -> usize {
        self.input["players"].as_u64().unwrap_or(1) as usize
    }

    pub(super) fn seated(&self, bots: Vec<Bot>) -> Arc<Setting> {
        Arc::new(Setting::new(
            &self.game.rule,
            &self.input,
            Some(&self.game),
            self.seat_count(),
            bots,
        ))
    }

    pub(super) fn with_bots(&self, bots: &[Bot], rotates: bool) -> Self {
        let mut seatings: Vec<Arc<Setting>> = Vec::new();
        for turn in 0..if rotates { bots.len() } else { 1 } {
            let mut bots = bots.to_vec();
            bots.rotate_right(turn);
            // Seatings that are alike share their solved game.
            let alike = seatings.iter().find(|seating| seating.bots == bots).cloned();
            seatings.push(alike.unwrap_or_else(|| self.seated(bots)));
        }
        Self {
            seatings,
            settings: MatchSettings { rotate: rotates, ..self.settings.clone() },
            ..self.clone()
        }
    }

    /// How many seats on the bots have moved in a game.
    pub(super) fn turn_in(&self, stream: u64) -> usize {
        (stream % self.seatings.len() as u64) as usize
    }

    pub(super) fn play_once(
        &self,
        luck: Luck,
        real: Real,
        story: Story,
    ) -> Result<Game, Diagnostic> {
        let setting = &self.seatings[self.turn_in(luck.stream)];
        setting.prepare(&self.library)?;
        let session = Session::with_luck(&self.library, luck, story);
        session.tells_flat.set(real.live.is_some());
        let real = Real { start: self.settings.start.clone(), ..real };
        let (result, mut play) =
            session.within(Play::real(setting, real, luck), || session.begin());
        let ending = result.and_then(|result| {
            if play.as_real().is_some_and(|real| real.start.is_some()) {
                return Err(super::start::unreached());
            }
            session.winners_of(setting, &result).map(|winners| (result, winners))
        });
        Ok(Game {
            ending,
            play,
            steps: session.steps_seen_by(None),
            steps_spent: session.budget.spent(),
        })
    }

    /// The command that plays one of its games.
    pub(super) fn command(&self, Luck { seed, stream }: Luck) -> String {
        let bots: Vec<String> =
            self.seatings[self.turn_in(stream)].bots.iter().map(Bot::name).collect();
        let mut command =
            format!("rulepress game --game {} --players {}", self.game.id, self.seat_count());
        if !self.settings.input.is_empty() {
            command += &format!(
                " --input '{}'",
                json!(self.settings.input).to_string().replace('\'', "\\u0027")
            );
        }
        command += &format!(
            " --bots {} --seed {seed} --stream {stream} {}",
            bots.join(","),
            self.settings.command_flags.trim()
        );
        command.trim_end().to_owned()
    }

    pub(super) fn blame(&self, problem: Diagnostic, luck: Luck) -> Diagnostic {
        problem.hint(format!("play this game again with `{}`", self.command(luck)))
    }

    /// The scripts, without their comments, and the data files that some rules can reach.
    pub(super) fn sources_of(&self, rules: &[String]) -> (Value, Value) {
        let reaches: Vec<_> = rules.iter().map(|rule| self.library.reach_of(rule)).collect();
        let names =
            self.library.script_names().filter(|name| reaches.iter().any(|it| it.includes(name)));
        let scripts = names.filter_map(|name| {
            let source = without_comments(&self.library.script(name)?.code.source);
            Some(json!({"name": name, "path": source.path, "text": source.text.replace("\r\n", "\n")}))
        });
        let files = self
            .library
            .data()
            .iter()
            .filter(|(name, _)| reaches.iter().any(|it| it.reads.has_file(name)));
        (
            scripts.collect(),
            files.map(|(name, file)| (name.clone(), file.value().clone())).collect(),
        )
    }
}
