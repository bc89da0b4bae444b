//! Rhai's errors as problems that a designer can act on.

use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult, ParseError, ParseErrorType, Position};
use serde_json::Value;

use super::depth::MAX_LEVELS;
use super::interpreter::{self, MAX_CALLS, MAX_ITEMS, MAX_TEXT};
use super::script::Script;
use super::session::Session;
use super::survey::Survey;
use super::value::{kind_named, to_json};
use rulepress_source::diagnostic::{Advice, Diagnostic, Source, Span, nearest};
use rulepress_source::document::Data;

/// How many of the rules that led to a problem are shown with it.
const MOST_CALLERS: usize = 3;

/// How each of our own functions is called.
const USAGES: &[&str] = &[
    r#"roll("label", "2d6+1")"#,
    r#"faces("label", count, sides)"#,
    r#"tally("label", count, sides, [5, 10])"#,
    r#"draw("label", #{storm: 4, calm: 36}, count)` or `draw("label", list, count)"#,
    r#"resolve("file.rule", input)"#,
    r#"repeat("file.rule", state)"#,
    r#"wanted("field")"#,
    r#"note("text")"#,
    r#"fields(input, ["required"], #{optional: 0})"#,
    r#"choose(seat, "label", options)"#,
    r#"choose_many(seat, "label", options, least, most)"#,
    r#"choose_together("label", [options, options])"#,
    r#"note_to(seat, "text")"#,
    r#"pile(place, cards, "all")`, with `"all"`, `"owner"` or `"none""#,
    r#"deal(from, to, count)"#,
    r#"move_card(card, from, to)"#,
    r#"put(card, place)"#,
    r#"has_card(place, card)"#,
    r#"known_cards(place, seat)"#,
    r#"show_card(card, place)` or `show_card(card, place, seat)"#,
    r#"show_pile(place)` or `show_pile(place, seat)"#,
    r#"cards_from(rows, "name", "copies")"#,
    r#"counter(place)` or `counter(place, whole_number)"#,
    r#"add_to(place, whole_number)"#,
    r#"board("name", "square", columns, rows)` or `board("name", #{a: ["b"]})"#,
    r#"has_line(board, card, length)"#,
    r#"lines(board, length)"#,
    r#"run("file.rule", input)"#,
    r#"odds("2d6")` or `odds("file.rule", input, "field")`, with bots after those if it asks: `"best,random""#,
    r#"percent(chance)` or `percent(chance, digits)"#,
    r#"fixed(number, digits)"#,
    r#"plural(count, "die")` or `plural(count, "foot", "feet")"#,
    "say(text)` or `say(text, #{name: value})",
    "counted(count, text_for_one, text_for_many)",
    r#"given(condition, "words")"#,
    r#"rows(rows, "field", value)"#,
    r#"row(rows, "id")` or `row(rows, "field", value)"#,
];

pub type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

/// Carries a problem out through the script, which adds the place of the call.
pub fn raise(problem: Diagnostic) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(problem), Position::NONE).into()
}

/// A problem that `??` can turn into its fallback.
#[derive(Clone)]
struct MissingField(Diagnostic);

pub fn missing_field(problem: Diagnostic) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(MissingField(problem)), Position::NONE).into()
}

pub fn is_missing_field(error: &EvalAltResult) -> bool {
    match error {
        EvalAltResult::ErrorRuntime(thrown, _) => thrown.is::<MissingField>(),
        other => matches!(other, EvalAltResult::ErrorPropertyNotFound(..)),
    }
}

/// Gives a place to an error that has none.
pub fn at_position(mut error: Box<EvalAltResult>, at: Position) -> Box<EvalAltResult> {
    if error.position().is_none() {
        error.set_position(at);
    }
    error
}

#[inline]
pub fn in_session<T>(act: impl FnOnce(&Session) -> Result<T, Diagnostic>) -> RhaiResult<T> {
    Session::with(act).map_err(raise)
}

/// Reports something that the first release let pass, and lets the work go on. A rule may pass the
/// same place a million times, so the problem is worded only once for each `subject` there.
pub fn advise(at: Position, subject: &str, problem: impl FnOnce(&Session) -> Diagnostic) {
    _ = Session::with(|session| {
        if session.is_first_time(at, subject) {
            Advice::give(problem(session).at(session.span_at(at)));
        }
        Ok(())
    });
}

/// The word or sign at a position.
pub fn span_at(source: &Arc<Source>, at: Position) -> Option<Span> {
    let start = source.offset(at.line()?, at.position().unwrap_or(1));
    let rest = &source.text[start..];
    let length = rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len());
    Some(source.span(start..start + length.max(1)))
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The error at the bottom of a stack of calls, and the innermost place that is known.
pub fn innermost(mut error: EvalAltResult) -> (EvalAltResult, Position) {
    let mut at = error.position();
    while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
        error = *inner;
        at = if error.position().is_none() { at } else { error.position() };
    }
    if let EvalAltResult::ErrorRuntime(thrown, _) = &error
        && let Some(MissingField(problem)) = thrown.clone().try_cast()
    {
        return (*raise(problem), at);
    }
    (error, at)
}

