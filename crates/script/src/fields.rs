//! `fields(input, required, defaults)`: a rule's input, checked and completed.

use rhai::{Array, Dynamic, Engine, EvalAltResult, Map, Position};

use super::failure::RhaiResult;
use super::session::Session;
use super::value::kind;
use rulepress_source::diagnostic::suggest;

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("fields", fields)
        .register_fn("fields", |input: Dynamic, required: Array| {
            fields(input, required, Map::new())
        });
}

fn fields(input: Dynamic, required: Array, defaults: Map) -> RhaiResult<Map> {
    let found = kind(&input);
    let mut input =
        input.try_cast::<Map>().ok_or_else(|| refuse(format!("it is {found}, not a map")))?;
    let required: Vec<_> = required.into_iter().flat_map(Dynamic::into_immutable_string).collect();
    for (key, value) in &input {
        match defaults.get(key) {
            Some(default) if !is_like(value, default) => {
                let (wanted, found) = (kind(default), kind(value));
                return Err(refuse(format!("`{key}` must be {wanted}, not {found}")));
            }
            None if key == "players" && Session::with(|it| Ok(it.is_playing())) == Ok(true) => {}
            None if !required.iter().any(|name| name == key.as_str()) => {
                let known = required.iter().map(|name| name.as_str());
                let hint = suggest(key, known.chain(defaults.keys().map(|name| name.as_str())));
                return Err(refuse(format!("`{key}` is unknown; {hint}")));
            }
            _ => {}
        }
    }
    if let Some(name) = required.iter().find(|name| !input.contains_key(name.as_str())) {
        return Err(refuse(format!("`{name}` is missing")));
    }
    for (key, default) in defaults {
        input.entry(key).or_insert(default);
    }
    Ok(input)
}

fn is_like(value: &Dynamic, default: &Dynamic) -> bool {
    default.is_unit()
        || value.type_id() == default.type_id()
        || default.is_float() && value.is_int()
}

/// As if the script had used `throw`.
fn refuse(cause: String) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(cause.into(), Position::NONE).into()
}
