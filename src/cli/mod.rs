//! Arguments, progress and exit codes.

mod cards;
mod diff;
mod editors;
mod evidence;
mod games;
mod given;
mod init;
mod loaded;
mod pdf;
mod report;
mod rules;
mod site;
mod words;
mod work;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use report::Failure;

/// Publishes tabletop rulebooks in which every number comes from running the rules.
#[derive(Parser)]
#[command(name = "rulepress", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a small, complete game to start from
    Init(init::Init),
    #[command(flatten)]
    Site(site::Command),
    /// Print the book as a PDF, through an installed Chromium or Chrome
    Pdf(pdf::Arguments),
    /// Make the decks into sheets to print, pictures, or objects for Tabletop Simulator
    Cards(cards::Arguments),
    #[command(flatten)]
    Rules(rules::Command),
    #[command(flatten)]
    Games(games::Command),
    /// Run and check the studies that reports rest on
    #[command(subcommand)]
    Evidence(evidence::Command),
    /// List the numbers, wording and addresses that differ between two built sites
    Diff(diff::Diff),
    /// List the words that Rulepress adds to a book, as a file to translate or change
    Words(words::Arguments),
    /// Write the files from which a text editor helps with settings, blocks and scripts
    Editors(editors::Editors),
    /// Print a script that completes these commands in a shell
    Completions { shell: Shell },
}

/// Runs the `rulepress` command on this process's arguments.
pub fn main() -> ExitCode {
    report::exit_code(match Arguments::parse().command {
        Command::Init(arguments) => init::run(&arguments),
        Command::Site(command) => site::run(command),
        Command::Pdf(arguments) => pdf::run(arguments),
        Command::Cards(arguments) => cards::run(&arguments),
        Command::Rules(command) => rules::run(command),
        Command::Games(command) => games::run(command),
        Command::Evidence(command) => evidence::run(command),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Words(arguments) => words::run(arguments),
        Command::Editors(arguments) => editors::run(&arguments),
        Command::Completions { shell } => completions(shell),
    })
}

fn completions(shell: Shell) -> Result<(), Failure> {
    // Not straight to standard output: the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "rulepress", &mut script);
    report::print(String::from_utf8_lossy(&script).trim_end())
}
