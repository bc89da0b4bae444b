//! One book in several languages. Each translation is a whole site below the original's address,
//! made from the same data and rules, and a page has one address within all of them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use serde_json::{Value, json};

use crate::address::encode;
use crate::packet::{Config, Packet, TEMPLATES, TRANSLATIONS, about_file};
use crate::page::Page;
use crate::rolling::translated::other_odds;
use crate::{Manuscript, Memory, Options, Site, layout, typed};
use rulepress_source::diagnostic::{Diagnostic, Severity, suggest};

/// What readers of each language call it. `language_name` gives any other.
const NAMES: &str = "ar العربية,bg Български,ca Català,cs Čeština,da Dansk,de Deutsch,el Ελληνικά,\
    en English,es Español,et Eesti,eu Euskara,fa فارسی,fi Suomi,fr Français,gl Galego,he עברית,\
    hi हिन्दी,hr Hrvatski,hu Magyar,id Indonesia,it Italiano,ja 日本語,ko 한국어,lt Lietuvių,\
    lv Latviešu,nb Norsk,nl Nederlands,no Norsk,pl Polski,pt Português,ro Română,ru Русский,\
    sk Slovenčina,sl Slovenščina,sr Српски,sv Svenska,th ไทย,tr Türkçe,uk Українська,\
    vi Tiếng Việt,zh 中文";
const MOST_NAMED: usize = 3;

/// The book in one language, as the pages of the others link to it.
pub struct Version {
    language: String,
    name: String,
    /// Below the original's root.
    folder: String,
    pages: BTreeSet<String>,
}

/// The titles of the original's pages by their addresses, so that links may still use them.
pub type OriginalTitles<'a> = HashMap<&'a str, &'a str>;

impl Site {
    /// Adds a site for each of these packets, and links them all to each other.
    pub(crate) fn add_translations(
        &mut self,
        packets: Vec<Packet>,
        options: Options,
        mut memory: Option<&mut Memory>,
        problems: &mut Vec<Diagnostic>,
    ) {
        if packets.is_empty() {
            return;
        }
        let pages = self.tree.pages.iter();
        let titles = pages.map(|page| (page.address.as_str(), page.unmarked_title())).collect();
        let mut translations = Vec::new();
        for packet in packets {
            let language = layout::language(&packet.config);
            let memory = memory.as_deref_mut().map(|memory| memory.of_translation(language));
            let mut found = Vec::new();
            let site = Self::assemble_one(packet, options, &titles, memory, &mut found);
            found = site.own_problems(found, problems);
            problems.extend(found.into_iter().chain(site.differences_from(self)));
            translations.push(site);
        }
        let all = [&*self].into_iter().chain(&translations);
        self.versions = all.map(Self::version).collect();
        translations.iter_mut().for_each(|site| site.versions = Arc::clone(&self.versions));
        self.translations = translations;
    }

    /// The book in that language alone, for a command that makes one thing of it.
    pub fn in_language(mut self, language: Option<&str>) -> Result<Self, Diagnostic> {
        let mut all = std::mem::take(&mut self.translations);
        all.insert(0, self);
        let tags: Vec<&str> = all.iter().map(|site| layout::language(&site.config)).collect();
        let Some(wanted) = language else { return Ok(all.swap_remove(0)) };
        match tags.iter().position(|tag| tag.eq_ignore_ascii_case(wanted)) {
            Some(place) => Ok(all.swap_remove(place)),
            None => Err(Diagnostic::error(format!("the book has no translation `{wanted}`"))
                .hint(suggest(wanted, tags))
                .hint("declare it under `[[translations]]` in `rulepress.toml`")),
        }
    }

    /// Where a translation's site is, below the original's. The original's is empty.
    pub fn folder(&self) -> String {
        let own = |_| folder_of(layout::language(&self.config));
        self.config.original_language.as_ref().map(own).unwrap_or_default()
    }

