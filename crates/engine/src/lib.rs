//! The rule registry, the evaluation and drawing of blocks, and one JSON request to one reply.

pub mod blocks;
mod built_in;
pub mod drawing;
mod engine;
mod registry;
mod requests;
mod sample;

pub use built_in::{BuiltInGame, BuiltInGames, GameInfo, LoadedGame, Strictness, Tool};
pub use engine::Engine;
pub use registry::*;
pub use requests::{Handler, dispatch};
