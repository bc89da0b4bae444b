//! The frozen results of any kind of study of a game, in the form that a page shows.

use rulepress_game::{Entry, Estimate, Section, Tally};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::language::{figures, from_to, heading, label, say, without_capital, worded};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::kind::StudyKind;
use super::{batch, best_play, playtest, round_robin, solved};
use crate::blocks::study::findings::{unreadable, with_range};
use crate::blocks::study::{Measured, Record};
use crate::blocks::{Body, Look, Vary};
use crate::{Computed, Declaration, fixed, percent};

/// One row of a CSV file: each cell with its column's name.
pub(super) type Line = Vec<(String, Value)>;

#[derive(Debug)]
pub struct ScriptedFindings {
    pub vary: Vary,
    pub look: Look,
    /// What a chart draws and `compare` compares, and that figure for each case.
    pub quantity: String,
    pub figures: Vec<Measured>,
    /// The most that the figures can be out by, if they are not from samples.
    pub error: Option<f64>,
    pub sections: Vec<Section>,
    /// Whether their rows are the values of one thing, and their columns those of another.
    pub is_two_way: bool,
    /// Those that a reader opens.
    pub further: Vec<Section>,
    /// How it was run.
    pub notes: Vec<String>,
    pub warning: Option<String>,
    /// For each case.
    pub(in crate::blocks::study) lines: Vec<Vec<Line>>,
}

/// What findings are read from.
pub(super) struct Frozen<'a> {
    pub body: &'a Body<'a>,
    pub record: &'a Record,
    pub is_fresh: bool,
    /// None if it is no longer declared.
    game: Option<&'a Declaration>,
}

impl ScriptedFindings {
    pub(in crate::blocks::study) fn read(
        body: &Body,
        record: &Record,
        is_fresh: bool,
        games: &[Declaration],
    ) -> Result<(Self, Computed), Vec<Diagnostic>> {
        let game = games.iter().find(|game| record.inputs["game"] == *game.id);
        let frozen = Frozen { body, record, is_fresh, game };
        let (vary, mut look) = (Vary::read(body.get("vary"))?, Look::read(body)?);
        for key in vary.axes.iter().map(|axis| axis.key.as_str()) {
            let path = key.split(',').next().unwrap_or(key).trim();
            let seat = path.strip_prefix("bots.").and_then(|seat| seat.parse::<u8>().ok());
            let words = match seat {
                Some(seat) => say("Bot {number}", &[("number", &(usize::from(seat) + 1))]),
                None if path == "players" => say("Players", &[]),
                None => heading(path.trim_start_matches("input.").trim_start_matches("data.")),
            };
            look.label_by_default(key, words);
        }
        let mut found = Self {
            is_two_way: vary.axes.len() == 2,
            vary,
            look,
            quantity: String::new(),
            figures: Vec::new(),
            error: None,
            sections: Vec::new(),
            further: Vec::new(),
            notes: Vec::new(),
            warning: None,
            lines: Vec::new(),
        };
        let computed = match StudyKind::of(body)? {
            StudyKind::Batch => batch::present(&frozen, &mut found),
            StudyKind::RoundRobin => round_robin::present(&frozen, &mut found),
            StudyKind::Playtest => playtest::present(&frozen, &mut found),
            StudyKind::Solved => solved::present(&frozen, &mut found),
            StudyKind::BestPlay => best_play::present(&frozen, &mut found),
        }?;
        if found.lines.len() != found.vary.cases().len() {
            return Err(frozen.unreadable().into());
        }
        // Old results may be of a kind that has no chart.
        found.look.is_chart &= !found.figures.is_empty();
        Ok((found, computed))
    }

    /// A figure with its interval, to the digits that the study asks for.
    pub(super) fn entry(&self, estimate: Estimate) -> Entry {
        let shown = |value| match estimate.is_share {
            true => percent(value, self.look.digits.unwrap_or(1)),
            false => fixed(value, self.look.digits.unwrap_or(2)),
        };
        let detail = from_to(&shown(estimate.interval.low), &shown(estimate.interval.high));
        let is_constant = estimate.interval.low == estimate.interval.high;
        Entry {
            detail: if is_constant { String::new() } else { detail },
            ..Entry::number(shown(estimate.value))
        }
    }

    pub(super) fn measure_heading(&self, name: &str) -> String {
        match (self.look.label(name), name.split_once('=')) {
            (None, Some((field, text))) => {
                let field = self.look.heading(field);
                worded(&|it| format!("{}: {}", it.label(&field), it.label(text)))
            }
            (None, None) if name == "rounds" => say("Rounds", &[]),
            _ => self.look.heading(name),
        }
    }

