//! The YAML or TOML at the top of a page.

use std::ops::Range;
use std::sync::Arc;

use serde_json::{Map, Value};

use crate::dialects::comments::remove_from_line;
use rulepress_source::diagnostic::{Diagnostic, Source, Span, nearest};
use rulepress_source::document::{Document, Excerpt, Node, kind_of};

#[derive(Clone, Debug, Default)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub description: Option<String>,
    pub weight: Option<f64>,
    /// As typed: no time zone moves it, and no clock hides it.
    pub date: Option<String>,
    pub aliases: Vec<Alias>,
    pub draft: Draft,
    pub template: Option<(String, Option<Span>)>,
    pub extra: Map<String, Value>,
}

/// Whether a page is left out of the site, and why.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Draft {
    #[default]
    No,
    /// By `draft: true`.
    Marked,
    /// By `publish: false`, by its folder or by its section. The first release knew none of these.
    Implied,
    /// By being left off the list of pages that another tool keeps.
    Unlisted,
}

/// Words of games that are one letter from `draft`.
const NOT_SLIPS: [&str; 5] = ["craft", "drift", "graft", "kraft", "raft"];

/// An old address of a page.
#[derive(Clone, Debug)]
pub struct Alias {
    pub path: String,
    pub span: Option<Span>,
    /// Written for another tool, which allows clashes: it yields in silence.
    pub foreign: bool,
}

impl FrontMatter {
    /// The front matter, and where the page's text starts.
    pub fn read(source: &Arc<Source>, problems: &mut Vec<Diagnostic>) -> (Self, usize) {
        let mut front = Self::default();
        let (document, start) = match find(source) {
            Ok(None) => return (front, 0),
            Ok(Some((Syntax::Yaml, inner, end))) => {
                (Document::lenient_yaml(&Excerpt::of(source, inner), problems), end)
            }
            Ok(Some((Syntax::Toml, inner, end))) => {
                (Document::toml(&Excerpt::of(source, inner)), end)
            }
            Err(problem) => (Err(problem), 0),
        };
        match document {
            Ok(document) if document.value().is_string() => {
                let problem = document.root().error("this front matter has no `key: value`");
                problems.push(problem.minding_odd_spaces());
            }
            Ok(document) => {
                problems.extend(document.advice.iter().cloned());
                let entries = document.root().entries();
                problems.extend(entries.filter_map(|(key, node)| front.set(key, &node).err()));
                let is_withheld = ["publish", "published"].iter().any(|key| front.turns_off(key));
                match front.draft {
                    Draft::No if is_withheld => front.draft = Draft::Implied,
                    Draft::No => problems.extend(
                        document.root().entries().filter_map(|(key, node)| slip(key, &node)),
                    ),
                    _ => {}
                }
            }
            Err(problem) => problems.push(problem),
        }
        (front, start)
    }

    /// Whether a key such as `search` is given as false. Any other value is the author's own.
    pub fn turns_off(&self, key: &str) -> bool {
        self.truth(key) == Some(false)
    }

    pub fn turns_on(&self, key: &str) -> bool {
        self.truth(key) == Some(true)
    }

    fn truth(&self, key: &str) -> Option<bool> {
        let (_, value) = self.extra.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        value.as_bool().or_else(|| truth_in(value.as_str()?))
    }

    fn set(&mut self, key: &str, node: &Node) -> Result<(), Diagnostic> {
        let wrong = |wanted: &str, example: &str| {
            let problem =
                node.error(format!("`{key}` should be {wanted}, not {}", kind_of(node.value)));
            problem.hint(format!("for example, {example}"))
        };
        let text = || text_of(node).ok_or_else(|| wrong("text", "\"Melee\", in quotes"));
        match key.to_lowercase().as_str() {
            "title" | "description" | "weight" | "date" | "aliases" | "draft" | "template"
                if node.value.is_null() => {}
            "title" => {
                self.title =
                    Some(remove_from_line(&text()?)).filter(|title| !title.trim().is_empty())
            }
            "date" => self.date = Some(text()?),
            "template" => self.template = Some((text()?, node.span())),
            "weight" => {
                self.weight = Some(node.value.as_f64().ok_or_else(|| wrong("a number", "10"))?)
            }
            "draft" => {
                let truth = text_of(node).as_deref().and_then(truth_in);
                let is_draft = truth.ok_or_else(|| wrong("true or false", "true"))?;
                self.draft = if is_draft { Draft::Marked } else { Draft::No };
            }
            "aliases" => {
                let aliases = aliases_of(node, false);
                self.aliases.extend(
                    aliases.ok_or_else(|| wrong("a list of addresses", "[\"/old/page/\"]"))?,
                );
            }
            other => {
                match other {
                    "description" => {
                        self.description = text_of(node).map(|it| remove_from_line(&it))
                    }
                    // Jekyll's words for the same things, so that its sites keep order and links.
                    "nav_order" => self.weight = self.weight.or(node.value.as_f64()),
                    "redirect_from" | "permalink" => {
                        self.aliases.extend(aliases_of(node, true).unwrap_or_default())
                    }
                    _ => {}
                }
                self.extra.insert(key.to_owned(), node.value.clone());
            }
        }
        Ok(())
    }
}

