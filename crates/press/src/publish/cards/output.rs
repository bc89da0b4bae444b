//! The folder that takes the cards' files. It may hold other things, which are never touched.
//!
//! A run writes into a hidden folder inside it, and moves its files into place only once all are
//! whole. It replaces what an earlier run made of the same decks in the same format, and no more.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::publish::folder::MANIFEST_HEADER;
use rulepress_site::packet::{
    ASSETS, CARDS_LIST, CONTENT, DEFAULT_OUTPUT, MANIFEST, SUPPORT_FOLDERS, is_litter,
    listed_cards, may_be_in_use, plain_path, rename, resolve, save,
};
use rulepress_source::diagnostic::Diagnostic;

pub const DEFAULT_FOLDER: &str = "printed-cards";
const STAGING: &str = ".rulepress-staging";
/// In the file that keeps a folder out of the site. It is no site's list, so no build replaces it.
const MARK: &str = "This folder holds what `rulepress cards` made, and is no part of the site.\n";

/// Dropping it removes all that was not moved into place.
pub struct Output {
    folder: PathBuf,
    /// The folders that were made for it, innermost first.
    made: Vec<PathBuf>,
    is_kept_out_of_site: bool,
    earlier: BTreeSet<String>,
    new: Mutex<New>,
    _lock: File,
}

#[derive(Default)]
struct New {
    files: BTreeSet<String>,
    /// Each ends in `/`.
    replaced_folders: Vec<String>,
}

impl Output {
    /// The folder with its links resolved, if it may take cards.
    pub fn place(root: &Path, asked: &Path) -> Result<PathBuf, Diagnostic> {
        let folder = resolve(asked);
        let is_in = |name: &str| folder.starts_with(resolve(&root.join(name)));
        let is_site = |folder: &Path| {
            fs::read_to_string(folder.join(MANIFEST))
                .is_ok_and(|it| it.starts_with(MANIFEST_HEADER))
        };
        let fault = if folder.ancestors().any(Path::is_file) {
            "is a file, or is below one"
        } else if SUPPORT_FOLDERS.into_iter().any(|name| name != ASSETS && is_in(name)) {
            "is among the packet's sources"
        } else if is_in(DEFAULT_OUTPUT) || folder.ancestors().any(is_site) {
            "is in a built site, which each build replaces"
        } else {
            return Ok(folder);
        };
        Err(Diagnostic::error(format!("the output folder `{}` {fault}", plain_path(&folder)))
            .hint("choose another with `--out`; nothing was written or deleted")
            .hint(format!("to publish the files with the site, use `--out {ASSETS}/downloads`")))
    }

    /// `folder` is what `place` gave.
    pub fn begin(root: &Path, folder: PathBuf) -> Result<Self, Diagnostic> {
        let staging = folder.join(STAGING);
        let own =
            [staging.join("lock"), staging.clone(), folder.join(CARDS_LIST), folder.join(MANIFEST)];
        // These get overwritten and deleted, so a link in a stranger's packet could do harm.
        if let Some(link) = own.iter().find(|path| path.is_symlink()) {
            return Err(is_link(link));
        }
        let made = folder.ancestors().take_while(|it| !it.exists()).map(Path::to_owned).collect();
        let failed = |error| write_error(&folder, &error);
        fs::create_dir_all(&staging).map_err(failed)?;
        let lock = File::create(staging.join("lock")).map_err(failed)?;
        // Some network drives have no locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let message = format!("cards are already being written to `{}`", plain_path(&folder));
            return Err(Diagnostic::error(message).hint("wait for that to finish"));
        }
        // A run that was killed leaves this.
        let unfinished = staging.join("new");
        if unfinished.exists() {
            fs::remove_dir_all(&unfinished).map_err(failed)?;
        }
        let mut names = fs::read_dir(&folder).map_err(failed)?.flatten().map(|it| it.file_name());
        let is_empty = names.all(|name| is_litter(&name.to_string_lossy()));
        let is_published = [CONTENT, ASSETS].iter().any(|it| folder.starts_with(root.join(it)));
        let is_kept_out_of_site = is_empty && !is_published;
        let earlier = listed_cards(&folder);
        Ok(Self { folder, made, is_kept_out_of_site, earlier, new: Mutex::default(), _lock: lock })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// What earlier runs wrote in this folder goes, unless this run writes it again.
    pub(super) fn replace_folder(&self, name: &str) {
        self.new_files().replaced_folders.push(format!("{name}/"));
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let path = self.inside(name)?;
        if path.exists() && !(self.earlier.contains(name) && path.is_file()) {
            let message = format!("`{}` exists, and Rulepress didn't write it", plain_path(&path));
            return Err(Diagnostic::error(message).hint(
                "move it away or choose another folder with `--out`; nothing was written or deleted",
            ));
        }
        write_new(&self.staged(name), bytes).map_err(|error| write_error(&path, &error))?;
        self.new_files().files.insert(name.to_owned());
        Ok(())
    }

