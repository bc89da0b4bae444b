//! What a command reads before it starts: a packet, its rules alone, or a flag's JSON.

use std::path::Path;

use rulepress_engine::{Engine, Registry};
use rulepress_site::packet::{self, Config, DEFAULT_OUTPUT, Packet, Rules, read_text};
use rulepress_source::diagnostic::{Advice, Diagnostic, Source};
use rulepress_source::document::Document;

use super::report::{Failure, unless_errors};
use crate::built_ins::BUILT_INS;

/// What it takes to run a packet's rules, and no pages.
pub struct Loaded {
    pub config: Config,
    /// It has the packet's built-in game, and no scripts.
    pub engine: Engine,
    /// In the built-in game's data.
    pub problems: Vec<Diagnostic>,
    /// Each script is compiled when it is first run.
    pub rules: Registry,
}

impl Loaded {
    pub fn read(folder: &Path) -> Result<Self, Failure> {
        let root = packet::locate(folder)?;
        let mut problems = Vec::new();
        let config = Config::read(&root, BUILT_INS.games, &mut problems);
        let files = Rules::read_with_tables(&root, &config, &BUILT_INS, &mut problems);
        unless_errors(problems.into_iter().map(|it| it.under(config.format())).collect())?;
        let (engine, problems) = Engine::new(files.data, &[], config.games);
        let engine = engine.with_games(&config.declared);
        Ok(Self { rules: engine.with_scripts(&files.scripts), config, engine, problems })
    }

    /// Shows the job's advice. The problems of a script, or of the game's data, are shown only if
    /// the job needs it.
    pub fn run<T>(&self, job: impl FnOnce() -> Result<T, Diagnostic>) -> Result<T, Failure> {
        let (done, advice) = Advice::during(job);
        unless_errors(advice.under(self.config.format()).collect())?;
        done.map_err(|problem| match problem.is_echo {
            true => [self.problems.clone(), self.rules.problems()].concat().into(),
            false => problem.into(),
        })
    }
}

/// The whole packet, for a command that writes no site.
pub fn read_packet(root: &Path, problems: &mut Vec<Diagnostic>) -> Packet {
    Packet::read(root, &root.join(DEFAULT_OUTPUT), &BUILT_INS, problems)
}

/// The JSON that a flag is given, or that of the file in `@FILE`.
pub fn json_of_flag(flag: &str, text: &str) -> Result<Document, Diagnostic> {
    Document::json(&match text.strip_prefix('@') {
        Some(path) => read_text(Path::new(path), path)?,
        None => Source::new(flag, text),
    })
}
