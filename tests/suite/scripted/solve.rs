//! `solve` on games whose answers are published, or can be worked out on paper.

use serde_json::{Value, json};

use super::{assert_likely, classics, game, line_with, number, reply, run};
use crate::fixture::assert_holds;

#[track_caller]
fn assert_near(found: &Value, wanted: f64) {
    assert!((number(found) - wanted).abs() < 1e-9, "{found} is not {wanted}");
}

/// The game is Neller and Presser's (2004). These values are from a separate value iteration.
#[test]
fn pig_has_its_known_values() {
    let packet = classics();
    for (goal, bots, value) in [(10, "best", 0.709_424_322_6), (20, "best,best", 0.615_558_549_8)] {
        let command = format!(r#"solve --game pig --input {{"goal":{goal}}} --bots {bots}"#);
        let solved = reply(&packet, &command);
        assert_near(&solved["value"], value);
        assert!(number(&solved["error"]) < 1e-9, "{solved}");
    }
}

#[test]
fn noughts_has_its_known_odds_against_random_play() {
    let packet = classics();
    // At random the first player wins 737 games in 1,260 and draws 160. The best reply to random
    // play wins 191 in 192, and draws the other.
    for (bots, fraction) in [("random", "817/1260"), ("best,random", "383/384")] {
        let solved = reply(&packet, &format!("solve --game noughts --bots {bots}"));
        assert_eq!(solved["fraction"], fraction, "{solved}");
    }
}

#[test]
fn noughts_is_a_draw_in_which_a_corner_can_be_answered_only_in_the_center() {
    let solved = reply(&classics(), "solve --game noughts --choices a1");
    let position = &solved["position"];
    assert_eq!(solved["fraction"], "1/2");
    assert_eq!([&position["seat"], &position["best"]], [&json!(1), &json!("b2")]);
    assert_eq!(position["options"].as_array().unwrap().len(), 8);
    for option in position["options"].as_array().unwrap() {
        let is_center = option["option"] == "b2";
        assert_near(&option["value"], if is_center { 0.5 } else { 0.0 });
        assert_near(&option["cost"], if is_center { 0.0 } else { 0.5 });
        assert_eq!(option["best"], is_center);
    }
}

/// Seat 1 rolls a d4 as often as it likes, and busts above 4. It must then beat or tie a d4.
const CLIMB: &str = r#"
fn game(input) {
    let total = repeat("test.step", #{total: 0, done: false}).total;
    #{winners: [if total <= 4 && total >= roll("mark", "d4") { 1 } else { 0 }]}
}
fn step(s) {
    if choose(1, "Go on?", ["roll", "stay"]) == "stay" { return #{total: s.total, done: true}; }
    let total = s.total + roll("die", "d4");
    #{total: total, done: total > 4}
}"#;

#[test]
fn a_position_is_given_by_its_state_or_by_the_way_there_and_valued_for_the_chooser() {
    let packet = game("players = 2", CLIMB);
    // At 4 it stays for 1, at 3 for 3/4, and at 2 for 1/2, since rolling gives (3/4 + 1) / 4.
    // At 1 it rolls, for (1/2 + 3/4 + 1) / 4 = 9/16. The start is worth (9/16 + 9/4) / 4 = 45/64.
    assert_eq!(reply(&packet, "solve")["fraction"], "19/64");
    for (flags, best, values) in [
        (r#"--state {"total":1,"done":false}"#, "roll", [9.0 / 16.0, 0.25]),
        ("--choices roll --dice 2", "stay", [7.0 / 16.0, 0.5]),
        (r#"--state {"total":1,"done":false} --choices roll --dice 2"#, "stay", [0.25, 0.75]),
    ] {
        let position = reply(&packet, &format!("solve {flags}"))["position"].take();
        assert_eq!([&position["label"], &position["best"]], ["Go on?", best]);
        let most = f64::max(values[0], values[1]);
        assert_near(&position["value"], most);
        for (place, value) in values.into_iter().enumerate() {
            assert_near(&position["options"][place]["value"], value);
            assert_near(&position["options"][place]["cost"], most - value);
        }
    }
    run(&packet, r#"solve --state {"total":-7,"done":false}"#).fails(&["never comes to"]);
    run(&packet, "solve --choices rol").fails(&["rol", "stay"]);
}

#[test]
fn no_way_of_watching_a_deck_beats_the_share_of_red_cards_in_it() {
    let script = r#"
fn game(input) {
    pile("deck", ["red", "red", "red", "black", "black", "black", "black"], "none");
    pile("seen", [], "all");
    repeat("test.watch", #{done: false});
    #{winners: if deal("deck", "seen", 1) == ["red"] { [0] } else { [] }}
}
fn watch(s) {
    if choose(0, "Bet on the next card?", ["wait", "bet"]) == "bet" { return #{done: true}; }
    deal("deck", "seen", 1);
    #{done: size("deck") == 1}
}"#;
    let packet = game("players = 1", script);
    assert_eq!(reply(&packet, "solve")["fraction"], "3/7");
    let position = reply(&packet, "solve --choices wait --dice deck=black")["position"].take();
    assert_near(&position["value"], 0.5);
}

#[test]
fn choose_many_is_solved_pick_by_pick() {
    let script = r#"
fn game(input) {
    let covered = choose_many(0, "Cover", [1, 2, 3, 4, 5, 6, 7, 8], 0, 3);
    let covered = covered + [choose(1, "Give one more", [2, 4, 5])];
    #{winners: if roll("dice", "2d4") in covered { [0] } else { [1] }}
}"#;
    // Covering 4, 5 and 6 is 10 in 16, and seat 1 adds nothing to it.
    assert_eq!(reply(&game("players = 2", script), "solve")["fraction"], "5/8");
}

#[test]
fn best_ends_a_game_that_it_could_put_off_winning() {
    let script = r#"
fn game(input) { repeat("test.step", #{done: false}); #{winners: [0]} }
fn step(s) { #{done: choose(0, "Now?", ["later", "now", "tomorrow"]) == "now"} }"#;
    let played = reply(&game("players = 2", script), "game --bots best");
    assert_eq!([&played["winners"], &played["rounds"]], [&json!([0]), &json!(1)]);
}

#[test]
fn best_replies_to_a_fixed_bot_as_it_plays_and_not_as_it_should() {
    let script = r#"
fn game(input) {
    if choose(0, "Open", ["safe", "trap"]) == "safe" { return #{winners: []}; }
    #{winners: [if choose(1, "Answer", ["fall", "slip", "trip", "see"]) == "see" { 1 } else { 0 }]}
}
fn wary(ask) { if roll("wits", "d6") > 2 { "see" } else { "fall" } }
fn rash(ask) { if roll("wits", "d6") > 5 { "see" } else { "fall" } }"#;
    let packet = game("players = 2\nbots = { wary = 'test.wary', rash = 'test.rash' }", script);
    for (other, fraction, wins) in [
        ("best", "1/2", 0.0),
        ("wary", "1/2", 0.0),
        ("random", "3/4", 0.75),
        ("rash", "5/6", 5.0 / 6.0),
    ] {
        assert_eq!(reply(&packet, &format!("solve --bots best,{other}"))["fraction"], fraction);
        let batch = reply(&packet, &format!("batch --games 300 --bots best,{other}"));
        assert_likely(number(&batch["wins"][0]), 300, wins);
    }
    assert_eq!(reply(&packet, "batch --games 10 --bots best,search:20")["draws"], 10);
    assert_holds(&run(&packet, "solve --bots best,random").succeeds().stdout, &["75", "3/4"]);
}

#[test]
fn a_game_with_a_secret_or_a_shared_win_is_refused_with_the_reason() {
    let deck = r#"pile("deck", ["Ash", "Oak"], "none"); pile("aside", [], "none");"#;
    for (code, reason) in [
        (r#"pile(["hand", 0], [], "owner"); deal("deck", ["hand", 0], 1);"#, "hand"),
        (r#"show_pile("deck", 0);"#, "only one seat sees"),
        (r#"choose_together("Pick", [[1, 2], [1, 2]]);"#, "choose_together"),
        (r#"deal("deck", "aside", 1); choose(0, "Which?", ["Ash", "Oak"]);"#, "no seat sees"),
        ("return #{winners: [0, 1]};", "share"),
    ] {
        let script = format!("fn game(input) {{\n{deck}\n{code}\n#{{winners: [0]}}\n}}");
        let packet = game("players = 2", &script);
        let place = if reason == "share" { String::new() } else { line_with(&packet, code) };
        run(&packet, "solve").fails(&[reason, &place]);
        run(&packet, "batch --games 1 --bots best").fails(&[reason]);
        run(&packet, "batch --games 1").succeeds();
    }
}

#[test]
fn three_seats_cannot_be_solved() {
    let script = r#"fn game(input) { #{winners: [choose(0, "Who?", [0, 1])]} }"#;
    run(&game("players = 3", script), "solve").fails(&["it has 3 seats"]);
}

#[test]
fn positions_whose_boards_differ_only_in_their_links_are_not_merged() {
    let script = r#"
fn game(input) { #{winners: repeat("test.round", #{is_laid: false, done: false}).winners} }
fn round(s) {
    if s.is_laid { return #{winners: if distance("a1", "b2") == 1 { [0] } else { [] }, done: true}; }
    board("map", if roll("land", "d3") == 1 { "diagonals" } else { "square" }, 2, 2);
    #{is_laid: true, done: false}
}"#;
    assert_eq!(reply(&game("players = 1", script), "solve")["fraction"], "1/3");
}

#[test]
fn a_game_too_large_to_solve_is_refused_with_how_far_it_got_and_what_to_do() {
    // Each way into the inner `repeat` must keep the long log, so the limit on memory comes soon.
    let script = r#"
fn game(input) {
    let log = "words ";
    while log.len() < 2000000 { log += log; }
    repeat("test.round", #{log: log, done: false});
    #{winners: [0]}
}
fn round(s) { repeat("test.haggle", #{price: roll("die", "d2000"), done: false}); s }
fn haggle(s) { #{done: choose(0, "Deal?", [true, false])} }"#;
    let packet = game("players = 1", script);
    run(&packet, "solve").fails(&["too large to solve", " positions", "`search`"]);
}

#[test]
fn solving_stops_at_its_limit_of_steps_and_one_resolve_at_the_limit_of_odds() {
    // A product of two dice is priced by its pairs of faces, before any of them is worked out.
    for (rolled, refusal) in [
        (r#"roll("both", "d30000*d30000")"#, "more than 2000 million steps"),
        (r#"resolve("test.both", #{})"#, "one `resolve` has too many ways to go"),
    ] {
        let script = format!(
            r#"fn game(input) {{ {rolled}; #{{winners: [choose(0, "Who?", [0, 1])]}} }}
               fn both(input) {{ roll("both", "d3000*d3000") }}"#
        );
        run(&game("players = 2", &script), "solve").fails(&[refusal]);
    }
}
