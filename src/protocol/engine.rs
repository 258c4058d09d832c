//! The engine: it hands each command to whoever runs it.

use super::about::settings_of;
use super::command::Command;
use super::error::Error;
use super::expect::Checks;
use super::grammar::parse;
use super::host::Host;
use super::options::Options;
use super::reply::Reply;
use crate::library::{Book, FileWarning, Filter, Library, Origin, open_library};
use crate::locale::Locale;
use crate::model::{DisplayOptions, Game, GameText, Style};
use crate::records::{self, Loaded};
use crate::search::Signals;
use crate::session::{
    AnalystKind, AnySession, Commentator, Context, Event, ExternalEngines, Moves, OptionInfo,
    OptionName, Problem, ScoreStore, Sink, with_session,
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
#[derive(Default)]
pub struct Engine {
    host: Host,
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

impl Engine {
    /// An engine with default options and no game.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`Self::new`], but these do its thinking.
    pub(crate) fn with_external(external: &ExternalEngines) -> Self {
        let mut engine = Self::new();
        if !external.is_empty() {
            engine.host.options.analyst = AnalystKind::External;
            engine.host.options.external = external.clone();
        }
        engine
    }

    /// Runs one line and returns its replies, without the closing line. A blank line or a comment
    /// has none. After an error nothing has changed, unless `expect` gave it.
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
        Stopper(self.host.signals.clone())
    }

    pub(crate) fn signals(&self) -> &Signals {
        &self.host.signals
    }

    pub(crate) fn locale(&self) -> Locale {
        self.host.options.locale()
    }

    pub(crate) fn options(&self) -> &Options {
        &self.host.options
    }

    /// The current game.
    pub(crate) fn session(&self) -> Result<&AnySession, Problem> {
        self.host.sessions.current()
    }

    pub(crate) fn session_mut(&mut self) -> Result<&mut AnySession, Problem> {
        self.host.sessions.current_mut()
    }

    /// Takes the current game out whole, for a client that borrows the board for a while.
    pub(crate) fn swap_game(&mut self, other: Option<AnySession>) -> Option<AnySession> {
        self.host.sessions.swap(other)
    }

    /// Whether any game has begun, under any name.
    pub(crate) fn has_game(&self) -> bool {
        !self.host.sessions.is_empty()
    }

    /// The thousandths of the hash table that the last search filled.
    pub(crate) fn hashfull(&self) -> usize {
        self.host.table.hashfull()
    }

    /// Records the Snake games that are played unaided from now on.
    pub(crate) fn keep_scores(&mut self) {
        self.host.counts_scores = true;
    }

    /// Puts `store` in the place of the user's file of high scores.
    pub(crate) fn store_scores_in(&mut self, store: impl ScoreStore + 'static) {
        self.host.scores = Box::new(store);
    }

    /// Sets the options that suit a terminal: colour too, unless `NO_COLOR` is set.
    pub(crate) fn suit_terminal(&mut self) {
        self.host.options.show = true;
        self.host.options.look.style = Style::Unicode;
        self.host.options.look.color = DisplayOptions::is_colour_wanted();
    }

    /// Takes away the commands that reach files, and lowers the most that `hash` and `threads`
    /// can be set to.
    pub(crate) fn confine(&mut self, max_hash_mib: usize, max_threads: usize) {
        self.host.options.is_confined = true;
        self.host.options.max_hash_mib = max_hash_mib;
        self.host.options.max_threads = max_threads;
    }

    /// Drops all that the engine has learnt in its searches.
    pub(crate) fn clear_hash(&mut self) {
        self.host.table.clear();
        if let Ok(any) = self.host.sessions.current_mut() {
            with_session!(any, session => session.forget());
        }
    }

    pub(crate) fn describe_option(&self, name: OptionName) -> OptionInfo {
        self.options().describe(name, self.host.about().game)
    }

    /// Whether the current game has moves that are written so.
    pub(crate) fn reads(&self, moves: &Moves) -> bool {
        self.session().is_ok_and(|any| with_session!(any, session => session.reads(moves)))
    }

    /// The current game, for work that no command spells.
    pub(crate) fn lend<'a>(
        &'a mut self,
        sink: &'a mut dyn Sink,
    ) -> Result<(&'a mut AnySession, Context<'a>), Problem> {
        self.host.lend(sink)
    }

    /// As `set book`, with a book that a client has read.
    pub(crate) fn take_book(
        &mut self,
        name: &str,
        book: (Book, Option<FileWarning>),
        sink: &mut dyn Sink,
    ) {
        self.host.take_book(name, book, sink);
    }

    /// As `merge`, of games that a client has read.
    pub(crate) fn merge(
        &mut self,
        games: Library,
        filter: &Filter,
        sink: &mut dyn Sink,
    ) -> Result<(), Problem> {
        self.host.merge(games, filter, sink)
    }

    /// As `review annotate`, of the `reviewed` replies that a client has kept.
    pub(crate) fn write_review(&mut self, json: &[u8]) -> Result<(), Problem> {
        let language = self.host.options.language;
        let any = self.host.sessions.current_mut()?;
        with_session!(any, session => session.write_review(json, &language))
    }

    /// As `load`, of a game that a client has read. It may still be tied to a file.
    pub(crate) fn take_game(
        &mut self,
        loaded: Loaded,
        origin: Option<Origin>,
        sink: &mut dyn Sink,
    ) {
        self.host.open(loaded, origin, sink);
        self.host.after_change(sink);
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
        if let Command::Expect(_) = command {
            let mut checks = Checks::of(command, self.locale());
            let result = self.execute(command.subject(), &mut checks.before(sink));
            return checks.verdict(result);
        }
        if self.options().is_confined && command.reaches_files() {
            return Err(Problem::Confined);
        }
        if let Ok(any) = self.host.sessions.current_mut() {
            with_session!(any, session => session.check_flag());
        }
        self.dispatch(command, sink)?;
        if let Ok(any) = self.host.sessions.current_mut() {
            with_session!(any, session => session.tend_clocks());
        }
        if command.changes_position() {
            self.host.after_change(sink);
        }
        Ok(())
    }

    fn dispatch(&mut self, command: &Command, sink: &mut dyn Sink) -> Result<(), Problem> {
        use Command as C;
        if let C::Bare(moves @ Moves::Words(words)) = command
            && !self.reads(moves)
        {
            return Err(self.host.about().unknown(&words[0]));
        }
        let host = &mut self.host;
        let look = host.options.look;
        /// Evaluates `$body` with the current game's session, and what it borrows.
        macro_rules! run {
            (|$session:ident, $context:ident| $body:expr) => {{
                let (any, mut context) = host.lend(sink)?;
                let $context = &mut context;
                with_session!(any, $session => $body)
            }};
            (|$session:ident| $body:expr) => {
                with_session!(host.sessions.current_mut()?, $session => $body)
            };
        }
        match command {
            C::Hello => host.about().hello(sink),
            C::IsReady => sink.send(Event::Ready),
            C::Help(topic) => sink.send(Event::Help(host.about().help(topic.as_deref())?)),
            C::Stop => host.signals.settle_stop(),
            // Whoever reads the commands then leaves.
            C::Quit => return Ok(()),
            C::Expect(_) => unreachable!("`execute` runs its subject"),
            C::Malformed(problem) => return Err((**problem).clone()),
            C::Set(option) => host.set(option, sink)?,
            C::Use(name) => host.turn_to(name, sink)?,
            C::Scores => {
                let current = match host.sessions.current() {
                    Ok(AnySession::Snake(session)) => Some(session.game().config()),
                    _ => None,
                };
                host.scores.list(current, sink)?
            }

            C::NewGame(settings) => host.new_game(settings, sink)?,
            C::Settings(None) => sink.send(Event::Game(host.sessions.current()?.settings())),
            C::Settings(Some(game)) => {
                for setting in settings_of(*game) {
                    sink.send(Event::Setting(setting));
                }
            }
            C::Load(path, options) => host.load(path, options, sink)?,
            C::Import(text, options) => host.open(records::import(text, options)?, None, sink),
            C::Upload(bytes, options) => {
                host.open(records::import_file(bytes, options)?, None, sink)
            }
            C::Save(path, options) => host.save(path, *options, sink)?,
            C::Export(format) => host.export(*format, sink)?,
            C::List(path, selection) => host.list(path, selection, sink)?,

            C::Move(moves) | C::Bare(moves) => run!(|game, context| game.play(moves, context))?,
            C::MoveUnanswered(mv) => {
                run!(|game, context| game.play_unanswered(&Moves::Known(vec![*mv]), context))?
            }
            C::Place(point) => run!(|game, context| game.place(point, context))?,
            C::Position { fen, moves } => {
                run!(|game| game.set_position(fen.as_deref(), moves, sink))?
            }
            C::Undo(count) => run!(|game| game.undo(*count))?,
            C::Redo(count) => run!(|game| game.redo(*count))?,
            C::Resign(side) => run!(|game| game.resign(side.as_deref(), sink))?,
            C::Draw => run!(|game, context| game.offer_draw(context))?,
            C::Forfeit(side) => run!(|game| game.forfeit(side, sink))?,
            C::Clocks(action) => run!(|game| game.work_clocks(*action))?,

            C::Goto(target) => run!(|game| game.go_to(*target, sink))?,
            C::Try(moves) => run!(|game| game.try_variation(moves, sink))?,
            C::Variation(moves) => run!(|game| game.add_variation(moves, sink))?,
            C::Comment(text) => run!(|game| game.editor().set_comment(text)),
            C::Mark(mark) => run!(|game| game.editor().set_mark(*mark))?,
            C::Label { point, text } => {
                run!(|game| game.editor().set_label(point, text))?;
                host.after_change(sink);
            }
            C::Next => run!(|game, context| game.list_next(context))?,
            C::Merge(path, filter, encoding) => {
                host.sessions.current()?;
                sink.thinking();
                let games = open_library(path, &host.signals)?.in_encoding(*encoding);
                host.merge(games, filter, sink)?;
            }
            C::Transform(how) => run!(|game| game.transform(*how, sink))?,
            C::Promote => run!(|game| game.editor().promote()),
            C::PlayOn => run!(|game| game.play_on_from_cursor())?,
            C::Mode(choice) => run!(|game| game.set_mode(*choice))?,
            C::Delete => run!(|game| game.delete(sink))?,
            C::Tag { name, value } => run!(|game| game.set_tag(name, value, sink))?,

            C::Legal(None) => sink.send(Event::Legal(run!(|game| game.legal(look.notation)))),
            C::Legal(Some(word)) => {
                sink.send(Event::Legal(run!(|game| game.legal_at(word, look.notation))?))
            }
            C::Board => sink.send(Event::Board(run!(|game| game.board(&look)).into())),
            C::State => run!(|game| game.tell_state(sink)),
            C::History => sink.send(Event::History(run!(|game| game.history(look.notation)))),
            C::Fen => sink.send(Event::Fen(run!(|game| game.game().fen()))),
            C::Tree(part) => run!(|game| game.list_nodes(*part, look.notation, sink))?,
            C::Book(filter) => run!(|game, context| game.list_book(filter, context))?,
            C::Find(query) => run!(|game, context| game.find_games(query, context))?,
            C::MoveList(nodes) => run!(|game| game.list_moves(*nodes, look.notation, sink)),
            C::Opening => {
                if let Some(opening) = run!(|game| game.record().opening_at(game.record().cursor)) {
                    sink.send(Event::Opening(opening));
                }
            }
            C::Tags => run!(|game| game.list_tags(sink)),

            C::Go(go) => run!(|game, context| game.go(go, context))?,
            C::Auto { count, go } => run!(|game, context| game.auto(*count, go, context))?,
            C::Review { annotate, limits } => {
                let language = host.options.language;
                let annotate = annotate.then_some(&language as &dyn Commentator);
                let (any, mut context) = host.lend(sink)?;
                any.review(annotate, **limits, &mut context)?;
            }
            C::Solve { method, annotate, limits } => {
                run!(|game, context| game.solve(*method, *annotate, **limits, context))?
            }
            C::Guess(moves) => run!(|game, context| game.guess(moves, context))?,
            C::Reveal => run!(|game, context| game.reveal(context))?,
            C::Perft { depth, divide } => {
                run!(|game, context| game.perft(*depth, *divide, context))
            }
            C::Eval => sink.send(Event::Eval(run!(|game| game.evaluate())?)),
        }
        Ok(())
    }
}
