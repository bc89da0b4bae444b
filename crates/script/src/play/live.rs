//! A game that is moved on a choice at a time, by people or by bots, and shown as one seat sees it.

use rhai::Dynamic;
use rulepress_dice::{Step, Story};
use rulepress_game::{Luck, Seats};
use rulepress_source::diagnostic::Diagnostic;
use rulepress_source::language::{Wording, label, say, told};
use serde_json::{Value, json};

use super::asking::{Ask, text_of_option};
use super::bots::Bot;
use super::checkpoint::Checkpoint;
use super::given::GivenChoices;
use super::matches::Game;
use super::replays::Headings;
use super::{Play, Real, ScriptedMatch, Stop};
use crate::value::to_json;

pub struct LiveGame {
    played: ScriptedMatch,
    luck: Luck,
    /// What the last run left, for the next to go on from.
    last: Option<Live>,
    /// For all that the game has told, since a checkpoint keeps the steps of earlier runs.
    wording: Option<Wording>,
}

/// What is wanted of a live game.
#[derive(Default)]
pub struct Moves {
    /// For each question since the game began, lone ones too, the place of its answer among the options.
    pub picks: Vec<usize>,
    /// One for each seat, where None is a person. With none at all, people have every seat.
    pub bots: Vec<Option<String>>,
    /// How many more choices the bots may make.
    pub bot_picks: u64,
    /// None shows everything.
    pub seen_by: Option<usize>,
}

/// A live game's part of one run.
#[derive(Default)]
pub(super) struct Live {
    picks: Vec<usize>,
    bot_picks: u64,
    seen_by: Option<usize>,
    pub answers: Vec<Answered>,
    /// Of each `repeat` that plays, from the outermost in, as its last round began.
    pub states: Vec<Dynamic>,
    /// How many outermost `repeat`s have begun.
    pub repeats: usize,
    pub checkpoint: Option<Checkpoint>,
    /// All that the run told, once it is over.
    pub steps: Vec<Step>,
    question: Value,
}

pub(super) struct Answered {
    seat: usize,
    place: usize,
    /// None for a lone option, which a replay leaves out.
    choice: Option<Value>,
    /// How many steps had been told before it.
    told: usize,
}

impl Live {
    pub fn add_answer(&mut self, ask: &Ask, place: usize, told: usize) {
        let choice = (!ask.is_lone()).then(|| to_json(&ask.options[place]).unwrap_or_default());
        self.answers.push(Answered { seat: ask.seat, place, choice, told });
    }

    pub fn next_pick(&self, ask: &Ask) -> Result<Option<usize>, Diagnostic> {
        match self.picks.get(self.answers.len()) {
            Some(&place) if place >= ask.options.len() => {
                Err(Diagnostic::error(format!("“{}” has no option {place}", ask.label)))
            }
            pick => Ok(pick.copied()),
        }
    }
}

impl Play {
    /// Whether a live game stops here. Passing over a lone option would show those who watch that
    /// a hidden hand held nothing else to choose, so that is asked like any other.
    pub(super) fn stops_at(&mut self, ask: &Ask) -> bool {
        let is_hidden =
            self.table.layout.piles.iter().any(|it| it.seen_by == Seats::only(ask.seat));
        let is_person = self.setting.bots.get(ask.seat).is_none_or(|bot| *bot == Bot::Person);
        let options = || ask.options.iter().map(|option| self.described(option)).collect::<Value>();
        let super::Mode::Real(real) = &self.mode else { return false };
        let Some(live) = &real.live else { return false };
        let people = self.setting.bots.iter().filter(|bot| **bot == Bot::Person).count();
        let is_watched = live.seen_by.is_some_and(|seat| seat != ask.seat || people > 1);
        if ask.is_lone() && !(is_hidden && is_watched) {
            return false;
        }
        let question = (is_person || live.bot_picks == 0).then(|| {
            json!({
                "seat": ask.seat, "label": ask.label, "options": options(), "together": ask.is_together,
                "picked": ask.most_picks.and(ask.earlier_picks), "most": ask.most_picks,
            })
        });
        let (stops, Some(live)) = (question.is_some(), self.as_live()) else { return false };
        live.bot_picks -= u64::from(!stops);
        live.question = question.into();
        stops
    }

