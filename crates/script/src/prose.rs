//! Values as a rulebook writes them.
//!
//! A script always gets English, so that rules and claims work alike in every language. What a
//! reader sees in its place is noted in the [`Wording`].

use std::fmt::Display;

use rhai::{Array, Dynamic, Engine, Map, NativeCallContext};
use serde_json::Value;

use super::arithmetic::number;
use super::failure::{RhaiResult, advise, in_session, raise};
use super::interpreter::MAX_TEXT;
use super::numerals::{ordinal, words};
use super::recording::DataReads;
use super::session::{Reading, Session};
use super::value::to_json;
use rulepress_source::diagnostic::{Diagnostic, suggest};
use rulepress_source::language::{CATEGORIES, Joint, Values, Wording, worded_for_a_script};
use rulepress_source::markup::capitalized;
use rulepress_source::numbers::{MAX_DIGITS, fixed, percent};

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("percent", |context: NativeCallContext, p: Dynamic| {
            chance(&context, &p).map(|p| figure(&percent(p, 1)))
        })
        .register_fn(
            "percent",
            |context: NativeCallContext, p: Dynamic, places: i64| -> RhaiResult<String> {
                Ok(figure(&percent(chance(&context, &p)?, digits(places)?)))
            },
        )
        .register_fn("fixed", |value: Dynamic, places: i64| -> RhaiResult<String> {
            Ok(figure(&fixed(number(&value)?, digits(places)?)))
        })
        .register_fn("signed", |value: Dynamic| numeral(&value).map(signed))
        .register_fn("signed", |value: Dynamic, places: i64| -> RhaiResult<String> {
            Ok(signed(fixed(number(&value)?, digits(places)?)))
        })
        .register_fn("thousands", |value: Dynamic| {
            numeral(&value).map(|text| worded(&|it| it.language().formats.grouped(&text)))
        })
        .register_fn("plural", |count: Dynamic, one: &str| plural(&count, one, &plural_of(one)))
        .register_fn("plural", |count: Dynamic, one: &str, many: &str| plural(&count, one, many))
        .register_fn("plural", plural_of_forms)
        .register_fn("say", |text: &str| said(text, None, &Map::new()))
        .register_fn("say", |text: &str, values: Map| said(text, None, &values))
        .register_fn("counted", |count: Dynamic, one: &str, many: &str| {
            said(many, Some((&count, one)), &Map::new())
        })
        .register_fn("counted", |count: Dynamic, one: &str, many: &str, values: Map| {
            said(many, Some((&count, one)), &values)
        })
        .register_fn("given", given)
        // The site sees the call, and draws the value as rich text.
        .register_fn("markdown", |text: Dynamic| text)
        .register_fn("words", |number: i64| worded(&|it| words(number, it.language())))
        .register_fn("ordinal", |number: i64| worded(&|it| ordinal(number, it.language())))
        .register_fn("capitalize", |text: &str| worded(&|it| capitalized(&it.text(text))))
        .register_fn("title", |text: &str| worded(&|it| title(&it.text(text))))
        .register_fn("join", |items: Array| join(&items, ", "))
        .register_fn("join", |items: Array, between: &str| join(&items, between))
        .register_fn("list", |items: Array| list(&items, None))
        .register_fn("list", |items: Array, word: &str| list(&items, Some(word)));
}

/// A value as it stands in a sentence or a table's cell.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(flag) => flag.to_string(),
        Value::String(text) => text.clone(),
        Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            Some(decimal) => decimal_text(decimal),
            None => number.to_string(),
        },
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(", "),
        Value::Object(map) => {
            let entries = map.iter().map(|(key, value)| format!("{key}: {}", text_of(value)));
            entries.collect::<Vec<_>>().join(", ")
        }
    }
}

/// The same for a reader: its numbers, and the phrases in its texts, are in the book's language.
pub fn shown_text(value: &Value, wording: &Wording) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::String(text) => wording.text(text),
        Value::Number(_) => wording.language().figures(&text_of(value)),
        Value::Array(items) => joined(items.iter().map(|it| shown_text(it, wording)).collect()),
        Value::Object(map) => joined(
            map.iter().map(|(key, it)| format!("{key}: {}", shown_text(it, wording))).collect(),
        ),
        _ => text_of(value),
    }
}

