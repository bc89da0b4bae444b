//! What all games share, for any number of seats: their luck, replays, tallies, batches and shards;
//! and for games that are scripts, the table, the search bot's tree and the solver.
//!
//! A game is reached through [`Playable`] and [`Match`] once for a whole game or a run of games,
//! never for a move, so its inner loop costs the same as if it stood alone.

mod batch;
mod declaration;
mod interval;
mod key;
mod luck;
mod measures;
mod pairs;
mod parts;
pub mod playtest;
mod replay;
mod score;
mod search;
mod seats;
mod section;
mod shard;
pub mod solver;
mod summary;
pub mod table;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;

use rulepress_source::diagnostic::Diagnostic;
use serde_json::{Map, Value};

pub use batch::{Batch, CsvRow};
pub use declaration::{Declaration, STOCK_BOTS};
pub use interval::Interval;
pub use key::{Key, Map as QuickMap};
pub use luck::{Luck, Rng};
pub use measures::{Estimate, Measures};
pub use pairs::Pairs;
pub use parts::{Endings, Parts};
pub use replay::{Played, Replay};
pub use score::Score;
pub use search::SearchTree;
pub use seats::{MAX_SEATS, Seat, Seats, bots_by_seat};
pub use section::{Entry, Section};
pub use shard::Shard;
pub use summary::Comparison;
pub use tally::{MAX_GAMES, Tally, Total};

/// Games that can be played by the thousand.
pub trait Playable: Send + Sync {
    /// Plays one game on each of a seed's streams.
    fn play(&self, seed: u64, streams: Range<u64>) -> Result<Tally, Diagnostic>;
}

/// A game that is set up, with a bot in every seat.
pub trait Match: Playable {
    /// As people know what is being played.
    fn title(&self) -> String;

    fn seats(&self) -> Vec<Seat>;

    /// The settings that say what is being played, as reports and shards give them.
    fn settings(&self) -> Map<String, Value>;

    fn rules_version(&self) -> u64;

    /// All the data that its games depend on.
    fn data_used(&self) -> Value;

    /// Plays one game, and keeps its log.
    fn play_logged(&self, luck: Luck) -> Result<Played, Diagnostic>;

    /// What a tally says beyond who won, as keys for a batch's JSON.
    fn findings_json(&self, tally: &Tally) -> Map<String, Value>;

    /// The same as lines of text. A column that a seat's name heads is `width` wide.
    fn findings_text(&self, tally: &Tally, width: usize) -> Vec<String>;

    fn findings_csv(&self, tally: &Tally) -> Vec<CsvRow>;

    /// Whether the bots move round the seats from game to game.
    fn rotates(&self) -> bool {
        false
    }

    /// What must be said wherever these bots' results are shown.
    fn warning(&self) -> Option<&'static str>;
}
