//! A table as JSON, and laying it out again in another game without giving its secrets away.

use rulepress_source::diagnostic::Diagnostic;
use serde_json::{Value, json};

use super::{Card, Change, Pick, Place, Table};
use crate::Seats;

impl Table {
    /// Every card is in it, seen or not. `shuffled` counts those at the bottom that have no order.
    pub fn to_position(&self) -> Value {
        let piles = self.layout.piles.iter().zip(&self.piles).map(|(info, pile)| {
            let seen_by = match info.seen_by {
                Seats::ALL => "all",
                Seats::NONE => "none",
                _ => "owner",
            };
            let cards: Vec<&str> = pile.cards.iter().map(|card| &**card).collect();
            json!([&*info.place.name, info.place.seat, seen_by, cards, pile.shuffled])
        });
        let counters = self.counters.iter().map(|(it, value)| json!([&*it.name, it.seat, value]));
        json!({"piles": piles.collect::<Value>(), "counters": counters.collect::<Value>()})
    }

    /// Everyone knows what a pile is made of. So where there is a face-down deck, it is made of all
    /// the hidden cards, and the other hidden piles are dealt from it.
    pub fn take_position(&mut self, position: &Value) -> Result<Vec<Change>, Diagnostic> {
        let list = |key: &str| position[key].as_array().map_or(&[][..], Vec::as_slice);
        let piles =
            list("piles").iter().map(|pile| self.read_pile(pile)).collect::<Option<Vec<_>>>();
        let piles = piles.ok_or_else(unreadable)?;
        let deck = piles.iter().position(|pile| pile.seen_by == Seats::NONE);
        let is_dealt = |pile: &SavedPile| deck.is_some() && pile.seen_by != Seats::ALL;
        let mut hidden: Vec<Card> =
            piles.iter().filter(|it| is_dealt(it)).flat_map(|it| it.cards.clone()).collect();
        hidden.sort_unstable();
        let (mut changes, mut numbers) = (Vec::new(), Vec::new());
        for (number, pile) in piles.iter().enumerate() {
            let cards = match is_dealt(pile) {
                true if Some(number) == deck => hidden.clone(),
                true => Vec::new(),
                false => pile.cards.clone(),
            };
            changes.push(self.make(pile.place.clone(), cards, pile.seen_by)?);
            numbers.push(self.layout.pile(&pile.place.name, pile.place.seat)?);
        }
        let deck = deck.map(|deck| numbers[deck]);
        changes.extend(deck.map(|deck| self.shuffle(deck)));
        for (pile, &to) in piles.iter().zip(&numbers) {
            let (bottom, top) = pile.cards.split_at(pile.shuffled.min(pile.cards.len()));
            let from = deck.filter(|_| is_dealt(pile));
            if Some(to) != deck && !bottom.is_empty() {
                self.deal_named(from, bottom, to, &mut changes)?;
                changes.push(self.shuffle(to));
            }
            self.deal_named(from, top, to, &mut changes)?;
        }
        for counter in list("counters") {
            let (place, value) =
                self.read_place(counter).zip(counter[2].as_i64()).ok_or_else(unreadable)?;
            self.set_counter(&place.name, place.seat, value)?;
        }
        Ok(changes)
    }

    fn deal_named(
        &mut self,
        deck: Option<usize>,
        cards: &[Card],
        to: usize,
        changes: &mut Vec<Change>,
    ) -> Result<(), Diagnostic> {
        let Some(deck) = deck else { return Ok(()) };
        for card in cards {
            let at = self.cards(deck).iter().position(|own| own == card).ok_or_else(unreadable)?;
            changes.push(self.move_card(deck, at, to, Pick::Top).1);
        }
        Ok(())
    }

    fn read_place(&self, json: &Value) -> Option<Place> {
        let seat = json[1].as_u64().map(|seat| seat as usize);
        seat.is_none_or(|seat| seat < self.seats).then_some(Place::new(json[0].as_str()?, seat))
    }

    fn read_pile(&self, json: &Value) -> Option<SavedPile> {
        let place = self.read_place(json)?;
        let seen_by = match json[2].as_str()? {
            "all" => Seats::ALL,
            "none" => Seats::NONE,
            _ => Seats::only(place.seat?),
        };
        let cards = json[3].as_array()?.iter().map(|card| card.as_str().map(Card::from));
        let (cards, shuffled) = (cards.collect::<Option<_>>()?, json[4].as_u64()? as usize);
        Some(SavedPile { place, seen_by, cards, shuffled })
    }
}

struct SavedPile {
    place: Place,
    seen_by: Seats,
    cards: Vec<Card>,
    shuffled: usize,
}

fn unreadable() -> Diagnostic {
    Diagnostic::error("the position that this game starts from is damaged")
        .hint("follow the link under its example again")
}
