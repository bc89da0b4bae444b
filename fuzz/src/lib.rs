//! What the targets share.

mod json;
mod packets;

pub use json::mutate_json;
pub use packets::with_packet;
