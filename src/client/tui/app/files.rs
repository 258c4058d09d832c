//! The dialogs and lists by which games are opened, found and saved.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use ratatui::crossterm::event::KeyEvent;

use super::{App, Overlay};
use crate::client::ask::Ask;
use crate::client::tui::collection::Collection;
use crate::client::tui::dialog::{self, Dialog, Purpose};
use crate::client::tui::picker::{self, Picker, Source};
use crate::library::Query;
use crate::model::{ErrorCode, GameKind, Pairs};
use crate::protocol::{Command, paste};
use crate::records::{Format, ReadOptions};
use crate::session::Problem;

/// Of the games that reach a position, a list holds so many.
const MAX_FOUND: usize = 5000;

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
    pub(super) fn open(
        &mut self,
        path: PathBuf,
        settings: Pairs,
        is_piloted: bool,
    ) -> Result<(), Problem> {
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

    pub(super) fn show_collection(&mut self) {
        match self.collection {
            Some(_) => self.overlay = Some(Overlay::Collection),
            None => self.host.context.add(self.host.context.words.no_collection(self.key('o'))),
        }
    }

    /// Takes a position, a record, or the path of a file that was dropped on the window.
    pub(super) fn paste(&mut self, text: &str) -> Result<(), Problem> {
        let path = Path::new(text.trim().trim_matches(['\'', '"']));
        if path.is_file() {
            return self.open(path.into(), Pairs::default(), false);
        }
        self.host.paste(text)?;
        self.is_in_menu = false;
        Ok(())
    }

    pub(super) fn ask_for_file(&mut self, purpose: Purpose) {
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

    pub(super) fn list_earlier_games(&mut self) {
        let rows = self.host.earlier_games();
        let context = &mut self.host.context;
        if rows.is_empty() {
            context.warn(context.words.no_last_game());
        } else {
            self.overlay = Some(Overlay::List(Picker::new(context.words.earlier_title(), rows)));
        }
    }

    /// Lists the book's games that reach the position.
    pub(super) fn find(&mut self) -> Result<(), Problem> {
        let context = &mut self.host.context;
        if context.link.engine().options().book.is_none() {
            self.ask_for_file(Purpose::Find);
            return Ok(());
        }
        let query =
            Query { is_by_material: false, filter: Default::default(), skip: 0, count: MAX_FOUND };
        let events = context.link.engine().ask(Command::Find(query.clone().into()))?;
        match Collection::found(events, context.words) {
            Some(found) => {
                self.collection = Some(found);
                self.show_collection();
            }
            None => context.tell(context.words.games_found(0, &query)),
        }
        Ok(())
    }

    pub(super) fn list_readings(&mut self) {
        let words = self.host.context.words;
        match (&self.host.context.file, self.host.kind()) {
            (Some(file), Some(game)) => {
                let picker = Picker::new(words.readings_title(), file.other_readings(game, words));
                self.overlay = Some(Overlay::List(picker));
            }
            _ => self.host.context.tell(words.not_from_file()),
        }
    }

    pub(super) fn press_in_dialog(&mut self, mut dialog: Dialog, key: KeyEvent) {
        let words = self.host.context.words;
        let done = match dialog.press(key, words) {
            None => return self.overlay = Some(Overlay::File(dialog)),
            Some(dialog::Answer::Cancel) => Ok(()),
            Some(dialog::Answer::Save(path, options)) => self.host.save(&path, options),
            Some(dialog::Answer::Read(path, settings)) => match dialog.purpose {
                Purpose::Book => self.host.set_book(&path),
                Purpose::Find => self.host.set_book(&path).and_then(|()| self.find()),
                Purpose::Puzzles => self.begin_puzzles(&path, settings),
                // A terminal that does not mark what is pasted can still take a line of it here.
                _ if !path.exists() && paste::is_game(dialog.typed()) => self.paste(dialog.typed()),
                _ => self.open(path, settings, false),
            },
        };
        let Err(problem) = done else { return };
        dialog.offers_choice = problem.code() == ErrorCode::Exists;
        dialog.trouble = Some(if dialog.offers_choice {
            words.file_is_collection()
        } else {
            words.trouble(&problem)
        });
        self.overlay = Some(Overlay::File(dialog));
    }

    /// The list that is on the screen.
    pub(super) fn picker(&mut self) -> Option<&mut Picker> {
        match &mut self.overlay {
            Some(Overlay::List(picker)) => Some(picker),
            Some(Overlay::Collection) => Some(&mut self.collection.as_mut()?.picker),
            _ => None,
        }
    }

    pub(super) fn use_picker(&mut self, act: impl FnOnce(&mut Picker) -> Option<picker::Answer>) {
        match self.picker().and_then(act) {
            Some(picker::Answer::Cancel) => self.overlay = None,
            Some(picker::Answer::Chosen(source)) => match self.pick(source) {
                Ok(()) => {
                    self.overlay = None;
                    self.is_in_menu = false;
                }
                Err(problem) => {
                    let trouble = self.host.context.words.trouble(&problem);
                    if let Some(picker) = self.picker() {
                        picker.trouble = Some(trouble);
                    }
                }
            },
            None => {}
        }
    }
}
