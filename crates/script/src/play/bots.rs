//! The kinds of bot, and running those that are a packet's own rules.

use rhai::{Dynamic, Map};
use rulepress_dice::{Seeded, Story};
use rulepress_game::{Declaration, Rng, STOCK_BOTS};
use rulepress_source::CollectOrdered;
use rulepress_source::diagnostic::{Diagnostic, suggest};

use super::asking::{Ask, text_of_option};
use super::{Access, keys};
use crate::session::{Reading, Session};

pub const USUAL_PLAYOUTS: u32 = 200;
/// In a replay's list of bots. No bot's name has a space.
pub const PERSON: &str = "a person";
const MAX_PLAYOUTS: u32 = 100_000;

#[derive(Clone, PartialEq)]
pub enum Bot {
    /// No bot: a live game waits for this seat.
    Person,
    Random,
    /// With so many playouts for each choice.
    Search(u32),
    Best,
    Own {
        name: String,
        rule: String,
    },
}

impl Bot {
    /// `names` has one for all the seats or one for each, in any letter case.
    pub fn for_seats(
        names: &[String],
        seats: usize,
        game: Option<&Declaration>,
    ) -> Result<Vec<Self>, Diagnostic> {
        if names.len() != 1 && names.len() != seats {
            let message = format!("{} bots are named, and the seats number {seats}", names.len());
            return Err(Diagnostic::error(message).hint("name one bot, or one for each seat"));
        }
        names.iter().cycle().take(seats).map(|name| Self::named(name.trim(), game)).collect()
    }

    pub fn named(name: &str, game: Option<&Declaration>) -> Result<Self, Diagnostic> {
        let (lower, own) = (name.to_lowercase(), || game.into_iter().flat_map(|game| &game.bots));
        if let Some(count) = lower.strip_prefix("search:") {
            let count =
                count.trim().parse().ok().filter(|count| (1..=MAX_PLAYOUTS).contains(count));
            return count.map(Self::Search).ok_or_else(|| {
                Diagnostic::error(format!("there is no bot `{name}`")).hint(format!(
                    "give `search` from 1 to {MAX_PLAYOUTS} playouts, as in `search:500`"
                ))
            });
        }
        let exactly = own().find(|(known, _)| *known == name);
        let found = exactly.or_else(|| own().find(|(known, _)| known.to_lowercase() == lower));
        Ok(match (&*lower, found) {
            ("random", _) => Self::Random,
            ("search", _) => Self::Search(USUAL_PLAYOUTS),
            ("best", _) => Self::Best,
            (_, Some((name, rule))) => Self::Own { name: name.clone(), rule: rule.clone() },
            (_, None) => {
                let known = STOCK_BOTS.into_iter().chain(own().map(|(it, _)| &**it));
                return Err(Diagnostic::error(format!("there is no bot `{name}`"))
                    .hint(suggest(name, known)));
            }
        })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Person => PERSON.to_owned(),
            Self::Random => "random".to_owned(),
            Self::Search(USUAL_PLAYOUTS) => "search".to_owned(),
            Self::Search(playouts) => format!("search:{playouts}"),
            Self::Best => "best".to_owned(),
            Self::Own { name, .. } => name.clone(),
        }
    }

    /// Whether a solved game takes its seat to play as well as can be.
    pub fn is_taken_for_best(&self) -> bool {
        matches!(self, Self::Best | Self::Search(_) | Self::Person)
    }
}

impl Session {
    pub(super) fn ask_bot(&self, rule: &str, ask: &Ask) -> Result<usize, Diagnostic> {
        let (state, rng) = self.play().map(|play| (play.states.last().cloned(), play.bot_rng()))?;
        let has_state = state.is_some();
        let fields = [
            ("seat".into(), Dynamic::from_int(ask.seat as i64)),
            ("label".into(), ask.label.into()),
            ("options".into(), ask.options.clone().into()),
            ("state".into(), state.unwrap_or_default()),
        ];
        let question: Map = fields.into_iter().collect_ordered();
        let picked = self.call_onlooker(rule, &question.into(), Access::Bot(ask.seat), rng);
        let picked = picked.map_err(|problem| {
            match has_state || !problem.message.starts_with("nothing") {
                true => problem,
                false => problem.hint(format!(
                    "“{}” is asked outside any `repeat`, so `state` is `()`",
                    ask.label
                )),
            }
        })?;
        ask.place_of(keys::of_option(&picked)).ok_or_else(|| {
            let picked = if picked.is_unit() {
                "nothing".to_owned()
            } else {
                format!("`{}`", text_of_option(&picked))
            };
            Diagnostic::error(format!("the bot `{rule}` picked {picked}, which wasn't offered"))
                .at(self.library.span_of_rule(rule))
                .hint(ask.listed())
                .hint("a bot gives one of the `options` in its input, whatever the question")
        })
    }

    /// Runs a rule that is no part of the game: it tells nothing, and rolls dice of its own.
    pub(super) fn call_onlooker(
        &self,
        rule: &str,
        input: &Dynamic,
        access: Access,
        mut rng: Rng,
    ) -> Result<Dynamic, Diagnostic> {
        let position = self.play().map(|mut play| {
            play.access = access;
            play.position.take()
        })?;
        let own_dice = || Reading::Seeded(Box::new(Seeded::new(rng.word(), 0)));
        let is_enumerated = self.path().is_some();
        let dice = (!is_enumerated).then(own_dice).map(|own| self.reading.replace(own));
        let story = self.story.replace(Story::silent());
        let result = self.call(rule, input);
        self.story.replace(story);
        if let Some(dice) = dice {
            self.reading.replace(dice);
        }
        let play = &mut *self.play()?;
        (play.access, play.position) = (Access::Full, position);
        result
    }
}
