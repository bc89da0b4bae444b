//! Rhai, with every limit set and with no way to reach files, a clock or the network.

use std::collections::BTreeSet;

use rhai::packages::{
    BasicArrayPackage, BasicMapPackage, BasicMathPackage, CorePackage, LogicPackage,
    MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, ImmutableString, OptimizationLevel};

use super::failure::{self, RhaiResult, in_session, raise};
use super::session::Session;
use super::{arithmetic, calls, expression, fields, numeric_text, odds, operation, prose, rows};
use rulepress_source::CollectOrdered;
use rulepress_source::diagnostic::{Diagnostic, suggest};

/// How deep a script's functions may call each other.
pub const MAX_CALLS: usize = 48;
/// The most in one value, counting everything nested in it.
pub const MAX_ITEMS: usize = 200_000;
pub const MAX_TEXT: usize = 4 << 20;
/// How deep brackets, blocks and operators may nest in the source.
pub const MAX_SYNTAX_DEPTH: usize = 128;
const MAX_VARIABLES: usize = 1000;

thread_local! {
    // An interpreter holds nothing of any packet, so one a thread serves them all.
    static RULES: Engine = for_scripts();
    static RECORDED_RULES: Engine = {
        let mut engine = for_scripts();
        super::recording::watch::register(&mut engine);
        engine
    };
    static EXPRESSIONS: Engine = for_pages();
}

pub fn for_rules<T>(act: impl FnOnce(&Engine) -> T) -> T {
    RULES.with(act)
}

pub fn for_recorded_rules<T>(act: impl FnOnce(&Engine) -> T) -> T {
    RECORDED_RULES.with(act)
}

pub fn for_expressions<T>(act: impl FnOnce(&Engine) -> T) -> T {
    EXPRESSIONS.with(act)
}

pub fn function_names(engine: &Engine) -> BTreeSet<String> {
    let names = engine.collect_fn_metadata(None, |found| Some(found.metadata.name.clone()), true);
    let is_word = |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    let keywords = ["Fn", "call", "curry", "type_of", "is_shared", "is_def_var", "is_def_fn"];
    let names = names.iter().map(|name| name.as_str()).filter(is_word);
    names.chain(keywords).filter(|&name| name != "sleep").map(str::to_owned).collect_ordered()
}

fn for_scripts() -> Engine {
    let mut engine = sandbox();
    calls::register(&mut engine);
    super::symbols::register(&mut engine);
    fields::register(&mut engine);
    super::random_tables::register(&mut engine);
    super::play::register(&mut engine);
    // `print` can't fail, and a story that is full fails the next roll or note.
    engine.on_print(|text| drop(calls::note(text.into())));
    engine
}

fn for_pages() -> Engine {
    let mut engine = sandbox();
    expression::register(&mut engine);
    odds::register(&mut engine);
    // Rhai also calls this before adding a field, which scripts do and expressions have no use for.
    engine.on_map_missing_property(|map, key, _| {
        let hint = suggest(key, map.keys().map(|key| key.as_str()));
        Err(failure::missing_field(failure::no_field(key).hint(hint)))
    });
    engine
}

fn sandbox() -> Engine {
    let mut engine = Engine::new_raw();
    CorePackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicMathPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    MoreStringPackage::new().register_into_engine(&mut engine);
    arithmetic::register(&mut engine);
    prose::register(&mut engine);
    numeric_text::register(&mut engine);
    rows::register(&mut engine);
    operation::register(&mut engine);
    engine
        .set_optimization_level(OptimizationLevel::None)
        .set_fail_on_invalid_map_property(true)
        // Equal texts stay apart, so that one can be traced to its cell.
        .set_max_strings_interned(0)
        .set_max_call_levels(MAX_CALLS)
        .set_max_expr_depths(MAX_SYNTAX_DEPTH, MAX_SYNTAX_DEPTH)
        .set_max_variables(MAX_VARIABLES)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_string_size(MAX_TEXT)
        .disable_symbol("eval")
        .register_fn("sleep", |_: i64| no_clock())
        .register_fn("sleep", |_: f64| no_clock())
        .register_fn("replace", replace)
        .on_progress(|_| Session::with(Session::step).err().map(Dynamic::from));
    #[expect(deprecated, reason = "Rhai marks the call as volatile, not as going away")]
    engine.on_var(|name, index, context| {
        in_session(|session| session.variable(name, index, &context))
    });
    engine
}

fn no_clock() -> RhaiResult<()> {
    Err(raise(Diagnostic::error("a rule has no clock").hint("remove `sleep`")))
}

/// Rhai's own builds the new text before it checks the size.
fn replace(text: &mut ImmutableString, old: &str, new: &str) -> RhaiResult<()> {
    if text.matches(old).count().saturating_mul(new.len()) > MAX_TEXT {
        return Err(raise(failure::too_big()));
    }
    *text = text.replace(old, new).into();
    Ok(())
}
