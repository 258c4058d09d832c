//! The client as a whole: which screen is up, and starting, saving and opening games.

use std::path::PathBuf;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::canvas::Canvas;
use super::dialog::{Answer, Dialog, Purpose};
use super::link::Link;
use super::menu::{Choice, Menu};
use super::scene::{Desk, Scene};
use super::snake::Snake;
use super::table::{Kind, Table};
use super::{Args, PlayError, gomoku, stage, xiangqi};
use crate::client::prompt::phrases::{self, text};
use crate::game::{Error, ErrorCode};
use crate::protocol::words;
use crate::scores;

/// The level unless one is asked for: the engine's own default is its full strength.
pub const USUAL_LEVEL: &str = "5";
const TABLES: [&Kind; 2] = [&gomoku::KIND, &xiangqi::KIND];

/// A game to start.
#[derive(Clone, Default)]
pub struct Order {
    pub game: String,
    pub settings: Vec<(String, String)>,
    pub is_piloted: bool,
}

/// Reads `key=value`, `key = value` and `key value`, as `newgame` does.
fn pairs<'a>(words: impl IntoIterator<Item = &'a String>) -> Vec<(String, String)> {
    let text: String =
        words.into_iter().map(|word| words::narrow(word).to_lowercase() + " ").collect();
    let words: Vec<&str> = text.split([' ', '=']).filter(|word| !word.is_empty()).collect();
    words
        .chunks(2)
        .map(|pair| (pair[0].into(), pair.get(1).copied().unwrap_or_default().into()))
        .collect()
}

fn write_pairs(pairs: &[(String, String)]) -> String {
    pairs
        .iter()
        .map(|(key, value)| format!(" {}={}", words::quote(key), words::quote(value)))
        .collect()
}

/// Where the last game of each kind is kept.
fn shelf(game: &str) -> Option<PathBuf> {
    Some(scores::data_folder()?.join(format!("last-{game}.txt")))
}

enum Overlay {
    Keys,
    File(Dialog),
}

pub struct App {
    pub has_quit: bool,
    desk: Desk,
    scene: Option<Box<dyn Scene>>,
    /// What `n` starts.
    order: Order,
    menu: Menu,
    is_in_menu: bool,
    overlay: Option<Overlay>,
    /// Whether the last frame had room for what it was to show.
    has_room: bool,
    has_colour: bool,
}

impl App {
    pub fn new(args: &Args) -> Result<Self, PlayError> {
        let mut app = Self {
            has_quit: false,
            desk: Desk::new(Link::new()?, args.flip),
            scene: None,
            order: Order::default(),
            menu: Menu::new(),
            is_in_menu: true,
            overlay: None,
            has_room: true,
            has_colour: phrases::wants_colour(),
        };
        let game = args.game.as_deref().or(args.auto.then_some("snake"));
        match (&args.open, game) {
            (Some(path), _) => {
                let given =
                    args.game.iter().filter(|word| word.contains('=')).chain(&args.settings);
                let line = format!("load {}{}", words::quote(path), write_pairs(&pairs(given)));
                app.load(&line, args.auto)?;
            }
            (None, Some(game)) => {
                let settings = pairs(&args.settings);
                app.start(Order { game: game.to_lowercase(), settings, is_piloted: args.auto })?;
            }
            (None, None) => {}
        }
        if args.auto && TABLES.iter().any(|kind| kind.name == app.order.game) {
            return Err(PlayError::NoPilot);
        }
        Ok(app)
    }

    fn start(&mut self, order: Order) -> Result<(), Error> {
        self.shelve();
        let kind = TABLES.iter().find(|kind| kind.name == order.game);
        let mut settings = order.settings.clone();
        // The opponent is seated afterwards, or `newgame` would think out its first move here.
        let opponent = kind.and(settings.iter().position(|pair| pair.0 == "opponent"));
        let opponent = opponent.map(|at| settings.remove(at).1);
        if kind.is_some() && settings.iter().all(|pair| pair.0 != "level") {
            settings.push(("level".into(), USUAL_LEVEL.into()));
        }
        let link = &mut self.desk.link;
        link.run(&format!("newgame {}{}", words::quote(&order.game), write_pairs(&settings)))?;
        if let Some(kind) = kind {
            let turn = text(&link.ask("state")?, "turn");
            let second = kind.sides[usize::from(kind.sides[0] == turn)];
            link.run(&format!(
                "set opponent {}",
                words::quote(opponent.as_deref().unwrap_or(second))
            ))?;
        }
        self.seat(order)
    }

    /// Another game like this one, with the opponent and level as they now are.
    fn start_again(&mut self) -> Result<(), Error> {
        let (game, mut order) = (self.desk.link.ask("settings")?, self.order.clone());
        for key in ["opponent", "level"] {
            order.settings.retain(|pair| pair.0 != key);
            order.settings.extend(game.get(key).map(|value| (key.into(), value)));
        }
        self.start(order)
    }

    fn load(&mut self, line: &str, is_piloted: bool) -> Result<(), Error> {
        let replies = self.desk.link.run(line)?;
        let game = self.desk.link.ask("settings")?;
        let mut settings = pairs(&phrases::settings(&game));
        settings.retain(|pair| pair.0 != "seed");
        let record = replies.iter().find(|reply| reply.keyword() == "record");
        record.into_iter().for_each(|record| self.desk.tell(phrases::record(record)));
        self.seat(Order { game: text(&game, "name"), settings, is_piloted })
    }

    /// Shows the engine's game.
    fn seat(&mut self, order: Order) -> Result<(), Error> {
        self.scene = Some(match TABLES.iter().find(|kind| kind.name == order.game) {
            Some(kind) => Box::new(Table::new(kind, &mut self.desk)?),
            None => Box::new(Snake::new(&mut self.desk, order.is_piloted)?),
        });
        (self.order, self.is_in_menu) = (order, false);
        Ok(())
    }

