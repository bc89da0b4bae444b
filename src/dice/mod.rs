//! Dice, and the ways to read them: given, seeded or enumerated. A rule is written once against
//! [`Dice`] and never knows which it has.

mod seeded;
mod story;

use crate::diagnostic::Diagnostic;

pub use seeded::{MAX_SEED, Seeded};
pub use story::{Die, Step, Story};

pub trait Dice {
    /// One die, from 1 to `sides`. The label says what it is rolled for.
    fn roll(&mut self, label: &str, sides: u32) -> Result<u32, Diagnostic>;

    /// The total of several dice. The enumerator overrides this to branch on totals, not faces.
    fn sum(&mut self, label: &str, count: u32, sides: u32) -> Result<i64, Diagnostic> {
        (0..count).try_fold(0, |total, _| Ok(total + i64::from(self.roll(label, sides)?)))
    }
}
