//! Notation to exact weights.

use dashu_int::UBig;

use super::{MAX_EXPLOSIONS, Notation, Operator, Pool, Shape, Sides, Term};
use crate::exact::{
    Cutoff, Mixture, Pile, RankedFace, Sums, Weights, binomial, bits, convolve, gather, keep_first,
    keep_from_piles, power, price,
};
use crate::{Budget, Distribution, Outcome};
use rulepress_source::diagnostic::Diagnostic;

type Totals = Result<Weights<i64>, Diagnostic>;

impl Notation {
    pub fn distribution(&self, budget: &Budget) -> Result<Distribution, Diagnostic> {
        let totals = self.weights(Cutoff::Counted, budget)?;
        let cutoff = match self.explodes() {
            true => self.weights(Cutoff::LeftOut, budget)?.shortfall(),
            false => 0.0,
        };
        distribution_of(totals, cutoff, budget)
    }

    pub(crate) fn weights(&self, cutoff: Cutoff, budget: &Budget) -> Totals {
        Solver { cutoff, budget }.totals(&self.term)
    }

    pub(crate) fn explodes(&self) -> bool {
        self.text.contains('!')
    }
}

pub(super) fn distribution_of(
    totals: Weights<i64>,
    cutoff: f64,
    budget: &Budget,
) -> Result<Distribution, Diagnostic> {
    let entries = totals.entries.into_iter().map(|(total, ways)| (Outcome::Whole(total), ways));
    Distribution::exact(Weights { entries: entries.collect(), total: totals.total }, cutoff, budget)
}

pub(super) struct Solver<'a> {
    pub cutoff: Cutoff,
    pub budget: &'a Budget,
}

