//! A scripted match played by the thousand: what its tally counts, and its part of a batch's report.

use std::ops::Range;

use rulepress_dice::Story;
use rulepress_game::{
    CsvRow, Entry, Estimate, Luck, Match, Playable, Played, Seat, Section, Tally, Total,
};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::language::say;
use serde_json::{Map, Value, json};

use super::bots::Bot;
use super::matches::Game;
use super::{GAMES_VERSION, Real, ScriptedMatch, results};

impl ScriptedMatch {
    pub(super) fn empty_tally(&self) -> Tally {
        let by_bot = Total::List(vec![Total::Count(0); self.seat_count()]);
        let totals = [
            (Tally::CHOICES, Total::Count(0)),
            (Tally::UNSEARCHED, Total::Count(0)),
            (Tally::WINS_BY_BOT, by_bot),
        ];
        Tally {
            totals: totals.map(|(name, total)| (name.to_owned(), total)).into(),
            ..Tally::new(self.seat_count())
        }
    }

    /// Gives the game's winners.
    pub(super) fn count(
        &self,
        game: &mut Game,
        tally: &mut Tally,
    ) -> Result<Vec<usize>, Diagnostic> {
        let (result, winners) = game.ending.as_mut().map_err(|problem| problem.clone())?;
        let at_rule = |problem: Diagnostic| problem.at(self.library.span_of_rule(&self.game.rule));
        results::measure(result, &mut tally.measures).map_err(at_rule)?;
        tally.add_game(winners, game.play.rounds);
        let (seats, turn) = (self.seat_count(), self.turn_in(game.play.luck.stream));
        let unsearched = game.play.as_real().map_or(0, |real| real.search.unsearched);
        for (name, total) in &mut tally.totals {
            match total {
                Total::Count(count) => {
                    *count += if name == Tally::CHOICES { game.play.choices } else { unsearched }
                }
                Total::List(by_bot) => winners.iter().for_each(|seat| {
                    if let Total::Count(wins) = &mut by_bot[(seat + seats - turn) % seats] {
                        *wins += 1;
                    }
                }),
            }
        }
        Ok(std::mem::take(winners))
    }

    /// None unless the bots move round the seats.
    pub fn by_bot_section(&self, tally: &Tally) -> Option<Section> {
        let rows = self.by_bot(tally).into_iter().map(|(bot, wins)| {
            vec![(*bot).into(), Entry::number(wins), Estimate::share(wins, tally.games).into()]
        });
        self.rotates().then(|| {
            Section::new(
                &say("By bot, over all the seats", &[]),
                &[&say("Bot", &[]), &say("Wins", &[]), &say("Share // of games", &[])],
                rows,
            )
        })
    }

    /// Each bot as it was named, with its wins from every seat.
    fn by_bot(&self, tally: &Tally) -> Vec<(String, u64)> {
        let each = self.bots().iter().map(Bot::name).zip(tally.wins_by_bot());
        each.filter(|_| self.rotates()).collect()
    }
}

impl Playable for ScriptedMatch {
    fn play(&self, seed: u64, streams: Range<u64>) -> Result<Tally, Diagnostic> {
        self.library.recorded(|| {
            let mut tally = self.empty_tally();
            for luck in streams.map(|stream| Luck { seed, stream }) {
                let mut game = self.play_once(luck, Real::default(), Story::silent())?;
                self.count(&mut game, &mut tally).map_err(|problem| self.blame(problem, luck))?;
            }
            Ok(tally)
        })
    }
}

impl Match for ScriptedMatch {
    fn title(&self) -> String {
        self.game.title.clone()
    }

    fn seats(&self) -> Vec<Seat> {
        let seats = self.seatings[0].names.iter().zip(self.bots());
        seats
            .map(|(name, bot)| Seat {
                name: name.clone(),
                bot: bot.name(),
                bot_version: GAMES_VERSION,
            })
            .collect()
    }

    fn settings(&self) -> Map<String, Value> {
        let mut input = self.input.as_object().cloned().unwrap_or_default();
        let players = input.shift_remove("players").unwrap_or_default();
        let settings = [
            ("game", json!(self.game.id)),
            ("players", players),
            ("input", input.into()),
            ("rotate", self.rotates().into()),
        ];
        settings.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    fn rules_version(&self) -> u64 {
        GAMES_VERSION
    }

    fn data_used(&self) -> Value {
        json!([self.game.what_is_played(), self.rules(), self.sources_of(&self.rules())])
    }

    fn play_logged(&self, luck: Luck) -> Result<Played, Diagnostic> {
        let game = self.play_once(
            luck,
            Real { made: Some(Vec::new()), ..Real::default() },
            Story::recorded(),
        )?;
        let bots: Vec<String> = game.play.setting.bots.iter().map(Bot::name).collect();
        self.played(game, &bots).map_err(|problem| self.blame(problem, luck))
    }

    fn findings_json(&self, tally: &Tally) -> Map<String, Value> {
        let mut json = tally.measures_json();
        let by_bot = self.by_bot(tally).into_iter().map(|(bot, wins)| {
            let Estimate { value, interval, .. } = Estimate::share(wins, tally.games);
            json!({"bot": bot, "wins": wins, "share": value, "low": interval.low, "high": interval.high})
        });
        json.extend(self.rotates().then(|| ("by_bot".to_owned(), by_bot.collect())));
        for name in [Tally::CHOICES, Tally::UNSEARCHED] {
            json.insert(name.to_owned(), tally.count(name).into());
        }
        json
    }

    fn findings_text(&self, tally: &Tally, _: usize) -> Vec<String> {
        let sections = self.by_bot_section(tally).into_iter().chain([tally.measures_section()]);
        let sections = sections.map(|it| it.to_text());
        sections.chain(tally.search_warning()).map(|text| format!("\n{text}")).collect()
    }

    fn findings_csv(&self, tally: &Tally) -> Vec<CsvRow> {
        let by_bot = self.by_bot(tally).into_iter().zip(1..);
        let by_bot = by_bot.map(|((bot, wins), number)| {
            CsvRow::share(&format!("wins of bot {number} ({bot})"), None, wins, tally)
        });
        let is_taken = tally.measures.estimates(tally.games).any(|(name, ..)| name == "rounds");
        let name = if is_taken { "rounds of repeat" } else { "rounds" };
        let rounds = CsvRow {
            interval: Some(tally.rounds().1),
            ..CsvRow::total(name, None, tally.total_rounds())
        };
        by_bot.chain([rounds]).collect()
    }

    fn rotates(&self) -> bool {
        self.settings.rotate
    }

    fn warning(&self) -> Option<&'static str> {
        None
    }
}
