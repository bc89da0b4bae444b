//! The `data/` folder: everything that the engine needs, and nothing about pages.

use std::path::Path;
use std::sync::Arc;

use super::text::{about_file, read_text};
use super::walk::{File, walk};
use crate::diagnostic::{Diagnostic, Severity, Source};
use crate::document::{Data, Document, Excerpt};

#[derive(Debug, Default)]
pub struct Rules {
    pub data: Data,
    /// The scripts, by the name that their rules start with: `data/rules/risk.rhai` is `risk`.
    pub scripts: Vec<(String, Arc<Source>)>,
}

impl Rules {
    /// Reads what can be read, and adds a problem for each file that can't.
    pub fn read(root: &Path, problems: &mut Vec<Diagnostic>) -> Self {
        let mut rules = Self::default();
        for file in walk(root, "data", |_, _| false, problems) {
            if let Err(found) = rules.add(&file) {
                problems.extend(found);
            }
        }
        rules
    }

    fn add(&mut self, file: &File) -> Result<(), Vec<Diagnostic>> {
        let (stem, extension) = file.stem_and_extension();
        let read = || read_text(&file.path, &file.name).and_then(unfenced);
        let left_out = |hint: &str| {
            Err(about_file(&file.name, format!("`{}` is not read", file.name))
                .severity(Severity::Warning)
                .hint(hint)
                .into())
        };
        let document = match extension.as_str() {
            "rhai" => match stem.strip_prefix("rules/").filter(|name| !name.contains('/')) {
                Some(name) => {
                    self.scripts.push((name.to_owned(), read()?));
                    return Ok(());
                }
                None => return left_out("put scripts directly in `data/rules/`"),
            },
            "json" | "toml" | "yaml" | "yml" | "csv" | "tsv" if stem.contains('/') => {
                return left_out("put data files directly in `data/`");
            }
            "json" => Document::json(&read()?)?,
            "toml" => Document::toml(&Excerpt::whole(&read()?))?,
            "yaml" | "yml" => Document::yaml(&Excerpt::whole(&read()?))?,
            "csv" | "tsv" => Document::csv(&read()?)?,
            _ => return Ok(()),
        };
        if let Some(first) = self.data.get(stem).and_then(Document::source) {
            let message =
                format!("`{}` and `{}` would both be `data.{stem}`", first.path, file.name);
            return Err(about_file(&file.name, message)
                .hint("rename or remove one of them")
                .into());
        }
        self.data.insert(stem.to_owned(), document);
        Ok(())
    }
}

/// Text copied out of a chat or a README often keeps its Markdown fence.
fn unfenced(source: Arc<Source>) -> Result<Arc<Source>, Diagnostic> {
    if !source.text.trim_start().starts_with("```") {
        return Ok(source);
    }
    let fence = source.span(0..source.text.len()).narrow_to("```");
    Err(Diagnostic::error("this file is wrapped in a Markdown code fence")
        .at(fence)
        .hint("remove its first and last lines"))
}
