//! `[[decks]]`: cards on the site.

use serde_json::Value;

use super::{article, between, page, words};
use crate::fixture::{Packet, assert_holds};

const CARDS: &str = "Name,Type,Cost,Bonus,Text,Qty,Notes\n\
                     Bolt,Spell,2,+1,**Deal** {Cost}.,3,a secret\n\
                     Wall,Unit,4,-1,<b>Block</b>,1,\n";
const PICTURE: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\"/>";

fn deck(settings: &str, more: &[(&str, &str)]) -> Packet {
    let config = format!(
        "format = 2\ntitle = \"Duel\"\n[[decks]]\nid = \"main\"\nrows = \"data.cards\"\n{settings}"
    );
    let own =
        [("rulepress.toml", &*config), ("data/cards.csv", CARDS), ("content/index.md", "# Duel")];
    Packet::new(&[&own, more].concat())
}

fn drawn(packet: &Packet) -> Value {
    packet.run(&["build", "--strict"]).succeeds();
    serde_json::from_str(&packet.read("dist/site-assets/cards/decks/main.json")).unwrap()
}

fn face(deck: &Value, card: usize) -> &str {
    deck["cards"][card]["face"].as_str().unwrap()
}

#[test]
fn a_deck_with_no_template_shows_each_column_once_and_keeps_notes_off() {
    let packet = deck("", &[]);
    let deck = drawn(&packet);
    assert_eq!(words(face(&deck, 0)), "Cost 2 Bolt B Spell Deal 2. Bonus +1");
    assert_holds(face(&deck, 1), &["&lt;b&gt;Block&lt;/b&gt;"]);
    assert_eq!(deck["cards"][0]["copies"], 3);
    assert_ne!(
        between(face(&deck, 0), "--color:", "\""),
        between(face(&deck, 1), "--color:", "\"")
    );
    assert_eq!(deck["backs"].as_array().unwrap().len(), 1, "a back must not tell its card");
    let site = crate::fixture::files_below(&packet.path("dist"), &packet.path("dist"));
    assert!(site.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("a secret")));
    assert_holds(&words(&article(&packet, "decks/main/")), &["4 cards of 2 kinds, 63.5 × 88.9 mm"]);
}

#[test]
fn sizes_are_named_measured_turned_or_across_a_token() {
    for (settings, size) in [
        ("size = \"Tarot\"", [2.75 * 25.4, 4.75 * 25.4]),
        ("size = \"63x88mm\"\nlandscape = true", [88.0, 63.0]),
        ("shape = \"round\"", [25.4, 25.4]),
        ("shape = \"hex\"\nsize = \"30mm\"", [34.641, 30.0]),
    ] {
        let deck = drawn(&deck(settings, &[]));
        let found = ["width", "height"].map(|side| deck[side].as_f64().unwrap());
        assert!(
            (found[0] - size[0]).abs() + (found[1] - size[1]).abs() < 0.001,
            "{settings}: {found:?}"
        );
    }
    deck("size = \"63x88\"", &[]).run(&["check"]).fails(&["is not a size", "rulepress.toml:6"]);
    deck("size = \"63x88in\"", &[]).run(&["check"]).fails(&["8 to 600 mm"]);
}

#[test]
fn a_faulty_count_of_copies_is_refused_at_its_cell_through_any_expression() {
    for (count, cause) in [
        ("", "is blank"),
        ("-1", "less than none"),
        ("1.5", "not a whole number"),
        ("two", "not a whole number"),
        ("99999999999", "too many"),
    ] {
        let packet = deck("", &[]);
        packet.edit("data/cards.csv", "</b>,1,", &format!("</b>,{count},"));
        packet.edit("rulepress.toml", "data.cards", "data.cards.filter(|card| card.Cost > 0)");
        packet.run(&["check"]).fails(&["copies of `Wall`", cause, "data/cards.csv:3:29"]);
    }
    deck("copies = \"Qtty\"", &[])
        .run(&["check"])
        .fails(&["no column `Qtty`", "did you mean `Qty`?"]);
}

#[test]
fn a_field_picks_an_html_or_svg_template_whose_pictures_are_found_from_any_page() {
    let spell = "<style>p{background:url('bolt.svg')}</style><p>{{ row.Name }}: {{ row.Text }}</p>";
    let unit = "<?xml version=\"1.0\"?><svg viewBox=\"0 0 63 88\"><image href=\"{{ root }}art/wall.svg\"/><text>{{ row.Text }}</text></svg>";
    let files = [
        ("templates/spell.html", spell),
        ("templates/unit.svg", unit),
        ("content/Art/Bolt.svg", PICTURE),
        ("content/Art/wall.svg", PICTURE),
    ];
    let packet = deck("template = \"{Type}\"\nback = \"art/{Name}.svg\"", &files);
    assert_eq!(drawn(&packet)["backs"].as_array().unwrap().len(), 2);
    assert_holds(
        &page(&packet, "decks/main/"),
        &[
            "url('../../art/Bolt.svg')",
            "<p>Bolt: <strong>Deal</strong> 2.</p>",
            "<image href=\"../../art/wall.svg\"/><text>&lt;b&gt;Block&lt;/b&gt;</text>",
        ],
    );
    packet.edit("data/cards.csv", "Unit", "Trap");
    packet.run(&["check"]).fails(&["no layout or template `trap`", "data/cards.csv:3"]);
}

