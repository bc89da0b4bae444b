//! One page's text shown inside another: an embed of a note, or a snippet.
//!
//! What is shown is computed as a page of its own, so its expressions, block ids and links mean the
//! same wherever it stands.

use std::ops::Range;

use crate::article;
use crate::html::Href;
use crate::links::LinkWriter;
use crate::nesting::{Chain, Kind};
use crate::page::Page;
use crate::rich_text::{Piece, pieces};
use crate::theme::Theme;
use rulepress_source::diagnostic::{Diagnostic, Span};
use rulepress_source::markup::{Escaped, put};

const EMBEDS: Kind = Kind {
    plural: "embeds",
    deepest: 8,
    most_in_a_page: 500,
    circle: ["these embed each other", "take away a `!`, to make it a link"],
};
const VOID: [&str; 8] = ["br", "hr", "img", "input", "link", "source", "col", "wbr"];

/// The embeds that are being written.
#[derive(Default)]
pub struct Nesting {
    chain: Chain,
    /// Those that were refused, which only the outermost page reports.
    faults: Vec<Diagnostic>,
    /// Only this stretch of the innermost page's HTML is wanted.
    pub wanted: Option<Range<usize>>,
}

impl Nesting {
    pub fn is_inside(&self) -> bool {
        self.chain.is_inside()
    }
}

/// Writes the page, the section or the passage at `anchor`.
pub fn put_embed(
    html: &mut String,
    (index, anchor): (usize, String),
    span: Option<Span>,
    theme: &Theme,
    links: &mut LinkWriter,
) {
    let page = &links.tree().pages[index];
    let url = links.url(&page.address);
    let link = format!("<a href=\"{}{}\">{}</a>", Href(&url), hash(&anchor), Escaped(&page.title));
    let wanted = page.manuscript.as_ref().and_then(|text| part_at(text.marked_html(), &anchor));
    // A page that only a template draws has no text to show.
    if wanted.is_none() || page.front.template.is_some() {
        return html.push_str(&link);
    }
    let path = page.path.as_deref().unwrap_or(&page.address);
    let chain = &mut links.nesting.chain;
    let entered = chain
        .add_bytes(&EMBEDS, wanted.as_ref().map_or(0, Range::len))
        .and_then(|()| chain.enter(&EMBEDS, &format!("{path}{}", hash(&anchor))));
    if let Err(fault) = entered {
        report(vec![fault.at(span).advice()], links);
        return html.push_str(&link);
    }
    // Its own page reports its other faults.
    let mut inner = links.quoting(index);
    inner.nesting = Nesting { chain: links.nesting.chain.clone(), faults: Vec::new(), wanted };
    let text = article::own_text(theme, page, &mut inner);
    links.nesting.chain = inner.nesting.chain;
    links.nesting.chain.leave();
    report(inner.nesting.faults, links);
    let text =
        without_anchors(&text, &[]).replace("<a href=\"#", &format!("<a href=\"{}#", Href(&url)));
    put_apart(
        html,
        &format!("<div class=\"embed\">{text}<p class=\"embed-source\">{link}</p></div>"),
    );
}

fn report(faults: Vec<Diagnostic>, links: &mut LinkWriter) {
    match links.nesting.is_inside() {
        true => links.nesting.faults.extend(faults),
        false => links.problems.extend(faults),
    }
}

fn hash(anchor: &str) -> String {
    if anchor.is_empty() { String::new() } else { format!("#{}", Href(anchor)) }
}

pub fn put_snippet(html: &mut String, snippet: &Page, theme: &Theme, links: &mut LinkWriter) {
    let (before, wanted) = (links.problems.len(), links.nesting.wanted.take());
    let text = article::own_text(theme, snippet, links);
    links.nesting.wanted = wanted;
    for problem in &mut links.problems[before..] {
        *problem = snippet.with_caller(problem.clone());
    }
    put!(html, "<div class=\"snippet\" data-snippet=\"{}\">", Escaped(&snippet.name));
    // Its footnotes keep their ids, each marked as this use's.
    let own = format!(":{}:", snippet.address.rsplit('#').next().unwrap_or_default());
    let text = ["fn", "fnref"].iter().fold(
        without_anchors(&text, &["use:", "fn:", "fnref:"]),
        |text, kind| {
            text.replace(&format!("id=\"{kind}:"), &format!("id=\"{kind}{own}"))
                .replace(&format!("\"#{kind}:"), &format!("\"#{kind}{own}"))
        },
    );
    put!(html, "{text}</div>");
}

