//! A closure that is given each item of a list in `data`, as in `filter(|card| card.cost < 3)`.
//! Its syntax tree often shows that it needs only a few fields, or can accept only a few rows.

use rhai::{ASTNode, Dynamic, EvalContext, Expr, FnPtr, ImmutableString, Map};

use super::failure::RhaiResult;
use super::rewrite::Rewriter;
use super::store::{DataStore, Stored};
use super::syntax::{Chain, call_in, children, closure_in, result_of};

pub struct ItemClosure {
    /// The fields of the item that it reads, unless it uses the item as a whole.
    fields: Option<Vec<ImmutableString>>,
    /// If its first test is `item.field == something`.
    equality: Option<(ImmutableString, Wanted)>,
}

/// A value that is the same for every item.
enum Wanted {
    Literal(Dynamic),
    /// One of the variables that the closure captures, and the fields written after it.
    Captured(usize, Vec<ImmutableString>),
}

impl ItemClosure {
    /// None unless a closure of one argument is written here.
    pub fn of(expr: &Expr, rewriter: &Rewriter) -> Option<Self> {
        let (name, captures) = closure_in(expr)?;
        let function =
            rewriter.tree.functions.iter().find(|own| own.is_closure() && own.name() == name)?;
        let (captured, [item]) = function.definition.params.split_at_checked(captures)? else {
            return None;
        };
        let mut fields = Vec::new();
        let reads_fields_only = gather_fields((&function.body).into(), item, &mut fields);
        Some(Self {
            fields: reads_fields_only.then_some(fields),
            // A closure that rolls or changes something must still see every row.
            equality: first_equality(&function.body, item, captured)
                .filter(|_| rewriter.is_harmless(&function.body)),
        })
    }

    /// The only rows that it can accept, if an index can tell.
    pub fn candidates(
        &self,
        pointer: &FnPtr,
        rows: &[Stored],
        store: &DataStore,
    ) -> Option<Vec<usize>> {
        let (field, wanted) = self.equality.as_ref()?;
        let wanted = match wanted {
            Wanted::Literal(value) => value.clone(),
            Wanted::Captured(number, path) => value_at(pointer.curry().get(*number)?, path)?,
        };
        // Unlike values and missing fields must reach the closure, where they are reported.
        let index = store.index(rows, field);
        let is_exact = wanted.is_string() || wanted.is_int() || wanted.is_bool();
        (is_exact && index.type_name == Some(wanted.type_name()))
            .then(|| index.places_of(&wanted).to_vec())
    }

    pub fn fields(&self) -> Option<&[ImmutableString]> {
        self.fields.as_deref()
    }

    /// A copy of as much of an item as it reads.
    pub fn what_it_reads_of(&self, item: &Stored) -> Dynamic {
        let some_fields = || {
            let mut copy = Map::new();
            for field in self.fields.as_ref()? {
                copy.insert(field.as_str().into(), item.field(field)?.copy());
            }
            Some(Dynamic::from_map(copy))
        };
        some_fields().unwrap_or_else(|| item.copy())
    }

    pub fn call(
        &self,
        pointer: &FnPtr,
        mut item: Dynamic,
        context: &mut EvalContext,
    ) -> RhaiResult<Dynamic> {
        let mut captured = pointer.curry().to_vec();
        let mut arguments: Vec<&mut Dynamic> = captured.iter_mut().chain([&mut item]).collect();
        context.call_fn_raw(pointer.fn_name(), false, false, &mut arguments)
    }
}

/// False if the item is used in any way but by the name of a field.
fn gather_fields(node: ASTNode, item: &str, fields: &mut Vec<ImmutableString>) -> bool {
    let mut inner = children(node).into_iter();
    if let ASTNode::Expr(expr) = node
        && Chain::of(expr).variable() == Some(item)
    {
        let Some(field) = Chain::of(expr).fields().next() else { return false };
        fields.extend(Some(field.clone()).filter(|field| !fields.contains(field)));
        inner.next();
    }
    inner.all(|child| gather_fields(child, item, fields))
}

fn first_equality(
    body: &Expr,
    item: &str,
    captured: &[ImmutableString],
) -> Option<(ImmutableString, Wanted)> {
    let test = match result_of(body.into()) {
        ASTNode::Expr(Expr::And(tests, _)) => tests.first()?.into(),
        only => only,
    };
    let (call, _) = call_in(test).filter(|(call, _)| call.name == "==")?;
    let [left, right] = &call.args[..] else { return None };
    [(left, right), (right, left)].into_iter().find_map(|(own, other)| {
        let (variable, path) = plain_path(own)?;
        let [field] = &path[..] else { return None };
        let wanted = match (plain_path(other), other.is_constant()) {
            (_, true) => Wanted::Literal(other.get_literal_value(None)?),
            (Some((name, path)), _) if name != "data" => {
                Wanted::Captured(captured.iter().position(|known| known == name)?, path)
            }
            _ => return None,
        };
        (variable == item).then(|| (field.clone(), wanted))
    })
}

/// A variable followed by nothing but fields.
fn plain_path(expr: &Expr) -> Option<(&str, Vec<ImmutableString>)> {
    let chain = Chain::of(expr);
    let fields: Vec<_> = chain.fields().cloned().collect();
    Some((chain.variable().filter(|_| fields.len() == chain.links.len())?, fields))
}

fn value_at(value: &Dynamic, path: &[ImmutableString]) -> Option<Dynamic> {
    match path.split_first() {
        _ if value.is_locked() => None,
        Some((field, rest)) => value_at(value.read_lock::<Map>()?.get(field.as_str())?, rest),
        None => Some(value.flatten_clone()),
    }
}