    /// `from` is where the script read a card: `open`, or the seat whose hidden pile it was.
    fn described(&self, option: &Dynamic) -> Value {
        let text = option.read_lock::<rhai::ImmutableString>();
        let from = text.and_then(|text| self.texts.source_of(&text)).map(|seats| match seats {
            Seats::ALL => json!("open"),
            seats => json!(seats.iter().next()),
        });
        json!({"text": text_of_option(option), "value": to_json(option).ok(), "from": from})
    }

    /// Only once the game has come to the position that it starts from.
    pub(super) fn as_live(&mut self) -> Option<&mut Live> {
        self.as_real().filter(|real| real.start.is_none())?.live.as_deref_mut()
    }
}

impl ScriptedMatch {
    pub fn live(&self, luck: Luck) -> LiveGame {
        LiveGame {
            played: self.with_bots(&vec![Bot::Person; self.seat_count()], false),
            luck,
            last: None,
            wording: None,
        }
    }
}

impl LiveGame {
    /// The picks that make a replay's choices, with the lone options that follow the last of them,
    /// and how many there are without those.
    pub(super) fn picks_of(&self, given: GivenChoices) -> Result<(Vec<usize>, usize), Diagnostic> {
        let real = Real { given: Some(given), live: Some(Box::default()), ..Real::default() };
        let Game { ending, mut play, .. } =
            self.played.play_once(self.luck, real, Story::silent())?;
        let given = play.as_real().and_then(|real| real.given.as_ref());
        let is_refused = given.is_some_and(GivenChoices::is_refused);
        let answers = play.as_live().map_or(&[][..], |live| &live.answers);
        let picks: Vec<usize> = answers.iter().map(|it| it.place).collect();
        let chosen = answers.iter().rposition(|it| it.choice.is_some()).map_or(0, |at| at + 1);
        match ending {
            // A later fault in the script is shown with the game, which can then be undone.
            Err(problem) if is_refused || picks.is_empty() && play.stop.is_none() => Err(problem),
            _ => play.finish_choices().map(|()| (picks, chosen)),
        }
    }

    /// A fault in the script is part of the reply, with the game as far as it had come.
    pub fn show(&mut self, moves: Moves) -> Result<Value, Diagnostic> {
        let Moves { picks, bots, bot_picks, seen_by } = moves;
        self.seat(&bots, seen_by)?;
        let checkpoint = self.last.take().and_then(|last| last.checkpoint_for(&picks));
        let live = Live { picks, bot_picks, seen_by, checkpoint, ..Live::default() };
        let real = Real { live: Some(Box::new(live)), ..Real::default() };
        let (game, wording) = (self.wording.take().unwrap_or_else(Wording::current))
            .record(|| self.played.play_once(self.luck, real, Story::recorded()));
        let wording = self.wording.insert(wording);
        let Game { ending, mut play, steps, .. } = game?;
        let Some(live) = play.as_live().map(std::mem::take) else {
            return Err(ending.err().unwrap_or_else(super::start::unreached));
        };
        let live = self.last.insert(Live { steps, ..live });
        let mut reply = wording.during(|| live.as_seen(&play));
        match (ending, &play.stop) {
            (Ok((result, winners)), _) => {
                (reply["result"], reply["winners"]) = (to_json(&result)?, json!(winners));
            }
            (_, Some(Stop::Waiting { .. })) => {
                let mut question = live.question.take();
                wording.during(|| add_shown_texts(&mut question));
                let is_anothers = seen_by.is_some_and(|seat| question["seat"] != seat);
                if is_anothers && reply["has_secrets"] == true {
                    for key in ["options", "picked", "most"] {
                        question[key] = Value::Null;
                    }
                }
                reply["question"] = question;
            }
            (Err(problem), _) => reply["fault"] = problem.to_json(),
        }
        if let Some(checkpoint) = &mut live.checkpoint {
            checkpoint.changes = std::mem::take(&mut play.history.changes);
        }
        Ok(reply)
    }

    /// Each roll in the log, from the latest back.
    pub fn rolls(&self) -> impl Iterator<Item = &Step> {
        let steps = self.last.iter().flat_map(|live| live.steps.iter().rev());
        steps.filter(|step| matches!(step, Step::Roll { .. }))
    }

