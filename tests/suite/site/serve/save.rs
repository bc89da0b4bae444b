//! Saving from the Tuner. What the Tuner itself sends is tested in a browser.

use serde_json::{Value, json};

use super::*;

const STATS: &str = "data/stats.yaml";
const RULE: (&str, &str) =
    ("data/rules/fight.rhai", "fn hit(input) { #{damage: data.stats.bonus} }");
const PAGE: &str =
    "Add `= data.stats.bonus`.\n\n```{example}\nrule: fight.hit\nexpect: {damage: 2}\n```\n";

fn fight() -> Packet {
    Packet::new(&[(STATS, "bonus: 2  # to hit\n"), RULE, ("content/index.md", PAGE)])
}

impl Server {
    fn published_file(&self, path: &str) -> Value {
        let reply = self.get("/site-assets/tools/published.json");
        let published: Value =
            serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
        let mut files = published["files"].as_array().unwrap().iter();
        files.find(|file| file["path"] == path).unwrap().clone()
    }

    /// Puts `text` in place of the last `old` in a data file, meaning that to make one edit.
    fn change(&self, path: &str, (old, text): (&str, &str), keys: &[&str], now: &str) -> Value {
        let file = self.published_file(path);
        let start = file["text"].as_str().unwrap().rfind(old).unwrap();
        let splice = json!([start, start + old.len(), text]);
        json!({"path": path, "hash": file["hash"], "splices": [splice], "edits": [[keys, now]]})
    }

    fn bonus_of_five(&self) -> Value {
        self.change(STATS, ("2", "5"), &["bonus"], "5")
    }

    fn post(&self, headers: &str, files: &[Value]) -> String {
        let body = json!({"format": 1, "files": files}).to_string();
        let length = body.len();
        self.ask(&format!(
            "POST /_rulepress/save HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
        ))
    }

    fn save(&self, files: &[Value]) -> String {
        self.post(&format!("Host: {0}\r\nOrigin: http://{0}\r\n", self.address), files)
    }
}

#[test]
fn only_the_sites_own_pages_may_save() {
    let packet = fight();
    let server = Server::start(&packet, &["--port", "0"]);
    let (own, change) = (&server.address, [server.bonus_of_five()]);
    for headers in [
        format!("Host: {own}\r\n"),
        format!("Origin: http://{own}\r\n"),
        format!("Host: {own}\r\nOrigin: null\r\n"),
        format!("Host: {own}\r\nOrigin: http://127.0.0.1:1\r\n"),
        format!("Host: {own}\r\nOrigin: http://{own}.example.com\r\n"),
        "Host: example.com\r\nOrigin: http://example.com\r\n".to_owned(),
    ] {
        assert_holds(&server.post(&headers, &change), &["HTTP/1.1 403"]);
    }
    assert_eq!(packet.read(STATS), "bonus: 2  # to hit\n");
    assert_holds(&server.save(&change), &["HTTP/1.1 200"]);
    assert_eq!(packet.read(STATS), "bonus: 5  # to hit\n");
}

#[test]
fn edits_alone_are_enough_to_save() {
    let packet = fight();
    let server = Server::start(&packet, &["--port", "0"]);
    let mut change = server.bonus_of_five();
    change.as_object_mut().unwrap().remove("splices");
    assert_holds(&server.save(&[change]), &["HTTP/1.1 200"]);
    assert_eq!(packet.read(STATS), "bonus: 5  # to hit\n");
}

#[test]
fn a_save_follows_what_the_config_says_of_a_column() {
    let (packet, gear) = (fight(), "data/gear.csv");
    packet.write("rulepress.toml", "[data.gear]\ntotals_row = true\ncolumns.crit = 'percentages'");
    packet.write(gear, "name,crit,cost\nAxe,5%,1\nBow,10%,2\nTotal,,3\n");
    let server = Server::start(&packet, &["--port", "0"]);
    let hash = &server.published_file(gear)["hash"];
    let change = json!({"path": gear, "hash": hash, "edits": [[["0", "crit"], "0.07"]]});
    assert_holds(&server.save(&[change]), &["HTTP/1.1 200"]);
    assert_eq!(packet.read(gear), "name,crit,cost\nAxe,7%,1\nBow,10%,2\nTotal,,3\n");
}

