//! Numbered rules.

use super::{article, between, built, page, words};
use crate::fixture::{Packet, assert_holds};

const MOVEMENT: &str = "# Movement\n\n## Roads\n\n## Notes {.unnumbered}\n\n### Why\n\n## Rivers\n\n\
                        § Stop after `= data.game.wade` hex. ^stop\n\n- § Bridges cancel it.\n\n### Fords\n\n§ 12 of the law.\n";

fn wargame() -> Packet {
    built(&[
        ("rulepress.toml", "format = 2"),
        ("data/game.toml", "wade = 1"),
        ("content/rules/index.md", "---\nnumbered: true\n---\n## About"),
        ("content/rules/a.md", "---\ntitle: Setup\n---\n## Map"),
        ("content/rules/b.md", "---\nnumbered: false\n---\n## Aside"),
        ("content/rules/c.md", MOVEMENT),
        (
            "content/index.md",
            "[[Movement|{number} {title}]], [[Movement#Rivers|{number} {title}]], [{number}](rules/c.md#^stop)\n\n§ Plain",
        ),
    ])
}

#[test]
fn pages_headings_and_paragraphs_are_numbered_in_order() {
    let packet = wargame();
    assert_eq!(
        words(&article(&packet, "rules/c/")),
        "2 Movement 2.1 Roads Notes Why 2.2 Rivers 2.2.1 Stop after 1 hex. 2.2.2 Bridges cancel it. 2.2.3 Fords § 12 of the law."
    );
    assert_holds(&page(&packet, "rules/a/"), &["<h1>1 Setup</h1>", ">2 Movement</a>"]);
    assert_holds(
        between(&page(&packet, "rules/c/"), "id=\"rp:outline\"", "</nav>"),
        &["2.2 Rivers"],
    );
    assert_eq!(["rules/", "rules/b/"].map(|it| words(&article(&packet, it))), ["About", "Aside"]);
}

#[test]
fn references_follow_a_renumbering_and_errata_cite_only_what_changed() {
    let packet = wargame();
    assert_eq!(words(&article(&packet, "")), "2 Movement , 2.2 Rivers , 2.2.1 § Plain");
    packet.run(&["build", "--out", "old"]).succeeds();
    packet.edit("content/rules/c.md", "## Roads", "## Hills\n\n## Roads");
    packet.edit("content/rules/c.md", "Bridges cancel", "Bridges never cancel");
    packet.edit("content/rules/c.md", "game.wade", "game.wade + 1");
    packet.run(&["build", "--strict"]).succeeds();
    assert_eq!(words(&article(&packet, "")), "2 Movement , 2.3 Rivers , 2.3.1 § Plain");
    let errata = packet.run(&["diff", "old", "dist"]).succeeds().stdout;
    assert_holds(
        &errata,
        &["2.1: [added: Hills]", "2.3.2 Rivers: Bridges", "2.3.1: Stop after [1 → 2] hex."],
    );
    assert!(!errata.contains("Fords") && !errata.contains("Roads"), "{errata}");
}

#[test]
fn a_reference_to_what_has_no_number_is_reported() {
    let packet = wargame();
    packet.write("content/index.md", "[[Movement#Why|{number}]]");
    packet.run(&["check", "--strict"]).fails(&["leads to no numbered rule", "content/index.md:1"]);
}

#[test]
fn yes_asks_for_numbers_and_a_no_break_space_may_follow_the_sign() {
    let packet =
        built(&[("index.md", "---\nnumbered: yes\n---\n# Ferry\n\n## Roads\n\n§\u{a0}Stop.")]);
    assert_eq!(words(&article(&packet, "")), "Ferry 1 Roads 1.1 Stop.");
}
