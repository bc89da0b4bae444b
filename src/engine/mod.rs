//! The rule registry, the evaluation of blocks, and one JSON request to one JSON reply.

mod corebox;
mod registry;

pub use registry::*;
