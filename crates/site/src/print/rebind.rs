//! Fitting a page's HTML into the book: ids of its own, links that lead inward, and nothing left
//! open or running that could disturb the chapters after it.
//!
//! It works on finished HTML, so it serves an author's own tags and templates too.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;

use super::{Binding, styles};
use crate::address::encode;
use crate::html::tags::{self, Attribute, Tag};
use crate::markdown::is_external;
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::markup::put;

/// Elements that would outlast their chapter if left open, or end it if closed once too often.
const TRACKED: [&str; 18] = [
    "a", "strong", "em", "code", "div", "table", "b", "i", "u", "s", "font", "small", "svg",
    "object", "select", "template", "article", "main",
];
/// Tags whose attributes a browser would add to the book's own.
const DOCUMENT: [&str; 3] = ["html", "head", "body"];
/// An SVG file's size is in its first tag, which is within so many bytes.
const SVG_START_BYTES: u64 = 8192;
/// Attributes whose value is a list of ids.
const ID_LISTS: [&str; 5] =
    ["for", "headers", "aria-labelledby", "aria-describedby", "aria-controls"];
/// The starts of anchors that a page has but doesn't list.
const UNLISTED_ANCHORS: [&str; 3] = ["term:", "use:", "fnref:"];

pub struct Rebinder<'a> {
    book: &'a Binding<'a>,
    page: usize,
    /// What goes before each id.
    prefix: &'a str,
    depth: usize,
    /// The id of the heading that is the page's title, and the highest level of the others.
    title: Option<&'a str>,
    highest: usize,
    /// Whether its styles were written for a page of its own, and must not reach the others.
    pub scopes_styles: bool,
    open: Vec<&'static str>,
    /// The ids whose page number has been given since the last heading or term.
    numbered: HashSet<String>,
    problems: Vec<Diagnostic>,
}

impl<'a> Rebinder<'a> {
    pub fn new(book: &'a Binding<'a>, page: usize, depth: usize, prefix: &'a str) -> Self {
        let written = &book.site.tree.pages[page];
        let headings = written.manuscript.as_ref().map_or(&[][..], |text| &text.headings);
        let (title, others) = headings.split_at(usize::from(written.shows_title()));
        let title = title.first().map(|heading| heading.id.as_str());
        let highest = others.iter().map(|heading| heading.level.into()).min().unwrap_or(2);
        let (scopes_styles, open, numbered, problems) = Default::default();
        Self { book, page, prefix, depth, title, highest, scopes_styles, open, numbered, problems }
    }

    pub fn rebind(mut self, html: &str, out: &mut String) -> Vec<Diagnostic> {
        let (mut read, mut copied) = (0, 0);
        while let Some(tag) = tags::next(html, read) {
            read = tag.range.end;
            if (level_of(&tag).is_some() || tag.is("dt")) && !self.is_in_shadow() {
                self.numbered.clear();
            }
            let is_stray = self.is_stray(&tag) || DOCUMENT.iter().any(|name| tag.is(name));
            let is_page_title = tag.is("title") && !tag.is_end && !self.open.contains(&"svg");
            let is_special = ["script", "iframe", "style", "textarea", "details", "meta", "base"];
            let is_plain = tag.is_end
                || (tag.rest.is_empty()
                    && !tag.name.is_empty()
                    && level_of(&tag).is_none()
                    && !is_special.iter().any(|name| tag.is(name)));
            if is_plain && !is_stray && !is_page_title {
                continue;
            }
            out.push_str(&html[copied..tag.range.start]);
            if tag.is("script") || tag.is("iframe") || is_page_title {
                read = tag.end_tag(html).end;
            } else if tag.is("style") || tag.is("textarea") {
                let end = tag.end_tag(html);
                self.start_tag(&tag, out);
                let mut text = html[read..end.start].to_owned();
                if tag.is("style") {
                    text =
                        self.kept_to_page(styles::rebased(&text, self.folder(), self.id_prefix()));
                }
                put!(out, "{text}</{}>", tag.name);
                read = end.end;
            } else if let Some(css) = self.sheet_to_write_in(&tag) {
                styles::put_instead(out, &tag, &self.kept_to_page(css));
            } else if !(is_stray || tag.name.is_empty() || tag.is("meta") || tag.is("base")) {
                self.start_tag(&tag, out);
            }
            copied = read;
        }
        out.push_str(&html[copied..]);
        // The chapter's own end closes any `div`.
        for name in self.open.iter().rev().filter(|name| **name != "div") {
            put!(out, "</{name}>");
        }
        self.problems
    }

