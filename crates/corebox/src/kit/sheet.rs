//! A build's record sheet: everything that follows from its parts.

use serde_json::{Value, json};

use super::{Draft, Hand, Kit, Part, Slot, Wear};
use crate::Armory;
use crate::catalog::Kind;
use crate::combat::{Mech, Source};
use crate::rules::POWER_TERMS;

impl Draft {
    /// The result of `corebox.kit`. An empty slot counts for nothing.
    pub fn sheet(&self, armory: &Armory, wear: &Wear) -> Value {
        let kit = Kit::assemble(self, armory);
        let mech = Mech::new(0, &kit, wear);
        let limits = self.limits(&armory.rules);
        let broken: Vec<_> = limits.iter().filter(|limit| limit.broken).collect();
        let family = self.core.as_ref().map(|core| &core.family);
        let mut parts = json!({"family": family.map(|family| &family.row)});
        for slot in Slot::ALL {
            parts[slot.id()] = json!(self.row(slot));
        }
        json!({
            "name": self.title(),
            "class": family.map(|family| family.class),
            "build": self.to_json(wear),
            "parts": parts,
            "two_handed": kit.held[Hand::Right as usize].as_ref().is_some_and(|item| item.two_handed),
            "totals": {
                "weight": self.weight(),
                "load": self.legs.as_ref().map_or(0, |legs| legs.load),
                "size": self.total(|body| body.size),
                "max_size": armory.rules.combat.max_size,
                "durability": self.total(|body| body.durability),
                "evasion": kit.core_evasion + kit.legs_evasion,
                "speed": kit.speed,
                "heat_limit": kit.heat_limit,
                "cooling": kit.cooling,
                "head_acc": kit.head_acc,
                "gunnery": kit.gunnery,
                "piloting": kit.piloting,
            },
            "legal": broken.is_empty(),
            "broken": broken,
            "limits": limits,
            "hit_table": hit_table(&mech),
            "pool": pool(&mech),
            "power_score": power_score(&kit),
            "state": mech.to_json(),
        })
    }

    /// The sheet's working, as the steps of a worked example.
    pub fn explain(&self, armory: &Armory, wear: &Wear) -> Vec<String> {
        let kit = Kit::assemble(self, armory);
        let mech = Mech::new(0, &kit, wear);
        let parts = || Part::ALL.into_iter().filter_map(|part| Some((part, self.body(part)?)));
        let items = kit.held.iter().flatten().map(|item| (item.name.clone(), item.weight));
        let weights = parts().map(|(part, body)| (part.to_string(), body.weight)).chain(items);
        let sizes = parts().map(|(part, body)| (part.to_string(), body.size));
        let dice = Source::ALL.into_iter().zip(mech.pools());
        let dice = dice.filter_map(|(source, pool)| Some((mech.source_name(source), pool?.dice())));
        let mut notes = vec![added("Weight", weights), added("Size", sizes)];
        notes.extend(self.limits(&armory.rules).iter().map(|limit| {
            format!("{}: {}.", if limit.broken { "Broken" } else { "Kept" }, limit.text)
        }));
        notes.push(added("Melee pool", dice));
        notes
    }
}

/// "Size: 6 Core + 4 Legs = 10."
fn added(what: &str, terms: impl Iterator<Item = (String, i32)>) -> String {
    let (terms, values): (Vec<_>, Vec<_>) =
        terms.map(|(name, value)| (format!("{value} {name}"), value)).unzip();
    match values[..] {
        [] => format!("{what}: 0."),
        [_] => format!("{what}: {}.", terms.concat()),
        _ => format!("{what}: {} = {}.", terms.join(" + "), values.iter().sum::<i32>()),
    }
}

fn hit_table(mech: &Mech) -> Value {
    let (starts, die) = mech.kit.hit_table();
    let rows = Part::ALL.into_iter().zip(starts).zip(mech.kit.parts);
    let rows = rows.filter(|(_, body)| body.size > 0).map(|((part, from), body)| {
        json!({
            "part": part,
            "name": part.to_string(),
            "from": from,
            "to": from + body.size - 1,
            "faces": body.size,
            "armor": body.armor,
            "durability": body.durability,
            "counts_as": mech.struck_part(part),
        })
    });
    json!({"die": die, "rows": rows.collect::<Vec<_>>()})
}

fn pool(mech: &Mech) -> Value {
    let pools = Source::ALL.into_iter().zip(mech.pools());
    let pools: Vec<_> = pools.filter_map(|(source, pool)| Some((source, pool?))).collect();
    let dice = |shield: bool| -> i32 {
        pools.iter().filter(|(_, pool)| pool.shield == shield).map(|(_, pool)| pool.dice()).sum()
    };
    let sources = pools.iter().map(|&(source, pool)| {
        json!({
            "source": source,
            "name": mech.source_name(source),
            "shield": pool.shield,
            "printed": pool.printed,
            "handling": pool.handling,
            "bonus": pool.bonus,
            "dice": pool.dice(),
        })
    });
    json!({
        "dice": dice(false) + dice(true),
        "strike_dice": dice(false),
        "shield_dice": dice(true),
        "class_bonus": mech.kit.class_dice,
        "pilot_bonus": mech.pilot_dice(),
        "sources": sources.collect::<Vec<_>>(),
    })
}

impl Kit {
    /// The legacy power score.
    pub fn power(&self) -> i64 {
        power_score(self)["value"].as_i64().unwrap_or_default()
    }
}

/// It counts nothing that decides an exchange: no Melee dice, Handling, Piloting or parry cost.
fn power_score(kit: &Kit) -> Value {
    let formula = &kit.rules.combat.power_score;
    let weapons = || kit.held.iter().flatten().filter(|item| item.kind != Kind::Shield);
    let amounts: [i32; POWER_TERMS.len()] = [
        kit.parts.iter().map(|part| part.durability).sum(),
        kit.parts.iter().map(|part| part.armor).sum(),
        kit.core_evasion + kit.legs_evasion,
        kit.speed,
        kit.cooling,
        kit.head_acc,
        kit.gunnery,
        weapons().map(|item| item.weapon.damage.doubled_mean() / 2).sum(),
        weapons().map(|item| item.weapon.pen).sum(),
    ];
    let terms = POWER_TERMS.into_iter().zip(amounts).zip(formula.coefficients);
    let points: i32 = terms.clone().map(|((_, amount), coefficient)| amount * coefficient).sum();
    let terms = terms.map(|((term, amount), coefficient)| {
        json!({"term": term, "amount": amount, "coefficient": coefficient, "points": amount * coefficient})
    });
    json!({
        "value": points.div_euclid(formula.divisor),
        "label": "legacy estimate",
        "points": points,
        "divisor": formula.divisor,
        "terms": terms.collect::<Vec<_>>(),
    })
}