/// A paragraph can't hold blocks, so one that is open is ended and begun again.
fn put_apart(html: &mut String, block: &str) {
    match html.rfind("<p>").filter(|start| !html[*start..].contains("</p>")) {
        Some(start) if html[start + 3..].trim_end().trim_end_matches("<br />").is_empty() => {
            html.truncate(start);
            put!(html, "{block}<p>");
        }
        Some(_) => put!(html, "</p>{block}<p>"),
        None => html.push_str(block),
    }
}

/// The same text may be shown twice, and a link to one of its headings leads to its own page.
/// An id that starts as one of `kept` does stays.
fn without_anchors(html: &str, kept: &[&str]) -> String {
    let mut is_in_drawing = 0usize;
    let rest = pieces(html).map(|(kind, piece)| {
        match name_of(piece).filter(|_| kind == Piece::Tag) {
            Some("svg" | "template") => is_in_drawing += 1,
            Some("/svg" | "/template") => is_in_drawing = is_in_drawing.saturating_sub(1),
            Some(_)
                if is_in_drawing == 0
                    && !kept.iter().any(|it| piece.contains(&format!(" id=\"{it}"))) =>
            {
                let parts = piece
                    .split_once(" id=\"")
                    .and_then(|(start, rest)| Some((start, rest.split_once('"')?.1)));
                return parts.map_or(piece.to_owned(), |(start, end)| format!("{start}{end}"));
            }
            _ => {}
        }
        piece.to_owned()
    });
    rest.collect()
}

fn name_of(tag: &str) -> Option<&str> {
    tag.strip_prefix('<')?.split([' ', '\n', '>']).next()
}

/// Where some HTML has the section under a heading, the passage that ends in a `^name`, or the element
/// with another id. With no anchor, all of it.
fn part_at(html: &str, anchor: &str) -> Option<Range<usize>> {
    if anchor.is_empty() {
        return Some(0..html.len());
    }
    let id = format!(" id=\"{}\"", Escaped(anchor));
    let level_of = |name: &str| name.strip_prefix('h')?.parse::<u8>().ok();
    let mut open: Vec<(&str, usize)> = Vec::new();
    // The last element that ended, and the start and depth of what was found.
    let (mut last, mut found, mut heading, mut at) = (0..0, None, None, 0);
    for (kind, piece) in pieces(html) {
        let start = at;
        at += piece.len();
        let Some(name) = name_of(piece).filter(|_| kind == Piece::Tag) else { continue };
        let ends_section = |(level, _, depth): &(u8, usize, usize)| {
            open.len() == *depth
                && (name.starts_with('/')
                    || piece.starts_with("<section class=\"footnotes")
                    || level_of(name).is_some_and(|other| other <= *level))
        };
        if let Some((_, from, _)) = heading.filter(ends_section) {
            return Some(from..start);
        }
        if let Some(closed) = name.strip_prefix('/') {
            let Some(depth) = open.iter().rposition(|(name, _)| *name == closed) else { continue };
            let from = open[depth].1;
            open.truncate(depth);
            match found {
                // An item is shown without its bullet.
                Some(wanted) if depth == wanted && closed == "li" => {
                    return Some(from + "<li>".len()..start);
                }
                Some(wanted) if depth <= wanted => return Some(from..at),
                _ => last = from..at,
            }
            continue;
        }
        if piece.contains(&id) && found.is_none() && heading.is_none() {
            let passage = open.iter().rposition(|(name, _)| ["p", "li"].contains(name));
            match (level_of(name), passage) {
                (Some(level), _) => heading = Some((level, start, open.len())),
                // Alone in its paragraph, it names the table, list or quote above.
                (_, Some(depth))
                    if anchor.starts_with('^') && &html[open[depth].1..start] == "<p>" =>
                {
                    return Some(last);
                }
                (_, Some(depth)) if anchor.starts_with('^') => found = Some(depth),
                _ => found = Some(open.len()),
            }
        }
        if !VOID.contains(&name) && !piece.ends_with("/>") {
            open.push((name, start));
        }
    }
    heading.map(|(_, from, _)| from..html.len())
}
