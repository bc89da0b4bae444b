//! `rulepress game`.

use std::path::{Path, PathBuf};

use rulepress_dice::MAX_SEED;
use rulepress_engine::{GAMES_VERSION, MatchSettings, SavedGame, Strictness, is_script_replay};
use rulepress_game::{Luck, Played, Replay};
use rulepress_site::packet::save;
use rulepress_source::diagnostic::{Diagnostic, Severity};

use super::matchup::{CoreboxSettings, Matchup, Seed};
use super::{default_game, read_json};
use crate::built_ins::BUILT_INS;
use crate::cli::report::{Failure, print, show_problems};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    matchup: Matchup,
    #[command(flatten)]
    corebox: CoreboxSettings,
    #[command(flatten)]
    seed: Seed,
    /// Show only what this seat of a scripted game sees, counting from 0
    #[arg(long, value_name = "SEAT")]
    seen_by: Option<usize>,
    /// Which game of the seed's batch to play, counted from 0
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=MAX_SEED))]
    stream: u64,
    /// Play a saved game again. It holds its own data, so no packet is read
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "roster_a", "roster_b", "game", "players", "input", "bots", "seed", "stream"])]
    replay: Option<PathBuf>,
    /// Save the game as a replay
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the outcome and every event as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if let Some(path) = &arguments.replay {
        return replay(path, arguments);
    }
    let luck = Luck { seed: arguments.seed.seed, stream: arguments.stream };
    let loaded = arguments.matchup.load()?;
    let more = MatchSettings { seen_by: arguments.seen_by, ..MatchSettings::default() };
    let set_up = arguments.matchup.set_up(&loaded, &arguments.corebox, more)?;
    show(loaded.run(|| set_up.play_logged(luck))?, arguments)
}

fn replay(path: &Path, arguments: &Arguments) -> Result<(), Failure> {
    let document = read_json(path)?;
    let info = default_game().info();
    let replay = Replay::read(&document.root(), info.title)?;
    let is_script = is_script_replay(&document.root());
    let version = if is_script { GAMES_VERSION } else { info.rules_version };
    let is_plain = !arguments.json && arguments.save.is_none() && arguments.seen_by.is_none();
    let only_to_read = is_plain && !replay.saved_log.is_empty();
    if let Some(problem) = replay.other_rules(version).filter(|_| only_to_read) {
        show_problems(&[problem.severity(Severity::Warning)]);
        return print(
            replay.saved_log.join("\n").replace(|c: char| c.is_control() && c != '\n', " "),
        );
    }
    let played = match is_script {
        true => SavedGame::read(&replay, arguments.seen_by, None, &|data| {
            let loaded =
                BUILT_INS.games.iter().find_map(|game| game.load(data, Strictness::Tuned).ok());
            loaded.map(|game| game as _)
        })?
        .play()?,
        false => default_game().replay(&replay)?,
    };
    let differs = replay.log_differs_from(&played.log).filter(|_| arguments.seen_by.is_none());
    show_problems(differs.as_slice());
    show(played, arguments)
}

fn show(played: Played, arguments: &Arguments) -> Result<(), Failure> {
    if let Some(path) = &arguments.save {
        refuse_to_replace_other_files(path)?;
        save(path, format!("{:#}\n", played.replay).as_bytes())?;
    }
    if arguments.json {
        return print(format_args!("{:#}", played.json));
    }
    let mut lines = played.heading;
    for line in played.log {
        if !line.starts_with(' ') {
            lines.push(String::new());
        }
        lines.push(line);
    }
    lines.extend(
        played.waits_for.map(|seat| format!("\nThe game is not over: it waits for {seat}.")),
    );
    print(lines.join("\n"))
}

/// A slip such as `--save red.json` must not cost anyone a roster.
fn refuse_to_replace_other_files(path: &Path) -> Result<(), Diagnostic> {
    let holds_something = path.metadata().is_ok_and(|file| !file.is_file() || file.len() > 0);
    if !holds_something
        || read_json(path)
            .is_ok_and(|old| Replay::read(&old.root(), default_game().info().title).is_ok())
    {
        return Ok(());
    }
    Err(Diagnostic::error(format!(
        "`{}` exists, and is not a replay that can be replaced",
        path.display()
    ))
    .hint("save under another name, or remove it first"))
}
