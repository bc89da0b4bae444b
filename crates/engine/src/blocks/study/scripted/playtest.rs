//! A playtest's report.

use rulepress_game::Estimate;
use rulepress_game::playtest::Report;
use rulepress_source::diagnostic::Diagnostic;
use serde_json::json;

use super::findings::{Frozen, Line, ScriptedFindings, line};
use super::work::is_sound;
use crate::Computed;
use crate::blocks::study::games_note;

pub(super) fn present(
    frozen: &Frozen,
    found: &mut ScriptedFindings,
) -> Result<Computed, Vec<Diagnostic>> {
    let mut report: Report = frozen.results(1, could_be_real)?.remove(0);
    report.seats = (0..report.bots.len()).map(|seat| frozen.seat_name(seat)).collect();
    let mut sections = report.sections();
    let measures = report.tally.measures_section().title;
    for section in &mut sections {
        for entry in section.rows.iter_mut().filter_map(|row| row.first_mut()) {
            entry.text = match section.title == measures {
                true => found.measure_heading(&entry.text),
                false => found.look.label(&entry.text).unwrap_or(&entry.text).to_owned(),
            };
        }
    }
    found.sections = sections;
    found.notes.push(games_note(report.tally.games));
    found.note_bots([&report.bots].into_iter());
    found.warn_of_search([&report.tally].into_iter());
    found.lines = vec![lines(&report)];
    Ok(Computed::Json(report.to_json()))
}

fn could_be_real(report: &Report) -> bool {
    let (seats, searched) = (report.bots.len(), &report.against_random);
    let mut uses =
        report.options.iter().chain(&report.cards).flat_map(|row| [row.uses, row.by_search]);
    is_sound(&report.tally, seats)
        && (searched.games == 0 || is_sound(searched, seats))
        && uses.all(|it| it.taken <= it.offered && it.taker_wins <= it.takers)
}

/// A line for each share and mean, with the counts that a share is made of.
fn lines(report: &Report) -> Vec<Line> {
    let figure = |measure: &str,
                  question: Option<&str>,
                  name: &str,
                  counts: Option<(u64, u64)>,
                  it: Estimate| {
        let it = Some(it).filter(|_| counts.is_none_or(|(_, of)| of > 0));
        line([
            ("measure", json!(measure)),
            ("question", json!(question)),
            ("name", json!(name)),
            ("count", json!(counts.map(|(count, _)| count))),
            ("of", json!(counts.map(|(_, of)| of))),
            ("value", json!(it.map(|it| it.value))),
            ("low", json!(it.map(|it| it.interval.low))),
            ("high", json!(it.map(|it| it.interval.high))),
        ])
    };
    let share = |measure: &str, question: Option<&str>, name: &str, count: u64, of: u64| {
        figure(measure, question, name, Some((count, of)), Estimate::share(count, of))
    };
    let (tally, searched) = (&report.tally, &report.against_random);
    let seats = report.seats.iter().zip(&tally.wins);
    let mut lines: Vec<Line> =
        seats.map(|(name, &wins)| share("wins", None, name, wins, tally.games)).collect();
    lines.push(share("draws", None, "", tally.draws, tally.games));
    let by_search = searched.wins_by_bot().first().copied();
    lines.extend(
        by_search.map(|wins| share("wins_against_random", None, "search", wins, searched.games)),
    );
    lines.extend(
        tally.estimates().into_iter().map(|(name, it)| figure("in_a_game", None, name, None, it)),
    );
    for row in report.cards.iter().chain(&report.options) {
        let shares = [
            ("taken", row.uses.taken, row.uses.offered),
            ("taken_by_search", row.by_search.taken, row.by_search.offered),
            ("takers_won", row.uses.taker_wins, row.uses.takers),
        ];
        lines.extend(shares.map(|(measure, count, of)| {
            share(measure, row.label.as_deref(), &row.name, count, of)
        }));
    }
    lines
}
