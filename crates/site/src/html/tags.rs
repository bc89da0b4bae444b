//! Finding the tags in HTML.
//!
//! Every build passes the whole site through this, so it only skims: it borrows, decodes nothing,
//! and leaves a tag's attributes unread until they are asked for.

use std::ops::Range;

/// A tag or a comment.
pub struct Tag<'h> {
    /// Empty for a comment.
    pub name: &'h str,
    pub is_end: bool,
    /// All between the name and the `>`.
    pub rest: &'h str,
    pub range: Range<usize>,
}

pub struct Attribute<'h> {
    pub name: &'h str,
    /// Still escaped.
    pub value: &'h str,
    /// As it was written, with the space before it.
    pub whole: &'h str,
}

/// The first tag at or after `from`. One that is never closed counts as a comment to the end.
pub fn next(html: &str, mut from: usize) -> Option<Tag<'_>> {
    let bytes = html.as_bytes();
    let comment = |range| Some(Tag { name: "", is_end: false, rest: "", range });
    loop {
        let start = from + html[from..].find('<')?;
        if html[start..].starts_with("<!--") {
            let length = html[start + 2..].find("-->");
            return comment(start..length.map_or(html.len(), |length| start + length + 5));
        }
        let is_end = bytes.get(start + 1) == Some(&b'/');
        from = start + 1 + usize::from(is_end);
        if !bytes.get(from).is_some_and(u8::is_ascii_alphabetic) {
            continue;
        }
        let ends_name = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>');
        let name_end = bytes[from..].iter().position(ends_name).map_or(html.len(), |it| from + it);
        let Some(end) = closing_bracket(html, name_end) else { return comment(start..html.len()) };
        let (name, rest) = (&html[from..name_end], &html[name_end..end]);
        return Some(Tag { name, is_end, rest, range: start..end + 1 });
    }
}

pub fn all(html: &str) -> impl Iterator<Item = Tag<'_>> {
    std::iter::successors(next(html, 0), |tag| next(html, tag.range.end))
}

fn closing_bracket(html: &str, mut at: usize) -> Option<usize> {
    let mut follows_equals = false;
    loop {
        match *html.as_bytes().get(at)? {
            b'>' => return Some(at),
            quote @ (b'"' | b'\'') if follows_equals => {
                at += 1 + html[at + 1..].find(char::from(quote))?;
                follows_equals = false;
            }
            byte if byte.is_ascii_whitespace() => {}
            byte => follows_equals = byte == b'=',
        }
        at += 1;
    }
}

impl<'h> Tag<'h> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// For an element that holds no markup, such as `<style>`: the place of its end tag.
    pub fn end_tag(&self, html: &str) -> Range<usize> {
        let ends = html[self.range.end..].match_indices("</").map(|(at, _)| self.range.end + at);
        let is_own =
            |at: &usize| html.get(at + 2..at + 2 + self.name.len()).is_some_and(|it| self.is(it));
        let start = { ends }.find(is_own).unwrap_or(html.len());
        start..html[start..].find('>').map_or(html.len(), |length| start + length + 1)
    }

    pub fn value(&self, name: &str) -> Option<&'h str> {
        self.attributes().find(|it| it.name.eq_ignore_ascii_case(name)).map(|it| it.value)
    }

    pub fn attributes(&self) -> impl Iterator<Item = Attribute<'h>> + use<'h> {
        let is_space = |letter: char| letter.is_ascii_whitespace();
        let mut unread = self.rest;
        std::iter::from_fn(move || {
            let text = unread.trim_start_matches(|it| is_space(it) || it == '/' || it == '=');
            let length = text.find(|it| is_space(it) || it == '/' || it == '=');
            let (name, after) = text.split_at(length.unwrap_or(text.len()));
            let (value, after) = match after.trim_ascii_start().strip_prefix('=') {
                None => ("", after),
                Some(text) => match text.trim_ascii_start() {
                    text if text.starts_with(['"', '\'']) => {
                        text[1..].split_once(&text[..1]).unwrap_or((&text[1..], ""))
                    }
                    text => text.split_at(text.find(is_space).unwrap_or(text.len())),
                },
            };
            let whole = &unread[..unread.len() - after.len()];
            unread = after;
            (!name.is_empty()).then_some(Attribute { name, value, whole })
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn attributes_are_read_however_they_are_quoted() {
        let tags: Vec<_> =
            all("1 < 2 <!-- <b> --><A Href = 'x>\"' id=é hidden alt=\"it's\"/></a>").collect();
        let names: Vec<_> = tags.iter().map(|tag| (tag.name, tag.is_end)).collect();
        assert_eq!(names, [("", false), ("A", false), ("a", true)]);
        let found: Vec<_> = tags[1].attributes().map(|it| (it.name, it.value)).collect();
        assert_eq!(found, [("Href", "x>\""), ("id", "é"), ("hidden", ""), ("alt", "it's")]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]
        #[test]
        fn any_text_is_read_to_its_end(html in "(<a|</a|<!--|-->|[<>='\"/ éb]){0,24}") {
            for tag in all(&html) {
                prop_assert!(html[tag.range.clone()].starts_with('<'));
                prop_assert!(tag.end_tag(&html).end <= html.len());
                let read: String = tag.attributes().map(|it| it.whole).collect();
                prop_assert!(tag.rest.starts_with(&read));
            }
        }
    }
}
