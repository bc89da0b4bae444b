//! Damage, shearing and disarming.

use serde_json::json;

use super::{MISS, TORSO_HIT, armor, attack, damage, weapon};
use crate::companions::{Case, case, with};

fn shear(location: &str) -> Case {
    case("mssl.shear", json!({"location": location}))
}

#[test]
fn damage_carries_over_from_shield_to_arm_to_torso() {
    damage(armor(), "left_shield", 600).gives(
        "",
        json!({
            "armor": with(armor(), json!({"left_shield": 0, "left_arm": 0, "torso": 900})),
            "broken": ["left_arm", "left_shield"], "destroyed": false,
        }),
    );
}

#[test]
fn damage_carries_over_from_any_other_part_to_the_torso() {
    damage(armor(), "head", 250).gives("", json!({"armor.torso": 850, "criticals": ["head"]}));
}

#[test]
fn a_part_breaks_at_zero_and_suffers_its_critical_once() {
    damage(armor(), "head", 99).gives("", json!({"broken": [], "criticals": []}));
    damage(armor(), "head", 100).gives("", json!({"criticals": ["head"], "armor.torso": 1000}));
    damage(with(armor(), json!({"head": 0})), "head", 100)
        .gives("", json!({"broken": ["head"], "criticals": [], "armor.torso": 900}));
}

#[test]
fn a_broken_parts_bonuses_are_gone() {
    for (head, dice, hit) in
        [(1, "strike=10 dodge=10 location=1", true), (0, "strike=10 dodge=10", false)]
    {
        let sighted = json!({"armor": with(armor(), json!({"head": head})), "bonuses": {"head": {"strike_bonus": 1}}});
        attack(sighted, json!({}), json!({})).gives(dice, json!({"strike.hit": hit}));
    }
}

#[test]
fn a_broken_torso_destroys_the_suit() {
    damage(armor(), "left_leg", 1399).gives("", json!({"destroyed": false}));
    damage(armor(), "left_leg", 5000).gives("", json!({"destroyed": true, "armor.torso": 0}));
    attack(json!({"armor": {"torso": 0}}), json!({}), json!({})).refuses("out of the fight");
}

#[test]
fn a_beam_shears_at_or_under_five_and_some_weapons_more_often() {
    shear("head")
        .gives("shear=5", json!({"sheared": ["head"]}))
        .gives("shear=6", json!({"sheared": []}));
    case("mssl.shear", json!({"location": "head", "chance": 20}))
        .gives("shear=20", json!({"sheared": ["head"]}));
}

#[test]
fn shearing_the_torso_takes_both_legs() {
    shear("torso").gives("shear=1", json!({"sheared": ["left_leg", "right_leg", "torso"]}));
}

#[test]
fn a_sheared_leg_takes_the_other_a_quarter_of_the_time() {
    shear("right_leg")
        .gives("shear=1,25", json!({"sheared": ["left_leg", "right_leg"]}))
        .gives("shear=1,26", json!({"sheared": ["right_leg"]}));
}

#[test]
fn a_sheared_arm_rolls_for_the_torso_and_then_independently_for_the_other_arm() {
    shear("left_arm")
        .gives("shear=1,35,16", json!({"sheared": ["left_arm", "left_leg", "right_leg", "torso"]}))
        .gives("shear=1,36,15", json!({"sheared": ["left_arm", "right_arm"]}))
        .gives(
            "shear=1,35,15",
            json!({"sheared": ["left_arm", "left_leg", "right_arm", "right_leg", "torso"]}),
        );
}

#[test]
fn a_sheared_arm_takes_its_shield_and_a_sheared_torso_fights_on() {
    attack(weapon(json!({"beam": true})), json!({}), json!({})).gives(
        "strike=15 dodge=5 location=14 shear=5,35,16",
        json!({"defender.armor": {"torso": 1000, "head": 100, "right_arm": 300}, "strike.destroyed": false}),
    );
}

#[test]
fn a_hit_disarms_at_or_under_the_chance_unless_the_weapon_is_fixed() {
    attack(json!({"disarm": 20}), json!({}), json!({}))
        .gives(&format!("{TORSO_HIT} disarm=20"), json!({"defender.weapon.lost": true}))
        .gives(&format!("{TORSO_HIT} disarm=21"), json!({"defender.weapon.lost": false}))
        .gives(MISS, json!({"strike.disarmed": false}));
    attack(json!({"disarm": 100}), weapon(json!({"fixed": true})), json!({}))
        .gives(TORSO_HIT, json!({"strike.disarmed": false}));
}

#[test]
fn a_lost_weapon_stays_lost_in_the_next_action() {
    let first =
        attack(json!({"disarm": 100}), json!({}), json!({})).on(&format!("{TORSO_HIT} disarm=1"));
    attack(first["defender"].clone(), first["attacker"].clone(), json!({}))
        .refuses("until it is repaired");
}
