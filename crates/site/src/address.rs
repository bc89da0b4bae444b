//! From names to addresses. A page's address is `""` or ends in `/`, and never starts with one.

use std::cmp::Ordering;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::packet::is_well_known;

/// Lower case, with letters and digits of any script kept and `-` for each run of the rest.
pub fn slug(name: &str) -> String {
    let mut slug = String::with_capacity(name.len());
    push_slug(&mut slug, name);
    slug
}

/// The same with the signs that tell `Strike+` from `Strike` spelled out.
pub fn spelled_slug(name: &str) -> String {
    const SIGNS: [(char, &str); 12] = [
        ('+', "plus"),
        ('−', "minus"),
        ('*', "star"),
        ('★', "star"),
        ('×', "times"),
        ('%', "percent"),
        ('?', "question"),
        ('!', "bang"),
        ('♠', "spades"),
        ('♥', "hearts"),
        ('♦', "diamonds"),
        ('♣', "clubs"),
    ];
    let mut spelled = String::with_capacity(name.len());
    for (at, letter) in name.char_indices() {
        // Between two words, a hyphen only joins them.
        let is_joining = || {
            let after = &name[at + letter.len_utf8()..];
            after.starts_with(' ')
                || (name[..at].ends_with(is_letter) && after.starts_with(is_letter))
        };
        let letter = if matches!(letter, '-' | '–') && !is_joining() { '−' } else { letter };
        match SIGNS.iter().find(|(sign, _)| *sign == letter) {
            Some((_, word)) => spelled.extend([" ", word, " "]),
            None => spelled.push(letter),
        }
    }
    slug(&spelled)
}

fn push_slug(text: &mut String, name: &str) {
    let lower: Option<String> = (!name.is_ascii()).then(|| name.to_lowercase().nfc().collect());
    let words = lower.as_deref().unwrap_or(name).split(|letter| !is_letter(letter));
    let mut words = words.filter(|word| !word.is_empty());
    let start = text.len();
    text.push_str(words.next().unwrap_or("-"));
    words.for_each(|word| text.extend(["-", word]));
    text[start..].make_ascii_lowercase();
}

pub fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || (!letter.is_ascii() && is_combining_mark(letter))
}

/// The address of a path of folders, or of a page's path less its extension.
pub fn address_of(path: &str) -> String {
    let mut address = String::with_capacity(path.len() + 1);
    for part in path.split('/').filter(|part| !part.is_empty()) {
        push_slug(&mut address, part);
        address.push('/');
    }
    address
}

/// The address of a copied file: its folders' address, then its own name unchanged.
pub fn file_address(path: &str) -> String {
    if is_well_known(path) {
        return path.to_owned();
    }
    let (folder, name) = split_folder(path);
    address_of(folder) + name
}

pub fn split_folder(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn parent_of(address: &str) -> Option<&str> {
    let inner = address.strip_suffix('/')?;
    Some(inner.rfind('/').map_or("", |slash| &address[..=slash]))
}

/// `a/b/`, `a/`, and the home page's.
pub fn at_and_above(address: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(address), |address| parent_of(address))
}

/// The way from a page up to the site's root. Every link starts with it, so any sub-path works.
pub fn root_from(address: &str) -> String {
    match address.matches('/').count() {
        0 => "./".to_owned(),
        depth => "../".repeat(depth),
    }
}

/// A path as it must stand in a URL.
pub fn encode(path: &str) -> std::borrow::Cow<'_, str> {
    const RESERVED: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b'&')
        .add(b'\'')
        .add(b'<')
        .add(b'>')
        .add(b'?')
        .add(b'\\')
        .add(b'`');
    utf8_percent_encode(path, RESERVED).into()
}

/// Letters and digits alone, without case or accents: what two spellings of a name share.
pub fn loose(name: &str) -> String {
    let letters = name
        .nfd()
        .filter(|letter| letter.is_alphanumeric() && !('\u{300}'..'\u{370}').contains(letter));
    letters.flat_map(char::to_lowercase).collect()
}

/// A title from a file or folder name.
pub fn title_from(name: &str) -> String {
    let name = if name.contains(' ') { name.to_owned() } else { name.replace(['-', '_'], " ") };
    rulepress_source::markup::capitalized(name.trim())
}

/// Orders names as a person would: `2` before `10`, and without regard to case.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = &[u8]> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
    }
    fn key(run: &[u8]) -> (u8, Option<(usize, &[u8])>) {
        if !run[0].is_ascii_digit() {
            return (run[0].to_ascii_lowercase(), None);
        }
        let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
        (b'0', Some((digits.len(), digits)))
    }
    runs(a).map(key).cmp(runs(b).map(key)).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_keep_letters_and_digits_of_any_script() {
        assert_eq!(address_of("Spells (Alt)/## Spell Lists"), "spells-alt/spell-lists/");
        assert_eq!(address_of("Ru\u{308}stung/전투/युद्ध"), "rüstung/전투/युद्ध/");
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        let mut names = ["part-10", "Part-2", "part-01", "appendix"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["appendix", "part-01", "Part-2", "part-10"]);
    }
}
