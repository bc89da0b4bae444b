//! `game` and `batch`.

mod batch;
mod game;

use crate::fixture::{Packet, files_below, shipped};

/// The shipped game with none of its pages.
fn packet() -> Packet {
    let packet = Packet::new(&[("rulepress.toml", "game = \"corebox\"\n")]);
    for (name, bytes) in files_below(shipped(), &shipped().join("data")) {
        packet.write(&name, bytes);
    }
    packet
}
