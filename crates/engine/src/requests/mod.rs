//! One JSON request to one JSON reply: the only way that a browser reaches the engine.

mod files;
mod games;
mod handover;
mod odds;
mod roll;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::blocks::{Block, Book, Kind, MAX_OUTCOMES_SHOWN, Sheet, audit};
use super::drawing::{self, Unlinked};
use super::{BuiltInGames, Engine, Question, Sampling, Throw};
use rulepress_source::CollectOrdered;
use rulepress_source::diagnostic::{Advice, Diagnostic, Source, suggest};
use rulepress_source::document::{Document, Node};
use rulepress_source::fields::{Fields, read_map, text};
use rulepress_source::language::Wording;

pub(crate) use odds::odds_json;

/// Reads the rest of a request and answers it. It returns None only after adding a problem.
pub type Handler<T> = fn(&T, &mut Fields) -> Option<Value>;

const REQUESTS: [&str; 11] = [
    "audit",
    "block",
    "change",
    "contest",
    "csv",
    "data",
    "edit_file",
    "figure",
    "odds",
    "roll",
    "run",
];

impl Engine {
    /// `{"ok": true, …}`, or `{"ok": false, "problems": […]}`.
    pub fn answer(&self, request: &str) -> Value {
        // Spans would cost more than most answers, so only a faulty request is read for them.
        let request = match serde_json::from_str::<Value>(request) {
            Ok(value) => Ok(Document::from(value)),
            Err(_) => Document::json(&Source::new("request", request)),
        };
        let (reply, advice) =
            Advice::during(|| self.language().during(|| self.reply(&request?.root())));
        // Advice is for the author, who gets it from a build. A reader is told only of errors.
        let errors: Vec<_> = advice.under(self.format()).filter(Diagnostic::is_error).collect();
        match reply {
            Ok(_) if !errors.is_empty() => refusal(&errors),
            Ok(mut reply) => {
                reply["ok"] = true.into();
                reply
            }
            Err(problems) => refusal(&problems),
        }
    }

    fn reply(&self, request: &Node) -> Result<Value, Vec<Diagnostic>> {
        let ask: String = field(request, "ask")?.parse()?;
        match ask.as_str() {
            "audit" => audit(self, request),
            "block" => self.block(request),
            "change" => odds::change(request),
            "contest" => odds::contest(request),
            "csv" => files::csv(request),
            "edit_file" => files::edit_file(request),
            "data" => Ok(json!({"data": self.data_values()})),
            "figure" => self.figure(request),
            "odds" => self.odds_of(request),
            "roll" => roll::answer(request),
            "run" => self.run_rule(request),
            ask if ask.starts_with("games.") => games::answer(self, request),
            ask if self.is_for_a_game(ask) => self.game()?.answer(request),
            other => Err(request
                .error(format!("the engine can't be asked `{other}`"))
                .hint(suggest(other, REQUESTS))
                .into()),
        }
    }

    fn is_for_a_game(&self, ask: &str) -> bool {
        let owner = ask.split_once('.').map(|(owner, _)| owner);
        BuiltInGames::choose(self.games().all, owner).chosen.is_some()
    }

    fn data_values(&self) -> BTreeMap<&String, &Value> {
        self.data().iter().map(|(name, document)| (name, document.value())).collect_ordered()
    }

    fn figure(&self, request: &Node) -> Result<Value, Vec<Diagnostic>> {
        let draw = field(request, "draw")?;
        let name: String = draw.parse()?;
        let drawn = self.draw(&name, &field(request, "input")?).ok_or_else(|| {
            draw.error(format!("there is no figure `{name}`"))
                .hint(suggest(&name, self.figure_names().iter().copied()))
        })?;
        Ok(json!({"svg": drawn?}))
    }

