//! `{odds}`: exact distributions, and what to show of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::effort::Effort;
use super::vary::{Case, Vary};
use super::{Body, scene};
use crate::{Computed, Distribution, Engine, Outcome, Question};
use rulepress_dice::{Chance, CustomDice, DICE_FILE, Pool};
use rulepress_source::CollectOrdered;
use rulepress_source::diagnostic::{Advice, Diagnostic, suggest};
use rulepress_source::document::{Document, Node};
use rulepress_source::language::{figures, heading, name, told};

pub const KEYS: &[&str] =
    &["roll", "rule", "input", "of", "show", "vary", "measure", "labels", "digits", "live"];

const MAX_DIGITS: usize = 6;
/// A page is no place for a longer table.
pub const MAX_OUTCOMES_SHOWN: usize = 10_000;

#[derive(Debug)]
pub struct Odds {
    /// What is counted: the notation, or the path in the result.
    pub subject: String,
    pub is_roll: bool,
    pub vary: Vary,
    /// One for each of `vary`'s cases.
    pub distributions: Vec<Arc<Distribution>>,
    pub measure: Measure,
    pub look: Look,
}

/// How figures are to be shown, whatever they count.
#[derive(Debug)]
pub struct Look {
    pub is_chart: bool,
    pub digits: Option<usize>,
    labels: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    /// A chance for every outcome.
    Curve(Bound),
    Chance(Bound, Outcome),
    Mean,
    Median,
    Spread,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    Exactly,
    AtLeast,
    AtMost,
}

impl Bound {
    pub fn chance<'a>(self, odds: &'a Distribution, outcome: &Outcome) -> Chance<'a> {
        match self {
            Self::Exactly => odds.exactly(outcome),
            Self::AtLeast => odds.at_least(outcome),
            Self::AtMost => odds.at_most(outcome),
        }
    }
}

const BOUNDS: [(&str, Bound); 3] =
    [("exactly", Bound::Exactly), ("at_least", Bound::AtLeast), ("at_most", Bound::AtMost)];
const SUMMARIES: [(&str, Measure); 3] =
    [("mean", Measure::Mean), ("median", Measure::Median), ("spread", Measure::Spread)];

#[derive(serde::Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Show {
    Table,
    Chart,
}

impl Odds {
    pub(super) fn evaluate(
        engine: &Engine,
        body: &Body,
    ) -> Result<(Self, Computed), Vec<Diagnostic>> {
        let vary = Vary::read(body.get("vary"))?;
        let effort = Effort::of_vary(engine.format());
        let answer =
            |case| ask(engine, body, &case, |question| engine.odds(question)).map(Arc::new);
        let distributions: Result<_, _> =
            effort.allowance.during(|| vary.cases().into_iter().map(answer).collect());
        match effort.problem(|| body.node.near("vary").span()) {
            Some(advice) if advice.is_advice() => Advice::give(advice),
            Some(problem) => return Err(problem.into()),
            None => {}
        }
        Self::present(body, vary, distributions?)
    }

    /// Reads how the distributions are to be shown.
    pub(super) fn present(
        body: &Body,
        vary: Vary,
        distributions: Vec<Arc<Distribution>>,
    ) -> Result<(Self, Computed), Vec<Diagnostic>> {
        let result = vary.nest(distributions.iter().cloned().map(Computed::Odds));
        let odds = Self {
            subject: body.text("of")?.or(body.text("roll")?).unwrap_or_else(|| "result".to_owned()),
            is_roll: body.get("roll").is_some() && body.get("of").is_none(),
            measure: measure(body, &vary, &distributions)?,
            look: Look::read(body)?,
            vary,
            distributions,
        };
        if matches!(odds.measure, Measure::Curve(_))
            && odds.outcomes().len() * odds.distributions.len() > MAX_OUTCOMES_SHOWN
        {
            let problem = body.error(format!(
                "{} has more than {MAX_OUTCOMES_SHOWN} chances to show",
                body.block.described()
            ));
            return Err(problem.hint("choose a `measure` such as `mean`, or quote single chances with `odds()` in the prose").into());
        }
        Ok((odds, result))
    }

