//! The calls by which a script rolls, draws, narrates and runs other rules.

use rhai::{Array, Dynamic, Engine, Map};

use super::failure::{RhaiResult, in_session};
use super::prose::shown_text;
use super::session::{STEPS_PER_CALL, Session};
use super::value::{kind, to_json};
use rulepress_dice::{Deck, Handful, Notation, Step};
use rulepress_game::Key;
use rulepress_source::CollectOrdered;
use rulepress_source::diagnostic::{Advice, Diagnostic};
use rulepress_source::language::worded_for_a_script;

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("roll", |label: &str, notation: &str| {
            rolled(|| format!("{label} {notation}"), |session| roll(session, label, notation))
        })
        .register_fn("faces", |label: &str, count: i64, sides: i64| {
            let call = || format!("{label} {count} {sides}");
            rolled(call, |session| faces(session, label, count, sides))
        })
        .register_fn("tally", |label: &str, count: i64, sides: i64, starts: Array| {
            let call = || format!("{label} {count} {sides} {starts:?}");
            rolled(call, |session| tally(session, label, count, sides, &starts))
        })
        .register_fn("draw", |label: &str, deck: Map, count: i64| {
            in_session(|session| draw(session, label, deck, count))
        })
        .register_fn("draw", |label: &str, cards: Array, count: i64| {
            in_session(|session| draw(session, label, kinds_among(session, &cards)?, count))
        })
        .register_fn("resolve", |rule: &str, input: Dynamic| {
            in_session(|session| session.resolve(rule, &input))
        })
        .register_fn("repeat", |rule: &str, state: Dynamic| {
            in_session(|session| session.repeat(rule, state))
        })
        .register_fn("wanted", |field: &str| in_session(|session| Ok(session.is_wanted(field))))
        .register_fn("note", note);
}

/// `call` says what the seats of a game see being rolled.
#[inline]
fn rolled<T: Into<Dynamic>>(
    call: impl FnOnce() -> String,
    roll: impl FnOnce(&Session) -> Result<T, Diagnostic>,
) -> RhaiResult<Dynamic> {
    in_session(|session| {
        session.rolled(|| Key::of(call().as_bytes()), || roll(session).map(Into::into))
    })
}

pub fn roll(session: &Session, label: &str, text: &str) -> Result<i64, Diagnostic> {
    let budget = &session.budget;
    budget.spend(STEPS_PER_CALL)?;
    // A roll that came from data is not in the script, and is placed at whatever ran the rule.
    let place = |advice: Diagnostic| {
        let source = session.code.borrow().as_ref().map(|code| code.source.clone());
        advice.at(source.and_then(|source| {
            let start = source.text.find(&format!("\"{text}\""))? + 1;
            Some(source.span(start..start + text.len()))
        }))
    };
    if let Some(mut path) = session.path() {
        return Advice::placed(|| path.total(text, budget), place);
    }
    let notation = Advice::placed(|| Notation::parse(text, budget), place)?;
    let before = budget.spent();
    let total = session.with_dice(|dice, story| notation.roll(label, dice, story, budget))?;
    session.make_room((budget.spent() - before) / Notation::STEPS_PER_DIE + size_of_text(label))?;
    Ok(total)
}

fn faces(session: &Session, label: &str, count: i64, sides: i64) -> Result<Array, Diagnostic> {
    let handful = Handful::new(count, sides)?;
    pay_for_dice(session, label, count, 1)?;
    if let Some(mut path) = session.path() {
        return path.faces(handful, &session.budget).map(list);
    }
    session.with_dice(|dice, story| handful.faces(label, dice, story)).map(list)
}

fn tally(
    session: &Session,
    label: &str,
    count: i64,
    sides: i64,
    starts: &[Dynamic],
) -> Result<Array, Diagnostic> {
    let handful = Handful::new(count, sides)?;
    let starts = starts.iter().map(|start| whole(start, "the start of a band"));
    let starts = starts.collect::<Result<Vec<_>, _>>()?;
    if !starts.is_sorted() {
        return Err(Diagnostic::error(format!("the bands {starts:?} are out of order"))
            .hint("list the lowest face of each band, from low to high"));
    }
    session.budget.spend(starts.len() as u64)?;
    if let Some(mut path) = session.path() {
        session.budget.spend(STEPS_PER_CALL)?;
        return path.tally(handful, &starts, &session.budget).map(list);
    }
    pay_for_dice(session, label, count, 1)?;
    session.with_dice(|dice, story| handful.tally(&starts, label, dice, story)).map(list)
}

