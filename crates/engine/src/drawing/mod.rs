//! Evaluated blocks as HTML. Nothing here computes a game's number, and the browser draws with it
//! too, so that a rerolled example looks like the published one.

mod bars;
mod board;
mod cards;
mod chart;
mod custom_dice;
mod dice;
mod event;
mod example;
mod grid;
mod odds;
mod section;
mod study;
mod table;
mod tabletop;

use serde_json::Value;

use super::blocks::{Block, Cards, Content, Figure, Odds, Shown, study::Study};
use super::text_of;
use rulepress_source::diagnostic::Span;
use rulepress_source::language::{Values, Wording, figures, in_english, name, say};
use rulepress_source::markup::{Escaped, put};

pub(crate) use custom_dice::all_sides;
pub(crate) use dice::{notation, row as dice_row, with_total as dice_with_total};
pub(crate) use section::draw as section;
pub use table::table;

/// What a block needs from the site that it stands in.
pub trait Surroundings {
    /// Writes a link to the page of that name.
    fn link(&mut self, html: &mut String, name: &str, span: Option<&Span>);

    /// Writes one of the packet's SVG templates.
    fn template(&mut self, html: &mut String, name: &str, input: &Value, span: Option<&Span>);

    /// Writes a text from data. `expression` is what gave it, if it is not just a field.
    fn text(&mut self, html: &mut String, text: &str, expression: &str, span: Option<&Span>);

    fn cards(&mut self, html: &mut String, cards: &Cards);
}

/// No site at all, as in the browser's engine.
pub struct Unlinked;

impl Surroundings for Unlinked {
    fn link(&mut self, html: &mut String, name: &str, _: Option<&Span>) {
        put!(html, "{}", Escaped(name));
    }

    fn template(&mut self, html: &mut String, name: &str, _: &Value, _: Option<&Span>) {
        let text = say("{name} is drawn only when the site is built.", &[("name", &name)]);
        put!(html, "<p>{}</p>", Escaped(&text));
    }

    fn text(&mut self, html: &mut String, text: &str, _: &str, _: Option<&Span>) {
        put_lines(html, text);
    }

    fn cards(&mut self, html: &mut String, cards: &Cards) {
        self.template(html, &cards.deck, &Value::Null, None);
    }
}

/// A text as it was typed, with its line breaks.
pub fn put_lines(html: &mut String, text: &str) {
    for (number, line) in text.trim_matches(['\r', '\n']).lines().enumerate() {
        put!(html, "{}{}", if number == 0 { "" } else { "<br>" }, Escaped(line));
    }
}

/// For the ledger, which is the same in every language: its figures as text, by row and column.
pub fn odds_figures(odds: &Odds) -> Value {
    in_english(|| odds::figures(odds))
}

pub fn study_figures(study: &Study) -> Value {
    in_english(|| study::figures(study))
}

fn put_said(html: &mut String, text: String) {
    put!(html, "{}", Escaped(&text));
}

/// Starts a part that a reader opens.
fn open_details(html: &mut String, summary: String) {
    put!(html, "<details><summary>{}</summary>", Escaped(&summary));
}

/// Words that only a screen reader gives, in brackets.
fn spoken(text: String) -> String {
    format!("<span class=\"spoken\"> ({})</span>", Escaped(&text))
}

/// A text of ours with some markup in place of its one `{name}`.
fn with_markup(said: impl Fn(Values) -> String, name: &str, markup: &str) -> String {
    Escaped(&said(&[(name, &'\u{1}')])).to_string().replace('\u{1}', markup)
}

pub fn block(html: &mut String, block: &Block, shown: &Shown, page: &mut impl Surroundings) {
    shown.wording.during(|| in_its_language(html, block, shown, page));
}

fn in_its_language(html: &mut String, block: &Block, shown: &Shown, page: &mut impl Surroundings) {
    put!(html, "<figure class=\"block block-{}\"", block.kind.name());
    if let Some(id) = &block.id {
        put!(html, " id=\"{id}\"");
    }
    html.push('>');
    let kicker = match shown.content {
        Content::Example(_) => {
            format!("<span class=\"kicker\">{}</span> ", Escaped(&say("Example", &[])))
        }
        _ => String::new(),
    };
    let worded = |key: &str, text: &str| match block.typed_text(key) {
        Some(_) => text.to_owned(),
        None => shown.wording.text(text),
    };
    let title = shown.title.as_deref().map(|title| worded("title", title));
    if title.is_some() || !kicker.is_empty() {
        put!(
            html,
            "<figcaption>{kicker}{}</figcaption>",
            Escaped(title.as_deref().unwrap_or_default())
        );
    }
    match &shown.content {
        Content::Example(example) => example::draw(html, example),
        Content::Odds(odds) => odds::draw(html, odds),
        // A browser never has one, so its engine is built without the code that draws them.
        Content::Study(_) if cfg!(target_family = "wasm") => {}
        Content::Study(study) => study::draw(html, study),
        Content::Cards(cards) => page.cards(html, cards),
        Content::Table(rows) => table(html, rows, None, page),
        Content::Figure(Figure::Bars(bars)) => {
            bars::bars(html, bars, &title.unwrap_or_else(|| say("Bar chart", &[])))
        }
        Content::Figure(Figure::Drawn(svg)) => html.push_str(&shown.wording.label(svg)),
        Content::Figure(Figure::Template { name, input, span }) => {
            page.template(html, name, input, span.as_ref())
        }
    }
    if let Some(caption) = &shown.caption {
        put!(html, "<p class=\"caption\">{}</p>", Escaped(&worded("caption", caption)));
    }
    html.push_str("</figure>");
}

/// A link for the name, or for each of the names, that a value holds.
pub fn link_values(
    html: &mut String,
    value: &Value,
    page: &mut impl Surroundings,
    span: Option<&Span>,
) {
    let names = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    for (index, name) in names.iter().filter(|name| !name.is_null()).enumerate() {
        html.push_str(if index == 0 { "" } else { ", " });
        page.link(html, &text_of(name), span);
    }
}

/// One of a choice's options. Stopping a `choose_many` is the option that has no value.
pub fn option_text(option: &Value) -> String {
    if option.is_null() {
        say("done // no more picks", &[])
    } else {
        plain_shown(option, Wording::told)
    }
}

/// A value in a table or a summary, where "yes" reads better than "true".
pub fn plain(value: &Value) -> String {
    in_english(|| plain_shown(value, Wording::text))
}

/// The same in the wording in force. `translate` is for the texts in it.
fn plain_shown(value: &Value, translate: fn(&Wording, &str) -> String) -> String {
    let inner = |value| plain_shown(value, translate);
    match value {
        Value::Null => String::new(),
        Value::Bool(true) => say("yes", &[]),
        Value::Bool(false) => say("no", &[]),
        Value::Number(_) => figures(&text_of(value)),
        Value::String(text) => translate(&Wording::current(), text),
        Value::Array(items) => {
            let separator = if items.iter().any(|item| item.is_object() || item.is_array()) {
                "; "
            } else {
                ", "
            };
            items.iter().map(inner).collect::<Vec<_>>().join(separator)
        }
        Value::Object(fields) => {
            let fields = fields.iter().map(|(key, field)| match field {
                Value::Object(_) | Value::Array(_) => format!("{} ({})", name(key), inner(field)),
                _ => format!("{} {}", name(key), inner(field)),
            });
            fields.collect::<Vec<_>>().join(", ")
        }
    }
}
