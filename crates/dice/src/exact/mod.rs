//! The enumerated reading: whole-number weights, and the right algorithm for each shape of roll.
//!
//! Every function charges the budget before it works, by the size of the numbers involved.

mod chain;
mod counts;
mod enumerator;
mod keep;
mod ratio;
mod sums;
mod symbols;
mod weights;

pub use chain::{Ending, absorb};
pub use enumerator::Enumerator;
pub use keep::{Pile, RankedFace, keep_first, keep_from_piles};
pub use ratio::{Ratio, Reducer, quotient, share};
pub use sums::{Sums, convolve, gather, power};
pub(super) use weights::price;
pub use weights::{MAX_OUTCOMES, Mixture, Weights, binomial, bits};

/// Whether to count the ways in which a die explodes as often as it may. Without them the weights
/// fall short of their total, and what is missing is the chance of reaching the cutoff.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cutoff {
    Counted,
    LeftOut,
}
