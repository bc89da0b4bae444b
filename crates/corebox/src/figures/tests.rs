use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::art::{ARMS, BADGES, BOXES, CORES, HEADS, ITEMS, LEGS, PILOTS};
use crate::Corebox;
use crate::tests::{Loaded, shipped_data};
use rulepress_dice::Story;
use rulepress_script::NativeRules;
use rulepress_source::diagnostic::{Diagnostic, Source};
use rulepress_source::document::{Data, Document};
use rulepress_source::language::Language;

const LISTS: &str = "boxes families heads arms legs items pilots manufacturers improvised";

struct Studio {
    data: Data,
    corebox: Corebox,
}

impl Studio {
    fn shipped() -> Self {
        Self::with_parts(|_| {})
    }

    fn with_parts(edit: impl FnOnce(&mut Value)) -> Self {
        let mut data = shipped_data();
        let mut parts = data["parts"].root().value.clone();
        edit(&mut parts);
        data.insert("parts".to_owned(), Document::from(parts));
        Self { corebox: Corebox::load(&data).unwrap(), data }
    }

    fn rows(&self, file: &str, list: &str) -> &[Value] {
        self.data[file].root().value[list].as_array().unwrap()
    }

    fn attempt(&self, figure: &str, input: &Document) -> Result<String, Vec<Diagnostic>> {
        super::draw(&self.corebox, &self.data, &format!("corebox.{figure}"), &input.root())
    }

    #[track_caller]
    fn draw(&self, figure: &str, input: Value) -> String {
        let svg = self.attempt(figure, &Document::from(input)).unwrap();
        assert_well_formed(&svg);
        svg
    }

    fn run(&self, rule: &str, input: Value, dice: &[(&str, &[u32])]) -> Value {
        let (input, dice) = (Document::from(input), &mut Loaded::new(dice));
        self.corebox.run(rule, &input.root(), dice, &mut Story::recorded()).unwrap()
    }
}

fn row<'a>(parts: &'a mut Value, list: &str, id: &str) -> &'a mut Value {
    parts[list].as_array_mut().unwrap().iter_mut().find(|row| row["id"] == id).unwrap()
}

#[track_caller]
fn assert_well_formed(markup: &str) {
    let mut open = Vec::new();
    for piece in markup.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').expect("a tag is closed");
        let name = tag.split(' ').next().unwrap();
        assert!(!text.contains('>') && tag.matches('"').count() % 2 == 0, "{piece}");
        assert!(!tag.contains(" id=") && !tag.contains("NaN"), "{tag}");
        assert!(name != "svg" || tag.contains(" role=\"img\" aria-label=\""), "{tag}");
        match name.strip_prefix('/') {
            Some(closed) => assert_eq!(open.pop(), Some(closed)),
            None if tag.ends_with('/') => {}
            None => open.push(name),
        }
    }
    assert!(open.is_empty() && markup.contains("<path"), "{markup}");
}

/// The paths alone, so that two drawings can't differ merely by their names.
fn lines(svg: &str) -> Vec<&str> {
    svg.split(" d=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

fn group<'a>(svg: &'a str, attribute: &str) -> &'a str {
    svg.split_once(attribute).unwrap().1.split_once("</g>").unwrap().0
}

#[track_caller]
fn assert_holds(svg: &str, part: &str) {
    assert!(svg.contains(part), "no `{part}` in {svg}");
}

#[test]
fn every_drawing_on_every_sheet_can_be_read() {
    for sheet in [ARMS, BADGES, BOXES, CORES, HEADS, ITEMS, LEGS, PILOTS] {
        for look in sheet.0.lines().filter_map(|line| line.strip_prefix("== ")) {
            assert!(sheet.find(look).is_some(), "`{look}` has a faulty line");
        }
    }
}

