//! Books from mdBook, MkDocs and the Homebrewery, as they are.

use super::{article, between, built, page, words};
use crate::fixture::{Packet, assert_holds};

const SUMMARY: &str = "# Summary\n\n[Preface](why.md)\n\n# The game\n\n- [Set up](setup.md)\n  - [Boats](rules/boats.md)\n- [Battle](a.md)\n- [Later]()\n";

fn mdbook(format: u8, battle: &str) -> Packet {
    Packet::new(&[
        ("rulepress.toml", &format!("format = {format}")),
        ("book.toml", "[book]\ntitle = \"Ferry\"\n"),
        ("src/SUMMARY.md", SUMMARY),
        ("src/why.md", "Why ![](map.svg)"),
        ("src/map.svg", "<svg/>"),
        ("src/setup.md", "# Setup"),
        ("src/rules/boats.md", "Six boats."),
        ("src/a.md", battle),
        (
            "src/parts/costs.md",
            "One\n<!-- ANCHOR: boat -->\nA boat costs `= 2 + 2`.\n<!-- ANCHOR_END: boat -->\nFive\n",
        ),
    ])
}

/// The titles met by pressing Next from the home page.
fn reading_order(packet: &Packet) -> Vec<String> {
    let (mut titles, mut html) = (Vec::new(), page(packet, ""));
    while html.contains("rel=\"next\"") {
        let link = between(&html, "rel=\"next\" href=\"", "</a>");
        titles.push(between(link, "</small> ", "\0").to_owned());
        html =
            page(packet, between(&format!("<{}", link.trim_start_matches(['.', '/'])), "<", "\""));
    }
    titles
}

#[test]
fn a_summary_gives_the_title_order_and_nesting_and_under_format_2_the_list_of_pages() {
    let packet = mdbook(2, "# Battle");
    packet.run(&["build", "--strict"]).succeeds();
    assert_eq!(reading_order(&packet), ["Preface", "The game", "Set up", "Boats", "Battle"]);
    let boats = page(&packet, "rules/boats/");
    assert_holds(&boats, &["<title>Boats · Ferry"]);
    assert_eq!(
        words(between(&boats, "aria-label=\"Breadcrumbs\">", "</nav>")),
        "Home The game Set up"
    );
    assert!(!packet.path("dist/parts").exists() && !packet.path("dist/book.toml").exists());
}

#[test]
fn the_addresses_that_the_first_release_gave_an_mdbook_still_lead_somewhere() {
    let packet = mdbook(1, "# Battle");
    packet.write("notes/todo.md", "Later");
    packet.run(&["build", "--strict"]).succeeds();
    assert_holds(&page(&packet, "src/rules/boats/"), &["url=../../../rules/boats/"]);
    for address in ["src/", "src/rules/", "src/summary/", "src/parts/costs/", "notes/todo/"] {
        assert!(!page(&packet, address).is_empty());
    }
    assert!(packet.path("dist/src/map.svg").exists() && packet.path("dist/map.svg").exists());
}

#[test]
fn an_include_takes_a_file_its_lines_or_its_anchor() {
    let text = "{{#include parts/costs.md:boat}}\n\n> {{#include parts/costs.md:1}}\n\n{{#include parts/costs.md:5:}} \\{{#include x}}";
    let packet = mdbook(2, text);
    packet.run(&["build", "--strict"]).succeeds();
    assert_eq!(words(&article(&packet, "a/")), "A boat costs 4. One Five {{#include x}}");
}

#[test]
fn a_fault_in_an_include_points_at_its_file_and_at_the_page() {
    let packet = mdbook(2, "# Battle\n\n{{#include parts/costs.md}}");
    packet.edit("src/parts/costs.md", "2 + 2", "nope");
    packet.run(&["check"]).fails(&["src/parts/costs.md:3:17", "src/a.md:3:1"]);
    packet.write("src/parts/costs.md", "{{#include ../a.md}}");
    packet.run(&["check"]).fails(&["src/a.md → src/parts/costs.md → src/a.md"]);
    for path in ["gone.md", "../../../../../../etc/hostname", "../.secret"] {
        packet.write(".secret", "x");
        packet.write("src/a.md", format!("{{{{#include {path}}}}}"));
        packet.run(&["check", "--strict"]).fails(&["there is no file", "src/a.md:1:1"]);
    }
}

