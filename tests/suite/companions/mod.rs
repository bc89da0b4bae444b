//! The shipped companion systems, each rule and ruling by name.

mod mechastellar;

use crate::fixture::{Packet, files_below, shipped};

/// The companion systems and nothing else, as a packet that any designer could have written.
fn packet() -> Packet {
    let packet = Packet::new(&[]);
    for folder in ["data", "content/companions"] {
        for (name, bytes) in files_below(shipped(), &shipped().join(folder)) {
            let systems = ["companions/", "mechastellar.", "btmux.", "palladium.", "mssl."];
            if systems.iter().any(|system| name.contains(system)) {
                packet.write(&name, bytes);
            }
        }
    }
    packet
}
