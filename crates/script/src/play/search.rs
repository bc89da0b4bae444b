//! The `search` bot. Each playout makes up a deal that fits what its seat has seen, runs the game
//! again on that deal as far as the present choice, and plays on.
//!
//! A playout is given the history only as the seat saw it. A secret that the script holds in a
//! variable is worked out afresh from the made-up deal.

use rhai::{Array, Dynamic};
use rulepress_dice::{MAX_RUN_STEPS, Seeded, Story};
use rulepress_game::table::{Card, Change, Guess, Table, names};
use rulepress_game::{Key, Luck, MAX_SEATS, Rng, SearchTree, Seats};
use rulepress_source::diagnostic::Diagnostic;

use super::asking::{Ask, names_secret};
use super::card_texts::CardTexts;
use super::history::{Cue, History, Round, Sight};
use super::{Access, Mode, Play, Stop, keys};
use crate::arithmetic::number;
use crate::session::{Reading, Session};

const MAX_PLAYOUT_CHOICES: u64 = 1000;
/// How many deals may be tried for each playout that is wanted, and how many more in all.
const TRIES_PER_PLAYOUT: u32 = 10;
const SPARE_TRIES: u32 = 200;
/// Following a long history costs more, so more playouts share it: one more for each this many changes.
const CHANGES_PER_PLAYOUT: usize = 16;
/// If this many playouts are cut off before any finds an end, searching is put off for some choices.
const MOST_WITHOUT_AN_END: u32 = 10;
const FEWEST_CHOICES_PUT_OFF: u64 = 100;
const MOST_CHOICES_PUT_OFF: u64 = MAX_PLAYOUT_CHOICES / 2;

/// What `search` has done in one game.
#[derive(Clone, Copy, Default)]
pub struct SearchEffort {
    steps: u64,
    /// The choices that it made at random.
    pub unsearched: u64,
    resumes_at: u64,
}

pub struct Playout {
    viewer: usize,
    seats: usize,
    /// As the viewer saw them.
    changes: Vec<Change>,
    /// None if nothing is hidden from the viewer.
    guess: Option<Guess>,
    tree: SearchTree,
    rng: Rng,
    run: Progress,
}

/// How far one playout has got.
#[derive(Default)]
struct Progress {
    rounds_passed: usize,
    /// The changes that a hidden pick has been made to fit.
    explained: Vec<usize>,
    /// Since the choice that it is for. None until then.
    choices: Option<u64>,
    /// All that each seat has seen since that choice.
    seen: [Key; MAX_SEATS],
}

impl Playout {
    /// Whether what happens still has to be compared with the history, or can guide the tree.
    #[inline]
    pub fn is_learning(&self) -> bool {
        self.run.choices.is_none() || self.tree.is_guiding()
    }

    pub fn observe(&mut self, as_seen_by: impl Fn(usize) -> Key) {
        if self.run.choices.is_some() && self.tree.is_guiding() {
            let seen = self.run.seen[..self.seats].iter_mut().enumerate();
            seen.for_each(|(seat, seen)| *seen = seen.then(as_seen_by(seat)));
        }
    }

    /// Whether a change is the one that the viewer saw.
    pub fn fits(&self, change: &Change, number: usize) -> bool {
        change.seen_by(self.viewer) == self.changes[number]
    }

    /// Whether a pile that the viewer can't see has been made of other cards than it really was.
    /// What it is made of must then depend on something hidden.
    pub fn shows_secret_making(
        &self,
        change: &Change,
        number: usize,
        table: &Table,
    ) -> Option<usize> {
        match (change, &self.changes[number]) {
            (Change::Make { pile, cards }, Change::Make { pile: same, cards: real }) => {
                (pile == same && cards != real && !table.seen_by(*pile).has(self.viewer))
                    .then_some(*pile)
            }
            _ => None,
        }
    }

