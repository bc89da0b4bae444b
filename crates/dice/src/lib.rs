//! Dice, and the ways to read them: given, seeded or enumerated. A rule is written once against
//! [`Dice`] and never knows which it has.

mod allowance;
mod budget;
mod custom;
mod distribution;
mod exact;
mod given;
mod hand;
mod notation;
mod outcome;
mod random_table;
mod seeded;
mod story;
mod throw;

use rulepress_source::diagnostic::Diagnostic;

pub use allowance::Allowance;
pub use budget::{Budget, MAX_RUN_STEPS, endless_run};
pub use custom::{
    BLANK, CustomDice, CustomDie, DICE_FILE, Face, NUMBER, Pool, key_of, symbols_text,
};
pub use distribution::{Chance, Distribution};
pub use exact::{Cutoff, Ending, Enumerator, MAX_OUTCOMES, Mixture, Ratio, Weights, absorb};
pub use given::Given;
pub use hand::{Deck, Handful};
pub use notation::Notation;
pub use outcome::Outcome;
pub use random_table::{DieHeading, RandomTable, Ranges, Rolling, TableRows, dice_in};
pub use seeded::{DICE_VERSION, MAX_SEED, Seeded};
pub use story::{CustomFace, Die, Event, Step, Story};
pub use throw::Throw;

/// The most dice in one pool, before explosions, and the most cards in one draw.
pub const MAX_DICE: i64 = 10_000;
/// The most sides on a die, and the most cards in a deck.
pub const MAX_SIDES: i64 = 1_000_000;

pub trait Dice {
    /// One die, from 1 to `sides`. The label says what it is rolled for.
    fn roll(&mut self, label: &str, sides: u32) -> Result<u32, Diagnostic>;

    /// The total of several dice. The enumerator overrides this to branch on totals, not faces.
    fn sum(&mut self, label: &str, count: u32, sides: u32) -> Result<i64, Diagnostic> {
        (0..count).try_fold(0, |total, _| Ok(total + i64::from(self.roll(label, sides)?)))
    }

    /// One die that matters only by which of the ascending `starts` it reaches. The enumerator
    /// overrides this to branch on bands, and gives the lowest face of each.
    #[inline]
    fn banded(&mut self, label: &str, sides: u32, _starts: &[i32]) -> Result<u32, Diagnostic> {
        self.roll(label, sides)
    }

    /// One Fudge die: -1, 0 or 1.
    fn fudge(&mut self, label: &str) -> Result<i64, Diagnostic> {
        Ok(i64::from(self.roll(label, 3)?) - 2)
    }

    /// One die with faces of its own, as an index into them. There is at least one.
    fn listed(&mut self, label: &str, faces: &[i64]) -> Result<usize, Diagnostic> {
        Ok(self.roll(label, faces.len() as u32)? as usize - 1)
    }

    /// One of a packet's own dice, as an index into its sides.
    fn custom(&mut self, label: &str, dice: &CustomDice, die: usize) -> Result<usize, Diagnostic> {
        Ok(self.roll(label, dice.dice[die].sides.len() as u32)? as usize - 1)
    }

    /// One card, as an index into the kinds and how many of each are left. Some card is left.
    fn card(&mut self, label: &str, left: &[(String, u32)]) -> Result<usize, Diagnostic> {
        let place = self.roll(label, left.iter().map(|(_, count)| count).sum())?;
        let mut passed = 0;
        let before = left.iter().take_while(|(_, count)| {
            passed += count;
            passed < place
        });
        Ok(before.count())
    }
}

fn checked_count(count: i64) -> Result<u32, Diagnostic> {
    match count {
        0..=MAX_DICE => Ok(count as u32),
        ..0 => Err(Diagnostic::error(format!("{count} dice can't be rolled"))
            .hint("add every modifier first, then keep the number of dice at 0 or more")),
        _ => Err(Diagnostic::error(format!("{count} dice are more than a pool may hold"))
            .hint(format!("roll at most {MAX_DICE} dice at once"))),
    }
}

fn checked_sides(sides: i64) -> Result<u32, Diagnostic> {
    match sides {
        1..=MAX_SIDES => Ok(sides as u32),
        _ => Err(Diagnostic::error(format!("a die can't have {sides} sides"))
            .hint(format!("give it from 1 to {MAX_SIDES} sides"))),
    }
}
