//! The session: commands in, replies out. It does no I/O but for saved games and high scores.

mod archive;
mod catalog;
mod help;
mod options;
mod session;
mod sitting;
mod thinking;

use crate::game::{Error, ErrorCode, Fault, Quoted, Style, suggest};
use crate::protocol::words::Word;
use crate::protocol::{self, COMMANDS, Command, Reply};
use crate::scores::ScoreFile;
use crate::search::Signals;
use options::Options;
use session::{Context, Session};

/// Where a command's replies go, as they arise.
pub trait Sink {
    fn reply(&mut self, reply: Reply);

    /// The engine is about to think: the time to show what it has said, and to listen for `stop`.
    fn thinking(&mut self) {}
}

impl<F: FnMut(Reply)> Sink for F {
    fn reply(&mut self, reply: Reply) {
        self(reply);
    }
}

#[derive(Debug, thiserror::Error)]
enum EngineError {
    #[error("{0}: did you mean \"{1}\"?")]
    Misspelt(Quoted, &'static str),
    #[error("{0} opens another protocol only as the first command: start boardline again for it")]
    LateOpening(Quoted),
    #[error("{0} is a game: start it with \"newgame {1}\"")]
    BareGame(Quoted, &'static str),
    #[error("{0} is neither a command nor a move: \"help\" lists the commands")]
    Unknown(Quoted),
    #[error("no game is under way: start one with \"newgame\" and {}", catalog::names())]
    NoGame,
    #[error("this client cannot reach files: use \"export\" and \"import\"")]
    Confined,
}

impl Fault for EngineError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Misspelt(..) | Self::LateOpening(_) | Self::BareGame(..) | Self::Unknown(_) => {
                ErrorCode::UnknownCommand
            }
            Self::NoGame => ErrorCode::NoGame,
            Self::Confined => ErrorCode::Unsupported,
        }
    }
}

