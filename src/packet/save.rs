//! Replacing a user's file without ever leaving half of one.

use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::Diagnostic;

/// Writes a temporary file beside `path`, then renames it over `path`.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    replace(path, bytes).map_err(|error| {
        Diagnostic::error(format!("`{}` can't be written: {error}", path.display())).hint(
            "check that its folder exists, that you may write there, and that the disk has room",
        )
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, it is the file linked to that changes.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Opened by hand, since `tempfile` would make it private to this user.
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
