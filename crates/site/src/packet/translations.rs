//! `[[translations]]`, and the folder in `translations/` that holds each one's own files.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::read_cache::{CachedFiles, read_each};
use super::walk::walk;
use super::{BaseUrl, Config, Draft, File, Packet, PageFile, TEMPLATES, about_file, results, text};
use crate::dialects::Dialect;
use crate::language::{no_language, tidy};
use crate::rolling::translated;
use rulepress_source::diagnostic::{Diagnostic, Severity, Source, suggest};

pub const TRANSLATIONS: &str = "translations";
/// Each is built as a whole site.
const MOST_TRANSLATIONS: usize = 50;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub language: String,
    language_name: Option<String>,
    title: Option<String>,
    description: Option<String>,
}

/// What a translation has in place of the original's.
pub struct Translation {
    settings: Settings,
    pub(super) pages: Vec<PageFile>,
    files: Vec<File>,
    templates: Vec<(String, Arc<Source>)>,
    words: Vec<File>,
}

/// Leaves out of the config each translation that is wrongly declared.
pub(super) fn check(config: &mut Config, problems: &mut Vec<Diagnostic>) {
    let mut known = vec![crate::layout::language(config).to_lowercase()];
    let mut sound = Vec::new();
    for (number, settings) in config.translations.iter().enumerate() {
        let (tag, node) =
            (&settings.language, config.near(&format!("translations.{number}.language")));
        let is_tag = tidy(tag).is_some_and(|tidied| tidied.eq_ignore_ascii_case(tag));
        problems.push(if !is_tag {
            no_language(tag).at(node.span())
        } else if known.contains(&tag.to_lowercase()) {
            node.error(format!("the book is in `{tag}` already"))
                .hint("the original's is the `language` at the top of this file, or else \"en\"")
        } else if sound.len() == MOST_TRANSLATIONS {
            node.error(format!("a book has at most {MOST_TRANSLATIONS} translations"))
                .hint("remove this one")
        } else {
            known.push(tag.to_lowercase());
            sound.push(settings.clone());
            continue;
        });
    }
    config.translations = sound;
}

