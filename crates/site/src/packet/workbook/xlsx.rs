//! Excel's workbooks.

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, XlsxError};
use ssfmt::{FormatOptions, NumberFormat};

use super::archive::Bytes;
use super::grid::{Area, Grid, Room};
use super::{Refusal, Sheet, Workbook, cells};
use rulepress_source::document::SheetCell;

pub struct Xlsx {
    workbook: calamine::Xlsx<Bytes>,
    /// It was written by a program that leaves its formulas for a spreadsheet to work out.
    awaits_calculation: bool,
}

impl From<XlsxError> for Refusal {
    fn from(error: XlsxError) -> Self {
        match error {
            XlsxError::Password => Self::Locked,
            XlsxError::FileNotFound(_) | XlsxError::RelationshipNotFound => {
                Self::NotAWorkbook("an archive with no workbook in it")
            }
            other => Self::damaged(other),
        }
    }
}

impl Xlsx {
    /// `settings` is the text of `xl/workbook.xml`.
    pub fn open(bytes: Bytes, settings: &str) -> Result<Self, Refusal> {
        let awaits_calculation = settings.contains("fullCalcOnLoad=\"1\"");
        Ok(Self { workbook: calamine::Xlsx::new(bytes)?, awaits_calculation })
    }

    /// Where the formulas are that have no result. Some programs write 0 for each.
    fn uncalculated(&mut self, sheet: &str) -> Result<Vec<(u32, u32)>, Refusal> {
        let mut reader = self.workbook.worksheet_cells_reader(sheet)?;
        let (mut empty, mut zeros, mut has_results) = (Vec::new(), Vec::new(), false);
        while let Some(cell) = reader.next_cell_with_formula_metadata()? {
            match cell.value {
                _ if cell.formula.is_none() => {}
                DataRef::Empty => empty.push(cell.pos),
                DataRef::Float(0.0) => zeros.push(cell.pos),
                _ => has_results = true,
            }
        }
        if self.awaits_calculation && !has_results {
            empty.extend(zeros);
        }
        Ok(empty)
    }
}

impl Workbook for Xlsx {
    fn sheets(&self) -> Vec<Sheet> {
        let all = self.workbook.sheets_metadata().iter();
        let tables = all.filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let sheet = |it: &calamine::Sheet| Sheet {
            name: it.name.clone(),
            is_hidden: it.visible != SheetVisible::Visible,
        };
        tables.map(sheet).collect()
    }

    fn grid(&mut self, sheet: &str, room: &mut Room) -> Result<Grid, Refusal> {
        let place = |(row, column): (u32, u32)| (row as usize, column as usize);
        let mut grid = Grid::new(sheet, room);
        let mut reader = self.workbook.worksheet_cells_reader(sheet)?;
        let mut formats: Vec<Option<Format>> = reader.styles().iter().map(|_| None).collect();
        while let Some((cell, style)) = reader.next_cell_with_style_id()? {
            let value = Data::from(cell.get_value().clone());
            let shown = match formats.get_mut(style) {
                Some(format) => {
                    let written = reader.styles()[style].number_format.as_ref();
                    let code = written.map_or("General", |it| &it.format_code);
                    format.get_or_insert_with(|| Format::of(code)).show(value)
                }
                None => cells::plain(value),
            };
            grid.set(place(cell.get_position()), shown, room)?;
        }
        drop(reader);
        for at in self.uncalculated(sheet)? {
            grid.set(place(at), cells::uncalculated(), room)?;
        }
        let merged = self.workbook.merge_cells_by_sheet_name(sheet)?.into_iter().map(|area| {
            let ((top, left), (bottom, right)) = (place(area.start), place(area.end));
            (top..=bottom, left..=right)
        });
        grid.merge(&merged.collect::<Vec<Area>>(), room)?;
        Ok(grid)
    }
}

struct Format {
    /// None for a number that is shown as it is.
    parsed: Option<NumberFormat>,
    has_year: bool,
    /// As in `2024`, and not `24`.
    has_whole_year: bool,
    has_day: bool,
}

impl Format {
    /// Excel allows no longer code.
    const LONGEST: usize = 255;

    fn of(code: &str) -> Self {
        let is_plain =
            code.eq_ignore_ascii_case("general") || code == "@" || code.len() > Self::LONGEST;
        let parsed = (!is_plain).then(|| NumberFormat::parse(code).ok()).flatten();
        // What is in quotes or brackets is a word or a color.
        let marks: String = code.split(['"', '[', ']']).step_by(2).collect();
        let has = |mark: &str| is_plain || marks.to_lowercase().contains(mark);
        Self { parsed, has_year: has("y"), has_whole_year: has("yyy"), has_day: has("d") }
    }

    fn show(&self, value: Data) -> SheetCell {
        let formatted = |number: f64| {
            let shown = self.parsed.as_ref()?.try_format(number, &FormatOptions::default()).ok()?;
            Some(shown.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        let shown = match &value {
            // A format that shows nothing, or a dash for 0, hides a number and doesn't change it.
            Data::Float(number) => formatted(nudged(*number))
                .filter(|shown| shown.contains(char::is_alphanumeric))
                .map(|shown| cells::number(*number, &shown)),
            Data::DateTime(time) if !self.has_year && !self.has_day => {
                formatted(time.as_f64()).map(cells::text)
            }
            Data::DateTime(_) if !(self.has_whole_year || self.has_year && self.has_day) => {
                return SheetCell { complaint: Some(cells::may_be_no_date), ..cells::plain(value) };
            }
            _ => None,
        };
        shown.unwrap_or_else(|| cells::plain(value))
    }
}

/// 1.005 is a little less in binary, but a spreadsheet rounds it as it is written: up, to 1.01.
fn nudged(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { number * (1.0 + 4.0 * f64::EPSILON) }
}
