//! One book in several languages.

use super::{RISK, article, between, built, page, words};
use crate::fixture::{Packet, assert_holds};

const CONFIG: &str = "format = 2\ntitle = 'Fords'\nbase_url = 'https://example.org/game/'\n\
                      [[translations]]\nlanguage = 'de'\ntitle = 'Furten'\n\
                      [[registry]]\nrows = 'data.gear'\nsection = 'gear'\n\
                      [[decks]]\nid = 'kit'\nrows = 'data.gear'\n[data.gear]\nprivate = ['Notes']\n";
const GEAR: &str = "Name,Name (de),Damage,Text,text_de,Notes,Notes (de)\n\
                    Sling,Schleuder,3,Deal **{Damage}**.,Verursache **{Damage}**.,traitor,Verräter\n\
                    Net,,1,Tangles.,Fesselt.,,\n";
const SLING: &str = "`= data.gear[0].Name` `= data.gear[0].Text`";

fn book() -> Packet {
    built(&[
        ("rulepress.toml", CONFIG),
        ("data/gear.csv", GEAR),
        ("data/unused.csv", "name,name_de\nDragon,Drache\n"),
        ("content/index.md", "# Fords\n\nRead [[Crossing rivers#Wading]]."),
        (
            "content/a.md",
            &format!("---\nweight: 2\n---\n# Crossing rivers\n\n## Wading\n\n{SLING}"),
        ),
        ("content/b.md", "---\nweight: 1\n---\n```{table}\nrows: data.gear\n```"),
        ("content/plot.md", "---\ndraft: true\n---\nThe ferryman lies."),
        ("translations/de/a.md", &format!("# Flüsse\n\n## Waten {{#wading}}\n\n{SLING}")),
        ("translations/de/plot.md", "Der Fährmann lügt."),
        ("translations/de/extra.md", "Nur hier."),
        RISK,
    ])
}

#[test]
fn a_stat_changes_in_every_language_at_once() {
    let packet = book();
    packet.edit("data/gear.csv", ",3,", ",4,");
    // As a Chinese or Japanese keyboard types brackets.
    packet.edit("data/gear.csv", "Name (de)", "Name（de）");
    packet.run(&["build", "--strict"]).succeeds();
    assert_eq!(words(&article(&packet, "a/")), "Crossing rivers Wading Sling Deal 4 .");
    assert_eq!(words(&article(&packet, "de/a/")), "Flüsse Waten Schleuder Verursache 4 .");
    assert_eq!(
        words(&article(&packet, "de/b/")),
        "Name Damage Text Schleuder 4 Verursache 4 . Net 1 Fesselt."
    );
    let entry = page(&packet, "de/gear/sling/");
    assert_holds(&entry, &["<h1>Schleuder</h1>", "<title>Schleuder · Furten"]);
    assert_holds(&words(between(&entry, "rp-piece", "</template>")), &["Schleuder", "Verursache"]);
}

#[test]
fn each_page_links_to_itself_in_the_other_languages() {
    let packet = book();
    let links =
        |address| between(&page(&packet, address), "id=\"rp:languages\"", "</nav>").to_owned();
    assert_holds(&links("a/"), &["href=\"../de/a/\"", "Deutsch"]);
    assert_holds(&links("de/a/"), &["href=\"../../a/\"", "English"]);
    assert_holds(&links("de/extra/"), &["href=\"../../\" hreflang=\"en\""]);
    let german = "hreflang=\"de\" href=\"https://example.org/game/de/a/\"";
    assert_holds(&page(&packet, "a/"), &[german]);
    assert_holds(&page(&packet, "de/a/"), &[german, "<html lang=\"de\""]);
    assert_holds(&packet.read("dist/sitemap.xml"), &["game/a/<", "game/de/a/<", "game/de/extra/<"]);
    assert_holds(&packet.read("dist/de/404.html"), &["href=\"/game/de/site-assets/theme.css\""]);
}

#[test]
fn an_untranslated_page_stands_in_and_its_links_find_the_translated_ones() {
    let packet = book();
    let home = page(&packet, "de/");
    assert_holds(&home, &["noch nicht übersetzt", "lang=\"en\"", "href=\"./a/#wading\""]);
    let contents = words(between(&home, "id=\"rp:contents\"", "</nav>"));
    assert_holds(&contents, &["B Flüsse"]);
    packet.run(&["check", "--strict"]).exits(0, &["`translations/de` has no `index.md`, `b.md`"]);

    packet.edit("translations/de/a.md", " {#wading}", "");
    let told = ["content/index.md:3", "only in the translation `de`"];
    packet.run(&["check", "--strict"]).fails(&told);
    packet.edit("translations/de/a.md", "# Flüsse", "---\ndraft: true\n---\n# Flüsse");
    packet.run(&["build", "--strict"]).succeeds();
    assert_holds(&article(&packet, "de/a/"), &["Crossing rivers"]);
}

