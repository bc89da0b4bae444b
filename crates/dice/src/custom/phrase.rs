//! Names and how many there are of each, as people type them: `2 success + advantage`.

use super::NUMBER;
use crate::MAX_SIDES;
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::quantity::narrow;

pub const BLANK: &str = "blank";

fn key_letters(name: &str) -> impl Iterator<Item = char> {
    let name = name.trim();
    let name = name.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(name);
    let letters = name.chars().map(narrow).flat_map(char::to_lowercase);
    letters.map(|letter| if matches!(letter, ' ' | '-') { '_' } else { letter })
}

/// A name as a script's field: `White Shield` is `white_shield`.
pub fn key_of(name: &str) -> String {
    key_letters(name).collect()
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    one == other || key_letters(one).eq(key_letters(other))
}

pub fn is_dash_or_empty(text: &str) -> bool {
    matches!(text.trim(), "" | "-" | "–" | "—")
}

/// What tells `success advantage`, which is two symbols, from `white shield`, which is one.
#[derive(Default)]
pub struct Vocabulary {
    pub names: Vec<String>,
    /// Those that are known to be one symbol.
    pub words: Vec<String>,
}

fn find<'a>(names: &'a [String], name: &str) -> Option<&'a String> {
    let find = |name: &str| names.iter().find(|known| is_same_name(known, name));
    ["s", "es", "S", "ES", ""].iter().find_map(|end| find(name.strip_suffix(end)?))
}

fn count_in(word: &str) -> Option<i64> {
    word.trim_matches(['x', 'X', '×']).replace('−', "-").parse().ok()
}

/// An arrow, a star, an emoji and the like, which need no spaces between them.
fn is_picture(letter: char) -> bool {
    letter >= '←' && letter != '−' && !letter.is_alphanumeric()
}

impl Vocabulary {
    /// A bare number counts towards [`NUMBER`].
    pub fn read(&self, text: &str) -> Result<Vec<(String, i64)>, Diagnostic> {
        let mut found = Vec::new();
        // `1/2` and `1,000` are no sums.
        if text
            .as_bytes()
            .windows(3)
            .any(|it| matches!(it, [b'0'..=b'9', b'/' | b',', b'0'..=b'9']))
        {
            return Err(unclear(text));
        }
        for part in
            text.split([',', ';', '+', '&', '/', '\n']).filter(|part| !is_dash_or_empty(part))
        {
            self.read_part(part.trim(), &mut found)?;
        }
        match found.iter().find(|(_, count)| count.unsigned_abs() > MAX_SIDES as u64) {
            None => Ok(found),
            Some((_, count)) => Err(Diagnostic::error(format!("{count} is too large a number"))
                .hint(format!("the most is {MAX_SIDES}"))),
        }
    }

    fn read_part(&self, part: &str, found: &mut Vec<(String, i64)>) -> Result<(), Diagnostic> {
        let mut spaced = String::new();
        for letter in part.chars().filter(|&letter| letter != '\u{fe0f}') {
            match letter {
                ':' => spaced.push(' '),
                _ if is_picture(letter) => spaced.extend([' ', letter, ' ']),
                _ => spaced.push(letter),
            }
        }
        let are_apart = part.matches(':').count() > 1 || part.contains(is_picture);
        let mut words: Vec<&str> = spaced.split_whitespace().collect();
        let is_count = |word: &&str| count_in(word).is_some();
        let counts: Vec<i64> = words.iter().filter_map(|word| count_in(word)).collect();
        if counts.len() + 1 < words.len() && !counts.is_empty() {
            words.retain(|word| !matches!(*word, "x" | "X" | "×"));
        }
        if let ([word], [number]) = (&words[..], &counts[..]) {
            if word.contains(['x', 'X', '×']) {
                return Err(
                    unclear(part).hint("for a face that multiplies, use a symbol such as `double`")
                );
            }
            found.push((NUMBER.to_owned(), *number));
            return Ok(());
        }
        // Each count stands before its name, or else each stands after it.
        let counts_lead = words.first().is_some_and(is_count);
        let groups: Vec<&[&str]> = words.split(is_count).filter(|it| !it.is_empty()).collect();
        let has_figures = |word: &&str| word.starts_with(|it: char| it.is_ascii_digit());
        if (!counts.is_empty() && counts.len() != groups.len())
            || words.iter().any(|word| has_figures(word) && !is_count(word))
        {
            return Err(unclear(part));
        }
        for (place, group) in groups.iter().enumerate() {
            let names = self.names_in(group, are_apart)?;
            let counted = if counts_lead { 0 } else { names.len() - 1 };
            let count = counts.get(place).copied();
            // `3 heart heart` may be a 3 beside two hearts.
            if count.is_some() && names.iter().filter(|it| **it == names[counted]).count() > 1 {
                return Err(unclear(part));
            }
            for (place, name) in names.into_iter().enumerate() {
                let count = count.filter(|_| place == counted);
                match is_same_name(&name, BLANK) {
                    true if count.is_some() => return Err(counted_faces(part)),
                    true => {}
                    false => found.push((name, count.unwrap_or(1))),
                }
            }
        }
        Ok(())
    }

    fn names_in(&self, words: &[&str], are_apart: bool) -> Result<Vec<String>, Diagnostic> {
        let spelled = |name: &str| find(&self.names, name).map_or(name, |it| it).to_owned();
        let whole = words.join(" ");
        let letters = whole.chars().map(|letter| find(&self.words, &letter.to_string()).cloned());
        if let Some(letters) = letters.collect() {
            return Ok(letters);
        }
        let known = words.iter().filter(|word| find(&self.words, word).is_some()).count();
        let is_repeated = words.iter().all(|word| is_same_name(word, words[0]));
        let is_one = words.len() > 1 && find(&self.words, &whole).is_some();
        if are_apart || is_repeated || (known == words.len() && !is_one) {
            return Ok(words.iter().map(|word| spelled(word)).collect());
        }
        if known == 0 || is_one {
            return Ok(vec![spelled(&whole)]);
        }
        Err(Diagnostic::error(format!("`{whole}` may be one symbol or several")).hint(format!(
            "write `{}` for one, or `{}`",
            words.join("_"),
            words.join(" + ")
        )))
    }
}

fn unclear(text: &str) -> Diagnostic {
    Diagnostic::error(format!("it isn't clear what `{text}` means"))
        .hint("put `+` between the parts, and a count before its name: `3 + 2 hit + surge`")
}

pub fn counted_faces(text: &str) -> Diagnostic {
    Diagnostic::error(format!("`{text}` seems to count faces, but a number here counts symbols"))
        .hint("write each face out, or count them as in `{skull: 3, shield: 2, blank: 1}` or in a `count` column")
}
