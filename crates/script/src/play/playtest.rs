//! A playtest: many games between the chosen bots, and some of `search` against `random`.

use std::ops::Range;

use rulepress_dice::Story;
use rulepress_game::playtest::{Fault, Notes, Report};
use rulepress_game::{Endings, Luck, Match, Seats};
use rulepress_source::diagnostic::Diagnostic;
use serde_json::{Value, json};

use super::bots::{Bot, USUAL_PLAYOUTS};
use super::matches::Game;
use super::watch::Watch;
use super::{Real, ScriptedMatch};

const PILOT_GAMES: u64 = 20;
/// With this many in the pilot, more games would take long and tell nothing more.
const MOST_ENDLESS_GAMES: u64 = 5;
/// Fewer will do if no game has ended yet.
const MOST_ENDLESS_FROM_THE_START: u64 = 3;
const GAMES_PER_PART: u64 = 20;
/// A failed game that took this many steps is taken to have been endless.
const STEPS_OF_AN_ENDLESS_GAME: u64 = 100_000;
/// What `search` may spend for each of the other games that is asked for.
const SEARCH_STEPS_PER_GAME: u64 = 400_000;
const FEWEST_PLAYOUTS: u64 = 10;
/// `search` plays up to one game for each this many of the others.
const GAMES_PER_SEARCH_GAME: u64 = 5;

pub struct Playtest {
    usual: ScriptedMatch,
    /// `search` is the first bot, and moves round the seats.
    with_search: ScriptedMatch,
    seed: u64,
    games: u64,
    pub search_games: u64,
    playouts: u32,
}

impl ScriptedMatch {
    /// Plays the games of a batch, and notes them as a playtest does. It stops at one that fails.
    pub fn play_noted(
        &self,
        seed: u64,
        streams: Range<u64>,
        endings: &mut Endings,
    ) -> Result<Notes, Diagnostic> {
        let mut notes = self.empty_notes();
        for luck in streams.map(|stream| Luck { seed, stream }) {
            let (game, winners) = self.watched(luck, true, &mut notes)?;
            endings.add(&winners.map_err(|problem| self.blame(problem, luck))?, game.play.rounds);
        }
        Ok(notes)
    }

    pub fn report(&self, notes: &Notes, playouts: u32) -> Report {
        Report::new(notes, &self.seats(), playouts, &self.library.questions_of(&self.game.rule))
    }

    fn empty_notes(&self) -> Notes {
        Notes { tally: self.empty_tally(), against_random: self.empty_tally(), ..Notes::default() }
    }

    /// Plays one game and notes it: a usual one, or else one of `search` against `random`. Gives
    /// it with its winners, or with its fault.
    fn watched(
        &self,
        luck: Luck,
        is_usual: bool,
        notes: &mut Notes,
    ) -> Result<(Game, Result<Vec<usize>, Diagnostic>), Diagnostic> {
        let seats = if is_usual { Seats::ALL } else { Seats::only(self.turn_in(luck.stream)) };
        let real = Real { watch: Some(Watch::of(seats)), ..Real::default() };
        let mut game = self.play_once(luck, real, Story::silent())?;
        let (tally, usage) = match is_usual {
            true => (&mut notes.tally, &mut notes.usage),
            false => (&mut notes.against_random, &mut notes.usage_by_search),
        };
        let mut watch = game.play.as_real().and_then(|real| real.watch.take()).unwrap_or_default();
        let winners = self.count(&mut game, tally).inspect(|it| usage.add(watch.take_usage(it)));
        for (name, cards) in watch.decks {
            notes.decks.entry(name).or_default().extend(cards);
        }
        watch.leaks.into_iter().for_each(|(rule, card)| notes.add_leak(rule, card));
        Ok((game, winners))
    }

