//! Freshness against the truth: edit the data at random, and run the study again.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{Partial, Plan, Record, Results, StudyInputs, used};
use crate::blocks::{Block, Body, Kind};
use crate::{Engine, Question};
use rulepress_dice::Allowance;
use rulepress_source::diagnostic::Source;
use rulepress_source::document::{Data, Document};

/// Ways to read the data that have no use for a card's `text`.
const NARROW: &[&str] = &[
    "data.cards.row(\"b\").cost",
    "let card = data.cards.row(\"b\"); note(`${card.text}`); card.cost + card.stats.hp",
    "let card = data.cards.row(\"kind\", \"foe\"); card[\"co\" + input.rest]",
    "let card = data.cards[0]; card[\"co\" + input.rest] += 1; card.get(\"cost\")",
    "let all = 0; for card in data.cards { all = all * 3 + card.cost } all",
    "data.cards[-1].cost + data.cards[1].stats.hp",
    "data.cards.len() * 10 + data.rules.tags.len",
    "data.cards.filter(|card| card.kind == \"ally\").map(|card| card.cost).join()",
    "let found = data.cards.find(|card| card.cost > 1); found?.id ?? \"none\"",
    "data.cards.rows(\"kind\", \"ally\")[0].stats.hp",
    "data.cards.column(\"stats\").map(|stats| stats.hp).join()",
    "let cards = data.cards; cards.sort(|a, b| b.cost - a.cost); cards.column(\"id\").join()",
    "let cards = data.cards; cards.row(\"a\").cost + cards.rows(\"kind\", \"foe\").len()",
    "data.cards.some(|card| card.cost == 5) || data.cards.all(|card| card.stats.hp > 4)",
    "let card = data.cards[2]; (card.bonus ?? 0) + (data.rules.bonus ?? 0)",
    "let card = data.cards[2]; `${\"bonus\" in card} ${\"bonus\" in data.rules}`",
    "let card = data.cards[1]; card.keys().join() + card.len() + data.rules.keys().join()",
    "let card = data.cards[1]; type_of(card.cost) + type_of(data.rules.sides)",
    "resolve(\"other.cost\", data.cards.row(\"c\")) + roll(\"a\", `d${data.rules.sides}`)",
    "resolve(\"other.first\", #{}) + resolve(\"other.first\", #{})",
    "repeat(\"other.round\", data.rules.state).left",
    "let card = data.cards[0] + #{more: 1}; card.remove(\"cost\") + card.more",
    "draw(\"a\", data.rules.deck, 2).to_json()",
    "let rules = data.rules; switch rules.deck { #{red: 2, blue: 1} => 1, _ => 0 }",
    "let stats = fields(data.cards[0].stats, [\"hp\"], #{bonus: 1}); stats.bonus",
    "data.keys().join() + data[\"ru\" + \"les\"].sides",
];

/// Ways that use whole cards.
const WHOLE: &[&str] = &[
    "let card = data.cards[0]; `${card}`",
    "let cards = data.cards; \"\" + cards",
    "data.cards[0].values().len() + data.cards[0].values()[-1]",
    "data.cards[1].to_json()",
    "join([data.cards[2]])",
    "let card = data.cards[0]; let all = `all`; for key in card.keys() { all += card[key] } all",
    "data.cards[0].filter(|key, value| value == \"Alpha\").len()",
    "data.cards.contains(#{id: \"a\", kind: \"ally\", cost: 1, text: \"Alpha\", stats: #{hp: 4}})",
    "data.cards.map(|card| card).index_of(data.cards[2]) + data.cards[0].text.len",
];

