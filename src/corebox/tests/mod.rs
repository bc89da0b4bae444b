//! The rules, held on a catalog of their own so that a designer's edits to `data/` break none.

use std::collections::{BTreeMap, VecDeque};

use crate::diagnostic::{Diagnostic, Source};
use crate::dice::Dice;
use crate::document::{Data, Document};

pub fn shipped_data() -> Data {
    let files = [
        ("combat", include_str!("../../../data/combat.json")),
        ("melee", include_str!("../../../data/melee.json")),
        ("parts", include_str!("../../../data/parts.json")),
        ("scenarios", include_str!("../../../data/scenarios.json")),
    ];
    files.into_iter().map(|(name, text)| (name.to_owned(), parsed(name, text))).collect()
}

fn parsed(name: &str, text: &str) -> Document {
    Document::json(&Source::new(format!("{name}.json"), text)).unwrap()
}

/// Faces by label. It panics on a roll that a test didn't expect, and notes the order of the rest.
#[derive(Default)]
pub struct Loaded {
    faces: BTreeMap<String, VecDeque<u32>>,
    pub order: Vec<String>,
}

impl Loaded {
    pub fn new(faces: &[(&str, &[u32])]) -> Self {
        let faces = faces.iter().map(|(label, faces)| (label.to_string(), faces.to_vec().into()));
        Self { faces: faces.collect(), order: Vec::new() }
    }

    #[track_caller]
    pub fn assert_used_up(&self) {
        assert!(self.faces.values().all(VecDeque::is_empty), "spare dice: {:?}", self.faces);
    }
}

impl Dice for Loaded {
    fn roll(&mut self, label: &str, sides: u32) -> Result<u32, Diagnostic> {
        let face = self.faces.get_mut(label).and_then(VecDeque::pop_front);
        let face = face.unwrap_or_else(|| panic!("no `{label}` die after {:?}", self.order));
        assert!((1..=sides).contains(&face), "a d{sides} for `{label}` can't show {face}");
        self.order.push(label.to_owned());
        Ok(face)
    }
}
