//! Long work: the threads that share it, and the progress that it shows.

use std::io::IsTerminal;
use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use rayon::ThreadPool;
use rayon::prelude::*;

use rulepress_source::diagnostic::{Advice, Diagnostic};

const MAX_THREADS: u64 = 1024;
/// How often a log, which can't be redrawn as a terminal can, is told the time left.
const LOG_EVERY: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Threads {
    /// The results are the same for any number [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_THREADS))]
    threads: Option<u64>,
}

impl Threads {
    pub fn pool(&self) -> Result<ThreadPool, Diagnostic> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.map_or_else(cores, |threads| threads as usize);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            Diagnostic::error(format!("{threads} threads can't be started: {error}"))
                .hint("ask for fewer with --threads")
        })
    }

    /// Does work whose parts these threads share, and passes on its advice.
    pub fn run<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, Diagnostic> + Send,
    ) -> Result<T, Diagnostic> {
        let (done, advice) = self.pool()?.install(|| Advice::during(work));
        advice.pass_on();
        done
    }
}

/// Does numbered parts of some work in parallel, and merges them in order. The advice is passed
/// on, and the error, if any, is that of the earliest part.
pub fn in_parts<T: Send + Default>(
    parts: usize,
    work: impl Fn(usize) -> Result<T, Diagnostic> + Sync,
    merge: impl Fn(T, T) -> Result<T, Diagnostic> + Sync,
) -> Result<T, Diagnostic> {
    let first_failure = FirstFailure::default();
    let due = (0..parts).into_par_iter().with_max_len(1).filter(|&part| first_failure.allows(part));
    let each = due.map(|part| {
        let (done, advice) = Advice::during(|| work(part));
        done.map(|done| (done, advice, part)).inspect_err(|_| first_failure.note(part))
    });
    let whole = each.reduce_with(|earlier, later| {
        let ((earlier, advice, _), (later, more_advice, last_part)) = (earlier?, later?);
        let merged = merge(earlier, later).inspect_err(|_| first_failure.note(last_part))?;
        Ok((merged, advice.merge(more_advice), last_part))
    });
    let (whole, advice, _) = whole.transpose()?.unwrap_or_default();
    advice.pass_on();
    Ok(whole)
}

/// Stops the work that comes after a failure, but not what comes before it, so that the error
/// which is reported is the same on any number of threads.
pub struct FirstFailure(AtomicUsize);

impl Default for FirstFailure {
    fn default() -> Self {
        Self(AtomicUsize::new(usize::MAX))
    }
}

impl FirstFailure {
    pub fn note(&self, number: usize) {
        self.0.fetch_min(number, Relaxed);
    }

    pub fn allows(&self, number: usize) -> bool {
        number <= self.0.load(Relaxed)
    }
}

/// For work whose steps can't be counted beforehand. It is cleared when it is dropped.
pub fn spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(120));
    spinner
}

/// Shown on standard error, and cleared when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    total: u64,
    last_logged: Option<Mutex<Instant>>,
}

impl Progress {
    /// `what` follows the count, as in "games".
    pub fn new(total: u64, what: String) -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        let last_logged = (!std::io::stderr().is_terminal()).then(|| Mutex::new(Instant::now()));
        Self {
            bar: ProgressBar::new(total).with_style(style).with_message(what),
            total,
            last_logged,
        }
    }

    /// For work whose size isn't known until it is done.
    pub fn without_end(what: String) -> Self {
        let progress = Self::new(0, what);
        let style = ProgressStyle::with_template("{spinner} {human_pos} {msg}");
        progress.bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        progress
    }

    pub fn advance_to(&self, done: u64) {
        self.advance(done.saturating_sub(self.bar.position()));
    }

    pub fn advance(&self, by: u64) {
        use std::io::Write;
        self.bar.inc(by);
        let last = self.last_logged.as_ref().and_then(|last| last.try_lock().ok());
        if let Some(mut last) = last.filter(|last| last.elapsed() >= LOG_EVERY) {
            *last = Instant::now();
            let (done, total) = (self.bar.position().max(1), self.total);
            let left = self.bar.elapsed().mul_f64(total.saturating_sub(done) as f64 / done as f64);
            let line = match total {
                0 => format!("{done} {}", self.bar.message()),
                _ => format!("{done}/{total} {}, {} left", self.bar.message(), HumanDuration(left)),
            };
            let _ = writeln!(std::io::stderr(), "{line}");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
