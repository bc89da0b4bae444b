//! A book in another language, and a packet's own words.

use crate::fixture::{Packet, assert_holds, files_below};

fn book(language: &str, words: &[(&str, &str)]) -> Packet {
    let packet = Packet::new(&[
        ("rulepress.toml", &format!("format = 2\nlanguage = \"{language}\"")),
        (
            "content/index.md",
            "# Fähre\n\n> [!WARNING]\n> Tief.\n\n> [!lore]\n> Alt.\n\nMinus `= 0 - 1`.",
        ),
        ("content/a/one.md", "---\ndate: 2026-03-01\n---\n# Eins"),
        ("content/b/one.md", "# Eins"),
        ("content/b/two.md", "# Zwei"),
        ("data/rules/core.rhai", "fn test(input) { roll(\"die\", \"d6\") }"),
    ]);
    for (tag, text) in words {
        packet.write(&format!("templates/words/{tag}.toml"), text);
    }
    packet
}

#[test]
fn a_regions_words_lie_over_its_languages_and_no_address_changes() {
    let wide = "Home = 'Anfang'\nContents = 'Alles'\n'Lore // a callout' = '<Sage>'";
    let packet = book("de_at", &[("de", wide), ("de-AT", "Home = 'Daheim'"), ("fr", "broken")]);
    packet.run(&["build", "--strict"]).succeeds();
    let told = [
        "aria-label=\"Alles\"",
        ">Warnung<",
        ">&lt;Sage&gt;<",
        ">1 Seite<",
        ">2 Seiten<",
        ">Werkbank<",
    ];
    assert_holds(&packet.read("dist/index.html"), &told);
    assert_holds(&packet.read("dist/a/one/index.html"), &[">Daheim<", ">01.03.2026<"]);
    assert_holds(&packet.read("dist/404.html"), &["auf <a href=\"/\">der ersten Seite</a>."]);
    let [of_pages, of_tools] =
        ["word-", "tools/"].map(|it| packet.read(&format!("dist/site-assets/{it}catalog.js")));
    assert_holds(&of_pages, &["language = \"de-AT\"", "\"Roll again\":\"Neu würfeln\""]);
    assert!(!of_tools.contains("\"Roll again\":") && of_pages.len() < 25_000);

    let english = book("en", &[]);
    english.run(&["build"]).succeeds();
    let addresses = |packet: &Packet| {
        let names = files_below(&packet.path("dist"), &packet.path("dist"))
            .into_iter()
            .map(|(name, _)| name);
        names.filter(|name| name.ends_with(".html")).collect::<Vec<_>>()
    };
    assert_eq!(addresses(&packet), addresses(&english));
}

#[test]
fn a_template_says_its_own_texts_and_they_stay_text() {
    let packet = book(
        "pl",
        &[(
            "pl",
            "'By {name}' = '<{name}>'\n'{count} elves' = { one = 'elf', few = '{count} elfy', many = '{count} elfów', other = '{count} elfa' }",
        )],
    );
    let page = r#"{% set bold %}<b>A</b>{% endset %}{{ "By {name}" | say(name=bold) }} {{ "By {name}" | say(name="<i>") }}
        {%- for n in [1, 22, 25] %} {{ n | counted(one="{count} elf", many="{count} elves") }}{% endfor %}"#;
    packet.write("templates/404.html", page);
    packet.run(&["build", "--strict"]).succeeds();
    assert_eq!(
        packet.read("dist/404.html"),
        "&lt;<b>A</b>&gt; &lt;&lt;i&gt;&gt; elf 22 elfy 25 elfów"
    );
    packet.write("templates/404.html", "{{ 'By {name}' | say }}");
    packet.run(&["check"]).fails(&["templates/404.html:1", "nothing fills `{name}`"]);
}

#[test]
fn each_slip_in_the_file_is_told_with_its_line() {
    for (line, told) in [
        ("'See {pages}' = 'Siehe {Seiten}'", "has no `{Seiten}`"),
        ("'See {pages}' = 'Siehe'", "leaves out `{pages}`"),
        ("'Roll agian' = 'Neu'", "did you mean `Roll again`?"),
        ("Tip = 'Rat'", "`Tip // a callout`"),
        ("Contents = 3", "should be a text"),
        ("Contents = { one = 'a', other = 'b' }", "no plural forms"),
        ("'{count} pages' = { one = 'a', few = 'b', other = '{count}' }", "no plural form `few`"),
        ("'{count} pages' = { one = 'a' }", "lacks its plural form `other`"),
        ("'{count} pages' = { one = '', other = '{count}' }", "is empty"),
        ("Roll again = 'Neu'", "each line is like"),
    ] {
        let packet = book("de", &[("de", &format!("\n{line}"))]);
        packet.run(&["check", "--strict"]).fails(&["templates/words/de.toml:2", told]);
        packet.edit("rulepress.toml", "format = 2", "");
        packet.run(&["check", "--strict"]).exits(0, &[told]);
    }
    book("de", &[("german", "")])
        .run(&["check", "--strict"])
        .fails(&["isn't named after a language"]);
}

