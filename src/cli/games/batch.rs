//! `rulepress batch`.

use std::ops::Range;
use std::path::PathBuf;

use rulepress_engine::MatchSettings;
use rulepress_game::{Batch, MAX_GAMES, Shard, Tally};
use rulepress_source::diagnostic::Diagnostic;

use super::matchup::{CoreboxSettings, Matchup, Seed};
use super::read_json;
use crate::cli::report::{Failure, print, show_problems};
use crate::cli::work::{Progress, Threads, in_parts};

/// Games handed to a thread at a time: enough that sharing out the work costs nothing.
const LARGEST_PART: u64 = 100;
/// A few slow games must be shared out too.
const FEWEST_PARTS: u64 = 200;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    #[command(flatten)]
    matchup: Matchup,
    #[command(flatten)]
    corebox: CoreboxSettings,
    /// Move a scripted game's bots round the seats, and add the results of each bot
    #[arg(long)]
    rotate: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    /// Play only the Kth of N equal parts of the games, and print it as JSON for --merge
    #[arg(long, value_name = "K/N", value_parser = Shard::parse, conflicts_with_all = ["merge", "csv"])]
    shard: Option<Shard>,
    /// Play nothing, and report on the games in these shards
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Print the results as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print the results as CSV, one measure to a row
    #[arg(long)]
    csv: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let loaded = arguments.matchup.load()?;
    let more = MatchSettings { rotate: arguments.rotate, ..MatchSettings::default() };
    let played = arguments.matchup.set_up(&loaded, &arguments.corebox, more)?;
    let batch = Batch { played: &*played, seed: arguments.seed.seed };
    let games = arguments.games;
    if let Some(shard) = arguments.shard {
        let tally = loaded.run(|| play(&batch, shard.games(games), &arguments.threads))?;
        return print(format_args!("{:#}", shard.to_json(&batch, games, tally)));
    }
    let tally = match &arguments.merge[..] {
        [] => loaded.run(|| play(&batch, 0..games, &arguments.threads))?,
        files => batch.merge_shards(
            games,
            files.iter().map(|path| (path.display().to_string(), read_json(path))),
        )?,
    };
    tally.measures.check_size()?;
    if arguments.json {
        print(format_args!("{:#}", batch.to_json(&tally)))
    } else if arguments.csv {
        let warning = played.warning().map(str::to_owned).or(tally.search_warning());
        show_problems(warning.map(Diagnostic::warning).as_slice());
        print(batch.to_csv(&tally))
    } else {
        print(batch.to_text(&tally))
    }
}

fn play(batch: &Batch, games: Range<u64>, threads: &Threads) -> Result<Tally, Diagnostic> {
    let count = games.end - games.start;
    let progress = Progress::new(count, "games".to_owned());
    let size = (count / FEWEST_PARTS).clamp(1, LARGEST_PART);
    let play_part = |part: usize| {
        let start = games.start + part as u64 * size;
        let tally = batch.played.play(batch.seed, start..games.end.min(start + size));
        tally.inspect(|tally| progress.advance(tally.games))
    };
    // A shard may have no games, and its tally still needs every count.
    let parts = count.div_ceil(size).max(1) as usize;
    let merge = |earlier: Tally, later| {
        let whole = earlier.merge(later);
        whole.measures.check_size().map(|()| whole)
    };
    threads.run(|| in_parts(parts, play_part, merge))
}
