//! The client as a whole: which screen is up, and where each key, click and paste goes.

#[cfg(test)]
mod law;

use std::path::{Path, PathBuf};
use std::time::Instant;

use encoding_rs::Encoding;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseEvent};

use super::args::Args;
use super::canvas::{BOLD, Canvas};
use super::collection::Collection;
use super::dialog::{self, Dialog, Purpose};
use super::editor::{self, Editor};
use super::error::PlayError;
use super::form::Form;
use super::host::Host;
use super::menu::{Choice, Menu};
use super::picker::{self, Picker, Source};
use super::puzzles::Puzzles;
use super::scene::{GLANCE, Request, Scene, SceneContext};
use super::setup::GameSetup;
use super::stage;
use super::typing::{Typed, Typing};
use crate::client::ask::Ask;
use crate::client::paste;
use crate::games::View;
use crate::library::Query;
use crate::locale::{Language, Phrases};
use crate::model::{DisplayOptions, ErrorCode, GameKind, Pairs};
use crate::protocol::Command;
use crate::records::Format;
use crate::records::ReadOptions;
use crate::session::{ClockAction, ExternalEngines, Problem};

/// Of the games that reach a position, a list holds so many.
const MAX_FOUND: usize = 5000;

enum Overlay {
    Keys,
    File(Dialog),
    Form(Form),
    /// The earlier games, or the ways to read a file.
    List(Picker),
    Collection,
    Editor(Box<Editor>),
    /// With whether the clocks were stopped for them.
    Puzzles(Box<Puzzles>, bool),
}