    /// The same bots keep their solved game and the checkpoint.
    fn seat(&mut self, names: &[Option<String>], seen_by: Option<usize>) -> Result<(), Diagnostic> {
        let (seats, game) = (self.played.seat_count(), Some(&self.played.game));
        if ![0, seats].contains(&names.len()) || seen_by.is_some_and(|seat| seat >= seats) {
            return Err(Diagnostic::error(format!("this game has {seats} seats")));
        }
        let mut bots = vec![Bot::Person; seats];
        for (bot, name) in bots.iter_mut().zip(names) {
            *bot = name.as_ref().map_or(Ok(Bot::Person), |name| Bot::named(name, game))?;
        }
        if bots != self.played.bots() {
            (self.played, self.last) = (self.played.with_bots(&bots, false), None);
        }
        Ok(())
    }
}

/// A script's own `label` and `text` stay as they are, since a game's links and templates go by them.
fn add_shown_texts(question: &mut Value) {
    let translated = |text: &Value| Value::from(told(text.as_str().unwrap_or_default()));
    question["shown"] = translated(&question["label"]);
    for option in question["options"].as_array_mut().into_iter().flatten() {
        option["shown"] = match option["value"] {
            Value::Null => say("done // no more picks", &[]).into(),
            _ => translated(&option["text"]),
        };
    }
}

impl Live {
    /// Its checkpoint with all that came before it, if these picks lead there.
    fn checkpoint_for(mut self, picks: &[usize]) -> Option<Checkpoint> {
        let mut checkpoint = self.checkpoint?;
        self.answers.truncate(checkpoint.answer_count);
        let leads_there =
            self.answers.iter().map(|it| &it.place).eq(picks.get(..checkpoint.answer_count)?);
        checkpoint.earlier = Some((self.answers, self.steps));
        leads_there.then_some(checkpoint)
    }

    fn as_seen(&self, play: &Play) -> Value {
        let (mut log, mut lines_before, mut headings) =
            (Vec::new(), Vec::new(), Headings::default());
        let is_partial = |seats: Seats| ![Seats::ALL, Seats::NONE].contains(&seats);
        let mut has_secrets = self.question["together"] == true
            || play.table.layout.piles.iter().any(|pile| is_partial(pile.seen_by));
        let wording = Wording::current();
        for step in &self.steps {
            lines_before.push(log.len());
            let line = |kind: &str, text: &str| json!({"kind": kind, "text": text});
            match step {
                Step::Rule { rule, steps } if steps.is_empty() => {
                    log.push(line("round", &headings.next(rule)))
                }
                // A phase of a rule that is written in Rust, which has no secrets.
                Step::Rule { steps, .. } => {
                    log.extend(Step::log(steps).iter().map(|it| line("note", it)))
                }
                Step::Event(event) => {
                    let seers = event.seen_by.as_ref();
                    has_secrets |= seers.is_some_and(|seers| !seers.is_empty());
                    let is_hidden =
                        seers.zip(self.seen_by).is_some_and(|(all, it)| !all.contains(&it));
                    let seen = if is_hidden { event.for_others.as_ref() } else { Some(event) };
                    log.extend(seen.map(|event| {
                        let mut line = json!(event);
                        line["text"] = wording.text(&event.text).into();
                        line
                    }));
                }
                _ => {
                    let mut step = step.clone();
                    step.translate(&wording);
                    log.push(json!(step));
                    log[lines_before[lines_before.len() - 1]]["text"] = step.line().into();
                }
            }
        }
        let answers = self.answers.iter().map(|it| {
            let line = lines_before.get(it.told).copied().unwrap_or(log.len());
            json!([it.place, it.seat, it.choice.is_none(), line])
        });
        let answers: Value = answers.collect();
        let choices: Vec<&Value> =
            self.answers.iter().filter_map(|it| it.choice.as_ref()).collect();
        let states: Value = self.states.iter().map(|it| to_json(it).unwrap_or_default()).collect();
        let seats: Value = play.setting.names.iter().map(|name| label(name)).collect();
        let mut reply = json!({
            "seats": seats, "seen_by": self.seen_by, "has_secrets": has_secrets,
            "rounds": play.rounds, "table": play.table.view(self.seen_by),
            "choices": json!(choices).to_string(),
        });
        (reply["answers"], reply["states"], reply["log"]) = (answers, states, log.into());
        reply
    }
}
