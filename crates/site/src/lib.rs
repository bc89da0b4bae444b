//! From a packet to the files of its site. Nothing here writes to disk: each file goes to a sink.

mod address;
mod article;
mod compute;
mod counting;
mod custom_dice;
pub mod decks;
mod dialects;
mod drafts;
mod embeds;
pub mod errata;
mod evidence;
mod expressions;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod games;
mod glossary;
mod html;
pub mod language;
mod layout;
pub mod ledger;
mod links;
mod markdown;
mod memory;
mod modules;
mod navigation;
mod nesting;
mod numbering;
mod offline;
mod on_demand;
pub mod packet;
mod page;
mod print;
mod problems;
mod public;
mod published;
mod reads;
mod registry;
mod rich_text;
mod rolling;
mod routes;
mod rows;
mod search;
mod sitemap;
mod snippets;
mod theme;
mod tools;
mod translations;
mod tree;
mod typed;
mod volumes;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use crate::packet::{Config, Packet, PageFile, Rules};
use drafts::Drafts;
use glossary::Glossary;
use language::Catalog;
use links::Links;
use page::Page;
use public::PublicData;
use rich_text::RichText;
use rulepress_engine::blocks::Blessing;
use rulepress_engine::blocks::study::StudyInputs;
use rulepress_engine::{BuiltInGames, Engine};
use rulepress_source::diagnostic::{Advice, Diagnostic, Format};
use theme::Theme;
use translations::OriginalTitles;
use tree::Tree;
use volumes::VOLUMES;

pub use address::encode;
pub use evidence::{Report, reports};
pub use links::decode;
pub use markdown::Manuscript;
pub use memory::Memory;
pub use on_demand::OnDemand;
pub use print::Folios;
pub use problems::settle;
pub use routes::NOT_FOUND;
pub use typed::TypedNumber;

/// One file of the site.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Text(String),
    /// The next part of a long text, whose earlier parts the same thread has just given.
    More(String),
    Embedded(&'static [u8]),
    Copy(PathBuf),
}

impl Content {
    /// None for a file that can't be read.
    pub fn bytes(&self) -> Option<Cow<'_, [u8]>> {
        match self {
            Self::Text(text) | Self::More(text) => Some(text.as_bytes().into()),
            Self::Embedded(bytes) => Some((*bytes).into()),
            Self::Copy(path) => std::fs::read(path).ok().map(Cow::Owned),
        }
    }

    /// Empty for a file that can't be read, which whoever copies it reports.
    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes().unwrap_or_default()).into_owned()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub drafts: bool,
    /// Only the author's machine can reach the site, so its Tuner gets every data file's text.
    pub is_for_author: bool,
}

/// A site with every number computed and every address known, ready to be rendered.
pub struct Site {
    engine: Engine,
    /// What the engine was made from.
    study_inputs: StudyInputs,
    config: Config,
    public: PublicData,
    tree: Tree,
    links: Links,
    theme: Theme,
    /// None if the config turns the print edition off.
    print: Option<print::Plan>,
    /// All that is not a page or a redirect, by address.
    files: BTreeMap<String, Content>,
    /// A registry failed, so a link that finds nothing may well be sound.
    lacks_rows: bool,
    /// The paths of the files that errors point at. Only `serve` shows a site that has any.
    faulty_files: BTreeSet<String>,
    /// The sites below this one. `render` leaves them out, and `render_edition` doesn't.
    translations: Vec<Site>,
    /// The book in each of its languages, if it has several.
    versions: Arc<[translations::Version]>,
}

/// The engine for a packet's rules and data.
pub fn engine_for(config: &Config, rules: Rules, problems: &mut Vec<Diagnostic>) -> Engine {
    let (engine, found) = Engine::new(rules.data, &rules.scripts, config.games);
    let engine = engine.with_games(&config.declared).under(config.format());
    let engine = engine.in_language(config.words().clone());
    problems.extend(found);
    problems.extend(engine.library().game_problems());
    engine
}

fn study_inputs_of(packet: &Packet) -> StudyInputs {
    let Config { games, declared, .. } = &packet.config;
    StudyInputs { scripts: packet.rules.scripts.clone(), games: *games, declared: declared.clone() }
}

impl Site {
    pub fn assemble(packet: Packet, options: Options, problems: &mut Vec<Diagnostic>) -> Self {
        Self::assemble_with(packet, options, None, problems)
    }

    /// The same site, sooner: what `memory` holds from earlier builds isn't worked out again.
    pub fn assemble_with(
        mut packet: Packet,
        options: Options,
        mut memory: Option<&mut Memory>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        if options.drafts && packet.has_page_tables {
            rolling::named::add(&mut packet, true, problems);
        }
        let translations = packet.take_translations(options.drafts, problems);
        let titles = OriginalTitles::new();
        let mut site =
            Self::assemble_one(packet, options, &titles, memory.as_deref_mut(), problems);
        site.add_translations(translations, options, memory, problems);
        site
    }

