//! A packet's engine: its rules, and the built-in game that it asks for, if any.

use std::sync::{Arc, Mutex};

use rulepress_dice::{Dice, Story};
use rulepress_game::Declaration;
use rulepress_script::LiveGame;
use rulepress_source::diagnostic::{Diagnostic, Format, Source};
use rulepress_source::document::{Data, Node};
use rulepress_source::language::Language;
use serde_json::Value;

use crate::{BuiltInGames, GameInfo, LoadedGame, NativeRules, Reads, Registry, Strictness, Tool};

/// Cheap to clone, and safe to share between threads.
#[derive(Clone)]
pub struct Engine {
    rules: Registry,
    games: BuiltInGames,
    /// None if no game is chosen, or if its data has problems, which have been reported.
    loaded: Option<Arc<dyn LoadedGame>>,
    format: Format,
    language: Arc<Language>,
    is_in_browser: bool,
    /// The scripted game that a browser has opened.
    pub(crate) live_game: Arc<Mutex<Option<LiveGame>>>,
}

impl Engine {
    pub fn new(
        data: Data,
        scripts: &[(String, Arc<Source>)],
        games: BuiltInGames,
    ) -> (Self, Vec<Diagnostic>) {
        Self::load(data, scripts, games, Strictness::Published)
    }

    /// Each of the Tuner's edits makes a new engine, so its scripts, which a build has checked,
    /// are compiled only when they are run.
    pub(crate) fn in_browser(
        data: Data,
        scripts: &[(String, Arc<Source>)],
        games: BuiltInGames,
    ) -> (Self, Vec<Diagnostic>) {
        let (engine, problems) = Self::load(data, &[], games, Strictness::Tuned);
        (
            Self { rules: engine.rules.with_scripts(scripts), is_in_browser: true, ..engine },
            problems,
        )
    }

    fn load(
        data: Data,
        scripts: &[(String, Arc<Source>)],
        games: BuiltInGames,
        strictness: Strictness,
    ) -> (Self, Vec<Diagnostic>) {
        let (loaded, mut problems) = match games.chosen.map(|game| game.load(&data, strictness)) {
            Some(Ok(loaded)) => (Some(loaded), Vec::new()),
            Some(Err(problems)) => (None, problems),
            None => (None, Vec::new()),
        };
        let native = games.chosen.map(|game| match &loaded {
            Some(loaded) => loaded.clone() as Arc<dyn NativeRules>,
            None => Arc::new(FaultyRules(game.info())),
        });
        let (rules, found) = Registry::new(data, scripts, native);
        problems.extend(found);
        let (format, language, live_game) = (Format::One, Arc::default(), Arc::default());
        (Self { rules, games, loaded, format, language, is_in_browser: false, live_game }, problems)
    }

    /// For a packet of this format, which says whether advice is a failure.
    pub fn under(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// For a book in this language, which changes what is shown and never a result.
    pub fn in_language(self, language: Arc<Language>) -> Self {
        Self { language, ..self }
    }

    pub fn language(&self) -> &Arc<Language> {
        &self.language
    }

    /// For a packet that declares these games.
    pub fn with_games(self, games: &[Declaration]) -> Self {
        Self { rules: self.rules.with_games(games), ..self }
    }

    /// The same, for a study whose reads of the data are to be recorded.
    pub(crate) fn recording(&self) -> Self {
        Self { rules: self.rules.recording(), ..self.clone() }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Known at compile time in WebAssembly, which then leaves out what only a build needs.
    #[inline(always)]
    pub(crate) fn is_in_browser(&self) -> bool {
        cfg!(target_family = "wasm") || self.is_in_browser
    }

    pub fn games(&self) -> BuiltInGames {
        self.games
    }

    pub(crate) fn game_info(&self) -> Option<&'static GameInfo> {
        self.games.chosen.map(|game| game.info())
    }

    pub fn game(&self) -> Result<&dyn LoadedGame, Diagnostic> {
        Reads::note(|reads| reads.game = true);
        let why_not =
            || self.game_info().map_or_else(|| self.games.none_chosen(), GameInfo::faulty);
        self.loaded.as_deref().ok_or_else(why_not)
    }

    /// A built-in game's own tools, Play if there is any game, and the bench.
    pub fn tools(&self) -> Vec<Tool> {
        let play = Tool { name: "play", title: "Play", folder: "tools/play" };
        let bench = Tool { name: "bench", title: "Bench", folder: "tools/bench" };
        let own = self.game_info().into_iter().flat_map(|info| info.tools).copied();
        let has_game = self.game_info().is_some() || !self.library().games().is_empty();
        own.chain(has_game.then_some(play)).chain([bench]).collect()
    }

    /// The names of the data files that the game is made from.
    pub fn game_files(&self) -> &[&'static str] {
        self.game_info().map_or(&[], |info| info.files)
    }

    pub fn figure_names(&self) -> &[&'static str] {
        self.game_info().map_or(&[], |info| info.figures)
    }

    /// One of the game's figures as SVG, if it has one of that name.
    pub fn draw(&self, name: &str, input: &Node) -> Option<Result<String, Vec<Diagnostic>>> {
        let drawn = || self.game()?.draw(self.game_data(), name, input);
        self.figure_names().contains(&name).then(drawn)
    }
}

impl std::ops::Deref for Engine {
    type Target = Registry;

    fn deref(&self) -> &Registry {
        &self.rules
    }
}

/// Stands in for the game's rules, so that each page that uses one doesn't call it unknown.
struct FaultyRules(&'static GameInfo);

impl NativeRules for FaultyRules {
    fn names(&self) -> &[&'static str] {
        self.0.rules
    }

    fn run(&self, _: &str, _: &Node, _: &mut dyn Dice, _: &mut Story) -> Result<Value, Diagnostic> {
        Err(self.0.faulty())
    }
}
