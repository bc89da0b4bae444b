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

#[test]
fn an_older_builds_unknown_arm_is_reported_and_left_empty() {
    let older = r#"{"name": "Old", "core": "foreman", "head": "watchman", "leftArm": "gone",
        "rightArm": "rifle-arm", "legs": "strider", "pilot": "juno"}"#;
    let kit =
        packet().run(&["run", "corebox.kit", "--input", older, "--json"]).json()["result"].take();
    assert!(
        kit["build"]["left_arm"].is_null() && kit["notices"].to_string().contains("gone"),
        "{kit}"
    );
    assert_eq!(kit["build"]["right_arm"], "rifle-arm");
}
