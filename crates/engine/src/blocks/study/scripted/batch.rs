//! A batch's results: who won, and the measures of the same games.

use std::collections::{BTreeMap, BTreeSet};

use rulepress_game::{Entry, Estimate, Interval, Section};
use rulepress_source::diagnostic::{Diagnostic, suggest};
use rulepress_source::document::Node;
use rulepress_source::language::{counted, say};
use serde_json::{Value, json};

use super::findings::{
    Frozen, Line, ScriptedFindings, by_case, by_two_axes, fields_of, line, section,
};
use super::work::Games;
use crate::Computed;
use crate::blocks::study::Measured;
use crate::blocks::study::findings::{self, with_interval};

/// One case's games.
struct CaseGames<'a> {
    games: &'a Games,
    /// By bot if they rotate, and otherwise by seat. The study is about the first.
    wins: Vec<u64>,
    measures: BTreeMap<&'a str, Estimate>,
}

pub(super) fn present(
    frozen: &Frozen,
    found: &mut ScriptedFindings,
) -> Result<Computed, Vec<Diagnostic>> {
    let all: Vec<Games> = frozen.results(found.vary.cases().len(), Games::is_sound)?;
    let rotates = frozen.record.inputs["rotate"] == true;
    let mut cases: Vec<CaseGames> = all.iter().map(|games| CaseGames::of(games, rotates)).collect();
    let names = share_measures(&mut cases);
    let shown = measures_shown(frozen, &names)?;

    let is_one_bot = all.iter().all(|games| games.bots[0] == all[0].bots[0]);
    let quantity = match rotates {
        true if is_one_bot => say("Won by {who}", &[("who", &all[0].bots[0])]),
        true => say("Won by the first bot", &[]),
        false => say("Won by {who}", &[("who", &frozen.seat_name(0))]),
    };
    found.quantity = found.look.label("measure").map_or(quantity, str::to_owned);
    let figures = cases.iter().map(|case| case.share(case.wins[0]));
    found.figures = figures
        .map(|it| Measured { value: it.value, interval: Some(it.interval), is_chance: true })
        .collect();
    let layout = Layout { frozen, found, cases: &cases, shown: &shown, rotates };
    (found.sections, found.further) = layout.sections();

    let games = all[0].tally.games;
    found.notes.push(match all.len() {
        1 => findings::games_note(games),
        _ => counted(
            games,
            "{count} game for each case, with 95% intervals",
            "{count} games for each case, with 95% intervals",
            &[("count", &games)],
        ),
    });
    let has_draws = all.iter().any(|games| games.tally.draws > 0 && games.bots.len() > 1);
    found.notes.extend(has_draws.then(|| say("Verdicts leave out games with no winner", &[])));
    found.note_bots(all.iter().map(|games| &games.bots));
    found.notes.extend(rotates.then(|| say("The bots move round the seats", &[])));
    found.warn_of_search(all.iter().map(|games| &games.tally));
    let seats = all.iter().map(|games| games.bots.len()).max().unwrap_or(0);
    found.lines = cases.iter().map(|case| vec![case.line(seats, rotates, &names)]).collect();
    Ok(found.vary.nest(cases.iter().map(|case| Computed::Json(case.fields()))))
}

/// Gives every measure's name. A text that only some cases gave has a share of none in the rest.
fn share_measures<'a>(cases: &mut [CaseGames<'a>]) -> BTreeSet<&'a str> {
    let all = cases.iter().flat_map(|case| &case.measures);
    let kinds: BTreeMap<&str, bool> = all.map(|(name, it)| (*name, it.is_share)).collect();
    for case in cases {
        let none = case.share(0);
        for (name, _) in kinds.iter().filter(|(_, is_share)| **is_share) {
            case.measures.entry(name).or_insert(none);
        }
    }
    kinds.into_keys().collect()
}

/// A name such as `scores` or `ending` stands for all the measures below it.
fn measures_shown(frozen: &Frozen, names: &BTreeSet<&str>) -> Result<Vec<String>, Vec<Diagnostic>> {
    let Some(written) = frozen.body.get("measures") else { return Ok(Vec::new()) };
    let nodes: Vec<Node> =
        if written.value.is_array() { written.items().collect() } else { vec![written] };
    let mut shown = Vec::new();
    for node in nodes {
        let wanted: String = node.parse()?;
        let is_meant = |name: &&&str| {
            name.strip_prefix(&wanted)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '=']))
        };
        let meant: Vec<String> =
            names.iter().filter(is_meant).map(|name| name.to_string()).collect();
        // Old results may be from before the game gave it.
        if meant.is_empty() && frozen.is_fresh {
            let problem = node.error(format!("no game gave the measure `{wanted}`"));
            return Err(problem.hint(suggest(&wanted, names.iter().copied())).into());
        }
        shown.extend(meant);
    }
    Ok(shown)
}

