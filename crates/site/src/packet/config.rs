//! `rulepress.toml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::data_settings::DataSettings;
use super::deck_settings::DeckSettings;
use super::print_settings::Print;
use super::text::{about_file, read_inside};
use crate::language::Catalog;
use rulepress_engine::{BuiltInGame, BuiltInGames, Declaration};
use rulepress_source::diagnostic::{Diagnostic, Format, Severity, suggest};
use rulepress_source::document::{Document, Excerpt, Node};
use rulepress_source::language::Language;

pub const CONFIG_FILE: &str = "rulepress.toml";
/// The settings that take one line, and so are easily added at the end of the file.
const SINGLE_LINES: [&str; 8] =
    ["format", "title", "description", "base_url", "language", "language_name", "game", "live"];

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    format: Option<u64>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub base_url: Option<BaseUrl>,
    pub language: Option<String>,
    /// The words of that language, once the site is being assembled.
    #[serde(skip)]
    pub(crate) catalog: Catalog,
    /// What the links between translations call that language.
    pub language_name: Option<String>,
    pub translations: Vec<super::translations::Settings>,
    /// The original's, if this is a translation's config.
    #[serde(skip)]
    pub original_language: Option<String>,
    game: Option<String>,
    /// With the one that `game` names.
    #[serde(skip)]
    pub games: BuiltInGames,
    /// The games that are scripts.
    #[serde(skip)]
    pub declared: Vec<Declaration>,
    /// Read into `declared`, with their places in the file.
    #[serde(rename = "games")]
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    _games: serde::de::IgnoredAny,
    /// Whether readers may run examples and odds again. They may, unless this is `false`.
    live: Option<bool>,
    /// The header's links. Without it, they are the top-level sections.
    pub navigation: Option<Vec<HeaderLink>>,
    /// By the name that expressions know a file by: `cards` for `data/cards.csv`.
    pub data: BTreeMap<String, DataSettings>,
    pub markdown: crate::dialects::Settings,
    pub rolling: crate::rolling::Settings,
    pub theme: Colors,
    pub registry: Vec<Registry>,
    pub decks: Vec<DeckSettings>,
    pub glossary: Vec<Terms>,
    pub print: Print,
    /// For the packet's own templates.
    pub extra: serde_json::Map<String, serde_json::Value>,
    #[serde(skip)]
    written: Written,
}

#[derive(Clone, Debug)]
struct Written(Document);

impl Default for Written {
    fn default() -> Self {
        Self(json!({}).into())
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct HeaderLink {
    pub title: String,
    pub url: String,
}

/// A page for each row of some data.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Registry {
    /// An expression that gives the rows.
    pub rows: String,
    /// The section that holds the pages, and whose own page is their index.
    pub section: String,
    pub template: Option<String>,
    /// The fields that give a row its name and its address, read where the rows are known.
    #[serde(default, rename = "name")]
    _name: Option<String>,
    #[serde(default, rename = "id")]
    _id: Option<String>,
    /// The index's columns, read where they are used, as a table's are.
    #[serde(default, rename = "columns")]
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    _columns: serde::de::IgnoredAny,
    #[serde(default, rename = "links")]
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    _links: serde::de::IgnoredAny,
}

/// A term of the glossary for each row of some data.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Terms {
    /// An expression that gives the rows.
    pub rows: String,
    /// The fields that hold a term, and what it means.
    pub name: Option<String>,
    pub definition: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Colors {
    pub accent: Option<Color>,
    pub accent_dark: Option<Color>,
    pub paper: Option<Color>,
    pub paper_dark: Option<Color>,
    pub ink: Option<Color>,
    pub ink_dark: Option<Color>,
}

/// A CSS color that can't break out of its declaration.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct Color(pub String);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_color = match (
            text.strip_prefix('#'),
            text.strip_suffix(')').and_then(|call| call.split_once('(')),
        ) {
            (Some(digits), _) => {
                [3, 4, 6, 8].contains(&digits.len())
                    && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
            }
            (_, Some((function, values))) => {
                ["rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch"]
                    .contains(&function)
                    && values
                        .chars()
                        .all(|letter| letter.is_ascii_alphanumeric() || " .,%/-".contains(letter))
            }
            _ => !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphabetic()),
        };
        if is_color {
            Ok(Self(text))
        } else {
            Err(format!("`{text}` is not a color such as \"#b3400e\""))
        }
    }
}

/// Where the site will be published: a whole address or a path from the host's root, ending in `/`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct BaseUrl(String);

impl BaseUrl {
    /// The whole address, if a host was given.
    pub fn whole(&self) -> Option<&str> {
        (!self.0.starts_with('/')).then_some(&self.0)
    }

    /// Where a folder of the site is published.
    pub fn below(base: Option<&Self>, folder: &str) -> Self {
        Self(format!("{}{folder}", base.map_or("/", |base| &base.0)))
    }

