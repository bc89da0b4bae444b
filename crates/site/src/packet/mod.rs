//! Reads a packet's folder: its config, data, scripts and pages.

mod built_ins;
mod config;
mod config_schema;
mod data_folders;
mod data_settings;
mod deck_settings;
mod front_matter;
mod host_files;
mod lengths;
mod made_cards;
mod paths;
mod print_settings;
mod read_cache;
mod results;
mod rules;
mod save;
mod text;
mod translations;
mod walk;
mod workbook;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::address::{file_address, split_folder};
use crate::dialects::Dialect;
use crate::dialects::contents::Contents;
use crate::language;
use crate::rolling::named;
use rulepress_source::diagnostic::{Diagnostic, Format, Source};
use rulepress_source::document::Translated;

pub use built_ins::BuiltIns;
pub use config::{BaseUrl, CONFIG_FILE, Config, Registry};
pub use config_schema::CONFIG_SCHEMA;
pub use data_settings::Private;
pub use deck_settings::{DeckSettings, Shape};
pub use front_matter::{Alias, Draft, FrontMatter};
pub use host_files::{HOST_NAMES, is_host_file, is_well_known};
pub use lengths::{Length, MILLIMETERS_PER_INCH, Size};
pub use made_cards::{CARDS_LIST, listed_cards};
pub use paths::{check_inside, may_be_in_use, plain_path, rename, resolve};
pub use print_settings::Paper;
pub use read_cache::ReadCache;
pub use results::stray_results;
pub use rules::Rules;
pub use save::save;
pub use text::{MAX_TEXT_BYTES, about_file, read_inside, read_text};
pub use translations::TRANSLATIONS;
pub use walk::{File, is_litter};
use walk::{walk, walk_with};

pub const CONTENT: &str = "content";
pub const TEMPLATES: &str = "templates";
pub const ASSETS: &str = "site-assets";
/// The folders that are never content.
pub const SUPPORT_FOLDERS: [&str; 3] = ["data", TEMPLATES, ASSETS];
pub const DEFAULT_OUTPUT: &str = "dist";
/// The list of what a build wrote. It also marks a folder as output, and so not as content.
pub const MANIFEST: &str = ".rulepress-files";

/// Everything that a site is made from.
pub struct Packet {
    pub built_ins: &'static BuiltIns,
    pub config: Config,
    pub rules: Rules,
    pub pages: Vec<PageFile>,
    /// What stands beside the pages, to be copied.
    pub files: Vec<File>,
    /// By their names below `templates/`.
    pub templates: Vec<(String, Arc<Source>)>,
    /// The TOML files of `templates/words/`, which are read only for the book's language.
    pub(crate) words: Vec<File>,
    pub assets: Vec<File>,
    /// The list of pages, if the book is another tool's.
    pub(crate) contents: Option<Contents>,
    /// Whether its data holds the random tables that its pages name.
    pub(crate) has_page_tables: bool,
    /// In a translation, its words for the results in those tables.
    pub(crate) table_cells: Vec<Translated>,
    /// In a translation, the pages that others stand in for. Their pictures may be a draft's.
    pub(crate) replaced: Vec<PageFile>,
    pub(crate) translations: Vec<translations::Translation>,
}

#[derive(Clone, Debug)]
pub struct PageFile {
    pub file: File,
    pub source: Arc<Source>,
    pub front: FrontMatter,
    /// Where the Markdown starts, after any front matter.
    pub start: usize,
    /// The frozen results beside it, if there is such a file.
    pub results: Option<Result<Arc<Source>, Diagnostic>>,
    /// The page that it translates, whose frozen results it shares.
    pub original: Option<File>,
    /// It is the original's page, standing in a translation that lacks its own.
    pub is_untranslated: bool,
}

impl Packet {
    /// Reads all that can be read at `root`, which is canonical, and adds a problem for the rest.
    pub fn read(
        root: &Path,
        output: &Path,
        built_ins: &'static BuiltIns,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        Self::read_with(root, output, built_ins, None, problems)
    }

    /// The same, but a page or a data file that is unchanged in `cache` isn't read again.
    pub fn read_with(
        root: &Path,
        output: &Path,
        built_ins: &'static BuiltIns,
        mut cache: Option<&mut ReadCache>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut config = Config::read(root, built_ins.games, problems);
        let known_data = cache.as_mut().map(|cache| &mut cache.data);
        let rules = Rules::read_with(root, &config, known_data, problems);
        let contents = Contents::read(root, problems);
        if let Some(Contents { title, description, language, .. }) = &contents {
            config.title = config.title.or(title.clone());
            config.description = config.description.or(description.clone());
            config.language = config.language.or(language.clone());
        }
        let listed = list_content(root, output, contents.as_ref(), &config, problems);
        let (pages, files): (Vec<File>, Vec<File>) =
            listed.into_iter().partition(File::is_markdown);

        let known_pages = cache.as_mut().map(|cache| &mut cache.pages);
        let pages = read_cache::read_each(pages, known_pages, PageFile::read);
        let pages = pages.into_iter().filter_map(|(page, found)| {
            problems.extend(found);
            page
        });
        let mut pages: Vec<PageFile> = pages.collect();
        let files = results::hand_out(files, &mut pages, problems);

        let (mut templates, words) = templates_in(root, TEMPLATES, problems);
        let assets = walk(root, ASSETS, |_, _| false, problems);
        let named = templates.iter().chain(&rules.scripts).map(|(_, source)| source);
        let data = rules.data.values().flat_map(|file| file.sources());
        let sources = data.chain(pages.iter().map(|page| &page.source)).chain(named);
        problems.extend(text::guessed_encodings(sources));
        let texts = pages.iter().map(|it| &it.source).chain(templates.iter().map(|(_, it)| it));
        let settings = config.near("").span().map(|it| it.source);
        let has_page_tables = named::are_wanted(&rules, texts.chain(&settings));
        let dialect = Dialect {
            has_page_tables,
            root,
            settings: &config.markdown,
            format: config.format(),
            contents: contents.as_ref(),
        };
        dialect.rewrite_all(&mut pages, &mut templates, problems);
        let known_pages = cache.map(|cache| &mut cache.translated_pages);
        let translations = translations::read(&config, &dialect, known_pages, problems);
        let mut packet = Self {
            built_ins,
            config,
            rules,
            pages,
            files,
            templates,
            words,
            assets,
            contents,
            has_page_tables,
            translations,
            table_cells: Vec::new(),
            replaced: Vec::new(),
        };
        if has_page_tables {
            named::add(&mut packet, false, problems);
        }
        packet
    }

