use serde_json::{Value, json};

use super::packet;
use crate::fixture::{Packet, assert_holds};

fn edit_json(packet: &Packet, name: &str, edit: impl FnOnce(&mut Value)) {
    let mut value = serde_json::from_str(&packet.read(name)).unwrap();
    edit(&mut value);
    packet.write(name, format!("{value:#}"));
}

fn with_saved_game() -> (Packet, String) {
    let packet = packet();
    let log = packet.run(&["game", "--seed", "7", "--save", "saved.json"]).succeeds().stdout;
    (packet, log)
}

#[test]
fn one_seed_gives_one_game_of_three_a_side() {
    let packet = packet();
    let game = |seed| packet.run(&["game", "--seed", seed, "--json"]).succeeds().stdout;
    assert_eq!(game("7"), game("7"));
    assert_ne!(game("7"), game("8"));
    let game: Value = serde_json::from_str(&game("7")).unwrap();
    let sides: Vec<_> =
        game["mechs"].as_array().unwrap().iter().map(|mech| &mech["side"]).collect();
    assert_eq!(sides, [0, 0, 0, 1, 1, 1]);
    assert_eq!(game["events"].as_array().unwrap().last().unwrap()["kind"], "game_over");
}

#[test]
fn a_replay_gives_the_same_log_after_the_catalog_has_changed_or_gone() {
    let (packet, log) = with_saved_game();
    assert_holds(&log, &["Round 1\n  Initiative: ", " activates "]);
    edit_json(&packet, "data/parts.json", |parts| parts["families"][1]["evasion"] = 1.into());
    assert_ne!(packet.run(&["game", "--seed", "7"]).succeeds().stdout, log);
    assert_eq!(packet.run(&["game", "--replay", "saved.json"]).succeeds().stdout, log);

    let with_bom_and_crlf = format!("\u{feff}{}", packet.read("saved.json").replace('\n', "\r\n"));
    let elsewhere = Packet::new(&[("saved.json", &with_bom_and_crlf)]);
    let replayed = elsewhere.run(&["game", "--replay", "saved.json"]).succeeds();
    assert_eq!((replayed.stdout, replayed.stderr), (log, String::new()));
}

#[test]
fn a_replay_with_an_illegal_choice_is_refused_at_its_line_with_the_reason() {
    let (packet, _) = with_saved_game();
    edit_json(&packet, "saved.json", |replay| {
        replay["choices"][1] = json!({"do": "move", "to": "X20"})
    });
    let line = packet.read("saved.json").lines().position(|line| line.contains("X20")).unwrap() - 1;
    packet.run(&["game", "--replay", "saved.json"]).fails(&[
        "choice 2 of the replay is illegal: X20 is not on the board",
        &format!("saved.json:{line}:"),
    ]);
}

#[test]
fn a_replay_from_other_rules_is_read_from_its_log_and_a_newer_format_is_refused() {
    let (packet, log) = with_saved_game();
    edit_json(&packet, "saved.json", |replay| {
        (replay["rules_version"], replay["choices"]) = (999.into(), json!([{"do": "fly"}]));
    });
    let read =
        packet.run(&["game", "--replay", "saved.json"]).exits(0, &["version 999 of the rules"]);
    assert_eq!(read.stdout.lines().last(), log.lines().last());
    edit_json(&packet, "saved.json", |replay| replay["format"] = 2.into());
    packet.run(&["game", "--replay", "saved.json"]).fails(&["reads format 1, not 2"]);
}

#[test]
fn saving_replaces_a_replay_but_no_other_file() {
    let (packet, _) = with_saved_game();
    packet.run(&["game", "--save", "saved.json"]).succeeds();
    packet.write("mine.json", r#"["foreman"]"#);
    packet.run(&["game", "--save", "mine.json"]).fails(&["is not a replay"]);
    assert_eq!(packet.read("mine.json"), r#"["foreman"]"#);
}

#[test]
fn rosters_come_from_files_and_may_hold_older_builds() {
    let packet = packet();
    let older = json!({
        "name": "Grandad", "core": "foreman", "head": "watchman", "legs": "strider", "pilot": "juno",
        "leftArm": "shield-arm", "rightArm": "rifle-arm",
    });
    packet.write("a.json", json!({"version": 1, "mechs": [older, "whippet"]}).to_string());
    let game = packet.run(&["game", "--roster-a", "a.json", "--json"]).json();
    assert_eq!(
        [&game["mechs"][0]["name"], &game["mechs"][0]["build"]["right_hand"]],
        ["Grandad", "carbine"]
    );

    packet.write("b.json", "[\n\"forman\",\n\"reaver\", \"reaver\"]");
    let told = ["did you mean `foreman`?", "b.json:2:1", "flies is 2"];
    packet.run(&["game", "--roster-b", "b.json"]).fails(&told);
}

#[test]
fn a_slip_in_the_catalog_is_refused_at_its_line() {
    let packet = packet();
    packet.edit("data/parts.json", "\"durability\"", "\"durabilty\"");
    let line = packet.read("data/parts.json").lines().position(|line| line.contains("durabilty"));
    let place = format!("data/parts.json:{}:", line.unwrap() + 1);
    packet.run(&["game"]).fails(&[&place, "did you mean `durability`?"]);
}

#[test]
fn what_cannot_be_played_is_explained() {
    Packet::new(&[("index.md", "# Cards")])
        .run(&["game"])
        .fails(&["has no Corebox", "game = \"corebox\""]);
    Packet::new(&[("rulepress.toml", "game = \"corebox\"")])
        .run(&["game"])
        .fails(&["data/parts.json"]);
    packet().run(&["game", "--scenario", "one-arm"]).fails(&["did you mean `one-armed`?"]);
    packet().run(&["game", "--bots", "baselin"]).exits(2, &["did you mean `baseline`?"]);
}
