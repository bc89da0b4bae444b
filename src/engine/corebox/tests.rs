use serde_json::{Value, json};

use crate::corebox::Corebox;
use crate::corebox::tests::{Loaded, shipped_data};
use crate::dice::{Step, Story};
use crate::document::Document;
use crate::script::NativeRules;

fn run(
    corebox: &Corebox,
    rule: &str,
    input: Value,
    dice: &[(&str, &[u32])],
) -> (Value, Vec<String>) {
    let (mut dice, mut story) = (Loaded::new(dice), Story::recorded());
    let result = corebox.run(rule, &Document::from(input).root(), &mut dice, &mut story).unwrap();
    dice.assert_used_up();
    let notes = story.into_steps().into_iter().filter_map(|step| match step {
        Step::Note { text } => Some(text),
        _ => None,
    });
    (result, notes.collect())
}

/// To hit: 11 + 4 Gunnery + 1 Head + 1 weapon - 2 cover - 2 condition = 13, against 11 + 1.
/// The Reaver's table is Core 1-6, Legs 7-10, Left arm 11-14, Right arm 15-18, Head 19-20.
/// Penetration 8 + 2 beats Armor 5 by 5. Damage 4 + 6, and 2 for the critical, is 12: the arm
/// has 11, so 1 overflows, and the Core goes from 18 to 17.
#[test]
fn the_rulebooks_ranged_example_comes_out_as_worked_on_paper() {
    let input = json!({
        "attacker": {"kit": "foreman", "damage": {"head": 4}},
        "target": "reaver", "weapon": "carbine", "distance": 4, "cover": true,
    });
    let dice: [(&str, &[u32]); 6] = [
        ("condition", &[2]),
        ("hit", &[11]),
        ("location", &[16]),
        ("penetration", &[8]),
        ("damage", &[4, 6]),
        ("critical", &[2]),
    ];
    let (result, notes) =
        run(&Corebox::load(&shipped_data()).unwrap(), "corebox.ranged", input, &dice);
    let told =
        ["hit", "location", "penetrated", "critical", "damage", "overflow"].map(|key| &result[key]);
    assert_eq!(json!(told), json!([true, "right_arm", true, true, 12, 1]));
    assert_eq!(result["attacker"]["heat"], 2);
    assert_eq!(result["target"]["parts"]["right_arm"]["state"], "disabled");
    assert_eq!(result["target"]["parts"]["core"]["durability"], 17);
    // With condition 1 to 4 it needs 9 to 12: (12 + 11 + 10 + 9) / 80.
    assert_eq!(result["chance"], 0.525);
    assert_eq!(
        notes[3],
        "To hit: 11 + 4 Gunnery + 1 Head Acc + 1 weapon Acc − 2 cover − 2 condition = 13 against Evasion 12. A hit."
    );
}
