//! A chart of best play: what to choose in each of some positions of a solved game.

use rulepress_game::{Entry, Section};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::Document;
use rulepress_source::language::{figures, label, say, told};
use serde::Deserialize;
use serde_json::{Value, json};

use super::findings::{Frozen, Line, ScriptedFindings, by_case, by_two_axes, line};
use super::solved::{self, DIGITS};
use crate::blocks::{Body, Vary, value_at};
use crate::drawing::option_text;
use crate::{Computed, SolvedGame, Throw, fixed, percent};

/// For the commonest best option, the next, and so on. The words tell the rest apart.
const SHADES: [f64; 5] = [0.0, 0.7, -0.7, 0.3, -0.3];

/// The positions that a study asks about.
pub(super) struct Positions {
    /// Each with what to add to an error there. None stands for the start of the game.
    states: Vec<(Option<Value>, Option<String>)>,
    choices: Option<Document>,
    throw: Throw,
}

#[derive(Deserialize)]
pub(super) struct Position {
    seat: usize,
    label: String,
    /// The chooser's own chance.
    value: f64,
    best: Value,
    options: Vec<Choice>,
}

#[derive(Deserialize)]
struct Choice {
    option: Value,
    value: f64,
    cost: f64,
    best: bool,
}

fn axes(body: &Body) -> Result<Vary, Diagnostic> {
    Vary::read_as(body.get("positions"), "positions", "{pot: 2..30}")
}

impl Positions {
    pub fn read(body: &Body) -> Result<Self, Diagnostic> {
        let (vary, node) = (axes(body)?, body.node.near("positions"));
        let state = match body.get("positions") {
            Some(_) => Some(body.require("state", "{pot: 0, seat: 0, done: false}")?),
            None => body.get("state"),
        };
        let state = state.map(|state| state.value);
        for (path, state) in vary.paths().zip(state.into_iter().cycle()) {
            value_at(state, path)
                .map_err(|hint| node.error(format!("the `state` has no `{path}`")).hint(hint))?;
        }
        let states = vary.cases().into_iter().map(|case| {
            let state = state.map(|state| case.set(state)).transpose();
            let state =
                state.map_err(|why| node.error(why).hint("give dotted paths in `state`"))?;
            Ok((state, case.hint()))
        });
        Ok(Self {
            states: states.collect::<Result<_, Diagnostic>>()?,
            choices: body.get("choices").map(|node| node.value.clone().into()),
            throw: body.get("dice").map_or(Ok(Throw::None), |dice| Throw::from_dice(&dice))?,
        })
    }

    pub fn advise(&self, solved: &SolvedGame) -> Result<Vec<Value>, Diagnostic> {
        let choices = self.choices.as_ref().map(Document::root);
        let each = self.states.iter().map(|(state, hint)| {
            let advice = solved.advise(state.as_ref(), choices.as_ref(), &self.throw);
            advice
                .map(Option::unwrap_or_default)
                .map_err(|it| hint.iter().fold(it, Diagnostic::hint))
        });
        let all: Vec<Value> = each.collect::<Result<_, _>>()?;
        if all.iter().all(Value::is_null) {
            return Err(Diagnostic::error("play never gets to any position that this study asks about")
                .hint("`state` must be the whole state of the game's `repeat` as a round begins, with every field"));
        }
        Ok(all)
    }
}

impl Position {
    /// What expressions see.
    fn fields(&self) -> Value {
        let options = self.options.iter().map(|Choice { option, value, cost, best }| {
            json!({"option": option, "value": value, "cost": cost, "best": best})
        });
        json!({"option": self.best, "value": self.value, "seat": self.seat, "label": self.label, "options": options.collect::<Value>()})
    }

    /// Options that tie are all named, if there is room.
    fn best_text(&self, found: &ScriptedFindings) -> String {
        let best: Vec<&Choice> = self.options.iter().filter(|it| it.best).collect();
        match best[..] {
            [_, _, ..] if best.len() == self.options.len() => {
                if best.len() == 2 {
                    say("either // of two options", &[])
                } else {
                    say("any // of the options", &[])
                }
            }
            [one, other] => say(
                "{one} or {other}",
                &[("one", &name_of(&one.option, found)), ("other", &name_of(&other.option, found))],
            ),
            [_, _, ..] => say(
                "{one} or {number} others",
                &[("one", &name_of(&self.best, found)), ("number", &(best.len() - 1))],
            ),
            _ => name_of(&self.best, found),
        }
    }
}

fn name_of(option: &Value, found: &ScriptedFindings) -> String {
    let text = option_text(option);
    label(found.look.label(&text).unwrap_or(&text))
}

