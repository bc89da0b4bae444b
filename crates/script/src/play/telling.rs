//! Choices and changes to the table as steps of a story, with what each seat may learn of them.

use rhai::Dynamic;
use rulepress_dice::{Event, Step};
use rulepress_game::Seats;
use rulepress_game::table::{Card, Change, Place};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::language::{Values, counted, label, name, say, with_capital, worded};
use rulepress_source::markup::capitalized;
use serde_json::{Value, json};

use super::Play;
use super::asking::{Ask, names_secret, text_of_option};
use crate::calls::{noted, size_of_text};
use crate::session::Session;
use crate::value::to_json;

/// A new pile of more cards than this is only counted.
const MOST_LISTED: usize = 12;

type Told = Result<(), Diagnostic>;

fn event(kind: &'static str, text: String, details: Value) -> Event {
    let details = if let Value::Object(details) = details { details } else { Default::default() };
    Event { kind, text, details, seen_by: None, for_others: None }
}

/// An event that only some seats see whole.
fn only_for(seats: Seats, whole: Event, for_others: Option<Event>) -> Event {
    match seats {
        Seats::ALL => whole,
        _ => Event {
            seen_by: Some(seats.iter().collect()),
            for_others: for_others.map(Box::new),
            ..whole
        },
    }
}

fn number_of(cards: usize) -> String {
    counted(cards, "{count} card", "{count} cards", &[("count", &cards)])
}

fn names(cards: &[Card]) -> Vec<&str> {
    cards.iter().map(|card| &**card).collect()
}

impl Play {
    fn in_words(&self, place: &Place) -> String {
        let called = name(&place.name);
        place.seat.map_or_else(
            || called.clone(),
            |seat| say("{who}'s {place}", &[("who", &self.who(seat)), ("place", &called)]),
        )
    }

    fn who(&self, seat: usize) -> String {
        label(&self.setting.names[seat])
    }
}

impl Session {
    /// The event is worded only if the story is recorded.
    #[inline]
    fn tell(&self, event: impl FnOnce() -> Option<Event>) -> Told {
        let is_recorded = self.story.borrow().is_recorded();
        let Some(event) = is_recorded.then(event).flatten() else { return Ok(()) };
        self.make_room(size_of_text(&event.text))?;
        self.story.borrow_mut().tell(|| Step::Event(Box::new(event)));
        Ok(())
    }

    pub(super) fn tell_choice(&self, play: &Play, ask: &Ask, place: usize) -> Told {
        self.tell(|| {
            let (who, option) = (play.who(ask.seat), &ask.options[place]);
            let line = |pick: &str| {
                worded(&|it| {
                    format!("{} ({}): {}", it.label(&who), it.told(ask.label), it.told(pick))
                })
            };
            let pick = if option.is_unit() {
                say("done // no more picks", &[])
            } else {
                text_of_option(option)
            };
            let mut details = json!({"seat": ask.seat, "who": who, "label": ask.label});
            let hidden = event("choice", line(&say("a hidden card", &[])), details.clone());
            details["choice"] = to_json(option).unwrap_or_default();
            let whole = event("choice", line(&pick), details);
            let seen_by = if names_secret(ask, place, &play.table, &play.texts) {
                Seats::only(ask.seat)
            } else {
                Seats::ALL
            };
            Some(only_for(seen_by, whole, Some(hidden)))
        })
    }

    pub(super) fn tell_note(&self, play: &Play, seat: usize, note: &Dynamic) -> Told {
        let note = self.story.borrow().is_recorded().then(|| to_json(note)).transpose()?;
        self.tell(|| {
            let who = play.who(seat);
            let text = say("To {who} alone: {note}", &[("who", &who), ("note", &noted(&note?))]);
            Some(only_for(
                Seats::only(seat),
                event("note", text, json!({"seat": seat, "who": who})),
                None,
            ))
        })
    }

    pub(super) fn tell_move(&self, play: &Play, from: usize, to: usize, cards: &[Card]) -> Told {
        self.tell(|| {
            let seen_by = play.table.seen_by(from).and(play.table.seen_by(to), play.table.seats);
            let [from, to] = [from, to].map(|pile| play.in_words(play.table.place(pile)));
            let mut details = json!({"from": from, "to": to, "count": cards.len()});
            let line = |cards: String| {
                say(
                    "From {from} to {to}: {cards}",
                    &[("from", &from), ("to", &to), ("cards", &cards)],
                )
            };
            let hidden = event("move", line(number_of(cards.len())), details.clone());
            details["cards"] = json!(names(cards));
            let whole = event("move", line(cards.join(", ")), details);
            (!cards.is_empty()).then(|| only_for(seen_by, whole, Some(hidden)))
        })
    }

    pub(super) fn tell_counter(
        &self,
        play: &Play,
        place: &Place,
        was: Option<i64>,
        value: i64,
    ) -> Told {
        self.tell(|| {
            let place = play.in_words(place);
            let from = was.map(|was| format!("{was} → ")).unwrap_or_default();
            let text = worded(&|it| format!("{}: {from}{value}", capitalized(&it.label(&place))));
            let details = json!({"place": place, "was": was, "value": value});
            (was.unwrap_or(0) != value).then(|| event("counter", text, details))
        })
    }

    /// Moves are told apart from these, since one call may make several.
    pub(super) fn tell_change(&self, play: &Play, change: &Change) -> Told {
        let place_of = |pile: &usize| play.in_words(play.table.place(*pile));
        self.tell(|| match change {
            Change::Move { .. } => None,
            Change::Make { cards, .. } if cards.is_empty() => None,
            Change::Make { pile, cards } => {
                let place = place_of(pile);
                let is_listed =
                    play.table.seen_by(*pile) == Seats::ALL && cards.len() <= MOST_LISTED;
                let content = if is_listed { cards.join(", ") } else { number_of(cards.len()) };
                let text = with_capital(&say(
                    "{place} is made of {cards}",
                    &[("place", &place), ("cards", &content)],
                ));
                Some(event("pile", text, json!({"place": place, "count": cards.len()})))
            }
            Change::Put { pile, card } => {
                let place = place_of(pile);
                Some(event(
                    "put",
                    say("{card} is put on {place}", &[("card", card), ("place", &place)]),
                    json!({"place": place, "cards": [&**card]}),
                ))
            }
            Change::Shuffle { pile } => {
                let place = place_of(pile);
                Some(event(
                    "shuffle",
                    with_capital(&say("{place} is shuffled", &[("place", &place)])),
                    json!({"place": place}),
                ))
            }
            Change::Show { pile, cards, seen_by } => {
                let place = place_of(pile);
                let seers = seen_by.iter().filter(|&seat| {
                    seat < play.table.seats && !play.table.seen_by(*pile).has(seat)
                });
                let seers = seers.map(|seat| play.who(seat)).collect::<Vec<_>>().join(", ");
                let shown = |cards: String| {
                    let values: Values = &[("who", &seers), ("place", &place), ("cards", &cards)];
                    match *seen_by == Seats::ALL || seers.is_empty() {
                        true => say("Shown from {place}: {cards}", values),
                        false => say("Shown to {who} from {place}: {cards}", values),
                    }
                };
                let hidden = event("show", shown(number_of(cards.len())), json!({"place": place}));
                let listed = if cards.is_empty() {
                    say("nothing // no cards", &[])
                } else {
                    cards.join(", ")
                };
                let whole =
                    event("show", shown(listed), json!({"place": place, "cards": names(cards)}));
                Some(only_for(*seen_by, whole, Some(hidden)))
            }
        })
    }
}