    /// Does a job for the original and then for each translation, and tells each problem once.
    pub(crate) fn in_each_language(
        &self,
        job: impl Fn(&Self) -> Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let mut problems = job(self);
        for site in &self.translations {
            problems.extend(site.own_problems(job(site), &problems));
        }
        problems
    }

    /// What was `found` in this translation and isn't `known` of the original too.
    pub(crate) fn own_problems(
        &self,
        mut found: Vec<Diagnostic>,
        known: &[Diagnostic],
    ) -> Vec<Diagnostic> {
        let key = |it: &Diagnostic| {
            let place = it.span.as_ref().map(|span| (span.source.path.clone(), span.range.start));
            (it.message.clone(), place)
        };
        let known: HashSet<_> = known.iter().map(key).collect();
        found.retain(|problem| !known.contains(&key(problem)));
        let language = layout::language(&self.config);
        for problem in found.iter_mut().filter(|problem| !problem.is_advice()) {
            if problem.span.as_ref().is_none_or(|it| !it.source.path.starts_with(TRANSLATIONS)) {
                problem.hints.push(format!("this is so only in the translation `{language}`"));
            }
        }
        found
    }

    /// Of every page of every translation, from the original's root.
    pub(crate) fn translated_addresses(&self) -> impl Iterator<Item = String> {
        let translations = self.versions.iter().skip(1);
        translations.flat_map(|it| it.pages.iter().map(|page| format!("{}{page}", it.folder)))
    }

    fn version(&self) -> Version {
        Version {
            language: layout::language(&self.config).to_owned(),
            name: name_of(&self.config),
            folder: self.folder(),
            pages: self.tree.pages.iter().map(|page| page.address.clone()).collect(),
        }
    }

    fn differences_from(&self, original: &Self) -> Vec<Diagnostic> {
        let folder = self.folder();
        let mut problems = Vec::new();
        let page = original.tree.pages.iter().find(|page| page.address.starts_with(&folder));
        let file = original.files.keys().find(|file| file.to_lowercase().starts_with(&folder));
        if let Some(taken) = page.map(Page::described).or(file.map(|file| format!("`{file}`"))) {
            let problem = format!("{taken} is published at `/{folder}`, where a translation goes");
            let hint =
                format!("if it is part of that translation, move it to `{TRANSLATIONS}/{folder}`");
            problems.push(original.config.near("translations").error(problem).hint(hint));
        }
        let pairs = self.tree.pages.iter().filter_map(|page| {
            Some((page, &original.tree.pages[original.tree.at(&page.address)?]))
        });
        for (page, original) in
            pairs.filter(|(page, _)| page.path.is_some() && !page.is_untranslated)
        {
            let found = renumbered(page, original).into_iter().chain(other_odds(page, original));
            let placed = found
                .map(|it| it.at(page.origin.clone()).also(original.origin.clone(), "the original"));
            problems.extend(placed);
        }
        problems.extend(self.other_numbers(original));
        problems.extend(self.untranslated());
        problems
    }

    /// Compares what is typed in each page, registry template and snippet that it translates.
    fn other_numbers(&self, original: &Self) -> Vec<Diagnostic> {
        let pages = self.tree.pages.iter().filter_map(|page| {
            let theirs = &original.tree.pages[original.tree.at(&page.address)?];
            page.manuscript.as_ref().zip(theirs.manuscript.as_ref())
        });
        let snippets = |site: &Self| -> BTreeMap<String, Arc<Manuscript>> {
            let texts = site.tree.snippets.iter().filter_map(|it| it.manuscript.clone());
            let name = |path: &str| Some(path.split_once(TEMPLATES)?.1.to_owned());
            texts.filter_map(|text| Some((name(&text.source.path)?, text))).collect()
        };
        let (own, theirs) = (snippets(self), snippets(original));
        let snippets = own.iter().filter_map(|(name, own)| Some((own, theirs.get(name)?)));
        let mut compared = HashSet::new();
        (pages.chain(snippets))
            .filter(|(own, _)| own.source.path.starts_with(TRANSLATIONS))
            .filter(|(own, _)| compared.insert(&own.source.path))
            .flat_map(|(own, theirs)| typed::translated::in_page(own, theirs))
            .collect()
    }