    /// The card that a change moved or showed, in this deal.
    pub fn card_of(&self, number: usize) -> Option<&Card> {
        match &self.changes[number] {
            Change::Move { card: Some(card), .. } => Some(card),
            _ => self.guess.as_ref()?.card_of_change(number),
        }
    }

    /// A round's table, with this deal's cards wherever the viewer can't see.
    pub fn table_of(&mut self, Round { table, .. }: &Round) -> Table {
        let moment = self.run.rounds_passed;
        self.run.rounds_passed += 1;
        let guessed = |pile| self.guess.as_ref().map(|guess| guess.pile_at(moment, pile));
        table.with_cards(self.viewer, |pile| guessed(pile).unwrap_or_default())
    }

    pub fn answer(
        &mut self,
        ask: &Ask,
        cue: Option<Cue>,
        history: &History,
        table: &Table,
        texts: &CardTexts,
    ) -> Result<usize, Stop> {
        match cue {
            None => {}
            Some(Cue::Now { question, options })
                if (question, options) == (ask.question(), ask.all_options()) => {}
            Some(Cue::Chose { question, option, sight, .. }) if question == ask.question() => {
                let place = match sight {
                    Sight::Open => ask.place_of(option),
                    Sight::Secret => self.secret_pick(ask, history, table, texts),
                    Sight::Pending { .. } => Some(self.rng.below(ask.options.len())),
                };
                return place.ok_or(Stop::Rejected);
            }
            Some(_) => return Err(Stop::Rejected),
        }
        let choices = self.run.choices.map_or(0, |choices| choices + 1);
        self.run.choices = Some(choices);
        Ok(match self.tree.is_guiding() {
            _ if choices > MAX_PLAYOUT_CHOICES => return Err(Stop::CutShort(None)),
            _ if ask.is_lone() => 0,
            true => {
                let node = self.run.seen[ask.seat].then(ask.question());
                self.tree.pick(node, ask.seat, &ask.keys, &mut self.rng)
            }
            false => self.rng.below(ask.options.len()),
        })
    }

    /// An option that names one of the chooser's own cards: the next that it plays, if there is one.
    fn secret_pick(
        &mut self,
        ask: &Ask,
        history: &History,
        table: &Table,
        texts: &CardTexts,
    ) -> Option<usize> {
        let secret: Vec<usize> =
            (0..ask.options.len()).filter(|&it| names_secret(ask, it, table, texts)).collect();
        let is_own = |pile: usize| {
            table.layout.piles.get(pile).is_some_and(|it| it.seen_by == Seats::only(ask.seat))
        };
        let this_round =
            history.cues[history.at..].iter().take_while(|cue| !matches!(cue, Cue::Round(_)));
        let mut coming = this_round
            .filter_map(|cue| if let Cue::Changed(number) = cue { Some(*number) } else { None });
        let next = coming.find(|number| {
            let is_from_own = matches!(self.changes[*number], Change::Move { from: pile, .. } | Change::Show { pile, .. } if is_own(pile));
            is_from_own && !self.run.explained.contains(number)
        });
        let names_it = |&place: &usize| {
            let card = next.and_then(|number| self.card_of(number));
            card.is_some_and(|card| {
                keys::any_text(&ask.options[place], &mut |text| names(text, card))
            })
        };
        let fitting: Vec<usize> = secret.iter().copied().filter(names_it).collect();
        self.run.explained.extend(next.filter(|_| !fitting.is_empty()));
        let among = if fitting.is_empty() { secret } else { fitting };
        (!among.is_empty()).then(|| among[self.rng.below(among.len())])
    }
}

impl Play {
    /// How many choices a playout has made beyond its game's `look_ahead`.
    fn beyond_look_ahead(&self) -> Option<u64> {
        let Mode::Playout(playout) = &self.mode else { return None };
        playout.run.choices?.checked_sub(self.setting.score.as_ref()?.1)
    }

    pub(super) fn has_looked_far_enough(&self) -> bool {
        self.beyond_look_ahead().is_some()
    }

