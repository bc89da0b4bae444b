//! What every call that uses the table goes through: finding a place, what the running code may see
//! and do there, and keeping up with each change.

use rhai::{Array, Dynamic, ImmutableString};
use rulepress_game::table::{Change, Place};
use rulepress_source::diagnostic::Diagnostic;

use super::history::Cue;
use super::{Access, Mode, Play, Stop};
use crate::failure::{RhaiResult, in_session};
use crate::session::Session;
use crate::value::kind;

/// What a call costs, beside the cards that it handles.
const STEPS_PER_LOOK: u64 = 2;

#[inline]
pub fn looking<T>(act: impl FnOnce(&Session, &mut Play) -> Result<T, Diagnostic>) -> RhaiResult<T> {
    in_session(|session| {
        session.budget.spend(STEPS_PER_LOOK)?;
        act(session, &mut *session.play()?)
    })
}

#[inline]
pub fn changing<T>(
    act: impl FnOnce(&Session, &mut Play) -> Result<T, Diagnostic>,
) -> RhaiResult<T> {
    looking(|session, play| play.allow("change the table").and_then(|()| act(session, play)))
}

pub fn text_of_card(card: &Dynamic) -> Result<ImmutableString, Diagnostic> {
    card.read_lock::<ImmutableString>().map(|text| text.clone()).ok_or_else(|| {
        Diagnostic::error(format!("a card is a text, not {}", kind(card))).hint(
            match card.is_int() {
                true => "write it in quotes, and get its number back with `parse_int`",
                false => {
                    "give its name; `cards_from(data.cards, \"name\", \"copies\")` lists a deck"
                }
            },
        )
    })
}

pub fn made_of_secrets(place: &Place) -> Diagnostic {
    Diagnostic::error(format!("the pile {place} is made of cards that were hidden"))
        .hint("everyone knows what a pile is made of, so `search` would learn them")
        .hint("make it empty, and fill it with `deal` or `move_card`")
}

impl Play {
    #[inline]
    pub(super) fn with_place<T>(
        &self,
        place: &Dynamic,
        act: impl FnOnce(&str, Option<usize>) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if let Some(name) = place.read_lock::<ImmutableString>() {
            return act(&name, None);
        }
        if let Some([name, seat]) = place.read_lock::<Array>().as_deref().map(Vec::as_slice)
            && let Some(name) = name.read_lock::<ImmutableString>()
        {
            return act(&name, Some(self.seat(seat)?));
        }
        Err(Diagnostic::error(format!("{} is not a place on the table", kind(place)))
            .hint("write a name such as `\"deck\"`, or `[\"hand\", seat]`; the length of a list is `.len()`"))
    }

    #[inline]
    pub(super) fn pile(&self, place: &Dynamic) -> Result<usize, Diagnostic> {
        self.with_place(place, |name, seat| self.table.layout.pile(name, seat))
    }

    /// One whose cards the running code may read.
    pub(super) fn pile_in_sight(&self, place: &Dynamic) -> Result<usize, Diagnostic> {
        let pile = self.pile(place)?;
        self.check_sight(pile).map(|()| pile)
    }

    #[inline]
    pub(super) fn check_sight(&self, pile: usize) -> Result<(), Diagnostic> {
        match self.access {
            Access::Bot(seat) if !self.table.seen_by(pile).has(seat) => {
                let message = format!(
                    "a bot in seat {seat} can't read {}, which is hidden from it",
                    self.table.place(pile)
                );
                Err(Diagnostic::error(message)
                    .hint("it may use `size`, and `known_cards` for what it has been shown"))
            }
            _ => Ok(()),
        }
    }

    /// Every change to the piles goes through here, once it has been made.
    #[inline]
    pub(super) fn changed(&mut self, change: Change) -> Result<(), Diagnostic> {
        self.texts.follow(&change, &self.table);
        match &mut self.mode {
            Mode::Real(_) => {
                if self.history.is_kept {
                    let number = self.history.changes.len();
                    self.history.add(|| Cue::Changed(number));
                    self.history.changes.push(change);
                }
            }
            Mode::Playout(playout) => match self.history.next_cue() {
                None => playout.observe(|seat| change.seen_by(seat).key()),
                Some(Cue::Changed(number)) if playout.fits(&change, number) => {}
                Some(Cue::Changed(number))
                    if let Some(pile) =
                        playout.shows_secret_making(&change, number, &self.table) =>
                {
                    return Err(self.fail(made_of_secrets(self.table.place(pile))));
                }
                Some(_) => return Err(self.stop(Stop::Rejected)),
            },
            Mode::Exploring(_) => self.check_nothing_is_private(&change)?,
        }
        Ok(())
    }
}
