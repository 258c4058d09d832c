//! The client as a whole: which screen is up, and what goes on behind it.

mod draw;
mod files;
mod input;
#[cfg(test)]
mod law;

use std::path::{Path, PathBuf};
use std::time::Instant;

use ratatui::crossterm::event::KeyCode;

use super::args::Args;
use super::collection::Collection;
use super::dialog::{Dialog, Purpose};
use super::editor::Editor;
use super::error::PlayError;
use super::form::Form;
use super::host::Host;
use super::menu::{Choice, Menu};
use super::picker::Picker;
use super::puzzles::Puzzles;
use super::scene::{GLANCE, Request, Scene, SceneContext};
use super::setup::GameSetup;
use super::typing::{self, Typing};
use crate::client::autosave::AtRisk;
use crate::locale::{Language, Phrases};
use crate::model::{DisplayOptions, GameKind, Pairs};
use crate::protocol::Command;
use crate::records::ReadOptions;
use crate::session::{ExternalEngines, Problem};

enum Overlay {
    Keys,
    File(Dialog),
    Form(Form),
    /// The earlier games, or the ways to read a file.
    List(Picker),
    Collection,
    Editor(Box<Editor>),
    Puzzles(Box<Puzzles>),
}

pub struct App {
    pub has_quit: bool,
    /// Whether the last key was to quit, and was answered with what that would lose.
    is_asked_to_stay: bool,
    host: Host,
    menu: Menu,
    is_in_menu: bool,
    overlay: Option<Overlay>,
    typing: Typing,
    /// The last that was opened, with its search as it was left.
    collection: Option<Collection>,
    /// Whether the last frame had room for what it was to show.
    has_room: bool,
    has_colour: bool,
}

impl App {
    pub fn new(
        args: &Args,
        external: &ExternalEngines,
        language: Language,
        data_folder: Option<PathBuf>,
    ) -> Result<Self, PlayError> {
        let mut context = SceneContext::new(external, language, data_folder)?;
        context.appearance.is_flipped = args.flip;
        let mut app = Self {
            has_quit: false,
            is_asked_to_stay: false,
            host: Host::new(context),
            menu: Menu::new(),
            is_in_menu: false,
            overlay: None,
            typing: Typing::Idle,
            collection: None,
            has_room: true,
            has_colour: DisplayOptions::is_colour_wanted(),
        };
        if let Some(path) = &args.open {
            app.open(path.into(), args.settings()?, args.auto)?;
        } else if let Some(game) = args.game()? {
            app.host.start(
                GameSetup::read(game, &args.settings()?, args.auto).map_err(Problem::from)?,
            )?;
        }
        if args.auto && app.host.kind().is_some_and(GameKind::has_two_sides) {
            return Err(PlayError::NoPilot);
        }
        Ok(app)
    }

    /// Keeps the game, with what was being typed into it.
    pub fn close(&mut self) -> Result<(), PlayError> {
        self.close_overlay();
        let context = &mut self.host.context;
        context.autosave.leave(&context.link.engine());
        match context.autosave.cause_of_risk(context.words) {
            Some(cause) => Err(PlayError::GameLost(cause)),
            None => Ok(()),
        }
    }

    fn close_overlay(&mut self) {
        match self.overlay.take() {
            // What the engine refuses now, it would have refused at Enter.
            Some(Overlay::Form(form)) => drop(self.write(form.commands())),
            Some(Overlay::Puzzles(puzzles)) => puzzles.end(&mut self.host.context),
            _ => {}
        }
    }

    /// Turns down a first wish to quit, if that would lose a game.
    fn reconsider_quitting(&mut self) -> Result<(), Problem> {
        self.close_overlay();
        self.host.context.keep_game();
        if self.is_asked_to_stay || self.host.context.autosave.at_risk().is_none() {
            return Ok(());
        }
        // The folder may take it by now.
        let Err(PlayError::GameLost(cause)) = self.close() else { return Ok(()) };
        self.has_quit = false;
        self.is_asked_to_stay = true;
        self.is_in_menu = false;
        let [save, list, quit] = ['v', 'z', 'q'].map(|key| self.key(key));
        let context = &mut self.host.context;
        let words = context.words;
        // The question says it too.
        context.autosave.take_failure(words);
        context.warn(match context.autosave.at_risk() {
            Some(AtRisk::Earlier) => words.confirm_losing_earlier(cause, list, quit),
            _ => words.confirm_losing(cause, save, quit),
        });
        self.with_scene(|scene, context| scene.refresh(context))
    }

    /// A key as it is to be pressed now.
    fn key(&self, key: char) -> String {
        match self.board_in_sight() {
            Some(board) => typing::pressed(key, board),
            None => key.to_string(),
        }
    }

    /// Runs a form's commands.
    fn write(&mut self, commands: Vec<Command>) -> Result<(), Problem> {
        self.with_scene(|scene, context| {
            let written =
                commands.into_iter().try_for_each(|command| context.run(command).map(drop));
            scene.refresh(context).and(written)
        })
    }

