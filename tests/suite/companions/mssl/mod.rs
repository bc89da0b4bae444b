//! Terrain, initiative, movement and whole actions.

mod damage;
mod strikes;

use serde_json::{Value, json};

use super::{Case, case, counted, two_d20s, with};

fn initiative(bonuses: &[i32]) -> Case {
    case("mssl.initiative", json!({"bonuses": bonuses}))
}

fn strike(changes: Value) -> Case {
    case("mssl.strike", with(json!({"strike_bonus": 0, "dodge_bonus": 0}), changes))
}

fn walk(speed: u32, weight: u32, legs: u32) -> Case {
    case("mssl.move", json!({"speed": speed, "agility": 20, "weight": weight, "legs": legs}))
}

fn armor() -> Value {
    json!({
        "torso": 1000, "head": 100, "left_arm": 300, "right_arm": 300,
        "left_leg": 400, "right_leg": 400, "left_shield": 200,
    })
}

fn damage(armor: Value, location: &str, points: u32) -> Case {
    case("mssl.damage", json!({"armor": armor, "location": location, "damage": points}))
}

fn weapon(changes: Value) -> Value {
    json!({"weapon": with(json!({"damage": 150, "bands": ["close"]}), changes)})
}

/// Two like suits, 30 m apart, that each walk 40 m.
fn attack(attacker: Value, defender: Value, action: Value) -> Case {
    let suit =
        |changes| with(with(json!({"armor": armor(), "speed": 40}), weapon(json!({}))), changes);
    let input = json!({"attacker": suit(attacker), "defender": suit(defender), "meters": 30});
    case("mssl.attack", with(input, action))
}

fn action(declared: Value) -> Case {
    attack(json!({}), json!({}), declared)
}

const MISS: &str = "strike=2 dodge=10";
const TORSO_HIT: &str = "strike=15 dodge=5 location=1";

#[test]
fn terrain_is_agreed_or_rolled_on_a_d4() {
    for (face, terrain) in (1..).zip(["earth", "water", "air", "space"]) {
        case("mssl.terrain", json!({}))
            .gives(&format!("terrain={face}"), json!({"terrain": terrain}));
    }
    case("mssl.terrain", json!({"agreed": "air"})).gives("", json!({"terrain": "air"}));
}

#[test]
fn terrains_lie_at_their_published_distances() {
    for (from, to, meters, to_land) in [
        ("earth", "water", 5000, 0),
        ("earth", "space", 25000, 0),
        ("air", "earth", 4000, 0),
        ("air", "water", 4000, 0),
        ("water", "earth", 1000, 1000),
    ] {
        case("mssl.travel", json!({"from": from, "to": to, "propulsion": [from, to]}))
            .gives("", json!({"meters": meters, "to_land": to_land}));
    }
}

#[test]
fn each_terrain_needs_its_own_propulsion() {
    case("mssl.travel", json!({"from": "earth", "to": "space", "propulsion": ["air"]}))
        .refuses("none for space");
    let swim = json!({"terrain": "water", "move_before": 1});
    action(swim.clone()).refuses("has 0 m in water");
    attack(json!({"propulsion": {"water": 60}}), json!({}), swim)
        .gives(MISS, json!({"meters": 29}));
}

#[test]
fn between_500_and_1000_meters_the_declared_terrain_stands() {
    for (height, declared, terrain) in [
        (499, "air", "earth"),
        (500, "air", "air"),
        (999, "earth", "earth"),
        (1000, "earth", "air"),
    ] {
        case("mssl.altitude", json!({"heights": [2000, height], "declared": declared}))
            .gives("", json!({"terrain": terrain}));
    }
}

#[test]
fn the_published_initiative_rolls_off_for_third_place() {
    initiative(&[0; 5])
        .gives("initiative=20,8,17,19,17 rolloff=18,12", json!({"order": [0, 3, 2, 4, 1]}));
}

#[test]
fn natural_twenties_go_first_and_ones_last_by_total_among_themselves() {
    initiative(&[30, 40, 0, 10, 2, 0])
        .gives("initiative=1,1,20,19,20,2", json!({"order": [4, 2, 3, 5, 1, 0]}));
    initiative(&[5, 0]).gives("initiative=15,20", json!({"order": [1, 0]}));
}

#[test]
fn a_rolloff_is_bare_dice_in_index_order_again_while_tied() {
    initiative(&[5, 0, 0])
        .gives("initiative=5,10,10 rolloff=7,9,7,3,3,1,2", json!({"order": [1, 2, 0]}));
}

#[test]
fn the_highest_tied_place_rolls_off_first() {
    initiative(&[0; 4]).gives("initiative=5,9,5,9 rolloff=1,2,4,3", json!({"order": [3, 1, 0, 2]}));
}