    /// Every outcome that any of the distributions has, in order.
    pub fn outcomes(&self) -> Vec<&Outcome> {
        let all: std::collections::BTreeSet<&Outcome> =
            self.distributions.iter().flat_map(|odds| odds.values()).collect_ordered();
        all.into_iter().collect()
    }
}

impl Look {
    pub(super) fn read(body: &Body) -> Result<Self, Vec<Diagnostic>> {
        let digits = body.get("digits").map(|node| match node.parse() {
            Ok(digits @ ..=MAX_DIGITS) => Ok(digits),
            _ => Err(node
                .error(format!("`digits` should be a whole number from 0 to {MAX_DIGITS}"))
                .hint("for example, `digits: 2`")),
        });
        Ok(Self {
            is_chart: body.get("show").map(|node| node.parse()).transpose()? == Some(Show::Chart),
            digits: digits.transpose()?,
            labels: body.get("labels").map(|node| node.parse()).transpose()?.unwrap_or_default(),
        })
    }

    /// Gives a key these words, unless the author has.
    pub(super) fn label_by_default(&mut self, key: &str, words: String) {
        self.labels.entry(key.to_owned()).or_insert(words);
    }

    pub fn value_label(&self, label: &str) -> String {
        match self.label(label) {
            Some(words) => told(words),
            None if label.parse::<f64>().is_ok() => figures(label),
            None => name(label),
        }
    }

    /// The author's words for a key, a value or an outcome, if there are any.
    pub fn label(&self, written: &str) -> Option<&str> {
        self.labels.get(written).map(String::as_str)
    }

    /// The author's words for a key or a path, or else its own as a heading.
    pub fn heading(&self, key: &str) -> String {
        self.label(key).map_or_else(|| heading(key.split(',').next().unwrap_or(key)), told)
    }
}

/// Puts the block's question, as one case changes it, to `answer`.
pub(super) fn ask<T>(
    engine: &Engine,
    body: &Body,
    case: &Case,
    answer: impl FnOnce(&Question) -> Result<T, Diagnostic>,
) -> Result<T, Vec<Diagnostic>> {
    let unvaried = |why: String| {
        body.node
            .near("vary")
            .error(why)
            .hint("vary a dotted path in `input`, or a `{name}` in `roll`")
    };
    if let Some(roll) = body.text("roll")? {
        // With a pool of the packet's own dice, `of` names a symbol.
        let has_dice = || engine.data_file(DICE_FILE).is_some();
        let of = body.get("of").filter(|_| !has_dice());
        if let Some(stray) =
            body.first_of(&["rule", "input"]).or(of).or(body.first_of(&scene::ODDS_KEYS))
        {
            return Err(stray
                .error(format!("`{}` can't go with `roll`", stray.path))
                .at(stray.key_span())
                .hint("give either `roll`, or `rule`, `input` and `of`")
                .into());
        }
        let notation = case.fill(&roll).map_err(unvaried)?;
        let (pool, of) = (notation.as_str(), body.text("of")?);
        let question = of.as_ref().map_or(Question::Roll(pool), |of| Question::Symbol { pool, of });
        let explain = |problem: Diagnostic| {
            let is_pool = |dice: &&CustomDice| dice.add_written(&mut Pool::default(), pool).is_ok();
            let dice = engine.library().custom_dice().ok().filter(|_| of.is_none()).filter(is_pool);
            let problem = dice.map_or(problem, |dice| {
                Diagnostic::error("say which symbol to count, with `of`")
                    .hint(suggest("", dice.symbols.iter().map(String::as_str)))
            });
            let key = if problem.field.as_deref() == Some("of") { "of" } else { "roll" };
            case.explain(body.blame(problem, key))
        };
        let asked = Advice::placed(|| answer(&question), |advice| body.blame(advice, "roll"));
        return Ok(asked.map_err(explain)?);
    }
    let rule: String = body
        .require("rule", "risk.round")
        .map_err(|problem| problem.hint("or give notation, as in `roll: 2d6`"))?
        .parse()?;
    let of = body.text("of")?.unwrap_or_default();
    let written = body.get("input");
    // An input that has a field of the same name keeps it.
    let is_of_scene = |key: &str| {
        let name = key.split(['.', ',']).next().unwrap_or_default().trim();
        scene::ODDS_KEYS.contains(&name)
            && written.as_ref().is_none_or(|input| input.get(name).is_none())
            && engine.library().plays(&rule)
    };
    let (of_scene, of_input) = case.0.iter().partition(|(key, ..)| is_of_scene(key));
    let (of_scene, of_input) = (Case(of_scene), Case(of_input));
    let varied = of_input.set(written.as_ref().map_or(&json!({}), |input| input.value));
    let varied = Document::from(varied.map_err(unvaried)?);
    let input = written.filter(|_| of_input.0.is_empty()).unwrap_or_else(|| varied.root());
    let varied_scene = match of_scene.0.is_empty() {
        true => None,
        false => Some(Document::from(of_scene.set(&scene::of_odds(body)).map_err(unvaried)?)),
    };
    let scene = varied_scene.as_ref().map_or_else(|| body.node.clone(), Document::root);
    let answered = answer(&Question::Played { rule: &rule, input: &input, of: &of, scene: &scene });
    scene::note_reads(engine, &rule, &scene);
    Ok(answered.map_err(|problem| case.explain(body.blame(problem, "rule")))?)
}

