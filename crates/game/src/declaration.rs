//! One of a packet's `[[games]]`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rulepress_source::diagnostic::{Diagnostic, Span, suggest};
use rulepress_source::document::Node;
use rulepress_source::fields::{Fields, Problems, list, read_map, should_be};
use rulepress_source::markup::capitalized;
use serde_json::{Map, Value, json};

use crate::MAX_SEATS;

pub const STOCK_BOTS: [&str; 3] = ["random", "search", "best"];
const USUAL_LOOK_AHEAD: u64 = 10;

#[derive(Clone, Debug)]
pub struct Declaration {
    pub id: String,
    pub title: String,
    pub rule: String,
    pub players: RangeInclusive<usize>,
    pub input: Map<String, Value>,
    /// The packet's own, each with its rule.
    pub bots: BTreeMap<String, String>,
    /// The seats' names, if they have any.
    pub seats: Vec<String>,
    /// The rule that judges a position, and how many choices a playout makes before it is asked.
    pub score: Option<(String, u64)>,
    /// Each rule that it names, and where.
    pub rules: Vec<(String, Option<Span>)>,
    pub span: Option<Span>,
}

impl Declaration {
    /// `taken` holds the names of the built-in games.
    pub fn read_all(node: &Node, taken: &[&str]) -> Result<Vec<Self>, Problems> {
        let (mut games, mut problems) = (Vec::<Self>::new(), Vec::new());
        let tables = list(node).map_err(|it| it.hint("start each game with `[[games]]`"))?;
        for table in tables {
            match Self::read(&table) {
                Ok(game)
                    if games.iter().any(|it| it.id == game.id) || taken.contains(&&*game.id) =>
                {
                    let message = format!("there is already a game `{}`", game.id);
                    problems.push(table.near("id").error(message).hint("choose another id"));
                }
                Ok(game) => games.push(game),
                Err(found) => problems.extend(found),
            }
        }
        if problems.is_empty() { Ok(games) } else { Err(problems) }
    }

    pub fn read(node: &Node) -> Result<Self, Problems> {
        read_map(node, |game| {
            let (id, rule) = (game.parsed::<String>("id"), game.parsed::<String>("rule"));
            let title = game.parsed_if_given("title");
            let players = game.required("players").and_then(|node| game.keep(players(&node)));
            let input: Map<_, _> = game.parsed_if_given("input").unwrap_or_default();
            let bots = game.parsed_if_given("bots").unwrap_or_default();
            let seats: Vec<String> = game.parsed_if_given("seats").unwrap_or_default();
            // These say how Play shows it, and the site reads them.
            ["layout", "template", "links"].into_iter().for_each(|key| drop(game.optional(key)));
            let score: Option<String> = game.parsed_if_given("score");
            let look_ahead = game.number_if_given("look_ahead", 0..=1000);
            if look_ahead.is_some() && score.is_none() {
                game.refuse("look_ahead", "`look_ahead` needs a `score`", "add one, or remove it");
            }
            let look_ahead = look_ahead.map_or(USUAL_LOOK_AHEAD, |choices| choices as u64);
            let (id, rule, players) = (id?, rule?, players?);
            let named = [("rule", Some(&rule)), ("score", score.as_ref())].into_iter();
            let named = named.filter_map(|(key, it)| Some((it?.clone(), node.near(key).span())));
            let of_bots = node.get("bots").into_iter().flat_map(|bots| bots.entries());
            let of_bots =
                of_bots.filter_map(|(_, it)| Some((it.value.as_str()?.into(), it.span())));
            let declared = Self {
                title: title.unwrap_or_else(|| capitalized(&id.replace(['_', '-'], " "))),
                rules: named.chain(of_bots).collect(),
                score: score.map(|rule| (rule, look_ahead)),
                span: node.near("rule").span(),
                id,
                rule,
                players,
                input,
                bots,
                seats,
            };
            declared.check(game);
            Some(declared)
        })
    }