/// The complaint about a key that seems meant to hide its page, and doesn't.
fn slip(key: &str, node: &Node) -> Option<Diagnostic> {
    let word = key.to_lowercase().replace(['_', '-', ' '], "");
    let word = word.strip_prefix("is").unwrap_or(&word);
    let meant = match truth_in(&text_of(node)?)? {
        true if NOT_SLIPS.contains(&word) => return None,
        true if word.starts_with("drafte") || nearest(word, ["draft"]).is_some() => "draft: true",
        false if word == "publisher" || !word.starts_with('p') || !word.contains('b') => {
            return None;
        }
        false if nearest(word, ["publish", "published"]).is_some() => "publish: false",
        _ => return None,
    };
    let problem = Diagnostic::error(format!("`{key}` hides nothing, so this page is published"));
    let hint = format!("to hide it, write `{meant}`; if the key is your own, rename it");
    Some(problem.at(node.key_span()).hint(hint).advice())
}

fn text_of(node: &Node) -> Option<String> {
    match node.value {
        Value::String(text) => Some(text.clone()),
        // As typed, so that `title: 1.10` keeps its zero.
        Value::Number(_) | Value::Bool(_) => node.span().map(|span| span.text().to_owned()),
        _ => None,
    }
}

fn truth_in(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => None,
    }
}

fn aliases_of(node: &Node, foreign: bool) -> Option<Vec<Alias>> {
    let alias = |node: &Node| {
        let path = text_of(node)?;
        // With no `/`, it is another name for the page, as in Obsidian, and pages may share a name.
        Some(Alias {
            foreign: foreign || !(path.contains('/') || path.ends_with(".html")),
            path,
            span: node.span(),
        })
    };
    match node.value {
        Value::Array(_) => node.items().map(|item| alias(&item)).collect(),
        _ => Some(vec![alias(node)?]),
    }
}

enum Syntax {
    Yaml,
    Toml,
}

/// The front matter's syntax, its text, and its end. A page may also open with a `---` rule, so
/// that counts as front matter only when a key follows it.
fn find(source: &Arc<Source>) -> Result<Option<(Syntax, Range<usize>, usize)>, Diagnostic> {
    let mut offset = 0;
    let mut lines = source.text.split_inclusive('\n').map(|line| {
        offset += line.len();
        (line.trim_end(), offset - line.len()..offset)
    });
    let (syntax, fence, opening) = match lines.find(|(line, _)| !line.is_empty()) {
        Some(("---", range)) => (Syntax::Yaml, "---", range),
        Some(("+++", range)) => (Syntax::Toml, "+++", range),
        _ => return Ok(None),
    };
    let mut has_key = false;
    let mut has_gap = false;
    for (line, range) in lines {
        if line == fence || (line == "..." && has_key) {
            let is_bare = range.start == opening.end && !source.text[range.end..].trim().is_empty();
            let is_front_matter = has_key || is_bare || fence == "+++";
            return Ok(is_front_matter.then_some((syntax, opening.end..range.start, range.end)));
        }
        let line = line.trim_start();
        if !has_key && !line.is_empty() && !line.starts_with('#') {
            has_key = starts_with_key(line, &syntax);
            if !has_key {
                return Ok(None);
            }
        }
        has_gap |= !has_key && line.is_empty();
    }
    if !has_key || has_gap {
        return Ok(None);
    }
    Err(Diagnostic::error("this front matter is never closed")
        .at(source.span(opening.start..opening.start + fence.len()))
        .hint(format!("end it with a line that holds only `{fence}`")))
}

fn starts_with_key(line: &str, syntax: &Syntax) -> bool {
    match syntax {
        Syntax::Toml => line.starts_with('[') || line.contains('='),
        Syntax::Yaml => line.split_once(':').is_some_and(|(key, rest)| {
            let is_word = |key: &str| {
                key.chars().all(|letter| letter.is_alphanumeric() || "_-. \"'".contains(letter))
            };
            is_word(key)
                && key.split(' ').count() <= 3
                && (rest.is_empty() || rest.starts_with([' ', '\t', '\u{a0}']))
        }),
    }
}
