//! A solved game's value.

use rulepress_game::{Entry, Section};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::language::{counted, say};
use serde::Deserialize;
use serde_json::{Value, json};

use super::best_play::Position;
use super::findings::{Frozen, Line, ScriptedFindings, by_case, by_two_axes, line};
use crate::blocks::study::Measured;
use crate::blocks::study::findings::fraction_cells;
use crate::{Computed, percent};

pub(super) const DIGITS: usize = 2;
/// A longer fraction tells a reader nothing.
const LONGEST_FRACTION_SHOWN: usize = 9;

#[derive(Deserialize)]
pub(super) struct Solution {
    value: f64,
    error: f64,
    positions: u64,
    fraction: Option<String>,
    bots: Vec<String>,
    /// For each position that the study asks about. None where play never gets there.
    #[serde(default)]
    pub best: Vec<Option<Position>>,
}

impl Solution {
    /// What expressions see.
    pub fn fields(&self) -> Value {
        let Self { value, error, positions, fraction, .. } = self;
        json!({"value": value, "error": error, "positions": positions, "fraction": fraction, "text": percent(*value, DIGITS)})
    }

    pub fn text(&self, found: &ScriptedFindings) -> String {
        percent(self.value, found.look.digits.unwrap_or(DIGITS))
    }

    fn line(&self) -> Line {
        let [numerator, denominator] = fraction_cells(self.fraction.as_deref());
        line([
            ("value", json!(self.value)),
            ("error", json!(self.error)),
            numerator,
            denominator,
            ("positions", json!(self.positions)),
        ])
    }
}

/// Reads the solutions, and notes how they were found.
pub(super) fn read(
    frozen: &Frozen,
    found: &mut ScriptedFindings,
) -> Result<Vec<Solution>, Diagnostic> {
    let is_sound = |it: &Solution| (0.0..=1.0).contains(&it.value) && it.error >= 0.0;
    let all: Vec<Solution> = frozen.results(found.vary.cases().len(), is_sound)?;
    let error = all.iter().map(|it| it.error).fold(0.0, f64::max);
    found.error = Some(error);
    found.quantity = found
        .look
        .label("measure")
        .map_or(say("Chance for {who}", &[("who", &frozen.seat_name(0))]), str::to_owned);
    found.notes.push(match all.iter().all(|it| it.fraction.is_some()) || error == 0.0 {
        true => say("Solved exactly", &[]),
        false => counted(
            (-error.log10()).floor().clamp(0.0, 15.0),
            "Solved to {count} decimal place",
            "Solved to {count} decimal places",
            &[],
        ),
    });
    match all.iter().flat_map(|it| &it.bots).all(|bot| bot == "best") {
        true => found.notes.push(say("Best play", &[])),
        false => found.note_bots(all.iter().map(|it| &it.bots)),
    }
    found
        .notes
        .extend(all.iter().any(|it| it.bots.len() == 2).then(|| say("A draw counts half", &[])));
    Ok(all)
}

pub(super) fn present(
    frozen: &Frozen,
    found: &mut ScriptedFindings,
) -> Result<Computed, Vec<Diagnostic>> {
    let all = read(frozen, found)?;
    let is_short =
        |it: &Solution| it.fraction.as_ref().is_some_and(|it| it.len() <= LONGEST_FRACTION_SHOWN);
    let shows_fractions = all.iter().all(is_short);
    let chance = |case: usize| {
        let detail = all[case].fraction.clone().filter(|it| shows_fractions && it.contains('/'));
        let detail = detail.unwrap_or_default();
        Entry { detail, ..Entry::number(all[case].text(found)) }
    };
    let entries = |case: usize| vec![chance(case), Entry::number(all[case].positions)];
    let axes = (&found.vary, &found.look);
    let table = match found.vary.axes.len() {
        0 => {
            let rows = [found.quantity.clone(), say("Positions", &[])].into_iter().zip(entries(0));
            Section::new(
                "",
                &[&say("Measure", &[]), &say("Value", &[])],
                rows.map(|(name, it)| vec![name.into(), it]),
            )
        }
        1 => by_case("", axes, [found.quantity.clone(), say("Positions", &[])], entries),
        _ => by_two_axes(&found.quantity, axes, chance),
    };
    found.sections = vec![table];
    found.figures = all
        .iter()
        .map(|it| Measured { value: it.value, interval: None, is_chance: true })
        .collect();
    found.lines = all.iter().map(|it| vec![it.line()]).collect();
    Ok(found.vary.nest(all.iter().map(|it| Computed::Json(it.fields()))))
}
