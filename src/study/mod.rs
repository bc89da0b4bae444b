//! From seeds to statistics.

pub mod batch;
pub mod interval;
pub mod kits;
pub mod matchup;
pub mod sample;

/// Raise this whenever a seed would give other faces, or a roll would use them otherwise.
pub const DICE_VERSION: u64 = 1;