    fn folder(&self) -> &'a str {
        &self.book.site.tree.pages[self.page].address
    }

    /// A `<template>` holds a shadow root, such as a card's, whose ids and styles are its own.
    fn is_in_shadow(&self) -> bool {
        self.open.contains(&"template")
    }

    fn id_prefix(&self) -> &'a str {
        if self.is_in_shadow() { "" } else { self.prefix }
    }

    fn kept_to_page(&self, css: String) -> String {
        let is_for_page = !self.is_in_shadow() && !self.open.contains(&"svg");
        if self.scopes_styles && is_for_page { styles::scoped(&css) } else { css }
    }

    /// The rules that a `<link>` leads to, if they have to be scoped, or read by the book's script.
    fn sheet_to_write_in(&self, tag: &Tag) -> Option<String> {
        let is_needed = self.book.folios.is_some() || (self.scopes_styles && !self.is_in_shadow());
        let address = styles::linked(tag, self.folder()).filter(|_| is_needed)?;
        styles::sheet_text(self.book.site, &address, self.id_prefix())
    }

    /// Whether a tag shows an SVG file that gives its size in mm, cm or in. A script can't see that.
    fn shows_measured_file(&self, tag: &Tag) -> Option<bool> {
        let url = tag.value("src").filter(|url| url.to_lowercase().contains(".svg"))?;
        let address = styles::address_of(self.folder(), url.trim())?;
        let start = styles::file_text(self.book.site, &address, SVG_START_BYTES)?;
        let root = tags::all(&start).find(|tag| tag.is("svg"))?;
        let mut sides = ["width", "height"].into_iter().filter_map(|side| root.value(side));
        Some(sides.any(|side| ["mm", "cm", "in"].iter().any(|unit| side.trim().ends_with(unit))))
    }

    /// Notes what a tag opens or closes. Whether it closes what was never opened.
    fn is_stray(&mut self, tag: &Tag) -> bool {
        let Some(name) = TRACKED.into_iter().find(|name| tag.is(name)) else { return false };
        if !tag.is_end {
            self.open.push(name);
            return false;
        }
        self.open.iter().rposition(|open| *open == name).map(|at| self.open.remove(at)).is_none()
    }

    fn start_tag(&mut self, tag: &Tag, out: &mut String) {
        out.extend(["<", tag.name]);
        if level_of(tag).is_some() && self.is_in_shadow() {
            // A card's name is no bookmark.
            out.push_str(" role=\"none\"");
        } else if tag.is("img") && self.shows_measured_file(tag) == Some(true) {
            out.push_str(" data-measured");
        } else if let Some(level) = level_of(tag) {
            // The PDF's bookmarks nest by these levels.
            let is_title =
                tag.attributes().any(|it| it.name == "id" && Some(it.value) == self.title);
            let below = if is_title { 0 } else { 1 + level.saturating_sub(self.highest) };
            put!(out, " aria-level=\"{}\"", self.depth + below);
        } else if tag.is("details") {
            out.push_str(" open");
        }
        let mut read = 0;
        for attribute in tag.attributes() {
            read += attribute.whole.len();
            self.attribute(tag, &attribute, out);
        }
        out.extend([&tag.rest[read..], ">"]);
    }

    fn attribute(&mut self, tag: &Tag, attribute: &Attribute, out: &mut String) {
        let &Attribute { name, value, whole } = attribute;
        let is = |wanted: &str| name.eq_ignore_ascii_case(wanted);
        let is_address = is("href") || is("xlink:href");
        let value = if is("id") || (is("name") && tag.is("a")) {
            format!("{}{value}", self.id_prefix())
        } else if is_address && (tag.is("a") || tag.is("area")) {
            return self.link(tag, value.trim(), out);
        } else if is_address || is("src") || is("poster") || (is("data") && tag.is("object")) {
            let Some(source) = self.source(value.trim()) else { return };
            source
        } else if is("srcset") && !value.contains("data:") {
            let sources = value.split(',').filter_map(|source| self.source(source.trim()));
            sources.collect::<Vec<_>>().join(", ")
        } else if ID_LISTS.into_iter().any(is) {
            let ids = value.split_whitespace().map(|id| format!("{}{id}", self.id_prefix()));
            ids.collect::<Vec<_>>().join(" ")
        } else if is("loading") || is("data-sortable") || is("data-live") {
            // A lazy picture might not be printed, and paper can't be sorted or rolled again.
            return;
        } else if value.len() > 5 && value.contains("url(") && !is("alt") && !is("title") {
            styles::rebased(value, self.folder(), self.id_prefix())
        } else {
            return out.push_str(whole);
        };
        put!(out, " {name}=\"{}\"", value.replace('"', "&quot;"));
    }

    fn link(&mut self, tag: &Tag, url: &str, out: &mut String) {
        let Some(id) = self.id_in_book(url) else {
            let outside = match self.book.folios {
                _ if is_external(url) => Some(url.to_owned()),
                None => Some(self.url_from_book(url)),
                // A PDF travels alone, so it can only point at where the site is published.
                Some(_) => self.published_url(url),
            };
            if let Some(url) = outside {
                put!(out, " href=\"{}\"", url.replace('"', "&quot;"));
            }
            return;
        };
        let is_reference = |it: Attribute| {
            it.name != "hidden" && !(it.name == "class" && matches!(it.value, "term" | "folio"))
        };
        let is_note = url.starts_with("#fn:") || url.starts_with("#fnref:");
        let is_in_table = self.open.contains(&"table");
        if !is_note
            && !self.is_in_shadow()
            && tag.attributes().all(is_reference)
            && (is_in_table || self.numbered.insert(id.clone()))
        {
            self.book.put_reference(out, &id);
        } else {
            put!(out, " href=\"#{}\"", encode(&id));
        }
    }

    /// Where a link leads, if that is in the book.
    fn id_in_book(&self, url: &str) -> Option<String> {
        if is_external(url) || url.starts_with('/') {
            return None;
        }
        let (site, plan) = (self.book.site, self.book.plan);
        let (path, anchor) = url.split_once('#').unwrap_or((url, ""));
        let page = match path.split('?').next().unwrap_or_default() {
            "" => self.page,
            path => {
                let path = self.path_from_root(path);
                let path = percent_decode_str(&path).decode_utf8_lossy();
                site.tree.at(path.strip_suffix("index.html").unwrap_or(&path))?
            }
        };
        let anchor = percent_decode_str(anchor).decode_utf8_lossy();
        // A term that is defined outside the book is still in its glossary.
        let glossary = site.links.glossary.page.filter(|_| anchor.starts_with("term:"));
        let page = [page].into_iter().chain(glossary).find(|&it| plan.chapter_of(it).is_some())?;
        let exists = UNLISTED_ANCHORS.iter().any(|start| anchor.starts_with(start))
            || (path.is_empty() && !anchor.eq_ignore_ascii_case("top"))
            || (!anchor.is_empty()
                && site.tree.pages[page].anchors().iter().any(|it| *it == anchor));
        Some(self.book.id(page, if exists { &anchor } else { "" }))
    }

    /// The address of something that the page shows. None if a PDF would have to fetch it.
    fn source(&mut self, url: &str) -> Option<String> {
        if let Some(id) = url.strip_prefix('#') {
            return Some(format!("#{}{id}", self.id_prefix()));
        }
        if !is_external(url) {
            // A PDF is printed from the disk, where a broken link could reach any file.
            return (self.book.folios.is_none() || self.is_in_site(url))
                .then(|| self.url_from_book(url));
        }
        if self.book.folios.is_none() || url.starts_with("data:") {
            return Some(url.to_owned());
        }
        let page = &self.book.site.tree.pages[self.page];
        let written = page.manuscript.as_ref().map(|text| &text.source);
        let span = written.and_then(|source| {
            source.text.find(url).map(|start| source.span(start..start + url.len()))
        });
        let problem =
            Diagnostic::warning(format!("the PDF leaves out `{url}`: it fetches nothing"));
        let problem = problem.at(span.or_else(|| page.origin.clone()));
        self.problems.push(problem.hint("save the file among the pages, and link to it there"));
        None
    }

    /// A space starts the size that follows an address in a `srcset`.
    fn is_in_site(&self, url: &str) -> bool {
        let address = styles::address_of(self.folder(), url.split(' ').next().unwrap_or_default());
        address.is_some_and(|address| self.book.site.files.contains_key(&address))
    }

    fn url_from_book(&self, url: &str) -> String {
        if url.starts_with('/') {
            url.to_owned()
        } else {
            format!("../{}", self.path_from_root(url))
        }
    }

    fn published_url(&self, url: &str) -> Option<String> {
        let base = self.book.site.config.base_url.as_ref()?.whole()?;
        (!url.starts_with('/')).then(|| format!("{base}{}", self.path_from_root(url)))
    }

    fn path_from_root(&self, url: &str) -> String {
        styles::path_from_root(self.folder(), url)
    }
}

fn level_of(tag: &Tag) -> Option<usize> {
    match tag.name.as_bytes() {
        [b'h' | b'H', digit @ b'1'..=b'6'] => Some(usize::from(digit - b'0')),
        _ => None,
    }
}
