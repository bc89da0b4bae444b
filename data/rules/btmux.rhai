// BattleTech MUX: physical attacks. Its numbers are in data/btmux.yaml.

// The whole attack; `locate: false` rolls no locations. A charge's groups can land in very many
// ways, so exact odds of anything else leave their locations out.
fn attack(input) {
    let input = with_defaults(input);
    let plan = resolve("btmux.declare", input);

    let result = #{hit: false, damage: 0, self_damage: 0, groups: [], self_groups: []};
    for swing in plan.swings {
        if !resolve("btmux.to_hit", #{needs: swing.needs, name: swing.name}).hit { continue; }
        let dealt = resolve("btmux.damage", #{
            attack: input.attack, tons: input.tons, mp: plan.mp, divisors: swing.divisors,
        });
        result.hit = true;
        result.damage += dealt.damage;
        result.self_damage += dealt.self_damage;
        if input.locate && wanted("groups") {
            result.groups += placed(dealt.groups, plan.table, input.side, "location");
        }
        if input.locate && wanted("self_groups") {
            result.self_groups += placed(dealt.self_groups, plan.self_table, "front", "self_location");
        }
    }
    result
}

// Checks that an attack is allowed, and works out what each of its swings needs to hit.
fn declare(input) {
    let input = with_defaults(input);
    let kind = attack_named(input.attack);
    check_words(input);
    if input.recovering { throw "a mech must recover from one physical attack before it makes the next"; }
    if kind.id != "dfa" && input.range > data.btmux.reach {
        throw `a ${kind.id} needs the target within ${plural(data.btmux.reach, "hex", "hexes")}, and it is ${input.range} away`;
    }

    let swings = [];
    for limbs in limbs_used(kind.id, input.limb) {
        check_needs(input, limbs);
        swings.push(swing(kind, limbs, input));
    }
    #{
        swings: swings,
        mp: input.mp ?? 0,
        table: kind.table,
        self_table: if kind.recoil == () { "" } else { kind.recoil.table },
    }
}

