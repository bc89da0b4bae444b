//! Tables: the frame that lets one scroll, and the words of one that may be a random table.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::Reader;
use crate::markdown::{Grid, Hole};
use rulepress_source::diagnostic::{Diagnostic, Span};

const FRAME: &str = "<div class=\"table-scroll\" tabindex=\"0\">";

#[derive(Default)]
pub struct OpenTable {
    first_event: usize,
    /// Where each row so far was written.
    rows: Vec<Range<usize>>,
    /// Where the latest cell ended.
    cell_end: usize,
}

impl<'a> Reader<'a, '_> {
    /// Takes the start of a table, or the end of one or of its row or cell.
    pub(super) fn table_part(&mut self, event: Event<'a>, range: Range<usize>) {
        match event {
            Event::Start(Tag::Table(_)) => {
                self.table = OpenTable { first_event: self.events.len(), ..OpenTable::default() };
                self.html(FRAME);
            }
            Event::End(TagEnd::TableCell) => self.table.cell_end = range.end,
            Event::End(TagEnd::TableHead) => self.table.rows.push(range),
            Event::End(TagEnd::TableRow) => {
                self.table.rows.push(range.clone());
                self.problems.extend(dropped_cells(self.source.span(range), self.table.cell_end));
            }
            _ => {
                self.keep_grid();
                self.events.push(event);
                return self.html("</div>\n");
            }
        }
        self.events.push(event);
    }

    fn keep_grid(&mut self) {
        let events = self.events.get(self.table.first_event..).unwrap_or_default();
        let Some(grid) = Grid::of(events, &self.table.rows) else { return };
        self.page.grids.push(grid);
        let mark = self.page.mark(Hole::Grid(self.page.grids.len() - 1));
        self.events[self.table.first_event] =
            Event::InlineHtml(FRAME.replace('>', &(mark + ">")).into());
    }
}

/// The parser drops the cells of a row that are past the last heading, and doesn't say so.
/// `kept_end` is where the last cell that is shown ends.
fn dropped_cells(row: Span, kept_end: usize) -> Option<Diagnostic> {
    let rest = row.source.text.get(kept_end..row.range.end)?;
    let dropped = rest.trim_matches(|letter: char| letter == '|' || letter.is_whitespace());
    // A comment was never to be shown.
    if dropped.is_empty() || (dropped.starts_with("<!--") && dropped.ends_with("-->")) {
        return None;
    }
    let message =
        format!("this row has more cells than the table has headings, so `{dropped}` is left out");
    let problem = Diagnostic::error(message)
        .at(row.source.span(kept_end..row.range.end).narrow_to(dropped))
        .hint("write `\\|` for a `|` inside a cell, even in a link or between backticks")
        .hint("or give the table another heading");
    Some(problem.advice())
}
