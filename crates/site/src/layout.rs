//! What templates are given, and rendering a page through one.

use std::collections::BTreeMap;

use serde_json::json;
use tera::{Context, Value};

use super::address::encode;
use super::links::{LinkWriter, Links};
use super::markdown::is_external;
use super::page::Page;
use super::theme::{self, Theme};
use super::tree::Tree;
use super::{Content, Site, article, custom_dice, decks, evidence, navigation, rich_text, tools};
use crate::html::script_json;
use crate::packet::{ASSETS, Config, Draft};
use rulepress_engine::Engine;
use rulepress_source::diagnostic::Diagnostic;

/// With more top-level sections than this, the header leaves them all to the sidebar.
const MOST_HEADER_SECTIONS: usize = 6;

/// Gives every template `site` and `data`.
pub fn share(
    theme: &mut Theme,
    config: &Config,
    engine: &Engine,
    tree: &Tree,
    links: &Links,
    files: &BTreeMap<String, Content>,
    problems: &mut Vec<Diagnostic>,
) {
    let own_icon = ["svg", "png", "ico"]
        .into_iter()
        .map(|kind| format!("{ASSETS}/favicon.{kind}"))
        .find(|name| matches!(files.get(name), Some(Content::Copy(_))));
    let styles = config.games.chosen.into_iter().flat_map(|game| game.info().page_styles);
    let styles = styles.copied().chain(decks::styles(&links.decks, &links.rich_text));
    let has_dice = files.contains_key(&format!("{ASSETS}/{}", custom_dice::STYLE));
    let styles = styles.chain(has_dice.then_some(custom_dice::STYLE));
    let site = json!({
        "title": title(config, &tree.pages[0]),
        "description": config.description,
        "language": language(config),
        "direction": crate::language::direction(language(config)),
        "base_url": config.base_url.as_ref().and_then(|base| base.whole()),
        "game": config.games.chosen_name(),
        "styles": styles.map(|style| format!("{ASSETS}/{style}")).collect::<Vec<_>>(),
        "has_decks": !links.decks.all.is_empty(),
        "extra": config.extra,
        "header": header(config, tree, links, problems),
        "colors": theme::colors(config),
        "icon": own_icon.unwrap_or_else(|| format!("{ASSETS}/favicon.svg")),
        "has_custom_css": files.contains_key(&format!("{ASSETS}/custom.css")),
    });
    theme.share("site", Value::from_serializable(&site));
    let data: BTreeMap<&String, &serde_json::Value> =
        engine.data().iter().map(|(name, document)| (name, document.value())).collect();
    theme.share("data", Value::from_serializable(&data));
}

pub fn language(config: &Config) -> &str {
    config.language.as_deref().unwrap_or("en")
}

/// Never the folder's name: the same packet must give the same bytes wherever it stands.
pub fn title<'a>(config: &'a Config, home: &'a Page) -> &'a str {
    let is_generic = ["home", "index", "readme", "contents"]
        .iter()
        .any(|word| home.title.eq_ignore_ascii_case(word));
    config.title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or(if is_generic {
        config.words().text_for("Rulebook").unwrap_or("Rulebook")
    } else {
        &home.title
    })
}

fn header(
    config: &Config,
    tree: &Tree,
    links: &Links,
    problems: &mut Vec<Diagnostic>,
) -> Vec<serde_json::Value> {
    let entry = |title: &str, url: &str| json!({"title": title, "address": url.trim_start_matches("./"), "external": is_external(url)});
    let Some(listed) = &config.navigation else {
        let top = tree.pages.iter().filter(|page| page.parent == Some(0));
        let (tools, pages): (Vec<&Page>, Vec<&Page>) = top.partition(|page| page.unlisted);
        let mut sections: Vec<&Page> =
            pages.into_iter().filter(|page| !page.children.is_empty()).collect();
        if sections.len() > MOST_HEADER_SECTIONS {
            sections.clear();
        }
        return sections
            .iter()
            .chain(&tools)
            .map(|page| entry(&page.title, &encode(&page.address)))
            .collect();
    };
    let mut writer = LinkWriter::new(links, tree, 0);
    let entries = listed.iter().enumerate().map(|(index, link)| {
        entry(
            crate::language::cells::shown(config.words(), &link.title),
            &writer.resolve(&link.url, || config.near(&format!("navigation.{index}.url")).span()),
        )
    });
    let entries = entries.collect();
    problems.append(&mut writer.problems);
    entries
}

