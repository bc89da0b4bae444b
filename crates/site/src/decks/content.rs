//! What a card's template is given as `card`: its row's cells, drawn and sorted into parts.

use serde_json::Value as Json;
use tera::Value;
use unicode_normalization::UnicodeNormalization;

use super::colors::Ink;
use super::parts::{Column, Part};
use super::{Card, Deck, emblem};
use crate::address::spelled_slug;
use crate::article::is_picture;
use crate::language::cells::shown;
use crate::layout::map;
use crate::links::LinkWriter;
use crate::packet::DeckSettings;
use crate::rich_text::{Piece, icons_in, pieces, put_markdown, words_of};
use crate::rows::filled;
use rulepress_engine::Engine;
use rulepress_engine::drawing::plain;
use rulepress_source::diagnostic::{Diagnostic, Span, suggest};
use rulepress_source::document::Document;
use rulepress_source::markup::capitalized;

const SUITS: [(&str, char); 4] =
    [("spades", '♠'), ("hearts", '♥'), ("diamonds", '♦'), ("clubs", '♣')];

/// One side of one card.
pub struct Drawing<'a> {
    pub deck: &'a Deck,
    pub card: &'a Card,
    pub engine: &'a Engine,
    pub settings: &'a DeckSettings,
    pub ink: Ink,
    /// The setting that chose its template.
    pub asked_at: Option<Span>,
    pub is_translation: bool,
}

/// `is_used` says which parts the template has a use for.
pub fn of(drawing: &Drawing, is_used: impl Fn(&str) -> bool, links: &mut LinkWriter) -> Value {
    let Drawing { deck, card, .. } = drawing;
    let mut list = |name: &str, part| -> Vec<Value> {
        let cells = deck.parts.cells(part, card).filter(|_| is_used(name));
        cells.map(|(column, cell)| drawing.cell(column, cell, links)).collect()
    };
    let (cost, flavor) = (list("cost", Part::Cost), list("flavor", Part::Flavor));
    let (stats, text) = (list("stats", Part::Stats), list("text", Part::Text));
    let (mut types, footer) = (list("types", Part::Type), list("footer", Part::Footer));
    // Color is never the only sign of a card's kind.
    let colors = deck.parts.cells(Part::Color, card).filter(|(_, it)| !plain(it).starts_with('#'));
    types.extend(colors.map(|(column, cell)| drawing.cell(column, cell, links)));
    let rank = deck.parts.rank(card).filter(|_| is_used("rank"));
    let rank = rank.map(|(column, cell)| drawing.cell(column, cell, links));
    let cells = card.row.value.as_object().into_iter().flatten().filter(|_| is_used("cells"));
    let cells: serde_json::Map<_, _> =
        cells.map(|(field, cell)| (field.clone(), drawing.as_shown(field, cell).into())).collect();
    let art = if is_used("art") { drawing.art(links) } else { String::new() };
    let icon = if is_used("icon") { drawing.icon(links) } else { String::new() };
    let backdrop = if art.is_empty() { emblem::svg(&card.plain_name) } else { String::new() };
    let name = shown(drawing.engine.language(), &card.plain_name);
    let initial = name.nfc().find(|letter| letter.is_alphanumeric());
    map([
        ("name", name.into()),
        ("id", card.id.as_str().into()),
        ("copies", card.copies.into()),
        ("color", drawing.ink.to_string().into()),
        ("initial", capitalized(&initial.map(String::from).unwrap_or_default()).into()),
        ("cells", Value::from_serializable(&cells)),
        ("rank", rank.into()),
        ("cost", cost.into()),
        ("types", types.into()),
        ("stats", stats.into()),
        ("text", text.into()),
        ("flavor", flavor.into()),
        ("footer", footer.into()),
        ("art", Value::safe_string(&art)),
        ("icon", Value::safe_string(&icon)),
        ("backdrop", Value::safe_string(&backdrop)),
    ])
}

/// For a side that is one picture. It has no name, which would tell a card by its back.
pub fn only_art(art: String) -> Value {
    map([("art", Value::safe_string(&art)), ("name", "".into())])
}

pub fn picture(name: &str, place: Option<&Span>, links: &mut LinkWriter) -> String {
    links
        .picture(name, place)
        .map(|url| format!("<img src=\"{url}\" alt=\"\">"))
        .unwrap_or_default()
}

