//! The commands that play Corebox.

use super::report::Failure;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {}
}
