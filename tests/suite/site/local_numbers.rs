//! Numbers, blocks and rules in a book's language.

use serde_json::Value;

use super::{article, between, built, refused, words};
use crate::fixture::{Packet, assert_holds, files_below, shipped};

fn config(language: &str) -> String {
    format!("format = 2\nlanguage = \"{language}\"\n")
}

/// A page's words, with `_` for each space that doesn't break.
fn shown(packet: &Packet, address: &str) -> String {
    words(&article(packet, address).replace(['\u{a0}', '\u{202f}'], "_"))
}

/// What the ledger holds of the pages.
fn ledger(packet: &Packet) -> Value {
    serde_json::from_str::<Value>(&packet.read("dist/rulepress-ledger.json")).unwrap()["pages"]
        .take()
}

#[test]
fn the_helpers_follow_the_language() {
    let page = r#"`= percent(0.4271)`; `= thousands(25000)`; `= 2.5`; `= signed(1.25, 1) + " m"`;
`= list(["a", 0.5, "c"])`; `= list([7, 8], "or")`; `= capitalize(words(21))`; `= ordinal(1)`; `= plural(0, "x", "xx")`"#;
    for (language, expected) in [
        ("en", "42.7%; 25,000; 2.5; +1.3 m; a, 0.5 and c; 7 or 8; Twenty-one; 1st; 0 xx"),
        ("de", "42,7_%; 25.000; 2,5; +1,3 m; a, 0,5 und c; 7 oder 8; Einundzwanzig; 1.; 0 xx"),
        ("fr", "42,7_%; 25_000; 2,5; +1,3 m; a, 0,5 et c; 7 ou 8; Vingt et un; 1er; 0 x"),
        ("es", "42,7_%; 25.000; 2,5; +1,3 m; a, 0,5 y c; 7 u 8; Veintiuno; 1.º; 0 xx"),
    ] {
        let packet = built(&[("rulepress.toml", &config(language)), ("content/index.md", page)]);
        assert_holds(&shown(&packet, ""), &[expected]);
    }
}

