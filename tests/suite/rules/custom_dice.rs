//! A packet's own dice, from the guide's example to a site, a study and a game.

use super::block_of;
use crate::fixture::{Packet, assert_holds};

const GUIDE: &str = include_str!("../../../docs/guide/custom-dice.md");
const ICON: &str = r#"<svg viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>"#;

fn guides_packet() -> Packet {
    let blocks = GUIDE.split("````markdown\n").skip(1).filter_map(|it| it.split("````").next());
    Packet::new(&[
        ("rulepress.toml", "format = 2\n"),
        ("content/index.md", &format!("# Melee\n\n{}", blocks.collect::<String>())),
        ("content/icons/hit.svg", ICON),
        ("data/dice.yaml", block_of(GUIDE, "yaml")),
        ("data/rules/melee.rhai", block_of(GUIDE, "rust")),
    ])
}

#[test]
fn the_guides_dice_are_rolled_drawn_and_published() {
    let packet = guides_packet();
    let dice = ["--dice", "first=2 hit,blank", "--dice", "again=hit"];
    let run =
        packet.run(&[&["run", "melee.flurry", "--input", r#"{"attack": 2}"#], &dice[..]].concat());
    assert_eq!(run.succeeds().stdout, block_of(GUIDE, "console").split_once('\n').unwrap().1);

    // Two hits and no block: 1/6 of 3/6.
    let odds = packet.run(&["odds", "attack + guard", "--of", "hit", "--json"]).json();
    assert_eq!(odds["outcomes"][2]["fraction"], "1/12");

    packet.run(&["build", "--strict"]).succeeds();
    let page = packet.read("dist/index.html");
    assert_holds(&page, &["own-dice.css", "aria-label=\"attack: hit + surge\"", "= 2 hit + surge"]);
    let style = packet.read("dist/site-assets/own-dice.css");
    assert_holds(&style, &["[data-die=\"attack\"] { --face: #a93226", "[data-symbol=\"hit\"]"]);
    assert!(!style.contains("surge"));
    assert_holds(&packet.read("dist/site-assets/tools/packet.json"), &["hit + surge"]);
}

#[test]
fn names_stay_text_and_a_misspelled_symbol_is_reported() {
    let packet = Packet::new(&[
        ("content/index.md", "# Dice\n\n```{figure}\ndraw: dice\n```\n"),
        ("data/dice.yaml", "'<b>\"': [success, success, sucess, '<i>']"),
    ]);
    packet.run(&["check", "--strict"]).fails(&["`sucess` is on just one face", "mean `success`?"]);
    packet.run(&["build"]).succeeds();
    assert_holds(&packet.read("dist/index.html"), &["data-die=\"&lt;b&gt;&quot;\"", ">&lt;i&gt;<"]);
    assert_holds(&packet.read("dist/site-assets/own-dice.css"), &["\\00003cb\\00003e\\000022"]);
}

#[test]
fn a_file_named_dice_may_hold_anything_until_it_is_rolled() {
    let packet = Packet::new(&[
        ("content/index.md", "# Dice\n\nRoll `= data.dice.pool`.\n"),
        ("data/dice.toml", "pool = 3\n"),
    ]);
    packet.run(&["build", "--strict"]).succeeds();
    assert!(!packet.read("dist/index.html").contains("own-dice.css"));
    packet.write("data/rules/a.rhai", r#"fn b(input) { symbols("c", "pool") }"#);
    packet.run(&["check"]).fails(&["data/dice.toml:1", "has no faces"]);
}

#[test]
fn a_study_goes_stale_when_a_face_changes() {
    for question in
        ["roll: 2 attack\nof: hit", "rule: melee.flurry\ninput: {attack: 2}\nof: wounds"]
    {
        let packet = guides_packet();
        let page = format!("# Hits\n\n```{{study}}\nid: hits\n{question}\nsample: 50\n```\n");
        packet.write("content/evidence/hits.md", page);
        packet.run(&["evidence", "run"]).succeeds();
        packet.run(&["check", "--strict"]).succeeds();
        packet.edit("data/dice.yaml", "hit + surge, surge]", "hit + surge, hit]");
        packet.run(&["check", "--strict"]).fails(&["data/dice.yaml"]);
    }
}

#[test]
fn a_game_with_custom_dice_is_solved_searched_and_replayed() {
    let script = r#"fn game(input) {
        let rolled = faces("first", "attack");
        if choose(0, "Again?", ["keep", "again"]) == "again" { rolled = faces("again", rolled); }
        let net = symbols(rolled).hit - symbols("guard", "guard").block;
        #{winners: if net > 0 { [0] } else { [] }}
    }"#;
    let packet = guides_packet();
    packet.write("data/rules/solo.rhai", script);
    packet.write("rulepress.toml", "[[games]]\nid = \"solo\"\nrule = \"solo.game\"\nplayers = 1\n");
    // No, one or two hits win 0, 3 and 5 times in 6, so a new roll wins 14 in 36, and only a miss
    // is rolled again: 2/6 × 14/36 + 3/6 × 3/6 + 1/6 × 5/6.
    assert_holds(&packet.run(&["solve"]).succeeds().stdout, &["14/27"]);
    let game = packet.run(&["game", "--bots", "search", "--save", "saved.json"]).succeeds();
    assert_holds(&game.stdout, &["first (1 attack): "]);
    packet.run(&["game", "--replay", "saved.json"]).succeeds();
    packet.run(&["playtest", "--games", "10"]).succeeds();
}

#[test]
fn a_closing_period_or_full_width_letters_make_no_other_symbol() {
    let packet = Packet::new(&[("data/dice.yaml", "attack: [hit, hit., ｈｉｔ, blank]")]);
    let odds = packet.run(&["odds", "attack", "--of", "hit", "--json"]).json();
    assert_eq!(odds["outcomes"][1]["fraction"], "3/4");
}