#[test]
fn an_svg_that_would_lose_a_cells_styles_or_its_own_size_is_reported() {
    let svg = |size: &str| {
        format!("<svg {size} viewBox=\"0 0 63 88\"><text>{{{{ row.Text }}}}</text></svg>")
    };
    let packet = deck("template = \"card.svg\"", &[("templates/card.svg", &svg(""))]);
    packet.run(&["check", "--strict"]).fails(&[
        "without its styles",
        "data/cards.csv:2",
        "foreignObject",
    ]);
    packet.write("templates/card.svg", svg("width=\"70mm\" height=\"120mm\""));
    packet.run(&["check"]).fails(&["is 70.0 by 120.0 mm, and its cards are 63.5 by 88.9"]);
}

#[test]
fn art_is_found_by_its_name_and_a_missing_picture_is_reported_at_its_cell() {
    let cards = "name,Image\nImp,Imp\nOgre,Art\\Big Ogre.SVG\nRat,\n";
    let files = [
        ("data/cards.csv", cards),
        ("content/art/imp.svg", PICTURE),
        ("content/art/big ogre.svg", PICTURE),
    ];
    let packet = deck("", &files);
    let deck = drawn(&packet);
    assert_holds(face(&deck, 0), &["art/imp.svg"]);
    assert_holds(face(&deck, 1), &["art/big%20ogre.svg"]);
    packet.edit("data/cards.csv", "Rat,", "Rat,imp.png");
    let told =
        ["the picture `imp.png` isn't there", "data/cards.csv:4:5", "did you mean `art/imp.svg`?"];
    packet.run(&["check", "--strict"]).fails(&told);
}

#[test]
fn a_block_shows_cards_by_name_row_or_test_and_a_wiki_link_finds_one() {
    let shown = |body: &str| {
        let index = format!("[[Wall]]\n\n```{{cards}}\ndeck: main\n{body}\n```");
        let packet = deck("", &[("content/index.md", &index)]);
        packet.run(&["build", "--strict"]).succeeds();
        let html = article(&packet, "");
        assert_holds(&html, &["<a href=\"./decks/main/#card:wall\">Wall</a>"]);
        let names = html.split("<div class=\"name\"><span dir=\"auto\">").skip(1);
        names.map(|rest| &rest[..4]).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(shown(""), "Bolt Wall");
    assert_eq!(shown("cards: [wall, Bolt, Bolt]"), "Wall Bolt Bolt");
    assert_eq!(shown("cards: = data.cards.filter(|card| card.Cost > 2)"), "Wall");
    assert_eq!(shown("where: row.Type == \"Spell\""), "Bolt");
    let wrong = |body: &str| {
        deck("", &[("content/index.md", &format!("```{{cards}}\n{body}\n```"))]).run(&["check"])
    };
    wrong("deck: main\ncards: [Bolts]").fails(&[
        "no card `Bolts`",
        "did you mean `Bolt`?",
        "index.md:3",
    ]);
    wrong("deck: mian").fails(&["no deck `mian`", "did you mean `main`?"]);
    // The first release showed such a fence as code.
    wrong("- : [").exits(0, &["names no deck, so it is shown as code"]);
}

#[test]
fn a_registry_page_shows_the_card_of_its_own_row_among_namesakes() {
    let cards = "Name,Color,Power\nGale,Red,1\nGale,Blue,7\n";
    let packet = deck(
        "[[registry]]\nrows = \"data.cards\"\nsection = \"cards\"",
        &[("data/cards.csv", cards)],
    );
    assert_eq!(drawn(&packet)["cards"][1]["id"], "gale-blue");
    let beside =
        |address| words(between(&page(&packet, address), "class=\"row-card\"", "</aside>"));
    assert_holds(&beside("cards/gale-red/"), &["Red Power 1"]);
    assert_holds(&beside("cards/gale-blue/"), &["Blue Power 7"]);
}

#[test]
fn a_draft_deck_is_in_no_file_of_the_site() {
    let by_page = ("content/decks/main.md", "---\ndraft: true\n---\n");
    for packet in [deck("draft = true", &[]), deck("", &[by_page])] {
        packet.run(&["build", "--strict"]).succeeds();
        let site = crate::fixture::files_below(&packet.path("dist"), &packet.path("dist"));
        assert!(site.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("Bolt")));
        packet.run(&["build", "--drafts"]).succeeds();
        assert_holds(&page(&packet, "decks/main/"), &["Bolt"]);
    }
}