    /// For the choice that is being asked, which has been counted and not yet made.
    pub(super) fn has_looked_past_enough(&self) -> bool {
        self.beyond_look_ahead().is_some_and(|choices| choices > 0)
    }

    /// A play for the playouts of one choice.
    fn for_playouts(&self, ask: &Ask) -> Box<Self> {
        let changes = self.history.changes.iter().map(|change| change.seen_by(ask.seat)).collect();
        let playout = Playout {
            viewer: ask.seat,
            seats: self.table.seats,
            changes,
            guess: None,
            tree: SearchTree::default(),
            rng: self.bot_rng(),
            run: Progress::default(),
        };
        let mut play = Self::new(&self.setting, Mode::Playout(Box::new(playout)), self.luck);
        play.texts = self.texts.open_ones();
        play.history.cues = self.history.cues_for(ask.seat);
        play.history.cues.push(Cue::Now { question: ask.question(), options: ask.all_options() });
        play
    }

    fn as_playout(&mut self) -> &mut Playout {
        let Mode::Playout(playout) = &mut self.mode else { unreachable!("a play keeps its mode") };
        playout
    }

    /// `has_secrets` says whether a deal has to be made up.
    fn begin_playout(&mut self, number: u32, has_secrets: bool) {
        self.restart(Table::new(self.table.seats));
        let rounds = self.history.cues.iter();
        let moments: Vec<usize> = rounds
            .filter_map(|cue| if let Cue::Round(it) = cue { Some(it.changes) } else { None })
            .collect();
        let playout = self.as_playout();
        playout.run = Progress::default();
        let is_fresh =
            number.is_multiple_of(1 + (playout.changes.len() / CHANGES_PER_PLAYOUT) as u32);
        match &mut playout.guess {
            Some(guess) if !is_fresh => guess.deal_again(&mut playout.rng),
            guess => {
                *guess =
                    has_secrets.then(|| Guess::new(&playout.changes, &moments, &mut playout.rng))
            }
        }
        self.luck = Luck { seed: playout.rng.word(), stream: 0 };
    }

    fn has_hidden_anything_from(&self, seat: usize) -> bool {
        self.table.layout.piles.iter().any(|pile| !pile.seen_by.has(seat))
            || self.history.changes.iter().any(|change| change.seen_by(seat) != *change)
            || self.history.cues.iter().any(|cue| {
                matches!(cue, Cue::Round(round) if round.table.layout.piles.iter().any(|pile| !pile.seen_by.has(seat)))
            })
    }
}

impl Session {
    pub(super) fn search(&self, ask: &Ask, playouts: u32) -> Result<usize, Diagnostic> {
        let mut real = self.play()?;
        let (mut rng, choices) = (real.bot_rng(), real.choices);
        let mut effort = real.as_real().map(|real| real.search).unwrap_or_default();
        let mut found = None;
        if choices >= effort.resumes_at {
            let (play, has_secrets) =
                (real.for_playouts(ask), real.has_hidden_anything_from(ask.seat));
            drop(real);
            let dice = self.reading.replace(Reading::Seeded(Box::new(Seeded::new(rng.word(), 0))));
            let (story, steps) = (self.story.replace(Story::silent()), self.path_steps.get());
            let work =
                || self.depth.aside(|| self.play_out(playouts, has_secrets, &mut effort.steps));
            let (has_found_ends, mut play) = self.within(play, work);
            self.path_steps.set(steps);
            self.story.replace(story);
            self.reading.replace(dice);
            match has_found_ends? {
                true => {
                    found = play
                        .as_playout()
                        .tree
                        .favorite(Key::default().then(ask.question()), &ask.keys)
                }
                false => {
                    // Each playout first runs through the history, which grows if the game is no `repeat`.
                    let wait = (choices / 4).clamp(FEWEST_CHOICES_PUT_OFF, MOST_CHOICES_PUT_OFF);
                    effort.resumes_at = choices + wait.max(play.history.cues.len() as u64);
                }
            }
            real = self.play()?;
        }
        effort.unsearched += u64::from(found.is_none());
        if let Some(real) = real.as_real() {
            real.search = effort;
        }
        Ok(found.unwrap_or_else(|| rng.below(ask.options.len())))
    }

