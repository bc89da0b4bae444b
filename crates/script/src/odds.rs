//! Distributions as expressions see them.

use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, NativeCallContext};

use super::arithmetic::reversed_bounds;
use super::failure::{RhaiResult, advise, in_session, raise};
use super::library::Library;
use super::question::Question;
use super::value::{from_json, kind, to_json};
use rulepress_dice::{Chance, Distribution, Outcome};
use rulepress_source::diagnostic::{Advice, Diagnostic, nearest, suggest};
use rulepress_source::document::{Document, kind_of};

type Odds = Arc<Distribution>;
type Event = for<'a> fn(&'a Distribution, &Outcome) -> Chance<'a>;

const FIELDS: [&str; 9] =
    ["mean", "spread", "median", "min", "max", "chance", "values", "cutoff", "samples"];

const EVENTS: [(&str, &str, Event); 3] = [
    ("exactly", "fraction", Distribution::exactly),
    ("at_least", "fraction_at_least", Distribution::at_least),
    ("at_most", "fraction_at_most", Distribution::at_most),
];

pub fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Odds>("Distribution")
        .register_fn("odds", |text: &str| ask(&Question::Roll(text)))
        .register_fn("odds", |rule: &str, input: Dynamic| of_rule(rule, &input, ""))
        .register_fn("odds", |rule: &str, input: Dynamic, of: &str| of_rule(rule, &input, of))
        .register_fn("odds", |rule: &str, input: Dynamic, of: &str, bots: Dynamic| {
            let (input, bots) = (to_json(&input).map_err(raise)?, to_json(&bots).map_err(raise)?);
            let [input, scene] = [input, serde_json::json!({"bots": bots})].map(Document::from);
            ask(&Question::Played { rule, input: &input.root(), of, scene: &scene.root() })
        })
        // Rhai tries the indexer for any field that has no getter of its own.
        .register_indexer_get(|odds: &mut Odds, name: &str| field(odds, name))
        .register_fn("between", between);
    for (as_number, as_fraction, event) in EVENTS {
        let outcome = if as_number == "exactly" { outcome } else { bound };
        engine.register_fn(as_number, move |odds: Odds, value: Dynamic| -> RhaiResult<f64> {
            Ok(event(&odds, &outcome(&odds, &value)?).p())
        });
        engine.register_fn(as_fraction, move |odds: Odds, value: Dynamic| -> RhaiResult<String> {
            event(&odds, &outcome(&odds, &value)?).fraction().ok_or_else(|| {
                let problem = Diagnostic::error("a sampled figure has no exact fraction");
                raise(problem.hint(format!("use `percent` with `{as_number}`")))
            })
        });
    }
}

fn between(context: NativeCallContext, odds: Odds, low: Dynamic, high: Dynamic) -> RhaiResult<f64> {
    let (low, high) = (bound(&odds, &low)?, bound(&odds, &high)?);
    if low > high {
        advise(context.call_position(), "", |_| reversed_bounds(".between(5, 9)"));
    }
    Ok(odds.between(&low, &high).p())
}

fn ask(question: &Question) -> RhaiResult<Odds> {
    in_session(|session| session.odds(question).map(Arc::new))
}

fn of_rule(rule: &str, input: &Dynamic, of: &str) -> RhaiResult<Odds> {
    let input = Document::from(to_json(input).map_err(raise)?);
    ask(&Question::Rule { rule, input: &input.root(), of })
}

fn field(odds: &Distribution, name: &str) -> RhaiResult<Dynamic> {
    let value = |outcome: &Outcome| from_json(&outcome.to_json());
    let numeric = |figure: fn(&Distribution) -> Option<f64>| {
        in_session(|session| session.budget.spend(8 * odds.values().len() as u64))?;
        figure(odds).map(Dynamic::from_float).ok_or_else(|| {
            let problem = Diagnostic::error(format!("outcomes that are text have no {name}"));
            raise(problem.hint("ask for the chance of one, with `.exactly(\"text\")`"))
        })
    };
    if matches!(name, "median" | "min" | "max") && odds.is_mixed() && odds.max().number().is_none()
    {
        Advice::give(unordered(&format!("`{name}`")));
    }
    Ok(match name {
        "mean" => numeric(Distribution::mean)?,
        "spread" => numeric(Distribution::spread)?,
        "median" => value(odds.median()),
        "min" => value(odds.min()),
        "max" => value(odds.max()),
        "chance" => odds.exactly(&outcome(odds, &Dynamic::TRUE)?).p().into(),
        "values" => odds.values().iter().map(value).collect::<Array>().into(),
        "cutoff" => odds.cutoff.into(),
        "samples" => odds.samples().map_or(Dynamic::UNIT, |samples| (samples as i64).into()),
        _ => {
            let problem = Diagnostic::error(format!("a distribution has no field `{name}`"));
            return Err(raise(problem.hint(suggest(name, FIELDS))));
        }
    })
}

/// Asking for a value of the wrong kind is a slip, which a chance of 0 would hide.
fn outcome(odds: &Distribution, value: &Dynamic) -> RhaiResult<Outcome> {
    let fits = |asked: &Outcome| odds.has_kind_of(asked);
    let asked = Outcome::of(&to_json(value).map_err(raise)?).filter(fits).ok_or_else(|| {
        let example = odds.max().to_json();
        let message = format!("each outcome here is {}, not {}", kind_of(&example), kind(value));
        raise(Diagnostic::error(message).hint(format!("ask as in `.exactly({example})`")))
    })?;
    if let (Outcome::Text(text), Err(_)) = (&asked, odds.values().binary_search(&asked)) {
        in_session(|session| {
            session.budget.spend(odds.values().len() as u64)?;
            near_miss(odds, text, &session.library).into_iter().for_each(Advice::give);
            Ok(())
        })?;
    }
    Ok(asked)
}

/// An outcome that others are to be above or below.
fn bound(odds: &Distribution, value: &Dynamic) -> RhaiResult<Outcome> {
    let asked = outcome(odds, value)?;
    if let Outcome::Text(text) = &asked {
        Advice::give(unordered(&format!("what is above or below `{text}`")));
    }
    Ok(asked)
}

fn unordered(what: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "outcomes that are text have no order, so {what} goes by the alphabet, after any numbers"
    ))
    .hint("ask for each with `.exactly(\"text\")`, or make the rule give only numbers")
}

/// Text that is never the outcome may be a slip, or may be rightly impossible. It is taken for a
/// slip if it is nearly an outcome, and no script could give it.
fn near_miss(odds: &Distribution, asked: &str, library: &Library) -> Option<Diagnostic> {
    let never = Diagnostic::error(format!("the text `{asked}` is never the outcome"));
    let unquoted = serde_json::from_str(asked).ok().and_then(|value| Outcome::of(&value));
    if unquoted.is_some_and(|value| odds.values().binary_search(&value).is_ok()) {
        return Some(never.hint(format!("write `{asked}` without quotes")));
    }
    let texts = odds.values().iter().filter_map(|value| match value {
        Outcome::Text(text) => Some(text.as_str()),
        _ => None,
    });
    let is_twin = |own: &&str| own.trim().to_lowercase() == asked.trim().to_lowercase();
    // `tier 1` and `tier 2` differ on purpose, and so do `A` and `B`.
    let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
    let may_be_slip = asked.chars().count() > 2 && !library.spells(asked);
    let alike = texts.clone().filter(|own| may_be_slip && digits(own) == digits(asked));
    let meant = texts.clone().find(is_twin).or_else(|| nearest(asked, alike))?;
    Some(never.hint(format!("did you mean `{meant}`?")))
}
