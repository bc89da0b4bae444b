//! The Homebrewery's blocks, spans, definitions and breaks, as HTML with classes that start `brew-`.

use super::Findings;
use super::rewriting::{Edit, Text, edit};
use rulepress_source::markup::put;

/// What the Homebrewery sets around a page, and this theme draws for itself or does without.
const FURNITURE: [&str; 10] = [
    "pageNumber",
    "footnote",
    "toc",
    "watermark",
    "logo",
    "frontCover",
    "insideCover",
    "partCover",
    "backCover",
    "resetCounting",
];
const BREAKS: [(&str, &str); 4] = [
    ("\\page", "page"),
    ("\\pagebreak", "page"),
    ("\\column", "column"),
    ("\\columnbreak", "column"),
];

fn break_in(line: &str) -> Option<&'static str> {
    let word = line.split('{').next().unwrap_or_default().trim();
    BREAKS.iter().find(|(mark, _)| *mark == word).map(|(_, kind)| *kind)
}

pub fn suggest(text: &Text, found: &mut Findings) {
    if !text.has("\n\\") && !text.has("\n}}") {
        return;
    }
    let has_close = text.lines().any(|(_, line)| line.trim() == "}}");
    let is_mark = |line: &str| {
        let opens = line.strip_prefix("{{").is_some_and(|it| it.starts_with(char::is_alphabetic));
        break_in(line).is_some() || (has_close && opens && !line.contains("}}"))
    };
    if let Some((at, line)) = text.lines().find(|(at, line)| is_mark(line) && !text.is_code(*at)) {
        let message = "this looks like the Homebrewery's markup, and is shown as typed";
        found.suggest(message, text.span(at..at + line.len()), "homebrewery");
    }
}

pub fn rewrite(text: Text, found: &mut Findings) -> Text {
    let text = text.edited(blocks(&text, found));
    let text = text.edited(super::homebrewery_tables::tables(&text));
    text.edited(spans(&text, found))
}

/// How long the list of classes and styles is that some text starts with. A style may be quoted.
fn options_length(text: &str) -> usize {
    let mut is_quoted = false;
    let end = text.find(|letter: char| {
        is_quoted ^= letter == '"';
        !is_quoted && (letter.is_whitespace() || letter == '}')
    });
    end.unwrap_or(text.len())
}

/// Styles are left out: they place things on a page of one size, in the Homebrewery's own fonts.
fn attributes(options: &str) -> String {
    let is_name = |it: &&str| {
        !it.is_empty() && it.chars().all(|it| it.is_alphanumeric() || "-_".contains(it))
    };
    let mut classes = "brew".to_owned();
    for name in options.split(',').filter(is_name) {
        put!(classes, " brew-{name}{}", if name == "wide" { " both-columns" } else { "" });
    }
    let id = options.split(',').filter_map(|it| it.strip_prefix('#')).find(is_name);
    format!("class=\"{classes}\"{}", id.map(|id| format!(" id=\"{id}\"")).unwrap_or_default())
}

fn is_furniture(options: &str) -> bool {
    options.split(',').any(|name| FURNITURE.contains(&name) || name.starts_with("watercolor"))
}

fn blocks(text: &Text, found: &mut Findings) -> Vec<Edit> {
    let mut edits = Vec::new();
    // Its editor puts a brew's settings and styles in fences at the top.
    let mut top = text.start;
    for (word, range) in &text.layout().fences {
        if ["metadata", "css"].contains(&word.as_str())
            && text.all()[top..range.start].trim().is_empty()
        {
            if word == "css" {
                let hint = "put what you need of it in `site-assets/custom.css`, where a block's class starts `brew-`";
                found.unsupported("a brew's style sheet", text.span(range.clone()), hint);
            }
            edits.push(edit(range.clone(), ""));
            top = range.end;
        }
    }
    // Where each open block starts, if it is one to leave out.
    let mut open: Vec<Option<usize>> = Vec::new();
    let lines: Vec<(usize, &str)> = text.lines().collect();
    for (number, &(at, line)) in lines.iter().enumerate() {
        let (mark, range) = (line.trim(), at..at + line.len());
        let options = mark.strip_prefix("{{").filter(|rest| options_length(rest) == rest.len());
        if text.is_code(at + line.len() - line.trim_start().len()) && mark.matches('`').count() != 2
        {
            continue;
        } else if let Some(options) = options {
            open.push(is_furniture(options).then_some(at));
            edits.extend(
                (!is_furniture(options))
                    .then(|| edit(range, format!("\n<div {}>\n", attributes(options)))),
            );
        } else if mark == "}}" && !open.is_empty() {
            edits.push(match open.pop().flatten() {
                Some(start) => edit(start..range.end, ""),
                None => edit(range, "\n</div>\n"),
            });
        } else if let Some(kind) = break_in(mark) {
            // Each of its pages is read alone, so a block that was left open ends with the page.
            let closers = if kind == "page" {
                "</div>".repeat(open.drain(..).filter(Option::is_none).count())
            } else {
                String::new()
            };
            edits.push(edit(range, format!("\n{closers}<div class=\"{kind}-break\"></div>\n")));
        } else if !mark.is_empty() && mark.chars().all(|letter| letter == ':') {
            edits.push(edit(range, ""));
        } else if let Some((term, _)) = line.split_once("::").filter(|_| !mark.starts_with('|')) {
            // With no term of its own, it goes on from the line above.
            let continues =
                |other: Option<&(usize, &str)>| other.is_some_and(|(_, it)| it.starts_with("::"));
            let class = if term.is_empty() { "brew-meaning" } else { "brew-definition" };
            let is_in_code = text.is_code(at + term.len());
            if !is_in_code {
                let end = if continues(lines.get(number + 1)) { "</span>" } else { "</span>\n" };
                let opener = format!("<span class=\"{class}\">");
                let start = at + term.len() - term.trim_start().len();
                edits.push(edit(
                    at..start,
                    if term.is_empty() { opener } else { format!("\n{opener}") },
                ));
                edits.push(edit(at + term.len()..at + term.len() + 2, " "));
                edits.push(edit(range.end..range.end, end));
            }
        }
    }
    let end = text.all().len();
    let left_open = open.iter().filter(|it| it.is_none()).count();
    edits.extend(
        (left_open > 0).then(|| edit(end..end, format!("\n\n{}\n", "</div>".repeat(left_open)))),
    );
    edits
}

