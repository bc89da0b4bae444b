//! `cards`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{ValueEnum, value_parser};

use super::loaded::read_packet;
use super::report::{self, Failure, counted};
use super::site::{Which, assemble, warnings};
use super::work::{Progress, spinner};
use rulepress_press::publish::Browser;
use rulepress_press::publish::cards::{
    self, Batch, DEFAULT_FOLDER, Job, Made, Output, Product, Selection, Step,
};
use rulepress_site::packet::{self, ASSETS, BaseUrl, Length, Paper};
use rulepress_site::{self as site, OnDemand, Site, errata};
use rulepress_source::diagnostic::Diagnostic;

const DEFAULT_DPI: u32 = 300;
const MOST_BLEED: Length = Length(12.7);
/// In `site-assets/`, where the next build publishes it.
const HOSTED_FOLDER: &str = "tabletop";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    packet: Which,
    /// What to make
    #[arg(long, value_enum, default_value_t = Format::Pdf, ignore_case = true)]
    format: Format,
    /// The folder to write in [default: DIR/printed-cards]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only this deck; may be repeated
    #[arg(long, value_name = "ID")]
    deck: Vec<String>,
    /// Only the card with this name; may be repeated
    #[arg(long, value_name = "NAME")]
    card: Vec<String>,
    /// Only the cards that are new or changed since this built site, or its ledger
    #[arg(long, value_name = "EDITION")]
    since: Option<PathBuf>,
    /// This many of each card, in place of its own copies
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=999))]
    copies: Option<u32>,
    /// For pdf: A4, Letter, A3, or a size such as 12x18in [default: Letter if the book is on it, or else A4]
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| Paper::try_from(text.to_owned()))]
    paper: Option<Paper>,
    /// For pdf: how the backs get behind the faces [default: long-edge]
    #[arg(long, value_enum, value_name = "HOW")]
    backs: Option<Backs>,
    /// For pdf and png: how far color runs past each cut, such as 3mm or 0.125in [default: 0]
    #[arg(long, value_name = "LENGTH", value_parser = parse_bleed)]
    bleed: Option<Length>,
    /// Draw outlines in place of solid color
    #[arg(long)]
    save_ink: bool,
    /// For png and tts: pixels to the inch [default: 300 for png; for tts, what fills its sheets]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(10..=2400))]
    dpi: Option<u32>,
    /// For tts: load the pictures from the site's `base_url`, and write them where a build publishes them
    #[arg(long)]
    hosted: bool,
    /// For tts: load the pictures from the address that you will upload the output folder to
    #[arg(long, value_name = "URL", conflicts_with = "hosted", value_parser = parse_address)]
    hosted_at: Option<String>,
    /// The Chromium, Chrome or Edge to draw with [default: $RULEPRESS_BROWSER, or else the first found]
    #[arg(long, value_name = "PATH")]
    browser: Option<PathBuf>,
    /// Stop the browser if it takes longer than this over one step, such as printing a deck
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
    /// Which of the book's translations, such as de [default: the original]
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Treat warnings, such as text that doesn't fit its card, as errors
    #[arg(long)]
    strict: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Sheets to print and cut up
    Pdf,
    /// A picture of each face and back, for a print shop
    Png,
    /// A saved object for Tabletop Simulator
    Tts,
}

#[derive(Clone, Copy, ValueEnum)]
enum Backs {
    /// On the other side, for paper that turns like a page of a book
    LongEdge,
    /// On the other side, for paper that turns like a notepad
    ShortEdge,
    /// On the same side, to fold and glue
    Fold,
    /// Faces only
    None,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let start = Instant::now();
    arguments.check_flags()?;
    let root = packet::locate(&arguments.packet.dir)?;
    let shown = arguments.folder();
    let folder = Output::place(&root, &shown)?;
    let since = arguments.since.as_deref().map(errata::read).transpose()?;
    let mut problems = Vec::new();
    let packet = read_packet(&root, &mut problems);
    let book_paper = packet.config.print.paper.clone();
    let site = assemble(packet, &arguments.packet, &mut problems);
    let files = OnDemand::new(site.in_language(arguments.language.as_deref())?);
    let site = &files.site;
    problems.extend(site.render(&|_, _| {}));
    let settle = |problems| site::settle(problems, site.format(), arguments.strict);
    if problems.iter().any(Diagnostic::is_error) {
        return Err(settle(problems).into());
    }

