//! A script or an expression, rewritten and ready to be run many thousands of times.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rhai::{
    Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, ImmutableString, Module,
    OptimizationLevel, Scope, ScriptFuncDef, Token,
};

use super::depth::{Depth, Nesting, with_stack_for};
use super::failure::{RhaiResult, in_session};
use super::interpreter;
use super::operation::{self, Operation};
use super::recording::DataReads;
use super::rewrite::{Purpose, Rewriter};
use super::syntax::Tree;
use rulepress_source::{CollectOrdered, SortShared};

pub struct Program {
    purpose: Purpose,
    top: Body,
    /// The functions of one argument, each with that argument's name.
    entries: BTreeMap<String, (ImmutableString, Arc<Body>)>,
    functions: Arc<Module>,
    /// Which function each call means. Rhai's own `call_fn` finds that out afresh on every run.
    spare_caches: Mutex<Vec<Caches>>,
}

/// The statements of a function or of an expression.
pub struct Body {
    pub block: Expr,
    /// The fields that it names, if its runs are recorded.
    pub names: Vec<ImmutableString>,
    pub depth: Depth,
}

impl Body {
    pub fn run(&self, context: &mut EvalContext) -> RhaiResult<Dynamic> {
        if !self.names.is_empty() {
            DataReads::note(|reads| self.names.iter().for_each(|name| reads.add_name(name)));
        }
        in_session(|session| {
            let run =
                || with_stack_for(self.depth.syntax, || operation::evaluate(&self.block, context));
            session.depth.deeper_by(Nesting::of_call(self.depth), run)
        })?
    }
}

impl Program {
    pub fn new(tree: &Tree, purpose: Purpose) -> Self {
        let mut rewriter = Rewriter::new(tree, purpose);
        let bodies = tree.functions.iter().map(|own| Arc::new(rewriter.body(&own.body)));
        let bodies: Vec<Arc<Body>> = bodies.collect();
        let entries = tree.functions.iter().zip(&bodies).filter_map(|(function, body)| {
            let [input] = &function.definition.params[..] else { return None };
            Some((function.name().to_owned(), (input.clone(), body.clone())))
        });
        Self {
            purpose,
            top: rewriter.body(&tree.top),
            entries: entries.collect_ordered(),
            functions: functions_with(tree, bodies).into(),
            spare_caches: Mutex::default(),
        }
    }

    /// Runs what stands outside the functions.
    pub fn evaluate(&self, scope: Scope) -> RhaiResult<Dynamic> {
        self.run(&self.top, scope, 0)
    }

    /// `instead` is another body for the function, for this call alone.
    pub fn call(
        &self,
        function: &str,
        instead: Option<&Body>,
        input: Dynamic,
    ) -> RhaiResult<Dynamic> {
        let (name, body) = &self.entries[function];
        let mut scope = Scope::new();
        scope.push_dynamic(name.as_str(), input);
        self.run(instead.unwrap_or(body), scope, 1)
    }

    fn run(&self, body: &Body, mut scope: Scope, open_calls: usize) -> RhaiResult<Dynamic> {
        let mut caches = self.spare_caches().pop().unwrap_or_default();
        let run = |engine: &Engine| {
            let mut global = engine.new_global_runtime_state();
            global.lib.push(self.functions.clone());
            global.level = open_calls;
            body.run(&mut EvalContext::new(engine, &mut global, &mut caches, &mut scope, None))
        };
        let result = match self.purpose {
            Purpose::Expression => interpreter::for_expressions(run),
            Purpose::RecordedRule => interpreter::for_recorded_rules(run),
            _ => interpreter::for_rules(run),
        };
        self.spare_caches().push(caches);
        result.or_else(|error| match *error {
            EvalAltResult::Return(value, _) | EvalAltResult::Exit(value, _) => Ok(value),
            _ => Err(error),
        })
    }

    fn spare_caches(&self) -> MutexGuard<'_, Vec<Caches>> {
        self.spare_caches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The tree's functions with other bodies. Only Rhai's parser can make a function's body, so it is
/// given a one-word stub for each, and that word becomes the operation that runs our body.
fn functions_with(tree: &Tree, bodies: Vec<Arc<Body>>) -> Module {
    let mut functions = Module::new();
    if bodies.is_empty() {
        return functions;
    }
    let mut text = String::new();
    (0..bodies.len()).for_each(|number| _ = writeln!(text, "fn f{number}() {{ body }}"));
    let bodies = Mutex::new(bodies.into_iter());
    let mut parser = Engine::new_raw();
    parser.set_optimization_level(OptimizationLevel::None);
    parser.register_custom_syntax_with_state_raw(
        operation::KEYWORD,
        move |_, _, state| {
            let body = bodies.lock().unwrap_or_else(PoisonError::into_inner).next();
            *state = body.map_or(Dynamic::UNIT, |body| Operation::Body(body).into_state());
            Ok(None)
        },
        false,
        |_, _, _| Ok(Dynamic::UNIT),
    );
    #[expect(deprecated, reason = "Rhai marks the call as volatile, not as going away")]
    parser.on_parse_token(|token, _, _| match token {
        Token::Identifier(word) if *word == "body" => {
            Token::Identifier(Box::new(operation::KEYWORD.into()))
        }
        other => other,
    });
    let stubs = parser.compile(text).expect("the stubs are valid Rhai");
    let mut stubs: Vec<_> = stubs.iter_fn_def().collect();
    let number = |stub: &ScriptFuncDef| stub.name[1..].parse::<usize>().ok();
    stubs.sort_shared(|a, b| number(a).cmp(&number(b)));
    for (function, stub) in tree.functions.iter().zip(stubs) {
        let ScriptFuncDef { name, access, this_type, params, .. } = &*function.definition;
        functions.set_script_fn(ScriptFuncDef {
            body: stub.body.clone(),
            name: name.clone(),
            access: *access,
            this_type: this_type.clone(),
            params: params.clone(),
        });
    }
    functions
}
