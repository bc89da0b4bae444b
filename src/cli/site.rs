//! `build`, `check` and `serve`.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::json;

use super::loaded::read_packet;
use super::report::{self, Failure, counted};
use crate::built_ins::BUILT_INS;
use rulepress_press::publish::{self, Staging};
use rulepress_press::serve::{self, Event};
use rulepress_site::packet::{self, BaseUrl, DEFAULT_OUTPUT, Packet};
use rulepress_site::{self as site, Site, TypedNumber};
use rulepress_source::diagnostic::Diagnostic;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Build the packet into a static site
    Build(Build),
    /// Do all that `build` does, and write nothing
    Check(Check),
    /// Serve the packet, and reload the browser whenever a file is saved
    Serve(Serve),
}

#[derive(clap::Args)]
pub struct Which {
    /// The packet's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Include the pages that are marked as drafts
    #[arg(long)]
    drafts: bool,
}

#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    packet: Which,
    /// Where to write the site [default: DIR/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Where the site will be published, for the 404 page and the sitemap
    #[arg(long, value_name = "URL", value_parser = |text: &str| BaseUrl::try_from(text.to_owned()))]
    base_url: Option<BaseUrl>,
    /// Treat warnings, such as broken links, as errors
    #[arg(long)]
    strict: bool,
    /// Make the pages readable straight from the folder, with no host
    #[arg(long)]
    offline: bool,
}

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    packet: Which,
    /// Treat warnings, such as broken links, as errors
    #[arg(long)]
    strict: bool,
    /// Rewrite each `expect` that no longer holds with what the rule now gives
    #[arg(long)]
    bless: bool,
    /// List the numbers typed in prose that equal a data value named nearby
    #[arg(long)]
    numbers: bool,
    /// Also give the outcome and every problem as JSON, on standard output
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Serve {
    #[command(flatten)]
    packet: Which,
    /// The port to listen on; 0 takes any [default: the first free one from 4620]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets other devices read the site
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1", value_parser = parse_host)]
    host: IpAddr,
    /// Open the site in a browser
    #[arg(long)]
    open: bool,
    /// Look for changes at intervals, on a network drive or in a container that reports none
    #[arg(long)]
    poll: bool,
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Build(arguments) => build(arguments),
        Command::Check(arguments) => check(&arguments),
        Command::Serve(arguments) => serve(&arguments),
    }
}

fn build(arguments: Build) -> Result<(), Failure> {
    let start = Instant::now();
    let root = packet::locate(&arguments.packet.dir)?;
    let output = publish::output_folder(&root, arguments.out.as_deref())?;
    let mut problems = Vec::new();
    let mut packet = Packet::read(&root, &output, &BUILT_INS, &mut problems);
    packet.config.base_url = arguments.base_url.or(packet.config.base_url);
    let site = assemble(packet, &arguments.packet, &mut problems);
    let staging = Staging::begin(&output).map_err(|problem| problems.push(problem)).ok();
    // A build that has already failed still renders, to find the rest of its problems.
    let staging = staging.filter(|_| !problems.iter().any(Diagnostic::is_error));
    problems.extend(site.render_edition(arguments.offline, &|address, content| {
        if let Some(staging) = &staging {
            staging.write(address, content);
        }
    }));
    let problems = site::settle(problems, site.format(), arguments.strict);
    let warnings = warnings(&problems);
    report::unless_errors(problems)?;
    staging.map(Staging::finish).transpose()?;
    let shown = arguments.out.unwrap_or_else(|| arguments.packet.dir.join(DEFAULT_OUTPUT));
    let (pages, seconds) = (counted(site.page_count(), "page"), start.elapsed().as_secs_f64());
    let data = site.published_data().map(|line| format!("\n{line}")).unwrap_or_default();
    // Freeing a large site piece by piece would only delay the exit.
    std::mem::forget(site);
    report::print(format!(
        "Built {pages} into {} in {seconds:.2} s{warnings}{data}",
        shown.display()
    ))
}

