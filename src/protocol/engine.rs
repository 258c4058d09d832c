//! The engine: commands in, events out. It does no I/O but for records and high scores.

use strum::{IntoEnumIterator, VariantNames};

use super::command::Command;
use super::error::Error;
use super::grammar::parse;
use super::options::Options;
use super::reply::Reply;
use crate::games::Hosted;
use crate::library::{Archive, Book, FileWarning, Origin, SaveOptions, read_book};
use crate::locale::{self, Locale};
use crate::model::{
    GameKind, Look, NameKind, Quoted, SettingError, SettingValue, Settings, Style, suggest,
};
use crate::record::{self, AnyRecord, Format, Loaded};
use crate::search::{Signals, Table};
use crate::session::{
    AnySession, CommandName, Context, Event, Moves, OptionInfo, OptionName, Problem, ScoreFile,
    Session, Sessions, SettingInfo, Sink, UnknownCommand, Warning, with_session,
};

/// One engine, with its options and its games. It takes the commands of `protocol.md`.
///
/// ```
/// let mut engine = boardline::Engine::new();
/// engine.run("newgame gomoku")?;
/// let replies = engine.run("place 7 8")?;
/// assert_eq!(replies[0].to_string(), "played 7,8 by=black number=1");
/// assert_eq!(engine.run("place 7 8").unwrap_err().code(), boardline::ErrorCode::Occupied);
/// # Ok::<(), boardline::Error>(())
/// ```
pub struct Engine {
    sessions: Sessions,
    options: Options,
    table: Table,
    archive: Archive,
    signals: Signals,
    /// Set where a person plays, so that Snake games count.
    score_file: Option<ScoreFile>,
    is_confined: bool,
}

/// Stops an [`Engine`]'s thinking from another thread.
#[derive(Clone, Debug)]
pub struct Stopper(Signals);

impl Stopper {
    /// Ends the engine's thinking at once, and all later thinking until it runs a `stop` command.
    /// So call this, then queue `stop` behind the commands that were already sent.
    pub fn stop(&self) {
        self.0.raise_stop();
    }
}

impl Default for Engine {
    fn default() -> Self {
        let options = Options::default();
        Self {
            sessions: Sessions::default(),
            table: Table::new(options.hash_mib),
            options,
            archive: Archive::default(),
            signals: Signals::default(),
            score_file: None,
            is_confined: false,
        }
    }
}

impl Engine {
    /// An engine with default options and no game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs one line and returns its replies, without the closing line. A blank line or a comment
    /// has none. After an error, nothing has changed.
    pub fn run(&mut self, line: &str) -> Result<Vec<Reply>, Error> {
        let mut replies = Vec::new();
        self.run_with(line, |reply| replies.push(reply))?;
        Ok(replies)
    }

    /// As [`Self::run`], but hands over each reply as it arises, such as a search's `info` lines.
    pub fn run_with(&mut self, line: &str, mut on_reply: impl FnMut(Reply)) -> Result<(), Error> {
        let locale = self.locale();
        let mut sink = |event| on_reply(Reply::new(event, locale));
        parse(line)
            .and_then(|command| command.map_or(Ok(()), |command| self.execute(&command, &mut sink)))
            .map_err(|problem| Error::new(problem, locale))
    }

    /// A handle that ends this engine's searches. `go infinite` ends in no other way.
    pub fn stopper(&self) -> Stopper {
        Stopper(self.signals.clone())
    }

    pub(crate) fn signals(&self) -> &Signals {
        &self.signals
    }

