//! `rulepress odds`.

use super::chart::chart;
use super::{Setting, seed_parser};
use crate::cli::report::{Failure, print, unless_errors};
use crate::cli::work::{Progress, in_parts};
use rulepress_engine::{Counts, Estimate, Question, Registry, Sampling};
use rulepress_source::diagnostic::{Advice, Diagnostic, Format};
use rulepress_source::document::{Data, Document};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("question").required(true).args(["notation", "rule"])))]
pub struct Arguments {
    /// A roll, such as 4d6kh3, or with --of a pool of the packet's own dice
    #[arg(allow_hyphen_values = true, value_parser = not_a_flag, conflicts_with_all = ["input", "bots", "game", "players", "setup", "table"])]
    notation: Option<String>,
    /// A rule of the packet, such as risk.round
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    setting: Setting,
    /// The dotted path of the value in the rule's result, such as attack.hits, or a pool's symbol
    #[arg(long, value_name = "PATH")]
    of: Option<String>,
    /// Estimate from this many seeded samples, with 95% intervals
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// The seed of the samples [default: 0]
    #[arg(long, value_name = "N", value_parser = seed_parser(), requires = "sample")]
    seed: Option<u64>,
    /// Print every outcome as JSON, with exact fractions
    #[arg(long)]
    json: bool,
}

/// `-d4+3` is a roll, but `--jsno` is a misspelled flag.
fn not_a_flag(text: &str) -> Result<String, &'static str> {
    if text.starts_with("--") { Err("there is no such flag") } else { Ok(text.to_owned()) }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let text = match (&arguments.rule, &arguments.notation) {
        (Some(rule), _) => {
            let input = arguments.setting.input()?;
            let of = arguments.of.as_deref().unwrap_or_default();
            let scene = Document::from(arguments.setting.scene()?);
            let question =
                Question::Played { rule, input: &input.root(), of, scene: &scene.root() };
            arguments.setting.with_rules(|rules| answer(rules, &question, arguments))?
        }
        (None, Some(pool)) if let Some(of) = &arguments.of => {
            let question = Question::Symbol { pool, of };
            arguments.setting.with_rules(|rules| answer(rules, &question, arguments))?
        }
        // Notation needs no packet, so it works in any folder.
        (None, notation) => {
            let question = Question::Roll(notation.as_deref().unwrap_or_default());
            let rules = Registry::new(Data::new(), &[], None).0;
            let (text, advice) = Advice::during(|| answer(&rules, &question, arguments));
            unless_errors(advice.under(Format::One).collect())?;
            text?
        }
    };
    print(text)
}

fn answer(
    rules: &Registry,
    question: &Question,
    arguments: &Arguments,
) -> Result<String, Diagnostic> {
    let title = match question {
        Question::Roll(text) => text.trim().to_owned(),
        Question::Symbol { pool, of } => format!("{of} on {}", pool.trim()),
        Question::Rule { rule, of, .. } | Question::Played { rule, of, .. } => match *of {
            "" => (*rule).to_owned(),
            of => format!("{of} of {rule}"),
        },
    };
    let Some(samples) = arguments.sample else {
        let odds = rules.odds(question)?;
        return match arguments.json {
            true => {
                serde_json::to_string(&odds).map_err(|error| Diagnostic::error(error.to_string()))
            }
            false => Ok(chart(&format!("{title}: exact odds"), &odds)),
        };
    };
    let seed = arguments.seed.unwrap_or(0);
    let estimate = sample(rules, question, samples, seed)?;
    if arguments.json {
        return Ok(estimate.to_json().to_string());
    }
    let title = format!("{title}: estimated from {samples} samples, seed {seed}");
    Ok(chart(&title, &estimate.distribution))
}

fn sample(
    rules: &Registry,
    question: &Question,
    samples: u64,
    seed: u64,
) -> Result<Estimate, Diagnostic> {
    let sampling = Sampling::new(samples, seed)?;
    let (parts, progress) = (sampling.parts(), Progress::new(samples, "samples".to_owned()));
    let count = |number: usize| {
        let part = &parts[number];
        let counts = rules.count_samples(question, sampling, part.clone());
        counts.inspect(|_| progress.advance(part.end - part.start))
    };
    Ok(sampling.estimate(in_parts(parts.len(), count, Counts::merge)?))
}
