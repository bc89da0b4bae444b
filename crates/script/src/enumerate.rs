//! Exact odds of a rule: every path through it once, with the rules that it resolves or repeats
//! merged into their results first.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rhai::Dynamic;

use super::session::{Reading, Session, is_done};
use super::solved::{Needs, Packed, Solved, Task};
use super::value::ensure_plain;
use rulepress_dice::{Ending, Enumerator, Mixture, Weights, absorb};
use rulepress_source::diagnostic::{Advice, Diagnostic};

/// What finding or filing a task costs, and what ending a path does.
const STEPS_PER_TASK: u64 = 15;
/// Reading or writing JSON takes a step for this many bytes, and keeping it takes no more.
const BYTES_PER_STEP: u64 = 8;
/// Without a limit, a loop of failed attempts would never use up its budget.
const MOST_REFUNDS: u32 = 4;
const MOST_RECENT: usize = 8;
const LONGEST_RECENT: usize = 4 << 10;
/// How much of a state an error quotes.
const LONGEST_QUOTE: usize = 200;

/// The tasks of one session.
#[derive(Default)]
pub struct Tasks {
    paid: RefCell<HashMap<Task, Arc<Solved>>>,
    /// Those being solved, outermost first, each with the parts that it has used.
    open: RefCell<Vec<(Task, Vec<Arc<Solved>>)>>,
    /// The steps that belong to tasks already solved.
    settled: Cell<u64>,
    refunds: Cell<u32>,
    /// The short results used last, newest first. Path after path asks for the same few.
    recent: RefCell<Vec<(Packed, Dynamic)>>,
}

/// A task's results, and whether a die of its own can explode.
type Found = Result<(Weights<Packed>, bool), Diagnostic>;

impl Session {
    pub fn pack(&self, value: &Dynamic) -> Result<Packed, Diagnostic> {
        let text =
            serde_json::to_string(value).map_err(|error| Diagnostic::error(error.to_string()))?;
        self.budget.spend(STEPS_PER_TASK + text.len() as u64 / BYTES_PER_STEP)?;
        Ok(text.into())
    }

    pub fn unpack<T: serde::de::DeserializeOwned>(&self, text: &str) -> Result<T, Diagnostic> {
        self.budget.spend(price_to_unpack(text))?;
        serde_json::from_str(text).map_err(|error| Diagnostic::error(error.to_string()))
    }

    fn unpack_again(&self, text: Packed) -> Result<Dynamic, Diagnostic> {
        if text.len() > LONGEST_RECENT {
            return self.unpack(&text);
        }
        let mut recent = self.tasks.recent.borrow_mut();
        match recent.iter().position(|(known, _)| Arc::ptr_eq(known, &text)) {
            Some(index) => {
                self.budget.spend(price_to_unpack(&text))?;
                recent[..=index].rotate_right(1);
            }
            None => {
                let value = self.unpack(&text)?;
                recent.insert(0, (text, value));
                recent.truncate(MOST_RECENT);
            }
        }
        Ok(recent[0].1.clone())
    }

    /// A `wanted` that is proven safe to skip is never asked. Any other is true, unless it is trusted.
    pub fn is_wanted(&self, field: &str) -> bool {
        match self.tasks.open.borrow().last().map(|(task, _)| &task.needs) {
            Some(Needs::FieldOnTrust(asked)) => asked == field,
            _ => true,
        }
    }

    /// If the work fails, the session is left as if it hadn't been tried.
    pub fn attempt<T>(
        &self,
        work: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let (spent, settled) = (self.budget.spent(), self.tasks.settled.get());
        work().inspect_err(|_| {
            if self.tasks.refunds.replace(self.tasks.refunds.get() + 1) >= MOST_REFUNDS {
                return;
            }
            self.budget.refund(self.budget.spent().saturating_sub(spent));
            self.tasks.settled.set(settled);
            self.tasks.paid.take();
        })
    }