    /// Keeps the game that is being left, so that no slip of a finger loses it.
    pub fn shelve(&mut self) {
        let state =
            self.scene.as_ref().map(|scene| scene.state()).filter(|state| state.moves() > 0);
        if let Some(path) = state.and_then(|state| shelf(&state.name())) {
            // Nobody asked for this copy, so its failure must not stand in the way of leaving.
            let _ = path.parent().map(std::fs::create_dir_all);
            let _ = self.desk.link.run(&format!("save {}", words::quote(&path.to_string_lossy())));
        }
    }

    /// Whether the game on the table is of this kind and has begun.
    fn is_playing(&self, game: &str) -> bool {
        self.order.game == game
            && self.scene.as_ref().is_some_and(|scene| scene.state().moves() > 0)
    }

    fn choose(&mut self, choice: Option<Choice>) -> Result<(), Error> {
        match choice {
            Some(Choice::Start(order)) => self.start(order)?,
            Some(Choice::Continue(game)) if !self.is_playing(game) => {
                let none =
                    || Error::new(ErrorCode::NoHistory, "there is no last game to go back to.");
                let path = shelf(game).filter(|path| path.exists()).ok_or_else(none)?;
                self.shelve();
                self.load(&format!("load {}", words::quote(&path.to_string_lossy())), false)?;
            }
            Some(_) => self.is_in_menu = self.scene.is_none(),
            None => {}
        }
        Ok(())
    }

    fn answer(&mut self, mut dialog: Dialog, key: KeyEvent) {
        let done = match (dialog.press(key), dialog.purpose) {
            (Some(Answer::Cancel), _) => return,
            (Some(Answer::Run(line)), Purpose::Save) => {
                Some(self.desk.link.run(&line).map(|_| self.desk.tell("Saved.")))
            }
            (Some(Answer::Run(line)), Purpose::Open) => {
                self.shelve();
                Some(self.load(&line, false))
            }
            (None, _) => None,
        };
        match done {
            Some(Ok(())) => return,
            Some(Err(error)) => dialog.trouble = Some(phrases::capital(&error.to_string())),
            None => {}
        }
        self.overlay = Some(Overlay::File(dialog));
    }

    fn ask_for_file(&mut self, purpose: Purpose) {
        let name = |count| format!("{}-{count}.txt", self.order.game);
        let unused = (1..).map(name).find(|name| !std::path::Path::new(name).exists());
        let suggestion = unused.filter(|_| purpose == Purpose::Save).unwrap_or_default();
        self.overlay = Some(Overlay::File(Dialog::new(purpose, suggestion)));
    }

    fn press(&mut self, key: KeyEvent) -> Result<(), Error> {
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
        self.desk.notice = None;
        // Enter after a crash is the quickest way to the next try.
        let is_retry = self.scene.as_ref().is_some_and(|scene| scene.state().is_over())
            && self.order.game == "snake";
        match (self.overlay.take(), code) {
            (Some(Overlay::File(dialog)), _) if self.has_room => self.answer(dialog, key),
            (_, Char('q')) => self.has_quit = true,
            (Some(Overlay::Keys), _) => {}
            (None, Char('m')) if !self.is_in_menu => {
                self.menu.show(&self.order.game);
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
            _ => self.with_scene(|scene, desk| scene.press(code, desk))?,
        }
        Ok(())
    }

    fn is_in_sight(&self) -> bool {
        self.has_room && !self.is_in_menu && self.overlay.is_none()
    }

    fn with_scene(
        &mut self,
        act: impl FnOnce(&mut dyn Scene, &mut Desk) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let is_in_sight = self.is_in_sight();
        let scene = self.scene.as_mut().filter(|_| is_in_sight);
        scene.map_or(Ok(()), |scene| act(scene.as_mut(), &mut self.desk))
    }

    pub fn handle(&mut self, event: &Event) {
        let handled = match (event.as_key_press_event(), event.as_mouse_event()) {
            (Some(key), _) => self.press(key),
            (_, Some(mouse)) if self.is_in_menu && self.has_room && self.overlay.is_none() => {
                let choice = self.menu.point(mouse);
                self.choose(choice)
            }
            (_, Some(mouse)) => self.with_scene(|scene, desk| scene.point(mouse, desk)),
            _ => Ok(()),
        };
        handled.unwrap_or_else(|error| self.desk.warn(&error.to_string()));
    }

    pub fn tick(&mut self) {
        let ticked = self.with_scene(|scene, desk| scene.tick(desk));
        ticked.unwrap_or_else(|error| self.desk.warn(&error.to_string()));
    }

    pub fn alarm(&self) -> Option<Instant> {
        self.scene.as_ref()?.alarm(&self.desk).filter(|_| self.is_in_sight())
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let canvas = &mut Canvas { buffer, has_colour: self.has_colour };
        let game = self.menu.game();
        let can_continue = self.is_in_menu
            && (self.is_playing(game) || shelf(game).is_some_and(|path| path.exists()));
        self.has_room = match &mut self.scene {
            Some(scene) if !self.is_in_menu => stage::draw_game(canvas, scene.as_mut(), &self.desk),
            _ => stage::draw_menu(canvas, &mut self.menu, can_continue, &self.desk),
        };
        match (self.overlay.as_ref().filter(|_| self.has_room), &self.scene) {
            (Some(Overlay::File(dialog)), _) => dialog.draw(canvas),
            (Some(Overlay::Keys), Some(scene)) => stage::draw_keys(canvas, scene.as_ref()),
            _ => {}
        }
        if !self.is_in_sight() {
            self.scene.iter_mut().for_each(|scene| scene.pause());
        }
    }
}
