//! What the fuzzers call to reach this crate's small readers, which a whole site reaches too
//! slowly. Each function panics only if a promise is broken.

use tera::{Context, Tera};

use crate::counting::{self, Metered};
use crate::html::tags;
use crate::language::calls::{labels_in, said_in};
use crate::packet::Size;
use crate::rich_text::{icons_in, pictures, words_of};
use crate::rolling::tables::PageTables;
use crate::{Manuscript, typed};
use rulepress_dice::dice_in;
use rulepress_source::diagnostic::Source;

/// The same text as a Markdown cell, HTML, an icon, a size, and code that says things.
pub fn marks(text: &str) {
    let is_stand_in = |letter| ('\u{fdd0}'..='\u{fdef}').contains(&letter);
    assert!(text.contains(is_stand_in) || !words_of(text).contains(is_stand_in));
    let dice = dice_in(text, true).map(|(range, _)| range);
    let tags = tags::all(text).inspect(|tag| tag.attributes().for_each(drop)).map(|tag| tag.range);
    for range in icons_in(text).into_iter().chain(dice).chain(tags) {
        assert!(text.get(range).is_some());
    }
    let _ = (pictures::with_namespaces(text), pictures::in_ink(text), Size::measured(text));
    let _ = (said_in(text), labels_in(text));
}

/// A page's random tables. The chances of one that has no fault and needs no modifier add up to 1.
pub fn random_table(text: &str) {
    let source = Source::new("fuzz", text.replace('\0', " "));
    let manuscript = Manuscript::parse(&source, 0, &Default::default(), &mut Vec::new());
    let tables = PageTables::of(&manuscript, &Default::default());
    for origin in &tables.origins {
        tables.problems(&manuscript, *origin).iter().for_each(|it| drop(it.render(false)));
    }
    for found in tables.found.iter().filter(|found| found.is_sound() && !found.is_modified) {
        let sum: f64 = found.table.chances(&found.totals).iter().sum();
        assert!((sum - 1.0).abs() < 1e-9, "the chances add up to {sum}");
    }
    assert!(typed::translated::in_page(&manuscript, &manuscript).is_empty());
}

/// Counting a template's steps doesn't change what it gives.
pub fn template(text: &str) {
    let metered = Metered::new(Source::new("fuzz", text));
    let load = |text: &str| {
        let mut tera = Tera::default();
        counting::register(&mut tera);
        tera.add_raw_template("fuzz", text).is_ok().then_some(tera)
    };
    let render = |tera: &Tera| counting::render(tera, "fuzz", &Context::new()).0.ok();
    let Some(written) = load(text) else { return };
    // Only the counted one is sure to end.
    if let Some(given) = render(&load(&metered.given.text).expect("it still parses")) {
        assert_eq!(Some(given), render(&written));
    }
}
