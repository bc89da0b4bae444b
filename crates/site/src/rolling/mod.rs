//! What a reader can roll in a page: its random tables, and the dice in its sentences. The text is
//! left as it is. The build only says what it found, and `site-assets/rolling` adds the buttons.

mod faults;
mod layouts;
pub mod named;
pub mod tables;
pub mod translated;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::json;

use crate::html::script_json;
use crate::links::{LinkWriter, decode};
use crate::packet::{ASSETS, Config};
use crate::page::Page;
use crate::rich_text::unescaped;
use crate::{Content, Site};
use rulepress_dice::dice_in;
use rulepress_engine::Engine;
use rulepress_source::markup::Escaped;

pub use layouts::may_head_a_table;
pub use tables::{Origin, PageTables};

/// All that rolling needs of `site-assets/tools/`.
pub const ENGINE_FILES: [&str; 2] = ["engine.wasm", "instance.js"];
const ATTRIBUTE: &str = " data-rolls=\"";

/// `[rolling]` in `rulepress.toml`. Each is on, unless the book has `live = false`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    dice: Option<bool>,
    tables: Option<bool>,
}

fn offers_dice(config: &Config) -> bool {
    config.rolling.dice.unwrap_or(config.is_live())
}

fn offers_tables(config: &Config) -> bool {
    config.rolling.tables.unwrap_or(config.is_live())
}

/// Elsewhere `W6` is likelier a room on a map than a German die.
fn takes_w(config: &Config) -> bool {
    crate::layout::language(config).split('-').next() == Some("de")
}

/// A site with no tools keeps the engine only if some page, now computed, may have something to roll.
pub fn drop_unused_engine(
    files: &mut BTreeMap<String, Content>,
    config: &Config,
    engine: &Engine,
    pages: &[Page],
) {
    let has_dice =
        |text: &str| offers_dice(config) && dice_in(text, takes_w(config)).next().is_some();
    let in_page = |page: &Page| {
        page.manuscript.as_ref().is_some_and(|text| has_dice(&text.source.text))
            || (offers_tables(config) && !page.random_tables().found.is_empty())
    };
    let mut data = engine.data().values().flat_map(|file| file.sources());
    let is_used = files.contains_key(&format!("{ASSETS}/tools/packet.json"))
        || pages.par_iter().any(in_page)
        || data.any(|source| has_dice(&source.text));
    for name in ENGINE_FILES.iter().filter(|_| !is_used).map(|it| format!("{ASSETS}/tools/{it}")) {
        if matches!(files.get(&name), Some(Content::Embedded(_))) {
            files.remove(&name);
        }
    }
}

/// The attribute that describes the random tables in one of a page's tables, if it has any.
pub fn attribute(page: &Page, origin: Origin, links: &mut LinkWriter) -> String {
    let Some(manuscript) = &page.manuscript else { return String::new() };
    let tables = page.random_tables();
    if !links.is_quoting() {
        links.problems.extend(tables.problems(manuscript, origin));
    }
    match tables.described(page, origin, links.language()) {
        none if none.is_empty() => String::new(),
        described => format!("{ATTRIBUTE}{}\"", Escaped(&json!(described).to_string())),
    }
}

/// Tells the browser, at the end of a finished page, which dice are in its text, and which of the
/// links in its random tables lead to others.
pub fn describe_page(html: &mut String, site: &Site, page: &Page, root: &str) {
    let (mut dice, mut links) = (BTreeMap::new(), BTreeMap::new());
    let text = crate::html::inside(html, "main").filter(|_| !page.unlisted).unwrap_or_default();
    let has_tables = offers_tables(&site.config) && text.contains(ATTRIBUTE);
    for rest in if has_tables { text } else { "" }.split(ATTRIBUTE).skip(1) {
        let table = rest.split("</table>").next().unwrap_or_default();
        let hrefs = table.split(" href=\"").skip(1).filter_map(|it| it.split('"').next());
        for href in hrefs.map(unescaped) {
            links.extend(linked_table(&href, site, page, root).map(|key| (href, key)));
        }
    }
    if offers_dice(&site.config) || has_tables {
        let is_in_tag = |at: usize| text[..at].bytes().rfind(|it| b"<>".contains(it)) == Some(b'<');
        for (range, roll) in dice_in(text, takes_w(&site.config)) {
            if !dice.contains_key(&text[range.clone()]) && !is_in_tag(range.start) {
                dice.insert(&text[range], roll);
            }
        }
    }
    let has_engine = || site.files.contains_key(&format!("{ASSETS}/tools/{}", ENGINE_FILES[0]));
    if (has_tables || !dice.is_empty())
        && has_engine()
        && let Some(end) = html.rfind("</body>")
    {
        let (pressable, tables) = (offers_dice(&site.config), has_tables);
        let found = json!({"dice": dice, "pressable": pressable, "tables": tables, "links": links});
        let script = script_json(&found);
        html.insert_str(
            end,
            &format!("<script type=\"application/json\" id=\"rp:rolling\">{script}</script>\n"),
        );
    }
}

fn linked_table(href: &str, site: &Site, from: &Page, root: &str) -> Option<String> {
    let (path, anchor) = href.split_once('#').unwrap_or((href, ""));
    let page = match path {
        "" => from,
        _ => &site.tree.pages[site.tree.at(&decode(path.strip_prefix(root)?))?],
    };
    let number = page.random_tables().at(page.manuscript.as_ref()?, &decode(anchor))?;
    Some(tables::key(page, number))
}
