//! Drawing each card's face and back through its template.
//!
//! A side is the content of a shadow root. There no page's CSS can reach it, a template's styles and
//! ids stay its own, and so it is the same in a page, in Play and on a sheet.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use serde_json::json;

use super::addresses::with_pictures_found;
use super::colors::{self, Ink};
use super::content::{self, Drawing};
use super::{Card, Deck, Shape};
use crate::address::slug;
use crate::article::is_picture;
use crate::html::tags;
use crate::links::{LinkWriter, Links};
use crate::packet::{ASSETS, Config, Length};
use crate::rich_text::drawn_in;
use crate::rows::filled;
use crate::theme::Theme;
use crate::tree::Tree;
use crate::{Content, layout};
use rulepress_engine::Engine;
use rulepress_source::diagnostic::{Diagnostic, suggest};
use rulepress_source::markup::put;

/// Stands for the way to the site's root, which each page that shows a card has to fill in.
pub const ROOT: &str = "rulepress-site-root/";
const LAYOUTS: [&str; 7] = ["classic", "portrait", "text", "corners", "token", "picture", "back"];
/// The packet's own CSS for its cards.
const CUSTOM_STYLE: &str = "cards/custom.css";
/// An SVG that is larger than its card by more than this is not just drawn with bleed.
const MOST_BLEED_MILLIMETERS: f64 = 13.0;

struct Printer<'a> {
    config: &'a Config,
    engine: &'a Engine,
    theme: &'a Theme,
    /// The links to style sheets. They end each side, since that is where the cascade puts the shared
    /// sheets that scripts swap for them.
    styles: String,
}

/// Fills in every card's face and back.
pub fn draw(
    config: &Config,
    engine: &Engine,
    theme: &Theme,
    tree: &Tree,
    links: &mut Links,
    files: &BTreeMap<String, Content>,
    problems: &mut Vec<Diagnostic>,
) {
    let of_game = config.games.chosen.into_iter().flat_map(|game| game.info().page_styles);
    let own = [CUSTOM_STYLE].into_iter().filter(|it| files.contains_key(&format!("{ASSETS}/{it}")));
    let styles = ["cards/face.css"].into_iter().chain(of_game.copied()).chain(own);
    let styles = styles.map(|it| format!("<link rel=\"stylesheet\" href=\"{ROOT}{ASSETS}/{it}\">"));
    let printer = Printer { config, engine, theme, styles: styles.collect() };
    for number in 0..links.decks.all.len() {
        let deck = &links.decks.all[number];
        let (usual, inks) = colors::choose(deck, config, problems);
        let sides = deck.cards.par_iter().zip(inks).map(|(card, ink)| {
            let gallery = tree.at(&deck.address).unwrap_or(0);
            let mut writer = LinkWriter::new(links, tree, gallery).quoting(gallery);
            writer.root = ROOT.to_owned();
            let mut side = |is_back, ink| {
                let side = printer.side(deck, card, is_back, ink, &mut writer);
                side.map_err(|problem| writer.problems.push(problem)).unwrap_or_default()
            };
            let face = side(false, ink);
            // The back of a token is often its face again.
            let is_repeated = deck.settings(config).back.as_deref() == Some("face");
            let back = if is_repeated { face.clone() } else { side(true, usual) };
            ([face, back], writer.problems)
        });
        let sides: Vec<_> = sides.collect();
        let Deck { cards, backs, .. } = &mut links.decks.all[number];
        let mut places = HashMap::new();
        for (card, ([face, back], found)) in cards.iter_mut().zip(sides) {
            card.face = face;
            card.back = *places.entry(back).or_insert_with_key(|back| {
                backs.push(back.clone());
                backs.len() - 1
            });
            problems.extend(found);
        }
    }
}

