//! Drafts: the pages that a site leaves out, with their sections and their own files.

mod own_files;

use std::collections::HashSet;
use std::sync::Arc;

use crate::address::{address_of, at_and_above, file_address, slug, split_folder};
use crate::links::page_address;
use crate::markdown::Manuscript;
use crate::packet::{Draft, Packet};
use crate::page::Page;
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::Data;

/// Jekyll's folder for drafts.
const FOLDER: &str = "_drafts";

/// What was left out, so that a link to it can be explained.
#[derive(Debug, Default)]
pub struct Drafts {
    /// The addresses below which nothing is published.
    sections: HashSet<String>,
    marked: Names,
    /// What the first release published all the same, so that a link to it is only advice.
    once_published: Names,
}

/// All that a link may call some pages.
#[derive(Debug, Default)]
struct Names {
    addresses: HashSet<String>,
    /// File names, titles, aliases and terms, as slugs.
    slugs: HashSet<String>,
}

impl Drafts {
    /// Takes the drafts out of `pages`, which have their addresses, and out of the packet their
    /// files. With `keeps_them`, it only marks each as a draft.
    pub fn set_aside(
        pages: &mut Vec<Page>,
        packet: &mut Packet,
        data: &Data,
        keeps_them: bool,
    ) -> Self {
        let mut drafts = Self::mark(pages);
        if keeps_them {
            return Self::default();
        }

        let mut hidden: Vec<Page> = pages.extract_if(.., |page| is_draft(&&*page)).collect();
        hidden.iter().for_each(|page| drafts.add(page));
        hidden.extend(packet.replaced.drain(..).map(|file| {
            let text =
                Manuscript::parse(&file.source, file.start, &Arc::default(), &mut Vec::new());
            Page::written(file, text.into(), &mut Vec::new())
        }));
        let is_in_draft = |name: &str| drafts.holds(name, &address_of(split_folder(name).0));
        let own_files = own_files::find(&hidden, pages, packet, data, is_in_draft);
        let files = std::mem::take(&mut packet.files).into_iter().enumerate();
        for (place, file) in files {
            match own_files.contains(&place) {
                true => drafts.add_file(&file_address(file.inner_name())),
                false => packet.files.push(file),
            }
        }
        drafts
    }

    /// Marks as a draft each page that is in a draft section.
    pub fn mark(pages: &mut [Page]) -> Self {
        let mut drafts = Self::default();
        // The home page heads the whole book, which is no section.
        let heads = pages.iter().filter(is_draft).filter(|page| !page.address.is_empty());
        let heads = heads.filter(|page| page.front.draft != Draft::Unlisted);
        drafts.sections = heads.map(|page| page.address.clone()).collect();
        for page in pages.iter().filter(|page| !is_draft(page)) {
            // A draft of a page may stand beside the published one.
            drafts.sections.remove(&page.address);
        }
        for page in pages.iter_mut().filter(|page| page.front.draft == Draft::No) {
            if drafts.holds(page.path.as_deref().unwrap_or_default(), &page.address) {
                page.front.draft = Draft::Implied;
            }
        }
        drafts
    }

    /// Takes out the pages that a registry has made in a draft section.
    pub fn set_rows_aside(&mut self, pages: &mut Vec<Page>) {
        let is_hidden = |page: &mut Page| page.row.is_some() && self.holds("", &page.address);
        let hidden: Vec<Page> = pages.extract_if(.., is_hidden).collect();
        hidden.iter().for_each(|page| self.add(page));
    }

    /// Whether what is written at `path`, and has this address, is in a draft section.
    fn holds(&self, path: &str, address: &str) -> bool {
        split_folder(path).0.split('/').any(|folder| folder.eq_ignore_ascii_case(FOLDER))
            || (!self.sections.is_empty()
                && at_and_above(address).any(|it| self.sections.contains(it)))
    }

    fn add(&mut self, page: &Page) {
        let is_marked = page.front.draft == Draft::Marked && page.row.is_none();
        let names = if is_marked { &mut self.marked } else { &mut self.once_published };
        let aliases = page.front.aliases.iter().map(|alias| &alias.path);
        names.addresses.extend(aliases.clone().map(|alias| page_address(alias)));
        names.addresses.insert(page.address.clone());
        names.addresses.extend(page.path.as_deref().map(page_address));
        let text = page.manuscript.as_ref();
        let terms = text.iter().flat_map(|text| &text.definitions).map(|term| &term.name);
        let heading =
            text.and_then(|text| Some(text.heading_text(text.headings.first()?, &page.computed)));
        let titles = page.front.title.iter().chain(&heading);
        let all = aliases.chain(terms).chain(titles).chain([&page.name]);
        names.slugs.extend(all.map(|name| slug(name)));
        // Each folder above a published page had a page of its own.
        for folder in at_and_above(&page.address).skip(1).filter(|_| !is_marked) {
            names.slugs.insert(slug(split_folder(folder.trim_end_matches('/')).1));
            names.addresses.insert(folder.to_owned());
        }
    }

    fn add_file(&mut self, address: &str) {
        self.once_published.addresses.insert(page_address(address));
        self.once_published.slugs.insert(slug(split_folder(address).1));
    }

    /// How a generated page at this address would be a draft, if it would.
    pub fn hides(&self, address: &str) -> Draft {
        if self.holds("", address) { Draft::Implied } else { Draft::No }
    }

    /// How the page or file at one of these paths is a draft, if it is.
    pub fn at(&self, paths: impl Iterator<Item = String>) -> Draft {
        let addresses: Vec<String> = paths.map(|path| page_address(&path)).collect();
        self.find(|names| addresses.iter().any(|address| names.addresses.contains(address)))
    }

    /// The same for what a wiki link names.
    pub fn named(&self, name: &str) -> Draft {
        let last = page_address(split_folder(name).1);
        let slugs = [&slug(name), last.trim_end_matches('/')];
        self.find(|names| slugs.iter().any(|slug| names.slugs.contains(*slug)))
    }

    fn find(&self, has_it: impl Fn(&Names) -> bool) -> Draft {
        match (has_it(&self.once_published), has_it(&self.marked)) {
            (true, _) => Draft::Implied,
            (_, true) => Draft::Marked,
            _ => Draft::No,
        }
    }
}

impl Draft {
    /// Finishes the complaint about a link to this. `hint` is for one that leads to no draft.
    pub(crate) fn explain(self, problem: Diagnostic, hint: impl Into<String>) -> Diagnostic {
        match self {
            Self::No => problem.hint(hint),
            Self::Marked => problem.hint("that page is a draft: publish it, or remove the link"),
            Self::Implied | Self::Unlisted => problem
                .hint("that is a draft, belongs to one, or is not listed: publish it, or remove the link")
                .advice(),
        }
    }
}

fn is_draft(page: &&Page) -> bool {
    page.front.draft != Draft::No
}
