//! The JavaScript modules among a site's files, and what they import from each other.

use std::collections::BTreeMap;

use include_dir::Dir;

use crate::Content;
use crate::address::split_folder;
use crate::links::decode;
use crate::packet::{ASSETS, about_file};
use rulepress_source::diagnostic::{Diagnostic, Severity};

const QUOTES: [char; 2] = ['"', '\''];

/// The address that a relative path leads to from a file, unless it leaves the site.
pub fn address_from(file: &str, path: &str) -> Option<String> {
    let path = decode(path);
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// A module's text, in which `change` may replace the relative path of each import.
pub fn with_imports(source: &str, mut change: impl FnMut(&str) -> Option<String>) -> String {
    let mut script = String::with_capacity(source.len());
    for piece in source.split_inclusive(QUOTES) {
        let (path, quote) = piece.split_at(piece.trim_end_matches(QUOTES).len());
        let before = script.trim_end_matches(QUOTES).trim_end_matches([' ', '(']);
        // A type in a comment is written `{import("…")`, and needs no code.
        let is_import = path.starts_with('.')
            && (before.ends_with("from") || before.ends_with("import"))
            && !before.ends_with("{import");
        let changed = is_import.then(|| change(path)).flatten();
        script.extend([changed.as_deref().unwrap_or(path), quote]);
    }
    script
}

/// A packet's own script may have the name of one of the theme's by chance, or replace an older
/// version of it. It keeps its address. If it lacks one of that module's exports, every script that
/// imports it would stop, so those are given the theme's module under another name.
pub fn keep_needed(
    theme: &'static Dir,
    files: &mut BTreeMap<String, Content>,
    problems: &mut Vec<Diagnostic>,
) {
    let themes = |address: &str| theme.get_file(address.strip_prefix(ASSETS)?.strip_prefix('/')?);
    let modules = files.iter().filter(|(address, _)| address.ends_with(".js"));
    let (own, ours): (Vec<_>, Vec<_>) = modules.partition(|(_, it)| matches!(it, Content::Copy(_)));
    if own.iter().all(|(address, _)| themes(address).is_none()) {
        return;
    }
    let mut unread: Vec<String> = ours.into_iter().map(|(address, _)| address.clone()).collect();
    while let Some(module) = unread.pop() {
        let source = files[&module].text();
        let changed = with_imports(&source, |path| {
            let address = address_from(&module, path)?;
            let own = files.get(&address).filter(|it| matches!(it, Content::Copy(_)))?;
            let replaced = themes(&address)?;
            let lacking = export_lacking(&own.text(), replaced.contents_utf8()?)?;
            files.entry(renamed(&address)).or_insert_with_key(|moved| {
                unread.push(moved.clone());
                problems.push(not_a_replacement(&address, lacking));
                Content::Embedded(replaced.contents())
            });
            Some(renamed(path))
        });
        if changed != source {
            files.insert(module, Content::Text(changed));
        }
    }
}

fn renamed(path: &str) -> String {
    let name = split_folder(path).1;
    format!("{}rulepress-{name}", &path[..path.len() - name.len()])
}

/// The first of `replaced`'s exports that `own` can't have, since it never writes the name.
fn export_lacking<'r>(own: &str, replaced: &'r str) -> Option<&'r str> {
    let is_written = |name: &str| names_in(own).any(|word| word == name);
    let may_have =
        |name: &str| own.contains("export *") || (is_written("export") && is_written(name));
    let exports = replaced.lines().filter_map(|line| line.strip_prefix("export "));
    let mut names = exports.filter_map(|rest| {
        names_in(rest).find(|word| !["async", "class", "const", "function"].contains(word))
    });
    names.find(|name| !may_have(name))
}

fn names_in(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

fn not_a_replacement(address: &str, lacking: &str) -> Diagnostic {
    let message = format!(
        "`{address}` has the name of one of the theme's scripts but doesn't export its \
         `{lacking}`, so the theme goes on using its own"
    );
    let hint = "rename your file, or, to replace the theme's, export all that it does";
    about_file(address, message).severity(Severity::Warning).hint(hint).advice()
}
