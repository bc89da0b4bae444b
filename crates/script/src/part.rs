//! The part of the data that a look-up has reached. Everything that a script learns of the data,
//! it learns through here.

use rhai::{Array, Dynamic, EvalContext, FnPtr, ImmutableString};

use super::failure::{RhaiResult, missing_field, no_field, raise};
use super::item_closure::ItemClosure;
use super::lookup::{Action, Each, Method};
use super::meter;
use super::recording;
use super::rows::key_text;
use super::session::Session;
use super::store::{Fields, Stored};
use rulepress_source::diagnostic::suggest;

pub struct Part<'a> {
    session: &'a Session,
    pub value: &'a Stored,
    /// How `value` is reached from `data`.
    pub path: Vec<PathKey<'a>>,
    /// If `value` is a list that has been filtered, the places of the items that remain.
    pub chosen: Option<Vec<usize>>,
}

pub enum PathKey<'a> {
    Field(&'a str),
    Item(usize),
    /// An item that was found by its value in a field.
    Row {
        field: ImmutableString,
        value: ImmutableString,
    },
}

pub enum Followed {
    /// The part is now one inside it, or fewer of its items.
    Moved,
    /// A value that is no part of the data.
    Gave(Dynamic),
    /// Rhai must do this on a copy, if only to say why it can't be done.
    Declined,
}

impl<'a> Part<'a> {
    pub fn root(session: &'a Session) -> Self {
        Self { session, value: session.library.store.root(), path: Vec::new(), chosen: None }
    }

    pub fn copy(&self) -> RhaiResult<Dynamic> {
        if let Stored::Map(_) = self.value {
            self.refuse_if_workbook()?;
        }
        if self.session.library.is_recording() {
            recording::note_copy(self);
        }
        self.paid_for(match (&self.chosen, self.value) {
            (Some(places), Stored::List(items)) => {
                Dynamic::from_array(places.iter().map(|&place| items[place].copy()).collect())
            }
            _ => self.value.copy(),
        })
    }

    pub fn follow(
        &mut self,
        action: &Action,
        arguments: &[Dynamic],
        context: &mut EvalContext,
    ) -> RhaiResult<Followed> {
        if self.session.library.is_recording() {
            recording::note_step(self, action, arguments);
        }
        match (self.value, action) {
            (Stored::Map(_), Action::Method(Method::Len | Method::IsEmpty)) => {
                self.refuse_if_workbook()?
            }
            (Stored::List(_), Action::Field(name))
                if !["len", "is_empty"].contains(&name.as_str()) =>
            {
                self.refuse_if_workbook()?
            }
            (Stored::List(_), Action::Index) if arguments[0].is_string() => {
                self.refuse_if_workbook()?
            }
            _ => {}
        }
        match self.value {
            Stored::Map(map) => self.follow_in_map(map, action, arguments),
            Stored::List(items) => self.follow_in_list(items, action, arguments, context),
            Stored::Single(_) => Ok(Followed::Declined),
        }
    }

    /// For a use that takes a workbook's sheets for rows, or its rows for sheets.
    fn refuse_if_workbook(&self) -> RhaiResult<()> {
        let store = &self.session.library.store;
        let problem = || {
            let mut names = self.path.iter().map(|key| match key {
                PathKey::Field(name) => Some(*name),
                _ => None,
            });
            let file = store.data.get(names.next()??)?;
            names.try_fold(file, |folder, name| folder.part(name?))?.if_misused()
        };
        store.has_workbooks.then(problem).flatten().map_or(Ok(()), |it| Err(raise(it.clone())))
    }

    fn follow_in_map(
        &mut self,
        map: &'a Fields,
        action: &Action,
        arguments: &[Dynamic],
    ) -> RhaiResult<Followed> {
        Ok(match (action, arguments) {
            (Action::Field(name), _) => self.enter_field(map, name)?,
            (Action::Index, [key]) if let Some(name) = text(key) => self.enter_field(map, &name)?,
            (Action::Method(Method::Len), []) => Followed::Gave((map.len() as i64).into()),
            (Action::Method(Method::IsEmpty), []) => Followed::Gave(map.is_empty().into()),
            (Action::Method(Method::Contains), [key]) if let Some(name) = text(key) => {
                Followed::Gave(map.contains_key(name.as_str()).into())
            }
            (Action::Method(Method::Keys), []) => {
                self.give_list(map.keys().map(|key| key.as_str().into()).collect())?
            }
            _ => Followed::Declined,
        })
    }

    fn enter_field(&mut self, map: &'a Fields, name: &str) -> RhaiResult<Followed> {
        let Some((name, value)) = map.get_key_value(name) else {
            let problem = no_field(name).hint(suggest(name, map.keys().map(|key| key.as_str())));
            // A file that couldn't be read is missing from `data`, and its own error says why.
            let is_faulty = self.path.is_empty() && self.session.library.data().contains_key(name);
            return Err(if is_faulty { raise(problem.echo()) } else { missing_field(problem) });
        };
        Ok(self.enter(PathKey::Field(name), value))
    }

