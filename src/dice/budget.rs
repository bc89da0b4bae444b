//! Work is counted in steps, never timed, so that a job passes or fails alike on every machine.

use std::cell::Cell;

use crate::diagnostic::Diagnostic;

/// For one run of a rule, with all that it resolves and repeats.
pub const MAX_RUN_STEPS: u64 = 10_000_000;
/// For one exact distribution, or one expression with all the odds that it asks for.
pub const MAX_ODDS_STEPS: u64 = 25_000_000;

#[derive(Debug)]
pub struct Budget {
    limit: u64,
    spent: Cell<u64>,
}

impl Budget {
    pub fn for_run() -> Self {
        Self { limit: MAX_RUN_STEPS, spent: Cell::new(0) }
    }

    pub fn for_odds() -> Self {
        Self { limit: MAX_ODDS_STEPS, spent: Cell::new(0) }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Called before the work is done, so that a job that is far too large is refused at once.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<(), Diagnostic> {
        self.spent.set(self.spent.get().saturating_add(steps));
        if self.spent.get() > self.limit { Err(self.exhausted()) } else { Ok(()) }
    }

    #[cold]
    fn exhausted(&self) -> Diagnostic {
        let millions = self.limit / 1_000_000;
        if self.limit == MAX_RUN_STEPS {
            Diagnostic::error(format!("the rule was stopped after {millions} million steps"))
                .hint("look for a loop that never ends, or a value that keeps growing")
        } else {
            too_large(format!("it needs more than {millions} million steps"))
        }
    }
}

/// The refusal of exact odds that are past a limit.
pub fn too_large(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("this is too large to work out exactly: {cause}"))
        .hint("estimate it by sampling: `--sample 100000`, or `sample: 100000` in a `{study}`")
}
