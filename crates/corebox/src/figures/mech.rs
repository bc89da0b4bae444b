//! `corebox.mech`: a mech assembled, or pulled apart and labeled.

use super::Sources;
use super::art::{Art, Finish, ITEMS, PILOTS};
use super::canvas::{Canvas, ZOOM};
use super::geometry::{Bounds, Place, Point};
use super::rig::{Arm, HANGING, Rig, Torso, arm_slot, item, look};
use super::subject::{Subject, word};
use crate::kit::{Hand, Slot};
use rulepress_source::fields::Fields;
use rulepress_source::language::say;

/// Every assembled mech gets at least this much room, so that they are drawn to one scale.
const STAGE: Bounds = Bounds { low: Point(-165.0, -105.0), high: Point(165.0, 150.0) };
/// Half the width of an exploded view.
const EDGE: f64 = 228.0;
const GAP: f64 = 28.0;

pub fn draw(sources: &Sources, input: &mut Fields) -> Option<String> {
    let mech = Subject::required(&sources.corebox.armory, input);
    let (exploded, pilot) = (input.flag("exploded"), input.parsed_if_given("pilot"));
    let marked = input.parsed_if_given("mark");
    let mech = mech?;
    Some(if exploded {
        exploded_view(&mech, marked)
    } else {
        assembled(&mech, pilot.unwrap_or(!mech.is_complete()), marked)
    })
}

fn assembled(mech: &Subject, with_pilot: bool, marked: Option<Slot>) -> String {
    let (mut canvas, mut rig) = (Canvas::default(), Rig::assembled(mech));
    let ground = rig.bounds_of(Slot::Legs).high.1;
    canvas.path("ground", format_args!("M{}h250", Point(-125.0, ground)));
    let ticks = (0..25).map(|n| format!("M{}l-6 6", Point(f64::from(n * 10 - 117), ground)));
    canvas.path("faint", ticks.collect::<String>());
    if with_pilot {
        rig.0.push((Slot::Pilot, portrait(mech, Point(-132.0, -98.0))));
    }
    rig.write(&mut canvas, mech, marked);
    let mut view = rig.bounds().padded(8.0).with(STAGE);
    view = view.with(Bounds::around([view.low.mirrored(), view.high.mirrored()]));
    let worn = [Finish::Damaged, Finish::Disabled].into_iter();
    let worn = worn.filter(|&finish| Slot::ALL.into_iter().any(|slot| mech.finish(slot) == finish));
    let worn: Vec<Finish> = worn.collect();
    for (finish, place) in worn.iter().zip(0..) {
        let x = f64::from(place) * 90.0 - worn.len() as f64 * 45.0 + 14.0;
        let at = Point(x, view.high.1 + 12.0);
        let swatch = ITEMS.look("swatch").placed(Place::at(at));
        canvas.group(format_args!("class=\"{}\"", finish.class()), |canvas| {
            swatch.write(&mut canvas.svg, *finish);
        });
        canvas.text("note", at + Point(14.0, 4.5), finish.word());
    }
    view.high.1 += if worn.is_empty() { 0.0 } else { 24.0 };
    canvas.finish("mech", &mech.described(), view, ZOOM)
}

/// A mech with nothing round it, for a gallery.
pub fn thumbnail(mech: &Subject) -> String {
    let (mut canvas, rig) = (Canvas::default(), Rig::assembled(mech));
    rig.write(&mut canvas, mech, None);
    canvas.finish("mech", &mech.described(), rig.bounds().padded(3.0), 1.0)
}

fn portrait(mech: &Subject, center: Point) -> Art {
    let pilot = mech.row(Slot::Pilot);
    PILOTS
        .look(if pilot.is_null() { "empty" } else { look(pilot) })
        .placed(Place::at(center).scaled(0.5))
}

