//! One job in progress: its dice, its story and its budget.
//!
//! Rhai's callbacks can borrow nothing from their caller, so they find the session through a
//! thread-local. A job never leaves its thread.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, EvalContext, Map, Position};
use serde_json::Value;

use super::depth::{DepthCounter, Nesting};
use super::enumerate::Tasks;
use super::expression::{Bindings, place_in};
use super::library::{Library, Rule};
use super::meter::{self, Meter, Use};
use super::play::Play;
use super::program::Body;
use super::recording::DataReads;
use super::script::Code;
use super::value::{ensure_plain, from_json, kind, to_json};
use super::{NativeRules, failure, lookup};
use rulepress_dice::{
    Budget, Dice, Enumerator, Given, MAX_RUN_STEPS, Seeded, Step, Story, Throw, endless_run,
};
use rulepress_game::Luck;
use rulepress_source::diagnostic::{Advice, Diagnostic, Span};
use rulepress_source::document::{Document, Node};

/// How many rounds one `repeat` may take on given or seeded dice.
const MAX_ROUNDS: u32 = 10_000;
/// How many steps, dice and cards the story of one run may hold.
const MAX_TOLD: u64 = 100_000;
/// What starting a rule, or one of the calls that roll, costs beyond the script's own steps.
pub const STEPS_PER_CALL: u64 = 10;

thread_local! {
    static CURRENT: RefCell<Option<Rc<Session>>> = const { RefCell::new(None) };
}

pub enum Reading {
    NoDice,
    Given(Given),
    Seeded(Box<Seeded>),
    Enumerated(Box<Enumerator>),
}

impl Reading {
    /// With the luck that piles and bots get beside those dice.
    pub fn of(throw: &Throw) -> (Self, Luck) {
        let luck = Luck { seed: if let Throw::Seed(seed) = throw { *seed } else { 0 }, stream: 0 };
        let reading = match throw {
            Throw::None => Self::NoDice,
            Throw::Given(given) => Self::Given(given.clone()),
            Throw::Seed(_) => Self::Seeded(Box::new(luck.dice())),
        };
        (reading, luck)
    }
}

pub struct Session {
    pub library: Arc<Library>,
    pub budget: Budget,
    pub reading: RefCell<Reading>,
    pub story: RefCell<Story>,
    /// The table and the seats, if the rule that is running can ask or touch them.
    pub play: RefCell<Option<Box<Play>>>,
    pub meter: Meter,
    pub tasks: Tasks,
    /// The steps that scripts have taken on this path alone, which tell a loop from many paths.
    pub path_steps: Cell<u64>,
    /// The script or the expression that is running.
    pub code: RefCell<Option<Arc<Code>>>,
    told: Cell<u64>,
    /// Whether a rule's steps are told among its caller's, and not under its name.
    pub tells_flat: Cell<bool>,
    pub depth: DepthCounter,
    /// If it began with an expression in a page: where that is, and the names that it was given.
    pub page: RefCell<Option<(Span, Bindings)>>,
    /// What has been reported: in which code, where in it, and about what.
    pub advised: RefCell<BTreeSet<(Option<usize>, Position, String)>>,
}

/// Keeps a session current until it is dropped.
pub struct Open(Rc<Session>);

impl std::ops::Deref for Open {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.0
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        CURRENT.set(None);
    }
}

impl Session {
    pub fn open(library: &Arc<Library>, budget: Budget, reading: Reading, story: Story) -> Open {
        let session = Rc::new(Self {
            library: library.clone(),
            budget,
            reading: RefCell::new(reading),
            story: RefCell::new(story),
            play: RefCell::default(),
            meter: Meter::default(),
            tasks: Tasks::default(),
            path_steps: Cell::new(0),
            code: RefCell::default(),
            told: Cell::new(0),
            tells_flat: Cell::new(false),
            depth: DepthCounter::default(),
            page: RefCell::default(),
            advised: RefCell::default(),
        });
        CURRENT.set(Some(session.clone()));
        Open(session)
    }

    #[inline]
    pub fn with<T>(act: impl FnOnce(&Self) -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        CURRENT.with_borrow(|session| match session {
            Some(session) => act(session),
            None => Err(Diagnostic::error("no rule is running")),
        })
    }

    #[inline]
    pub fn step(&self) -> Result<(), Diagnostic> {
        self.path_steps.update(|steps| steps + 1);
        if self.path_steps.get() > MAX_RUN_STEPS {
            return Err(endless_run());
        }
        self.budget.spend(1)
    }