    fn assemble_one(
        packet: Packet,
        options: Options,
        titles: &OriginalTitles,
        memory: Option<&mut Memory>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut site, advice) =
            Advice::during(|| Self::run_steps(packet, options, titles, memory, problems));
        problems.extend(advice.under(site.format()));
        problems.extend(typed::problems(&site));
        let errors = problems.iter().filter(|problem| problem.is_error());
        let spans = errors.flat_map(|it| it.span.iter().chain(it.related.iter().map(|(at, _)| at)));
        site.faulty_files = spans.map(|span| span.source.path.clone()).collect();
        site
    }

    fn run_steps(
        mut packet: Packet,
        options: Options,
        titles: &OriginalTitles,
        mut memory: Option<&mut Memory>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        // 1. Compile the rules and the templates, and parse each page on its own.
        packet.config.catalog = Catalog::read(&packet, problems);
        let language = packet.config.words().clone();
        if let Some(memory) = &mut memory {
            memory.keep_for(&language);
        }
        let study_inputs = study_inputs_of(&packet);
        let rules = std::mem::take(&mut packet.rules);
        let engine = match &mut memory {
            Some(memory) => memory.engine(&packet.config, rules, problems),
            None => engine_for(&packet.config, rules, problems),
        };
        let mut theme = Theme::load(&packet, problems);
        let (mut pages, mut found) = parse(&mut packet, memory.as_deref_mut());

        // 2. Give every page and file its address.
        tree::address_pages(&mut pages);
        if let Some(contents) = &packet.contents {
            contents.arrange(&mut pages, packet.config.format(), problems);
        }
        let mut drafts = Drafts::set_aside(&mut pages, &mut packet, engine.data(), options.drafts);
        // A draft may be as unfinished as it likes.
        problems.extend(pages.iter().filter_map(|page| found.remove(&page.path)).flatten());
        let mut indexes = registry::add_rows(&packet.config, &engine, &theme, &mut pages, problems);
        let lacks_rows = indexes.len() < packet.config.registry.len();
        drafts.set_rows_aside(&mut pages);
        let mut pages = tree::complete(pages, problems);
        pages.iter_mut().for_each(|page| page.index = indexes.remove(&page.address));
        let mut files = routes::files(&packet, &pages, problems);
        if let Some(page) = glossary::missing_page(&packet.config, &pages) {
            routes::add_page(&mut pages, &files, page, problems);
        }
        let mut decks = decks::read(&packet.config, &engine, &drafts, options.drafts, problems);
        decks::find_pages(&mut decks, &packet.config, &pages, &drafts, problems);
        decks::add_pages(&mut decks, &packet.config, &mut pages, &files, problems);
        // Until the book is arranged, each use of a snippet is treated as one more page.
        let snippets = snippets::gather(&engine, &theme, &mut pages, problems);
        pages.extend(snippets);
        let public = PublicData::choose(&packet.config, &engine, &pages, options);
        let own_words = packet.config.catalog.published_words(|| public.values(&engine));
        let handover =
            || tools::handover(&packet.config, &engine, &public, &study_inputs.scripts, &own_words);
        tools::add_pages(&mut pages, &mut files, &engine, &packet.config, handover, problems);

        // 3. Run the blocks, then the prose. Titles may hold computed text, so they come after.
        compute::run(&engine, &study_inputs, &mut pages, memory, problems);
        rolling::drop_unused_engine(&mut files, &packet.config, &engine, &pages);
        public::private::check(&packet.config, &engine, &pages, problems);
        pages
            .par_iter_mut()
            .for_each(|page| page.entitle(&language, titles.get(&*page.address).copied()));

        // 4. Arrange the book, and learn what a link can lead to.
        let mut tree = Tree::arrange(pages);
        numbering::assign(&mut tree);
        let title = layout::title(&packet.config, &tree.pages[0]);
        evidence::add_files(&mut files, &tree, &packet.config, title);
        let book = print::address(&packet.config, &tree, &files, problems);
        let book_file = book.as_ref().map(|address| format!("{address}index.html"));
        let rich_text = RichText::gather(&engine, &files);
        let all_pages = tree.pages.iter().chain(&tree.snippets);
        custom_dice::add_style(&engine, all_pages, &rich_text.pictures, &mut files, problems);
        let linkable = files.keys().chain(&book_file).map(String::as_str);
        let linkable = linkable.chain([routes::NOT_FOUND]).chain(sitemap::address(&packet.config));
        let glossary = Glossary::gather(&packet.config, &engine, &tree, &rich_text, problems);
        let mut links = Links::new(&tree, linkable, drafts, glossary, problems);
        (links.rich_text, links.decks, links.language) = (rich_text, decks, language);
        let print = book.map(|at| print::Plan::new(at, &packet.config, &tree, &links, problems));
        theme.share("print_edition", print.as_ref().map(|plan| plan.address.as_str()).into());
        layout::share(&mut theme, &packet.config, &engine, &tree, &links, &files, problems);

        // 5. Draw the cards, whose text may link to any page.
        decks::draw(&packet.config, &engine, &theme, &tree, &mut links, &files, problems);
        decks::add_files(&links.decks, &mut files);
        packet.config.catalog.add_files(&mut files, &own_words);
        modules::keep_needed(&packet.built_ins.assets, &mut files, problems);
        let config = packet.config;
        Self {
            engine,
            study_inputs,
            config,
            public,
            tree,
            links,
            theme,
            print,
            files,
            lacks_rows,
            faulty_files: BTreeSet::new(),
            translations: Vec::new(),
            versions: Arc::default(),
        }
    }

    /// Renders every file into `sink`, from many threads, and gives the problems met on the way.
    pub fn render(&self, sink: &(impl Fn(&str, Content) + Sync)) -> Vec<Diagnostic> {
        let pages = (0..self.tree.pages.len()).into_par_iter();
        let mut problems: Vec<_> =
            pages.flat_map_iter(|index| self.render_page(index, sink)).collect();
        self.files.par_iter().for_each(|(address, content)| sink(address, content.clone()));
        routes::render(self, sink, &mut problems);
        problems.par_extend(VOLUMES.par_iter().flat_map_iter(|volume| (volume.render)(self, sink)));
        problems.extend(self.theme.overspent());
        problems
    }

    /// The problems of rendering the book in every language.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.in_each_language(|site| site.render(&|_, _| {}))
    }

    fn render_page(&self, index: usize, sink: impl FnOnce(&str, Content)) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        let file = format!("{}index.html", self.tree.pages[index].address);
        if !VOLUMES.iter().any(|volume| (volume.holds)(self, &file)) {
            let html = layout::page(self, index, &mut problems);
            if !self.files.contains_key(&file) {
                sink(&file, Content::Text(html));
            }
        }
        public::private::explain(&self.config, &self.engine, &mut problems);
        problems.retain(|problem| problem.is_error() || problem.is_advice() || !self.lacks_rows);
        problems
    }

    pub fn format(&self) -> Format {
        self.config.format()
    }

    pub fn page_count(&self) -> usize {
        self.tree.pages.len() + self.translations.iter().map(Self::page_count).sum::<usize>()
    }

    pub fn games(&self) -> BuiltInGames {
        self.config.games
    }

    /// The rules that run only in a game: those that ask players or use the table, bots and scores.
    fn game_rules(&self) -> Vec<&str> {
        let library = self.engine.library();
        let declared = || library.games().iter().flat_map(|game| &game.rules);
        let mut rules = self.engine.rule_names();
        rules.retain(|rule| library.plays(rule) || declared().any(|(name, _)| name == rule));
        rules
    }

    /// The path that the site is published under, with a `/` at each end.
    pub fn base_path(&self) -> &str {
        self.config.base_url.as_ref().map_or("/", |base| base.path())
    }

    /// Each `expect` that no longer holds, with what it should now say.
    pub fn blessings(&self) -> Vec<Blessing> {
        // One template serves many rows, so no single value could mend it.
        let pages = [self].into_iter().chain(&self.translations).flat_map(|site| &site.tree.pages);
        let written = pages.filter(|page| page.row.is_none() && !page.is_untranslated);
        let as_written = |blessing: &Blessing| {
            let span = blessing.span.as_written();
            (span.text() == blessing.span.text()).then(|| Blessing { span, ..blessing.clone() })
        };
        written.flat_map(|page| &page.computed.blessings).filter_map(as_written).collect()
    }
}

/// The written pages, and the problems of each that has any, by its path.
fn parse(
    packet: &mut Packet,
    memory: Option<&mut Memory>,
) -> (Vec<Page>, BTreeMap<Option<String>, Vec<Diagnostic>>) {
    let files = std::mem::take(&mut packet.pages);
    let parse_one = |file: &PageFile| {
        let mut found = Vec::new();
        (
            Arc::new(Manuscript::parse(
                &file.source,
                file.start,
                packet.config.words(),
                &mut found,
            )),
            found,
        )
    };
    let parsed = match memory {
        Some(memory) => memory.manuscripts(&files, parse_one),
        None => files.par_iter().map(parse_one).collect(),
    };
    let pages = files.into_par_iter().zip(parsed).map(|(file, (manuscript, mut found))| {
        let mut page = Page::written(file, manuscript, &mut found);
        public::private::forget_in_results(&packet.config, &mut page);
        (page, found)
    });
    let (pages, found): (Vec<Page>, Vec<Vec<Diagnostic>>) = pages.unzip();
    let faulty = pages.iter().zip(found).filter(|(_, found)| !found.is_empty());
    let found = faulty.map(|(page, found)| (page.path.clone(), found)).collect();
    (pages, found)
}
