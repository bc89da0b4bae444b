//! Expressions, examples, tables and the order that they run in.

use super::*;
use crate::fixture::assert_holds;

fn echo(id: &str, input: &str) -> String {
    format!("```{{example}}\nid: {id}\nrule: risk.echo\ninput: {input}\n```\n")
}

#[test]
fn an_expression_is_its_value_and_between_double_backticks_stays_code() {
    assert_eq!(
        rendered("`= 2 * 3` ``= 2 * 3`` `=2` `= run(\"risk.echo\", #{a: 1}).a`"),
        "<p>6 <code>= 2 * 3</code> <code>=2</code> 1</p>"
    );
}

#[test]
fn a_missing_name_or_field_is_an_error_never_an_empty_string() {
    let page = echo("zaku", "{hits: 4, none: null}")
        + "`= zaku.hist`\n`= zakku.hits`\n`= zaku`\n`= zaku.none`";
    refused(
        &page,
        &[
            "index.md:6:",
            "did you mean `hits`?",
            "index.md:7:",
            "did you mean `zaku`?",
            "index.md:8:",
            "gives a map",
            "index.md:9:",
            "gives nothing",
        ],
    );
}

#[test]
fn an_example_draws_its_dice_and_gives_its_result_to_the_prose() {
    let html = rendered(
        "Lost: `= fight.attacker_losses` of `= fight.input.attackers`.\n\n```{example}\nid: fight\nrule: risk.round\ninput: {attackers: 3, defenders: 2}\ndice: {attack: [6, 3, 2], defense: [5, 3]}\n```",
    );
    assert_holds(
        &html,
        &[
            "<p>Lost: 1 of 3.</p>",
            "id=\"fight\"",
            "aria-label=\"6 on a d6\"",
            "The defender loses 1.",
        ],
    );
    assert_eq!(html.matches("<svg class=\"die").count(), 5);
}

#[test]
fn too_few_spare_or_impossible_dice_are_errors_in_the_block() {
    for dice in ["[6]", "[6, 5, 4]", "[6, 7]"] {
        refused(
            &format!(
                "text\n\n```{{example}}\nrule: risk.round\ninput: {{attackers: 1, defenders: 1}}\ndice: {dice}\n```"
            ),
            &["index.md:6:"],
        );
    }
}

#[test]
fn an_error_in_a_script_points_at_it_and_at_the_block_that_called_it() {
    refused(
        "```{example}\nid: bad\nrule: risk.round\ninput: {}\n```",
        &["data/rules/risk.rhai:2:", "called by example `bad`", "index.md:3:7"],
    );
}

#[test]
fn unknown_keys_and_kinds_suggest_the_nearest_even_inside_a_quote() {
    refused(
        "> ```{example}\n> rule: risk.echo\n> inptu: {}\n> ```\n\n```{exampel}\n```",
        &["index.md:3:3", "did you mean `input`?", "index.md:6:4", "did you mean `example`?"],
    );
}

#[test]
fn blocks_run_in_the_order_that_they_depend_on_each_other_across_pages() {
    let first = "`= late.n`\n".to_owned()
        + (echo("late", "{n: '= early.n + 1'}") + echo("early", "{n: '= base.n * 2'}").as_str())
            .as_str();
    let packet = built(&[("a.md", &first), ("z.md", &echo("base", "{n: 5}\nexport: true")), RISK]);
    assert!(article(&packet, "a/").starts_with("<p>11</p>"));
    packet.edit("z.md", "export: true", "");
    packet.run(&["check"]).fails(&["`base`"]);
}

#[test]
fn a_cycle_is_one_error_that_lists_it() {
    let page = [echo("a", "= b"), echo("b", "= c"), echo("c", "= a"), echo("d", "= a")].concat()
        + "`= d.x`";
    assert_eq!(refused(&page, &["a → b → c → a"]).matches("error:").count(), 1);
}

#[test]
fn an_id_must_be_a_free_identifier() {
    refused(
        &[echo("a", "{}"), echo("a", "{}"), echo("two-words", "{}"), echo("data", "{}")].concat(),
        &["used twice", "can't be an id", "already means something"],
    );
}

#[test]
fn a_false_claim_fails_at_its_line() {
    let page = echo("a", "{n: 2}\nclaims:\n- a.n == 2\n- a.n > 2");
    assert_eq!(refused(&page, &["index.md:7:3", "no longer true"]).matches("error:").count(), 1);
}

#[test]
fn a_table_chooses_sorts_computes_and_links() {
    let table = "```{table}\nid: cheap\nrows: data.cards\nwhere: row.cost < 5\nsort: cost\ndescending: true\ncolumns:\n  Card: name\n  Double: = row.cost * 2\nlinks: [Card]\n```\n`= cheap[0].Double`";
    let packet = built(&[
        ("index.md", table),
        ("data/cards.csv", "name,cost\nAxe,2\nBow,4\nOrb,9"),
        ("axe.md", ""),
        ("bow.md", ""),
    ]);
    assert_eq!(words(&article(&packet, "")), "Card Double Bow 8 Axe 4 8");
    assert_holds(&article(&packet, ""), &["<a href=\"./bow/\">"]);
    packet.edit("index.md", "Card: name", "Card: nmae");
    packet.run(&["check"]).fails(&["index.md:8:9", "did you mean `name`?"]);
}

#[test]
fn a_table_keeps_the_order_of_its_data_file() {
    let packet = built(&[
        ("index.md", "```{table}\nrows: data.it.sizes\n```"),
        ("data/it.yaml", "sizes: {small: {z: 1, a: 2}, big: {z: 3, a: 4}}"),
    ]);
    assert_eq!(words(&article(&packet, "")), "Name Z A small 1 2 big 3 4");
}

#[test]
fn a_heading_keeps_its_dots_and_in_format_1_its_key_has_none() {
    for (format, key) in [(1, "Avg  harm"), (2, "Avg. harm")] {
        let table =
            format!("```{{table}}\nid: t\nrows: [{{Avg. harm: 3}}]\n```\n`= t[0][\"{key}\"] + 1`");
        let packet =
            built(&[("rulepress.toml", &format!("format = {format}")), ("index.md", &table)]);
        assert_eq!(words(&article(&packet, "")), "Avg. harm 3 4");
    }
}

#[test]
fn curly_quotes_in_an_expression_are_named() {
    Packet::new(&[("index.md", "`= plural(2, “coin”)`")]).run(&["check"]).fails(&["curly quotes"]);
}

#[test]
fn a_table_of_a_map_leads_with_its_keys() {
    assert_eq!(
        words(&rendered("```{table}\nrows: {light: {dice: 2}, heavy: {dice: 0, slow: true}}\n```")),
        "Name Dice Slow light 2 heavy 0 yes"
    );
}

#[test]
fn a_script_that_never_ends_fails_the_build_at_its_block() {
    let packet = Packet::new(&[
        ("index.md", "```{example}\nrule: bad.spin\n```"),
        ("data/rules/bad.rhai", "fn spin(input) { loop {} }"),
    ]);
    packet.run(&["check"]).fails(&["bad.rhai:1:", "index.md:2:7"]);
}