    /// Plays a few random games, to learn how much `search` can do in about a minute. Work is
    /// counted in steps, so that is the same on every machine.
    pub fn playtest(&self, seed: u64, games: u64) -> Result<Playtest, Diagnostic> {
        self.library.rule(&self.game.rule)?;
        self.library
            .recorded(|| self.seatings.iter().try_for_each(|it| it.prepare(&self.library)))?;
        let seats = self.bots().len();
        let pilot = self.with_bots(&vec![Bot::Random; seats], false);
        let (mut games, mut endless, mut work) = (games, 0, 0);
        for stream in 0..PILOT_GAMES {
            let play = || pilot.play_once(Luck { seed, stream }, Real::default(), Story::silent());
            let game = self.library.recorded(play)?;
            endless +=
                u64::from(game.ending.is_err() && game.steps_spent > STEPS_OF_AN_ENDLESS_GAME);
            // A playout starts half way through, on average, and has to catch up first.
            let cut = self.game.score.as_ref().map_or(u64::MAX, |(_, choices)| choices + 10);
            let playout =
                game.steps_spent * (game.play.choices * 3 / 4).min(cut) / game.play.choices.max(1);
            work += playout * game.play.choices / seats as u64;
            let most =
                if endless > stream { MOST_ENDLESS_FROM_THE_START } else { MOST_ENDLESS_GAMES };
            if endless == most {
                games = games.min(stream + 1);
                break;
            }
        }
        let affordable = games * SEARCH_STEPS_PER_GAME / (work / PILOT_GAMES).max(1);
        let wanted = (games / GAMES_PER_SEARCH_GAME).max(games.min(PILOT_GAMES));
        let playouts =
            (affordable * 2 / wanted.max(1)).clamp(FEWEST_PLAYOUTS, USUAL_PLAYOUTS.into());
        let search_games = (affordable / playouts).min(wanted) / seats as u64 * seats as u64;
        let mut bots = vec![Bot::Random; seats];
        bots[0] = Bot::Search(playouts as u32);
        Ok(Playtest {
            usual: self.clone(),
            with_search: self.with_bots(&bots, true),
            seed,
            games,
            search_games: if endless > 0 { 0 } else { search_games },
            playouts: playouts as u32,
        })
    }
}

impl Playtest {
    /// They can be played on any threads, and merged in any order.
    pub fn parts(&self) -> u64 {
        self.games.div_ceil(GAMES_PER_PART) + self.search_games
    }

    pub fn play(&self, part: u64) -> Notes {
        let mut notes = self.usual.empty_notes();
        let first = part * GAMES_PER_PART;
        let streams = match part.checked_sub(self.games.div_ceil(GAMES_PER_PART)) {
            Some(number) => self.games + number..self.games + number + 1,
            None => first..self.games.min(first + GAMES_PER_PART),
        };
        self.usual
            .library
            .recorded(|| streams.for_each(|stream| self.play_game(stream, &mut notes)));
        notes
    }

    /// The games of `search` come after the others.
    fn match_of(&self, stream: u64) -> &ScriptedMatch {
        if stream < self.games { &self.usual } else { &self.with_search }
    }

    /// One of the games of `search` against `random`, for a batch, which stops if it fails.
    pub fn search_game(&self, number: u64) -> Result<Notes, Diagnostic> {
        let (luck, mut notes) =
            (Luck { seed: self.seed, stream: self.games + number }, self.usual.empty_notes());
        let (_, winners) = self.with_search.watched(luck, false, &mut notes)?;
        winners.map(|_| notes).map_err(|problem| self.with_search.blame(problem, luck))
    }

    fn play_game(&self, stream: u64, notes: &mut Notes) {
        let luck = Luck { seed: self.seed, stream };
        // Only solving can fail before a game starts, and that has been done.
        let Ok((game, Err(problem))) =
            self.match_of(stream).watched(luck, stream < self.games, notes)
        else {
            return;
        };
        let place =
            problem.span.as_ref().map(|span| format!("{}:{}", span.source.path, span.range.start));
        // A game may be stopped anywhere in an endless loop, and that is still one fault.
        let place = place.filter(|_| game.steps_spent <= rulepress_dice::MAX_RUN_STEPS);
        let place = place.unwrap_or_else(|| problem.message.clone());
        let shortest = (game.play.choices, game.play.rounds, stream);
        notes.add_fault(place, Fault { games: 1, shortest, problem });
    }

    pub fn report(&self, notes: &Notes) -> Report {
        let mut report = self.usual.report(notes, self.playouts);
        if self.search_games == 0 && notes.faults.is_empty() {
            report.warn_of_length();
        }
        report
    }

    /// The shortest game first.
    fn sorted_faults<'a>(&self, notes: &'a Notes) -> Vec<(&'a Fault, String)> {
        let mut faults: Vec<&Fault> = notes.faults.values().collect();
        faults.sort_by_key(|fault| fault.shortest);
        let command = |stream| self.match_of(stream).command(Luck { seed: self.seed, stream });
        faults.into_iter().map(|fault| (fault, command(fault.shortest.2))).collect()
    }

    pub fn faults(&self, notes: &Notes) -> Vec<Diagnostic> {
        let all = self.games + self.search_games;
        let each = self.sorted_faults(notes).into_iter().map(|(fault, command)| {
            let hint = format!(
                "{} of {all} games failed here; play the shortest again with `{command}`",
                fault.games
            );
            fault.problem.clone().hint(hint)
        });
        each.collect()
    }

    pub fn faults_json(&self, notes: &Notes) -> Value {
        let each = self.sorted_faults(notes).into_iter().map(|(Fault { games, shortest, problem }, command)| {
            json!({"games": games, "choices": shortest.0, "stream": shortest.2, "command": command, "problem": problem.to_json()})
        });
        each.collect()
    }
}
