//! 95% intervals. They use only arithmetic and square roots, which are the same on every target.

use serde::{Deserialize, Serialize};

/// The normal quantile that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// Wilson's interval for a share, which stays sound near 0 and 1.
    pub fn of_share(successes: u64, trials: u64) -> Self {
        if trials == 0 {
            return Self { low: 0.0, high: 1.0 };
        }
        let (hits, n) = (successes as f64, trials as f64);
        let centre = (hits + Z * Z / 2.0) / (n + Z * Z);
        let half = Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
        Self {
            low: if successes == 0 { 0.0 } else { centre - half },
            high: if successes == trials { 1.0 } else { centre + half },
        }
    }

    /// The normal interval for a mean, from the sample's variance.
    pub fn of_mean(mean: f64, variance: f64, trials: u64) -> Self {
        let half = Z * (variance.max(0.0) / trials.max(1) as f64).sqrt();
        Self { low: mean - half, high: mean + half }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Newcombe (1998), "Two-sided confidence intervals for the single proportion", method 3.
    #[test]
    fn wilson_matches_published_intervals() {
        for (successes, trials, low, high) in
            [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)]
        {
            let found = Interval::of_share(successes, trials);
            assert!(
                (found.low - low).abs() < 5e-5 && (found.high - high).abs() < 5e-5,
                "{found:?}"
            );
        }
    }
}
