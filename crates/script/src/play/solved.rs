//! A solved game: its value, and what is best in a position.

use std::sync::Arc;

use rulepress_dice::{Budget, Story, Throw};
use rulepress_game::Key;
use rulepress_game::solver::{Kind, NodeId};
use rulepress_game::table::Table;
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::{Document, Node};
use serde_json::{Value, json};

use super::exploring::Explored;
use super::given::GivenChoices;
use super::setting::Setting;
use super::{Play, Real, Stop, keys};
use crate::library::Library;
use crate::session::{Reading, Session};
use crate::value::{from_json, to_json};

pub struct SolvedGame {
    pub(super) library: Arc<Library>,
    /// With no bots, so that a run stops at the first choice that isn't given.
    pub(super) unplayed: Arc<Setting>,
    pub(super) explored: Explored,
}

impl SolvedGame {
    pub fn to_json(&self) -> Value {
        let Explored { solution, nodes, .. } = &self.explored;
        let (bounds, fraction) = (solution.bounds(0), solution.fraction());
        json!({
            "value": fraction.as_ref().map_or(bounds.middle(), |exact| exact.to_f64()),
            "error": if fraction.is_some() { bounds.error().min(f64::EPSILON) } else { bounds.error() },
            "positions": nodes.len(),
            "fraction": fraction.map(|exact| exact.to_string()),
        })
    }

    /// As an example of what [`Self::advise`] takes.
    pub fn first_state(&self) -> Option<Value> {
        to_json(self.explored.first_state.as_ref()?).ok()
    }

    /// What each option is worth at the first choice that isn't given, starting from a `repeat`'s
    /// state or else from the beginning. None if play never gets there.
    pub fn advise(
        &self,
        state: Option<&Value>,
        choices: Option<&Node>,
        throw: &Throw,
    ) -> Result<Option<Value>, Diagnostic> {
        let no_choices = Document::from(json!([]));
        let given = Some(GivenChoices::read(choices.unwrap_or(&no_choices.root())));
        let (reading, luck) = Reading::of(throw);
        let mut play = Play::real(&self.unplayed, Real { given, ..Real::default() }, luck);
        play.position = Some(Key::default());
        let session = Session::open(&self.library, Budget::for_run(), reading, Story::silent());
        let (ended, mut play) = match state.map(from_json) {
            None => session.within(play, || session.begin()),
            Some(state) => {
                let bare = Table::new(self.unplayed.seats());
                let has_it = |context| {
                    self.explored.nodes.contains_key(&keys::of_position(context, &state, &bare))
                };
                let Some((rule, context)) =
                    self.explored.repeats.iter().find(|(_, key)| has_it(*key))
                else {
                    return Ok(None);
                };
                session.within(play, || session.play_rounds(rule, state.clone(), Some(*context)))
            }
        };
        let Some(Stop::Waiting { seat, label, options }) = play.stop.take() else {
            return ended.and_then(|_| play.finish_choices()).map(|()| None);
        };
        session.finish_dice()?;
        let Some(&node) = play.position.and_then(|key| self.explored.nodes.get(&key)) else {
            return Ok(None);
        };
        if !matches!(self.explored.solution.graph.kind(node), Kind::Choice(_)) {
            return Err(Diagnostic::error(format!(
                "seat {seat} is to choose there, and a fixed bot plays it"
            ))
            .hint("give its choice too, or solve with `best` in that seat"));
        }
        Ok(Some(self.worth_of_options(node, seat, &label, &options)))
    }

    /// Values are the chooser's own chances.
    fn worth_of_options(&self, node: NodeId, seat: usize, label: &str, options: &[Value]) -> Value {
        let solution = &self.explored.solution;
        let worth = |node| {
            if seat == 0 {
                solution.bounds(node).middle()
            } else {
                1.0 - solution.bounds(node).middle()
            }
        };
        let best: Vec<usize> = solution.best_options(node).map(|(place, _)| place).collect();
        let each = options.iter().zip(solution.graph.targets(node)).enumerate().map(
            |(place, (option, to))| {
                let is_best = best.contains(&place);
                let cost = if is_best { 0.0 } else { worth(node) - worth(to) };
                json!({"option": option, "value": worth(to), "cost": cost, "best": is_best})
            },
        );
        json!({
            "seat": seat, "who": self.unplayed.names[seat], "label": label, "value": worth(node),
            "best": options.get(solution.choice(node)), "options": each.collect::<Value>(),
        })
    }
}
