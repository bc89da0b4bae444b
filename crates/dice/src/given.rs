//! Given dice: the faces of a worked example, each of which must be used exactly once.

use serde_json::Value;

use super::custom::is_same_name;
use super::{CustomDice, Dice};
use rulepress_source::diagnostic::{Diagnostic, Span, nearest, suggest};
use rulepress_source::document::{Node, kind_of};

#[derive(Clone, Debug)]
pub struct Given {
    queues: Vec<Queue>,
    place: Place,
    /// The labels that the rule has rolled under, to suggest when one is left unused.
    asked: Vec<String>,
}

#[derive(Clone, Debug)]
struct Queue {
    /// A queue without a label serves every roll.
    label: Option<String>,
    faces: Vec<GivenFace>,
    used: usize,
    place: Place,
}

/// A number, or the name of a face or a card. Kept as text, since a card may be named `7`.
#[derive(Clone, Debug)]
struct GivenFace {
    text: String,
    place: Place,
}

#[derive(Clone, Debug)]
struct Place {
    span: Option<Span>,
    path: String,
}

impl Place {
    fn of(node: &Node) -> Self {
        Self { span: node.span(), path: node.path.clone() }
    }

    fn error(&self, message: String) -> Diagnostic {
        let mut problem = Diagnostic::error(message).at(self.span.clone());
        problem.field = Some(self.path.clone()).filter(|path| !path.is_empty());
        problem
    }
}

impl Given {
    pub(super) fn read(node: &Node) -> Result<Self, Diagnostic> {
        let queues = match node.value {
            Value::Object(_) => {
                let queues = node.entries().map(|(label, faces)| Queue::read(Some(label), &faces));
                queues.collect::<Result<_, _>>()?
            }
            _ => vec![Queue::read(None, node)?],
        };
        Ok(Self { queues, place: Place::of(node), asked: Vec::new() })
    }

    /// Refuses dice that the rule never rolled.
    pub fn finish(&self) -> Result<(), Diagnostic> {
        let Some(queue) = self.queues.iter().find(|queue| queue.used < queue.faces.len()) else {
            return Ok(());
        };
        let (given, used) = (queue.faces.len(), queue.used);
        let problem = queue.faces[used].place.error(format!(
            "too many dice{}: {given} given, but the rule rolls {used}",
            queue.named()
        ));
        let asked = || self.asked.iter().map(String::as_str);
        Err(match &queue.label {
            Some(label) if used == 0 && !self.asked.is_empty() => problem
                .hint(format!("this run rolls nothing for `{label}`: {}", suggest(label, asked()))),
            _ => problem.label("this one is never rolled").hint("remove the spare dice"),
        })
    }

    fn next(&mut self, label: &str, wanted: impl Fn() -> String) -> Result<&GivenFace, Diagnostic> {
        if !self.asked.iter().any(|asked| asked == label) {
            self.asked.push(label.to_owned());
        }
        let serves = |queue: &Queue| queue.label.as_deref().is_none_or(|own| own == label);
        let Some(index) = self.queues.iter().position(serves) else {
            return Err(self.missing(label, &wanted()));
        };
        let queue = &mut self.queues[index];
        if queue.used == queue.faces.len() {
            let message = format!(
                "too few dice{}: {} given, but the rule rolls more",
                queue.named(),
                queue.used
            );
            let hint = format!("add the next one: {} for `{label}`", wanted());
            return Err(queue.place.error(message).hint(hint));
        }
        queue.used += 1;
        Ok(&queue.faces[queue.used - 1])
    }

    fn missing(&self, label: &str, wanted: &str) -> Diagnostic {
        let unused = self.queues.iter().filter(|queue| queue.used == 0);
        let hint = match nearest(label, unused.filter_map(|queue| queue.label.as_deref())) {
            Some(slip) => format!("dice are given for `{slip}`: did you mean `{label}`?"),
            None => format!("add dice under that label, starting with {wanted}"),
        };
        self.place.error(format!("too few dice: none are given for `{label}`")).hint(hint)
    }

