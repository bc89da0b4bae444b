//! The Markdown of one cell. It is all one paragraph, so that `1. Draw` and `# of dice` stay as typed.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream};

use crate::html::Href;
use crate::links::LinkWriter;
use crate::markdown::is_external;
use rulepress_source::diagnostic::{Diagnostic, Span};
use rulepress_source::markup::{Escaped, put};

const OPTIONS: Options = Options::ENABLE_STRIKETHROUGH.union(Options::ENABLE_WIKILINKS);
/// Starts each line, so that the parser sees no block in it. No text holds these code points.
const LINE: &str = "\u{fdd0} ";
/// What stands for each sign that is meant as itself, while the text is parsed.
const PLAIN_SIGNS: [(char, char); 5] =
    [(':', '\u{fdd1}'), ('{', '\u{fdd2}'), ('*', '\u{fdd3}'), ('~', '\u{fdd6}'), ('&', '\u{fdd7}')];

fn prepared(text: &str) -> String {
    let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
    let mut prepared = String::with_capacity(text.len() + 16);
    for line in text.lines().map(str::trim) {
        let item = ["- ", "* "].iter().find_map(|mark| line.strip_prefix(mark));
        // `- 1 fame` takes one away.
        let item = item.filter(|it| {
            text.contains('\n') && !(line.starts_with('-') && it.starts_with(char::is_numeric))
        });
        prepared.extend([LINE, if item.is_some() { "•\u{a0}" } else { "" }]);
        let mut letters = item.unwrap_or(line).chars().peekable();
        let mut is_emphasized = false;
        while let Some(letter) = letters.next() {
            let next = letters.peek().copied().unwrap_or(' ');
            let escaped = PLAIN_SIGNS.iter().find(|(sign, _)| letter == '\\' && *sign == next);
            // Read as emphasis, `2*level + 3*rank` would lose its stars.
            let is_times = letter == '*'
                && !is_emphasized
                && prepared.ends_with(|it: char| it.is_ascii_alphanumeric() || it == ')')
                && (next.is_ascii_alphanumeric() || next == '(');
            is_emphasized ^=
                letter == '*' && !is_times && !(next == ' ' && prepared.ends_with(' '));
            prepared.push(match escaped {
                Some((_, stand_in)) => letters.next().map_or(letter, |_| *stand_in),
                None if is_times => PLAIN_SIGNS[2].1,
                None if letter == '~' && next != '~' && !prepared.ends_with('~') => {
                    PLAIN_SIGNS[3].1
                }
                // `&amp;` is HTML, which stays text.
                None if letter == '&' && (next.is_ascii_alphabetic() || next == '#') => {
                    PLAIN_SIGNS[4].1
                }
                None => letter,
            });
        }
        prepared.push('\n');
    }
    prepared
}

fn restored(text: &str) -> String {
    let text = text.replace(LINE, "").replace(LINE.trim_end(), "");
    let sign = |letter| PLAIN_SIGNS.iter().find(|(_, stand_in)| *stand_in == letter);
    text.chars().map(|letter| sign(letter).map_or(letter, |(sign, _)| *sign)).collect()
}

fn events(prepared: &str) -> impl Iterator<Item = Event<'_>> {
    TextMergeStream::new(Parser::new_ext(prepared, OPTIONS).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        event => event,
    }))
}

/// Each `:name:` in a text, with its colons. Those of `1:2:3` and `Hit:Miss:Crit` are no icons.
pub fn icons_in(text: &str) -> Vec<Range<usize>> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.match_indices(':') {
        let rest = &text[start + 1..];
        let name = &rest[..rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len())];
        let after = rest[name.len()..].strip_prefix(':');
        let is_between_words = text[..start].ends_with(char::is_alphanumeric)
            && after.is_some_and(|after| after.starts_with(char::is_alphanumeric))
            && !(text[..start].ends_with(char::is_numeric) && name.contains(char::is_alphabetic));
        let is_free = found.last().is_none_or(|last| last.end <= start);
        if after.is_some() && !name.is_empty() && !is_between_words && is_free {
            found.push(start..start + name.len() + 2);
        }
    }
    found
}

/// What it says, for a place that can hold no markup.
pub fn words_of(text: &str) -> String {
    let mut words = String::new();
    for event in events(&prepared(text)) {
        match event {
            Event::Text(text) | Event::Code(text) => {
                let mut end = 0;
                for icon in icons_in(&text) {
                    words += &text[end..icon.start];
                    words += if words.ends_with(char::is_alphanumeric) { " " } else { "" };
                    words += &text[icon.start + 1..icon.end - 1];
                    end = icon.end;
                }
                words += &text[end..];
            }
            Event::SoftBreak | Event::HardBreak => words.push(' '),
            _ => {}
        }
    }
    restored(&words)
}

