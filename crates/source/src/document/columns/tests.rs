use serde_json::json;

use super::*;
use crate::document::Excerpt;

fn read_as(
    format: Format,
    settings: &str,
    name: &str,
    text: &str,
) -> Result<Document, Vec<String>> {
    let settings = Document::toml(&Excerpt::whole(&Source::new("c.toml", settings))).unwrap();
    let any_roll = |_: &str| Ok(());
    let read = Reading::declared(format, &settings.root(), any_roll)
        .and_then(|reading| Document::data_file_with(&Source::new(name, text), &reading.into()));
    read.map_err(|problems| told(&problems))
}

fn read(settings: &str, name: &str, text: &str) -> Result<Document, Vec<String>> {
    read_as(Format::One, settings, name, text)
}

fn told(problems: &[Diagnostic]) -> Vec<String> {
    problems.iter().map(|it| format!("{} {}", it.span.as_ref().unwrap(), it.message)).collect()
}

#[track_caller]
fn column(said: &str, cells: &[&str]) -> Value {
    let rows: String = cells.iter().map(|cell| format!("a,\"{cell}\"\n")).collect();
    let file = read(&format!("columns.x = {said}"), "a.csv", &format!("name,x\n{rows}")).unwrap();
    file.root().items().map(|row| row.value["x"].clone()).collect()
}

#[test]
fn each_kind_of_column_has_its_values() {
    assert_eq!(column("'numbers'", &["1", "−2", "1,200"]), json!([1, -2, 1200]));
    assert_eq!(column("'numbers'", &["1,5", "3"]), json!([1.5, 3.0]));
    assert_eq!(column("'whole numbers'", &["3.00", "+1"]), json!([3, 1]));
    assert_eq!(
        column("'percentages'", &["5%", "12,5 %", "100%", "0"]),
        json!([0.05, 0.125, 1.0, 0.0])
    );
    assert_eq!(column("'fractions'", &["1/2", "1¼", "3"]), json!([0.5, 1.25, 3.0]));
    assert_eq!(column("'dice'", &["2d6", "3"]), json!(["2d6", "3"]));
    assert_eq!(column("'text'", &["1.10", "", "TRUE", "—"]), json!(["1.10", "", "TRUE", "—"]));
    assert_eq!(column("'lists'", &["a, b; c", "", "4"]), json!([["a", "b", "c"], [], ["4"]]));
    assert_eq!(column("'lists of numbers'", &["1,2", "4"]), json!([[1, 2], [4]]));
    assert_eq!(column("{holds = 'lists', separator = '/'}", &["a, b/c"]), json!([["a, b", "c"]]));
    let said = "{holds = 'numbers', blank = 0, dash = 'nothing', means = {'n/a' = -1}}";
    assert_eq!(column(said, &["", "—", "-", "N/A", "2"]), json!([0, null, null, -1, 2]));
}

#[test]
fn a_cell_that_does_not_fit_is_an_error_at_the_cell() {
    let said = "[columns]\ncost = 'numbers'\ncrit = 'percentages'\nqty = 'whole numbers'";
    let text = "name,cost,crit,qty\nA,,5%,1\nB,—,5,1.5\nC,1/2,1%,2";
    assert_eq!(
        read(said, "a.csv", text).unwrap_err(),
        [
            "a.csv:2:3 `cost` holds numbers, but this cell is blank",
            "a.csv:3:3 `cost` holds numbers, but this cell is a dash",
            "a.csv:4:3 `cost` holds numbers, but this cell is `1/2`",
            "a.csv:3:5 `crit` holds percentages, but this cell is `5`",
            "a.csv:3:7 `qty` holds whole numbers, but this cell is `1.5`",
        ]
    );
}

#[test]
fn a_setting_that_can_have_no_effect_is_an_error_at_the_setting() {
    for (said, name, text, message) in [
        ("columns.cots = 'numbers'", "a.csv", "cost\n1", "has no column `cots`"),
        ("columns.a = 'numbrs'", "a.csv", "a\n1", "can't be `numbrs`"),
        ("columns.a = {holds = 'numbers', blank = 'x'}", "a.csv", "a\n1", "can't mean \"x\""),
        ("blank = 0", "a.csv", "a\n1", "applies to no column"),
        ("totals_row = true", "a.json", "[]", "is for a spreadsheet"),
        ("columns.a = 'numbers'", "a.json", "{\"a\": 1}", "has no rows"),
    ] {
        let told = read(said, name, text).unwrap_err().concat();
        assert!(told.starts_with("c.toml:1:") && told.contains(message), "{told}");
    }
}

