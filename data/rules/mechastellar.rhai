// MechaStellar, version 8: melee. Its numbers are in data/mechastellar.toml.
//
// Each stage of a clash is a rule of its own, called with `resolve`. Exact odds then work a
// stage out once, and carry forward its few results instead of its many dice.

// One whole melee: {attacker, defender, benefit, criticals = true}.
fn clash(input) {
    let sides = resolve("mechastellar.split", input);
    let attack = if wanted("attack") {
        resolve("mechastellar.attack", sides.attack)
    } else {
        resolve("mechastellar.upshot", #{blow: sides.attack, counter: false})
    };
    let counter = if attack.destroyed {
        #{hits: 0, blocks: 0, unblocked: 0, damage: 0, destroyed: false, momentum_spent: 0}
    } else if wanted("counter") {
        resolve("mechastellar.counterattack", sides.counter)
    } else {
        resolve("mechastellar.upshot", #{blow: sides.counter, counter: true})
    };

    let engaged = !attack.destroyed && !counter.destroyed;
    if engaged { note("Both units still stand, so they are engaged."); }
    #{
        attack: attack,
        counter: counter,
        engaged: engaged,
        momentum: #{
            attacker: sides.counter.target.momentum - counter.momentum_spent
                + data.mechastellar.momentum_for_attacking,
            defender: sides.attack.target.momentum - attack.momentum_spent,
        },
    }
}

// What a blow leaves behind: {blow, counter}. A blow has hundreds of results but few of these, so
// exact odds carry only this forward unless the blow itself is asked about.
fn upshot(input) {
    let dealt = if input.counter {
        resolve("mechastellar.counterattack", input.blow)
    } else {
        resolve("mechastellar.attack", input.blow)
    };
    #{destroyed: dealt.destroyed, momentum_spent: dealt.momentum_spent}
}

// Divides both units' dice, and gives the inputs of `attack` and `counterattack`.
fn split(input) {
    let input = fields(input, ["attacker", "defender", "benefit"], #{criticals: true});
    let benefit = benefit_named(input.benefit);
    let attacker = unit(input.attacker, "attacker");
    let defender = unit(input.defender, "defender");

    note(`${declared(attacker)} Its benefit is ${benefit.name}.`);
    note(declared(defender));
    #{
        attack: #{
            striker: striker(attacker, input.benefit, input.criticals),
            target: target(defender, 0),
        },
        counter: #{
            striker: striker(defender, "", input.criticals),
            target: target(attacker, benefit.defense),
        },
    }
}

fn attack(input) {
    blow(input, #{attack: "attack", defense: "defense", save: "save"})
}

fn counterattack(input) {
    blow(input, #{attack: "counter", defense: "counter_defense", save: "counter_save"})
}

// An attack pool alone. `dice` is what the unit put into attack, before any bonus.
fn hits(input) {
    let input = fields(input, ["dice"], #{
        benefit: "", bonus_dice: 0, bonus_hits: 0, traits: [], criticals: true, label: "attack",
    });
    for key in ["dice", "bonus_dice", "bonus_hits"] { at_least(0, input[key], key); }
    let benefit = if input.benefit == "" {
        #{attack: 0, reroll: false}
    } else {
        benefit_named(input.benefit)
    };
    let dice = pool(input.dice, input.bonus_dice + benefit.attack, "attack");
    if dice == 0 {
        note("There are no attack dice, and so no hits.");
        return #{hits: 0};
    }

    let edge = edge_from(input.traits);
    let needs = [data.mechastellar.success - edge, data.mechastellar.critical - edge];
    if edge > 0 { note(`Traits lower the numbers: ${needs[0]} succeeds and ${needs[1]} is critical.`); }

    resolve("mechastellar.throw_pool", #{
        label: input.label, dice: dice, needs: needs, reroll: benefit.reroll, bonus_hits: input.bonus_hits,
        worth: if input.criticals { data.mechastellar.critical_hits } else { 1 },
    })
}

// The dice of `hits` alone, since exact odds run this once for each way that they can fall.
fn throw_pool(input) {
    // A tally counts the failures, the plain successes and the criticals.
    let bands = tally(input.label, input.dice, data.mechastellar.sides, input.needs);
    if input.reroll && bands[0] > 0 {
        note(`${plural(bands[0], "die")} failed, and may be rolled once more.`);
        let again = tally("reroll", bands[0], data.mechastellar.sides, input.needs);
        bands = [again[0], bands[1] + again[1], bands[2] + again[2]];
    }

    let hits = bands[1] + input.worth * bands[2] + input.bonus_hits;
    let sum = plural(bands[1], "success", "successes");
    if bands[2] > 0 { sum += ` + ${plural(bands[2], "critical")} × ${input.worth}`; }
    if input.bonus_hits > 0 { sum += ` + ${input.bonus_hits} flat`; }
    note(`${sum} = ${plural(hits, "hit")}.`);
    #{hits: hits}
}

