//! Markdown to HTML with holes in it. A page is parsed once and alone; its links, expressions and
//! blocks are filled in when the whole site is known.

mod brackets;
mod callouts;
mod definitions;
mod footnotes;
mod grid;
mod headings;
mod raw_html;
mod reader;

use std::ops::Range;
use std::sync::Arc;

use rulepress_engine::blocks::{Computation, Sheet};
use rulepress_source::diagnostic::{Diagnostic, Source, Span};
use rulepress_source::document::Document;
use rulepress_source::language::Language;

pub use callouts::Callout;
pub use definitions::Definition;
pub use grid::Grid;
pub use headings::Heading;
pub use reader::OPTIONS;

#[derive(Debug)]
pub struct Manuscript {
    pub source: Arc<Source>,
    /// Where the Markdown starts, after any front matter.
    pub start: usize,
    /// Each hole stands in it as its index between two NULs, which no source holds.
    html: String,
    holes: Vec<Hole>,
    pub sheet: Sheet,
    pub headings: Vec<Heading>,
    /// The terms that it defines.
    pub definitions: Vec<Definition>,
    /// Every id in the page's own text.
    pub anchors: Vec<String>,
    pub opens_with_heading: bool,
    /// No words come before its first heading, though a picture may.
    pub is_headed: bool,
    pub calls: Vec<Call>,
    /// All that gets a number if the page is numbered.
    pub rules: Vec<Rule>,
    /// That of the words which are added to it.
    pub language: Arc<Language>,
    /// The tables that may be random tables.
    pub grids: Vec<Grid>,
}

#[derive(Debug)]
pub enum Rule {
    /// By its place among the headings.
    Heading(usize),
    /// One that starts `§ `, with the places of its ids among the anchors.
    Paragraph(Range<usize>),
}

/// What a link's text may show of the rule that it leads to.
#[derive(Clone, Copy, Debug)]
pub enum Cited {
    Number,
    Title,
}

impl Cited {
    pub const ALL: [Self; 2] = [Self::Number, Self::Title];

    pub fn mark(self) -> &'static str {
        match self {
            Self::Number => "{number}",
            Self::Title => "{title}",
        }
    }
}

/// A `{snippet}` block.
#[derive(Debug)]
pub struct Call {
    pub fence: Span,
    /// None if it can't be read, which has been reported.
    pub body: Option<Document>,
}

#[derive(Debug)]
pub enum Hole {
    /// The value of an `href` or a `src`.
    Address {
        written: String,
        range: Range<usize>,
    },
    /// The start of a wiki link. Its label follows, and then a `WikiEnd`.
    WikiStart {
        target: String,
        has_label: bool,
        range: Range<usize>,
    },
    WikiEnd,
    /// `[[= expression]]`: a wiki link to each name that the expression gives.
    ComputedWiki {
        expression: usize,
        range: Range<usize>,
    },
    /// `![[picture.png]]`.
    Embed {
        target: String,
        alt: String,
        range: Range<usize>,
    },
    /// Stands before the text of a definition, and `DefinitionEnd` after it.
    DefinitionStart(usize),
    DefinitionEnd,
    Expression(usize),
    Block(usize),
    Snippet(usize),
    /// In the tag around one of its `grids`, where an attribute can go.
    Grid(usize),
    /// Where the number of one of its `rules` goes.
    Number(usize),
    Cited(Cited, Range<usize>),
}

impl Manuscript {
    /// Parses the Markdown that starts at `start`.
    pub fn parse(
        source: &Arc<Source>,
        start: usize,
        language: &Arc<Language>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        reader::read(source, start, language, problems)
    }

    /// The page's HTML, with `fill` writing what belongs in each hole.
    pub fn html(&self, fill: impl FnMut(&Hole, &mut String)) -> String {
        self.fill(&self.html, fill)
    }

    /// Its HTML with the marks of its holes still in it.
    pub fn marked_html(&self) -> &str {
        &self.html
    }

    /// A stretch of that, filled.
    pub fn part_html(&self, part: Range<usize>, fill: impl FnMut(&Hole, &mut String)) -> String {
        self.fill(&self.html[part], fill)
    }

    /// The same for what follows the name in one of its definitions.
    pub fn definition_html(
        &self,
        definition: &Definition,
        fill: impl FnMut(&Hole, &mut String),
    ) -> String {
        self.fill(&definition.html, fill)
    }

    pub fn holes(&self) -> &[Hole] {
        &self.holes
    }

    /// Those in a stretch of its marked text.
    pub fn holes_in(&self, marked: &str) -> impl Iterator<Item = &Hole> {
        let marks = marked.split('\0').skip(1).step_by(2);
        marks.filter_map(|index| self.holes.get(index.parse::<usize>().ok()?))
    }

    /// The heading of the section that a block stands in.
    pub fn heading_above(&self, block: usize) -> Option<&Heading> {
        let hole =
            self.holes.iter().position(|it| matches!(it, Hole::Block(own) if *own == block))?;
        let before = &self.html[..self.html.find(&format!("\0{hole}\0"))?];
        self.headings
            .iter()
            .rfind(|it| before.contains(&format!("<h{} id=\"{}\"", it.level, it.id)))
    }

    /// A heading as plain text, and the mark to put after it if a number in it is outdated.
    pub fn heading_and_mark(&self, heading: &Heading, computed: &Computation) -> (String, String) {
        let mut age = None;
        let text = self.fill(&heading.text, |hole, text| {
            if let Hole::Expression(index) | Hole::ComputedWiki { expression: index, .. } = hole {
                text.push_str(&computed.text(*index));
                age = age.max(computed.outdated_values.get(index).and_then(|it| it.age()));
            }
        });
        (text, crate::evidence::marks::suffix(age, &self.language))
    }

    pub fn heading_text(&self, heading: &Heading, computed: &Computation) -> String {
        let (text, mark) = self.heading_and_mark(heading, computed);
        text + mark.as_str()
    }

    fn fill(&self, marked: &str, mut fill: impl FnMut(&Hole, &mut String)) -> String {
        let mut filled = String::with_capacity(marked.len() + marked.len() / 8);
        let mut pieces = marked.split('\0');
        while let Some(text) = pieces.next() {
            filled.push_str(text);
            if let Some(hole) =
                pieces.next().and_then(|index| self.holes.get(index.parse::<usize>().ok()?))
            {
                fill(hole, &mut filled);
            }
        }
        filled
    }

    /// Adds a hole, and gives the mark that stands for it.
    fn mark(&mut self, hole: Hole) -> String {
        self.holes.push(hole);
        format!("\0{}\0", self.holes.len() - 1)
    }
}

/// Whether a link leaves the site: it has a scheme, or starts with `//`.
pub fn is_external(link: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|first: char| first.is_ascii_alphabetic())
            && scheme.chars().all(|letter| letter.is_ascii_alphanumeric() || "+.-".contains(letter))
    };
    link.starts_with("//") || link.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
}