const OTHER: &str = "fn cost(card) { card.cost + roll(\"b\", \"d2\") }
    fn first(input) { data.cards[0].stats.hp }
    fn round(state) { #{left: state.left - 1, done: state.left < 2} }
    fn card(input) { data.cards[1] }
    fn unused(card) { card.text }";

fn start() -> Value {
    let card = |id, kind, cost, text, hp| json!({"id": id, "kind": kind, "cost": cost, "text": text, "stats": {"hp": hp}});
    json!({
        "cards": [card("a", "ally", 1, "Alpha", 4), card("b", "foe", 2, "Beta", 5), card("c", "ally", 3, "Gamma", 6)],
        "rules": {"sides": 3, "tags": ["x", "y"], "deck": {"red": 2, "blue": 1}, "state": {"left": 2, "done": false}},
    })
}

/// Each way of reading, under each kind of study, and whether it leaves `text` alone.
fn studies() -> Vec<(&'static str, Value, bool)> {
    let settings = [
        json!({}),
        json!({"sample": 5}),
        json!({"vary": {"data.cards.b.cost": [2, 5]}}),
        json!({"set": {"data.cards.a.id": "b", "data.cards.1.id": "a"}}),
    ];
    let ways = NARROW.iter().map(|way| (*way, true)).chain(WHOLE.iter().map(|way| (*way, false)));
    let each = ways.flat_map(|(way, is_narrow)| {
        settings.clone().map(|mut study| {
            (study["rule"], study["input"]) = (json!("main.rule"), json!({"rest": "st"}));
            (way, study, is_narrow)
        })
    });
    each.chain([("0", json!({"rule": "other.card", "of": "stats.hp"}), true)]).collect()
}

fn scripts(way: &str) -> Vec<(String, Arc<Source>)> {
    let scripts = [("main", format!("fn rule(input) {{ {way} }}")), ("other", OTHER.to_owned())];
    scripts.map(|(name, text)| (name.to_owned(), Source::new(name, text))).to_vec()
}

fn plan(way: &str, study: &Value, files: &Value) -> Option<(Plan, Data)> {
    let scripts = scripts(way);
    let files = files.as_object()?.iter();
    let data: Data = files.map(|(name, file)| (name.clone(), file.clone().into())).collect();
    let (engine, problems) = Engine::new(data.clone(), &scripts, Default::default());
    assert!(problems.is_empty(), "{way}: {problems:?}");
    let body = Document::from(study.clone());
    let block = Block::new(Kind::Study, None, Ok(body.clone()), &mut Vec::new());
    let inputs = StudyInputs { scripts, ..StudyInputs::default() };
    Some((Plan::read(&engine, &inputs, &Body { node: body.root(), block: &block }).ok()?, data))
}

/// Its record, as it comes back from a results file.
fn run(plan: &Plan) -> Result<Record, String> {
    let results = plan.trials.iter().map(|trial| {
        let mut parts = trial.parts().into_iter();
        let whole = parts.try_fold(Partial::default(), |all, part| all.merge(trial.run(part)?));
        Ok(trial.finish(whole.map_err(|problem| problem.message.clone())?))
    });
    let record = plan.record(results.collect::<Result<_, String>>()?, String::new());
    let text = Results { studies: [("a".to_owned(), record)].into() }.to_text();
    let source: Arc<Source> = Source::new("a.results.json", text);
    Ok(Results::read(&source).unwrap().studies.remove("a").unwrap())
}

fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    match value {
        Value::Object(map) => {
            map.iter().for_each(|(key, it)| pointers(it, format!("{here}/{key}"), all))
        }
        Value::Array(items) => {
            (0..).zip(items).for_each(|(at, it)| pointers(it, format!("{here}/{at}"), all))
        }
        _ => {}
    }
    all.push(here);
}

const KINDS_OF_EDIT: usize = 8;

/// Makes one of the edits that a place allows.
fn edit(files: &mut Value, pointer: &str, kind: usize) {
    match (files.pointer_mut(pointer).unwrap(), kind) {
        (Value::Array(items), 0) => items.reverse(),
        (Value::Array(items), 1) => drop(items.pop()),
        (Value::Array(items), 2) if !items.is_empty() => drop(items.remove(0)),
        (Value::Array(items), 3) => items.extend(items.first().cloned()),
        (Value::Array(items), 4) => items.insert(0, start()["cards"][1].clone()),
        (Value::Object(map), 0) => drop(map.insert("bonus".to_owned(), json!(7))),
        (Value::Object(map), 1) => *map = std::mem::take(map).into_iter().rev().collect(),
        (Value::Object(map), 2..=6) => {
            let key = map.keys().nth(kind - 2).cloned();
            map.retain(|other, _| Some(other) != key.as_ref());
        }
        (place @ Value::Number(_), 0..=3) => {
            let number = place.as_f64().unwrap();
            *place = [json!(number as i64 + 1), json!(5), json!(number), json!(number.to_string())]
                [kind]
                .clone();
        }
        (place @ Value::String(_), 0..=3) => *place = json!(["a", "b", "foe", "ally"][kind]),
        (Value::Bool(flag), 0..=3) => *flag = !*flag,
        (_, _) if pointer.is_empty() => {}
        (place, _) => *place = [json!(null), json!(1), json!([]), json!({})][kind % 4].clone(),
    }
}

