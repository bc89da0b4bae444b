//! What a playtest found, as JSON and as sections to read.

use std::collections::BTreeSet;

use rulepress_source::language::{Values, counted, label, say, told, worded};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{MOST_ROWS, Notes, Usage, Uses};
use crate::{Entry, Estimate, Seat, Section, Tally};

/// Longer tables are in the JSON and the CSV.
const MOST_SHOWN: usize = 40;
/// Fewer offers than this say nothing of whether an option is shunned.
const FEWEST_OFFERS: u64 = 10;
/// With many games any difference is clear, so one must be this large to be pointed out.
const LEAST_GAP: f64 = 0.05;

/// A study's results keep it as it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub seats: Vec<String>,
    pub bots: Vec<String>,
    pub tally: Tally,
    /// How many playouts `search` had, and its games against `random`.
    pub playouts: u32,
    pub against_random: Tally,
    pub options: Vec<Row>,
    pub cards: Vec<Row>,
    pub never_offered: Vec<String>,
    pub never_taken: Vec<String>,
    pub never_taken_by_search: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// Absent for a card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub name: String,
    #[serde(flatten)]
    pub uses: Uses,
    pub by_search: Uses,
}

impl Row {
    fn described(&self) -> String {
        match &self.label {
            Some(label) => option_at(&self.name, label),
            None => self.name.clone(),
        }
    }

    fn to_json(&self) -> Value {
        let mut json = json!(self);
        json[if self.label.is_some() { "option" } else { "card" }] = json!(self.name);
        json["taken_share"] = Estimate::share(self.uses.taken, self.uses.offered).to_json();
        json["taker_share"] = Estimate::share(self.uses.taker_wins, self.uses.takers).to_json();
        json
    }

    fn entries(&self) -> Vec<Entry> {
        let share = |count, of| {
            if of == 0 { Entry::number("–") } else { Estimate::share(count, of).into() }
        };
        let figures = [
            Entry::number(self.uses.offered),
            share(self.uses.taken, self.uses.offered),
            share(self.by_search.taken, self.by_search.offered),
            share(self.uses.taker_wins, self.uses.takers),
        ];
        [Entry::from(&*self.name)].into_iter().chain(figures).collect()
    }
}

impl Report {
    /// `written` holds the questions that the script spells out, each with the options that it does.
    pub fn new(
        notes: &Notes,
        seats: &[Seat],
        playouts: u32,
        written: &[(String, Vec<String>)],
    ) -> Self {
        let (usage, by_search) = (&notes.usage, &notes.usage_by_search);
        let mut both = Usage::default();
        [usage, by_search].into_iter().for_each(|usage| both.add(usage.clone()));
        let options = both.options.keys().map(|key| Row {
            label: Some(key.0.clone()),
            name: key.1.clone(),
            uses: usage.options.get(key).copied().unwrap_or_default(),
            by_search: by_search.options.get(key).copied().unwrap_or_default(),
        });
        let cards = both.cards.keys().map(|name| Row {
            label: None,
            name: name.clone(),
            uses: usage.cards.get(name).copied().unwrap_or_default(),
            by_search: by_search.cards.get(name).copied().unwrap_or_default(),
        });
        let (options, cards): (Vec<Row>, Vec<Row>) = (options.collect(), cards.collect());
        let shunned = |is_shunned: &dyn Fn(&Row) -> bool| {
            let options = options.iter().filter(|row| !both.cards.contains_key(&row.name));
            cards.iter().chain(options).filter(|row| is_shunned(row)).map(Row::described).collect()
        };
        let is_untaken = |row: &Row| row.uses.taken + row.by_search.taken + row.uses.forced == 0;
        let is_cut = options.len().max(cards.len()) >= MOST_ROWS;
        let leaks = notes.leaks.iter().map(|(rule, card)| leak_warning(rule, card));
        let cut = is_cut.then(cut_warning);
        Self {
            seats: seats.iter().map(|seat| seat.name.clone()).collect(),
            bots: seats.iter().map(|seat| seat.bot.clone()).collect(),
            tally: notes.tally.clone(),
            playouts,
            against_random: notes.against_random.clone(),
            never_offered: if is_cut { Vec::new() } else { never_offered(notes, &both, written) },
            never_taken: shunned(&is_untaken),
            never_taken_by_search: shunned(&|row| {
                !is_untaken(row)
                    && row.by_search.taken == 0
                    && row.by_search.offered >= FEWEST_OFFERS
            }),
            warnings: leaks.chain(cut).chain(notes.against_random.search_warning()).collect(),
            options,
            cards,
        }
    }

    /// For a game in which `search` could afford to play none.
    pub fn warn_of_length(&mut self) {
        self.warnings.push(too_long_warning());
    }