impl Solver<'_> {
    pub fn totals(&self, term: &Term) -> Totals {
        match term {
            Term::Number(number) => Ok(Weights::certain(*number)),
            Term::Test(total, test) => {
                Ok(self.totals(total)?.merged(|total| Ok(test.accepts(*total).into()))?.reduced())
            }
            Term::Binary(operator, left, right) => {
                self.combine(*operator, self.totals(left)?, self.totals(right)?)
            }
            Term::Pool(pool) => self.pool(pool),
        }
    }

    fn combine(&self, operator: Operator, left: Weights<i64>, right: Weights<i64>) -> Totals {
        let entries = match operator {
            Operator::Add => convolve(&left.entries, &right.entries, self.budget)?,
            Operator::Subtract => {
                let negated = right.entries.into_iter().rev().map(|(total, ways)| (-total, ways));
                convolve(&left.entries, &negated.collect::<Sums>(), self.budget)?
            }
            Operator::Max | Operator::Min => {
                let count = (left.entries.len() + right.entries.len()) as u64;
                let widths = (bits(&left.total), bits(&right.total));
                self.budget.spend(count * (4 + price::product(widths.0, widths.1)))?;
                let entries = extreme(left.entries, right.entries, operator == Operator::Max);
                price::check_size(entries.len() as u64, widths.0 + widths.1)?;
                entries
            }
            Operator::Multiply | Operator::Divide => {
                let pairs = left.entries.len() as u64 * right.entries.len() as u64;
                let widths = (bits(&left.total), bits(&right.total));
                self.budget.spend(pairs * (4 + price::product(widths.0, widths.1)))?;
                let mut totals = std::collections::BTreeMap::<i64, UBig>::new();
                for (a, x) in &left.entries {
                    for (b, y) in &right.entries {
                        *totals.entry(operator.apply(*a, *b)).or_default() += x * y;
                    }
                    price::check_size(totals.len() as u64, widths.0 + widths.1)?;
                }
                totals.into_iter().collect()
            }
        };
        Ok(Weights { entries, total: left.total * right.total })
    }

    fn pool(&self, pool: &Pool) -> Totals {
        let counts = self.totals(&pool.count)?;
        let (sides, fixed) = match &pool.sides {
            Sides::Numbered(sides) => (self.totals(sides)?, None),
            Sides::Fudge => (Weights::certain(0), Some(Shape::FUDGE)),
            Sides::Listed(faces) => (Weights::certain(0), Some(Shape::listed(faces))),
        };
        let shape = |sides: i64| fixed.unwrap_or(Shape::numbered(sides));
        if counts.total.is_one() && sides.total.is_one() {
            return self.dice(pool, counts.entries[0].0 as u32, shape(sides.entries[0].0));
        }
        let mut mixture = Mixture::default();
        for (count, count_weight) in &counts.entries {
            for (side, side_weight) in &sides.entries {
                let part = self.dice(pool, *count as u32, shape(*side))?;
                let scale = count_weight * side_weight;
                let total = &counts.total * &sides.total * part.total;
                let size = part.entries.len() as u64;
                self.budget.spend(size * (4 + price::product(bits(&total), bits(&scale))))?;
                self.budget.keep(size * (48 + bits(&total) / 8))?;
                for (sum, weight) in part.entries {
                    mixture.add(sum, &(weight * &scale), &total);
                }
            }
        }
        mixture.finish(self.budget)
    }

    fn dice(&self, pool: &Pool, count: u32, shape: Shape) -> Totals {
        let die = self.rerolled(pool, shape)?;
        let explodes = die.entries.iter().any(|(face, _)| pool.explodes(*face, shape));
        if explodes && !pool.compounds() {
            if !pool.keeps.is_empty() {
                return self.keep_exploding(pool, count, shape, &die);
            }
            let scores = self.exploded(&die, |face| pool.score(face), pool, shape)?;
            return self.sum(scores, count);
        }
        let die = if explodes { self.exploded(&die, |face| face, pool, shape)? } else { die };
        let kept = pool.kept(count);
        if kept.len() == count as usize {
            let scores = die.entries.into_iter().map(|(value, ways)| (pool.score(value), ways));
            return self.sum(Weights { entries: gather(scores), total: die.total }, count);
        }
        let mut faces = ranked(&die, pool, |_| 0);
        let entries = if kept.is_empty() || (kept.start > 0 && kept.end < count) {
            let pile = Pile { dice: [count, 0], kept, weight: UBig::ONE };
            keep_from_piles(&faces, vec![pile], self.budget)?
        } else {
            if kept.start > 0 {
                faces.reverse();
            }
            keep_first(&faces, count, kept.len() as u32, self.budget)?
        };
        Ok(Weights { entries, total: die.total.pow(count as usize) })
    }

    fn sum(&self, die: Weights<i64>, count: u32) -> Totals {
        let die = die.reduced();
        let entries = power(&die.entries, count, self.budget)?;
        Ok(Weights { entries, total: die.total.pow(count as usize) })
    }

    /// The face that one die ends on after its rerolls.
    fn rerolled(&self, pool: &Pool, shape: Shape) -> Totals {
        let sides = u64::from(shape.sides());
        self.budget.spend(sides * (2 + pool.rerolls.len() as u64 / 8))?;
        let again = shape.faces().filter(|&face| pool.rerolls(face)).count() as u64;
        let (stays, comes_again, total) = match pool.reroll_once {
            true => (sides, again, sides * sides),
            false => (1, 0, sides - again),
        };
        let weight = |face| if pool.rerolls(face) { comes_again } else { stays + comes_again };
        let entries = gather(shape.faces().map(|face| (face, weight(face).into())));
        Ok(Weights { entries, total: total.into() }.reduced())
    }

    /// The sum of what one die and those that it explodes into are worth, from the last one back.
    fn exploded(
        &self,
        die: &Weights<i64>,
        worth: impl Fn(i64) -> i64,
        pool: &Pool,
        shape: Shape,
    ) -> Totals {
        let part = |exploding: bool| {
            let faces =
                die.entries.iter().filter(|(face, _)| pool.explodes(*face, shape) == exploding);
            gather(faces.map(|(face, weight)| (worth(*face), weight.clone())))
        };
        let (going, stopping) = (part(true), part(false));
        let mut entries = match self.cutoff {
            Cutoff::Counted => gather(going.iter().chain(&stopping).cloned()),
            Cutoff::LeftOut => Sums::new(),
        };
        let mut total = die.total.clone();
        for _ in 0..MAX_EXPLOSIONS {
            let longer = convolve(&entries, &going, self.budget)?;
            self.budget.spend(2 * (longer.len() + stopping.len()) as u64)?;
            let stopped = stopping.iter().map(|(worth, weight)| (*worth, weight * &total));
            entries = gather(stopped.chain(longer));
            total *= &die.total;
        }
        Ok(Weights { entries, total })
    }

    /// Each first die leaves some dice on exploding faces and then one on another face, unless it
    /// is cut off. Given how many there are of each sort, their faces are independent.
    fn keep_exploding(&self, pool: &Pool, count: u32, shape: Shape, die: &Weights<i64>) -> Totals {
        let (longest, most_cut) = match self.cutoff {
            Cutoff::Counted => (MAX_EXPLOSIONS, count),
            Cutoff::LeftOut => (MAX_EXPLOSIONS - 1, 0),
        };
        let unrolled = |explosions: u32| die.total.pow((MAX_EXPLOSIONS - explosions) as usize);
        let one: Sums = (0..=longest).map(|count| (count.into(), unrolled(count))).collect();
        let mut piles = Vec::new();
        for cut in 0..=most_cut {
            let ways = binomial(count, cut);
            for (explosions, weight) in power(&one, count - cut, self.budget)? {
                let dice = [count - cut, explosions as u32 + cut * (MAX_EXPLOSIONS + 1)];
                let kept = pool.kept(dice[0] + dice[1]);
                piles.push(Pile { dice, kept, weight: weight * &ways });
            }
        }
        let faces = ranked(die, pool, |face| pool.explodes(face, shape).into());
        let entries = keep_from_piles(&faces, piles, self.budget)?;
        Ok(Weights { entries, total: die.total.pow((count * (MAX_EXPLOSIONS + 1)) as usize) })
    }
}

/// The higher or the lower of two independent totals. Going from worst to best, each total wins
/// against those of the other side that came before it.
fn extreme(left: Sums, right: Sums, is_higher: bool) -> Sums {
    let mut sides = [left, right];
    if is_higher {
        sides.iter_mut().for_each(|side| side.reverse());
    }
    let (mut passed, mut wins) = ([UBig::ZERO, UBig::ZERO], Sums::new());
    loop {
        let side = match (sides[0].last(), sides[1].last()) {
            (Some((left, _)), Some((right, _))) => usize::from((right < left) == is_higher),
            (left, _) => usize::from(left.is_none()),
        };
        let Some((total, ways)) = sides[side].pop() else { return gather(wins) };
        wins.push((total, &ways * &passed[1 - side]));
        passed[side] += ways;
    }
}

/// A die's faces, highest first.
fn ranked(die: &Weights<i64>, pool: &Pool, sort: impl Fn(i64) -> usize) -> Vec<RankedFace> {
    let face = |(value, weight): &(i64, UBig)| RankedFace {
        score: pool.score(*value),
        weight: weight.clone(),
        sort: sort(*value),
    };
    die.entries.iter().rev().map(face).collect()
}