/// How often a template names one of the row's fields.
#[derive(Default)]
struct Uses {
    /// Alone between `{{` and `}}`.
    printed: usize,
    computed: usize,
}

impl Uses {
    fn of(field: &str, template: &str) -> Self {
        let mut uses = Self::default();
        let spellings =
            [format!("row.{field}"), format!("row[\"{field}\"]"), format!("row['{field}']")];
        for (at, spelling) in spellings.iter().flat_map(|it| template.match_indices(it.as_str())) {
            let (before, after) = (&template[..at], &template[at + spelling.len()..]);
            if before.trim_end().ends_with("{{") && after.trim_start().starts_with("}}") {
                uses.printed += 1;
            } else if !after.starts_with(|it: char| it.is_alphanumeric() || it == '_') {
                uses.computed += 1;
            }
        }
        uses
    }
}

impl Drawing<'_> {
    /// `+1`, `1,5` and `5%` are numbers to a rule, but a card shows them as its designer wrote them.
    fn as_typed(&self, field: &str, cell: &Json) -> String {
        let declared = self.engine.as_typed(&self.card.row.value);
        let declared = declared.iter().find(|(name, _)| name == field).map(|(_, text)| &**text);
        let written = self.card.place_of(field).map(|span| span.text().trim_matches(['"', ' ']));
        let is_same = |text: &&str| {
            let number = text.trim_end_matches('%').replace(',', ".").parse::<f64>().ok();
            let share = if text.ends_with('%') { 100.0 } else { 1.0 };
            number.is_some_and(|number| Some(number / share) == cell.as_f64())
        };
        declared.or(written.filter(is_same)).map_or_else(|| plain(cell), str::to_owned)
    }

    /// The same in the book's language: a text's translation, or a number with its decimal mark.
    fn as_shown(&self, field: &str, cell: &Json) -> String {
        let typed = self.as_typed(field, cell);
        if !cell.is_number() {
            return shown(self.engine.language(), &typed).to_owned();
        }
        let digits = typed.trim_start_matches(|it: char| !it.is_ascii_digit() && it != '.');
        let digits = digits.trim_end_matches(|it: char| !it.is_ascii_digit());
        // In `1.000`, the point may divide thousands.
        let is_decimal_mark = |mark: &char| {
            let number = digits.replace(*mark, ".").parse::<f64>().ok();
            let is_same = |(number, own): (f64, f64)| [number, number / 100.0].contains(&own.abs());
            digits.contains(*mark) && number.zip(cell.as_f64()).is_some_and(is_same)
        };
        // A typed comma is taken to be right for the language that it was typed in.
        let mut marks = ['.'].into_iter().chain(self.is_translation.then_some(','));
        let Some(mark) = marks.find(is_decimal_mark) else { return typed };
        let local = digits.replace(mark, &self.engine.language().formats.decimal_mark);
        typed.replacen(digits, &local, 1)
    }

    /// The row as a template gets it. A cell that is only ever printed is as a reader sees it.
    pub fn row_for(&self, template: &str, links: &mut LinkWriter) -> Json {
        let mut row = self.card.row.value.clone();
        for (field, cell) in row.as_object_mut().into_iter().flatten() {
            // A Markdown cell is translated as it is drawn.
            let is_plain_text =
                cell.as_str().is_some_and(|it| !links.rich_text().is_markdown(it, ""));
            if !cell.is_number() && !is_plain_text {
                continue;
            }
            let (typed, local) = (self.as_typed(field, cell), self.as_shown(field, cell));
            if local == typed && (is_plain_text || typed == plain(cell)) {
                continue;
            }
            // In an attribute or a style, a length needs its point and a picture its own name.
            let markup =
                pieces(template).filter(|(kind, _)| matches!(kind, Piece::Tag | Piece::Style));
            let in_markup: usize =
                markup.filter(|_| local != typed).map(|(_, it)| Uses::of(field, it).printed).sum();
            let uses = Uses::of(field, template);
            let shown = if in_markup == uses.printed { typed } else { local };
            if shown == plain(cell) || uses.printed == 0 {
                continue;
            }
            if uses.computed == 0 && [0, uses.printed].contains(&in_markup) {
                *cell = shown.into();
                continue;
            }
            let problem = format!(
                "the template computes with `{field}`, so it shows `{shown}` as `{}`",
                plain(cell)
            );
            let hint = format!("where it is shown, write `{{{{ card.cells[\"{field}\"] }}}}`");
            let place = self.card.place_of(field).cloned();
            links.problems.push(Diagnostic::warning(problem).at(place).hint(hint));
        }
        row
    }

    fn cell(&self, column: &Column, cell: &Json, links: &mut LinkWriter) -> Value {
        let text = self.as_shown(&column.field, cell);
        let mut html = String::new();
        put_markdown(&mut html, &text, self.card.place_of(&column.field), links);
        // A stat that has an icon of its name is marked by that.
        let mut icon = String::new();
        if matches!(column.part, Part::Stats | Part::Cost) && icons_in(&text).is_empty() {
            links.rich_text().pictures.put_icon(&mut icon, &column.label, &links.root);
        }
        map([
            ("label", shown(self.engine.language(), &column.label).into()),
            ("icon", Value::safe_string(&icon)),
            ("value", Value::safe_string(&html)),
            ("is_short", (words_of(&text).chars().count() <= 2).into()),
        ])
    }

    pub fn has_art(&self) -> bool {
        let is_patterned = self.settings.art.as_ref().is_some_and(|it| it.contains(['{', '.']));
        is_patterned || self.deck.parts.cells(Part::Art, self.card).next().is_some()
    }

    fn art(&self, links: &mut LinkWriter) -> String {
        let Self { deck, card, .. } = self;
        let Some((column, cell)) = deck.parts.cells(Part::Art, card).next() else {
            let pattern = self.settings.art.as_deref().filter(|it| it.contains(['{', '.']));
            let name = pattern.map(|pattern| filled(pattern, &card.row, str::to_owned));
            return name.map(|it| picture(&it, card.origin.as_ref(), links)).unwrap_or_default();
        };
        let place = card.place_of(&column.field);
        let Some(name) = cell["draw"].as_str() else {
            let html = picture(&plain(cell), place, links);
            if let Some(problem) =
                links.problems.last_mut().filter(|_| html.is_empty() && !is_picture(&plain(cell)))
            {
                let field = &column.field;
                problem.hints.push(format!("if `{field}` holds no pictures, place it, as in `show = {{ type = \"{field}\" }}`"));
            }
            return html;
        };
        let input = Document::from(cell["input"].clone());
        let draw = || self.engine.draw(name, &input.root());
        // A problem is told in English.
        let drawn = self.engine.language().during(draw).filter(Result::is_ok).or_else(draw);
        let drawn = drawn.unwrap_or_else(|| {
            let hint = suggest(name, self.engine.figure_names().iter().copied());
            Err(Diagnostic::error(format!("there is no figure `{name}`")).hint(hint).into())
        });
        drawn.unwrap_or_else(|found| {
            let placed =
                found.into_iter().map(|it| it.called_from(place.cloned(), "for this card"));
            links.problems.extend(placed);
            String::new()
        })
    }

    /// The one in its column, or else one that has its name or its type's.
    fn icon(&self, links: &mut LinkWriter) -> String {
        let Self { deck, card, .. } = self;
        let (pictures, mut html) = (&links.rich_text().pictures, String::new());
        if let Some((column, cell)) = deck.parts.cells(Part::Icon, card).next() {
            let text = plain(cell);
            let name = text.trim().trim_matches(':').trim_end_matches(".svg");
            // It may also be a sign to show as it is, such as ♠ or 5.
            let is_name = name.chars().filter(|letter| letter.is_alphabetic()).count() > 2;
            let is_one = (is_name || pictures.has_icon(name)) && !name.contains(':');
            let text = if is_one { format!(":{}:", name.replace(' ', "-")) } else { text };
            put_markdown(&mut html, &text, card.place_of(&column.field), links);
            return html;
        }
        let kinds = deck.parts.kinds(card).into_iter().map(|(_, word)| spelled_slug(&word));
        let suit = kinds.clone().find_map(|kind| SUITS.iter().find(|(name, _)| *name == kind));
        let name =
            [card.plain_name.clone()].into_iter().chain(kinds).find(|it| pictures.has_icon(it));
        match name {
            Some(name) => pictures.put_icon(&mut html, &name, &links.root),
            None => html.extend(suit.map(|(_, sign)| *sign)),
        }
        html
    }
}
