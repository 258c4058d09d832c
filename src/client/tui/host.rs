//! Starting, opening and saving the game on the screen.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use strum::IntoEnumIterator;

use super::board_screen::BoardScreen;
use super::opened_file::OpenedFile;
use super::picker::{Row, Source};
use super::scene::{Scene, SceneContext};
use super::setup::GameSetup;
use super::snake::Snake;
use super::typing;
use crate::client::ask::Ask;
use crate::client::kept_games::KeptGame;
use crate::client::overview::{self, Overview};
use crate::client::{players, usual};
use crate::games::AnyConfig;
use crate::library::{Reached, SaveOptions};
use crate::model::{Colour, GameKind};
use crate::protocol::{Command, SetOption, paste};
use crate::records::{FormatName, NewGame, ReadOptions, RecordWarning};
use crate::session::{Event, ModeChoice, Problem, Target, Warning, with_session};

/// Of the variations that were cut short, names only the first: all would cover the board.
fn with_cuts_counted(warnings: Vec<Warning>) -> Vec<Warning> {
    let mut shown = Vec::new();
    let mut is_one_named = false;
    let mut unnamed = 0;
    for warning in warnings {
        match warning {
            Warning::Record(RecordWarning::MoreVariationsCut(count)) => unnamed += count,
            Warning::Record(RecordWarning::VariationCut(_)) if is_one_named => unnamed += 1,
            _ => {
                is_one_named |= matches!(warning, Warning::Record(RecordWarning::VariationCut(_)));
                shown.push(warning);
            }
        }
    }
    if unnamed > 0 {
        shown.push(Warning::Record(RecordWarning::MoreVariationsCut(unnamed)));
    }
    shown
}

/// The game on the screen.
pub struct Current {
    pub scene: Box<dyn Scene>,
    /// What `n` starts.
    setup: GameSetup,
    /// Whether it was started or resumed here, and not opened from a record.
    is_own: bool,
}

pub struct Host {
    pub context: SceneContext,
    pub current: Option<Current>,
    /// The person's last own game of each kind. Its opponent and level hold whatever they open.
    opposition: HashMap<GameKind, NewGame>,
    /// Whether the board was last turned to put the person's Black pieces at the bottom.
    is_turned_for_black: bool,
}

impl Host {
    pub fn new(context: SceneContext) -> Self {
        Self { context, current: None, opposition: HashMap::new(), is_turned_for_black: false }
    }

    pub fn game(&self) -> Option<&NewGame> {
        self.current.as_ref().map(|current| &current.scene.snapshot().game)
    }

    pub fn kind(&self) -> Option<GameKind> {
        self.game().map(NewGame::kind)
    }

    /// Whether the game on the screen is of this kind and has begun.
    pub fn is_playing(&self, game: GameKind) -> bool {
        self.kind() == Some(game)
            && self.current.as_ref().is_some_and(|current| current.scene.snapshot().has_begun())
    }

    /// Runs a command that puts another game on the board.
    fn replace(&mut self, command: Command) -> Result<Vec<Event>, Problem> {
        self.replace_by(|context| context.run(command))
    }

    /// Puts another game on the board, and says where an unfinished one went.
    fn replace_by(
        &mut self,
        put: impl FnOnce(&mut SceneContext) -> Result<Vec<Event>, Problem>,
    ) -> Result<Vec<Event>, Problem> {
        self.context.keep_game();
        let is_unfinished = self.current.as_ref().is_some_and(|current| {
            let snapshot = current.scene.snapshot();
            snapshot.has_begun() && !snapshot.is_over()
        });
        let is_kept = self.context.autosave.has_game();
        let events = put(&mut self.context)?;
        self.context.file = None;
        self.remember_opposition();
        if is_unfinished && is_kept {
            let key = typing::pressed('z', &self.context.link.engine().state()?.view);
            self.context.tell(self.context.words.earlier_game_kept(key));
        }
        Ok(events)
    }

    fn remember_opposition(&mut self) {
        if let Some(current) = self.current.as_ref().filter(|current| current.is_own) {
            let game = current.scene.snapshot().game;
            self.opposition.insert(game.kind(), game);
        }
    }

