//! The pages that are tools, and what they are given.

use std::collections::BTreeMap;

use serde_json::json;

use super::page::Page;
use super::{Content, Site};
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::Engine;

/// Adds the generated pages that this packet has a use for.
pub fn add_pages(
    pages: &mut Vec<Page>,
    files: &BTreeMap<String, Content>,
    engine: &Engine,
    problems: &mut Vec<Diagnostic>,
) {
    if !engine.rule_names().is_empty() {
        add_route(pages, files, Page::generated("bench/", "Bench", "bench.html"), problems);
    }
}

/// A page of the packet's wins the address, and the generated one moves.
fn add_route(
    pages: &mut Vec<Page>,
    files: &BTreeMap<String, Content>,
    mut route: Page,
    problems: &mut Vec<Diagnostic>,
) {
    let wanted = route.address.clone();
    let is_file = |address: &str| {
        files.contains_key(address.trim_end_matches('/'))
            || files.contains_key(&format!("{address}index.html"))
    };
    let owner = |address: &str| pages.iter().find(|page| page.address == address);
    while owner(&route.address).is_some() || is_file(&route.address) {
        route.address = format!("rulepress-{}", route.address);
    }
    if route.address != wanted {
        let problem = Diagnostic::error(format!(
            "the packet has its own `/{wanted}`, so the generated page moves to `/{}`",
            route.address
        ));
        let origin = owner(&wanted).and_then(|page| page.origin.clone());
        problems.push(
            problem
                .severity(Severity::Warning)
                .at(origin)
                .hint("rename the page to give the address back"),
        );
    }
    pages.push(route);
}

/// The rules, and the published examples that a tool can start from.
pub fn data(site: &Site) -> serde_json::Value {
    let written = site.tree.pages.iter().filter(|page| page.row.is_none());
    let examples = written.flat_map(|page| {
        page.computed.examples().map(move |(shown, example)| {
            let title = shown.title.as_ref().unwrap_or(&page.title);
            json!({"title": title, "rule": example.rule, "input": example.input, "dice": example.dice, "seed": example.seed})
        })
    });
    json!({"rules": site.engine.rule_names(), "examples": examples.collect::<Vec<_>>()})
}
