// Risk's battle, with every army able to fight.

fn round(input) {
    let attack = faces("attack", input.attackers, 6);
    let defense = faces("defense", input.defenders, 6);
    let pairs = min(attack.len(), defense.len());
    let won = 0;
    for place in 0..pairs {
        if attack[place] > defense[place] { won += 1; }
    }
    #{attacker_losses: pairs - won, defender_losses: won}
}

fn next(armies) {
    let dice = #{attackers: min(armies.attackers, 3), defenders: min(armies.defenders, 2)};
    let round = resolve("risk.round", dice);
    let attackers = armies.attackers - round.attacker_losses;
    let defenders = armies.defenders - round.defender_losses;
    #{attackers: attackers, defenders: defenders, done: attackers == 0 || defenders == 0}
}

fn battle(armies) {
    #{won: repeat("risk.next", armies).defenders == 0}
}
