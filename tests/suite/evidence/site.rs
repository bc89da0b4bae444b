//! `/evidence/`, its feed, and the CSV files.

use super::{PAGE, archery, run, study};
use crate::fixture::{Packet, assert_holds};

#[test]
fn the_index_and_the_feed_list_reports_newest_first_with_their_freshness() {
    let packet = archery();
    let front = "---\ntitle: A <b> & c\ndate: 2025-01-09\nfinding: Even.\n---\n";
    packet.write("content/evidence/zeal.md", front.to_owned() + &study("id: die\nroll: d6"));
    run(&packet);
    packet.edit("data/bows.json", "5", "4");
    packet.run(&["build", "--base-url", "https://example.org/book/"]).succeeds();
    let index = packet.read("dist/evidence/index.html");
    let listed = &index[index.find("class=\"reports\"").unwrap()..];
    let order = [
        "2025-01-09",
        "A &lt;b&gt; &amp; c",
        ">fresh<",
        "Even.",
        "2024-03-01",
        ">stale<",
        "Do more archers help?",
    ];
    assert!(order.map(|part| listed.find(part).expect(part)).is_sorted(), "{listed}");
    assert_holds(
        &packet.read("dist/evidence/feed.xml"),
        &[
            "<entry><title>A &lt;b&gt; &amp; c</title><id>https://example.org/book/evidence/zeal/</id>",
            "<published>2024-03-01T00:00:00Z</published>",
            "They do. This report is stale",
        ],
    );
    assert_holds(
        &packet.read("dist/evidence/zeal/index.html"),
        &["rulepress evidence verify content", "href=\"die.csv\""],
    );
}

#[test]
fn a_csv_holds_the_exact_numbers_and_no_formula() {
    let packet =
        Packet::new(&[(PAGE, &study("id: coin\nroll: \"d{n}-2\"\nvary: {n: {\"=1+1\": 2}}"))]);
    run(&packet);
    packet.run(&["build"]).succeeds();
    assert_eq!(
        packet.read("dist/evidence/volley/coin.csv"),
        "n,value,p,p_low,p_high,numerator,denominator,mean,mean_low,mean_high\n\
         '=1+1,-1,0.5,,,1,2,-0.5,,\n'=1+1,0,0.5,,,1,2,-0.5,,\n"
    );
}

#[test]
fn a_claim_guards_the_prose_when_a_new_run_overturns_it() {
    let packet = archery();
    packet.edit("data/bows.json", "5", "7");
    run(&packet);
    packet.run(&["check"]).fails(&["a claim of study `volley` is no longer true"]);
}
