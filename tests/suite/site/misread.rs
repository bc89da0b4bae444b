//! What may be cut or misread: advice in a packet of format 1, and a failure under format 2.

use super::*;
use crate::fixture::assert_holds;

/// Gives the words of the page as format 1 builds it.
#[track_caller]
fn doubted(files: &[(&str, &str)], told: &[&str]) -> String {
    let packet = Packet::new(files);
    let advised = packet.run(&["build", "--strict"]).exits(0, told);
    assert_holds(&advised.stderr, &["advice"]);
    packet.write("rulepress.toml", "format = 2");
    packet.run(&["check", "--strict"]).fails(told);
    words(&article(&packet, ""))
}

#[track_caller]
fn trusted(files: &[(&str, &str)]) -> String {
    words(&article(&built(&[files, &[("rulepress.toml", "format = 2")]].concat()), ""))
}

#[test]
fn a_value_that_yaml_cuts_is_reported_in_blocks_data_and_front_matter() {
    let text =
        "---\ntitle: Room #1\n---\n> ```{example}\n> rule: risk.echo\n> input: = #{n: 5}\n> ```";
    doubted(
        &[("index.md", text), ("data/loot.yaml", "name: Loot table #2"), RISK],
        &["index.md:2:13", "index.md:6:12", "data/loot.yaml:1:18", "`'= #{n: 5}'`"],
    );
}

#[test]
fn a_list_that_is_read_as_a_decimal_is_reported() {
    let spells = ("data/spells.csv", "name,levels\nSpark,\"1,2\"\nGlow,4");
    let files = [("index.md", "`= data.spells[0].levels`"), spells];
    assert_eq!(doubted(&files, &["data/spells.csv:2:7", "levels = \"lists of numbers\""]), "1.2");
}

#[test]
fn any_text_from_a_column_of_numbers_is_reported_when_it_is_added() {
    let total = ("index.md", "`= data.gear.reduce(|all, it| all + it.armor, 0)`");
    let table = ("index.md", "```{table}\nrows: data.gear\ncolumns: {A: = row.armor + 1}\n```");
    for cell in ["(1)", "1-", "X"] {
        let gear = ("data/gear.csv", &*format!("name,armor\nAxe,1\nBow,2\nCap,{cell}"));
        doubted(&[total, gear], &["data/gear.csv:4:5"]);
        doubted(&[table, gear], &["data/gear.csv:4:5"]);
        let words = "`= data.gear[0].name + 2` `= \"X\" + 2`";
        assert_eq!(trusted(&[("index.md", words), gear]), "Axe2 X2");
    }
}

#[test]
fn a_sheet_with_nothing_in_it_is_reported() {
    let count = ("index.md", "`= data.gear.len()`");
    assert_eq!(doubted(&[count, ("data/gear.csv", "")], &["this sheet is empty"]), "0");
    assert_eq!(trusted(&[count, ("data/gear.csv", "name,cost\n")]), "0");
}

#[test]
fn a_cell_past_the_last_heading_is_reported() {
    let table = |row: &str| format!("| Gear | Cost |\n|---|---|\n{row}\n");
    let rope = ("Rope.md", "Ten paces.");
    doubted(
        &[("index.md", &table("| [[Rope|more]] | 7 |")), rope],
        &["`7` is left out", "index.md:3:19"],
    );
    doubted(&[("index.md", "> a | b\n> -|-\n> 1 | 2 | 3 | 4")], &["`3 | 4` is left out"]);
    let sound =
        "| [[Rope\\|more]] | 7 |\n| a |\n| b | 1 | |\nc | 2\n| d | 3 | <!-- e -->\n| f | \\| |";
    assert_eq!(trusted(&[("index.md", &table(sound)), rope]), "Gear Cost more 7 a b 1 c 2 d 3 f |");
}

#[test]
fn d66_keeps_its_sides_and_is_told_of_the_tabletop_die() {
    let block = |roll: &str| format!("```{{odds}}\nroll: {roll}\n```");
    let told = ["`d66` is one die with 66 sides", "write `dd66`"];
    let shown = doubted(&[("index.md", &block("d66"))], &[told[0], told[1], "index.md:2:7"]);
    assert_holds(&shown, &["Mean 33.50"]);
    doubted(&[("index.md", "\n`= odds(\"D66\").mean`")], &[told[0], "index.md:2:"]);
    let rule = ("data/rules/a.rhai", "fn it(input) {\n roll(\"event\", \"d66\") }");
    for text in ["`= odds(\"a.it\", #{}).mean`", "```{example}\nrule: a.it\nseed: 1\n```"] {
        doubted(&[("index.md", text), rule], &[told[0], "data/rules/a.rhai:2:"]);
    }
    Packet::new(&[]).run(&["odds", "d66"]).exits(0, &told);
    assert_holds(&trusted(&[("index.md", &block("dd66"))]), &["Mean 38.50"]);
    assert_holds(&trusted(&[("index.md", &block("d(66)"))]), &["Mean 33.50"]);
}

#[test]
fn digit_dice_are_given_and_drawn_one_by_one() {
    let rule = ("data/rules/a.rhai", "fn it(input) { roll(\"event\", \"dd66\") }");
    let packet = built(&[("index.md", "```{example}\nrule: a.it\ndice: [3, 5]\n```"), rule]);
    assert_holds(&article(&packet, ""), &["\"3 on a d6\"", "\"5 on a d6\""]);
    assert_eq!(packet.run(&["run", "a.it", "--dice", "3,5", "--json"]).json()["result"], 35);
    packet.run(&["run", "a.it", "--dice", "35"]).fails(&["each digit as a face of its own"]);
    for roll in ["2dd66", "dd6", "dd60", "dd"] {
        packet.run(&["odds", roll]).fails(&["`dd` takes 2 to 6 digits"]);
    }
}

