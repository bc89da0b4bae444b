//! A packet's rules by name, and the data that they read.

use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::NativeRules;
use super::compile::Script;
use super::session::{Reading, Session};
use super::shelf::Shelf;
use super::solved::Archive;
use crate::diagnostic::{Diagnostic, Source, suggest};
use crate::dice::{Budget, Seeded, Step, Story, Throw};
use crate::document::{Data, Node};

const MEND_THE_SCRIPT: &str = "mend the problems reported in that script first";

pub struct Library {
    pub(super) shelf: Shelf,
    pub(super) archive: Archive,
    rules: BTreeMap<String, Rule>,
    /// The scripts that didn't compile, whose rules are therefore unknown.
    broken: Vec<(String, Arc<Source>)>,
}

pub(super) enum Rule {
    Script { script: Arc<Script>, function: String },
    Native(Arc<dyn NativeRules>),
}

/// What one run of a rule gave, and how. Its JSON is that of `run --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Run {
    pub result: Value,
    pub steps: Vec<Step>,
}

/// Whether a problem only echoes one that was reported when the scripts were compiled.
pub fn is_already_reported(problem: &Diagnostic) -> bool {
    problem.hints.iter().any(|hint| hint == MEND_THE_SCRIPT)
}

impl Library {
    pub fn new(
        data: Data,
        scripts: &[(String, Arc<Source>)],
        native: Option<Arc<dyn NativeRules>>,
    ) -> (Arc<Self>, Vec<Diagnostic>) {
        let (mut rules, mut broken, mut problems) = (BTreeMap::new(), Vec::new(), Vec::new());
        if let Some(native) = native {
            let names = native.names().iter();
            rules.extend(names.map(|name| (name.to_string(), Rule::Native(native.clone()))));
        }
        for (name, source) in scripts {
            let script = match Script::compile(source, &data) {
                Ok(script) => Arc::new(script),
                Err(found) => {
                    problems.extend(found);
                    broken.push((name.clone(), source.clone()));
                    continue;
                }
            };
            for function in script.rule_functions() {
                match rules.entry(format!("{name}.{function}")) {
                    Entry::Vacant(free) => {
                        free.insert(Rule::Script { script: script.clone(), function });
                    }
                    Entry::Occupied(taken) => problems.push(
                        Diagnostic::error(format!("there is already a rule `{}`", taken.key()))
                            .at(script.span_of_function(&function))
                            .hint("rename the function or its file"),
                    ),
                }
            }
        }
        (
            Arc::new(Self { shelf: Shelf::new(data), archive: Archive::default(), rules, broken }),
            problems,
        )
    }

    pub fn data(&self) -> &Data {
        &self.shelf.data
    }

    pub fn rule_names(&self) -> impl Iterator<Item = &str> {
        self.rules.keys().map(String::as_str)
    }

    pub fn run(
        self: &Arc<Self>,
        rule: &str,
        input: &Node,
        throw: &Throw,
    ) -> Result<Run, Diagnostic> {
        let reading = match throw {
            Throw::None => Reading::NoDice,
            Throw::Given(given) => Reading::Given(given.clone()),
            Throw::Seed(seed) => Reading::Seeded(Box::new(Seeded::new(*seed, 0))),
        };
        let session = Session::open(self, Budget::for_run(), reading, Story::recorded());
        let result = session.run(rule, input)?;
        if let Reading::Given(given) = &*session.reading.borrow() {
            given.finish()?;
        }
        Ok(Run { result, steps: session.story.replace(Story::silent()).into_steps() })
    }

    pub(super) fn rule(&self, name: &str) -> Result<&Rule, Diagnostic> {
        self.rules.get(name).ok_or_else(|| self.unknown(name))
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        let (file, function) = name.rsplit_once('.').unwrap_or(("", name));
        if let Some((_, source)) = self.broken.iter().find(|(script, _)| script == file) {
            let message = format!("`{name}` can't be run, because `{}` has errors", source.path);
            return Diagnostic::error(message).hint(MEND_THE_SCRIPT);
        }
        let ending = format!(".{function}");
        let hint = match self.rule_names().find(|rule| rule.ends_with(&ending)) {
            Some(rule) => format!("did you mean `{rule}`?"),
            None if self.rules.is_empty() => {
                "a public function of one argument in `data/rules/FILE.rhai` is the rule \
                 `FILE.FUNCTION`, and this packet has none"
                    .to_owned()
            }
            None => suggest(name, self.rule_names()),
        };
        Diagnostic::error(format!("there is no rule `{name}`")).hint(hint)
    }
}
