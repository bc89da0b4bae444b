use serde_json::{Value, json};

use super::{Case, case, counted, two_d20s, with};

/// A strike of 18 for 15 damage.
fn defend(kind: &str, changes: Value) -> Case {
    case("palladium.defend", with(json!({"kind": kind, "strike": 18, "damage": 15}), changes))
}

fn volley(input: Value) -> Case {
    case("palladium.volley", input)
}

fn harm(body: u32, arms: u32, actions: u32) -> Value {
    json!({"body": body, "arms": arms, "actions": actions})
}

#[test]
fn the_published_volley_is_two_misses_a_hit_and_a_triple() {
    case("palladium.compare", json!({"strikes": [5, 10, 18, 26], "defense": 15}))
        .gives("", json!({"multipliers": [0, 0, 1, 3]}));
}

#[test]
fn each_full_five_points_adds_one_to_the_multiplier() {
    case("palladium.compare", json!({"strikes": [11, 14, 15, 19, 20], "defense": 10}))
        .gives("", json!({"multipliers": [1, 1, 2, 2, 3]}));
}

#[test]
fn a_tie_goes_to_the_defender() {
    defend("melee", json!({"defense_bonus": 3}))
        .gives("defense=15", harm(0, 0, 0))
        .gives("defense=14", harm(15, 0, 0));
    // 20 of 400 rolls tie, and the attacker wins half of the rest.
    case("palladium.exchange", json!({}))
        .has_odds("hit", json!({"false": "21/40", "true": "19/40"}));
}

#[test]
fn a_won_opposed_roll_ends_it() {
    defend("melee", json!({"parry": true, "roll": true})).gives("defense=18", harm(0, 0, 0));
}

#[test]
fn on_foot_the_opposed_roll_is_the_parry() {
    defend("melee", json!({"mecha": false, "parry": true})).gives("defense=17", harm(15, 0, 0));
}

#[test]
fn on_foot_only_melee_can_be_parried() {
    for kind in ["ranged", "missile"] {
        defend(kind, json!({"mecha": false, "shield": true, "parry": true}))
            .refuses("only a mecha");
    }
}

#[test]
fn a_mecha_that_loses_the_opposed_roll_may_parry_for_free_by_meeting_the_strike() {
    defend("melee", json!({"parry": true, "parry_bonus": 2}))
        .gives("defense=17 parry=16", harm(0, 0, 0))
        .gives("defense=17 parry=15", harm(15, 0, 0));
}

#[test]
fn parrying_a_ranged_attack_takes_a_shield() {
    defend("ranged", json!({"parry": true})).refuses("with a shield");
    defend("ranged", json!({"parry": true, "shield": true}))
        .gives("defense=17 parry=18", harm(0, 0, 0));
}

#[test]
fn the_arms_take_all_of_a_parried_missile() {
    for shield in [false, true] {
        defend("missile", json!({"parry": true, "shield": shield}))
            .gives("defense=13 parry=18", harm(0, 30, 0))
            .gives("defense=13 parry=17", harm(30, 0, 0));
    }
}

#[test]
fn nobody_parries_a_blast_or_a_fall() {
    for kind in ["blast", "fall"] {
        defend(kind, json!({"parry": true, "shield": true})).refuses("nobody may parry");
    }
}

#[test]
fn rolling_succeeds_on_a_tie_and_halves_after_the_rule_of_five_rounding_down() {
    for kind in ["melee", "blast", "fall"] {
        defend(kind, json!({"roll": true, "roll_bonus": 1}))
            .gives("defense=8 roll=17", harm(22, 0, 1));
    }
}

#[test]
fn a_failed_roll_still_costs_its_action() {
    defend("fall", json!({"roll": true, "mecha": false}))
        .gives("defense=17 roll=17", harm(15, 0, 1));
}

#[test]
fn nobody_rolls_with_a_missile_a_laser_or_a_bullet() {
    for kind in ["missile", "ranged"] {
        defend(kind, json!({"roll": true})).refuses("nobody may roll");
    }
}

#[test]
fn the_roll_follows_only_a_failed_parry() {
    defend("melee", json!({"parry": true, "roll": true}))
        .gives("17,18", harm(0, 0, 0))
        .gives("17,1,18", harm(7, 0, 1));
}

#[test]
fn guided_missiles_get_three_and_nothing_from_the_pilot_for_one_action() {
    volley(json!({"missiles": 4, "strike_bonus": 10, "defense_bonus": 2})).gives(
        "missiles=9,10,14,20 defense=10",
        json!({"hits": 3, "multiplier_total": 6, "actions": 1}),
    );
}

#[test]
fn guided_missiles_lock_only_on_machines() {
    volley(json!({"missiles": 1, "target": "person"})).refuses("lock only on machines");
    volley(json!({"missiles": 1, "target": "vehicle"}))
        .gives("missiles=8 defense=10", json!({"hits": 1}));
}

#[test]
fn aiming_by_hand_takes_half_the_bonus_rounded_down_for_two_actions() {
    let by_hand = |bonus| {
        volley(json!({"missiles": 2, "guided": false, "strike_bonus": bonus, "target": "spot"}))
    };
    by_hand(5).gives("missiles=8,9 defense=10", json!({"hits": 1, "actions": 2}));
    by_hand(-3).gives("missiles=12,13 defense=10", json!({"hits": 1}));
}

#[test]
fn a_volley_has_the_odds_of_each_missile_judged_alone_against_one_defense() {
    for defense_bonus in [2, -12, 15] {
        let worth = |margin: i64| if margin > 0 { 1 + margin / 5 } else { 0 };
        let totals = two_d20s().flat_map(|(first, second)| {
            (1..=20).map(move |face| {
                worth(first + 3 - face - defense_bonus) + worth(second + 3 - face - defense_bonus)
            })
        });
        volley(json!({"missiles": 2, "defense_bonus": defense_bonus}))
            .has_odds("multiplier_total", counted(totals));
    }
}

#[test]
fn nonsense_is_refused_by_name() {
    volley(json!({"missiles": 0})).refuses("missiles must be");
    defend("psychic", json!({})).refuses("kind must be");
    defend("melee", json!({"damage": -1})).refuses("damage must be");
    case("palladium.compare", json!({"strikes": 5, "defense": 1})).refuses("a list of totals");
}
