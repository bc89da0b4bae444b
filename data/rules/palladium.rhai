// Palladium house rules: parry, roll and volley. Their numbers are in data/palladium.toml.

// Strike totals against one defense total: {strikes, defense}.
fn compare(input) {
    let input = fields(input, ["strikes", "defense"]);
    if type_of(input.strikes) != "array" { throw "strikes must be a list of totals"; }
    whole(input.defense, "defense");
    let multipliers = [];
    for strike in input.strikes {
        whole(strike, "each strike");
        note(judged(strike, input.defense));
        multipliers.push(multiplier(strike, input.defense));
    }
    #{multipliers: multipliers}
}

// A flight of missiles against one defense roll.
fn volley(input) {
    let input = fields(input, ["missiles"], #{guided: true, strike_bonus: 0, defense_bonus: 0, target: "mecha"});
    at_least(1, input.missiles, "missiles");
    let aim = aim(input);

    // The defense is rolled first, so that the missiles can be sorted by what they are worth
    // against it. Exact odds then follow a few counts, not every face of every missile.
    let defense = d20("defense", input.defense_bonus);
    let edges = [defense + 1 - aim.bonus];
    let highest = multiplier(data.palladium.sides + aim.bonus, defense);
    for worth in 2..=highest {
        edges.push(defense + (worth - 1) * data.palladium.step - aim.bonus);
    }
    note(`The defense is ${defense}. With ${signed(aim.bonus)}, a missile must show ${edges[0]} or more to beat it.`);

    let hits = 0;
    let total = 0;
    let parts = [];
    for (count, worth) in tally("missiles", input.missiles, data.palladium.sides, edges) {
        if worth == 0 || count == 0 { continue; }
        hits += count;
        total += count * worth;
        parts.push(`${count} at ×${worth}`);
    }
    note(if hits == 0 {
        "Every missile misses."
    } else {
        `${plural(hits, "hit")}: ${list(parts)}. In all, that is ×${total} one missile's damage.`
    });
    #{hits: hits, multiplier_total: total, actions: aim.actions}
}

// One blow, through each defense that the target tries. `strike` is a total.
fn defend(input) {
    let input = fields(input, ["kind", "strike", "damage"], #{
        mecha: true, shield: false, defense_bonus: 0,
        parry: false, parry_bonus: 0, roll: false, roll_bonus: 0,
    });
    whole(input.strike, "strike");
    at_least(0, input.damage, "damage");
    check_allowed(input);

    let times = resolve("palladium.opposed_roll", #{strike: input.strike, bonus: input.defense_bonus}).multiplier;
    if times == 0 { return #{body: 0, arms: 0, actions: 0}; }
    let damage = input.damage * times;
    note(`${input.damage} × ${times} = ${damage} damage is on its way.`);

    if input.parry && !input.mecha {
        note("On foot, the opposed roll was the parry. There is no second try.");
    } else if input.parry && meets("parry", input.parry_bonus, input.strike) {
        if input.kind != "missile" {
            note("The parry stops it all.");
            return #{body: 0, arms: 0, actions: 0};
        }
        note(`The arms take all ${damage}, in place of the main body.`);
        return #{body: 0, arms: damage, actions: 0};
    }

    let actions = 0;
    if input.roll {
        actions = data.palladium.roll.actions;
        if meets("roll", input.roll_bonus, input.strike) {
            let eased = div_down(damage, data.palladium.roll.divisor);
            note(`Rolling with the impact cuts ${damage} to ${eased}.`);
            damage = eased;
        }
        note(`The roll costs ${plural(actions, "action")}.`);
    }
    note(`The body takes ${damage}.`);
    #{body: damage, arms: 0, actions: actions}
}

// A defense roll against a strike total: {strike, bonus = 0}.
fn opposed_roll(input) {
    let input = fields(input, ["strike"], #{bonus: 0});
    whole(input.strike, "strike");
    let defense = d20("defense", input.bonus);
    note(judged(input.strike, defense));
    #{multiplier: multiplier(input.strike, defense)}
}

// Both dice of a blow, for the odds before anyone has rolled.
fn exchange(input) {
    let input = fields(input, [], #{strike_bonus: 0, defense_bonus: 0});
    let strike = d20("strike", input.strike_bonus);
    let times = multiplier(strike, d20("defense", input.defense_bonus));
    #{hit: times > 0, multiplier: times}
}

private fn multiplier(strike, defense) {
    if strike <= defense { 0 } else { 1 + div_down(strike - defense, data.palladium.step) }
}

private fn judged(strike, defense) {
    if strike < defense { return `A strike of ${strike} falls short of ${defense}: a miss.`; }
    if strike == defense { return `A strike of ${strike} ties the defense, and a tie is a miss.`; }
    `A strike of ${strike} beats ${defense} by ${strike - defense}: a hit at ×${multiplier(strike, defense)}.`
}

private fn aim(input) {
    if input.guided {
        let guided = data.palladium.guided;
        if input.target !in guided.machines {
            throw `guided missiles lock only on machines (${list(guided.machines, "or")}), not on ${input.target}: aim by hand, with guided: false`;
        }
        note(`Guided missiles get ${signed(guided.bonus)} and nothing from the pilot, for ${plural(guided.actions, "action")}.`);
        return #{bonus: guided.bonus, actions: guided.actions};
    }
    let by_hand = data.palladium.by_hand;
    let bonus = div_down(input.strike_bonus, by_hand.divisor);
    note(`Aimed by hand, the pilot's ${signed(input.strike_bonus)} counts as ${signed(bonus)}, for ${plural(by_hand.actions, "action")}.`);
    #{bonus: bonus, actions: by_hand.actions}
}

// What the target means to try is checked before any die, so that luck can't hide a mistake.
private fn check_allowed(input) {
    let kinds = data.palladium.kinds.column("id");
    if input.kind !in kinds { throw `kind must be ${list(kinds, "or")}`; }
    let kind = data.palladium.kinds.row(input.kind);

    let may_parry = switch kind.parry {
        "anyone" => true,
        "a mecha" => input.mecha,
        "a mecha with a shield" => input.mecha && input.shield,
        _ => false,
    };
    if input.parry && !may_parry {
        let who = if kind.parry == "nobody" { "nobody" } else { `only ${kind.parry}` };
        throw `${who} may parry a ${kind.name.to_lower()}`;
    }
    if input.roll && !kind.roll {
        throw `nobody may roll with the impact of a ${kind.name.to_lower()}`;
    }
}

private fn meets(label, bonus, strike) {
    let needs = strike - bonus;
    let met = tally(label, 1, data.palladium.sides, [needs])[1] == 1;
    note(`With ${signed(bonus)}, the ${label} must show ${needs} or more to meet ${strike}. It ${if met { "does" } else { "fails" }}.`);
    met
}

private fn d20(label, bonus) {
    let die = `d${data.palladium.sides}`;
    roll(label, if bonus == 0 { die } else if bonus > 0 { `${die}+${bonus}` } else { `${die}-${-bonus}` })
}

private fn whole(value, name) {
    if type_of(value) != "i64" { throw `${name} must be a whole number`; }
}

private fn at_least(least, value, name) {
    if type_of(value) != "i64" || value < least {
        throw `${name} must be a whole number, ${least} or more`;
    }
}
