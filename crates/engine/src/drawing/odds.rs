//! Distributions as a table or a chart.

use serde_json::{Value, json};

use super::chart::chart;
use super::grid::{Figure, Grid, Series};
use super::{open_details, plain_shown};
use crate::blocks::{Axis, Bound, Measure, Odds, result_heading};
use crate::{Distribution, Outcome, mean_interval, percent, share_interval, text_of};
use rulepress_source::language::{
    self, Values, Wording, counted, listed, name, say, told, without_capital,
};
use rulepress_source::markup::{Escaped, put};

pub fn draw(html: &mut String, odds: &Odds) {
    let grid = grid(odds);
    if odds.look.is_chart {
        chart(html, &grid, &description(&grid));
        summary(html, odds);
        open_details(html, say("The figures", &[]));
        table(html, odds, grid);
        html.push_str("</details>");
    } else {
        table(html, odds, grid);
        summary(html, odds);
    }
}

/// Its figures as text, by row and column.
pub fn figures(odds: &Odds) -> Value {
    let mut figures = grid(odds).figures();
    if let Some((only, _)) = single_curve(odds) {
        figures["Mean"] = json!(figure(odds, only, &Measure::Mean).text());
    }
    figures
}

/// The distribution and how it is read, if there is only one and its outcomes are numbers.
fn single_curve(odds: &Odds) -> Option<(&Distribution, Bound)> {
    match (&odds.distributions[..], &odds.vary.axes[..], &odds.measure) {
        ([only], [], &Measure::Curve(bound)) if is_ordered(only) => Some((only, bound)),
        _ => None,
    }
}

fn table(html: &mut String, odds: &Odds, mut grid: Grid) {
    if let Some((only, first)) = single_curve(odds) {
        let others = [Bound::Exactly, Bound::AtLeast, Bound::AtMost]
            .into_iter()
            .filter(|&bound| bound != first);
        grid.columns.extend(
            others.map(|bound| curve(odds, only, bound, &odds.outcomes(), heading_for(bound))),
        );
    }
    grid.table(html, grid.column_heading.is_none() && grid.rows.len() > 1);
}

fn grid(odds: &Odds) -> Grid {
    let labels = |axis: &Axis| {
        axis.labels.iter().map(|label| odds.look.value_label(label)).collect::<Vec<_>>()
    };
    let subject = subject(odds);
    if let Measure::Curve(bound) = odds.measure {
        let (outcomes, axis) = (odds.outcomes(), odds.vary.axes.first());
        let names = axis.map_or_else(|| vec![heading_for(bound)], labels);
        let means = odds
            .distributions
            .iter()
            .map(|one| is_ordered(one).then(|| figure(odds, one, &Measure::Mean)));
        let position =
            |outcome: &&Outcome| outcome.number().filter(|_| !matches!(outcome, Outcome::Flag(_)));
        return Grid {
            row_heading: subject,
            rows: outcomes.iter().map(|outcome| outcome_label(odds, outcome)).collect(),
            positions: outcomes.iter().map(position).collect(),
            column_heading: axis.map(|axis| odds.look.heading(&axis.key)),
            columns: odds
                .distributions
                .iter()
                .zip(names)
                .map(|(one, name)| curve(odds, one, bound, &outcomes, name))
                .collect(),
            quantity: match bound {
                Bound::Exactly => say("Chance", &[]),
                Bound::AtLeast => say("Chance of at least this", &[]),
                Bound::AtMost => say("Chance of at most this", &[]),
            },
            footer: means
                .collect::<Option<_>>()
                .filter(|_| axis.is_some())
                .map(|means| (say("Mean", &[]), means)),
        };
    }
    let figures = odds.distributions.iter().map(|one| figure(odds, one, &odds.measure));
    let quantity = quantity(odds, &subject);
    Grid::of_cases(&odds.vary, &odds.look, subject, quantity, &figures.collect::<Vec<_>>())
}

fn curve(
    odds: &Odds,
    distribution: &Distribution,
    bound: Bound,
    outcomes: &[&Outcome],
    label: String,
) -> Series {
    let figures = outcomes
        .iter()
        .map(|&outcome| figure(odds, distribution, &Measure::Chance(bound, outcome.clone())));
    Series { label, figures: figures.collect() }
}

fn figure(odds: &Odds, distribution: &Distribution, measure: &Measure) -> Figure {
    let number = |value: Option<f64>, interval, digits| Figure {
        value: value.unwrap_or_default(),
        interval,
        is_chance: false,
        digits: odds.look.digits.unwrap_or(digits),
    };
    let chance = match measure {
        Measure::Chance(bound, value) => bound.chance(distribution, value),
        Measure::Median => {
            return number(
                distribution.median().number(),
                None,
                if matches!(distribution.median(), Outcome::Decimal(_)) { 2 } else { 0 },
            );
        }
        Measure::Spread => return number(distribution.spread(), None, 2),
        Measure::Mean | Measure::Curve(_) => {
            return number(distribution.mean(), mean_interval(distribution), 2);
        }
    };
    Figure {
        value: chance.p(),
        interval: share_interval(distribution, &chance),
        is_chance: true,
        digits: odds.look.digits.unwrap_or(1),
    }
}

