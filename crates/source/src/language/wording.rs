//! Text that is made in English and translated when it is shown.
//!
//! Results, claims and ledgers must be the same in every language. So while a block is worked out,
//! [`say`] and its like give English, and note what the reader is to see in its place. The block is
//! later drawn with that [`Wording`] in force, and there they translate at once.

use std::cell::RefCell;
use std::fmt::Display;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::{Joint, Language, Values};
use crate::markup::{capitalized, path_in_words};

/// A longer phrase, in bytes, is translated only where it stands alone.
const LONGEST_WITHIN: usize = 400;

thread_local! {
    static ENGLISH: Wording = Wording::default();
    /// With whether it is recording.
    static CURRENT: RefCell<(Wording, bool)> = RefCell::default();
}

/// A language, and the translations of the English texts that some work has made.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    language: Arc<Language>,
    /// By English text. One in a list is too ordinary a word to be looked for inside other text.
    phrases: Arc<Map<String, Value>>,
    longest_within: usize,
}

/// Puts a wording back when it is dropped, so that not even a panic leaves another in force.
struct Restore((Wording, bool));

impl Drop for Restore {
    fn drop(&mut self) {
        CURRENT.with_borrow_mut(|current| std::mem::swap(current, &mut self.0));
    }
}

impl Wording {
    pub fn of(language: &Arc<Language>) -> Self {
        Self { language: language.clone(), phrases: Arc::default(), longest_within: 0 }
    }

    pub fn current() -> Self {
        CURRENT.with_borrow(|(wording, _)| wording.clone())
    }

    pub fn language(&self) -> &Arc<Language> {
        &self.language
    }

    /// Does work whose text is shown.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let _outer = Restore(CURRENT.replace((self.clone(), false)));
        work()
    }

    /// Does work whose text is English, and adds its translations to these.
    pub fn record<T>(self, work: impl FnOnce() -> T) -> (T, Self) {
        let is_needed = !self.language.is_plain_english();
        let _outer = Restore(CURRENT.replace((self, is_needed)));
        (work(), Self::current())
    }

    pub fn add(&mut self, other: &Self) {
        for (english, entry) in other.phrases.iter() {
            Arc::make_mut(&mut self.phrases).insert(english.clone(), entry.clone());
        }
        self.longest_within = self.longest_within.max(other.longest_within);
    }

    fn note(&mut self, english: &str, translated: String, is_within: bool) {
        let mut entry = Value::from(translated);
        if is_within && english.len() <= LONGEST_WITHIN {
            self.longest_within = self.longest_within.max(english.len());
        } else if self.phrases.get(english) != Some(&entry) {
            entry = Value::Array(vec![entry]);
        }
        Arc::make_mut(&mut self.phrases).insert(english.to_owned(), entry);
    }

    fn phrase(&self, english: &str) -> Option<&str> {
        self.phrases.get(english).and_then(|entry| entry.as_str().or(entry[0].as_str()))
    }

    /// A text that may have been put together from phrases, with each of those translated.
    pub fn text(&self, text: &str) -> String {
        if let Some(whole) = self.phrase(text).or((self.longest_within == 0).then_some(text)) {
            return whole.to_owned();
        }
        let edges: Vec<usize> = (0..=text.len()).filter(|&at| is_edge(text, at)).collect();
        let (mut translated, mut from) = (String::new(), 0);
        while from + 1 < edges.len() {
            let start = edges[from];
            let mut found = (from + 1, &text[start..edges[from + 1]]);
            for (to, &end) in edges.iter().enumerate().skip(from + 1) {
                if end - start > self.longest_within {
                    break;
                }
                if let Some(Value::String(phrase)) = self.phrases.get(&text[start..end]) {
                    found = (to, phrase);
                }
            }
            translated.push_str(found.1);
            from = found.0;
        }
        translated
    }

    /// A name or a heading that the author chose, as the packet's own words have it. Ours are not
    /// asked, since a stat called "Chance" is not our "Chance".
    pub fn label(&self, written: &str) -> String {
        self.translation_of(written).unwrap_or_else(|| written.to_owned())
    }

    /// The same for a name that is shown with spaces for its `_` and `.`, and is known either way.
    pub fn name(&self, written: &str) -> String {
        self.translation_of(written).unwrap_or_else(|| self.label(&written.replace('_', " ")))
    }

    /// What a script or an expression gave: a label, or else a text made of phrases.
    pub fn told(&self, text: &str) -> String {
        self.translation_of(text).unwrap_or_else(|| self.text(text))
    }

    fn translation_of(&self, written: &str) -> Option<String> {
        let own = |text: &str| self.language.own_words.get(text)?.as_str();
        let number = written.strip_prefix("Player ").filter(|it| it.parse::<u8>().is_ok());
        match self.phrase(written).or_else(|| own(written)) {
            Some(known) => Some(known.to_owned()),
            None if self.language.is_plain_english() => None,
            None if let Some(number) = number => {
                Some(self.language.say("Player {number}", &[("number", &number)]))
            }
            // A field is written in small letters, and shown with a capital.
            None => own(&capitalized(written))
                .map(str::to_owned)
                .or_else(|| own(&written.to_lowercase()).map(capitalized)),
        }
    }

    /// Each of `values`, with the phrases in it translated.
    fn filling(&self, values: Values, fill: &dyn Fn(Values) -> String) -> String {
        // What is being drawn has been translated already.
        if !CURRENT.with_borrow(|(_, is_recording)| *is_recording) {
            return fill(values);
        }
        let texts: Vec<String> = values.iter().map(|(_, it)| self.text(&it.to_string())).collect();
        let named =
            values.iter().zip(&texts).map(|((name, _), text)| (*name, text as &dyn Display));
        fill(&named.collect::<Vec<_>>())
    }
}