    /// Runs a `rule` on its `input`, with `dice` or a `seed` if it rolls, in the scene that it gives.
    fn run_rule(&self, request: &Node) -> Result<Value, Vec<Diagnostic>> {
        let rule: String = field(request, "rule")?.parse()?;
        let throw = match (request.get("dice"), request.get("seed")) {
            (Some(_), Some(seed)) => {
                return Err(seed.error("both `dice` and `seed` are given").hint("give one").into());
            }
            (Some(dice), None) => Throw::from_dice(&dice)?,
            (None, Some(seed)) => Throw::from_seed(seed.parse()?)?,
            (None, None) => Throw::None,
        };
        let input = field(request, "input")?;
        let (run, wording) =
            Wording::current().record(|| self.run_in(&rule, &input, &throw, request));
        let mut run = run?;
        run.steps.iter_mut().for_each(|step| step.translate(&wording));
        Ok(json!(run))
    }

    /// The odds of a `roll`, or of what a `rule` gives at `of`: exact, or from a `sample` of runs.
    fn odds_of(&self, request: &Node) -> Result<Value, Vec<Diagnostic>> {
        let text = |key| request.get(key).map(|node| node.parse::<String>()).transpose();
        let (roll, of) = (text("roll")?, text("of")?.unwrap_or_default());
        let (rule, input): (String, Node);
        let question = match &roll {
            Some(roll) if of.is_empty() => Question::Roll(roll),
            Some(pool) => Question::Symbol { pool, of: &of },
            None => {
                (rule, input) = (field(request, "rule")?.parse()?, field(request, "input")?);
                Question::Played { rule: &rule, input: &input, of: &of, scene: request }
            }
        };
        let odds = match request.get("sample").map(|node| node.parse()).transpose()? {
            None => self.odds(&question)?,
            Some(samples) => {
                let sampling = Sampling::new(samples, 0)?;
                sampling.estimate(self.count_samples(&question, sampling, 0..samples)?).distribution
            }
        };
        if odds.values().len() > MAX_OUTCOMES_SHOWN {
            let message = format!("this has more than {MAX_OUTCOMES_SHOWN} outcomes to show");
            return Err(Diagnostic::error(message).hint("`rulepress odds` can list them").into());
        }
        Ok(json!({"odds": odds_json(&odds, request)}))
    }

    /// Evaluates and draws one block, given its `kind` and its `body`.
    fn block(&self, request: &Node) -> Result<Value, Vec<Diagnostic>> {
        let kind: Kind = field(request, "kind")?.parse()?;
        let mut problems = Vec::new();
        let block =
            Block::new(kind, None, Ok(field(request, "body")?.value.clone().into()), &mut problems);
        let sheet = Sheet { blocks: vec![block], expressions: Vec::new() };
        let mut book = Book::new(self, [(&sheet, None)].into_iter(), &mut problems);
        for block in book.waves(&mut problems).concat() {
            book.record(block, book.evaluate(block));
        }
        let (prose, found) = book.prose(0);
        problems.extend(found);
        let computed = book.finish(vec![prose], &mut |_, problem| problems.push(problem));
        match computed.iter().flat_map(|page| &page.blocks).flatten().next() {
            Some(shown) if !problems.iter().any(Diagnostic::is_error) => {
                let mut html = String::new();
                drawing::block(&mut html, &sheet.blocks[0], shown, &mut Unlinked);
                Ok(json!({"html": html}))
            }
            _ => Err(problems),
        }
    }
}

/// Answers with the handler that the request's `ask` names. `name` is what a message calls `asked`.
pub fn dispatch<T>(
    asked: &T,
    name: &str,
    handlers: &[(&str, Handler<T>)],
    request: &Node,
) -> Result<Value, Vec<Diagnostic>> {
    let node = request.near("ask");
    let ask = text(&node)?;
    let Some((_, handler)) = handlers.iter().find(|(known, _)| *known == ask) else {
        let hint = suggest(ask, handlers.iter().map(|(known, _)| *known));
        return Err(node.error(format!("{name} can't be asked `{ask}`")).hint(hint).into());
    };
    read_map(request, |request| {
        request.required("ask");
        handler(asked, request)
    })
}

fn refusal(problems: &[Diagnostic]) -> Value {
    json!({"ok": false, "problems": problems.iter().map(Diagnostic::to_json).collect::<Vec<_>>()})
}

fn field<'a>(request: &Node<'a>, key: &str) -> Result<Node<'a>, Diagnostic> {
    request.get(key).ok_or_else(|| {
        request.error(format!("the request has no `{key}`")).hint(format!("add `{key}`"))
    })
}