pub fn in_rule(
    error: EvalAltResult,
    rule: &str,
    script: &Script,
    input: &Dynamic,
    data: &Data,
) -> Diagnostic {
    let (error, at) = innermost(error);
    let span = span_at(&script.code.source, at);
    let problem = match error {
        EvalAltResult::ErrorRuntime(thrown, _) if !thrown.is::<Diagnostic>() => {
            let cause = if thrown.is_unit() { String::new() } else { format!(": {thrown}") };
            Diagnostic::error(format!("`{rule}` refuses its input{cause}"))
        }
        EvalAltResult::ErrorPropertyNotFound(name, _) => {
            let input = to_json(input).unwrap_or_default();
            no_field(&name).hint(field_hint(&name, &script.code.survey, &input, data))
        }
        other => explain(other, || {
            let mut functions = interpreter::for_rules(interpreter::function_names);
            functions.extend(script.functions.keys().cloned());
            functions
        }),
    };
    let is_known = |span: &Span| {
        problem.span.as_ref() == Some(span) || problem.related.iter().any(|(seen, _)| seen == span)
    };
    let has_enough = problem.span.is_some() && problem.related.len() >= MOST_CALLERS;
    if has_enough || span.as_ref().is_some_and(is_known) {
        return problem;
    }
    problem.called_from(span, format!("reached from here, in `{rule}`"))
}

/// Rhai doesn't say which map lacked the field. The likeliest meaning is a key of the input, or a
/// word of the script or the data.
fn field_hint(name: &str, survey: &Survey, input: &Value, data: &Data) -> String {
    let mut keys = Vec::new();
    gather_keys(input, &mut keys);
    if let Some(near) = nearest(name, keys.iter().copied().filter(|&key| key != name)) {
        return format!("the input has `{near}`: one of the two may be misspelled");
    }
    data.values().for_each(|file| gather_keys(file.value(), &mut keys));
    let words = survey.words.iter().map(|word| word.as_str()).chain(keys);
    match nearest(name, words.filter(|&word| word != name && word.len() > 2)) {
        Some(near) => format!("did you mean `{near}`? If not, add `{name}` to the input"),
        None => format!(
            "add `{name}` to the input, give it a default with `fields`, or test for it with `in`"
        ),
    }
}

fn gather_keys<'a>(value: &'a Value, keys: &mut Vec<&'a str>) {
    match value {
        Value::Object(map) => {
            keys.extend(map.keys().map(String::as_str));
            map.values().for_each(|value| gather_keys(value, keys));
        }
        Value::Array(items) => items.iter().take(1).for_each(|value| gather_keys(value, keys)),
        _ => {}
    }
}

pub fn explain(mut error: EvalAltResult, functions: impl Fn() -> BTreeSet<String>) -> Diagnostic {
    use EvalAltResult::*;
    error.clear_position();
    match error {
        ErrorRuntime(value, _) | ErrorTerminated(value, _) => {
            value.try_cast_result().unwrap_or_else(|thrown| Diagnostic::error(thrown.to_string()))
        }
        ErrorFunctionNotFound(signature, _) => wrong_call(&signature, &functions()),
        ErrorVariableNotFound(name, _) => no_variable(&name, []),
        ErrorPropertyNotFound(name, _) => no_field(&name).hint("check its spelling, or give a fallback with `??`"),
        ErrorStackOverflow(_) => too_many_calls(),
        ErrorDataTooLarge(..) => too_big(),
        ErrorAssignmentToConstant(..) | ErrorNonPureMethodCallOnConstant(..) => read_only(),
        ErrorArrayBounds(length, index, _) => {
            Diagnostic::error(format!("a list of {length} has no item {index}"))
                .hint("the first item is 0, and the last is also -1")
        }
        ErrorMismatchDataType(wanted, found, _) | ErrorMismatchOutputType(wanted, found, _) => {
            let (wanted, found) = (kind_named(&wanted), kind_named(&found));
            Diagnostic::error(format!("this must be {wanted}, not {found}"))
                .hint("check the value where it is written")
        }
        ErrorIndexingType(found, _) => {
            let found = kind_named(found.split(" [").next().unwrap_or(&found));
            Diagnostic::error(format!("{found} has no such items or fields"))
                .hint("a list takes `[0]`, and a map takes `.name` or `[\"name\"]`")
        }
        ErrorDotExpr(ref message, _) if let [_, name, _, found, ..] = split_quotes(message)[..] => {
            let problem = Diagnostic::error(format!("{} has no field `{name}`", kind_named(found)));
            problem.hint("only a map has fields: check what stands before the dot")
        }
        ErrorArithmetic(message, _) => Diagnostic::error(lower_first(&message))
            .hint("check the numbers that this is worked out from"),
        ErrorDataRace(..) => Diagnostic::error("a closure uses the value that is being worked on")
            .hint("split the line: `let keys = armor.keys();` and then `keys.filter(|key| armor[key] == 0)`"),
        other => Diagnostic::error(lower_first(&other.to_string())).hint("see the Rhai book for what this needs"),
    }
}

