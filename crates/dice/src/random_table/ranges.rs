//! What stands in a table's die column: `4`, `1–3`, `96-00`, `11+`, `3 or less`, `1, 2`.

use std::fmt;

const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

// In English, German, French and Spanish, with a `|` between each two.
const UP_TO: &str = "<=|≤|up to|bis|jusqu'à|jusqu’à|hasta";
const FROM: &str = ">=|≥|ab";
const BELOW: &str = "<|under|below|less than|unter|moins de|menos de";
const ABOVE: &str = ">|over|above|more than|über|plus de|más de";
const OR_MORE: &str = "+|or more|or higher|or above|or greater|or over|or better|and up|and above|\
                       and over|oder mehr|oder höher|ou plus|et plus|o más";
const OR_LESS: &str = "or less|or lower|or below|or fewer|or under|and below|and under|\
                       oder weniger|oder niedriger|ou moins|et moins|o menos";
const TO: &str = "..|…|~|to|bis|à|a";
const OR: &str = ",|;|/|&|oder|or|ou|o";

/// The totals that choose one row. Both ends of each span are included.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranges(Vec<(i64, i64)>);

impl Ranges {
    pub fn of(low: i64, high: i64) -> Self {
        Self(vec![(low, high)])
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let mut rest = text.trim().trim_end_matches(['.', '%', ':', '*', '†']);
        let mut spans = Vec::new();
        loop {
            spans.push(span(&mut rest)?);
            if rest.is_empty() {
                return Some(Self(spans));
            }
            // The second is for `1, 2, or 3`.
            take(&mut rest, OR).then(|| take(&mut rest, OR))?;
        }
    }

    pub fn spans(&self) -> &[(i64, i64)] {
        &self.0
    }

    pub fn has(&self, total: i64) -> bool {
        self.0.iter().any(|&(low, high)| low <= total && total <= high)
    }

    pub fn lowest(&self) -> i64 {
        self.0.iter().map(|span| span.0).fold(i64::MAX, i64::min)
    }

    pub fn highest(&self) -> i64 {
        self.0.iter().map(|span| span.1).fold(i64::MIN, i64::max)
    }

    /// A d10 shows its ten as `0`, and two of them show a hundred as `00`.
    pub(super) fn read_zero_as(&mut self, top: i64) {
        if let Some(at) = self.0.iter().position(|span| span.0 == 0) {
            let (_, high) = std::mem::replace(&mut self.0[at], (top, top));
            self.0.extend((high > 0).then_some((1, high)));
        }
    }
}

/// In a form that [`Ranges::parse`] reads back.
impl fmt::Display for Ranges {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (place, span) in self.0.iter().enumerate() {
            out.write_str(if place == 0 { "" } else { ", " })?;
            match *span {
                (i64::MIN, high) => write!(out, "≤{high}"),
                (low, i64::MAX) => write!(out, "{low}+"),
                (low, high) if low == high => write!(out, "{low}"),
                (low, high) => write!(out, "{low}–{high}"),
            }?;
        }
        Ok(())
    }
}

fn span(rest: &mut &str) -> Option<(i64, i64)> {
    for (words, is_upper, step) in
        [(UP_TO, true, 0), (FROM, false, 0), (BELOW, true, -1), (ABOVE, false, 1)]
    {
        let mut after = *rest;
        if take(&mut after, words)
            && let Some(end) = number(&mut after)
        {
            *rest = after;
            return Some(if is_upper { (i64::MIN, end + step) } else { (end + step, i64::MAX) });
        }
    }
    let low = number(rest)?;
    if take(rest, OR_MORE) {
        return Some((low, i64::MAX));
    }
    if take(rest, OR_LESS) {
        return Some((i64::MIN, low));
    }
    match rest.strip_prefix(DASHES) {
        Some("") => {
            *rest = "";
            return Some((i64::MIN, low));
        }
        // Pandoc and LaTeX write a dash as two hyphens.
        Some(after) if low >= 0 => *rest = after.trim_start_matches('-').trim_start(),
        Some(after) => *rest = after.trim_start(),
        None if take(rest, TO) => {}
        None => return Some((low, low)),
    }
    let zeros = rest.bytes().take_while(|digit| *digit == b'0').count() as u32;
    let high = match number(rest)? {
        // `96-00`, `06-00` and `9-0`.
        0 if low > 0 => 10_i64.pow(zeros.max(low.ilog10() + 1)),
        high => high,
    };
    (low <= high).then_some((low, high))
}

/// Passes the first of some words that the text starts with, if there is one.
fn take(rest: &mut &str, words: &str) -> bool {
    let after = words.split('|').find_map(|word| rest.strip_prefix(word));
    after.map(|after| *rest = after.trim_start()).is_some()
}

fn number(rest: &mut &str) -> Option<i64> {
    let negative = rest.strip_prefix(DASHES);
    let digits = negative.or(rest.strip_prefix('+')).unwrap_or(rest);
    let length = digits.bytes().take_while(u8::is_ascii_digit).count();
    let number: i64 = digits[..length].parse().ok().filter(|_| length < 10)?;
    *rest = digits[length..].trim_start();
    Some(if negative.is_some() { -number } else { number })
}