#[test]
fn a_language_with_no_words_gets_advice_and_still_builds() {
    book("ja", &[]).run(&["check", "--strict"]).exits(0, &["rulepress.toml:2", "no words in `ja`"]);
    assert_eq!(book("ja", &[("ja", "")]).run(&["check", "--strict"]).succeeds().stderr, "");
    book("Deutsch", &[]).run(&["check", "--strict"]).exits(0, &["not a language's code"]);
}

#[test]
fn the_file_to_fill_in_keeps_what_was_written_and_is_sound_as_it_comes() {
    let written = "# Mine\nContents = 'Spis'\n['{count} cards']\none = 'karta'\nfew = '{count} karty'\nmany = '{count} kart'\nother = '{count} karty'\n";
    let packet = book("pl", &[("pl", written)]);
    packet.write("site-assets/own.js", "say(\"Ahoy\");");
    packet.run(&["words", "--write"]).succeeds();
    let file = packet.read("templates/words/pl.toml");
    let blank = "\n\"{count} pages\" = { one = \"\", few = \"\", many = \"\", other = \"\" }\n";
    assert_holds(
        &file,
        &["# Mine\nContents = 'Spis'\n", "\n\"Ahoy\" = \"\"\n", blank, "few = '{count} karty'"],
    );
    assert_eq!(packet.run(&["check", "--strict"]).succeeds().stderr, "");
    assert_eq!(packet.run(&["words"]).succeeds().stdout, file);

    // Each shipped translation passes the checks that a packet's own must.
    for language in ["de", "fr", "es"] {
        let packet = book(language, &[]);
        let file = packet.run(&["words"]).succeeds().stdout.replace("\n# \"", "\n\"");
        packet.write(&format!("templates/words/{language}.toml"), file);
        assert_eq!(packet.run(&["check", "--strict"]).succeeds().stderr, "");
    }
}

#[test]
fn the_odds_of_a_whole_result_are_headed_in_the_books_language() {
    let packet = book("de", &[]);
    packet.write("data/rules/coin.rhai", "fn toss(input) { roll(\"coin\", \"d2\") }");
    packet.write("content/coin.md", "```{odds}\nrule: coin.toss\n```");
    packet.run(&["build"]).succeeds();
    assert_holds(&packet.read("dist/coin/index.html"), &[">Ergebnis</th>"]);
}

#[cfg(unix)]
#[test]
fn words_are_not_written_through_a_link_that_leaves_the_packet() {
    let (packet, elsewhere) = (book("de", &[("fr", "")]), Packet::new(&[("diary.txt", "Mine")]));
    let link = packet.path("templates/words/de.toml");
    std::os::unix::fs::symlink(elsewhere.path("diary.txt"), link).unwrap();
    packet.run(&["words", "--write"]).fails(&["outside the packet"]);
    assert_eq!(elsewhere.read("diary.txt"), "Mine");
}

#[test]
fn a_page_runs_in_the_direction_of_its_own_language() {
    let packet = book("he", &[("he", "")]);
    packet.write("content/b/two.md", "---\nlanguage: en\n---\n# Two");
    packet.run(&["build"]).succeeds();
    assert_holds(
        &packet.read("dist/index.html"),
        &["<html lang=\"he\" dir=\"rtl\">", "<bdi dir=\"ltr\">"],
    );
    assert_holds(&packet.read("dist/b/two/index.html"), &["<html lang=\"en\">"]);
    assert_holds(&packet.read("dist/print/index.html"), &["lang=\"en\" dir=\"ltr\""]);

    let packet = book("en", &[]);
    packet.write("content/b/two.md", "---\nlang: ar\n---\n`= 0 - 1`");
    packet.run(&["build"]).succeeds();
    assert_holds(&packet.read("dist/b/two/index.html"), &["dir=\"rtl\"", "<bdi dir=\"ltr\">"]);
    assert!(!packet.read("dist/index.html").contains("<bdi"));
}

#[test]
fn a_page_of_errata_is_in_the_books_language() {
    let packet = book("de", &[("de", "'New pages' = 'Neu dabei'")]);
    packet.run(&["build", "--out", "old"]).succeeds();
    packet.write("content/b/two.md", "# Zwei\n\nMehr.");
    packet.write("content/three.md", "# Drei");
    packet.run(&["build"]).succeeds();
    let page = packet.run(&["diff", "old", "dist", "--markdown"]).succeeds().stdout;
    assert_holds(&page, &["## Geänderter Wortlaut", "## Neu dabei"]);
    assert_holds(&packet.run(&["diff", "old", "dist"]).succeeds().stdout, &["NEW PAGES"]);
}