#[test]
fn a_keep_written_before_an_explosion_or_a_reroll_is_reported() {
    for (written, meant) in
        [("2d6k1!", "2d6!k1"), ("1+4d6dl1r1", "4d6r1dl1"), ("5d10k3>=8!!", "5d10!!k3>=8")]
    {
        let block = |roll| format!("```{{odds}}\nroll: \"{roll}\"\nmeasure: mean\n```");
        doubted(
            &[("index.md", &block(written))],
            &["keep or drop first", &format!("write `{meant}`")],
        );
        trusted(&[("index.md", &block(meant))]);
    }
}

#[test]
fn a_picture_that_a_figure_names_must_be_there() {
    let svg =
        "<svg><image href=\"{{ root }}art/{{ input.art }}.png\"/><image href=\"data:,\"/></svg>";
    let figure = |art: &str| format!("```{{figure}}\ndraw: card.svg\ninput: {{art: {art}}}\n```");
    let (template, art) = (("templates/card.svg", svg), ("art/goblin.png", "picture"));
    for slip in ["gobiln", "Goblin"] {
        let told =
            [&format!("`art/{slip}.png`, which isn't there"), "index.md:2:7", "art/goblin.png`?"];
        doubted(&[("index.md", &figure(slip)), template, art], &told);
    }
    trusted(&[("index.md", &figure("goblin")), ("deep/er.md", &figure("goblin")), template, art]);
    let rootless = ("templates/card.svg", "<svg><image xlink:href='art/goblin.png'/></svg>");
    doubted(
        &[("index.md", ""), ("a.md", &figure("x")), rootless, art],
        &["`{{ root }}art/goblin.png`"],
    );
}

const OUTCOMES: (&str, &str) = (
    "data/rules/f.rhai",
    r#"fn tenths(input) { 0.1 * roll("a", "d3") + 0.1 * roll("b", "d3") + 0.1 * roll("c", "d3") }
       fn mixed(input) { let die = roll("a", "d6"); if die <= 2 { "miss" } else { die } }
       fn tier(input) { if roll("a", "d6") > 6 { "hits" } else { ["hit", "tier 1"][roll("b", "d2") - 1] } }"#,
);

#[test]
fn words_are_not_at_least_a_number_and_equal_decimals_are_one_outcome() {
    // Three d3 total 6 in 7 ways of 27, and have the 7 totals from 3 to 9.
    let text = r#"`= odds("f.tenths", #{}).fraction(0.6)` `= odds("f.tenths", #{}).values.len()`
`= odds("f.mixed", #{}).fraction_at_least(5)` `= odds("f.mixed", #{}).fraction_at_most(5)`"#;
    assert_eq!(trusted(&[("index.md", text), OUTCOMES]), "7/27 7 1/3 1/2");
    let odds = Packet::new(&[OUTCOMES]).run(&["odds", "--rule", "f.mixed", "--json"]).json();
    assert_eq!(odds["outcomes"][3]["at_least"], 1.0 / 6.0);
}

#[test]
fn a_doubtful_question_about_text_outcomes_is_reported() {
    for (asked, told) in [
        ("exactly(\"mis\")", "did you mean `miss`?"),
        ("exactly(\"Miss\")", "did you mean `miss`?"),
        ("exactly(\"5\")", "without quotes"),
        ("at_least(\"miss\")", "have no order"),
        ("max", "have no order"),
    ] {
        let text = format!("\n`= odds(\"f.mixed\", #{{}}).{asked}`");
        doubted(&[("index.md", &text), OUTCOMES], &[told, "index.md:2:"]);
    }
    let impossible = ["hits", "tier 2", "fumble"]
        .map(|it| format!("`= odds(\"f.tier\", #{{}}).exactly(\"{it}\")`"));
    assert_eq!(trusted(&[("index.md", &impossible.join(" ")), OUTCOMES]), "0 0 0");
}

#[test]
fn headings_that_are_repeated_further_down_are_reported() {
    let gear = ("data/gear.csv", "name,cost\nAxe,3\n\nname,cost\nCap,1\n");
    doubted(&[("index.md", ""), gear], &["data/gear.csv:4:1", "repeats the headings"]);
    assert_eq!(trusted(&[("index.md", "`= data.a.len()`"), ("data/a.csv", "word\nword\n")]), "1");
}

#[test]
fn settings_that_notepad_has_renamed_are_not_passed_over_in_silence() {
    let packet = Packet::new(&[("index.md", ""), ("rulepress.toml.txt", "title = 'Ferry'")]);
    packet.run(&["check", "--strict"]).exits(0, &["advice: `rulepress.toml.txt` is not read"]);
    packet.write("rulepress.toml", "");
    assert_eq!(packet.run(&["check"]).succeeds().stderr, "");
}

#[test]
fn a_cards_initial_keeps_an_accent_that_was_saved_apart() {
    let deck = ("rulepress.toml", "[[decks]]\nid = 'a'\nrows = 'data.a'");
    let packet = built(&[deck, ("index.md", ""), ("data/a.csv", "name\nE\u{301}pine\n")]);
    assert_holds(&page(&packet, "decks/a/"), &[">\u{c9}</div>"]);
}
