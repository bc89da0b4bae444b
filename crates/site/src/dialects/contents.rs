//! The list of pages that another tool keeps, and the book that it makes of them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::{mdbook, mkdocs};
use crate::address::{address_of, at_and_above, parent_of, slug, split_folder};
use crate::links::{join, page_address};
use crate::packet::{Alias, CONTENT, Draft, FrontMatter, about_file};
use crate::page::Page;
use rulepress_source::diagnostic::{Diagnostic, Format, Severity, Span};
use rulepress_source::document::Node;

/// The addresses that a heading of the list must leave to the site's own pages.
const GENERATED: [&str; 7] =
    ["print/", "glossary/", "decks/", "bench/", "play/", "battle/", "workshop/"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    MdBook,
    MkDocs,
}

#[derive(Clone, Debug)]
pub struct Contents {
    pub tool: Tool,
    /// The folder of its pages.
    pub folder: String,
    pub title: Option<String>,
    pub description: Option<String>,
    pub language: Option<String>,
    /// In reading order.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub title: String,
    /// From that folder. None for a heading over other entries.
    pub path: Option<String>,
    pub depth: usize,
    pub span: Option<Span>,
}

/// For a tool whose pages, or whose list of them, aren't where its `setting` says.
pub(super) fn not_found(path: &str, setting: &Node) -> Diagnostic {
    Diagnostic::warning(format!("there is no `{path}`, so this file is ignored"))
        .at(setting.span())
        .hint("correct the path: until then, every page in the packet is published")
}

impl Contents {
    /// That of the tool whose settings lie at the root, unless the packet has `content/`.
    pub fn read(root: &Path, problems: &mut Vec<Diagnostic>) -> Option<Self> {
        let has = |name: &&str| root.join(name).is_file();
        let read = match mkdocs::CONFIGS.into_iter().find(has) {
            _ if root.join(CONTENT).is_dir() => return None,
            _ if has(&mdbook::CONFIG) => mdbook::contents(root),
            Some(name) => mkdocs::contents(root, name).map(Some),
            None => return None,
        };
        read.map_err(|problem| problems.push(problem.advice())).ok().flatten()
    }

    /// The first release took the whole packet as its content, so a page had its folder in its address.
    fn old_address(&self, address: &str) -> Alias {
        Alias { path: format!("/{}{address}", address_of(&self.folder)), span: None, foreign: true }
    }

    fn holds(&self, page: &Page) -> bool {
        let file = page.origin.as_ref().map_or("", |origin| &origin.source.path);
        self.folder.is_empty()
            || file.strip_prefix(&self.folder).is_some_and(|it| it.starts_with('/'))
    }

    /// Gives pages, which have their addresses, the order, nesting and titles of the list.
    pub fn arrange(&self, pages: &mut Vec<Page>, format: Format, problems: &mut Vec<Diagnostic>) {
        if self.tool == Tool::MdBook {
            pages.retain(|page| !self.holds(page) || page.path.as_deref() != Some(mdbook::SUMMARY));
        }
        let own_addresses: HashSet<String> =
            pages.iter().filter(|it| self.holds(it)).map(|it| it.address.clone()).collect();
        self.move_outsiders(pages, &own_addresses, problems);
        let listed = self.put_in_order(pages, problems);
        if listed.is_empty() && self.tool == Tool::MdBook && format >= Format::Two {
            let summary = join(&self.folder, mdbook::SUMMARY).unwrap_or_default();
            let problem = about_file(&summary, "this lists no page, so none is published");
            let hint = "give each a line such as `- [Setup](setup.md)`";
            problems.push(problem.severity(Severity::Warning).hint(hint));
        }
        match format >= Format::Two {
            true => self.hide_unlisted(pages, &listed),
            false => self.keep_old_addresses(pages, &own_addresses),
        }
    }

    /// Moves each page from outside the tool's folder whose address is one of `own_addresses`.
    fn move_outsiders(
        &self,
        pages: &mut [Page],
        own_addresses: &HashSet<String>,
        problems: &mut Vec<Diagnostic>,
    ) {
        for page in pages.iter_mut().filter(|page| !self.holds(page)) {
            if own_addresses.contains(&page.address) {
                let old = std::mem::replace(
                    &mut page.address,
                    address_of(&format!("outside/{}", page.path.as_deref().unwrap_or_default())),
                );
                let problem = format!(
                    "a page of `{}/` now has the address `/{old}`, so this one moves to `/{}`",
                    self.folder, page.address
                );
                let hint = format!("with `format = 2`, only `{}/` is published", self.folder);
                problems
                    .push(Diagnostic::warning(problem).at(page.origin.clone()).hint(hint).advice());
            }
        }
    }

