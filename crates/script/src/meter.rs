//! Prices large values. Rhai counts copying a list of any size as one step, which would let a
//! short loop run for hours.

use std::cell::Cell;

use rhai::{Array, Dynamic, EvalContext, FnPtr, ImmutableString, Map};

use super::interpreter::MAX_CALLS;
use super::value::{MAX_VALUE_DEPTH, too_deep};
use rulepress_dice::Budget;
use rulepress_source::diagnostic::Diagnostic;

/// Sizes are estimates in bytes, fixed here so that every target agrees on them.
const ITEM: u64 = 16;
const ENTRY: u64 = 64;
const CONTAINER: u64 = 400;
const FREE: u64 = 256;
const BYTES_PER_STEP: u64 = 48;
/// A part of the data that costs fewer steps than this is free.
const LEAST_PRICE: u64 = 32;
/// Walking a value is this many times as quick as copying it.
const WALKS_PER_COPY: u64 = 8;
/// What a run's variables may hold together.
const MAX_HELD: u64 = 128 << 20;
/// Weighing every use of a variable would slow every script, so one in this many pays for all.
const WEIGH_ONE_IN: u64 = 16;

#[derive(Default)]
pub struct Meter {
    /// A fixed sequence with no short period, so that no loop can fall between its picks.
    picker: Cell<u32>,
}

impl Meter {
    /// Starts the sequence again and returns its old place, so that a rule's price doesn't depend
    /// on what ran before it.
    pub fn restart(&self, place: u32) -> u32 {
        self.picker.replace(place)
    }

    #[inline]
    pub fn picks(&self) -> bool {
        let next = self.picker.get().wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.picker.set(next);
        u64::from(next) < (1 << 32) / WEIGH_ONE_IN
    }
}

/// How much of a variable one mention of it handles, costliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Copy,
    /// Rhai walks the value to check its size after a method.
    Method,
    /// An item or a field, so many levels down.
    Part(u32),
}

/// Charges for a picked use of a variable, `nesting` rules deep.
pub fn charge(
    name: &str,
    how: Use,
    context: &EvalContext,
    nesting: u32,
    budget: &Budget,
) -> Result<(), Diagnostic> {
    let Some(value) = context.scope().get(name) else { return Ok(()) };
    let size = weigh(value)?;
    if size <= FREE {
        return Ok(());
    }
    let handled = match how {
        Use::Copy => size,
        Use::Method => size / WALKS_PER_COPY * 2,
        Use::Part(depth) => size / breadth(value).max(2).saturating_pow(depth),
    };
    let mut walked = size;
    if size * MAX_CALLS as u64 > MAX_HELD / 16 {
        let size_of =
            |other: &Dynamic| if std::ptr::eq(other, value) { Ok(size) } else { weigh(other) };
        let sizes = context.scope().iter_raw().map(|(_, _, other)| size_of(other));
        let held = sizes.sum::<Result<u64, _>>()?;
        // The callers' variables are out of sight, so each is taken to hold as much.
        if held * (context.call_level() as u64).max(nesting.into()) > MAX_HELD {
            let message = format!("the rule's variables hold more than {} MB", MAX_HELD >> 20);
            return Err(Diagnostic::error(message).hint("look for a value that keeps growing"));
        }
        walked += held;
    }
    budget.spend(steps_for(handled) * WEIGH_ONE_IN + steps_for(walked) / WALKS_PER_COPY)
}

fn breadth(value: &Dynamic) -> u64 {
    let items = value.read_lock::<Array>().map(|items| items.len());
    items.or_else(|| Some(value.read_lock::<Map>()?.len())).unwrap_or(0) as u64
}

/// What copying a part of the data costs: nothing if it is small, and else a power of two.
pub fn price_of_data(copy: &Dynamic) -> Result<u64, Diagnostic> {
    let steps = steps_for(weigh(copy)?);
    Ok(if steps < LEAST_PRICE { 0 } else { 1 << steps.ilog2() })
}

pub fn steps_for(size: u64) -> u64 {
    size.saturating_sub(FREE) / BYTES_PER_STEP
}

pub fn weigh(value: &Dynamic) -> Result<u64, Diagnostic> {
    weigh_within(value, MAX_VALUE_DEPTH)
}

fn weigh_within(value: &Dynamic, depth: u32) -> Result<u64, Diagnostic> {
    if value.is_int() || value.is_locked() {
        return Ok(ITEM);
    }
    let depth = depth.checked_sub(1).ok_or_else(too_deep)?;
    let total = |values: &mut dyn Iterator<Item = &Dynamic>| {
        values.map(|value| weigh_within(value, depth)).sum::<Result<u64, _>>()
    };
    Ok(ITEM
        + if let Some(map) = value.read_lock::<Map>() {
            let mut size = CONTAINER;
            for (key, value) in map.iter() {
                size += ENTRY + key.len() as u64 + weigh_within(value, depth)?;
            }
            size
        } else if let Some(items) = value.read_lock::<Array>() {
            ENTRY + total(&mut items.iter())?
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            text.len() as u64
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            ENTRY + total(&mut function.iter_curry())?
        } else {
            0
        })
}
