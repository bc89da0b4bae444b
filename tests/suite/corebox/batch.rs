use serde_json::Value;

use super::packet;
use crate::fixture::assert_holds;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn one_seed_gives_the_same_bytes_on_one_and_two_threads() {
    let packet = packet();
    let on = |threads| {
        packet.run(&["batch", "--games", "350", "--json", "--threads", threads]).succeeds().stdout
    };
    assert_eq!(on("1"), on("2"));
}

#[test]
fn a_mirror_match_favors_neither_side_beyond_chance() {
    let report =
        packet().run(&["batch", "--scenario", "mirror", "--games", "2000", "--json"]).json();
    let (first, second) = (number(&report["wins"][0]), number(&report["wins"][1]));
    // The lead in fair tosses has a standard deviation of the root of their number.
    assert!((first - second).abs() < 3.3 * (first + second).sqrt(), "{first} to {second}");
}

#[test]
fn the_default_scenario_is_a_real_game() {
    let report = packet().run(&["batch", "--games", "300", "--json"]).json();
    assert!(number(&report["activations"]["mean"]) >= 25.0);
    assert!(number(&report["at_round_limit"]) < 60.0);
    assert!(
        ["ranged", "melee"].iter().all(|source| number(&report["damage"][source]["mean"]) > 20.0)
    );
}

#[test]
fn a_batch_is_the_sum_of_its_games_each_on_its_own_stream() {
    let packet = packet();
    let (mut wins, mut lost) = ([0, 0], 0.0);
    for stream in ["0", "1", "2", "3"] {
        let game = packet.run(&["game", "--seed", "9", "--stream", stream, "--json"]).json();
        game["outcome"]["winner"].as_u64().into_iter().for_each(|side| wins[side as usize] += 1);
        let parts =
            game["mechs"].as_array().unwrap().iter().flat_map(|mech| mech["parts"].as_object());
        lost += parts.flatten().map(|(_, part)| number(&part["damage"])).sum::<f64>();
    }
    let report = packet.run(&["batch", "--seed", "9", "--games", "4", "--json"]).json();
    assert_eq!(report["wins"], Value::from(wins));
    let damage = report["damage"].as_object().unwrap().values();
    assert_eq!(damage.map(|source| number(&source["total"])).sum::<f64>(), lost);
}

#[test]
fn the_baseline_bots_results_carry_their_warning_in_every_format() {
    let (packet, warning) = (packet(), "settle no question of balance");
    let run =
        |format: &[&str]| packet.run(&[&["batch", "--games", "5"], format].concat()).succeeds();
    assert_holds(&run(&[]).stdout, &[warning, "95% interval"]);
    assert_holds(&run(&["--json"]).stdout, &[warning]);
    let csv = run(&["--csv"]);
    assert_holds(&csv.stderr, &[warning]);
    assert!(csv.stdout.starts_with("measure,side,total,per_game,low,high\ngames,,5,1,,\nwins,a,"));
    assert_eq!(run(&["--json", "--bots", "random"]).json()["warning"], Value::Null);
}

#[test]
fn too_many_games_or_none_is_wrong_usage() {
    for games in ["0", "1000000001"] {
        packet().run(&["batch", "--games", games]).exits(2, &["1..=1000000000"]);
    }
}