    pub(super) fn note_bots<'a>(&mut self, seatings: impl Iterator<Item = &'a Vec<String>>) {
        let seatings: Vec<_> = seatings.collect();
        let is_one_seating = seatings.windows(2).all(|pair| pair[0] == pair[1]);
        let mut names: Vec<&str> = Vec::new();
        for bot in seatings.iter().copied().flatten() {
            names.extend(Some(bot.as_str()).filter(|bot| !names.contains(bot)));
        }
        if is_one_seating && names.len() > 1 {
            names = seatings[0].iter().map(String::as_str).collect();
        }
        self.notes.push(say("Bots: {bots}", &[("bots", &names.join(", "))]));
    }

    pub(super) fn warn_of_search<'a>(&mut self, tallies: impl Iterator<Item = &'a Tally>) {
        let all = tallies.map(|tally| Tally { totals: tally.totals.clone(), ..Tally::default() });
        self.warning = all.fold(Tally::default(), Tally::merge).search_warning();
    }
}

impl Frozen<'_> {
    pub fn unreadable(&self) -> Diagnostic {
        unreadable(self.body)
    }

    /// There must be `count` of them.
    pub fn results<T: DeserializeOwned>(
        &self,
        count: usize,
        is_sound: impl Fn(&T) -> bool,
    ) -> Result<Vec<T>, Diagnostic> {
        let each = self.record.results.iter().map(|it| T::deserialize(it).ok().filter(&is_sound));
        let all = each.collect::<Option<Vec<T>>>().filter(|all| all.len() == count);
        all.ok_or_else(|| self.unreadable())
    }

    pub fn seat_name(&self, seat: usize) -> String {
        let name = self.game.and_then(|game| game.seats.get(seat)).cloned();
        label(&name.unwrap_or_else(|| format!("Player {}", seat.saturating_add(1))))
    }
}

/// A figure as expressions see it, with its value under `name`.
pub(super) fn fields_of(name: &str, estimate: Estimate) -> Value {
    let ((shown, range), interval) = (estimate.texts(), estimate.interval);
    let text = with_range(&figures(&shown), &range);
    json!({name: estimate.value, "low": interval.low, "high": interval.high, "text": text})
}

pub(super) fn line<const N: usize>(cells: [(&str, Value); N]) -> Line {
    cells.into_iter().map(|(name, cell)| (name.to_owned(), cell)).collect()
}

pub(super) fn section(
    title: &str,
    headings: Vec<String>,
    rows: impl Iterator<Item = Vec<Entry>>,
) -> Section {
    Section { headings, ..Section::new(title, &[], rows) }
}

fn joined(labels: &[String]) -> String {
    worded(&|it| labels.iter().map(|label| it.label(label)).collect::<Vec<_>>().join(", "))
}

/// A row for each case, under `headings`.
pub(super) fn by_case(
    title: &str,
    (vary, look): (&Vary, &Look),
    headings: impl IntoIterator<Item = String>,
    entries: impl Fn(usize) -> Vec<Entry>,
) -> Section {
    let keys: Vec<String> = vary.axes.iter().map(|axis| look.heading(&axis.key)).collect();
    let cases = vary.cases();
    let rows = cases.iter().enumerate().map(|(number, case)| {
        let labels: Vec<String> =
            case.0.iter().map(|(_, label, _)| look.value_label(label)).collect();
        [vec![Entry::from(joined(&labels))], entries(number)].concat()
    });
    section(title, [joined(&keys)].into_iter().chain(headings).collect(), rows)
}

/// One entry for each case: the first thing varied makes the rows, and the second the columns.
pub(super) fn by_two_axes(
    quantity: &str,
    (vary, look): (&Vary, &Look),
    entry: impl Fn(usize) -> Entry,
) -> Section {
    let [down, across] = &vary.axes[..] else { return Section::default() };
    let rows = down.labels.iter().enumerate().map(|(row, label)| {
        let cases = row * across.labels.len()..(row + 1) * across.labels.len();
        [Entry::from(&*look.value_label(label))].into_iter().chain(cases.map(&entry)).collect()
    });
    let columns = across.labels.iter().map(|label| look.value_label(label));
    let by = without_capital(&look.heading(&across.key));
    let title = say("{quantity}, by {heading}", &[("quantity", &quantity), ("heading", &by)]);
    section(&title, [look.heading(&down.key)].into_iter().chain(columns).collect(), rows)
}
