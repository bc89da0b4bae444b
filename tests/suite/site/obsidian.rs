//! A vault from Obsidian, as it is.

use super::{article, between, built, page, rendered, words};
use crate::fixture::{Packet, assert_holds, files_below};

const STATUS: &str = "## Prone (melee)\nHalve your [pace](gear/Rope.md). ^pace\n\n### Getting up\nSpend `= 1 + 1`.\n\n\
                      ## Dazed\n[[Daze]] := Skip a turn.\n\n- One\n- Two ^second\n\n| a |\n|---|\n| b |\n^grid\n";

fn beside_status(text: &str) -> Packet {
    built(&[
        ("rulepress.toml", "format = 2"),
        ("Status.md", STATUS),
        ("gear/Rope.md", "Ten paces."),
        ("rules/a.md", text),
    ])
}

#[test]
fn a_title_comes_from_a_heading_only_if_no_words_come_first() {
    let packet = built(&[
        ("Saltmarsh.md", "A wet town.\n\n## Places\nThe pier."),
        ("b.md", "![](https://example.org/banner.png)\n\n# Highmoor\n\nSee [[Places]]."),
    ]);
    assert_holds(&page(&packet, "saltmarsh/"), &["<title>Saltmarsh"]);
    assert_holds(
        &page(&packet, "b/"),
        &["<title>Highmoor", "<a href=\"../saltmarsh/\">Places</a>"],
    );
}

#[test]
fn a_callout_of_any_kind_has_its_title_and_may_fold() {
    let html = rendered(
        "> [!tip] Hold the *bridge*\n> Two guards.\n\n> [!example]- A duel\n> Roll.\n> > [!faq]+\n> > Inner.\n\n\
         > [!info]\n> Info.\n\n> [!NOTE]\n> Plain.\n\n> [![badge](https://example.org/b.png)](https://example.org)\n",
    );
    assert_eq!(
        words(&html),
        "Hold the bridge Two guards. A duel Roll. Faq Inner. Info Info. Note Plain."
    );
    assert_holds(
        &html,
        &[
            "<p class=\"alert-title\">Hold the <em>bridge</em></p>",
            "<details><summary class=\"alert-title\">A duel</summary>",
            "<details open><summary class=\"alert-title\">Faq</summary>",
        ],
    );
    assert_eq!(html.matches("<blockquote").count(), html.matches("</blockquote>").count());
}

#[test]
fn a_comment_is_in_no_file_of_the_site_and_later_faults_keep_their_lines() {
    let text = "Friendly. %%The traitor.%% `%%code%%`\n\n%%\nThe traitor.\n\n`= nope`\n%%\n- a\n%%traitor%%\n- b\n\n[x](gone.md)\n";
    let packet = Packet::new(&[("a.md", text)]);
    packet.run(&["build"]).exits(0, &["a.md:12:5"]);
    let site = files_below(&packet.path("dist"), &packet.path("dist"));
    assert!(site.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("traitor")));
    assert_holds(&article(&packet, "a/"), &["<code>%%code%%</code>", "<li>a</li>\n<li>b</li>"]);
}

#[test]
fn bless_writes_to_the_page_as_it_was_typed() {
    let text = "%%secret%% ==Look==\n\n```{example}\nrule: risk.echo\ninput: {n: 2}\nexpect: {n: 1}\n```\n";
    let packet = Packet::new(&[("a.md", text), super::RISK]);
    packet.run(&["check", "--bless"]).succeeds();
    assert_eq!(packet.read("a.md"), text.replace("{n: 1}", "{n: 2}"));
}

#[test]
fn highlights_are_marked_and_comparisons_and_powers_are_not() {
    assert_eq!(rendered("A ==key *rule*== here."), "<p>A <mark>key <em>rule</em></mark> here.</p>");
    for text in ["If a==b or c==d, or e == f == g", "Roll its level ^2"] {
        assert_eq!(rendered(text), format!("<p>{text}</p>"));
    }
}

#[test]
fn an_embed_shows_a_note_a_section_or_a_block_with_its_own_links_and_numbers() {
    let shown = |target: &str| {
        words(between(
            &article(&beside_status(&format!("![[{target}]]")), "rules/a/"),
            "embed\">",
            "<p class=\"embed-source",
        ))
    };
    assert_eq!(
        shown("Status#Prone (melee)"),
        "Prone (melee) Halve your pace . Getting up Spend 2."
    );
    assert_eq!(shown("Status#Prone (melee)#Getting up"), "Getting up Spend 2.");
    assert_eq!(shown("Status#^pace"), "Halve your pace .");
    assert_eq!(shown("Status#^second"), "Two");
    assert_eq!(shown("Status#^grid"), "a b");
    let html =
        article(&beside_status("See [[Status#^pace]].\n![[Status]]\n![[Status]]"), "rules/a/");
    assert_holds(
        &html,
        &["href=\"../../status/#^pace\"", "href=\"../../gear/rope/\"", "Skip a turn."],
    );
    assert!(!html.contains(" id=") && !html.contains("<p></p>"), "{html}");
}

