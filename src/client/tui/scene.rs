//! What the client asks of a game's screen, and what it lends to one.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{KeyCode, MouseEvent};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::board::Appearance;
use super::canvas::{ALARM, Canvas, PLAIN};
use super::editor::Editor;
use super::form::Form;
use super::link::EngineLink;
use super::opened_file::OpenedFile;
use super::snapshot::Snapshot;
use crate::client::ask::Ask;
use crate::client::autosave::Autosave;
use crate::client::text::capital;
use crate::games::snake::Direction;
use crate::locale::{KeyList, Language, Locale, Phrases, Words};
use crate::model::{GameKind, Notation};
use crate::protocol::{Command, Engine, SetOption, paste};
use crate::records::NewGame;
use crate::session::{Event, ExternalEngines, Feature, Problem};

/// How often a search or a running clock is looked in on.
pub const GLANCE: Duration = Duration::from_millis(40);
/// How long a change that is one of many, such as a step or a letter, waits to be kept.
const AUTOSAVE_DELAY: Duration = Duration::from_secs(1);

/// What a scene cannot do by itself.
pub enum Request {
    Form(Form),
    Editor(Box<Editor>),
    ChooseBook,
    /// The games that reach the position.
    Find,
}

/// What outlasts a game.
pub struct SceneContext {
    pub link: EngineLink,
    external: ExternalEngines,
    pub autosave: Autosave,
    /// When changes that wait are to be kept.
    pub autosave_due: Option<Instant>,
    /// If the game was read from one.
    pub file: Option<OpenedFile>,
    pub words: Phrases,
    pub appearance: Appearance,
    /// Stands in place of the scene's status until the next key.
    pub notice: Option<(String, Style)>,
    pub request: Option<Request>,
    /// Text for the terminal's clipboard.
    pub copied: Option<String>,
}

impl SceneContext {
    pub fn new(
        external: &ExternalEngines,
        language: Language,
        data_folder: Option<PathBuf>,
    ) -> io::Result<Self> {
        let mut engine = Engine::with_external(external);
        engine.keep_scores();
        let mut context = Self {
            link: EngineLink::new(engine)?,
            external: external.clone(),
            autosave: Autosave::new(data_folder),
            autosave_due: None,
            file: None,
            words: Phrases::default(),
            appearance: Appearance::default(),
            notice: None,
            request: None,
            copied: None,
        };
        context.set_language(language);
        Ok(context)
    }

    /// Xiangqi's notation goes with the language, until it is changed.
    fn set_language(&mut self, language: Language) {
        self.words = Phrases(Locale { language, ..self.words.0 });
        self.appearance.xiangqi_notation = match language {
            Language::English => Notation::Plain,
            Language::Chinese => Notation::Chinese,
        };
    }

    pub fn change_language(&mut self) {
        self.set_language(match self.words.0.language {
            Language::English => Language::Chinese,
            Language::Chinese => Language::English,
        });
    }

    /// Has the engine write moves and comments, and draw diagrams, as the screen does.
    pub fn apply_appearance(&mut self, game: GameKind) -> Result<(), Problem> {
        let look = self.appearance;
        self.words.0.notation = look.notation(game);
        for option in [
            SetOption::Language(self.words.0.language),
            SetOption::Notation(look.notation(game)),
            SetOption::Flip(look.is_flipped),
            SetOption::Numbers(!look.hides_numbers),
        ] {
            self.link.engine().apply(&Command::Set(option))?;
        }
        Ok(())
    }

    /// Runs a command that may change the game.
    pub fn run(&mut self, command: Command) -> Result<Vec<Event>, Problem> {
        let mut engine = self.link.engine();
        self.autosave.before(&command, &engine);
        let mut events = Vec::new();
        engine.execute(&command, &mut |event| events.push(event))?;
        self.autosave.after(&command, &engine);
        self.autosave_due.get_or_insert(Instant::now() + AUTOSAVE_DELAY);
        Ok(events)
    }

    /// Puts the game in the data folder, if it has changed.
    pub fn keep_game(&mut self) {
        self.autosave_due = None;
        self.autosave.keep(&self.link.engine());
    }

    /// An engine with no game. If none can be had, the person is told.
    pub fn second_engine(&mut self) -> Option<EngineLink> {
        EngineLink::new(Engine::with_external(&self.external))
            .map_err(|error| self.warn(self.words.no_second_engine(error)))
            .ok()
    }