#[test]
fn a_server_that_other_machines_can_reach_saves_nothing() {
    let packet = fight();
    let server = Server::start(&packet, &["--port", "0", "--host", "0.0.0.0"]);
    assert_holds(&server.save(&[server.bonus_of_five()]), &["HTTP/1.1 403", "`--host`"]);
    assert_eq!(packet.read(STATS), "bonus: 2  # to hit\n");
}

#[test]
fn only_data_files_are_saved_and_only_if_they_read_back_as_tuned() {
    let packet = fight();
    let server = Server::start(&packet, &["--port", "0"]);
    let with = |key: &str, value: Value| {
        let mut change = server.bonus_of_five();
        change[key] = value;
        server.save(&[change])
    };
    for path in [RULE.0, "content/index.md", "data/../data/stats.yaml", "data/new.json"] {
        assert_holds(&with("path", path.into()), &["HTTP/1.1 404", "not one of the packet's data"]);
    }
    for splices in
        [json!([[7, 8, "6"]]), json!([[7, 8, "[5"]]), json!([[8, 7, "5"]]), json!([[7, 99, "5"]])]
    {
        assert_holds(&with("splices", splices), &["HTTP/1.1 422"]);
    }
    assert_eq!(packet.read(STATS), "bonus: 2  # to hit\n");
}

#[test]
fn one_file_that_has_changed_on_disk_keeps_all_from_being_saved() {
    let packet = fight();
    packet.write("data/cards.json", "[1]");
    let server = Server::start(&packet, &["--port", "0"]);
    let changes =
        [server.change("data/cards.json", ("1", "3"), &["0"], "3"), server.bonus_of_five()];
    save(&packet, STATS, "bonus: 2  # to wound\n");
    assert_holds(
        &server.save(&changes),
        &["HTTP/1.1 409", "`data/stats.yaml` has changed on disk"],
    );
    assert_eq!(
        [STATS, "data/cards.json"].map(|name| packet.read(name)),
        ["bonus: 2  # to wound\n", "[1]"]
    );
}

#[test]
fn a_save_keeps_each_files_encoding() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let sheets = |cost: u8| {
        let text = format!("\u{feff}name;cost\r\nÉpée;{cost}\r\n");
        let latin = [b"name;cost\r\n\xC9p\xE9e;".as_slice(), &[b'0' + cost], b"\r\n"].concat();
        [("data/a.csv", utf16(&text)), ("data/b.csv", text.into_bytes()), ("data/c.csv", latin)]
    };
    let packet = fight();
    sheets(1).iter().for_each(|(name, bytes)| packet.write(name, bytes));
    let server = Server::start(&packet, &["--port", "0"]);
    let changes = sheets(1).map(|(name, _)| server.change(name, ("1", "4"), &["0", "cost"], "4"));
    assert_holds(&server.save(&changes), &["HTTP/1.1 200"]);
    for (name, bytes) in sheets(4) {
        assert_eq!(std::fs::read(packet.path(name)).unwrap(), bytes, "{name}");
    }
}

#[test]
fn a_save_that_outdates_an_example_is_served_but_the_same_edit_by_hand_is_not() {
    let packet = fight();
    let server = Server::start(&packet, &["--port", "0"]);
    let page_says = |text: &str| {
        server.next_line();
        assert_holds(&server.get("/"), &[text]);
    };
    assert_holds(&server.save(&[server.bonus_of_five()]), &["HTTP/1.1 200"]);
    page_says("Add 5.");
    save(&packet, "content/index.md", &PAGE.replace("Add", "Gain"));
    page_says("Gain 5.");
    save(&packet, "content/index.md", &PAGE.replace("damage: 2", "damage: 5"));
    page_says("Add 5.");
    save(&packet, STATS, "bonus: 7");
    page_says("Add 5.");
}
