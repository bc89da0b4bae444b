//! What the fuzzers in `fuzz/` call. Each function reads anything as one kind of input, and panics
//! only if a promise is broken.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};

use crate::built_ins::BUILT_INS;
use rulepress_dice::{Budget, Notation, Outcome, Seeded, Story};
use rulepress_engine::blocks::Book;
use rulepress_engine::drawing::{self, Unlinked};
use rulepress_engine::{BuiltInGames, Engine};
use rulepress_site::packet::{DEFAULT_OUTPUT, FrontMatter, Packet, Rules};
use rulepress_site::{Content, Manuscript, Site, engine_for};
use rulepress_source::diagnostic::{Diagnostic, Source};
use rulepress_source::document::{Document, Excerpt, Node};

/// The shipped packet's.
static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().expect("the repository");
    let rules = Rules::read(&root, &Default::default(), &mut Vec::new());
    Engine::new(rules.data, &rules.scripts, BuiltInGames::choose(BUILT_INS.games, Some("corebox")))
        .0
});

/// A total that seeded dice give is one that the exact odds allow.
pub fn notation(text: &str) {
    let notation = match Notation::parse(text, &Budget::for_run()) {
        Ok(notation) => notation,
        Err(problem) => return show(&[problem]),
    };
    // Little is left of it, so that the time goes to many small rolls.
    let budget = Budget::for_odds();
    budget.spend(19_900_000).expect("part of the budget");
    let odds = notation.distribution(&budget).ok();
    for stream in 0..4 {
        let (mut dice, mut story) = (Seeded::new(1, stream), Story::recorded());
        let total = notation.roll("roll", &mut dice, &mut story, &Budget::for_run());
        if let (Ok(total), Some(odds)) = (total, &odds) {
            assert!(odds.values().contains(&Outcome::Whole(total)), "{total} is impossible");
        }
    }
}

pub fn front_matter(text: &str) {
    let mut problems = Vec::new();
    let (_, start) = FrontMatter::read(&source(text), &mut problems);
    assert!(text.is_char_boundary(start));
    show(&problems);
}

pub fn page(text: &str) {
    draw(&ENGINE, &source(text), 0);
}

/// A packet is read, and each page's blocks are run on its data and scripts. Leaving out the theme
/// makes this much quicker than [`site`].
pub fn packet(root: &Path) {
    let mut problems = Vec::new();
    let packet = Packet::read(root, &root.join(DEFAULT_OUTPUT), &BUILT_INS, &mut problems);
    let engine = engine_for(&packet.config, packet.rules, &mut problems);
    packet.pages.iter().for_each(|page| draw(&engine, &page.source, page.start));
    show(&problems);
}

/// A whole site is made. No mark of a hole is left in it, and its JSON files are JSON.
pub fn site(root: &Path) {
    let mut problems = Vec::new();
    let packet = Packet::read(root, &root.join(DEFAULT_OUTPUT), &BUILT_INS, &mut problems);
    let site = Site::assemble(packet, Default::default(), &mut problems);
    problems.extend(site.render_edition(false, &|address, content| {
        if let Content::Text(text) = content {
            assert!(!text.contains('\0') || !address.ends_with(".html"), "a hole in {address}");
            // A long file comes in parts, so this may be only its start.
            let is_json =
                || serde_json::from_str::<Value>(&text).err().is_none_or(|it| it.is_eof());
            assert!(!address.ends_with(".json") || is_json(), "{address} is no JSON");
        }
    }));
    show(&problems);
}

/// From Markdown to its evaluated and drawn blocks.
fn draw(engine: &Engine, source: &Arc<Source>, start: usize) {
    let mut problems = Vec::new();
    let manuscript = Manuscript::parse(source, start, &Default::default(), &mut problems);
    let mut book = Book::new(engine, [(&manuscript.sheet, None)].into_iter(), &mut problems);
    for block in book.waves(&mut problems).concat() {
        book.record(block, book.evaluate(block));
    }
    let (values, found) = book.prose(0);
    problems.extend(found);
    let mut html = manuscript.html(|_, _| {});
    for computed in book.finish(vec![values], &mut |_, problem| problems.push(problem)) {
        for (block, shown) in manuscript.sheet.blocks.iter().zip(&computed.blocks) {
            shown.iter().for_each(|shown| drawing::block(&mut html, block, shown, &mut Unlinked));
        }
    }
    show(&problems);
}

/// The same text as CSV, JSON, TOML and YAML. Our JSON reads as `serde_json`'s does.
pub fn data(text: &str) {
    let source = source(text);
    let json = Document::json(&source);
    if let (Ok(ours), Ok(theirs)) = (&json, serde_json::from_str::<Value>(&source.text)) {
        assert_eq!(*ours.value(), theirs);
    }
    let whole = Excerpt::whole(&source);
    let others = [json, Document::toml(&whole), Document::yaml(&whole)];
    for read in others.map(|read| read.map_err(Vec::from)).iter().chain([&Document::csv(&source)]) {
        match read {
            Ok(document) => locate(&document.root()),
            Err(problems) => show(problems),
        }
    }
}

/// A saved build or roster. What the workshop writes of it opens again unchanged.
pub fn roster(text: &str) {
    let Ok(roster) = serde_json::from_str::<Value>(text) else { return };
    ask(json!({"ask": "corebox.draft", "build": roster}));
    ask(json!({"ask": "corebox.batch", "rosters": [roster, null], "games": 1}));
    let opened = ask(json!({"ask": "corebox.roster", "roster": roster}));
    if opened["ok"] == true {
        let again = ask(json!({"ask": "corebox.roster", "roster": opened["roster"]}));
        assert_eq!(again["roster"], opened["roster"]);
    }
}

/// A replay, played to its end by bots. The replay of that gives the same game.
pub fn replay(text: &str) {
    let Ok(replay) = serde_json::from_str::<Value>(text) else { return };
    let bots = ["random", "baseline"];
    let played = ask(json!({"ask": "corebox.play", "replay": replay, "bots": bots, "steps": 100}));
    if played["ok"] == true {
        let again = ask(json!({"ask": "corebox.play", "replay": played["replay"]}));
        assert_eq!(again["game"], played["game"]);
    }
}

pub fn request(text: &str) {
    // A long batch is no fault, and would take all the time.
    let games =
        serde_json::from_str::<Value>(text).ok().and_then(|request| request["games"].as_f64());
    if !games.is_some_and(|games| (4.0..=100_000.0).contains(&games)) {
        assert!(ENGINE.answer(text)["ok"].is_boolean());
    }
}

fn ask(request: Value) -> Value {
    ENGINE.answer(&request.to_string())
}

/// As a file's text is once it has been read.
fn source(text: &str) -> Arc<Source> {
    Source::new("fuzz", text.replace('\0', " "))
}

fn show(problems: &[Diagnostic]) {
    for problem in problems.iter().take(5).cloned().map(Diagnostic::as_written) {
        assert!(!problem.render(false).is_empty() && problem.to_json().is_object());
    }
}

/// Any value can be pointed at.
fn locate(node: &Node) {
    let _ = [node.span(), node.key_span()].map(|span| span.map(|span| span.line_and_column()));
    node.children().for_each(|child| locate(&child));
}
