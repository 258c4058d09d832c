//! The client as a whole: which screen is up, and starting, saving and opening games.

use std::path::{Path, PathBuf};
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyModifiers};

use super::args::Args;
use super::board::Appearance;
use super::canvas::Canvas;
use super::dialog::{Answer, Dialog, Purpose};
use super::error::PlayError;
use super::link::Link;
use super::menu::{Choice, Menu};
use super::order::{Order, USUAL_LEVEL};
use super::scene::{Scene, SceneContext};
use super::snake::Snake;
use super::stage;
use super::table::Table;
use crate::client::ask::Ask;
use crate::client::text::capital;
use crate::locale::Phrases;
use crate::model::{Colour, GameKind, Look, Settings};
use crate::protocol::{Command, Engine};
use crate::record::SaveOptions;
use crate::session::{self, Event, OptionName, Problem};

/// Where the last game of each kind is kept.
fn kept_path(game: GameKind) -> Option<PathBuf> {
    Some(session::data_folder()?.join(format!("last-{}.txt", game.name())))
}

enum Overlay {
    Keys,
    File(Dialog),
}

/// The game on the screen.
struct Current {
    scene: Box<dyn Scene>,
    /// What `n` starts.
    order: Order,
}

pub struct App {
    pub has_quit: bool,
    context: SceneContext,
    current: Option<Current>,
    menu: Menu,
    is_in_menu: bool,
    overlay: Option<Overlay>,
    /// Whether the last frame had room for what it was to show.
    has_room: bool,
    has_colour: bool,
}

impl App {
    pub fn new(args: &Args) -> Result<Self, PlayError> {
        let mut engine = Engine::new();
        engine.keep_scores();
        let context = SceneContext {
            words: Phrases(engine.locale()),
            link: Link::new(engine)?,
            appearance: Appearance { is_flipped: args.flip, ..Appearance::default() },
            notice: None,
        };
        let mut app = Self {
            has_quit: false,
            context,
            current: None,
            menu: Menu::new(),
            is_in_menu: true,
            overlay: None,
            has_room: true,
            has_colour: Look::is_colour_wanted(),
        };
        if let Some(path) = &args.open {
            app.load(path.into(), args.settings()?, args.auto)?;
        } else if let Some(game) = args.game()? {
            app.start(Order { game, settings: args.settings()?, is_piloted: args.auto })?;
        }
        if args.auto && app.kind().is_some_and(GameKind::has_two_sides) {
            return Err(PlayError::NoPilot);
        }
        Ok(app)
    }

    fn kind(&self) -> Option<GameKind> {
        self.current.as_ref().map(|current| current.order.game)
    }

    fn start(&mut self, order: Order) -> Result<(), Problem> {
        self.keep_game();
        let link = &mut self.context.link;
        let mut settings = order.settings.clone();
        if !order.game.has_two_sides() {
            link.ask(Command::NewGame(order.game, settings))?;
            return self.show(order);
        }
        if settings.text("level").is_none() {
            settings.set("level", USUAL_LEVEL);
        }
        // The opponent is seated afterwards, or `newgame` would think out its first move here.
        settings.set("opponent", "none");
        link.ask(Command::NewGame(order.game, settings))?;
        let second = order.game.colour(!link.state()?.view.turn()).map_or("none", Colour::name);
        link.ask(Command::set(
            OptionName::Opponent,
            order.settings.text("opponent").unwrap_or(second),
        ))?;
        self.show(order)
    }

    /// Another game like this one, with the opponent and level as they now are.
    fn start_again(&mut self) -> Result<(), Problem> {
        let Some(current) = &self.current else { return Ok(()) };
        let mut order = current.order.clone();
        for key in ["opponent", "level"] {
            if let Some(value) = current.scene.snapshot().game.setting(key) {
                order.settings.set(key, value);
            }
        }
        self.start(order)
    }

