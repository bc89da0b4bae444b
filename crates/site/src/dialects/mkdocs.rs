//! MkDocs: `mkdocs.yml`, snippets, admonitions and tabs.

use std::path::Path;

use serde_json::Value;

use super::Findings;
use super::contents::{Contents, Entry, Tool, not_found};
use super::includes::{Include, part_of};
use super::rewriting::{Edit, Text, edit};
use crate::markdown::is_external;
use crate::packet::read_inside;
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::{Document, Excerpt, Node};

pub const CONFIGS: [&str; 2] = ["mkdocs.yml", "mkdocs.yaml"];
const KEYS: [&str; 4] = ["site_name:", "site_description:", "docs_dir:", "nav:"];
const SCISSORS: &str = "--8<--";
const DEEPEST_ADMONITION: usize = 6;

pub fn contents(root: &Path, name: &str) -> Result<Contents, Diagnostic> {
    let source = read_inside(root, name)?;
    // The other keys are for its theme and plugins, and hold tags that only Python can read.
    let (mut wanted, mut is_wanted, mut at) = (Excerpt::of(&source, 0..0), false, 0);
    for line in source.text.split_inclusive('\n') {
        if !line.starts_with([' ', '\t', '-', '#', '\r', '\n']) {
            is_wanted = KEYS.iter().any(|key| line.starts_with(key)) && !line.contains("!ENV");
        }
        if is_wanted {
            wanted.push(line, at);
        }
        at += line.len();
    }
    let config = Document::yaml(&wanted)?;
    let setting = |key: &str| config.value()[key].as_str().map(str::to_owned);
    let written = setting("docs_dir").unwrap_or("docs".to_owned());
    let folder = crate::links::join("", &written).filter(|folder| root.join(folder).is_dir());
    let folder = folder.ok_or_else(|| not_found(&written, &config.root().near("docs_dir")))?;
    let mut entries = Vec::new();
    config.root().get("nav").iter().for_each(|nav| add_entries(nav, "", 0, &mut entries));
    Ok(Contents {
        tool: Tool::MkDocs,
        folder,
        title: setting("site_name"),
        description: setting("site_description"),
        language: None,
        entries,
    })
}

fn add_entries(node: &Node, title: &str, depth: usize, entries: &mut Vec<Entry>) {
    let entry = |path| Entry { title: title.to_owned(), path, depth, span: node.span() };
    match node.value {
        Value::String(path) if is_external(path) || path.starts_with('/') => {}
        Value::String(path) => entries.push(entry(Some(path.clone()))),
        Value::Array(items) => {
            // A section whose first page is an index is that page.
            let is_index =
                |path: &&str| ["index.md", "README.md"].iter().any(|it| path.ends_with(it));
            let index = items
                .first()
                .and_then(Value::as_str)
                .filter(is_index)
                .filter(|_| !title.is_empty());
            entries.extend((!title.is_empty()).then(|| entry(index.map(str::to_owned))));
            for item in node.items().skip(usize::from(index.is_some())) {
                add_entries(&item, "", depth + usize::from(!title.is_empty()), entries);
            }
        }
        _ => node.entries().for_each(|(title, item)| add_entries(&item, title, depth, entries)),
    }
}

/// `--8<-- "file"` on a line, or a file on each line between two such marks.
pub fn includes(text: &Text) -> Vec<Include> {
    let (mut includes, mut is_in_list) = (Vec::new(), false);
    for (at, line) in text.lines() {
        let written = line.trim();
        let range = at + line.len() - line.trim_start().len()..at + line.len();
        let named = match written.strip_prefix(SCISSORS).map(str::trim) {
            Some("") => {
                is_in_list = !is_in_list;
                continue;
            }
            Some(quoted) => {
                quoted.strip_prefix(['"', '\'']).and_then(|it| it.strip_suffix(['"', '\'']))
            }
            None => Some(written).filter(|_| is_in_list),
        };
        if let Some(named) = named.filter(|it| !it.is_empty() && !it.starts_with(';')) {
            let (path, part) = named
                .split_once(':')
                .filter(|_| !is_external(named) || !named.contains("//"))
                .unwrap_or((named, ""));
            let part = part_of(part, |line| line.saturating_sub(1)..usize::MAX);
            includes.push(Include { range, path: path.to_owned(), part });
        }
    }
    includes
}

