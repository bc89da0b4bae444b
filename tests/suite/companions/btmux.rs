use serde_json::{Value, json};

use super::{Case, case, with};

const ATTACKS: [&str; 6] = ["kick", "punch", "club", "axe", "charge", "dfa"];

/// An attack by a 50-ton mech that has all that it needs, but for the changes given.
fn attack(kind: &str, changes: Value) -> Case {
    let able = json!({
        "attack": kind, "tons": 50, "limb": "left", "mp": 1,
        "forest": true, "jump_jets": true, "axes": ["left_arm"],
    });
    case("btmux.attack", with(able, changes))
}

fn damage(kind: &str, tons: u32, mp: u32) -> Case {
    case("btmux.damage", json!({"attack": kind, "tons": tons, "mp": mp}))
}

fn charge(state: &str, event: &str, range: u32) -> Case {
    case("btmux.charge", json!({"state": state, "event": event, "range": range}))
}

/// Two faces that add up to `total`.
fn two_dice(total: usize) -> String {
    format!("{},{}", total / 2, total - total / 2)
}

#[track_caller]
fn needs(kind: &str, changes: Value, number: usize) {
    attack(kind, with(changes, json!({"locate": false})))
        .gives(&two_dice(number), json!({"hit": true}))
        .gives(&two_dice(number - 1), json!({"hit": false}));
}

#[test]
fn every_attack_but_dfa_needs_the_target_within_one_hex() {
    for kind in &ATTACKS[..5] {
        attack(kind, json!({"range": 2})).refuses("within 1 hex");
    }
    needs("punch", json!({"range": 0}), 4);
    needs("dfa", json!({"range": 4}), 5);
}

#[test]
fn every_attack_needs_the_attacker_recovered() {
    for kind in ATTACKS {
        attack(kind, json!({"recovering": true})).refuses("must recover");
    }
}

#[test]
fn each_attack_is_barred_by_recycling_in_its_own_places_only() {
    let barred = ["left_leg right_leg", "left_arm", "left_arm right_arm", "left_arm"];
    let limbs = "left_arm right_arm left_leg right_leg";
    let anywhere = format!("{limbs} torso");
    for (kind, barred) in ATTACKS.iter().zip(barred.into_iter().chain([&anywhere, limbs])) {
        let (barred, free): (Vec<_>, Vec<_>) =
            anywhere.split(' ').partition(|place| barred.contains(place));
        for place in barred {
            attack(kind, json!({"recycling": [place]})).refuses("weapon recycling");
        }
        attack(kind, json!({"recycling": free})).gives("1,1", json!({"hit": false}));
    }
}

#[test]
fn a_club_needs_a_forest_an_axe_an_axe_and_dfa_jump_jets() {
    attack("club", json!({"forest": false})).refuses("forest hex");
    attack("axe", json!({"limb": "right"})).refuses("an axe in the right arm");
    attack("axe", json!({"limb": "both"})).refuses("an axe in the right arm");
    attack("dfa", json!({"jump_jets": false})).refuses("jump jets");
}

#[test]
fn a_kick_uses_one_leg() {
    attack("kick", json!({"limb": "both"})).refuses("one leg");
}

#[test]
fn two_dice_must_meet_the_base_number_plus_modifiers() {
    for (kind, base) in ATTACKS.into_iter().zip([3, 4, 4, 4, 5, 5]) {
        needs(kind, json!({}), base);
    }
    needs("punch", json!({"modifier": 3}), 7);
    needs("charge", json!({"modifier": -1}), 4);
}

#[test]
fn damage_follows_tonnage_and_rounds_up() {
    for (kind, dealt) in [("kick", 12), ("punch", 6), ("club", 12), ("axe", 12)] {
        damage(kind, 56, 3)
            .gives("", json!({"damage": dealt, "groups": [dealt], "self_damage": 0}));
    }
}

