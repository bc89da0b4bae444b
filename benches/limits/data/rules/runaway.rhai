// Rules that never end, each in its own way.

fn loops(input) { loop {} }

fn loops_in_parts(input) {
    let n = 0;
    loop { n = resolve("runaway.part", n); }
}

fn part(n) {
    for i in 0..1000 {}
    n + 1
}

fn recurses(input) { 1 + recurses(input) }

fn resolves_itself(input) { resolve("runaway.resolves_itself", [input]) }

fn recurses_and_resolves(input) { descend(20, input) }

private fn descend(depth, input) {
    if depth == 0 { return resolve("runaway.recurses_and_resolves", [input]); }
    [depth].map(|n| 1 + (1 + (1 + (1 + (1 + (1 + (1 + (1 + descend(n - 1, input)))))))))[0]
}

fn doubles_text(input) {
    let text = "ha";
    loop { text += text; }
}

fn squares_text(input) {
    let text = "aa";
    loop { text.replace("a", text); }
}

fn doubles_a_list(input) {
    let list = [1];
    loop { list += list; }
}

fn doubles_a_map(input) {
    let map = #{};
    loop { map = #{left: map, right: map}; }
}

fn grows_a_list(input) {
    let list = [];
    loop { list.push(#{hits: 1}); }
}

fn grows_a_map(input) {
    let map = #{};
    for n in 0..1000000000 { map[`${n}`] = n; }
}

fn nests_lists(input) {
    let list = [];
    loop { list = [list]; }
}

fn nests_closures(input) {
    let outer = || 1;
    loop {
        let inner = outer;
        outer = || inner.call();
    }
}

fn copies(input) {
    let list = [];
    list.pad(20000, #{hits: 1});
    loop { let copy = list; }
}

fn narrates(input) { loop { note("And again."); } }

fn rolls(input) { loop { roll("again", "100d6"); } }

fn never_done(input) { repeat("runaway.round", #{rounds: 0}) }

fn round(state) { #{rounds: state.rounds + roll("again", "d2")} }

fn forgets_to_advance(input) {
    let state = #{turn: 0, units: []};
    state.units.pad(10, #{hp: 10, armor: 2, traits: ["melee"]});
    while state.turn < 10 { advance(state); }
}

private fn advance(state) {
    let units = state.units;
    let report = `${percent(0.5)} of ${plural(units.len(), "unit")}`;
    state.turn += 1;
}