fn split_quotes(message: &str) -> Vec<&str> {
    message.split('\'').collect()
}

/// Rhai reports a known function with the wrong arguments as an unknown one.
fn wrong_call(signature: &str, functions: &BTreeSet<String>) -> Diagnostic {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    if name.starts_with(is_in_name) && !functions.contains(name) {
        return no_function(name, functions);
    }
    let types = types.strip_suffix(')').unwrap_or(types).split(", ");
    let kinds: Vec<&str> = types.filter(|name| !name.is_empty()).map(kind_named).collect();
    wrong_arguments(name, &kinds)
}

pub fn wrong_arguments(name: &str, kinds: &[&str]) -> Diagnostic {
    let is_operator = !name.starts_with(is_in_name);
    let given = match kinds {
        [] => "no arguments".to_owned(),
        [only] => (*only).to_owned(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    };
    let hint = match USAGES.iter().find(|usage| usage.split('(').next() == Some(name)) {
        Some(usage) => format!("call it as `{usage}`"),
        None if is_operator && kinds.contains(&"nothing") => {
            "give it a first value: test a map for a key with `key in map`".to_owned()
        }
        None if is_operator => "check both values: a number in quotes is text".to_owned(),
        None => "check the number of arguments, and the kind of each".to_owned(),
    };
    Diagnostic::error(format!("`{name}` can't be used with {given}")).hint(hint)
}

pub fn syntax(error: &ParseError) -> Diagnostic {
    let cause = lower_first(&error.err_type().to_string());
    let hint = match error.err_type() {
        _ if cause.contains(['“', '”', '„', '‘', '’']) => {
            "retype its curly quotes as plain ones: `\"`"
        }
        ParseErrorType::Reserved(_) => "Rhai keeps this word for itself: choose another name",
        ParseErrorType::ExprTooDeep => "split it up with `let`, or into functions",
        _ => "look for a missing bracket, comma or `;` here or just before; a map is `#{a: 1}`",
    };
    Diagnostic::error(format!("this is not valid Rhai: {cause}")).hint(hint)
}

fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

pub fn no_field(name: &str) -> Diagnostic {
    Diagnostic::error(format!("there is no field `{name}`"))
}

pub fn no_variable<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    let others = known.into_iter().chain(["data"]).filter(|&other| other != name);
    Diagnostic::error(format!("there is no variable `{name}`")).hint(match nearest(name, others) {
        Some(near) => format!("did you mean `{near}`?"),
        None => {
            "a function sees its arguments, its own `let`s, the constants and `data`".to_owned()
        }
    })
}

pub fn no_function(name: &str, known: &BTreeSet<String>) -> Diagnostic {
    let hint = match (name, nearest(name, known.iter().map(String::as_str))) {
        ("roll" | "roll_on" | "faces" | "symbols" | "tally" | "draw" | "resolve" | "repeat", _) => {
            "an expression rolls no dice: use `odds`, `run` or an `{example}`".to_owned()
        }
        _ if super::play::is_call(name) => {
            "an expression has no table and asks nothing: use an `{example}` or `odds`".to_owned()
        }
        ("run" | "odds", _) => "a script runs another rule with `resolve`".to_owned(),
        (_, Some(near)) => format!("did you mean `{near}`?"),
        _ => "the manual's page on writing rules lists the functions".to_owned(),
    };
    Diagnostic::error(format!("there is no function `{name}`")).hint(hint)
}

pub fn read_only() -> Diagnostic {
    Diagnostic::error("`data` and constants can't be changed")
        .hint("copy the value with `let` and work on the copy; Rhai counts a list's `get` and `extract` as changes")
}

fn too_many_calls() -> Diagnostic {
    Diagnostic::error("functions call each other too deeply").hint(format!(
        "look for recursion that never ends; at most {MAX_CALLS} calls may be open at once"
    ))
}

pub fn too_many_levels() -> Diagnostic {
    Diagnostic::error("functions call each other too deeply").hint(format!(
        "look for recursion that never ends; the open calls of all rules, with the brackets and \
         blocks around them, may be {MAX_LEVELS} levels deep"
    ))
}

pub fn too_big() -> Diagnostic {
    Diagnostic::error("a value has grown too large").hint(format!(
        "one value holds at most {MAX_ITEMS} items and {} MB of text",
        MAX_TEXT >> 20
    ))
}
