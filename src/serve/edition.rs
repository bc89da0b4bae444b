//! The last good site, and what went wrong since.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::diagnostic::Diagnostic;
use crate::packet::{DEFAULT_OUTPUT, Packet};
use crate::site::{self, Content, Site};

/// An open page shows no more problems than this. The terminal has them all.
const MOST_SHOWN: usize = 50;

/// One build that succeeded.
pub struct Edition {
    pub files: HashMap<String, Content>,
    pub base_path: String,
    /// Differs between builds, and between runs of the server.
    pub id: String,
}

#[derive(Default)]
pub struct Shelf {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    edition: Option<Arc<Edition>>,
    /// The latest build's errors, as text.
    errors: Vec<String>,
    builds: u64,
}

impl Shelf {
    /// Builds the packet, and gives its number of pages and its problems.
    pub fn rebuild(&self, root: &Path, drafts: bool) -> (usize, Vec<Diagnostic>) {
        let mut problems = Vec::new();
        let packet = Packet::read(root, &root.join(DEFAULT_OUTPUT), &mut problems);
        let site = Site::assemble(packet, site::Options { drafts }, &mut problems);
        let files = Mutex::new(HashMap::new());
        problems.extend(
            site.render(&|address, content| drop(lock(&files).insert(address.to_owned(), content))),
        );
        let problems = site::settle(problems, false);
        let errors = problems.iter().filter(|problem| problem.is_error());
        let errors: Vec<String> =
            errors.take(MOST_SHOWN).map(|problem| problem.render(false)).collect();

        let mut state = lock(&self.state);
        state.builds += 1;
        let replaced = errors.is_empty().then(|| {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
            let edition = Edition {
                files: std::mem::take(&mut lock(&files)),
                base_path: site.base_path().to_owned(),
                id: format!("{now}-{}", state.builds),
            };
            state.edition.replace(Arc::new(edition))
        });
        state.errors = errors;
        drop(state);
        self.changed.notify_all();
        // Freeing a large site takes a while, and readers need not wait for it.
        drop(replaced);
        (site.page_count(), problems)
    }

    pub fn edition(&self) -> Option<Arc<Edition>> {
        lock(&self.state).edition.clone()
    }

    /// News of any build after number `seen`, with its number, waiting at most `patience` for it.
    pub fn news(&self, seen: u64, patience: Duration) -> Option<(u64, Value)> {
        let waited = self
            .changed
            .wait_timeout_while(lock(&self.state), patience, |state| state.builds == seen);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let edition = state.edition.as_ref().map_or("", |edition| &edition.id);
        (state.builds != seen)
            .then(|| (state.builds, json!({"edition": edition, "errors": state.errors})))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