    pub fn path(&self) -> &str {
        let after_scheme = self.0.split_once("://").map_or(&*self.0, |(_, rest)| rest);
        after_scheme.find('/').map_or("/", |start| &after_scheme[start..])
    }
}

impl TryFrom<String> for BaseUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let host = lower.strip_prefix("https://").or(lower.strip_prefix("http://"));
        let starts_well = host.map_or(text.starts_with('/') && !text.starts_with("//"), |host| {
            !host.is_empty() && !host.starts_with('/')
        });
        if !starts_well
            || text.contains(|letter: char| letter.is_control() || "\"<>?#\\".contains(letter))
        {
            return Err(format!(
                "`{text}` is not an address such as \"https://example.org/game/\""
            ));
        }
        Ok(Self(format!("{}/", text.trim_end_matches('/').replace(' ', "%20"))))
    }
}

impl Config {
    /// A config with problems counts as an empty one, but for its format.
    pub fn read(
        root: &Path,
        games: &'static [&'static dyn BuiltInGame],
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let names: Vec<&str> = games.iter().map(|game| game.info().name).collect();
        let mut config = Self::parse(root, &names).unwrap_or_else(|mut found| {
            // Its format still holds, or every check that needs it would give advice too.
            let text = found.iter().find_map(|it| Some(&it.span.as_ref()?.source.text));
            let says_two = text.is_some_and(|it| {
                it.lines().any(|line| line.replace(' ', "").starts_with("format=2"))
            });
            // A release went on to report all that the lost settings break.
            found.iter_mut().for_each(|problem| problem.hides_others = says_two);
            problems.extend(found);
            Self { format: says_two.then_some(2), ..Self::default() }
        });
        problems.extend(misnamed(root));
        super::translations::check(&mut config, problems);
        Self { games: BuiltInGames::choose(games, config.game.as_deref()), ..config }
    }

    fn parse(root: &Path, games: &[&str]) -> Result<Self, Vec<Diagnostic>> {
        if !root.join(CONFIG_FILE).exists() {
            return Ok(Self::default());
        }
        let document = Document::toml(&Excerpt::whole(&read_inside(root, CONFIG_FILE)?))?;
        let format = document.root().near("format");
        if format.value.as_u64().is_some_and(|format| Format::numbered(format).is_none()) {
            let newest = Format::NEWEST as u64;
            let problem = format
                .error(format!("this Rulepress reads formats 1 to {newest}, not {}", format.value));
            return Err(problem.hint("upgrade Rulepress").into());
        }
        let declared = document.root().get("games");
        let declared = declared.map_or(Ok(Vec::new()), |node| Declaration::read_all(&node, games));
        let game = document.root().near("game");
        let unknown = game.value.as_str().filter(|name| !games.contains(name)).map(|name| {
            let problem = game.error(format!("`game` can't be `{name}`"));
            match declared.iter().flatten().any(|it| it.id == name) {
                true => {
                    problem.hint("remove this line: a game under `[[games]]` needs nothing more")
                }
                false => problem.hint(suggest(name, games.iter().copied())),
            }
        });
        let config = match (document.root().parse(), declared, unknown) {
            (Ok(config), Ok(declared), None) => Self { declared, ..config },
            (parsed, declared, unknown) => {
                let found = parsed.err().into_iter().chain(declared.err()).flatten();
                return Err(found.map(if_misplaced).chain(unknown).collect());
            }
        };
        Ok(Self { written: Written(document), ..config })
    }

    pub fn format(&self) -> Format {
        self.format.and_then(Format::numbered).unwrap_or_default()
    }

    pub fn words(&self) -> &Arc<Language> {
        &self.catalog.language
    }

    pub fn is_live(&self) -> bool {
        self.live != Some(false)
    }

    /// Where a setting was written, for an error about it.
    pub fn near(&self, path: &str) -> Node<'_> {
        self.written.0.root().near(path)
    }
}

/// Notepad adds `.txt` unseen, and a name in other letters is found only on some disks.
fn misnamed(root: &Path) -> Option<Diagnostic> {
    if root.join(CONFIG_FILE).exists() {
        return None;
    }
    let names = root.read_dir().ok()?.flatten().filter_map(|it| it.file_name().into_string().ok());
    let name =
        names.filter(|it| it.to_lowercase().trim_end_matches(".txt") == CONFIG_FILE).min()?;
    let problem = about_file(&name, format!("`{name}` is not read, so none of its settings hold"));
    Some(problem.severity(Severity::Advice).hint(format!("name it `{CONFIG_FILE}`")))
}

/// In TOML a line belongs to the last heading above it.
fn if_misplaced(problem: Diagnostic) -> Diagnostic {
    let is_marked = |key: &&str| problem.span.as_ref().is_some_and(|it| it.text() == *key);
    let Some(key) = SINGLE_LINES.into_iter().find(is_marked) else { return problem };
    problem.hint(format!(
        "to set the whole book's `{key}`, move this line above the first one that starts with `[`"
    ))
}
