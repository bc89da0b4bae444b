//! Noticing that the packet has changed.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::diagnostic::Diagnostic;
use crate::packet::{CONFIG_FILE, CONTENT, DEFAULT_OUTPUT, SUPPORT_FOLDERS, is_litter};

/// One save is several events. They are taken as one once this long has passed without another.
const SETTLE: Duration = Duration::from_millis(15);
/// In a storm of saves, a build starts after this long all the same.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

pub struct Watch {
    root: PathBuf,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watched: Vec<PathBuf>,
}

impl Watch {
    pub fn start(root: &Path) -> Result<Self, Diagnostic> {
        let (sender, events) = channel();
        // By default reading a file is an event too, so each build would start the next.
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let watcher = RecommendedWatcher::new(sender, config).map_err(failure)?;
        let mut watch = Self { root: root.to_owned(), watcher, events, watched: Vec::new() };
        watch.aim()?;
        Ok(watch)
    }

    /// Waits for a change that matters, and for it to settle.
    pub fn next_change(&mut self) -> Result<(), Diagnostic> {
        let mut touches_top = false;
        let mut deadline = None;
        loop {
            let event = match deadline {
                None => self.events.recv().ok(),
                Some(deadline) if Instant::now() < deadline => {
                    self.events.recv_timeout(SETTLE).ok()
                }
                Some(_) => None,
            };
            let matters = match event {
                None => break,
                Some(Ok(event)) if !event.need_rescan() => {
                    let paths: Vec<&PathBuf> =
                        event.paths.iter().filter(|path| self.matters(path)).collect();
                    touches_top |= paths
                        .iter()
                        .any(|path| self.source_folders().any(|folder| folder == **path));
                    !paths.is_empty()
                }
                // Events were lost, so anything may have changed.
                Some(_) => true,
            };
            if matters {
                deadline.get_or_insert_with(|| Instant::now() + LONGEST_WAIT);
            }
        }
        if touches_top { self.aim() } else { Ok(()) }
    }

    /// Watches folders, since a watched file is lost when an editor saves it by rename. Beside a
    /// `content/` folder there may be a huge tree that is none of ours, so that is left out.
    fn aim(&mut self) -> Result<(), Diagnostic> {
        for path in self.watched.drain(..) {
            // A folder that has been deleted is already unwatched.
            let _ = self.watcher.unwatch(&path);
        }
        let mut wanted = vec![(self.root.clone(), RecursiveMode::Recursive)];
        if self.root.join(CONTENT).is_dir() {
            wanted = vec![(self.root.clone(), RecursiveMode::NonRecursive)];
            wanted.extend(
                self.source_folders()
                    .filter(|folder| folder.is_dir())
                    .map(|folder| (folder, RecursiveMode::Recursive)),
            );
        }
        for (path, mode) in wanted {
            self.watcher.watch(&path, mode).map_err(failure)?;
            self.watched.push(path);
        }
        Ok(())
    }

    fn source_folders(&self) -> impl Iterator<Item = PathBuf> {
        SUPPORT_FOLDERS.iter().chain(&[CONTENT]).map(|name| self.root.join(name))
    }

    fn matters(&self, path: &Path) -> bool {
        let inner = path.strip_prefix(&self.root).unwrap_or(path);
        let is_bare = self.watched.len() == 1;
        let is_source = if is_bare {
            !inner.starts_with(DEFAULT_OUTPUT)
        } else {
            inner == Path::new(CONFIG_FILE)
                || self.source_folders().any(|folder| path.starts_with(folder))
        };
        is_source && !inner.iter().any(|part| is_litter(&part.to_string_lossy()))
    }
}

fn failure(error: notify::Error) -> Diagnostic {
    let hint = match error.kind {
        notify::ErrorKind::MaxFilesWatch => {
            "raise `fs.inotify.max_user_watches`, or move the pages into a `content/` folder"
        }
        _ => "check that the packet's folders exist and that you may read them",
    };
    Diagnostic::error(format!("can't watch the packet for changes: {error}")).hint(hint)
}
