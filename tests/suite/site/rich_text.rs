//! Markdown, icons and line breaks in data.

use super::{article, between, built, page, words};
use crate::fixture::{Packet, assert_holds};

const FIRE: (&str, &str) = (
    "content/icons/fire-ball.svg",
    "<svg viewBox=\"0 0 8 8\"><path fill=\"#000\" d=\"M0 0h8v8z\"/></svg>",
);
const CONFIG: &str = "format = 2\n[data.cards]\nmarkdown = [\"Text\"]\n\
                      [[registry]]\nrows = \"data.cards\"\nsection = \"cards\"\n";
const TABLE: &str = "```{table}\nrows: data.cards\n```\n";

fn packet(text: &str, index: &str) -> Packet {
    let cards = format!("Name,Damage,Text,Note\nBolt,3,\"{text}\",*kept*\n");
    let index = format!("[[Burn]] := Lose a point.\n\n{index}");
    Packet::new(&[
        ("rulepress.toml", CONFIG),
        ("data/cards.csv", &cards),
        ("content/index.md", &index),
        FIRE,
    ])
}

fn shown(text: &str, index: &str) -> Packet {
    let packet = packet(text, index);
    packet.run(&["build", "--strict"]).succeeds();
    packet
}

#[test]
fn a_cells_line_break_shows_in_prose_tables_and_its_page_in_any_format() {
    let config = "format = 1\n[[registry]]\nrows = \"data.cards\"\nsection = \"cards\"\n";
    let index = format!(
        "`= data.cards[0].text`\n\n![`= data.cards[0].text`](https://example.org/a.png)\n\n{TABLE}"
    );
    let cards = "name,text\r\nGale,\"Draw **1**\r\nDiscard 2\"\r\n";
    let packet = built(&[
        ("rulepress.toml", config),
        ("data/cards.csv", cards),
        ("content/index.md", &index),
    ]);
    let home = article(&packet, "");
    assert_eq!(home.matches("Draw **1**<br>Discard 2").count(), 2, "{home}");
    assert!(!between(&home, "alt=\"", "\"").contains("<br>"));
    for address in ["cards/", "cards/gale/"] {
        assert_holds(&page(&packet, address), &["Draw **1**<br>Discard 2"]);
    }
}

#[test]
fn a_markdown_column_is_drawn_wherever_it_is_shown_and_no_other_is() {
    let index = format!("`= data.cards[0].Text` `= \"Now: \" + data.cards[0].Text`\n\n{TABLE}");
    let packet = shown("**Deal** {damage} :fire_ball: and [[Burn]]", &index);
    for (address, times) in [("", 3), ("cards/", 1), ("cards/bolt/", 1)] {
        let html = page(&packet, address);
        assert_eq!(
            html.matches("<strong>Deal</strong> 3 <span class=\"icon\"").count(),
            times,
            "{html}"
        );
        assert_holds(&html, &["fill=\"currentColor\"", "<a class=\"term\"", "*kept*"]);
        assert_holds(&words(&html), &["Deal 3 fire ball and Burn"]);
    }
}

#[test]
fn the_function_and_the_filter_ask_for_any_texts_markdown() {
    let packet = packet(
        "**Deal**",
        "`= markdown(data.cards[0].Note)` `= data.cards[0].Note` :fire-ball: `:fire-ball:`",
    );
    packet.write("rulepress.toml", format!("{CONFIG}template = \"own.html\"\n"));
    let own = "<p title=\"{{ page.row.Note | markdown }}\">{{ page.row.Note | markdown }} / Text: {{ page.row.Text }}</p>";
    packet.write("templates/own.html", own);
    packet.run(&["build", "--strict"]).succeeds();
    assert_holds(
        &article(&packet, ""),
        &["<em>kept</em> *kept* <span class=\"icon\"", "<code>:fire-ball:</code>"],
    );
    assert_eq!(
        page(&packet, "cards/bolt/"),
        "<p title=\"kept\"><em>kept</em> / Text: <strong>Deal</strong></p>"
    );
}

#[test]
fn an_entity_in_a_markdown_cell_stays_as_typed() {
    let packet = shown("*R&D* &copy; &#33; [a](https://example.org/?a=1&b=2)", TABLE);
    let expected = ["<em>R&amp;D</em> &amp;copy; &amp;#33; ", "?a=1&amp;b=2\""];
    assert_holds(&article(&packet, ""), &expected);
}

#[test]
fn a_heading_loses_the_dots_of_a_path_and_no_others() {
    let table =
        "```{table}\nrows: data.gear\ncolumns: [Avg. damage, 1.5x, Wt (lb.), to_hit.0]\n```";
    let gear = r#"[{"Avg. damage": 1, "1.5x": 2, "Wt (lb.)": 3, "to_hit": [4]}]"#;
    let packet = Packet::new(&[("content/index.md", table), ("data/gear.json", gear)]);
    packet.run(&["build", "--strict"]).succeeds();
    assert_holds(&article(&packet, ""), &[">Avg. damage<", ">1.5x<", ">Wt (lb.)<", ">To hit 0<"]);
}

#[test]
fn html_in_a_markdown_cell_stays_text_and_its_links_run_no_script() {
    let packet =
        packet("<img src=x onerror=alert(1)> *a* [b](javascript:alert(1)) <javascript:c>", TABLE);
    packet
        .run(&["build"])
        .exits(0, &["a link in data can't lead to `javascript:alert(1)`", "data/cards.csv:2"]);
    let html = article(&packet, "");
    assert_holds(&html, &["&lt;img src=x onerror=alert(1)&gt; <em>a</em> b"]);
    assert!(!html.contains("href=\"javascript"), "{html}");
}

#[test]
fn an_unknown_icon_column_or_link_is_reported_at_its_cell() {
    for (text, told) in [
        (
            "Deal :fire-bal:",
            ["there is no icon `fire-bal`", "did you mean `fire-ball`?", "cards.csv:2:14"],
        ),
        (
            "Deal {Damgae}",
            ["`{Damgae}` names no column of this row", "as its column is headed", "cards.csv:2:14"],
        ),
        ("Deal {fire-ball}", ["names no column", "write `:fire-ball:`", "cards.csv:2:14"]),
        (
            "Deal [[Burnt]]",
            ["no page or term is named `Burnt`", "did you mean `Burn`?", "cards.csv:2:16"],
        ),
    ] {
        packet(text, "").run(&["check", "--strict"]).fails(&told);
    }
    let html = article(&shown(r"Odds 1:2:3, \:x: \{y}", TABLE), "");
    assert_holds(&html, &["Odds 1:2:3, :x: {y}"]);
}

#[test]
fn a_term_from_a_markdown_cell_is_drawn_in_the_glossary_and_plain_in_its_tooltip() {
    let packet = packet("**Deal** :fire-ball:", "[[Bolt]]");
    packet.write("rulepress.toml", format!("{CONFIG}[[glossary]]\nrows = \"data.cards\""));
    packet.run(&["build", "--strict"]).succeeds();
    assert_holds(&article(&packet, ""), &["title=\"Deal fire-ball\""]);
    assert_holds(
        &article(&packet, "glossary/"),
        &["<dd><strong>Deal</strong> <span class=\"icon\""],
    );
}