/// One engine, with its options and at most one game. It takes the commands of `protocol.md`.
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
    session: Option<Box<dyn Session>>,
    options: Options,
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
        protocol::parse(line)?.map_or(Ok(()), |command| self.execute(&command, &mut on_reply))
    }

    /// A handle that ends this engine's searches. `go infinite` ends in no other way.
    pub fn stopper(&self) -> Stopper {
        Stopper(self.signals.clone())
    }

    pub(crate) fn signals(&self) -> &Signals {
        &self.signals
    }

    /// Records the Snake games that are played unaided from now on.
    pub(crate) fn keep_scores(&mut self) {
        self.score_file = Some(ScoreFile::of_user());
    }

    /// Sets the options that suit a terminal: colour too, unless `NO_COLOR` is set.
    pub(crate) fn suit_terminal(&mut self) {
        self.options.show = true;
        self.options.look.style = Style::Unicode;
        self.options.look.color = std::env::var_os("NO_COLOR").is_none_or(|flag| flag.is_empty());
    }

    /// Takes away `save` and `load`, and lowers the most that `hash` and `threads` can be set to.
    #[cfg(feature = "clients")]
    pub(crate) fn confine(&mut self, most_hash_mib: usize, most_threads: usize) {
        self.is_confined = true;
        self.options.most_hash_mib = most_hash_mib;
        self.options.most_threads = most_threads;
    }

    /// Gives the current game the tags, by their PGN names, that `export` and `save` will write.
    #[cfg(feature = "arena")]
    pub(crate) fn set_tags(&mut self, tags: Vec<(String, String)>) {
        if let Some(game) = &mut self.session {
            game.set_tags(tags);
        }
    }

    pub(crate) fn execute(&mut self, command: &Command, sink: &mut dyn Sink) -> Result<(), Error> {
        use Command as C;
        match command {
            C::Hello => self.hello(sink),
            C::IsReady => sink.reply(Reply::new("readyok")),
            C::Help(topic) => sink.reply(self.help(topic.as_deref())?),
            C::Settings(Some(game)) => help::list_settings(catalog::find(game)?, sink),
            C::Stop => self.signals.settle_stop(),
            C::Quit => {}
            C::Set { name, value } => self.set(name, value)?,
            C::Scores => ScoreFile::of_user().list(&mut |reply| sink.reply(reply))?,
            C::NewGame { game, settings } => {
                let session = self.session.insert(catalog::find(game)?.start(settings)?);
                sink.reply(session.game_line());
                session.answer(&mut Context {
                    options: &self.options,
                    signals: &self.signals,
                    sink,
                });
            }
            C::Bare(words)
                if !self.session.as_ref().is_some_and(|game| game.reads(&as_strs(words))) =>
            {
                return Err(self.unknown(&words[0]).into());
            }
            C::Save(_) | C::Load { .. } if self.is_confined => {
                return Err(EngineError::Confined.into());
            }
            C::Save(path) => archive::save(self.game()?, path)?,
            C::Export(format) => sink.reply(archive::export(self.game()?, format)?),
            C::Load { path, settings } => self.session = Some(archive::load(path, settings, sink)?),
            C::Import { text, settings } => {
                self.session = Some(archive::import(text, settings, sink)?)
            }
            _ => self.execute_in_game(command, sink)?,
        }
        if changes_board(command) {
            self.after_change(sink);
        }
        Ok(())
    }

    fn execute_in_game(&mut self, command: &Command, sink: &mut dyn Sink) -> Result<(), Error> {
        use Command as C;
        let game = self.session.as_mut().ok_or(EngineError::NoGame)?;
        let context = &mut Context { options: &self.options, signals: &self.signals, sink };
        let look = &self.options.look;
        let reply = match command {
            C::Move(words) | C::Bare(words) => return game.play(&as_strs(words), context),
            C::Place(words) => return game.place(&as_strs(words), context),
            C::Auto { count, go } => return game.auto(*count, go, context),
            C::Go(go) => return game.go(go, context),
            C::Undo(plies) => return game.undo(*plies),
            C::Redo(plies) => return game.redo(*plies),
            C::Position { fen, moves } => game.set_position(fen.as_deref(), &as_strs(moves))?,
            C::Resign(side) => Some(game.resign(side.as_deref())?),
            C::Settings(_) => Some(game.game_line()),
            C::Legal(square) => Some(game.legal(square.as_deref(), look.notation)?),
            C::Board => Some(game.board(look)),
            C::History => Some(game.history(look.notation)),
            C::Fen => Some(Reply::new("fen").word("fen", game.fen())),
            C::Perft { depth, divide } => Some(game.perft(*depth, *divide, context)),
            C::Eval => Some(game.eval()?),
            C::State => {
                context.sink.reply(game.state());
                game.outcome().as_ref().map(Reply::result)
            }
            _ => None,
        };
        reply.into_iter().for_each(|reply| context.sink.reply(reply));
        Ok(())
    }

    fn after_change(&mut self, sink: &mut dyn Sink) {
        let Some(game) = &mut self.session else { return };
        if self.options.show {
            sink.reply(game.board(&self.options.look));
        }
        if let Some(file) = &self.score_file
            && let Some(feat) = game.claim_score()
        {
            file.record(feat, &mut |reply| sink.reply(reply));
        }
    }

    fn game(&self) -> Result<&dyn Session, EngineError> {
        self.session.as_deref().ok_or(EngineError::NoGame)
    }

    fn unknown(&self, word: &str) -> EngineError {
        let quoted = Quoted::new(word);
        if let Ok(game) = catalog::find(word) {
            return EngineError::BareGame(quoted, game.name);
        }
        if ["uci", "ucci"].iter().any(|opening| word.eq_ignore_ascii_case(opening)) {
            return EngineError::LateOpening(quoted);
        }
        match suggest(word, self.commands().map(|manual| manual.name)) {
            Some(name) => EngineError::Misspelt(quoted, name),
            None => EngineError::Unknown(quoted),
        }
    }

    fn commands(&self) -> impl Iterator<Item = &'static protocol::Manual> {
        COMMANDS
            .iter()
            .filter(|manual| !(self.is_confined && matches!(manual.name, "save" | "load")))
    }
}

fn as_strs(words: &[Word]) -> Vec<&str> {
    words.iter().map(Word::as_str).collect()
}

fn changes_board(command: &Command) -> bool {
    use Command as C;
    matches!(
        command,
        C::NewGame { .. }
            | C::Move(_)
            | C::Place(_)
            | C::Bare(_)
            | C::Auto { .. }
            | C::Undo(_)
            | C::Redo(_)
            | C::Resign(_)
            | C::Position { .. }
            | C::Load { .. }
            | C::Import { .. }
    )
}
