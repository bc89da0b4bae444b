//! Registries: a page for each row of some data, and a table of them all.

use std::collections::HashMap;
use std::sync::Arc;

use tera::Value;

use super::address::{address_of, slug};
use super::markdown::Manuscript;
use super::page::Page;
use super::theme::Theme;
use crate::layout::map;
use crate::links::LinkWriter;
use crate::packet::{Alias, Config, FrontMatter, Registry};
use crate::rich_text;
use crate::rows::{self, Purpose, filled};
use rulepress_engine::blocks::{Table, heading_from};
use rulepress_engine::{Engine, text_of};
use rulepress_source::diagnostic::{Diagnostic, Span};
use rulepress_source::document::Node;

const PURPOSE: Purpose = Purpose { owner: "registry", each: "page", most: 100_000, id_key: "id" };
const DEFAULT_TEMPLATE: &str = "entry.html";

/// The table on a registry's own page.
#[derive(Debug)]
pub struct Index {
    pub table: Table,
    /// Each row's title and address.
    pub entries: Vec<(String, String)>,
}

/// Adds every registry's pages, and gives each section's index by its address.
pub fn add_rows(
    config: &Config,
    engine: &Engine,
    theme: &Theme,
    pages: &mut Vec<Page>,
    problems: &mut Vec<Diagnostic>,
) -> HashMap<String, Index> {
    let mut indexes = HashMap::new();
    for (number, registry) in config.registry.iter().enumerate() {
        let settings = config.near(&format!("registry.{number}"));
        let section = address_of(&registry.section);
        if indexes.contains_key(&section) {
            problems.push(
                settings
                    .near("section")
                    .error(format!("two registries share the section `{section}`"))
                    .hint("give each its own"),
            );
            continue;
        }
        match read(registry, &settings, engine, theme, problems) {
            Ok((entries, index)) => {
                pages.extend(entries);
                indexes.insert(section, index);
            }
            Err(found) => problems.extend(found),
        }
    }
    indexes
}

fn read(
    registry: &Registry,
    settings: &Node,
    engine: &Engine,
    theme: &Theme,
    problems: &mut Vec<Diagnostic>,
) -> Result<(Vec<Page>, Index), Vec<Diagnostic>> {
    let (rows, name_field) = rows::read(engine, settings, &PURPOSE, problems)?;
    let template = registry.template.as_deref().unwrap_or(DEFAULT_TEMPLATE);
    let asked_at = settings.near("template").span();
    // Each template is parsed once, and a missing one is reported once.
    let mut patterns = HashMap::new();
    if !template.contains('{') {
        patterns.insert(template.to_owned(), Some(pattern(template, &asked_at, theme, problems)?));
    }
    let section = address_of(&registry.section);

    let (mut pages, mut listed) = (Vec::with_capacity(rows.len()), Vec::new());
    for (number, named) in rows.into_iter().enumerate() {
        let (title, origin) = (named.title_in(engine.language()), named.origin);
        let chosen =
            patterns.entry(filled(template, &named.row, slug)).or_insert_with_key(|name| {
                let found = pattern(name, &asked_at, theme, problems);
                let in_row =
                    |problem: Diagnostic| problem.also(origin.clone(), "this row asks for it");
                found.map_err(|problem| problems.push(in_row(problem))).ok()
            });
        let Some((front, manuscript)) = chosen else { continue };
        // The address that it had before a namesake came leads to the first of them.
        let plain = named.qualifier.map(|_| format!("/{section}{}/", slug(&named.name)));
        let aliases =
            plain.map(|path| Alias { path, span: None, foreign: true }).into_iter().collect();
        let (title, weight) = (Some(title), Some(number as f64));
        pages.push(Page {
            address: format!("{section}{}/", named.slug),
            name: named.id,
            origin,
            front: FrontMatter { title, weight, aliases, ..front.clone() },
            manuscript: manuscript.clone(),
            row: Some(named.row.value.clone()),
            row_expression: (manuscript.as_ref().filter(|text| !text.calls.is_empty()))
                .map(|_| crate::expressions::for_row(&settings.near("rows"), &named.row)),
            ..Page::default()
        });
        listed.push(named.row);
    }
    let mut table = Table::of_rows(engine, settings, &listed)?;
    // The index leads with each row's name as a link, so a column of names would repeat it.
    table.retain_columns(|column| {
        !column.shows_key() && !name_field.as_ref().is_some_and(|field| column.shows(field))
    });
    let entries = pages
        .iter()
        .map(|page| (page.front.title.clone().unwrap_or_default(), page.address.clone()))
        .collect();
    Ok((pages, Index { table, entries }))
}

/// What the pages of one template share: a Markdown file's front matter and text, or a layout.
fn pattern(
    name: &str,
    asked_at: &Option<Span>,
    theme: &Theme,
    problems: &mut Vec<Diagnostic>,
) -> Result<(FrontMatter, Option<Arc<Manuscript>>), Diagnostic> {
    let name = name.trim_start_matches("templates/");
    let source = theme.source(name, asked_at.clone())?;
    if !name.ends_with(".md") {
        let template = Some((name.to_owned(), None));
        return Ok((FrontMatter { template, ..FrontMatter::default() }, None));
    }
    let (front, start) = FrontMatter::read(source, problems);
    Ok((
        FrontMatter { aliases: Vec::new(), ..front },
        Some(Arc::new(Manuscript::parse(source, start, &theme.language, problems))),
    ))
}

/// A row's fields with their headings, for a layout that shows them all.
pub fn fields(page: &Page, engine: &Engine, links: &mut LinkWriter) -> Vec<Value> {
    let fields = page.row.iter().filter_map(|row| row.as_object()).flatten();
    let as_typed = page.row.as_ref().map(|row| engine.as_typed(row)).unwrap_or_default();
    let text = |name: &String, value| {
        let typed = as_typed.iter().find(|(field, _)| field == name);
        typed.map_or_else(|| text_of(value), |(_, text)| text.clone())
    };
    let shown = fields.map(|(name, value)| (name, text(name, value))).filter(|(name, text)| {
        !text.is_empty()
            && ![&page.title, &page.name].contains(&text)
            && page.original_title.as_ref() != Some(text)
            && !name.eq_ignore_ascii_case("id")
    });
    let field = |(name, text): (&String, String)| {
        let mut html = String::new();
        rich_text::put_value(&mut html, &text, "", page.origin.as_ref(), links);
        let (heading, html) = (heading_from(name).into(), Value::safe_string(&html));
        map([("heading", heading), ("text", text.into()), ("html", html)])
    };
    shown.map(field).collect()
}