pub fn page(site: &Site, index: usize, problems: &mut Vec<Diagnostic>) -> String {
    let (tree, page) = (&site.tree, &site.tree.pages[index]);
    let mut links = LinkWriter::new(&site.links, tree, index);
    let content = article::html(&site.theme, page, &mut links);
    let listing = article::index_table(&site.theme, page, &mut links);
    let fields = super::registry::fields(page, &site.engine, &mut links);
    let trail = tree.trail(index);
    let (previous, next) = tree.neighbors(index);
    let brief = |page: &Page| brief(page, &links);
    let children = page
        .children
        .iter()
        .map(|&child| &tree.pages[child])
        .filter(|child| child.row.is_none() || page.index.is_none())
        .filter(|child| child.report.is_none() || page.address != evidence::INDEX);
    let navigation = map([
        (
            "sidebar",
            Value::safe_string(&navigation::sidebar(
                tree,
                if page.unlisted { &[0] } else { &trail },
                &links,
            )),
        ),
        ("outline", Value::safe_string(&navigation::outline(page))),
        (
            "breadcrumbs",
            trail[..trail.len() - 1]
                .iter()
                .map(|&above| brief(&tree.pages[above]))
                .collect::<Vec<_>>()
                .into(),
        ),
        ("previous", previous.map(brief).into()),
        ("next", next.map(brief).into()),
        ("languages", Value::from_serializable(&site.other_languages(&links.root, &page.address))),
    ]);
    let (report, reports) = evidence::context(tree, page, site.config.words());
    let about = map([
        ("report", Value::from_serializable(&report)),
        ("reports", Value::from_serializable(&reports)),
        ("title", page.title.as_str().into()),
        ("address", encode(&page.address).into()),
        ("description", page.front.description.as_deref().into()),
        ("date", page.front.date.as_deref().into()),
        ("draft", (page.front.draft != Draft::No).into()),
        (
            "untranslated",
            site.config.original_language.as_deref().filter(|_| page.is_untranslated).into(),
        ),
        ("extra", Value::from_serializable(&page.front.extra)),
        ("row", Value::from_serializable(&page.row)),
        ("fields", fields.into()),
        ("card", Value::safe_string(&decks::of_page(page, &links))),
        ("content", Value::safe_string(&content)),
        ("shows_title", page.shows_title().into()),
        ("index", Value::safe_string(&listing)),
        ("children", children.map(brief).collect::<Vec<_>>().into()),
    ]);
    let mut context = context(&links.root, about, navigation);
    if page.unlisted && site.sheets_address() != Some(&page.address) {
        context.insert_value(
            "tool",
            Value::safe_string(&script_json(&tools::data(site, &mut links, problems))),
        );
    }
    let (template, asked_at) =
        page.front.template.clone().unwrap_or(("page.html".to_owned(), None));
    let source = site.theme.source(&template, asked_at);
    let rendered = source.and_then(|_| site.theme.render_marked(&template, &context));
    let mut html = rendered.map_err(|problem| problems.push(problem)).unwrap_or_default();
    // The theme's own templates show no data that isn't drawn already.
    if site.theme.own_names().any(|name| !name.ends_with(".md")) {
        let row = page.row.as_ref().unwrap_or(&serde_json::Value::Null);
        html = rich_text::drawn_in(html, row, page.origin.as_ref(), &mut links);
    }
    crate::rolling::describe_page(&mut html, site, page, &links.root);
    problems.append(&mut links.problems);
    html
}

/// It is served at any address, so its links alone start from the host's root.
pub fn not_found(site: &Site, problems: &mut Vec<Diagnostic>) -> String {
    let title = site.config.words().say("Page not found", &[]);
    let context = bare_context(site, site.base_path(), &title, super::NOT_FOUND);
    let rendered = site.theme.render(super::NOT_FOUND, &context);
    rendered.map_err(|problem| problems.push(problem)).unwrap_or_default()
}

/// What the theme's frame needs, for a file that is no page of the tree.
pub fn bare_context(site: &Site, root: &str, title: &str, address: &str) -> Context {
    let mut links = LinkWriter::new(&site.links, &site.tree, 0);
    links.root = root.to_owned();
    let none = |name| (name, Value::none());
    let sidebar = Value::safe_string(&navigation::sidebar(&site.tree, &[0], &links));
    let navigation = map([
        ("sidebar", sidebar),
        ("outline", "".into()),
        ("breadcrumbs", Vec::<Value>::new().into()),
        none("previous"),
        none("next"),
        ("languages", Value::from_serializable(&site.other_languages(root, address))),
    ]);
    let about = map([
        ("title", title.into()),
        ("address", address.into()),
        ("extra", map([])),
        none("description"),
        none("date"),
    ]);
    context(root, about, navigation)
}

fn context(root: &str, page: Value, navigation: Value) -> Context {
    let mut context = Context::new();
    context.insert_value("root", Value::safe_string(root));
    context.insert_value("page", page);
    context.insert_value("navigation", navigation);
    context
}

fn brief(page: &Page, links: &LinkWriter) -> Value {
    map([
        ("title", page.title.as_str().into()),
        ("url", links.url(&page.address).into()),
        ("description", page.front.description.as_deref().into()),
        ("date", page.front.date.as_deref().into()),
        ("pages", page.children.len().into()),
    ])
}

pub fn map<const N: usize>(entries: [(&'static str, Value); N]) -> Value {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect::<tera::Map>().into()
}