    fn load(&mut self, path: PathBuf, settings: Settings, is_piloted: bool) -> Result<(), Problem> {
        for event in self.context.link.ask(Command::Load(path, settings))? {
            if let Event::Opened(summary) = event {
                self.context.tell(self.context.words.opened(&summary));
            }
        }
        let game = self.context.link.game()?;
        let settings = game.settings.into_iter().filter(|(key, _)| *key != "seed").collect();
        self.show(Order { game: game.kind, settings, is_piloted })
    }

    fn save(&mut self, path: PathBuf) -> Result<(), Problem> {
        let events = self.context.link.ask(Command::Save(path, SaveOptions::default()))?;
        self.context.tell(self.context.words.saved());
        for event in events {
            if let Event::Warning(warning) = event {
                self.context.report(&*warning);
            }
        }
        Ok(())
    }

    /// Shows the engine's game.
    fn show(&mut self, order: Order) -> Result<(), Problem> {
        let scene: Box<dyn Scene> = match order.game {
            GameKind::Snake => Box::new(Snake::new(&mut self.context, order.is_piloted)?),
            GameKind::Gomoku | GameKind::Xiangqi => Box::new(Table::new(&mut self.context)?),
        };
        self.current = Some(Current { scene, order });
        self.is_in_menu = false;
        Ok(())
    }

    /// Keeps the game that is being left, so that no slip of a finger loses it.
    pub fn keep_game(&mut self) {
        let Some(path) = self.kind().filter(|&game| self.is_playing(game)).and_then(kept_path)
        else {
            return;
        };
        // Nobody asked for this copy, so its failure must not stand in the way of leaving.
        let _ = path.parent().map(std::fs::create_dir_all);
        let _ = self.context.link.ask(Command::Save(path, SaveOptions::default()));
    }

    /// Whether the game on the screen is of this kind and has begun.
    fn is_playing(&self, game: GameKind) -> bool {
        let has_begun = |current: &Current| current.scene.snapshot().has_begun();
        self.kind() == Some(game) && self.current.as_ref().is_some_and(has_begun)
    }

    fn choose(&mut self, choice: Option<Choice>) -> Result<(), Problem> {
        match choice {
            Some(Choice::Start(order)) => self.start(order)?,
            Some(Choice::Continue(game)) if !self.is_playing(game) => {
                let Some(path) = kept_path(game).filter(|path| path.exists()) else {
                    self.context.warn(self.context.words.no_last_game());
                    return Ok(());
                };
                self.keep_game();
                self.load(path, Settings::default(), false)?;
            }
            Some(_) => self.is_in_menu = self.current.is_none(),
            None => {}
        }
        Ok(())
    }

    fn answer(&mut self, mut dialog: Dialog, key: KeyEvent) {
        let done = match dialog.press(key, self.context.words) {
            Some(Answer::Cancel) => return,
            Some(Answer::Save(path)) => Some(self.save(path)),
            Some(Answer::Open(path, settings)) => {
                self.keep_game();
                Some(self.load(path, settings, false))
            }
            None => None,
        };
        match done {
            Some(Ok(())) => return,
            Some(Err(problem)) => dialog.trouble = Some(capital(&self.context.words.of(&problem))),
            None => {}
        }
        self.overlay = Some(Overlay::File(dialog));
    }

    fn ask_for_file(&mut self, purpose: Purpose) {
        let unused = |game: GameKind| {
            let mut names = (1..).map(|count| format!("{}-{count}.txt", game.name()));
            names.find(|name| !Path::new(name).exists())
        };
        let suggestion = self.kind().filter(|_| purpose == Purpose::Save).and_then(unused);
        self.overlay = Some(Overlay::File(Dialog::new(purpose, suggestion.unwrap_or_default())));
    }