#[test]
fn a_translation_publishes_no_draft_and_no_private_or_unused_data() {
    let packet = book();
    for (name, bytes) in crate::fixture::files_below(&packet.path("dist"), &packet.path("dist")) {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("Fährmann") && !text.contains("Verräter"), "{name}");
        assert!(!text.contains("Drache"), "{name}");
    }
}

#[test]
fn a_drafts_section_and_pictures_stay_out_of_a_translation() {
    let packet = book();
    for (name, text) in [
        ("content/end/index.md", "---\ndraft: true\n---\n![](../map.png)"),
        ("content/end/twist.md", "A twist."),
        ("content/map.png", ""),
        ("translations/de/end.md", "Ende."),
        ("translations/de/b.md", "---\ndraft: true\n---\n![](sketch.png)"),
        ("translations/de/sketch.png", ""),
        ("data/gear.csv", &GEAR.replace("Notes (de)", "notes_fr")),
    ] {
        packet.write(name, text);
    }
    packet.run(&["build", "--strict"]).succeeds();
    for name in ["end", "map.png", "sketch.png"] {
        assert!(!packet.path(&format!("dist/de/{name}")).exists(), "{name}");
    }
    assert!(!article(&packet, "b/").contains("Verräter"));
}

#[test]
fn a_translated_number_in_quotes_is_reported_and_changes_no_other() {
    let packet = book();
    packet.write("data/bow.yaml", "{range: '30', range_de: 9 m, cost: 30}");
    packet.write("content/b.md", "`= data.bow.cost`");
    packet.run(&["build"]).exits(0, &["`9 m` is not shown", "data/bow.yaml:1"]);
    assert_eq!(words(&article(&packet, "de/b/")), "30");
}

#[test]
fn a_typed_number_that_differs_from_the_originals_gets_advice() {
    let packet = book();
    let snippet = "\n\n```{snippet}\nuse: toll\n```";
    let english = "Roll 2d6 for 1,500 coins, or 1.5 a day.\n\nWait two days.\n\nPay 3, draw 4.";
    let german = "Für 1.500 Münzen 2W6, oder 1,5 am Tag. Warte 2 Tage.\n\nZieh 4, zahl 3.";
    packet.write("content/b.md", format!("{english}{snippet}"));
    packet.write("translations/de/b.md", format!("{german}{snippet}"));
    packet.write("templates/snippets/toll.md", "Pay 7.");
    packet.write("translations/de/templates/snippets/toll.md", "Zahl 7.");
    packet.edit("data/gear.csv", "Tangles.,Fesselt.", "Tangles 12 foes.,Fesselt 12 Feinde.");
    let told = || packet.run(&["check", "--strict"]).succeeds().stderr;
    assert!(!told().contains("where the original has"), "{}", told());

    packet.edit("content/b.md", "Pay 3", "Pay 5");
    packet.edit("templates/snippets/toll.md", "7", "8");
    packet.edit("data/gear.csv", "Tangles 12", "Tangles 2");
    assert_holds(
        &told(),
        &[
            "has 3 where the original has 5\n --> translations/de/b.md:3:14",
            "has 7 where the original has 8\n --> translations/de/templates/snippets/toll.md:1:6",
            "has 12 where the original has 2\n --> data/gear.csv:3",
        ],
    );
    packet.edit("translations/de/b.md", "zahl 3", "zahl `= \"3\"`");
    assert_eq!(told().matches("where the original has").count(), 2);
}

#[test]
fn a_fault_that_every_language_has_is_told_once() {
    let packet = book();
    packet.write("content/b.md", "`= data.gear[0].Dammage` [[Nowhere]]");
    let outcome = packet.run(&["check", "--strict"]).fails(&["Dammage", "Nowhere"]);
    assert_eq!(outcome.stderr.matches("--> content/b.md").count(), 2, "{}", outcome.stderr);
    assert!(!outcome.stderr.contains("only in the translation"), "{}", outcome.stderr);
}

#[test]
fn rule_numbers_that_differ_between_languages_are_reported() {
    let packet = book();
    packet.edit("content/a.md", "weight: 2", "numbered: true");
    packet.run(&["check", "--strict"]).succeeds();
    packet.edit("content/a.md", "## Wading\n\n", "## Wading\n\n§ ");
    let told = ["this page has no rule where the original has rule 1.1", "translations/de/a.md"];
    packet.run(&["check", "--strict"]).fails(&told);
}