    /// The share of its games that `search` won, and that of each `random` seat beside it.
    /// Alone at the table, `random` has the other games.
    fn skill(&self) -> Option<[Estimate; 2]> {
        let (wins, games) = (self.against_random.wins_by_bot(), self.against_random.games);
        let (&own, others) = wins.split_first().filter(|_| games > 0)?;
        let random = match others.first() {
            Some(&next) => Estimate::share(next, games),
            None if self.bots == ["random"] => {
                Estimate::share(self.tally.wins[0], self.tally.games)
            }
            None => return None,
        };
        Some([Estimate::share(own, games), random])
    }

    /// The cards whose takers won clearly more often, and clearly less, than the takers of the others.
    fn standouts(&self) -> Vec<String> {
        let sum = |count: fn(&Uses) -> u64| {
            self.cards.iter().map(|row| count(&row.uses)).fold(0, u64::saturating_add)
        };
        let (wins, takers) = (sum(|uses| uses.taker_wins), sum(|uses| uses.takers));
        let (mut more, mut less) = (Vec::new(), Vec::new());
        for Row { name, uses, .. } in
            self.cards.iter().filter(|it| (1..takers).contains(&it.uses.takers))
        {
            let own = Estimate::share(uses.taker_wins, uses.takers).interval;
            let others = Estimate::share(wins - uses.taker_wins, takers - uses.takers).interval;
            if own.low - others.high > LEAST_GAP {
                more.push(name.as_str());
            } else if others.low - own.high > LEAST_GAP {
                less.push(name.as_str());
            }
        }
        let listed = |cards: Vec<&str>| (!cards.is_empty()).then(|| cards.join(", "));
        let more = listed(more).map(|cards| {
            say("Takers won clearly more than those of other cards: {cards}.", &[("cards", &cards)])
        });
        let less = listed(less).map(|cards| {
            say("Takers won clearly less than those of other cards: {cards}.", &[("cards", &cards)])
        });
        more.into_iter().chain(less).collect()
    }

    pub fn to_json(&self) -> Value {
        let share = |&count: &u64| Estimate::share(count, self.tally.games).to_json();
        let search = self.skill().map(|[search, random]| {
            let mut json = search.to_json();
            json["games"] = self.against_random.games.into();
            json["wins"] = self.against_random.wins_by_bot()[0].into();
            (json["playouts"], json["random"]) = (self.playouts.into(), random.to_json());
            json
        });
        let mut json = json!({
            "seats": self.seats, "bots": self.bots, "games": self.tally.games,
            "wins": self.tally.wins, "draws": self.tally.draws,
            "win_shares": self.tally.wins.iter().map(share).collect::<Value>(),
            "draw_share": share(&self.tally.draws), "search": search,
            "options": self.options.iter().map(Row::to_json).collect::<Value>(),
            "cards": self.cards.iter().map(Row::to_json).collect::<Value>(),
            "never_offered": self.never_offered, "never_taken": self.never_taken,
            "never_taken_by_search": self.never_taken_by_search,
            "warnings": self.warnings, "note": correlation_note(),
        });
        self.tally.measures_json().into_iter().for_each(|(key, value)| json[key] = value);
        json
    }

    pub fn sections(&self) -> Vec<Section> {
        let share = |name: &str, count| {
            vec![name.into(), Entry::number(count), Estimate::share(count, self.tally.games).into()]
        };
        let seats = self.seats.iter().zip(&self.tally.wins).map(|(name, &wins)| share(name, wins));
        let seats = seats.chain([share(&say("No winner", &[]), self.tally.draws)]);
        let mut sections = vec![
            Section::new(
                &say("Who wins", &[]),
                &[&say("Seat", &[]), &say("Games", &[]), &say("Share // of games", &[])],
                seats,
            ),
            self.tally.measures_section(),
        ];
        sections.extend(self.skill().map(|shares| {
            let rows =
                [format!("search:{}", self.playouts), "random".to_owned()].into_iter().zip(shares);
            Section::new(
                &say("How much thinking helps", &[]),
                &[&say("Bot", &[]), &say("Games won", &[])],
                rows.map(|(bot, it)| vec![(*bot).into(), it.into()]),
            )
            .noting(say(
                "From {games} games, with search in each seat by turns and random in the others.",
                &[("games", &self.against_random.games)],
            ))
        }));
        let mut tables = vec![(say("Cards", &[]), self.cards.iter().collect::<Vec<_>>())];
        // A question that only picks a card is covered by the cards' table.
        let is_card = |row: &Row| self.cards.iter().any(|card| card.name == row.name);
        let questions = self
            .options
            .chunk_by(|a, b| a.label == b.label)
            .filter(|rows| !rows.iter().all(is_card));
        tables.extend(questions.map(|rows| {
            (
                say("“{name}”", &[("name", &told(rows[0].label.as_deref().unwrap_or_default()))]),
                rows.iter().collect(),
            )
        }));
        tables.retain(|(_, rows)| rows.iter().any(|row| row.uses.offered > 0));
        let left_out = tables.len().saturating_sub(MOST_SHOWN);
        for (title, rows) in tables.into_iter().take(MOST_SHOWN) {
            let first = if rows[0].label.is_some() { say("Option", &[]) } else { say("Card", &[]) };
            let shown = rows.iter().take(MOST_SHOWN).map(|row| row.entries());
            let mut section = Section::new(
                &title,
                &[
                    &first,
                    &say("Offered", &[]),
                    &say("Taken", &[]),
                    &say("By search", &[]),
                    &say("Takers won", &[]),
                ],
                shown,
            );
            section.notes.extend(
                (rows.len() > MOST_SHOWN)
                    .then(|| say("And {number} more.", &[("number", &(rows.len() - MOST_SHOWN))])),
            );
            sections.push(section);
        }
        let lists = [
            (say("Never offered", &[]), &self.never_offered),
            (say("Never taken", &[]), &self.never_taken),
            (say("Never taken by search", &[]), &self.never_taken_by_search),
        ];
        let has_searched = self.against_random.games > 0;
        let lists = lists.into_iter().take(if has_searched { 3 } else { 2 }).map(|(name, list)| {
            let more = list.len().saturating_sub(MOST_SHOWN);
            let shown: Vec<String> = list.iter().take(MOST_SHOWN).map(|it| retold(it)).collect();
            let shown = worded(&|it| {
                shown.iter().map(|name| it.label(name)).collect::<Vec<_>>().join(", ")
            });
            let values: Values = &[("heading", &name), ("list", &shown), ("number", &more)];
            match more {
                _ if list.is_empty() => say("{heading}: none.", values),
                0 => say("{heading}: {list}.", values),
                _ => say("{heading}: {list}, and {number} more.", values),
            }
        });
        let mut last = Section::new(&say("Worth a look", &[]), &[], []);
        last.notes.extend(self.standouts());
        last.notes.extend(lists);
        for warning in &self.warnings {
            let again =
                self.against_random.search_warning().filter(|_| warning.starts_with("search"));
            let warning = again.unwrap_or_else(|| retold(warning));
            last.notes.push(worded(&|it| it.label(&warning).replace('`', "")));
        }
        last.notes.extend((left_out > 0).then(|| {
            counted(
                left_out,
                "{count} more question is not shown.",
                "{count} more questions are not shown.",
                &[],
            )
        }));
        sections.push(last.noting(correlation_note()));
        sections
    }
}

