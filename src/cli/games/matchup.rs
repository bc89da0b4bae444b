//! The arguments that say what is played, and by whom.

use std::path::PathBuf;

use rulepress_dice::MAX_SEED;
use rulepress_engine::{MatchSettings, ScriptedMatch};
use rulepress_game::{Match, bots_by_seat};
use rulepress_site::packet::CONFIG_FILE;
use rulepress_source::diagnostic::{Diagnostic, suggest};
use rulepress_source::document::Document;
use serde_json::Value;

use super::{default_game, read_json};
use crate::cli::loaded::{Loaded, json_of_flag};
use crate::cli::report::{Failure, unless_errors};

#[derive(clap::Args)]
pub struct Matchup {
    /// The id of one of the packet's games [default: Corebox if it has that, or else its only game]
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// How many seats a scripted game has [default: its least]
    #[arg(long, value_name = "N")]
    players: Option<u64>,
    /// Laid over a scripted game's own input, as JSON or as @FILE
    #[arg(long, value_name = "JSON|@FILE")]
    input: Option<String>,
    /// One bot for all the seats, or one for each. For a script: random, search, search:N, best or
    /// the packet's own [default: random, or best to solve]. For Corebox: baseline, headhunter,
    /// tactician, planner or random [default: baseline]
    #[arg(long, value_name = "A[,B…]")]
    bots: Option<String>,
    /// The packet's folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    packet: PathBuf,
}

#[derive(clap::Args)]
pub struct Seed {
    /// The same seed always gives the same dice and the same deal
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=MAX_SEED))]
    pub seed: u64,
}

#[derive(clap::Args)]
pub struct CoreboxSettings {
    /// For Corebox: a scenario from data/scenarios.json [default: the one that file names]
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
    /// For Corebox: a roster file to field in place of the first side's mechs
    #[arg(long, value_name = "FILE")]
    roster_a: Option<PathBuf>,
    /// For Corebox: a roster file to field in place of the second side's mechs
    #[arg(long, value_name = "FILE")]
    roster_b: Option<PathBuf>,
}

impl Matchup {
    pub fn load(&self) -> Result<Loaded, Failure> {
        Loaded::read(&self.packet)
    }

    fn is_built_in(&self, loaded: &Loaded) -> bool {
        match (&self.game, loaded.config.games.chosen_name()) {
            (Some(id), chosen) => Some(id.as_str()) == chosen,
            (None, chosen) => chosen.is_some() || loaded.config.declared.is_empty(),
        }
    }

    /// `more` holds what only a scripted game takes.
    pub fn set_up(
        &self,
        loaded: &Loaded,
        corebox: &CoreboxSettings,
        more: MatchSettings,
    ) -> Result<Box<dyn Match>, Failure> {
        let is_built_in = self.is_built_in(loaded);
        let seats = loaded.config.games.chosen.unwrap_or_else(default_game).info().seats;
        let of_scripts = [
            ("--players", self.players.is_some_and(|it| it != seats as u64)),
            ("--input", self.input.is_some()),
            ("--rotate", more.rotate),
            ("--seen-by", more.seen_by.is_some()),
        ];
        let of_corebox = [
            ("--scenario", corebox.scenario.is_some()),
            ("--roster-a", corebox.roster_a.is_some()),
            ("--roster-b", corebox.roster_b.is_some()),
        ];
        let (strays, owner) = if is_built_in {
            (&of_scripts[..], "a scripted game")
        } else {
            (&of_corebox[..], "Corebox")
        };
        if let Some((flag, _)) = strays.iter().find(|(_, is_given)| *is_given) {
            let problem = Diagnostic::error(format!("`{flag}` is only for {owner}"));
            return Err(Failure::Usage(
                problem.hint("remove it, or name such a game with `--game`"),
            ));
        }
        match is_built_in {
            true => self.built_in(loaded, corebox),
            false => Ok(Box::new(self.scripted(loaded, more)?)),
        }
    }