/// The part of all the wins that one of the seats or bots has, and what an even part would be.
fn part_of_wins(wins: &[u64], of: usize) -> (Interval, f64) {
    (Interval::of_share(wins[of], wins.iter().sum()), 1.0 / wins.len() as f64)
}

fn verdict(wins: &[u64], of: usize) -> String {
    let (interval, even) = part_of_wins(wins, of);
    findings::verdict(interval, even)
}

fn bold_note() -> String {
    say("Figures in bold are clearly above or below a fair share.", &[])
}

impl<'a> CaseGames<'a> {
    fn of(games: &'a Games, rotates: bool) -> Self {
        let by_bot = Some(games.tally.wins_by_bot()).filter(|wins| rotates && !wins.is_empty());
        let wins = by_bot.unwrap_or_else(|| games.tally.wins.clone());
        Self { games, wins, measures: games.tally.estimates().into_iter().collect() }
    }

    fn share(&self, count: u64) -> Estimate {
        Estimate::share(count, self.games.tally.games)
    }

    /// What expressions see.
    fn fields(&self) -> Value {
        let tally = &self.games.tally;
        let one = |wins: &[u64], of: usize| {
            let mut fields = fields_of("share", self.share(wins[of]));
            (fields["wins"], fields["verdict"]) = (wins[of].into(), verdict(wins, of).into());
            fields
        };
        let each = |wins: &[u64]| (0..wins.len()).map(|of| one(wins, of)).collect::<Value>();
        let mut fields = one(&self.wins, 0);
        (fields["games"], fields["draws"]) = (tally.games.into(), tally.draws.into());
        fields["rounds"] = json!(self.measures.get("rounds").map(|rounds| rounds.value));
        (fields["seats"], fields["bots"]) = (each(&tally.wins), each(&self.wins));
        fields["measures"] =
            self.measures.iter().map(|(name, it)| (*name, fields_of("value", *it))).collect();
        fields
    }

    fn line(&self, seats: usize, rotates: bool, names: &BTreeSet<&str>) -> Line {
        let (tally, share) = (&self.games.tally, self.share(self.wins[0]));
        let mut cells = line([
            ("games", json!(tally.games)),
            ("wins", json!(self.wins[0])),
            ("draws", json!(tally.draws)),
            ("share", json!(share.value)),
            ("low", json!(share.interval.low)),
            ("high", json!(share.interval.high)),
        ]);
        let mut add = |name: &str, it: Option<Estimate>| {
            cells.extend(with_interval(name, it.map(|it| it.value), it.map(|it| it.interval)));
        };
        let by_bot = rotates.then_some(("bots", &self.wins));
        for (name, wins) in [("seats", &tally.wins)].into_iter().chain(by_bot) {
            (0..seats).for_each(|of| {
                add(&format!("{name}.{of}"), wins.get(of).map(|&it| self.share(it)))
            });
        }
        names
            .iter()
            .for_each(|name| add(&format!("measures.{name}"), self.measures.get(name).copied()));
        cells
    }
}

struct Layout<'a> {
    frozen: &'a Frozen<'a>,
    found: &'a ScriptedFindings,
    cases: &'a [CaseGames<'a>],
    shown: &'a [String],
    rotates: bool,
}

