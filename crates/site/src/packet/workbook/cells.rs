//! A workbook's values as the text that their cells show.

use calamine::{Data, ExcelDateTime};

use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::SheetCell;
use rulepress_source::quantity;

/// A value that has no format of its own.
pub fn plain(value: Data) -> SheetCell {
    match value {
        Data::Empty => SheetCell::default(),
        Data::String(shown) => text(shown),
        Data::Bool(truth) => text(truth.to_string().to_uppercase()),
        Data::Int(whole) => SheetCell { is_number: true, ..text(whole.to_string()) },
        Data::Float(value) => SheetCell { is_number: true, ..text(general(value)) },
        Data::DateTime(when) => text(date(&when)),
        Data::DateTimeIso(when) => text(tidy_date(&when.replace('T', " "))),
        Data::DurationIso(length) => text(length),
        Data::Error(error) => failed(error.to_string()),
    }
}

pub fn text(text: String) -> SheetCell {
    SheetCell { text, ..SheetCell::default() }
}

/// `shown` has a decimal point, if it has a decimal mark. Accountants show -2 as `(2)` or `2-`, or
/// only in red.
pub fn number(value: f64, shown: &str) -> SheetCell {
    let plain = shown.replace(['−', '–'], "-");
    let digits = plain.trim_matches(['(', ')', '-', ' ']).trim_end_matches('.');
    let lacks_sign = || plain.chars().all(|it| it.is_ascii_digit() || ".,% $€£¥".contains(it));
    let alone = quantity::number(digits, '.');
    let bare = if alone.is_some() { None } else { bare(value, shown) };
    let text = match alone {
        Some(_) if value < 0.0 => format!("-{digits}"),
        Some(_) if !plain.starts_with(['(', '-']) && !plain.ends_with('-') => digits.to_owned(),
        None if value < 0.0 && lacks_sign() => format!("-{shown}"),
        _ => shown.to_owned(),
    };
    SheetCell { text, is_number: true, bare, complaint: None }
}

/// The value, rounded as it is shown. A format may add figures and points of its own, as in `3d6`
/// and `Rs.3`, so only the value tells which are the number's.
fn bare(value: f64, shown: &str) -> Option<f64> {
    if shown.contains(['%', '/']) {
        return None;
    }
    let runs = shown.split(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter));
    let mut runs = runs.map(|run| run.trim_end_matches('.').replace(',', ""));
    let rounded = |figures: &str| {
        let places = figures.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let read: f64 = figures.parse().ok()?;
        let miss = (read - value.abs()).abs() * 10_f64.powi(places as i32);
        (miss < 0.501).then_some(read.copysign(value))
    };
    runs.find_map(|run| rounded(&run).or_else(|| rounded(run.strip_prefix('.')?)))
}

/// A spreadsheet keeps 15 digits, which hides the noise of binary fractions: 0.1 + 0.2 is 0.3.
pub fn general(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        return (value as i64).to_string();
    }
    format!("{value:.14e}").parse().unwrap_or(value).to_string()
}

/// How a date is shown depends on the reader's country, so it is always written year first.
fn date(when: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = when.to_ymd_hms_milli();
    tidy_date(&format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"))
}

fn tidy_date(text: &str) -> String {
    let text = text.strip_suffix(" 00:00:00").unwrap_or(text);
    text.strip_suffix(":00").filter(|rest| rest.contains(':')).unwrap_or(text).to_owned()
}

pub fn uncalculated() -> SheetCell {
    let complaint = || {
        Diagnostic::error("this cell has a formula, but the workbook was saved without its result")
            .hint("open the workbook in a spreadsheet, recalculate it, and save it again")
    };
    SheetCell { complaint: Some(complaint), ..text("=…".to_owned()) }
}

pub fn failed(shown: String) -> SheetCell {
    let complaint = || {
        Diagnostic::error("this cell holds a spreadsheet error")
            .hint("mend its formula, and save the workbook again")
    };
    SheetCell { complaint: Some(complaint), ..text(shown) }
}

/// For a date that is shown in two parts, as a spreadsheet shows what it has made of `1/2` or `1-50`.
pub fn may_be_no_date() -> Diagnostic {
    Diagnostic::warning("this cell holds a date, which may have been typed as `1/2` or `3-4`")
        .hint("if so, format its column as text, and type it again")
        .hint("if it is meant as a date, give it a format that shows the whole year")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negative_number_has_one_plain_minus_however_it_is_shown() {
        assert_eq!(
            ["-2", "(2)", "2-", "−2", "–2"].map(|shown| number(-2.0, shown).text),
            ["-2"; 5]
        );
    }
}