fn measure(
    body: &Body,
    vary: &Vary,
    distributions: &[Arc<Distribution>],
) -> Result<Measure, Diagnostic> {
    let values = || distributions.iter().flat_map(|odds| odds.values());
    let written = body.get("measure");
    let measure = match (&written, vary.axes.len()) {
        (Some(node), _) => read_measure(node)?,
        (None, 1..) if values().all(|value| matches!(value, Outcome::Flag(_))) => {
            Measure::Chance(Bound::Exactly, Outcome::Flag(true))
        }
        (None, 2) => Measure::Mean,
        (None, _) => Measure::Curve(Bound::Exactly),
    };
    let has_text = values().any(|value| value.number().is_none());
    let (why, hint) = match &measure {
        Measure::Curve(_) if vary.axes.len() == 2 => (
            "a grid has room for one figure in each cell",
            "use `mean`, or one chance such as `{at_least: 1}`",
        ),
        Measure::Chance(_, value)
            if value.number().is_none() && !values().any(|found| found == value) =>
        {
            let known: std::collections::BTreeSet<String> =
                values().map(|value| crate::text_of(&value.to_json())).collect_ordered();
            let wanted = crate::text_of(&value.to_json());
            return Err(body
                .node
                .near("measure")
                .error(format!("`{wanted}` is never the outcome"))
                .hint(suggest(&wanted, known.iter().map(String::as_str))));
        }
        Measure::Curve(Bound::Exactly) | Measure::Chance(Bound::Exactly, _) => return Ok(measure),
        _ if has_text => (
            "these outcomes are words, which have no order and no mean",
            "use `measure: {exactly: WORD}`",
        ),
        _ => return Ok(measure),
    };
    Err(written.map_or_else(|| body.error(why), |node| node.error(why)).hint(hint))
}

fn read_measure(node: &Node) -> Result<Measure, Diagnostic> {
    let bound = |word: &str| BOUNDS.iter().find(|(name, _)| *name == word).map(|(_, bound)| *bound);
    let (word, found) = match node.value {
        Value::String(word) => (
            word.as_str(),
            bound(word).map(Measure::Curve).or_else(|| {
                SUMMARIES.into_iter().find(|(name, _)| name == word).map(|(_, measure)| measure)
            }),
        ),
        Value::Object(map) if map.len() == 1 => {
            let chance = |(word, value): (&String, &Value)| {
                Some(Measure::Chance(bound(word)?, Outcome::of(value)?))
            };
            (map.keys().next().map_or("", String::as_str), map.iter().find_map(chance))
        }
        _ => ("", None),
    };
    found.ok_or_else(|| {
        let names =
            BOUNDS.iter().map(|(name, _)| *name).chain(SUMMARIES.iter().map(|(name, _)| *name));
        node.error("this is not a measure")
            .hint(suggest(word, names))
            .hint("one chance is written as `{at_least: 3}`")
    })
}
