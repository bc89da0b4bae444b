//! Noticing that the packet has changed.

use std::io::ErrorKind::{NotFound, PermissionDenied};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use notify::event::{MetadataKind, ModifyKind};
use notify::{
    Config, ErrorKind, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, Watcher,
};

use super::scope::Scope;
use rulepress_source::diagnostic::Diagnostic;

/// One save is several events. They are taken as one once this long has passed without another.
const QUIET_PERIOD: Duration = Duration::from_millis(10);
/// If events never stop, a build starts after this long anyway.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
const POLL_EVERY: Duration = Duration::from_millis(300);

pub enum Change {
    /// These files and folders.
    Paths(Vec<PathBuf>),
    /// Events were lost, so anything may have changed.
    Unknown,
}

pub struct Watch {
    root: PathBuf,
    /// These two are shared with the watcher's own thread.
    scope: Arc<RwLock<Scope>>,
    has_changed: Arc<AtomicBool>,
    watcher: Box<dyn Watcher>,
    changes: Receiver<Change>,
    watched: Vec<PathBuf>,
    /// A folder was gone before it could be watched. If it is the packet's root, no event will say
    /// when it is back, so we have to look.
    is_folder_missing: bool,
}

impl Watch {
    /// With `poll` it looks for changes itself, for disks that report none.
    pub fn start(root: &Path, poll: bool) -> Result<Self, Diagnostic> {
        let (sender, changes) = channel();
        let scope = Arc::new(RwLock::new(Scope::of(root)));
        let has_changed = Arc::new(AtomicBool::new(false));
        let (shared_scope, changed) = (scope.clone(), has_changed.clone());
        let on_event = move |event| {
            let scope = shared_scope.read().unwrap_or_else(PoisonError::into_inner);
            if let Some(change) = change_in(&scope, event) {
                changed.store(true, Ordering::SeqCst);
                // Nobody listens once the server has stopped.
                let _ = sender.send(change);
            }
        };
        // By default reading a file is an event too, so each build would start the next.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let config = config.with_follow_symlinks(false).with_poll_interval(POLL_EVERY);
        let watcher: Box<dyn Watcher> = if poll {
            Box::new(PollWatcher::new(on_event, config).map_err(failure)?)
        } else {
            Box::new(RecommendedWatcher::new(on_event, config).map_err(failure)?)
        };
        let (root, watched) = (root.to_owned(), Vec::new());
        let mut watch =
            Self { root, scope, has_changed, watcher, changes, watched, is_folder_missing: false };
        watch.watch_folders()?;
        Ok(watch)
    }

    /// Whether something has changed since `next_change` last returned.
    pub fn has_changed(&self) -> impl Fn() -> bool + Sync {
        let has_changed = &*self.has_changed;
        || has_changed.load(Ordering::SeqCst)
    }

    /// Waits for a source to change, and for the events to stop. The `Result` says whether the
    /// folders are still being watched.
    pub fn next_change(&mut self) -> (Change, Result<(), Diagnostic>) {
        let first = if self.is_folder_missing {
            while !self.root.is_dir() {
                std::thread::sleep(POLL_EVERY);
            }
            Some(Change::Unknown)
        } else {
            self.changes.recv().ok()
        };
        let deadline = Instant::now() + LONGEST_WAIT;
        let next =
            || (Instant::now() < deadline).then(|| self.changes.recv_timeout(QUIET_PERIOD).ok())?;
        let (mut paths, mut is_known) = (Vec::new(), true);
        for change in first.into_iter().chain(std::iter::from_fn(next)) {
            match change {
                Change::Paths(more) => paths.extend(more),
                Change::Unknown => is_known = false,
            }
        }
        self.has_changed.store(false, Ordering::SeqCst);
        paths.sort_unstable();
        paths.dedup();
        let scope_changed = !is_known || paths.iter().any(|path| self.changes_scope(path));
        let watching = if scope_changed { self.watch_folders() } else { Ok(()) };
        (if is_known { Change::Paths(paths) } else { Change::Unknown }, watching)
    }

    /// Whether a change to this source may have added a folder or a link, or removed a watched one.
    fn changes_scope(&self, source: &Path) -> bool {
        self.watched.iter().any(|folder| folder == source)
            || source.symlink_metadata().is_ok_and(|it| !it.is_file())
    }

    fn watch_folders(&mut self) -> Result<(), Diagnostic> {
        // A watch follows its folder when that is moved, so every watch is set afresh.
        for path in self.watched.drain(..) {
            // A folder that has been deleted is already unwatched.
            let _ = self.watcher.unwatch(&path);
        }
        let scope = Scope::of(&self.root);
        let folders = scope.folders();
        *self.scope.write().unwrap_or_else(PoisonError::into_inner) = scope;
        let mut outcome = Ok(());
        self.is_folder_missing = false;
        for (path, mode) in folders {
            match self.watcher.watch(&path, mode) {
                Ok(()) => self.watched.push(path),
                Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => {
                    self.is_folder_missing = true
                }
                Err(error) => outcome = Err(failure(error)),
            }
        }
        outcome
    }
}

fn change_in(scope: &Scope, event: notify::Result<Event>) -> Option<Change> {
    let event = match event {
        Ok(event) if !event.need_rescan() => event,
        // A build reports what it can't read. Watching it again would only fail again, for ever.
        Err(notify::Error { kind: ErrorKind::Io(cause), .. })
            if matches!(cause.kind(), NotFound | PermissionDenied) =>
        {
            return None;
        }
        _ => return Some(Change::Unknown),
    };
    // Windows and polling report a folder as changed whenever anything in it is, even a swap file.
    let may_be_about_contents = matches!(
        event.kind,
        EventKind::Modify(ModifyKind::Any | ModifyKind::Metadata(MetadataKind::WriteTime))
    );
    let paths = event.paths.iter().filter(|path| !(may_be_about_contents && path.is_dir()));
    let sources: Vec<PathBuf> = paths.flat_map(|path| scope.sources_at(path)).collect();
    (!sources.is_empty()).then_some(Change::Paths(sources))
}

fn failure(error: notify::Error) -> Diagnostic {
    let hint = match error.kind {
        ErrorKind::MaxFilesWatch if cfg!(target_os = "linux") => {
            "raise `fs.inotify.max_user_watches`, or move the pages into a `content/` folder"
        }
        ErrorKind::MaxFilesWatch => "raise the limit on open files with `ulimit -n`",
        _ => "check that the packet's folders exist and that you may read them",
    };
    Diagnostic::error(format!("can't watch the packet for changes: {error}"))
        .hint(hint)
        .hint("`--poll` looks for changes without the system's help")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_as_windows_and_macos_give_them_name_the_right_sources() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let content = root.join("content");
        std::fs::create_dir(&content).unwrap();
        let scope = Scope::of(&root);
        let sources = |path: PathBuf| {
            let event = Event::new(EventKind::Modify(ModifyKind::Any)).add_path(path);
            match change_in(&scope, Ok(event)) {
                Some(Change::Paths(paths)) => paths,
                _ => Vec::new(),
            }
        };
        assert!(sources(content.clone()).is_empty());
        assert_eq!(sources(root.join("Content").join("a.md")), [content.join("a.md")]);
        assert!(sources(root.join("notes.md")).is_empty());
    }

    #[test]
    fn a_folder_that_may_not_be_read_starts_no_build() {
        let folder = tempfile::tempdir().unwrap();
        let denied = notify::Error::io(PermissionDenied.into());
        assert!(change_in(&Scope::of(folder.path()), Err(denied)).is_none());
    }
}