#[test]
fn mkdocs_gives_its_nav_snippets_and_admonitions() {
    let config = "site_name: Ferry\nmarkdown_extensions:\n  - emoji:\n      index: !!python/name:a.b\n\
                  nav:\n- Home: index.md\n- Rules:\n    - rules/setup.md\n    - Fighting: rules/battle.md\n- Shop: https://example.org\n";
    let setup = "# Setup\n!!! tip \"Short game\"\n    Use *six* boats.\n\n    ??? note\n        Or five.\nAfter.\n\n=== \"Solo\"\n\n    Alone.\n\n!!! Look out\n";
    let packet = built(&[
        ("rulepress.toml", "format = 2"),
        ("mkdocs.yml", config),
        ("docs/index.md", "# Welcome\n[Set up](/rules/setup/)"),
        ("docs/_links.md", "[Setup]: /rules/setup.md\n"),
        ("docs/rules/setup.md", setup),
        ("docs/rules/battle.md", "See [Setup][].\n\n--8<-- \"_links.md\"\n"),
    ]);
    assert_eq!(reading_order(&packet), ["Rules", "Setup", "Fighting"]);
    assert_holds(
        &page(&packet, "rules/battle/"),
        &["· Ferry", "<a href=\"../../rules/setup/\">Setup</a>."],
    );
    let html = article(&packet, "rules/setup/");
    assert_eq!(
        words(&html),
        "Setup Short game Use six boats. Note Or five. After. Solo Alone. !!! Look out"
    );
    assert_holds(
        &html,
        &["markdown-alert-tip", "</details></blockquote>\n</blockquote>\n<p>After.</p>"],
    );
}

#[test]
fn a_brew_is_told_of_its_setting_and_with_it_shows_no_marks() {
    let brew = "```metadata\ntitle: Oars\n```\n\n{{classTable,frame,wide,margin-top:\"1 px\"\n#### Oars\n|Oar|Cost\n|:--|--:\n|Short|2\n}}\n:\n\
                {{pageNumber,auto}}\n{{footnote PART 1}}\n\\page\n{{monster\n**Pace** :: 30 {{bonus +2}}\n**Reach** :: 2^nd^\n}}\n\\column\n\
                ![a](https://example.org/a.png){width:100%}\n";
    let packet = Packet::new(&[("a.md", brew), ("rulepress.toml", "format = 2")]);
    packet.run(&["build", "--strict"]).exits(0, &["homebrewery = true", "a.md:5:1"]);
    packet.write("rulepress.toml", "format = 2\n[markdown]\nhomebrewery = true");
    assert_eq!(packet.run(&["build", "--strict"]).succeeds().stderr, "");
    let html = article(&packet, "a/");
    assert_eq!(words(&html), "Oars Oar Cost Short 2 Pace 30 +2 Reach 2 nd");
    assert_holds(
        &html,
        &[
            "brew-frame brew-wide both-columns",
            "<table>",
            "page-break",
            "column-break",
            "brew-definition",
        ],
    );
    assert_eq!(html.matches("<div").count(), html.matches("</div>").count());
}

#[test]
fn a_brews_table_merges_cells_and_has_several_rows_of_headings() {
    let brew = "| Rank | Oars ||\n| ^| 1^st^ | 2^nd^ |\n|:-10%-:|---|--:|\n| *Mate* | - | 2 |\n| aft ^| Any \\| all ||\n\nAfter";
    let packet = built(&[("a.md", brew), ("rulepress.toml", "[markdown]\nhomebrewery = true")]);
    let html = article(&packet, "a/");
    let cells = html.split("<t").filter(|it| ["h>", "h ", "d>", "d "].contains(&&it[..2]));
    let cells = cells.map(|it| {
        let spans = ["colspan=\"2\"", "rowspan=\"2\""].map(|span| it.contains(span));
        (words(&format!("<{}", it.split("</t").next().unwrap())), spans)
    });
    let (wide, tall, single) = ([true, false], [false, true], [false, false]);
    let expected = [("Rank", tall), ("Oars", wide), ("1 st", single), ("2 nd", single)];
    let body = [("Mate aft", tall), ("-", single), ("2", single), ("Any | all", wide)];
    assert_eq!(
        Vec::from_iter(cells),
        [expected, body]
            .concat()
            .into_iter()
            .map(|(text, spans)| (text.to_owned(), spans))
            .collect::<Vec<_>>()
    );
    assert_holds(&html, &["<em>Mate</em>", "<p>After</p>"]);
}