#[test]
fn embeds_that_go_round_or_multiply_are_reported_and_a_draft_is_never_shown() {
    let config = ("rulepress.toml", "format = 2");
    let circle = Packet::new(&[config, ("a.md", "![[b]]"), ("b.md", "![[a]]")]);
    circle.run(&["check"]).fails(&["these embed each other"]);
    let many = Packet::new(&[config, ("p7.md", "End")]);
    (0..7).for_each(|n| many.write(&format!("p{n}.md"), format!("![[p{}]]\n", n + 1).repeat(20)));
    many.run(&["check"]).fails(&["at most 500 embeds"]);
    let (often, megabyte) = ("![[b]]\n".repeat(17), "long".repeat(1 << 18));
    let long = Packet::new(&[config, ("a.md", &often), ("b.md", &megabyte)]);
    long.run(&["check"]).fails(&["at most 16 MB of embeds"]);
    let secret =
        Packet::new(&[("a.md", "![[b]]"), ("b.md", "---\npublish: false\n---\nThe traitor")]);
    secret.run(&["build"]).exits(0, &["that is a draft"]);
    assert!(!page(&secret, "a/").contains("traitor"));
}

#[test]
fn an_alias_that_is_a_name_may_be_shared_and_a_link_may_start_from_the_root() {
    let packet = built(&[
        ("moves/Sidestep.md", "---\naliases: [Dodge]\n---\n"),
        ("gear/Cloak.md", "---\naliases: [Dodge, \"Gear: Cloak\"]\n---\n"),
        ("moves/a.md", "[[Dodge]] [[Gear: Cloak]] [x](gear/Cloak.md)"),
    ]);
    let html = article(&packet, "moves/a/");
    assert_eq!(
        [html.matches("moves/sidestep/").count(), html.matches("gear/cloak/").count()],
        [1, 2]
    );
}

#[test]
fn a_pages_properties_are_shown_and_a_query_is_reported_once() {
    let query = "```dataview\nLIST FROM #npc\n```\n";
    let text = format!(
        "---\nhp: 9\nHome Town: \"[[Salt|marsh]]\"\n---\n`= this.hp` `=this.hp * 2` `= this.home-town` `= this.file.name`\n\n{query}"
    );
    let packet = Packet::new(&[("Ana.md", &text), ("b.md", query)]);
    let told = packet.run(&["build", "--strict"]).succeeds().stderr;
    assert_eq!(told.matches("a Dataview query can't be shown").count(), 1, "{told}");
    assert_eq!(article(&packet, "ana/"), "<p>9 18 Salt|marsh Ana</p>");
}

#[test]
fn single_line_breaks_are_a_setting_that_a_vault_is_told_of() {
    let packet = Packet::new(&[
        ("a.md", "One\r\nTwo"),
        (".obsidian/app.json", "{}"),
        ("rulepress.toml", "format = 2"),
    ]);
    packet.run(&["build", "--strict"]).exits(0, &["line_breaks = true"]);
    packet.write("rulepress.toml", "[markdown]\nline_breaks = true");
    assert_eq!(packet.run(&["build"]).succeeds().stderr, "");
    assert_eq!(article(&packet, "a/"), "<p>One<br />\nTwo</p>");
}

#[test]
fn a_link_with_a_space_is_told_the_spelling_that_works() {
    let packet = Packet::new(&[("a.md", "See [guns](big guns.md)."), ("big guns.md", "x")]);
    packet.run(&["check"]).exits(0, &["a.md:1:12", "write `(<big guns.md>)`"]);
    packet.write("a.md", "See [guns](<big guns.md>).");
    assert_eq!(packet.run(&["check"]).succeeds().stderr, "");
}

#[test]
fn marks_that_an_older_packet_meant_as_text_stay_text() {
    let text = "Roll d%% for loot.\n\nKeep 100%% as r ^2n\n\n    printf(\"%%a%%\")\n    !!! note \"x\"\n\n`= \"I like this. A lot\"`";
    assert_eq!(
        words(&rendered(text)),
        "Roll d%% for loot. Keep 100%% as r ^2n printf(\"%%a%%\") !!! note \"x\" I like this. A lot"
    );
}

#[test]
fn a_comment_is_hidden_after_half_a_fence_in_a_title_and_in_an_admonition() {
    let text = "---\ntitle: Pier %%traitor%%\n---\n%%\n```\n%%\n\n%% traitor %%\n\n!!! tip\n\n    Look. %%traitor%%\n";
    let packet = built(&[("a.md", text)]);
    assert!(!page(&packet, "a/").contains("traitor"));
    packet.write("a.md", "Text %% traitor");
    packet.run(&["check"]).exits(0, &["never closed, so what follows it is published", "a.md:1:6"]);
}
