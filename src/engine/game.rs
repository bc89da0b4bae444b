//! What a built-in game adds to a packet that asks for it.

use std::sync::Arc;

use super::Engine;
use crate::diagnostic::{Diagnostic, Source};
use crate::document::{Data, Node};

impl Engine {
    pub fn for_packet(
        data: Data,
        scripts: &[(String, Arc<Source>)],
        _game: Option<&str>,
    ) -> (Self, Vec<Diagnostic>) {
        Self::new(data, scripts, None)
    }

    pub fn figure_names(&self) -> &[&'static str] {
        &[]
    }

    /// One of the game's figures as SVG, if it has one of that name.
    pub fn draw(&self, _name: &str, _input: &Node) -> Option<Result<String, Vec<Diagnostic>>> {
        None
    }
}
