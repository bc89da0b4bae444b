//! One cause gives one message, with a count.

use serde_json::Value;

use crate::fixture::Packet;

fn pages(count: usize, text: impl Fn(usize) -> String) -> Packet {
    let packet = Packet::new(&[("data/rules/a.rhai", "fn hit(input) { input.skill }")]);
    (0..count).for_each(|number| packet.write(&format!("p{number}.md"), text(number)));
    packet
}

fn problems(packet: &Packet) -> Vec<Value> {
    let answer: Value = serde_json::from_str(&packet.run(&["check", "--json"]).stdout).unwrap();
    answer["problems"].as_array().unwrap().clone()
}

#[test]
fn a_fault_that_many_pages_meet_is_told_once_and_every_place_is_in_the_json() {
    for text in ["`= data.cards.len()`", "```{example}\nrule: a.hit\n```\n", "[Rules](gone.md)"] {
        let packet = pages(40, |_| text.to_owned());
        let told =
            packet.run(&["check", "--strict"]).fails(&["met 40 times, next at p1.md:"]).stderr;
        assert_eq!(told.matches("error:").count(), 1, "{told}");
        let [problem] = &problems(&packet)[..] else { panic!("{told}") };
        assert_eq!(problem["count"], 40);
        assert!((0..40).all(|number| problem.to_string().contains(&format!("\"p{number}.md\""))));
    }
}

#[test]
fn a_few_cases_and_different_causes_are_each_told() {
    assert_eq!(problems(&pages(5, |_| "[Rules](gone.md)".to_owned())).len(), 5);
    assert_eq!(problems(&pages(9, |number| format!("[Rules](gone{number}.md)"))).len(), 9);
    assert_eq!(problems(&pages(9, |number| format!("`= {number} / 0`"))).len(), 9);
}

#[test]
fn a_registrys_template_that_fails_on_every_row_is_told_once() {
    let rows: String = (0..30).map(|number| format!("Card {number},set-{number}\n")).collect();
    let packet = Packet::new(&[
        (
            "rulepress.toml",
            "[[registry]]\nrows = \"data.cards\"\nsection = \"cards\"\ntemplate = \"card.md\"\n",
        ),
        ("data/cards.csv", &format!("name,set\n{rows}")),
        ("templates/card.md", "From [[= row.set]]."),
        ("content/index.md", "# Home"),
    ]);
    let told = packet.run(&["check", "--strict"]).fails(&["`set-0`", "met 30 times"]).stderr;
    assert_eq!(told.matches("error:").count(), 1, "{told}");
}

#[test]
fn a_slip_in_the_settings_is_told_without_all_that_it_breaks() {
    for (added, told) in [
        ("[theme]", "duplicate key"),
        ("language = 'de'", "move this line above the first one that starts with `[`"),
        ("[data.gear]\nprivate = ['notes']", "has no column `notes`"),
    ] {
        let packet = Packet::new(&[]);
        packet.run(&["init", "."]).succeeds();
        packet.write("rulepress.toml", packet.read("rulepress.toml") + added);
        let [problem] = &problems(&packet)[..] else { panic!("{:?}", problems(&packet)) };
        assert!(problem.to_string().contains(told), "{problem}");
    }
}
