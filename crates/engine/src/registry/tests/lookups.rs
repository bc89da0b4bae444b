//! Reading `data` without copying it, `??` and `given`.

use super::*;

fn with_cards(cards: Value, script: &str) -> Registry {
    let data = Data::from([("cards".into(), cards.into())]);
    Registry::new(data, &[("t".into(), Source::new("t.rhai", script))], None).0
}

fn value(engine: &Registry, text: &str) -> Result<Value, String> {
    engine.evaluate(text, None, &Bindings::default()).map_err(|problem| problem.message.clone())
}

#[test]
fn a_look_up_gives_what_rhai_gives_on_a_copy() {
    let cards = json!([
        {"id": "axe", "set": "a", "cost": 1, "tags": ["x", "y"], "stats": {"hp": 4}},
        {"id": "bow", "set": "b", "cost": 3, "tags": [], "stats": {"hp": 2}, "note": null},
        {"id": 7, "set": "a", "cost": 3, "tags": ["y"], "stats": {}, "note": "old"},
    ]);
    let engine = with_cards(cards, "");
    let links = r#"
        @[0].id; @[-1].id; @[3]; @[-4]; @["id"]; @.len; @.len(); len(@); @.is_empty(); @.nothing
        @[0].tags[1]; @[0].id[1]; @[0].id.len(); @[0]["stats"].hp; @[1].note?.x ?? 1; @[0].hp
        @[0].keys(); @[0].len(); "hp" in @[0].stats; "x" in @[0].tags; "z" !in @[0]; @[0].values()
        @.row("bow"); @.row("7").cost; @.row(7).cost; @.row("cat"); @.row("cost", 3).id
        row(@, "axe").cost; @.row("note", "old"); @.row("axe").tags.pop(); @.row("nope", 1)
        @.rows("set", "a").column("id"); @.rows("set", "z"); @.rows("note", "old"); @.rows("st", 1)
        @.rows("set", "a")[1].id; @.rows("set", "a").row("cost", 3).id; @.column("cost").sum()
        @.column("note"); @.column("id").pop(); @.filter(|c| c.set == "a").len()
        @.filter(|c| 3 == c.cost && c.set != "a"); @.filter(|c| c.set == me.set).map(|c| c.id)
        @.filter(|c| c.cost == 3.0).len(); @.filter(|c| c.note == "old"); @.filter(|c, n| n > 0)
        @.filter(|c| c.set == "a" || c.cost == 3).len(); @.filter(|c| c.set == c.set).len()
        @.filter(|c| c.cost > 1).filter(|c| c.set == "a")[0].id; @.filter(|c| c.len() > 5).len()
        @.find(|c| c.cost == 3).id; @.find(|c| c.cost == 9) ?? 0; @.some(|c| c.set == "b")
        @.all(|c| c.set == "a"); @.all(|c| c.cost > 0); @.map(|c| c.stats.hp ?? 0)
        @.map(|c| c.tags.map(|tag| c.set + tag)); @.reduce(|all, c| all + c.cost, 0)
        @[@[0].cost].id; @[[2, 1][0]].id; @.filter(|c| c.set == me.nope)"#;
    for text in links.lines().flat_map(|line| line.split("; ")).skip(1) {
        let with = |cards| {
            let text = text.replace('@', cards);
            value(&engine, &format!("let me = data.cards[2]; let copy = data.cards; {text}"))
        };
        assert_eq!(with("data.cards"), with("copy"), "{text}");
    }
    assert_eq!(
        value(&engine, r#"data.cards.rows("set", "a").column("id")"#),
        Ok(json!(["axe", 7]))
    );
    assert_eq!(
        value(&engine, r#"data.cards.rows("st", 1)"#),
        Err("a row has no field `st`".into())
    );
}

#[test]
fn a_whole_number_finds_its_rows_with_or_without_a_point() {
    let weights = [json!(1.5), json!(3.0), json!(3), json!("3"), json!(30)];
    let cards = weights.iter().zip(0..).map(|(kg, id)| json!({"id": id, "kg": kg}));
    let engine = with_cards(cards.collect(), "");
    for cards in ["data.cards", "copy"] {
        let found = |links| value(&engine, &format!("let copy = data.cards; {cards}{links}"));
        assert_eq!(found(r#".rows("kg", 3).column("id")"#), Ok(json!([1, 2, 3])));
        assert_eq!(found(r#".rows("kg", 30.0).column("id")"#), Ok(json!([4])));
        assert_eq!(found(r#".row("kg", 3).id"#), Ok(json!(1)));
        assert_eq!(found(r#".rows("kg", 1).len()"#), Ok(json!(0)));
    }
}

/// Each would take some 25 million rows' worth of steps if it went through the list.
#[test]
fn a_look_up_for_each_row_costs_nothing_for_the_other_rows() {
    let cards = (0..5000).map(|id| json!({"id": id, "set": format!("s{}", id / 2)}));
    let engine = with_cards(cards.collect(), "");
    for (each, total) in [
        ("data.cards.row(card.id).id", 4999 * 2500),
        ("row(data.cards, card.id).id", 4999 * 2500),
        (r#"data.cards.rows("set", card.set).len()"#, 10_000),
        ("data.cards.filter(|it| it.set == card.set && it.id != card.id).len()", 5000),
        ("data.cards.find(|it| it.id == card.id).id", 4999 * 2500),
    ] {
        let text = format!("data.cards.map(|card| {each}).sum()");
        assert_eq!(value(&engine, &text), Ok(json!(total)), "{each}");
    }
}

#[test]
fn a_file_may_hold_more_than_a_script_can_build() {
    let engine = with_cards((0..200_001).collect(), "");
    let text = "let all = data.cards; for n in data.cards {} all[-1] + data.cards.len()";
    assert_eq!(value(&engine, text), Ok(json!(400_001)));
}

#[test]
fn a_fallback_stands_for_a_missing_field_and_for_nothing_else() {
    let script = r#"fn armor(unit) { unit.stats.armor ?? unit["armor"] ?? 0 }
                    fn inner(unit) { unit.list[unit.place] ?? 0 }"#;
    let engine = with_cards(json!({"gale": {"name": "Gale"}}), script);
    for (text, found) in [
        (r#"data.cards.gale.note ?? "none""#, Ok(json!("none"))),
        (r#"data.cards.gale.name ?? "none""#, Ok(json!("Gale"))),
        ("data.cards.calm.cost ?? data.extras ?? 2", Ok(json!(2))),
        ("let card = data.cards.gale; card.cost ?? 1", Ok(json!(1))),
        (r#"[run("t.armor", #{}), run("t.armor", #{armor: 2})]"#, Ok(json!([0, 2]))),
        ("data.crads.gale ?? 0", Err("there is no field `crads`")),
        ("data.cards.gale.cost ?? data.cards.gale.price", Err("there is no field `price`")),
        (r#"run("t.inner", #{list: [1]})"#, Err("there is no field `place`")),
        ("[#{}].map(|it| it.cost)[0] ?? 0", Err("there is no field `cost`")),
    ] {
        assert_eq!(value(&engine, text), found.map_err(String::from), "{text}");
    }
}

#[test]
fn given_words_stand_while_their_condition_holds() {
    let engine = engine("");
    assert_eq!(value(&engine, r#"given(data.game.limit == 2, "a pair")"#), Ok(json!("a pair")));
    assert_eq!(
        value(&engine, r#"given(data.game.limit == 3, "a trio")"#),
        Err("the words \"a trio\" are no longer true".into())
    );
}
