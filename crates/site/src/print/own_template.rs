//! What the book takes from a page that a template has drawn.

use super::{Binding, styles};
use crate::html::inside;
use crate::html::tags::{self, Tag};
use rulepress_source::markup::put;

/// Elements that show something without any words.
const PICTURES: [&str; 7] = ["img", "svg", "table", "object", "embed", "picture", "hr"];

pub struct Drawn {
    pub html: String,
    /// Whether it has styles that were meant for a page of its own.
    pub is_styled: bool,
}

/// Its one article, or else as little around its text as its tags allow. None if that is blank.
pub fn drawn(book: &Binding, page: usize, whole: &str) -> Option<Drawn> {
    let starts = |name| tags::all(whole).filter(move |tag| tag.is(name) && !tag.is_end);
    // The theme puts navigation beside its article. Several of an author's are cards or the like.
    let is_one_article =
        whole.contains("<div class=\"running-head\">") || starts("article").count() == 1;
    let mut places = ["article", "main", "body"].into_iter().skip(usize::from(!is_one_article));
    let found = places.find_map(|name| {
        let part = inside(whole, name)?;
        let is_themes = name == "article" && whole.contains("<div class=\"running-head\">");
        (is_themes || !is_blank(part)).then_some((name, part))
    });
    let (name, part) = match found {
        Some(found) => found,
        None if whole.contains("<main id=\"rp:main\">") => return None,
        None => ("", whole.split_once("</head>").map_or(whole, |(_, body)| body)),
    };
    if is_blank(part) {
        return None;
    }
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    let mut own_styles = String::new();
    for outside in [&whole[..start], &whole[start + part.len()..]] {
        put_styles(&mut own_styles, book, page, outside);
    }
    let is_styled = !own_styles.is_empty() || (name != "article" && part.contains("<style"));
    if !is_styled {
        return Some(Drawn { html: part.to_owned(), is_styled });
    }
    // Its rules may name the elements that it stood in.
    let class = |name| starts(name).next().and_then(|tag| tag.value("class")).unwrap_or_default();
    let mut html =
        format!("<div class=\"own-template {}\">{own_styles}", class("body").replace('"', ""));
    match name {
        "article" | "main" => {
            put!(
                html,
                "<{name} role=\"none\" class=\"{}\">{part}</{name}>",
                class(name).replace('"', "")
            );
        }
        _ => html += part,
    }
    Some(Drawn { html: html + "</div>", is_styled })
}

/// Whether a page runs a script that the theme's other pages don't.
pub fn has_script(book: &Binding, page: usize, whole: &str) -> bool {
    let folder = &book.site.tree.pages[page].address;
    tags::all(whole).filter(|tag| tag.is("script") && !tag.is_end).any(|tag| {
        let code = &whole[tag.range.end..tag.end_tag(whole).start];
        let file = tag.value("src").map(|url| styles::path_from_root(folder, url));
        !book.frame.contains(file.as_deref().unwrap_or(code))
    })
}

/// The styles in some HTML that the book doesn't have already.
fn put_styles(out: &mut String, book: &Binding, page: usize, html: &str) {
    let folder = &book.site.tree.pages[page].address;
    for tag in tags::all(html).filter(|tag| !tag.is_end) {
        if tag.is("style") {
            let whole = &html[tag.range.start..tag.end_tag(html).end];
            if !book.frame.contains(whole) {
                *out += whole;
            }
        } else if styles::linked(&tag, folder).is_some_and(|it| !book.sheets.contains(&it)) {
            *out += &html[tag.range];
        }
    }
}

/// Whether it would show nothing on paper, where no script runs.
fn is_blank(html: &str) -> bool {
    let is_shown = |tag: &Tag| PICTURES.iter().any(|it| tag.is(it)) || tag.value("style").is_some();
    let mut read = 0;
    while let Some(tag) = tags::next(html, read) {
        let text = html[read..tag.range.start].trim();
        if !(text.is_empty() || text.starts_with("<!") || text.starts_with("<?")) || is_shown(&tag)
        {
            return false;
        }
        let is_unseen = !tag.is_end && ["script", "style", "title"].iter().any(|it| tag.is(it));
        read = if is_unseen { tag.end_tag(html).end } else { tag.range.end };
    }
    html[read..].trim().is_empty()
}
