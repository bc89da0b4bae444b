//! A use of `data`, such as `data.cards.row(id).cost`.
//!
//! Rhai would copy or walk the whole list at each link. A look-up follows the links through the
//! one stored copy for as long as it can, and copies only the part where it stops. Rhai then
//! does the remaining links, and reports whatever is wrong with them.

use std::ops::Range;

use rhai::{Dynamic, EvalContext, Expr, ImmutableString, Position};

use super::failure::{RhaiResult, at_position, raise};
use super::item_closure::ItemClosure;
use super::operation::evaluate;
use super::part::{Followed, Part};
use super::rewrite::Rewriter;
use super::session::Session;
use super::syntax::{self, Link, Rewrite};

pub struct Lookup {
    /// Every index and every method's arguments. As in Rhai, they are all worked out first.
    arguments: Vec<Expr>,
    steps: Vec<Step>,
}

struct Step {
    action: Action,
    arguments: Range<usize>,
    at: Position,
    /// This link and those after it, as Rhai would run them on the hidden variables.
    rest: Expr,
}

pub enum Action {
    Field(ImmutableString),
    Index,
    Method(Method),
    /// A method that calls a closure on each item.
    Each(Each, ItemClosure),
    LeftToRhai,
}

#[derive(Clone, Copy)]
pub enum Method {
    Len,
    IsEmpty,
    Keys,
    Contains,
    Row,
    Rows,
    Column,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Each {
    Filter,
    Map,
    Find,
    Some,
    All,
}

impl Method {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "len" => Self::Len,
            "is_empty" => Self::IsEmpty,
            "keys" => Self::Keys,
            "contains" => Self::Contains,
            "row" => Self::Row,
            "rows" => Self::Rows,
            "column" => Self::Column,
            _ => return None,
        })
    }
}

impl Each {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "filter" => Self::Filter,
            "map" => Self::Map,
            "find" => Self::Find,
            "some" => Self::Some,
            "all" => Self::All,
            _ => return None,
        })
    }
}

/// The variable that holds an argument, or else the part that was reached. No script can spell it.
fn hidden_name(argument: Option<usize>) -> String {
    argument.map_or(" part".to_owned(), |number| format!(" {number}"))
}

pub fn is_hidden(name: &str) -> bool {
    name.starts_with(' ')
}

fn hidden_variable(argument: Option<usize>, at: Position) -> Expr {
    Expr::Variable((None, hidden_name(argument).into()).into(), None, at)
}

impl Lookup {
    /// Whether it can do a method's work without a copy.
    pub fn answers(method: &str) -> bool {
        Method::named(method).is_some() || Each::named(method).is_some()
    }

    pub fn new(mut links: Vec<Link<Expr>>, rewriter: &mut Rewriter) -> Self {
        let (mut arguments, mut steps) = (Vec::new(), Vec::new());
        for link in &mut links {
            let (action, at) = (Action::of(link, rewriter), link.expr.start_position());
            rewriter.expression(&mut link.expr);
            let own = match &mut link.expr {
                Expr::Property(..) => &mut [],
                Expr::MethodCall(call, _) => &mut call.args[..],
                index => std::slice::from_mut(index),
            };
            let first = arguments.len();
            for argument in own {
                let hidden = hidden_variable(Some(arguments.len()), argument.start_position());
                arguments.push(std::mem::replace(argument, hidden));
            }
            let rest = Expr::default();
            steps.push(Step { action, arguments: first..arguments.len(), at, rest });
        }
        for (number, step) in steps.iter_mut().enumerate() {
            step.rest = syntax::chain(hidden_variable(None, step.at), &links[number..]);
        }
        Self { arguments, steps }
    }

    pub fn run(&self, context: &mut EvalContext) -> RhaiResult<Dynamic> {
        let mut arguments = Vec::with_capacity(self.arguments.len());
        for argument in &self.arguments {
            arguments.push(evaluate(argument, context)?.flatten());
        }
        let (value, done) = Session::with(|session| Ok(self.follow(session, &arguments, context)))
            .map_err(raise)??;
        let Some(next) = self.steps.get(done) else { return Ok(value) };

        let scope = context.scope_mut();
        let length = scope.len();
        for (number, value) in arguments.into_iter().enumerate().skip(next.arguments.start) {
            scope.push_dynamic(hidden_name(Some(number)), value);
        }
        // What a method gave is a copy. Changing anything else would only seem to change the data.
        let is_field = |step: &Step| matches!(step.action, Action::Field(_) | Action::Index);
        match self.steps[..done].iter().all(is_field) {
            true => scope.push_constant_dynamic(hidden_name(None), value),
            false => scope.push_dynamic(hidden_name(None), value),
        };
        let result = evaluate(&next.rest, context);
        context.scope_mut().rewind(length);
        result
    }

    /// The value that it could reach, and how many steps that took.
    fn follow(
        &self,
        session: &Session,
        arguments: &[Dynamic],
        context: &mut EvalContext,
    ) -> RhaiResult<(Dynamic, usize)> {
        let mut part = Part::root(session);
        for (done, step) in self.steps.iter().enumerate() {
            let followed = part.follow(&step.action, &arguments[step.arguments.clone()], context);
            match followed.map_err(|error| at_position(error, step.at))? {
                Followed::Moved => {}
                Followed::Gave(value) => return Ok((value, done + 1)),
                Followed::Declined => return Ok((part.copy()?, done)),
            }
        }
        Ok((part.copy()?, self.steps.len()))
    }
}

impl Action {
    fn of(link: &Link<Expr>, rewriter: &Rewriter) -> Self {
        match &link.expr {
            _ if link.is_index => Self::Index,
            Expr::Property(names, _) => Self::Field(names.2.clone()),
            Expr::MethodCall(call, _) if rewriter.is_built_in(&call.name) => {
                let each = || match &call.args[..] {
                    [closure] => Each::named(&call.name).zip(ItemClosure::of(closure, rewriter)),
                    _ => None,
                };
                match Method::named(&call.name) {
                    Some(method) => Self::Method(method),
                    None => each().map_or(Self::LeftToRhai, |(each, item)| Self::Each(each, item)),
                }
            }
            _ => Self::LeftToRhai,
        }
    }
}
