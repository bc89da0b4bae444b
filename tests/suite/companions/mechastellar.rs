use serde_json::{Value, json};

use super::{Case, case, packet, with};

/// Two units with no dice, but for the changes given.
fn clash(attacker: Value, defender: Value, benefit: &str) -> Case {
    let unit = |changes| with(json!({"melee": 0, "attack": 0, "hp": 3000, "pen": 7}), changes);
    let input = json!({"attacker": unit(attacker), "defender": unit(defender), "benefit": benefit});
    case("mechastellar.clash", input)
}

/// Two attack dice, by going all out, at a defender with these changes.
fn two_dice_at(defender: Value) -> Case {
    clash(json!({}), defender, "all_out")
}

fn hits(input: Value) -> Case {
    case("mechastellar.hits", input)
}

#[test]
fn the_published_zaku_scores_four_against_three_and_is_destroyed() {
    let zaku = json!({"melee": 4, "attack": 4, "blocks": 1, "pen": 6});
    let gm = json!({"melee": 4, "attack": 2, "blocks": 1, "momentum": 1});
    clash(zaku, gm, "all_out").gives(
        "attack=3,4,5,7,9,9 defense=5,10 save=8 counter=2,10 counter_save=3",
        json!({
            "attack.hits": 4, "attack.blocks": 3, "attack.damage": 500, "attack.destroyed": false,
            "counter.hits": 2, "counter.blocks": 1, "counter.damage": 500, "counter.destroyed": true,
            "engaged": false, "momentum.defender": 1,
        }),
    );
}

#[test]
fn changing_the_success_number_fails_the_published_example() {
    let packet = packet();
    packet.run(&["check", "--strict"]).succeeds();
    packet.edit("data/mechastellar.toml", "success = 5", "success = 6");
    packet.run(&["check"]).fails(&["`zaku`", "content/companions/mechastellar.md:"]);
}

#[test]
fn dice_kept_from_attack_defend_and_are_rolled_in_the_order_of_play() {
    clash(json!({"melee": 3, "attack": 1}), json!({"melee": 3, "attack": 2}), "reroll").gives(
        "1,10,5,7,5,10,5,1,7",
        json!({"attack.hits": 2, "attack.blocks": 1, "counter.hits": 3, "counter.blocks": 1}),
    );
}

#[test]
fn a_unit_cannot_attack_with_more_dice_than_it_has() {
    let greedy = json!({"melee": 3, "attack": 4});
    clash(greedy.clone(), json!({}), "reroll").refuses("the attacker has 3 and puts 4");
    clash(json!({}), greedy, "reroll").refuses("the defender has 3 and puts 4");
}

#[test]
fn both_pools_are_cut_to_ten() {
    clash(json!({"melee": 8, "attack": 8, "bonus_dice": 1}), json!({"blocks": 20}), "all_out")
        .gives("attack=5,5,5,5,5,5,5,5,5,5", json!({"attack.hits": 10}));
    clash(json!({"melee": 10}), json!({}), "balanced")
        .gives("attack=1 counter_defense=5,5,5,5,5,5,5,5,5,5", json!({"counter.blocks": 10}));
}

#[test]
fn reroll_takes_the_failures_once() {
    hits(json!({"dice": 3, "benefit": "reroll"}))
        .gives("attack=4,5,1 reroll=10,2", json!({"hits": 3}))
        .gives("attack=5,6,7", json!({"hits": 3}));
}

#[test]
fn balanced_adds_a_die_to_each_of_the_attackers_pools() {
    clash(json!({}), json!({"melee": 1, "attack": 1}), "balanced").gives(
        "attack=4 counter=5 counter_defense=5",
        json!({"counter.hits": 1, "counter.blocks": 1}),
    );
}

#[test]
fn all_out_adds_two_attack_dice() {
    hits(json!({"dice": 1, "benefit": "all_out"})).gives("attack=5,5,5", json!({"hits": 3}));
}

#[test]
fn the_counterattack_gets_no_benefit() {
    let defender = json!({"melee": 1, "attack": 1});
    clash(json!({}), defender.clone(), "reroll").gives("counter=1", json!({"counter.hits": 0}));
    two_dice_at(defender).gives("attack=1,1 counter=1", json!({"counter.hits": 0}));
}

#[test]
fn five_hits_and_ten_hits_twice() {
    hits(json!({"dice": 1})).has_odds("hits", json!({"0": "2/5", "1": "1/2", "2": "1/10"}));
}

#[test]
fn a_ten_on_defense_is_one_block() {
    two_dice_at(json!({"melee": 3}))
        .gives("attack=1,1 defense=4,5,10", json!({"attack.blocks": 2}));
}

#[test]
fn each_trait_lowers_both_attack_numbers_by_one() {
    for traits in [json!(["melee"]), json!(["berserk"]), json!(["melee", "melee"])] {
        hits(json!({"dice": 1, "traits": traits}))
            .has_odds("hits", json!({"0": "3/10", "1": "1/2", "2": "1/5"}));
    }
    hits(json!({"dice": 1, "traits": ["melee", "berserk"]}))
        .has_odds("hits", json!({"0": "1/5", "1": "1/2", "2": "3/10"}));
}

