//! Text where a number is meant: a blank cell, a dash, or a quantity such as `2 gp` or `1/2`.
//!
//! Rhai finds such text unequal to any number, neither less nor more, and joins it on when it is
//! added. All that still happens, and is reported.

use std::any::TypeId;
use std::cmp::Ordering;

use rhai::{
    Array, Dynamic, Engine, FuncRegistration, ImmutableString, NativeCallContext, Position,
};

use super::cells;
use super::failure::{self, RhaiResult, advise, raise};
use super::session::Session;
use super::value::kind;
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::quantity::is_dash;

/// Longer text is prose, whatever it starts with.
const LONGEST_QUANTITY: usize = 24;

/// The functions that take only numbers, by how many arguments.
const NUMERIC: [(usize, &str); 3] = [
    (1, "abs ceiling floor int ordinal round sqrt to_float to_int words"),
    (2, "div_down div_up max min"),
    (3, "clamp faces"),
];

pub fn is_blank(text: &str) -> bool {
    let text = text.trim();
    is_dash(text) || matches!(text, "" | "?") || text.eq_ignore_ascii_case("n/a")
}

/// Whether it is a figure, perhaps with a sign or a unit: `+1`, `5%`, `2 gp`, `$3`, `1/2`, `2d6`.
pub fn is_quantity(text: &str) -> bool {
    let text = text.trim_start();
    let figure = text.trim_start_matches(|letter| "+-−–~≈<>≤≥$€£¥×.".contains(letter));
    let unit = figure.trim_start_matches(char::is_numeric);
    let is_date = ['-', '/', '.'].iter().any(|&mark| {
        figure.matches(mark).count() == 2 && {
            figure.chars().all(|letter| letter == mark || letter.is_ascii_digit())
        }
    });
    // `2d` and `2d6+` are the start of something that is being put together.
    let is_whole = !matches!(unit, "d" | "D" | "x")
        && (figure
            .ends_with(|last: char| last.is_alphanumeric() || "%％*†\"'″′°€)".contains(last))
            || unit == "+");
    text.len() <= LONGEST_QUANTITY && unit.len() < figure.len() && is_whole && !is_date
}

/// Text that could never be meant as anything but a number.
pub fn is_plain_number(text: &str) -> bool {
    is_quantity(text) && text.trim().parse::<f64>().is_ok()
}

pub fn is_number(value: &Dynamic) -> bool {
    value.is_int() || value.is_float()
}

pub fn as_decimal(value: &Dynamic) -> Option<f64> {
    value.as_float().ok().or(value.as_int().ok().map(|whole| whole as f64))
}

pub fn text_is(value: &Dynamic, test: impl Fn(&str) -> bool) -> bool {
    value.read_lock::<ImmutableString>().is_some_and(|text| test(&text))
}

pub fn is_meant_as_number(value: &Dynamic) -> bool {
    text_is(value, |text| is_blank(text) || is_quantity(text))
}

/// Codes such as `007` and `012` are in order as they are.
pub fn are_quantities(left: &Dynamic, right: &Dynamic) -> bool {
    let is_code = |text: &str| {
        text.len() > 1 && text.starts_with('0') && text.bytes().all(|it| it.is_ascii_digit())
    };
    [left, right].iter().all(|value| text_is(value, |text| is_quantity(text) && !is_code(text)))
}

/// A value as a message names it.
pub fn described(value: &Dynamic) -> String {
    match value.read_lock::<ImmutableString>() {
        Some(text) if text.trim().is_empty() => "blank text".to_owned(),
        Some(text) if text.len() <= LONGEST_QUANTITY => format!("the text `{}`", *text),
        _ => kind(value).to_owned(),
    }
}

/// Reports a use of `value`, and the cell that it came from.
pub fn report(at: Position, value: &Dynamic, message: impl FnOnce(String) -> String) {
    advise(at, &described(value), |session| {
        cells::point_out(Diagnostic::error(message(described(value))), value, session)
    });
}

/// The error for a value that can't be used because it is no number.
pub fn refuse(problem: Diagnostic, value: &Dynamic) -> Box<rhai::EvalAltResult> {
    let placed = Session::with(|session| Ok(cells::point_out(problem.clone(), value, session)));
    raise(placed.unwrap_or(problem))
}

pub fn register(engine: &mut Engine) {
    let (text, nothing) = (TypeId::of::<ImmutableString>(), TypeId::of::<()>());
    for number in [TypeId::of::<i64>(), TypeId::of::<f64>()] {
        for types in [[number, text], [text, number]] {
            engine.register_raw_fn("+", types, |context, values| {
                join(context.call_position(), values[0], values[1])
            });
            // Operators never reach this, but `in`, `contains` and `index_of` do.
            engine.register_raw_fn("==", types, |context, values| {
                let number = values.iter().find_map(|value| as_decimal(value));
                let spells_it =
                    |text: &str| is_quantity(text) && text.trim().parse().ok() == number;
                if let Some(text) = values.iter().find(|value| text_is(value, spells_it)) {
                    report(context.call_position(), text, |text| {
                        format!("{text} is never equal to a number")
                    });
                }
                Ok(false)
            });
        }
        engine.register_raw_fn("+=", [text, number], |context, values| {
            *values[0] = join(context.call_position(), values[0], values[1])?;
            Ok(())
        });
        for types in [[number, text], [text, number], [number, nothing], [nothing, number]] {
            let adds = types.contains(&nothing).then_some("+");
            for operator in ["-", "*", "/", "%", "**"].into_iter().chain(adds) {
                engine.register_raw_fn(operator, types, wrong_kinds);
            }
        }
    }
    // Rhai tries these only when none of the function's own forms fits.
    for (count, names) in NUMERIC {
        for name in names.split(' ') {
            engine.register_raw_fn(name, vec![TypeId::of::<Dynamic>(); count], wrong_kinds);
        }
    }
    for (name, order) in [("min", Ordering::Less), ("max", Ordering::Greater)] {
        engine.register_raw_fn(name, [text, text], move |context, values| {
            check_order(context.call_position(), values[0], values[1]);
            let is_first = compare(values[0], values[1]) == Some(order);
            Ok(values[usize::from(!is_first)].clone())
        });
    }
    for (sorts, gives, is_descending) in
        [("sort", "order", false), ("sort_desc", "order_desc", true)]
    {
        let in_place = move |context: NativeCallContext, items: &mut Array| {
            sort(context.call_position(), items, is_descending)
        };
        FuncRegistration::new(sorts).with_purity(false).register_into_engine(engine, in_place);
        engine.register_fn(gives, move |context: NativeCallContext, mut items: Array| {
            sort(context.call_position(), &mut items, is_descending).map(|()| items)
        });
    }
}

