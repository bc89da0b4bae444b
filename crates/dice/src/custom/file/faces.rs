//! The faces of the die that is being read, and the symbols on each.

use serde_json::Value;

use super::cells::{
    CONTENT, COUNT, DIE, NAME, column, filled, is_among, is_empty, is_reserved, side_number, text,
    whole,
};
use super::{Done, Reader, placed, too_many};
use crate::custom::phrase::{BLANK, counted_faces, is_dash_or_empty, is_same_name};
use crate::custom::{Face, NUMBER, add_symbol, symbols_text};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::{Node, kind_of};

const MAX_FACES: usize = 1000;
const MAX_SYMBOLS: usize = 200;

impl<'a> Reader<'a> {
    pub(super) fn listed_faces(&mut self, faces: &Node<'a>) -> Done {
        for face in faces.items() {
            self.face(&face, None, 1)?;
        }
        for face in faces.value.as_str().into_iter().flat_map(|it| it.split([',', ';', '\n'])) {
            if !face.trim().is_empty() {
                let mut symbols = Vec::new();
                self.phrase(face, faces, &mut symbols)?;
                self.add(Face { name: face.trim().to_owned(), symbols }, 1, faces)?;
            }
        }
        // `3 skulls, 2 shields, 1 miss` would be a die of three sides.
        let die = &self.read.dice[self.die];
        let (mut seen, mut total) = (Vec::new(), 0);
        let may_count_faces = die.faces.iter().all(|face| {
            let [(symbol, count)] = face.symbols[..] else { return false };
            total += count;
            let is_new = !seen.contains(&symbol) && self.read.symbols[symbol] != NUMBER;
            seen.push(symbol);
            is_new
        });
        let is_text = faces.items().all(|face| face.value.is_string());
        let is_usual = |sides: i64| [4, 6, 8, 10, 12, 20].contains(&sides);
        let sides = die.sides.len() as i64;
        // The first reading doesn't yet know `hits` for `hit`.
        let is_sure = !self.known.names.is_empty();
        if is_sure && may_count_faces && is_text && is_usual(total) && !is_usual(sides) {
            let names: Vec<String> = die.faces.iter().map(|face| face.name.clone()).collect();
            return Err(placed(counted_faces(&names.join(", ")), faces));
        }
        Ok(())
    }

    /// `skull: 3` counts a face, `crit: 2 hit` names one, and `1: skull` numbers one.
    pub(super) fn keyed_faces(&mut self, faces: &Node<'a>, sides: Option<usize>) -> Done {
        let is_row = column(faces, DIE).or(column(faces, NAME)).is_some();
        let is_face = |(key, node): &(&str, Node)| {
            !is_reserved(key) || (!is_row && node.value.is_number() && !is_among(key, "sides"))
        };
        // A study takes no note of the order of keys, so that must not decide what a seed rolls.
        let mut entries: Vec<((Option<usize>, &str), Node)> = Vec::new();
        for (key, node) in faces.entries().filter(is_face) {
            if entries.len() == MAX_FACES {
                return Err(too_many(faces, MAX_FACES, "faces on a die"));
            }
            let order = (side_number(key), key);
            entries.insert(entries.partition_point(|(other, _)| *other < order), (order, node));
        }
        let is_numbered = is_row
            || entries.iter().all(|(key, _)| key.0.is_some())
                && entries.iter().any(|(_, node)| !node.value.is_number());
        let used = entries.iter().rposition(|(_, node)| !is_empty(node)).map_or(0, |last| last + 1);
        if let (Some((_, empty)), None) = (entries.get(used), sides) {
            return Err(empty
                .error("this may be a blank face, or no face")
                .hint("write `blank`, or say how many sides each die has in a `sides` column"));
        }
        entries.truncate(used.max(sides.unwrap_or(0)));
        for ((number, key), node) in &entries {
            match (whole(node), number) {
                (_, Some(_)) if is_numbered => self.face(node, None, 1)?,
                _ if is_row => return Err(node.unknown_key(key, ["color", "sides", "notes"])),
                (Some(_), Some(_)) if entries.iter().all(|(key, _)| key.0.is_some()) => {
                    return Err(faces
                        .error("it isn't clear which of these numbers are faces")
                        .hint("list the faces, as in `[0, 0, 1, 2]`"));
                }
                (Some(count), _) => {
                    let mut symbols = Vec::new();
                    self.phrase(key, node, &mut symbols)?;
                    self.add(Face { name: (*key).to_owned(), symbols }, count, node)?;
                }
                (None, _) => self.face(node, Some((*key).to_owned()), 1)?,
            }
        }
        Ok(())
    }

