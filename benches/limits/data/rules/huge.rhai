// Rules that end, but have too many paths for exact odds.

fn rolls(input) {
    let total = 0;
    for i in 0..30 { total += roll("one", "d20"); }
    total
}

fn faces(input) { faces("all", 30, 20)[0] }

fn results(input) { [roll("a", "d1000"), roll("b", "d1000"), roll("c", "d1000")] }

fn cards(input) {
    let deck = #{};
    for kind in 0..52 { deck[`${kind}`] = 1; }
    draw("hand", deck, 13)["0"]
}

fn walk(input) { repeat("huge.stride", #{x: 20, y: 20}).x }

fn stride(at) {
    let x = at.x + roll("x", "dF");
    let y = at.y + roll("y", "dF");
    #{x: x, y: y, done: min(x, y) == 0 || max(x, y) == 50}
}
