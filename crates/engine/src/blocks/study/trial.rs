//! One case of a study, in parts that can be run on any threads and merged in any order.

use std::ops::Range;

use rulepress_game::playtest::Notes;
use rulepress_game::{Playable, Score, Tally};
use rulepress_source::diagnostic::{Diagnostic, Span};
use rulepress_source::document::Document;
use serde_json::{Value, json};

use super::scripted::ScriptedWork;
use crate::blocks::scene;
use crate::{Counts, Distribution, Engine, Question, Sampling};

pub(super) const RUNS_PER_PART: u64 = 200;

pub struct Trial {
    pub(super) work: Work,
    pub(super) seed: u64,
    /// No two cases share a stream, so their results are independent and can be compared.
    pub(super) streams: Range<u64>,
    /// Where to point, and what to add, when it fails.
    pub(super) blame: (Option<Span>, Vec<String>),
}

pub(super) enum Work {
    Exact(Engine, Asked),
    Sampled(Engine, Asked, Sampling),
    Games(Box<dyn Playable>),
    Scripted(Engine, Box<ScriptedWork>),
}

pub(super) enum Asked {
    Roll(String),
    Symbol { pool: String, of: String },
    Rule { rule: String, input: Document, of: String, scene: Box<Document> },
}

/// What some of a trial's parts came to.
#[derive(Default)]
pub struct Partial {
    exact: Option<Distribution>,
    counts: Counts,
    pub(super) tally: Tally,
    pub(super) notes: Notes,
    pub(super) solution: Option<Value>,
}

impl Trial {
    pub fn parts(&self) -> Vec<Range<u64>> {
        let (all, each) = match &self.work {
            Work::Scripted(engine, games) => {
                engine.library().recorded(|| games.parts(self.seed, self.streams.clone()))
            }
            _ => (self.streams.clone(), RUNS_PER_PART),
        };
        all.clone().step_by(each as usize).map(|start| start..all.end.min(start + each)).collect()
    }

    /// Its share of [`super::Plan::size`].
    pub fn size(&self) -> u64 {
        self.streams.end - self.streams.start
    }

    pub fn run(&self, part: Range<u64>) -> Result<Partial, Diagnostic> {
        let none = Partial::default();
        let done = match &self.work {
            Work::Exact(engine, asked) => asked
                .put(|question| engine.odds(question))
                .map(|odds| Partial { exact: Some(odds), ..none }),
            Work::Sampled(engine, asked, sampling) => asked
                .put(|question| engine.count_samples(question, *sampling, part))
                .map(|counts| Partial { counts, ..none }),
            Work::Games(games) => {
                games.play(self.seed, part).map(|tally| Partial { tally, ..none })
            }
            Work::Scripted(engine, games) => {
                engine.library().recorded(|| games.run(self.seed, part))
            }
        };
        done.map_err(|problem| self.blamed(problem))
    }

    fn blamed(&self, problem: Diagnostic) -> Diagnostic {
        let (fence, hints) = &self.blame;
        hints.iter().fold(problem.called_from(fence.clone(), "run by this study"), Diagnostic::hint)
    }

    /// Takes all its parts, merged. Gives what keeps them from being a result, such as the games
    /// that failed in a playtest.
    pub fn faults(&self, whole: &Partial) -> Vec<Diagnostic> {
        let Work::Scripted(_, games) = &self.work else { return Vec::new() };
        games.faults(whole).into_iter().map(|problem| self.blamed(problem)).collect()
    }

    /// Takes all its parts, merged. Gives its result.
    pub fn finish(&self, whole: Partial) -> Value {
        match &self.work {
            Work::Exact(..) => json!(whole.exact),
            Work::Sampled(.., sampling) => sampling.estimate(whole.counts).distribution.to_json(),
            Work::Games(_) => json!(Score::of(&whole.tally)),
            Work::Scripted(_, games) => games.finish(whole),
        }
    }
}

impl Partial {
    pub fn merge(self, other: Self) -> Result<Self, Diagnostic> {
        Ok(Self {
            exact: self.exact.or(other.exact),
            counts: self.counts.merge(other.counts)?,
            tally: self.tally.merge(other.tally),
            notes: self.notes.merge(other.notes),
            solution: self.solution.or(other.solution),
        })
    }
}

impl Asked {
    pub(super) fn of(question: &Question, engine: &Engine) -> Result<Self, Diagnostic> {
        Ok(match *question {
            Question::Roll(text) => Self::Roll(text.to_owned()),
            Question::Symbol { pool, of } => {
                Self::Symbol { pool: pool.to_owned(), of: of.to_owned() }
            }
            Question::Rule { rule, input, of } | Question::Played { rule, input, of, .. } => {
                // Asking is the way to learn why a rule isn't there.
                if !engine.rule_names().contains(&rule) {
                    engine.odds(question)?;
                }
                let keys = scene::ODDS_KEYS.into_iter();
                let scene = keys.filter_map(|key| match question {
                    Question::Played { scene, .. } => Some((key, scene.get(key)?.value.clone())),
                    _ => None,
                });
                Self::Rule {
                    scene: Box::new(scene.collect::<Value>().into()),
                    rule: rule.to_owned(),
                    input: input.value.clone().into(),
                    of: of.to_owned(),
                }
            }
        })
    }

    fn put<T>(&self, answer: impl FnOnce(&Question) -> T) -> T {
        match self {
            Self::Roll(text) => answer(&Question::Roll(text)),
            Self::Symbol { pool, of } => answer(&Question::Symbol { pool, of }),
            Self::Rule { rule, input, of, scene } => {
                answer(&Question::Played { rule, input: &input.root(), of, scene: &scene.root() })
            }
        }
    }
}