    pub fn start(&mut self, setup: GameSetup) -> Result<(), Problem> {
        // The opponent is seated afterwards, or `newgame` would think out its first move here.
        self.replace(Command::NewGame(NewGame { opponent: None, ..setup.settings }.into()))?;
        let state = self.context.link.engine().state()?;
        if let Some(second) = players::starting_colour(&state, !players::actor(&state)) {
            let opponent = if setup.is_opponent_chosen || !setup.settings.config.is_judged() {
                setup.settings.opponent_colour()
            } else {
                Some(second)
            };
            self.context.run(Command::Set(SetOption::Opponent(opponent)))?;
        }
        self.show(setup, true)?;
        if let Some(advice) = self.context.words.clock_advice(&setup.settings) {
            self.context.add(advice);
        }
        Ok(())
    }

    /// Another game under the same rules, against the opponent that the person last chose.
    pub fn start_again(&mut self) -> Result<(), Problem> {
        self.remember_opposition();
        let Some(current) = &self.current else { return Ok(()) };
        let mut setup = current.setup;
        if let Some(&NewGame { opponent, level, .. }) = self.opposition.get(&setup.settings.kind())
        {
            setup.settings = NewGame { opponent, level, ..setup.settings };
            setup.is_opponent_chosen = true;
        }
        self.start(setup)
    }

    pub fn load(
        &mut self,
        path: PathBuf,
        options: ReadOptions,
        is_piloted: bool,
    ) -> Result<(), Problem> {
        let events = self.read_file(path, options)?;
        if let Some(file) = &self.context.file
            && self.context.autosave.is_back_in_collection(&file.summary)
        {
            return self.show_with_changes(events);
        }
        self.show_record(events, false, is_piloted)
    }

    fn read_file(&mut self, path: PathBuf, options: ReadOptions) -> Result<Vec<Event>, Problem> {
        let events = self.replace(Command::Load(path.clone(), options.clone().into()))?;
        for event in &events {
            if let Event::Opened(summary) = event {
                self.context.file = Some(OpenedFile { path, options, summary: summary.clone() });
                break;
            }
        }
        // A native save says where it was left.
        let is_native =
            self.context.file.as_ref().is_some_and(|it| it.summary.format == FormatName::Native);
        if !is_native && self.context.link.engine().game()?.kind().has_two_sides() {
            self.context.run(Command::Mode(ModeChoice::Open))?;
        }
        Ok(events)
    }

    /// Shows the game that was just loaded, as the person last left it.
    fn show_with_changes(&mut self, events: Vec<Event>) -> Result<(), Problem> {
        let SceneContext { autosave, link, .. } = &mut self.context;
        let kind = link.engine().game()?.kind();
        if let Some(game) = autosave.unsaved_version(kind)
            && autosave.resume(game, &mut link.engine()).is_ok()
        {
            self.show_record(Vec::new(), false, false)?;
            self.context.add(self.context.words.unsaved_version());
            return Ok(());
        }
        self.show_record(events, false, false)
    }

    /// Takes the games of a file or a folder as the opening book.
    pub fn set_book(&mut self, path: &Path) -> Result<(), Problem> {
        let context = &mut self.context;
        for event in context.run(Command::Set(SetOption::Book(Some(path.display().to_string()))))? {
            if let Event::Warning(warning) = event {
                context.report(&*warning);
            }
        }
        match &mut self.current {
            Some(current) => current.scene.refresh(context),
            None => Ok(()),
        }
    }

    pub fn pick(&mut self, source: Source) -> Result<(), Problem> {
        match source {
            Source::Kept(game) => self.resume(game),
            Source::Reread(path, options) => {
                let events = self.read_file(path, options)?;
                self.show_record(events, false, false)
            }
            Source::File(path, options, reached) => {
                let events = self.read_file(path, options)?;
                match reached {
                    Some(reached) => self.show_found(events, reached),
                    None => self.show_with_changes(events),
                }
            }
        }
    }

    /// Shows the game that was just loaded, where `find` has found the position in it.
    fn show_found(&mut self, events: Vec<Event>, reached: Reached) -> Result<(), Problem> {
        self.context.run(Command::Goto(match reached.node {
            Some(node) => Target::Node(node.number() as usize),
            None => Target::Ply(reached.ply),
        }))?;
        let mut moves = self.context.link.engine().move_list(0)?.0.line;
        moves.truncate(reached.ply);
        self.show_with_changes(events)?;
        // A version with unsaved changes has its own cursor, and numbers its nodes otherwise.
        let context = &mut self.context;
        context.run(Command::Goto(Target::Start))?;
        let node = with_session!(context.link.engine().session()?, it => it.node_after(&moves));
        context.run(Command::Goto(Target::Node(node.number() as usize)))?;
        if reached.is_turned {
            context.add(context.words.found_turned());
        }
        self.show_record(Vec::new(), false, false)
    }