    let product = arguments.product(book_paper, site, &root, &folder)?;
    let batches = arguments.batches(site, since.as_ref(), &mut problems);
    problems.extend(batches.iter().filter_map(|batch| product.check(batch).err()));
    if batches.is_empty() {
        report::unless_errors(settle(problems))?;
        return report::print(arguments.nothing_made());
    }
    let patience = Duration::from_secs(arguments.timeout.into());
    let browser = Browser::find(arguments.browser.clone(), patience);
    problems.extend(browser.as_ref().err().cloned());
    if settle(problems.clone()).iter().any(Diagnostic::is_error) {
        return Err(settle(problems).into());
    }

    let (browser, output) = (&browser?, Output::begin(&root, folder)?);
    let made = with_progress(arguments.format, &batches, |on_progress| {
        let (files, product, saves_ink) = (&files, &product, arguments.save_ink);
        let job = Job { browser, files, product, saves_ink, output: &output, on_progress };
        job.run(&batches, &mut problems)
    });
    let made = made.map_err(|problem| problems.push(problem)).unwrap_or_default();
    let problems = settle(problems);
    let warnings = warnings(&problems);
    report::unless_errors(problems)?;
    output.finish()?;
    for (batch, made) in batches.iter().zip(&made) {
        report::print(arguments.summary(batch, made, &shown))?;
        if !batch.deck.placing().is_empty() {
            report::print(format!(
                "  Its columns, which `show` can move: {}",
                batch.deck.placing()
            ))?;
        }
    }
    let (decks, seconds) = (counted(made.len(), "deck"), start.elapsed().as_secs_f64());
    report::print(format!("Made {decks} in {seconds:.1} s{warnings}{}", arguments.next_step()))
}

/// Pictures come at a steady rate. Most of a PDF's time is one step, whose end can't be foreseen.
fn with_progress<T>(
    format: Format,
    batches: &[Batch],
    work: impl FnOnce(&(dyn Fn(Step) + Sync)) -> T,
) -> T {
    if format != Format::Pdf {
        let faces = batches.iter().map(|batch| batch.wanted().count() as u64).sum();
        let progress = Progress::new(faces, "cards".to_owned());
        return work(&|step| {
            if let Step::Drew(faces) = step {
                progress.advance(faces as u64);
            }
        });
    }
    let spinner = spinner();
    work(&|step| match step {
        Step::Drew(faces) => {
            spinner.inc(faces as u64);
            spinner.set_message(format!("Fitted {}", counted(spinner.position() as usize, "card")));
        }
        Step::Printing(deck) => spinner.set_message(format!("Printing the sheets of {deck}")),
    })
}

impl Arguments {
    /// A flag that would do nothing is refused, so that nobody thinks it did something.
    fn check_flags(&self) -> Result<(), Failure> {
        use Format::{Pdf, Png, Tts};
        let flags: [(&str, bool, &[Format], &str); 6] = [
            ("paper", self.paper.is_some(), &[Pdf], "pdf"),
            ("backs", self.backs.is_some(), &[Pdf], "pdf"),
            ("bleed", self.bleed.is_some_and(|it| it.0 > 0.0), &[Pdf, Png], "pdf or png"),
            ("dpi", self.dpi.is_some(), &[Png, Tts], "png or tts"),
            ("hosted", self.hosted, &[Tts], "tts"),
            ("hosted-at", self.hosted_at.is_some(), &[Tts], "tts"),
        ];
        match flags.iter().find(|(_, is_given, with, _)| *is_given && !with.contains(&self.format))
        {
            Some((flag, .., formats)) => Err(Failure::Usage(
                Diagnostic::error(format!("`--{flag}` does nothing in this format"))
                    .hint(format!("leave it out, or choose {formats} with `--format`")),
            )),
            None => Ok(()),
        }
    }

    fn folder(&self) -> PathBuf {
        match &self.out {
            Some(folder) => folder.clone(),
            None if self.hosted => self.packet.dir.join(ASSETS).join(self.own(HOSTED_FOLDER)),
            None => self.packet.dir.join(self.own(DEFAULT_FOLDER)),
        }
    }

    /// So that one language's cards don't replace another's.
    fn own(&self, folder: &str) -> String {
        self.language
            .as_ref()
            .map_or(folder.to_owned(), |it| format!("{folder}-{}", it.to_lowercase()))
    }

