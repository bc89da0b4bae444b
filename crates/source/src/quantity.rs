//! Numbers as people and spreadsheets write them: `1,200.50`, `5%`, `1 1/2` and `¾`.

use serde_json::Value;

use crate::document::plain_number;

const FRACTION_SIGNS: [(char, &str); 15] = [
    ('½', "1/2"),
    ('⅓', "1/3"),
    ('⅔', "2/3"),
    ('¼', "1/4"),
    ('¾', "3/4"),
    ('⅕', "1/5"),
    ('⅖', "2/5"),
    ('⅗', "3/5"),
    ('⅘', "4/5"),
    ('⅙', "1/6"),
    ('⅚', "5/6"),
    ('⅛', "1/8"),
    ('⅜', "3/8"),
    ('⅝', "5/8"),
    ('⅞', "7/8"),
];

/// Reads a number with the given decimal mark and, optionally, thousands in groups of three.
pub fn number(text: &str, decimal_mark: char) -> Option<Value> {
    if !text.ends_with(|last: char| last.is_ascii_digit() || ('０'..='９').contains(&last)) {
        return None;
    }
    let text: String = text.chars().map(narrow).collect();
    // A sheet's scientific format always signs its exponent, which tells it from a code like `1e3`.
    if text.contains("E+") || text.contains("E-") {
        let value: f64 = text
            .replace(decimal_mark, ".")
            .parse()
            .ok()
            .filter(|_| decimal_mark == '.' || !text.contains('.'))?;
        return plain_number(&value.to_string());
    }
    let (whole, fraction) =
        text.split_once(decimal_mark).map_or((&*text, None), |(whole, rest)| (whole, Some(rest)));
    let thousands_mark = if decimal_mark == '.' { ',' } else { '.' };
    let groups: Vec<&str> =
        whole.split([thousands_mark, '\u{a0}', '\u{202f}', '\'', '’']).collect();
    if let [first, rest @ ..] = &groups[..]
        && !rest.is_empty()
        && (!(1..=3).contains(&first.trim_start_matches(['-', '+']).len())
            || rest.iter().any(|group| group.len() != 3))
    {
        return None;
    }
    match fraction {
        // A sheet formatted to two places writes the whole number 3 as `3.00`.
        Some(fraction) if !fraction.bytes().all(|byte| byte == b'0') => {
            plain_number(&format!("{}.{fraction}", groups.concat()))
        }
        _ => plain_number(&groups.concat()),
    }
}

/// Full-width forms and the typographic minus, as ASCII.
pub fn narrow(letter: char) -> char {
    match letter {
        '−' => '-',
        '！'..='～' => char::from_u32(u32::from(letter) - 0xFEE0).unwrap_or(letter),
        _ => letter,
    }
}

/// The share that a percentage stands for: `5%` is 0.05.
pub fn percentage(text: &str, decimal_mark: char) -> Option<f64> {
    let figure = number(text.strip_suffix(['%', '％'])?.trim_end(), decimal_mark)?;
    // Moving the point gives the decimal that was meant, which dividing by 100 may just miss.
    format!("{}e-2", figure.as_f64()?).parse().ok()
}

/// A fraction's top and bottom: `1 1/2` and `1½` are both 3 and 2.
pub fn fraction(text: &str) -> Option<(f64, f64)> {
    let signs = FRACTION_SIGNS.iter();
    let spelled = signs.filter_map(|(sign, plain)| Some((text.strip_suffix(*sign)?, plain)));
    let spelled = spelled.map(|(whole, plain)| format!("{whole} {plain}")).next();
    let text = spelled.as_deref().unwrap_or(text);
    let sign = if text.starts_with(['-', '−']) { -1.0 } else { 1.0 };
    let (before, bottom) =
        text.strip_prefix(['-', '−', '+']).unwrap_or(text).split_once(['/', '⁄'])?;
    let (whole, top) = before.trim().rsplit_once(' ').unwrap_or(("0", before));
    let figure = |digits: &str| {
        let digits = Some(digits.trim()).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
        digits?.parse::<u32>().ok().map(f64::from)
    };
    let bottom = figure(bottom).filter(|bottom| *bottom > 0.0)?;
    Some((sign * (figure(whole)? * bottom + figure(top)?), bottom))
}

pub fn is_dash(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| "-‐‑‒–—―−－".contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_and_percentages_have_their_values() {
        let read = ["1/2", "1 1/2", "1½", "¾", "-1/4", "3 / 8"].map(fraction);
        assert_eq!(read, [(1., 2.), (3., 2.), (3., 2.), (3., 4.), (-1., 4.), (3., 8.)].map(Some));
        assert_eq!(["1/0", "1/2/2024", "a/b", "/2", "1/-2", "1.5/2"].map(fraction), [None; 6]);
        let read = ["5%", "0.7 %", "-10%", "5", "%"].map(|text| percentage(text, '.'));
        assert_eq!(read, [Some(0.05), Some(0.007), Some(-0.1), None, None]);
    }
}