    pub fn resume(&mut self, game: KeptGame) -> Result<(), Problem> {
        let events =
            self.replace_by(|context| context.autosave.resume(game, &mut context.link.engine()))?;
        // A file's game in which the engine has no side was being studied.
        let is_own = self.context.autosave.origin().is_none()
            || self.context.link.engine().state()?.engine.is_some();
        self.show_record(events, is_own, false)
    }

    /// Puts a position or a record on the board.
    pub fn paste(&mut self, text: &str) -> Result<(), Problem> {
        let commands = match paste::position(text, self.game()) {
            Some(commands) => commands?,
            None => vec![Command::Import(text.into(), Box::default())],
        };
        self.set_up(commands)
    }

    /// Runs commands that replace the game with one to study.
    pub fn set_up(&mut self, commands: Vec<Command>) -> Result<(), Problem> {
        let mut events = Vec::new();
        for command in commands {
            events.extend(self.replace(command)?);
        }
        self.show_record(events, false, false)
    }

    /// Shows a game that was not started here, and tells what came of reading it.
    fn show_record(
        &mut self,
        events: Vec<Event>,
        is_own: bool,
        is_piloted: bool,
    ) -> Result<(), Problem> {
        let game = self.context.link.engine().game()?;
        if game.kind().has_two_sides() && game.opponent.is_none() && !is_own {
            // For when the engine is given a side.
            let level = self.opposition.get(&game.kind()).map_or(usual::LEVEL, |own| own.level);
            self.context.run(Command::Set(SetOption::Level(level)))?;
        }
        // A diagram's free rule is no rule for the next game.
        let config =
            if game.config.is_judged() { game.config } else { AnyConfig::usual(game.kind()) };
        let settings = NewGame { config, level: usual::LEVEL, seed: None, ..game };
        self.show(GameSetup { settings, is_opponent_chosen: false, is_piloted }, is_own)?;
        let mut warnings = Vec::new();
        for event in events {
            match event {
                Event::Opened(summary) => {
                    let words = self.context.words;
                    self.context.add(words.opened(&summary));
                    let size = overview::tree_size(&self.context.link.engine(), words);
                    if let Some(size) = size {
                        self.context.add(size);
                    }
                    if let Some(guesses) = words.guesses(&summary, game.config) {
                        self.context.add(words.key_changes_guess(guesses));
                    }
                }
                Event::Warning(warning) => warnings.push(*warning),
                _ => {}
            }
        }
        for warning in with_cuts_counted(warnings) {
            self.context.report(&warning);
        }
        Ok(())
    }

    fn show(&mut self, setup: GameSetup, is_own: bool) -> Result<(), Problem> {
        let context = &mut self.context;
        let scene: Box<dyn Scene> = match setup.settings.kind() {
            GameKind::Snake => Box::new(Snake::new(context, setup.is_piloted)?),
            GameKind::Gomoku | GameKind::Xiangqi => Box::new(BoardScreen::new(context, is_own)?),
        };
        let has_black = scene.snapshot().state.engine == Some(Colour::Red);
        if std::mem::replace(&mut self.is_turned_for_black, has_black) != has_black {
            context.appearance.is_flipped = has_black;
        }
        self.current = Some(Current { scene, setup, is_own });
        Ok(())
    }

    pub fn save(&mut self, path: &Path, options: SaveOptions) -> Result<(), Problem> {
        let context = &mut self.context;
        if let Some(current) = &self.current {
            // A diagram follows the board as it is turned and numbered.
            context.apply_appearance(current.setup.settings.kind())?;
        }
        let events = context.run(Command::Save(path.into(), options))?;
        context.tell(context.words.saved());
        for event in events {
            if let Event::Warning(warning) = event {
                context.add(context.words.warning(context.words.of(&*warning)));
            }
        }
        Ok(())
    }

    /// The games that were left, the latest first.
    pub fn earlier_games(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for game in self.context.autosave.others(GameKind::iter()) {
            let Overview { kind, players, occasion, ending } =
                Overview::of(&game, self.context.words);
            rows.push(Row { lead: kind, players, occasion, ending, source: Source::Kept(game) });
        }
        rows
    }
}