pub(super) fn read(
    config: &Config,
    dialect: &Dialect,
    cache: Option<&mut CachedFiles<PageFile>>,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Translation> {
    if config.translations.is_empty() {
        return Vec::new();
    }
    let root = dialect.root;
    let folders = folders_of(config, root, problems);
    let listed = folders.iter().flat_map(|folder| {
        walk(root, folder, |path, _| *path == root.join(folder).join(TEMPLATES), problems)
    });
    let (pages, mut files): (Vec<File>, Vec<File>) = listed.partition(File::is_markdown);
    let pages = read_each(pages, cache, PageFile::read).into_iter().filter_map(|(page, found)| {
        problems.extend(found);
        page
    });
    let mut pages: Vec<PageFile> = pages.collect();
    problems.extend(text::guessed_encodings(pages.iter().map(|page| &page.source)));
    let translation = |(settings, folder): (&Settings, &String)| {
        let is_own = |file: &File| file.name.starts_with(&format!("{folder}/"));
        let mut pages: Vec<_> = pages.extract_if(.., |page| is_own(&page.file)).collect();
        let files = files.extract_if(.., |file| is_own(file)).collect();
        let files = results::hand_out(files, &mut [], problems);
        let (mut templates, words) =
            super::templates_in(root, &format!("{folder}/{TEMPLATES}"), problems);
        dialect.rewrite_all(&mut pages, &mut templates, problems);
        Translation { settings: settings.clone(), pages, files, templates, words }
    };
    config.translations.iter().zip(&folders).map(translation).collect()
}

/// Each translation's folder, as it is spelled on disk. Any other folder there is reported.
fn folders_of(config: &Config, root: &Path, problems: &mut Vec<Diagnostic>) -> Vec<String> {
    let entries = root.join(TRANSLATIONS).read_dir().into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut names: Vec<String> = names.filter(|name| !super::is_litter(name)).collect();
    names.sort();
    let tags = || config.translations.iter().map(|it| it.language.as_str());
    let folders = tags().map(|tag| {
        let place = names.iter().position(|name| name.replace('_', "-").eq_ignore_ascii_case(tag));
        format!("{TRANSLATIONS}/{}", place.map_or(tag.to_owned(), |place| names.remove(place)))
    });
    let folders = folders.collect();
    for name in names.iter().filter(|name| root.join(TRANSLATIONS).join(name).is_dir()) {
        let path = format!("{TRANSLATIONS}/{name}");
        let problem = about_file(&path, format!("`{path}` is not published"));
        let hint = format!("to publish it, add `[[translations]]` with `language = \"{name}\"`");
        problems.push(problem.severity(Severity::Advice).hint(hint).hint(suggest(name, tags())));
    }
    folders
}

impl Translation {
    /// The packet that it makes of the original. A draft of a page's translation leaves the
    /// original page in its place, unless drafts are wanted.
    pub fn applied_to(
        self,
        original: &Packet,
        with_drafts: bool,
        problems: &mut Vec<Diagnostic>,
    ) -> Packet {
        let key = |file: &File| match file.is_markdown() {
            true => file.stem_and_extension().0.to_lowercase(),
            false => file.inner_name().to_lowercase(),
        };
        let mut own: HashMap<_, _> = self.pages.into_iter().map(|it| (key(&it.file), it)).collect();
        let mut paired: Vec<_> =
            original.pages.iter().map(|it| own.remove(&key(&it.file))).collect();
        let mut others: Vec<PageFile> = own.into_values().collect();
        others.sort_by(|a, b| a.file.name.cmp(&b.file.name));
        let addresses: Vec<String> = original.pages.iter().map(address_of).collect();
        let mut pages = Vec::new();
        for mut page in others {
            // `plot.md` and `plot/index.md` are one page, and one is a draft if the other is.
            let address = address_of(&page);
            match addresses.iter().position(|it| *it == address) {
                Some(place) if paired[place].is_none() => paired[place] = Some(page),
                place => {
                    let draft = place.map(|place| original.pages[place].front.draft);
                    page.front.draft =
                        draft.filter(|it| *it != Draft::No).unwrap_or(page.front.draft);
                    pages.push(page);
                }
            }
        }
        let mut replaced = Vec::new();
        for (page, translated) in original.pages.iter().zip(paired) {
            pages.push(match translated {
                Some(translated) if with_drafts || translated.front.draft == Draft::No => {
                    replaced.push(page.clone());
                    in_place_of(page, translated)
                }
                draft => {
                    replaced.extend(draft);
                    PageFile { is_untranslated: true, ..page.clone() }
                }
            });
        }
        pages.sort_by(|a, b| a.file.inner_name().cmp(b.file.inner_name()));

        let mut own: HashMap<_, _> = self.files.into_iter().map(|it| (key(&it), it)).collect();
        // Those at the top of the site serve every language.
        let shared =
            original.files.iter().filter(|it| !super::host_files::is_at_top(it.inner_name()));
        let files = shared.map(|it| own.remove(&key(it)).unwrap_or(it.clone()));
        let mut files: Vec<File> = files.collect();
        files.extend(own.into_values());
        files.sort_by(|a, b| a.inner_name().cmp(b.inner_name()));

        let is_kept = |name: &String| self.templates.iter().all(|(own, _)| own != name);
        let templates = original.templates.iter().filter(|(name, _)| is_kept(name));
        let mut packet = Packet {
            built_ins: original.built_ins,
            config: self.settings.applied_to(&original.config),
            rules: original.rules.clone(),
            pages,
            files,
            templates: templates.chain(&self.templates).cloned().collect(),
            words: [original.words.clone(), self.words].concat(),
            assets: original.assets.clone(),
            contents: original.contents.clone(),
            has_page_tables: original.has_page_tables,
            table_cells: Vec::new(),
            replaced,
            translations: Vec::new(),
        };
        if packet.has_page_tables {
            packet.table_cells = translated::cells(&mut packet, with_drafts, problems);
        }
        packet
    }
}

fn address_of(page: &PageFile) -> String {
    let address = crate::links::page_address(page.file.inner_name());
    address.strip_suffix("readme/").map_or(address.clone(), str::to_owned)
}

/// A translated page has the original's settings, but for those that it gives itself.
fn in_place_of(original: &PageFile, mut page: PageFile) -> PageFile {
    let (front, inherited) = (&mut page.front, &original.front);
    front.weight = front.weight.or(inherited.weight);
    front.date = front.date.take().or(inherited.date.clone());
    front.template = front.template.take().or(inherited.template.clone());
    if inherited.draft != Draft::No {
        front.draft = inherited.draft;
    }
    let is_shared = |key: &str| !["description", "language", "lang"].contains(&key);
    for (key, value) in inherited.extra.iter().filter(|(key, _)| is_shared(key)) {
        front.extra.entry(key).or_insert(value.clone());
    }
    PageFile { results: original.results.clone(), original: Some(original.file.clone()), ..page }
}

impl Settings {
    fn applied_to(self, original: &Config) -> Config {
        let mut config = original.clone();
        let folder = crate::translations::folder_of(&self.language);
        config.base_url = Some(BaseUrl::below(original.base_url.as_ref(), &folder));
        config.title = self.title.or(config.title);
        config.description = self.description.or(config.description);
        config.original_language = Some(crate::layout::language(original).to_owned());
        (config.language, config.language_name) = (Some(self.language), self.language_name);
        config
    }
}