fn exploded_view(mech: &Subject, marked: Option<Slot>) -> String {
    let mut canvas = Canvas::default();
    let torso = Torso::of(mech);
    let (neck, hip) = (torso.neck, torso.hip);
    let sockets = Hand::BOTH.map(|hand| torso.socket(hand));
    let mut rig = Rig::trunk(mech, torso, GAP);
    canvas.path("axis", format_args!("M{} {}", neck - Point(0.0, GAP), hip + Point(0.0, GAP)));
    let floor = rig.bounds_of(Slot::Legs).high.1.max(196.0);
    let mut callouts = Vec::new();
    let mut bottom = floor + 48.0;

    for (hand, side) in Hand::BOTH.into_iter().zip([-1.0, 1.0]) {
        let (slot, socket) = (Slot::of_hand(hand), sockets[hand as usize]);
        let apart = socket.moved(Point(GAP, 0.0));
        let arm = Arm::new(mech.row(arm_slot(hand)), apart, HANGING);
        let (grip, shoulder) = (arm.grip.origin, apart.of(Point(22.0, -8.0)));
        canvas.path("axis", format_args!("M{} {}", socket.origin, apart.origin));
        rig.0.push((arm_slot(hand), arm.whole()));
        callouts.push((arm_slot(hand), Point(side * EDGE, -66.0), Some(shoulder)));

        let (art, center, room) = if mech.is_two_handed() {
            (item(mech.row(slot)), Point(0.0, floor + 84.0), Point(150.0, 36.0))
        } else if mech.row(slot).is_null() {
            (ITEMS.look("empty"), Point(side * 164.0, floor - 46.0), Point(62.0, 46.0))
        } else {
            let facing = [Place::HERE.mirrored(), Place::HERE][hand as usize];
            (
                item(mech.row(slot)).placed(facing),
                Point(side * 164.0, floor - 46.0),
                Point(62.0, 46.0),
            )
        };
        let place = art.bounds().fitted(Bounds { low: center - room, high: center + room });
        if mech.is_two_handed() {
            let (end, turn) = (place.of(Point(side * 26.0, 0.0)), floor + 30.0);
            canvas.path("axis", format_args!("M{grip} {} {end}", Point(grip.0, turn)));
        } else {
            canvas.path("axis", format_args!("M{grip} {}", place.origin));
        }
        if !mech.is_two_handed() {
            rig.0.push((slot, art.placed(place)));
            callouts.push((slot, Point(side * EDGE, floor + 38.0), None));
        } else if hand == Hand::Right {
            rig.0.push((slot, art.placed(place)));
            bottom = floor + 162.0;
            callouts.push((slot, Point(0.0, bottom - 8.0), None));
        }
    }
    rig.0.push((Slot::Pilot, portrait(mech, Point(30.0 - EDGE, -143.0))));
    let head = rig.bounds_of(Slot::Head);
    callouts.extend([
        (Slot::Head, Point(EDGE, -150.0), Some(Point(8.0, head.high.1 - 22.0))),
        (Slot::Core, Point(EDGE, -108.0), Some(Point(22.0, neck.1 + 10.0))),
        (Slot::Legs, Point(0.0, floor + 38.0), None),
        (Slot::Pilot, Point(68.0 - EDGE, -146.0), None),
    ]);
    rig.write(&mut canvas, mech, marked);
    callouts
        .into_iter()
        .for_each(|(slot, at, target)| callout(&mut canvas, mech, slot, at, target));
    let sheet = Bounds { low: Point(-EDGE, -184.0), high: Point(EDGE, bottom) };
    let label = say("Exploded view of {mech}", &[("mech", &mech.described())]);
    canvas.finish("exploded", &label, sheet.with(rig.bounds()).padded(3.0), ZOOM)
}

/// A slot's name over its component's, set from `at` toward the middle, with a leader to `target`.
fn callout(canvas: &mut Canvas, mech: &Subject, slot: Slot, at: Point, target: Option<Point>) {
    const ROOM: f64 = 124.0;
    let both = slot == Slot::RightHand && mech.is_two_handed();
    let mut kicker = if both { say("both hands", &[]) } else { slot.words() };
    let mut name = mech.row(slot)["name"].as_str().map_or_else(|| say("Empty", &[]), str::to_owned);
    match mech.finish(slot) {
        worn @ (Finish::Damaged | Finish::Disabled) => kicker += &format!(" · {}", worn.word()),
        Finish::Intact | Finish::Missing => {}
    }
    if slot == Slot::Core && !mech.row(slot).is_null() {
        name += &format!(" ({})", word(&mech.sheet["parts"]["family"]["name"]));
    }
    let (align, inward) = match at.0 {
        0.0 => ("mid", 0.0),
        ..0.0 => ("start", 1.0),
        _ => ("end", -1.0),
    };
    canvas.group(format_args!("data-slot=\"{}\" class=\"callout\"", slot.id()), |canvas| {
        canvas.text(&format!("label {align}"), at - Point(0.0, 21.0), kicker);
        canvas.fitted_text(&format!("name {align}"), at - Point(0.0, 5.0), &name, ROOM);
        if let Some(target) = target {
            let knee = Point(target.0 - inward * (target.1 - at.1).abs() * 0.6, at.1);
            canvas.path("leader", format_args!("M{at} {knee} {target}"));
            canvas.circle("pin", target, 2.6);
        }
    });
}
