//! A study's results, with how they were found and whether they still hold.

use super::chart::chart;
use super::grid::{Figure, Grid};
use super::{odds, open_details, section};
use crate::blocks::study::{
    Difference, Findings, Measured, ScriptedFindings, State, Study, games_note,
};
use crate::blocks::{Look, Vary};
use rulepress_game::Score;
use rulepress_source::language::{self, counted, from_to, label, say, told};
use rulepress_source::markup::{Escaped, put};

pub fn draw(html: &mut String, study: &Study) {
    if let State::Stale(changes) = &study.state {
        let changes = changes.join("; ").replace('`', "");
        let text =
            say("These figures are from before a change: {changes}.", &[("changes", &changes)]);
        put!(
            html,
            "<p class=\"study-note\"><b>{}</b> {}</p>",
            Escaped(&say("Stale.", &[])),
            Escaped(&text)
        );
    }
    let mut notes = Vec::new();
    match &study.findings {
        Findings::Odds(found) => odds::draw(html, found),
        Findings::Games { vary, scores, swaps, look } => {
            games(html, vary, scores, look);
            notes.push(note_on_games(scores));
            notes.push(match swaps {
                true => say("Sides swapped every other game", &[]),
                false => say("Sides fixed", &[]),
            });
            let draws =
                scores.iter().fold(0, |draws: u64, score| draws.saturating_add(score.draws));
            notes.push(say("Draws, left out: {number}", &[("number", &draws)]));
        }
        Findings::Scripted(found) => {
            scripted(html, found);
            notes.extend(found.notes.iter().map(|note| label(note)));
        }
    }
    if !study.bots.is_empty() {
        notes.push(say("Bots: {bots}", &[("bots", &study.bots.join(", "))]));
    }
    notes.extend(study.seed.map(|seed| say("Seed {seed}", &[("seed", &seed)])));
    notes.push(match study.state {
        State::History => say("Run on {day}, and kept as history", &[("day", &study.day)]),
        _ => say("Run on {day}", &[("day", &study.day)]),
    });
    let notes: Vec<String> = notes.iter().map(|note| Escaped(note).to_string()).collect();
    put!(html, "<p class=\"summary\"><span>{}</span></p>", notes.join("</span> <span>"));
    if let Some((reference, differences)) = &study.compared {
        comparison(html, &study.findings, reference, differences);
    }
    let own = if let Findings::Scripted(found) = &study.findings { &found.warning } else { &None };
    if let Some(warning) = study.warning.map(|it| say(it, &[])).or(own.as_deref().map(label)) {
        put!(html, "<p class=\"study-note\">{}</p>", Escaped(&warning));
    }
}

fn note_on_games(scores: &[Score]) -> String {
    let games = scores[0].games();
    match scores {
        [_] => games_note(games),
        _ => counted(
            games,
            "{count} game for each figure, with 95% intervals",
            "{count} games for each figure, with 95% intervals",
            &[("count", &games)],
        ),
    }
}

/// Its figures as text, by row and column.
pub fn figures(study: &Study) -> serde_json::Value {
    match &study.findings {
        Findings::Odds(found) => odds::figures(found),
        Findings::Games { vary, scores, look, .. } => grid(vary, scores, look).figures(),
        Findings::Scripted(found) => section::figures(found.sections.iter().chain(&found.further)),
    }
}

fn scripted(html: &mut String, found: &ScriptedFindings) {
    let ScriptedFindings { vary, look, sections, further, .. } = found;
    if look.is_chart {
        let figures = found.figures.iter().map(|&Measured { value, interval, is_chance }| Figure {
            value,
            interval,
            is_chance,
            digits: look.digits.unwrap_or(1),
        });
        let (subject, quantity) = (say("All games", &[]), label(&found.quantity));
        let grid = Grid::of_cases(vary, look, subject, quantity, &figures.collect::<Vec<_>>());
        chart(html, &grid, &odds::description(&grid));
        open_details(html, say("The figures", &[]));
    }
    sections.iter().for_each(|it| section::draw(html, it, found.is_two_way));
    if !look.is_chart && !further.is_empty() {
        open_details(html, say("More figures", &[]));
    }
    further.iter().for_each(|it| section::draw(html, it, false));
    if look.is_chart || !further.is_empty() {
        html.push_str("</details>");
    }
}

fn grid(vary: &Vary, scores: &[Score], look: &Look) -> Grid {
    let figures = scores.iter().map(|&score| {
        let Measured { value, interval, is_chance } = Measured::of(score);
        Figure { value, interval, is_chance, digits: look.digits.unwrap_or(1) }
    });
    let quantity = look.label("measure").map_or_else(|| say("Decided games won by A", &[]), told);
    Grid::of_cases(vary, look, say("All games", &[]), quantity, &figures.collect::<Vec<_>>())
}

fn games(html: &mut String, vary: &Vary, scores: &[Score], look: &Look) {
    let grid = grid(vary, scores, look);
    if look.is_chart {
        chart(html, &grid, &odds::description(&grid));
        open_details(html, say("The figures", &[]));
    }
    grid.table(html, grid.column_heading.is_none() && grid.rows.len() > 1);
    html.push_str(if look.is_chart { "</details>" } else { "" });
}

fn comparison(
    html: &mut String,
    findings: &Findings,
    reference: &str,
    differences: &[Option<Difference>],
) {
    let look = findings.look();
    let in_points = differences.iter().flatten().any(|difference| difference.by.is_chance);
    put!(
        html,
        "<div class=\"table-scroll comparison\" tabindex=\"0\"><table class=\"grid\"><thead><tr>\
         <th scope=\"col\">{}</th><th scope=\"col\" class=\"number\">{}</th>\
         <th scope=\"col\">{}</th></tr></thead><tbody>\n",
        Escaped(&say("Compared with “{name}”", &[("name", &look.value_label(reference))])),
        Escaped(&if in_points {
            say("Difference, in points", &[])
        } else {
            say("Difference", &[])
        }),
        Escaped(&say("Verdict", &[])),
    );
    for (case, difference) in findings.vary().cases().iter().zip(differences) {
        let Some(difference) = difference else { continue };
        let labels: Vec<String> =
            case.0.iter().map(|(_, label, _)| look.value_label(label)).collect();
        let format = |value| difference.format(value, look.digits);
        put!(html, "<tr><th scope=\"row\">{}</th>", Escaped(&labels.join(", ")));
        put!(html, "<td class=\"number\">{}", language::figures(&format(difference.by.value)));
        if let Some(interval) = difference.by.interval {
            put!(
                html,
                " <small>{}</small>",
                Escaped(&from_to(&format(interval.low), &format(interval.high)))
            );
        }
        put!(html, "</td><td>{}</td></tr>\n", Escaped(&difference.verdict()));
    }
    html.push_str("</tbody></table></div>");
}
