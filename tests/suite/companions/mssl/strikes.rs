//! Striking, dodging, blocking and countering.

use serde_json::json;

use super::{MISS, action, attack, strike, weapon};
use crate::companions::{counted, two_d20s};

#[test]
fn a_tie_dodges() {
    strike(json!({"strike_bonus": 4, "dodge_bonus": 1}))
        .gives(
            "strike=10 dodge=13",
            json!({"hit": false, "critical": false, "counter": false, "location": ""}),
        )
        .gives("strike=10 dodge=12 location=1", json!({"hit": true, "critical": false}));
}

#[test]
fn a_natural_twenty_hits_with_no_dodge_or_block_and_is_a_critical() {
    strike(json!({"dodge_bonus": 50, "block": "left_shield"}))
        .gives("strike=20 location=1", json!({"hit": true, "critical": true}));
}

#[test]
fn a_critical_reports_its_roll_unless_the_weapon_or_target_forbids_it() {
    action(json!({}))
        .gives("strike=20 location=1 critical=77", json!({"strike.critical_roll": 77}));
    for forbidden in [
        attack(weapon(json!({"criticals": false})), json!({}), json!({})),
        attack(json!({}), json!({"critical_proof": true}), json!({})),
    ] {
        forbidden
            .gives("strike=20 location=1", json!({"strike.hit": true, "strike.critical": false}));
    }
}

#[test]
fn a_natural_twenty_dodges_anything_and_allows_a_counter() {
    strike(json!({"strike_bonus": 50}))
        .gives("strike=19 dodge=20", json!({"hit": false, "counter": true}));
}

#[test]
fn a_counter_is_a_free_uncalled_strike_that_cannot_be_countered() {
    action(json!({"called": "head"}))
        .gives(
            "strike=10,15 dodge=20,5 location=1",
            json!({"counter.hit": true, "attacker.armor.torso": 850}),
        )
        .gives("strike=10,15 dodge=20,20", json!({"counter.hit": false, "counter.counter": false}));
    action(json!({"counter": false})).gives("strike=10 dodge=20", json!({"counter.hit": false}));
}

#[test]
fn a_counter_cannot_change_the_range_band() {
    attack(weapon(json!({"bands": ["mid"]})), json!({}), json!({"meters": 60}))
        .gives("strike=10 dodge=20", json!({"counter.wasted": true}));
}

#[test]
fn a_natural_one_is_a_fumble_unless_d100_is_at_most_luck() {
    strike(json!({"strike_bonus": 15, "attacker_luck": 30}))
        .gives("strike=1 luck=31", json!({"hit": false}))
        .gives("strike=1 luck=30 dodge=15 location=1", json!({"hit": true}));
    strike(json!({"dodge_bonus": 15, "defender_luck": 30}))
        .gives("strike=16 dodge=1 luck=31 location=1", json!({"hit": true}))
        .gives("strike=16 dodge=1 luck=30", json!({"hit": false}))
        .gives("strike=17 dodge=1 luck=30 location=1", json!({"hit": true}));
}

#[test]
fn dice_come_as_strike_luck_dodge_luck_location_even_with_no_luck() {
    strike(json!({"attacker_luck": 50}))
        .gives("1,50,1,99,20", json!({"hit": true, "location": "head"}));
}

#[test]
fn a_strike_has_the_odds_of_a_count_of_both_dice() {
    let hits = two_d20s().map(|(strike, dodge)| {
        strike == 20 || strike != 1 && dodge != 20 && (dodge == 1 || strike + 6 - 8 > dodge + 1)
    });
    strike(json!({"strike_bonus": 6, "dodge_bonus": 1, "called": "head"}))
        .has_odds("hit", counted(hits));
}

#[test]
fn after_a_failed_dodge_a_block_that_meets_the_strike_takes_the_damage() {
    attack(json!({}), json!({"block": "left_shield", "block_bonus": 2}), json!({}))
        .gives(
            "strike=15 dodge=5 block=13",
            json!({"strike.blocked": true, "defender.armor.left_shield": 50}),
        )
        .gives("strike=15 dodge=5 block=12 location=1", json!({"defender.armor.torso": 850}))
        .gives(MISS, json!({"strike.blocked": false}));
}

#[test]
fn the_location_die_reads_as_published() {
    for (from, to, part) in [
        (1, 11, "torso"),
        (12, 13, "right_arm"),
        (14, 15, "left_arm"),
        (16, 17, "right_leg"),
        (18, 19, "left_leg"),
        (20, 20, "head"),
    ] {
        for face in [from, to] {
            strike(json!({}))
                .gives(&format!("strike=20 location={face}"), json!({"location": part}));
        }
    }
}

#[test]
fn a_called_shot_takes_its_penalty_and_rolls_no_location() {
    for (part, penalty) in [
        ("torso", 3),
        ("left_arm", 5),
        ("right_arm", 5),
        ("left_leg", 5),
        ("right_leg", 5),
        ("head", 8),
    ] {
        strike(json!({"called": part}))
            .gives(&format!("strike=15 dodge={}", 15 - penalty), json!({"hit": false}))
            .gives(&format!("strike=15 dodge={}", 14 - penalty), json!({"location": part}));
    }
}
