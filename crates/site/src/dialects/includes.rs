//! One file's lines set into another's, as mdBook and MkDocs do before they read any Markdown.

use std::ops::Range;
use std::sync::Arc;

use super::contents::{Contents, Tool};
use super::rewriting::{Edit, Replacement, Text, edit};
use super::{Dialect, Findings, comments};
use crate::address::split_folder;
use crate::nesting::{Chain, Kind};
use crate::packet::{Draft, FrontMatter, is_litter, read_inside};
use rulepress_source::diagnostic::{Diagnostic, Source};

const INCLUDES: Kind = Kind {
    plural: "included files",
    deepest: 10,
    most_in_a_page: 1000,
    circle: ["these files include each other", "remove one of the includes"],
};

pub struct Include {
    /// The mark that asks for it.
    pub range: Range<usize>,
    pub path: String,
    pub part: Part,
}

pub enum Part {
    /// Counted from 0.
    Lines(Range<usize>),
    /// What stands between the lines that start and end a section of this name.
    Named(String),
}

pub const WHOLE: Part = Part::Lines(0..usize::MAX);

type Finder = fn(&Text) -> Vec<Include>;

struct Expanding<'a> {
    dialect: &'a Dialect<'a>,
    find: Finder,
    chain: Chain,
}

pub fn expand(text: Text, dialect: &Dialect, find: Finder, found: &mut Findings) -> Text {
    Expanding { dialect, find, chain: Chain::default() }.expand(text, found)
}

impl Expanding<'_> {
    fn expand(&mut self, text: Text, found: &mut Findings) -> Text {
        let edits = (self.find)(&text).into_iter().map(|include| {
            self.include(&text, &include, found).unwrap_or_else(|problem| {
                found.problems.push(problem.at(text.span(include.range.clone())).advice());
                edit(include.range, "")
            })
        });
        text.edited(edits.collect())
    }

    fn include(
        &mut self,
        text: &Text,
        include: &Include,
        found: &mut Findings,
    ) -> Result<Edit, Diagnostic> {
        let source = self.read(&text.source.path, &include.path)?;
        self.chain.add_bytes(&INCLUDES, source.text.len())?;
        let is_page = source.path.ends_with(".md")
            && matches!(&include.part, Part::Lines(it) if it.start == 0);
        let start = if is_page { FrontMatter::read(&source, &mut Vec::new()).1 } else { 0 };
        let whole = Text::new(&source, start);
        let mut chosen = whole.edited(left_out(&whole, &include.part)?);
        if source.path.ends_with(".md") {
            chosen = comments::remove(chosen, found);
        }
        self.chain.enter(&INCLUDES, &source.path)?;
        let inner = self.expand(chosen, found);
        self.chain.leave();

        let end = inner.all().trim_end_matches(['\r', '\n']).len().max(start);
        let mut at = start;
        let parts = inner.all()[start..end].split_inclusive('\n').map(|line| {
            at += line.len();
            inner.span(at - line.len()..at)
        });
        let before = &text.all()[text.line_at(include.range.start).start..include.range.start];
        let is_indent = before.chars().all(|letter| " \t>".contains(letter));
        let indent = if is_indent { before.to_owned() } else { String::new() };
        Ok(Edit {
            range: include.range.clone(),
            with: Replacement::Included { parts: parts.collect(), indent },
        })
    }

    /// mdBook looks beside the file that asks. MkDocs looks where its settings say, most often at the
    /// root or among the pages.
    fn read(&self, asking: &str, path: &str) -> Result<Arc<Source>, Diagnostic> {
        let Dialect { root, contents, .. } = self.dialect;
        let beside = split_folder(asking).0;
        let folders = match contents {
            Some(Contents { tool: Tool::MkDocs, folder, .. }) => vec!["", folder, beside],
            _ => vec![beside],
        };
        let mut names = folders.iter().filter_map(|folder| crate::links::join(folder, path));
        // What is never content, such as `.git`, is never included either.
        let is_there = |name: &String| root.join(name).is_file() && !name.split('/').any(is_litter);
        let Some(name) = names.find(is_there) else {
            let problem = Diagnostic::warning(format!("there is no file `{path}` to include"));
            return Err(problem.hint("correct its path: it must be inside the packet"));
        };
        let source = read_inside(root, &name)?;
        let is_data = name.starts_with("data/") && !name.starts_with("data/rules/");
        let is_draft = name.split('/').any(|folder| folder.eq_ignore_ascii_case("_drafts"))
            || (name.ends_with(".md")
                && FrontMatter::read(&source, &mut Vec::new()).0.draft != Draft::No);
        let (what, hint) = match (is_data, is_draft) {
            (true, _) => ("data, which may be private", "show it with a `{table}`"),
            (_, true) => ("a draft", "publish it, or remove the include"),
            _ => return Ok(source),
        };
        Err(Diagnostic::warning(format!("`{name}` is not included: it is {what}")).hint(hint))
    }
}

/// Edits that take out all but one part, and the lines that mark parts.
fn left_out(text: &Text, part: &Part) -> Result<Vec<Edit>, Diagnostic> {
    let mut is_inside = false;
    let mut is_found = !matches!(part, Part::Named(_));
    let mut edits = Vec::new();
    for (number, (at, line)) in text.lines().enumerate() {
        let mark = section_mark(line);
        let is_kept = match (part, mark) {
            (Part::Named(wanted), Some((name, is_start))) => {
                is_inside = if name == wanted { is_start } else { is_inside };
                is_found |= is_inside;
                false
            }
            (Part::Named(_), None) => is_inside,
            (Part::Lines(lines), _) => {
                lines.contains(&number) && !(mark.is_some() && line.contains("8<"))
            }
        };
        let length = text.all()[at..].find('\n').map_or(line.len(), |end| end + 1);
        edits.extend((!is_kept).then(|| edit(at..at + length, "")));
    }
    match part {
        Part::Named(name) if !is_found => {
            let problem = format!("`{}` has no section `{name}` to include", text.source.path);
            Err(Diagnostic::warning(problem).hint("spell it as the line that starts it does"))
        }
        _ => Ok(edits),
    }
}

/// The name of the section that a line starts or ends, and whether it starts it.
fn section_mark(line: &str) -> Option<(&str, bool)> {
    let marks =
        [("ANCHOR:", true), ("ANCHOR_END:", false), ("8<-- [start:", true), ("8<-- [end:", false)];
    marks.into_iter().find_map(|(mark, is_start)| {
        let rest = line.split_once(mark)?.1.trim_start();
        let name = rest.split(|it: char| !it.is_alphanumeric() && !"_-".contains(it)).next()?;
        Some((name.trim_end_matches("--"), is_start))
    })
}

/// What follows the path in `file:2:10` or `file:name`. `lone` says what a single number means.
pub fn part_of(written: &str, lone: fn(usize) -> Range<usize>) -> Part {
    let number = |text: &str| text.trim().parse::<usize>().ok();
    match written.split_once(':') {
        _ if written.is_empty() => WHOLE,
        Some((first, last)) => Part::Lines(
            number(first).unwrap_or(1).saturating_sub(1)..number(last).unwrap_or(usize::MAX),
        ),
        None => number(written).map_or(Part::Named(written.to_owned()), |it| Part::Lines(lone(it))),
    }
}