/// How many there are of each kind in a list of cards.
fn kinds_among(session: &Session, cards: &[Dynamic]) -> Result<Map, Diagnostic> {
    session.budget.spend(cards.len() as u64)?;
    let mut kinds = Map::new();
    for card in cards {
        if !card.is_string() && !card.is_int() {
            let problem =
                Diagnostic::error(format!("a card is text or a whole number, not {}", kind(card)));
            return Err(
                problem.hint("give one field of each row, as in `column(data.cards, \"type\")`")
            );
        }
        let count = kinds.entry(card.to_string().into()).or_insert(Dynamic::from_int(0));
        *count = Dynamic::from_int(count.as_int().unwrap_or_default() + 1);
    }
    Ok(kinds)
}

fn draw(session: &Session, label: &str, mut kinds: Map, count: i64) -> Result<Map, Diagnostic> {
    let counted = kinds
        .iter()
        .map(|(kind, count)| Ok((kind.to_string(), whole(count, "a number of cards")?)));
    let deck = Deck::new(counted.collect::<Result<_, Diagnostic>>()?, count)?;
    pay_for_dice(session, label, count, 1 + kinds.len() as u64 / 16)?;
    session.budget.spend(4 * kinds.len() as u64)?;
    // A game's seats see what is drawn, and not what is left.
    let draw = || {
        let enumerated = session.path().map(|mut path| path.draw(&deck, &session.budget));
        let drawn = enumerated
            .unwrap_or_else(|| session.with_dice(|dice, story| deck.draw(label, dice, story)))?;
        let drawn = kinds.keys().zip(drawn).filter(|(_, count)| *count > 0);
        Ok(drawn.map(|(kind, count)| (kind.clone(), count.into())).collect_ordered::<Map>().into())
    };
    let drawn = session.rolled(|| Key::of(label.as_bytes()), draw)?;
    let mut drawn = drawn.try_cast::<Map>().unwrap_or_default();
    for (kind, slot) in &mut kinds {
        let count = drawn.get(kind).and_then(|count| count.as_int().ok()).unwrap_or(0);
        if Ok(count) <= slot.as_int() {
            drawn.remove(kind);
        }
        *slot = count.into();
    }
    // Only a deal that `search` has made up can lack a card that was drawn.
    drawn.is_empty().then_some(kinds).ok_or_else(|| Diagnostic::error("a card is not in the deck"))
}

/// A note's text, which the packet's own words may translate whole.
pub fn noted(note: &serde_json::Value) -> String {
    worded_for_a_script(true, &|it| {
        note.as_str().map_or_else(|| shown_text(note, it), |text| it.told(text))
    })
}

pub fn note(value: Dynamic) -> RhaiResult<()> {
    in_session(|session| {
        if !session.story.borrow().is_recorded() {
            return Ok(());
        }
        let text = noted(&to_json(&value)?);
        session.make_room(size_of_text(&text))?;
        session.story.borrow_mut().tell(|| Step::Note { text });
        Ok(())
    })
}

pub fn pay_for_dice(
    session: &Session,
    label: &str,
    count: i64,
    each: u64,
) -> Result<(), Diagnostic> {
    session.budget.spend(STEPS_PER_CALL + count as u64 * each)?;
    session.make_room(count as u64 + size_of_text(label))
}

/// A long text takes the room of several steps.
pub fn size_of_text(text: &str) -> u64 {
    1 + text.len() as u64 / 200
}

fn list(numbers: Vec<i64>) -> Array {
    numbers.into_iter().map(Dynamic::from_int).collect()
}

pub fn whole(value: &Dynamic, what: &str) -> Result<i64, Diagnostic> {
    value.as_int().map_err(|_| {
        Diagnostic::error(format!("{what} must be a whole number, not {}", kind(value)))
            .hint("turn a decimal number into a whole one with `to_int`")
    })
}
