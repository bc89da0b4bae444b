//! A sheet of a workbook, read as its CSV export would be.

use std::sync::Arc;

use super::{Cell, Row, filled};
use crate::diagnostic::{BETWEEN_CELLS, Diagnostic, Source};
use crate::document::{Document, Reading};

#[derive(Clone, Default)]
pub struct SheetCell {
    /// As the sheet shows it.
    pub text: String,
    /// The sheet holds it as a number, so a point in `text` is a decimal one.
    pub is_number: bool,
    /// The number alone, if its format adds a `$`, a `gp` or the like.
    pub bare: Option<f64>,
    /// What to say of it, if it turns out to be in a row of the table.
    pub complaint: Option<fn() -> Diagnostic>,
}

impl Document {
    /// `grid` starts at A1. Its rows may differ in length.
    pub fn sheet(
        path: &str,
        name: &str,
        grid: Vec<Vec<SheetCell>>,
        reading: &Arc<Reading>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let width = grid.iter().map(Vec::len).max().unwrap_or(0);
        let (mut lines, mut rows) = (String::new(), Vec::new());
        for mut cells in grid {
            cells.resize(if cells.is_empty() { 0 } else { width }, SheetCell::default());
            let mut row = Row::new();
            for SheetCell { text, is_number, bare, complaint } in cells {
                if !row.is_empty() {
                    lines.extend([' ', BETWEEN_CELLS, ' ']);
                }
                // NUL marks places in HTML.
                let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
                let text = text.replace('\0', "\u{fffd}");
                let start = lines.len();
                lines += &text.replace('\n', "↵").replace(BETWEEN_CELLS, "|");
                row.push(Cell { text, range: start..lines.len(), is_number, bare, complaint });
            }
            lines.push('\n');
            rows.extend((filled(&row) > 0).then_some(row));
        }
        let source = Source::of_sheet(path, name, lines);
        Self::table(&source, rows, b',', reading)?.with_columns(reading)
    }
}