fn to_hit(input) {
    let input = fields(input, ["needs"], #{name: "attack"});
    let total = roll("hit", data.btmux.to_hit);
    let hit = total >= input.needs;
    note(`${total} against ${input.needs}: the ${input.name} ${if hit { "lands" } else { "misses, and harms nobody" }}.`);
    #{hit: hit}
}

// What an attack deals if it lands. `divisors` holds one entry for each actuator that weakens it.
fn damage(input) {
    let input = fields(input, ["attack", "tons"], #{mp: 0, divisors: []});
    let kind = attack_named(input.attack);
    at_least(1, input.tons, "tons");
    at_least(0, input.mp, "mp");

    let times = if kind.by_mp { kind.times * input.mp } else { kind.times };
    let damage = div_up(input.tons * times, kind.per);
    note(`${worked(input.tons, kind.per, times)} damage.`);
    for divisor in input.divisors {
        damage = div_down(damage, divisor);
        note(`A broken actuator cuts that to ${damage}.`);
    }
    let groups = if kind.grouped { grouped(damage) } else { [damage] };
    if groups.len() > 1 { note(`It lands in groups of ${list(groups)}.`); }

    let self_damage = 0;
    if kind.recoil != () {
        self_damage = div_up(input.tons, kind.recoil.per);
        note(`${worked(input.tons, kind.recoil.per, 1)} damage to the attacker.`);
    }
    #{damage: damage, groups: groups, self_damage: self_damage, self_groups: grouped(self_damage)}
}

// One roll on a location table. `damage` is only for the telling.
fn location(input) {
    let input = fields(input, ["table"], #{side: "front", label: "location", damage: ()});
    one_of(data.btmux.tables.keys(), input.table, "table");
    one_of(["front", "left", "right"], input.side, "side");

    let table = data.btmux.tables[input.table];
    let entry = roll(input.label, table.roll) - table.lowest;
    let location = switch input.side {
        "front" => table.front[entry],
        "left" => table.left[entry],
        "right" => data.btmux.locations[table.left[entry]].mirror,
    };
    let what = if input.damage == () { "a hit" } else { `${input.damage} damage` };
    let whose = if input.label == "self_location" { "its own" } else { "the" };
    note(`${capitalize(input.table)} table, from the ${input.side}: ${what} to ${whose} ${data.btmux.locations[location].name}.`);
    #{location: location}
}

// A charge over time: {state, event, range}. Its state is `ready`, `declared` or `recycling`.
fn charge(input) {
    let input = fields(input, ["state", "event"], #{range: ()});
    one_of(["ready", "declared", "recycling"], input.state, "state");
    one_of(["declare", "call_off", "move", "fire", "recover"], input.event, "event");
    let state = input.state;
    if state == "recycling" && input.event in ["declare", "fire"] {
        throw "while a charge recycles, the mech can neither charge nor fire";
    }

    let lands = false;
    switch input.event {
        "declare" => state = "declared",
        "call_off" => {
            if state != "declared" { throw "only a declared charge can be called off"; }
            state = "ready";
        }
        "move" => {
            at_least(0, input.range, "range");
            lands = state == "declared" && input.range <= data.btmux.reach;
            if lands { state = "recycling"; }
        }
        "recover" => if state == "recycling" { state = "ready"; },
    }
    note(if lands { "The mech is within reach, and the charge lands." } else { `The charge is ${state}.` });
    #{state: state, lands: lands}
}

private fn with_defaults(input) {
    fields(input, ["attack", "tons"], #{
        limb: (), mp: (), range: 1, side: "front", modifier: 0, forest: false, jump_jets: false,
        axes: [], recycling: [], recovering: false, broken: [], locate: true,
    })
}

// The limbs behind each swing: two punches are two swings, but a club is one swing of two arms.
private fn limbs_used(attack, limb) {
    if attack == "club" { return [["left_arm", "right_arm"]]; }
    if attack in ["charge", "dfa"] { return [[]]; }
    if attack == "kick" {
        if limb !in ["left", "right"] { throw "a kick uses one leg: limb must be left or right"; }
        return [[`${limb}_leg`]];
    }
    one_of(["left", "right", "both"], limb, "limb");
    if limb == "both" { [["left_arm"], ["right_arm"]] } else { [[`${limb}_arm`]] }
}

private fn check_needs(input, limbs) {
    let legs = ["left_leg", "right_leg"];
    switch input.attack {
        "kick" => {
            idle(input, legs, "a kick needs no leg weapon recycling");
            whole(input, legs, ["hip"], "a kick needs both hips");
        }
        "punch" => {
            idle(input, limbs, "a punch needs no weapon recycling in that arm");
            whole(input, limbs, ["shoulder"], "a punch needs that arm's shoulder");
        }
        "club" => {
            if !input.forest { throw "a club needs a forest hex, to take a tree from"; }
            idle(input, limbs, "a club needs no weapon recycling in either arm");
            whole(input, limbs, ["shoulder", "hand"], "a club needs both shoulders and both hands");
        }
        "axe" => {
            if limbs[0] !in input.axes { throw `an axe attack needs an axe in the ${spoken(limbs[0])}`; }
            idle(input, limbs, "an axe needs no weapon recycling in that arm");
            whole(input, limbs, ["shoulder", "hand"], "an axe needs that arm's shoulder and hand");
        }
        "charge" => {
            idle(input, input.recycling, "a charge needs no weapon recycling anywhere");
            if input.mp == () { throw "a charge needs mp, the movement points behind it"; }
        }
        "dfa" => {
            if !input.jump_jets { throw "death from above needs jump jets"; }
            idle(input, data.btmux.limbs.keys(), "death from above needs no arm or leg weapon recycling");
        }
    }
}

private fn idle(input, places, rule) {
    for place in places {
        if place in input.recycling { throw `${rule}, and one is recycling in the ${spoken(place)}`; }
    }
}

private fn whole(input, limbs, actuators, rule) {
    for limb in limbs {
        for actuator in actuators {
            if `${limb}.${actuator}` in input.broken { throw `${rule}, and the ${spoken(limb)}'s ${actuator} is broken`; }
        }
    }
}

private fn swing(kind, limbs, input) {
    let name = kind.name.to_lower();
    if limbs.len() == 1 { name = `${limbs[0].split("_")[0]} ${name}`; }
    let needs = kind.base + input.modifier;
    let sum = `base ${kind.base}`;
    if input.modifier != 0 { sum += `, ${signed(input.modifier)} in modifiers`; }

    let divisors = [];
    for limb in limbs {
        for actuator in data.btmux.limbs[limb] {
            if `${limb}.${actuator}` !in input.broken { continue; }
            let effect = data.btmux.actuators[actuator];
            needs += effect.modifier;
            sum += `, ${signed(effect.modifier)} for the broken ${actuator} actuator`;
            if kind.id in ["punch", "kick"] && effect.divisor > 1 { divisors.push(effect.divisor); }
        }
    }
    note(`The ${name} needs ${needs} (${sum}).`);
    #{name: name, needs: needs, divisors: divisors}
}

private fn placed(groups, table, side, label) {
    let placed = [];
    for damage in groups {
        let found = resolve("btmux.location", #{table: table, side: side, label: label, damage: damage});
        placed.push(#{damage: damage, location: found.location});
    }
    placed
}

private fn grouped(damage) {
    let groups = [];
    while damage > 0 {
        groups.push(min(damage, data.btmux.group));
        damage -= data.btmux.group;
    }
    groups
}

// "55 tons ÷ 10, rounded up, is 6"
private fn worked(tons, per, times) {
    let text = `${tons} tons ÷ ${per}`;
    if times != 1 { text += ` × ${times}`; }
    if tons * times % per != 0 { text += ", rounded up,"; }
    `${text} is ${div_up(tons * times, per)}`
}

// A slip of the pen in a list would otherwise pass for a healthy mech.
private fn check_words(input) {
    at_least(1, input.tons, "tons");
    at_least(0, input.range, "range");
    at_least(0, input.mp ?? 0, "mp");
    one_of(["front", "left", "right"], input.side, "side");
    for place in input.axes { one_of(["left_arm", "right_arm"], place, "the place of an axe"); }
    for place in input.recycling {
        one_of(data.btmux.limbs.keys() + data.btmux.body, place, "the place of a recycling weapon");
    }
    for actuator in input.broken {
        let words = `${actuator}`.split(".");
        if words.len() != 2 { throw `a broken actuator is written like left_arm.upper, not ${actuator}`; }
        one_of(data.btmux.limbs.keys(), words[0], "the limb of a broken actuator");
        one_of(data.btmux.limbs[words[0]], words[1], `an actuator of the ${spoken(words[0])}`);
    }
}

private fn attack_named(id) {
    one_of(data.btmux.attacks.column("id"), id, "attack");
    data.btmux.attacks.row(id)
}

private fn spoken(place) {
    title(place).to_lower()
}

private fn one_of(choices, value, name) {
    if value !in choices { throw `${name} must be ${list(choices, "or")}`; }
}

private fn at_least(least, value, name) {
    if type_of(value) != "i64" || value < least {
        throw `${name} must be a whole number, ${least} or more`;
    }
}