impl Layout<'_> {
    /// Those that are in view, and those that a reader opens.
    fn sections(&self) -> (Vec<Section>, Vec<Section>) {
        let (axes, quantity) = ((&self.found.vary, &self.found.look), &self.found.quantity);
        let figure = |case: usize| self.wins_entry(&self.cases[case], &self.cases[case].wins, 0);
        match self.found.vary.axes.len() {
            0 => (self.one_case(&self.cases[0]), Vec::new()),
            1 => {
                let judges = self.cases.iter().any(|case| case.wins.len() > 1);
                let headings =
                    [quantity.clone()].into_iter().chain(judges.then(|| say("Verdict", &[])));
                let headings =
                    headings.chain(self.shown.iter().map(|name| self.found.measure_heading(name)));
                let main = by_case("", axes, headings, |case| {
                    let verdict = judges.then(|| verdict(&self.cases[case].wins, 0).into());
                    let measures = self.shown.iter().map(|name| self.measure(case, name));
                    [figure(case)].into_iter().chain(verdict).chain(measures).collect()
                });
                // With more than two seats, the first one's share doesn't tell the others'.
                match self.rotates || self.cases.iter().all(|case| case.wins.len() <= 2) {
                    true => (vec![main], vec![self.by_seat()]),
                    false if self.shown.is_empty() => {
                        (vec![self.by_seat().noting(bold_note())], vec![main])
                    }
                    false => (vec![self.by_seat().noting(bold_note()), main], Vec::new()),
                }
            }
            _ => {
                let main = by_two_axes(quantity, axes, figure).noting(bold_note());
                let measures = self.shown.iter().map(|name| {
                    by_two_axes(&self.found.measure_heading(name), axes, |case| {
                        self.measure(case, name)
                    })
                });
                ([main].into_iter().chain(measures).collect(), vec![self.by_seat()])
            }
        }
    }

    fn one_case(&self, case: &CaseGames) -> Vec<Section> {
        let Games { bots, tally } = case.games;
        let table = |first: &str, wins: &[u64], name: &dyn Fn(usize) -> String, draws: u64| {
            let rows = (0..wins.len()).map(|of| {
                let share = self.wins_entry(case, wins, of);
                vec![
                    Entry::from(&*name(of)),
                    Entry::number(wins[of]),
                    share,
                    verdict(wins, of).into(),
                ]
            });
            let draws = (draws > 0).then(|| {
                vec![
                    say("No winner", &[]).into(),
                    Entry::number(draws),
                    self.found.entry(case.share(draws)),
                    Entry::default(),
                ]
            });
            let mut table = Section::new(
                "",
                &[first, &say("Wins", &[]), &say("Share // of games", &[]), &say("Verdict", &[])],
                rows.chain(draws),
            );
            // One player has nobody to be ahead of.
            if wins.len() == 1 {
                table.headings.truncate(3);
                table.rows.iter_mut().for_each(|row| row.truncate(3));
            }
            table
        };
        let bot_name = |of: usize| match bots.iter().filter(|bot| **bot == bots[of]).count() {
            1 => bots[of].clone(),
            _ => format!(
                "{} ({})",
                bots[of],
                bots[..=of].iter().filter(|bot| **bot == bots[of]).count()
            ),
        };
        let mut sections: Vec<Section> = self
            .rotates
            .then(|| table(&say("Bot", &[]), &case.wins, &bot_name, 0))
            .into_iter()
            .collect();
        sections.push(table(
            &say("Seat", &[]),
            &tally.wins,
            &|seat| self.frozen.seat_name(seat),
            tally.draws,
        ));
        if !self.shown.is_empty() {
            let rows = self.shown.iter().map(|name| {
                vec![Entry::from(&*self.found.measure_heading(name)), self.measure(0, name)]
            });
            sections.push(section("", vec![say("Measure", &[]), say("In a game", &[])], rows));
        }
        sections
    }

    fn by_seat(&self) -> Section {
        let seats = self.cases.iter().map(|case| case.wins.len()).max().unwrap_or(0);
        let has_draws = self.cases.iter().any(|case| case.games.tally.draws > 0);
        let names = (0..seats).map(|seat| self.frozen.seat_name(seat));
        let headings = names.chain(has_draws.then(|| say("No winner", &[])));
        by_case(&say("Wins by seat", &[]), (&self.found.vary, &self.found.look), headings, |case| {
            let (case, tally) = (&self.cases[case], &self.cases[case].games.tally);
            let shares = (0..seats).map(|seat| match seat < tally.wins.len() {
                true => self.wins_entry(case, &tally.wins, seat),
                false => Entry::number(""),
            });
            shares.chain(has_draws.then(|| self.found.entry(case.share(tally.draws)))).collect()
        })
    }

    fn wins_entry(&self, case: &CaseGames, wins: &[u64], of: usize) -> Entry {
        let (interval, even) = part_of_wins(wins, of);
        Entry { is_strong: interval.excludes(even), ..self.found.entry(case.share(wins[of])) }
    }

    fn measure(&self, case: usize, name: &str) -> Entry {
        self.cases[case].measures.get(name).map_or(Entry::number("–"), |it| self.found.entry(*it))
    }
}
