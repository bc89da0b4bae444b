//! The crate's layers, in the order that `src/lib.rs` declares them.

use crate::fixture::{files_below, shipped};

fn sources(layer: &str) -> Vec<(String, String)> {
    let files = files_below(&shipped().join("src"), &shipped().join("src")).into_iter();
    let in_layer = files
        .filter(|(name, _)| name.ends_with(".rs") && name.split(['/', '.']).next() == Some(layer));
    in_layer.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect()
}

fn layers() -> Vec<String> {
    let declared = &sources("lib")[0].1;
    declared
        .lines()
        .filter_map(|line| Some(line.strip_prefix("mod ")?.strip_suffix(';')?.to_owned()))
        .collect()
}

#[test]
fn each_layer_uses_only_those_above_it() {
    let layers = layers();
    assert!(layers.len() >= 11 && layers[0] == "diagnostic", "{layers:?}");
    for (depth, layer) in layers.iter().enumerate() {
        for (name, text) in sources(layer) {
            assert!(!text.contains("crate::{"), "{name} hides what it uses in a group");
            for below in &layers[depth + 1..] {
                assert!(!text.contains(&format!("crate::{below}")), "{name} uses `{below}`");
            }
        }
    }
}

#[test]
fn the_engine_and_all_above_it_need_no_files_clock_or_threads() {
    for layer in layers().iter().take_while(|layer| *layer != "packet") {
        for (name, text) in sources(layer).into_iter().filter(|(name, _)| !name.contains("tests")) {
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for impure in ["std::fs", "std::time", "std::thread", "std::net", "std::env", "rayon"] {
                assert!(!code.contains(impure), "{name} uses `{impure}`");
            }
        }
    }
}

#[test]
fn the_site_knows_no_corebox() {
    for (name, text) in sources("site") {
        assert!(!text.to_lowercase().contains("corebox"), "{name}");
    }
}
