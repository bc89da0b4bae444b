//! `evidence status`, `run` and `verify`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

use rayon::ThreadPool;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::loaded::read_packet;
use super::report::{self, Failure, counted, print};
use super::work::{FirstFailure, Progress, Threads, in_parts};
use rulepress_engine::blocks::study::{Freshness, Partial, Plan, Record, State, Trial};
use rulepress_site::packet::{self, MAX_TEXT_BYTES};
use rulepress_site::{self as site, Report};
use rulepress_source::diagnostic::{Advice, Diagnostic, Format, suggest};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say which reports are fresh, stale, missing or history, and what has changed
    Status {
        #[command(flatten)]
        which: Which,
        /// Print the reports as JSON
        #[arg(long)]
        json: bool,
    },
    /// Run the studies that are stale or missing, or all those of the pages named
    Run(Work),
    /// Run each fresh study again, write nothing, and fail on any difference
    Verify(Work),
}

#[derive(clap::Args)]
pub struct Which {
    /// A report's file, or the end of its path, with or without `.md` [default: every report]
    #[arg(value_name = "PAGE")]
    pages: Vec<String>,
    /// The packet's folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    packet: PathBuf,
}

#[derive(clap::Args)]
pub struct Work {
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Status { which, json } => status(&which, json),
        Command::Run(work) => freshen(&work.which, &work.threads.pool()?),
        Command::Verify(work) => verify(&work.which, &work.threads.pool()?),
    }
}

impl Which {
    /// The reports asked for, their problems, and their packet's format.
    fn survey(&self) -> Result<(Vec<Report>, Vec<Diagnostic>, Format), Failure> {
        let root = packet::locate(&self.packet)?;
        let mut problems = Vec::new();
        let packet = read_packet(&root, &mut problems);
        let format = packet.config.format();
        let all = site::reports(packet, &mut problems);
        for name in
            self.pages.iter().filter(|name| !all.iter().any(|report| names(name, report, &root)))
        {
            let known =
                all.iter().filter_map(|report| Path::new(&report.file).file_stem()?.to_str());
            let hint = if all.is_empty() {
                "a report is a page with a `{study}`".to_owned()
            } else {
                suggest(name, known)
            };
            problems.push(Diagnostic::error(format!("there is no report `{name}`")).hint(hint));
        }
        let is_wanted = |report: &Report| {
            self.pages.is_empty() || self.pages.iter().any(|name| names(name, report, &root))
        };
        let (wanted, others): (Vec<Report>, Vec<Report>) = all.into_iter().partition(is_wanted);
        problems.retain(|problem| {
            let path = problem.span.as_ref().map(|span| &span.source.path);
            !others
                .iter()
                .any(|other| path == Some(&other.file) || path == Some(&other.results_name))
        });
        Ok((wanted, problems, format))
    }
}

fn names(name: &str, report: &Report, root: &Path) -> bool {
    let plain = |path: &str| {
        let path = path.replace('\\', "/").to_lowercase();
        let path = path.trim_start_matches("./").trim_matches('/');
        format!("/{}", path.trim_end_matches(".md").trim_end_matches(".markdown"))
    };
    plain(&report.file).ends_with(&plain(name))
        || Path::new(name).canonicalize().is_ok_and(|path| path == root.join(&report.file))
}

fn state_of(report: &Report) -> &'static str {
    report.state().map_or("faulty", State::name)
}

fn status(which: &Which, as_json: bool) -> Result<(), Failure> {
    let (reports, problems, format) = which.survey()?;
    if as_json {
        let told = reports.iter().map(|report| {
            let studies = report.freshness.iter().map(|Freshness { id, state, .. }| {
                json!({"id": id, "state": state.name(), "changes": state.changes()})
            });
            json!({"page": report.file, "state": state_of(report), "studies": studies.collect::<Vec<_>>()})
        });
        print(format_args!("{:#}", json!({"reports": told.collect::<Vec<_>>()})))?;
    } else {
        for report in &reports {
            print(format_args!("{:8} {}", state_of(report), report.file))?;
            report
                .changes()
                .iter()
                .try_for_each(|change| print(format_args!("{:10} {change}", "")))?;
        }
        if reports.is_empty() && problems.is_empty() {
            print("This packet has no reports: no page has a `{study}`")?;
        }
    }
    report::unless_errors(site::settle(problems, format, false))
}

/// One study may take its settings from another's results, so it goes round until none is left.
fn freshen(which: &Which, pool: &ThreadPool) -> Result<(), Failure> {
    let (mut ran, mut failed, mut failures) = (HashSet::new(), HashSet::new(), Vec::new());
    let (root, mut rounds) = (packet::locate(&which.packet)?, 0);
    loop {
        let (reports, problems, format) = which.survey()?;
        let mut has_run = false;
        for mut report in reports.clone() {
            for freshness in std::mem::take(&mut report.freshness) {
                let key = (report.file.clone(), freshness.id.clone());
                let is_due = freshness.state != State::Fresh
                    || !(which.pages.is_empty() || ran.contains(&key));
                let Some(plan) =
                    freshness.plan.as_ref().filter(|_| is_due && !failed.contains(&key))
                else {
                    continue;
                };
                let (start, day) = (Instant::now(), jiff::ZonedDateTime::now().date().to_string());
                let record =
                    packet::check_inside(&root, &report.results_path, &report.results_name)
                        .map_err(Vec::from)
                        .and_then(|()| pool.install(|| execute(plan, &freshness.id, day, format)));
                match record.and_then(|record| Ok(keep(&mut report, &freshness.id, record)?)) {
                    Ok(()) => {
                        print(format_args!(
                            "Ran {}",
                            summary(&report, &freshness.id, plan, start)
                        ))?;
                        has_run = true;
                        ran.insert(key);
                    }
                    Err(problems) => {
                        failures.extend(problems);
                        failed.insert(key);
                    }
                }
            }
        }
        rounds += 1;
        // No chain of studies is longer than their number.
        if has_run && rounds <= ran.len() {
            continue;
        }
        let kept = reports.iter().filter(|report| report.is_history && !which.pages.is_empty());
        let kept = kept.filter(|report| ran.iter().all(|(file, _)| *file != report.file));
        failures.extend(kept.map(|report| {
            packet::about_file(
                &report.file,
                format!("`{}` is history, so it keeps its numbers", report.file),
            )
            .hint("to run it again, remove `history` from its front matter")
        }));
        report::unless_errors(site::settle([problems, failures].concat(), format, false))?;
        return print(match ran.len() {
            0 => "Nothing to run: no study is stale or missing",
            _ => "Done. `rulepress check` says whether the claims still hold",
        });
    }
}

