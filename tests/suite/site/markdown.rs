//! Markdown and its extensions.

use super::*;
use crate::fixture::assert_holds;

#[test]
fn only_an_id_or_a_class_in_braces_is_an_attribute() {
    assert_eq!(rendered("## Roll {2d6}"), "<h2 id=\"roll-2d6\">Roll {2d6}</h2>");
    assert_eq!(rendered("## Roll {#my_roll .wide}"), "<h2 id=\"my_roll\" class=\"wide\">Roll</h2>");
    assert_eq!(rendered("## Rank \\{#1}"), "<h2 id=\"rank-1\">Rank {#1}</h2>");
}

#[test]
fn every_id_in_a_page_is_distinct_the_themes_included() {
    let page = page(
        &built(&[(
            "index.md",
            "# Search\n## Damage\n## Damage\n## Content\n## Main\n## X {#damage-1}",
        )]),
        "",
    );
    let mut ids: Vec<&str> =
        page.split(" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(
        ["search", "damage", "damage-1", "damage-2", "content"].iter().all(|id| ids.contains(id)),
        "{ids:?}"
    );
    let count = ids.len();
    ids.sort_unstable();
    ids.dedup();
    assert_eq!(ids.len(), count);
    refused("# A {#x}\n# B {#x}", &["index.md:2:", "used twice"]);
}

#[test]
fn rules_in_mid_page_and_at_its_start_are_not_front_matter() {
    assert_eq!(words(&rendered("text\n\n---\nkey: value\n---\n")), "text key: value");
    assert_eq!(rendered("---\nPlain\n---\n"), "<hr />\n<h2 id=\"plain\">Plain</h2>");
}

#[test]
fn citations_in_double_brackets_are_ordinary_links() {
    let html = rendered("[[1]](https://a.example) [[2]] `[[2]]`\n\n[2]: https://b.example");
    assert_eq!(
        html,
        "<p><a href=\"https://a.example\">[1]</a> [<a href=\"https://b.example\">2</a>] <code>[[2]]</code></p>"
    );
}

#[test]
fn pages_are_not_templates() {
    assert_eq!(rendered("{{ site.title }} {% if %}"), "<p>{{ site.title }} {% if %}</p>");
}

#[test]
fn footnotes_are_numbered_as_cited_and_gathered_at_the_end() {
    let html = rendered("[^b]: Second `= 2`\n\nOne[^a] two[^b] again[^a]\n\n[^a]: First");
    assert_eq!(words(&html), "One 1 two 2 again 1 First ↑ Second 2 ↑");
    assert_eq!(html.matches("id=\"fnref:1\"").count(), 1);
    Packet::new(&[("a.md", "[^1]\n\n[^1]: a\n\n[^1]: b")])
        .run(&["check"])
        .exits(0, &["a.md:5:1", "defined twice"]);
}

#[test]
fn tables_task_lists_and_alerts_are_drawn() {
    let html = rendered("| a |\n|--:|\n| 1 |\n\n- [x] done\n\n> [!WARNING]\n> Hot");
    assert_holds(
        &html,
        &[
            "<td style=\"text-align: right\">1</td>",
            "disabled checked",
            "markdown-alert-warning",
            ">Warning</p>",
        ],
    );
}

#[test]
fn a_nul_in_a_page_is_never_taken_for_a_hole() {
    assert_eq!(
        rendered("`= 7` \u{0}0\u{0} &#0;0&#0;"),
        "<p>7 \u{fffd}0\u{fffd} \u{fffd}0\u{fffd}</p>"
    );
}
