//! Sums that rules and expressions both need and Rhai lacks.

use rhai::{Array, Dynamic, Engine, NativeCallContext};

use super::failure::{RhaiResult, advise, raise};
use super::numeric_text;
use rulepress_source::diagnostic::Diagnostic;

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("sum", sum)
        .register_fn("div_down", |a: i64, b: i64| divide(a, b, false))
        .register_fn("div_up", |a: i64, b: i64| divide(a, b, true))
        .register_fn("clamp", clamp)
        .register_fn("xor", |a: i64, b: i64| a ^ b);
}

/// A whole or decimal number as a decimal one.
pub fn number(value: &Dynamic) -> RhaiResult<f64> {
    numeric_text::as_decimal(value).ok_or_else(|| {
        let message = format!("a number is needed here, not {}", numeric_text::described(value));
        numeric_text::refuse(Diagnostic::error(message), value)
    })
}

fn sum(context: NativeCallContext, items: &mut Array) -> RhaiResult<Dynamic> {
    let whole = items.iter().map(|item| item.as_int().ok().map(i128::from)).sum::<Option<i128>>();
    match whole.map(i64::try_from) {
        Some(Ok(sum)) => return Ok(sum.into()),
        Some(Err(_)) => advise(context.call_position(), "", |_| {
            Diagnostic::error("this sum is too large for a whole number, so it is rounded")
                .hint("if a rounded sum will do, add decimals: `list.map(|n| n.to_float()).sum()`")
        }),
        None => {}
    }
    items.iter().map(number).sum::<RhaiResult<f64>>().map(Dynamic::from_float)
}

fn clamp(context: NativeCallContext, value: i64, low: i64, high: i64) -> i64 {
    if low > high {
        advise(context.call_position(), "", |_| reversed_bounds("clamp(value, 1, 10)"));
    }
    value.min(high).max(low)
}

pub fn reversed_bounds(example: &str) -> Diagnostic {
    Diagnostic::error("the lower bound here is above the upper one")
        .hint(format!("give the lower one first, as in `{example}`"))
}

fn divide(dividend: i64, divisor: i64, upward: bool) -> RhaiResult<i64> {
    let truncated = dividend.checked_div(divisor).ok_or_else(|| {
        let message = format!("{dividend} can't be divided by {divisor}");
        raise(Diagnostic::error(message).hint("test the divisor first"))
    })?;
    let is_positive = (dividend < 0) == (divisor < 0);
    Ok(match (dividend % divisor != 0, upward, is_positive) {
        (true, true, true) => truncated + 1,
        (true, false, false) => truncated - 1,
        _ => truncated,
    })
}
