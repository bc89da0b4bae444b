//! Rules written in Rhai, and the inline expressions of pages.

mod arithmetic;
mod calls;
mod cells;
#[cfg(test)]
mod definitions;
mod depth;
mod effects;
mod enumerate;
mod expression;
mod failure;
mod fields;
mod interpreter;
mod item_closure;
mod key_order;
mod library;
mod lookup;
mod lost_changes;
mod mentions;
mod meter;
mod numerals;
mod numeric_text;
mod odds;
mod operation;
mod operators;
mod part;
mod play;
mod program;
mod prose;
mod question;
mod random_tables;
mod reach;
mod reads;
mod recording;
mod rewrite;
mod rows;
mod script;
mod session;
mod solved;
mod store;
mod survey;
mod symbols;
mod syntax;
mod value;
mod wanted;

use serde_json::Value;

use rulepress_dice::{Dice, Story};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::Node;

pub use expression::{Bindings, Computed, names_in, plain_data_path};
pub use library::{Library, Run};
pub use mentions::{Mentions, without_comments};
pub use play::{
    GAMES_VERSION, LiveGame, MatchSettings, Moves, Playtest, SCENE_KEYS, SavedGame, ScriptedMatch,
    SolvedGame, Tables, is_script_replay, lay_over,
};
pub use prose::{shown_text, text_of};
pub use question::Question;
pub use reach::Reach;
pub use reads::Reads;
pub use recording::{DataReads, Finding, PathStep};
pub use rulepress_source::numbers::{fixed, percent};

/// Rules written in Rust. For exact odds a rule is run again for each way that its dice can fall,
/// so it must depend on nothing but its input and its dice.
pub trait NativeRules: Send + Sync {
    fn names(&self) -> &[&'static str];

    fn run(
        &self,
        rule: &str,
        input: &Node,
        dice: &mut dyn Dice,
        story: &mut Story,
    ) -> Result<Value, Diagnostic>;
}