    /// Moves the new files into place.
    pub fn finish(self) -> Result<(), Diagnostic> {
        let New { files, replaced_folders } = std::mem::take(&mut *self.new_files());
        if self.is_kept_out_of_site {
            save(&self.folder.join(MANIFEST), MARK.as_bytes())?;
            // Pictures are large, and can be made again.
            let name = self.folder.file_name().unwrap_or_default().to_string_lossy();
            let ignore_file = self.folder.join(".gitignore");
            if name.starts_with(DEFAULT_FOLDER) && ignore_file.symlink_metadata().is_err() {
                save(&ignore_file, b"*\n")?;
            }
        }
        // Listed first, so that whenever this is cut short, every file of ours is known for ours.
        let mut ours = &self.earlier | &files;
        self.save_list(&ours)?;
        // The deepest go first, so that no saved object or list names a picture that isn't there yet.
        let mut in_order = Vec::from_iter(&files);
        in_order.sort_by_key(|name| Reverse(name.matches('/').count()));
        for name in in_order {
            let path = self.inside(name)?;
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))
                .and_then(|()| rename(&self.staged(name), &path))
                .map_err(|error| write_error(&path, &error))?;
        }
        let is_replaced = |name: &&String| replaced_folders.iter().any(|it| name.starts_with(it));
        // A disk that ignores case holds one file for two such names, and it is the new one.
        let kept: BTreeSet<String> = files.iter().map(|name| name.to_lowercase()).collect();
        for name in self.earlier.iter().filter(is_replaced) {
            let is_gone = |path: PathBuf| fs::remove_file(&path).is_ok() || !path.exists();
            if !kept.contains(&name.to_lowercase()) && self.inside(name).is_ok_and(is_gone) {
                ours.remove(name);
            }
        }
        self.save_list(&ours)
    }

    /// Where a file goes, unless a link or an odd name would lead it elsewhere.
    fn inside(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let mut path = self.folder.clone();
        for part in name.split('/') {
            path.push(part);
            if path.file_name().is_none_or(|last| last != part) {
                return Err(Diagnostic::error(format!("`{name}` can't be the name of a file")));
            }
            if path.is_symlink() {
                return Err(is_link(&path));
            }
        }
        Ok(path)
    }

    fn staged(&self, name: &str) -> PathBuf {
        self.folder.join(STAGING).join("new").join(name)
    }

    fn new_files(&self) -> MutexGuard<'_, New> {
        self.new.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save_list(&self, names: &BTreeSet<String>) -> Result<(), Diagnostic> {
        let lines = names.iter().map(|name| format!("{}\n", serde_json::json!(name)));
        save(&self.folder.join(CARDS_LIST), lines.collect::<String>().as_bytes())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder.join(STAGING));
        // These go only if nothing was put in them.
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(path, bytes)
}

fn is_link(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("`{}` is a link", plain_path(path)))
        .hint("remove it, or choose another folder with `--out`: nothing is written through a link")
}

fn write_error(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("`{}` can't be written: {error}", plain_path(path))).hint(
        match may_be_in_use(error) {
            true => "close any program that has it open, such as a PDF viewer",
            false => "check that the disk has room and that you may write there, or use `--out`",
        },
    )
}