#[test]
fn every_shipped_entry_has_a_drawing_of_its_own_and_an_unknown_look_a_plain_one() {
    let shipped = Studio::shipped();
    let unknown = Studio::with_parts(|parts| {
        for list in LISTS.split(' ') {
            let rows = parts[list].as_array_mut().unwrap();
            rows.iter_mut().for_each(|row| row["look"] = json!("not drawn yet"));
        }
    });
    let mut seen = BTreeSet::new();
    for list in LISTS.split(' ') {
        for entry in shipped.rows("parts", list) {
            let input = json!({"id": entry["id"], "list": list});
            let (own, plain) = (shipped.draw("entry", input.clone()), unknown.draw("entry", input));
            assert_ne!(lines(&own), lines(&plain), "{} is plain", entry["id"]);
            assert!(seen.insert(lines(&own).concat()), "{} looks like another", entry["id"]);
        }
    }
    unknown.draw("mech", json!({"mech": "foreman", "exploded": true}));
}

#[test]
fn every_default_kit_and_scenario_draws() {
    let studio = Studio::shipped();
    for id in studio.rows("parts", "boxes").iter().map(|core| &core["id"]) {
        for figure in ["mech", "record", "hit_table"] {
            studio.draw(figure, json!({"mech": id}));
        }
        studio.draw("mech", json!({"mech": id, "exploded": true}));
    }
    for scenario in studio.rows("scenarios", "scenarios") {
        let svg = studio.draw("board", json!({"scenario": scenario["id"], "show": "move"}));
        let mechs = [0, 1].map(|side| scenario["sides"][side]["mechs"].as_array().unwrap().len());
        assert_eq!(svg.matches("class=\"piece\"").count(), mechs[0] + mechs[1]);
    }
}

#[test]
fn an_empty_draft_outlines_every_slot() {
    let studio = Studio::shipped();
    for exploded in [false, true] {
        let svg = studio.draw("mech", json!({"mech": {}, "exploded": exploded}));
        for slot in "core head left_arm right_arm legs pilot left_hand right_hand".split(' ') {
            assert_holds(&svg, &format!("data-slot=\"{slot}\" class=\"empty\"><path"));
        }
    }
    studio.draw("record", json!({"mech": {}}));
    studio.draw("hit_table", json!({"mech": {}}));
}

#[test]
fn only_worn_parts_are_hatched() {
    let mech = json!({"kit": "foreman", "damage": {"legs": "damaged", "head": "disabled"}});
    let svg = Studio::shipped().draw("mech", json!({"mech": mech}));
    assert_holds(group(&svg, "data-slot=\"legs\" class=\"damaged\""), "hatch");
    assert_holds(group(&svg, "data-slot=\"head\" class=\"disabled\""), "hatch");
    assert!(!group(&svg, "data-slot=\"core\" class=\"intact\"").contains("hatch"));
}

#[test]
fn a_translated_figure_keeps_the_classes_that_style_it() {
    let words = [("disabled // a body part".to_owned(), json!("zerstört"))].into_iter().collect();
    let german = Arc::new(Language { tag: "de".into(), words, ..Language::default() });
    let mech = json!({"kit": "foreman", "damage": {"head": "disabled"}});
    let svg = german.during(|| Studio::shipped().draw("mech", json!({"mech": mech})));
    assert_holds(&svg, "data-slot=\"head\" class=\"disabled\"");
    assert_holds(&svg, ">zerstört</text>");
    assert!(!svg.contains("class=\"zerstört"), "{svg}");
}

#[test]
fn a_record_has_a_box_for_each_point_of_durability() {
    let boxes = |durability: i32| {
        let studio = Studio::with_parts(|parts| {
            row(parts, "heads", "watchman")["durability"] = json!(durability);
        });
        let svg =
            studio.draw("record", json!({"mech": {"head": "watchman", "damage": {"head": 3}}}));
        // The key has a sample of each.
        ["cell low", "cross"].map(|class| svg.matches(&format!("class=\"{class}\"")).count() - 1)
    };
    // Of 8, the boxes that leave 4, 3, 2, 1 and 0 are low. Of 11, those that leave 5 to 0.
    assert_eq!([boxes(8), boxes(11)], [[5, 3], [6, 3]]);
}

