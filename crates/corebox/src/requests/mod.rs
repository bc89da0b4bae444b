//! The requests of the browser's tools.
//!
//! A game in progress is its replay, which goes out in each reply. One game can also be kept alive
//! between requests.

mod batch;
pub mod board;
mod play;
#[cfg(test)]
mod tests;
mod view;
mod workshop;

use serde_json::Value;

pub use play::KeptGame;

use crate::scenario::Setup;
use crate::{Corebox, TITLE};
use rulepress_engine::{Handler, dispatch};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::document::Node;
use rulepress_source::fields::{Fields, Problems, list};

const REQUESTS: [(&str, Handler<Corebox>); 8] = [
    ("corebox.draft", workshop::draft),
    ("corebox.roster", workshop::roster),
    ("corebox.bots", play::bots),
    ("corebox.new_game", play::new_game),
    ("corebox.play", play::play),
    ("corebox.batch", batch::batch),
    ("corebox.summary", batch::summary),
    ("corebox.used", batch::used),
];

/// Answers a request whose `ask` starts with `corebox.`. The reply is always a map.
pub fn answer(corebox: &Corebox, request: &Node) -> Result<Value, Vec<Diagnostic>> {
    dispatch(corebox, TITLE, &REQUESTS, request)
}

/// Reads `scenario` and `rosters`.
fn read_setup(corebox: &Corebox, request: &mut Fields) -> Option<Setup> {
    let (scenario, rosters) = (request.optional("scenario"), request.optional("rosters"));
    let rosters = rosters.map_or(Ok([None, None]), |rosters| by_side(&rosters));
    request.keep(rosters.and_then(|rosters| corebox.setup(scenario.as_ref(), rosters)))
}

/// A list with an entry or a `null` for each side.
fn by_side<'a>(node: &Node<'a>) -> Result<[Option<Node<'a>>; 2], Problems> {
    let sides: [Node; 2] = list(node)?.try_into().map_err(|_| {
        node.error(format!("`{}` should have two entries", node.path))
            .hint("give one for each side, or `null`")
    })?;
    Ok(sides.map(|side| Some(side).filter(|side| !side.value.is_null())))
}
