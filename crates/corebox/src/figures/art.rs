//! The line art in `art/`, whose notation `docs/corebox/figures.md` describes.

use super::geometry::{Bounds, Knot, Outline, Place, Point};
use rulepress_source::language::say;
use rulepress_source::markup::put;

/// The classes of stroke that get hatching when a part is damaged.
const SURFACES: [&str; 3] = ["plate", "panel", "accent"];

/// One file of drawings, each under a line `== look`.
#[derive(Clone, Copy)]
pub struct Sheet(pub &'static str);

pub const ARMS: Sheet = Sheet(include_str!("art/arms.art"));
pub const BADGES: Sheet = Sheet(include_str!("art/badges.art"));
pub const BOXES: Sheet = Sheet(include_str!("art/boxes.art"));
pub const CORES: Sheet = Sheet(include_str!("art/cores.art"));
pub const HEADS: Sheet = Sheet(include_str!("art/heads.art"));
pub const ITEMS: Sheet = Sheet(include_str!("art/items.art"));
pub const LEGS: Sheet = Sheet(include_str!("art/legs.art"));
pub const PILOTS: Sheet = Sheet(include_str!("art/pilots.art"));

/// Strokes, from back to front.
#[derive(Clone, Debug, Default)]
pub struct Art(Vec<Stroke>);

#[derive(Clone, Debug)]
struct Stroke {
    /// Its class in `figures.css`.
    ink: &'static str,
    outlines: Vec<Outline>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    Intact,
    Damaged,
    Disabled,
    /// Only the outline of what could be there.
    Missing,
}

impl Finish {
    /// Its class in `figures.css`.
    pub fn class(self) -> &'static str {
        ["intact", "damaged", "disabled", "empty"][self as usize]
    }

    pub fn word(self) -> String {
        match self {
            Self::Intact => say("intact", &[]),
            Self::Damaged => say("damaged", &[]),
            Self::Disabled => say("disabled // a body part", &[]),
            Self::Missing => say("empty", &[]),
        }
    }
}

impl Sheet {
    pub fn find(self, look: &str) -> Option<Art> {
        let mut lines = self.0.lines();
        lines.find(|line| line.strip_prefix("== ") == Some(look))?;
        let mut art = Art::default();
        for line in lines.take_while(|line| !line.is_empty()) {
            match line.strip_prefix("use ") {
                Some(shared) => art.add(self.find(shared)?),
                None => art.0.push(Stroke::read(line)?),
            }
        }
        Some(art)
    }

    /// One piece of a look, such as `.hand`, or of the plain one if the sheet lacks that look.
    pub fn piece(self, look: &str, piece: &str) -> Art {
        let find = |look| self.find(&format!("{look}{piece}"));
        find(look).or_else(|| find("plain")).unwrap_or_default()
    }

    pub fn look(self, look: &str) -> Art {
        self.piece(look, "")
    }
}

impl Art {
    pub fn add(&mut self, front: Self) {
        self.0.extend(front.0);
    }

    pub fn placed(mut self, place: Place) -> Self {
        let outlines = self.0.iter_mut().flat_map(|stroke| &mut stroke.outlines);
        outlines.for_each(|outline| *outline = outline.placed(place));
        self
    }

    pub fn bounds(&self) -> Bounds {
        let each = self.0.iter().flat_map(|stroke| &stroke.outlines).map(Outline::bounds);
        each.reduce(Bounds::with).unwrap_or(Bounds::sized(0.0, 0.0))
    }

    /// Takes out the stroke that says where other parts attach, and gives its points.
    pub fn take_joints(&mut self) -> Vec<Point> {
        let joints = self.0.extract_if(.., |stroke| stroke.ink == "joints");
        joints.flat_map(|stroke| stroke.outlines).flat_map(|line| line.flattened()).collect()
    }

    pub fn write(&self, svg: &mut String, finish: Finish) {
        let slopes: &[f64] = match finish {
            Finish::Damaged => &[1.0],
            Finish::Disabled => &[1.0, -1.0],
            Finish::Intact | Finish::Missing => &[],
        };
        for Stroke { ink, outlines } in &self.0 {
            let is_surface = SURFACES.contains(ink);
            if finish == Finish::Missing && !is_surface {
                continue;
            }
            put!(svg, "<path class=\"{ink}\" d=\"");
            outlines.iter().for_each(|outline| outline.write(svg));
            svg.push_str("\"/>");
            if is_surface && !slopes.is_empty() {
                svg.push_str("<path class=\"hatch\" d=\"");
                for &slope in slopes {
                    outlines.iter().for_each(|outline| outline.hatch(slope, svg));
                }
                svg.push_str("\"/>");
            }
        }
    }
}

