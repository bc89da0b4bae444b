//! Links, anchors, wiki links and aliases.

use super::*;
use crate::fixture::assert_holds;

fn hrefs(html: &str) -> Vec<&str> {
    html.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn every_spelling_of_a_link_stays_inside_the_sub_path() {
    let links = "[a](melee.md#parry) [b](/rules/melee/) [c](/rules/Melee.md#Parry) [d](../melee/) [e](melee) [f](/content/rules/melee.md) [g](../) [h](https://example.org/a.md)";
    let packet =
        built(&[("content/rules/heat.md", links), ("content/rules/melee.md", "# Melee\n## Parry")]);
    let (melee, parry) = ("../../rules/melee/", "../../rules/melee/#parry");
    assert_eq!(
        hrefs(&article(&packet, "rules/heat/")),
        [parry, melee, parry, melee, melee, melee, "../../", "https://example.org/a.md"]
    );
}

#[test]
fn pictures_and_raw_html_are_rewritten_too() {
    let text = "![map](<North Road.png>) <img src='North%20Road.png'> <a href=\"#here\">x</a>\n\n<div id=\"here\">\n<a href=../b.md>b</a></div>\n\n![[north road.png|80]]";
    let packet = built(&[
        ("My Maps/a.md", text),
        ("My Maps/North Road.png", ""),
        ("b.md", "[x](/my-maps/a#here)"),
    ]);
    let html = article(&packet, "my-maps/a/");
    assert_eq!(html.matches("../../my-maps/North%20Road.png").count(), 3, "{html}");
    assert_holds(
        &html,
        &["<img src='../../my-maps/North%20Road.png'>", "<a href=../../b/>", "width=\"80\""],
    );
}

#[test]
fn each_picture_of_a_srcset_is_rewritten() {
    let packet = built(&[
        ("a.md", "<img srcset=\"i.png, /j.png 2x\" alt=\"\">"),
        ("i.png", ""),
        ("j.png", ""),
    ]);
    assert_holds(&article(&packet, "a/"), &["srcset=\"../i.png, ../j.png 2x\""]);
}

#[test]
fn a_broken_link_is_a_warning_and_an_error_under_strict() {
    let packet = Packet::new(&[
        ("a.md", "text\n[x](meele.md) [y](melee.md#pary) <a href=\"/gone.epub\">z</a> [[Mele]]"),
        ("melee.md", "## Parry"),
    ]);
    let told = [
        "a.md:2:5",
        "did you mean `/melee/`?",
        "did you mean `#parry`?",
        "nothing is at `/gone.epub`",
        "no page is named `Mele`",
    ];
    packet.run(&["build"]).exits(0, &told);
    assert_holds(&article(&packet, "a/"), &["href=\"../gone.epub\"", "[[Mele]]"]);
    packet.run(&["check", "--strict"]).fails(&told);
}

#[test]
fn composed_and_decomposed_accents_and_other_scripts_meet() {
    let packet = built(&[
        ("index.md", "[a](R\u{fc}stung.md) [[r\u{fc}stung]] [b](전투.md)"),
        ("Ru\u{308}stung.md", ""),
        ("전투.md", ""),
    ]);
    assert_eq!(
        hrefs(&article(&packet, "")),
        ["./r%C3%BCstung/", "./r%C3%BCstung/", "./%EC%A0%84%ED%88%AC/"]
    );
    assert!(
        packet.path("dist/r\u{fc}stung/index.html").exists()
            && packet.path("dist/전투/index.html").exists()
    );
}

#[test]
fn a_wiki_link_finds_the_nearest_page_by_file_name_or_title() {
    let links = "[[Shield]] [[gear/shield]] [[Big Hammer#Reach|it]] [[# Lists]] [[#Here]]\n\n## Here\n\n| a |\n|---|\n| [[Shield\\|b]] |";
    let packet = built(&[
        ("spells/list.md", links),
        ("spells/Shield.md", ""),
        ("gear/Shield.md", ""),
        ("gear/maul.md", "# Big Hammer\n## Reach"),
        ("# Lists.md", ""),
    ]);
    let shield = "../../spells/shield/";
    assert_eq!(
        hrefs(&article(&packet, "spells/list/")),
        [shield, "../../gear/shield/", "../../gear/maul/#reach", "../../lists/", "#here", shield]
    );
}

#[test]
fn an_inline_roll_in_double_brackets_stays_as_typed_without_a_warning() {
    assert_eq!(rendered("[[2d6+3]] [[d20*2*3]]"), "<p>[[2d6+3]] [[d20*2*3]]</p>");
}

#[test]
fn an_alias_redirects_and_links_to_it_go_straight_to_the_page() {
    let packet = built(&[
        ("new.md", "---\naliases: [/old/fight/, Battle.html, /Old Name/]\n---\n"),
        ("index.md", "[x](/old/fight)"),
    ]);
    assert_holds(&page(&packet, "old/fight/"), &["url=../../new/"]);
    assert_holds(&page(&packet, "Old Name/"), &["url=../new/"]);
    assert_holds(&packet.read("dist/Battle.html"), &["url=./new/"]);
    assert_eq!(hrefs(&article(&packet, "")), ["./new/"]);
}

#[test]
fn an_alias_can_neither_hide_a_page_nor_leave_the_site() {
    let packet = Packet::new(&[
        ("a.md", "---\naliases:\n- /b/\n- ../../escape\n- 404.html\n---\n"),
        ("b.md", ""),
    ]);
    packet.run(&["build"]).fails(&[
        "a.md:3:3",
        "already leads to `b.md`",
        "a.md:4:3",
        "not an address inside the site",
        "already a file",
    ]);
}

#[cfg(unix)]
#[test]
fn symbolic_links_that_loop_or_leave_the_packet_are_left_out() {
    let (packet, elsewhere) =
        (Packet::new(&[("a/b.md", "")]), Packet::new(&[("private.txt", "x")]));
    std::os::unix::fs::symlink(packet.path("a"), packet.path("a/loop")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path("private.txt"), packet.path("out.txt")).unwrap();
    packet.run(&["build"]).exits(
        0,
        &["`a/loop` links to a folder that holds it", "`out.txt` links to somewhere outside"],
    );
    assert!(!packet.path("dist/out.txt").exists());
}
