//! Adds the paths through one round to a game's graph, as they are taken one after another.
//!
//! All the chance between one choice and the next becomes a single node.

use rulepress_dice::{Budget, Enumerator, Ratio};
use rulepress_game::solver::{Graph, Kind, NodeId};
use rulepress_game::{Key, QuickMap};
use rulepress_source::SortShared;
use rulepress_source::diagnostic::Diagnostic;

#[derive(Default)]
pub struct RoundTree {
    pub graph: Graph,
    /// Every position, and every choice within a round.
    pub nodes: QuickMap<Key, NodeId>,
    /// No seat may know what another doesn't.
    pub is_solving: bool,
    /// The position that the round starts from.
    start: NodeId,
    starts_with_choice: bool,
    /// Where chance leads before the first choice.
    opening: Vec<(NodeId, Ratio)>,
    /// The choices of the last path, in order.
    open: Vec<OpenChoice>,
    /// How many of them this path has passed, and how many forks lie behind the last of those.
    passed: usize,
    forks: usize,
}

struct OpenChoice {
    node: NodeId,
    seat: u8,
    /// Where each option that has been explored leads.
    options: Vec<NodeId>,
    /// Where chance leads after the present option.
    following: Vec<(NodeId, Ratio)>,
}

impl RoundTree {
    pub fn new(is_solving: bool) -> Self {
        Self { is_solving, ..Self::default() }
    }

    pub fn begin_round(&mut self, start: NodeId) {
        (self.start, self.starts_with_choice) = (start, false);
    }

    /// The option that this path takes.
    pub fn choose(
        &mut self,
        position: Key,
        seat: usize,
        options: usize,
        path: &mut Enumerator,
        budget: &Budget,
    ) -> Result<usize, Diagnostic> {
        if path.is_on_new_ground() {
            self.close_from(self.passed);
            self.starts_with_choice |= path.depth() == 0;
            let node = if path.depth() == 0 { self.start } else { self.graph.add(Kind::Chance) };
            if path.depth() > 0 {
                self.lead_to(node, path);
            }
            self.nodes.insert(position, node);
            self.open.push(OpenChoice {
                node,
                seat: seat as u8,
                options: Vec::new(),
                following: Vec::new(),
            });
        }
        let place = path.one_of(std::iter::repeat_n(1, options), budget)?;
        if place > self.open[self.passed].options.len() {
            self.close_from(self.passed + 1);
            self.end_option();
        }
        (self.passed, self.forks) = (self.passed + 1, path.depth());
        Ok(place)
    }

    pub fn end_path(&mut self, end: NodeId, path: &Enumerator) {
        self.close_from(self.passed);
        self.lead_to(end, path);
        (self.passed, self.forks) = (0, 0);
    }

    pub fn end_round(&mut self) {
        self.close_from(0);
        if !self.starts_with_choice {
            merge(&mut self.opening);
            self.graph.set(self.start, Kind::Chance, self.opening.drain(..));
        }
    }

    fn lead_to(&mut self, node: NodeId, path: &Enumerator) {
        let edges = self.open.last_mut().map_or(&mut self.opening, |choice| &mut choice.following);
        edges.push((node, path.chance_between(self.forks, path.depth())));
    }

    fn end_option(&mut self) {
        let Some(OpenChoice { options, following, .. }) = self.open.last_mut() else { return };
        merge(following);
        let node =
            if let [(only, _)] = following[..] { only } else { self.graph.add(Kind::Chance) };
        if following.len() > 1 {
            self.graph.set(node, Kind::Chance, following.drain(..));
        }
        following.clear();
        options.push(node);
    }

    fn close_from(&mut self, first: usize) {
        while self.open.len() > first {
            self.end_option();
            if let Some(OpenChoice { node, seat, options, .. }) = self.open.pop() {
                self.graph.set(
                    node,
                    Kind::Choice(seat),
                    options.into_iter().map(|to| (to, Ratio::ONE)),
                );
            }
        }
    }
}

/// Adds up the chances of edges that lead to the same node.
fn merge(edges: &mut Vec<(NodeId, Ratio)>) {
    edges.sort_shared(|a, b| a.0.cmp(&b.0));
    edges.dedup_by(|(node, chance), (kept, sum)| {
        if node == kept {
            *sum = sum.plus(chance);
        }
        node == kept
    });
}
