//! Obsidian's marks. Its embeds, links and callouts are a page's own features here, so this only
//! puts a callout's title on a line of its own.

use std::path::Path;

use serde_json::Value;

use super::Findings;
use super::rewriting::{Edit, Text, edit};
use crate::markdown::Callout;
use crate::packet::{FrontMatter, read_text};
use rulepress_source::diagnostic::Diagnostic;

/// The fences that a plugin or Obsidian's search fills in, with what a message calls each.
const QUERIES: [(&str, &str); 5] = [
    ("dataview", "a Dataview query"),
    ("dataviewjs", "a Dataview query"),
    ("query", "an Obsidian search"),
    ("tasks", "a Tasks query"),
    ("base", "an Obsidian base"),
];
const QUERY_HINT: &str = "keep such rows in `data/`, and show them with a `{table}`";

/// Whether this is a vault in which a new line shows as one, as it does unless that is turned off.
pub fn breaks_lines(root: &Path) -> bool {
    let folders = [root.join(".obsidian"), root.join("content/.obsidian")];
    folders.iter().find(|folder| folder.is_dir()).is_some_and(|folder| {
        let settings = read_text(&folder.join("app.json"), "app.json").ok();
        let settings = settings.and_then(|it| serde_json::from_str::<Value>(&it.text).ok());
        settings.is_none_or(|settings| settings["strictLineBreaks"] != true)
    })
}

pub fn suggest_line_breaks(text: &Text, found: &mut Findings) {
    if let Some(first) = text.layout().soft_breaks.first() {
        let message = "Obsidian starts a new line here, and the site runs the two together";
        found.suggest(message, text.span(text.line_at(first.start)), "line_breaks");
    }
}

/// `is_id` says whether a name after `^` is meant as a block's.
pub fn marks(
    text: &Text,
    breaks_lines: bool,
    is_id: impl Fn(&str) -> bool,
    found: &mut Findings,
) -> Vec<Edit> {
    let mut edits = queries(text, found);
    edits.extend(callout_titles(text));
    edits.extend(highlights(text));
    edits.extend(block_ids(text, is_id));
    edits.extend(properties(text, found));
    spaced_links(text, found);
    if breaks_lines {
        let breaks = text.layout().soft_breaks.iter();
        edits.extend(breaks.map(|end| edit(end.start..end.start, "  ")));
    }
    edits
}

fn callout_titles(text: &Text) -> impl Iterator<Item = Edit> {
    text.find("[!").filter_map(|at| {
        let line = text.line_at(at);
        let before = &text.all()[line.start..at];
        if !text.opens_line(at) || !before.trim_end().ends_with('>') {
            return None;
        }
        Callout::of(text.after(at)).filter(|it| !it.is_alert && !text.is_code(at))?;
        let quotes: String =
            before.chars().map(|it| if "\t>".contains(it) { it } else { ' ' }).collect();
        Some(edit(line.end..line.end, format!("\n{quotes}")))
    })
}

fn highlights(text: &Text) -> Vec<Edit> {
    let (mut edits, mut opening) = (Vec::new(), None::<usize>);
    for at in text.find("==") {
        let (before, after) =
            (text.all()[..at].chars().next_back(), text.all()[at + 2..].chars().next());
        if [before, after].contains(&Some('=')) || before == Some('\\') || !text.is_words(at) {
            continue;
        }
        let is_solid = |letter: Option<char>| letter.is_some_and(|it| !it.is_whitespace());
        let is_one_passage = |start: &usize| {
            let between = &text.all()[*start..at];
            let mut later_lines = between.split('\n').skip(1).map(str::trim);
            !between.contains(" | ") && later_lines.all(|it| it.starts_with(char::is_alphanumeric))
        };
        match opening.take().filter(is_one_passage) {
            Some(start) if is_solid(before) => {
                edits.extend([edit(start..start + 2, "<mark>"), edit(at..at + 2, "</mark>")]);
            }
            // `a==b` compares.
            _ if is_solid(after) && !before.is_some_and(|it| it.is_ascii_alphanumeric()) => {
                opening = Some(at);
            }
            _ => {}
        }
    }
    edits
}

fn id_at(text: &str) -> &str {
    &text[..text.find(|it: char| !it.is_ascii_alphanumeric() && it != '-').unwrap_or(text.len())]
}

/// The names of the blocks that a page links to or embeds.
pub fn linked_ids(page: &str) -> impl Iterator<Item = String> {
    let page = if page.contains('^') { page } else { "" };
    page.split("#^").skip(1).map(|rest| id_at(rest).to_lowercase())
}

/// `^name` at the end of a paragraph or an item, or on a line below a table or a quote.
fn block_ids(text: &Text, is_id: impl Fn(&str) -> bool) -> impl Iterator<Item = Edit> {
    text.find("^").filter_map(move |at| {
        let id = id_at(&text.all()[at + 1..]);
        let after = &text.all()[at + 1 + id.len()..];
        let ends_line = after.is_empty() || after.trim_start_matches(' ').starts_with(['\r', '\n']);
        let is_apart = at == 0 || text.all()[..at].ends_with(char::is_whitespace);
        // `^2` squares.
        let is_name = id.len() > 3 || (id.len() > 1 && id.contains(char::is_alphabetic));
        (ends_line && is_apart && is_name && is_id(id) && text.is_words(at)).then(|| {
            // Straight below a table, it would be one more row.
            let is_below_table =
                text.all()[..at].strip_suffix('\n').is_some_and(|it| it.trim_end().ends_with('|'));
            let gap = if is_below_table { "\n" } else { "" };
            edit(at..at + 1 + id.len(), format!("{gap}<span id=\"^{id}\"></span>"))
        })
    })
}

