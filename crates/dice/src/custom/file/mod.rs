//! Reads dice from a data file: a map of dice, or rows with a die or a face in each.

mod cancelling;
mod cells;
mod faces;

use serde_json::Value;

use super::phrase::{Vocabulary, is_same_name};
use super::{CustomDice, CustomDie};
use cells::{
    CANCEL, COLOR, DIE, NAME, column, filled, is_among, is_empty, is_reserved, side_number, text,
    whole,
};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::Node;

const MAX_KINDS: usize = 200;

type Done = Result<(), Diagnostic>;

fn placed(mut problem: Diagnostic, node: &Node) -> Diagnostic {
    problem.span = node.span();
    problem
}

impl CustomDice {
    pub fn read(file: &Node) -> Result<Self, Diagnostic> {
        // What a text means depends on the symbols of the whole file, so it is read twice.
        let mut first = Reader::default();
        first.file(file)?;
        let names = first.read.symbols;
        let words = names.iter().filter(|name| !name.contains(' ')).cloned();
        let words = words.chain(first.headings).collect();
        let mut reader = Reader { known: Vocabulary { names, words }, ..Reader::default() };
        reader.file(file)?;
        for (names, node) in std::mem::take(&mut reader.pairs) {
            reader.pair(&names).map_err(|problem| placed(problem, &node))?;
        }
        match reader.read.dice.iter().find(|die| die.sides.is_empty()) {
            None if reader.read.dice.is_empty() => Err(no_dice(file)),
            None => Ok(reader.read),
            Some(die) => Err(Diagnostic::error(format!("the die `{}` has no faces", die.name))
                .at(die.span.clone())
                .hint("list them, as in `[hit, hit, 2 hit, blank]`")),
        }
    }
}

fn no_dice(node: &Node) -> Diagnostic {
    node.error("there are no dice here").hint(
        "give each die its faces, as in `combat: [skull, skull, shield, blank]`, or in a table \
         with the columns `die` and `face`",
    )
}

#[derive(Default)]
struct Reader<'a> {
    read: CustomDice,
    known: Vocabulary,
    /// The symbols that are keys or columns, and so are one symbol however they are spelled.
    headings: Vec<String>,
    pairs: Vec<(Vec<String>, Node<'a>)>,
    /// For each die, whether its `face` column numbers its sides.
    has_places: Vec<Option<bool>>,
    /// The die that is being read.
    die: usize,
}

impl<'a> Reader<'a> {
    fn file(&mut self, file: &Node<'a>) -> Done {
        for row in file.items() {
            self.row(&row)?;
        }
        for (key, node) in file.entries() {
            let holds_dice = match node.value {
                Value::Array(_) => node.items().any(|row| column(&row, "faces face").is_some()),
                _ => node.entries().all(|(key, it)| !is_reserved(key) && !it.value.is_number()),
            };
            if is_among(key, CANCEL) {
                self.cancel(&node);
            } else if is_among(key, DIE) && holds_dice && !node.value.is_string() {
                self.file(&node)?;
            } else {
                self.start(key, &node)?;
                self.whole_die(&node)?;
            }
        }
        Ok(())
    }

    fn start(&mut self, name: &str, node: &Node) -> Done {
        let dice = &mut self.read.dice;
        self.die = dice.iter().position(|die| is_same_name(&die.name, name)).unwrap_or(dice.len());
        if self.die == MAX_KINDS {
            return Err(too_many(node, MAX_KINDS, "kinds of die"));
        }
        if self.die == dice.len() {
            let (name, span) = (name.trim().to_owned(), node.key_span());
            dice.push(CustomDie { name, span, ..CustomDie::default() });
        }
        Ok(())
    }

    fn row(&mut self, row: &Node<'a>) -> Done {
        let is_of_a_die =
            column(row, "faces").is_some() || row.entries().any(|it| side_number(it.0).is_some());
        let name = column(row, DIE).or_else(|| column(row, NAME).filter(|_| is_of_a_die));
        let name = name.ok_or_else(|| no_dice(row))?;
        match is_empty(&name) {
            // A die's name is often typed only beside its first face.
            true if !is_of_a_die && !self.read.dice.is_empty() => {}
            true => return Err(name.error("this die has no name").hint("give it one")),
            false => self.start(&text(&name), &name)?,
        }
        if let Some(pairs) = filled(row, CANCEL) {
            self.cancel(&pairs);
        }
        if is_of_a_die {
            return self.whole_die(row);
        }
        self.color(row);
        self.face(row, None, 1)
    }

    fn color(&mut self, die: &Node) {
        if let Some(color) = filled(die, COLOR) {
            self.read.dice[self.die].color = Some((text(&color), color.span()));
        }
    }

    fn whole_die(&mut self, node: &Node<'a>) -> Done {
        if !self.read.dice[self.die].sides.is_empty() {
            let message = format!("there is already a die `{}`", self.read.dice[self.die].name);
            return Err(node.error(message).hint("give each die a name of its own"));
        }
        self.color(node);
        let sides = filled(node, "sides");
        let count = sides.as_ref().and_then(whole).map(|count| count as usize);
        let faces = column(node, "faces").or(sides.clone().filter(|_| count.is_none()));
        if let Some((key, stray)) = node.entries().find(|it| faces.is_some() && !is_reserved(it.0))
        {
            return Err(stray.unknown_key(key, ["faces", "color", "sides", "notes"]));
        }
        let faces = faces.as_ref().unwrap_or(node);
        match faces.value {
            Value::Object(_) => self.keyed_faces(faces, count)?,
            _ => self.listed_faces(faces)?,
        }
        let found = self.read.dice[self.die].sides.len();
        match sides.zip(count).filter(|(_, count)| *count != found) {
            Some((sides, count)) => Err(sides
                .error(format!("this die has {found} faces, not {count}"))
                .hint("write `blank` for each face that has nothing on it")),
            None => Ok(()),
        }
    }
}

fn too_many(node: &Node, most: usize, what: &str) -> Diagnostic {
    node.error(format!("there are more than {most} {what}")).hint("use fewer")
}
