//! A worked example, step by step.

use std::collections::HashMap;

use serde_json::Value;

use super::{dice, event, open_details, plain_shown, tabletop, with_markup};
use crate::blocks::Example;
use rulepress_dice::Step;
use rulepress_source::language::{self, Wording, heading, say};
use rulepress_source::markup::{Escaped, put};

/// More piles and counters than this, made before anything happens, are folded away.
const MOST_OPENING_STEPS: usize = 4;

pub fn draw(html: &mut String, example: &Example) {
    match &example.table {
        Some(tables) => {
            tabletop::around(html, tables, |html| steps(html, &example.steps, &tables.seats, 0));
        }
        None => steps(html, &example.steps, &[], 0),
    }
    if !example.outcome.is_empty() {
        html.push_str("<dl class=\"outcome\">");
        for (heading, value) in &example.outcome {
            let text = Some(plain_shown(value, Wording::told)).filter(|text| !text.is_empty());
            put!(
                html,
                "<div><dt>{}</dt> <dd>{}</dd></div>\n",
                Escaped(&language::label(heading)),
                Escaped(&text.unwrap_or_else(|| say("none // no value", &[])))
            );
        }
        html.push_str("</dl>");
    }
    let rule = format!("<code>{}</code>", Escaped(&example.rule));
    let summary = with_markup(|rule| say("Computed by {rule}", rule), "rule", &rule);
    put!(html, "<details class=\"workings\"><summary>{summary}</summary><dl>");
    let seed = example.seed.map(Value::from);
    for (heading, value) in [
        (say("Input", &[]), Some(&example.input)),
        (say("Seed", &[]), seed.as_ref()),
        (say("Result", &[]), Some(&example.result)),
    ] {
        if let Some(value) = value {
            put!(
                html,
                "<dt>{}</dt><dd><code>{}</code></dd>",
                Escaped(&heading),
                Escaped(&value.to_string())
            );
        }
    }
    html.push_str("</dl></details>");
}

fn steps(html: &mut String, told: &[Step], seats: &[String], depth: usize) {
    if told.is_empty() {
        return;
    }
    html.push_str("<ol class=\"steps\">\n");
    let laid_out = told.iter().take_while(|step| lays_out_the_table(step)).count();
    let (opening, rest) = told.split_at(if laid_out > MOST_OPENING_STEPS { laid_out } else { 0 });
    if !opening.is_empty() {
        html.push_str("<li class=\"note\">");
        open_details(html, say("The table is set up", &[]));
        html.push_str("<ol class=\"steps\">");
        items(html, opening, seats, depth);
        html.push_str("</ol></details></li>\n");
    }
    items(html, rest, seats, depth);
    html.push_str("</ol>");
}

/// Whether it makes a pile or a new counter.
fn lays_out_the_table(step: &Step) -> bool {
    let Step::Event(event) = step else { return false };
    let is_new = event.details.get("was").is_none_or(Value::is_null);
    event.kind == "pile" || (event.kind == "counter" && is_new)
}

fn items(html: &mut String, told: &[Step], seats: &[String], depth: usize) {
    let mut calls: HashMap<&str, (usize, usize)> = HashMap::new();
    for step in told {
        if let Step::Rule { rule, .. } = step {
            calls.entry(rule).or_default().1 += 1;
        }
    }
    for step in told {
        match step {
            Step::Roll { label, notation, symbols, .. } => {
                let notation = &match symbols {
                    Some(_) => super::custom_dice::in_words(notation),
                    None => dice::notation(notation),
                };
                put!(
                    html,
                    "<li class=\"roll\"><span class=\"label\">{} <small>{}</small></span> ",
                    Escaped(&heading(&language::told(label))),
                    Escaped(notation)
                );
                dice::with_total(html, step);
            }
            Step::Draw { label, cards } => {
                put!(
                    html,
                    "<li class=\"roll\"><span class=\"label\">{}</span> <span class=\"dice\">",
                    Escaped(&heading(&language::told(label)))
                );
                cards
                    .iter()
                    .for_each(|card| put!(html, "<span class=\"card\">{}</span> ", Escaped(card)));
                html.push_str("</span>");
            }
            Step::Note { text } => {
                put!(html, "<li class=\"note\">{}", Escaped(&language::told(text)))
            }
            Step::Event(event) => event::draw(html, event, seats),
            Step::Rule { steps, .. } if steps.is_empty() => continue,
            Step::Rule { rule, steps: inner } => {
                let (seen, count) = calls.entry(rule).or_default();
                *seen += 1;
                // How a script divides its work is of no interest to a reader, but its rounds are.
                if depth > 0 && *count == 1 {
                    items(html, inner, seats, depth);
                    continue;
                }
                let number = if *count > 1 { format!(" {seen}") } else { String::new() };
                put!(
                    html,
                    "<li class=\"phase\"><span class=\"label\">{}{number}</span>",
                    Escaped(&phase_name(rule))
                );
                steps(html, inner, seats, depth + 1);
            }
        }
        html.push_str("</li>\n");
    }
}

/// `risk.round` is "Round". A native rule's phases are already in words.
fn phase_name(rule: &str) -> String {
    if rule.contains(' ') {
        language::label(rule)
    } else {
        language::phase_name(rule.rsplit('.').next().unwrap_or(rule))
    }
}
