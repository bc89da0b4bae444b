//! mdBook: `book.toml`, `SUMMARY.md` and `{{#include}}`.

use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::contents::{Contents, Entry, Tool, not_found};
use super::includes::{Include, part_of};
use super::rewriting::{Edit, Text, edit};
use super::{Findings, comments};
use crate::links::{decode, join};
use crate::markdown::is_external;
use crate::packet::read_inside;
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::{Document, Excerpt};

pub const CONFIG: &str = "book.toml";
pub const SUMMARY: &str = "SUMMARY.md";

pub fn contents(root: &Path) -> Result<Option<Contents>, Diagnostic> {
    let config = Document::toml(&Excerpt::whole(&read_inside(root, CONFIG)?))?;
    let setting = |key: &str| config.value()["book"][key].as_str().map(str::to_owned);
    let written = setting("src").unwrap_or("src".to_owned());
    let folder = join("", &written);
    let name = folder.as_ref().and_then(|folder| join(folder, SUMMARY));
    let Some(name) = name.filter(|name| root.join(name).is_file()) else {
        // With no `[book]`, the file may not be mdBook's at all.
        return match config.root().get("book") {
            Some(book) => Err(not_found(&format!("{written}/{SUMMARY}"), &book.near("src"))),
            None => Ok(None),
        };
    };
    let summary = Text::new(&read_inside(root, &name)?, 0);
    let source = comments::remove(summary, &mut Findings::default()).source;
    let mut entries: Vec<Entry> = Vec::new();
    let (mut lists, mut is_in_part, mut is_titling) = (0usize, false, false);
    for (number, (event, range)) in Parser::new(&source.text).into_offset_iter().enumerate() {
        let mut add = |path, depth| {
            entries.push(Entry {
                title: String::new(),
                path,
                depth,
                span: Some(source.span(range.clone())),
            });
            true
        };
        match event {
            // The first heading is the summary's own title. Each later one begins a part.
            Event::Start(Tag::Heading { .. })
                if number > 0 && !is_own_title(&source.text[..range.start]) =>
            {
                (is_in_part, is_titling) = (true, add(None, 0));
            }
            Event::Start(Tag::List(_)) => lists += 1,
            Event::End(TagEnd::List(_)) => lists -= 1,
            Event::Start(Tag::Link { dest_url, .. }) => {
                is_in_part &= lists > 0;
                let path =
                    Some(decode(&dest_url)).filter(|path| !path.is_empty() && !is_external(path));
                is_titling = add(path, lists.saturating_sub(1) + usize::from(is_in_part));
            }
            Event::End(TagEnd::Link | TagEnd::Heading(_)) => is_titling = false,
            Event::Text(words) | Event::Code(words) if is_titling => {
                entries.last_mut().into_iter().for_each(|entry| entry.title += &words);
            }
            _ => {}
        }
    }
    Ok(Some(Contents {
        tool: Tool::MdBook,
        folder: folder.unwrap_or_default(),
        title: setting("title"),
        description: setting("description"),
        language: setting("language"),
        entries,
    }))
}

/// Whether only comments stand before a heading.
fn is_own_title(before: &str) -> bool {
    before.rsplit("-->").next().is_some_and(|rest| rest.trim().is_empty()) && !before.contains("](")
}

/// Each `{{#name argument}}` that isn't escaped.
fn helpers(text: &Text) -> impl Iterator<Item = (std::ops::Range<usize>, &str, &str)> {
    text.find("{{").filter(|at| !text.all()[..*at].ends_with('\\')).filter_map(|at| {
        let inside = text.after(at + 2).split_once("}}")?.0;
        let (name, argument) = inside.trim().strip_prefix('#')?.split_once(' ')?;
        Some((at..at + inside.len() + 4, name, argument.trim()))
    })
}

pub fn includes(text: &Text) -> Vec<Include> {
    let all = helpers(text).filter(|(_, name, _)| ["include", "rustdoc_include"].contains(name));
    all.map(|(range, _, argument)| {
        let (path, part) = argument.split_once(':').unwrap_or((argument, ""));
        Include {
            range,
            path: path.to_owned(),
            part: part_of(part, |line| line.saturating_sub(1)..line),
        }
    })
    .collect()
}

pub fn other_marks(text: &Text, found: &mut Findings) -> Vec<Edit> {
    let escapes = text.find("\\{{#").map(|at| edit(at..at + 1, ""));
    let known = helpers(text).filter_map(|(range, name, _)| {
        if name == "playground" {
            let hint = "to show its code, use `{{#include}}` inside a fence";
            found.unsupported("mdBook's playground", text.span(range.clone()), hint);
        }
        // A title of this kind is only for the browser's tab.
        ["playground", "title"].contains(&name).then(|| edit(range, ""))
    });
    escapes.chain(known).collect()
}
