//! Commands that are killed, or run out of room, in the middle of a write. A limit on the size of
//! files brings about either. `tests/stress/writes.py` does the same at random points.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};
use std::time::Duration;

use crate::fixture::{BINARY, Packet, assert_holds, files_below};

const PAGE: &str = "```{example}\nrule: bow.shot\ndice: [3]\nexpect: {total: 4}\n```\n\
                    ```{study}\nid: shot\nrule: bow.shot\nof: total\n```\n";

/// Its site, its results and its `expect` are all behind its data.
fn outdated() -> Packet {
    let packet = Packet::new(&[
        ("a.md", &(PAGE.to_owned() + &"Loose! ".repeat(500))),
        ("data/bow.toml", "bonus = 1"),
        ("data/rules/bow.rhai", "fn shot(it) { #{total: roll(\"a\", \"d20\") + data.bow.bonus} }"),
    ]);
    packet.run(&["evidence", "run"]).succeeds();
    packet.run(&["build"]).succeeds();
    packet.write("data/bow.toml", "bonus = 2");
    packet
}

/// A write past 512 bytes fails after this, and otherwise kills the command.
const SURVIVING: &str = "trap '' XFSZ;";

fn cramped(packet: &Packet, prelude: &str, words: &[&str]) -> Output {
    let script = format!("{prelude} ulimit -c 0; ulimit -f 1; exec \"$0\" \"$@\"");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, BINARY]).args(words).current_dir(packet.path(""));
    shell.output().unwrap()
}

#[track_caller]
fn assert_fails(output: Output, told: &[&str]) {
    assert_holds(&String::from_utf8_lossy(&output.stderr), told);
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_write_that_fails_or_is_killed_changes_nothing_and_the_next_run_does_it() {
    let packet = outdated();
    let all = || files_below(&packet.path(""), &packet.path(""));
    let is_unfinished = |name: &str| name.ends_with(".tmp") || name.contains("rulepress-staging");
    let shown = || all().into_iter().filter(|(name, _)| !is_unfinished(name)).collect::<Vec<_>>();
    for words in [
        &["check", "--bless"][..],
        &["evidence", "run"],
        &["build"],
        &["editors"],
        &["init", "--workflow"],
        &["words", "--write", "--language", "it"],
    ] {
        let (all_before, shown_before) = (all(), shown());

        assert_fails(cramped(&packet, SURVIVING, words), &["can't be written", "has room"]);
        assert!(all() == all_before, "{words:?}");

        assert!(cramped(&packet, "", words).status.signal().is_some(), "{words:?}");
        assert!(shown() == shown_before, "{words:?}");

        packet.run(words).succeeds();
        assert!(shown() != shown_before, "{words:?}");
    }
    packet.run(&["check", "--strict"]).succeeds();
    assert!(!packet.path(".dist.rulepress-staging").exists());
}

#[test]
fn an_init_that_was_killed_leaves_nothing_in_the_way_of_the_next() {
    let packet = Packet::new(&[]);
    assert!(cramped(&packet, "", &["init"]).status.signal().is_some());
    packet.run(&["init"]).succeeds();
}

#[test]
fn a_report_that_does_not_fit_its_file_is_a_failure() {
    let packet = Packet::new(&[
        ("rulepress.toml", "[[games]]\nid = 'g'\nrule = 'g.game'\nplayers = 2"),
        ("data/rules/g.rhai", "fn game(it) { #{winners: [choose(0, \"Pick\", [0, 1])]} }"),
        ("full.txt", &" ".repeat(1024)),
    ]);
    for words in [&["solve"][..], &["playtest", "--games", "10"]] {
        let failed = cramped(&packet, &format!("{SURVIVING} exec >>full.txt;"), words);
        assert_fails(failed, &["the result can't be written: File too large"]);
    }
}

/// With cards from an earlier run, and a shell script for a browser.
fn with_cards(browser: &str) -> Packet {
    let packet = Packet::new(&[
        ("rulepress.toml", "[[decks]]\nid = 'spells'\nrows = 'data.spells'"),
        ("data/spells.csv", "name\nFire"),
        ("printed-cards/.rulepress-cards", "\"spells.pdf\"\n"),
        ("printed-cards/spells.pdf", "%PDF-old"),
        ("browser", &format!("#!/bin/sh\n{browser}")),
    ]);
    std::fs::set_permissions(packet.path("browser"), PermissionsExt::from_mode(0o755)).unwrap();
    packet
}

#[test]
fn a_browser_that_fails_for_lack_of_room_is_not_blamed() {
    let packet = with_cards("exit 1");
    let failed = cramped(&packet, SURVIVING, &["cards", "--browser", "./browser"]);
    assert_fails(failed, &["temporary files can't be written: File too large", "has room"]);
    assert_eq!(packet.read("printed-cards/spells.pdf"), "%PDF-old");
}

#[test]
fn killing_cards_ends_its_browser_and_holds_up_no_later_run() {
    // Like Chromium, it quits when the pipe of its commands closes.
    let packet = with_cards("touch started; cat <&3; touch ended");
    let wait_for = |name: &str| {
        let mut tries = (0..6000).map(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(tries.any(|()| packet.path(name).exists()), "the browser never {name}");
    };
    let (words, temporary) = (["cards", "--browser", "./browser"], Packet::new(&[]));
    let mut command = Command::new(BINARY);
    command.args(words).current_dir(packet.path("")).env("TMPDIR", temporary.path(""));
    let mut job = command.spawn().unwrap();
    wait_for("started");
    job.kill().and_then(|()| job.wait()).unwrap();
    wait_for("ended");
    assert_eq!(packet.read("printed-cards/spells.pdf"), "%PDF-old");

    packet.write("browser", "#!/bin/sh\n");
    packet.run(&words).fails(&["quit without making a PDF"]);
    assert!(!packet.path("printed-cards/.rulepress-staging").exists());
}

#[test]
fn a_read_only_page_is_not_blessed() {
    let packet = outdated();
    std::fs::set_permissions(packet.path("a.md"), PermissionsExt::from_mode(0o444)).unwrap();
    packet.run(&["check", "--bless"]).fails(&["a.md` can't be written", "read-only"]);
    assert_holds(&packet.read("a.md"), &["{total: 4}"]);
}

#[test]
fn no_link_leads_a_command_to_a_file_outside_the_packet() {
    let outside = Packet::new(&[("private", "my diary"), ("new/private", "my diary")]);
    for (link, target, words) in [
        ("a.results.json", "private", &["evidence", "run"][..]),
        ("rulepress.toml", "private", &["check"]),
        (".dist.rulepress-staging", "", &["build"]),
    ] {
        let packet = outdated();
        packet.run(&["check", "--bless"]).succeeds();
        let _ = std::fs::remove_file(packet.path(link));
        symlink(outside.path(target), packet.path(link)).unwrap();
        let before = files_below(&outside.path(""), &outside.path(""));
        assert!(!packet.run(words).fails(&[link, "link"]).stderr.contains("diary"));
        assert_eq!(files_below(&outside.path(""), &outside.path("")), before);
    }
}

#[test]
fn the_output_is_not_put_among_sources_that_go_by_another_name() {
    let packet = Packet::new(&[("pages/a.md", "")]);
    symlink("pages", packet.path("content")).unwrap();
    packet.run(&["build", "--out", "pages/site"]).fails(&["among the packet's sources"]);
}
