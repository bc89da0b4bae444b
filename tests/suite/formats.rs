//! Each stored format, as its first version wrote it. These files are never written again: a new
//! version gets a folder of its own. `tests/browser/stored.test.js` opens the browser's.

use serde_json::{Value, json};

use crate::fixture::{Outcome, Packet, assert_holds, files_below, run_in, shipped};

const FIRST: &str = "tests/fixtures/v1";
const SCRIPTED: &str = "tests/fixtures/scripted";

fn stored(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(shipped().join(FIRST).join(name)).unwrap()).unwrap()
}

/// Runs on the first version of Corebox's own data files.
fn corebox(arguments: &[&str]) -> Outcome {
    run_in(&shipped().join(FIRST).join("corebox"), arguments)
}

fn copy_into(packet: &Packet, prefix: &str, folder: &str) {
    let folder = shipped().join(FIRST).join(folder);
    for (name, bytes) in files_below(&folder, &folder) {
        packet.write(&format!("{prefix}{name}"), bytes);
    }
}

#[test]
fn a_packet_builds_over_its_old_site_and_its_frozen_results_reproduce() {
    let packet = Packet::new(&[]);
    copy_into(&packet, "", "packet");
    copy_into(&packet, "dist/", "site");
    packet.run(&["build", "--strict"]).succeeds();
    // Six archers who each hit on a 5 or a 6. The book is in German, which has a decimal comma.
    assert_holds(&packet.read("dist/volley/index.html"), &["Zielübung", "score 2,00 hits"]);
    assert!(packet.path("dist/bows/longbow").exists() && !packet.path("dist/old").exists());
    assert_holds(&packet.run(&["evidence", "verify"]).succeeds().stdout, &["Reproduced 2 results"]);
}

#[test]
fn results_of_format_1_follow_whole_files_until_they_are_run_again() {
    let packet = Packet::new(&[]);
    copy_into(&packet, "", "packet");
    packet.edit("data/bows.csv", "Shortbow,6", "Shortbow,4");
    packet.run(&["check", "--strict"]).fails(&["`1.needs` was 6 and is now 4"]);
    packet.run(&["evidence", "run"]).succeeds();
    packet.edit("data/bows.csv", "Shortbow,4", "Shortbow,3");
    packet.run(&["check", "--strict"]).succeeds();
}

#[test]
fn results_of_format_2_reproduce_and_follow_what_was_read() {
    let packet = Packet::new(&[]);
    copy_into(&packet, "", "../v2/report");
    packet.edit("data/weapons.csv", "Tall as its archer.", "Made of yew.");
    packet.run(&["build", "--strict"]).succeeds();
    // Three archers for each of two bows, who each hit on a 5 or a 6.
    assert_holds(&packet.read("dist/volley/index.html"), &["score 2 hits"]);
    assert_holds(&packet.run(&["evidence", "verify"]).succeeds().stdout, &["Reproduced 1 result"]);
    packet.edit("data/weapons.csv", "sling,other", "sling,bow");
    let change = "in `data/weapons.csv`, `sling.kind` was \"other\" and is now \"bow\"";
    packet.run(&["check", "--strict"]).fails(&[change]);
}

#[test]
fn a_build_and_an_older_build_open() {
    let open = |name: &str| {
        corebox(&["run", "corebox.kit", "--input", &format!("@../{name}"), "--json"]).json()
    };
    assert_eq!(open("build.json")["result"]["build"], stored("build.json"));
    let older = &open("older-build.json")["result"]["build"];
    assert_eq!([&older["name"], &older["left_arm"]], ["Grandad", "shield-arm"]);
}

#[test]
fn a_roster_takes_the_field() {
    let game = corebox(&["game", "--roster-a", "../roster.json"]);
    assert_holds(&game.succeeds().stdout, &["Großvater at", "Whippet"]);
}

#[test]
fn a_replay_gives_its_saved_log() {
    let game = corebox(&["game", "--replay", "../replay.json"]).succeeds();
    let log: Vec<&str> = game.stdout.lines().skip(3).filter(|line| !line.is_empty()).collect();
    assert_eq!(json!(log), stored("replay.json")["log"]);
    assert_eq!(game.stderr, "");
}