    /// False if the game seems to have no end in reach.
    fn play_out(
        &self,
        playouts: u32,
        has_secrets: bool,
        steps: &mut u64,
    ) -> Result<bool, Diagnostic> {
        let (mut ended, mut cut_off) = (0, 0);
        for number in 0..playouts * TRIES_PER_PLAYOUT + SPARE_TRIES {
            self.play()?.begin_playout(number, has_secrets);
            self.path_steps.set(0);
            let (result, spent) = self.budget.aside(|| self.begin());
            *steps += spent;
            if *steps > u64::from(playouts.max(super::bots::USUAL_PLAYOUTS)) * MAX_RUN_STEPS {
                return Err(Diagnostic::error(
                    "`search` was stopped, having thought too long in one game",
                )
                .hint("make sure that the game ends, and write its turns as a `repeat`")
                .hint("or give the game a `score` rule, which cuts playouts short"));
            }
            let play = &mut *self.play()?;
            let seats = play.table.seats;
            let drawn = vec![if seats == 1 { 0.0 } else { 1.0 / seats as f64 }; seats];
            let rewards = match (result, play.stop.take()) {
                (Ok(_), _) if play.history.is_replaying() => None,
                (Ok(result), _) => {
                    let winners = self.winners_of(&play.setting, &result)?;
                    let won = (0..seats).map(|seat| f64::from(u8::from(winners.contains(&seat))));
                    Some(if winners.is_empty() { drawn.clone() } else { won.collect() })
                }
                (_, Some(Stop::CutShort(Some(rewards)))) => Some(rewards),
                (Err(problem), Some(Stop::Fault)) => return Err(problem),
                // A made-up deal may be one that the script rightly takes to be impossible.
                (_, Some(Stop::CutShort(None))) | (_, None) => {
                    let is_endless = spent > MAX_RUN_STEPS
                        || play.as_playout().run.choices > Some(MAX_PLAYOUT_CHOICES);
                    cut_off += u32::from(is_endless);
                    None
                }
                _ => None,
            };
            ended += u32::from(rewards.is_some());
            // Leaving a failed playout uncounted would send every later one the same way.
            let rewards = rewards.unwrap_or(drawn);
            play.as_playout().tree.finish(|seat| rewards[seat]);
            if ended == 0 && cut_off == MOST_WITHOUT_AN_END {
                return Ok(false);
            }
            if ended + cut_off >= playouts {
                break;
            }
        }
        Ok(true)
    }

    /// Ends a playout with what the game's `score` rule makes of it.
    pub(super) fn stop_with_score(&self, state: &Dynamic) -> Diagnostic {
        let scored = self.score(state);
        self.play().map_or_else(
            |problem| problem,
            |mut play| match scored {
                Ok(rewards) => play.stop(Stop::CutShort(Some(rewards))),
                Err(problem) => play.fail(problem),
            },
        )
    }

    fn score(&self, state: &Dynamic) -> Result<Vec<f64>, Diagnostic> {
        let (setting, rng) = self.play().map(|play| (play.setting.clone(), play.bot_rng()))?;
        let rule = setting.score.as_ref().map_or("", |(rule, _)| rule);
        let result = self.call_onlooker(rule, state, Access::Score, rng)?;
        let share = |item: &Dynamic| number(item).ok().filter(|share| (0.0..=1.0).contains(share));
        let shares =
            result.read_lock::<Array>().and_then(|items| items.iter().map(share).collect());
        shares.filter(|shares: &Vec<f64>| shares.len() == setting.seats()).ok_or_else(|| {
            Diagnostic::error(format!("the `score` rule `{rule}` gave {result}"))
                .at(self.library.span_of_rule(rule))
                .hint("give a list with a number from 0 to 1 for each seat: its chance to win, roughly")
        })
    }
}
