//! What stays the same from one run of a rule that plays to the next.

use std::sync::{Arc, OnceLock};

use rhai::Dynamic;
use rulepress_game::solver::Kind;
use rulepress_game::{Declaration, Key};
use rulepress_source::diagnostic::Diagnostic;
use serde_json::{Map, Value};

use super::bots::Bot;
use super::exploring::Explored;
use super::starting_table::Laid;
use crate::library::Library;
use crate::value::from_json;

pub struct Setting {
    pub rule: String,
    pub input: Dynamic,
    /// One for each seat.
    pub names: Vec<String>,
    /// One for each seat, or none at all.
    pub bots: Vec<Bot>,
    /// The rule, and how many choices a playout makes before it is asked.
    pub score: Option<(String, u64)>,
    /// A rule that is run first, with its input.
    pub setup: Option<(String, Dynamic)>,
    pub table: Vec<Laid>,
    /// What `best` looks its choices up in.
    solved: OnceLock<Result<Explored, Diagnostic>>,
}

impl Setting {
    pub fn new(
        rule: &str,
        input: &Value,
        game: Option<&Declaration>,
        seats: usize,
        bots: Vec<Bot>,
    ) -> Self {
        let name = |seat: usize| {
            game.and_then(|game| game.seats.get(seat).cloned())
                .unwrap_or_else(|| format!("Player {}", seat + 1))
        };
        Self {
            rule: rule.to_owned(),
            input: from_json(input),
            names: (0..seats).map(name).collect(),
            bots,
            score: game.and_then(|game| game.score.clone()),
            setup: None,
            table: Vec::new(),
            solved: OnceLock::new(),
        }
    }

    #[inline]
    pub fn seats(&self) -> usize {
        self.names.len()
    }

    pub fn is_told_players(&self) -> bool {
        self.input.read_lock::<rhai::Map>().is_some_and(|input| input.contains_key("players"))
    }

    pub fn has_search(&self) -> bool {
        self.bots.iter().any(|bot| matches!(bot, Bot::Search(_)))
    }

    pub fn has_best(&self) -> bool {
        self.bots.contains(&Bot::Best)
    }

    #[inline]
    pub fn has_own_bot(&self) -> bool {
        self.bots.iter().any(|bot| matches!(bot, Bot::Own { .. }))
    }

    /// Solves the game once, if `best` plays in it. No session may be open on this thread.
    pub fn prepare(self: &Arc<Self>, library: &Arc<Library>) -> Result<(), Diagnostic> {
        let solved =
            self.has_best().then(|| self.solved.get_or_init(|| library.solve(self, &|_| {})));
        solved
            .and_then(|solved| solved.as_ref().err())
            .map_or(Ok(()), |problem| Err(problem.clone()))
    }

    pub fn best_option(&self, position: Option<Key>) -> Result<usize, Diagnostic> {
        let found = self.solved.get().and_then(|solved| {
            let Explored { solution, nodes, .. } = solved.as_ref().ok()?;
            let node = *nodes.get(&position?)?;
            matches!(solution.graph.kind(node), Kind::Choice(_)).then(|| solution.choice(node))
        });
        found.ok_or_else(|| {
            Diagnostic::error("`best` has come to a position that its solved game doesn't have")
                .hint("the choices that are given for a fixed bot's seat must be ones that it could make")
        })
    }
}

/// Maps are merged, and all else is replaced.
pub fn lay_over(under: &mut Value, over: &Value) {
    match (under, over) {
        (Value::Object(under), Value::Object(over)) => {
            over.iter()
                .for_each(|(key, value)| lay_over(under.entry(key).or_insert(Value::Null), value));
        }
        (under, over) => *under = over.clone(),
    }
}

/// A game's own input with more laid over it, and `players`.
pub fn input_of(game: Option<&Declaration>, over: &Map<String, Value>, seats: usize) -> Value {
    let mut input = Value::Object(game.map(|game| game.input.clone()).unwrap_or_default());
    lay_over(&mut input, &Value::Object(over.clone()));
    input["players"] = seats.into();
    input
}