fn summary(html: &mut String, odds: &Odds) {
    let mut parts = Vec::new();
    if let Some((only, _)) = single_curve(odds) {
        for (name, measure) in [
            (say("Mean", &[]), Measure::Mean),
            (say("Median", &[]), Measure::Median),
            (say("Spread // standard deviation", &[]), Measure::Spread),
        ] {
            parts.push(format!(
                "{} <b>{}</b>",
                Escaped(&name),
                Escaped(&figure(odds, only, &measure).text())
            ));
        }
    }
    let method = match odds.distributions.iter().find_map(|one| one.samples()) {
        Some(samples) => counted(
            samples,
            "Estimated from {count} sample, with 95% intervals",
            "Estimated from {count} samples, with 95% intervals",
            &[("count", &samples)],
        ),
        None => say("Exact odds", &[]),
    };
    parts.push(Escaped(&method).to_string());
    let cutoff = odds.distributions.iter().map(|one| one.cutoff).fold(0.0, f64::max);
    if cutoff > 0.0 {
        let chance = language::figures(&percent(cutoff, 2));
        let text = say(
            "Chance that a die reaches the limit on explosions: {chance}",
            &[("chance", &chance)],
        );
        parts.push(Escaped(&text).to_string());
    }
    put!(html, "<p class=\"summary\"><span>{}</span></p>", parts.join("</span> <span>"));
}

/// What a chart shows, for those who can't see it.
pub fn description(grid: &Grid) -> String {
    let peaks = grid.columns.iter().take(6).filter_map(|series| {
        let (row, figure) = series
            .figures
            .iter()
            .enumerate()
            .rev()
            .max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        let values: Values =
            &[("series", &series.label), ("row", &grid.rows[row]), ("figure", &figure.text())];
        Some(match grid.columns.len() {
            1 => say("It is highest at {row}: {figure}.", values),
            _ => say("For {series}, it is highest at {row}: {figure}.", values),
        })
    });
    let [quantity, by] = [&grid.quantity, &grid.row_heading].map(|it| without_capital(it));
    let mut sentences = vec![say(
        "Chart of {quantity} by {heading}.",
        &[("quantity", &quantity), ("heading", &by)],
    )];
    sentences.extend(peaks);
    sentences.push(say("The figures follow in a table.", &[]));
    sentences.join(" ")
}

fn quantity(odds: &Odds, subject: &str) -> String {
    let outcome = match &odds.measure {
        Measure::Chance(_, value) => outcome_label(odds, value),
        _ => String::new(),
    };
    let values: Values = &[("subject", &without_capital(subject)), ("outcome", &outcome)];
    let generated = match &odds.measure {
        Measure::Chance(Bound::Exactly, Outcome::Flag(true)) => say("Chance: {subject}", values),
        Measure::Chance(Bound::Exactly, Outcome::Flag(false)) => {
            say("Chance: not {subject}", values)
        }
        Measure::Chance(Bound::Exactly, Outcome::Text(_)) => say("Chance of {outcome}", values),
        Measure::Chance(Bound::Exactly, _) => say("Chance of exactly {outcome}", values),
        Measure::Chance(Bound::AtLeast, _) => say("Chance of at least {outcome}", values),
        Measure::Chance(Bound::AtMost, _) => say("Chance of at most {outcome}", values),
        Measure::Median => say("Median {subject}", values),
        Measure::Spread => say("Spread of {subject}", values),
        Measure::Mean | Measure::Curve(_) => say("Mean {subject}", values),
    };
    odds.look.label("measure").map_or(generated, told)
}

fn subject(odds: &Odds) -> String {
    match (odds.look.label(&odds.subject), odds.is_roll) {
        (Some(label), _) => told(label),
        (None, true) => say("Result", &[]),
        (None, false) => result_heading(&odds.subject),
    }
}

fn outcome_label(odds: &Odds, outcome: &Outcome) -> String {
    let value = outcome.to_json();
    match (odds.look.label(&text_of(&value)), value.as_str()) {
        (Some(label), _) => told(label),
        (None, Some("")) => say("none // no value", &[]),
        (None, Some("nobody")) if odds.subject == "winners" => say("nobody", &[]),
        (None, Some(names)) if odds.subject == "winners" && names.contains(" and ") => {
            let names = names.split(" and ").flat_map(|names| names.split(", "));
            listed(&names.map(name).collect::<Vec<_>>())
        }
        (None, _) => plain_shown(&value, Wording::name),
    }
}

fn is_ordered(distribution: &Distribution) -> bool {
    distribution
        .values()
        .iter()
        .all(|value| matches!(value, Outcome::Whole(_) | Outcome::Decimal(_)))
}

fn heading_for(bound: Bound) -> String {
    match bound {
        Bound::Exactly => say("Exactly", &[]),
        Bound::AtLeast => say("At least", &[]),
        Bound::AtMost => say("At most", &[]),
    }
}
