//! `pdf`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::loaded::read_packet;
use super::report::{self, Failure, counted};
use super::site::{Which, assemble, warnings};
use super::work::spinner;
use rulepress_press::publish::{Browser, Pdf, PrintCopy};
use rulepress_site as site;
use rulepress_site::packet::{self, Length, Paper};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    packet: Which,
    /// The file to write [default: DIR/TITLE.pdf]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// A name such as A4, A5 or Letter, or a size such as 6x9in or 148x210mm [default: the config's `print.paper`, or else A4]
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| Paper::try_from(text.to_owned()))]
    paper: Option<Paper>,
    /// What a print shop cuts off each edge, such as 3mm or 0.125in, or 0 [default: the config's `print.bleed`]
    #[arg(long, value_name = "LENGTH", value_parser = |text: &str| text.parse::<Length>()?.as_bleed().map(Length))]
    bleed: Option<Length>,
    /// The Chromium, Chrome or Edge to print with [default: $RULEPRESS_BROWSER, or else the first found]
    #[arg(long, value_name = "PATH")]
    browser: Option<PathBuf>,
    /// Stop the browser if it takes longer than this to print the book once
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Which of the book's translations, such as de [default: the original]
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Treat warnings, such as broken links, as errors
    #[arg(long)]
    strict: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let start = Instant::now();
    let root = packet::locate(&arguments.packet.dir)?;
    let mut problems = Vec::new();
    let packet = read_packet(&root, &mut problems);
    let site = assemble(packet, &arguments.packet, &mut problems)
        .in_language(arguments.language.as_deref())?;
    let out = arguments.out.unwrap_or_else(|| arguments.packet.dir.join(site.pdf_name()));
    problems.extend(Pdf::check_place(&out).err());
    let patience = Duration::from_secs(arguments.timeout.into());
    let browser = Browser::find(arguments.browser, patience);
    let copy = PrintCopy::new(&site, browser.as_ref().ok(), &mut problems)
        .map_err(|problem| problems.push(problem));
    let browser = browser.map_err(|problem| problems.push(problem));
    let mut problems = site::settle(problems, site.format(), arguments.strict);
    let (Ok(copy), Ok(browser), false) = (copy, browser, problems.iter().any(|it| it.is_error()))
    else {
        return Err(problems.into());
    };

    let spinner = spinner();
    let tell = |printing| spinner.set_message(format!("Laying out the pages, pass {printing}"));
    let printed =
        copy.print(&browser, arguments.paper.as_ref(), arguments.bleed, tell, &mut problems);
    spinner.finish_and_clear();
    let pdf = printed?;
    let problems = site::settle(problems, site.format(), arguments.strict);
    let warnings = warnings(&problems);
    report::unless_errors(problems)?;
    pdf.save(&out)?;
    let pages = pdf.pages.map_or("the book".to_owned(), |pages| counted(pages as usize, "page"));
    let seconds = start.elapsed().as_secs_f64();
    report::print(format!("Printed {pages} into {} in {seconds:.1} s{warnings}", out.display()))
}