    /// An engine to study lines of this game with, which leaves the opponent's search alone.
    pub fn analyst(&mut self, game: &NewGame) -> Result<Option<EngineLink>, Problem> {
        if !game.config.is_judged() {
            return Err(Problem::Lacks(game.kind(), Feature::Engine));
        }
        let Some(mut link) = self.second_engine() else { return Ok(None) };
        link.engine().ask(Command::NewGame(paste::rules(game).into()))?;
        Ok(Some(link))
    }

    pub fn tell(&mut self, text: String) {
        self.notice = Some((text, PLAIN));
    }

    /// Tells one thing more.
    pub fn add(&mut self, text: String) {
        match &mut self.notice {
            Some((notice, _)) => *notice = format!("{notice} {text}"),
            None => self.tell(text),
        }
    }

    pub fn warn(&mut self, text: String) {
        self.notice = Some((text, ALARM));
    }

    pub fn refuse(&mut self, problem: &Problem) {
        let words = self.words;
        self.warn(words.decide_first(problem).unwrap_or_else(|| words.trouble(problem)));
    }

    /// Tells of a warning of the engine's, after any that the same command has given.
    pub fn report(&mut self, trouble: &impl Words) {
        let text = capital(&self.words.of(trouble));
        match self.notice.take() {
            Some((earlier, ALARM)) if earlier != text => self.warn(format!("{earlier} · {text}")),
            _ => self.warn(text),
        }
    }
}

/// How much a panel would take of a window that has more than the least.
#[derive(Clone, Copy)]
pub enum Room {
    Least,
    Wide,
    /// Wider still, and as tall as the window allows.
    Ample,
}

/// A board with a panel beside it.
pub trait Pane {
    /// The game, and what to say after its name.
    fn title(&self, words: Phrases) -> (GameKind, Vec<String>);
    /// Whether it shows the context's game, and so its file's.
    fn is_of_file(&self) -> bool {
        true
    }
    /// The largest size of the board that fits in `room`, or else its smallest.
    fn board_size(&self, room: Size) -> Size;
    fn room(&self) -> Room {
        Room::Least
    }
    /// `board` has a size that [`Self::board_size`] gave.
    fn draw(&mut self, canvas: &mut Canvas, board: Rect, panel: Rect, context: &SceneContext);
    fn status(&self, context: &SceneContext) -> (String, Style);
    /// The main keys, for the bottom row.
    fn keys(&self) -> Vec<KeyList>;
}

/// The engine's game.
pub trait Scene: Pane {
    fn snapshot(&self) -> &Snapshot;
    fn all_keys(&self) -> Vec<KeyList>;

    /// Reads the game again, after something else has changed it.
    fn refresh(&mut self, _context: &mut SceneContext) -> Result<(), Problem> {
        Ok(())
    }

    fn press(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<(), Problem>;
    fn play_typed(&mut self, _typed: &str, _context: &mut SceneContext) -> Result<(), Problem> {
        Ok(())
    }
    fn point(&mut self, _mouse: MouseEvent, _context: &mut SceneContext) -> Result<(), Problem> {
        Ok(())
    }

    /// Does what is due.
    fn tick(&mut self, context: &mut SceneContext) -> Result<(), Problem>;
    /// When something is next due, besides news of a search.
    fn alarm(&self) -> Option<Instant>;
    /// The game is out of sight.
    fn pause(&mut self) {}
}

/// The first of `sizes` that fits in `room`, or else the last.
pub fn best_fit(sizes: impl Iterator<Item = Size>, room: Size) -> Size {
    let sizes: Vec<Size> = sizes.collect();
    let fitting = sizes.iter().find(|size| size.width <= room.width && size.height <= room.height);
    fitting.or(sizes.last()).copied().unwrap_or_default()
}

/// Where an arrow or one of WASD points.
pub fn arrow(key: KeyCode) -> Option<Direction> {
    match key {
        KeyCode::Up | KeyCode::Char('w') => Some(Direction::Up),
        KeyCode::Down | KeyCode::Char('s') => Some(Direction::Down),
        KeyCode::Left | KeyCode::Char('a') => Some(Direction::Left),
        KeyCode::Right | KeyCode::Char('d') => Some(Direction::Right),
        _ => None,
    }
}
