//! What Play, Battle and Batch are told of a packet's scripted games.

mod names;

use std::collections::{BTreeMap, HashSet};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rulepress_dice::Step;
use rulepress_engine::blocks::{Content, Example};
use rulepress_engine::{Declaration, text_of};
use rulepress_source::diagnostic::Span;
use rulepress_source::document::Node;
use rulepress_source::fields::Problems;
use serde_json::{Value, json};

use crate::Site;
use crate::address::{encode, loose};
use crate::language::cells::{shown, texts_in};
use crate::links::LinkWriter;
use crate::page::Page;

/// Its links start from the site's root. A template's start from `tool`'s page, where it is shown.
pub fn described(site: &Site, tool: &mut LinkWriter, problems: &mut Problems) -> Value {
    let games = site.config.declared.iter().enumerate().map(|(number, game)| {
        let settings = site.config.near(&format!("games.{number}"));
        let mut json = game.to_json();
        // As text, since JavaScript would read `2.0` as `2`, and a script tells them apart.
        json["input"] = json["input"].to_string().into();
        json["layout"] = kept(layout(&settings), problems);
        let (html, file) = kept(template(site, &settings, tool), problems).unzip();
        names::check(site, game, &settings, html.as_deref().zip(file), problems);
        json["template"] = html.into();
        let mut links = found_links(site, game);
        links.extend(given_links(site, &settings, problems));
        json["links"] = links.into_iter().map(|(label, url)| json!([label, url])).collect();
        json
    });
    games.collect()
}

/// What a card's face in Play shows for each published text that is Markdown or is translated.
pub fn cell_words(site: &Site) -> BTreeMap<String, String> {
    if site.config.declared.is_empty() {
        return BTreeMap::new();
    }
    let (published, mut texts) = (site.public.values(&site.engine), HashSet::new());
    published.values().for_each(|file| texts_in(file, &mut texts));
    let worded = texts.into_iter().filter_map(|text| {
        let words = site.links.rich_text.words_of(shown(site.engine.language(), text));
        (words != text).then(|| (text.to_owned(), words))
    });
    worded.collect()
}

fn kept<T: Default>(read: Result<T, Problems>, problems: &mut Problems) -> T {
    read.map_err(|found| problems.extend(found)).unwrap_or_default()
}

fn hinted(problems: Problems, hint: &str) -> Problems {
    problems.into_iter().map(|problem| problem.hint(hint)).collect()
}

fn layout(settings: &Node) -> Result<Value, Problems> {
    let Some(layout) = settings.get("layout") else { return Ok(Value::Null) };
    let hint = r#"give a list of names for each row, as in `[["deck", "discard"], ["hand"]]`"#;
    Ok(json!(layout.parse::<Vec<Vec<String>>>().map_err(|found| hinted(found, hint))?))
}

/// Its HTML, and the whole of its file.
fn template(
    site: &Site,
    settings: &Node,
    tool: &mut LinkWriter,
) -> Result<Option<(String, Span)>, Problems> {
    let Some(node) = settings.get("template") else { return Ok(None) };
    let name: String = node.parse()?;
    let name = name.trim_start_matches("templates/");
    let source = site.theme.source(name, node.span()).map_err(|mut missing| {
        missing.hints.insert(0, format!("create `templates/{name}`"));
        missing
    })?;
    let mut context = tera::Context::new();
    context.insert_value("root", tera::Value::safe_string(&tool.root));
    let html = site.theme.render(name, &context)?;
    tool.check_pictures(&html, name, node.span().as_ref());
    Ok(Some((html, source.span(0..source.text.len()))))
}

fn given_links(site: &Site, settings: &Node, problems: &mut Problems) -> Vec<(String, String)> {
    let Some(node) = settings.get("links") else { return Vec::new() };
    let hint = "give each question its page, as in `{ \"Play a card\" = \"/rules/#your-turn\" }`";
    if let Err(found) = node.parse::<BTreeMap<String, String>>() {
        problems.extend(hinted(found, hint));
        return Vec::new();
    }
    let mut writer = LinkWriter::new(&site.links, &site.tree, 0);
    let links = node.entries().map(|(label, link)| {
        (label.to_owned(), writer.resolve(&text_of(link.value), || link.span()))
    });
    let links = links.collect();
    problems.append(&mut writer.problems);
    links
}