    /// `resolve` or `repeat` on a path that is being enumerated: one fork over its results.
    pub fn branch(
        &self,
        rule: &str,
        input: &Dynamic,
        repeats: bool,
    ) -> Result<Dynamic, Diagnostic> {
        self.fork(rule, input, |task| match repeats {
            true => self.solve(Task { repeats, ..task }, |task| self.chain(task)),
            false => self.results(task, || self.call(rule, input)),
        })
    }

    /// A `resolve` that forks only over the values that some fields of its result can have.
    pub fn branch_on_fields(
        &self,
        rule: &str,
        input: &Dynamic,
        fields: &[String],
    ) -> Result<Dynamic, Diagnostic> {
        let cut_down = |result: &Packed| {
            let mut result: Dynamic = self.unpack(result)?;
            if let Ok(mut map) = result.as_map_mut() {
                map.retain(|key, _| fields.iter().any(|field| field == key.as_str()));
            }
            self.pack(&result)
        };
        self.fork(rule, input, |whole| {
            self.solve(Task { needs: Needs::Only(fields.to_vec()), ..whole.clone() }, |_| {
                let solved = self.results(whole, || self.call(rule, input))?;
                Ok((solved.results.merged(cut_down)?, false))
            })
        })
    }

    fn fork(
        &self,
        rule: &str,
        input: &Dynamic,
        solve: impl FnOnce(Task) -> Result<Arc<Solved>, Diagnostic>,
    ) -> Result<Dynamic, Diagnostic> {
        let (recalled, cutoff) =
            self.on_path(|path| Ok((path.recall::<Packed>(), path.cutoff())))?;
        if let Some(result) = recalled {
            return self.unpack_again(result);
        }
        ensure_plain(input)?;
        let solved = solve(Task::once(rule, self.pack(input)?, cutoff))?;
        self.unpack_again(self.on_path(|path| path.fork(solved.results.clone(), &self.budget))?)
    }

    /// Every result that `run` can give, with its weight.
    pub fn results(
        &self,
        task: Task,
        run: impl Fn() -> Result<Dynamic, Diagnostic>,
    ) -> Result<Arc<Solved>, Diagnostic> {
        self.solve(task, |task| {
            let outer =
                self.reading.replace(Reading::Enumerated(Box::new(Enumerator::new(task.cutoff))));
            let steps = self.path_steps.get();
            let found = self.every_path(run);
            self.path_steps.set(steps);
            self.reading.replace(outer);
            found
        })
    }

    fn every_path(&self, run: impl Fn() -> Result<Dynamic, Diagnostic>) -> Found {
        let mut results = Mixture::default();
        loop {
            self.path_steps.set(0);
            let result = run().and_then(|result| self.pack(&result));
            let (has_more, explodes) = self.on_path(|path| {
                if !path.is_dead_end {
                    let (weight, total) = path.chance();
                    results.add(result?, weight, total);
                }
                Ok((path.advance(&self.budget)?, path.explodes))
            })?;
            if !has_more {
                return Ok((results.finish(&self.budget)?, explodes));
            }
        }
    }

    /// Finds every state that a `repeat` can reach, then where it ends.
    fn chain(&self, task: &Task) -> Found {
        let rule = &task.rule;
        self.library.rule(rule)?;
        let mut states = vec![task.input.clone()];
        let mut numbers = HashMap::from([(task.input.clone(), 0)]);
        let mut moves = Vec::new();
        while let Some(input) = states.get(moves.len()).cloned() {
            let state = self.unpack(&input)?;
            if is_done(rule, &state)? {
                moves.push(None);
                continue;
            }
            let round = Task { input, repeats: false, ..task.clone() };
            let round = self.results(round, || self.call(rule, &state)).map_err(|problem| {
                if !self.budget.is_exhausted() || states.len() < 1000 {
                    return problem;
                }
                problem.hint(format!(
                    "`{rule}` may have no end of states: a count of rounds makes each one new"
                ))
            })?;
            self.budget.spend(STEPS_PER_TASK * round.results.entries.len() as u64)?;
            moves.push(Some(round.results.merged(|next| {
                Ok(*numbers.entry(next.clone()).or_insert_with(|| {
                    states.push(next.clone());
                    states.len() - 1
                }))
            })?));
        }
        match absorb(&moves, &self.budget)? {
            Ending::Ends(ends) => Ok((ends.merged(|&end| Ok(states[end].clone()))?, false)),
            Ending::Trapped(state) => {
                let state = &states[state];
                let state = &state[..state.floor_char_boundary(LONGEST_QUOTE)];
                Err(Diagnostic::error(format!("the `repeat` of `{rule}` may never end"))
                    .hint(format!("from the state {state}, no roll leads to `done: true`")))
            }
        }
    }

