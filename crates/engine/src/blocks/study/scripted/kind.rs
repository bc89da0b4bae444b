//! The kinds of study of a game, and the keys that each takes.

use rulepress_source::diagnostic::Diagnostic;

use crate::blocks::Body;
use crate::blocks::kind::SHARED_KEYS;

const KEYS_OF_ALL: [&str; 7] = ["game", "players", "input", "bots", "set", "playtest", "solve"];
/// Those that ask a solved game about some of its positions.
const POSITION_KEYS: [&str; 4] = ["state", "positions", "choices", "dice"];

#[derive(Clone, Copy, PartialEq)]
pub enum StudyKind {
    Batch,
    RoundRobin,
    Playtest,
    Solved,
    BestPlay,
}

impl StudyKind {
    pub fn of(body: &Body) -> Result<Self, Vec<Diagnostic>> {
        let is_on = |key| body.get(key).map_or(Ok(false), |node| node.parse::<bool>());
        Ok(match (is_on("solve")?, is_on("playtest")?, body.get("round_robin")) {
            (true, true, _) => {
                let problem =
                    body.node.near("playtest").error("a study can't both `solve` and `playtest`");
                return Err(problem.hint("make a study for each").into());
            }
            (true, ..) if body.first_of(&POSITION_KEYS).is_some() => Self::BestPlay,
            (true, ..) => Self::Solved,
            (_, true, _) => Self::Playtest,
            (.., Some(_)) => Self::RoundRobin,
            _ => Self::Batch,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Batch => "a batch of games",
            Self::RoundRobin => "a round robin",
            Self::Playtest => "a playtest",
            Self::Solved => "a solved game",
            Self::BestPlay => "a chart of best play",
        }
    }

    fn own_keys(self) -> &'static [&'static str] {
        match self {
            Self::Batch => &[
                "games", "seed", "rotate", "vary", "measures", "compare", "show", "labels",
                "digits",
            ],
            Self::RoundRobin => &["round_robin", "games", "seed", "labels", "digits"],
            Self::Playtest => &["games", "seed", "labels"],
            Self::Solved => &["vary", "compare", "show", "labels", "digits"],
            Self::BestPlay => &["state", "positions", "choices", "dice", "labels", "digits"],
        }
    }

    /// Refuses each key that this kind would ignore.
    pub fn check_keys(self, body: &Body) -> Result<(), Vec<Diagnostic>> {
        let known = [&SHARED_KEYS[..], &KEYS_OF_ALL, self.own_keys()].concat();
        let strays =
            body.node.entries().filter(|(key, it)| !known.contains(key) && !it.value.is_null());
        let problems = strays.map(|(key, node)| {
            let problem = node.error(format!("`{key}` can't go in {}", self.name()));
            problem.at(node.key_span()).hint(self.hint_for(key))
        });
        let problems: Vec<Diagnostic> = problems.collect();
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }

    fn hint_for(self, stray: &str) -> String {
        match (self, stray) {
            (Self::Batch, "measure") => "did you mean `measures`?".to_owned(),
            (Self::Batch, "swap") => "`rotate: true` moves the bots round the seats".to_owned(),
            (Self::Batch, _) if POSITION_KEYS.contains(&stray) => {
                "to ask what is best in a position, give `solve: true` in place of `games`"
                    .to_owned()
            }
            (_, "setup" | "table" | "of" | "sample") => {
                "a game sets itself up: to study one part of it, name that `rule`".to_owned()
            }
            (Self::RoundRobin, "rotate") => {
                "remove it: each pair already plays in both orders".to_owned()
            }
            (Self::Solved | Self::BestPlay, "games" | "seed") => {
                "remove it: solving is exact, and plays no games".to_owned()
            }
            _ => {
                let keys = KEYS_OF_ALL[..5].iter().chain(self.own_keys());
                let keys: Vec<String> = keys.map(|key| format!("`{key}`")).collect();
                format!("remove it: {} takes {}", self.name(), keys.join(", "))
            }
        }
    }
}