    /// A place in the script or the expression that is running.
    pub fn span_at(&self, at: Position) -> Option<Span> {
        let source = self.code.borrow().as_ref()?.source.clone();
        match self.depth.open_rules() {
            0 => Some(place_in(&self.page.borrow().as_ref()?.0, &source.text, at)),
            _ => failure::span_at(&source, at),
        }
    }

    /// Whether this is the first time that a subject has come up at a place in the running code.
    pub fn is_first_time(&self, at: Position, subject: &str) -> bool {
        let code = self.code.borrow().as_ref().map(|code| Arc::as_ptr(code).addr());
        self.advised.borrow_mut().insert((code, at, subject.to_owned()))
    }

    /// Whether the expression that is running was given this value, as its `row` for example.
    pub fn is_bound_in_page(&self, value: &Value) -> bool {
        let page = self.page.borrow();
        self.depth.open_rules() == 0 && page.as_ref().is_some_and(|(_, bound)| bound.holds(value))
    }

    /// Charges for large variables, and supplies the constants, which Rhai's functions can't see.
    #[inline]
    pub fn variable(
        &self,
        name: &str,
        place: usize,
        context: &EvalContext,
    ) -> Result<Option<Dynamic>, Diagnostic> {
        if self.meter.picks() && !lookup::is_hidden(name) {
            let how =
                self.code.borrow().as_ref().map_or(Use::Copy, |own| own.survey.use_of(name, place));
            meter::charge(name, how, context, self.depth.open_rules(), &self.budget)?;
        }
        if place > 0 || context.scope().contains(name) {
            return Ok(None);
        }
        let code = self.code.borrow();
        let Some((value, price)) = code.as_ref().and_then(|code| code.constants.get(name)) else {
            return Ok(None);
        };
        self.budget.spend(*price)?;
        Ok(Some(value.clone()))
    }

    /// Runs a rule on an input that may have a place in a file.
    pub fn run(&self, rule: &str, input: &Node) -> Result<Value, Diagnostic> {
        match self.library.rule(rule)? {
            Rule::Native(native) => self.call_native(native, rule, input),
            Rule::Script { .. } => to_json(&self.call(rule, &from_json(input.value))?),
        }
    }

    /// Runs a rule once, on this session's dice.
    pub fn call(&self, rule: &str, input: &Dynamic) -> Result<Dynamic, Diagnostic> {
        self.call_with_body(rule, None, input)
    }

    /// The same, with another body for the rule's function.
    pub fn call_with_body(
        &self,
        rule: &str,
        body: Option<&Body>,
        input: &Dynamic,
    ) -> Result<Dynamic, Diagnostic> {
        let (script, function) = match self.library.rule(rule)? {
            Rule::Script { script, function } => (script, function),
            Rule::Native(native) => {
                DataReads::note(|reads| reads.add_whole(input));
                let input = Document::from(to_json(input)?);
                return Ok(from_json(&self.call_native(native, rule, &input.root())?));
            }
        };
        self.budget.spend(STEPS_PER_CALL)?;
        let caller = self.code.replace(Some(script.code.clone()));

        let program =
            script.program(self.story.borrow().is_recorded(), self.library.is_recording());
        script.advice.iter().cloned().for_each(Advice::give);
        let result =
            self.depth.deeper_by(Nesting::RULE, || program.call(function, body, input.clone()));

        self.code.replace(caller);
        let result: Dynamic = result?.map_err(|error| {
            let problem = failure::in_rule(*error, rule, script, input, self.library.data());
            if problem.span.is_some() {
                return problem;
            }
            problem.at(script.span_of_function(function))
        })?;
        let result = result.flatten();
        ensure_plain(&result).map_err(|problem| problem.at(script.span_of_function(function)))?;
        Ok(result)
    }

    fn call_native(
        &self,
        native: &dyn NativeRules,
        rule: &str,
        input: &Node,
    ) -> Result<Value, Diagnostic> {
        // Reading an input and building a result as JSON takes about this long.
        self.budget.spend(25 * STEPS_PER_CALL)?;
        self.with_dice(|dice, story| native.run(rule, input, dice, story))
    }

    pub fn with_dice<T>(
        &self,
        roll: impl FnOnce(&mut dyn Dice, &mut Story) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let story = &mut self.story.borrow_mut();
        match &mut *self.reading.borrow_mut() {
            Reading::NoDice => roll(&mut NoDice, story),
            Reading::Given(given) => roll(given, story),
            Reading::Seeded(seeded) => roll(&mut **seeded, story),
            Reading::Enumerated(path) => roll(&mut path.as_dice(&self.budget), story),
        }
    }

