//! What a study is to run, and all that its results will depend on.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rulepress_dice::{DICE_VERSION, MAX_SEED};
use rulepress_source::diagnostic::Diagnostic;
use serde_json::Value;

use super::games::GameStudy;
use super::overrides::{Override, with_data};
use super::reading::{Readable, Reading};
use super::record::Record;
use super::scripted::{ScriptedStudy, add_uses_of_scenes};
use super::subject::Subject;
use super::trial::{Asked, Trial, Work};
use super::used::Used;
use super::{StudyInputs, input_keys};
use crate::blocks::vary::{Case, Vary};
use crate::blocks::{Body, odds};
use crate::sample::MAX_SAMPLES;
use crate::{BuiltInGames, DICE_FILE, Engine, Sampling};

/// The most games or samples in one study, all its cases together.
pub(super) const MAX_RUNS: u64 = 100_000_000;

pub struct Plan {
    pub(super) inputs: Value,
    /// Apart from the data that scripts read, which only a run can tell.
    used: Used,
    /// The data files that its scripts name, less the values that it sets or varies.
    files: BTreeMap<String, Value>,
    varies_data: bool,
    /// One for each of `vary`'s cases.
    pub trials: Vec<Trial>,
}

impl Plan {
    pub(super) fn read(
        engine: &Engine,
        study_inputs: &StudyInputs,
        body: &Body,
    ) -> Result<Self, Vec<Diagnostic>> {
        let subject = Subject::of(body, study_inputs, engine)?;
        let is_games = subject == Subject::BuiltInGame;
        let scripted =
            (subject == Subject::ScriptedGame).then(|| ScriptedStudy::read(body, engine));
        let scripted = scripted.transpose().map_err(|problems| body.place(problems))?;
        let vary =
            scripted.as_ref().map_or_else(|| Vary::read(body.get("vary")), ScriptedStudy::cases)?;
        let cases = vary.cases();
        let runs = match &scripted {
            Some(scripted) => scripted.games_each(cases.len() as u64)?,
            None => runs_each(body, is_games, cases.len() as u64)?,
        };
        let seed = body.count("seed", 0, MAX_SEED)?.unwrap_or(1);
        let mut used = Used::default();
        used.versions.extend(runs.map(|_| ("dice".to_owned(), DICE_VERSION)));
        let games = study_inputs.games;
        let rules = match (&scripted, body.text("rule")?) {
            (Some(scripted), _) => Some(scripted.add_uses(engine, &vary, &mut used)?),
            (_, Some(rule)) => Some(add_uses_of_scenes(rule, body, engine, &cases, &mut used)?),
            _ => None,
        };
        let reached = match rules {
            Some(rules) => used.add_reach_of(&rules, study_inputs, engine),
            None => {
                let chosen = games.chosen.filter(|_| is_games);
                StudyInputs { games: BuiltInGames { chosen, ..games }, ..StudyInputs::default() }
            }
        };
        if body.get("roll").is_some() && body.get("of").is_some() {
            let dice = engine.data_file(DICE_FILE);
            used.data.extend(dice.map(|file| (DICE_FILE.to_owned(), file.value().clone())));
        }
        let mut named = Used { data: std::mem::take(&mut used.data), ..Used::default() };
        let planner = Planner {
            recording: (!named.data.is_empty()).then(|| engine.recording()),
            games: is_games.then(|| GameStudy::read(body, games, seed)).transpose()?,
            set: Override::set_by(body, is_games)?,
            scripted: scripted.as_ref(),
            engine,
            body,
            reached,
            runs,
            seed,
        };
        let trials =
            cases.iter().zip(0..).map(|(case, number)| planner.trial(case, number, &mut used));
        let trials = trials.collect::<Result<_, _>>()?;

        let varied = vary.paths();
        let varies_data = varied.clone().any(|path| path.starts_with("data."));
        varied
            .chain(planner.set.iter().map(|given| given.path.as_str()))
            .filter_map(|path| path.trim().strip_prefix("data."))
            .for_each(|path| [&mut used, &mut named].into_iter().for_each(|it| it.forget(path)));
        used.abridge();

        let given = input_keys(games).filter_map(|key| Some((key, body.get(key)?.value.clone())));
        let mut inputs: Value = given.collect();
        if runs.is_some() {
            inputs["seed"] = seed.into();
        }
        // Results that name a game, and no rule, are those of a game that is a script.
        match (&scripted, inputs.as_object_mut()) {
            (Some(scripted), _) => inputs["game"] = scripted.game.id.as_str().into(),
            (_, Some(inputs)) if is_games => inputs.retain(|key, _| key != "game"),
            _ => {}
        }
        Ok(Self { inputs, used, files: named.data, varies_data, trials })
    }

    /// How many games, samples or exact answers it takes, and the word for one of them.
    pub fn size(&self) -> (u64, &'static str) {
        let noun = match self.trials[0].work {
            Work::Exact(..) => "exact answer",
            Work::Sampled(..) => "sample",
            Work::Scripted(..) if self.is_solving() => "exact answer",
            Work::Games(_) | Work::Scripted(..) => "game",
        };
        (self.trials[self.trials.len() - 1].streams.end, noun)
    }

    /// Whether each of its trials solves a game, which may take much of a machine's memory.
    pub fn is_solving(&self) -> bool {
        matches!(&self.trials[0].work, Work::Scripted(_, games) if games.is_solving())
    }

