//! Moving CSS into the book: its addresses made to work from there, and its rules kept to one page.

use std::io::Read;

use percent_encoding::percent_decode_str;

use crate::address::{encode, parent_of};
use crate::html::tags::{self, Tag};
use crate::markdown::is_external;
use crate::packet::MAX_TEXT_BYTES;
use crate::{Content, Site};
use rulepress_source::markup::put;

/// The longest way of writing each comes first.
const QUOTES: [&str; 5] = ["&quot;", "&#x27;", "&#39;", "\"", "'"];

/// A URL that is relative to a folder of the site, as seen from the site's root.
pub fn path_from_root(mut folder: &str, mut url: &str) -> String {
    loop {
        if let Some(rest) = url.strip_prefix("../") {
            (url, folder) = (rest, parent_of(folder).unwrap_or_default());
        } else if let Some(rest) = url.strip_prefix("./") {
            url = rest;
        } else {
            return format!("{}{url}", encode(folder));
        }
    }
}

/// The address of the file that a URL in that folder would name, if it is in the site.
pub fn address_of(folder: &str, url: &str) -> Option<String> {
    if is_external(url) || url.starts_with('/') {
        return None;
    }
    let path = path_from_root(folder, &url.replace("&amp;", "&").replace("&#x27;", "'"));
    let path = path.split(['?', '#']).next().unwrap_or_default();
    Some(percent_decode_str(path).decode_utf8_lossy().into_owned())
}

/// Up to so many bytes from the start of one of the site's files.
pub fn file_text(site: &Site, address: &str, most: u64) -> Option<String> {
    let mut read = Vec::new();
    let bytes = match site.files.get(address)? {
        Content::Text(text) | Content::More(text) => text.as_bytes(),
        Content::Embedded(bytes) => bytes,
        Content::Copy(path) => {
            std::fs::File::open(path).ok()?.take(most).read_to_end(&mut read).ok()?;
            &read
        }
    };
    Some(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned())
}

/// CSS that was written for a folder. `prefix` goes before the id in each `url(#id)`.
pub fn rebased(css: &str, folder: &str, prefix: &str) -> String {
    let css = css.replace("@import \"", "@import url(\"").replace("@import '", "@import url('");
    let (mut out, mut rest) = (String::with_capacity(css.len()), css.as_str());
    while let Some((before, after)) = rest.split_once("url(") {
        let after = after.trim_start();
        let quote = QUOTES.into_iter().find(|quote| after.starts_with(quote)).unwrap_or("");
        let after = &after[quote.len()..];
        let length = after.find(if quote.is_empty() { ")" } else { quote }).unwrap_or(0);
        let url = &after[..length];
        rest = &after[length + if length > 0 { quote.len() } else { 0 }..];
        put!(out, "{before}url({quote}");
        if let Some(id) = url.strip_prefix('#') {
            put!(out, "#{prefix}{id}");
        } else if url.is_empty() || url.starts_with('/') || is_external(url) {
            out += url;
        } else {
            put!(out, "../{}", path_from_root(folder, url));
        }
        out += if length > 0 { quote } else { "" };
        // An `@import` may give its address without `url()`, which was opened for it above.
        if before.ends_with("@import ") && !rest.trim_start().starts_with(')') {
            out.push(')');
        }
    }
    out + rest
}

/// The address of the style sheet that a tag links to.
pub fn linked(tag: &Tag, folder: &str) -> Option<String> {
    let is_sheet = tag.is("link") && tag.value("rel")?.eq_ignore_ascii_case("stylesheet");
    address_of(folder, tag.value("href").filter(|_| is_sheet)?.trim())
}

/// A style sheet of the site, as it must stand in a `<style>` of the book.
pub fn sheet_text(site: &Site, address: &str, prefix: &str) -> Option<String> {
    let css = file_text(site, address, MAX_TEXT_BYTES)?;
    let folder = address.rfind('/').map_or("", |slash| &address[..=slash]);
    Some(rebased(&css, folder, prefix).replace("</", "<\\/"))
}

/// A `<style>` in place of a `<link>`.
pub fn put_instead(out: &mut String, link: &Tag, css: &str) {
    let media = link.attributes().find(|it| it.name.eq_ignore_ascii_case("media"));
    put!(out, "<style{}>{css}</style>", media.map_or("", |it| it.whole));
}

/// The book's script must read its rules, and a browser lets no script read those of a file.
pub fn written_in(site: &Site, html: &str, folder: &str) -> String {
    let (mut out, mut copied) = (String::new(), 0);
    for tag in tags::all(html) {
        if let Some(css) = linked(&tag, folder).and_then(|address| sheet_text(site, &address, "")) {
            out += &html[copied..tag.range.start];
            put_instead(&mut out, &tag, &css);
            copied = tag.range.end;
        }
    }
    out + &html[copied..]
}

/// A whole page's CSS, for the parent of its `<style>` alone. That element takes the body's rules.
pub fn scoped(css: &str) -> String {
    let mut out = "@scope{".to_owned();
    // The book's own pages must keep their size, and a browser skips a rule that it doesn't know.
    for piece in css.replace("@page", "@unused-page").split_inclusive('{') {
        let start = piece.rfind(['}', ';']).map_or(0, |at| at + 1);
        out += &piece[..start];
        let selector = piece[start..].replace(":root", ":scope");
        let is_in_name = |it: char| it.is_alphanumeric() || "-_.#=\"'".contains(it);
        for word in selector.split_inclusive(|it| !is_in_name(it)) {
            let rest = ["html", "body"].into_iter().find_map(|name| word.strip_prefix(name));
            match rest.filter(|it| it.starts_with('.') || !it.starts_with(is_in_name)) {
                Some(rest) => put!(out, ":scope{rest}"),
                None => out += word,
            }
        }
    }
    out + "}"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_made_to_work_from_the_book() {
        let css =
            "@import 'x.css';a{b:url( \"../m (1).png\") url(#g) url(/c) url('data:,url(#h)')}";
        assert_eq!(
            rebased(css, "art/old/", "/p/"),
            "@import url('../art/old/x.css');\
             a{b:url(\"../art/m (1).png\") url(#/p/g) url(/c) url('data:,url(#h)')}"
        );
        assert_eq!(
            rebased("url(&quot;é.png&quot;) url('", "a/", ""),
            "url(&quot;../a/é.png&quot;) url('"
        );
    }

    #[test]
    fn a_pages_root_becomes_its_place_in_the_book() {
        assert_eq!(
            scoped(":root{--a:1}html,body.x>p{b:body}tbody,.body,body-part{}@page{c:0}"),
            "@scope{:scope{--a:1}:scope,:scope.x>p{b:body}tbody,.body,body-part{}@unused-page{c:0}}"
        );
    }
}