/// `cell` is where the text was written.
pub fn put_markdown(html: &mut String, text: &str, cell: Option<&Span>, links: &mut LinkWriter) {
    let prepared = prepared(text);
    let mut events = events(&prepared);
    let mut closers = Vec::new();
    while let Some(event) = events.next() {
        match event {
            Event::Text(text) => put_words(html, &text, cell, links),
            Event::Code(code) => put!(html, "<code>{}</code>", Escaped(&restored(&code))),
            Event::SoftBreak | Event::HardBreak => html.push_str("<br>"),
            Event::Start(Tag::Image { dest_url, .. }) => {
                let inside = events.by_ref().take_while(|it| *it != Event::End(TagEnd::Image));
                let alt = inside.filter_map(|event| match event {
                    Event::Text(text) => Some(restored(&text)),
                    _ => None,
                });
                let alt: String = alt.collect();
                if let Some(url) = links.picture(&restored(&dest_url), cell) {
                    put!(html, "<img class=\"icon\" src=\"{url}\" alt=\"{}\">", Escaped(&alt));
                }
            }
            Event::Start(tag) => closers.push(open(html, &tag, cell, links)),
            Event::End(_) => html.extend(closers.pop()),
            _ => {}
        }
    }
}

/// Gives what closes it.
fn open(html: &mut String, tag: &Tag, cell: Option<&Span>, links: &mut LinkWriter) -> &'static str {
    let (opener, closer) = match tag {
        Tag::Emphasis => ("<em>", "</em>"),
        Tag::Strong => ("<strong>", "</strong>"),
        Tag::Strikethrough => ("<del>", "</del>"),
        Tag::Link { link_type, dest_url, .. } => {
            return open_link(html, *link_type, &restored(dest_url), cell, links);
        }
        _ => ("", ""),
    };
    html.push_str(opener);
    closer
}

fn open_link(
    html: &mut String,
    kind: LinkType,
    target: &str,
    cell: Option<&Span>,
    links: &mut LinkWriter,
) -> &'static str {
    let place = || cell.map(|cell| cell.narrow_to(target));
    let is_web =
        ["http:", "https:", "mailto:"].iter().any(|it| target.to_lowercase().starts_with(it));
    let url = match kind {
        LinkType::WikiLink { has_pothole } => {
            if links.open_term(html, target).is_some() {
                return "</a>";
            }
            let Some(url) = links.find_name(target, place) else {
                html.push_str("[[");
                if has_pothole {
                    put!(html, "{}|", Escaped(target));
                }
                return "]]";
            };
            url
        }
        LinkType::Email => format!("mailto:{target}"),
        _ if is_web => target.to_owned(),
        // Data often comes from a shared sheet, so no link of its may run a script.
        _ if is_external(target) || target.contains(char::is_control) => {
            let problem = Diagnostic::warning(format!("a link in data can't lead to `{target}`"));
            links.problems.push(problem.at(place()).hint("link to a page, or to a web address"));
            return "";
        }
        // A cell is shown on many pages, so its paths start from the root.
        _ => links.resolve(&format!("/{}", target.trim_start_matches(['/', '\\', ' '])), place),
    };
    put!(html, "<a href=\"{}\">", Href(&url));
    "</a>"
}

fn put_words(html: &mut String, text: &str, cell: Option<&Span>, links: &mut LinkWriter) {
    let pictures = &links.rich_text().pictures;
    let mut warn = |message: String, written: &str, hints: [String; 2]| {
        let problem = Diagnostic::warning(message).at(cell.map(|cell| cell.narrow_to(written)));
        links.problems.push(hints.into_iter().fold(problem, Diagnostic::hint));
    };
    // Those that name a column were filled in as the file was read.
    let braced = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    for name in braced.filter(|name| name.starts_with(char::is_alphabetic)) {
        let hint = match pictures.has_icon(name) {
            true => format!("for the icon, write `:{name}:`"),
            false => "spell it as its column is headed".to_owned(),
        };
        let hints = [hint, "for plain braces, write `\\{`".to_owned()];
        warn(format!("`{{{name}}}` names no column of this row"), &format!("{{{name}}}"), hints);
    }
    let mut icons = icons_in(text);
    icons.retain(|icon| {
        let name = &text[icon.start + 1..icon.end - 1];
        let is_known = pictures.has_icon(name);
        if !is_known && name.contains(char::is_alphabetic) {
            let hints = [pictures.icon_hint(name), "for a plain colon, write `\\:`".to_owned()];
            warn(format!("there is no icon `{name}`"), &text[icon.clone()], hints);
        }
        is_known
    });
    let mut end = 0;
    for icon in icons {
        put!(html, "{}", Escaped(&restored(&text[end..icon.start])));
        pictures.put_icon(html, &text[icon.start + 1..icon.end - 1], &links.root);
        end = icon.end;
    }
    put!(html, "{}", Escaped(&restored(&text[end..])));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colons_in_ratios_and_times_are_no_icons() {
        let names = |text: &'static str| icons_in(text).into_iter().map(move |it| &text[it]);
        assert!(names("odds of 1:2:3, Hit:Miss:Crit, Note: at 10:30").next().is_none());
        let found: Vec<_> = names("Pay 2:coin::coin:, then:draw: or 3:gem:s").collect();
        assert_eq!(found, [":coin:", ":coin:", ":draw:", ":gem:"]);
    }

    #[test]
    fn what_would_be_a_block_or_a_product_stays_as_typed() {
        for text in
            ["1. Draw", "# of dice", "- 2", "~2~", "> 3", "2*level + 3*(rank)", "<b>x</b>", "---"]
        {
            assert_eq!(words_of(text), text);
        }
        assert_eq!(words_of("**Deal** 3:fire:\r\n\\:x: \\{y}"), "Deal 3 fire :x: {y}");
        assert_eq!(words_of("*Ambush*s deal 2*level"), "Ambushs deal 2*level");
    }
}