// Leaving an engagement on a later turn: {pay: "action" or "momentum", momentum = 0}.
fn break_away(input) {
    let input = fields(input, ["pay"], #{momentum: 0});
    let cost = data.mechastellar.break_away;
    at_least(0, input.momentum, "momentum");
    if input.pay == "action" {
        note(`It spends ${plural(cost.actions, "action")} to break away.`);
        return #{actions: cost.actions, momentum: input.momentum};
    }
    if input.pay != "momentum" { throw "breaking away is paid for with `action` or `momentum`"; }
    if input.momentum < cost.momentum {
        throw `breaking away without an action costs ${cost.momentum} Momentum, and it has ${input.momentum}`;
    }
    note(`It pays ${cost.momentum} of its ${input.momentum} Momentum to break away.`);
    #{actions: 0, momentum: input.momentum - cost.momentum}
}

// Hits against blocks, then Momentum, damage and the save.
private fn blow(input, labels) {
    let input = fields(input, ["striker", "target"]);
    let target = input.target;
    let name = capitalize(target.name);
    let hits = resolve("mechastellar.hits", input.striker.pool + #{label: labels.attack}).hits;
    let blocks = blocks(target, labels.defense);

    let past = max(hits - blocks, 0);
    let price = data.mechastellar.momentum_per_hit;
    let bought = min(past, div_down(min(target.spend, target.momentum), price));
    if bought > 0 { note(`${name} pays ${bought * price} Momentum to cancel ${plural(bought, "hit")}.`); }

    let unblocked = past - bought;
    let damage = unblocked * data.mechastellar.damage_per_hit;
    let destroyed = false;
    if unblocked == 0 {
        note("Nothing gets through.");
    } else {
        let left = max(target.hp - damage, 0);
        note(`${hits} − ${blocks + bought} leaves ${plural(unblocked, "hit")}, for ${thousands(damage)} damage. `
            + `${name} falls from ${thousands(target.hp)} HP to ${thousands(left)}.`);
        destroyed = left == 0 || !saves(target, input.striker.pen, labels.save);
        if destroyed { note(`${name} is destroyed.`); }
    }
    #{
        hits: hits, blocks: blocks, unblocked: unblocked, damage: damage, destroyed: destroyed,
        momentum_spent: bought * price,
    }
}

private fn blocks(target, label) {
    let dice = pool(target.dice, target.bonus_dice, "defense");
    let rolled = tally(label, dice, data.mechastellar.sides, [data.mechastellar.success])[1];
    let blocks = rolled + target.blocks;
    let sum = if dice == 0 { "no defense dice" } else { plural(rolled, "success", "successes") };
    if target.blocks > 0 { sum += ` + ${target.blocks} flat`; }
    note(`${capitalize(target.name)} defends: ${sum} = ${plural(blocks, "block")}.`);
    blocks
}

private fn saves(target, pen, label) {
    let needs = pen - target.save_bonus;
    let saved = tally(label, 1, data.mechastellar.sides, [needs])[1] == 1;
    let verdict = if saved { "holds" } else { "fails" };
    note(`Against PEN ${pen} the armor save needs ${needs} or more. It ${verdict}.`);
    saved
}

private fn pool(dice, bonus, kind) {
    let size = min(dice + bonus, data.mechastellar.largest_pool);
    if size < dice + bonus {
        note(`The ${kind} pool of ${dice + bonus} dice is cut to ${size}.`);
    } else if bonus > 0 {
        note(`The ${kind} pool is ${dice} + ${bonus} bonus = ${plural(size, "die")}.`);
    }
    size
}

private fn unit(given, role) {
    let unit = fields(given, ["melee", "attack", "hp", "pen"], #{
        name: `the ${role}`, blocks: 0, bonus_dice: 0, bonus_hits: 0, traits: [],
        save_bonus: 0, momentum: 0, spend: 0,
    });
    for key in ["melee", "attack", "pen", "blocks", "bonus_dice", "bonus_hits", "momentum", "spend"] {
        at_least(0, unit[key], `${role}.${key}`);
    }
    at_least(1, unit.hp, `${role}.hp`);
    if unit.attack > unit.melee {
        throw `a unit splits only the Melee dice it has: the ${role} has ${unit.melee} and puts ${unit.attack} into attack`;
    }
    // An unknown trait is refused now, even if this unit never gets to strike.
    edge_from(unit.traits);
    unit
}

private fn declared(unit) {
    `${capitalize(unit.name)} has ${plural(unit.melee, "die")}, `
        + `and puts ${unit.attack} into attack and ${unit.melee - unit.attack} into defense.`
}

private fn striker(unit, benefit, criticals) {
    #{
        pen: unit.pen,
        pool: #{
            dice: unit.attack, benefit: benefit, bonus_dice: unit.bonus_dice,
            bonus_hits: unit.bonus_hits, traits: unit.traits, criticals: criticals,
        },
    }
}

private fn target(unit, bonus_dice) {
    #{
        name: unit.name, dice: unit.melee - unit.attack, bonus_dice: bonus_dice, blocks: unit.blocks,
        hp: unit.hp, save_bonus: unit.save_bonus, momentum: unit.momentum, spend: unit.spend,
    }
}

private fn benefit_named(name) {
    if type_of(name) != "string" || name !in data.mechastellar.benefits {
        throw `the attacker picks one benefit: ${list(data.mechastellar.benefits.keys(), "or")}`;
    }
    data.mechastellar.benefits[name]
}

// How far these traits lower the attack numbers. A trait listed twice counts once.
private fn edge_from(traits) {
    if traits.is_empty() { return 0; }
    let known = data.mechastellar.traits;
    for name in traits {
        if name !in known.keys() {
            throw `${name} is not a trait that changes melee: those are ${list(known.keys())}`;
        }
    }
    let edge = 0;
    for name in known.keys() {
        if name in traits { edge += known[name]; }
    }
    edge
}

private fn at_least(least, value, name) {
    if type_of(value) != "i64" || value < least {
        throw `${name} must be a whole number, ${least} or more`;
    }
}