impl Stroke {
    fn read(line: &'static str) -> Option<Self> {
        let (ink, rest) = line.split_once(' ')?;
        let (path, repeat) = rest.split_once('|').unwrap_or((rest, "1 0 0"));
        let [count, right, down] = numbers(repeat)?[..] else { return None };
        let mut first = outlines(path)?;
        if ink.ends_with('=') {
            first.iter_mut().for_each(Outline::complete);
        }
        let mut places: Vec<Place> =
            (0..count as u8).map(|n| Place::at(Point(right, down) * f64::from(n))).collect();
        if ink.ends_with('*') {
            let mirror = |place: &Place| Place::HERE.mirrored().moved(place.origin);
            places.extend(places.iter().map(mirror).collect::<Vec<_>>());
        }
        let outlines = places.iter().flat_map(|&at| first.iter().map(move |one| one.placed(at)));
        Some(Self { ink: ink.trim_end_matches(['*', '=']), outlines: outlines.collect() })
    }
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    text.replace('-', " -").split_whitespace().map(|number| number.parse().ok()).collect()
}

fn outlines(path: &str) -> Option<Vec<Outline>> {
    let is_command = |letter: char| letter.is_ascii_alphabetic();
    let mut outlines = Vec::new();
    for (command, values) in path.matches(is_command).zip(path.split(is_command).skip(1)) {
        let values = numbers(values)?;
        if let Some(whole) = solid(command, &values) {
            outlines.push(whole);
            continue;
        }
        if command == "M" {
            outlines.push(Outline::Path { knots: Vec::new(), closed: false });
        }
        let Outline::Path { knots, closed } = outlines.last_mut()? else { return None };
        let pen = knots.last().map_or(Point::default(), |knot| knot.at);
        let (points, per_step) = match (command, &values[..]) {
            ("Z", []) => (Vec::new(), 1),
            ("H", &[x]) => (vec![Point(x, pen.1)], 1),
            ("V", &[y]) => (vec![Point(pen.0, y)], 1),
            ("h", &[x]) => (vec![pen + Point(x, 0.0)], 1),
            ("q", &[a, b, x, y]) => (vec![pen + Point(a, b), pen + Point(x, y)], 2),
            ("M" | "L", _) => (pairs(&values)?, 1),
            ("Q", [_, _, _, _]) => (pairs(&values)?, 2),
            ("C", [_, _, _, _, _, _]) => (pairs(&values)?, 3),
            _ => return None,
        };
        *closed = command == "Z";
        let numbered = points.into_iter().zip(1..);
        knots.extend(numbered.map(|(at, number)| Knot { at, bends: number % per_step != 0 }));
    }
    Some(outlines)
}

fn pairs(values: &[f64]) -> Option<Vec<Point>> {
    values.chunks(2).map(|pair| Some(Point(pair[0], *pair.get(1)?))).collect()
}

/// Reads a command that draws a whole shape by itself.
fn solid(command: &str, values: &[f64]) -> Option<Outline> {
    Some(match (command, values) {
        ("O", &[x, y, radius]) => Outline::Circle { center: Point(x, y), radius },
        ("E", &[x, y, wide, tall]) => Outline::ellipse(Point(x, y), Point(wide, tall)),
        ("R", &[x, y, w, h]) => {
            Outline::polygon([Point(x, y), Point(x + w, y), Point(x + w, y + h), Point(x, y + h)])
        }
        ("B", &[x, y, w, h, cut]) => {
            let xs = [cut, w - cut, w, w, w - cut, cut, 0.0, 0.0];
            let ys = [0.0, 0.0, cut, h - cut, h, h, h - cut, cut];
            Outline::polygon(xs.into_iter().zip(ys).map(|(dx, dy)| Point(x + dx, y + dy)))
        }
        ("T", &[x, y, to_x, to_y, width]) => {
            let (from, to) = (Point(x, y), Point(to_x, to_y));
            let side = (to - from).unit().across() * (width / 2.0);
            Outline::polygon([from + side, to + side, to - side, from - side])
        }
        _ => return None,
    })
}
