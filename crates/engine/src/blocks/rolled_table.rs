//! A `{table}`'s `roll` and `chances`, each of which adds a column. A table that is headed by a
//! die can be rolled on, whether its column was added here or was in the data.

use std::sync::Arc;

use serde_json::Value;

use super::table::Column;
use super::{Body, Cell, Row, Table};
use crate::{drawing, text_of};
use rulepress_dice::{DieHeading, RandomTable, Ranges, Rolling, TableRows};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::language::Language;

struct Rows<'a>(&'a [Row]);

impl TableRows for Rows<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn fields(&self) -> Vec<String> {
        let first = self.0.first().and_then(|row| row.value.as_object());
        first.into_iter().flat_map(|row| row.keys().cloned()).collect()
    }

    fn cell(&self, row: usize, field: &str) -> String {
        self.0[row].value.get(field).map(cell_text).unwrap_or_default()
    }
}

fn cell_text(cell: &Value) -> String {
    if cell.is_null() { String::new() } else { text_of(cell) }
}

pub fn add_columns(
    table: &mut Table,
    body: &Body,
    rows: &[Row],
    language: &Arc<Language>,
) -> Result<(), Vec<Diagnostic>> {
    let mut rolled = None;
    if let Some(node) = body.get("roll").filter(|node| *node.value != false) {
        if !node.value.is_object() && *node.value != true {
            let problem = node.error("`roll` should be true, or say how the rows are rolled on");
            return Err(problem.hint("for example, `roll: {weight: rarity}`").into());
        }
        if let Some(order) = body.get("sort").or(body.get("descending")) {
            let problem = order.error("a table with `roll` can't be put in another order");
            let hint = "a rule takes the rows in the data's order, so put them in order there";
            return Err(problem.hint(hint).into());
        }
        if let Some(modifier) = node.get("modifier") {
            let problem = modifier.error("a table that is shown has no `modifier`");
            return Err(problem.hint("add it to the `dice`, as in `dice: 2d6+1`").into());
        }
        let rolling = Rolling::of(&Rows(rows), node.value).map_err(|it| it.at(node.span()))?;
        rolling.table.totals().map_err(|problem| problem.at(node.span()))?;
        let weight = node.value["weight"].as_str().filter(|_| body.get("columns").is_none());
        let replaced = rolling.range_field.as_deref().or(weight);
        table.retain_columns(|column| !replaced.is_some_and(|field| column.shows(field)));
        let cells = rolling.table.rows.iter().map(Ranges::to_string).collect();
        insert(table, 0, heading(&rolling.table.roll, language), cells, body);
        rolled = Some(rolling.table);
    }
    let Some(node) = body.get("chances") else { return Ok(()) };
    if node.parse()? {
        let as_headed = || {
            let heading = DieHeading::of(&table.columns.first()?.heading)?;
            let ranges = table.rows.iter().map(|row| Ranges::parse(&cell_text(&row[0])));
            Some(RandomTable::new(&heading.roll, ranges.map(Option::unwrap_or_default).collect()))
        };
        let rolled = rolled.or_else(as_headed).ok_or_else(|| {
            node.error("this table has no die to give `chances`")
                .hint("add `roll: true`, or start with a column that is headed by a die")
        })?;
        let chances = rolled.chances(&rolled.totals().map_err(|it| it.at(node.span()))?);
        let cells = chances.into_iter().map(|chance| language.percent(chance, 1)).collect();
        insert(table, table.columns.len(), language.say("Chance", &[]), cells, body);
        table.has_chances = true;
    }
    Ok(())
}

/// With the language's letter for a die, unless the column would then not be known as a die's.
fn heading(roll: &str, language: &Arc<Language>) -> String {
    let english = as_printed(roll);
    let translated = language.during(|| drawing::notation(&english));
    if DieHeading::of(&translated) == DieHeading::of(&english) { translated } else { english }
}

/// Books write both `dd66` and `d(66)` as `d66`, and the rows tell them apart.
fn as_printed(roll: &str) -> String {
    let sides = roll.strip_prefix("d(").and_then(|it| it.strip_suffix(')'));
    let sides = sides.or(roll.strip_prefix("dd")).filter(|it| it.parse::<u32>().is_ok());
    sides.map_or_else(|| roll.to_owned(), |sides| format!("d{sides}"))
}

fn insert(table: &mut Table, place: usize, heading: String, cells: Vec<String>, body: &Body) {
    table.columns.insert(place, Column::new(heading, Cell::Row, body.block.fence.clone()));
    table.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.insert(place, cell.into()));
}