    /// A translation is seldom done at once, so this is no fault in any format.
    fn untranslated(&self) -> Option<Diagnostic> {
        let pages = self.tree.pages.iter().filter(|page| page.is_untranslated);
        let paths: Vec<&str> = pages.filter_map(|page| page.path.as_deref()).collect();
        let named: Vec<String> =
            paths.iter().take(MOST_NAMED).map(|it| format!("`{it}`")).collect();
        let more = Some(paths.len() - named.len()).filter(|more| *more > 0);
        let more = more.map(|count| format!(" and {count} more")).unwrap_or_default();
        let folder = format!("{TRANSLATIONS}/{}", layout::language(&self.config));
        let hint = format!("to translate a page, save it as `{folder}/{}`", paths.first()?);
        let problem =
            format!("`{folder}` has no {}{more}, so it shows the original's", named.join(", "));
        Some(about_file(&folder, problem).severity(Severity::Advice).hint(hint))
    }

    /// For a template: the page at `address` in each language, or else that one's home page.
    pub(crate) fn other_languages(&self, root: &str, address: &str) -> Value {
        let own = self.folder();
        let top = match self.config.original_language {
            // The page for a missing address starts its links at the host's root.
            Some(_) if root.starts_with('/') => root.strip_suffix(&own).unwrap_or(root).to_owned(),
            Some(_) => format!("{root}../"),
            None => root.to_owned(),
        };
        let base = self.config.base_url.as_ref().and_then(|base| base.whole()?.strip_suffix(&own));
        let entry = |Version { language, name, folder, pages }: &Version| {
            let page = pages.contains(address).then(|| encode(address));
            json!({
                "language": language,
                "name": name,
                "is_current": *folder == own,
                "url": format!("{top}{folder}{}", page.as_deref().unwrap_or_default()),
                "whole_url": base.zip(page).map(|(base, page)| format!("{base}{folder}{page}")),
            })
        };
        self.versions.iter().map(entry).collect()
    }
}

pub fn folder_of(language: &str) -> String {
    format!("{}/", language.to_lowercase())
}

fn name_of(config: &Config) -> String {
    let tag = layout::language(config);
    let (language, region) = tag.split_once('-').unwrap_or((tag, ""));
    let mut names = NAMES.split(',').filter_map(|entry| entry.split_once(' '));
    let known = names.find(|(code, _)| code.eq_ignore_ascii_case(language));
    config.language_name.clone().unwrap_or_else(|| match known {
        Some((_, name)) if region.is_empty() => name.to_owned(),
        Some((_, name)) => format!("{name} ({region})"),
        None => tag.to_owned(),
    })
}

/// Players who read different languages must be able to cite a rule to each other.
fn renumbered(page: &Page, original: &Page) -> Option<Diagnostic> {
    let numbers = |page: &Page| -> Vec<String> {
        let all = page.numbers.iter().flat_map(|it| [&it.page].into_iter().chain(&it.rules));
        all.filter(|number| !number.is_empty()).map(|number| format!("rule {number}")).collect()
    };
    let (own, theirs) = first_difference(numbers(page), numbers(original), "no rule")?;
    let problem = format!("this page has {own} where the original has {theirs}");
    let hint = "give both the same headings and `§` paragraphs, so that a number means one rule";
    Some(Diagnostic::warning(problem).hint(hint))
}

/// `nothing` stands for what is past the end of the shorter list.
pub fn first_difference(
    own: Vec<String>,
    theirs: Vec<String>,
    nothing: &str,
) -> Option<(String, String)> {
    let padded = |list: Vec<String>| list.into_iter().chain([nothing.to_owned()]);
    padded(own).zip(padded(theirs)).find(|(own, theirs)| own != theirs)
}
