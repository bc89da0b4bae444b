//! Finds every position of a game, by taking every path through each of its rounds.
//!
//! A round is run straight from its state. Once a `repeat` is done, the code around it is run again
//! along the path that led into it, and goes on from there.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::Dynamic;
use rulepress_dice::{Budget, Cutoff, Enumerator, Outcome, Story};
use rulepress_game::solver::{Kind, NodeId, Solution};
use rulepress_game::table::{Change, Table};
use rulepress_game::{Key, Luck, QuickMap, Seats};
use rulepress_source::CollectOrdered;
use rulepress_source::diagnostic::Diagnostic;

use super::asking::{Answer, Ask};
use super::bots::Bot;
use super::history::{Cue, Round};
use super::setting::Setting;
use super::tree::RoundTree;
use super::{Mode, Play, Stop, keys};
use crate::library::Library;
use crate::meter;
use crate::recording::DataReads;
use crate::session::{Reading, Session, is_done};

const MAX_POSITIONS: usize = 3_000_000;
const MAX_BYTES: u64 = 2 << 30;
const PATHS_BETWEEN_CHECKS: u64 = 1024;
const STEPS_PER_PATH: u64 = 15;

pub struct Explored {
    pub solution: Solution,
    pub nodes: QuickMap<Key, NodeId>,
    /// Each way into a `repeat`: its rule, and its key.
    pub repeats: Vec<(String, Key)>,
    /// The first state of the first of them.
    pub first_state: Option<Dynamic>,
    /// What each end counts as, if outcomes were asked for.
    pub outcomes: BTreeMap<NodeId, Outcome>,
}

/// The start of the game, of a round, or of what follows a `repeat`.
#[derive(Clone)]
struct Position {
    node: NodeId,
    key: Key,
    /// By its place among the entries. None at the start of the game.
    entry: Option<usize>,
    state: Dynamic,
    table: Table,
}

/// One way into a `repeat`.
struct Entry {
    rule: String,
    key: Key,
    from: Position,
    cues: Vec<Cue>,
}

pub type OutcomeOf<'a> = &'a dyn Fn(&Dynamic) -> Result<Outcome, Diagnostic>;

struct Explorer<'a> {
    session: &'a Session,
    setting: &'a Setting,
    /// None if only winning matters.
    outcome_of: Option<OutcomeOf<'a>>,
    progress: &'a dyn Fn(u64),
    entries: Vec<Entry>,
    /// Each with what it holds in memory.
    waiting: Vec<(Position, u64)>,
    held: u64,
    paths: u64,
    first_state: Option<Dynamic>,
    ends: BTreeMap<(u8, Option<Outcome>), NodeId>,
}

pub fn unsolvable(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("this game can't be solved: {why}"))
        .hint("best play needs one seat, or two opposed of which neither knows what the other doesn't")
        .hint("measure it with the `search` bot, in `batch` or `playtest`")
}

impl Library {
    pub(super) fn solve(
        self: &Arc<Self>,
        setting: &Arc<Setting>,
        progress: &dyn Fn(u64),
    ) -> Result<Explored, Diagnostic> {
        let session = Session::open(self, Budget::for_solving(), Reading::NoDice, Story::silent());
        session.explore(setting, None, progress)
    }
}

impl Session {
    pub(super) fn explore(
        &self,
        setting: &Arc<Setting>,
        outcome_of: Option<OutcomeOf>,
        progress: &dyn Fn(u64),
    ) -> Result<Explored, Diagnostic> {
        let is_solving = outcome_of.is_none() || setting.bots.iter().any(Bot::is_taken_for_best);
        if is_solving && setting.seats() > 2 {
            return Err(unsolvable(format!("it has {} seats", setting.seats())));
        }
        let tree = Mode::Exploring(Box::new(RoundTree::new(is_solving)));
        let mut play = Play::new(setting, tree, Luck { seed: 0, stream: 0 });
        play.history.is_kept = true;
        let mut explorer = Explorer {
            session: self,
            setting,
            outcome_of,
            progress,
            entries: Vec::new(),
            waiting: Vec::new(),
            held: 0,
            paths: 0,
            first_state: None,
            ends: BTreeMap::new(),
        };
        let dice =
            self.reading.replace(Reading::Enumerated(Box::new(Enumerator::new(Cutoff::Counted))));
        let steps = self.path_steps.get();
        let (explored, mut play) = self.within(play, || explorer.explore_all());
        self.path_steps.set(steps);
        self.reading.replace(dice);
        let RoundTree { graph, nodes, .. } = std::mem::take(play.as_tree());
        explored.map_err(|problem| match self.budget.is_exhausted() && outcome_of.is_none() {
            true => too_large(&problem.message, nodes.len())
                .at(self.library.span_of_rule(&setting.rule)),
            false => problem.called_from(self.library.span_of_rule(&setting.rule), "in this game"),
        })?;
        let outcomes =
            explorer.ends.into_iter().filter_map(|((_, outcome), node)| Some((node, outcome?)));
        Ok(Explored {
            repeats: explorer.entries.into_iter().map(|entry| (entry.rule, entry.key)).collect(),
            first_state: explorer.first_state,
            outcomes: outcomes.collect_ordered(),
            solution: graph.solve(setting.seats()),
            nodes,
        })
    }

