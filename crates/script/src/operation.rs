//! The nodes that we put into a syntax tree in place of Rhai's, and how they are run.

use std::sync::Arc;

use rhai::{CustomExpr, Dynamic, Engine, EvalAltResult, EvalContext, Expr, Position};

use super::failure::{self, RhaiResult, at_position, in_session};
use super::lookup::Lookup;
use super::operators::{self, Checked};
use super::program::Body;
use super::symbols::symbols;

/// Rhai knows our nodes by this word. It holds a space, so no name in a script can be the same.
pub const KEYWORD: &str = "rulepress operation";

pub enum Operation {
    /// The whole of a function.
    Body(Arc<Body>),
    /// A use of `data`.
    Lookup(Lookup),
    /// The same, whose value ends the loop around it.
    BreakWith(Lookup),
    /// What stands before `??`, with the places of its own fields, any of which may be missing.
    Optional(Expr, Vec<Position>),
    Operator(Checked),
    /// What a `switch` compares with numbers.
    SwitchSubject(Expr),
    /// The function that a `sort` is given.
    Comparison(Expr),
    /// A `resolve` of a rule and an input, whose results matter only by some fields.
    Resolve([Expr; 2], Vec<String>, Position),
    /// The same for the `symbols` of a label and a pool.
    Symbols([Expr; 2], Vec<String>, Position),
}

pub fn register(engine: &mut Engine) {
    engine.register_custom_syntax_with_state_raw(
        KEYWORD,
        |_, _, _| Ok(None),
        false,
        |context, _, state| match state.read_lock::<Arc<Operation>>() {
            Some(operation) => operation.run(context),
            None => Ok(Dynamic::UNIT),
        },
    );
}

#[inline]
pub fn evaluate(expr: &Expr, context: &mut EvalContext) -> RhaiResult<Dynamic> {
    context.eval_expression_tree(&expr.into())
}

impl Operation {
    pub fn into_state(self) -> Dynamic {
        Dynamic::from(Arc::new(self))
    }

    pub fn at(self, at: Position) -> Expr {
        let node = CustomExpr {
            inputs: Default::default(),
            tokens: [KEYWORD.into()].into_iter().collect(),
            state: self.into_state(),
            scope_may_be_changed: false,
            self_terminated: false,
        };
        Expr::Custom(node.into(), at)
    }

    fn run(&self, context: &mut EvalContext) -> RhaiResult<Dynamic> {
        match self {
            Self::Body(body) => match body.run(context)? {
                // Rhai walks the value that a node gives, to check its size, but not one returned.
                value if value.is_map() || value.is_array() => {
                    Err(EvalAltResult::Return(value, Position::NONE).into())
                }
                value => Ok(value),
            },
            Self::Lookup(lookup) => lookup.run(context),
            Self::Operator(operator) => operator.run(context),
            Self::SwitchSubject(expr) => evaluate(expr, context)
                .inspect(|subject| operators::check_switch(subject, expr.start_position())),
            Self::Comparison(expr) => match evaluate(expr, context)?.flatten().try_cast_result() {
                Ok(function) => operators::careful_comparison(function, expr.start_position()),
                Err(other) => Ok(other),
            },
            Self::Resolve([rule, input], fields, at) => {
                let (rule, input) = (evaluate(rule, context)?, evaluate(input, context)?.flatten());
                in_session(|session| session.branch_on_fields(&rule.to_string(), &input, fields))
                    .map_err(|error| at_position(error, *at))
            }
            Self::Symbols([label, pool], fields, at) => {
                let (label, pool) = (evaluate(label, context)?, evaluate(pool, context)?.flatten());
                in_session(|session| symbols(session, &label.to_string(), &pool, Some(fields)))
                    .map_err(|error| at_position(error, *at))
            }
            Self::BreakWith(lookup) => {
                Err(EvalAltResult::LoopBreak(true, lookup.run(context)?, Position::NONE).into())
            }
            Self::Optional(expr, fields) => evaluate(expr, context).or_else(|error| {
                match failure::is_missing_field(&error) && fields.contains(&error.position()) {
                    true => Ok(Dynamic::UNIT),
                    false => Err(error),
                }
            }),
        }
    }
}
