//! Dice drawn as dice: each in the outline of its solid, a d6 with pips.

use rulepress_dice::{Die, Step};
use rulepress_source::language::{Values, say};
use rulepress_source::markup::{Escaped, put};

/// More dice than this in one roll are counted, not drawn.
const MOST_DRAWN: usize = 120;

pub fn row(html: &mut String, dice: &[Die]) {
    html.push_str("<span class=\"dice\">");
    dice.iter().take(MOST_DRAWN).for_each(|die| draw(html, die));
    if dice.len() > MOST_DRAWN {
        super::put_said(html, say("and {number} more", &[("number", &(dice.len() - MOST_DRAWN))]));
    }
    html.push_str("</span>");
}

/// A roll's dice, and what they come to.
pub fn with_total(html: &mut String, roll: &Step) {
    let Step::Roll { dice, total, symbols, .. } = roll else { return };
    row(html, dice);
    symbols.iter().for_each(|symbols| super::custom_dice::totals(html, symbols));
    // A lone die already shows its total.
    if let Some(total) = total.filter(|total| !matches!(&dice[..], [die] if die.face == *total)) {
        put!(html, " <span class=\"total\">= {total}</span>");
    }
}

/// A roll with the language's letter for a die, as in `2W6`.
pub fn notation(roll: &str) -> String {
    let letter = say("d // the letter for a die, as in 2d6", &[]);
    let mut said = String::new();
    for (at, piece) in roll.split('d').enumerate() {
        // `dl` and `dh` drop dice.
        let is_die = !piece.starts_with(['l', 'h']);
        said.extend([
            if at == 0 {
                ""
            } else if is_die {
                &letter
            } else {
                "d"
            },
            piece,
        ]);
    }
    if letter == "d" { said } else { said.replace(&letter.repeat(2), &letter) }
}

fn draw(html: &mut String, die: &Die) {
    if let Some(face) = &die.custom {
        return super::custom_dice::draw(html, die.sides, face, true);
    }
    let (class, meaning) = match (die.discarded, die.band) {
        (true, _) => (" discarded", Some(say("not counted", &[]))),
        (_, Some(0)) => (" low", Some(say("low // a die's face", &[]))),
        (_, Some(1)) => (" high", Some(say("high // a die's face", &[]))),
        (_, Some(_)) => (" highest", Some(say("highest // a die's face", &[]))),
        (_, None) => ("", None),
    };
    let values: Values = &[("face", &die.face), ("sides", &die.sides)];
    let mut told = vec![match (die.fudge, die.listed) {
        (true, _) => say("{face} on a dF", values),
        (_, true) => say("{face} on a custom d{sides}", values),
        _ => say("{face} on a d{sides}", values),
    }];
    told.extend(meaning);
    told.extend(die.exploded.then(|| say("explodes", &[])));
    put!(
        html,
        "<svg class=\"die{class}\" viewBox=\"0 0 40 40\" role=\"img\" aria-label=\"{}\">",
        Escaped(&told.join(", "))
    );
    let (outline, facets, baseline) = shape(if die.fudge { 6 } else { die.sides });
    put!(html, "<path class=\"body\" d=\"{outline}\"/>");
    if !facets.is_empty() {
        put!(html, "<path class=\"facets\" d=\"{facets}\"/>");
    }
    match (die.fudge, die.sides, die.face) {
        (true, _, 0) => {}
        (true, _, face) => put!(
            html,
            "<path class=\"mark\" d=\"M12 20h16{}\"/>",
            if face > 0 { "M20 12v16" } else { "" }
        ),
        (_, 6, face) if !die.listed => put!(html, "<path class=\"pips\" d=\"{}\"/>", pips(face)),
        (_, _, face) => {
            let long = match face {
                -9..=99 => "",
                _ => " textLength=\"24\" lengthAdjust=\"spacingAndGlyphs\"",
            };
            put!(html, "<text x=\"20\" y=\"{baseline}\"{long}>{face}</text>");
        }
    }
    if die.discarded {
        html.push_str("<path class=\"strike\" d=\"M5 35 35 5\"/>");
    }
    if die.exploded {
        html.push_str("<path class=\"burst\" d=\"M35 0v10M30 5h10M31.5 1.5l7 7M38.5 1.5l-7 7\"/>");
    }
    html.push_str("</svg>");
}

/// A solid's outline, the edges seen inside it, and the baseline of its number.
pub fn shape(sides: u32) -> (&'static str, &'static str, u8) {
    match sides {
        4 => ("M20 3 39 36H1Z", "", 31),
        6 => ("M9 4h22q5 0 5 5v22q0 5-5 5H9q-5 0-5-5V9q0-5 5-5Z", "", 26),
        8 => ("M20 1 38 20 20 39 2 20Z", "", 26),
        10 | 100 => {
            ("M20 1 38 17v8L20 39 2 25v-8Z", "M20 1 8 26l12 7 12-7ZM8 26l-6-1m30 1 6-1M20 33v6", 26)
        }
        12 => ("M20 2 38.5 15.5 31.5 37.5h-23L1.5 15.5Z", "", 27),
        20 => (
            "M20 1 37 10.5v19L20 39 3 29.5v-19Z",
            "M20 6 34 30H6ZM20 1v5M3 10.5 20 6l17 4.5L34 30 20 39 6 30Z",
            26,
        ),
        _ => ("M20 3a17 17 0 1 0 0 34 17 17 0 1 0 0-34Z", "", 26),
    }
}

fn pips(face: i64) -> &'static str {
    match face {
        1 => "M20 20h0",
        2 => "M12 28h0M28 12h0",
        3 => "M12 28h0M20 20h0M28 12h0",
        4 => "M12 12h0M28 12h0M12 28h0M28 28h0",
        5 => "M12 12h0M28 12h0M20 20h0M12 28h0M28 28h0",
        _ => "M13 11h0M27 11h0M13 20h0M27 20h0M13 29h0M27 29h0",
    }
}