    fn product(
        &self,
        book_paper: Paper,
        site: &Site,
        root: &Path,
        folder: &Path,
    ) -> Result<Product, Diagnostic> {
        // The packet may be a stranger's, and only `--out` may lead out of it.
        if self.out.is_none() && !folder.starts_with(root) {
            let message = format!("`{}` links out of the packet", self.folder().display());
            return Err(Diagnostic::error(message).hint("remove the link, or give `--out`"));
        }
        let bleed = self.bleed.unwrap_or_default();
        Ok(match self.format {
            Format::Pdf => {
                let usual = Some(book_paper).filter(|paper| paper.name == "Letter");
                let backs = match self.backs {
                    Some(Backs::LongEdge) | None => cards::Backs::LongEdge,
                    Some(Backs::ShortEdge) => cards::Backs::ShortEdge,
                    Some(Backs::Fold) => cards::Backs::Fold,
                    Some(Backs::None) => cards::Backs::None,
                };
                let paper = self.paper.clone().or(usual).unwrap_or_default();
                Product::Sheets { paper, backs, bleed }
            }
            Format::Png => Product::Pictures { dpi: self.dpi.unwrap_or(DEFAULT_DPI), bleed },
            Format::Tts => {
                let on_site = self.hosted.then(|| address_on_site(site, root, folder));
                let address = on_site.transpose()?.or(self.hosted_at.clone());
                Product::Tabletop { dpi: self.dpi, address }
            }
        })
    }

    fn batches<'a>(
        &self,
        site: &'a Site,
        since: Option<&site::ledger::Ledger>,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Batch<'a>> {
        if site.decks().is_empty() && !site.draft_decks().is_empty() {
            problems.push(Diagnostic::error("every deck is a draft").hint("add `--drafts`"));
            return Vec::new();
        }
        if site.decks().is_empty() {
            problems.push(Diagnostic::error("this packet has no decks").hint(
                "add one to `rulepress.toml`: `[[decks]]`, then `id = \"spells\"` and \
                 `rows = \"data.spells\"` for the rows of `data/spells.csv`",
            ));
            return Vec::new();
        }
        let selection =
            Selection { decks: &self.deck, cards: &self.card, copies: self.copies, since };
        selection.batches(site, problems)
    }

    fn nothing_made(&self) -> String {
        match &self.since {
            Some(old) => {
                format!(
                    "No card has changed since {}, so nothing was made. Any `.changed` file is from an earlier run",
                    old.display()
                )
            }
            None => "No card has any copies, so nothing was made".to_owned(),
        }
    }

    fn summary(&self, batch: &Batch, made: &Made, folder: &Path) -> String {
        let parts = match self.format {
            Format::Pdf => format!("on {}", counted(made.parts, "page")),
            Format::Png => format!("as {}", counted(made.parts, "picture")),
            Format::Tts => format!("on {}", counted(made.parts, "sheet")),
        };
        let cards = counted(batch.total() as usize, "card");
        format!("{}: {cards} {parts}", folder.join(&made.name).display())
    }

    /// What must still be done before others see the cards in Tabletop Simulator.
    fn next_step(&self) -> &'static str {
        match self {
            Self { hosted: true, .. } => "\nThe pictures load once you build and publish the site.",
            Self { hosted_at: Some(_), .. } => "\nThe pictures load once you upload the folder.",
            Self { format: Format::Tts, .. } => {
                "\nThe pictures load from this disk. For other players to see them, use --hosted."
            }
            _ => "",
        }
    }
}

/// Where the published site will have this folder.
fn address_on_site(site: &Site, root: &Path, folder: &Path) -> Result<String, Diagnostic> {
    let elsewhere = "or upload the folder yourself, and give its address with `--hosted-at`";
    let Some(base) = site.base_url() else {
        return Err(Diagnostic::error("`--hosted` needs the site's whole address")
            .hint("put one in `rulepress.toml`, as in `base_url = \"https://example.org/game/\"`")
            .hint(elsewhere));
    };
    let Ok(below) = folder.strip_prefix(root.join(ASSETS)) else {
        return Err(Diagnostic::error(format!("`--hosted` needs an output folder in `{ASSETS}/`"))
            .hint("leave out `--out`")
            .hint(elsewhere));
    };
    let below: String = below.iter().map(|part| format!("{}/", part.display())).collect();
    Ok(format!("{base}{ASSETS}/{}", site::encode(&below)))
}

fn parse_bleed(text: &str) -> Result<Length, String> {
    let bleed: Length = text.parse()?;
    if bleed > MOST_BLEED {
        return Err(format!("it may be at most {} mm", MOST_BLEED.0));
    }
    Ok(bleed)
}

fn parse_address(text: &str) -> Result<String, String> {
    let whole = BaseUrl::try_from(text.to_owned())?.whole().map(str::to_owned);
    whole.ok_or_else(|| "give a whole address, which starts with https://".to_owned())
}