    /// A task's results: from this session, from the archive, or by doing the work.
    fn solve(
        &self,
        task: Task,
        work: impl FnOnce(&Task) -> Found,
    ) -> Result<Arc<Solved>, Diagnostic> {
        let paid = self.tasks.paid.borrow().get(&task).cloned();
        let solved = match paid {
            Some(solved) => solved,
            // What another question solved must not let this one go deeper than it could alone.
            None => match self
                .library
                .archive
                .find(&task)
                .filter(|it| self.depth.has_room_for(it.nesting))
            {
                Some(solved) => self.pay_for(&solved).map(|()| solved)?,
                None => self.work_out(task, work)?,
            },
        };
        solved.advice.pass_on();
        self.depth.note(solved.nesting);
        if let Some((_, parts)) = self.tasks.open.borrow_mut().last_mut() {
            parts.push(solved.clone());
        }
        Ok(solved)
    }

    fn pay_for(&self, solved: &Arc<Solved>) -> Result<(), Diagnostic> {
        if self.tasks.paid.borrow_mut().insert(solved.task.clone(), solved.clone()).is_none() {
            self.library.rule(&solved.task.rule)?;
            self.tasks.settled.update(|steps| steps + solved.price);
            self.budget.spend(solved.price)?;
            solved.parts.iter().try_for_each(|part| self.pay_for(part))?;
        }
        Ok(())
    }

    fn work_out(
        &self,
        task: Task,
        work: impl FnOnce(&Task) -> Found,
    ) -> Result<Arc<Solved>, Diagnostic> {
        if self.tasks.open.borrow().iter().any(|(open, _)| *open == task) {
            let message = format!("`{}` can come back to itself with the same input", task.rule);
            return Err(Diagnostic::error(message)
                .hint("write a rule that may start over as a `repeat`, which has exact odds"));
        }
        let unsettled = || self.budget.spent() - self.tasks.settled.get();
        let (before, place) = (unsettled(), self.meter.restart(0));
        self.budget.spend(4 * STEPS_PER_TASK)?;
        self.tasks.open.borrow_mut().push((task.clone(), Vec::new()));
        // Its advice is kept with it, so it must gather even what this session has already given.
        let advised = self.advised.take();
        let ((found, advice), nesting) = self.depth.measure(|| Advice::during(|| work(&task)));
        self.advised.replace(advised);
        let (_, mut parts) =
            self.tasks.open.borrow_mut().pop().unwrap_or((task.clone(), Vec::new()));
        self.meter.restart(place);
        let (results, explodes) = found.inspect_err(|_| advice.pass_on())?;

        let mut seen = HashSet::new();
        parts.retain(|part| seen.insert(Arc::as_ptr(part)));
        let explodes = explodes || parts.iter().any(|part| part.explodes);
        let price = unsettled() - before;
        self.tasks.settled.update(|steps| steps + price);
        let solved = Arc::new(Solved {
            task,
            results: Arc::new(results),
            explodes,
            advice,
            nesting,
            price,
            parts,
        });
        self.tasks.paid.borrow_mut().insert(solved.task.clone(), solved.clone());
        self.library.archive.keep(&solved);
        Ok(solved)
    }

    pub fn on_path<T>(
        &self,
        act: impl FnOnce(&mut Enumerator) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        act(&mut *self.path().ok_or_else(|| Diagnostic::error("no rule is being enumerated"))?)
    }
}

fn price_to_unpack(text: &str) -> u64 {
    2 + 2 * text.len() as u64 / BYTES_PER_STEP
}
