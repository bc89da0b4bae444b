//! `rulepress playtest`.

use rulepress_engine::MatchSettings;
use rulepress_game::playtest::Notes;
use rulepress_game::{Match, Section};
use serde_json::Value;

use super::matchup::{Matchup, Seed};
use crate::cli::report::{Failure, counted, print, unless_errors};
use crate::cli::work::{Progress, Threads, in_parts};

const MAX_GAMES: u64 = 10_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    matchup: Matchup,
    /// How many games the bots play, beside those of search against random
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (loaded, seed) = (arguments.matchup.load()?, arguments.seed.seed);
    let played = arguments.matchup.scripted(&loaded, MatchSettings::default())?;
    let (playtest, notes) = loaded.run(|| {
        let playtest = played.playtest(seed, arguments.games)?;
        let progress = Progress::new(playtest.parts(), "parts of the playtest".to_owned());
        let play = |part: usize| Ok(playtest.play(part as u64)).inspect(|_| progress.advance(1));
        let merge = |earlier: Notes, later| Ok(earlier.merge(later));
        let notes = arguments.threads.run(|| in_parts(playtest.parts() as usize, play, merge))?;
        notes.tally.measures.check_size()?;
        Ok((playtest, notes))
    })?;
    let report = playtest.report(&notes);
    if arguments.json {
        let mut json = played.settings();
        json.shift_remove("rotate");
        json.insert("seed".to_owned(), seed.into());
        json.extend(report.to_json().as_object().cloned().unwrap_or_default());
        json.insert("faults".to_owned(), playtest.faults_json(&notes));
        print(format_args!("{:#}", Value::from(json)))?;
    } else if notes.tally.games > 0 {
        let (games, bots) = (counted(notes.tally.games as usize, "game"), report.bots.join(", "));
        let sections: Vec<String> = report.sections().iter().map(Section::to_text).collect();
        print(format_args!(
            "{}: {games} played to the end, seed {seed}\nBots: {bots}. Intervals are 95%.\n\n{}",
            played.title(),
            sections.join("\n\n")
        ))?;
    }
    let faults = playtest.faults(&notes);
    match faults.iter().find(|fault| fault.is_echo) {
        Some(echo) => loaded.run(|| Err(echo.clone())),
        None => unless_errors(faults),
    }
}
