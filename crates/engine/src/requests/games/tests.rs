use rulepress_dice::Throw;
use rulepress_game::{Luck, Match, Rng};
use rulepress_source::document::Document;
use rulepress_source::language::Language;
use serde_json::{Value, json};

use crate::{Engine, MatchSettings};

/// It asks before, between and after two `repeat`s, one of them under `resolve` and with another inside.
const WINDING: &str = r#"
fn game(input) {
    pile("deck", ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"], "none");
    pile("spent", [], "all");
    for seat in 0..2 { pile(["hand", seat], [], "owner"); deal("deck", ["hand", seat], 3); }
    let kept = choose(0, "Keep", cards(["hand", 0]));
    let bonus = roll("bonus", "d6") * input.rate;
    let first = repeat("g.turn", #{turn: 0, sum: 0, done: false});
    let bids = choose_together("Bid", [[1, 2.0], [1, 2]]);
    let second = resolve("g.again", #{sum: first.sum});
    choose(0, "Name it", [kept, "L", "K"]);
    #{winners: [(second.sum + bids[1]) % 2], total: second.sum + bonus}
}
fn again(input) { note("Again."); repeat("g.turn", #{turn: 0, sum: input.sum, done: false}) }
fn turn(state) {
    let seat = state.turn % 2;
    for card in choose_many(seat, "Spend", cards(["hand", seat]), 0, 2) { move_card(card, ["hand", seat], "spent"); }
    if size("deck") > 0 { deal("deck", ["hand", seat], 1); }
    state.sum += repeat("g.push", #{seat: seat, pot: 0, done: false}).pot;
    state.turn += 1;
    state.done = state.turn == 3;
    state
}
fn push(state) {
    state.pot += roll("die", "d6");
    state.done = state.pot > 8 || choose(state.seat, "More?", [true, false]) == false;
    state
}"#;

/// Seat 1 can only pass. Seat 0 then wins by naming seat 1's card.
const GUESSING: &str = r#"
fn game(input) { set_up(input); deal("deck", ["hand", 1], 1); #{winners: [repeat("g.turn", #{turn: 0, won: 1, done: false}).won]} }
fn set_up(input) { pile("deck", ["Ash", "Elm", "Oak", "Yew"], "none"); pile(["hand", 1], [], "owner"); }
fn turn(state) {
    choose(1, "Object?", ["pass"]);
    let named = choose(0, "Guess", ["Ash", "Elm", "Oak", "Yew"]);
    if state.turn == 1 && has_card(["hand", 1], named) { state.won = 0; }
    if named == "Yew" && state.turn == 0 { throw "no yews"; }
    state.turn += 1;
    state.done = state.turn == 2;
    state
}"#;

fn engine(script: &str) -> Engine {
    let game = json!({"id": "g", "rule": "g.game", "players": 2, "input": {"rate": 2.0}});
    let scripts = [json!({"name": "g", "path": "data/rules/g.rhai", "text": script})];
    let handover = json!({"data": {}, "scripts": scripts, "games": [game]});
    Engine::take_over(&handover.to_string(), &[]).unwrap()
}

fn ask(engine: &Engine, name: &str, mut request: Value) -> Value {
    request["ask"] = format!("games.{name}").into();
    engine.answer(&request.to_string())
}

/// Gives the replay as the game begins.
fn open(engine: &Engine, plan: Value) -> Value {
    let replay = ask(engine, "new", plan)["replay"].take();
    assert_eq!(ask(engine, "open", json!({"replay": replay}))["ok"], true);
    replay
}

fn picks_of(position: &Value) -> Vec<Value> {
    position["answers"].as_array().unwrap().iter().map(|answer| answer[0].clone()).collect()
}

fn texts_of(position: &Value) -> Vec<&str> {
    position["log"].as_array().unwrap().iter().filter_map(|line| line["text"].as_str()).collect()
}

#[test]
fn a_game_that_is_moved_on_a_choice_at_a_time_is_the_one_that_is_played_in_one_go() {
    let (engine, bots) = (engine(WINDING), ["search:5", "random"]);
    let settings = MatchSettings { bots: bots.map(String::from).into(), ..Default::default() };
    for seed in 0..12 {
        let replay = open(&engine, json!({"seed": seed, "bots": bots}));
        let mut position = json!({"answers": []});
        while position.get("winners").is_none() {
            let moves =
                json!({"picks": picks_of(&position), "bots": bots, "bot_picks": 1, "seen_by": 1});
            position = ask(&engine, "play", moves);
            assert!(position["ok"] == true && position.get("fault").is_none(), "{position}");
        }
        let whole =
            engine.library().set_up(&settings).unwrap().play_logged(Luck { seed, stream: 0 });
        let saved =
            ask(&engine, "replay", json!({"replay": replay, "choices": position["choices"]}));
        assert_eq!(saved["replay"], format!("{:#}\n", whole.as_ref().unwrap().replay));
        assert_eq!(position["result"].to_string(), whole.unwrap().json["result"].to_string());
    }
}

#[test]
fn going_on_undoing_and_changing_the_viewer_give_what_a_fresh_engine_gives() {
    let (kept, fresh) = (engine(WINDING), engine(WINDING));
    let mut rng = Rng(16);
    for seed in 0..6 {
        let (replay, mut picks) = (open(&kept, json!({"seed": seed})), Vec::new());
        for _ in 0..50 {
            let seen_by = [json!(0), json!(1), Value::Null][rng.below(3)].clone();
            let moves = json!({"picks": picks, "seen_by": seen_by});
            ask(&fresh, "open", json!({"replay": replay}));
            let position = ask(&kept, "play", moves.clone());
            assert_eq!(position, ask(&fresh, "play", moves));
            picks = picks_of(&position);
            match position["question"]["options"].as_array() {
                Some(options) if rng.below(8) > 0 => picks.push(rng.below(options.len()).into()),
                Some(_) => picks.truncate(picks.len().saturating_sub(rng.below(4))),
                None => {}
            }
        }
    }
}

#[test]
fn a_seat_is_shown_neither_anothers_cards_nor_its_options_nor_that_it_had_no_choice() {
    let engine = engine(GUESSING);
    open(&engine, json!({"seed": 1}));
    let all = ask(&engine, "play", json!({}));
    let held = all["table"]["piles"][1]["cards"][0].as_str().unwrap();
    assert_eq!(all["question"]["label"], "Guess", "with nobody watching, a lone option is taken");

    let seen = ask(&engine, "play", json!({"seen_by": 0, "bots": [null, "random"]}));
    assert_eq!(
        seen["question"],
        json!({"seat": 1, "label": "Object?", "shown": "Object?", "options": null, "together": false, "picked": null, "most": null})
    );
    assert_eq!(
        texts_of(&seen),
        ["Deck is made of 4 cards", "From deck to Player 2's hand: 1 card", "Turn 1"]
    );
    assert!(!seen.to_string().contains(held));
    let own = ask(&engine, "play", json!({"seen_by": 1, "bots": ["random", null]}));
    assert_eq!(own["table"]["piles"][1]["cards"], json!([held]));
    assert_eq!(own["question"]["label"], "Guess", "a person alone with bots isn't asked");
}

#[test]
fn a_fault_in_the_script_comes_with_the_game_so_far_which_can_be_undone_and_reopened() {
    let engine = engine(GUESSING);
    let replay = open(&engine, json!({}));
    let failed = ask(&engine, "play", json!({"picks": [0, 3]}));
    assert!(failed["fault"]["message"].as_str().unwrap().contains("no yews"));
    assert_eq!(texts_of(&failed).last(), Some(&"Player 1 (Guess): Yew"));
    assert_eq!(ask(&engine, "play", json!({"picks": [0]}))["question"]["label"], "Guess");
    let reopened = ask(&engine, "open", json!({"replay": replay, "choices": failed["choices"]}));
    assert_eq!(reopened["picks"], json!([0, 3]));
}

#[test]
fn search_plays_on_from_an_example_without_knowing_the_card_that_it_laid_out() {
    let engine = engine(GUESSING);
    let guesses = ["Ash", "Oak"].map(|card| {
        let scene =
            json!({"setup": "g.set_up", "table": {"hand": [[], [card]]}, "choices": ["Elm"]});
        let [input, scene] =
            [json!({"turn": 0, "won": 1, "done": false}), scene].map(Document::from);
        let found =
            engine.library().play_on_from("g.turn", &input.root(), &Throw::None, &scene.root());
        let start = found.unwrap()["start"].to_string();
        let guess = |seed| {
            open(&engine, json!({"seed": seed, "start": start}));
            let begun = ask(&engine, "play", json!({}));
            assert_eq!(begun["table"]["piles"][1]["cards"], json!([card]));
            assert_eq!(
                (&begun["table"]["piles"][0]["hidden"], &begun["states"][0]["turn"]),
                (&json!(3), &json!(1))
            );
            let end =
                ask(&engine, "play", json!({"bots": ["search:40", "random"], "bot_picks": 9}));
            assert_eq!(end["winners"] == json!([0]), end["choices"] == format!("[\"{card}\"]"));
            end["choices"].clone()
        };
        (0..12).map(guess).collect::<Vec<_>>()
    });
    assert_eq!(guesses[0], guesses[1]);
    assert!(guesses[0].iter().any(|guess| *guess != guesses[0][0]));
}

#[test]
fn a_faulty_request_is_refused_with_its_cause() {
    let engine = engine(GUESSING);
    let refusal =
        |name: &str, request| ask(&engine, name, request)["problems"][0]["message"].to_string();
    assert!(refusal("play", json!({})).contains("no game is open"));
    let replay = open(&engine, json!({}));
    for (name, request, cause) in [
        ("new", json!({"players": 3}), "is for 2, not 3"),
        ("new", json!({"input": "{"}), "not valid JSON"),
        ("open", json!({"replay": "[]"}), "is not a"),
        ("open", json!({"replay": replay, "choices": "[\"Fir\"]"}), "choice 1 is illegal"),
        (
            "open",
            json!({"replay": replay, "choices": "[\"Ash\", \"Ash\", \"Ash\"]"}),
            "too many choices",
        ),
        ("play", json!({"bots": ["random"]}), "has 2 seats"),
        ("play", json!({"seen_by": 2}), "has 2 seats"),
        ("play", json!({"bots": ["clever", null]}), "no bot `clever`"),
        (
            "batch",
            json!({"tallies": [{"games": 1, "wins": [5, 5], "draws": 0, "lengths": []}]}),
            "don't add up",
        ),
    ] {
        assert!(
            refusal(name, request.clone()).contains(cause),
            "{request}: {}",
            refusal(name, request.clone())
        );
    }
    for (start, cause) in [
        (json!({"state": {}}), "no `repeat` with a state like"),
        (
            json!({"state": {"turn": 0, "won": 1, "done": false}, "piles": [["hand", 9]]}),
            "is damaged",
        ),
    ] {
        let replay = ask(&engine, "new", json!({"start": start.to_string()}))["replay"].take();
        let refused = refusal("open", json!({"replay": replay}));
        assert!(refused.contains(cause), "{start}: {refused}");
    }
}

#[test]
fn a_game_is_shown_in_the_books_language_and_saved_in_none() {
    let script = r#"
fn game(input) { pile("deck", ["A", "B"], "all"); #{winners: [repeat("g.turn", #{turn: 0, done: false}).turn % 2]} }
fn turn(state) {
    note(say("Turn {n} pays {rate}.", #{n: state.turn, rate: 2.5}));
    choose(0, "More?", ["go", "stop"]);
    state.turn += 1;
    state.done = state.turn == 3;
    state
}"#;
    let own =
        json!({"Turn {n} pays {rate}.": "Zug {n} zahlt {rate}.", "More?": "Mehr?", "go": "weiter"});
    let own_words = own.as_object().unwrap().clone();
    let mut language =
        Language { tag: "de".into(), words: own_words.clone(), own_words, ..Language::default() };
    language.formats.decimal_mark = ",".into();
    language.words.insert("Player {number}".into(), "Spieler {number}".into());
    let (english, german) = (engine(script), engine(script).in_language(language.into()));

    let replay = open(&german, json!({}));
    // The second request goes on from a checkpoint, with the first one's steps.
    ask(&german, "play", json!({"picks": [0]}));
    let position = ask(&german, "play", json!({"picks": [0, 0]}));
    for line in ["Zug 0 zahlt 2,5.", "Spieler 1 (Mehr?): weiter", "Zug 2 zahlt 2,5."] {
        assert!(texts_of(&position).contains(&line), "{line} is not in {position}");
    }
    let question = &position["question"];
    assert_eq!([&question["label"], &question["shown"]], ["More?", "Mehr?"]);
    assert_eq!(
        [&question["options"][0]["value"], &question["options"][0]["shown"]],
        ["go", "weiter"]
    );

    let request = json!({"replay": replay, "choices": position["choices"]});
    let saved = ask(&german, "replay", request.clone());
    assert!(saved["replay"].as_str().unwrap().contains("Turn 1 pays 2.5."));
    assert_eq!(saved, ask(&english, "replay", request));
}

#[test]
fn several_dice_are_drawn_with_their_total_and_a_lone_one_without() {
    let script = r#"fn game(input) { roll("a", "3d1+2"); roll("b", "1d1"); #{winners: []} }"#;
    let engine = engine(script);
    open(&engine, json!({}));
    let position = ask(&engine, "play", json!({}));
    let [lone, several] = [0, 1].map(|back| position["dice"][back].as_str().unwrap());
    assert!(several.ends_with(">= 5</span>") && !lone.contains("total"), "{position}");
}
