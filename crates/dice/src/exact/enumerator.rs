//! Enumerates a rule by running it once for each path through its rolls.
//!
//! A rule depends on nothing but its input and its dice. So a run that is given the same answers
//! as the last one asks the same questions, and the answers can be turned like an odometer.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use dashu_int::UBig;

use super::counts::{self, Counts};
use super::{Cutoff, Ratio, Weights, bits, price, symbols};
use crate::{Budget, CustomDice, Deck, Dice, Handful, Notation, Pool};
use rulepress_source::diagnostic::Diagnostic;

/// How many rolls one path may make.
const MAX_FORKS: usize = 1000;

trait Table: Any {
    fn weight(&self, index: usize) -> Option<&UBig>;
}

impl<T: 'static> Table for Weights<T> {
    fn weight(&self, index: usize) -> Option<&UBig> {
        self.entries.get(index).map(|(_, weight)| weight)
    }
}

struct Fork {
    table: Arc<dyn Table>,
    taken: usize,
    /// The chance of the path up to and through this fork.
    chance: (UBig, UBig),
}

#[derive(PartialEq, Eq, Hash)]
enum Call {
    Faces(Handful),
    Tally(Handful, Vec<i64>),
    Draw(Deck),
    Symbols(Pool, Vec<bool>),
}

pub struct Enumerator {
    cutoff: Cutoff,
    forks: Vec<Fork>,
    passed: usize,
    totals: HashMap<String, Arc<Weights<i64>>>,
    counts: HashMap<Call, Arc<Counts>>,
    /// Some roll has a die that can explode.
    pub explodes: bool,
    /// The path met a roll whose outcomes were all left out, so it has no weight.
    pub is_dead_end: bool,
}

impl Enumerator {
    pub fn new(cutoff: Cutoff) -> Self {
        Self {
            cutoff,
            forks: Vec::new(),
            passed: 0,
            totals: HashMap::new(),
            counts: HashMap::new(),
            explodes: false,
            is_dead_end: false,
        }
    }

    pub fn cutoff(&self) -> Cutoff {
        self.cutoff
    }

    /// The chance of the path so far, as a weight and a total.
    pub fn chance(&self) -> (&UBig, &UBig) {
        static ONE: UBig = UBig::ONE;
        self.forks.last().map_or((&ONE, &ONE), |fork| (&fork.chance.0, &fork.chance.1))
    }

    /// How many forks the run has passed.
    pub fn depth(&self) -> usize {
        self.passed
    }

    /// Whether the run has gone beyond the forks that it shares with the last one.
    pub fn is_on_new_ground(&self) -> bool {
        self.passed == self.forks.len()
    }

    /// The chance of the forks in a range of depths alone.
    pub fn chance_between(&self, from: usize, to: usize) -> Ratio {
        if from == to {
            return Ratio::ONE;
        }
        let (weight, total) = &self.forks[to - 1].chance;
        match from.checked_sub(1).map(|last| &self.forks[last].chance) {
            Some(before) => Ratio::new(&(weight / &before.0), &(total / &before.1)),
            None => Ratio::new(weight, total),
        }
    }

    /// One of some things, by its place among their weights. None of those is zero.
    pub fn one_of(
        &mut self,
        weights: impl Iterator<Item = u32>,
        budget: &Budget,
    ) -> Result<usize, Diagnostic> {
        if let Some(place) = self.recall() {
            return Ok(place);
        }
        if self.forks.len() == MAX_FORKS {
            let message = format!("one round can take more than {MAX_FORKS} choices and cards");
            return Err(Diagnostic::error(message).hint("write a loop of turns as a `repeat`"));
        }
        let entries: Vec<(usize, UBig)> = weights.map(UBig::from).enumerate().collect();
        budget.spend(entries.len() as u64)?;
        let total = entries.iter().map(|(_, weight)| weight).sum();
        self.fork(Arc::new(Weights { entries, total }), budget)
    }

