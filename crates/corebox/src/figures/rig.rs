//! How a mech's parts are fitted together and posed. It faces the reader, so its right is on the
//! left of the page.

use serde_json::Value;

use super::art::{ARMS, Art, BOXES, CORES, HEADS, ITEMS, LEGS};
use super::canvas::Canvas;
use super::geometry::{Bounds, Place, Point};
use super::subject::{Subject, word};
use crate::kit::{Hand, Slot};

const ELBOW: Point = Point(24.0, 48.0);
const GRIP: Point = Point(0.0, 54.0);

// Where a left forearm points. Outward is to the right.
pub const HANGING: Point = Point(0.1, 1.0);
const AIMING: Point = Point(0.68, 1.0);
const BRANDISHING: Point = Point(0.9, 1.0);
const GUARDING: Point = Point(0.3, 1.0);
/// By [`Hand`], for an item in both.
const CARRYING: [Point; 2] = [Point(-0.8, 1.0), Point(-1.0, 0.32)];

const RAISED_BLADE: Point = Point(0.42, -1.0);

/// Each slot's drawings, from back to front. A hand closes over what it holds, so an arm has two.
#[derive(Default)]
pub struct Rig(pub Vec<(Slot, Art)>);

pub struct Torso {
    pub art: Art,
    pub neck: Point,
    pub hip: Point,
    shoulder: Point,
}

pub struct Arm {
    pub limb: Art,
    pub hand: Art,
    pub grip: Place,
}

pub fn look(row: &Value) -> &str {
    word(&row["look"])
}

pub fn arm_slot(hand: Hand) -> Slot {
    [Slot::RightArm, Slot::LeftArm][hand as usize]
}

pub fn item(row: &Value) -> Art {
    let plain = || ITEMS.find(row["kind"].as_str().unwrap_or("melee"));
    ITEMS.find(look(row)).or_else(plain).unwrap_or_default()
}

impl Torso {
    /// A family's core, with the marking and trim of a box unless that is `null`.
    pub fn new(family: &Value, core_box: &Value) -> Self {
        let mut core = CORES.look(look(family));
        let [neck, shoulder, hip, chest] = core.take_joints().try_into().unwrap_or_default();
        if core_box.is_null() {
            return Self { art: core, neck, hip, shoulder };
        }
        let mut art = BOXES.piece(look(core_box), ".trim").placed(Place::at(neck));
        art.add(core);
        art.add(BOXES.look(look(core_box)).placed(Place::at(chest)));
        Self { art, neck, hip, shoulder }
    }

    pub fn of(mech: &Subject) -> Self {
        Self::new(&mech.sheet["parts"]["family"], mech.row(Slot::Core))
    }

    pub fn socket(&self, hand: Hand) -> Place {
        [Place::HERE.mirrored(), Place::HERE][hand as usize].moved(self.shoulder)
    }
}

impl Arm {
    pub fn new(row: &Value, socket: Place, forearm: Point) -> Self {
        let elbow = socket.moved(ELBOW).pointing(forearm.across() * -1.0);
        let grip = elbow.moved(GRIP);
        let mut limb = ARMS.look(look(row)).placed(socket);
        limb.add(ARMS.piece(look(row), ".fore").placed(elbow));
        Self { limb, hand: ARMS.piece(look(row), ".hand").placed(grip), grip }
    }

    pub fn whole(mut self) -> Art {
        self.limb.add(self.hand);
        self.limb
    }
}

impl Rig {
    pub fn assembled(mech: &Subject) -> Self {
        let torso = Torso::of(mech);
        let sockets = Hand::BOTH.map(|hand| torso.socket(hand));
        let mut rig = Self::trunk(mech, torso, 0.0);
        if mech.is_two_handed() {
            rig.carry(mech, sockets);
        } else {
            Hand::BOTH.into_iter().for_each(|hand| rig.hold(mech, hand, sockets[hand as usize]));
        }
        rig
    }

