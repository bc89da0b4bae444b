//! Reads a packet's folder: its config, data, scripts and pages.

mod config;
mod rules;
mod save;
mod text;
mod walk;

use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;

pub use config::{Config, Game};
pub use rules::Rules;
pub use save::save;
pub use text::read_text;

/// The packet's folder as a canonical path.
pub fn locate(folder: &Path) -> Result<PathBuf, Diagnostic> {
    folder.canonicalize().ok().filter(|root| root.is_dir()).ok_or_else(|| {
        Diagnostic::error(format!("`{}` is not a folder", folder.display()))
            .hint("give the folder that holds the packet")
    })
}