    fn press(&mut self, key: KeyEvent) -> Result<(), Problem> {
        use KeyCode::{Char, Enter};
        let code = match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (Char('c' | 'd'), true) => {
                self.has_quit = true;
                return Ok(());
            }
            (Char('s'), true) => Char('v'),
            (Char('j'), true) => Enter,
            (Char(letter), true) if letter != 'o' => KeyCode::Null,
            (Char(letter), _) => Char(letter.to_ascii_lowercase()),
            (code, _) => code,
        };
        self.context.notice = None;
        // Enter after a crash is the quickest way to the next try.
        let is_retry = self.kind() == Some(GameKind::Snake)
            && self.current.as_ref().is_some_and(|current| current.scene.snapshot().is_over());
        match (self.overlay.take(), code) {
            (Some(Overlay::File(dialog)), _) if self.has_room => self.answer(dialog, key),
            (_, Char('q')) => self.has_quit = true,
            (Some(Overlay::Keys), _) => {}
            (None, Char('m')) if !self.is_in_menu => {
                self.menu.show(self.kind());
                self.is_in_menu = true;
            }
            (overlay, _) if !self.has_room => self.overlay = overlay,
            (_, Char('o')) => self.ask_for_file(Purpose::Open),
            _ if self.is_in_menu => {
                let choice = self.menu.press(code);
                self.choose(choice)?;
            }
            (_, Char('v')) => self.ask_for_file(Purpose::Save),
            (_, Char('?') | KeyCode::F(1)) => self.overlay = Some(Overlay::Keys),
            (_, Char('n')) => self.start_again()?,
            (_, Enter) if is_retry => self.start_again()?,
            _ => self.with_scene(|scene, context| scene.press(code, context))?,
        }
        Ok(())
    }

    fn is_in_sight(&self) -> bool {
        self.has_room && !self.is_in_menu && self.overlay.is_none()
    }

    fn with_scene(
        &mut self,
        act: impl FnOnce(&mut dyn Scene, &mut SceneContext) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let is_in_sight = self.is_in_sight();
        match &mut self.current {
            Some(current) if is_in_sight => act(current.scene.as_mut(), &mut self.context),
            _ => Ok(()),
        }
    }

    pub fn handle(&mut self, input: &Input) {
        let handled = match (input.as_key_press_event(), input.as_mouse_event()) {
            (Some(key), _) => self.press(key),
            (_, Some(mouse)) if self.is_in_menu && self.has_room && self.overlay.is_none() => {
                let choice = self.menu.point(mouse);
                self.choose(choice)
            }
            (_, Some(mouse)) => self.with_scene(|scene, context| scene.point(mouse, context)),
            _ => Ok(()),
        };
        if let Err(problem) = handled {
            self.context.report(&problem);
        }
    }

    pub fn tick(&mut self) {
        if let Err(problem) = self.with_scene(|scene, context| scene.tick(context)) {
            self.context.report(&problem);
        }
    }

    pub fn alarm(&self) -> Option<Instant> {
        self.current.as_ref()?.scene.alarm(&self.context).filter(|_| self.is_in_sight())
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let canvas = &mut Canvas { buffer, has_colour: self.has_colour, words: self.context.words };
        let game = self.menu.game();
        let can_continue = self.is_in_menu
            && (self.is_playing(game) || kept_path(game).is_some_and(|path| path.exists()));
        self.has_room = match &mut self.current {
            Some(current) if !self.is_in_menu => {
                stage::draw_game(canvas, current.scene.as_mut(), &self.context)
            }
            _ => stage::draw_menu(canvas, &mut self.menu, can_continue, &self.context),
        };
        match (self.overlay.as_ref().filter(|_| self.has_room), &self.current) {
            (Some(Overlay::File(dialog)), _) => dialog.draw(canvas),
            (Some(Overlay::Keys), Some(current)) => {
                stage::draw_keys(canvas, current.scene.as_ref())
            }
            _ => {}
        }
        if !self.is_in_sight()
            && let Some(current) = &mut self.current
        {
            current.scene.pause();
        }
    }
}
