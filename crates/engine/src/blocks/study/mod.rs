//! `{study}`: results that cost too much for a build. They are run on request and frozen beside the
//! page; a build only shows them, and works out whether they still hold.

mod findings;
mod games;
mod outdated;
mod overrides;
mod places;
mod plan;
mod reading;
mod record;
mod scripted;
mod subject;
#[cfg(test)]
mod tests;
mod trial;
mod used;

use std::sync::Arc;

use super::{Body, Checks};
use crate::{BuiltInGames, Computed, Engine};
use rulepress_game::Declaration;
use rulepress_source::diagnostic::{Diagnostic, Source, Span};

pub(crate) use findings::games_note;
pub use findings::{Difference, Findings, Measured, Study};
pub use games::StudyCase;
pub use outdated::{Age, Outdated};
pub use plan::Plan;
pub use record::{Record, Results};
pub use scripted::ScriptedFindings;
pub use trial::{Partial, Trial};
pub use used::Used;

const RULE_KEYS: [&str; 5] = ["roll", "rule", "input", "of", "sample"];

fn game_keys(games: BuiltInGames) -> &'static [&'static str] {
    games.likeliest().map_or(&[], |game| game.info().study_keys)
}

/// The keys that results depend on.
pub(super) fn input_keys(games: BuiltInGames) -> impl Iterator<Item = &'static str> {
    let built_in = game_keys(games);
    let scripted = scripted::KEYS.into_iter().chain(["setup", "table"]);
    let scripted = scripted.filter(|key| !built_in.contains(key));
    RULE_KEYS
        .into_iter()
        .chain(built_in.iter().copied())
        .chain(scripted)
        .chain(["seed", "set", "vary"])
}

/// The keys that only say how to show them.
pub const DISPLAY_KEYS: [&str; 6] = ["compare", "show", "measure", "measures", "labels", "digits"];

/// What an engine was made from, besides its data: a study that varies the data makes its own.
#[derive(Clone, Debug, Default)]
pub struct StudyInputs {
    pub scripts: Vec<(String, Arc<Source>)>,
    pub games: BuiltInGames,
    pub declared: Vec<Declaration>,
}

/// What a page's studies are judged against.
#[derive(Clone, Copy)]
pub struct Archive<'a> {
    pub study_inputs: &'a StudyInputs,
    /// None if the file is damaged, which has been reported.
    pub results: Option<&'a Results>,
    pub is_history: bool,
}

/// Whether a study's frozen results are what it would give today.
#[derive(Clone, Debug)]
pub struct Freshness {
    pub id: String,
    pub fence: Option<Span>,
    pub state: State,
    /// History has none: what it used may be long gone.
    pub plan: Option<Arc<Plan>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Fresh,
    History,
    /// With each thing that has changed.
    Stale(Vec<String>),
    Missing,
}

impl State {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Fresh => "fresh",
            Self::History => "history",
            Self::Stale(_) => "stale",
            Self::Missing => "missing",
        }
    }

    pub fn changes(&self) -> &[String] {
        if let Self::Stale(changes) = self { changes } else { &[] }
    }
}

impl Archive<'_> {
    pub(super) fn keeps_as_history(&self, id: Option<&str>) -> bool {
        self.is_history && self.record(id).is_some()
    }

    fn record(&self, id: Option<&str>) -> Option<&Record> {
        self.results?.studies.get(id?)
    }
}

pub(super) fn evaluate(
    engine: &Engine,
    body: &Body,
    archive: Option<Archive>,
    checks: &mut Checks,
) -> Result<(Study, Computed), Vec<Diagnostic>> {
    let archive = archive.ok_or_else(|| {
        body.error("a study needs a page of its own file, to keep its results beside")
            .hint("move it to a page such as `content/evidence/NAME.md`, or use `{odds}`")
    })?;
    body.require("id", "duel")
        .map_err(|problem| problem.hint("its results are kept under that"))?;
    let id = body.block.id.as_deref();
    let plan = match archive.keeps_as_history(id) {
        true => None,
        false => Some(Arc::new(Plan::read(engine, archive.study_inputs, body)?)),
    };
    archive.results.ok_or_else(Vec::new)?;
    let record = archive.record(id);
    let state = match (record, &plan) {
        (None, _) => State::Missing,
        (Some(_), None) => State::History,
        (Some(record), Some(plan)) => match used::changes(record, plan, engine.data()) {
            changes if changes.is_empty() => State::Fresh,
            changes => State::Stale(changes),
        },
    };
    checks.freshness = Some(Freshness {
        id: id.unwrap_or_default().to_owned(),
        fence: body.block.fence.clone(),
        state: state.clone(),
        plan: plan.clone(),
    });
    // No error here: the freshness check has already reported the missing results.
    let record = record.ok_or_else(Vec::new)?;
    let uses = plan.filter(|_| state == State::Fresh).map(|plan| plan.uses_of(record));
    let (study, computed) = Study::present(body, record, state, archive.study_inputs)?;
    Ok((Study { uses, ..study }, computed))
}
