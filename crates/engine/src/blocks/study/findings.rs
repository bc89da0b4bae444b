//! Frozen results, as a page shows them and its expressions see them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Record, ScriptedFindings, State, StudyInputs, input_keys};
use crate::blocks::odds::Look;
use crate::blocks::vary::Vary;
use crate::blocks::{Body, Measure, Odds};
use crate::{Computed, Distribution, mean_interval, percent, share_interval};
use rulepress_game::{Interval, Score};
use rulepress_source::diagnostic::{Diagnostic, suggest};
use rulepress_source::document::Document;
use rulepress_source::language::{self, counted, from_to, say};
use rulepress_source::numbers::difference;

/// Exact figures that are nearer than this differ only by rounding.
const ROUNDING: f64 = 1e-12;

#[derive(Debug)]
pub struct Study {
    pub findings: Findings,
    /// The label that the others on its axis are compared with, and each case's difference from it.
    pub compared: Option<(String, Vec<Option<Difference>>)>,
    pub state: State,
    pub day: String,
    pub seed: Option<u64>,
    pub bots: Vec<String>,
    pub warning: Option<&'static str>,
    /// If it is fresh, the data that it depends on, by dotted path. A site publishes nothing else
    /// of what a study used.
    pub uses: Option<BTreeMap<String, Value>>,
}

#[derive(Debug)]
pub enum Findings {
    Odds(Odds),
    Games { vary: Vary, scores: Vec<Score>, swaps: bool, look: Look },
    Scripted(ScriptedFindings),
}

/// The figure that a case is compared by.
#[derive(Clone, Copy, Debug)]
pub struct Measured {
    pub value: f64,
    pub interval: Option<Interval>,
    pub is_chance: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub by: Measured,
    pub is_exact: bool,
}

impl Study {
    /// Results are shown under the settings that they were run with, whatever the block says now.
    pub(super) fn present(
        body: &Body,
        record: &Record,
        state: State,
        inputs: &StudyInputs,
    ) -> Result<(Self, Computed), Vec<Diagnostic>> {
        let mut then = body.node.value.clone();
        input_keys(inputs.games).for_each(|key| then[key] = record.inputs[key].clone());
        let then = Document::from(then);
        let then = Body { node: then.root(), block: body.block };
        let body = if state == State::Fresh { body } else { &then };
        Self::read(body, record, state, inputs).map_err(|problems| body.place(problems))
    }

    fn read(
        body: &Body,
        record: &Record,
        state: State,
        inputs: &StudyInputs,
    ) -> Result<(Self, Computed), Vec<Diagnostic>> {
        let is_scripted = record.inputs["game"].is_string() && record.inputs["rule"].is_null();
        let (findings, mut computed) = match is_scripted {
            true => ScriptedFindings::read(body, record, state == State::Fresh, &inputs.declared)
                .map(|(found, computed)| (Findings::Scripted(found), computed))?,
            false => Findings::read(body, record)?,
        };
        let compared =
            body.text("compare")?.map(|label| findings.compare(body, label)).transpose()?;
        if let (Some((_, differences)), Computed::Map(entries)) = (&compared, &mut computed) {
            let each = differences
                .iter()
                .map(|found| Computed::Json(found.map_or(Value::Null, Difference::to_json)));
            entries.push(("difference".to_owned(), findings.vary().nest(each)));
        }
        let bots: Vec<&str> = record.used.bots().collect();
        let built_in = inputs.games.likeliest().filter(|_| !is_scripted);
        let warning = built_in.and_then(|game| game.warning(&bots));
        let bots = bots.into_iter().map(str::to_owned).collect();
        let (day, seed) = (record.day.clone(), record.inputs["seed"].as_u64());
        Ok((Self { findings, compared, state, day, seed, warning, bots, uses: None }, computed))
    }

    /// Every number, as a heading and then rows.
    pub fn rows(&self) -> Vec<Vec<Value>> {
        let vary = self.findings.vary();
        let mut rows: Vec<Vec<(String, Value)>> = Vec::new();
        for (number, case) in vary.cases().iter().enumerate() {
            let before: Vec<_> =
                case.0.iter().map(|(key, label, _)| (key.to_string(), json!(label))).collect();
            let mut after = Vec::new();
            if let Some((_, differences)) = &self.compared {
                let by = differences[number].map(|difference| difference.by);
                after.extend(with_interval(
                    "difference",
                    by.map(|by| by.value),
                    by.and_then(|by| by.interval),
                ));
            }
            after.extend(self.warning.map(|warning| ("warning".to_owned(), json!(warning))));
            let lines = self.findings.lines(number).into_iter();
            rows.extend(lines.map(|line| [before.clone(), line, after.clone()].concat()));
        }
        let heading = rows[0].iter().map(|(name, _)| json!(name)).collect();
        let cells = rows.into_iter().map(|row| row.into_iter().map(|(_, cell)| cell).collect());
        std::iter::once(heading).chain(cells).collect()
    }
}