/// Saves at once, so that an interrupted run loses only the study under way.
fn keep(report: &mut Report, id: &str, record: Record) -> Result<(), Diagnostic> {
    let Some(before) = &report.results else { return Ok(()) };
    let mut results = before.clone();
    results.studies.retain(|id, _| report.ids.contains(id));
    // The same results keep their first day, and so their file's bytes.
    if results.studies.get(id).is_none_or(|old| !old.matches(&record)) {
        results.studies.insert(id.to_owned(), record);
    }
    let text = results.to_text();
    if text.len() as u64 > MAX_TEXT_BYTES {
        let message = format!(
            "study `{id}` would make `{}` larger than {} MB",
            report.results_name,
            MAX_TEXT_BYTES >> 20
        );
        return Err(
            packet::about_file(&report.file, message).hint("give it fewer cases or outcomes")
        );
    }
    packet::save(&report.results_path, text.as_bytes())?;
    report.results = Some(results);
    Ok(())
}

fn verify(which: &Which, pool: &ThreadPool) -> Result<(), Failure> {
    let (reports, mut problems, format) = which.survey()?;
    let mut verified = 0;
    for report in &reports {
        for Freshness { id, fence, state, plan } in &report.freshness {
            let frozen = report.results.as_ref().and_then(|results| results.studies.get(id));
            let (State::Fresh, Some(plan), Some(frozen)) = (state, plan, frozen) else {
                print(format_args!("Skipped `{id}` in {}: {}", report.file, state.name()))?;
                continue;
            };
            let start = Instant::now();
            match pool.install(|| execute(plan, id, frozen.day.clone(), format)) {
                Ok(record) if record.gives_the_same_as(frozen) => {
                    verified += 1;
                    print(format_args!("Verified {}", summary(report, id, plan, start)))?;
                }
                Ok(_) => problems.push(
                    Diagnostic::error(format!("study `{id}` doesn't give what `{}` holds", report.results_name))
                        .at(fence.clone())
                        .hint("nothing that it is known to use has changed, so the file or Rulepress is at fault")
                        .hint(format!("`{}` replaces the results", report.command("run"))),
                ),
                Err(found) => problems.extend(found),
            }
        }
    }
    report::unless_errors(site::settle(problems, format, false))?;
    print(format_args!("Reproduced {} byte for byte", counted(verified, "result")))
}

/// Fails if a rule gave advice that is an error in this `format`. Other advice is shown.
fn execute(plan: &Plan, id: &str, day: String, format: Format) -> Result<Record, Vec<Diagnostic>> {
    let (total, noun) = plan.size();
    let progress = Progress::new(total, format!("{noun}s of `{id}`"));
    let first_failure = FirstFailure::default();
    let run = |(number, trial)| {
        let is_due = || first_failure.allows(number);
        run_trial(trial, &progress, is_due).inspect_err(|_| first_failure.note(number))
    };
    let results: Vec<_> = match plan.is_solving() {
        true => plan.trials.iter().enumerate().map(run).collect(),
        false => plan.trials.par_iter().enumerate().with_max_len(1).map(run).collect(),
    };
    let (results, advice): (Vec<_>, Vec<_>) =
        results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().unzip();
    drop(progress);
    let advice: Vec<_> =
        advice.into_iter().fold(Advice::default(), Advice::merge).under(format).collect();
    if let Some(error) = advice.iter().find(|problem| problem.is_error()) {
        return Err(error.clone().into());
    }
    report::show_problems(&advice);
    Ok(plan.record(results, day))
}

/// Gives up, with no problem of its own, once it is no longer due.
fn run_trial(
    trial: &Trial,
    progress: &Progress,
    is_due: impl Fn() -> bool + Sync,
) -> Result<(Value, Advice), Vec<Diagnostic>> {
    let parts = trial.parts();
    let done_after = |count: usize| trial.size() * count as u64 / parts.len() as u64;
    let run_part = |number: usize| {
        if !is_due() {
            return Ok(Partial::default());
        }
        let partial = trial.run(parts[number].clone())?;
        progress.advance(done_after(number + 1) - done_after(number));
        Ok(partial)
    };
    let (result, advice) = Advice::during(|| {
        let whole = in_parts(parts.len(), run_part, Partial::merge)?;
        match is_due().then(|| trial.faults(&whole)) {
            Some(faults) if faults.is_empty() => Ok(trial.finish(whole)),
            faults => Err(faults.unwrap_or_default()),
        }
    });
    result.map(|result| (result, advice))
}

fn summary(report: &Report, id: &str, plan: &Plan, start: Instant) -> String {
    let ((total, noun), seconds) = (plan.size(), start.elapsed().as_secs_f64());
    format!("`{id}` in {}: {} in {seconds:.1} s", report.file, counted(total as usize, noun))
}