#[test]
fn initiative_has_exact_odds_though_ties_may_never_end() {
    let rank = |face: i64, bonus: i64| (face == 20, face != 1, face + bonus);
    let firsts =
        two_d20s().flat_map(|(first, second)| match rank(first, 3).cmp(&rank(second, 0)) {
            std::cmp::Ordering::Greater => [0, 0],
            std::cmp::Ordering::Equal => [0, 1],
            std::cmp::Ordering::Less => [1, 1],
        });
    initiative(&[3, 0]).has_odds("order.0", counted(firsts));
}

#[test]
fn an_action_starts_one_tech_and_lasting_ones_do_not_count() {
    action(json!({"techs": ["boost", "feint"]})).refuses("at most one tech");
    action(json!({"techs": ["feint"], "lasting": ["boost"]}))
        .gives(MISS, json!({"strike.hit": false}));
}

#[test]
fn movement_up_to_the_allowance_is_split_around_the_strike() {
    action(json!({"meters": 75, "move_before": 25, "move_after": -15}))
        .gives(TORSO_HIT, json!({"strike.hit": true, "meters": 65}));
    action(json!({"move_before": 25, "move_after": -16})).refuses("can't pass the allowance");
}

#[test]
fn movement_after_the_strike_must_be_announced() {
    action(json!({"move_after": -5, "announced": false})).refuses("must be announced");
}

#[test]
fn each_range_band_includes_its_limit() {
    for (meters, band) in [
        (0, "close"),
        (50, "close"),
        (51, "mid"),
        (350, "mid"),
        (351, "long"),
        (800, "long"),
        (801, "extreme"),
    ] {
        case("mssl.range", json!({"meters": meters})).gives("", json!({"band": band}));
    }
}

#[test]
fn a_strike_out_of_range_or_at_a_missing_part_is_wasted() {
    let wasted =
        || json!({"strike.wasted": true, "strike.hit": false, "defender.armor.torso": 1000});
    let headless = || json!({"armor": {"torso": 1000, "left_leg": 400}});
    action(json!({"meters": 51})).gives("", wasted());
    attack(json!({}), headless(), json!({"called": "head"})).gives("", wasted());
    attack(json!({}), headless(), json!({})).gives("strike=15 dodge=5 location=20", wasted());
    damage(armor(), "right_shield", 500).gives("", json!({"armor": armor()}));
}

#[test]
fn walking_is_speed_plus_agility_less_weight_rounded_down_and_at_least_ten() {
    walk(50, 44500, 2).gives("", json!({"meters": 25}));
    walk(50, 90000, 2).gives("", json!({"meters": 10}));
}

#[test]
fn one_leg_halves_walking_to_at_least_five() {
    walk(50, 44500, 1).gives("", json!({"meters": 12}));
    walk(50, 90000, 1).gives("", json!({"meters": 5}));
}

#[test]
fn with_no_legs_and_no_propulsion_a_suit_can_neither_move_nor_dodge() {
    walk(50, 0, 0).gives("", json!({"meters": 0}));
    let legless = json!({"armor": {"torso": 1000}});
    attack(json!({}), legless.clone(), json!({}))
        .gives("strike=2 location=1", json!({"strike.hit": true}));
    attack(json!({}), with(legless, json!({"propulsion": {"earth": 80}})), json!({}))
        .gives(MISS, json!({"strike.hit": false}));
}

#[test]
fn a_whole_action_has_exact_odds() {
    // A counter takes a strike of 2 to 19, a natural 20 to dodge, and then 191 of 400 rolls to hit.
    attack(weapon(json!({"beam": true})), json!({"disarm": 10}), json!({"chart": false}))
        .has_odds("counter.hit", json!({"false": "78281/80000", "true": "1719/80000"}));
}

#[test]
fn only_the_loser_of_a_deathmatch_goes_unrewarded() {
    for (won, deathmatch, reward) in
        [(true, true, true), (false, false, true), (false, true, false)]
    {
        case("mssl.aftermath", json!({"won": won, "deathmatch": deathmatch}))
            .gives("", json!({"repairs": true, "reloads": true, "reward": reward}));
    }
}

#[test]
fn nonsense_is_refused_by_name() {
    initiative(&[]).refuses("one bonus for each fighter");
    case("mssl.range", json!({"meters": -1})).refuses("meters must be");
    walk(10, 0, 3).refuses("legs must be");
    strike(json!({"called": "tail"})).refuses("a called shot must be");
    damage(armor(), "tail", 1).refuses("location must be");
    damage(json!({"head": 1}), "head", 1).refuses("the torso among them");
    attack(weapon(json!({"bands": ["near"]})), json!({}), json!({}))
        .refuses("a weapon's band must be");
}
