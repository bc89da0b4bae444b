//! The commands that play a game.

mod batch;
mod game;
mod matchup;
mod playtest;
mod solve;

use std::path::Path;

use rulepress_engine::BuiltInGame;
use rulepress_site::packet::read_text;
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::Document;

use super::report::Failure;
use crate::built_ins::BUILT_INS;

/// What is played where nothing says which game: in a replay, or by a packet that has none.
fn default_game() -> &'static dyn BuiltInGame {
    BUILT_INS.games[0]
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play one game between bots, or replay a saved one
    Game(game::Arguments),
    /// Play many games between bots, and tally them
    Batch(batch::Arguments),
    /// Play a scripted game many times, and report its faults, its balance and its unused options
    Playtest(playtest::Arguments),
    /// Find best play in a scripted game, and the first seat's chance to win with it
    Solve(solve::Arguments),
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Game(arguments) => game::run(&arguments),
        Command::Batch(arguments) => batch::run(&arguments),
        Command::Playtest(arguments) => playtest::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
    }
}

fn read_json(path: &Path) -> Result<Document, Diagnostic> {
    Document::json(&read_text(path, &path.display().to_string())?)
}