#[test]
fn rows_in_any_syntax_follow_their_columns() {
    let said = "blank = 0\n[columns]\ncrit = 'percentages'\ncode = 'text'";
    let rows = json!([{"crit": 0.05, "code": "1.10"}, {"crit": 0.0, "code": "b"}]);
    let value = |name, text| read(said, name, text).unwrap().value().clone();
    assert_eq!(
        value("a.json", r#"[{"crit": "5%", "code": 1.10}, {"crit": null, "code": "b"}]"#),
        rows
    );
    assert_eq!(value("a.yaml", "- {crit: 5%, code: 1.10}\n- code: b"), rows);
    assert_eq!(value("a.toml", "[[it]]\ncrit = '5%'\ncode = 1.10\n[[it]]\ncode = 'b'")["it"], rows);
    assert_eq!(value("a.yaml", "a: &a {crit: 5%, code: 1.10}\nb: *a")["b"]["crit"], 0.05);
}

#[test]
fn under_format_2_a_column_with_decimals_is_decimal_throughout() {
    let text = "weight,cost\n1.5,2\n3.0,4.00\n7,1";
    let value = |format, name, text| read_as(format, "", name, text).unwrap().value().clone();
    assert_eq!(value(Format::One, "a.csv", text)[1], json!({"weight": 3, "cost": 4}));
    assert_eq!(value(Format::Two, "a.csv", text)[1], json!({"weight": 3.0, "cost": 4}));
    let nested = value(Format::Two, "a.yaml", "gear: [{w: 1.5}, {w: 3}]");
    assert_eq!(nested, json!({"gear": [{"w": 1.5}, {"w": 3.0}]}));
}

#[test]
fn rows_of_units_and_totals_are_left_out_when_declared_and_reported_when_not() {
    let text = "name,kg\n,(kg)\nA,1\nB,2\n,3";
    let entries = json!([{"name": "A", "kg": 1}, {"name": "B", "kg": 2}]);
    assert_eq!(
        *read("units_row = true\ntotals_row = true", "a.csv", text).unwrap().value(),
        entries
    );
    let labelled = read("totals_row = 'Summe'", "a.csv", "name,kg\nA,1\nSumme,1\nB,2\nsumme:,2");
    assert_eq!(*labelled.unwrap().value(), entries);
    let advice = |said, text| told(&read(said, "a.csv", text).unwrap().advice);
    assert_eq!(
        advice("", text),
        [
            "a.csv:2:1 this row seems to give units, and would be read as one more entry",
            "a.csv:5:1 this row seems to give totals, and would be read as one more entry",
        ]
    );
    assert!(advice("units_row = false\ntotals_row = false", text).is_empty());
    assert!(advice("", "name,cost\nA,X\nB,1\nC,2\nD,3").is_empty());
    for said in ["units_row = true", "totals_row = true"] {
        let told = read(said, "a.csv", "name,kg\nA,1\nB,2\nC,5").unwrap_err().concat();
        assert!(told.contains("seems to be an entry"), "{told}");
    }
}

#[test]
fn a_comma_between_commas_is_doubted_until_something_settles_it() {
    let advice = |said, text| told(&read(said, "a.csv", text).unwrap().advice);
    let text = "name,levels\nA,\"1,2\"\nB,4";
    assert_eq!(
        advice("", text),
        ["a.csv:2:3 `1,2` is read as the number 1.2, but it may be a list"]
    );
    for (said, text) in [
        ("columns.levels = 'numbers'", text),
        ("decimal_mark = ','", text),
        ("", "name;levels\nA;1,2"),
        ("", "name,kg\nA,\"1,2\"\nB,\"0,05\""),
        ("", "name,gold\nA,\"1,200\""),
    ] {
        assert!(advice(said, text).is_empty(), "{text}");
    }
    assert_eq!(read("decimal_mark = ','", "a.csv", "a;b\n1.200;1").unwrap().value()[0]["a"], 1200);
}

#[test]
fn an_edit_is_written_as_its_column_is() {
    let said = "units_row = true\nblank = 0\n[columns]\ncrit = 'percentages'\ncost = 'fractions'\n\
                kg = 'numbers'\ntags = 'lists'";
    let file =
        read(said, "a.csv", "tags;crit;cost;kg\n;;gp;kg\na, b;2,5%;1/2;1,5\nc;5%;2").unwrap();
    let edited = |file: &Document, path: &str, json: &str| {
        let edited = file.edited(&[(path.split('.').map(Into::into).collect(), Some(json.into()))]);
        edited.ok().map(|it| it.source().unwrap().text.lines().rev().nth(1).unwrap().to_owned())
    };
    assert_eq!(edited(&file, "0.crit", "0.075").unwrap(), "a, b;7,5%;1/2;1,5");
    assert_eq!(edited(&file, "0.cost", "0.75").unwrap(), "a, b;2,5%;3/4;1,5");
    assert_eq!(edited(&file, "0.kg", "2.0").unwrap(), "a, b;2,5%;1/2;2");
    assert_eq!([edited(&file, "0.tags.0", "\"z\""), edited(&file, "1.kg", "1")], [None, None]);
    let file = read("columns.crit = 'percentages'", "a.json", "[\n{\"crit\": \"5%\"}\n]").unwrap();
    assert_eq!(edited(&file, "0.crit", "0.07").unwrap(), "{\"crit\": \"7%\"}");
}