    pub(crate) fn locale(&self) -> Locale {
        self.options.locale()
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The current game.
    pub(crate) fn session(&self) -> Result<&AnySession, Problem> {
        self.sessions.current()
    }

    pub(crate) fn session_mut(&mut self) -> Result<&mut AnySession, Problem> {
        self.sessions.current_mut()
    }

    /// Whether any game has begun, under any name.
    pub(crate) fn has_game(&self) -> bool {
        !self.sessions.is_empty()
    }

    /// The thousandths of the hash table that the last search filled.
    pub(crate) fn hashfull(&self) -> usize {
        self.table.hashfull()
    }

    /// Records the Snake games that are played unaided from now on.
    pub(crate) fn keep_scores(&mut self) {
        self.score_file = Some(ScoreFile::of_user());
    }

    /// Sets the options that suit a terminal: colour too, unless `NO_COLOR` is set.
    pub(crate) fn suit_terminal(&mut self) {
        self.options.show = true;
        self.options.look.style = Style::Unicode;
        self.options.look.color = Look::is_colour_wanted();
    }

    /// Takes away the commands that reach files, and lowers the most that `hash` and `threads`
    /// can be set to.
    pub(crate) fn confine(&mut self, most_hash_mib: usize, most_threads: usize) {
        self.is_confined = true;
        self.options.most_hash_mib = most_hash_mib;
        self.options.most_threads = most_threads;
    }

    /// Drops all that the engine has learnt in its searches.
    pub(crate) fn clear_hash(&mut self) {
        self.table.clear();
        if let Ok(any) = self.sessions.current_mut() {
            with_session!(any, session => session.forget());
        }
    }

    pub(crate) fn describe_option(&self, name: OptionName) -> OptionInfo {
        self.options.describe(name, self.session().ok().map(AnySession::info).as_ref())
    }

    /// The commands that this engine takes.
    pub(crate) fn commands(&self) -> Vec<CommandName> {
        CommandName::iter().filter(|name| !(self.is_confined && name.reaches_files())).collect()
    }

    /// Runs a command for its effect alone.
    pub(crate) fn apply(&mut self, command: &Command) -> Result<(), Problem> {
        self.execute(command, &mut drop)
    }

    pub(crate) fn execute(
        &mut self,
        command: &Command,
        sink: &mut dyn Sink,
    ) -> Result<(), Problem> {
        use Command as C;
        if self.is_confined && command.reaches_files() {
            return Err(Problem::Confined);
        }
        if let Ok(any) = self.sessions.current_mut() {
            with_session!(any, session => session.check_flag());
        }
        match command {
            C::Hello => self.hello(sink),
            C::IsReady => sink.send(Event::Ready),
            C::Help(topic) => sink.send(Event::Help(self.help(topic.as_deref())?)),
            C::Stop => self.signals.settle_stop(),
            C::Quit => {}
            C::Set(OptionName::Book, path) => self.set_book(path, sink)?,
            C::Set(option, value) => self.set(*option, value)?,
            C::Use(name) => {
                self.sessions.turn_to(name)?;
                self.show_board(sink);
            }
            C::Scores => ScoreFile::of_user().list(sink)?,
            C::Settings(Some(game)) => list_settings(*game, sink)?,
            C::NewGame(game, settings) => {
                self.start(AnySession::new(AnyRecord::new(*game, settings)?), sink);
                self.execute_in_game(command, sink)?;
            }
            C::Load(path, settings) => {
                let (loaded, origin) = self.archive.load(path, settings)?;
                self.open(loaded, origin, sink);
            }
            C::Import(text, settings) => self.open(record::import(text, settings)?, None, sink),
            C::Upload(bytes, settings) => {
                self.open(record::import_file(bytes, settings)?, None, sink)
            }
            C::Save(path, options) => self.save(path, *options, sink)?,
            C::List(path, selection) => {
                for entry in self.archive.list(path, selection)? {
                    sink.send(Event::Entry(entry.into()));
                }
            }
            C::Export(format) => {
                let record = self.session()?.record();
                let format = Format::named(format)?.with_look(self.options.look);
                let exported = record::export(record, format)?;
                sink.send(Event::Export(exported.text));
                warn(exported.warnings.into_iter().map(Warning::Record), sink);
            }
            C::Bare(moves @ Moves::Words(words)) if !self.reads(moves) => {
                return Err(self.unknown(&words[0]));
            }
            _ => self.execute_in_game(command, sink)?,
        }
        if command.changes_position() {
            self.after_change(sink);
        }
        Ok(())
    }

    fn execute_in_game(&mut self, command: &Command, sink: &mut dyn Sink) -> Result<(), Problem> {
        let Options { threads, multipv, look, .. } = self.options;
        let context = &mut Context {
            notation: look.notation,
            threads,
            multipv,
            book: self.options.book.as_ref().map(|(_, book)| book),
            table: &mut self.table,
            signals: &self.signals,
            sink,
        };
        match (command, self.sessions.current_mut()?) {
            (Command::Review { annotate, limits }, AnySession::Snake(session)) => {
                session.post_mortem(*annotate, **limits, context);
                Ok(())
            }
            (Command::Balance(balance, go), AnySession::Gomoku(session)) => {
                session.balance(*balance, go, context)
            }
            (_, any) => with_session!(any, session => obey(session, command, &look, context)),
        }
    }

    fn set(&mut self, option: OptionName, value: &str) -> Result<(), Problem> {
        if !self.options.set(option, value)? {
            self.sessions.current_mut()?.set(option, value)?;
        }
        self.table.resize(self.options.hash_mib);
        Ok(())
    }

    fn set_book(&mut self, path: &str, sink: &mut dyn Sink) -> Result<(), Problem> {
        if path.eq_ignore_ascii_case("none") {
            self.options.book = None;
            return Ok(());
        }
        self.take_book(path, read_book(path.as_ref())?, sink);
        Ok(())
    }

    pub(crate) fn take_book(
        &mut self,
        name: &str,
        (book, warning): (Book, Option<FileWarning>),
        sink: &mut dyn Sink,
    ) {
        self.options.book = Some((name.to_owned(), book));
        warn(warning.map(Warning::File), sink);
    }

    /// As `load`, of a game that a client has read.
    #[cfg(feature = "clients")]
    pub(crate) fn take_game(&mut self, loaded: Loaded, sink: &mut dyn Sink) {
        self.open(loaded, None, sink);
        self.after_change(sink);
    }

    /// As `load`, of a client's own copy of a game, which is still tied to its file.
    #[cfg(feature = "clients")]
    pub(crate) fn resume_game(
        &mut self,
        loaded: Loaded,
        origin: Option<Origin>,
        sink: &mut dyn Sink,
    ) {
        self.open(loaded, origin, sink);
        self.after_change(sink);
    }

    fn start(&mut self, session: AnySession, sink: &mut dyn Sink) {
        sink.send(Event::Game(session.info()));
        self.sessions.replace(session);
        // What earlier games left in the table would keep a seeded game from repeating.
        self.table.clear();
    }

    fn open(&mut self, loaded: Loaded, origin: Option<Origin>, sink: &mut dyn Sink) {
        let Loaded { record, summary, warnings } = loaded;
        let any = AnySession::opened(record, origin);
        let over = with_session!(&any, session => session.over());
        self.start(any, sink);
        sink.send(Event::Opened(summary));
        warn(warnings.into_iter().map(Warning::Record), sink);
        if let Some(over) = over {
            sink.send(Event::Over(over));
        }
    }

    fn save(
        &mut self,
        path: &std::path::Path,
        mut options: SaveOptions,
        sink: &mut dyn Sink,
    ) -> Result<(), Problem> {
        let any = self.sessions.current_mut()?;
        let format = options.format.map_or_else(|| Format::of_file(path), Ok)?;
        if let Format::Svg(_) = format {
            options.format = Some(format.with_look(self.options.look));
        }
        let origin = with_session!(&*any, session => session.origin.as_ref());
        let saved = self.archive.save(any.record(), path, options, origin)?;
        // A position is no copy of the game, which stays tied to the file that it came from.
        if !format.is_of_position() {
            with_session!(any, session => session.origin = saved.origin);
        }
        warn(saved.warnings.into_iter().map(Warning::File), sink);
        Ok(())
    }

    fn show_board(&self, sink: &mut dyn Sink) {
        if self.options.show
            && let Ok(any) = self.session()
        {
            let board = with_session!(any, session => session.board(&self.options.look));
            sink.send(Event::Board(board.into()));
        }
    }

    fn after_change(&mut self, sink: &mut dyn Sink) {
        self.show_board(sink);
        let Ok(any) = self.sessions.current_mut() else { return };
        if let Some(file) = &self.score_file
            && let Some(entry) = any.claim_score()
        {
            file.record(entry, sink);
        }
        if self.options.observe {
            let notation = self.options.look.notation;
            sink.send(Event::State(any.state().into()));
            sink.send(Event::Legal(with_session!(any, session => session.legal(notation))));
        }
    }

    /// Whether the current game has moves that are written so.
    pub(crate) fn reads(&self, moves: &Moves) -> bool {
        self.session().is_ok_and(|any| with_session!(any, session => session.reads(moves)))
    }

    fn unknown(&self, word: &str) -> Problem {
        let guess = if let Ok(game) = word.parse() {
            UnknownCommand::Game(game)
        } else if ["uci", "ucci"].iter().any(|opening| word.eq_ignore_ascii_case(opening)) {
            UnknownCommand::Handshake
        } else {
            let names = self.commands().into_iter().map(CommandName::name);
            suggest(word, names).map_or(UnknownCommand::Other, UnknownCommand::Misspelt)
        };
        Problem::UnknownCommand(Quoted::new(word), guess)
    }

    fn hello(&self, sink: &mut dyn Sink) {
        sink.send(Event::Id);
        sink.send(Event::Games);
        sink.send(Event::Commands(self.commands()));
        for name in OptionName::iter() {
            sink.send(Event::Option(self.describe_option(name)));
        }
    }

    fn help(&self, topic: Option<&str>) -> Result<String, SettingError> {
        let commands = self.commands();
        let Some(topic) = topic else { return Ok(locale::overview(&commands, self.locale())) };
        if let Some(command) = topic.parse().ok().filter(|command| commands.contains(command)) {
            let options: Vec<_> =
                OptionName::iter().map(|name| self.describe_option(name)).collect();
            return Ok(locale::command_help(command, &options, self.locale()));
        }
        let game = topic.parse().map_err(|_| {
            let mut topics = GameKind::VARIANTS.to_vec();
            topics.extend(commands.into_iter().map(CommandName::name));
            SettingError::unknown(NameKind::Topic, topic, &topics)
        })?;
        Ok(locale::game_help(game, self.locale()))
    }
}

/// Runs a command that is for the current game.
fn obey<G: Hosted>(
    session: &mut Session<G>,
    command: &Command,
    look: &Look,
    context: &mut Context,
) -> Result<(), Problem> {
    use Command as C;
    let notation = look.notation;
    match command {
        C::NewGame(..) => session.answer(context),
        C::Move(moves) | C::Bare(moves) => session.play(moves, context)?,
        C::MoveUnanswered(mv) => session.play_unanswered(&Moves::Known(vec![*mv]), context)?,
        C::Place(point) => session.place(point, context)?,
        C::Position { fen, moves } => session.set_position(fen.as_deref(), moves, context.sink)?,
        C::Undo(count) => session.undo(*count)?,
        C::Redo(count) => session.redo(*count)?,
        C::Resign(side) => session.resign(side.as_deref(), context.sink)?,
        C::Draw => session.offer_draw(context)?,
        C::Forfeit(side) => session.forfeit(side, context.sink)?,
        C::Clocks(action) => session.work_clocks(*action)?,

        C::Goto(target) => session.go_to(*target, context.sink)?,
        C::Variation(moves) => session.add_variation(moves, context.sink)?,
        C::Comment(text) => session.set_comment(text),
        C::Mark(mark) => session.set_mark(*mark)?,
        C::Promote => session.promote(),
        C::Delete => session.delete(context.sink)?,
        C::Tag { name, value } => session.set_tag(name, value)?,

        C::Settings(_) => context.sink.send(Event::Game(session.info())),
        C::Legal(None) => context.sink.send(Event::Legal(session.legal(notation))),
        C::Legal(Some(word)) => context.sink.send(Event::Legal(session.legal_at(word, notation)?)),
        C::Board => context.sink.send(Event::Board(session.board(look).into())),
        C::State => {
            context.sink.send(Event::State(session.state().into()));
            if let Some(over) = session.over() {
                context.sink.send(Event::Over(over));
            }
        }
        C::History => context.sink.send(Event::History(session.history(notation))),
        C::Fen => context.sink.send(Event::Fen(session.game().fen())),
        C::Tree => session.list_nodes(notation, context.sink),
        C::Book => session.list_book(context)?,
        C::Tags => session.list_tags(context.sink),

        C::Go(go) => session.go(go, context)?,
        C::Auto { count, go } => session.auto(*count, go, context)?,
        C::Review { annotate, limits } => session.review(*annotate, **limits, context)?,
        C::Solve { method, annotate, limits } => {
            session.solve(*method, *annotate, **limits, context)?
        }
        C::Perft { depth, divide } => session.perft(*depth, *divide, context),
        C::Eval => context.sink.send(Event::Eval(session.evaluate()?)),

        // The engine runs these itself.
        C::Balance(..) => {}
        C::Hello | C::IsReady | C::Help(_) | C::Stop | C::Quit | C::Set(..) | C::Use(_) => {}
        C::Scores | C::Load(..) | C::Import(..) | C::Save(..) | C::Export(_) => {}
        C::Upload(..) | C::List(..) => {}
    }
    Ok(())
}

fn warn(warnings: impl IntoIterator<Item = Warning>, sink: &mut dyn Sink) {
    for warning in warnings {
        sink.send(warning.into());
    }
}

fn list_settings(game: GameKind, sink: &mut dyn Sink) -> Result<(), SettingError> {
    let usual = AnySession::new(AnyRecord::new(game, &Settings::default())?).info();
    for setting in AnyRecord::keys(game) {
        let default = match setting.key {
            "seed" => None,
            key => Some(usual.setting(key).cloned().unwrap_or(SettingValue::NONE)),
        };
        sink.send(Event::Setting(SettingInfo { game, setting, default }));
    }
    Ok(())
}