/// Odds and simulations run a rule too often to note its texts, and show none of its steps.
fn worded(make: &dyn Fn(&Wording) -> String) -> String {
    let is_shown = |session: &Session| {
        let has_no_dice =
            session.reading.try_borrow().is_ok_and(|it| matches!(*it, Reading::NoDice));
        Ok(has_no_dice || session.story.try_borrow().is_ok_and(|it| it.is_recorded()))
    };
    worded_for_a_script(Session::with(is_shown).unwrap_or(false), make)
}

fn figure(english: &str) -> String {
    worded(&|it| it.language().figures(english))
}

/// Twelve significant digits hide the noise of binary fractions: 0.1 + 0.2 is 0.3.
fn decimal_text(number: f64) -> String {
    let rounded: f64 = format!("{number:.11e}").parse().unwrap_or(number);
    match rounded.abs() {
        0.0 => "0".to_owned(),
        1e-9..1e21 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

fn chance(context: &NativeCallContext, value: &Dynamic) -> RhaiResult<f64> {
    let share = number(value)?;
    // Chances that add up to 1 may pass it by a rounding error.
    if share.abs() > 1.0 + 1e-9 {
        advise(context.call_position(), "", |_| {
            Diagnostic::error("`percent` is given more than 1, so it shows more than 100%").hint(
                "for a figure that is already a percentage, write `percent(figure / 100.0)`; \
                 for a ratio that may pass 100%, write `fixed(ratio * 100, 0) + \"%\"`",
            )
        });
    }
    Ok(share)
}

fn digits(places: i64) -> RhaiResult<usize> {
    usize::try_from(places).ok().filter(|&places| places <= MAX_DIGITS).ok_or_else(|| {
        let problem = Diagnostic::error(format!("{places} decimal places can't be shown"));
        raise(problem.hint(format!("ask for 0 to {MAX_DIGITS}")))
    })
}

fn numeral(value: &Dynamic) -> RhaiResult<String> {
    number(value)?;
    text(value)
}

fn json(value: &Dynamic) -> RhaiResult<Value> {
    DataReads::note(|reads| reads.add_whole(value));
    to_json(value).map_err(raise)
}

fn text(value: &Dynamic) -> RhaiResult<String> {
    json(value).map(|value| text_of(&value))
}

fn signed(numeral: String) -> String {
    figure(&if numeral.starts_with('-') { numeral } else { format!("+{numeral}") })
}

/// A text from the catalog, with its `{names}` filled in. It may go with a count, and then has
/// another English form for one.
fn said(english: &str, count: Option<(&Dynamic, &str)>, values: &Map) -> RhaiResult<String> {
    let one = count.map_or(english, |(_, one)| one);
    let count = count.map(|(count, _)| numeral(count)).transpose()?;
    let values = json(&Dynamic::from_map(values.clone()))?;
    let values = values.as_object().into_iter().flatten();
    let mut length = 0;
    for piece in english.split('{').skip(1).chain(one.split('{').skip(1)) {
        let is_name = |name: &&str| name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let name = piece.split_once('}').map(|(name, _)| name).filter(is_name).unwrap_or_default();
        match values.clone().find(|(known, _)| *known == name) {
            Some((_, value)) => length += text_of(value).len(),
            None if name.is_empty() || (name == "count" && count.is_some()) => {}
            None => {
                let problem = Diagnostic::error(format!("nothing is given for `{{{name}}}`"));
                return Err(raise(
                    problem.hint(format!("after the text, add `#{{{name}: value}}`")),
                ));
            }
        }
        if length > MAX_TEXT {
            return Err(raise(super::failure::too_big()));
        }
    }
    in_session(|session| session.budget.spend(4 + (english.len() + length) as u64 / 64))?;
    // A translation may need plural forms where the English doesn't.
    let own_count = || values.clone().find(|(name, it)| *name == "count" && it.is_number());
    let count = count.or_else(|| Some(text_of(own_count()?.1)));
    Ok(worded(&|it| {
        let texts: Vec<String> = values.clone().map(|(_, value)| shown_text(value, it)).collect();
        let named =
            values.clone().zip(&texts).map(|((name, _), text)| (&**name, text as &dyn Display));
        let named: Values = &named.collect::<Vec<_>>();
        match &count {
            Some(count) => it.language().counted(count, one, english, named),
            None => it.language().say(english, named),
        }
    }))
}

fn plural(count: &Dynamic, one: &str, many: &str) -> RhaiResult<String> {
    with_noun(count, &|category| if category == "one" { one } else { many })
}

/// For a language with more than two forms: `#{one: "kość", few: "kości", other: "kości"}`.
fn plural_of_forms(count: Dynamic, forms: Map) -> RhaiResult<String> {
    let forms = json(&Dynamic::from_map(forms))?;
    for (category, noun) in forms.as_object().into_iter().flatten() {
        if !CATEGORIES.contains(&category.as_str()) || !noun.is_string() {
            let problem =
                Diagnostic::error(format!("`{category}` is not a plural form with its text"));
            return Err(raise(problem.hint(suggest(category, CATEGORIES))));
        }
    }
    let other = forms["other"].as_str().ok_or_else(|| {
        let problem = Diagnostic::error("the plural forms lack `other`");
        raise(problem.hint("it is used for each count that has no form of its own"))
    })?;
    with_noun(&count, &|category| forms[category].as_str().unwrap_or(other))
}

fn with_noun<'a>(count: &Dynamic, noun_for: &dyn Fn(&str) -> &'a str) -> RhaiResult<String> {
    let count = numeral(count)?;
    Ok(worded(&|it| {
        let noun = noun_for(it.language().formats.plurals.category(&count));
        format!("{} {}", it.language().figures(&count), it.text(noun))
    }))
}

fn plural_of(noun: &str) -> String {
    if noun == "die" || noun.ends_with(" die") {
        return format!("{}ce", &noun[..noun.len() - 1]);
    }
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => {
            format!("{noun}es")
        }
        _ => format!("{noun}s"),
    }
}