pub(super) fn unreadable(body: &Body) -> Diagnostic {
    body.error(format!("the frozen results of {} don't fit it", body.block.described()))
        .hint("delete the page's results file, and run `rulepress evidence run`")
}

pub(super) fn with_interval(
    name: &str,
    value: Option<f64>,
    interval: Option<Interval>,
) -> [(String, Value); 3] {
    [
        (name.to_owned(), json!(value)),
        (format!("{name}_low"), json!(interval.map(|interval| interval.low))),
        (format!("{name}_high"), json!(interval.map(|interval| interval.high))),
    ]
}

/// In two cells, since a spreadsheet reads `1/6` as a date.
pub(super) fn fraction_cells(fraction: Option<&str>) -> [(&'static str, Value); 2] {
    let (part, whole) = fraction.map(|text| text.split_once('/').unwrap_or((text, "1"))).unzip();
    [("numerator", json!(part)), ("denominator", json!(whole))]
}

pub(crate) fn games_note(games: u64) -> String {
    counted(
        games,
        "{count} game, with 95% intervals",
        "{count} games, with 95% intervals",
        &[("count", &games)],
    )
}

impl Findings {
    fn read(body: &Body, record: &Record) -> Result<(Self, Computed), Vec<Diagnostic>> {
        let vary = Vary::read(body.get("vary"))?;
        let unreadable = || unreadable(body);
        let results = Some(&record.results).filter(|all| all.len() == vary.cases().len());
        let results = results.ok_or_else(unreadable)?.iter();
        Ok(if body.get("games").is_some() {
            let scores = results.map(|result| serde_json::from_value(result.clone()).ok());
            let scores: Vec<Score> = scores.collect::<Option<_>>().ok_or_else(unreadable)?;
            let computed = vary.nest(scores.iter().map(|&score| Computed::Json(fields_of(score))));
            let swaps = record.inputs["swap"] != false;
            (Self::Games { vary, scores, swaps, look: Look::read(body)? }, computed)
        } else {
            let all = results.map(|result| Distribution::from_json(result).map(Arc::new));
            let (odds, computed) =
                Odds::present(body, vary, all.collect::<Option<_>>().ok_or_else(unreadable)?)?;
            (Self::Odds(odds), computed)
        })
    }

    pub fn vary(&self) -> &Vary {
        match self {
            Self::Odds(odds) => &odds.vary,
            Self::Games { vary, .. } => vary,
            Self::Scripted(found) => &found.vary,
        }
    }

    pub fn look(&self) -> &Look {
        match self {
            Self::Odds(odds) => &odds.look,
            Self::Games { look, .. } => look,
            Self::Scripted(found) => &found.look,
        }
    }

    /// One case's named numbers: a line for its games, or one for each outcome.
    fn lines(&self, case: usize) -> Vec<Vec<(String, Value)>> {
        let named = |(name, value): (&str, Value)| (name.to_owned(), value);
        let odds = match self {
            Self::Odds(odds) => &odds.distributions[case],
            Self::Scripted(found) => return found.lines[case].clone(),
            Self::Games { scores, .. } => {
                let fields = fields_of(scores[case]);
                let names = ["games", "wins", "losses", "draws", "share", "low", "high", "rounds"];
                return vec![names.map(|name| named((name, fields[name].clone()))).to_vec()];
            }
        };
        let mean = with_interval("mean", odds.mean(), mean_interval(odds));
        let lines = odds.rows().map(|row| {
            let counts = match odds.samples() {
                Some(samples) => {
                    [("count", json!(row.exactly.count())), ("samples", json!(samples))]
                }
                None => fraction_cells(row.exactly.fraction().as_deref()),
            };
            let chance =
                with_interval("p", Some(row.exactly.p()), share_interval(odds, &row.exactly));
            let value = [named(("value", row.value.to_json()))];
            value.into_iter().chain(chance).chain(counts.map(named)).chain(mean.clone()).collect()
        });
        lines.collect()
    }

    fn measured(&self, case: usize) -> Option<Measured> {
        let (odds, measure) = match self {
            Self::Games { scores, .. } => return Some(Measured::of(scores[case])),
            Self::Scripted(found) => return found.figures.get(case).copied(),
            Self::Odds(odds) => (&odds.distributions[case], &odds.measure),
        };
        let chance = match measure {
            Measure::Chance(bound, value) => bound.chance(odds, value),
            Measure::Mean | Measure::Curve(_) => {
                return Some(Measured {
                    value: odds.mean()?,
                    interval: mean_interval(odds),
                    is_chance: false,
                });
            }
            Measure::Median | Measure::Spread => return None,
        };
        Some(Measured {
            value: chance.p(),
            interval: share_interval(odds, &chance),
            is_chance: true,
        })
    }

    /// Each case less the one that has `label` for the last thing varied and is otherwise the same.
    fn compare(
        &self,
        body: &Body,
        label: String,
    ) -> Result<(String, Vec<Option<Difference>>), Diagnostic> {
        let (vary, node) = (self.vary(), body.node.near("compare"));
        let labels = vary.axes.last().map_or(&[][..], |axis| &axis.labels);
        let reference = labels.iter().position(|known| *known == label).ok_or_else(|| {
            node.error(format!("`{label}` is not a value of the last thing in `vary`"))
                .hint(suggest(&label, labels.iter().map(String::as_str)))
        })?;
        let all: Option<Vec<Measured>> =
            (0..vary.cases().len()).map(|case| self.measured(case)).collect();
        let all = all.ok_or_else(|| {
            node.error("only means and chances can be compared")
                .hint("give `measure: mean`, or one chance such as `measure: {at_least: 1}`")
        })?;
        let (is_exact, error) = match self {
            Self::Odds(odds) => (odds.distributions[0].samples().is_none(), 0.0),
            Self::Games { .. } => (false, 0.0),
            Self::Scripted(found) => (found.error.is_some(), found.error.unwrap_or(0.0)),
        };
        let differences = all.chunks(labels.len()).flat_map(|row| {
            row.iter().enumerate().map(move |(place, case)| {
                (place != reference)
                    .then(|| Difference { by: case.less(row[reference], error), is_exact })
            })
        });
        Ok((label, differences.collect()))
    }
}

impl Measured {
    /// The share of decided games that were won. With none decided it could be anything.
    pub fn of(score: Score) -> Self {
        let value =
            if score.decided() == 0 { 0.5 } else { score.wins as f64 / score.decided() as f64 };
        Self {
            value,
            interval: Some(Interval::of_share(score.wins, score.decided())),
            is_chance: true,
        }
    }

    /// Either of them may be out by `error`.
    fn less(self, other: Self, error: f64) -> Self {
        let both = self.interval.zip(other.interval);
        let interval = both
            .map(|(own, theirs)| Interval::of_difference((self.value, own), (other.value, theirs)));
        let value =
            Some(self.value - other.value).filter(|value| value.abs() > ROUNDING + 2.0 * error);
        Self { value: value.unwrap_or(0.0), interval, ..self }
    }
}

impl Difference {
    /// Whether it is known not to be nothing.
    pub fn is_clear(self) -> bool {
        match self.by.interval {
            Some(interval) => interval.excludes(0.0),
            None => self.is_exact && self.by.value != 0.0,
        }
    }

    pub fn verdict(self) -> String {
        match (self.is_clear(), self.is_exact) {
            (true, _) if self.by.value > 0.0 => say("higher // a verdict", &[]),
            (true, _) => say("lower // a verdict", &[]),
            (false, true) => say("no difference", &[]),
            (false, false) => say("no clear difference", &[]),
        }
    }

    /// With its sign, and a chance in percentage points.
    pub fn format(self, value: f64, digits: Option<usize>) -> String {
        let (scale, usual) = if self.by.is_chance { (100.0, 1) } else { (1.0, 2) };
        difference(value * scale, digits.unwrap_or(usual))
    }

    fn to_json(self) -> Value {
        let Measured { value, interval, is_chance } = self.by;
        let Interval { low, high } = interval.unwrap_or(Interval { low: value, high: value });
        let [shown, from, to] = [value, low, high].map(|value| self.format(value, None));
        let mut text = language::figures(&shown);
        if is_chance {
            text = say("{difference} points", &[("difference", &text)]);
        }
        if interval.is_some() {
            text = with_range(&text, &from_to(&from, &to));
        }
        json!({"value": value, "low": low, "high": high, "clear": self.is_clear(), "verdict": self.verdict(), "text": text})
    }
}

/// Whether a share is clearly above or below the `fair` one.
pub(super) fn verdict(interval: Interval, fair: f64) -> String {
    match interval.excludes(fair) {
        true if interval.low > fair => say("ahead // a verdict", &[]),
        true => say("behind // a verdict", &[]),
        false => say("no clear difference", &[]),
    }
}

pub(super) fn with_range(figure: &str, range: &str) -> String {
    language::worded(&|it| format!("{} ({})", it.text(figure), it.text(range)))
}

/// What expressions see of one case's games.
fn fields_of(score: Score) -> Value {
    let (share, interval) =
        (Measured::of(score).value, Interval::of_share(score.wins, score.decided()));
    let [shown, from, to] = [share, interval.low, interval.high].map(|share| percent(share, 1));
    let verdict = verdict(interval, 0.5);
    json!({
        "games": score.games(), "wins": score.wins, "losses": score.losses, "draws": score.draws,
        "decided": score.decided(), "share": share, "low": interval.low, "high": interval.high,
        "rounds": score.rounds as f64 / score.games().max(1) as f64,
        "verdict": verdict, "text": with_range(&language::figures(&shown), &from_to(&from, &to)),
    })
}