#[test]
fn a_translated_report_shows_the_originals_frozen_results() {
    let study = |title| {
        format!(
            "```{{study}}\nid: s\ntitle: {title}\nrule: risk.round\ninput: {{attackers: 1, defenders: 1}}\n\
             of: defender_losses\n```\n`= percent(s.exactly(1))`"
        )
    };
    let packet = book();
    packet.write("content/b.md", study("Losses"));
    packet.write("translations/de/b.md", study("Verluste"));
    packet.run(&["evidence", "run"]).succeeds();
    packet.run(&["build", "--strict"]).succeeds();
    // One die beats another in 15 of 36 rolls.
    assert_holds(&article(&packet, "b/"), &["Losses", "<p>41.7%</p>"]);
    assert_holds(&article(&packet, "de/b/"), &["Verluste", "<p>41,7\u{a0}%</p>"]);
    packet.edit("translations/de/b.md", "attackers: 1", "attackers: 2");
    packet.run(&["check", "--strict"]).fails(&["is stale", "needs the same study"]);
}

#[test]
fn rules_roll_on_the_originals_table_and_show_the_translations_words() {
    let table = |rows| {
        format!("## T {{#sky}}\n\n| d6 | Sky |\n|-|-|\n{rows}\n\n`= data.page_tables.sky[1].sky`")
    };
    let packet = book();
    packet.write("content/b.md", table("| 1-5 | Clear |\n| 6 | Storm |"));
    packet.write(
        "translations/de/b.md",
        table("| 1–5 | Klar |\n| 6 | Sturm |").replace("| Sky", "| Himmel"),
    );
    packet.run(&["build", "--strict"]).succeeds();
    assert_holds(&article(&packet, "de/b/"), &["<p>Sturm</p>"]);
    packet.edit("translations/de/b.md", "1–5 | Klar |\n| 6", "1–4 | Klar |\n| 5–6");
    packet
        .run(&["check", "--strict"])
        .fails(&["a row for 1–4 on d6, where", "translations/de/b.md"]);
    packet.write("translations/de/b.md", table("| 1-5 | Klar |\n| 6 | 2W4 Stürme |"));
    packet.run(&["check", "--strict"]).fails(&["a row for 6 on d6, then 2d4, where"]);
    packet.write(
        "translations/de/b.md",
        table("| 1-5 | Klar |\n| 6 | Sturm |").replace("{#sky}", ""),
    );
    packet.run(&["check", "--strict"]).fails(&["`de` has no table named `sky`", "`{#sky}`"]);
}

#[test]
fn slips_in_declaring_a_translation_are_reported() {
    let slip = |file, old, new, told: &[&str]| {
        let packet = book();
        packet.edit(file, old, new);
        packet.run(&["check", "--strict"]).fails(told);
    };
    slip("rulepress.toml", "'de'", "'../de'", &["not a language's code", "rulepress.toml:5"]);
    slip("rulepress.toml", "'de'", "'EN'", &["the book is in `EN` already"]);
    slip(
        "data/gear.csv",
        "Tangles.",
        "Sling",
        &["`Sling` has two translations", "data/gear.csv:3"],
    );
    slip("data/gear.csv", "Tangles.", "", &["`Fesselt.` is not shown", "data/gear.csv:3"]);
    let packet = book();
    packet.run(&["pdf", "--language", "fr"]).fails(&["the book has no translation `fr`"]);
    packet.write("content/de/old.md", "");
    packet.run(&["check"]).fails(&["is published at `/de/`, where a translation goes"]);
}

#[test]
fn icons_and_tables_that_a_rule_follows_are_named_in_the_translations_words() {
    let tables = "# Road {#road}\n\n| d2 | Way |\n|-|-|\n| 1 | [On](#old-mill) |\n| 2 | Off |\n\n\
                  ## Mill {#old-mill}\n\n| d2 | Find |\n|-|-|\n| 1 | Rye |\n| 2 | Oats |\n\n\
                  Take a :first-aid:.\n\n```{example}\nrule: walk.on\ndice: [1, 2]\n```";
    let rule = "fn on(input) { let to = roll_on(\"road\", data.page_tables.road).next[0]; \
                roll_on(to, data.page_tables[to]).find }";
    let packet = built(&[
        ("rulepress.toml", "format = 2\n[[translations]]\nlanguage = 'de'\n"),
        ("content/index.md", tables),
        ("translations/de/index.md", tables),
        ("content/icons/first-aid.svg", "<svg viewBox=\"0 0 9 9\"><path d=\"M0 0h9v9z\"/></svg>"),
        ("data/rules/walk.rhai", rule),
        ("templates/words/de.toml", "'first aid' = 'Verband'\nold_mill = 'Alte Mühle'\n"),
    ]);
    assert_holds(&article(&packet, ""), &["title=\"first aid\""]);
    assert_holds(&article(&packet, "de/"), &["title=\"Verband\"", "> Verband <", "Alte Mühle"]);
    assert!(!packet.run(&["check"]).succeeds().stderr.contains("nothing says"));
}
