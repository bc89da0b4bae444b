//! `{snippet}`: Markdown that is written once and shown for any row.

use super::{article, built, words};
use crate::fixture::{Packet, assert_holds};

const BLOCK: &str = "### `= row.name`\n\n```{odds}\nid: hit\nroll: = row.damage\nshow: table\n```\n\nMean `= hit.mean + (row.bonus ?? 0)`.\n";

fn packet(page: &str, snippet: &str) -> Packet {
    Packet::new(&[
        ("data/monsters.csv", "name,damage\nRat,1d3\nOgre,2d6\n"),
        ("templates/snippets/foe.md", snippet),
        ("content/index.md", page),
        ("rulepress.toml", "format = 2"),
    ])
}

fn call(body: &str) -> String {
    format!("```{{snippet}}\nuse: foe\n{body}\n```\n")
}

#[test]
fn each_use_computes_for_its_own_row_and_values() {
    let page = call("rows: data.monsters\nbonus: 0")
        + &call("row: data.monsters.row(\"name\", \"Rat\")\nbonus: = 5 + 5");
    let packet = packet(&page, BLOCK);
    packet.run(&["build", "--strict"]).succeeds();
    let html = article(&packet, "");
    let means: Vec<_> =
        html.split("<p>Mean ").skip(1).map(|it| it.split(".<").next().unwrap()).collect();
    assert_eq!(means, ["2", "7", "12"]);
    assert!(!html.contains("id=\"hit\""));

    packet.run(&["build", "--out", "old"]).succeeds();
    packet.edit("data/monsters.csv", "2d6", "2d8");
    packet.run(&["build"]).succeeds();
    assert_holds(&packet.run(&["diff", "old", "dist"]).succeeds().stdout, &["Mean [7 → 9]"]);
}

#[test]
fn a_registry_page_hands_its_row_to_a_snippet_which_may_show_another() {
    let packet = packet("Home", "`= row.name` hits for\n\n```{snippet}\nuse: roll\n```");
    packet.write("templates/roll.md", "**`= row.damage`**");
    packet.write("templates/monster.md", call(""));
    packet.write(
        "rulepress.toml",
        "[[registry]]\nrows = \"data.monsters\"\nsection = \"foes\"\ntemplate = \"monster.md\"",
    );
    packet.run(&["build", "--strict"]).succeeds();
    assert_eq!(words(&article(&packet, "foes/ogre/")), "Ogre hits for 2d6");
}

#[test]
fn a_value_that_no_snippet_shows_is_not_handed_to_the_tuner() {
    let packet = built(&[
        ("rulepress.toml", "format = 2"),
        ("data/game.toml", "reach = 2"),
        ("data/rules/game.rhai", "fn reach(input) { data.game.reach }"),
        ("templates/snippets/foe.md", "`= row.name` `= data.game.reach`"),
        (
            "content/a.md",
            "```{snippet}\nuse: foe\nrows: [{name: Eel, twist: traitor}]\naside: traitor\n```",
        ),
    ]);
    let published = packet.read("dist/site-assets/tools/published.json");
    assert!(published.contains("Eel") && !published.contains("traitor"), "{published}");
}

#[test]
fn a_fault_points_into_the_snippet_and_at_its_caller() {
    let page = format!("Text.\n\n{}", call("row: data.monsters[0]"));
    for (snippet, place) in [
        ("`= row.nope`", "foe.md:1"),
        ("\n```{odds}\nroll: = row.name\n```", "foe.md:3"),
        ("[x](gone.md)", "foe.md:1"),
    ] {
        packet(&page, snippet).run(&["check", "--strict"]).fails(&[place, "content/index.md:3"]);
    }
    packet(&page, &call("")).run(&["check"]).fails(&["these snippets show each other: foe → foe"]);
    packet(&page, "[[Rat]] := A foe.").run(&["check"]).fails(&["a snippet can't define a term"]);
    packet(&page.replace("foe", "foes"), "")
        .run(&["check"])
        .fails(&["no snippet `foes`", "did you mean `foe`?"]);
}

#[test]
fn a_block_with_no_use_is_told_what_it_lacks() {
    for fence in ["```{snippet}\nname: foe\n```", "```{snippet} foe\n```"] {
        let packet = Packet::new(&[("index.md", fence)]);
        packet.run(&["check", "--strict"]).fails(&["names no snippet", "`use: gear`"]);
    }
}
