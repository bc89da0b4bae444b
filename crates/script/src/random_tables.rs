//! `roll_on`, which rolls on any rows, and `dice_in`, which finds the dice in a result.

use rhai::{Array, Dynamic, Engine, Map};
use serde_json::Value;

use super::calls::roll;
use super::failure::{RhaiResult, in_session};
use super::recording::DataReads;
use super::session::{STEPS_PER_CALL, Session};
use super::value::to_json;
use rulepress_dice::{Rolling, TableRows, dice_in};
use rulepress_game::Key;
use rulepress_source::diagnostic::Diagnostic;

/// What reading one row's range costs.
const STEPS_PER_ROW: u64 = 2;

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("roll_on", |label: &str, rows: Array| roll_on(label, rows, Map::new()))
        .register_fn("roll_on", roll_on)
        .register_fn("dice_in", |text: &str| {
            in_session(|session| {
                session.budget.spend(STEPS_PER_CALL + text.len() as u64 / 16)?;
                Ok(dice_in(text, true).map(|(_, roll)| Dynamic::from(roll)).collect::<Array>())
            })
        });
}

struct Rows<'a>(&'a [Dynamic]);

impl TableRows for Rows<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn fields(&self) -> Vec<String> {
        DataReads::note(DataReads::add_keys);
        let first = self.0.first().and_then(|row| row.read_lock::<Map>());
        first.iter().flat_map(|row| row.keys()).map(|key| key.to_string()).collect()
    }

    fn cell(&self, row: usize, field: &str) -> String {
        if row == 0 {
            DataReads::note(|reads| reads.add_name(field));
        }
        let row = self.0[row].read_lock::<Map>();
        let cell = row.as_ref().and_then(|row| row.get(field)).filter(|cell| !cell.is_unit());
        cell.map(Dynamic::to_string).unwrap_or_default()
    }
}

fn roll_on(label: &str, rows: Array, options: Map) -> RhaiResult<Dynamic> {
    in_session(|session| {
        session.budget.spend(STEPS_PER_ROW * rows.len() as u64)?;
        let options = if options.is_empty() { Value::Null } else { to_json(&options.into())? };
        let rolling = Rolling::of(&Rows(&rows), &options)?;
        let notation = rolling.table.roll_with(rolling.modifier);
        let call = || Key::of(format!("{label} on {} {notation}", rows.len()).as_bytes());
        let place = || choose(session, label, &notation, &rolling).map(Dynamic::from_int);
        let place = session.rolled(call, place)?.as_int().unwrap_or_default();
        Ok(rows.get(place as usize).cloned().unwrap_or_default())
    })
}

/// Exact odds branch once for each row, and not for each total.
fn choose(
    session: &Session,
    label: &str,
    notation: &str,
    rolling: &Rolling,
) -> Result<i64, Diagnostic> {
    let row_for = |total| rolling.row_for(total).map(|row| row as i64);
    if let Some(mut path) = session.path() {
        let each = 1 + rolling.table.rows.len() as u64 / 16;
        let paid = |total| session.budget.spend(each).and_then(|()| row_for(total));
        return path.group_of_total(notation, &paid, &session.budget);
    }
    row_for(roll(session, label, notation)?)
}
