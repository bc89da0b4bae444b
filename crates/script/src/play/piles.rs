//! The calls by which a script uses piles.

use rhai::{Array, Dynamic, Engine, Map};
use rulepress_game::table::{Card, Change, Pick, Place};
use rulepress_game::{Key, Seats};
use rulepress_source::diagnostic::{Diagnostic, suggest};

use super::history::Cue;
use super::places::{changing, looking, made_of_secrets, text_of_card};
use super::{Access, Mode, Play, Stop};
use crate::failure::{RhaiResult, in_session, raise};
use crate::rows::{column, key_text};
use crate::session::{Reading, Session};

const MAX_COPIES: i64 = 20_000;

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("pile", |place: Dynamic, cards: Array, seen_by: &str| {
            changing(|session, play| make(session, play, &place, &cards, seen_by))
        })
        .register_fn("deal", |from: Dynamic, to: Dynamic, count: i64| {
            changing(|session, play| deal(session, play, play.pile(&from)?, play.pile(&to)?, count))
        })
        .register_fn("move_card", |card: Dynamic, from: Dynamic, to: Dynamic| {
            changing(|session, play| {
                let (from, to) = (play.pile(&from)?, play.pile(&to)?);
                let at = play.table.find(&text_of_card(&card)?, from)?;
                session.budget.spend(play.table.cards(from).len() as u64 / 16)?;
                let (card, change) = play.table.move_card(from, at, to, Pick::ByName);
                session.tell_move(play, from, to, &[card])?;
                play.changed(change)
            })
        })
        .register_fn("put", |card: Dynamic, place: Dynamic| {
            changing(|session, play| {
                let change =
                    play.table.put(text_of_card(&card)?.as_str().into(), play.pile(&place)?)?;
                session.budget.spend(play.table.layout.piles.len() as u64 / 64)?;
                session.change(play, change)
            })
        })
        .register_fn("shuffle", |place: Dynamic| {
            changing(|session, play| {
                let pile = play.pile(&place)?;
                session.budget.spend(play.table.cards(pile).len() as u64)?;
                let change = play.table.shuffle(pile);
                session.change(play, change)
            })
        })
        .register_fn("show_card", |card: Dynamic, place: Dynamic| show(Some(card), &place, None))
        .register_fn("show_card", |card: Dynamic, place: Dynamic, seat: Dynamic| {
            show(Some(card), &place, Some(seat))
        })
        .register_fn("show_pile", |place: Dynamic| show(None, &place, None))
        .register_fn("show_pile", |place: Dynamic, seat: Dynamic| show(None, &place, Some(seat)))
        .register_fn("cards_from", |rows: Array, name: &str| cards_from(rows, name, None))
        .register_fn("cards_from", |rows: Array, name: &str, copies: &str| {
            cards_from(rows, name, Some(copies))
        });
    register_reading(engine);
}

fn register_reading(engine: &mut Engine) {
    engine
        .register_fn("size", |place: Dynamic| {
            looking(|_, play| Ok(play.table.cards(play.pile(&place)?).len() as i64))
        })
        .register_fn("cards", |place: Dynamic| {
            looking(|session, play| {
                let pile = play.pile_in_sight(&place)?;
                let cards = play.table.cards(pile);
                session.budget.spend(cards.len() as u64)?;
                Ok(play.texts.of(cards, play.table.seen_by(pile)))
            })
        })
        .register_fn("top", |place: Dynamic| looking(|_, play| top(play, &place)))
        .register_fn("has_card", |place: Dynamic, card: Dynamic| {
            looking(|session, play| {
                let (cards, card) =
                    (play.table.cards(play.pile_in_sight(&place)?), text_of_card(&card)?);
                session.budget.spend(cards.len() as u64 / 16)?;
                Ok(cards.iter().any(|own| **own == *card))
            })
        })
        .register_fn("known_cards", |place: Dynamic, seat: Dynamic| {
            looking(|session, play| {
                let (pile, seat) = (play.pile(&place)?, play.seat(&seat)?);
                if matches!(play.access, Access::Bot(own) if own != seat) {
                    return Err(Diagnostic::error(format!(
                        "a bot can't read what seat {seat} knows"
                    ))
                    .hint("give the `seat` in its input"));
                }
                let cards = play.table.known_to(pile, seat);
                session.budget.spend(cards.len() as u64)?;
                Ok(play.texts.of(&cards, Seats::ALL))
            })
        });
}

