//! `words`: the file in which a packet translates or changes the words that Rulepress adds.

use std::path::PathBuf;

use super::loaded::read_packet;
use super::report::{self, Failure, counted};
use rulepress_site::language::words_file;
use rulepress_site::packet::{self, CONFIG_FILE};
use rulepress_source::diagnostic::Diagnostic;

#[derive(clap::Args)]
pub struct Arguments {
    /// The packet's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// A code such as de or pt-BR [default: the config's `language`, or else en]
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Write the file in templates/words/, keeping all that it already holds
    #[arg(long)]
    write: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let root = packet::locate(&arguments.dir)?;
    let mut problems = Vec::new();
    let mut packet = read_packet(&root, &mut problems);
    // The pages may be as unfinished as they like.
    problems.retain(|it| it.span.as_ref().is_some_and(|span| span.source.path == CONFIG_FILE));
    report::unless_errors(problems)?;
    packet.config.language = arguments.language.or(packet.config.language);
    let file = words_file(&packet)?;
    if !arguments.write {
        return report::print(file.text.trim_end());
    }
    let (path, name) = (root.join(&file.path), file.path.display().to_string());
    if file.lines_added == 0 {
        return report::print(format!("{name} has a line for every text"));
    }
    // A file that the packet couldn't read isn't in the new text, and would be lost.
    packet::check_inside(&root, &path, &name)?;
    if path.exists() {
        packet::read_text(&path, &name)?;
    }
    let folder = path.parent().unwrap_or(&root);
    std::fs::create_dir_all(folder)
        .map_err(|error| Diagnostic::error(format!("`{name}` can't be written: {error}")))?;
    packet::save(&path, file.text.as_bytes())?;
    report::print(format!("Added {} to {name}", counted(file.lines_added, "text")))
}