    /// `more.bots` are those that play unless others are named.
    pub fn scripted(&self, loaded: &Loaded, more: MatchSettings) -> Result<ScriptedMatch, Failure> {
        if let Some(info) =
            loaded.config.games.chosen.map(|game| game.info()).filter(|_| self.is_built_in(loaded))
        {
            let ids = loaded.config.declared.iter().map(|game| game.id.as_str());
            let hint = match loaded.config.declared.is_empty() {
                true => {
                    format!("use `batch`, or declare a game under `[[games]]` in `{CONFIG_FILE}`")
                }
                false => format!("name one with `--game`: {}", suggest("", ids)),
            };
            return Err(Diagnostic::error(format!(
                "this command is for scripted games, and not for {}",
                info.title
            ))
            .hint(hint)
            .into());
        }
        let input = self.input.as_ref().map(|input| json_of_flag("--input", input)).transpose()?;
        let packet = self.packet.display().to_string();
        let is_plain =
            packet.chars().all(|letter| letter.is_alphanumeric() || "/\\.-_:".contains(letter));
        let settings = MatchSettings {
            game: self.game.clone(),
            players: self.players,
            input: input.map(|input| input.root().parse()).transpose()?.unwrap_or_default(),
            bots: self
                .bots
                .as_ref()
                .map_or(more.bots, |bots| bots.split(',').map(str::to_owned).collect()),
            command_flags: match packet.as_str() {
                "." => String::new(),
                _ if is_plain => format!("--packet {packet}"),
                _ => format!("--packet '{}'", packet.replace('\'', "'\\''")),
            },
            ..more
        };
        let library = loaded.rules.library();
        let set_up =
            library.set_up(&settings).map_err(|problem| match problem.field.as_deref() {
                Some("bots") => Failure::Usage(problem),
                _ => problem.into(),
            })?;
        loaded.run(|| library.game_problem(set_up.declaration()).map_or(Ok(set_up), Err))
    }

    fn built_in(
        &self,
        loaded: &Loaded,
        settings: &CoreboxSettings,
    ) -> Result<Box<dyn Match>, Failure> {
        let chosen = loaded.config.games.chosen;
        let info = chosen.unwrap_or_else(default_game).info();
        let names: Vec<&str> = self.bots.as_deref().unwrap_or(info.bots[0]).split(',').collect();
        let bots = bots_by_seat(&names, info.seats, info.bots).map_err(Failure::Usage)?;
        if chosen.is_none() {
            let message =
                format!("the packet in `{}` has no {}", self.packet.display(), info.title);
            return Err(Diagnostic::error(message)
                .hint(format!(
                    "use --packet to name one whose {CONFIG_FILE} has `game = \"{}\"`",
                    info.name
                ))
                .hint("the Rulepress repository is such a packet")
                .hint(format!("or declare a game of your own under `[[games]]` in {CONFIG_FILE}"))
                .into());
        }
        unless_errors(loaded.problems.clone())?;
        let settings = settings.as_in_a_study()?;
        let settings: Vec<_> = settings.iter().map(|(key, value)| (*key, value.root())).collect();
        Ok(loaded.engine.game()?.set_up(&settings, &bots)?)
    }
}

impl CoreboxSettings {
    /// The flags that were given, under the names that a study has for them.
    fn as_in_a_study(&self) -> Result<Vec<(&'static str, Document)>, Vec<Diagnostic>> {
        let scenario = self.scenario.as_deref().map(|id| ("scenario", Value::from(id).into()));
        let (mut settings, mut problems) = (Vec::from_iter(scenario), Vec::new());
        for (key, path) in [("a", &self.roster_a), ("b", &self.roster_b)] {
            match path.as_deref().map(read_json).transpose() {
                Ok(roster) => settings.extend(roster.map(|roster| (key, roster))),
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() { Ok(settings) } else { Err(problems) }
    }
}
