//! Many games of one match, reported as JSON, text or CSV.

use std::collections::BTreeMap;

use rulepress_source::CollectOrdered;
use rulepress_source::language::figures;
use rulepress_source::spreadsheet::{CsvStyle, write_csv};
use serde_json::{Value, json};

use crate::seats::seat_letter;
use crate::{Estimate, Interval, Match, Tally};

pub(crate) const CSV_HEADINGS: [&str; 6] = ["measure", "side", "total", "per_game", "low", "high"];

#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub played: &'a dyn Match,
    pub seed: u64,
}

pub struct CsvRow {
    pub measure: String,
    pub seat: Option<usize>,
    pub total: u64,
    pub interval: Option<Interval>,
}

impl CsvRow {
    pub fn total(measure: &str, seat: Option<usize>, total: u64) -> Self {
        Self { measure: measure.to_owned(), seat, total, interval: None }
    }

    /// Of the games in which something happened.
    pub fn share(measure: &str, seat: Option<usize>, games: u64, tally: &Tally) -> Self {
        let interval = Some(Interval::of_share(games, tally.games));
        Self { interval, ..Self::total(measure, seat, games) }
    }

    pub(crate) fn cells(&self, tally: &Tally) -> [Value; 6] {
        csv_cells(&self.measure, self.seat, self.total.into(), self.interval, tally)
    }
}

/// Numbers go as text, so that a whole one has no `.0` and a small one no exponent.
pub(crate) fn csv_cells(
    measure: &str,
    seat: Option<usize>,
    total: i128,
    interval: Option<Interval>,
    tally: &Tally,
) -> [Value; 6] {
    let (side, per_game) = (seat.map(seat_letter), total as f64 / tally.games.max(1) as f64);
    let [low, high] =
        interval.map(|own| [own.low, own.high].map(|end| end.to_string())).unwrap_or_default();
    [
        measure.to_owned(),
        side.unwrap_or_default(),
        total.to_string(),
        per_game.to_string(),
        low,
        high,
    ]
    .map(Value::from)
}

/// A row for each field of a script's results.
pub(crate) fn measure_cells(tally: &Tally) -> impl Iterator<Item = [Value; 6]> {
    tally.measures.estimates(tally.games).map(|(name, total, found)| {
        let Interval { low, high } = found.interval;
        let [total, mean, low, high] = [total, found.value, low, high].map(|it| it.to_string());
        [name.to_owned(), String::new(), total, mean, low, high].map(Value::from)
    })
}

/// Some of a tally's games as a share of them all, and its interval.
pub(crate) fn share_text(games: u64, tally: &Tally) -> (String, String) {
    let (share, interval) = Estimate::share(games, tally.games).texts();
    (figures(&share), interval)
}

impl Batch<'_> {
    pub fn to_json(&self, tally: &Tally) -> Value {
        let share = |count: u64| Estimate::share(count, tally.games).to_json();
        let seats = self.played.seats();
        let mut report = Value::Object(self.played.settings());
        report["sides"] = seats.iter().map(|seat| seat.name.as_str()).collect();
        report["bots"] = seats.iter().map(|seat| seat.bot.as_str()).collect();
        report["seed"] = self.seed.into();
        report["games"] = tally.games.into();
        report["wins"] = json!(tally.wins);
        report["draws"] = tally.draws.into();
        report["win_shares"] = tally.wins.iter().copied().map(share).collect();
        report["draw_share"] = share(tally.draws);
        for (key, finding) in self.played.findings_json(tally) {
            report[key] = finding;
        }
        let bots: BTreeMap<_, _> =
            seats.iter().map(|seat| (&seat.bot, seat.bot_version)).collect_ordered();
        report["versions"] = json!({"rules": self.played.rules_version(), "bots": bots});
        report["warning"] = self.played.warning().into();
        report
    }

    pub fn to_text(&self, tally: &Tally) -> String {
        let seats = self.played.seats();
        let width = seats.iter().map(|seat| seat.name.chars().count() + 5).fold(14, usize::max);
        let players: Vec<String> =
            seats.iter().map(|seat| format!("{} ({} bot)", seat.name, seat.bot)).collect();
        let bots: Vec<&str> = seats.iter().map(|seat| seat.bot.as_str()).collect();
        let games = if tally.games == 1 { "game" } else { "games" };
        let mut lines = vec![
            format!("{}: {} {games}, seed {}", self.played.title(), tally.games, self.seed),
            match self.played.rotates() {
                true => format!("The bots move round the seats: {}\n", bots.join(", ")),
                false => players.join(if seats.len() == 2 { " against " } else { ", " }) + "\n",
            },
            format!("{:width$} {:>10} {:>7}   95% interval", "Outcome", "Games", "Share"),
        ];
        let wins = seats
            .iter()
            .zip(&tally.wins)
            .map(|(seat, &wins)| (format!("{} wins", seat.name), wins));
        for (outcome, count) in wins.chain([("Draws".to_owned(), tally.draws)]) {
            let (share, interval) = share_text(count, tally);
            lines.push(format!("{outcome:width$} {count:>10} {share:>7}   {interval}"));
        }
        lines.extend(self.played.findings_text(tally, width));
        let in_short_lines = |warning: &str| warning.replace(": ", ":\n").replace(". ", ".\n");
        lines.extend(self.played.warning().map(|warning| format!("\n{}", in_short_lines(warning))));
        lines.join("\n")
    }

    pub fn to_csv(&self, tally: &Tally) -> String {
        let rows = self.csv_rows(tally).into_iter().map(|row| row.cells(tally));
        let lines =
            [CSV_HEADINGS.map(Value::from)].into_iter().chain(rows).chain(measure_cells(tally));
        write_csv(lines, CsvStyle::default()).trim_end().to_owned()
    }

    pub(crate) fn csv_rows(&self, tally: &Tally) -> Vec<CsvRow> {
        let mut rows = vec![CsvRow::total("games", None, tally.games)];
        let wins = tally.wins.iter().enumerate();
        rows.extend(wins.map(|(seat, &wins)| CsvRow::share("wins", Some(seat), wins, tally)));
        rows.push(CsvRow::share("draws", None, tally.draws, tally));
        rows.extend(self.played.findings_csv(tally));
        rows
    }
}