#[test]
fn traits_help_a_counterattack_but_never_a_defense() {
    two_dice_at(json!({"melee": 2, "attack": 1, "traits": ["melee"]})).gives(
        "attack=1,1 defense=4 counter=4 counter_save=7",
        json!({"attack.blocks": 0, "counter.hits": 1}),
    );
}

#[test]
fn flat_hits_need_an_attack_die() {
    hits(json!({"dice": 0, "bonus_hits": 2})).gives("", json!({"hits": 0}));
    hits(json!({"dice": 0, "bonus_dice": 1, "bonus_hits": 2})).gives("1", json!({"hits": 2}));
}

#[test]
fn flat_blocks_need_no_defense_dice() {
    two_dice_at(json!({"blocks": 2}))
        .gives("attack=5,5", json!({"attack.blocks": 2, "attack.unblocked": 0}))
        .gives("attack=5,1", json!({"attack.unblocked": 0, "attack.damage": 0}));
}

#[test]
fn momentum_cancels_hits_up_to_what_is_held_offered_and_needed() {
    for (momentum, spend, paid) in [(1, 5, 1), (5, 2, 2), (5, 5, 3), (5, 0, 0)] {
        let dice = if paid == 3 { "attack=10,10" } else { "attack=10,10 save=7" };
        two_dice_at(json!({"blocks": 1, "momentum": momentum, "spend": spend})).gives(
            dice,
            json!({"attack.blocks": 1, "attack.unblocked": 3 - paid, "momentum.defender": momentum - paid}),
        );
    }
}

#[test]
fn each_hit_deals_500_and_there_is_one_save_for_all() {
    two_dice_at(json!({}))
        .gives("attack=10,5 save=7", json!({"attack.damage": 1500, "attack.destroyed": false}));
}

#[test]
fn the_save_plus_its_bonus_must_meet_the_strikers_pen() {
    two_dice_at(json!({"save_bonus": 2, "pen": 1}))
        .gives("attack=5,1 save=5", json!({"attack.destroyed": false}))
        .gives("attack=5,1 save=4", json!({"attack.destroyed": true}));
}

#[test]
fn no_hp_destroys_with_no_save_and_no_counter() {
    two_dice_at(json!({"hp": 1000, "melee": 2, "attack": 2})).gives(
        "attack=5,5",
        json!({
            "attack.destroyed": true, "engaged": false, "counter.hits": 0, "counter.blocks": 0,
            "counter.unblocked": 0, "counter.damage": 0, "counter.destroyed": false,
        }),
    );
}

#[test]
fn the_attackers_momentum_comes_too_late_for_the_counter() {
    clash(json!({"spend": 1}), json!({"melee": 1, "attack": 1}), "reroll").gives(
        "counter=5 counter_save=7",
        json!({"counter.unblocked": 1, "momentum.attacker": 1, "engaged": true}),
    );
}

#[test]
fn breaking_away_costs_an_action_or_one_momentum() {
    let leave = |pay, held| case("mechastellar.break_away", json!({"pay": pay, "momentum": held}));
    leave("action", 2).gives("", json!({"actions": 1, "momentum": 2}));
    leave("momentum", 2).gives("", json!({"actions": 0, "momentum": 1}));
    leave("momentum", 0).refuses("costs 1 Momentum");
}

#[test]
fn one_die_against_one_has_the_odds_of_a_hand_count() {
    // Two get through on a critical against a failure: 1/10 × 2/5. One: 1/2 × 2/5 + 1/10 × 3/5.
    clash(json!({}), json!({"melee": 1}), "balanced")
        .has_odds("attack.unblocked", json!({"0": "7/10", "1": "13/50", "2": "1/25"}));
}

#[test]
fn mean_hits_are_seven_tenths_a_die_and_two_fifths_more_with_a_reroll() {
    for (input, mean) in [
        (json!({"dice": 4, "benefit": "all_out"}), 6.0 * 0.7),
        (json!({"dice": 10, "benefit": "reroll"}), 10.0 * 0.7 * 1.4),
        (json!({"dice": 3, "benefit": "reroll", "criticals": false}), 3.0 * 0.6 * 1.4),
    ] {
        assert!((hits(input).odds("hits")["mean"].as_f64().unwrap() - mean).abs() < 1e-9);
    }
}

#[test]
fn nonsense_is_refused_by_name() {
    clash(json!({}), json!({}), "charge").refuses("picks one benefit");
    two_dice_at(json!({"traits": ["beserk"]})).refuses("beserk is not a trait");
    two_dice_at(json!({"attack": -1})).refuses("defender.attack must be");
    two_dice_at(json!({"hp": 0})).refuses("defender.hp must be");
    two_dice_at(json!({"melee": "4"})).refuses("defender.melee must be");
    two_dice_at(json!({"block": 1})).refuses("`blocks`");
}