pub struct App {
    pub has_quit: bool,
    /// Text for the terminal's clipboard.
    pub copied: Option<String>,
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

/// What a key stands for, outside text that is being typed.
fn plain_key(key: KeyEvent) -> KeyCode {
    use KeyCode::{Char, Enter, Null};
    match (key.code, key.modifiers == KeyModifiers::CONTROL) {
        (Char('s'), true) => Char('v'),
        (Char('j'), true) => Enter,
        (Char(letter), true) if letter != 'o' => Null,
        (Char(letter), _) => Char(letter.to_ascii_lowercase()),
        (code, _) => code,
    }
}

/// The game's own file, if that is in a format that can be written, or else a free name after it.
fn name_to_save(game: GameKind, own_file: Option<&Path>) -> String {
    if let Some(path) = own_file
        && let Ok(format) = Format::of_file(path)
        && !format.is_page()
        && (format != Format::Native || path.extension().is_some_and(|it| it == "txt"))
    {
        return path.to_string_lossy().into_owned();
    }
    let stem = own_file.and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
    let numbered =
        (1..).map(|count| format!("{}-{count}.txt", stem.as_deref().unwrap_or(game.name())));
    let mut names = stem.iter().map(|stem| format!("{stem}.txt")).chain(numbered);
    names.find(|name| !Path::new(name).exists()).unwrap_or_default()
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
            copied: None,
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
        if let Some(Overlay::Form(form)) = self.overlay.take() {
            // What the engine refuses now, it would have refused at Enter.
            let _ = self.write(form.commands());
        }
        let context = &mut self.host.context;
        context.autosave.leave(&mut context.link);
        match context.autosave.take_failure() {
            Some(failure) => Err(PlayError::NotKept(failure)),
            None => Ok(()),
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

    fn shows_menu(&self) -> bool {
        self.is_in_menu || self.host.current.is_none()
    }

    fn open(&mut self, path: PathBuf, settings: Pairs, is_piloted: bool) -> Result<(), Problem> {
        let names_no_game = settings == Pairs::default()
            || settings
                .text("encoding")
                .is_some_and(|name| settings == Pairs::from_iter([("encoding", name)]));
        let options = ReadOptions::read(settings)?;
        if names_no_game && Collection::is_at(&path) {
            self.list_collection(path, options.encoding);
            self.show_collection();
            return Ok(());
        }
        self.host.load(path, options, is_piloted)?;
        self.is_in_menu = false;
        Ok(())
    }

    fn list_collection(&mut self, path: PathBuf, encoding: Option<&'static Encoding>) {
        let lister = self.host.context.second_engine();
        self.collection = lister.map(|lister| Collection::new(path, encoding, lister));
    }

    fn pick(&mut self, source: Source) -> Result<(), Problem> {
        self.host.pick(source.clone())?;
        // The encoding that suits one game of a file suits the others.
        if let Source::Reread(path, options) = source
            && self.collection.as_ref().is_some_and(|collection| collection.path == path)
        {
            self.list_collection(path, options.encoding);
        }
        Ok(())
    }

    fn show_collection(&mut self) {
        match self.collection {
            Some(_) => self.overlay = Some(Overlay::Collection),
            None => self.host.context.add(self.host.context.words.no_collection()),
        }
    }

    /// Takes a position, a record, or the path of a file that was dropped on the window.
    fn paste(&mut self, text: &str) -> Result<(), Problem> {
        let path = Path::new(text.trim().trim_matches(['\'', '"']));
        if path.is_file() {
            return self.open(path.into(), Pairs::default(), false);
        }
        self.host.paste(text)?;
        self.is_in_menu = false;
        Ok(())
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

    fn ask_for_file(&mut self, purpose: Purpose) {
        let own_file = self.host.context.autosave.origin().map(|origin| origin.path().to_owned());
        let suggestion = match self.host.kind() {
            Some(game) if purpose == Purpose::Save => name_to_save(game, own_file.as_deref()),
            _ if purpose == Purpose::Find => {
                let listed = self.collection.as_ref().map(|collection| &collection.path);
                listed.map(|path| path.to_string_lossy().into_owned()).unwrap_or_default()
            }
            _ => String::new(),
        };
        let mut dialog = Dialog::new(purpose, suggestion);
        dialog.own_file = own_file;
        self.overlay = Some(Overlay::File(dialog));
    }

    fn list_earlier_games(&mut self) {
        let rows = self.host.earlier_games();
        let context = &mut self.host.context;
        if rows.is_empty() {
            context.warn(context.words.no_last_game());
        } else {
            self.overlay = Some(Overlay::List(Picker::new(context.words.earlier_title(), rows)));
        }
    }

    /// Lists the book's games that reach the position.
    fn find(&mut self) -> Result<(), Problem> {
        let context = &mut self.host.context;
        if context.link.with_engine(|engine| engine.options().book.is_none()) {
            self.ask_for_file(Purpose::Find);
            return Ok(());
        }
        let query =
            Query { is_by_material: false, filter: Default::default(), skip: 0, count: MAX_FOUND };
        let events = context.link.ask(Command::Find(query.clone().into()))?;
        match Collection::found(events, context.words) {
            Some(found) => {
                self.collection = Some(found);
                self.show_collection();
            }
            None => context.tell(context.words.games_found(0, &query)),
        }
        Ok(())
    }

    fn begin_puzzles(&mut self, path: &Path, settings: Pairs) -> Result<(), Problem> {
        let context = &mut self.host.context;
        let Some(puzzles) = Puzzles::open(path, ReadOptions::read(settings)?, context)? else {
            context.add(context.words.no_puzzles());
            return Ok(());
        };
        // This also ends the opponent's search, which begins again afterwards.
        let has_running_clocks = context.link.state().is_ok_and(|state| state.running.is_some());
        if has_running_clocks {
            self.write(vec![Command::Clocks(ClockAction::Stop)])?;
        }
        self.overlay = Some(Overlay::Puzzles(puzzles.into(), has_running_clocks));
        Ok(())
    }

    fn press_in_puzzles(&mut self, key: KeyCode) -> Result<(), Problem> {
        let context = &mut self.host.context;
        let Some(Overlay::Puzzles(puzzles, had_running_clocks)) = &mut self.overlay else {
            return Ok(());
        };
        self.has_quit = key == KeyCode::Char('q');
        if puzzles.press(key, context)? {
            return Ok(());
        }
        context.add(puzzles.summary(context.words));
        let restarts_clocks = *had_running_clocks;
        self.overlay = None;
        if restarts_clocks {
            self.write(vec![Command::Clocks(ClockAction::Start)])?;
        }
        Ok(())
    }

    fn list_readings(&mut self) {
        let words = self.host.context.words;
        match (&self.host.context.file, self.host.kind()) {
            (Some(file), Some(game)) => {
                let picker = Picker::new(words.readings_title(), file.other_readings(game, words));
                self.overlay = Some(Overlay::List(picker));
            }
            _ => self.host.context.tell(words.not_from_file()),
        }
    }

    fn trouble(&self, problem: &Problem) -> Option<String> {
        Some(self.host.context.words.trouble(problem))
    }

    fn press_in_dialog(&mut self, mut dialog: Dialog, key: KeyEvent) {
        let done = match dialog.press(key, self.host.context.words) {
            Some(dialog::Answer::Cancel) => return,
            Some(dialog::Answer::Book(path)) if dialog.purpose == Purpose::Find => {
                Some(self.host.set_book(&path).and_then(|()| self.find()))
            }
            Some(dialog::Answer::Puzzles(path, settings)) => {
                Some(self.begin_puzzles(&path, settings))
            }
            Some(dialog::Answer::Book(path)) => Some(self.host.set_book(&path)),
            Some(dialog::Answer::Save(path, options)) => Some(self.host.save(&path, options)),
            // A terminal that does not mark what is pasted can still take a line of it here.
            Some(dialog::Answer::Open(path, _))
                if !path.exists() && paste::is_game(dialog.typed()) =>
            {
                Some(self.paste(dialog.typed()))
            }
            Some(dialog::Answer::Open(path, settings)) => Some(self.open(path, settings, false)),
            None => None,
        };
        match done {
            Some(Ok(())) => return,
            Some(Err(problem)) if problem.code() == ErrorCode::Exists => {
                dialog.offers_choice = true;
                dialog.trouble = Some(self.host.context.words.file_is_collection());
            }
            Some(Err(problem)) => dialog.trouble = self.trouble(&problem),
            None => {}
        }
        self.overlay = Some(Overlay::File(dialog));
    }

    /// The list that is on the screen.
    fn picker(&mut self) -> Option<&mut Picker> {
        match &mut self.overlay {
            Some(Overlay::List(picker)) => Some(picker),
            Some(Overlay::Collection) => Some(&mut self.collection.as_mut()?.picker),
            _ => None,
        }
    }

    fn use_picker(&mut self, act: impl FnOnce(&mut Picker) -> Option<picker::Answer>) {
        match self.picker().and_then(act) {
            Some(picker::Answer::Cancel) => self.overlay = None,
            Some(picker::Answer::Chosen(source)) => match self.pick(source) {
                Ok(()) => {
                    self.overlay = None;
                    self.is_in_menu = false;
                }
                Err(problem) => {
                    let trouble = self.trouble(&problem);
                    if let Some(picker) = self.picker() {
                        picker.trouble = trouble;
                    }
                }
            },
            None => {}
        }
    }

    fn press_in_overlay(&mut self, overlay: Overlay, key: KeyEvent) -> Result<(), Problem> {
        match overlay {
            Overlay::Keys => self.has_quit = plain_key(key) == KeyCode::Char('q'),
            Overlay::File(dialog) => self.press_in_dialog(dialog, key),
            Overlay::List(_) | Overlay::Collection => {
                self.overlay = Some(overlay);
                self.use_picker(|picker| picker.press(key));
            }
            Overlay::Puzzles(..) => {
                self.overlay = Some(overlay);
                self.press_in_puzzles(plain_key(key))?;
            }
            Overlay::Form(mut form) => match form.press(key) {
                None => self.go_on_with(form)?,
                Some(commands) => self.write(commands)?,
            },
            Overlay::Editor(mut editor) => {
                match editor.press(plain_key(key), &mut self.host.context) {
                    None => self.overlay = Some(Overlay::Editor(editor)),
                    Some(editor::Answer::Cancel) => {}
                    Some(editor::Answer::Done(command)) => self.host.set_up(vec![command])?,
                }
            }
        }
        Ok(())
    }

    /// The board that a typed move would be made on.
    fn board_in_sight(&self) -> Option<&View> {
        let view = match &self.overlay {
            Some(Overlay::Puzzles(puzzles, _)) => puzzles.view(),
            None if !self.is_in_menu => &self.host.current.as_ref()?.scene.snapshot().state.view,
            _ => return None,
        };
        Some(view).filter(|view| self.has_room && view.kind().has_two_sides())
    }

    /// Lets a letter that has waited in vain for a rank act as a key.
    fn release_letter(&mut self) {
        if let Some(key) = self.typing.release() {
            let pressed = self.press(key);
            self.follow_up(pressed);
        }
    }

    /// Takes a key as part of a move, or else as itself.
    fn take_key(&mut self, key: KeyEvent) -> Result<(), Problem> {
        if !self.typing.is_rank(key, self.board_in_sight()) {
            self.release_letter();
        }
        if self.has_quit {
            return Ok(());
        }
        self.host.context.notice = None;
        let mut typing = std::mem::take(&mut self.typing);
        let typed = typing.press(key, self.board_in_sight());
        self.typing = typing;
        match (typed, &mut self.overlay) {
            (Typed::Nothing, _) => Ok(()),
            (Typed::Key, _) => self.press(key),
            (Typed::Move(text), Some(Overlay::Puzzles(puzzles, _))) => puzzles.play_typed(&text),
            (Typed::Move(text), _) => {
                self.with_scene(|scene, context| scene.play_typed(&text, context))
            }
        }
    }

    fn press(&mut self, key: KeyEvent) -> Result<(), Problem> {
        use KeyCode::{Char, Enter, F};
        if key.modifiers == KeyModifiers::CONTROL && matches!(key.code, Char('c' | 'd')) {
            self.has_quit = true;
            return Ok(());
        }
        if let Some(overlay) = self.overlay.take_if(|_| self.has_room) {
            return self.press_in_overlay(overlay, key);
        }
        // Enter after a crash is the quickest way to the next try.
        let is_retry = self.host.kind() == Some(GameKind::Snake)
            && self.host.current.as_ref().is_some_and(|current| current.scene.snapshot().is_over());
        match plain_key(key) {
            Char('q') => self.has_quit = true,
            Char('m') if !self.shows_menu() && self.overlay.is_none() => {
                self.menu.show(self.host.kind());
                self.is_in_menu = true;
            }
            _ if !self.has_room => {}
            Char('o') => self.ask_for_file(Purpose::Open),
            Char('/') => self.show_collection(),
            Char('z') => self.list_earlier_games(),
            Char('%') => self.ask_for_file(Purpose::Puzzles),
            code if self.shows_menu() => {
                let choice = self.menu.press(code);
                self.choose(choice)?;
            }
            Char('@') => self.list_readings(),
            Char('v') => self.ask_for_file(Purpose::Save),
            Char('?') | F(1) => self.overlay = Some(Overlay::Keys),
            Char('n') => self.host.start_again()?,
            Enter if is_retry => self.host.start_again()?,
            code => self.with_scene(|scene, context| scene.press(code, context))?,
        }
        Ok(())
    }

    fn point(&mut self, mouse: MouseEvent) -> Result<(), Problem> {
        let shows_menu = self.shows_menu();
        match &mut self.overlay {
            Some(Overlay::Editor(editor)) => editor.point(mouse),
            Some(Overlay::Puzzles(puzzles, _)) => puzzles.point(mouse, &mut self.host.context),
            Some(_) => self.use_picker(|picker| picker.point(mouse)),
            None if shows_menu => {
                let choice = self.menu.point(mouse);
                self.choose(choice)?;
            }
            None => self.with_scene(|scene, context| scene.point(mouse, context))?,
        }
        Ok(())
    }

    fn take_paste(&mut self, text: &str) -> Result<(), Problem> {
        // Terminals send a line's end as the Enter key does.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.host.context.notice = None;
        if self.typing.paste(&text) {
            return Ok(());
        }
        if let Some(picker) = self.picker() {
            picker.paste(&text);
            return Ok(());
        }
        if let Some(Overlay::Form(mut form)) =
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Form(_)))
        {
            form.paste(&text);
            return self.go_on_with(form);
        }
        match &mut self.overlay {
            Some(Overlay::File(dialog)) if !text.trim().contains('\n') => dialog.paste(text.trim()),
            Some(Overlay::File(dialog)) if dialog.purpose != Purpose::Open => {}
            Some(Overlay::Editor(editor)) => editor.paste(&text, self.host.context.words),
            Some(Overlay::Puzzles(puzzles, _)) => puzzles.play_typed(text.trim())?,
            _ => {
                self.overlay = None;
                self.paste(&text)?;
            }
        }
        Ok(())
    }

    /// Does what a scene has asked for.
    fn grant(&mut self) -> Result<(), Problem> {
        let context = &mut self.host.context;
        let (Some(request), Some(current)) = (context.request.take(), &self.host.current) else {
            return Ok(());
        };
        let snapshot = current.scene.snapshot();
        match request {
            Request::Copy(text) => self.copied = Some(text),
            Request::EditComment(text) => self.overlay = Some(Overlay::Form(Form::comment(&text))),
            Request::EditLabel(point, text) => {
                self.overlay = Some(Overlay::Form(Form::Label { point, field: text.into() }))
            }
            Request::Find => self.find()?,
            Request::ChooseBook => self.ask_for_file(Purpose::Book),
            Request::EditTags => {
                self.overlay =
                    Some(Overlay::Form(Form::tags(snapshot.game.kind(), &context.link.tags()?)));
            }
            Request::EditPosition => {
                self.overlay = Some(Overlay::Editor(Editor::new(snapshot)?.into()))
            }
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

    pub fn handle(&mut self, input: &Input) {
        let is_pointed = matches!(input, Input::Mouse(mouse) if mouse.kind.is_down());
        if is_pointed || input.is_paste() {
            self.release_letter();
        }
        if is_pointed {
            self.typing = Typing::Idle;
            self.host.context.notice = None;
        }
        let handled = match input {
            Input::Key(key) if !key.is_release() => self.take_key(*key),
            Input::Mouse(mouse) if self.has_room => self.point(*mouse),
            Input::Paste(text) if self.has_room => self.take_paste(text),
            _ => Ok(()),
        };
        self.follow_up(handled);
    }

    fn follow_up(&mut self, handled: Result<(), Problem>) {
        if let Err(problem) = handled.and_then(|()| self.grant()) {
            self.host.context.refuse(&problem);
        }
    }

    /// The engine goes on with its move, as its clock does, behind a menu or a dialog. Behind
    /// puzzles, both wait.
    pub fn tick(&mut self) {
        if self.typing.due().is_some_and(|due| due <= Instant::now()) {
            self.release_letter();
        }
        if let Some(collection) = &mut self.collection {
            collection.listen(self.host.context.words);
        }
        let is_hidden = !self.has_room || self.is_in_menu || self.overlay.is_some();
        let ticked = match &mut self.overlay {
            Some(Overlay::Puzzles(puzzles, _)) => puzzles.tick(self.host.context.words),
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
        if self.autosave_due().is_some_and(|due| due <= Instant::now()) {
            self.host.context.keep_game();
        }
        let context = &mut self.host.context;
        if let Some(failure) = context.autosave.take_failure() {
            context.warn(failure.sentence(context.words));
        }
    }

    /// To keep the game would end a search, so it waits for that.
    fn autosave_due(&self) -> Option<Instant> {
        self.host.context.autosave_due.filter(|_| !self.host.context.link.is_thinking())
    }

    pub fn alarm(&self) -> Option<Instant> {
        if self.collection.as_ref().is_some_and(Collection::is_listing) {
            return Some(Instant::now() + GLANCE);
        }
        let of_scene = match (&self.overlay, &self.host.current) {
            (Some(Overlay::Puzzles(puzzles, _)), _) if puzzles.is_thinking() => {
                Some(Instant::now() + GLANCE)
            }
            (Some(Overlay::Puzzles(..)), _) | (_, None) => None,
            (_, Some(current)) => current.scene.alarm(&self.host.context),
        };
        [of_scene, self.autosave_due(), self.typing.due()].into_iter().flatten().min()
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let game = self.menu.game();
        let can_continue = self.shows_menu()
            && (self.host.is_playing(game) || self.host.context.autosave.has_any(game));
        let Host { current, context, .. } = &mut self.host;
        let canvas = &mut Canvas { buffer, has_colour: self.has_colour, words: context.words };
        if let Some(typed) = self.typing.shown() {
            context.notice = Some((context.words.typing_move(typed), BOLD));
        }
        self.has_room = match (&mut self.overlay, current.as_mut()) {
            (Some(Overlay::Editor(editor)), _) => {
                // News of the game behind it would hide what is wrong with the position.
                context.notice = None;
                stage::draw_game(canvas, editor.as_mut(), context)
            }
            (Some(Overlay::Puzzles(puzzles, _)), _) => {
                stage::draw_game(canvas, puzzles.as_mut(), context)
            }
            (_, Some(current)) if !self.is_in_menu => {
                stage::draw_game(canvas, current.scene.as_mut(), context)
            }
            _ => stage::draw_menu(canvas, &mut self.menu, can_continue, context),
        };
        match (self.overlay.as_mut().filter(|_| self.has_room), current) {
            (Some(Overlay::File(dialog)), _) => dialog.draw(canvas),
            (Some(Overlay::Form(form)), _) => form.draw(canvas),
            (Some(Overlay::List(picker)), _) => picker.draw(canvas),
            (Some(Overlay::Collection), _) => {
                if let Some(collection) = &mut self.collection {
                    collection.picker.draw(canvas);
                }
            }
            (Some(Overlay::Keys), Some(current)) => {
                stage::draw_keys(canvas, &current.scene.all_keys())
            }
            _ => {}
        }
    }
}