/// Words that stand only for as long as the numbers bear them out.
fn given(is_true: bool, words: Dynamic) -> RhaiResult<Dynamic> {
    if is_true {
        return Ok(words);
    }
    let message = format!("the words \"{}\" are no longer true", text(&words)?);
    Err(raise(Diagnostic::error(message).label("this condition is now false").hint(
        "reread the sentence, then correct its words and the condition, or undo the change to the rules",
    )))
}

/// `left_arm` becomes `Left Arm`.
fn title(text: &str) -> String {
    text.split([' ', '_']).map(capitalized).collect::<Vec<_>>().join(" ")
}

/// Charges for joining them.
fn items_of(items: &[Dynamic], between: &str) -> RhaiResult<Vec<Value>> {
    in_session(|session| session.budget.spend(2 * items.len() as u64))?;
    if items.len().saturating_mul(between.len()) > MAX_TEXT {
        return Err(raise(super::failure::too_big()));
    }
    items.iter().map(json).collect()
}

fn texts(items: &[Value], wording: &Wording) -> Vec<String> {
    items.iter().map(|item| shown_text(item, wording)).collect()
}

fn join(items: &[Dynamic], between: &str) -> RhaiResult<String> {
    let items = items_of(items, between)?;
    Ok(worded(&|it| texts(&items, it).join(between)))
}

fn list(items: &[Dynamic], word: Option<&str>) -> RhaiResult<String> {
    // The last of several is free.
    let (rest, last) = items.split_at(if items.len() > 1 { items.len() - 1 } else { items.len() });
    let mut items = items_of(rest, ", ")?;
    items.extend(last.first().map(json).transpose()?);
    Ok(worded(&|it| match (word, &texts(&items, it)[..]) {
        (None | Some("and"), all) => it.language().formats.list(all, Joint::And),
        (Some("or"), all) => it.language().formats.list(all, Joint::Or),
        (Some(word), [rest @ .., last]) if !rest.is_empty() => {
            format!("{} {} {last}", rest.join(", "), it.text(word))
        }
        (_, all) => all.concat(),
    }))
}