    /// Takes what each of its trials finished with.
    pub fn record(&self, results: Vec<Value>, day: String) -> Record {
        let reads = self.engines().filter_map(|engine| engine.data_reads());
        let reads = reads.reduce(|mut all, more| {
            all.add(more);
            all
        });
        let read = reads.map(|reads| Reading::of(reads, &self.readable()));
        Record { day, inputs: self.inputs.clone(), used: self.used.clone(), read, results }
    }

    /// What it uses, in the form that a record has. One that has no reads holds whole files.
    pub(super) fn used_as_in(&self, record: &Record) -> Cow<'_, Used> {
        if record.read.is_some() || self.files.is_empty() {
            return Cow::Borrowed(&self.used);
        }
        let mut whole = Used { data: self.files.clone(), ..self.used.clone() };
        whole.abridge();
        whole.data.extend(self.used.data.clone());
        Cow::Owned(whole)
    }

    pub(super) fn readable(&self) -> Readable<'_> {
        let cases = self.engines().take(if self.varies_data { usize::MAX } else { 1 });
        Readable { files: &self.files, cases: cases.map(|engine| engine.data()).collect() }
    }

    /// The data that a fresh record depends on, by dotted path.
    pub(super) fn uses_of(&self, record: &Record) -> BTreeMap<String, Value> {
        let read = record.read.iter().flat_map(|read| read.places(&self.readable()));
        read.chain(record.used.data.clone()).collect()
    }

    fn engines(&self) -> impl Iterator<Item = &Engine> {
        self.trials.iter().filter_map(|trial| match &trial.work {
            Work::Exact(engine, _) | Work::Sampled(engine, ..) | Work::Scripted(engine, _) => {
                Some(engine)
            }
            Work::Games(_) => None,
        })
    }
}

impl std::fmt::Debug for Plan {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.inputs.fmt(formatter)
    }
}

/// What all of a study's cases are planned from.
struct Planner<'a> {
    engine: &'a Engine,
    /// The same, if the study's scripts can read data. Cases that change no data share it.
    recording: Option<Engine>,
    body: &'a Body<'a>,
    /// The scripts and the game that the study can reach.
    reached: StudyInputs,
    games: Option<GameStudy<'a>>,
    scripted: Option<&'a ScriptedStudy<'a>>,
    set: Vec<Override>,
    /// For each case. An exact study has none.
    runs: Option<u64>,
    seed: u64,
}

impl Planner<'_> {
    fn trial(&self, case: &Case, number: u64, used: &mut Used) -> Result<Trial, Vec<Diagnostic>> {
        let explain = |problems: Vec<Diagnostic>| -> Vec<Diagnostic> {
            self.body.place(problems).into_iter().map(|problem| case.explain(problem)).collect()
        };
        let (of_data, of_input) = case.split_off_data();
        let overrides = [self.set.clone(), Override::varied_by(self.body, &of_data)].concat();
        let engine = with_data(self.engine, &self.reached, &overrides).map_err(explain)?;
        let engine = match &self.recording {
            Some(shared) if overrides.is_empty() => shared.clone(),
            Some(_) => engine.recording(),
            None => engine,
        };
        let runs = self.runs.unwrap_or(1);
        let mut hints = Vec::from_iter(case.hint());
        let work = match (&self.games, self.scripted) {
            (Some(games), _) => Work::Games(games.plan(&engine, &of_input, used).map_err(explain)?),
            (_, Some(scripted)) => {
                let games = scripted.plan(&engine, &of_input).map_err(explain)?;
                if let Some(game) = self.reached.games.chosen {
                    game.add_uses_of_rule(used, engine.game_data(), None);
                }
                if !overrides.is_empty() && !games.is_solving() {
                    hints.push("the study changes the data: make the same change before you play that game again".to_owned());
                }
                Work::Scripted(engine, Box::new(games))
            }
            _ => self.question(engine, &of_input, used)?,
        };
        let blame = (self.body.block.fence.clone(), hints);
        Ok(Trial { work, seed: self.seed, streams: number * runs..(number + 1) * runs, blame })
    }

    fn question(
        &self,
        engine: Engine,
        case: &Case,
        used: &mut Used,
    ) -> Result<Work, Vec<Diagnostic>> {
        let asked = odds::ask(&engine, self.body, case, |question| Asked::of(question, &engine))?;
        if let (Asked::Rule { rule, input, .. }, Some(game)) = (&asked, self.reached.games.chosen) {
            let call = self.reached.scripts.is_empty().then_some((rule.as_str(), input.value()));
            game.add_uses_of_rule(used, engine.game_data(), call);
        }
        Ok(match self.runs {
            Some(runs) => Work::Sampled(engine, asked, Sampling::new(runs, self.seed)?),
            None => Work::Exact(engine, asked),
        })
    }
}

/// The games or samples for each case. An exact study has none.
pub(super) fn runs_each(
    body: &Body,
    is_games: bool,
    cases: u64,
) -> Result<Option<u64>, Diagnostic> {
    let (key, noun, most) = match is_games {
        true => body.require("games", "1000").map(|_| ("games", "games", MAX_RUNS))?,
        false => ("sample", "samples", MAX_SAMPLES),
    };
    match (body.count(key, 1, most)?, body.get("seed")) {
        (None, Some(seed)) => Err(seed
            .error("an exact study has no use for a `seed`")
            .hint("remove it, or add a line such as `sample: 100000`")),
        (Some(runs), _) if runs * cases > MAX_RUNS => {
            let message =
                format!("{runs} {noun} for each of {cases} cases are more than a study may run");
            Err(body.node.near(key).error(message).hint(format!("keep to {MAX_RUNS} in all")))
        }
        (runs, _) => Ok(runs),
    }
}