#[test]
fn a_formula_is_rounded_once_and_its_remainder_is_the_last_group() {
    // 5.5 × 3 is 16.5. Rounding the 5.5 first would give 18.
    damage("charge", 55, 3)
        .gives("", json!({"damage": 17, "groups": [5, 5, 5, 2], "self_damage": 6}));
    damage("dfa", 55, 0)
        .gives("", json!({"damage": 17, "groups": [5, 5, 5, 2], "self_damage": 11}));
    damage("charge", 50, 2).gives("", json!({"groups": [5, 5]}));
}

#[test]
fn punches_clubs_and_axes_use_the_punch_table_and_kicks_their_own() {
    for (kind, dealt, location) in
        [("punch", 5, "H"), ("club", 10, "H"), ("axe", 10, "H"), ("kick", 10, "LL")]
    {
        attack(kind, json!({})).gives(
            "hit=6,6 location=6",
            json!({"groups": [{"damage": dealt, "location": location}]}),
        );
    }
}

#[test]
fn a_charge_harms_both_in_groups_on_the_standard_table() {
    attack("charge", json!({"tons": 60, "side": "left"})).gives(
        "hit=6,6 location=1,1,6,6 self_location=1,1,1,2",
        json!({
            "damage": 6, "self_damage": 6,
            "groups": [{"damage": 5, "location": "LT"}, {"damage": 1, "location": "H"}],
            "self_groups": [{"damage": 5, "location": "CT"}, {"damage": 1, "location": "RA"}],
        }),
    );
}

#[test]
fn dfa_lands_on_the_punch_table_and_recoils_on_the_kick_table() {
    attack("dfa", json!({"tons": 30})).gives(
        "hit=6,6 location=1,6 self_location=1,6",
        json!({
            "groups": [{"damage": 5, "location": "LA"}, {"damage": 4, "location": "H"}],
            "self_groups": [{"damage": 5, "location": "RL"}, {"damage": 1, "location": "LL"}],
        }),
    );
}

#[test]
fn a_miss_harms_nobody() {
    for kind in ["charge", "dfa"] {
        attack(kind, json!({}))
            .gives("hit=2,2", json!({"hit": false, "damage": 0, "self_damage": 0, "groups": []}));
    }
}

#[test]
fn both_is_two_attacks_left_first_and_hits_if_either_does() {
    attack("punch", json!({"limb": "both", "broken": ["left_arm.upper"]}))
        .gives("3,3,1,2,2,6", json!({"damage": 7, "groups.0.damage": 2, "groups.1.location": "H"}))
        .gives("hit=2,3,2,3 location=3", json!({"hit": true, "damage": 5}))
        .gives("hit=3,3,1,1 location=3", json!({"hit": true, "damage": 2}));
    // Each misses on 3 of 36 rolls.
    attack("punch", json!({"limb": "both"}))
        .has_odds("hit", json!({"false": "1/144", "true": "143/144"}));
}

#[test]
fn upper_and_lower_actuators_each_add_two_and_halve_after_rounding_up() {
    let broken = json!({"tons": 55, "broken": ["left_leg.upper", "left_leg.lower"]});
    needs("kick", broken.clone(), 7);
    attack("kick", broken).gives("6,6,1", json!({"damage": 2}));
    attack("punch", json!({"tons": 55, "broken": ["left_arm.lower"]}))
        .gives("6,6,1", json!({"damage": 3}));
}

#[test]
fn actuators_hinder_a_club_or_an_axe_without_halving_it() {
    let broken = json!({"broken": ["left_arm.upper", "right_arm.lower"]});
    for (kind, number) in [("club", 8), ("axe", 6)] {
        needs(kind, broken.clone(), number);
        attack(kind, broken.clone()).gives("6,6,1", json!({"damage": 10}));
    }
}

#[test]
fn a_broken_hand_or_foot_adds_one() {
    needs("punch", json!({"broken": ["left_arm.hand"]}), 5);
    needs("kick", json!({"broken": ["left_leg.foot"]}), 4);
    attack("punch", json!({"broken": ["left_arm.hand"]})).gives("6,6,1", json!({"damage": 5}));
}

#[test]
fn only_the_limb_used_counts() {
    needs("punch", json!({"broken": ["right_arm.shoulder", "right_arm.upper", "left_leg.hip"]}), 4);
    needs("kick", json!({"broken": ["right_leg.upper"]}), 3);
    needs("axe", json!({"broken": ["right_arm.hand"]}), 4);
    needs("dfa", json!({"broken": ["left_leg.hip", "left_leg.foot"]}), 5);
}

