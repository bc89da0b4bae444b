//! Numbered rules, as wargames have them: 3.2.1 on pages, headings and paragraphs.

use crate::markdown::{Cited, Rule};
use crate::page::Page;
use crate::tree::Tree;
use rulepress_source::diagnostic::Diagnostic;

const KEY: &str = "numbered";

/// A page's own number, and one for each of its manuscript's `rules`. An empty one is none.
#[derive(Debug, Default)]
pub struct Numbers {
    pub page: String,
    pub rules: Vec<String>,
}

fn below(above: &str, count: u32) -> String {
    if above.is_empty() { count.to_string() } else { format!("{above}.{count}") }
}

/// Numbers each page that asks for it, and all that is under it. Pages are in reading order, so a
/// section is met before its pages.
pub fn assign(tree: &mut Tree) {
    // For each numbered page, how many rules stand directly under it so far.
    let mut counts: Vec<Option<u32>> = vec![None; tree.pages.len()];
    for index in 0..tree.pages.len() {
        let page = &tree.pages[index];
        let is_left_out = page.front.turns_off(KEY) || page.unlisted || page.row.is_some();
        // The glossary and a deck's gallery are no rules, and nobody wrote them.
        let is_written =
            page.origin.is_some() || (!page.children.is_empty() && page.front.title.is_none());
        let above = page.parent.filter(|&parent| counts[parent].is_some() && is_written);
        let number = match above {
            _ if is_left_out => continue,
            Some(parent) => {
                let count = counts[parent].get_or_insert(0);
                *count += 1;
                below(tree.pages[parent].numbers.as_ref().map_or("", |it| &it.page), *count)
            }
            None if page.front.turns_on(KEY) => String::new(),
            None => continue,
        };
        // The page of a whole numbered section only introduces it.
        let is_preface = number.is_empty() && !page.children.is_empty();
        let (rules, count) = if is_preface { Default::default() } else { within(page, &number) };
        counts[index] = Some(count);
        let page = &mut tree.pages[index];
        if !number.is_empty() {
            page.title = format!("{number} {}", page.title);
        }
        page.numbers = Some(Box::new(Numbers { page: number, rules }));
    }
}

/// The number of each of a page's rules, and how many stand at its top level.
fn within(page: &Page, own: &str) -> (Vec<String>, u32) {
    let Some(text) = &page.manuscript else { return Default::default() };
    // The headings above the rule at hand, each with its level, its number and its count so far.
    let mut above: Vec<(u8, Option<String>, u32)> = vec![(0, Some(own.to_owned()), 0)];
    let numbers = text.rules.iter().map(|rule| {
        let heading = match rule {
            Rule::Heading(0) if page.shows_title() => return own.to_owned(),
            Rule::Heading(place) => Some(&text.headings[*place]),
            Rule::Paragraph(_) => None,
        };
        above.retain(|(level, ..)| heading.is_none_or(|heading| *level < heading.level));
        let is_numbered = heading.is_none_or(|heading| !heading.is_unnumbered);
        let number = above.last_mut().filter(|_| is_numbered).and_then(|(_, number, count)| {
            *count += 1;
            Some(below(number.as_ref()?, *count))
        });
        above.extend(heading.map(|heading| (heading.level, number.clone(), 0)));
        number.unwrap_or_default()
    });
    (numbers.collect(), above[0].2)
}

impl Page {
    /// That of one of its manuscript's `rules`.
    pub fn number_of(&self, rule: usize) -> Option<&str> {
        self.numbers.as_ref()?.rules.get(rule).map(String::as_str).filter(|it| !it.is_empty())
    }

    /// The place among its `rules` of the heading or the paragraph that has this id.
    fn rule_at(&self, anchor: &str) -> Option<usize> {
        let text = self.manuscript.as_ref()?;
        text.rules.iter().position(|rule| match rule {
            Rule::Heading(place) => text.headings[*place].id == anchor,
            Rule::Paragraph(anchors) => text.anchors[anchors.clone()].iter().any(|it| it == anchor),
        })
    }

    /// A heading's words, after its number if it has one.
    pub fn numbered(&self, anchor: &str, words: String) -> String {
        let rule = self.numbers.as_ref().and_then(|_| self.rule_at(anchor));
        rule.and_then(|rule| self.number_of(rule))
            .map_or(words.clone(), |it| format!("{it} {words}"))
    }

    /// What `{number}` or `{title}` stands for in a link to one of its anchors, or to its top.
    pub fn cite(&self, anchor: &str, part: Cited) -> Result<String, Diagnostic> {
        let headings =
            self.manuscript.iter().flat_map(|text| text.headings.iter().map(move |it| (text, it)));
        let found = match (part, anchor) {
            (Cited::Title, "") => Some(self.unmarked_title().to_owned()),
            (Cited::Title, _) => headings
                .filter(|(_, heading)| heading.id == anchor)
                .map(|(text, heading)| text.heading_text(heading, &self.computed))
                .next(),
            (Cited::Number, "") => self.numbers.as_ref().map(|it| it.page.clone()),
            (Cited::Number, _) => {
                self.rule_at(anchor).and_then(|it| self.number_of(it)).map(str::to_owned)
            }
        };
        found.filter(|it| !it.is_empty()).ok_or_else(|| match part {
            Cited::Title => Diagnostic::warning("this link leads to no heading, so it has no `{title}`")
                .hint("write `{number}`, or words of your own"),
            Cited::Number => Diagnostic::warning("this link leads to no numbered rule").hint(
                "give its page or its section `numbered: true`, and start a paragraph with `§ ` to number it",
            ),
        })
    }
}