pub(super) fn present(
    frozen: &Frozen,
    found: &mut ScriptedFindings,
) -> Result<Computed, Vec<Diagnostic>> {
    let (solution, vary) = (solved::read(frozen, found)?.remove(0), axes(frozen.body)?);
    let all = &solution.best;
    let first = all.iter().flatten().next().filter(|_| all.len() == vary.cases().len());
    let first = first.ok_or_else(|| frozen.unreadable())?;
    let mut chart = match vary.axes.len() {
        0 => options(first, found),
        1 => list(all, &vary, found),
        _ => grid(all, &vary, found),
    };
    let is_one_question =
        all.iter().flatten().all(|it| (it.seat, &it.label) == (first.seat, &first.label));
    chart.notes.push(match is_one_question {
        true => say(
            "{who} is asked “{question}”, and each chance is theirs.",
            &[("who", &frozen.seat_name(first.seat)), ("question", &told(&first.label))],
        ),
        false => say("Each chance is that of the seat which chooses.", &[]),
    });
    chart.notes.extend(
        all.iter()
            .any(Option::is_none)
            .then(|| say("A dash marks a position that play never gets to.", &[])),
    );
    (found.sections, found.is_two_way) = (vec![chart], vary.axes.len() == 2);
    found.notes.insert(
        0,
        say(
            "{quantity} at the start: {chance}",
            &[("quantity", &found.quantity), ("chance", &figures(&solution.text(found)))],
        ),
    );
    found.lines = vec![lines(all, &vary)];
    if found.lines[0].is_empty() {
        return Err(frozen.unreadable().into());
    }
    let best = vary.nest(
        all.iter().map(|it| Computed::Json(it.as_ref().map_or(Value::Null, Position::fields))),
    );
    let fields = solution.fields();
    let fields = fields.as_object().into_iter().flatten();
    let fields = fields.map(|(name, value)| (name.clone(), Computed::Json(value.clone())));
    Ok(Computed::Map(fields.chain([("best".to_owned(), best)]).collect()))
}

fn chance(value: f64, found: &ScriptedFindings) -> Entry {
    Entry::number(percent(value, found.look.digits.unwrap_or(DIGITS)))
}

fn points(cost: f64, found: &ScriptedFindings) -> Entry {
    Entry::number(fixed(100.0 * cost, found.look.digits.unwrap_or(DIGITS)))
}

/// Every option of one position.
fn options(position: &Position, found: &ScriptedFindings) -> Section {
    let rows = position.options.iter().map(|it| {
        let cost = if it.best {
            Entry::number(say("best // an option", &[]))
        } else {
            points(it.cost, found)
        };
        let chance = Entry { is_strong: it.best, ..chance(it.value, found) };
        vec![Entry::from(&*name_of(&it.option, found)), chance, cost]
    });
    Section::new(
        "",
        &[&say("Option", &[]), &say("Chance", &[]), &say("Cost, in points", &[])],
        rows,
    )
}

fn list(all: &[Option<Position>], vary: &Vary, found: &ScriptedFindings) -> Section {
    let headings = [
        say("Best // an option", &[]),
        say("Chance", &[]),
        say("Next best", &[]),
        say("Cost, in points", &[]),
    ];
    let best = best_entries(all, found);
    by_case("", (vary, &found.look), headings, |case| {
        let mut row = vec![best[case].clone()];
        if let Some(position) = &all[case] {
            row.push(chance(position.value, found));
            let others = position.options.iter().filter(|it| !it.best);
            if let Some(next) = others.min_by(|a, b| a.cost.total_cmp(&b.cost)) {
                row.extend([Entry::from(&*name_of(&next.option, found)), points(next.cost, found)]);
            }
        }
        row.resize(4, Entry::default());
        row
    })
}

fn grid(all: &[Option<Position>], vary: &Vary, found: &ScriptedFindings) -> Section {
    let best = best_entries(all, found);
    let grid = by_two_axes(&say("The best option", &[]), (vary, &found.look), |case| {
        let chance = all[case].as_ref().map(|it| percent(it.value, found.look.digits.unwrap_or(1)));
        Entry { detail: figures(&chance.unwrap_or_default()), ..best[case].clone() }
    });
    Section { is_compact: true, ..grid }
}

/// Each position's best option, shaded so that the places where it changes show.
fn best_entries(all: &[Option<Position>], found: &ScriptedFindings) -> Vec<Entry> {
    let texts: Vec<Option<String>> =
        all.iter().map(|it| Some(it.as_ref()?.best_text(found))).collect();
    let mut kinds: Vec<&String> = texts.iter().flatten().collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds.sort_by_cached_key(|kind| {
        std::cmp::Reverse(texts.iter().flatten().filter(|it| it == kind).count())
    });
    let entry = |text: &String| {
        let shade =
            kinds.iter().zip(SHADES).find(|(kind, _)| **kind == text).map_or(0.0, |(_, it)| it);
        Entry { shade, ..Entry::from(text.as_str()) }
    };
    texts.iter().map(|text| text.as_ref().map_or("–".into(), entry)).collect()
}

/// A line for each option of each position.
fn lines(all: &[Option<Position>], vary: &Vary) -> Vec<Line> {
    let mut lines = Vec::new();
    for (case, position) in vary.cases().iter().zip(all) {
        let Some(position) = position else { continue };
        let place: Line =
            case.0.iter().map(|(key, label, _)| (key.to_string(), json!(label))).collect();
        lines.extend(position.options.iter().map(|it| {
            let own = line([
                ("chooser", json!(position.seat)),
                ("question", json!(position.label)),
                ("option", json!(option_text(&it.option))),
                ("value", json!(it.value)),
                ("cost", json!(it.cost)),
                ("best", json!(it.best)),
            ]);
            [place.clone(), own].concat()
        }));
    }
    lines
}