fn spans(text: &Text, found: &mut Findings) -> Vec<Edit> {
    let (mut edits, all) = (Vec::new(), text.all());
    for (line_start, line) in text.lines() {
        let (mut open, mut next): (Vec<(usize, usize)>, usize) = (Vec::new(), 0);
        while let Some(found_at) = line[next..].find(['{', '}', '^', '$', ':']) {
            let at = line_start + next + found_at;
            let here = text.after(at);
            let mut length = 1;
            if text.is_code(at) || all[..at].ends_with('\\') {
            } else if let Some(rest) = here.strip_prefix("{{") {
                length = 2 + options_length(rest);
                open.push((at, at + length));
            } else if let Some((start, end)) = open.pop_if(|_| here.starts_with("}}")) {
                length = 2;
                let options = &all[start + 2..end];
                let space = usize::from(all[end..].starts_with(' '));
                edits.extend(match is_furniture(options) {
                    true => vec![edit(start..at + 2, "")],
                    false => vec![
                        edit(start..end + space, format!("<span {}>", attributes(options))),
                        edit(at..at + 2, "</span>"),
                    ],
                });
            } else if let Some(whole) = styling(here, &all[line_start..at]) {
                length = whole;
                edits.push(edit(at..at + whole, ""));
            } else if let Some((mark, tag, inside)) =
                raised(here).filter(|_| text.is_words(at) && !all[..at].ends_with('['))
            {
                length = inside + 2 * mark;
                edits.push(edit(at..at + mark, format!("<{tag}>")));
                edits.push(edit(at + mark + inside..at + length, format!("</{tag}>")));
            } else if let Some(name) = font_icon(here) {
                length = name.len() + 2;
                let hint =
                    "put an SVG in a folder named `icons`, and write its name between colons";
                found.unsupported("an icon from a brew's fonts", text.span(at..at + length), hint);
                edits.push(edit(at..at + length, ""));
            } else if let Some(rest) = here.strip_prefix(":>") {
                length = here.len() - rest.trim_start_matches('>').len();
                edits.push(edit(at..at + length, "&nbsp;".repeat(length - 1)));
            } else if let Some((name, _)) =
                here.strip_prefix("$[").and_then(|it| it.split_once(']'))
            {
                length = name.len() + 3;
                let hint = "keep the value in `data/`, and write an expression such as `= data.game.level`";
                found.unsupported("a brew's variable", text.span(at..at + length), hint);
                edits.push(edit(at..at + length, ""));
            }
            next = at - line_start + length;
        }
    }
    edits
}

/// The length of `{width:100%}`, which styles the picture, span or block before it.
fn styling(here: &str, before: &str) -> Option<usize> {
    let rest = here.strip_prefix('{')?;
    let options = &rest[..options_length(rest)];
    let is_styles = options.starts_with(|it: char| it.is_alphabetic() || it == '-');
    let after = rest[options.len()..].strip_prefix('}')?;
    // Anywhere else it is words, as in `{T}: add (at most) {G}`.
    let follows_one = match before.trim_end() {
        "" => after.trim().is_empty() || options.contains(':'),
        link if link.ends_with(')') => link.contains("]("),
        other => other.ends_with("}}") || other.ends_with('*'),
    };
    (is_styles && follows_one).then_some(options.len() + 2)
}

/// The name in `:df_d12_2:` and the like.
fn font_icon(here: &str) -> Option<&str> {
    let rest = here.strip_prefix(':')?;
    let (name, after) =
        rest.split_at(rest.find(|it: char| !it.is_ascii_alphanumeric() && it != '_')?);
    let is_of_a_font =
        ["df_", "ei_", "gi_", "fas_", "far_", "fab_"].iter().any(|it| name.starts_with(it));
    (is_of_a_font && after.starts_with(':')).then_some(name)
}

/// The length of the mark, the tag, and the length of the words of `^up^` or `^^down^^`.
fn raised(here: &str) -> Option<(usize, &'static str, usize)> {
    let (mark, tag) = if here.starts_with("^^") { ("^^", "sub") } else { ("^", "sup") };
    let (inside, _) = here.strip_prefix(mark)?.split_once(mark)?;
    (!inside.is_empty() && inside.trim() == inside && !inside.contains('|')).then_some((
        mark.len(),
        tag,
        inside.len(),
    ))
}