fn wrong_kinds(context: NativeCallContext, values: &mut [&mut Dynamic]) -> RhaiResult<Dynamic> {
    let kinds: Vec<&str> = values.iter().map(|value| kind(value)).collect();
    let problem = failure::wrong_arguments(context.fn_name(), &kinds);
    // The first argument of `faces` is its label.
    let numbers = &values[usize::from(context.fn_name() == "faces")..];
    Err(match numbers.iter().find(|value| value.is_string() || value.is_unit()) {
        Some(value) => refuse(problem, value),
        None => raise(problem),
    })
}

/// What `+` makes of a number and text.
pub fn join(at: Position, left: &Dynamic, right: &Dynamic) -> RhaiResult<Dynamic> {
    let text = if left.is_string() { left } else { right };
    let is_wrong = |session: &Session| {
        (is_meant_as_number(text) || cells::is_among_numbers(text, session))
            && is_slip(at, text, session)
    };
    if failure::in_session(|session| Ok(is_wrong(session)))? {
        report(at, text, |text| format!("adding a number and {text} only joins them as text"));
    }
    Ok(format!("{left}{right}").into())
}

fn is_slip(at: Position, text: &Dynamic, session: &Session) -> bool {
    let Some(code) = session.code.borrow().clone() else { return true };
    if code.survey.joins.contains(&at) {
        return false;
    }
    // A running total stays text once it has become text, and only its first step is the cause.
    if !session.is_first_time(at, "") {
        return cells::is_from_a_cell(text, session);
    }
    // An ending that is sometimes `""` is no missing number.
    !(text_is(text, is_blank) && code.survey.is_quoted(text))
}

/// Reports two quantities that are about to be put in alphabetical order.
pub fn check_order(at: Position, left: &Dynamic, right: &Dynamic) {
    if are_quantities(left, right) {
        report(at, left, |text| format!("{text} is put in order by its letters, not by its value"));
    }
}

fn compare(left: &Dynamic, right: &Dynamic) -> Option<Ordering> {
    fn both<T: Ord + Clone + 'static>(left: &Dynamic, right: &Dynamic) -> Option<Ordering> {
        Some(left.read_lock::<T>()?.cmp(&*right.read_lock::<T>()?))
    }
    both::<i64>(left, right)
        .or_else(|| both::<ImmutableString>(left, right))
        .or_else(|| Some((as_decimal(left)? + 0.0).total_cmp(&(as_decimal(right)? + 0.0))))
        .or_else(|| both::<char>(left, right))
        .or_else(|| both::<bool>(left, right))
        .or_else(|| both::<()>(left, right))
}

fn sort(at: Position, items: &mut Array, is_descending: bool) -> RhaiResult<()> {
    let [first, rest @ ..] = &items[..] else { return Ok(()) };
    if let Some(other) = rest.iter().find(|item| compare(first, item).is_none()) {
        let message = format!("`sort` can't put {} and {} in order", kind(first), kind(other));
        return Err(match is_number(first) || is_number(other) {
            true => {
                refuse(Diagnostic::error(message), if is_number(first) { other } else { first })
            }
            false => raise(
                Diagnostic::error(message)
                    .hint("say how, as in `list.sort(|a, b| a.cost - b.cost)`"),
            ),
        });
    }
    if items.iter().all(is_meant_as_number) {
        let mut quantities = items.iter().filter(|item| text_is(item, is_quantity));
        if let (Some(left), Some(right)) = (quantities.next(), quantities.next()) {
            check_order(at, left, right);
        }
    }
    // Whole numbers past 2^53 are ordered among decimals only as closely as decimals can be.
    let has_decimals = items.iter().any(Dynamic::is_float);
    let key = |item: &Dynamic| match item.as_int() {
        Ok(whole) if has_decimals => Dynamic::from_float(whole as f64),
        _ => item.clone(),
    };
    items.sort_by(|left, right| {
        let order = compare(&key(left), &key(right)).unwrap_or(Ordering::Equal);
        if is_descending { order.reverse() } else { order }
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantity_is_a_figure_with_at_most_a_sign_and_a_unit() {
        for text in
            ["5", "+1", "-.5", "5%", "2 gp", "$3", "1/2", "½", "2d6+1", "1,200", "4+", "6\""]
        {
            assert!(is_quantity(text), "{text}");
        }
        for text in ["", "d6", "2d", "2d6+", "3 of ", "1/", "Level 2", "2024-01-05", "1.2.3", "1: "]
        {
            assert!(!is_quantity(text), "{text}");
        }
    }
}