#[test]
fn plural_takes_the_forms_of_a_language_that_has_more_than_two() {
    let page = r#"`= [1, 3, 5, 12, 22, 1.5].map(|n| plural(n, #{one: "karta", few: "karty", many: "kart", other: "karty"})).join("; ")`"#;
    let packet = built(&[("rulepress.toml", &config("pl")), ("content/index.md", page)]);
    assert_holds(&shown(&packet, ""), &["1 karta; 3 karty; 5 kart; 12 kart; 22 karty; 1,5 karty"]);
    refused(r#"`= plural(2, #{one: "a"})`"#, &["lack `other`"]);
    refused(r#"`= plural(2, #{onne: "a", other: "b"})`"#, &["`onne`", "did you mean `one`"]);
    refused(r#"`= say("Take {n}")`"#, &["nothing is given for `{n}`"]);
}

#[test]
fn a_typed_number_is_read_with_the_languages_marks() {
    let packet = Packet::new(&[
        ("rulepress.toml", &config("de")),
        ("data/wagen.toml", "gewicht = 2.5\npreis = 25000\n"),
        (
            "content/index.md",
            "---\ncheck_numbers: true\n---\n\nDer Wagen hat Gewicht 2,5.\n\nDer Wagen hat den Preis 25.000.\n",
        ),
    ]);
    packet
        .run(&["check", "--strict"])
        .fails(&["data.wagen.gewicht", "thousands(data.wagen.preis)"]);
    packet.edit("rulepress.toml", "format = 2", "");
    packet.run(&["check", "--strict"]).succeeds();
}

const RULE: &str = r#"fn hit(input) {
    let face = roll("attack", "d8");
    note(say("That does {damage} damage.", #{damage: face / 2.0}));
    note(counted(face, "{count} foe flees.", "{count} foes flee."));
    note("The fight goes on.");
    #{damage_done: face, chance: percent(face / 8.0), mood: "grim"}
}"#;

const PAGE: &str = r#"
# War

```{example}
id: blow
rule: war.hit
dice: [3]
expect: {chance: "37.5%"}
claims:
  - parse_float(fixed(2.5, 1)) == 2.5 && words(3) == "three"
```

So `= blow.chance`, and `= if fixed(2.5, 1) == "2.5" { "right" } else { "wrong" }`.

```{odds}
roll: d8
```

```{table}
rows: [{name: "Mark 2.5", weight: 2.5}, {name: Axe, weight: 10}]
columns: {Name: name, Weight: weight, Share: "= percent(row.weight / 40.0, 2)"}
sortable: true
```
"#;

const GERMAN: &str = r#""attack" = "Angriff"
"That does {damage} damage." = "Das macht {damage} Schaden."
"{count} foes flee." = { one = "{count} Feind flieht.", other = "{count} Feinde fliehen." }
"The fight goes on." = "Der Kampf geht weiter."
"Damage done" = "Schaden"
"grim" = "finster"
"Weight" = "Gewicht"
"#;

#[test]
fn a_translation_shows_the_same_results_in_its_own_words() {
    let [english, german] = ["en", "de"].map(|language| {
        built(&[
            ("rulepress.toml", &config(language)),
            ("content/index.md", PAGE),
            ("data/rules/war.rhai", RULE),
            ("templates/words/de.toml", GERMAN),
        ])
    });
    assert_holds(
        &shown(&english, ""),
        &["That does 1.5 damage. 3 foes flee.", "So 37.5%, and right."],
    );
    assert_holds(
        &shown(&german, ""),
        &[
            "Angriff W8",
            "Das macht 1,5 Schaden. 3 Feinde fliehen. Der Kampf geht weiter.",
            "Chance 37,5_% Schaden 3 Mood finster",
            "So 37,5_%, and right.",
            "Ergebnis Genau Mindestens Höchstens 1 12,5_% 100_% 12,5_%",
            "Mittelwert 4,50",
            "Name Gewicht Share Mark 2.5 2,5 6,25_% Axe 10 25,00_%",
        ],
    );
    let html = article(&german, "");
    assert_holds(&html, &["3 auf einem W8"]);
    assert_holds(
        between(&html, "data-sortable", "</table>"),
        &["data-sort=\"2.5\"", "data-sort=\"0.0625\""],
    );

    assert!(ledger(&english).to_string().contains("37.5%"));
    assert_eq!(ledger(&german)[0], ledger(&english)[0]);
    let handover = german.read("dist/site-assets/tools/packet.json");
    assert_holds(&handover, &["Mittelwert", "Feinde fliehen"]);
    assert!(!handover.contains("Skip to the text"), "the engine has no use for a page's words");
    let run = |packet: &Packet| packet.run(&["run", "war.hit", "--dice", "3", "--json"]).json();
    assert_eq!(run(&german), run(&english));
}

#[test]
fn frozen_studies_are_fresh_in_any_language_and_translated_when_drawn() {
    let root = shipped().join("examples/pig");
    let packet = Packet::new(&[]);
    for part in ["rulepress.toml", "content", "data"] {
        files_below(&root, &root.join(part))
            .iter()
            .for_each(|(name, bytes)| packet.write(name, bytes));
    }
    let blocks = |packet: &Packet| {
        packet.run(&["build", "--strict"]).succeeds();
        let pages = ledger(packet).as_array().unwrap().clone();
        let of_studies = pages.into_iter().filter(|it| it.to_string().contains("\"study\""));
        of_studies.collect::<Vec<_>>()
    };
    let english = blocks(&packet);
    packet.edit("rulepress.toml", "language = \"en\"", "language = \"fr\"");
    assert!(!english.is_empty());
    assert_eq!(blocks(&packet), english);
    let report = shown(&packet, "evidence/simple-bots/");
    assert_holds(&report, &["Classement", "Face-à-face", "avec intervalles à 95_%"]);
}