    fn face(
        &mut self,
        label: &str,
        (low, high): (i64, i64),
        die: impl Fn() -> String,
    ) -> Result<i64, Diagnostic> {
        let face = self.next(label, &die)?;
        face.text.parse().ok().filter(|number| (low..=high).contains(number)).ok_or_else(|| {
            let problem = (face.place)
                .error(format!("{} rolled for `{label}` can't show {}", die(), face.text))
                .hint(format!("give the bare face, from {low} to {high}, with no modifier added"));
            let is_face = |digit: char| {
                digit.to_digit(10).is_some_and(|it| (low..=high).contains(&it.into()))
            };
            match high < 10 && !face.text.is_empty() && face.text.chars().all(is_face) {
                true => {
                    problem.hint("for a roll such as `dd66`, give each digit as a face of its own")
                }
                false => problem,
            }
        })
    }
}

impl Queue {
    fn read(label: Option<&str>, node: &Node) -> Result<Self, Diagnostic> {
        let faces = match node.value {
            Value::Array(_) => node.items().map(|item| GivenFace::read(&item)).collect(),
            _ => GivenFace::read(node).map(|face| vec![face]),
        };
        Ok(Self { label: label.map(str::to_owned), faces: faces?, used: 0, place: Place::of(node) })
    }

    fn named(&self) -> String {
        self.label.as_ref().map(|label| format!(" for `{label}`")).unwrap_or_default()
    }
}

impl GivenFace {
    fn read(node: &Node) -> Result<Self, Diagnostic> {
        let text = match node.value {
            Value::Number(number) => number.to_string(),
            Value::String(text) => text.clone(),
            other => {
                return Err(node
                    .error(format!("a face is a number or a card's name, not {}", kind_of(other)))
                    .hint("write a list such as `[6, 3]`, or a map such as `{attack: [6, 3]}`"));
            }
        };
        Ok(Self { text, place: Place::of(node) })
    }
}

impl Dice for Given {
    fn roll(&mut self, label: &str, sides: u32) -> Result<u32, Diagnostic> {
        Ok(self.face(label, (1, sides.into()), || format!("a d{sides}"))? as u32)
    }

    fn fudge(&mut self, label: &str) -> Result<i64, Diagnostic> {
        self.face(label, (-1, 1), || "a Fudge die".to_owned())
    }

    fn listed(&mut self, label: &str, faces: &[i64]) -> Result<usize, Diagnostic> {
        let die = || format!("a d{}", Value::from(faces));
        let GivenFace { text, place } = self.next(label, die)?;
        let shown = text.parse().ok();
        faces.iter().position(|&face| Some(face) == shown).ok_or_else(|| {
            place
                .error(format!("{} rolled for `{label}` can't show {text}", die()))
                .hint("give the number on the face, with no modifier added")
        })
    }

    /// Faces may be given under the die's name, which spares knowing the order of a mixed pool.
    fn custom(&mut self, label: &str, dice: &CustomDice, die: usize) -> Result<usize, Diagnostic> {
        let own = &dice.dice[die];
        let labels = || self.queues.iter().filter_map(|queue| queue.label.as_deref());
        let by_name = labels().find(|it| is_same_name(it, &own.name));
        let under = by_name.filter(|_| labels().all(|it| it != label)).unwrap_or(label).to_owned();
        let GivenFace { text, place } =
            self.next(&under, || format!("a face of the die `{}`", own.name))?;
        let face = dice.face_named(die, text).map_err(|cause| {
            let mut problem = place.error(format!("in the roll for `{label}`, {}", cause.message));
            problem.hints = cause.hints.clone();
            match (0..dice.dice.len()).any(|other| dice.face_named(other, text).is_ok()) {
                true => problem.hint(format!(
                    "another die has it: give the faces in rolling order, or under each die's name, such as `{}`",
                    own.name
                )),
                false => problem,
            }
        })?;
        Ok(own.sides.iter().position(|&side| side == face).unwrap_or(0))
    }

    fn card(&mut self, label: &str, left: &[(String, u32)]) -> Result<usize, Diagnostic> {
        let GivenFace { text, place } = self.next(label, || "a card".to_owned())?;
        match left.iter().position(|(kind, _)| kind == text) {
            Some(index) if left[index].1 > 0 => Ok(index),
            Some(_) => Err(place
                .error(format!("no `{text}` is left in the deck for `{label}`"))
                .hint("a card that is drawn is not put back")),
            None => Err(place
                .error(format!("the deck for `{label}` has no `{text}`"))
                .hint(suggest(text, left.iter().map(|(kind, _)| kind.as_str())))),
        }
    }
}
