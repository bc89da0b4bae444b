//! Order statistics: the total of the dice that are kept, without listing the rolls.

use std::collections::BTreeMap;
use std::ops::Range;

use dashu_int::UBig;

use super::{Sums, bits, convolve, gather, price};
use crate::Budget;
use rulepress_source::diagnostic::Diagnostic;

pub struct RankedFace {
    /// What a die that is kept adds to the total.
    pub score: i64,
    pub weight: UBig,
    /// Which of a [`Pile`]'s two sorts of dice can show it.
    pub sort: usize,
}

/// The total of the first `kept` of `count` like dice, ranked in the order of `faces`. At least
/// one die is kept.
///
/// The last die kept shows some face. Then fewer than `kept` dice rank before that face, and the
/// rest of those kept show it, so each face adds one polynomial in the faces before it.
pub fn keep_first(
    faces: &[RankedFace],
    count: u32,
    kept: u32,
    budget: &Budget,
) -> Result<Sums, Diagnostic> {
    let dropped = count - kept;
    let mut later: UBig = faces.iter().map(|face| &face.weight).sum();
    let width = u64::from(count) * bits(&later);
    let each = 4 * price::product(width, width / 4) + 8;
    budget.spend((faces.len() as u64 * u64::from(kept + 1)).saturating_mul(each))?;
    let mut sums = BTreeMap::<i64, UBig>::new();
    for (place, face) in faces.iter().enumerate() {
        let from_here = later.clone();
        later -= &face.weight;
        let before = &faces[..if kept > 1 { place } else { 0 }];
        budget.spend(before.len() as u64)?;
        let before = gather(before.iter().map(|own| (own.score - face.score, own.weight.clone())));

        // With `rest` dice on this face or later ones: `fitting` ways have at most `dropped` on
        // later ones, and `spilling` ways would have one too many if the next die were.
        let mut fitting = from_here.pow(dropped as usize);
        let mut spilling = later.pow(dropped as usize + 1);
        let mut choices = super::binomial(count, dropped);
        let mut total = Sums::new();
        for rest in dropped + 1..=count {
            fitting = fitting * &from_here - &spilling;
            spilling = spilling * &face.weight * rest / (rest - dropped);
            choices = choices * (count - rest + 1) / rest;
            total = convolve(&total, &before, budget)?;
            match total.binary_search_by_key(&0, |(sum, _)| *sum) {
                Ok(index) => total[index].1 += &choices * &fitting,
                Err(index) => total.insert(index, (0, &choices * &fitting)),
            }
        }
        budget.spend(3 * total.len() as u64)?;
        for (sum, weight) in total {
            *sums.entry(sum + i64::from(kept) * face.score).or_default() += weight;
        }
        price::check_size(sums.len() as u64, width)?;
    }
    Ok(sums.into_iter().collect())
}

/// So many dice of each of two sorts, and the places among them, in rank order, that are kept.
pub struct Pile {
    pub dice: [u32; 2],
    pub kept: Range<u32>,
    pub weight: UBig,
}

/// The dice of each sort that show a later face, and how many places to pass over and then keep.
type Progress = ([u32; 2], u32, u32);

/// The total kept from whichever of several piles is rolled. It deals the dice out face by face,
/// which is slower than [`keep_first`] but can keep any places from a pool of any size.
pub fn keep_from_piles(
    faces: &[RankedFace],
    piles: Vec<Pile>,
    budget: &Budget,
) -> Result<Sums, Diagnostic> {
    let mut later = [UBig::ZERO, UBig::ZERO];
    faces.iter().for_each(|face| later[face.sort] += &face.weight);
    let die_width = bits(&later[0]).max(bits(&later[1]));
    let mut open = BTreeMap::<Progress, BTreeMap<i64, UBig>>::new();
    for Pile { dice, kept, weight } in piles {
        let progress = (dice, kept.start, kept.end - kept.start);
        *open.entry(progress).or_default().entry(0).or_default() += weight;
    }
    let mut finished = BTreeMap::<i64, UBig>::new();
    for face in faces {
        later[face.sort] -= &face.weight;
        let mut held = 0;
        for ((dice, pass, keep), sums) in std::mem::take(&mut open) {
            let left = dice[face.sort];
            let width = u64::from(dice[0] + dice[1]) * die_width;
            let widest = sums.values().map(bits).max().unwrap_or(0);
            let each = 8 + sums.len() as u64 * (2 + price::product(width, widest));
            budget.spend(u64::from(left + 1) * (each + price::product(width, width)))?;
            let mut ways = UBig::ONE;
            for shown in 0..=left {
                let mut dice = dice;
                dice[face.sort] -= shown;
                let (passed, taken) = (pass.min(shown), keep.min(shown.saturating_sub(pass)));
                if shown == left || !later[face.sort].is_zero() {
                    let (target, ways) = if taken == keep {
                        let rest = |sort: usize| later[sort].pow(dice[sort] as usize);
                        (&mut finished, &ways * rest(0) * rest(1))
                    } else {
                        (open.entry((dice, pass - passed, keep - taken)).or_default(), ways.clone())
                    };
                    let before = target.len();
                    for (sum, weight) in &sums {
                        let sum = sum + i64::from(taken) * face.score;
                        *target.entry(sum).or_default() += weight * &ways;
                    }
                    held += (target.len() - before) as u64;
                    price::check_size(held, width + widest)?;
                }
                ways = ways * &face.weight * (left - shown) / (shown + 1);
            }
        }
    }
    Ok(gather(finished))
}
