//! Where a live game goes on from. Rhai can't be paused, so the code outside the outermost `repeat`
//! is run again, and that `repeat` then skips to the round that was under way.

use rhai::Dynamic;
use rulepress_dice::{Seeded, Step, Story};
use rulepress_game::table::{Change, Table};
use rulepress_source::diagnostic::Diagnostic;

use super::Play;
use super::card_texts::CardTexts;
use super::live::Answered;
use super::search::SearchEffort;
use crate::session::{Reading, Session};

/// All that a run held as a round began. Of the lists that only grow, it keeps the lengths.
pub(super) struct Checkpoint {
    /// Which of the outermost `repeat`s, from 1.
    repeat: usize,
    state: Dynamic,
    table: Table,
    dealt: Vec<u64>,
    texts: CardTexts,
    dice: Box<Seeded>,
    search: SearchEffort,
    rounds: usize,
    choices: u64,
    spent: u64,
    path_steps: u64,
    pub answer_count: usize,
    step_count: usize,
    change_count: usize,
    /// Those lists, as the run left them.
    pub earlier: Option<(Vec<Answered>, Vec<Step>)>,
    pub changes: Vec<Change>,
}

impl Session {
    /// Called as each round of a `repeat` that plays begins, and once its rounds are over.
    pub(super) fn begin_live_round(&self, play: &mut Play, state: &Dynamic, is_done: bool) {
        let depth = play.states.len();
        let Some(live) = play.as_live() else { return };
        live.states.truncate(depth - 1);
        // The outermost state is still shown once the game is over.
        live.states.extend((depth == 1 || !is_done).then(|| state.clone()));
        let (repeat, answer_count) = (live.repeats, live.answers.len());
        // One that is still to be skipped to lies further on.
        let is_ahead = live.checkpoint.as_ref().is_some_and(|it| it.earlier.is_some());
        let Reading::Seeded(dice) = &*self.reading.borrow() else { return };
        if depth > 1 || is_done || is_ahead {
            return;
        }
        let checkpoint = Checkpoint {
            repeat,
            state: state.clone(),
            table: play.table.clone(),
            dealt: play.dealt.clone(),
            texts: play.texts.clone(),
            dice: dice.clone(),
            search: play.as_real().map(|real| real.search).unwrap_or_default(),
            rounds: play.rounds,
            choices: play.choices,
            spent: self.budget.spent(),
            path_steps: self.path_steps.get(),
            answer_count,
            step_count: self.story.borrow().step_count(),
            change_count: play.history.changes.len(),
            earlier: None,
            changes: Vec::new(),
        };
        if let Some(live) = play.as_live() {
            live.checkpoint = Some(checkpoint);
        }
    }

    /// Gives the state that an outermost `repeat` goes on from.
    pub(super) fn skip_to_checkpoint(
        &self,
        play: &mut Play,
        state: Dynamic,
    ) -> Result<Dynamic, Diagnostic> {
        let Some(live) = play.as_live() else { return Ok(state) };
        live.repeats += 1;
        let repeat = live.repeats;
        let Some(mut saved) = live.checkpoint.take_if(|it| it.repeat == repeat) else {
            return Ok(state);
        };
        let (answers, mut steps) = saved.earlier.unwrap_or_default();
        live.answers = answers;
        steps.truncate(saved.step_count);
        saved.changes.truncate(saved.change_count);
        self.story.replace(Story::continuing(steps));
        self.reading.replace(Reading::Seeded(saved.dice));
        self.path_steps.set(saved.path_steps);
        self.budget.refund(self.budget.spent());
        self.budget.spend(saved.spent)?;
        // Variables outside the `repeat` hold this run's texts.
        saved.texts.also_know(std::mem::take(&mut play.texts));
        (play.table, play.dealt, play.texts) = (saved.table, saved.dealt, saved.texts);
        (play.rounds, play.choices) = (saved.rounds, saved.choices);
        play.history.changes = saved.changes;
        if let Some(real) = play.as_real() {
            real.search = saved.search;
        }
        Ok(saved.state)
    }
}