    /// Adds a page for each heading of the list, and gives the places of all that it lists.
    fn put_in_order(
        &self,
        pages: &mut Vec<Page>,
        problems: &mut Vec<Diagnostic>,
    ) -> HashSet<usize> {
        let mut taken: HashSet<String> = pages.iter().map(|it| it.address.clone()).collect();
        taken.extend(GENERATED.map(str::to_owned));
        let by_path: HashMap<String, usize> = (pages.iter().enumerate())
            .filter(|(_, page)| self.holds(page))
            .filter_map(|(place, page)| Some((page.path.as_ref()?.to_lowercase(), place)))
            .collect();
        let find = |entry: &Entry| {
            let path = join("", entry.path.as_deref()?.split('#').next()?)?;
            by_path.get(&path.to_lowercase()).copied()
        };
        let (mut above, mut listed) = (Vec::<(usize, String)>::new(), HashSet::new());
        for (number, entry) in self.entries.iter().enumerate() {
            let below = self.entries[number + 1..].iter().take_while(|it| it.depth > entry.depth);
            let below: Vec<usize> =
                below.filter_map(find).filter(|&it| pages[it].front.draft == Draft::No).collect();
            above.retain(|(depth, _)| *depth < entry.depth);
            let place = match (find(entry), &entry.path) {
                (Some(place), _) => place,
                (_, Some(path)) => {
                    let problem = Diagnostic::warning(format!("there is no page `{path}`"));
                    let hint = format!("write it in `{}/`, or take it off this list", self.folder);
                    problems.push(problem.at(entry.span.clone()).hint(hint).advice());
                    continue;
                }
                _ if below.is_empty() => continue,
                _ => {
                    let folder = parent_of(&pages[below[0]].address).filter(|folder| {
                        below.iter().all(|&it| pages[it].address.starts_with(folder))
                    });
                    let named = (1..).map(|count| match count {
                        1 => format!("{}/", slug(&entry.title)),
                        _ => format!("{}-{count}/", slug(&entry.title)),
                    });
                    let mut addresses = folder.map(str::to_owned).into_iter().chain(named);
                    let address = addresses.find(|it| !it.is_empty() && taken.insert(it.clone()));
                    let (address, name) = (address.unwrap_or_default(), entry.title.clone());
                    pages.push(Page { address, name, ..Page::default() });
                    pages.len() - 1
                }
            };
            if !listed.insert(place) {
                continue;
            }
            let Page { address, front, listed_under, .. } = &mut pages[place];
            let FrontMatter { title, weight, .. } = front;
            *weight = Some(number as f64);
            // The home page's title is the book's, and its entry only says "Home".
            if !address.is_empty() {
                *title = title.take().or(Some(entry.title.clone()).filter(|it| !it.is_empty()));
                *listed_under = Some(above.last().map(|(_, it)| it.clone()).unwrap_or_default());
            }
            above.push((entry.depth, address.clone()));
        }
        listed
    }

    fn hide_unlisted(&self, pages: &mut [Page], listed: &HashSet<usize>) {
        for (place, page) in pages.iter_mut().enumerate().filter(|(_, page)| self.holds(page)) {
            let is_fragment =
                page.path.as_deref().is_some_and(|it| split_folder(it).1.starts_with('_'));
            let is_unwanted =
                !listed.contains(&place) && (self.tool == Tool::MdBook || is_fragment);
            if is_unwanted && page.front.draft == Draft::No {
                page.front.draft = Draft::Unlisted;
            }
        }
    }

    fn keep_old_addresses(&self, pages: &mut [Page], own_addresses: &HashSet<String>) {
        let mut folders = HashSet::new();
        for page in pages.iter_mut().filter(|page| !self.folder.is_empty() && self.holds(page)) {
            let own = page_address(page.path.as_deref().unwrap_or_default());
            // A folder that had a listing now leads to the first of its pages.
            let unpaged = at_and_above(&page.address)
                .skip(1)
                .filter(|it| !own_addresses.contains(*it) && folders.insert(it.to_string()));
            let olds = [own.as_str(), &page.address].into_iter().chain(unpaged);
            let aliases: Vec<_> = olds.map(|address| self.old_address(address)).collect();
            page.front.aliases.extend(aliases);
            page.has_moved = true;
        }
        if let Some(first) = pages.first_mut().filter(|_| self.tool == Tool::MdBook) {
            first.front.aliases.push(self.old_address("summary/"));
        }
    }
}