    /// Shows a form that has been typed in. A comment goes into the game as it is typed.
    fn go_on_with(&mut self, form: Form) -> Result<(), Problem> {
        let commands =
            if matches!(form, Form::Comment { .. }) { form.commands() } else { Vec::new() };
        self.overlay = Some(Overlay::Form(form));
        for command in commands {
            self.host.context.run(command)?;
        }
        Ok(())
    }

    pub fn words(&self) -> Phrases {
        self.host.context.words
    }

    pub fn take_copied(&mut self) -> Option<String> {
        self.host.context.copied.take()
    }

    fn shows_menu(&self) -> bool {
        self.is_in_menu || self.host.current.is_none()
    }

    fn choose(&mut self, choice: Option<Choice>) -> Result<(), Problem> {
        let context = &mut self.host.context;
        match choice {
            None => return Ok(()),
            Some(Choice::Language) => {
                context.change_language();
                return self.with_scene(|scene, context| scene.refresh(context));
            }
            Some(Choice::Start(game, pairs)) => {
                self.host.start(GameSetup::read(game, &pairs, false)?)?
            }
            Some(Choice::Continue(game)) => {
                let last = context.autosave.others([game]).into_iter().next();
                match last {
                    _ if self.host.is_playing(game) => {}
                    Some(last) => self.host.resume(last)?,
                    None => {
                        let words = self.host.context.words;
                        self.host.context.warn(words.no_last_game_of(words.of(&game)));
                        return Ok(());
                    }
                }
            }
            Some(Choice::Back) => {}
        }
        self.is_in_menu = false;
        Ok(())
    }

    fn begin_puzzles(&mut self, path: &Path, settings: Pairs) -> Result<(), Problem> {
        let context = &mut self.host.context;
        match Puzzles::open(path, ReadOptions::read(settings)?, context)? {
            Some(puzzles) => self.overlay = Some(Overlay::Puzzles(puzzles.into())),
            None => context.add(context.words.no_puzzles()),
        }
        Ok(())
    }

    fn press_in_puzzles(&mut self, mut puzzles: Box<Puzzles>, key: KeyCode) -> Result<(), Problem> {
        self.has_quit = key == KeyCode::Char('q');
        let goes_on = puzzles.press(key, &mut self.host.context);
        if goes_on == Ok(false) {
            puzzles.end(&mut self.host.context);
            return self.with_scene(|scene, context| scene.refresh(context));
        }
        self.overlay = Some(Overlay::Puzzles(puzzles));
        goes_on.map(drop)
    }

    /// Does what a scene has asked for.
    fn grant(&mut self) -> Result<(), Problem> {
        match self.host.context.request.take() {
            Some(Request::Form(form)) => self.overlay = Some(Overlay::Form(form)),
            Some(Request::Editor(editor)) => self.overlay = Some(Overlay::Editor(editor)),
            Some(Request::ChooseBook) => self.ask_for_file(Purpose::Book),
            Some(Request::Find) => self.find()?,
            None => {}
        }
        Ok(())
    }

    fn with_scene(
        &mut self,
        act: impl FnOnce(&mut dyn Scene, &mut SceneContext) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let Host { current: Some(current), context, .. } = &mut self.host else { return Ok(()) };
        act(current.scene.as_mut(), context)
    }

    /// The engine goes on with its move, as its clock does, behind a menu or a dialog. Behind
    /// puzzles, both wait.
    pub fn tick(&mut self) {
        if let Some(collection) = &mut self.collection {
            collection.listen(self.host.context.words);
        }
        let is_hidden = !self.has_room || self.is_in_menu || self.overlay.is_some();
        let ticked = match &mut self.overlay {
            Some(Overlay::Puzzles(puzzles)) => puzzles.tick(&mut self.host.context),
            _ => self.with_scene(|scene, context| {
                if is_hidden {
                    scene.pause();
                }
                scene.tick(context)
            }),
        };
        if let Err(problem) = ticked {
            self.host.context.refuse(&problem);
        }
        let context = &mut self.host.context;
        // To keep the game would end a search, so it waits for that.
        if context.autosave_due.is_some_and(|due| due <= Instant::now())
            && !context.link.is_thinking()
        {
            context.keep_game();
        }
        if let Some(failure) = context.autosave.take_failure(context.words) {
            context.warn(failure);
        }
    }

    pub fn alarm(&self) -> Option<Instant> {
        let context = &self.host.context;
        if context.link.is_thinking()
            || self.collection.as_ref().is_some_and(Collection::is_listing)
        {
            return Some(Instant::now() + GLANCE);
        }
        let of_scene = match (&self.overlay, &self.host.current) {
            (Some(Overlay::Puzzles(_)), _) | (_, None) => None,
            (_, Some(current)) => current.scene.alarm(),
        };
        [of_scene, context.autosave_due].into_iter().flatten().min()
    }
}