    /// The packet that each of its translations makes of it.
    pub fn take_translations(
        &mut self,
        with_drafts: bool,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Self> {
        let translations = std::mem::take(&mut self.translations);
        translations.into_iter().map(|it| it.applied_to(self, with_drafts, problems)).collect()
    }

    /// Each page's file in every language.
    pub fn page_files(&self) -> impl Iterator<Item = &File> {
        let translated = self.translations.iter().flat_map(|it| &it.pages);
        self.pages.iter().chain(translated).map(|page| &page.file)
    }
}

impl PageFile {
    fn read(file: File) -> (Option<Self>, Vec<Diagnostic>) {
        let mut problems = Vec::new();
        match read_text(&file.path, &file.name) {
            Ok(source) => {
                let (front, start) = FrontMatter::read(&source, &mut problems);
                let (results, original, is_untranslated) = (None, None, false);
                (
                    Some(Self { file, source, front, start, results, original, is_untranslated }),
                    problems,
                )
            }
            Err(problem) => (None, vec![problem]),
        }
    }
}

/// The templates by their names below `folder`, and the files of words among them.
fn templates_in(
    root: &Path,
    folder: &str,
    problems: &mut Vec<Diagnostic>,
) -> (Vec<(String, Arc<Source>)>, Vec<File>) {
    let (mut templates, mut words) = (Vec::new(), Vec::new());
    for file in walk(root, folder, |_, _| false, problems) {
        let (stem, extension) = file.stem_and_extension();
        if extension == "toml" && split_folder(stem).0.trim_end_matches('/') == language::FOLDER {
            words.push(file);
        } else if ["html", "svg", "xml", "tera", "md", "txt"].contains(&extension.as_str()) {
            match read_text(&file.path, &file.name) {
                Ok(source) => templates.push((file.inner_name().to_owned(), source)),
                Err(problem) => problems.push(problem),
            }
        }
    }
    (templates, words)
}

/// The pages and the files beside them.
fn list_content(
    root: &Path,
    output: &Path,
    contents: Option<&Contents>,
    config: &Config,
    problems: &mut Vec<Diagnostic>,
) -> Vec<File> {
    // With none declared, a folder of that name may be a part of the book.
    let translations = (!config.translations.is_empty()).then(|| root.join(TRANSLATIONS));
    let is_skipped = |path: &Path, is_folder| {
        is_set_aside(root, output, path, is_folder) || translations.as_deref() == Some(path)
    };
    let usual = if root.join(CONTENT).is_dir() { CONTENT } else { "" };
    let folder = contents.map_or(usual, |contents| &contents.folder);
    let has_host_files = config.format() >= Format::Two;
    if !has_host_files {
        problems.extend(host_files::kept_back(root, folder));
    }
    let mut list = |folder| walk_with(root, folder, has_host_files, is_skipped, problems);
    let mut listed = list(folder);
    // The first release knew no other tool's folder, and published all that was around it too.
    if folder != usual && config.format() < Format::Two {
        let address = |file: &File| file_address(file.inner_name()).to_lowercase();
        let taken: HashSet<String> = listed.iter().map(address).collect();
        let is_kept = |file: &File| match file.is_markdown() {
            true => !file.name.starts_with(&format!("{folder}/")),
            false => !taken.contains(&address(file)),
        };
        listed.extend(list("").into_iter().filter(is_kept));
    }
    made_cards::leave_out(root, &mut listed);
    listed
}

/// What is in the packet but is not content.
fn is_set_aside(root: &Path, output: &Path, path: &Path, is_folder: bool) -> bool {
    // A disk that ignores case finds `Data` when asked for `data`.
    let at_root = |name: &&str| {
        path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
            && path.parent() == Some(root)
            && resolve(path) == resolve(&root.join(name))
    };
    if is_folder {
        path == output || SUPPORT_FOLDERS.iter().any(at_root) || path.join(MANIFEST).exists()
    } else {
        at_root(&CONFIG_FILE)
    }
}

/// The packet's folder as a canonical path.
pub fn locate(folder: &Path) -> Result<PathBuf, Diagnostic> {
    folder.canonicalize().ok().filter(|root| root.is_dir()).ok_or_else(|| {
        Diagnostic::error(format!("`{}` is not a folder", folder.display()))
            .hint("give the folder that holds the packet")
    })
}