#[test]
fn a_hit_table_follows_size_and_sends_a_disabled_part_to_the_core() {
    let studio = Studio::with_parts(|parts| {
        row(parts, "families", "medium")["size"] = json!(2);
        row(parts, "heads", "watchman")["size"] = json!(1);
    });
    let mut mech = json!({"core": "foreman", "head": "watchman"});
    let svg = studio.draw("hit_table", json!({"mech": mech, "roll": 3}));
    assert_holds(&svg, "on a d3: 1 to 2 Core, 3 to 3 Head. A roll of 3 hits the head");
    mech["damage"] = json!({"head": "disabled"});
    let svg = studio.draw("hit_table", json!({"mech": mech, "roll": 3}));
    assert_holds(&svg, "data-slot=\"core\" class=\"intact marked\"");
}

#[test]
fn a_state_from_a_rule_draws_as_the_same_build_does() {
    let studio = Studio::shipped();
    let worn = json!({"kit": "reaver", "left_hand": null, "damage": {"legs": 6}, "armor_loss": {"core": 1}, "heat": 2});
    let input = json!({"attacker": "foreman", "target": worn, "distance": 2});
    let shot = studio.run("corebox.ranged", input, &[("hit", &[1])]);
    let expected = studio.draw("record", json!({"mech": worn}));
    assert_eq!(studio.draw("record", json!({"mech": shot["target"]})), expected);
    assert_eq!(
        studio.draw("mech", json!({"mech": shot["target"]})),
        studio.draw("mech", json!({"mech": worn}))
    );
    let sheet = studio.run("corebox.kit", worn, &[]);
    assert_eq!(studio.draw("record", json!({"mech": sheet})), expected);
}

#[test]
fn a_board_gives_the_cost_of_each_hex_within_reach() {
    let input = json!({"map": [". . : . . ."], "from": "A1", "show": "move", "speed": 4});
    let svg = Studio::shipped().draw("board", input);
    for (hex, cost) in [("B1", 1), ("C1", 3), ("D1", 4)] {
        assert_holds(group(&svg, &format!("data-hex=\"{hex}\"")), &format!(">{cost}</text>"));
    }
    assert!(!group(&svg, "data-hex=\"E1\"").contains("<text"));
}

#[test]
fn a_board_shows_range_bands_as_far_as_the_first_wall() {
    let studio = Studio::with_parts(|parts| row(parts, "items", "carbine")["range"] = json!(1));
    let mut input = json!({
        "map": [". . : . # ."], "mechs": [{"at": "A1", "mech": "foreman"}], "show": "range", "to": "C1",
    });
    let svg = studio.draw("board", input.clone());
    for (hex, class) in [("B1", "hex near"), ("C1", "hex far"), ("D1", "hex"), ("F1", "hex hidden")]
    {
        assert_holds(&svg, &format!("data-hex=\"{hex}\"><path class=\"{class}\""));
    }
    assert_holds(&svg, "A1 to C1: distance 2, in cover");
    input["to"] = json!("F1");
    assert_holds(&studio.draw("board", input), "A1 to F1: no line of sight");
}

#[test]
fn the_side_with_mechs_left_over_activates_them_all() {
    let svg = Studio::shipped().draw("round", json!({"sides": [1, 3], "names": ["A", "B"]}));
    assert_holds(&svg, "activations: A, B, B, B\"");
}

#[test]
fn an_exchange_says_what_each_die_paid_for() {
    let studio = Studio::shipped();
    let dice = studio.run("corebox.kit", json!("reaver"), &[])["pool"]["dice"].as_u64().unwrap();
    // Each side has one success, so there is one strike, and the bot parries it.
    let faces: Vec<u32> = (0..2 * dice).map(|die| if die % dice == 0 { 20 } else { 1 }).collect();
    let input = json!({"initiator": "reaver", "defender": "reaver"});
    let exchange = studio.run("corebox.exchange", input, &[("pool", &faces)]);
    let count = |svg: &str| {
        [">strike 1<", ">parry 1<", ">parried<", ">unspent<"].map(|it| svg.matches(it).count())
    };
    let svg = studio.draw("exchange", json!({"exchange": exchange}));
    assert_eq!(count(&svg), [1, 1, 1, 0]);
    assert_eq!(svg.matches(">fails<").count(), faces.len() - 2);
    let svg = studio.draw("exchange", json!({"exchange": exchange, "strikes": 0}));
    assert_eq!(count(&svg), [0, 0, 0, 2]);
}

