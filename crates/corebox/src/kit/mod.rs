//! Kits: from a draft, through the hard limits, to a mech that can be deployed.

mod build;
mod draft;
mod roster;
mod sheet;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Armory;
use super::catalog::{Body, Class, Item, Weapon};
use super::entry::Shared;
use super::rules::Rules;

pub(super) use build::illegal;
pub use build::{Entrant, Opened, Wear};
pub use draft::{Draft, Limit, Slot};
pub use roster::{ROSTER_VERSION, check_roster, give_pilot, roster_mechs};

/// A body part, in the order of the hit table. Held equipment is never one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Core,
    Legs,
    LeftArm,
    RightArm,
    Head,
}

impl Part {
    pub const ALL: [Self; 5] = [Self::Core, Self::Legs, Self::LeftArm, Self::RightArm, Self::Head];

    pub fn id(self) -> &'static str {
        ["core", "legs", "left_arm", "right_arm", "head"][self as usize]
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["Core", "Legs", "Left arm", "Right arm", "Head"][*self as usize])
    }
}

/// Right first, as bonus dice are dealt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hand {
    #[serde(rename = "right_hand")]
    Right,
    #[serde(rename = "left_hand")]
    Left,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    pub fn arm(self) -> Part {
        [Part::RightArm, Part::LeftArm][self as usize]
    }

    pub fn other(self) -> Self {
        [Self::Left, Self::Right][self as usize]
    }
}

/// A build's numbers, laid out for play. Outside this module one only comes from
/// [`Draft::finish`], so it is legal.
#[derive(Clone, Debug)]
pub struct Kit {
    pub name: Arc<str>,
    pub draft: Draft,
    pub rules: Arc<Rules>,
    pub class: Class,
    /// By [`Part`]. An arm's Armor includes what its shield adds.
    pub parts: [Body; 5],
    /// By [`Hand`], as is `handling`. A two-handed item counts as the right hand's alone.
    pub held: [Option<Shared<Item>>; 2],
    pub handling: [i32; 2],
    pub punch: Weapon,
    pub kick: Weapon,
    pub core_evasion: i32,
    pub legs_evasion: i32,
    pub heat_limit: i32,
    pub cooling: i32,
    pub head_acc: i32,
    pub speed: i32,
    pub gunnery: i32,
    pub piloting: i32,
    pub class_dice: i32,
}

impl Kit {
    /// An empty slot counts for nothing, so that a draft's sheet can be shown as it grows.
    fn assemble(draft: &Draft, armory: &Armory) -> Self {
        let family = draft.core.as_ref().map(|core| &core.family);
        let (legs, pilot) = (draft.legs.as_ref(), draft.pilot.as_ref());
        let mut parts = Part::ALL.map(|part| draft.body(part).unwrap_or_default());
        for hand in Hand::BOTH.into_iter().filter(|&hand| draft.arms[hand as usize].is_some()) {
            let item = draft.hands[hand as usize].as_ref();
            parts[hand.arm() as usize].armor += item.map_or(0, |item| item.arm_armor);
        }
        let class_dice = &armory.rules.melee.class_dice;
        Self {
            name: draft.title().into(),
            draft: draft.clone(),
            rules: armory.rules.clone(),
            class: family.map_or(Class::Medium, |family| family.class),
            parts,
            held: Hand::BOTH.map(|hand| draft.held(hand).cloned()),
            handling: draft.arms.each_ref().map(|arm| arm.as_ref().map_or(0, |arm| arm.handling)),
            punch: **armory.catalog.punch,
            kick: **armory.catalog.kick,
            core_evasion: family.map_or(0, |family| family.evasion),
            legs_evasion: legs.map_or(0, |legs| legs.evasion),
            heat_limit: family.map_or(0, |family| family.heat_limit),
            cooling: family.map_or(0, |family| family.cooling),
            head_acc: draft.head.as_ref().map_or(0, |head| head.acc),
            speed: legs.map_or(0, |legs| legs.speed),
            gunnery: pilot.map_or(0, |pilot| pilot.gunnery),
            piloting: pilot.map_or(0, |pilot| pilot.piloting),
            class_dice: family.map_or(0, |family| class_dice[family.class as usize]),
        }
    }

    /// The lowest face of each [`Part`] on the hit table, and the number of faces.
    pub fn hit_table(&self) -> ([i32; 5], i32) {
        let mut faces = 0;
        let starts = self.parts.map(|part| {
            faces += part.size;
            faces - part.size + 1
        });
        (starts, faces)
    }
}
