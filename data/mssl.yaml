# MSSL: the numbers of combat. Distances are in meters, and chances in percent.

sides: 20
percentile: 100

# The natural faces with rules of their own.
best: 20
worst: 1

# In the order of the die that picks one.
terrains: [earth, water, air, space]

routes:
  - {from: earth, to: water, meters: 5000, to_land: 0}
  - {from: earth, to: space, meters: 25000, to_land: 0}
  - {from: air, to: earth, meters: 4000, to_land: 0}
  - {from: air, to: water, meters: 4000, to_land: 0}
  - {from: water, to: earth, meters: 1000, to_land: 1000}

altitude: {air_from: 500, ground_under: 1000}

bands:
  - {id: close, up_to: 50}
  - {id: mid, up_to: 350}
  - {id: long, up_to: 800}
  - {id: extreme, up_to: null}

techs_per_action: 1

walking: {weight_per_meter: 1000, least: 10, one_leg_divisor: 2, one_leg_least: 5}

# `called` is what a called shot adds to the strike.
locations:
  - {id: torso, from: 1, to: 11, called: -3}
  - {id: right_arm, from: 12, to: 13, called: -5}
  - {id: left_arm, from: 14, to: 15, called: -5}
  - {id: right_leg, from: 16, to: 17, called: -5}
  - {id: left_leg, from: 18, to: 19, called: -5}
  - {id: head, from: 20, to: 20, called: -8}

# The arm that carries each shield.
shields: {left_shield: left_arm, right_shield: right_arm}

shear: {beam: 5, other_leg: 25, torso_after_arm: 35, other_arm: 15}

# Two suits for the worked examples. They are invented.
suits:
  lancer:
    name: the Lancer
    armor: {torso: 2000, head: 300, left_arm: 600, right_arm: 600, left_leg: 800, right_leg: 800}
    weapon: {name: beam saber, damage: 700, bands: [close], beam: true}
    strike_bonus: 5
    dodge_bonus: 3
    luck: 20
    disarm: 10
    speed: 50
    agility: 40
    weight: 45000
  bulwark:
    name: the Bulwark
    armor: {torso: 2000, head: 300, left_arm: 600, right_arm: 600, left_leg: 800, right_leg: 800, left_shield: 400}
    weapon: {name: heat axe, damage: 500, bands: [close]}
    strike_bonus: 4
    dodge_bonus: 2
    block: left_shield
    block_bonus: 6
    luck: 10
    speed: 40
    agility: 30
    weight: 62000