    pub fn empty_handed(mech: &Subject) -> Self {
        let torso = Torso::of(mech);
        let arms = Hand::BOTH.map(|hand| {
            let slot = arm_slot(hand);
            (slot, Arm::new(mech.row(slot), torso.socket(hand), HANGING).whole())
        });
        let mut rig = Self::trunk(mech, torso, 0.0);
        rig.0.extend(arms);
        rig
    }

    /// The legs, core and head, with a `gap` between them.
    pub fn trunk(mech: &Subject, torso: Torso, gap: f64) -> Self {
        let (hip, neck) = (torso.hip + Point(0.0, gap), torso.neck - Point(0.0, gap));
        Self(vec![
            (Slot::Legs, LEGS.look(look(mech.row(Slot::Legs))).placed(Place::at(hip))),
            (Slot::Core, torso.art),
            (Slot::Head, HEADS.look(look(mech.row(Slot::Head))).placed(Place::at(neck))),
        ])
    }

    fn carry(&mut self, mech: &Subject, sockets: [Place; 2]) {
        let [right, left] = Hand::BOTH.map(|hand| {
            Arm::new(mech.row(arm_slot(hand)), sockets[hand as usize], CARRYING[hand as usize])
        });
        let (from, to) = (right.grip.origin, left.grip.origin);
        let across = Place::at((from + to) * 0.5).pointing(to - from);
        self.0.extend([
            (Slot::RightArm, right.limb),
            (Slot::LeftArm, left.limb),
            (Slot::RightHand, item(mech.row(Slot::RightHand)).placed(across)),
            (Slot::RightArm, right.hand),
            (Slot::LeftArm, left.hand),
        ]);
    }

    fn hold(&mut self, mech: &Subject, hand: Hand, socket: Place) {
        let (arm_slot, hand_slot) = (arm_slot(hand), Slot::of_hand(hand));
        let held = mech.row(hand_slot);
        let kind = held["kind"].as_str();
        let forearm = match kind {
            Some("ranged") => AIMING,
            Some("melee") => BRANDISHING,
            Some(_) => GUARDING,
            None => HANGING,
        };
        let arm = Arm::new(mech.row(arm_slot), socket, forearm);
        let upright = socket.moved(ELBOW + forearm.unit() * GRIP.1);
        let place = match kind {
            Some("ranged") => upright.pointing(forearm),
            Some("melee") if look(held) == "ram" => upright.pointing(forearm),
            Some("melee") => upright.pointing(RAISED_BLADE),
            Some(_) => {
                let shield = item(held).placed(upright.moved(Point(4.0, 0.0)));
                return self.0.extend([(arm_slot, arm.whole()), (hand_slot, shield)]);
            }
            None => {
                if !mech.is_complete() {
                    let room = ITEMS.look("empty").placed(upright.moved(Point(4.0, 32.0)));
                    self.0.push((hand_slot, room));
                }
                return self.0.push((arm_slot, arm.whole()));
            }
        };
        let held = item(held).placed(place);
        self.0.extend([(arm_slot, arm.limb), (hand_slot, held), (arm_slot, arm.hand)]);
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds_where(|_| true)
    }

    pub fn bounds_of(&self, wanted: Slot) -> Bounds {
        self.bounds_where(|slot| slot == wanted)
    }

    fn bounds_where(&self, is_wanted: impl Fn(Slot) -> bool) -> Bounds {
        let each = self.0.iter().filter(|(slot, _)| is_wanted(*slot)).map(|(_, art)| art.bounds());
        Bounds::around(each.flat_map(|bounds| [bounds.low, bounds.high]))
    }

    pub fn placed(self, place: Place) -> Self {
        Self(self.0.into_iter().map(|(slot, art)| (slot, art.placed(place))).collect())
    }

    pub fn write(&self, canvas: &mut Canvas, mech: &Subject, marked: Option<Slot>) {
        for (slot, art) in &self.0 {
            let finish = mech.finish(*slot);
            let mark = if marked == Some(*slot) { " marked" } else { "" };
            let attributes =
                format!("data-slot=\"{}\" class=\"{}{mark}\"", slot.id(), finish.class());
            canvas.group(attributes, |canvas| art.write(&mut canvas.svg, finish));
        }
    }
}
