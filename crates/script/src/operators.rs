//! Operators that can give a surprising answer without an error. Each gives Rhai's answer, and
//! reports the surprise.

use std::collections::HashSet;
use std::sync::LazyLock;

use rhai::{
    Dynamic, EvalContext, Expr, FnCallExpr, FnPtr, ImmutableString, Position, Stmt,
    SwitchCasesCollection,
};

use super::failure::{self, RhaiResult, advise, at_position};
use super::interpreter;
use super::numeric_text::{self as text, is_meant_as_number, is_number, report};
use super::operation::evaluate;
use rulepress_source::diagnostic::Diagnostic;

pub struct Checked {
    operator: Operator,
    sign: ImmutableString,
    pub operands: [Expr; 2],
    at: Position,
}

#[derive(Clone, Copy, PartialEq)]
enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Add,
    Divide,
    Xor,
}

impl Checked {
    /// None for a call that holds no surprise. Whole numbers may be divided unless `must_be_even`.
    pub fn of(call: &mut FnCallExpr, at: Position, must_be_even: bool) -> Option<Self> {
        let [left, right] = &mut call.args[..] else { return None };
        // `cost == "—"` is how a script tells a dash from a number.
        let is_test_of_kind = [&*left, &*right].into_iter().any(|operand| match operand {
            Expr::StringConstant(word, _) => !text::is_plain_number(word),
            other => matches!(other, Expr::Unit(_) | Expr::BoolConstant(..)),
        });
        let is_field = |operand: &Expr| matches!(operand, Expr::Dot(..) | Expr::Index(..));
        let operator = match call.name.as_str() {
            "==" if !is_test_of_kind => Operator::Equal,
            "!=" if !is_test_of_kind => Operator::Unequal,
            "<" => Operator::Less,
            "<=" => Operator::AtMost,
            ">" => Operator::More,
            ">=" => Operator::AtLeast,
            // This is for two texts. Text and a number are caught by functions of their own.
            "+" if is_field(left) && is_field(right) => Operator::Add,
            "/" if must_be_even => Operator::Divide,
            "^" => Operator::Xor,
            _ => return None,
        };
        Some(Self { operator, sign: call.name.clone(), operands: [left.take(), right.take()], at })
    }

    #[inline]
    pub fn run(&self, context: &mut EvalContext) -> RhaiResult<Dynamic> {
        let left = evaluate(&self.operands[0], context)?.flatten();
        let right = evaluate(&self.operands[1], context)?.flatten();
        if let (Ok(left), Ok(right)) = (left.as_int(), right.as_int()) {
            return Ok(match self.operator {
                Operator::Equal => (left == right).into(),
                Operator::Unequal => (left != right).into(),
                Operator::Less => (left < right).into(),
                Operator::AtMost => (left <= right).into(),
                Operator::More => (left > right).into(),
                Operator::AtLeast => (left >= right).into(),
                Operator::Add if let Some(sum) = left.checked_add(right) => sum.into(),
                _ => return self.run_slowly(left.into(), right.into(), context),
            });
        }
        self.run_slowly(left, right, context)
    }

