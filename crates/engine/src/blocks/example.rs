//! `{example}`: a rule run on given dice and choices.

use serde_json::{Value, json};

use super::{Body, Checks, expect, result_heading, scene, value_at};
use crate::{Computed, Engine, Tables, Throw};
use rulepress_dice::Step;
use rulepress_source::diagnostic::{Advice, Diagnostic};
use rulepress_source::document::{Document, Node};

pub const KEYS: &[&str] = &["rule", "input", "dice", "seed", "expect", "show", "live"];

/// A result with more values than this shows only those that are expected.
const MOST_SHOWN: usize = 12;

#[derive(Debug)]
pub struct Example {
    pub rule: String,
    pub input: Value,
    pub seed: Option<u64>,
    pub steps: Vec<Step>,
    /// Before and after, unless it is bare.
    pub table: Option<Box<Tables>>,
    pub result: Value,
    /// The parts of the result to show, each under its heading.
    pub outcome: Vec<(String, Value)>,
    /// The game that it is part of, if it was given choices.
    pub game: Option<String>,
    /// What Play needs to go on from its end, if a game can.
    pub play_on: Option<Value>,
}

pub(super) fn evaluate(
    engine: &Engine,
    body: &Body,
    checks: &mut Checks,
) -> Result<(Example, Computed), Vec<Diagnostic>> {
    let rule: String = body.require("rule", "risk.round")?.parse()?;
    let no_input = Document::from(json!({}));
    let input = body.get("input").unwrap_or_else(|| no_input.root());
    let (dice, seed) = (body.get("dice"), body.get("seed"));
    let throw = match (&dice, &seed) {
        (Some(_), Some(seed)) => {
            return Err(seed
                .error("an example takes `dice` or a `seed`, not both")
                .hint("remove one of them")
                .into());
        }
        (Some(dice), None) => Throw::from_dice(dice)?,
        (None, Some(seed)) => {
            Throw::from_seed(seed.parse()?).map_err(|problem| problem.at(seed.span()))?
        }
        (None, None) => Throw::default(),
    };
    let run = engine.run_in(&rule, &input, &throw, &body.node);
    let run = run.map_err(|problem| body.blame(problem, "rule"))?;
    scene::note_reads(engine, &rule, &body.node);
    if let Some(expected) = body.get("expect") {
        expect::check(&expected, &run.result, body.block, checks);
    }
    let mut binding = run.result.clone();
    if let Value::Object(fields) = &mut binding {
        // So that prose can quote the example's set-up too.
        fields.entry("input").or_insert_with(|| input.value.clone());
    }
    let library =
        Some(engine.library()).filter(|_| !engine.is_in_browser() && body.get("choices").is_some());
    let game = library.and_then(|library| library.game_of(&rule, &body.node).ok()?);
    // Trying it runs the whole game's rule, whose slips are for that rule's own uses to tell.
    let play_on = || library?.play_on_from(&rule, &input, &throw, &body.node);
    let example = Example {
        game: game.map(|game| game.id.clone()),
        play_on: Advice::during(play_on).0,
        outcome: outcome(body, &run.result)?,
        input: input.value.clone(),
        seed: seed.and_then(|seed| seed.value.as_u64()),
        rule,
        steps: run.steps,
        table: run.table.map(Box::new),
        result: run.result,
    };
    Ok((example, Computed::Json(binding)))
}

fn outcome(body: &Body, result: &Value) -> Result<Vec<(String, Value)>, Vec<Diagnostic>> {
    let Some(show) = body.get("show") else {
        let mut all = Vec::new();
        flatten("", result, &mut all);
        if all.len() > MOST_SHOWN {
            let expected = body.get("expect").into_iter().flat_map(|expect| expect.entries());
            all = expected
                .filter_map(|(path, _)| {
                    Some((path.to_owned(), value_at(result, path).ok()?.clone()))
                })
                .collect();
        }
        return Ok(all.into_iter().map(|(path, value)| (result_heading(&path), value)).collect());
    };
    let pick = |heading: Option<&str>, node: Node| {
        let path: String = node.parse()?;
        let value = value_at(result, &path)
            .map_err(|hint| node.error(format!("the result has no `{path}`")).hint(hint))?;
        Ok((heading.map_or_else(|| result_heading(&path), str::to_owned), value.clone()))
    };
    match show.value {
        Value::Array(_) => show.items().map(|node| pick(None, node)).collect(),
        Value::Object(_) => {
            show.entries().map(|(heading, node)| pick(Some(heading), node)).collect()
        }
        _ => Ok(vec![pick(None, show)?]),
    }
}

fn flatten(path: &str, value: &Value, all: &mut Vec<(String, Value)>) {
    let below = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| flatten(&below(key), field, all))
        }
        _ if path.is_empty() => all.push(("result".to_owned(), value.clone())),
        _ => all.push((path.to_owned(), value.clone())),
    }
}
