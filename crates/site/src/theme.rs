//! The default theme, and a packet's overrides of it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, PoisonError, RwLock};

use include_dir::Dir;
use tera::{Context, ErrorKind, Kwargs, State, Tera};

use super::Content;
use super::address::slug;
use super::counting::{self, Metered};
use crate::html::script_json;
use crate::packet::{ASSETS, Config, Packet, TEMPLATES, about_file};
use crate::{language, rich_text};
use rulepress_source::diagnostic::{Diagnostic, Format, Source, Span, suggest};
use rulepress_source::language::Language;
use rulepress_source::markup::put;

/// The theme's files below `games/NAME/` belong to that game, and no other packet gets them.
const GAMES: &str = "games/";
const ENGINE: &str = "engine.wasm";

pub struct Theme {
    tera: Tera,
    pub language: Arc<Language>,
    sources: BTreeMap<String, Metered>,
    own_names: BTreeSet<String>,
    /// What is wrong with the templates that have gone past their budgets, by name. One that was
    /// stopped isn't run again, since each of a thousand pages would take as long.
    overspent: RwLock<BTreeMap<String, Diagnostic>>,
    /// Whether the templates compiled. If not, that has been reported and nothing is rendered.
    is_sound: bool,
    format: Format,
}

impl Theme {
    pub fn load(packet: &Packet, problems: &mut Vec<Diagnostic>) -> Self {
        let embedded = embedded(&packet.built_ins.templates, &packet.config).into_iter();
        let embedded = embedded.filter(|(name, _)| !name.starts_with(language::FOLDER)).map(
            |(name, bytes)| {
                let source = Source::new(
                    format!("(theme)/{TEMPLATES}/{name}"),
                    String::from_utf8_lossy(bytes),
                );
                (name, Metered::unchanged(source))
            },
        );
        let own = packet.templates.iter().map(|(name, source)| match name.ends_with(".md") {
            true => (name.clone(), Metered::unchanged(source.clone())),
            false => (name.clone(), Metered::new(source.clone())),
        });
        let (sources, overspent) = (embedded.chain(own).collect(), RwLock::default());
        let format = packet.config.format();
        let own_names = packet.templates.iter().map(|(name, _)| name.clone()).collect();
        let mut theme = Self {
            tera: new_tera(packet.config.words()),
            language: packet.config.words().clone(),
            sources,
            own_names,
            overspent,
            is_sound: true,
            format,
        };
        let added = theme.tera.add_raw_templates(layouts(&theme.sources, packet)).or_else(|_| {
            theme.tera = new_tera(packet.config.words());
            theme.tera.add_raw_templates(
                layouts(&theme.sources, packet)
                    .map(|(name, text)| (name, on_own_parent(name, text, packet))),
            )
        });
        if let Err(error) = added {
            theme.is_sound = false;
            // Bad syntax is told as it was written.
            for source in theme.sources.values_mut().filter(|it| has_bad_syntax(&it.written)) {
                *source = Metered::unchanged(source.written.clone());
            }
            // Tera stops at the first file with bad syntax, so each is tried alone as well.
            let alone = layouts(&theme.sources, packet).filter_map(|(name, text)| {
                new_tera(packet.config.words()).add_raw_template(name, &text).err()
            });
            let mut errors: Vec<_> =
                alone.filter(|error| matches!(error.kind(), ErrorKind::SyntaxError(_))).collect();
            if errors.is_empty() {
                errors.push(error);
            }
            problems.extend(errors.iter().map(|error| theme.explain(error)));
        }
        theme
    }

    pub fn share(&mut self, name: &'static str, value: tera::Value) {
        self.tera.global_context().insert_value(name, value);
    }

    /// A template's source, or an error at the place that asked for it.
    pub fn source(&self, name: &str, asked_at: Option<Span>) -> Result<&Arc<Source>, Diagnostic> {
        self.sources.get(name).map(|source| &source.written).ok_or_else(|| {
            Diagnostic::error(format!("there is no template `{name}`"))
                .at(asked_at)
                .hint(suggest(name, self.sources.keys().map(String::as_str)))
        })
    }

