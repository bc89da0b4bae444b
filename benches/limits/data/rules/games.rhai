// Games that are past a limit. Only `toss` is sound.

fn toss(input) { #{winners: [choose(0, "Who wins?", [0, 1])]} }

private fn numbers(count) {
    let list = [];
    for n in 0..count { list.push(n); }
    list
}

private fn names(count) {
    let list = [];
    list.pad(count, "Ash");
    list
}

fn options(input) { choose(0, "Which?", numbers(10001)) }

fn many_picks(input) { choose_many(0, "Which?", numbers(9000), 9000, 9000) }

fn cards_in_a_pile(input) { pile("deck", names(150000), "none") }

fn copies(input) { cards_from([#{name: "Ash", copies: 1000000000000}], "name", "copies") }

fn pieces(input) {
    pile("heap", [], "all");
    loop { put("Stone", "heap"); }
}

fn piles(input) { for n in 0..1000000 { pile(`pile ${n}`, [], "all"); } }

fn boards(input) { for seat in 0..2 { board(["sea", seat], "diagonals", 26, 99); } }

fn counters(input) { for n in 0..1000000 { counter(`counter ${n}`, 0); } }

fn columns(input) { board("field", "square", 1000000, 1) }

fn rows(input) { board("field", "square", 1, 1000000) }

fn shuffles(input) {
    pile("deck", names(20000), "none");
    loop { shuffle("deck"); }
}

fn deals(input) {
    pile("deck", numbers(5000).map(|n| `Card ${n}`), "none");
    pile("hand", [], "all");
    loop {
        deal("deck", "hand", 5000);
        deal("hand", "deck", 5000);
        shuffle("deck");
    }
}

fn walks(input) {
    board("field", "hex", 26, 99);
    loop { distance("a1", "z99"); }
}

fn finds_lines(input) {
    board("field", "square", 26, 99);
    loop { has_line("field", "Stone", 20); }
}

fn measures(input) { #{winners: [], each: numbers(10000)} }

fn new_measures(input) { #{winners: [], ending: `ending ${roll("which", "d1000000")}`} }

fn huge_measure(input) { #{winners: [], score: 100000001} }

fn loops(input) { loop {} }

fn loops_later(input) {
    toss(input);
    loop {}
}

fn asks(input) { loop { choose(0, "Which?", ["left", "right"]); } }

fn never_done(input) { repeat("games.count", #{turn: 0, done: false}) }

fn count(state) {
    state.turn += choose(0, "How far?", [1, 2]);
    state
}

fn wide(input) {
    let total = 0;
    for n in 0..30 { total += roll("one", "d20"); }
    #{winners: [total % 2]}
}

fn wide_resolve(input) { resolve("games.wide", input) }

fn keeps_a_log(input) { repeat("games.logged", #{log: [], done: false}) }

fn logged(state) {
    state.log.push(choose(0, "How far?", [1, 2]));
    state
}