#[test]
fn a_broken_shoulder_hip_or_gripping_hand_forbids_the_attack() {
    for (kind, actuator) in [
        ("punch", "left_arm.shoulder"),
        ("kick", "left_leg.hip"),
        ("kick", "right_leg.hip"),
        ("club", "right_arm.shoulder"),
        ("club", "left_arm.hand"),
        ("axe", "left_arm.shoulder"),
        ("axe", "left_arm.hand"),
    ] {
        attack(kind, json!({"broken": [actuator]})).refuses("is broken");
    }
}

#[test]
fn each_table_reads_as_published_and_the_right_mirrors_the_left() {
    for (table, side, entries) in [
        ("punch", "front", "LA LT CT RT RA H"),
        ("punch", "left", "LT LT CT LA LA H"),
        ("punch", "right", "RT RT CT RA RA H"),
        ("kick", "front", "RL RL RL LL LL LL"),
        ("standard", "front", "CT RA RA RL RT CT LT LL LA LA H"),
        ("standard", "left", "LT LL LA LA LL LT CT RT RA RL H"),
        ("standard", "right", "RT RL RA RA RL RT CT LT LA LL H"),
    ] {
        for (place, entry) in entries.split(' ').enumerate() {
            let dice =
                if table == "standard" { two_dice(place + 2) } else { (place + 1).to_string() };
            case("btmux.location", json!({"table": table, "side": side}))
                .gives(&format!("location={dice}"), json!({"location": entry}));
        }
    }
}

#[test]
fn a_table_is_rolled_on_even_when_every_entry_is_the_same() {
    for (side, leg) in [("left", "LL"), ("right", "RL")] {
        case("btmux.location", json!({"table": "kick", "side": side}))
            .gives("location=1", json!({"location": leg}))
            .has_odds("location", json!({leg: "1"}));
    }
}

#[test]
fn a_declared_charge_lands_within_one_hex_unless_called_off() {
    charge("ready", "declare", 5).gives("", json!({"state": "declared", "lands": false}));
    charge("declared", "move", 2).gives("", json!({"state": "declared", "lands": false}));
    charge("declared", "move", 1).gives("", json!({"state": "recycling", "lands": true}));
    charge("declared", "call_off", 2).gives("", json!({"state": "ready"}));
    charge("ready", "move", 1).gives("", json!({"lands": false}));
}

#[test]
fn while_a_charge_recycles_the_mech_can_neither_charge_nor_fire() {
    charge("recycling", "declare", 1).refuses("neither charge nor fire");
    charge("recycling", "fire", 1).refuses("neither charge nor fire");
    charge("recycling", "recover", 1).gives("", json!({"state": "ready"}));
}

#[test]
fn nonsense_is_refused_by_name() {
    attack("bite", json!({})).refuses("attack must be");
    attack("punch", json!({"tons": 0})).refuses("tons must be");
    attack("punch", json!({"limb": null})).refuses("limb must be");
    attack("punch", json!({"side": "rear"})).refuses("side must be");
    attack("punch", json!({"broken": ["left_arm.foot"]})).refuses("an actuator of the left arm");
    attack("punch", json!({"recycling": ["arm"]})).refuses("a recycling weapon");
    attack("charge", json!({"mp": null})).refuses("needs mp");
}

/// 2d6 meets 5 in 30 throws of 36, and 60 tons at 5 movement points deal 30.
#[test]
fn the_odds_of_a_charges_damage_do_not_wait_on_its_locations() {
    let input = r#"{"attack": "charge", "tons": 60, "mp": 5}"#;
    let arguments =
        ["odds", "--rule", "btmux.attack", "--input", input, "--of", "damage", "--json"];
    let odds = crate::fixture::run_in(crate::fixture::shipped(), &arguments).json();
    assert_eq!(odds["outcomes"][1]["value"], 30);
    assert_eq!(odds["outcomes"][1]["fraction"], "5/6");
}
