//! What an engine holds, and the commands that reach beyond one game.

use std::path::Path;

use super::about::About;
use super::options::{Options, SetOption};
use crate::library::{
    Archive, Book, FileError, FileWarning, Filter, Library, Origin, SaveOptions, Selection,
    read_book,
};
use crate::model::words::Word;
use crate::records::{self, Format, Loaded, NewGame, ReadOptions};
use crate::search::{Signals, TranspositionTable};
use crate::session::{
    AnalystKind, AnySession, Context, Event, OptionName, Problem, ScoreFile, ScoreStore, Sessions,
    Sink, Warning, with_session,
};

pub struct Host {
    pub sessions: Sessions,
    pub options: Options,
    pub table: TranspositionTable,
    pub signals: Signals,
    archive: Archive,
    pub scores: Box<dyn ScoreStore>,
    /// Set where a person plays, so that Snake games count.
    pub counts_scores: bool,
}

impl Default for Host {
    fn default() -> Self {
        let options = Options::default();
        Self {
            sessions: Sessions::default(),
            table: TranspositionTable::new(options.hash_mib),
            options,
            signals: Signals::default(),
            archive: Archive::default(),
            scores: Box::new(ScoreFile::of_user()),
            counts_scores: false,
        }
    }
}

type Done = Result<(), Problem>;

