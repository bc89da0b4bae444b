//! The print edition: the packet's pages, bound as one book in one file.

mod chapter;
mod contents;
mod index;
mod own_template;
mod plan;
mod rebind;
mod sheet;
mod shrunk;
mod styles;

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use serde_json::json;
use tera::Value;

use super::address::{encode, slug};
use super::tree::Tree;
use super::volumes::Sink;
use super::{Content, Site, layout, routes};
use crate::html::tags;
use crate::packet::{Config, Length, MAX_TEXT_BYTES, Paper};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::markup::put;

pub use plan::Plan;
use sheet::Sheet;

const ADDRESS: &str = "print/";
const TEMPLATE: &str = "print/book.html";
const CARD_FITTER: &str = "site-assets/cards/fit.js";
/// Stands in the template's output where the chapters go. No source holds a NUL.
const CHAPTERS: &str = "\0";
/// A longer book is handed on in parts of this many chapters, so that it is never held whole.
const CHAPTERS_AT_ONCE: usize = 256;

/// The number of the printed page that each of the book's ids is on.
pub type Folios = HashMap<String, u32>;

/// One rendering of the book.
struct Binding<'a> {
    site: &'a Site,
    plan: &'a Plan,
    sheet: &'a Sheet,
    /// Only for a PDF. Empty until the book has been laid out once.
    folios: Option<&'a Folios>,
    /// All that stands around the chapters, and the addresses of the style sheets that it links to.
    frame: String,
    sheets: Vec<String>,
}

/// The print edition as a PDF is made from it: with page numbers, and nothing to fetch.
pub struct BookForPdf {
    pub html: String,
    pub sheet: Sheet,
}

/// Where the book goes, unless the config names no sections for it.
pub fn address(
    config: &Config,
    tree: &Tree,
    files: &BTreeMap<String, Content>,
    problems: &mut Vec<Diagnostic>,
) -> Option<String> {
    let is_wanted = config.print.sections.as_ref().is_none_or(|named| !named.is_empty());
    is_wanted.then(|| routes::free_address(ADDRESS, &tree.pages, files, problems))
}

pub fn holds(site: &Site, address: &str) -> bool {
    site.print
        .as_ref()
        .is_some_and(|plan| address.strip_suffix("index.html") == Some(&plan.address))
}

pub fn render(site: &Site, sink: Sink) -> Vec<Diagnostic> {
    let Some(plan) = &site.print else { return Vec::new() };
    let file = plan.file();
    let mut is_begun = false;
    Binding::new(site, plan, &plan.sheet, None).write(|part| {
        sink(&file, if is_begun { Content::More(part) } else { Content::Text(part) });
        is_begun = true;
    })
}

impl Site {
    /// The address of the print edition's file, unless the config turns it off.
    pub fn book_file(&self) -> Option<String> {
        self.print.as_ref().map(Plan::file)
    }

    /// What the PDF is called if nobody says.
    pub fn pdf_name(&self) -> String {
        let name: String = slug(self.book_title()).chars().take(60).collect();
        let name = if name == "-" { "rulebook" } else { name.trim_end_matches('-') };
        match self.folder().strip_suffix('/') {
            Some(language) => format!("{name}-{language}.pdf"),
            None => format!("{name}.pdf"),
        }
    }

    fn book_title(&self) -> &str {
        layout::title(&self.config, &self.tree.pages[0])
    }

    /// `paper` and `bleed` stand in for the config's.
    pub fn book_for_pdf(
        &self,
        paper: Option<&Paper>,
        bleed: Option<Length>,
        folios: &Folios,
        problems: &mut Vec<Diagnostic>,
    ) -> BookForPdf {
        let print = &self.config.print;
        let (paper, bleed) = (paper.unwrap_or(&print.paper), bleed.unwrap_or(print.bleed));
        let sheet = Sheet::new(&self.config, paper.clone(), bleed.0, problems);
        let mut html = String::new();
        if let Some(plan) = &self.print {
            let binding = Binding::new(self, plan, &sheet, Some(folios));
            problems.extend(binding.write(|part| html += &part));
        }
        BookForPdf { html, sheet }
    }
}

impl<'a> Binding<'a> {
    fn new(site: &'a Site, plan: &'a Plan, sheet: &'a Sheet, folios: Option<&'a Folios>) -> Self {
        Self { site, plan, sheet, folios, frame: String::new(), sheets: Vec::new() }
    }

    /// Faults in the pages themselves are left for their own rendering to report.
    fn write(mut self, mut take: impl FnMut(String)) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        let address = &self.plan.address;
        self.frame = self.frame(&mut problems);
        self.sheets =
            tags::all(&self.frame).filter_map(|it| styles::linked(&it, address)).collect();
        let frame = match self.folios {
            Some(_) => styles::written_in(self.site, &self.frame, address),
            None => self.frame.clone(),
        };
        let (front, back) = frame.split_once(CHAPTERS).unwrap_or((&frame, ""));
        let mut part = front.to_owned();
        for (number, chapters) in self.plan.chapters.chunks(CHAPTERS_AT_ONCE).enumerate() {
            if number > 0 {
                take(std::mem::take(&mut part));
            }
            let written: Vec<_> = chapters.par_iter().map(|it| chapter::html(&self, it)).collect();
            part.reserve(written.iter().map(|(html, _)| html.len()).sum::<usize>() + back.len());
            for (html, found) in written {
                part += &html;
                problems.extend(found);
            }
        }
        take(part + back);
        problems
    }

    /// The cover, the contents and all else around the chapters.
    fn frame(&self, problems: &mut Vec<Diagnostic>) -> String {
        let title = self.site.config.words().say("Print edition", &[]);
        let mut context = layout::bare_context(self.site, "../", &title, &self.plan.address);
        let facts = json!({
            "paper": self.sheet.paper.name.to_lowercase(),
            "paper_name": self.sheet.paper.name,
            "columns": self.sheet.columns,
            "cover_layout": self.plan.cover.as_ref().map(|_| self.site.config.print.cover_layout),
            "is_pdf": self.folios.is_some(),
            "is_numbered": self.folios.is_some_and(|folios| !folios.is_empty()),
        });
        context.insert("book", &facts);
        for (name, html) in [
            ("cover", chapter::cover(self, problems)),
            ("contents", contents::of_book(self)),
            ("page_styles", contents::page_styles(self)),
            ("card_fitter", self.card_fitter().unwrap_or_default()),
            ("chapters", CHAPTERS.to_owned()),
        ] {
            context.insert_value(name, Value::safe_string(&html));
        }
        let rendered = self.site.theme.render(TEMPLATE, &context);
        rendered.map_err(|problem| problems.push(problem)).unwrap_or_default()
    }

    /// The module that fits a card's text. A PDF is printed from a file, which can't import one.
    fn card_fitter(&self) -> Option<String> {
        let code = self.folios.and(styles::file_text(self.site, CARD_FITTER, MAX_TEXT_BYTES))?;
        Some(code.replace("</", "<\\/"))
    }

    /// What an anchor of a page is called in the book. With no anchor, the page's start.
    fn id(&self, page: usize, anchor: &str) -> String {
        format!("/{}{anchor}", self.site.tree.pages[page].address)
    }

    fn folio(&self, id: &str) -> Option<u32> {
        self.folios?.get(id).copied()
    }

    /// The attributes of a link to an id, which shows that id's page number once it is known.
    fn put_reference(&self, html: &mut String, id: &str) {
        put!(html, " href=\"#{}\" data-page=\"", encode(id));
        if let Some(folio) = self.folio(id) {
            put!(html, "{folio}");
        }
        html.push('"');
    }
}