#[test]
fn an_include_publishes_no_comment_draft_or_data() {
    let packet = mdbook(2, "%% {{#include ../gm.md}} %% {{#include ../gm.md}}");
    packet.write("gm.md", "Open %%traitor%%");
    packet.run(&["build", "--strict"]).succeeds();
    assert_eq!(words(&article(&packet, "a/")), "Open");
    packet.write("gm.md", "---\ndraft: true\n---\n");
    packet.run(&["check", "--strict"]).fails(&["`gm.md` is not included: it is a draft"]);
    packet.write("data/plot.csv", "who\nFerryman\n");
    packet.write("src/a.md", "{{#include ../data/plot.csv}}");
    packet.run(&["check", "--strict"]).fails(&["it is data, which may be private"]);
}

#[test]
fn a_page_outside_the_folder_that_loses_its_address_moves_with_advice() {
    let packet = mdbook(1, "# Battle");
    packet.write("README.md", "The project. [Book](src/)");
    packet.write("src/README.md", "The book.");
    packet.run(&["build", "--strict"]).exits(0, &["so this one moves to `/outside/readme-md/`"]);
    assert_holds(&article(&packet, "outside/readme-md/"), &["The project.", "../../\">Book"]);
    assert_eq!(words(&article(&packet, "")), "The book.");
}

#[test]
fn no_jumble_of_marks_crashes_a_build_in_a_page_or_a_cell() {
    let marks = "%%|==|^id1|^|> |[!tip]|[!x]-|\n|\n\n|\r\n|    |\t|!!! a \"|\"|=== \"|{{|}}|{{note\n|::|\\page|`|```|`= this.|\
                 ![[p1|![[p2#^id1]]|#|]]|[[|](|)|{number}|§ |## |é|戦|{{#include p3.md|:2|--8<-- \"p4.md|$[|]|{|}|:a:|*|~|\\|<|>|- |\u{fdd4}";
    let marks: Vec<&str> = marks.split('|').chain(["|"]).collect();
    let mut state = 1u64;
    let mut jumble = || -> String {
        let mut next = || {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            marks[(state >> 33) as usize % marks.len()]
        };
        (0..30).map(|_| next()).collect()
    };
    for (tool, folder) in [(("mkdocs.yml", "site_name: A"), "docs"), (("book.toml", ""), "src")] {
        let config = "[markdown]\nline_breaks = true\nhomebrewery = true\n[[decks]]\nid = \"a\"\nrows = \"data.cards\"";
        let packet = Packet::new(&[tool, ("rulepress.toml", config), ("src/SUMMARY.md", "")]);
        let cards = (0..300).map(|n| serde_json::json!({"name": n, "text": jumble()}));
        packet.write("data/cards.json", cards.collect::<serde_json::Value>().to_string());
        (0..400).for_each(|n| {
            packet.write(
                &format!("{folder}/p{n}.md"),
                format!("---\nnumbered: true\n---\n{}", jumble()),
            )
        });
        let outcome = packet.run(&["check", "--json"]);
        assert!(
            outcome.stdout.contains("\"pages\":40"),
            "{:?} {}",
            outcome.status,
            outcome.stderr.chars().take(2000).collect::<String>()
        );
    }
}

#[test]
fn a_list_of_pages_that_is_missing_or_empty_is_reported() {
    let packet = mdbook(2, "# Battle");
    packet.write("src/SUMMARY.md", "# Summary\n");
    packet.run(&["check", "--strict"]).fails(&["src/SUMMARY.md", "lists no page"]);
    packet.write("book.toml", "[book]\nsrc = \"pages\"\n");
    packet.run(&["check", "--strict"]).fails(&["book.toml:2:7", "no `pages/SUMMARY.md`"]);
    let packet = Packet::new(&[("mkdocs.yml", "docs_dir: pages"), ("docs/index.md", "")]);
    packet.run(&["check", "--strict"]).exits(0, &["advice: there is no `pages`", "yml:1:11"]);
}

#[test]
fn a_brews_braces_are_a_style_only_after_something_to_style() {
    let brew = "{T}: Add (at most) {G}{G}.\n\n[Map](https://example.org){color:red}\n{wide}";
    let packet = built(&[("a.md", brew), ("rulepress.toml", "[markdown]\nhomebrewery = true")]);
    assert_eq!(words(&article(&packet, "a/")), "{T}: Add (at most) {G}{G}. Map");
}