fn correlation_note() -> String {
    say(
        "A taker's share of wins is a correlation: a seat that is already ahead may be the one that gets to take it.",
        &[],
    )
}

fn option_at(option: &str, question: &str) -> String {
    say("{option} (at “{question}”)", &[("option", &label(option)), ("question", &told(question))])
}

fn whole_question(question: &str) -> String {
    say("the question “{question}”", &[("question", &told(question))])
}

fn leak_warning(rule: &str, card: &str) -> String {
    say(
        "The state of `{rule}` holds a hidden card, such as {card}. Every seat and bot can see a `repeat`'s state, so keep secrets on the table.",
        &[("rule", &rule), ("card", &card)],
    )
}

fn cut_warning() -> String {
    say(
        "Only the first {number} options and cards were counted. Keep changing numbers out of a question's label.",
        &[("number", &MOST_ROWS)],
    )
}

fn too_long_warning() -> String {
    say(
        "The game is too long for `search` to play in the time. Ask for more games, or give it a `score` rule.",
        &[],
    )
}

/// Frozen results hold these texts in English. Saying one again gives it its translation.
fn retold(stored: &str) -> String {
    let option = || stored.strip_suffix("”)")?.split_once(" (at “");
    let question = || stored.strip_prefix("the question “")?.strip_suffix('”');
    let leak = || {
        let (start, _) = stored.strip_prefix("The state of `")?.rsplit_once(". Every seat")?;
        start.split_once("` holds a hidden card, such as ")
    };
    // A browser's report was made just now, in the reader's language.
    let again = || {
        (option().map(|(option, question)| option_at(option, question)))
            .or_else(|| question().map(whole_question))
            .or_else(|| leak().map(|(rule, card)| leak_warning(rule, card)))
            .or_else(|| stored.starts_with("Only the first ").then(cut_warning))
            .or_else(|| stored.starts_with("The game is too long ").then(too_long_warning))
    };
    let is_frozen = !cfg!(target_family = "wasm");
    is_frozen.then(again).flatten().unwrap_or_else(|| stored.to_owned())
}

/// A pile none of whose cards is ever an option holds pieces, or cards that nobody picks.
fn never_offered(notes: &Notes, both: &Usage, written: &[(String, Vec<String>)]) -> Vec<String> {
    let is_offered = |card: &&String| both.cards.contains_key(*card);
    let decks = notes.decks.values().filter(|cards| cards.iter().any(|card| is_offered(&card)));
    let mut never: BTreeSet<String> =
        decks.flatten().filter(|card| !is_offered(card)).cloned().collect();
    for (label, options) in written {
        if both.options.keys().all(|(asked, _)| asked != label) {
            never.insert(whole_question(label));
            continue;
        }
        let absent =
            options.iter().filter(|&it| !both.options.contains_key(&(label.clone(), it.clone())));
        never.extend(absent.map(|option| option_at(option, label)));
    }
    never.into_iter().collect()
}