impl Host {
    pub fn about(&self) -> About<'_> {
        About {
            options: &self.options,
            game: self.sessions.current().ok().map(AnySession::settings),
        }
    }

    /// The current game, and what it borrows for one command.
    #[inline]
    pub fn lend<'a>(
        &'a mut self,
        sink: &'a mut dyn Sink,
    ) -> Result<(&'a mut AnySession, Context<'a>), Problem> {
        let context = Context {
            notation: self.options.look.notation,
            threads: self.options.threads,
            multipv: self.options.multipv,
            book: self.options.book.as_ref().map(|(_, book)| book),
            external: match self.options.analyst {
                AnalystKind::Builtin => None,
                AnalystKind::External => Some(&self.options.external),
            },
            table: &mut self.table,
            signals: &self.signals,
            sink,
        };
        Ok((self.sessions.current_mut()?, context))
    }

    pub fn set(&mut self, option: &SetOption, sink: &mut dyn Sink) -> Done {
        let options = &mut self.options;
        match *option {
            SetOption::Threads(count) => {
                options.threads = options.allowed(OptionName::Threads, count)?
            }
            SetOption::Hash(mib) => {
                options.hash_mib = options.allowed(OptionName::Hash, mib)?;
                self.table.resize(mib);
            }
            SetOption::MultiPv(count) => {
                options.multipv = options.allowed(OptionName::MultiPv, count)?
            }
            SetOption::Show(is_on) => options.show = is_on,
            SetOption::Style(style) => options.look.style = style,
            SetOption::Color(is_on) => options.look.color = is_on,
            SetOption::Flip(is_on) => options.look.flip = is_on,
            SetOption::Notation(notation) => options.look.notation = notation,
            SetOption::Numbers(is_on) => options.look.numbers = is_on,
            SetOption::Observe(is_on) => options.observe = is_on,
            SetOption::Language(language) => options.language = language,
            SetOption::Opponent(colour) => self.sessions.current_mut()?.set_opponent(colour)?,
            SetOption::Level(level) => self.sessions.current_mut()?.set_level(level)?,
            SetOption::Pilot(pilot) => self.sessions.current_mut()?.set_pilot(pilot)?,
            SetOption::Analyst(AnalystKind::External) if options.external.is_empty() => {
                return Err(Problem::NoExternalEngine);
            }
            SetOption::Analyst(kind) => options.analyst = kind,
            SetOption::Book(None) => options.book = None,
            SetOption::Book(Some(ref path)) => {
                sink.thinking();
                self.take_book(path, read_book(path.as_ref(), &self.signals)?, sink)
            }
        }
        Ok(())
    }

    pub fn take_book(
        &mut self,
        name: &str,
        (book, warning): (Book, Option<FileWarning>),
        sink: &mut dyn Sink,
    ) {
        self.options.book = Some((name.to_owned(), book));
        warn(warning.map(Warning::File), sink);
    }

    pub fn turn_to(&mut self, name: &Word, sink: &mut dyn Sink) -> Done {
        self.sessions.turn_to(name)?;
        self.show_board(sink);
        Ok(())
    }

    pub fn new_game(&mut self, settings: &NewGame, sink: &mut dyn Sink) -> Done {
        let earlier = self.start(AnySession::start(settings)?, sink);
        let (any, mut context) = self.lend(sink)?;
        let answered = with_session!(any, session => session.answer(&mut context));
        if answered.is_err() {
            self.sessions.replace(earlier);
        }
        answered
    }

    /// Returns the game that it replaces.
    fn start(&mut self, session: AnySession, sink: &mut dyn Sink) -> Option<AnySession> {
        sink.send(Event::Game(session.settings()));
        // What earlier games left in the table would keep a seeded game from repeating.
        self.table.clear();
        self.sessions.replace(Some(session))
    }

    pub fn load(&mut self, path: &Path, options: &ReadOptions, sink: &mut dyn Sink) -> Done {
        let (loaded, origin) = self.archive.load(path, options)?;
        self.open(loaded, origin, sink);
        Ok(())
    }

    pub fn open(&mut self, loaded: Loaded, origin: Option<Origin>, sink: &mut dyn Sink) {
        let Loaded { record, play, summary, warnings } = loaded;
        let any = AnySession::opened(record, play, origin);
        let over = with_session!(&any, session => session.over());
        self.start(any, sink);
        sink.send(Event::Opened(summary));
        warn(warnings.into_iter().map(Warning::Record), sink);
        if let Some(over) = over {
            sink.send(Event::Over(over));
        }
    }

    pub fn save(&mut self, path: &Path, mut options: SaveOptions, sink: &mut dyn Sink) -> Done {
        let any = self.sessions.current_mut()?;
        let format = options.format.map_or_else(|| Format::of_file(path), Ok)?;
        if let Format::Svg(_) | Format::Page(..) = format {
            options.format = Some(format.in_edition(self.options.edition()));
        }
        let origin = with_session!(&*any, session => session.origin.as_ref());
        let (saved, title) = self.archive.save(any.saved(), path, options, origin)?;
        // Otherwise the game stays tied to the file that it came from.
        if format.is_copy_of_game() {
            with_session!(any, session => session.origin = saved.origin);
        }
        if let Some(title) = title {
            with_session!(any, session => session.set_tag("Title", &title, sink))?;
        }
        warn(saved.warnings.into_iter().map(Warning::File), sink);
        Ok(())
    }

    pub fn export(&self, format: Format, sink: &mut dyn Sink) -> Done {
        let game = self.sessions.current()?.saved();
        let exported = records::export(game, format.in_edition(self.options.edition()))?;
        sink.send(Event::Export(exported.text));
        warn(exported.warnings.into_iter().map(Warning::Record), sink);
        Ok(())
    }

    pub fn list(&mut self, path: &Path, selection: &Selection, sink: &mut dyn Sink) -> Done {
        sink.thinking();
        for entry in self.archive.list(path, selection, &self.signals)? {
            sink.send(Event::Entry(entry.into()));
        }
        if self.signals.is_stopped() {
            return Err(FileError::Stopped.into());
        }
        Ok(())
    }

    pub fn merge(&mut self, games: Library, filter: &Filter, sink: &mut dyn Sink) -> Done {
        let (any, mut context) = self.lend(sink)?;
        with_session!(any, session => session.merge(games, filter, &mut context))?;
        self.after_change(sink);
        Ok(())
    }

    #[inline]
    fn show_board(&self, sink: &mut dyn Sink) {
        if self.options.show
            && let Ok(any) = self.sessions.current()
        {
            let board = with_session!(any, session => session.board(&self.options.look));
            sink.send(Event::Board(board.into()));
        }
    }

    /// Sends what the options ask for after each change of position.
    #[inline]
    pub fn after_change(&mut self, sink: &mut dyn Sink) {
        self.show_board(sink);
        let Ok(any) = self.sessions.current_mut() else { return };
        // The move that ended the game stands even if its score cannot be kept.
        if self.counts_scores
            && let Some(score) = any.claim_score()
            && let Err(error) = self.scores.record(score, sink)
        {
            sink.send(Warning::Scores(error).into());
        }
        if self.options.observe {
            let notation = self.options.look.notation;
            sink.send(Event::State(any.state().into()));
            sink.send(Event::Legal(with_session!(any, session => session.legal(notation))));
        }
    }
}

fn warn(warnings: impl IntoIterator<Item = Warning>, sink: &mut dyn Sink) {
    for warning in warnings {
        sink.send(warning.into());
    }
}