#[test]
fn bad_input_is_an_error_at_its_place() {
    let studio = Studio::shipped();
    // The fault is on each input's second line.
    for (figure, input, message) in [
        ("mech", "{\n\"mech\": \"formen\"}", "there is no core box `formen`"),
        ("mech", "{\"mech\": \"foreman\",\n\"explode\": true}", "unknown key `explode`"),
        ("mech", "{\"mech\":\n{\"name\": \"Stray\", \"parts\": {}}}", "not the one that Stray has"),
        ("entry", "{\n\"id\": \"carbin\"}", "the catalog has no `carbin`"),
        ("gallery", "{\n\"list\": \"hats\"}", "no list `hats`"),
        ("gallery", "{\"ids\": [],\n\"link\": \"javascript:go()\"}", "only within the site"),
        ("hit_table", "{\"mech\": \"foreman\",\n\"roll\": 99}", "from 1 to"),
        ("round", "{\n\"sides\": [3]}", "two sides"),
        ("round", "{\"sides\": [1,\n0]}", "from 1 to"),
        ("exchange", "{\n\"exchange\": {\"strikes\": []}}", "lacks the key `pools`"),
        ("board", "{\"map\": [\"..\",\n\".x\"]}", "`x` is not a terrain"),
        ("board", "{\"map\": [\"..\",\n\"...\"]}", "this row has 3 hexes"),
        ("board", "{\"map\": [\".#\"],\n\"from\": \"B1\"}", "B1 is a wall"),
        ("board", "{\"map\": [\"..\"],\n\"show\": \"sight\"}", "nowhere to look from"),
        ("board", "{\"map\": [\"..\"], \"from\": \"A1\",\n\"show\": \"move\"}", "no mech stands"),
        ("board", "{\"show\": \"range\",\n\"weapon\": \"saber\"}", "no ranged weapon"),
        (
            "board",
            "{\"map\": [\".\"], \"mechs\": [{\"at\": \"A1\"},\n{\"at\": \"A1\"}]}",
            "two mechs",
        ),
    ] {
        let input = Document::json(&Source::new("input", input)).unwrap();
        let problems = studio.attempt(figure, &input).unwrap_err();
        let told = format!("{} {}", problems[0].span.as_ref().unwrap(), problems[0].message);
        assert!(told.starts_with("input:2:") && told.contains(message), "{told}");
    }
}

#[test]
fn names_stay_text() {
    const NAME: &str = "<b x=\"1\">R&D";
    let studio = Studio::with_parts(|parts| row(parts, "boxes", "foreman")["name"] = json!(NAME));
    let pool =
        json!({"name": NAME, "sources": [{"source": "", "name": NAME, "needs": 2}], "dice": []});
    let exchange = json!({"pools": {"initiator": pool, "defender": pool}, "strikes": []});
    for (figure, input) in [
        ("mech", json!({"mech": "foreman", "exploded": true})),
        ("entry", json!({"id": "foreman"})),
        ("gallery", json!({"ids": ["foreman"], "link": NAME})),
        ("record", json!({"mech": "foreman"})),
        ("hit_table", json!({"mech": "foreman"})),
        ("board", json!({"map": ["."], "mechs": [{"at": "A1", "mech": "foreman"}]})),
        ("round", json!({"sides": [1, 1], "names": [NAME, NAME]})),
        ("exchange", json!({"exchange": exchange})),
    ] {
        let svg = studio.draw(figure, input);
        assert_holds(&svg, "&lt;b x=&quot;1&quot;&gt;R&amp;D");
        assert!(!svg.contains("<b "), "{svg}");
    }
}