/// Whether the record is still fresh, which it may be only if a new run gives the same.
fn is_rightly_fresh(way: &str, study: &Value, record: &Record, files: &Value) -> bool {
    let Some((plan, data)) = plan(way, study, files) else { return false };
    let is_fresh = used::changes(record, &plan, &data).is_empty();
    if is_fresh {
        let again = run(&plan);
        let is_same = again.as_ref().is_ok_and(|again| again.matches(record));
        assert!(is_same, "fresh, but {way} in {study} now gives {again:?} on {files}");
    }
    is_fresh
}

fn first_run(way: &str, study: &Value) -> Record {
    let record = run(&plan(way, study, &start()).unwrap().0);
    record.unwrap_or_else(|problem| panic!("{way} in {study}: {problem}"))
}

#[test]
fn rewording_the_cards_stales_no_study_that_has_no_use_for_their_text() {
    let mut files = start();
    files["cards"].as_array_mut().unwrap().iter_mut().for_each(|card| card["text"] = json!("New"));
    for (way, study, is_narrow) in studies() {
        let is_fresh = is_rightly_fresh(way, &study, &first_run(way, &study), &files);
        assert_eq!(is_fresh, is_narrow, "{way} in {study}");
    }
}

#[test]
fn a_study_of_one_row_outlives_changes_to_the_others() {
    let (way, study) = (NARROW[1], json!({"rule": "main.rule"}));
    let mut files = start();
    files["cards"][0]["cost"] = json!(9);
    files["cards"][1]["rarity"] = json!("rare");
    files["cards"].as_array_mut().unwrap().insert(0, json!({"id": "new"}));
    assert!(is_rightly_fresh(way, &study, &first_run(way, &study), &files));
}

/// Random edits seldom meet the one way of reading that such an edit tests.
#[test]
fn every_way_of_reading_is_held_to_rows_and_fields_that_come_go_or_move() {
    let of_rows = (0..5).map(|kind| ("/cards", kind));
    let others = ["/cards/2", "/cards/0/stats", "/rules", "/rules/state/done"].map(|at| (at, 0));
    for (way, study, _) in studies().iter().filter(|(_, study, _)| study["sample"].is_null()) {
        let record = first_run(way, study);
        for (pointer, kind) in of_rows.clone().chain(others) {
            let mut files = start();
            edit(&mut files, pointer, kind);
            is_rightly_fresh(way, study, &record, &files);
        }
    }
}

#[test]
fn recording_changes_neither_a_result_nor_its_steps() {
    let mut differing = Vec::new();
    for way in NARROW.iter().chain(WHOLE) {
        let (_, data) = plan(way, &json!({"rule": "main.rule"}), &start()).unwrap();
        let (plain, _) = Engine::new(data, &scripts(way), Default::default());
        let input = Document::from(json!({"rest": "st"}));
        let question = Question::Rule { rule: "main.rule", input: &input.root(), of: "" };
        let [recorded, plain] = [plain.recording(), plain].map(|engine| {
            let steps = Allowance::of(u64::MAX);
            (steps.during(|| engine.odds(&question)).unwrap().to_json(), steps.spent())
        });
        assert_eq!(recorded.0, plain.0, "{way}");
        differing.extend((recorded.1 != plain.1).then_some((way, recorded.1, plain.1)));
    }
    assert!(differing.is_empty(), "{differing:#?}");
}

proptest! {
    #![proptest_config(Config { cases: 3, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn nothing_that_changes_a_result_leaves_it_fresh(
        trials in prop::collection::vec(prop::collection::vec((any::<Index>(), 0..KINDS_OF_EDIT), 1..3), 600)
    ) {
        let studies = studies();
        let records: Vec<Record> = studies.iter().map(|(way, study, _)| first_run(way, study)).collect();
        let mut fresh = 0;
        for (edits, ((way, study, _), record)) in trials.iter().zip(studies.iter().zip(&records).cycle()) {
            let mut files = start();
            for (place, kind) in edits {
                let mut all = Vec::new();
                pointers(&files, String::new(), &mut all);
                edit(&mut files, place.get::<String>(&all), *kind);
            }
            fresh += usize::from(is_rightly_fresh(way, study, record, &files));
        }
        // Calling everything stale would pass the rest of this test.
        prop_assert!(fresh > trials.len() / 4, "{fresh}");
    }
}
