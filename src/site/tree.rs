//! Giving each page its address, and arranging the pages as a book.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use super::address::{address_of, natural_order, parent_of, split_folder};
use super::page::Page;
use crate::diagnostic::Diagnostic;

/// The pages in reading order, each section's page before its children. The home page is first.
#[derive(Debug)]
pub struct Tree {
    pub pages: Vec<Page>,
    by_address: HashMap<String, usize>,
}

/// Gives written pages their addresses. A README is its folder's page unless another claims that.
pub fn address_pages(pages: &mut [Page]) {
    let is_readme = |page: &Page| page.name.eq_ignore_ascii_case("readme");
    let place = |page: &mut Page, is_folder_page: bool| {
        let path = page.path.clone().unwrap_or_default();
        let folder = split_folder(&path).0;
        if is_folder_page {
            page.name = split_folder(folder).1.to_owned();
            page.address = address_of(folder);
        } else {
            page.address = address_of(&format!("{folder}/{}", page.name));
        }
    };
    let (readmes, others): (Vec<&mut Page>, Vec<&mut Page>) =
        pages.iter_mut().partition(|page| is_readme(page));
    let mut taken = HashSet::new();
    for page in others {
        place(page, ["index", "_index"].iter().any(|name| page.name.eq_ignore_ascii_case(name)));
        taken.insert(&page.address);
    }
    for page in readmes {
        let folder = address_of(split_folder(page.path.as_deref().unwrap_or_default()).0);
        place(page, !taken.contains(&folder));
    }
}

/// Drops each page whose address is taken, and adds a listing for each folder with no page.
pub fn complete(pages: Vec<Page>, problems: &mut Vec<Diagnostic>) -> Vec<Page> {
    let mut kept: Vec<Page> = Vec::with_capacity(pages.len());
    let mut by_address: HashMap<String, usize> = HashMap::new();
    for page in pages {
        match by_address.get(&page.address) {
            Some(&first) => problems.push(clash(&kept[first], &page)),
            None => {
                by_address.insert(page.address.clone(), kept.len());
                kept.push(page);
            }
        }
    }
    for index in 0..kept.len() {
        let (address, path) = (kept[index].address.clone(), kept[index].path.clone());
        let mut section = address.as_str();
        while let Some(parent) =
            parent_of(section).filter(|parent| !by_address.contains_key(*parent))
        {
            // The folder's name as it was typed makes a better title than its address.
            let depth = parent.matches('/').count().checked_sub(1);
            let name =
                depth.and_then(|depth| path.as_deref().unwrap_or(parent).split('/').nth(depth));
            by_address.insert(parent.to_owned(), kept.len());
            kept.push(Page {
                address: parent.to_owned(),
                name: name.unwrap_or_default().to_owned(),
                ..Page::default()
            });
            section = parent;
        }
    }
    if !by_address.contains_key("") {
        kept.push(Page::default());
    }
    kept
}

fn clash(first: &Page, second: &Page) -> Diagnostic {
    let (a, b) = (first.described(), second.described());
    Diagnostic::error(format!("{a} and {b} would both be published at `/{}`", first.address))
        .at(second.origin.clone())
        .also(first.origin.clone(), "the other is here")
        .hint("rename one of them: addresses ignore letter case and punctuation")
}

impl Tree {
    /// Arranges pages that `complete` has passed.
    pub fn arrange(mut pages: Vec<Page>) -> Self {
        pages.sort_by(sibling_order);
        let mut children: HashMap<String, Vec<Page>> = HashMap::new();
        let mut pending = Vec::new();
        let count = pages.len();
        for page in pages {
            match parent_of(&page.address) {
                Some(parent) => children.entry(parent.to_owned()).or_default().push(page),
                None => pending.push(page),
            }
        }
        let mut tree =
            Self { pages: Vec::with_capacity(count), by_address: HashMap::with_capacity(count) };
        while let Some(mut page) = pending.pop() {
            let index = tree.pages.len();
            let below = children.remove(&page.address).unwrap_or_default().into_iter().rev();
            pending.extend(below.map(|child| Page { parent: Some(index), ..child }));
            if let Some(parent) = page.parent.filter(|_| !page.unlisted) {
                page.rank = tree.pages[parent].children.len();
                tree.pages[parent].children.push(index);
            }
            tree.by_address.insert(page.address.clone(), index);
            tree.pages.push(page);
        }
        tree
    }

    pub fn at(&self, address: &str) -> Option<usize> {
        self.by_address.get(address).copied()
    }

    /// The way from the home page down to a page, both included.
    pub fn trail(&self, index: usize) -> Vec<usize> {
        let mut trail: Vec<usize> =
            std::iter::successors(Some(index), |&index| self.pages[index].parent).collect();
        trail.reverse();
        trail
    }

    /// The pages before and after one, in reading order.
    pub fn neighbors(&self, index: usize) -> (Option<&Page>, Option<&Page>) {
        let listed = |page: &&Page| !page.unlisted;
        if self.pages[index].unlisted {
            return (None, None);
        }
        (self.pages[..index].iter().rfind(listed), self.pages[index + 1..].iter().find(listed))
    }
}

/// By weight, those with none last; then by name.
fn sibling_order(a: &Page, b: &Page) -> Ordering {
    let weight = |page: &Page| page.front.weight.unwrap_or(f64::INFINITY);
    weight(a).total_cmp(&weight(b)).then_with(|| natural_order(&a.name, &b.name))
}
