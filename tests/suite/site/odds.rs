//! `{odds}`.

use super::*;
use crate::fixture::assert_holds;

fn odds(body: &str) -> String {
    format!("```{{odds}}\n{body}\n```\n")
}

#[test]
fn a_table_gives_exactly_at_least_at_most_and_the_mean() {
    let table = words(&rendered(&odds("roll: 2d2")));
    assert_eq!(
        table,
        "Result Exactly At least At most 2 25.0% 100% 25.0% 3 50.0% 75.0% 75.0% 4 25.0% 25.0% 100% Mean 3.00 Median 3 Spread 0.71 Exact odds"
    );
}

#[test]
fn what_is_merely_near_certain_is_never_shown_as_certain() {
    let table = words(&rendered(&odds("roll: 20d2")));
    assert_holds(&table, &["20 &lt;0.1% 100% &lt;0.1% 21 &lt;0.1% &gt;99.9%"]);
    assert!(!table.contains(" 0.0%") && !table.contains("100.0%"));
}

#[test]
fn a_chart_has_a_bar_an_outcome_a_description_and_its_table() {
    let html = rendered(&odds("roll: 2d6\nshow: chart"));
    assert_eq!(html.matches("<rect class=\"bar\"").count(), 11);
    assert_holds(
        &html,
        &[
            "role=\"img\"",
            "highest at 7: 16.7%",
            "<details><summary>The figures</summary>",
            "<table",
        ],
    );
}

/// One die beats one in 15 of 36 throws; two beat one in 125 of 216; one beats two in 55 of 216.
#[test]
fn two_varied_inputs_make_a_grid_that_expressions_can_read() {
    let body = "id: g\nrule: risk.round\nof: defender_losses\nvary: {attackers: 1..2, defenders: [1, 2]}\nmeasure: {at_least: 1}";
    let text = words(&rendered(&(odds(body) + "`= percent(g[\"2\"][\"1\"].at_least(1), 2)`")));
    assert_holds(&text, &["Attackers 1 2 1 41.7% 25.5% 2 57.9% 55.2%", "57.87%"]);
}

#[test]
fn one_varied_name_makes_a_series_for_each_value() {
    let html = rendered(&odds("roll: '{n}d2'\nvary: {n: [1, 2]}\nshow: chart"));
    assert_eq!(html.matches("<g class=\"series-").count(), 2);
    assert_holds(&words(&html), &["1 50.0% 0% 2 50.0% 25.0% 3 0% 50.0% 4 0% 25.0% Mean 1.50 3.00"]);
}

#[test]
fn faulty_odds_are_refused_at_their_line() {
    refused(&odds("roll: 2d6>=7"), &["index.md:2:7", "(2d6)>=7"]);
    refused(&odds("roll: 999999999d999999999"), &["index.md:2:7"]);
    refused(&odds("roll: d6\nrule: risk.round"), &["index.md:3:1", "can't go with `roll`"]);
    refused(&odds("roll: d6\nvary: {n: [1]}"), &["has no `{n}`"]);
    refused(&odds("roll: '{n}d6'\nvary: {n: 1..999999999999}"), &["more than 400 cases"]);
    refused(
        &odds("rule: risk.echo\ninput: {attackers: 3}\nvary: {atackers: [1]}"),
        &["did you mean `attackers`?"],
    );
    refused(&odds("roll: d6\nmeasure: meen"), &["did you mean `mean`?"]);
    refused(&odds("id: a\nroll: d6\nclaims: [a.mean > 3.5]"), &["index.md:4:10", "no longer true"]);
}

#[test]
fn a_forgotten_plus_is_not_a_drop_and_a_fudge_die_can_reroll_its_minus() {
    refused(&odds("roll: 2d6 d4"), &["`2d6+d4`"]);
    assert_eq!(rendered("`= odds(\"2dFr-1\").fraction(1)`"), "<p>1/2</p>");
}