    fn check(&self, game: &mut Fields) {
        if !is_plain_name(&self.id) {
            let hint = "commands use it, so keep to letters, digits, `-` and `_`";
            game.refuse("id", format!("`{}` can't be a game's id", self.id), hint);
        }
        for name in self.bots.keys() {
            if STOCK_BOTS.contains(&&*name.to_lowercase()) || !is_plain_name(name) {
                let hint = "use letters, digits, `-` and `_`, and not `random`, `search` or `best`";
                game.refuse("bots", format!("a bot can't be named `{name}`"), hint);
            }
        }
        let (named, most) = (self.seats.len(), *self.players.end());
        if named != 0 && named != most {
            let message = format!("`seats` names {named}, and the game has up to {most}");
            game.refuse("seats", message, "give one name for each seat");
        }
        if self.input.contains_key("players") {
            let hint = "remove it: the rule is given `players` with every game";
            game.refuse("input.players", "`players` can't be part of `input`", hint);
        }
    }

    /// As [`Self::read`] takes it.
    pub fn to_json(&self) -> Value {
        let mut json = self.what_is_played();
        json["id"] = self.id.as_str().into();
        json["title"] = self.title.as_str().into();
        json["players"] = json!([self.players.start(), self.players.end()]);
        json["bots"] = json!(self.bots);
        json["seats"] = json!(self.seats);
        json
    }

    /// The part of it that results depend on, its bots aside.
    pub fn what_is_played(&self) -> Value {
        let mut json = json!({"rule": self.rule, "input": self.input});
        if let Some((rule, look_ahead)) = &self.score {
            (json["score"], json["look_ahead"]) = (json!(rule), json!(look_ahead));
        }
        json
    }

    /// The game with this id, or with none given the only one.
    pub fn find<'a>(games: &'a [Self], id: Option<&str>) -> Result<&'a Self, Diagnostic> {
        let ids = || games.iter().map(|game| game.id.as_str());
        let found = match (id, games) {
            (Some(id), _) => games.iter().find(|game| game.id == id),
            (None, [only]) => Some(only),
            (None, _) => None,
        };
        found.ok_or_else(|| match (id, games) {
            (_, []) => Diagnostic::error("this packet has no game that is a script")
                .hint("declare one under `[[games]]` in `rulepress.toml`, with `id`, `rule` and `players`"),
            (Some(id), _) => {
                Diagnostic::error(format!("there is no game `{id}`")).hint(suggest(id, ids()))
            }
            (None, _) => Diagnostic::error("this packet has several games, and none is named")
                .hint(format!("say which with `--game`, or `game:` in a block: {}", suggest("", ids()))),
        })
    }

    /// The number of players that is asked for, or else the least.
    pub fn seats_for(&self, players: Option<u64>) -> Result<usize, Diagnostic> {
        let (least, most) = (*self.players.start(), *self.players.end());
        match players {
            None => Ok(least),
            Some(players) if (least as u64..=most as u64).contains(&players) => {
                Ok(players as usize)
            }
            Some(players) => {
                let range =
                    if least == most { least.to_string() } else { format!("{least} to {most}") };
                Err(Diagnostic::error(format!("{} is for {range}, not {players}", self.title))
                    .hint("ask for that many players, or change `players` under `[[games]]`"))
            }
        }
    }
}

fn is_plain_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
}

fn players(node: &Node) -> Result<RangeInclusive<usize>, Diagnostic> {
    let ends = match node.value {
        Value::Array(ends) if ends.len() == 2 => ends[0].as_u64().zip(ends[1].as_u64()),
        one => one.as_u64().zip(one.as_u64()),
    };
    let ends =
        ends.filter(|&(least, most)| 1 <= least && least <= most && most <= MAX_SEATS as u64);
    ends.map(|(least, most)| least as usize..=most as usize).ok_or_else(|| {
        should_be(node, &format!("a number from 1 to {MAX_SEATS}, or the least and the most"))
            .hint("for example, `players = 2` or `players = [2, 4]`")
    })
}
