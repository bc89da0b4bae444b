//! The theme and its overrides.

use super::*;
use crate::fixture::{assert_holds, files_below};

#[test]
fn files_override_the_themes_one_by_one() {
    let footer = "{% extends \"theme/base.html\" %}{% block footer %}<i>{{ site.extra.by }}</i>{% endblock %}\
        {% block head %}<meta name=\"mine\">{% endblock %}";
    let config = "[theme]\naccent = '#123456'\n[extra]\nby = 'R&D'";
    let packet = built(&[
        ("a.md", "text"),
        ("rulepress.toml", config),
        ("templates/base.html", footer),
        ("site-assets/prose.css", "mine"),
        ("site-assets/custom.css", ""),
    ]);
    assert_holds(
        &page(&packet, "a/"),
        &["<i>R&amp;D</i>", "<p>text</p>", "--accent-light:#123456", "../site-assets/custom.css"],
    );
    for address in ["a/", "print/"] {
        assert_holds(&page(&packet, address), &["<meta name=\"mine\">"]);
    }
    assert_eq!(packet.read("dist/site-assets/prose.css"), "mine");
    assert_holds(&packet.read("dist/site-assets/theme.css"), &["--accent"]);
}

#[test]
fn a_template_gets_data_and_extra_in_order_and_escaped_whatever_its_extension() {
    let template = "{% for key, value in data.it %}{{ key }}{{ value }}{% endfor %} {{ page.extra.tag }} {{ page.title | slugify }} {{ data.it | json_encode | safe }}";
    let packet = built(&[
        ("a.md", "---\ntitle: Big Axe\ntag: <b>\ntemplate: card.html.tera\n---\n"),
        ("templates/card.html.tera", template),
        ("data/it.yaml", "z: 1\na: <\nm: 3"),
    ]);
    assert_eq!(
        page(&packet, "a/"),
        "z1a&lt;m3 &lt;b&gt; big-axe {\"z\":1,\"a\":\"\\u003c\",\"m\":3}"
    );
}

#[test]
fn a_fault_in_a_template_is_told_once_at_its_line() {
    let packet = Packet::new(&[
        ("a.md", ""),
        ("b.md", ""),
        ("c.md", "---\ntemplate: pgae.html\n---\n"),
        ("templates/page.html", "\n{{ page.titel }}"),
    ]);
    let told = packet
        .run(&["check"])
        .fails(&["templates/page.html:2:", "c.md:2:11", "did you mean `page.html`?"])
        .stderr;
    assert_eq!(told.matches("error:").count(), 2);
}

#[test]
fn nobody_elses_site_has_a_mech_in_it() {
    let packet = built(&[("index.md", "text"), RISK]);
    for (name, bytes) in files_below(&packet.path("dist"), &packet.path("dist")) {
        let is_page = name.ends_with(".html");
        let names_it =
            is_page && String::from_utf8_lossy(&bytes).to_lowercase().contains("corebox");
        assert!(!name.contains("corebox") && !names_it, "{name}");
    }
    packet.run(&["run", "corebox.kit"]).fails(&[]);
}

#[test]
fn a_template_can_count_but_not_without_end() {
    let counts = "{% for n in range(start=5, end=0, step_by=-2) %}{{ n }}{% endfor %}";
    let packet = built(&[("a.md", "---\ntemplate: t.html\n---\n"), ("templates/t.html", counts)]);
    assert_eq!(page(&packet, "a/"), "531");
    let nested =
        "{% for a in range(end=100000) %}{% for b in range(end=100000) %}{% endfor %}{% endfor %}";
    packet.write("templates/t.html", nested);
    packet.run(&["check"]).fails(&["templates/t.html:1:", "counted past"]);
}

#[test]
fn a_no_break_space_in_a_tag_is_named_as_the_cause() {
    let packet = Packet::new(&[("index.md", ""), ("templates/page.html", "{{\u{a0}root }}")]);
    packet.run(&["check"]).fails(&["page.html:1:3", "no-break"]);
}

#[test]
fn an_own_script_with_the_name_of_one_of_the_themes_stops_none_of_them() {
    let own = "export const words = ['say', 'cheese'];";
    let packet = Packet::new(&[("a.md", "text"), ("site-assets/words.js", own)]);
    let told = packet.run(&["build", "--strict"]).succeeds().stderr;
    assert_holds(&told, &["advice", "`site-assets/words.js`", "doesn't export"]);
    let script = |name: &str| packet.read(&format!("dist/site-assets/{name}"));
    let themes =
        std::fs::read_to_string(crate::fixture::shipped().join("site-assets/words.js")).unwrap();
    assert_eq!([script("words.js"), script("rulepress-words.js")], [own, &themes]);
    assert_holds(&script("offline/dialog.js"), &["from \"../rulepress-words.js\""]);
    assert_holds(&script("search/terms.js"), &["from \"./words.js\""]);

    packet.write("site-assets/words.js", themes + "// Mine");
    assert_eq!(packet.run(&["build", "--strict"]).succeeds().stderr, "");
    assert_holds(&script("offline/dialog.js"), &["from \"../words.js\""]);
}

#[test]
fn a_picture_that_a_games_template_lacks_is_reported() {
    let config =
        "format = 2\n[[games]]\nid = 'g'\nrule = 'g.game'\nplayers = 1\ntemplate = 'table.html'";
    let packet = Packet::new(&[
        ("rulepress.toml", config),
        ("data/rules/g.rhai", "fn game(it) { choose(0, \"Pick\", [1, 2]); #{winners: [0]} }"),
        ("templates/table.html", "<img src=\"{{ root }}art/harbour.png\">"),
        ("content/art/harbor.png", ""),
        ("content/index.md", "# Harbor"),
    ]);
    let told = packet.run(&["check", "--strict"]).fails(&["`art/harbour.png`", "art/harbor.png`?"]);
    assert_eq!(told.stderr.matches("isn't there").count(), 1, "{}", told.stderr);
    packet.edit("templates/table.html", "harbour", "harbor");
    packet.run(&["check", "--strict"]).succeeds();
}