    /// Whether the packet has a template of this name.
    pub fn is_own(&self, name: &str) -> bool {
        self.own_names.contains(name)
    }

    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        self.own_names.iter().map(String::as_str)
    }

    pub fn render(&self, name: &str, context: &Context) -> Result<String, Diagnostic> {
        self.render_marked(name, context).map(rich_text::unmarked)
    }

    /// The same, with what went through the `markdown` filter left for `rich_text::drawn_in`.
    pub fn render_marked(&self, name: &str, context: &Context) -> Result<String, Diagnostic> {
        if !self.is_sound {
            return Ok(String::new());
        }
        let overspent = || self.overspent.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(stopped) = overspent().get(name).filter(|problem| problem.is_error()) {
            return Err(stopped.clone());
        }
        let whole = || self.sources.get(name).map(|source| source.written.span(0..0));
        let (rendered, spent) = counting::render(&self.tera, name, context);
        let mut rendered = rendered.map_err(|error| {
            let problem = self.explain(&error);
            if problem.span.is_some() { problem } else { problem.at(whole()) }
        });
        let excess = match &mut rendered {
            Err(problem) if spent.is_stopped => {
                problem.hints = vec![counting::HINT.to_owned()];
                problem.clone()
            }
            Ok(_) if spent.steps > counting::MAX_STEPS => counting::too_many_steps().at(whole()),
            _ => return rendered,
        };
        let mut overspent = self.overspent.write().unwrap_or_else(PoisonError::into_inner);
        overspent.insert(name.to_owned(), excess.under(self.format));
        rendered
    }

    /// The templates that have so far gone past their budgets.
    pub fn overspent(&self) -> Vec<Diagnostic> {
        self.overspent.read().unwrap_or_else(PoisonError::into_inner).values().cloned().collect()
    }

    fn explain(&self, error: &tera::Error) -> Diagnostic {
        let whole = |name: &str, message: String| match self.sources.get(name) {
            Some(source) => about_file(&source.written.path, message),
            None => Diagnostic::error(message),
        };
        match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
                let span = self
                    .sources
                    .get(report.filename())
                    .map(|source| source.span(report.span().range.clone()));
                let problem = Diagnostic::error(format!("in a template: {}", report.message()));
                let before = span
                    .as_ref()
                    .and_then(|it| it.source.text[..it.range.start].rsplit("{{").next());
                let problem = match before
                    .is_some_and(|it| it.contains("row.") && it.ends_with(' ') && !it.contains('}'))
                {
                    true => problem.hint("a heading with a space is written `row[\"Card Name\"]`"),
                    false => problem,
                };
                problem.at(span).minding_odd_spaces().hint(
                    "templates are Tera 2; the theme's manual lists the variables that they get",
                )
            }
            ErrorKind::MissingParent { current, parent } => {
                let span = self
                    .sources
                    .get(current)
                    .map(|source| &source.written)
                    .map(|source| source.span(0..source.text.len()).narrow_to(parent));
                self.source(parent, span).err().unwrap_or_else(|| whole(current, error.to_string()))
            }
            ErrorKind::CircularExtend { tpl, .. } | ErrorKind::CircularInclude { tpl, .. } => {
                whole(tpl, error.to_string())
                    .hint("to build on the theme's file of the same name, extend `theme/NAME`")
            }
            _ => {
                // Tera gives some errors only as finished text, with the place on an arrow line.
                let text = error.to_string();
                let message = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
                let span = text.lines().find_map(|line| {
                    let mut parts = line.trim().strip_prefix("--> ")?.rsplitn(3, ':');
                    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
                    let source = self.sources.get(parts.next()?.trim_start_matches("theme/"))?;
                    let start = source.given.offset(line, column);
                    Some(source.span(start..start + 1))
                });
                Diagnostic::error(format!("in a template: {message}"))
                    .at(span)
                    .hint("templates are Tera 2; an override of `base.html` needs `head` and `main` blocks")
            }
        }
    }
}

fn has_bad_syntax(source: &Source) -> bool {
    let added = new_tera(&Arc::default()).add_raw_template(&source.path, &source.text);
    added.is_err_and(|error| matches!(error.kind(), ErrorKind::SyntaxError(_)))
}

