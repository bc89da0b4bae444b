//! Text from data as a page shows it: with its line breaks, and where the author asks for it, with
//! its Markdown, links and icons. HTML in it always stays text.

mod inline;
pub mod pictures;
mod templates;

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::Content;
use crate::html::ends_in_a_tag;
use crate::language::cells::shown;
use crate::ledger::{name_of, named_in};
use crate::links::LinkWriter;
use rulepress_engine::Engine;
use rulepress_source::diagnostic::{Format, Span};
use rulepress_source::language::Wording;
use rulepress_source::markup::{Escaped, put};

pub use inline::{icons_in, put_markdown, words_of};
pub use pictures::Pictures;
pub use templates::{Piece, drawn_in, marked, pieces, unescaped, unmarked, with_icons};

/// The function and the filter that ask for a text's Markdown.
pub const ASKING: &str = "markdown";

#[derive(Debug, Default)]
pub struct RichText {
    /// The cells that are Markdown and hold some, by their text. A value doesn't say where it came
    /// from, so this is how one is known wherever it is shown.
    cells: HashMap<String, Option<Span>>,
    /// The names of their columns.
    columns: HashSet<String>,
    pub pictures: Pictures,
    /// Whether `:name:` is an icon in a page's own words too.
    pub has_icons_in_prose: bool,
}

impl RichText {
    pub fn gather(engine: &Engine, files: &BTreeMap<String, Content>) -> Self {
        let pictures = Pictures::among(files, &Wording::of(engine.language()));
        let has_icons_in_prose = engine.format() >= Format::Two && pictures.has_icons();
        let mut rich = Self { pictures, has_icons_in_prose, ..Self::default() };
        for (column, cell) in engine.data().values().flat_map(|file| file.markdown_cells()) {
            let typed = cell.value.as_str().unwrap_or_default();
            for text in
                [typed, shown(engine.language(), typed)].iter().filter(|it| has_marks(it.trim()))
            {
                rich.cells.entry(text.trim().to_owned()).or_insert_with(|| cell.span());
                rich.columns.insert(name_of(column));
            }
        }
        rich
    }

    pub fn has_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    /// What a cell says, with no marks if it is Markdown.
    pub fn words_of(&self, cell: &str) -> String {
        if self.is_markdown(cell, "") { words_of(cell) } else { cell.to_owned() }
    }

    /// Whether a value is to be read as Markdown. `expression` gave it, and may have added to a cell.
    pub fn is_markdown(&self, text: &str, expression: &str) -> bool {
        let extends_a_cell = || {
            named_in(expression).any(|name| self.columns.contains(&name))
                && self.cells.keys().any(|cell| text.contains(cell))
        };
        has_marks(text)
            && (self.cells.contains_key(text.trim()) || is_asking(expression) || extends_a_cell())
    }
}

fn is_asking(expression: &str) -> bool {
    expression.split(ASKING).skip(1).any(|rest| rest.trim_start().starts_with('('))
}

/// Whether reading it as Markdown could change it.
fn has_marks(text: &str) -> bool {
    text.contains(['*', '_', '~', '`', '[', ':', '{', '\\', '\n', '\r'])
}

/// Writes a value from data. `expression` is what gave it, if it is not just a field.
pub fn put_value(
    html: &mut String,
    text: &str,
    expression: &str,
    span: Option<&Span>,
    links: &mut LinkWriter,
) {
    let (rich, text) = (links.rich_text(), shown(links.language(), text));
    match (rich.is_markdown(text, expression), ends_in_a_tag(html)) {
        (false, true) => put!(html, "{}", Escaped(text)),
        (false, false) => rulepress_engine::drawing::put_lines(html, text),
        (true, true) => put!(html, "{}", Escaped(&words_of(text))),
        (true, false) => {
            let cell = rich.cells.get(text.trim()).and_then(Option::as_ref);
            put_markdown(html, text, cell.or(span), links);
        }
    }
}
