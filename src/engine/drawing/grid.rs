//! Figures in rows and columns: what both a chart and its table are drawn from.

use crate::engine::{fixed, percent};
use crate::markup::{Escaped, put};
use crate::study::interval::Interval;

#[derive(Debug, Default)]
pub struct Grid {
    /// What the rows are, and each one's label.
    pub row_heading: String,
    pub rows: Vec<String>,
    /// Where each row stands on a number line, if they all do.
    pub positions: Option<Vec<f64>>,
    /// What the columns are, if they are the values of one thing.
    pub column_heading: Option<String>,
    pub columns: Vec<Series>,
    /// What the figures are, such as "Mean hits".
    pub quantity: String,
    /// A last row, such as each column's mean.
    pub footer: Option<(String, Vec<Figure>)>,
}

#[derive(Debug)]
pub struct Series {
    pub label: String,
    /// One for each row.
    pub figures: Vec<Figure>,
}

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub value: f64,
    /// Its 95% interval, if it was sampled.
    pub interval: Option<Interval>,
    pub is_chance: bool,
    pub digits: usize,
}

impl Figure {
    pub fn text(&self) -> String {
        self.format(self.value)
    }

    pub fn format(&self, value: f64) -> String {
        if self.is_chance { percent(value, self.digits) } else { fixed(value, self.digits) }
    }

    fn cell(&self, html: &mut String, style: &str) {
        put!(html, "<td class=\"number\"{style}>{}", Escaped(&self.text()));
        if let Some(Interval { low, high }) = self.interval {
            put!(
                html,
                " <small>{} to {}</small>",
                Escaped(&self.format(low)),
                Escaped(&self.format(high))
            );
        }
        html.push_str("</td>");
    }
}

impl Grid {
    /// The lowest and highest of the figures and their intervals, always taking in 0.
    pub fn extent(&self) -> (f64, f64) {
        let figures = self.columns.iter().flat_map(|series| &series.figures);
        let ends = figures.flat_map(|figure| {
            figure.interval.map_or([figure.value; 2], |interval| [interval.low, interval.high])
        });
        ends.fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)))
    }

    /// With `meter`, a bar stands beside each row's first figure.
    pub fn table(&self, html: &mut String, meter: bool) {
        html.push_str("<div class=\"table-scroll\" tabindex=\"0\"><table class=\"grid\"><thead>");
        if let Some(heading) = &self.column_heading {
            let (span, quantity) = (self.columns.len(), Escaped(&self.quantity));
            put!(
                html,
                "<tr><td></td><th scope=\"colgroup\" colspan=\"{span}\">{quantity}, by {}</th></tr>",
                Escaped(&heading.to_lowercase())
            );
        }
        put!(html, "<tr><th scope=\"col\">{}</th>", Escaped(&self.row_heading));
        for (column, series) in self.columns.iter().enumerate() {
            put!(html, "<th scope=\"col\" class=\"number\">{}</th>", Escaped(&series.label));
            html.push_str(if meter && column == 0 { "<td class=\"meter\"></td>" } else { "" });
        }
        html.push_str("</tr></thead><tbody>\n");
        let longest = self
            .columns
            .iter()
            .take(1)
            .flat_map(|series| &series.figures)
            .map(|figure| figure.value)
            .fold(f64::MIN_POSITIVE, f64::max);
        let (low, high) = self.extent();
        for (row, label) in self.rows.iter().enumerate() {
            put!(html, "<tr><th scope=\"row\">{}</th>", Escaped(label));
            for (column, figure) in
                self.columns.iter().map(|series| series.figures[row]).enumerate()
            {
                // Columns of one quantity are shaded by it, so that the shape of a grid shows.
                let is_shaded = self.column_heading.is_some() && high > low;
                let style = if is_shaded {
                    format!(" style=\"--shade:{:.0}%\"", 30.0 * (figure.value - low) / (high - low))
                } else {
                    String::new()
                };
                figure.cell(html, &style);
                if meter && column == 0 {
                    put!(
                        html,
                        "<td class=\"meter\"><span style=\"width:{:.1}%\"></span></td>",
                        100.0 * figure.value.max(0.0) / longest
                    );
                }
            }
            html.push_str("</tr>\n");
        }
        html.push_str("</tbody>");
        if let Some((label, figures)) = &self.footer {
            put!(html, "<tfoot><tr><th scope=\"row\">{}</th>", Escaped(label));
            figures.iter().for_each(|figure| figure.cell(html, ""));
            html.push_str("</tr></tfoot>");
        }
        html.push_str("</table></div>");
    }
}