    fn follow_in_list(
        &mut self,
        items: &'a [Stored],
        action: &Action,
        arguments: &[Dynamic],
        context: &mut EvalContext,
    ) -> RhaiResult<Followed> {
        let count = self.chosen.as_ref().map_or(items.len(), Vec::len);
        Ok(match (action, arguments) {
            (Action::Index, [index]) if let Ok(index) = index.as_int() => {
                let from_start = if index < 0 { index + count as i64 } else { index };
                match usize::try_from(from_start).ok().filter(|&number| number < count) {
                    Some(number) => self.enter_item(items, self.place(number)),
                    None => Followed::Declined,
                }
            }
            (Action::Field(name), _) if name == "len" => Followed::Gave((count as i64).into()),
            (Action::Method(Method::Len), []) => Followed::Gave((count as i64).into()),
            (Action::Method(Method::IsEmpty), []) => Followed::Gave((count == 0).into()),
            (Action::Method(Method::Column), [field]) if let Some(field) = text(field) => {
                let cells = (0..count).map(|number| items[self.place(number)].field(&field));
                match cells.map(|cell| cell.map(Stored::copy)).collect() {
                    Some(cells) => self.give_list(cells)?,
                    None => Followed::Declined,
                }
            }
            (Action::Each(each, closure), [pointer]) if let Some(pointer) = pointer.read_lock() => {
                self.each(items, *each, closure, &pointer, context)?
            }
            _ if self.chosen.is_some() => Followed::Declined,
            (Action::Method(Method::Row), [id]) => self.row(items, &"id".into(), id),
            (Action::Method(Method::Row), [field, value]) if let Some(field) = text(field) => {
                self.row(items, &field, value)
            }
            (Action::Method(Method::Rows), [field, value]) if let Some(field) = text(field) => {
                let index = self.session.library.store.index(items, &field);
                match index.is_empty() {
                    true => Followed::Declined,
                    false => self.choose(index.places_of(value).to_vec())?,
                }
            }
            _ => Followed::Declined,
        })
    }

    fn row(&mut self, rows: &'a [Stored], field: &ImmutableString, value: &Dynamic) -> Followed {
        let index = self.session.library.store.index(rows, field);
        match index.places_of(value).first() {
            Some(&place) if place < index.complete_rows => self
                .enter(PathKey::Row { field: field.clone(), value: key_text(value) }, &rows[place]),
            _ => Followed::Declined,
        }
    }

    fn each(
        &mut self,
        items: &'a [Stored],
        each: Each,
        closure: &ItemClosure,
        pointer: &FnPtr,
        context: &mut EvalContext,
    ) -> RhaiResult<Followed> {
        if self.chosen.is_none() && matches!(each, Each::Filter | Each::Find | Each::Some) {
            self.chosen = closure.candidates(pointer, items, &self.session.library.store);
        }
        let (mut passed, mut results) = (Vec::new(), Array::new());
        for number in 0..self.chosen.as_ref().map_or(items.len(), Vec::len) {
            let place = self.place(number);
            let item = self.paid_for(closure.what_it_reads_of(&items[place]))?;
            let result = closure.call(pointer, item, context)?;
            match (each, result.as_bool() == Ok(true)) {
                (Each::Map, _) => results.push(result.flatten()),
                (Each::Filter, true) => passed.push(place),
                (Each::Find, true) => return Ok(self.enter_item(items, place)),
                (Each::Some, true) => return Ok(Followed::Gave(true.into())),
                (Each::All, false) => return Ok(Followed::Gave(false.into())),
                _ => {}
            }
        }
        Ok(match each {
            Each::Filter => self.choose(passed)?,
            Each::Map => Followed::Gave(results.into()),
            Each::Find => Followed::Gave(Dynamic::UNIT),
            Each::Some | Each::All => Followed::Gave((each == Each::All).into()),
        })
    }

    /// Where in the whole list an item of the chosen ones is.
    fn place(&self, number: usize) -> usize {
        self.chosen.as_ref().map_or(number, |places| places[number])
    }

    fn choose(&mut self, places: Vec<usize>) -> RhaiResult<Followed> {
        self.session.budget.spend(places.len() as u64 / 16).map_err(raise)?;
        self.chosen = Some(places);
        Ok(Followed::Moved)
    }

    fn enter_item(&mut self, items: &'a [Stored], place: usize) -> Followed {
        self.enter(PathKey::Item(place), &items[place])
    }

    fn enter(&mut self, key: PathKey<'a>, value: &'a Stored) -> Followed {
        self.path.push(key);
        (self.value, self.chosen) = (value, None);
        Followed::Moved
    }

    fn give_list(&self, items: Array) -> RhaiResult<Followed> {
        self.paid_for(items.into()).map(Followed::Gave)
    }

    fn paid_for(&self, copy: Dynamic) -> RhaiResult<Dynamic> {
        let price = meter::price_of_data(&copy).map_err(raise)?;
        self.session.budget.spend(price).map_err(raise)?;
        Ok(copy)
    }
}

fn text(value: &Dynamic) -> Option<ImmutableString> {
    value.read_lock::<ImmutableString>().map(|text| text.clone())
}