    pub(super) fn answer_each_way(&self, play: &mut Play, ask: &Ask) -> Result<Answer, Diagnostic> {
        let (options, position) = (ask.options.len(), play.position.unwrap_or_default());
        let place = match play.setting.bots.get(ask.seat) {
            _ if ask.is_lone() => 0,
            None => {
                let message =
                    format!("the rule asks “{}”, and its odds depend on who answers", ask.label);
                return Err(Diagnostic::error(message)
                    .hint("name `bots`, as in `bots: random` or `--bots best,random`"));
            }
            Some(Bot::Own { rule, .. }) => return Ok(Answer::FromRule(rule.clone())),
            Some(Bot::Random) => {
                self.on_path(|path| path.one_of(std::iter::repeat_n(1, options), &self.budget))?
            }
            Some(_) if play.table.has_unseen_card => {
                return Err(unsolvable(
                    "a card is moved that no seat sees, so nobody knows what is left",
                ));
            }
            Some(_) => self.on_path(|path| {
                play.as_tree().choose(position, ask.seat, options, path, &self.budget)
            })?,
        };
        Ok(Answer::Place(place))
    }
}

impl Play {
    fn as_tree(&mut self) -> &mut RoundTree {
        let Mode::Exploring(tree) = &mut self.mode else { unreachable!("a play keeps its mode") };
        tree
    }

    pub(super) fn is_solving(&self) -> bool {
        matches!(&self.mode, Mode::Exploring(tree) if tree.is_solving)
    }

    pub(super) fn check_nothing_is_private(&self, change: &Change) -> Result<(), Diagnostic> {
        let (pile, seen_by) = match change {
            Change::Show { pile, seen_by, .. } => (*pile, *seen_by),
            Change::Make { cards, .. } if cards.is_empty() => return Ok(()),
            Change::Make { pile, .. }
            | Change::Put { pile, .. }
            | Change::Shuffle { pile }
            | Change::Move { to: pile, .. } => (*pile, self.table.seen_by(*pile)),
        };
        if !self.is_solving() || seen_by == Seats::ALL || seen_by == Seats::NONE {
            return Ok(());
        }
        Err(unsolvable(format!("only one seat sees what is in {}", self.table.place(pile))))
    }
}

fn too_large(cause: &str, positions: usize) -> Diagnostic {
    Diagnostic::error(format!("this game is too large to solve: after {positions} positions, {cause}"))
        .hint("write its turns as a `repeat`, with no count of rounds or log in the state, so that equal positions merge")
        .hint("or solve a smaller game through its input, or measure this one with the `search` bot")
}