fn check(arguments: &Check) -> Result<(), Failure> {
    let root = packet::locate(&arguments.packet.dir)?;
    let mut problems = Vec::new();
    let mut blessed = Vec::new();
    if arguments.bless {
        let packet = read_packet(&root, &mut Vec::new());
        let paths: HashMap<String, PathBuf> =
            packet.page_files().map(|file| (file.name.clone(), file.path.clone())).collect();
        let site = assemble(packet, &arguments.packet, &mut Vec::new());
        let path_of = |name: &str| paths.get(name).map(PathBuf::as_path);
        let blessings = site.blessings();
        blessed
            .extend(publish::bless(blessings.iter(), path_of, &mut problems).into_iter().cloned());
    }
    let site = assemble(read_packet(&root, &mut problems), &arguments.packet, &mut problems);
    problems.extend(site.check());
    let problems = site::settle(problems, site.format(), arguments.strict);
    let is_sound = !problems.iter().any(Diagnostic::is_error);
    let numbers = arguments.numbers.then(|| site.typed_numbers());
    if arguments.json {
        let blessed = blessed.iter().map(|blessing| {
            let (line, column) = blessing.span.line_and_column();
            json!({"file": blessing.span.source.path, "line": line, "column": column, "path": blessing.path, "old": blessing.old, "new": blessing.new})
        });
        let told: Vec<_> = problems.iter().map(Diagnostic::to_json).collect();
        let mut outcome = json!({"ok": is_sound, "pages": site.page_count(), "problems": told, "blessed": blessed.collect::<Vec<_>>()});
        if let Some(numbers) = &numbers {
            outcome["numbers"] = numbers.iter().map(TypedNumber::to_json).collect();
        }
        report::print(outcome)?;
        return report::unless_errors(problems);
    }
    for blessing in &blessed {
        report::print(format!(
            "Blessed {}: {} {} → {}",
            blessing.span, blessing.path, blessing.old, blessing.new
        ))?;
    }
    numbers.as_deref().map(list_numbers).transpose()?;
    let warnings = warnings(&problems);
    report::unless_errors(problems)?;
    report::print(format!("Checked {}{warnings}", counted(site.page_count(), "page")))
}

fn list_numbers(numbers: &[TypedNumber]) -> Result<(), Failure> {
    for number in numbers {
        let TypedNumber { span, sentence, .. } = number;
        report::print(format!(
            "{span}: {sentence}\n  for `{}`, {}\n",
            span.text(),
            number.advice()
        ))?;
    }
    let found =
        format!("Found {} that the data could give", counted(numbers.len(), "typed number"));
    match numbers.first() {
        Some(first) => report::print(format!(
            "{found}. To keep one as it is, write it like `= \"{}\"`",
            first.span.text()
        )),
        None => report::print(found),
    }
}

fn serve(arguments: &Serve) -> Result<(), Failure> {
    let root = packet::locate(&arguments.packet.dir)?;
    let options = serve::Options {
        built_ins: &BUILT_INS,
        root,
        host: arguments.host,
        port: arguments.port,
        drafts: arguments.packet.drafts,
        poll: arguments.poll,
    };
    let tell = |event: Event| {
        let line = match event {
            Event::Built { pages, took, problems } => {
                report::show_problems(problems);
                match problems.iter().filter(|problem| problem.is_error()).count() {
                    0 => format!(
                        "Built {} in {} ms{}",
                        counted(pages, "page"),
                        took.as_millis(),
                        warnings(problems)
                    ),
                    errors => format!(
                        "The build failed with {}; waiting for a change",
                        counted(errors, "error")
                    ),
                }
            }
            Event::Listening { url } => {
                if arguments.open
                    && let Err(error) = open::that_detached(&url)
                {
                    report::show_problems(&[Diagnostic::warning(format!(
                        "can't open a browser: {error}"
                    ))
                    .hint(format!("open {url} yourself"))]);
                }
                format!("Serving at {url} (Ctrl+C stops)")
            }
            Event::WatchFailed(problem) => return report::show_problems(&[problem]),
        };
        // The server is of use even when nobody reads its log.
        let _ = report::print(line);
    };
    Ok(serve::serve(&options, tell)?)
}

pub fn assemble(packet: Packet, which: &Which, problems: &mut Vec<Diagnostic>) -> Site {
    if packet.pages.is_empty() && packet.config.registry.is_empty() {
        problems.push(no_pages(&which.dir));
    }
    Site::assemble(packet, site::Options { drafts: which.drafts, is_for_author: false }, problems)
}

fn no_pages(folder: &Path) -> Diagnostic {
    Diagnostic::warning(format!("`{}` has no pages", folder.display()))
        .hint("put Markdown files in it, or in its `content/` folder")
}

/// The end of a summary, such as ", with 2 warnings and 1 piece of advice".
pub fn warnings(problems: &[Diagnostic]) -> String {
    let advice = problems.iter().filter(|problem| problem.is_advice()).count();
    let warnings = problems.len() - advice;
    let (some_warnings, some_advice) = (counted(warnings, "warning"), counted(advice, "piece"));
    match (warnings, advice) {
        (0, 0) => String::new(),
        (_, 0) => format!(", with {some_warnings}"),
        (0, _) => format!(", with {some_advice} of advice"),
        _ => format!(", with {some_warnings} and {some_advice} of advice"),
    }
}

fn parse_host(text: &str) -> Result<IpAddr, &'static str> {
    match text {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => text
            .trim_matches(['[', ']'])
            .parse()
            .map_err(|_| "give an IP address of this machine, such as 127.0.0.1"),
    }
}
