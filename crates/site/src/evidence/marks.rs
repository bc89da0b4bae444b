//! Saying, wherever a study's number is shown, that the study is stale or kept as history.

use std::collections::BTreeMap;

use crate::html::{Href, ends_in_a_tag, filled};
use crate::links::LinkWriter;
use crate::page::Page;
use rulepress_engine::blocks::Content;
use rulepress_engine::blocks::study::{Age, Outdated};
use rulepress_source::language::Language;
use rulepress_source::markup::{Escaped, capitalized, put};

/// What follows a number in plain text, as in a title.
pub fn suffix(age: Option<Age>, language: &Language) -> String {
    age.map_or_else(String::new, |age| format!(" ({})", name_of_state(age.name(), language)))
}

/// A report's state, for a reader.
pub fn name_of_state(state: &str, language: &Language) -> String {
    match state {
        "fresh" => language.say("fresh // a report", &[]),
        "stale" => language.say("stale // a report", &[]),
        "history" => language.say("history // a report", &[]),
        other => other.to_owned(),
    }
}

/// A report that is history says so at its head, so its own numbers needn't each repeat it.
fn age_to_show(outdated: &Outdated, page: &Page, links: &LinkWriter) -> Option<Age> {
    let is_said = |&(file, age): &(&str, Age)| {
        age == Age::History && is_report(page, file) && !links.is_quoting()
    };
    outdated.reports().filter(|report| !is_said(report)).map(|(_, age)| age).max()
}

fn is_report(page: &Page, file: &str) -> bool {
    page.report.as_ref().is_some_and(|report| report.file == file)
}

/// Follows the value of one of a page's expressions.
pub fn after_value(html: &mut String, page: &Page, expression: usize, links: &LinkWriter) {
    let outdated = page.computed.outdated_values.get(&expression);
    let Some(age) = outdated.and_then(|it| age_to_show(it, page, links)) else { return };
    let words = suffix(Some(age), links.language());
    let words = Escaped(&words);
    match ends_in_a_tag(html) {
        true => put!(html, "{words}"),
        false => put!(html, "<small class=\"outdated {}\">{words}</small>", age.name()),
    }
}

/// Goes inside the figure of the block that has just been drawn.
pub fn in_block(html: &mut String, page: &Page, block: usize, links: &LinkWriter) {
    let Some(outdated) = page.computed.outdated_blocks.get(&block) else { return };
    let Some(age) = age_to_show(outdated, page, links) else { return };
    let says_so_itself = matches!(&page.computed.blocks[block],
        Some(shown) if matches!(&shown.content, Content::Study(it) if it.state.name() == age.name()));
    if let Some(figure) = html.strip_suffix("</figure>").filter(|_| !says_so_itself) {
        html.truncate(figure.len());
        let language = links.language();
        let word = capitalized(&name_of_state(age.name(), language));
        let said = match age {
            Age::Stale => language.say("This uses numbers from {reports}, run before a change to the rules.", &[]),
            Age::History => language.say("This uses numbers from {reports}, kept as history and no longer checked against the rules.", &[]),
        };
        note(html, age, &format!("<b>{}.</b> ", Escaped(&word)), &said, outdated, links);
        html.push_str("</figure>");
    }
}

/// Ends a page whose prose has marked numbers from other pages, and says what the marks mean.
pub fn legend(html: &mut String, page: &Page, links: &LinkWriter) {
    let mut all = Outdated::default();
    page.computed.outdated_values.values().for_each(|outdated| all.add(outdated));
    for age in [Age::Stale, Age::History] {
        if all.reports().any(|(file, other)| other == age && !is_report(page, file)) {
            let language = links.language();
            let said = match age {
                Age::Stale => language.say("Numbers marked {mark} come from {reports}, run before a change to the rules.", &[]),
                Age::History => language.say("Numbers marked {mark} come from {reports}, kept as history and no longer checked against the rules.", &[]),
            };
            note(html, age, "", &said, &all, links);
        }
    }
}

fn note(
    html: &mut String,
    age: Age,
    opening: &str,
    said: &str,
    outdated: &Outdated,
    links: &LinkWriter,
) {
    let files = outdated.reports().filter(|(_, other)| *other == age);
    let reports: BTreeMap<&str, &Page> =
        files.filter_map(|(file, _)| Some((file, links.page_of_report(file)?))).collect();
    let link = |page: &&Page| {
        let url = links.url(&page.address);
        format!("<a href=\"{}\">{}</a>", Href(&url), Escaped(page.unmarked_title()))
    };
    let named = links.language().listed(&reports.values().map(link).collect::<Vec<_>>());
    let mark = format!("<b>({})</b>", Escaped(&name_of_state(age.name(), links.language())));
    let words = filled(said, &[("reports", &named), ("mark", &mark)]);
    put!(html, "<p class=\"outdated-note {}\" role=\"note\">{opening}{words}</p>", age.name());
}
