# BattleTech MUX: the numbers of physical attacks.

to_hit: 2d6
reach: 1   # in hexes
group: 5   # the largest group of damage

# Damage is tons × times ÷ per, and also × movement points if `by_mp`.
# `recoil` is the same for the harm that the attacker does itself.
attacks:
  - {id: kick, name: Kick, base: 3, per: 5, times: 1, by_mp: false, table: kick, grouped: false, recoil: null}
  - {id: punch, name: Punch, base: 4, per: 10, times: 1, by_mp: false, table: punch, grouped: false, recoil: null}
  - {id: club, name: Club, base: 4, per: 5, times: 1, by_mp: false, table: punch, grouped: false, recoil: null}
  - {id: axe, name: Axe, base: 4, per: 5, times: 1, by_mp: false, table: punch, grouped: false, recoil: null}
  - {id: charge, name: Charge, base: 5, per: 10, times: 1, by_mp: true, table: standard, grouped: true, recoil: {per: 10, table: standard}}
  - {id: dfa, name: Death from above, base: 5, per: 10, times: 3, by_mp: false, table: punch, grouped: true, recoil: {per: 5, table: kick}}

# What a broken actuator adds to the number to hit, and divides a punch or a kick by.
actuators:
  upper: {modifier: 2, divisor: 2}
  lower: {modifier: 2, divisor: 2}
  hand: {modifier: 1, divisor: 1}
  foot: {modifier: 1, divisor: 1}

limbs:
  left_arm: [shoulder, upper, lower, hand]
  right_arm: [shoulder, upper, lower, hand]
  left_leg: [hip, upper, lower, foot]
  right_leg: [hip, upper, lower, foot]

# Where else a weapon can be mounted.
body: [torso, left_torso, center_torso, right_torso, head]

# Each column starts at the `lowest` roll. The right side mirrors the left.
tables:
  punch:
    roll: d6
    lowest: 1
    front: [LA, LT, CT, RT, RA, H]
    left: [LT, LT, CT, LA, LA, H]
  kick:
    roll: d6
    lowest: 1
    front: [RL, RL, RL, LL, LL, LL]
    left: [LL, LL, LL, LL, LL, LL]
  standard:
    roll: 2d6
    lowest: 2
    front: [CT, RA, RA, RL, RT, CT, LT, LL, LA, LA, H]
    left: [LT, LL, LA, LA, LL, LT, CT, RT, RA, RL, H]

locations:
  H: {name: head, mirror: H}
  CT: {name: center torso, mirror: CT}
  LT: {name: left torso, mirror: RT}
  RT: {name: right torso, mirror: LT}
  LA: {name: left arm, mirror: RA}
  RA: {name: right arm, mirror: LA}
  LL: {name: left leg, mirror: RL}
  RL: {name: right leg, mirror: LL}