impl Printer<'_> {
    fn side(
        &self,
        deck: &Deck,
        card: &Card,
        is_back: bool,
        ink: Ink,
        links: &mut LinkWriter,
    ) -> Result<String, Diagnostic> {
        let settings = deck.settings(self.config);
        let (key, pattern, usual) = match (is_back, deck.shape) {
            (true, _) if deck.is_one_sided => ("back", &None, "back"),
            (true, _) => ("back", &settings.back, "back"),
            (_, Shape::Rectangle) => ("template", &settings.template, "classic"),
            _ => ("template", &settings.template, "token"),
        };
        let asked_at = self.config.near(&format!("decks.{}.{key}", deck.number)).span();
        let pattern = pattern.as_deref().unwrap_or(usual);
        let typed = filled(pattern, &card.row, str::to_owned);
        let pattern = if typed.trim().is_empty() { usual } else { pattern };
        let names = [filled(pattern, &card.row, str::to_owned), filled(pattern, &card.row, slug)];
        let names = names.map(|name| name.trim().trim_start_matches("templates/").to_owned());
        let is_translation = self.config.original_language.is_some();
        let drawing =
            Drawing { deck, card, engine: self.engine, settings, ink, asked_at, is_translation };
        let (template, parts) = match names.iter().find_map(|name| self.template_named(name)) {
            Some(template) => {
                let (before, parts) =
                    (links.problems.len(), self.parts_for(&template, &drawing, links));
                if template == "cards/picture.html"
                    && links.problems.len() == before
                    && !drawing.has_art()
                {
                    let problem = Diagnostic::warning(format!(
                        "`{}` has no picture, so it is blank",
                        card.name
                    ));
                    links.problems.push(
                        problem
                            .at(card.origin.clone())
                            .hint("name its picture in the column of art"),
                    );
                }
                (template, parts)
            }
            None if is_picture(&typed) => {
                let place = if pattern.contains('{') { &card.origin } else { &drawing.asked_at };
                let art = content::picture(&typed, place.as_ref(), links);
                ("cards/picture.html".to_owned(), content::only_art(art))
            }
            None => return Err(self.no_template(&names[1], pattern, &drawing)),
        };

        let mut context = tera::Context::new();
        let text = self.theme.source(&template, None).map_or("", |source| &source.text);
        context.insert("row", &drawing.row_for(text, links));
        context.insert_value("card", parts);
        let title = layout::title(self.config, &links.tree().pages[0]);
        let about = json!({
            "id": deck.id, "title": deck.title, "width": deck.size.width, "height": deck.size.height,
            "is_alone": self.config.decks.len() == 1 || deck.title == title,
        });
        context.insert("deck", &about);
        context.insert_value("root", tera::Value::safe_string(ROOT));
        let html = self.theme.render_marked(&template, &context).map_err(|problem| {
            let columns =
                "a column is `row.Name`, or `row[\"Card Name\"]` if its heading has a space";
            problem.hint(columns).hint(format!("this is for the card `{}`", card.name))
        })?;
        let html = with_pictures_found(&html, card.origin.as_ref(), links);
        let html = drawn_in(html, &card.row.value, card.origin.as_ref(), links);
        self.framed(&html, &template, &drawing)
    }

    /// A packet's own template, with or without its extension, or else one of our layouts.
    fn template_named(&self, name: &str) -> Option<String> {
        let stock = LAYOUTS.contains(&name).then(|| format!("cards/{name}.html"));
        let own = [name.to_owned(), format!("{name}.html"), format!("{name}.svg")];
        let own = own.into_iter().filter(|it| !it.ends_with(".md") && self.theme.is_own(it));
        own.chain(stock).next()
    }

    /// A template that takes only `row` must not get complaints about cells that it never shows.
    fn parts_for(&self, template: &str, drawing: &Drawing, links: &mut LinkWriter) -> tera::Value {
        let text = self.theme.source(template, None).map_or("", |source| &source.text);
        let takes_all = ["{% extends", "{% include", "{%- extends", "{%- include"];
        let takes_all = takes_all.iter().any(|tag| text.contains(tag));
        content::of(drawing, |part| takes_all || text.contains(&format!("card.{part}")), links)
    }

    fn no_template(&self, name: &str, pattern: &str, drawing: &Drawing) -> Diagnostic {
        let row = drawing.card.origin.clone().filter(|_| pattern.contains('{'));
        Diagnostic::error(format!("there is no layout or template `{name}`"))
            .at(drawing.asked_at.clone())
            .also(row, "this row asks for it")
            .hint(suggest(name, LAYOUTS.into_iter().chain(self.theme.own_names())))
            .hint("a template of your own is an `.html` or `.svg` file in `templates/`")
    }

    fn framed(&self, html: &str, template: &str, drawing: &Drawing) -> Result<String, Diagnostic> {
        let Drawing { deck, ink, .. } = drawing;
        // An editor's XML prologue means nothing inside HTML.
        let start = html.find("<svg").filter(|_| template.ends_with(".svg"));
        let html = html[start.unwrap_or(0)..].trim();
        let mut classes = json!(deck.shape).as_str().unwrap_or_default().to_owned();
        classes += if deck.size.width > deck.size.height { " wide" } else { "" };
        classes += if ink.is_light() { " light" } else { "" };
        if let Some((width, height)) = start.and_then(|_| printed_size(html)) {
            let spare = [width - deck.size.width, height - deck.size.height];
            if !spare.iter().all(|spare| (-1.0..=MOST_BLEED_MILLIMETERS).contains(spare)) {
                let (across, down) = (deck.size.width, deck.size.height);
                return Err(Diagnostic::error(format!(
                    "`{template}` is {width:.1} by {height:.1} mm, and its cards are {across:.1} by {down:.1}"
                ))
                .at(drawing.asked_at.clone())
                .hint("set the deck's `size`, or take `width` and `height` out of the SVG"));
            }
            classes += " sized";
        }
        let mut side = String::new();
        put!(side, "<div class=\"rp-piece {classes}\" style=\"--color:{ink}\">");
        put!(side, "<div class=\"rp-trim\">{html}</div></div>");
        Ok(side + self.styles.as_str())
    }
}

/// In millimeters, if an SVG gives its size in units of paper.
fn printed_size(svg: &str) -> Option<(f64, f64)> {
    let tag = tags::next(svg, 0)?;
    let length = |name| tag.value(name)?.parse().ok().map(|Length(it)| it);
    length("width").zip(length("height"))
}
