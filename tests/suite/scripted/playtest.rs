//! `playtest`.

use serde_json::{Value, json};

use super::{SCRIPT, assert_likely, command_in, game, line_with, number, reply, run};
use crate::fixture::{Packet, assert_holds};

/// Seat 0 plays Crown or Dud, and wins just if it plays Crown. Relic can never be played.
const CROWN: &str = r#"
fn game(input) {
    pile(["hand", 0], ["Crown", "Dud", "Relic"], "owner");
    let card = choose(0, "Play", cards(["hand", 0]).filter(|card| card != "Relic"));
    choose(1, "Greet", ["bow", "nod"]);
    if size(["hand", 0]) > 3 { choose(1, "Protest?", ["yes", "no"]); }
    #{winners: [if card == "Crown" { 0 } else { 1 }]}
}
fn first(ask) { ask.options[0] }"#;

fn crown() -> Packet {
    game("players = 2\nbots = { first = 'test.first' }", CROWN)
}

fn row<'a>(report: &'a Value, list: &str, name: &str) -> &'a Value {
    report[list].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn a_playtest_counts_what_was_offered_and_taken_and_how_its_takers_fared() {
    let report = reply(&crown(), "playtest --games 100");
    let (crown, dud) = (row(&report, "cards", "Crown"), row(&report, "cards", "Dud"));
    assert_eq!([&report["games"], &crown["offered"], &dud["offered"]], [100; 3]);
    assert_likely(number(&crown["taken"]), 100, 0.5);
    assert_eq!([&crown["taken"], &crown["taker_wins"]], [&report["wins"][0]; 2]);
    assert_eq!([&dud["taken"], &dud["taker_wins"]], [&report["wins"][1], &json!(0)]);
    assert_eq!(row(&report, "options", "nod")["label"], "Greet");
    assert_eq!(report["never_offered"], json!(["Relic", "the question “Protest?”"]));
    assert_eq!([&report["never_taken"], &report["faults"]], [&json!([]); 2]);
    // Search always wins from seat 0, and half the time from seat 1.
    assert_eq!(dud["by_search"]["taken"], 0);
    let search = &report["search"];
    assert_likely(number(&search["wins"]), number(&search["games"]) as u32, 0.75);
}

#[test]
fn a_card_whose_takers_fare_far_better_or_worse_is_pointed_out() {
    let told = run(&crown(), "playtest --games 40").succeeds().stdout;
    assert_holds(
        &told,
        &["more than those of other cards: Crown.", "less than those of other cards: Dud."],
    );
    let even =
        game("players = 2", &CROWN.replace("card == \"Crown\"", "roll(\"coin\", \"d2\") == 1"));
    assert!(!run(&even, "playtest --games 200").succeeds().stdout.contains("clearly"));
}

#[test]
fn an_option_that_no_bot_takes_is_named() {
    let report = reply(&crown(), "playtest --games 6 --bots first");
    assert_eq!(report["wins"], json!([6, 0]));
    assert_eq!(report["never_taken"], json!(["Dud"]));
    let told = run(&crown(), "playtest --games 6 --bots first").succeeds().stdout;
    assert_holds(&told, &["Never taken: Dud", "Never offered: Relic", "correlation"]);
}

#[test]
fn each_fault_comes_with_the_command_for_its_shortest_game_and_the_status_is_1() {
    let script = r#"
fn game(input) { repeat("test.turn", #{turn: 1, done: false}); #{winners: [0]} }
fn turn(s) {
    choose(0, "Path", ["onward"]);
    let face = roll("fate", "d10");
    if face == 1 { throw `cursed on turn ${s.turn}.`; }
    if face == 2 && s.turn == 3 { choose(0, "Stuck", []); }
    #{turn: s.turn + 1, done: s.turn == 4}
}"#;
    let packet = game("players = 1", script);
    let outcome = run(&packet, "playtest --games 120 --seed 4 --json").exits(1, &[]);
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let faults = report["faults"].as_array().unwrap();
    assert_eq!(faults.len(), 2, "{report}");
    for (told, line) in [("cursed on turn 1.", "throw"), ("Stuck", "Stuck")] {
        let fault = faults.iter().find(|fault| fault.to_string().contains(told));
        let command = fault.unwrap_or_else(|| panic!("{faults:?}"))["command"].as_str().unwrap();
        run(&packet, command_in(command)).fails(&[told, &line_with(&packet, line)]);
    }
    // A game ends well if it escapes four curses and one dead end.
    assert_likely(number(&report["games"]), 120, 0.9 * 0.9 * 0.8 * 0.9);
    run(&packet, "playtest --games 120 --seed 4").fails(&["cursed", "rulepress game"]);
}

#[test]
fn a_game_that_sometimes_never_ends_is_found() {
    let script = r#"
fn game(input) { repeat("test.wait", #{done: roll("fate", "d20") > 1}); #{winners: [0]} }
fn wait(s) { s }"#;
    let packet = game("players = 1", script);
    let told = run(&packet, "playtest --games 40").fails(&["10000 rounds"]).stderr;
    run(&packet, command_in(&told)).fails(&["10000 rounds"]);
}

#[test]
fn a_game_that_never_ends_is_given_up_after_three() {
    let packet = game("players = 1", "fn game(input) { loop {} }");
    run(&packet, "playtest").fails(&["million steps", "3 of 3 games failed"]);
}

#[test]
fn a_hidden_card_in_the_state_of_a_repeat_is_warned_of() {
    let script = r#"
fn game(input) {
    pile("deck", ["Ash", "Oak"], "none");
    pile(["hand", 1], [], "owner");
    let held = deal("deck", ["hand", 1], 1);
    repeat("test.turn", #{held: held, done: false});
    #{winners: []}
}
fn turn(s) { choose(0, "Go", [1, 2]); #{done: true} }"#;
    let packet = game("players = 2", script);
    let warnings = || reply(&packet, "playtest --games 4")["warnings"].take();
    assert_holds(&warnings().to_string(), &["test.turn", "hidden card"]);
    packet.edit(SCRIPT, "held: held", "held: held.len()");
    assert_eq!(warnings(), json!([]));
}

#[test]
fn a_playtest_gives_the_same_bytes_on_any_number_of_threads() {
    let packet = crown();
    let on = |threads| run(&packet, &format!("playtest --games 45 --json --threads {threads}"));
    assert_eq!(on(1).succeeds().stdout, on(3).succeeds().stdout);
}