/// The callout that a line such as `!!! tip "Title"`, `??? note` or `=== "Tab"` begins.
fn callout(line: &str) -> Option<String> {
    let marks = [("!!! ", ""), ("???+ ", "+"), ("??? ", "-"), ("=== \"", "+"), ("===+ \"", "+")];
    let (mark, fold) = marks.into_iter().find(|(mark, _)| line.starts_with(mark))?;
    let (classes, title) = match line.split_once('"') {
        Some((start, rest)) => {
            (start.get(mark.len()..).unwrap_or("tab"), rest.trim_end().strip_suffix('"')?)
        }
        None => (&line[mark.len()..], ""),
    };
    let mut words = classes.split_whitespace();
    let kind = words.next().filter(|it| it.chars().all(|it| it.is_alphanumeric() || it == '-'))?;
    // `!!! Look out` is a shout.
    words
        .all(|word| ["inline", "end"].contains(&word))
        .then(|| format!("> [!{kind}]{fold} {title}"))
}

/// Makes a callout of each admonition, from the outside in.
pub fn admonitions(mut text: Text) -> Text {
    for _ in 0..DEEPEST_ADMONITION {
        if !["!!! ", "??? ", "???+ ", "=== \"", "===+ \""].iter().any(|mark| text.has(mark)) {
            break;
        }
        let lines: Vec<(usize, &str)> = text.lines().collect();
        let (mut edits, mut next) = (Vec::new(), 0);
        while let Some(&(at, line)) = lines.get(next) {
            next += 1;
            let (before, mark) =
                line.split_at(line.len() - line.trim_start_matches([' ', '\t', '>']).len());
            let Some(callout) = callout(mark).filter(|_| !text.is_code(at + before.len())) else {
                continue;
            };
            let indent_of = |line: &str| {
                let rest = line.strip_prefix(before)?;
                ["    ", "\t"]
                    .iter()
                    .find(|it| rest.starts_with(**it))
                    .map(|it| before.len() + it.len())
            };
            let is_blank = |line: &str| line.trim_matches([' ', '\t', '>']).is_empty();
            let inside =
                lines[next..].iter().take_while(|(_, it)| is_blank(it) || indent_of(it).is_some());
            let mut body: Vec<_> = inside.collect();
            body.truncate(
                body.iter().rposition(|(_, it)| !is_blank(it)).map_or(0, |last| last + 1),
            );
            if body.is_empty() && !mark.contains('"') {
                continue;
            }
            edits.push(edit(at + before.len()..at + line.len(), callout));
            for &&(at, line) in &body {
                edits.push(edit(
                    at..at + indent_of(line).unwrap_or(line.len()),
                    format!("{before}> "),
                ));
            }
            // Or the next line would run on inside the quote.
            let end = body.last().map_or(at + line.len(), |(at, line)| at + line.len());
            edits.push(edit(end..end, format!("\n{before}")));
            next += body.len();
        }
        if edits.is_empty() {
            break;
        }
        text = text.edited(edits);
    }
    text
}

/// What is left of snippets' lists, and what only a theme or a plugin could act on.
pub fn other_marks(text: &Text, found: &mut Findings) -> Vec<Edit> {
    let lines = text.lines().filter(|(_, line)| [SCISSORS, "[TOC]"].contains(&line.trim()));
    let mut edits: Vec<Edit> = lines.map(|(at, line)| edit(at..at + line.len(), "")).collect();
    // That is how its own mark is shown.
    edits.extend(text.find(";--8<--").map(|at| edit(at..at + 1, "")));
    for at in text
        .find("{")
        .filter(|at| text.all()[..*at].ends_with(')') || text.all()[at + 1..].starts_with(':'))
    {
        let Some((inside, _)) = text.after(at + 1).split_once('}') else {
            continue;
        };
        let mut words = inside.trim_start_matches(':').split_whitespace();
        let is_attributes =
            words.next().is_some_and(|it| it.starts_with(['.', '#']) || it.contains('='));
        let is_in_heading = text.all()[text.line_at(at).start..].starts_with('#');
        if is_attributes && text.is_words(at) && is_in_heading && inside.starts_with(':') {
            edits.push(edit(at + 1..at + 2, ""));
        } else if is_attributes && text.is_words(at) {
            let range = at..at + inside.len() + 2;
            let hint = "write the element in HTML, with those attributes";
            found.unsupported("a list of attributes", text.span(range.clone()), hint);
            edits.push(edit(range, ""));
        }
    }
    edits
}
