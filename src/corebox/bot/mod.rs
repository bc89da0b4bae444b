//! Bots. Each is a function from a game to a choice: a game holds no dice, so none can cheat.

pub mod baseline;

use serde::{Deserialize, Serialize};

use super::choice::Choice;
use super::game::Game;

/// What must be said wherever the baseline bot's results are shown.
pub const BASELINE_WARNING: &str = "The baseline bot is there to exercise the engine, not to play \
    well. Its results settle no question of balance: not whether the Core is the best target, not \
    whether Light mechs are too good in melee, and not how twin weapons, a two-handed weapon, and \
    weapon and shield compare.";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bot {
    Baseline,
    Random,
}

impl Bot {
    pub const ALL: [Self; 2] = [Self::Baseline, Self::Random];

    pub fn name(self) -> &'static str {
        match self {
            Self::Baseline => "baseline",
            Self::Random => "random",
        }
    }

    /// Raise a bot's version whenever it would choose differently.
    pub fn version(self) -> u64 {
        match self {
            Self::Baseline | Self::Random => 1,
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Baseline => {
                "Closes or shoots as its kit suits, aims at the Core, and parries all it can."
            }
            Self::Random => "Picks any kind of legal choice, then any choice of that kind.",
        }
    }

    /// A legal choice in a game that is not over. `whim` is all the randomness that a bot gets: a
    /// number that is fresh for each decision and tells nothing of the dice.
    pub fn choose(self, game: &Game, whim: u64) -> Choice {
        match self {
            Self::Baseline => baseline::choose(game),
            Self::Random => at_random(game.choices(), whim),
        }
    }
}

/// The warning that results of these bots must carry, if any.
pub fn warning(bots: &[Bot]) -> Option<&'static str> {
    bots.contains(&Bot::Baseline).then_some(BASELINE_WARNING)
}

/// Choosing the kind first keeps the many hexes to move to from crowding out every attack.
fn at_random(mut choices: Vec<Choice>, whim: u64) -> Choice {
    let mut kinds = Vec::new();
    for kind in choices.iter().map(std::mem::discriminant) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    let kind = kinds[(whim >> 32) as usize % kinds.len()];
    choices.retain(|choice| std::mem::discriminant(choice) == kind);
    choices[whim as u32 as usize % choices.len()]
}