    pub(super) fn face(
        &mut self,
        node: &Node<'a>,
        mut name: Option<String>,
        mut count: i64,
    ) -> Done {
        let mut symbols = Vec::new();
        if node.value.is_object() {
            let has_content =
                column(node, CONTENT).is_some() || node.entries().any(|(key, _)| !is_reserved(key));
            let next = self.read.dice[self.die].sides.len() as i64 + 1;
            let side = column(node, "side").filter(|it| !has_content || !it.value.is_number());
            let face = column(node, "face").or(side).filter(|it| !is_empty(it));
            let named = filled(node, "name");
            name = named.as_ref().map(text).or(name);
            match face.or(named.filter(|_| !has_content)) {
                // Beside its symbols, a face's own column gives its name or its place.
                Some(face) if has_content && self.is_place(&face, next)? => {}
                Some(face) if has_content && whole(&face).is_none() => name = Some(text(&face)),
                Some(face) => {
                    self.content(&face, &mut symbols)?;
                    name = name.or(face.value.is_string().then(|| text(&face)));
                }
                None => {}
            }
            if let Some(copies) = filled(node, COUNT) {
                count = whole(&copies).unwrap_or(-1);
            }
            if let Some(content) = column(node, CONTENT) {
                self.content(&content, &mut symbols)?;
            }
        } else if node.value.is_string() {
            name = name.or(Some(text(node)));
        }
        self.content(node, &mut symbols)?;
        self.add(Face { name: name.unwrap_or_default(), symbols }, count, node)
    }

    /// Whether a number beside a face's symbols is its place. A die's first such number decides.
    fn is_place(&mut self, face: &Node, next: i64) -> Result<bool, Diagnostic> {
        let Some(number) = whole(face) else { return Ok(false) };
        self.has_places.resize(self.read.dice.len(), None);
        match *self.has_places[self.die].get_or_insert(number == next) {
            true if number != next => Err(face
                .error("it isn't clear whether these numbers are on the faces, or count them")
                .hint("head the column `number` if they are on the faces, and `side` if not")),
            has_places => Ok(has_places),
        }
    }

    fn content(&mut self, node: &Node, symbols: &mut Vec<(usize, i64)>) -> Done {
        match node.value {
            Value::Null => Ok(()),
            Value::String(_) | Value::Number(_) => self.phrase(&text(node), node, symbols),
            Value::Array(_) => node.items().try_for_each(|item| self.content(&item, symbols)),
            Value::Bool(_) => Err(node.error("a face can't be true or false").hint("quote it")),
            Value::Object(_) => {
                for (key, cell) in node.entries().filter(|(key, _)| !is_reserved(key)) {
                    let symbol = self.symbol(key, &cell)?;
                    if !self.headings.iter().any(|heading| heading == key) {
                        self.headings.push(key.to_owned());
                    }
                    let count = match cell.value {
                        Value::Bool(is_there) => Some(i64::from(*is_there)),
                        _ if is_empty(&cell) || is_dash_or_empty(&text(&cell)) => Some(0),
                        _ => {
                            text(&cell).parse().ok().filter(|it| (-1000000..=1000000).contains(it))
                        }
                    };
                    let count = count.ok_or_else(|| {
                        let kind = kind_of(cell.value);
                        cell.error(format!("this is {kind} that can't count the symbol `{key}`"))
                            .hint("give a whole number up to a million; remarks go under `notes`")
                    })?;
                    if count != 0 {
                        add_symbol(symbols, symbol, count);
                    }
                }
                Ok(())
            }
        }
    }

    fn phrase(&mut self, text: &str, node: &Node, symbols: &mut Vec<(usize, i64)>) -> Done {
        if text.trim() == "+" {
            return Err(node.error("a face can't be `+`").hint("write `1` or `plus`"));
        }
        for (name, count) in self.known.read(text).map_err(|problem| placed(problem, node))? {
            add_symbol(symbols, self.symbol(&name, node)?, count);
        }
        Ok(())
    }

    fn symbol(&mut self, name: &str, node: &Node) -> Result<usize, Diagnostic> {
        let symbols = &mut self.read.symbols;
        let known = symbols.iter().position(|symbol| is_same_name(symbol, name));
        match known {
            Some(known) => return Ok(known),
            None if symbols.len() == MAX_SYMBOLS => {
                return Err(too_many(node, MAX_SYMBOLS, "symbols"));
            }
            // A script finds these beside the symbols of a rolled die.
            None if is_among(name, "die face") => {
                let problem = node.error(format!("a symbol can't be called `{name}`"));
                return Err(problem.hint("choose another name"));
            }
            None => symbols.push(if is_among(name, NUMBER) { NUMBER } else { name }.to_owned()),
        }
        Ok(symbols.len() - 1)
    }

    fn add(&mut self, mut face: Face, count: i64, node: &Node) -> Done {
        if is_dash_or_empty(&face.name) {
            face.name = symbols_text(&self.read.by_name(&face.symbols), BLANK);
        }
        let die = &mut self.read.dice[self.die];
        let count = usize::try_from(count.min(MAX_FACES as i64 + 1)).map_err(|_| {
            node.error("this is no count of faces").hint("give a whole number, 0 or more")
        })?;
        if die.sides.len() + count > MAX_FACES {
            return Err(too_many(node, MAX_FACES, "faces on a die"));
        }
        if die.faces.iter().any(|own| own.name == face.name && own.symbols != face.symbols) {
            let problem = node.error(format!("two unlike faces are called `{}`", face.name));
            return Err(problem.hint("give each a name of its own"));
        }
        let place = die.faces.iter().position(|own| *own == face).unwrap_or(die.faces.len());
        if place == die.faces.len() && count > 0 {
            die.faces.push(face);
        }
        die.sides.resize(die.sides.len() + count, place);
        Ok(())
    }
}