/// Every Tera template, and the theme's own again under `theme/` for overrides to extend.
fn layouts<'a>(
    sources: &'a BTreeMap<String, Metered>,
    packet: &'a Packet,
) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
    let named = sources
        .iter()
        .filter(|(name, _)| !name.ends_with(".md"))
        .map(|(name, source)| (name.as_str(), source.given.text.as_str().into()));
    let originals =
        [("theme/base.html", "base.html"), ("theme/page.html", "page.html")].into_iter();
    named.chain(originals.filter_map(|(alias, name)| {
        Some((
            alias,
            String::from_utf8_lossy(packet.built_ins.templates.get_file(name)?.contents()),
        ))
    }))
}

/// An override may lack a block that only the theme's lesser pages fill. They then keep the
/// theme's own frame, so that the override needn't know of them.
fn on_own_parent<'t>(name: &str, text: Cow<'t, str>, packet: &Packet) -> Cow<'t, str> {
    let is_lesser =
        !name.ends_with("page.html") && packet.templates.iter().all(|(own, _)| own != name);
    let is_framed =
        ["base", "page"].iter().any(|it| text.contains(&format!("extends \"{it}.html")));
    match is_lesser && is_framed {
        true => text.replacen("{% extends \"", "{% extends \"theme/", 1).into(),
        false => text,
    }
}

fn new_tera(language: &Arc<Language>) -> Tera {
    let mut tera = Tera::new();
    // Tera's own list leaves out `.svg` and `.html.tera`. Every name ends in the empty string.
    tera.autoescape_on([""]);
    counting::register(&mut tera);
    language::filters::register(&mut tera, language);
    tera.register_filter("slugify", |text: &str, _: Kwargs, _: &State| slug(text));
    tera.register_filter(rich_text::ASKING, |value: &tera::Value, _: Kwargs, _: &State| {
        let text = rulepress_engine::text_of(&serde_json::to_value(value).unwrap_or_default());
        tera::Value::safe_string(&rich_text::marked(&text))
    });
    tera.register_filter("json_encode", |value: &tera::Value, _: Kwargs, _: &State| {
        script_json(&serde_json::to_value(value).unwrap_or_default())
    });
    tera
}

/// The theme's assets with the packet's laid over them, by address.
pub fn assets(packet: &Packet) -> BTreeMap<String, Content> {
    let embedded = embedded(&packet.built_ins.assets, &packet.config).into_iter();
    let embedded =
        embedded.map(|(name, bytes)| (format!("{ASSETS}/{name}"), Content::Embedded(bytes)));
    let own =
        packet.assets.iter().map(|file| (file.name.clone(), Content::Copy(file.path.clone())));
    let game = packet.config.games.chosen_name();
    let mut assets = with_engine_of(game, embedded.collect());
    assets.extend(with_engine_of(game, own.collect()));
    assets
}

/// A game's own engine takes the place of the plain one, so the tools find either at one address.
fn with_engine_of(
    game: Option<&str>,
    mut assets: BTreeMap<String, Content>,
) -> BTreeMap<String, Content> {
    let own = game.and_then(|game| assets.remove(&format!("{ASSETS}/{GAMES}{game}/{ENGINE}")));
    assets.extend(own.map(|engine| (format!("{ASSETS}/tools/{ENGINE}"), engine)));
    assets
}

/// The config's colors as CSS declarations.
pub fn colors(config: &Config) -> String {
    let theme = &config.theme;
    let mut css = String::new();
    for (name, light, dark) in [
        ("accent", &theme.accent, &theme.accent_dark),
        ("paper", &theme.paper, &theme.paper_dark),
        ("ink", &theme.ink, &theme.ink_dark),
    ] {
        if let Some(light) = light {
            put!(css, "--{name}-light:{};", light.0);
        }
        match (dark, light) {
            (Some(dark), _) => put!(css, "--{name}-dark:{};", dark.0),
            // An accent chosen for white paper is too dark for black.
            (None, Some(light)) if name == "accent" => {
                put!(css, "--accent-dark:color-mix(in oklab,{} 50%,white);", light.0)
            }
            _ => {}
        }
    }
    css
}

fn embedded(folder: &'static Dir, config: &Config) -> Vec<(String, &'static [u8])> {
    let is_wanted = |name: &str| {
        let of_game = name.strip_prefix(GAMES).and_then(|rest| rest.split('/').next());
        of_game.is_none() || of_game == config.games.chosen_name()
    };
    let files = folder
        .files()
        .map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    let below = folder.dirs().flat_map(|folder| embedded(folder, config));
    files.filter(|(name, _)| is_wanted(name)).chain(below).collect()
}