    fn run_slowly(
        &self,
        mut left: Dynamic,
        mut right: Dynamic,
        context: &mut EvalContext,
    ) -> RhaiResult<Dynamic> {
        let (at, sign) = (self.at, &self.sign);
        let unlike = match (is_number(&left), is_number(&right)) {
            (true, false) => Some(&right),
            (false, true) => Some(&left),
            _ => None,
        };
        match (self.operator, unlike) {
            (Operator::Equal | Operator::Unequal, Some(other)) => {
                if is_meant_as_number(other) {
                    report(at, other, |text| format!("{text} is never equal to a number"));
                }
                return Ok((self.operator == Operator::Unequal).into());
            }
            (Operator::Equal | Operator::Unequal, None) => {
                if let (Ok(left), Ok(right)) =
                    (left.as_immutable_string_ref(), right.as_immutable_string_ref())
                {
                    return Ok(((*left == *right) == (self.operator == Operator::Equal)).into());
                }
            }
            (Operator::Add, Some(other)) if other.is_string() => {
                return text::join(at, &left, &right);
            }
            (Operator::Add, _) => {
                // `2d6` and `+1` are meant to be joined.
                let is_signed = text::text_is(&right, |text| text.starts_with(['+', '-']));
                if text::are_quantities(&left, &right) && !is_signed {
                    report(at, &left, |text| {
                        format!("adding {text} to other text only joins them")
                    });
                }
            }
            (Operator::Divide, _) => {
                if let (Ok(left), Ok(right)) = (left.as_int(), right.as_int())
                    && left.checked_rem(right).is_some_and(|remainder| remainder != 0)
                {
                    advise(at, "", |_| dropped_remainder());
                }
            }
            (Operator::Xor, _) if is_number(&left) && is_number(&right) => {
                if left.is_float() || right.is_float() {
                    return Err(at_position(failure::raise(not_a_power()), at));
                }
                advise(at, "", |_| not_a_power());
            }
            (Operator::Xor, _) => {}
            (_, Some(other)) if !other.is_variant() => {
                report(at, other, |it| {
                    format!("`{sign}` is always false between a number and {it}")
                });
                return Ok(false.into());
            }
            _ => text::check_order(at, &left, &right),
        }
        let result = context.call_native_fn_raw(sign, false, &mut [&mut left, &mut right]);
        result.map_err(|error| at_position(error, at))
    }
}

fn dropped_remainder() -> Diagnostic {
    Diagnostic::error("this division of whole numbers drops its remainder").hint(
        "to keep it, make one number a decimal, as in `7 / 2.0` or `a / b.to_float()`; \
         to round, write `div_down(7, 2)` or `div_up(7, 2)`",
    )
}

fn not_a_power() -> Diagnostic {
    Diagnostic::error("`^` does not raise a number to a power")
        .hint("write `2 ** 3` for a power, or `xor(2, 3)` for exclusive or")
}

/// Rhai keeps only a hash of each case, so a number is known by being among the usual ones.
pub fn has_only_numbers(switch: &SwitchCasesCollection) -> bool {
    static NUMBERS: LazyLock<HashSet<u64>> = LazyLock::new(|| {
        let numbers: Vec<String> = (-20..=200).map(|number| number.to_string()).collect();
        let text = format!("switch n {{ {} => () }}", numbers.join(" | "));
        let ast = interpreter::for_rules(|engine| engine.compile(text)).unwrap_or_default();
        match ast.statements() {
            [Stmt::Switch(parts, _)] => parts.1.cases.keys().copied().collect(),
            _ => HashSet::new(),
        }
    });
    // Each range is listed among the cases too.
    let others = switch.cases.keys().filter(|hash| !NUMBERS.contains(hash));
    !switch.cases.is_empty() && others.count() <= switch.ranges.len()
}

/// Reports the subject of a `switch` whose cases are all numbers.
pub fn check_switch(subject: &Dynamic, at: Position) {
    if is_meant_as_number(subject) {
        report(at, subject, |text| format!("{text} matches none of the numbers in this `switch`"));
    }
}

/// Rhai's `sort` takes a comparison that fails, or that gives a decimal, to mean "equal".
pub fn careful_comparison(comparison: FnPtr, at: Position) -> RhaiResult<Dynamic> {
    let compare = move |context: rhai::NativeCallContext, pair: &mut [&mut Dynamic]| {
        let pair: Vec<Dynamic> = pair.iter_mut().map(|item| item.take()).collect();
        match comparison.call_raw(&context, None, pair) {
            Ok(order) if let Ok(decimal) = order.as_float() => {
                Ok(Dynamic::from_int(i64::from(decimal > 0.0) - i64::from(decimal < 0.0)))
            }
            Ok(order) => Ok(order),
            Err(error) => {
                let (error, inner) = failure::innermost(*error);
                let problem = failure::explain(error, Default::default);
                advise(inner.or_else(at), &problem.message, |_| {
                    problem.clone().label("so the list is left out of order")
                });
                Ok(Dynamic::UNIT)
            }
        }
    };
    #[expect(deprecated, reason = "Rhai marks the call as volatile, not as going away")]
    FnPtr::from_dyn_fn("comparison", Box::new(compare)).map(Dynamic::from)
}
