//! The pages that are tools, and what they are given.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::address::encode;
use super::links::LinkWriter;
use super::page::Page;
use super::public::PublicData;
use super::{Content, Site, games, rolling, routes};
use crate::packet::{ASSETS, Config};
use rulepress_engine::Engine;
use rulepress_engine::blocks::{Content as BlockContent, Kind, has_scene};
use rulepress_source::diagnostic::{Diagnostic, Source};
use rulepress_source::markup::Escaped;

const TEMPLATE: &str = "tool.html";

/// Adds the generated pages that this packet has a use for, and what their engine starts from.
pub fn add_pages(
    pages: &mut Vec<Page>,
    files: &mut BTreeMap<String, Content>,
    engine: &Engine,
    config: &Config,
    handover: impl FnOnce() -> Value,
    problems: &mut Vec<Diagnostic>,
) {
    let folder = format!("{ASSETS}/tools/");
    pages.iter_mut().for_each(|page| page.is_live = config.is_live());
    if engine.rule_names().is_empty() && !pages.iter().any(has_live_odds) {
        let is_needed = |name: &str| rolling::ENGINE_FILES.contains(&name);
        files.retain(|name, content| {
            name.strip_prefix(&folder).is_none_or(is_needed)
                || !matches!(content, Content::Embedded(_))
        });
        return;
    }
    for (tool, place) in engine.tools().into_iter().zip(0..) {
        let title = config.words().say(tool.title, &[]);
        let mut page = Page::generated(&format!("{}/", tool.name), tool.title, title, TEMPLATE);
        page.front.weight = Some(f64::from(place));
        routes::add_page(pages, files, page, problems);
    }
    files.insert(format!("{folder}packet.json"), Content::Text(handover().to_string()));
}

/// What the browser's engine starts from.
pub fn handover(
    config: &Config,
    engine: &Engine,
    public: &PublicData,
    scripts: &[(String, Arc<Source>)],
    own_words: &Value,
) -> Value {
    let mut handover = engine.handover(public.values(engine), &public.scripts(scripts));
    if let Some(language) = handover.get_mut("language") {
        language["words"] =
            config.catalog.words_of_engine(|text| engine.library().spells(text)).into();
        language["own_words"] = own_words.clone();
    }
    handover
}

fn has_live_odds(page: &Page) -> bool {
    let mut blocks = page.manuscript.iter().flat_map(|manuscript| &manuscript.sheet.blocks);
    page.is_live && blocks.any(|block| block.kind == Kind::Odds)
}

/// Gives the block that was drawn from `start` on what the browser needs to run it again, or to
/// play on from it.
pub fn make_live(html: &mut String, start: usize, page: &Page, block: usize, links: &LinkWriter) {
    let shown = page.computed.blocks.get(block).and_then(Option::as_ref).filter(|_| page.is_live);
    let Some((shown, tag_end)) = shown.zip(html[start..].find('>')) else { return };
    let play_on = || {
        let BlockContent::Example(example) = &shown.content else { return None };
        let link = games::play_on_link(example)?;
        Some((
            "play",
            links.url(&page_of_tool(&links.tree().pages, "Play")?.address) + link.as_str(),
        ))
    };
    if let Some((name, value)) =
        shown.live.as_ref().map(|it| ("live", it.to_string())).or_else(play_on)
    {
        html.insert_str(start + tag_end, &format!(" data-{name}=\"{}\"", Escaped(&value)));
    }
}

fn page_of_tool<'a>(pages: &'a [Page], title: &str) -> Option<&'a Page> {
    pages.iter().find(|page| page.unlisted && page.name == title)
}

/// The tools and their addresses, the games, the rules, the published examples that a tool can start from,
/// and for a game's tools the address of every other page, so that they link only to what exists.
pub fn data(site: &Site, links: &mut LinkWriter, problems: &mut Vec<Diagnostic>) -> Value {
    let pages = &site.tree.pages;
    let tools = site.engine.tools().into_iter().filter_map(|tool| {
        let page = page_of_tool(pages, tool.title)?;
        let folder = format!("{ASSETS}/{}/", tool.folder);
        Some(json!({"name": tool.name, "title": page.title, "address": page.address, "folder": folder}))
    });
    let written = pages.iter().filter(|page| page.row.is_none());
    let examples = written.flat_map(|page| {
        page.computed.blocks.iter().flatten().filter_map(move |shown| {
            // The bench asks with a rule and its input alone.
            let body = shown.live.as_ref().filter(|body| !has_scene(body))?;
            let title = shown.title.as_ref().unwrap_or(&page.title);
            // As text, since JavaScript would read `2.0` as `2`, and a script tells them apart.
            Some(json!({"title": title, "rule": body.get("rule")?, "body": body.to_string()}))
        })
    });
    let linked = pages.iter().filter(|page| site.config.games.chosen.is_some() && !page.unlisted);
    let built_in = site.config.games.chosen.map(|game| game.info()).map(|info| {
        json!({"id": info.name, "title": info.title, "folder": format!("{ASSETS}/{}/", info.views)})
    });
    json!({
        "game": site.config.games.chosen_name(),
        "built_in": built_in,
        "games": games::described(site, links, problems),
        "cell_words": games::cell_words(site),
        "tools": tools.collect::<Vec<_>>(),
        "rules": site.engine.rule_names(),
        "game_rules": site.game_rules(),
        "examples": examples.collect::<Vec<_>>(),
        "pages": linked.map(|page| encode(&page.address)).collect::<Vec<_>>(),
    })
}