/// Who sees a pile at a place that may be some seat's.
pub fn sight(word: &str, owner: Option<usize>) -> Result<Seats, Diagnostic> {
    match (word, owner) {
        ("all", _) => Ok(Seats::ALL),
        ("none", _) => Ok(Seats::NONE),
        ("owner", Some(seat)) => Ok(Seats::only(seat)),
        ("owner", None) => Err(Diagnostic::error("this pile has no owner to see it")
            .hint("write a seat's own place as `[\"hand\", seat]`")),
        _ => Err(Diagnostic::error(format!("a pile can't be seen by `{word}`"))
            .hint(suggest(word, ["all", "owner", "none"]))),
    }
}

fn make(
    session: &Session,
    play: &mut Play,
    place: &Dynamic,
    cards: &[Dynamic],
    seen_by: &str,
) -> Result<(), Diagnostic> {
    let place = play.with_place(place, |name, seat| Ok(Place::new(name, seat)))?;
    let seen_by = sight(seen_by, place.seat)?;
    let texts = cards.iter().map(text_of_card).collect::<Result<Vec<_>, _>>()?;
    if play.setting.has_search()
        && play.as_real().is_some()
        && seen_by != Seats::ALL
        && texts.iter().any(|it| play.texts.is_hidden(it))
    {
        return Err(made_of_secrets(&place));
    }
    session.make_pile(play, place, texts.iter().map(|text| text.as_str().into()).collect(), seen_by)
}

fn deal(
    session: &Session,
    play: &mut Play,
    from: usize,
    to: usize,
    count: i64,
) -> Result<Array, Diagnostic> {
    let size = play.table.cards(from).len();
    if !(0..=size as i64).contains(&count) {
        let (place, cards) = (play.table.place(from), if count == 1 { "card" } else { "cards" });
        return Err(Diagnostic::error(format!(
            "{count} {cards} can't be dealt from {place}, which has {size}"
        ))
        .hint(format!("test `size` first, and refill the pile or deal from 0 to {size}")));
    }
    session.budget.spend(count as u64 * (2 + size as u64 / 64))?;
    let mut cards = Vec::with_capacity(count as usize);
    for _ in 0..count {
        let at = match play.table.is_top_shuffled(from) {
            true => session.card_by_chance(play, from)?,
            false => play.table.cards(from).len() - 1,
        };
        let (card, change) = play.table.move_card(from, at, to, Pick::Top);
        cards.push(card);
        play.changed(change)?;
    }
    session.tell_move(play, from, to, &cards)?;
    let seen_by = match [from, to].map(|pile| play.table.seen_by(pile)) {
        [source, Seats::NONE] => source,
        [_, target] => target,
    };
    Ok(play.texts.of(&cards, seen_by))
}

fn top(play: &mut Play, place: &Dynamic) -> Result<Dynamic, Diagnostic> {
    let pile = play.pile_in_sight(place)?;
    let cards = play.table.cards(pile);
    if play.table.is_top_shuffled(pile) && cards.first() != cards.last() {
        return Err(Diagnostic::error(format!(
            "{} is shuffled, so it has no top card yet",
            play.table.place(pile)
        ))
        .hint("`deal` a card to a pile where it can be looked at, and move it back if need be"));
    }
    let top = cards.last().cloned();
    Ok(play.texts.of(top.as_slice(), play.table.seen_by(pile)).pop().unwrap_or_default())
}

/// With no card it is the whole pile, and with no seat it is shown to all.
fn show(card: Option<Dynamic>, place: &Dynamic, seat: Option<Dynamic>) -> RhaiResult<()> {
    changing(|session, play| {
        let (pile, seat) = (play.pile(place)?, seat.map(|seat| play.seat(&seat)).transpose()?);
        let all = play.table.cards(pile);
        let cards = match card {
            Some(card) => vec![all[play.table.find(&text_of_card(&card)?, pile)?].clone()],
            None => all.to_vec(),
        };
        session.budget.spend((cards.len() * (1 + all.len() / 16)) as u64)?;
        let change = play.table.show(pile, cards, seat.map_or(Seats::ALL, Seats::only));
        session.change(play, change)
    })
}