#[test]
fn shards_merge_into_their_batch() {
    let batch = ["batch", "--games", "20", "--json"];
    let merged =
        corebox(&[&batch[..], &["--merge", "../shard-1.json", "../shard-2.json"]].concat());
    assert_eq!(merged.json(), corebox(&batch).json());
}

/// The packet that wrote the files in `SCRIPTED`, with those files in `kept/`.
fn scripted() -> Packet {
    let packet = Packet::new(&[]);
    copy_into(&packet, "", "../scripted/packet");
    copy_into(&packet, "kept/", "../scripted");
    packet
}

#[test]
fn each_kind_of_study_of_a_game_or_of_custom_dice_is_fresh_and_reproduces() {
    let packet = scripted();
    packet.run(&["build", "--strict"]).succeeds();
    // Whoever leaves a multiple of four stones wins. A die has three hits on its four sides.
    assert_holds(
        &packet.read("dist/report/index.html"),
        &[
            "wins 0 with four stones and 1 with five",
            "take 2.",
            "give 1.5 hits",
            "best leads",
            "saw 3 cards",
        ],
    );
    assert_holds(&packet.run(&["evidence", "verify"]).succeeds().stdout, &["Reproduced 7 results"]);
    packet.edit("data/dice.yaml", "2 hit", "3 hit");
    packet.run(&["check", "--strict"]).fails(&["`duels`", "`night`", "`hits`", "`rolled`"]);
}

#[test]
fn a_scripted_replay_plays_without_its_packet_from_the_start_or_from_an_example() {
    let folder = shipped().join(SCRIPTED);
    // A spear ties with a club and a hit, and a tie goes to the second seat. That seat also moves
    // first among the example's seven stones, and is left the last.
    for (name, choices) in
        [("replay.json", json!(["Spear", "Club"])), ("replay-from-example.json", json!([3, 3]))]
    {
        let played = run_in(&folder, &["game", "--replay", name, "--json"]);
        assert_eq!(played.stderr, "");
        let played = played.json();
        assert_eq!([&played["choices"], &played["winners"]], [&choices, &json!([1])]);
        assert_eq!(played["log"], stored(&format!("../scripted/{name}"))["log"]);
    }
}

const DUELS: [&str; 9] =
    ["batch", "--game", "duel", "--games", "20", "--bots", "search:5,random", "--rotate", "--json"];

#[test]
fn a_scripted_games_shards_merge_into_their_batch() {
    let packet = scripted();
    let merged =
        packet.run(&[&DUELS[..], &["--merge", "kept/shard-1.json", "kept/shard-2.json"]].concat());
    assert_eq!(merged.json(), packet.run(&DUELS).json());
}

#[test]
fn the_ledgers_of_a_book_with_a_deck_and_of_its_translation_open() {
    let packet = scripted();
    packet.edit("data/arms.csv", "Schwert,1,4", "Schwert,1,5");
    packet.edit("translations/de/index.md", "Ein Schwert", "Ein Degen");
    std::fs::remove_file(packet.path("content/report.md")).unwrap();
    std::fs::remove_file(packet.path("content/report.results.json")).unwrap();
    packet.run(&["build"]).succeeds();
    let errata = |old, new| packet.run(&["diff", old, new]).succeeds().stdout;
    assert_holds(
        &errata("kept/ledger.json", "dist"),
        &["Sword power 4 → 5", "Arms (/decks/arms/)", "Card: Sword", "/report/"],
    );
    assert_holds(
        &errata("kept/ledger-de.json", "dist/de"),
        &["Ein [Schwert → Degen] schlägt mit [4 → 5] zu.", "Card: Schwert"],
    );
}

#[test]
fn a_file_of_a_later_format_is_refused_as_newer() {
    let merge = [&DUELS[..], &["--merge", "kept/shard-1.json", "kept/shard-2.json"]].concat();
    for (name, command) in [
        ("kept/replay.json", &["game", "--replay", "kept/replay.json"][..]),
        ("kept/shard-1.json", &merge),
        ("kept/ledger.json", &["diff", "kept/ledger.json", "kept/ledger-de.json"]),
        ("content/report.results.json", &["check"]),
    ] {
        let packet = scripted();
        let mut file: Value = serde_json::from_str(&packet.read(name)).unwrap();
        file["format"] = json!(file["format"].as_u64().unwrap() + 100);
        packet.write(name, file.to_string());
        packet.run(command).fails(&["newer Rulepress"]);
    }
}
