// MSSL: combat between mobile suits. Its numbers are in data/mssl.yaml.
//
// Each small rule stands alone, and `attack`, at the end, builds a whole action from them.

const LEGS = ["left_leg", "right_leg"];
const BLOW = ["striker", "target", "meters", "terrain", "called", "chart"];

// Where the fight starts: {agreed = ""}. With no agreement, a die decides.
fn terrain(input) {
    let terrains = data.mssl.terrains;
    let terrain = fields(input, [], #{agreed: ""}).agreed;
    if terrain == "" { terrain = terrains[roll("terrain", `d${terrains.len()}`) - 1]; }
    one_of(terrains, terrain, "the agreed terrain");
    note(`The terrain is ${terrain}.`);
    #{terrain: terrain}
}

// A change of terrain: {from, to, propulsion = []}, listing the terrains that the suit is fitted for.
fn travel(input) {
    let input = fields(input, ["from", "to"], #{propulsion: []});
    for terrain in [input.from, input.to] + input.propulsion { one_of(data.mssl.terrains, terrain, "a terrain"); }
    for terrain in [input.from, input.to] {
        if terrain != "earth" && terrain !in input.propulsion {
            throw `each terrain needs its own propulsion, and the suit has none for ${terrain}`;
        }
    }
    for route in data.mssl.routes {
        if route.from != input.from || route.to != input.to { continue; }
        note(`From ${route.from} to ${route.to} is ${thousands(route.meters)} m.`);
        return #{meters: route.meters, to_land: route.to_land};
    }
    throw `the rules give no distance from ${input.from} to ${input.to}`;
}

// Whether a fight is in the air: {heights, declared}, with one height for each suit.
fn altitude(input) {
    let input = fields(input, ["heights", "declared"]);
    one_of(["earth", "air"], input.declared, "declared");
    if type_of(input.heights) != "array" || input.heights.is_empty() { throw "heights must list each suit's height"; }
    let lowest = input.heights[0];
    for height in input.heights { lowest = min(lowest, measure(height, "each height")); }

    let terrain = if lowest < data.mssl.altitude.air_from {
        "earth"
    } else if lowest < data.mssl.altitude.ground_under {
        input.declared
    } else {
        "air"
    };
    note(`The lower suit is at ${lowest} m, so the terrain is ${terrain}.`);
    #{terrain: terrain}
}

// Who acts when: {bonuses, names = []}. The order is of places in `bonuses`, from 0.
fn initiative(input) {
    let input = fields(input, ["bonuses"], #{names: []});
    if type_of(input.bonuses) != "array" || input.bonuses.is_empty() { throw "bonuses must list one bonus for each fighter"; }
    if input.names.len() !in [0, input.bonuses.len()] { throw "names must list one name for each fighter"; }

    let names = input.names;
    let scores = [];
    for (bonus, fighter) in input.bonuses {
        if type_of(bonus) != "i64" { throw "each bonus must be a whole number"; }
        if names.len() == fighter { names.push(`fighter ${fighter}`); }
        let face = d20("initiative");
        let tier = if face == data.mssl.best { 1 } else if face == data.mssl.worst { -1 } else { 0 };
        let natural = if tier == 0 { "" } else { `, on a natural ${face}` };
        note(`${capitalize(names[fighter])} has ${added(face, bonus)}${natural}.`);
        scores.push(#{fighter: fighter, tier: tier, total: face + bonus});
    }

    // Ties may go on for ever, which `repeat` solves exactly where a loop could not.
    let places = repeat("mssl.rolloff", standings(ranked(scores), names)).places;
    let order = places.map(|place| place[0]);
    note(`The order is ${list(order.map(|fighter| names[fighter]))}.`);
    #{order: order}
}

// Those who share the highest tied place roll once for it.
fn rolloff(state) {
    let state = fields(state, ["places", "names"], #{done: false});
    let places = [];
    let rolled = false;
    for place in state.places {
        if rolled || place.len() == 1 {
            places.push(place);
            continue;
        }
        note(`${capitalize(list(place.map(|fighter| state.names[fighter])))} are tied.`);
        let scores = [];
        for fighter in place { scores.push(#{fighter: fighter, tier: 0, total: d20("rolloff")}); }
        places += ranked(scores);
        rolled = true;
    }
    standings(places, state.names)
}

fn range(input) {
    let meters = measure(fields(input, ["meters"]).meters, "meters");
    for band in data.mssl.bands {
        if band.up_to != () && meters > band.up_to { continue; }
        note(`${meters} m is ${band.id} range.`);
        return #{band: band.id};
    }
}

// How far a suit walks, with no propulsion.
fn move(input) {
    let input = fields(input, ["speed", "agility", "weight"], #{legs: 2});
    for key in ["speed", "agility", "weight"] { measure(input[key], key); }
    one_of([0, 1, 2], input.legs, "legs");
    if input.legs == 0 {
        note("With no legs it can't move.");
        return #{meters: 0};
    }

    let walking = data.mssl.walking;
    let pace = (input.speed + input.agility - 1.0 * input.weight / walking.weight_per_meter).floor().to_int();
    let meters = max(pace, walking.least);
    note(`${input.speed} Speed + ${input.agility} Agility − ${thousands(input.weight)} Weight ÷ ${thousands(walking.weight_per_meter)} `
        + if pace < meters { `is under the least pace, so it walks ${meters} m.` } else { `gives it ${meters} m.` });
    if input.legs == 1 {
        meters = max(div_down(meters, walking.one_leg_divisor), walking.one_leg_least);
        note(`On one leg that is ${meters} m.`);
    }
    #{meters: meters}
}

// Strike against dodge, then any block, then the location. `block` names the shield to block with.
fn strike(input) {
    let input = strike_fields(input);
    for key in ["strike_bonus", "dodge_bonus"] {
        if type_of(input[key]) != "i64" { throw `${key} must be a whole number`; }
    }
    for key in ["attacker_luck", "defender_luck"] { at_least(0, input[key], key); }
    if input.block != "" { one_of(data.mssl.shields.keys(), input.block, "block"); }
    if input.called != "" {
        let penalty = called_penalty(input.called);
        input.strike_bonus += penalty;
        note(`A called shot at the ${spoken(input.called)} is at ${signed(penalty)}.`);
    }

    let result = resolve("mssl.opposed_roll", input);
    result.location = if !result.hit {
        ""
    } else if result.blocked {
        input.block
    } else if input.called != "" {
        input.called
    } else {
        resolve("mssl.location", #{}).location
    };
    result
}

// The dice of `strike` that come before the location. A called shot's penalty is in the bonus by now.
fn opposed_roll(input) {
    let input = strike_fields(input);
    let result = #{hit: false, critical: false, counter: false, blocked: false};
    let face = d20("strike");
    if face == data.mssl.best {
        note(`A natural ${face} hits with no dodge, ${if input.criticals { "and is a critical" } else { "but can't be a critical here" }}.`);
        return result + #{hit: true, critical: input.criticals};
    }
    if face == data.mssl.worst && !lucky(input.attacker_luck) {
        note("The strike is fumbled, and needs no dodge.");
        return result;
    }
    let total = face + input.strike_bonus;
    note(`The strike is ${added(face, input.strike_bonus)}.`);

    if input.can_dodge {
        let dodge = resolve("mssl.dodge", #{strike: total, bonus: input.dodge_bonus, luck: input.defender_luck});
        if dodge.dodged { return result + #{counter: dodge.counter}; }
    } else {
        note("The target can't dodge.");
    }

    if input.block != "" {
        let needs = total - input.block_bonus;
        result.blocked = tally("block", 1, data.mssl.sides, [needs])[1] == 1;
        note(`With ${signed(input.block_bonus)}, the block must show ${needs} or more. `
            + if result.blocked { `The ${spoken(input.block)} takes the blow.` } else { "It fails." });
    }
    result + #{hit: true}
}

// A dodge against a strike total: {strike, bonus, luck}.
fn dodge(input) {
    let input = fields(input, ["strike"], #{bonus: 0, luck: 0});
    let face = d20("dodge");
    if face == data.mssl.best {
        note(`A natural ${face} dodges, and allows a counter.`);
        return #{dodged: true, counter: true};
    }
    if face == data.mssl.worst && !lucky(input.luck) {
        note("The dodge is fumbled.");
        return #{dodged: false, counter: false};
    }
    let dodged = face + input.bonus >= input.strike;
    note(`The dodge is ${added(face, input.bonus)}, which ${if dodged { "meets" } else { "falls short of" }} ${input.strike}.`);
    #{dodged: dodged, counter: false}
}

fn location(input) {
    fields(input, []);
    let face = d20("location");
    let location = data.mssl.locations.find(|row| face >= row.from && face <= row.to).id;
    note(`The blow falls on the ${spoken(location)}.`);
    #{location: location}
}

// A d100 at or under a chance. As a rule of its own, it has two outcomes and not a hundred.
fn percentile(input) {
    let input = fields(input, ["label", "chance"], #{yes: "it happens", no: "it doesn't happen"});
    let face = roll(input.label, `d${data.mssl.percentile}`);
    let met = face <= input.chance;
    note(if met { `${face} is within ${input.chance}%: ${input.yes}.` } else { `${face} is over ${input.chance}%: ${input.no}.` });
    #{met: met}
}

// `broken` lists every part at 0, and `criticals` those that this blow broke.
fn damage(input) {
    let input = fields(input, ["armor", "location", "damage"]);
    check_armor(input.armor);
    one_of(parts(), input.location, "location");
    at_least(0, input.damage, "damage");

    let armor = input.armor;
    let left = input.damage;
    let criticals = [];
    let path = if input.location !in armor {
        note(`There is no ${spoken(input.location)} to hit, so the strike is wasted.`);
        []
    } else if input.location in data.mssl.shields {
        [input.location, data.mssl.shields[input.location], "torso"]
    } else if input.location == "torso" {
        ["torso"]
    } else {
        [input.location, "torso"]
    };
    for part in path {
        if left == 0 || part !in armor || armor[part] == 0 { continue; }
        let taken = min(left, armor[part]);
        left -= taken;
        armor[part] -= taken;
        if armor[part] > 0 {
            note(`The ${spoken(part)} takes ${thousands(taken)}, and has ${thousands(armor[part])} left.`);
        } else {
            criticals.push(part);
            note(`The ${spoken(part)} takes ${thousands(taken)} and breaks, suffering its critical.`);
        }
    }

    let destroyed = armor.torso == 0;
    if destroyed { note("With its torso broken, the suit is destroyed."); }
    let present = armor.keys();
    #{armor: armor, broken: present.filter(|part| armor[part] == 0), criticals: criticals, destroyed: destroyed}
}

fn shear(input) {
    let input = fields(input, ["location"], #{chance: data.mssl.shear.beam});
    let part = input.location;
    one_of(parts(), part, "location");
    check_chance(input.chance, "chance");
    if !shears(part, input.chance) { return #{sheared: []}; }

    let chances = data.mssl.shear;
    let sheared = [part];
    if part in LEGS && shears(opposite(part), chances.other_leg) { sheared.push(opposite(part)); }
    if part.ends_with("_arm") {
        if shears("torso", chances.torso_after_arm) { sheared.push("torso"); }
        if shears(opposite(part), chances.other_arm) { sheared.push(opposite(part)); }
    }
    if "torso" in sheared {
        note("A cut through the torso takes both legs.");
        sheared += LEGS;
    }
    sheared.sort();
    #{sheared: sheared}
}

// What a fighter is due afterwards. The source gives no amounts.
fn aftermath(input) {
    let input = fields(input, ["won"], #{deathmatch: false});
    one_of([true, false], input.won, "won");
    #{repairs: true, reloads: true, reward: input.won || !input.deathmatch}
}

// A whole action. The two suits come back in the shape that they were given in, ready for the
// next one. Movement toward the enemy is positive, and away from it negative. With `chart: false`
// a critical rolls no d100, which spares exact odds a hundred results that differ in nothing else.
fn attack(input) {
    let plan = resolve("mssl.declare", input);
    let attacker = plan.attacker;

    let struck = resolve("mssl.blow", #{striker: attacker, target: plan.defender} + plan.blow);
    let defender = struck.remove("target");
    let countered = no_blow();
    if struck.counter && plan.counter {
        countered = resolve("mssl.counter", #{striker: defender, target: attacker} + plan.blow);
        attacker = countered.remove("target");
    }

    // A suit that the counter has crippled goes only as far as it still can.
    let after = plan.move_after;
    if after != 0 && countered.hit {
        let still = if attacker.armor.torso == 0 { 0 } else { allowance(attacker, plan.blow.terrain) };
        after = clamp(after, -still, still);
    }
    let meters = abs(plan.blow.meters - after);
    if after != 0 { note(`${capitalize(attacker.name)} moves ${abs(after)} m more, and ends ${meters} m away.`); }
    #{strike: struck, counter: countered, attacker: attacker, defender: defender, meters: meters}
}

// Checks what an action declares. `techs` are the techs and moves that it starts, and `lasting`
// those still running from before.
fn declare(input) {
    let input = fields(input, ["attacker", "defender", "meters"], #{
        terrain: "earth", called: "", techs: [], lasting: [],
        move_before: 0, move_after: 0, announced: true, counter: true, chart: true,
    });
    let attacker = checked_suit(input.attacker, "attacker");
    let defender = checked_suit(input.defender, "defender");
    measure(input.meters, "meters");
    one_of(data.mssl.terrains, input.terrain, "terrain");
    if input.called != "" { called_penalty(input.called); }
    if attacker.weapon.lost { throw `a lost weapon can't be used until it is repaired, and ${attacker.name} has lost its ${attacker.weapon.name}`; }
    if input.techs.len() > data.mssl.techs_per_action {
        throw `an action starts at most ${words(data.mssl.techs_per_action)} tech or move, not ${list(input.techs)}`;
    }
    if input.move_after != 0 && !input.announced {
        throw "movement after the strike must be announced before the opponent's next action";
    }

    note(`${capitalize(attacker.name)} attacks ${defender.name} with its ${attacker.weapon.name}.`);
    let moved = abs(input.move_before) + abs(input.move_after);
    if moved > 0 {
        let allowance = allowance(attacker, input.terrain);
        if moved > allowance {
            throw `movement can't pass the allowance: ${attacker.name} has ${allowance} m in ${input.terrain} terrain, and moves ${moved}`;
        }
        note(`It moves ${abs(input.move_before)} m before the strike and ${abs(input.move_after)} m after, of ${allowance} m allowed.`);
    }
    #{
        attacker: attacker, defender: defender, move_after: input.move_after, counter: input.counter,
        blow: #{meters: abs(input.meters - input.move_before), terrain: input.terrain, called: input.called, chart: input.chart},
    }
}

// One suit's strike at another, with all that follows from it.
fn blow(input) {
    land(fields(input, BLOW))
}

// A free blow from where the suit stands. It calls no shot, and earns no counter in its turn.
fn counter(input) {
    let input = fields(input, BLOW);
    note(`${capitalize(input.striker.name)} answers with a free strike.`);
    land(input + #{called: ""}) + #{counter: false}
}

private fn strike_fields(input) {
    fields(input, ["strike_bonus", "dodge_bonus"], #{
        attacker_luck: 0, defender_luck: 0, called: "",
        criticals: true, can_dodge: true, block: "", block_bonus: 0,
    })
}

private fn land(input) {
    let striker = input.striker;
    let target = input.target;
    let weapon = striker.weapon;
    let band = range(#{meters: input.meters}).band;
    let wasted = if weapon.lost {
        `The ${weapon.name} is lost`
    } else if band !in weapon.bands {
        `The ${weapon.name} can't attack at that range`
    } else if input.called != "" && input.called !in target.armor {
        `There is no ${spoken(input.called)} to hit`
    } else {
        ""
    };
    if wasted != "" {
        note(`${wasted}, so the strike is wasted.`);
        return no_blow() + #{wasted: true, target: target};
    }

    let result = no_blow() + resolve("mssl.strike", #{
        strike_bonus: rating(striker, "strike_bonus"), dodge_bonus: rating(target, "dodge_bonus"),
        attacker_luck: striker.luck, defender_luck: target.luck, called: input.called,
        criticals: weapon.criticals && !target.critical_proof,
        can_dodge: legs(target) > 0 || input.terrain in target.propulsion,
        block: if works(target, target.block) { target.block } else { "" },
        block_bonus: rating(target, "block_bonus"),
    });
    if !result.hit { return result + #{target: target}; }
    if result.location !in target.armor {
        note(`There is no ${spoken(result.location)} to hit, so the strike is wasted.`);
        return no_blow() + #{wasted: true, target: target};
    }

    if result.critical && input.chart {
        result.critical_roll = roll("critical", `d${data.mssl.percentile}`);
        note(`Look up ${result.critical_roll} on the game's critical chart.`);
    }
    let harm = resolve("mssl.damage", #{armor: target.armor, location: result.location, damage: weapon.damage});
    target.armor = harm.armor;
    result += #{damage: weapon.damage, criticals: harm.criticals, destroyed: harm.destroyed};
    if harm.destroyed { return result + #{target: target}; }

    if weapon.shear > 0 {
        let cut = resolve("mssl.shear", #{location: result.location, chance: weapon.shear}).sheared;
        result.sheared = cut.filter(|part| part in target.armor);
        target.armor = without(target.armor, cut);
    }
    if striker.disarm > 0 && !target.weapon.fixed && !target.weapon.lost {
        result.disarmed = chance("disarm", striker.disarm, `the ${target.weapon.name} is lost until repaired`, "nobody is disarmed");
        target.weapon.lost = result.disarmed;
    }
    result + #{target: target}
}

private fn no_blow() {
    #{
        wasted: false, hit: false, critical: false, critical_roll: 0, counter: false, blocked: false,
        location: "", damage: 0, criticals: [], sheared: [], disarmed: false, destroyed: false,
    }
}

private fn lucky(luck) {
    chance("luck", luck, `Luck makes it an ordinary ${data.mssl.worst}`, "Luck is no help")
}

private fn shears(part, percent) {
    chance("shear", percent, `the ${spoken(part)} is sheared`, `the ${spoken(part)} holds`)
}

private fn chance(label, percent, yes, no) {
    resolve("mssl.percentile", #{label: label, chance: percent, yes: yes, no: no}).met
}

// A sheared torso stays, less its legs. An arm takes its shield with it.
private fn without(armor, sheared) {
    for part in armor.keys() {
        let carrier = if part in data.mssl.shields { data.mssl.shields[part] } else { part };
        if part != "torso" && (part in sheared || carrier in sheared) { armor.remove(part); }
    }
    armor
}

// The fighters by place, best first. Those who tie share a place, in the order given.
private fn ranked(scores) {
    scores.sort(|a, b| if a.tier != b.tier { b.tier - a.tier } else if a.total != b.total { b.total - a.total } else { a.fighter - b.fighter });
    let places = [];
    for (score, index) in scores {
        let tied = index > 0 && score.tier == scores[index - 1].tier && score.total == scores[index - 1].total;
        if tied { places[-1].push(score.fighter); } else { places.push([score.fighter]); }
    }
    places
}

private fn standings(places, names) {
    #{places: places, names: names, done: places.len() == names.len()}
}

// `propulsion` maps a terrain to the meters that it gives. `bonuses` maps a part to what it
// adds while it works, as in #{head: #{strike_bonus: 2}}.
private fn checked_suit(given, role) {
    let suit = fields(given, ["armor", "weapon"], #{
        name: `the ${role}`, strike_bonus: 0, dodge_bonus: 0, block: "", block_bonus: 0, luck: 0, disarm: 0,
        speed: 0, agility: 0, weight: 0, propulsion: #{}, bonuses: #{}, critical_proof: false,
    });
    check_armor(suit.armor);
    if suit.armor.torso == 0 { throw `a broken torso destroys a suit, so ${suit.name} is out of the fight`; }
    check_chance(suit.disarm, "disarm");
    if suit.block != "" { one_of(data.mssl.shields.keys(), suit.block, "block"); }
    for terrain in suit.propulsion.keys() {
        one_of(data.mssl.terrains, terrain, "the terrain of a propulsion");
        measure(suit.propulsion[terrain], `propulsion.${terrain}`);
    }
    for part in suit.bonuses.keys() {
        one_of(parts(), part, "the part that gives a bonus");
        suit.bonuses[part] = fields(suit.bonuses[part], [], #{strike_bonus: 0, dodge_bonus: 0, block_bonus: 0, speed: 0, agility: 0});
    }

    let weapon = fields(suit.weapon, ["damage", "bands"], #{
        name: "weapon", beam: false, shear: (), criticals: true, fixed: false, lost: false,
    });
    weapon.shear = weapon.shear ?? if weapon.beam { data.mssl.shear.beam } else { 0 };
    check_chance(weapon.shear, "a weapon's shear");
    at_least(0, weapon.damage, "a weapon's damage");
    if type_of(weapon.bands) != "array" { throw "a weapon's bands must be a list"; }
    for band in weapon.bands { one_of(data.mssl.bands.column("id"), band, "a weapon's band"); }
    suit + #{weapon: weapon}
}

private fn rating(suit, key) {
    let total = suit[key];
    for part in suit.bonuses.keys() {
        if works(suit, part) { total += suit.bonuses[part][key]; }
    }
    total
}

private fn allowance(suit, terrain) {
    if terrain in suit.propulsion { return suit.propulsion[terrain]; }
    if terrain != "earth" { return 0; }
    move(#{speed: rating(suit, "speed"), agility: rating(suit, "agility"), weight: suit.weight, legs: legs(suit)}).meters
}

private fn works(suit, part) {
    part in suit.armor && suit.armor[part] > 0
}

private fn legs(suit) {
    LEGS.filter(|leg| leg in suit.armor).len()
}

private fn parts() {
    data.mssl.locations.column("id") + data.mssl.shields.keys()
}

private fn called_penalty(part) {
    one_of(data.mssl.locations.column("id"), part, "a called shot");
    data.mssl.locations.row(part).called
}

private fn opposite(limb) {
    let words = limb.split("_");
    `${if words[0] == "left" { "right" } else { "left" }}_${words[1]}`
}

private fn d20(label) {
    roll(label, `d${data.mssl.sides}`)
}

// "12 + 5 = 17", or just "12"
private fn added(face, bonus) {
    if bonus == 0 { return `${face}`; }
    `${face} ${if bonus > 0 { "+" } else { "−" }} ${abs(bonus)} = ${face + bonus}`
}

private fn spoken(part) {
    title(part).to_lower()
}

private fn check_armor(armor) {
    if type_of(armor) != "map" || "torso" !in armor { throw "armor must map each part, the torso among them, to its points"; }
    let known = parts();
    for part in armor.keys() {
        one_of(known, part, "an armored part");
        at_least(0, armor[part], `armor.${part}`);
    }
}

private fn check_chance(value, name) {
    at_least(0, value, name);
    if value > data.mssl.percentile { throw `${name} is a percentage, so it can't pass ${data.mssl.percentile}`; }
}

private fn measure(value, name) {
    if type_of(value) !in ["i64", "f64"] || value < 0 { throw `${name} must be a number, 0 or more`; }
    value
}

private fn one_of(choices, value, name) {
    if value !in choices { throw `${name} must be ${list(choices, "or")}`; }
}

private fn at_least(least, value, name) {
    if type_of(value) != "i64" || value < least {
        throw `${name} must be a whole number, ${least} or more`;
    }
}