fn cards_from(mut rows: Array, name: &str, copies: Option<&str>) -> RhaiResult<Array> {
    let names = column(&mut rows, name)?;
    let counts = match copies {
        Some(copies) => column(&mut rows, copies)?,
        None => vec![Dynamic::from_int(1); names.len()],
    };
    let mut cards = Array::new();
    for (name, count) in names.iter().zip(counts) {
        let text = key_text(name);
        if text.trim().is_empty() || name.is::<Map>() || name.is_array() {
            return Err(raise(
                Diagnostic::error("a row has no name for its card")
                    .hint("fill in its name, or remove the row"),
            ));
        }
        let most = MAX_COPIES - cards.len() as i64;
        let copies = count.as_int().ok().filter(|copies| (0..=most).contains(copies));
        let copies = copies.ok_or_else(|| {
            raise(Diagnostic::error(format!("`{text}` can't have `{count}` copies")).hint(format!(
                "give each row a whole number from 0, and the deck at most {MAX_COPIES} cards"
            )))
        })?;
        cards.extend(std::iter::repeat_n(Dynamic::from(text), copies as usize));
    }
    in_session(|session| session.budget.spend((rows.len() + cards.len()) as u64))?;
    Ok(cards)
}

impl Session {
    /// One that nobody sees starts shuffled.
    pub(super) fn make_pile(
        &self,
        play: &mut Play,
        place: Place,
        cards: Vec<Card>,
        seen_by: Seats,
    ) -> Result<(), Diagnostic> {
        self.budget.spend((cards.len() + play.table.layout.piles.len() / 16) as u64)?;
        if let Some(watch) = play.as_real().and_then(|real| real.watch.as_mut()) {
            watch.add_deck(&place.name, &cards);
        }
        let change = play.table.make(place.clone(), cards, seen_by)?;
        self.change(play, change)?;
        if seen_by == Seats::NONE {
            let change = play.table.shuffle(play.table.layout.pile(&place.name, place.seat)?);
            play.changed(change)?;
        }
        Ok(())
    }

    fn change(&self, play: &mut Play, change: Change) -> Result<(), Diagnostic> {
        self.tell_change(play, &change)?;
        play.changed(change)
    }

    /// Where in a shuffled pile the next card is.
    fn card_by_chance(&self, play: &mut Play, pile: usize) -> Result<usize, Diagnostic> {
        if let (Mode::Playout(playout), Some(cue)) =
            (&play.mode, play.history.cues.get(play.history.at))
        {
            let card = if let Cue::Changed(number) = cue { playout.card_of(*number) } else { None };
            let at = card.and_then(|card| play.table.cards(pile).binary_search(card).ok());
            return at.ok_or_else(|| play.stop(Stop::Rejected));
        }
        let cards = play.table.cards(pile);
        let kinds = || cards.chunk_by(PartialEq::eq);
        let first_of = |kind: usize| kinds().take(kind).map(<[_]>::len).sum();
        let at = match &mut *self.reading.borrow_mut() {
            Reading::Seeded(_) => {
                play.dealt.resize(play.dealt.len().max(pile + 1), 0);
                play.dealt[pile] += 1;
                play.luck
                    .pile_rng(play.table.layout.piles[pile].key, play.dealt[pile])
                    .below(cards.len())
            }
            Reading::Enumerated(path) => match play.history.next_cue() {
                Some(Cue::Rolled(_, at)) => at.as_int().unwrap_or_default() as usize,
                _ => {
                    let at: usize =
                        first_of(path.one_of(kinds().map(|it| it.len() as u32), &self.budget)?);
                    play.history.add(|| Cue::Rolled(Key::default(), Dynamic::from_int(at as i64)));
                    at
                }
            },
            Reading::Given(given) => {
                let left: Vec<_> =
                    kinds().map(|copies| (copies[0].to_string(), copies.len() as u32)).collect();
                first_of(rulepress_dice::Dice::card(given, &play.table.place(pile).name, &left)?)
            }
            Reading::NoDice if cards.first() == cards.last() => 0,
            Reading::NoDice => {
                let name = &play.table.place(pile).name;
                return Err(Diagnostic::error(format!(
                    "the rule deals from `{name}`, but it was given no cards"
                ))
                .hint(format!(
                    "name them under `dice`, as in `{name}: [{}]`, or give a `seed`",
                    cards[0]
                )));
            }
        };
        play.position = play.position.map(|position| position.then(Key::of(cards[at].as_bytes())));
        Ok(at)
    }
}