    /// Refuses given dice that were never rolled.
    pub fn finish_dice(&self) -> Result<(), Diagnostic> {
        if let Reading::Given(given) = &*self.reading.borrow() { given.finish() } else { Ok(()) }
    }

    /// The path that is being enumerated, if that is how the dice are read.
    pub fn path(&self) -> Option<RefMut<'_, Enumerator>> {
        RefMut::filter_map(self.reading.borrow_mut(), |reading| match reading {
            Reading::Enumerated(path) => Some(&mut **path),
            _ => None,
        })
        .ok()
    }

    /// Accounts for `size` more things in the story, if one is being recorded.
    pub fn make_room(&self, size: u64) -> Result<(), Diagnostic> {
        if self.story.borrow().is_recorded() {
            self.told.update(|told| told + size);
        }
        if self.told.get() > MAX_TOLD {
            let message = format!("the rule was stopped after {MAX_TOLD} dice, cards and notes");
            return Err(Diagnostic::error(message).hint("look for a loop that never ends"));
        }
        Ok(())
    }

    pub fn resolve(&self, rule: &str, input: &Dynamic) -> Result<Dynamic, Diagnostic> {
        if self.is_playing() {
            return self.resolve_in_play(rule, input);
        }
        if self.path().is_some() {
            return self.branch(rule, input, false);
        }
        self.call_under_its_name(rule, input)
    }

    /// Runs another rule, whose steps are told under its name.
    pub fn call_under_its_name(&self, rule: &str, input: &Dynamic) -> Result<Dynamic, Diagnostic> {
        ensure_plain(input)?;
        self.budget.spend(meter::steps_for(meter::weigh(input)?))?;
        if !self.story.borrow().is_recorded() || self.tells_flat.get() {
            return self.call(rule, input);
        }
        let outer = self.story.replace(Story::recorded());
        let result = self.call(rule, input);
        let steps = self.story.replace(outer).into_steps();
        if !steps.is_empty() {
            self.story.borrow_mut().tell(|| Step::Rule { rule: rule.to_owned(), steps });
        }
        result
    }

    pub fn repeat(&self, rule: &str, state: Dynamic) -> Result<Dynamic, Diagnostic> {
        if self.is_playing() {
            return self.repeat_in_play(rule, state);
        }
        if self.path().is_some() {
            return self.branch(rule, &state, true);
        }
        self.each_round(rule, state, |_, _| Ok(()))
    }

    /// `see` is shown every state, the last included, and whether it is done.
    pub fn each_round(
        &self,
        rule: &str,
        mut state: Dynamic,
        mut see: impl FnMut(&Dynamic, bool) -> Result<(), Diagnostic>,
    ) -> Result<Dynamic, Diagnostic> {
        self.library.rule(rule)?;
        let mut rounds = 0;
        loop {
            let is_done = is_done(rule, &state)?;
            see(&state, is_done)?;
            if is_done {
                return Ok(state);
            }
            if rounds == MAX_ROUNDS {
                let message = format!("`{rule}` is not done after {MAX_ROUNDS} rounds of `repeat`");
                return Err(Diagnostic::error(message)
                    .hint("make sure that its result comes to have `done: true`"));
            }
            state = self.call_under_its_name(rule, &state)?;
            rounds += 1;
        }
    }
}

pub fn is_done(rule: &str, state: &Dynamic) -> Result<bool, Diagnostic> {
    let refuse = |found: String| {
        Diagnostic::error(format!("in the `repeat` of `{rule}`, {found}"))
            .hint("a state is a map, with `done: true` once the rounds are over")
    };
    DataReads::note(|reads| reads.add_name("done"));
    let map = state.read_lock::<Map>();
    let map = map.ok_or_else(|| refuse(format!("the state is {}", kind(state))))?;
    map.get("done").map_or(Ok(false), |done| {
        done.as_bool().map_err(|_| refuse(format!("`done` is {}", kind(done))))
    })
}

struct NoDice;

impl Dice for NoDice {
    fn roll(&mut self, label: &str, _sides: u32) -> Result<u32, Diagnostic> {
        Err(Diagnostic::error(format!("the rule rolls for `{label}`, but it was given no dice"))
            .hint("give it `dice` or a `seed`, in an `{example}` or with `--dice` or `--seed`"))
    }
}