    /// Turns to the next path, unless that was the last.
    pub fn advance(&mut self, budget: &Budget) -> Result<bool, Diagnostic> {
        (self.passed, self.is_dead_end) = (0, false);
        while let Some(mut fork) = self.forks.pop() {
            fork.taken += 1;
            if let Some(weight) = fork.table.weight(fork.taken) {
                budget.spend(price::product(bits(&fork.chance.1), bits(weight)))?;
                fork.chance.0 = self.chance().0 * weight;
                self.forks.push(fork);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The answer to the next call, if the path already has one.
    pub fn recall<T: Clone + 'static>(&mut self) -> Option<T> {
        let fork = self.forks.get(self.passed)?;
        let table: &dyn Any = &*fork.table;
        let (outcome, _) = &table.downcast_ref::<Weights<T>>()?.entries[fork.taken];
        self.passed += 1;
        Some(outcome.clone())
    }

    /// Takes the first outcome of a new call, and leaves the others for later paths.
    pub fn fork<T: Clone + 'static>(
        &mut self,
        table: Arc<Weights<T>>,
        budget: &Budget,
    ) -> Result<T, Diagnostic> {
        if self.forks.len() == MAX_FORKS {
            let message = format!("the rule can roll more than {MAX_FORKS} times in one run");
            return Err(Diagnostic::error(message)
                .hint("write a loop that rolls until something happens as a `repeat`")
                .hint("or estimate the odds with `--sample 100000`"));
        }
        let Some((outcome, weight)) = table.entries.first().cloned() else {
            self.is_dead_end = true;
            return Err(Diagnostic::error("the roll has no outcome"));
        };
        let (before, total) = self.chance();
        budget.spend(2 + 2 * price::product(bits(total), bits(&table.total)))?;
        let chance = (before * weight, total * &table.total);
        self.forks.push(Fork { table, taken: 0, chance });
        self.passed += 1;
        Ok(outcome)
    }

    pub fn total(&mut self, text: &str, budget: &Budget) -> Result<i64, Diagnostic> {
        if let Some(total) = self.recall() {
            return Ok(total);
        }
        let totals = self.totals_of(text, budget)?;
        self.fork(totals, budget)
    }

    /// The group that a roll's total is in, with one path for each group.
    pub fn group_of_total(
        &mut self,
        text: &str,
        group_of: &dyn Fn(i64) -> Result<i64, Diagnostic>,
        budget: &Budget,
    ) -> Result<i64, Diagnostic> {
        if let Some(group) = self.recall() {
            return Ok(group);
        }
        let groups = self.totals_of(text, budget)?.merged(|&total| group_of(total))?;
        self.fork(Arc::new(groups), budget)
    }

    fn totals_of(&mut self, text: &str, budget: &Budget) -> Result<Arc<Weights<i64>>, Diagnostic> {
        if !self.totals.contains_key(text) {
            let notation = Notation::parse(text, budget)?;
            self.explodes |= notation.explodes();
            let table = notation.weights(self.cutoff, budget)?;
            budget.keep(table.entries.len() as u64 * (32 + bits(&table.total) / 8))?;
            self.totals.insert(text.to_owned(), Arc::new(table));
        }
        Ok(self.totals[text].clone())
    }

    pub fn faces(&mut self, handful: Handful, budget: &Budget) -> Result<Vec<i64>, Diagnostic> {
        self.counted(&|| Call::Faces(handful), &|| counts::faces(handful, budget), budget)
    }

    pub fn tally(
        &mut self,
        handful: Handful,
        starts: &[i64],
        budget: &Budget,
    ) -> Result<Vec<i64>, Diagnostic> {
        let call = || Call::Tally(handful, starts.to_vec());
        self.counted(&call, &|| counts::tally(handful, starts, budget), budget)
    }

    pub fn draw(&mut self, deck: &Deck, budget: &Budget) -> Result<Vec<i64>, Diagnostic> {
        self.counted(&|| Call::Draw(deck.clone()), &|| counts::draw(deck, budget), budget)
    }

    /// The total of each symbol. Only those that are `wanted` are true.
    pub fn symbols(
        &mut self,
        dice: &CustomDice,
        pool: &Pool,
        wanted: &[bool],
        budget: &Budget,
    ) -> Result<Vec<i64>, Diagnostic> {
        let call = || Call::Symbols(pool.clone(), wanted.to_vec());
        self.counted(&call, &|| symbols::totals(dice, pool, wanted, budget), budget)
    }

    /// As [`CustomDice::roll`] gives them.
    pub fn custom_faces(
        &mut self,
        dice: &CustomDice,
        pool: &Pool,
        budget: &Budget,
    ) -> Result<Vec<(usize, usize)>, Diagnostic> {
        let mut shown = Vec::new();
        for &(die, count) in &pool.0 {
            // Like faces are one band of a plain die.
            let own = &dice.dice[die];
            budget.spend(own.sides.len() as u64)?;
            let mut starts = vec![0; own.faces.len()];
            own.sides.iter().for_each(|&face| starts[face] += 1);
            let mut next = 1;
            for start in &mut starts {
                next += *start;
                *start = next;
            }
            let handful = Handful { count, sides: own.sides.len() as u32 };
            let counts = self.tally(handful, &starts[..starts.len() - 1], budget)?;
            for (face, count) in counts.into_iter().enumerate() {
                shown.resize(shown.len() + count as usize, (die, face));
            }
        }
        Ok(shown)
    }

    fn counted(
        &mut self,
        call: &dyn Fn() -> Call,
        work_out: &dyn Fn() -> Result<Counts, Diagnostic>,
        budget: &Budget,
    ) -> Result<Vec<i64>, Diagnostic> {
        if let Some(counts) = self.recall() {
            return Ok(counts);
        }
        let call = call();
        if let Some(table) = self.counts.get(&call) {
            return self.fork(table.clone(), budget);
        }
        let table = Arc::new(work_out()?);
        let size =
            |(counts, weight): &(Vec<i64>, UBig)| 64 + 8 * counts.len() as u64 + bits(weight) / 8;
        budget.keep(table.entries.iter().map(size).sum())?;
        self.counts.insert(call, table.clone());
        self.fork(table, budget)
    }

    /// This path as dice, for a rule written in Rust.
    pub fn as_dice<'a>(&'a mut self, budget: &'a Budget) -> impl Dice + 'a {
        Path { enumerator: self, budget }
    }
}

struct Path<'a> {
    enumerator: &'a mut Enumerator,
    budget: &'a Budget,
}

impl Dice for Path<'_> {
    fn roll(&mut self, label: &str, sides: u32) -> Result<u32, Diagnostic> {
        Ok(self.sum(label, 1, sides)? as u32)
    }

    fn banded(&mut self, _label: &str, sides: u32, starts: &[i32]) -> Result<u32, Diagnostic> {
        self.budget.spend(1)?;
        let starts: Vec<i64> = starts.iter().copied().map(i64::from).collect();
        let counts = self.enumerator.tally(Handful::new(1, sides.into())?, &starts, self.budget)?;
        let band = counts.iter().position(|&count| count > 0).unwrap_or(0);
        Ok(starts[..band].last().map_or(1, |&start| start.max(1) as u32))
    }

    fn sum(&mut self, _label: &str, count: u32, sides: u32) -> Result<i64, Diagnostic> {
        self.budget.spend(1)?;
        match self.enumerator.recall() {
            Some(total) => Ok(total),
            None => self.enumerator.total(&format!("{count}d{sides}"), self.budget),
        }
    }
}