#[test]
fn errata_tell_how_a_card_reads_now() {
    let packet = deck("", &[]);
    packet.run(&["build", "--out", "old"]).succeeds();
    packet.edit("data/cards.csv", "Bolt,Spell,2", "Bolt,Spell,5");
    packet.run(&["build"]).succeeds();
    let errata = packet.run(&["diff", "old", "dist"]).succeeds().stdout;
    assert_holds(&errata, &["Bolt", "Deal 2.", "Deal 5."]);
    assert!(!errata.contains("Wall"), "{errata}");
}

#[test]
fn a_cell_cannot_leave_its_attribute_in_a_template() {
    let template = "<div title=\"{{ row.Name }}\" class=\"{{ row.Type }}\">{{ row.Name }}</div>";
    let cards = "Name,Type,Flavor\nA url(,x onclick=f() y,\" \n\"\nB\u{fdd4},x onclick=f() \u{fdd5},Hit: 2\n";
    let files = [("templates/own.html", template), ("data/cards.csv", cards)];
    let deck = drawn(&deck("template = \"own\"", &files));
    assert_holds(face(&deck, 0), &["<div title=\"A url(\" class=\"x onclick=f() y\">"]);
    assert_holds(face(&deck, 1), &["<div title=\"B\" class=\"x onclick=f() \">"]);
}

#[test]
fn notes_never_name_a_card_and_sorting_the_rows_recolors_none() {
    let twins = "Name,Notes\nBolt,too weak\nBolt,too good\n";
    deck("", &[("data/cards.csv", twins)])
        .run(&["check"])
        .fails(&["two cards would both be `bolt`"]);
    let first = drawn(&deck("", &[("data/cards.csv", "Name,Type\nA,Spell\nB,Trap\n")]));
    let sorted = drawn(&deck("", &[("data/cards.csv", "Name,Type\nB,Trap\nA,Spell\nC,Spell\n")]));
    assert_eq!([face(&first, 0), face(&first, 1)], [face(&sorted, 1), face(&sorted, 0)]);
}

#[test]
fn columns_are_placed_as_designers_head_them() {
    let cards =
        "#,Card Name,Price,Cost,Suit,Playtest notes,Pic\n7,Gale,9,2,♥,too strong,gale.svg\n";
    let deck = drawn(&deck("", &[("data/cards.csv", cards), ("content/art/gale.svg", PICTURE)]));
    assert_eq!(words(face(&deck, 0)), "Cost 2 Gale ♥ Price 9 7");
    assert_holds(face(&deck, 0), &["art/gale.svg", "--color:#a93226"]);
}

#[test]
fn a_template_shows_a_numbers_sign_or_says_why_it_cannot() {
    let own = |html: &str| deck("template = \"own\"", &[("templates/own.html", html)]);
    assert_eq!(words(face(&drawn(&own("<p>{{ row.Bonus }} {{ row.Cost * 2 }}</p>")), 0)), "+1 4");
    let computing = own("{% if row.Bonus > 0 %}{{ row.Bonus }}{% endif %}");
    computing.run(&["check", "--strict"]).fails(&["shows `+1` as `1`", "card.cells"]);
}

#[test]
fn a_translated_card_has_its_own_words_and_decimal_mark_but_not_in_its_markup() {
    let cards = "Name,Name (de),Weight,Size\nSling,Schleuder,+1.5,2.5\n";
    let template = "<p style=\"width:{{ row.Size }}mm\">{{ row.Name }} {{ row.Weight }}</p>";
    let german = |settings: &str| {
        let settings = format!("{settings}[[translations]]\nlanguage = \"de\"");
        let more = [
            ("data/cards.csv", cards),
            ("templates/own.html", template),
            ("translations/de/index.md", "# Duell"),
        ];
        let packet = deck(&settings, &more);
        assert_holds(face(&drawn(&packet), 0), &["Sling", "+1.5"]);
        let text = packet.read("dist/de/site-assets/cards/decks/main.json");
        face(&serde_json::from_str(&text).unwrap(), 0).to_owned()
    };
    assert_holds(&words(&german("")), &["Schleuder", "Weight +1,5", "Size 2,5"]);
    assert_holds(&german("template = \"own\"\n"), &["width:2.5mm", "Schleuder +1,5"]);
}

#[test]
fn a_built_in_games_figure_on_a_card_is_in_the_books_language() {
    let config = "game = 'corebox'\nlanguage = 'de'\n[[decks]]\nid = 'main'\nrows = \
        '[#{name: \"A\", art: #{draw: \"corebox.record\", \
        input: #{mech: data.scenarios.scenarios[0].sides[0].mechs[0]}}}]'";
    let packet = Packet::new(&[("rulepress.toml", config), ("content/index.md", "# Duell")]);
    for name in ["combat", "melee", "parts", "scenarios"].map(|it| format!("data/{it}.json")) {
        packet.write(&name, std::fs::read(crate::fixture::shipped().join(&name)).unwrap());
    }
    assert_holds(face(&drawn(&packet), 0), &["Linker Arm"]);
}
