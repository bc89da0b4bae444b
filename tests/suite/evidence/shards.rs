use super::corebox;
use crate::fixture::{Outcome, Packet};

fn batch(packet: &Packet, more: &[&str]) -> Outcome {
    packet.run(&[&["batch", "--scenario", "one-armed", "--games", "250"], more].concat())
}

fn in_three_shards() -> Packet {
    let packet = corebox(&[]);
    for number in ["1", "2", "3"] {
        packet
            .write(number, batch(&packet, &["--shard", &format!("{number}/3")]).succeeds().stdout);
    }
    packet
}

#[test]
fn shards_merge_in_any_order_into_the_bytes_of_one_run() {
    let packet = in_three_shards();
    let mut resorted: serde_json::Value = serde_json::from_str(&packet.read("2")).unwrap();
    resorted.sort_all_objects();
    packet.write("2", resorted.to_string());
    for format in [&["--json"][..], &["--csv"], &[]] {
        let merged = batch(&packet, &[format, &["--merge", "3", "1", "2"]].concat()).succeeds();
        assert_eq!(merged.stdout, batch(&packet, format).succeeds().stdout);
    }
}

#[test]
fn a_missing_repeated_foreign_or_edited_shard_is_refused() {
    let (packet, all) = (in_three_shards(), ["--merge", "1", "2", "3"]);
    batch(&packet, &["--merge", "1", "3"]).fails(&["shard 2/3 is missing"]);
    batch(&packet, &["--merge", "1", "2", "2", "3"]).fails(&["are both shard 2/3"]);
    batch(&packet, &[&["--seed", "2"], &all[..]].concat()).fails(&["its `seed` is 1, not 2"]);
    batch(&packet, &["--shard", "4/3"]).exits(2, &["K from 1 to N"]);
    packet.edit("2", "\"draws\": ", "\"draws\": 1");
    batch(&packet, &all).fails(&["`2` has been edited"]);
    packet.edit("data/melee.json", "\"target\": 8", "\"target\": 9");
    batch(&packet, &all).fails(&["its `data` is"]);
}