fn queries(text: &Text, found: &mut Findings) -> Vec<Edit> {
    let may_have_fence = text.find("```").any(|at| {
        QUERIES
            .iter()
            .any(|(word, _)| text.all()[at..].trim_start_matches(['`', ' ']).starts_with(word))
    });
    if !may_have_fence && !text.has("`$=") {
        return Vec::new();
    }
    let layout = text.layout();
    let fences = layout.fences.iter().filter_map(|(word, range)| {
        Some((QUERIES.iter().find(|(known, _)| known == word)?.1, range))
    });
    let inline = layout.inline_code.iter().filter(|it| text.all()[it.start..].starts_with("`$="));
    let all = fences.chain(inline.map(|range| (QUERIES[0].1, range)));
    all.map(|(what, range)| {
        found.unsupported(what, text.span(range.clone()), QUERY_HINT);
        edit(range.clone(), "")
    })
    .collect()
}

/// Dataview's `= this.hp`. Each field becomes its value, which leaves an expression of our own.
fn properties(text: &Text, found: &mut Findings) -> Vec<Edit> {
    if !text.has("this.") {
        return Vec::new();
    }
    let (front, _) = FrontMatter::read(&text.source, &mut Vec::new());
    let mut edits = Vec::new();
    for code in
        text.layout().inline_code.iter().filter(|it| text.all()[it.start..].starts_with("`="))
    {
        let inside = &text.all()[code.clone()];
        // In a closure of ours, `this` is the item at hand, and between quotes it is a word.
        let is_own = |at: &usize| {
            let (before, after) = (&inside[..*at], &inside[at + "this.".len()..]);
            before.contains('|')
                || before.ends_with(|it: char| it.is_alphanumeric() || "._".contains(it))
                || before.matches('"').count() % 2 == 1
                || !after.starts_with(char::is_alphabetic)
        };
        let places = inside.match_indices("this.").map(|(at, _)| at).filter(|at| !is_own(at));
        for (number, at) in places.enumerate() {
            let rest = &inside[at + "this.".len()..];
            let length = rest.find(|it: char| !it.is_alphanumeric() && !"_-.".contains(it));
            let path = rest[..length.unwrap_or(rest.len())].trim_end_matches(['-', '.']);
            let range = code.start + at..code.start + at + "this.".len() + path.len();
            let value = property(text, &front, path).unwrap_or_else(|| {
                let problem = Diagnostic::warning(format!("this page has no property `{path}`"));
                let hint = format!("add `{path}:` and its value to the page's front matter");
                found.problems.push(problem.at(text.span(range.clone())).hint(hint).advice());
                "-".into()
            });
            if number == 0 && !inside[2..].starts_with([' ', '\u{a0}']) {
                edits.push(edit(code.start + 2..code.start + 2, " "));
            }
            edits.push(edit(range, literal(&value)));
        }
    }
    edits
}

fn property(text: &Text, front: &FrontMatter, path: &str) -> Option<Value> {
    let plain = |key: &str| key.to_lowercase().replace(' ', "-");
    let mut steps = path.split('.').map(plain);
    let key = steps.next()?;
    let written = front.extra.iter().find(|(name, _)| plain(name) == key).map(|(_, it)| it.clone());
    let inline = || {
        let fields = text.lines().filter_map(|(_, line)| line.split_once("::"));
        let (_, value) = fields
            .into_iter()
            .find(|(name, _)| plain(name.trim_matches([' ', '*', '-'])) == key)?;
        Some(
            serde_json::from_str(value)
                .ok()
                .filter(Value::is_number)
                .unwrap_or(value.trim().into()),
        )
    };
    let first = match key.as_str() {
        "title" => front.title.clone()?.into(),
        "date" => front.date.clone()?.into(),
        "file" if written.is_none() => {
            let name = crate::address::split_folder(&text.source.path).1;
            serde_json::json!({"name": name.rsplit_once('.').map_or(name, |(stem, _)| stem)})
        }
        _ => written.or_else(inline)?,
    };
    let found = steps.try_fold(first, |value, step| {
        value.as_object()?.iter().find(|(name, _)| plain(name) == step).map(|(_, it)| it.clone())
    });
    found.filter(|value| !value.is_null())
}

/// A value as an expression, with nothing in it that would end its code or a table's cell.
fn literal(value: &Value) -> String {
    match value {
        Value::Number(_) | Value::Bool(_) => format!("({value})"),
        other => {
            let text = rulepress_engine::text_of(other);
            // A property may hold a wiki link, of which Dataview shows the name.
            let quoted = Value::from(text.replace("[[", "").replace("]]", "")).to_string();
            quoted.replace('`', "\\x60").replace('|', "\\x7c")
        }
    }
}

/// `[guns](big guns.md)` is no link in Markdown, though some editors follow it.
fn spaced_links(text: &Text, found: &mut Findings) {
    for at in text.find("](") {
        let rest = text.after(at + 2).split(')').next().unwrap_or_default();
        let file = rest.split('#').next().unwrap_or_default();
        let is_file = || file.ends_with(".md") || crate::article::is_picture(file);
        if file.contains(' ') && !file.contains(['"', '<']) && is_file() && text.is_words(at) {
            let problem =
                Diagnostic::warning("this is shown as typed, since its address has a space");
            let problem = problem.at(text.span(at + 2..at + 2 + rest.len()));
            found.problems.push(problem.hint(format!("write `(<{rest}>)`")).advice());
        }
    }
}