/// Whether a phrase may start or end here: anywhere but inside a word or a number.
fn is_edge(text: &str, at: usize) -> bool {
    let Some((before, after)) = text.split_at_checked(at) else { return false };
    let (mut before, mut after) = (before.chars().rev(), after.chars());
    let is_digit = |letter: Option<char>| letter.is_some_and(|it| it.is_ascii_digit());
    match (before.next(), after.next()) {
        (Some('0'..='9'), Some('0'..='9')) => false,
        (Some('0'..='9'), Some('.' | ',')) => !is_digit(after.next()),
        (Some('.' | ','), Some('0'..='9')) => !is_digit(before.next()),
        (Some(last), Some(next)) => !(last.is_alphabetic() && next.is_alphabetic()),
        _ => true,
    }
}

/// The text that `make` gives in the wording in force. While that records, it is the English.
pub fn worded(make: &dyn Fn(&Wording) -> String) -> String {
    word(make, true)
}

fn word(make: &dyn Fn(&Wording) -> String, is_within: bool) -> String {
    let (translated, is_recording) = CURRENT.with_borrow(|(wording, it)| (make(wording), *it));
    if !is_recording {
        return translated;
    }
    let english = ENGLISH.with(make);
    if english != translated {
        CURRENT.with_borrow_mut(|(wording, _)| wording.note(&english, translated, is_within));
    }
    english
}

/// As [`worded`], for a text that a script goes on to use, and so is never anything but English.
pub fn worded_for_a_script(is_shown: bool, make: &dyn Fn(&Wording) -> String) -> String {
    match is_shown && CURRENT.with_borrow(|(_, is_recording)| *is_recording) {
        true => word(make, true),
        false => ENGLISH.with(make),
    }
}

/// Does work whose text is stored or compared, and never shown.
pub fn in_english<T>(work: impl FnOnce() -> T) -> T {
    ENGLISH.with(Wording::clone).during(work)
}

/// [`Language::say`], in the wording in force.
pub fn say(english: &str, values: Values) -> String {
    let make = |it: &Wording| it.filling(values, &|values| it.language.say(english, values));
    word(&make, !values.is_empty())
}

/// [`Language::counted`], in the wording in force.
pub fn counted(count: impl Display, one: &str, many: &str, values: Values) -> String {
    counted_numeral(&count.to_string(), one, many, values)
}

fn counted_numeral(count: &str, one: &str, many: &str, values: Values) -> String {
    worded(&|it| {
        it.filling(values, &|values| it.language.counted_numeral(count, one, many, values))
    })
}

/// [`Language::figures`], in the wording in force.
pub fn figures(english: &str) -> String {
    worded(&|it| it.language.figures(english))
}

/// The two ends of an interval, which are figures in English.
pub fn from_to(low: &str, high: &str) -> String {
    say("{low} to {high}", &[("low", &figures(low)), ("high", &figures(high))])
}

/// [`Language::listed`], in the wording in force.
pub fn listed(items: &[String]) -> String {
    worded(&|it| {
        let items: Vec<String> = items.iter().map(|item| it.label(item)).collect();
        it.language.formats.list(&items, Joint::And)
    })
}

/// [`Wording::label`], in the wording in force.
pub fn label(written: &str) -> String {
    word(&|it| it.label(written), written.contains(' '))
}

/// [`Wording::name`], in the wording in force.
pub fn name(written: &str) -> String {
    word(&|it| it.name(written), false)
}

/// [`Wording::told`], in the wording in force.
pub fn told(text: &str) -> String {
    word(&|it| it.told(text), false)
}

/// A field's name as a heading: `attacker_losses` is "Attacker losses".
pub fn heading(path: &str) -> String {
    let make = |it: &Wording| {
        capitalized(&it.translation_of(path).unwrap_or_else(|| it.name(&path_in_words(path))))
    };
    word(&make, false)
}

/// The same for a rule that is part of another. Most games have one called `round` or `turn`.
pub fn phase_name(function: &str) -> String {
    match (function, heading(function)) {
        ("round", shown) if shown == "Round" => say("Round // of a game", &[]),
        ("turn", shown) if shown == "Turn" => say("Turn // a player's", &[]),
        (_, shown) => shown,
    }
}

/// A phrase as the start of a sentence.
pub fn with_capital(phrase: &str) -> String {
    word(&|it| capitalized(&it.label(phrase)), false)
}

/// A heading as part of a sentence. German keeps the capitals of its nouns.
pub fn without_capital(heading: &str) -> String {
    let make = |it: &Wording| match it.language.base() {
        "de" | "gsw" | "lb" => it.label(heading),
        _ => it.label(heading).to_lowercase(),
    };
    word(&make, false)
}