impl Explorer<'_> {
    fn explore_all(&mut self) -> Result<(), Diagnostic> {
        let (key, table) = (Key::default(), Table::new(self.setting.seats()));
        self.node_of(Position { node: 0, key, entry: None, state: Dynamic::UNIT, table })?;
        while let Some((position, bytes)) = self.waiting.pop() {
            self.held -= bytes;
            self.explore(position)?;
        }
        Ok(())
    }

    fn explore(&mut self, position: Position) -> Result<(), Diagnostic> {
        let (session, node) = (self.session, position.node);
        DataReads::note(|reads| reads.add_whole(&position.state));
        let (from, cues) = match position.entry.map(|entry| &self.entries[entry]) {
            Some(entry) if is_done(&entry.rule, &position.state)? => {
                let (rule, Position { state, table, .. }) =
                    (Key::of(entry.rule.as_bytes()), position);
                let end = Cue::Round(Arc::new(Round { rule, state, table, changes: 0 }));
                (entry.from.clone(), entry.cues.iter().cloned().chain([end]).collect())
            }
            _ => (position, Vec::new()),
        };
        let known = cues.len();
        session.play().map(|mut play| {
            play.history.cues = cues;
            play.as_tree().begin_round(node);
        })?;
        loop {
            let end = self.take_path(&from, known)?;
            let has_more = session.on_path(|path| {
                session.play()?.as_tree().end_path(end, path);
                path.advance(&session.budget)
            })?;
            if !has_more {
                return session.play().map(|mut play| play.as_tree().end_round());
            }
        }
    }

    /// Gives the node that it ends at. The first `known` cues lead up to what is being explored.
    fn take_path(&mut self, from: &Position, known: usize) -> Result<NodeId, Diagnostic> {
        let session = self.session;
        self.check_size()?;
        session.budget.spend(STEPS_PER_PATH + known as u64 + from.table.size() as u64 / 4)?;
        session.path_steps.set(0);
        let mut play = session.play()?;
        play.history.go_back_to(known);
        play.restart(from.table.clone());
        play.position = Some(from.key);
        let state = || if self.setting.has_own_bot() { from.state.clone() } else { Dynamic::UNIT };
        play.states.extend(from.entry.map(|_| state()));
        drop(play);
        let result = match from.entry {
            Some(entry) => session.call(&self.entries[entry].rule, &from.state),
            None => session.begin(),
        };
        let stop = session.play()?.stop.take();
        match (result, stop, from.entry) {
            (Ok(state), _, Some(entry)) => self.position_in(entry, state),
            (Ok(result), _, None) => self.end_with(&result),
            (_, Some(Stop::Repeat(rule, state)), _) => self.enter(rule, state, from),
            (Err(problem), ..) => Err(problem),
        }
    }

    fn enter(
        &mut self,
        rule: String,
        state: Dynamic,
        from: &Position,
    ) -> Result<NodeId, Diagnostic> {
        self.session.library.rule(&rule)?;
        let play = self.session.play()?;
        let key = play.position.unwrap_or_default().then(Key::of(rule.as_bytes()));
        let cues = play.history.cues.clone();
        drop(play);
        self.held += weight_of(from)? + 64 * cues.len() as u64;
        self.first_state.get_or_insert_with(|| state.clone());
        self.entries.push(Entry { rule, key, from: from.clone(), cues });
        self.position_in(self.entries.len() - 1, state)
    }

    fn position_in(&mut self, entry: usize, state: Dynamic) -> Result<NodeId, Diagnostic> {
        let mut play = self.session.play()?;
        let key = keys::of_position(self.entries[entry].key, &state, &play.table);
        if let Some(&node) = play.as_tree().nodes.get(&key) {
            return Ok(node);
        }
        let table = play.table.clone();
        drop(play);
        self.node_of(Position { node: 0, key, entry: Some(entry), state, table })
    }

    /// Gives a new position its node, and leaves it to be explored.
    fn node_of(&mut self, position: Position) -> Result<NodeId, Diagnostic> {
        let (mut play, bytes) = (self.session.play()?, weight_of(&position)?);
        let node = play.as_tree().graph.add(Kind::Chance);
        play.as_tree().nodes.insert(position.key, node);
        self.session.budget.spend(meter::steps_for(bytes) / 4)?;
        self.held += bytes;
        self.waiting.push((Position { node, ..position }, bytes));
        Ok(node)
    }

    fn end_with(&mut self, result: &Dynamic) -> Result<NodeId, Diagnostic> {
        let outcome = self.outcome_of.map(|outcome_of| outcome_of(result)).transpose()?;
        let mut play = self.session.play()?;
        let winners = play.is_solving().then(|| self.session.winners_of(self.setting, result));
        let halves = match winners.transpose()?.as_deref() {
            Some([0]) => 2,
            Some([]) => u8::from(self.setting.seats() == 2),
            Some([_]) | None => 0,
            Some(_) => return Err(unsolvable("its seats can share a win")),
        };
        let add = || play.as_tree().graph.add(Kind::End(halves));
        Ok(*self.ends.entry((halves, outcome)).or_insert_with(add))
    }

    fn check_size(&mut self) -> Result<(), Diagnostic> {
        self.paths += 1;
        if !self.paths.is_multiple_of(PATHS_BETWEEN_CHECKS) {
            return Ok(());
        }
        let mut play = self.session.play()?;
        let (positions, bytes) = (play.as_tree().nodes.len(), play.as_tree().graph.bytes());
        (self.progress)(positions as u64);
        if positions > MAX_POSITIONS {
            return Err(too_large(
                &format!("it has passed the limit of {MAX_POSITIONS}"),
                positions,
            ));
        }
        if bytes + self.held > MAX_BYTES {
            return Err(too_large(
                &format!("it needs more than {} GB", MAX_BYTES >> 30),
                positions,
            ));
        }
        Ok(())
    }
}

/// What it holds in memory, roughly.
fn weight_of(position: &Position) -> Result<u64, Diagnostic> {
    Ok(128 + meter::weigh(&position.state)? + 48 * position.table.size() as u64)
}
