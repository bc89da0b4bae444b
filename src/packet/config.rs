//! `rulepress.toml`.

use std::path::Path;

use serde::Deserialize;

use super::text::read_text;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Excerpt};

pub const CONFIG_FILE: &str = "rulepress.toml";
const FORMAT: u64 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    format: Option<u64>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub base_url: Option<String>,
    pub language: Option<String>,
    pub game: Option<Game>,
}

/// The games that are built in.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    Corebox,
}

impl Config {
    pub fn read(root: &Path) -> Result<Self, Vec<Diagnostic>> {
        let path = root.join(CONFIG_FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let document = Document::toml(&Excerpt::whole(&read_text(&path, CONFIG_FILE)?))?;
        let format = document.root().near("format");
        if format.value.as_u64().is_some_and(|format| format != FORMAT) {
            let problem =
                format.error(format!("this Rulepress reads format {FORMAT}, not {}", format.value));
            return Err(problem.hint("upgrade Rulepress").into());
        }
        document.root().parse()
    }
}
