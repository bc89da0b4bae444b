//! Labeled horizontal bars. Widths are percentages, so the text keeps its size on a phone.

use crate::engine::blocks::Bar;
use crate::markup::{Escaped, put};

const ROW_HEIGHT: usize = 26;
/// Bars end here, in percent of the width, which leaves room for the longest one's figure.
const RIGHT: f64 = 86.0;

pub fn bars(html: &mut String, bars: &[Bar], title: &str) {
    let longest = bars.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(0);
    // A letter takes about this share of a phone's width.
    let left = (longest as f64 * 2.0 + 3.0).min(45.0);
    let low = bars.iter().map(|bar| bar.value).fold(0.0, f64::min);
    let high = bars.iter().map(|bar| bar.value).fold(0.0, f64::max);
    let x = |value: f64| {
        left + (RIGHT - left) * if high > low { (value - low) / (high - low) } else { 0.0 }
    };
    let told: Vec<String> = bars.iter().map(|bar| format!("{} {}", bar.label, bar.text)).collect();
    let (height, label) = (bars.len() * ROW_HEIGHT + 4, format!("{title}: {}", told.join(", ")));
    put!(
        html,
        "<svg class=\"chart\" width=\"100%\" height=\"{height}\" role=\"img\" aria-label=\"{}\">",
        Escaped(&label)
    );
    for (row, bar) in bars.iter().enumerate() {
        let (top, baseline) = (row * ROW_HEIGHT + 6, row * ROW_HEIGHT + 20);
        let (start, end) = (x(bar.value.min(0.0)), x(bar.value.max(0.0)));
        put!(
            html,
            "<text x=\"{left:.1}%\" dx=\"-8\" y=\"{baseline}\" text-anchor=\"end\">{}</text>",
            Escaped(&bar.label)
        );
        put!(
            html,
            "<rect class=\"bar\" x=\"{start:.2}%\" y=\"{top}\" width=\"{:.2}%\" height=\"18\"/>",
            end - start
        );
        put!(html, "<text x=\"{end:.2}%\" dx=\"6\" y=\"{baseline}\">{}</text>", Escaped(&bar.text));
    }
    put!(
        html,
        "<line class=\"axis\" x1=\"{0:.2}%\" x2=\"{0:.2}%\" y1=\"2\" y2=\"{height}\"/></svg>",
        x(0.0)
    );
}
