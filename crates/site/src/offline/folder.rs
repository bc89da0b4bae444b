//! Making a site readable under `file:`, where a folder has no page and no module can be loaded.
//!
//! It works on finished pages, so it also serves links and scripts in a packet's own templates.

use std::borrow::Cow;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use serde_json::json;

use crate::address::{encode, root_from};
use crate::links::Redirect;
use crate::markdown::is_external;
use crate::volumes::Sink;
use crate::{Content, Site, modules, routes};

const PAGE: &str = "index.html";
const STARTER: &str = "site-assets/offline/start.js";
/// The tools need a worker and WebAssembly, so from a folder a notice takes their place.
const TOOLS: &str = "site-assets/tools/shell.js";
const NO_TOOLS: &str = r#"import "../offline/no-tools.js";"#;

pub struct Folder<'a> {
    site: &'a Site,
    redirects: HashMap<&'a str, &'a Redirect>,
    /// The modules that pages start.
    modules: Mutex<BTreeSet<String>>,
}

impl<'a> Folder<'a> {
    pub fn new(site: &'a Site) -> Self {
        let redirects = site.links.redirects.iter();
        let redirects = redirects.map(|redirect| (redirect.file.as_str(), redirect)).collect();
        Self { site, redirects, modules: Mutex::default() }
    }

    pub fn adapt(&self, address: &str, content: Content) -> Content {
        match (self.redirects.get(address), content) {
            (Some(redirect), _) => Content::Text(routes::redirect_page(self.site, redirect, PAGE)),
            (None, Content::Text(html)) if address.ends_with(".html") => {
                Content::Text(self.page(address, &html))
            }
            (None, Content::More(html)) if address.ends_with(".html") => {
                Content::More(self.page(address, &html))
            }
            (None, content) => content,
        }
    }

    /// Writes the plain script that starts each page's modules, and holds all that they import.
    pub fn finish(&self, sink: Sink) {
        let started = self.modules.lock().unwrap_or_else(PoisonError::into_inner);
        let mut unread: Vec<String> = started.iter().cloned().collect();
        let mut sources = BTreeMap::new();
        while let Some(module) = unread.pop() {
            if let Entry::Vacant(entry) = sources.entry(name_of(&module)) {
                entry.insert(self.source(&module, &mut unread));
            }
        }
        let script =
            include_str!("start.js").replacen("{/* sources */}", &json!(sources).to_string(), 1);
        sink(STARTER, Content::Text(script));
    }

    fn page(&self, address: &str, html: &str) -> String {
        let mut edits: Vec<(Range<usize>, Cow<str>)> = Vec::new();
        for found in references(html) {
            match found {
                Reference::Link(at) => {
                    let path = local_path(html, &at).unwrap_or_default();
                    let end = at.start + path.len();
                    if path.ends_with('/') {
                        edits.push((end..end, PAGE.into()));
                    }
                }
                Reference::Module { kind, source } => {
                    let Some(path) = local_path(html, &source) else { continue };
                    let Some(module) = self.file_at(address, path) else { continue };
                    let starter = format!("{}{STARTER}#{}", root_from(address), encode(&module));
                    self.modules.lock().unwrap_or_else(PoisonError::into_inner).insert(module);
                    edits.extend([
                        (kind.tag_end..kind.tag_end, " defer".into()),
                        (kind.value, "text/javascript".into()),
                        (source, starter.into()),
                    ]);
                }
            }
        }
        edits.sort_by_key(|(at, _)| at.start);
        let (mut adapted, mut copied) = (String::with_capacity(html.len() + 1024), 0);
        for (at, text) in edits {
            adapted.extend([&html[copied..at.start], &*text]);
            copied = at.end;
        }
        adapted + &html[copied..]
    }

    /// The file that a relative path leads to from another, if the site has it.
    fn file_at(&self, from: &str, path: &str) -> Option<String> {
        modules::address_from(from, path).filter(|address| self.site.files.contains_key(address))
    }

    /// A module's text, made to work with no address of its own. Adds what it imports to `imports`.
    fn source(&self, module: &str, imports: &mut Vec<String>) -> String {
        let source = match module {
            TOOLS => NO_TOOLS.to_owned(),
            _ => self.site.files.get(module).map(Content::text).unwrap_or_default(),
        };
        let script = modules::with_imports(&source, |path| {
            let imported = self.file_at(module, path)?;
            imports.push(imported.clone());
            Some(name_of(&imported))
        });
        let url = format!("new URL({}, rulepressSite).href", json!(encode(module)));
        script.replace("import.meta.url", &format!("({url})"))
    }
}

/// What the import map of `start.js` knows a module by.
fn name_of(module: &str) -> String {
    format!("rulepress/{}", encode(module))
}

/// A relative address less its query and anchor.
fn local_path<'h>(html: &'h str, at: &Range<usize>) -> Option<&'h str> {
    let url = html.get(at.clone()).filter(|url| !is_external(url) && !url.starts_with('/'))?;
    url.split(['?', '#']).next()
}

/// Where in a page an attribute's value stands.
enum Reference {
    Link(Range<usize>),
    Module { kind: ModuleType, source: Range<usize> },
}

struct ModuleType {
    value: Range<usize>,
    /// The end of the tag's name, where another attribute can go.
    tag_end: usize,
}

fn references(html: &str) -> Vec<Reference> {
    let (mut tag, mut attribute, mut tag_start) = (Vec::new(), Vec::new(), 0);
    let (mut kind, mut source) = (None, None);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let at = span.start..span.end;
        match event {
            CallbackEvent::OpenStartTag { name } => {
                name.clone_into(&mut tag);
                (kind, source, tag_start) = (None, None, span.start);
            }
            CallbackEvent::AttributeName { name } => name.clone_into(&mut attribute),
            CallbackEvent::AttributeValue { value } => match (&tag[..], &attribute[..]) {
                (b"a" | b"area", b"href" | b"xlink:href") | (b"iframe", b"src") => {
                    return Some(Reference::Link(at));
                }
                (b"script", b"src") => source = Some(at),
                (b"script", b"type") if value == b"module" => {
                    kind = Some(ModuleType { value: at, tag_end: tag_start + "<script".len() });
                }
                _ => {}
            },
            CallbackEvent::CloseStartTag { .. } => {
                return Some(Reference::Module { kind: kind.take()?, source: source.take()? });
            }
            _ => {}
        }
        None
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten().collect()
}