fn labels_in<'a>(steps: &'a [Step], labels: &mut Vec<&'a str>) {
    for step in steps {
        match step {
            Step::Rule { steps, .. } => labels_in(steps, labels),
            Step::Event(event) if event.kind == "choice" => {
                let label = event.details.get("label").and_then(Value::as_str);
                labels.extend(label.filter(|label| !labels.contains(label)));
            }
            _ => {}
        }
    }
}

/// A question leads to a heading in its own words, or else to the section with the simplest example
/// that asks it. The empty label stands for every other question.
fn found_links(site: &Site, game: &Declaration) -> Vec<(String, String)> {
    let url = |page: &Page, anchor: Option<&str>| {
        let anchor = anchor.map(|id| format!("#{}", encode(id))).unwrap_or_default();
        format!("{}{anchor}", encode(&page.address))
    };
    let written =
        || site.tree.pages.iter().filter(|page| page.row.is_none() && page.report.is_none());
    let mut examples: Vec<(&Page, usize, Vec<&str>)> = Vec::new();
    for page in written() {
        for (number, shown) in page.computed.blocks.iter().enumerate() {
            if let Some(Content::Example(example)) = shown.as_ref().map(|it| &it.content)
                && example.game.as_ref() == Some(&game.id)
            {
                let mut labels = Vec::new();
                labels_in(&example.steps, &mut labels);
                examples.push((page, number, labels));
            }
        }
    }
    let is_only_game = site.config.declared.len() == 1 && site.config.games.chosen.is_none();
    let is_about_it =
        |page: &&Page| is_only_game || examples.iter().any(|(it, ..)| it.address == page.address);
    let mut headings = BTreeMap::new();
    for page in written().filter(is_about_it) {
        headings.entry(loose(&page.title)).or_insert_with(|| url(page, None));
        for (text, heading) in page
            .manuscript
            .iter()
            .flat_map(|it| it.headings.iter().map(move |heading| (it, heading)))
        {
            let words = loose(&text.heading_text(heading, &page.computed));
            headings.entry(words).or_insert_with(|| url(page, Some(&heading.id)));
        }
    }
    let by_example = |label: &str| {
        let asking = examples.iter().filter(|(.., labels)| labels.contains(&label));
        let (page, block, _) = asking.min_by_key(|(.., labels)| labels.len())?;
        Some(url(page, page.manuscript.as_ref()?.heading_above(*block).map(|it| &*it.id)))
    };
    let mut labels: Vec<String> = site
        .engine
        .library()
        .questions_of(&game.rule)
        .into_iter()
        .map(|(label, _)| label)
        .collect();
    labels.extend(examples.iter().flat_map(|(.., labels)| labels).map(|label| label.to_string()));
    let links = labels.into_iter().filter_map(|label| {
        let url = headings.get(&loose(&label)).cloned().or_else(|| by_example(&label))?;
        Some((label, url))
    });
    let links: BTreeMap<String, String> = links.collect();
    let simplest = examples.iter().min_by_key(|(.., labels)| labels.len());
    let page = simplest.map(|(page, ..)| url(page, None));
    let page = page.or_else(|| Some(links.values().next()?.split('#').next()?.to_owned()));
    [(String::new(), page.unwrap_or_default())].into_iter().chain(links).collect()
}

/// The end of the address at which Play goes on from an example.
pub fn play_on_link(example: &Example) -> Option<String> {
    let parts = example.play_on.as_ref()?.as_object()?.iter().map(|(key, value)| {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        format!("{key}={}", utf8_percent_encode(&text, NON_ALPHANUMERIC))
    });
    Some(format!("#new?{}", parts.collect::<Vec<_>>().join("&")))
}
