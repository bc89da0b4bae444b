//! Random tables: which are found, what is reported, and rules that roll on them.

use serde_json::{Value, json};

use super::{article, built, words};
use crate::fixture::{Packet, assert_holds};

const FORMAT_2: (&str, &str) = ("rulepress.toml", "format = 2\n");
const ROAD: &str = "# Travel\n\n## Road {#road}\n\n| d6 | Met | Days lost |\n|-|-|-|\n\
    | 1–3 | Wind | 0 |\n| 4-5 | **2d4** pilgrims | 1 |\n| 6 | [[Loot#Salvage\\|A wreck]] | 2 |\n";
const LOOT: &str = "# Loot\n\n## Salvage\n\n| 2d6 | Find |\n|-|-|\n\
    | 6 or less | Rope |\n| 7-10 | Coins |\n| 11+ | Chart |\n^sea-salvage\n";
const TRAVEL: &str = r#"
fn day(input) {
    let met = roll_on("road", data.page_tables.road);
    let people = 0;
    for dice in dice_in(met.met) { people += roll("people", dice); }
    let find = "Nothing";
    for name in met.next { find = roll_on(name, data.page_tables[name]).find; }
    #{people: people, find: find, lost: met.days_lost}
}
fn lost(input) { roll_on("road", data.page_tables.road).days_lost }
fn on(input) { roll_on("it", input.rows, input.how ?? #{}).name }
"#;

fn travel() -> Packet {
    Packet::new(&[("travel.md", ROAD), ("loot.md", LOOT), ("data/rules/travel.rhai", TRAVEL)])
}

/// Each table of a built page, as its roll and its ranges.
fn tables_in(html: &str) -> Vec<String> {
    let attributes = html.split(" data-rolls=\"").skip(1).filter_map(|it| it.split('"').next());
    let mut tables: Vec<String> = Vec::new();
    for attribute in attributes {
        let parts: Vec<Value> = serde_json::from_str(&attribute.replace("&quot;", "\"")).unwrap();
        for part in parts {
            if part["continues"] == false {
                tables.push(format!("{}:", part["roll"].as_str().unwrap()));
            }
            for row in part["rows"].as_array().unwrap() {
                *tables.last_mut().unwrap() += &format!(" {}", row[0].as_str().unwrap());
            }
        }
    }
    tables
}

fn found_in_page(html: &str) -> Value {
    let script = html.split_once("id=\"rp:rolling\">").map(|it| it.1.split("</script>").next());
    script.map_or(Value::Null, |json| serde_json::from_str(json.unwrap()).unwrap())
}

/// Each outcome with its fraction.
fn odds(packet: &Packet, arguments: &[&str]) -> String {
    let odds = packet.run(&[&["odds", "--json", "--rule"], arguments].concat()).json();
    let outcomes = odds["outcomes"].as_array().unwrap().iter();
    let told: Vec<_> = outcomes.map(|it| format!("{} {}", it["value"], it["fraction"])).collect();
    told.join(", ").replace('"', "")
}

#[test]
fn tables_are_found_as_books_lay_them_out() {
    // A `;` ends a row, and a blank line a table.
    let cases: [(&str, &[&str]); 21] = [
        ("**D%**|A;01–95|a;96-00|b;|", &["d100: 1–95 96–100"]),
        ("Roll (W6)|A|B;1, 2|a|1;3 oder mehr|b|2", &["d6: 1, 2 3+"]),
        ("d66|A;11-36|a;41-66|b", &["dd66: 11–36 41–66"]),
        ("|;**d4**|A;1-2|a;3-4|b", &["d4: 1–2 3–4"]),
        ("d4|A|d4|A;1|a|3|c;2|b|4|d", &["d4: 1 2 3 4"]),
        ("d4|A||;1|a|2|b;3|c|4|d", &["d4: 1 3 2 4"]),
        ("|||;1|a|3|c;2|b|4|d", &["d4: 1 2 3 4"]),
        ("d2|A|d4|B;1|a|1-3|c;2|b|4|d", &["d2: 1 2", "d4: 1–3 4"]),
        ("d4|A;1|a;2|b;d4|A;3|c;4|d;d2|B;1|e;2|f", &["d4: 1 2 3 4", "d2: 1 2"]),
        ("d4|A;1|a;2|b\n\nd4|A;3|c;4|d\n\nd4|A;1|a;2-4|b", &["d4: 1 2 3 4", "d4: 1 2–4"]),
        ("d2|A;By day|;1|a;2|b;By night|;1|c;2|d", &["d2: 1 2", "d2: 1 2"]),
        ("d6 + Luck|A;3-5|a;6-9|b", &["d6: 3–5 6–9"]),
        ("d6|A;1-`= 1 + 1`|a;`= 3`+|b", &["d6: 1–2 3+"]),
        ("d6|1-2|3|4-6;Sky|a|b|c", &["d6: 1–2 3 4–6"]),
        ("||;2|3-11|12;a|b|c", &["2d6: 2 3–11 12"]),
        ("|;Roll|A;1-3|a;4|b", &["d4: 1–3 4"]),
        ("|1|2|3|4;Spells|a|b|c|d", &[]),
        ("Hit dice (d8)|A;1|a;2|b;3|c", &[]),
        ("Level|d6|B;1|1|a;2|1|b", &[]),
        ("d6|d6|A;1|1|a;1|2|b", &[]),
        ("Die|Weapon;d4|Knife;d6|Club", &[]),
    ];
    let packet = Packet::new(&[FORMAT_2]);
    for (number, (written, _)) in cases.iter().enumerate() {
        let table = |rows: &str| {
            let (head, body) = rows.split_once(';').unwrap();
            let rule = "-|".repeat(head.split('|').count());
            format!("|{head}|\n|{rule}\n|{}|\n\n", body.replace(';', "|\n|"))
        };
        packet.write(&format!("{number}.md"), written.split("\n\n").map(table).collect::<String>());
    }
    packet.run(&["build", "--strict"]).succeeds();
    for (number, (written, tables)) in cases.iter().enumerate() {
        assert_eq!(
            tables_in(&packet.read(&format!("dist/{number}/index.html"))),
            *tables,
            "{written}"
        );
    }
}

#[test]
fn gaps_and_overlaps_are_advice_until_format_2() {
    let page = "|d66|A|\n|-|-|\n|11-15|a|\n|23-65|b|\n\n|d8|B|\n|-|-|\n|1-4|a|\n|4-8|b|\n\n\
                |d6|C|\n|-|-|\n|1-2|a|\n|5-3|b|\n|6|c|\n";
    let told = [
        "this `d66` table has no row for 16–22 or 66",
        "a.md:1:2",
        "two rows of this table are for 4",
        "a.md:9:2",
        "`5-3` is not a range",
    ];
    let packet = Packet::new(&[("a.md", page)]);
    packet.run(&["check", "--strict"]).exits(0, &told);
    packet.write(FORMAT_2.0, FORMAT_2.1);
    packet.run(&["check", "--strict"]).fails(&told);
}

#[test]
fn a_rule_rolls_on_a_table_in_a_page() {
    let packet = travel();
    let run = |dice| packet.run(&["run", "travel.day", "--dice", dice, "--json"]).json();
    assert_eq!(run("4,3,2")["result"], json!({"people": 5, "find": "Nothing", "lost": 1}));
    assert_eq!(run("6,5,6")["result"], json!({"people": 0, "find": "Chart", "lost": 2}));
    // One time in six, and then 3, 18 and 15 times in 36.
    assert_eq!(
        odds(&packet, &["travel.day", "--of", "find"]),
        "Chart 1/72, Coins 1/12, Nothing 5/6, Rope 5/72"
    );
}

#[test]
fn a_rule_rolls_by_ranges_by_weights_or_evenly() {
    let packet = travel();
    let input = |field: &str, cells: [Value; 3], how: Value| {
        let rows =
            ["a", "b", "c"].iter().zip(cells).map(|(name, it)| json!({"name": name, field: it}));
        json!({"rows": rows.collect::<Value>(), "how": how}).to_string()
    };
    let ranges = || [json!("1-3"), json!("4, 5"), json!(6)];
    let weights = || [json!(0.5), json!(0), json!(1.5)];
    for (input, chances) in [
        (input("d6", ranges(), json!({})), "a 1/2, b 1/3, c 1/6"),
        (input("d6", ranges(), json!({"modifier": 2})), "a 1/6, b 1/3, c 1/2"),
        (input("d6", ranges(), json!({"dice": "2d6kh1"})), "a 1/4, b 4/9, c 11/36"),
        (input("on", ranges(), json!({"range": "on", "dice": "d6"})), "a 1/2, b 1/3, c 1/6"),
        (input("weight", weights(), json!({"weight": "weight"})), "a 1/4, c 3/4"),
        (input("weight", weights(), json!({"weight": false})), "a 1/3, b 1/3, c 1/3"),
        (input("cost", weights(), json!({})), "a 1/3, b 1/3, c 1/3"),
    ] {
        assert_eq!(odds(&packet, &["travel.on", "--input", &input]), chances, "{input}");
    }
    for (input, told) in [
        (input("d8", ranges(), json!({})), "no row for 7"),
        (input("d6", [json!("1-4"), json!("4-5"), json!(6)], json!({})), "more than one row for 4"),
        (input("d6", weights(), json!({})), "`0.5`, the `d6` of row 1, is not a range"),
        (input("weight", weights(), json!({})), "may or may not say how likely"),
        (input("Mood (d6)", ranges(), json!({})), "may or may not say how likely"),
        (input("Range", ranges(), json!({})), "may or may not say how likely"),
        (json!({"rows": [{"d2": "1-2", "d4": "1-4"}]}).to_string(), "for both `d2` and `d4`"),
        (input("w", ranges(), json!({"weight": "w"})), "is not a weight"),
        (input("w", weights(), json!({"wieght": "w"})), "did you mean `weight`?"),
        (json!({"rows": []}).to_string(), "no rows"),
    ] {
        packet.run(&["odds", "--rule", "travel.on", "--input", &input]).fails(&[told]);
    }
}

#[test]
fn chances_are_those_of_the_dice_that_are_rolled() {
    let table = "```{table}\nrows: [{n: 1-3, is: a}, {n: 4-6, is: b}, {n: 7+, is: c}]\n\
                 roll: {range: n, dice: d6!}\nchances: true\n```";
    // A 6 always explodes, so the second row is left with 4 and 5.
    let shown = words(&article(&built(&[("index.md", table)]), ""));
    assert_holds(&shown, &["a 50.0%", "b 33.3%", "c 16.7%"]);
}

#[test]
fn a_links_path_says_which_table_is_next() {
    let table = |name: &str, result: &str| {
        format!("## T {{#{name}}}\n\n| d2 | X |\n|-|-|\n| 1 | a |\n| 2 | {result} |\n")
    };
    let packet = built(&[
        ("deep/road.md", &table("road", "[loot](../loot.md)")),
        ("deep/loot.md", &table("rich", "b")),
        ("loot.md", &table("common", "b")),
        ("index.md", "`= data.page_tables.road[1].next`"),
    ]);
    assert_eq!(words(&article(&packet, "")), "common");
}

#[test]
fn a_table_from_data_gets_its_ranges_and_chances() {
    let page = "```{table}\nrows: data.sky\n```\n\n\
                ```{table}\nrows: data.fish\nroll: {weight: shoal}\nchances: true\n```\n\n\
                ```{table}\nrows: data.fish\nroll: true\n```\n";
    let packet = Packet::new(&[
        FORMAT_2,
        ("index.md", page),
        ("data/sky.csv", "d8,sky\n1-5,Clear\n6,Fog\n7,Hail\n8,Storm\n"),
        ("data/fish.csv", "name,shoal\nEel,1\nCod,7\n"),
    ]);
    packet.run(&["build", "--strict"]).succeeds();
    let html = packet.read("dist/index.html");
    assert_eq!(tables_in(&html), ["d8: 1–5 6 7 8", "d8: 1 2–8", "d2: 1 2"]);
    assert_holds(&html, &[">2–8</td><td>Cod</td><td class=\"number\">87.5%</td>"]);
    packet.edit("data/sky.csv", "6,Fog\n", "");
    packet.run(&["check", "--strict"]).fails(&["has no row for 6", "index.md:1"]);
}

#[test]
fn a_rolled_column_has_the_books_letter_for_a_die_and_can_still_be_rolled_on() {
    let page = "```{table}\nrows: [Eel, Cod]\nroll: true\n```\n";
    let packet = built(&[("rulepress.toml", "language = 'de'"), ("index.md", page)]);
    let html = packet.read("dist/index.html");
    assert_holds(&html, &[">W2</th>"]);
    assert_eq!(tables_in(&html), ["d2: 1 2"]);
}

#[test]
fn a_page_lists_its_dice_and_its_links_to_tables_and_keeps_its_text() {
    let packet = Packet::new(&[
        ("travel.md", &format!("{ROAD}| 7 | [Far](far.md), [near](near.md), [again](#road) |\n")),
        ("loot.md", LOOT),
        ("near.md", "# Near\n\nRoll.\n\n|d2|A|\n|-|-|\n|1|a|\n|2|b|\n"),
        ("far.md", "# Far\n\nOne.\n\nTwo.\n\nThree.\n\n|d2|A|\n|-|-|\n|1|a|\n|2|b|\n"),
        ("hit.md", "Take 2d6 + 1 damage."),
        ("plain.md", "No dice."),
    ]);
    packet.run(&["build", "--strict"]).succeeds();
    let page = |name: &str| packet.read(&format!("dist/{name}/index.html"));
    assert_eq!(
        found_in_page(&page("travel"))["links"],
        json!({"#road": "travel/#0", "../loot/#salvage": "loot/#0", "../near/": "near/#0"})
    );
    assert_holds(&page("hit"), &["<p>Take 2d6 + 1 damage.</p>"]);
    assert_eq!(found_in_page(&page("hit"))["dice"], json!({"2d6 + 1": "2d6+1"}));
    assert_eq!(found_in_page(&page("plain")), Value::Null);
    assert!(packet.path("dist/site-assets/tools/engine.wasm").exists());

    packet.write("rulepress.toml", "[rolling]\ndice = false\ntables = false\n");
    packet.run(&["build"]).succeeds();
    assert_eq!(
        [page("hit"), page("travel")].map(|it| found_in_page(&it)),
        [Value::Null, Value::Null]
    );
    assert!(!packet.path("dist/site-assets/tools/engine.wasm").exists());
}

#[test]
fn a_drafts_table_is_no_data() {
    let packet = travel();
    let secret = "## Twist {#twist}\n\n|d2|A|\n|-|-|\n|1|The butler|\n|2|The cook|\n";
    packet.write("gm/index.md", "---\ndraft: true\n---\n# Secrets");
    packet.write("gm/plot.md", secret);
    let handed = |arguments: &[&str]| {
        packet.run(arguments).succeeds();
        packet.read("dist/site-assets/tools/packet.json")
    };
    let published = handed(&["build"]);
    assert!(published.contains("pilgrims") && !published.contains("butler"));
    assert!(handed(&["build", "--drafts"]).contains("butler"));
}

#[test]
fn a_name_that_is_used_must_be_one_plain_tables() {
    let packet = travel();
    packet.write("a.md", "## A {#spare}\n\n|d2|A|\n|-|-|\n|1|`= 1`|\n|2|b|\n");
    packet.run(&["check", "--strict"]).succeeds();
    packet.write("b.md", "`= data.page_tables.spare.len()`");
    packet.run(&["check"]).fails(&["can't hold computed text", "a.md:5"]);
    packet.write("b.md", ROAD);
    packet.run(&["run", "travel.lost", "--seed", "1"]).fails(&["two tables are named `road`"]);
}

#[test]
fn a_packets_own_data_and_function_win() {
    let script = "fn roll_on(a, b) { b }\nfn own(input) { roll_on(1, data.page_tables.road) }";
    let packet = Packet::new(&[
        ("travel.md", ROAD),
        ("data/page_tables.yaml", "road: 7"),
        ("data/rules/a.rhai", script),
    ]);
    assert_eq!(packet.run(&["run", "a.own", "--json"]).json()["result"], 7);
}

#[test]
fn a_study_goes_stale_with_the_table_that_it_rolled_on() {
    let packet = travel();
    packet
        .write("report.md", "```{study}\nid: lost\nrule: travel.lost\nsample: 100\nseed: 1\n```\n");
    packet.run(&["evidence", "run"]).succeeds();
    packet.edit("travel.md", "# Travel", "# Journeys");
    packet.edit("loot.md", "Rope", "Net");
    packet.run(&["check", "--strict"]).succeeds();
    packet.edit("travel.md", "| 1–3 | Wind | 0 |\n| 4-5", "| 1–2 | Wind | 0 |\n| 3-5");
    packet.run(&["check", "--strict"]).fails(&["stale"]);
}

#[test]
fn the_errata_tell_a_changed_row_once() {
    let packet = travel();
    packet.run(&["build", "--out", "old"]).succeeds();
    packet.edit("loot.md", "Rope", "Net");
    packet.run(&["build"]).succeeds();
    let errata = packet.run(&["diff", "old", "dist"]).succeeds().stdout;
    assert_eq!(errata.matches("Rope").count(), 1, "{errata}");
}
