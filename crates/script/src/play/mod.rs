//! Rules that ask for choices or use the table, and the games that are made of them.
//!
//! Rhai can't be paused. So bots answer from inside `choose`, and whatever must look at another way
//! that a game could go runs its rule again: `search` in a playout, and the solver on each path.

mod asking;
mod batches;
mod boards;
mod bots;
mod card_texts;
mod checkpoint;
mod counters;
mod exploring;
mod given;
mod history;
mod keys;
mod live;
mod matches;
mod piles;
mod places;
mod playing;
mod playtest;
mod questions;
mod replays;
mod results;
mod rounds;
mod scene;
mod search;
mod setting;
mod solved;
mod start;
mod starting_table;
mod telling;
mod tree;
mod watch;

use std::cell::RefMut;
use std::sync::Arc;

use rhai::{Dynamic, Engine};
use rulepress_game::table::Table;
use rulepress_game::{Key, Luck};
use rulepress_source::diagnostic::Diagnostic;
use serde_json::Value;

use crate::session::Session;
use card_texts::CardTexts;
use given::GivenChoices;
use history::History;
use live::Live;
use search::{Playout, SearchEffort};
use setting::Setting;
use tree::RoundTree;
use watch::Watch;

pub use live::{LiveGame, Moves};
pub use matches::{MatchSettings, ScriptedMatch};
pub(crate) use playing::{Calls, is_call};
pub use playtest::Playtest;
pub use questions::Tables;
pub use replays::{SavedGame, is_script_replay};
pub use scene::SCENE_KEYS;
pub(crate) use scene::Scene;
pub use setting::lay_over;
pub use solved::SolvedGame;

/// Raise this whenever a seed would give another deal, or a stock bot another choice.
pub const GAMES_VERSION: u64 = 1;

pub(crate) fn register(engine: &mut Engine) {
    asking::register(engine);
    piles::register(engine);
    counters::register(engine);
    boards::register(engine);
}

/// One run of a rule that plays.
pub(crate) struct Play {
    setting: Arc<Setting>,
    mode: Mode,
    access: Access,
    table: Table,
    /// The table as the rule found it, if the run is told.
    table_before: Option<Table>,
    luck: Luck,
    /// How many cards chance has picked from each pile.
    dealt: Vec<u64>,
    history: History,
    /// Where a solved game has this moment. It is kept up only if something will look it up.
    position: Option<Key>,
    /// Of each open `repeat`, as its round began. They are `()` unless a rule will be shown one.
    states: Vec<Dynamic>,
    rounds: usize,
    /// Lone options count too, so that a bot's luck says nothing of other seats' options.
    choices: u64,
    texts: CardTexts,
    stop: Option<Stop>,
}

enum Mode {
    Real(Box<Real>),
    Playout(Box<Playout>),
    /// Every path is taken in turn, for exact odds or best play.
    Exploring(Box<RoundTree>),
}

#[derive(Default)]
struct Real {
    given: Option<GivenChoices>,
    /// The choices that a replay needs, if one is wanted.
    made: Option<Vec<Value>>,
    watch: Option<Watch>,
    search: SearchEffort,
    live: Option<Box<Live>>,
    /// The position to start from, until the rule has come to it.
    start: Option<Arc<Value>>,
}

/// What the running code may do with the table.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Full,
    /// A packet's bot reads what its seat sees.
    Bot(usize),
    /// A `score` rule reads all of a table that `search` has made up.
    Score,
}

/// Why a run was ended early, where the error alone doesn't say.
enum Stop {
    /// A playout's deal doesn't fit what its seat has seen.
    Rejected,
    /// A playout has gone far enough, and is worth this to each seat if that is known.
    CutShort(Option<Vec<f64>>),
    /// A playout has shown a fault in the script that no deal excuses.
    Fault,
    /// A path has come to a `repeat`, whose rounds are explored as positions.
    Repeat(String, Dynamic),
    /// The given choices have run out.
    Waiting { seat: usize, label: String, options: Vec<Value> },
}

impl Play {
    fn new(setting: &Arc<Setting>, mode: Mode, luck: Luck) -> Box<Self> {
        Box::new(Self {
            setting: setting.clone(),
            mode,
            access: Access::Full,
            table: Table::new(setting.seats()),
            table_before: None,
            luck,
            dealt: Vec::new(),
            history: History::default(),
            position: None,
            states: Vec::new(),
            rounds: 0,
            choices: 0,
            texts: CardTexts::default(),
            stop: None,
        })
    }

    /// It keeps only what its bots need.
    fn real(setting: &Arc<Setting>, real: Real, luck: Luck) -> Box<Self> {
        let mut play = Self::new(setting, Mode::Real(Box::new(real)), luck);
        play.history.is_kept = setting.has_search();
        play.position = setting.has_best().then(Key::default);
        play
    }

    /// Back to the start, for another run in the same mode.
    fn restart(&mut self, table: Table) {
        (self.table, self.access, self.stop) = (table, Access::Full, None);
        self.history.at = 0;
        self.dealt.clear();
        self.states.clear();
    }

    fn as_real(&mut self) -> Option<&mut Real> {
        if let Mode::Real(real) = &mut self.mode { Some(real) } else { None }
    }

    /// The error carries the run out through the script.
    fn stop(&mut self, why: Stop) -> Diagnostic {
        self.stop = Some(why);
        Diagnostic::error("the run was stopped")
    }

    fn fail(&mut self, problem: Diagnostic) -> Diagnostic {
        self.stop = Some(Stop::Fault);
        problem
    }

    fn seat(&self, seat: &Dynamic) -> Result<usize, Diagnostic> {
        let count = self.table.seats;
        let number = seat.as_int().ok().and_then(|seat| usize::try_from(seat).ok());
        number.filter(|&seat| seat < count).ok_or_else(|| {
            let message = match seat.is_int() {
                true => format!("there is no seat {seat}"),
                false => format!("a seat is a whole number, not {}", crate::value::kind(seat)),
            };
            Diagnostic::error(message).hint(match count {
                1 => "the only seat is 0".to_owned(),
                _ => format!("with {count} players the seats are 0 to {}", count - 1),
            })
        })
    }

    /// `act` is what only a game's own rules may do.
    #[inline]
    fn allow(&self, act: &str) -> Result<(), Diagnostic> {
        let (who, hint) = match self.access {
            Access::Full => return Ok(()),
            Access::Bot(_) => {
                ("a bot", "a bot only looks at the table, and gives one of its options")
            }
            Access::Score => ("a `score` rule", "it only looks at the table, and gives a list"),
        };
        Err(Diagnostic::error(format!("{who} can't {act}")).hint(hint))
    }
}

impl Session {
    pub(crate) fn is_playing(&self) -> bool {
        self.play.borrow().is_some()
    }

    /// Don't hold it while a rule runs.
    #[inline]
    fn play(&self) -> Result<RefMut<'_, Play>, Diagnostic> {
        RefMut::filter_map(self.play.borrow_mut(), Option::as_deref_mut).map_err(|_| {
            Diagnostic::error("a choice or the table is reached through a name that is worked out")
                .hint("call the function that does this by its own name")
        })
    }

    /// Does some work in a play, and gives that play back as the work left it.
    fn within<T>(&self, play: Box<Play>, work: impl FnOnce() -> T) -> (T, Box<Play>) {
        let outer = self.play.replace(Some(play));
        let done = work();
        (done, self.play.replace(outer).expect("whatever takes a play puts it back"))
    }
}
