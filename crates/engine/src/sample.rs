//! Odds estimated from seeded samples, for a question too large to answer exactly.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};

use rulepress_dice::{Chance, Distribution, MAX_OUTCOMES, Outcome, Throw};
use rulepress_game::Interval;
use rulepress_script::{Library, Question};
use rulepress_source::diagnostic::Diagnostic;

pub const MAX_SAMPLES: u64 = 10_000_000;
const SAMPLES_PER_PART: u64 = 1000;

/// How many samples to take from which seed. Sample *i* uses stream *i*.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    samples: u64,
    seed: u64,
}

/// How often each outcome came up in some of the samples.
#[derive(Debug, Default)]
pub struct Counts(BTreeMap<Outcome, u64>);

impl Sampling {
    pub fn new(samples: u64, seed: u64) -> Result<Self, Diagnostic> {
        Throw::from_seed(seed)?;
        if !(1..=MAX_SAMPLES).contains(&samples) {
            return Err(Diagnostic::error(format!("{samples} samples can't be taken"))
                .hint(format!("take from 1 to {MAX_SAMPLES}")));
        }
        Ok(Self { samples, seed })
    }

    /// Runs of samples that can be counted on any threads, in any order.
    pub fn parts(self) -> Vec<Range<u64>> {
        let starts = (0..self.samples).step_by(SAMPLES_PER_PART as usize);
        starts.map(|start| start..self.samples.min(start + SAMPLES_PER_PART)).collect()
    }

    pub fn count(
        self,
        library: &Arc<Library>,
        question: &Question,
        part: Range<u64>,
    ) -> Result<Counts, Diagnostic> {
        let mut counts = Counts::default();
        library.sample(question, self.seed, part, |outcome| counts.add(outcome, 1))?;
        Ok(counts)
    }

    /// Takes the counts of all the parts, added together.
    pub fn estimate(self, counts: Counts) -> Estimate {
        Estimate { distribution: Distribution::sampled(counts.0), seed: self.seed }
    }
}

impl Counts {
    pub fn merge(mut self, other: Self) -> Result<Self, Diagnostic> {
        other.0.into_iter().try_for_each(|(outcome, count)| self.add(outcome, count))?;
        Ok(self)
    }

    fn add(&mut self, outcome: Outcome, count: u64) -> Result<(), Diagnostic> {
        *self.0.entry(outcome).or_default() += count;
        if self.0.len() as u64 > MAX_OUTCOMES {
            let message = format!("the samples have more than {MAX_OUTCOMES} different outcomes");
            return Err(Diagnostic::error(message).hint("round the value, or take fewer samples"));
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub struct Estimate {
    pub distribution: Distribution,
    pub seed: u64,
}

impl Estimate {
    /// The distribution's JSON, with the seed and a 95% interval for each share and the mean.
    pub fn to_json(&self) -> Value {
        let odds = &self.distribution;
        let mut json = odds.to_json();
        for (index, row) in odds.rows().enumerate() {
            json["outcomes"][index]["interval"] = json!(share_interval(odds, &row.exactly));
        }
        json["mean_interval"] = json!(mean_interval(odds));
        json["seed"] = self.seed.into();
        json
    }
}

/// Wilson's interval for a sampled chance. An exact one has none.
pub fn share_interval(odds: &Distribution, chance: &Chance) -> Option<Interval> {
    Some(Interval::of_share(chance.count()?, odds.samples()?))
}

/// One sample says nothing of the spread, so it gives no interval for a mean.
pub fn mean_interval(odds: &Distribution) -> Option<Interval> {
    if let Outcome::Flag(_) = odds.max() {
        return share_interval(odds, &odds.exactly(&Outcome::Flag(true)));
    }
    let samples = odds.samples().filter(|&samples| samples > 1)?;
    let spread = odds.spread()?;
    let variance = spread * spread * samples as f64 / (samples - 1) as f64;
    Some(Interval::of_mean(odds.mean()?, variance, samples))
}
