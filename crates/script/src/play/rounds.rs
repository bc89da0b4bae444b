//! Rolls, `resolve` and `repeat` in a rule that plays, where they may have to be played back.

use std::sync::Arc;

use rhai::Dynamic;
use rulepress_dice::{Step, Story};
use rulepress_game::Key;
use rulepress_source::diagnostic::Diagnostic;

use super::history::{Cue, Round};
use super::{Access, Mode, Play, Stop, keys};
use crate::library::Rule;
use crate::session::Session;
use crate::value::ensure_plain;

type Evaluated = Result<Dynamic, Diagnostic>;

impl Session {
    /// Runs the play's setup, lays out its table, and runs its rule.
    pub(super) fn begin(&self) -> Evaluated {
        let setting = self.play()?.setting.clone();
        let story = self.story.replace(Story::silent());
        let set_up =
            setting.setup.iter().try_for_each(|(rule, input)| self.call(rule, input).map(drop));
        let laid_out = set_up.and_then(|()| self.lay_out(&setting.table));
        if story.is_recorded() {
            let play = &mut *self.play()?;
            play.table_before = Some(play.table.clone());
        }
        self.story.replace(story);
        laid_out.and_then(|()| self.call(&setting.rule, &setting.input))
    }

    /// Every roll goes through here. `call` says what the seats see being rolled.
    #[inline]
    pub(crate) fn rolled(
        &self,
        call: impl FnOnce() -> Key,
        roll: impl FnOnce() -> Evaluated,
    ) -> Evaluated {
        if !self.play.borrow().as_ref().is_some_and(|play| play.follows_rolls()) {
            return roll();
        }
        let (call, cue) = (call(), self.play()?.history.next_cue());
        let value = match cue {
            Some(Cue::Rolled(earlier, value)) if earlier == call => value,
            Some(_) => return Err(self.play()?.stop(Stop::Rejected)),
            None => {
                let value = roll()?;
                self.play()?.history.add(|| Cue::Rolled(call, value.clone()));
                value
            }
        };
        let play = &mut *self.play()?;
        play.position = play.position.map(|position| position.then(keys::of_value(&value)));
        if let Mode::Playout(playout) = &mut play.mode {
            playout.observe(|_| keys::of_value(&value));
        }
        Ok(value)
    }

    pub(crate) fn resolve_in_play(&self, rule: &str, input: &Dynamic) -> Evaluated {
        if self.play()?.position.is_some() && !self.library.plays(rule) {
            return self.as_one_event(|| self.resolve(rule, input));
        }
        let run = || self.call_under_its_name(rule, input);
        match self.library.rule(rule)? {
            Rule::Native(_) => self.rolled(|| Key::of(rule.as_bytes()), run),
            Rule::Script { .. } => run(),
        }
    }

    /// Work that neither asks nor touches the table matters to a position only by its result.
    fn as_one_event(&self, work: impl FnOnce() -> Evaluated) -> Evaluated {
        if self.path().is_some() {
            return self.rolled(Key::default, || {
                let play = self.play.take();
                let result = self.budget.as_for_odds(work);
                self.play.replace(play);
                result
            });
        }
        let before = self.play()?.position.take();
        let result = work()?;
        self.play()?.position = before.map(|position| position.then(keys::of_value(&result)));
        Ok(result)
    }

    pub(crate) fn repeat_in_play(&self, rule: &str, state: Dynamic) -> Evaluated {
        ensure_plain(&state)?;
        let mut play = self.play()?;
        if play.access != Access::Full {
            drop(play);
            return self.each_round(rule, state, |_, _| Ok(()));
        }
        // The outermost one is the game itself, and may be far too large for plain odds.
        if play.position.is_some() && !play.states.is_empty() && !self.library.plays(rule) {
            drop(play);
            return self.as_one_event(|| self.repeat(rule, state));
        }
        let (name, is_outermost) = (Key::of(rule.as_bytes()), play.states.is_empty());
        let state = match (play.history.next_cue(), &mut play.mode) {
            (Some(Cue::Round(round)), mode) if round.rule == name => {
                play.table = match mode {
                    Mode::Playout(playout) => playout.table_of(&round),
                    _ => round.table.clone(),
                };
                round.state.clone()
            }
            (Some(_), _) => return Err(play.stop(Stop::Rejected)),
            (None, Mode::Exploring(_)) => {
                return Err(play.stop(Stop::Repeat(rule.to_owned(), state)));
            }
            (None, Mode::Real(_)) if is_outermost && self.library.plays(rule) => {
                let state = self.take_start(&mut play, state)?;
                self.skip_to_checkpoint(&mut play, state)?
            }
            (None, _) => state,
        };
        let context = play.position.map(|position| position.then(name));
        drop(play);
        self.play_rounds(rule, state, context)
    }

    /// `context` stands for the path that led into the `repeat`, if positions are kept up.
    pub(super) fn play_rounds(
        &self,
        rule: &str,
        state: Dynamic,
        context: Option<Key>,
    ) -> Evaluated {
        let mut play = self.play()?;
        let (start, plays) = (play.history.at, |rule: &str| self.library.plays(rule));
        // A roll-off for the first turn is no round of a game that has real ones.
        let is_the_game = play.states.is_empty() && (plays(rule) || !plays(&play.setting.rule));
        let is_live = play.as_live().is_some() && plays(rule);
        play.states.push(Dynamic::UNIT);
        drop(play);
        let mut is_first = true;
        let end = self.each_round(rule, state, |state, is_done| {
            let mut play = self.play()?;
            if !std::mem::take(&mut is_first) && play.history.is_replaying() {
                return Err(play.stop(Stop::Rejected));
            }
            if is_live {
                self.begin_live_round(&mut play, state, is_done);
            }
            if is_live && is_the_game && !is_done {
                self.story
                    .borrow_mut()
                    .tell(|| Step::Rule { rule: rule.to_owned(), steps: vec![] });
            }
            if context.is_some() || play.history.is_kept {
                self.budget.spend(play.table.size() as u64 / 16)?;
            }
            play.begin_round(rule, state, is_done, start);
            play.position = context.map(|context| keys::of_position(context, state, &play.table));
            play.rounds += usize::from(is_the_game && !is_done);
            let is_scored = is_the_game && !is_done && play.has_looked_far_enough();
            drop(play);
            if is_scored { Err(self.stop_with_score(state)) } else { Ok(()) }
        })?;
        self.play()?.states.pop();
        Ok(end)
    }
}

impl Play {
    #[inline]
    fn follows_rolls(&self) -> bool {
        let is_followed = match &self.mode {
            Mode::Playout(playout) => playout.is_learning(),
            _ => self.history.is_kept || self.position.is_some(),
        };
        is_followed && self.access == Access::Full
    }

    /// `start` is the number of cues that came before the `repeat`.
    fn begin_round(&mut self, rule: &str, state: &Dynamic, is_done: bool, start: usize) {
        let Mode::Real(real) = &mut self.mode else { return };
        if let Some(own) = self.states.last_mut().filter(|_| self.setting.has_own_bot()) {
            *own = state.clone();
        }
        if let Some(watch) = real.watch.as_mut().filter(|_| !is_done) {
            watch.look_for_leak(rule, state, &self.texts);
        }
        let changes = self.history.changes.len();
        self.history.go_back_to(start);
        self.history.add(|| {
            let (rule, state) = (Key::of(rule.as_bytes()), state.clone());
            Cue::Round(Arc::new(Round { rule, state, table: self.table.clone(), changes }))
        });
    }
}
