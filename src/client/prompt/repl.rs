//! Reading a line, running it, and printing what came of it.

use std::cell::RefCell;
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};
use strum::IntoEnumIterator;
use textwrap::core::display_width;

use super::complete::Completion;
use super::key_watcher::KeyWatcher;
use super::narrator::Narrator;
use super::request::{self, Request};
use super::tutor::{self, Turn, Tutor};
use crate::client::ask::Ask;
use crate::client::autosave::{self, Autosave};
use crate::client::kept_games::KeptGame;
use crate::client::lesson::Lesson;
use crate::client::overview::Overview;
use crate::client::{paste, players, text, usual};
use crate::locale::{Language, Phrases};
use crate::model::{DisplayOptions, GameKind, Notation, words};
use crate::protocol::{self, Checks, Command, Engine, SetOption};
use crate::records::ReadOptions;
use crate::screen::paint::{BOLD, FAINT, MARKED};
use crate::session::{self, ClockAction, ExternalEngines, OptionName, with_session};

const KEPT_LINES: usize = 1000;

type Failure = Box<dyn Error>;

/// What the command line asks of the prompt.
pub enum Start {
    Greeting,
    /// As if it had been typed.
    Line(String),
    Record(PathBuf),
}

/// The way to another protocol, for someone who opens one at the prompt.
pub struct Detour {
    /// Whether a first line opens one.
    pub is_opening: fn(&str) -> bool,
    /// Speaks it, from these lines on. Gives the line with which they came back, if they did.
    pub speak: fn(&str, &ExternalEngines) -> Result<Option<String>, Failure>,
}

#[derive(Debug, thiserror::Error)]
pub enum PromptError {
    #[error("boardline: the terminal failed: {0}")]
    Io(#[from] io::Error),
    #[error("boardline: the terminal failed: {0}")]
    Editor(#[from] ReadlineError),
    #[error("{0}")]
    Detour(Failure),
}

struct Prompt {
    engine: Rc<RefCell<Engine>>,
    editor: Editor<Completion, FileHistory>,
    history_file: Option<PathBuf>,
    keys: KeyWatcher,
    autosave: Autosave,
    /// Whether the moves that are played go on with a resumed game, wherever its cursor was left.
    is_playing_on: bool,
    /// While there is one, the engine's game is a puzzle, of which `autosave` must not hear.
    lesson: Option<Lesson>,
    /// Whether the person has set the notation. Until then it follows the moves that they type.
    is_notation_chosen: bool,
}

pub fn run(engine: Engine, start: Start, detour: &Detour) -> Result<(), PromptError> {
    #[cfg(unix)]
    super::signals::restore_terminal_on_exit()?;
    let mut prompt = Prompt::new(engine)?;
    match start {
        Start::Greeting => prompt.greet()?,
        Start::Line(line) => prompt.keys.lines.push_back(line),
        Start::Record(path) => prompt.open(path)?,
    }
    let mut next = prompt.read()?;
    if let Some(opening) = next.as_deref().filter(|line| (detour.is_opening)(line)) {
        let lines = prompt.with_pasted(opening);
        let engine = prompt.engine.borrow();
        next = (detour.speak)(&lines, &engine.options().external).map_err(PromptError::Detour)?;
    }
    // Only now, so that Ctrl-C ends another protocol's conversation as it does off a terminal.
    prompt.keys.catch_interrupts()?;
    let conversed = prompt.converse(next);
    let mut narrator = Narrator::new(&prompt.engine.borrow());
    prompt.end_lesson(&mut narrator);
    prompt.autosave.leave(&mut *prompt.engine.borrow_mut());
    prompt.keep_game(&mut narrator);
    conversed?;
    Ok(print_lines(&narrator.take_lines())?)
}

fn print_lines(lines: &[String]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for line in lines {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

impl Prompt {
    fn new(mut engine: Engine) -> Result<Self, PromptError> {
        use_own_notation(&mut engine);
        let engine = Rc::new(RefCell::new(engine));
        let config = Config::builder()
            .max_history_size(KEPT_LINES)?
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true);
        let mut editor = Editor::with_config(config.build())?;
        editor.set_helper(Some(Completion(Rc::clone(&engine))));
        let history_file = session::data_folder().map(|folder| folder.join("history.txt"));
        if let Some(file) = &history_file {
            // There is none at first, and the prompt works without one.
            let _ = editor.load_history(file);
        }
        Ok(Self {
            engine,
            editor,
            history_file,
            keys: KeyWatcher::default(),
            autosave: Autosave::new(session::data_folder()),
            is_playing_on: false,
            lesson: None,
            is_notation_chosen: false,
        })
    }

    /// Answers lines, from this one on, until the person leaves.
    fn converse(&mut self, mut next: Option<String>) -> Result<(), PromptError> {
        while let Some(line) = next {
            self.follow_notation(&line);
            let mut narrator = Narrator::new(&self.engine.borrow());
            let turn = match self.tutor(&mut narrator, |tutor| tutor.answer(&line))? {
                Some(turn) => Ok(turn),
                None => request::read(&line, &mut self.engine.borrow_mut()).map(Turn::Usual),
            };
            match turn {
                Ok(Turn::Usual(Request::Run(commands))) if commands == [Command::Quit] => break,
                Ok(Turn::Usual(request)) => self.answer(request, &mut narrator)?,
                Ok(Turn::Done) => {}
                Ok(Turn::Finished) => self.return_to_game(&mut narrator),
                Err(problem) => narrator.refuse(&problem),
            }
            self.keep_game(&mut narrator);
            print_lines(&narrator.take_lines())?;
            next = self.read()?;
        }
        Ok(())
    }

    fn follow_notation(&mut self, line: &str) {
        let engine = &mut *self.engine.borrow_mut();
        if !self.is_notation_chosen
            && let Some(notation) = request::notation_of(line, engine)
        {
            set_notation(engine, notation);
        }
    }

    /// `None` if there is no lesson.
    fn tutor(
        &mut self,
        narrator: &mut Narrator,
        work: impl FnOnce(&mut Tutor) -> io::Result<Turn>,
    ) -> io::Result<Option<Turn>> {
        let Some(lesson) = &mut self.lesson else { return Ok(None) };
        let engine = &mut *self.engine.borrow_mut();
        work(&mut Tutor { lesson, engine, keys: &mut self.keys, narrator }).map(Some)
    }

    fn begin_lesson(
        &mut self,
        path: &Path,
        options: ReadOptions,
        narrator: &mut Narrator,
    ) -> io::Result<()> {
        self.end_lesson(narrator);
        self.autosave.leave(&mut *self.engine.borrow_mut());
        match Lesson::begin(path, options, &mut self.engine.borrow_mut()) {
            Ok(lesson) => self.lesson = Some(lesson),
            Err(problem) => narrator.refuse(&problem),
        }
        match self.tutor(narrator, |tutor| tutor.next_puzzle())? {
            Some(Turn::Finished) => {
                narrator.remark(&self.words().no_puzzles());
                self.end_lesson(narrator);
            }
            Some(_) => narrator.remark(&self.words().how_to_puzzle()),
            None => {}
        }
        Ok(())
    }

    fn end_lesson(&mut self, narrator: &mut Narrator) {
        if let Some(lesson) = self.lesson.take() {
            let tally = lesson.end(&mut self.engine.borrow_mut());
            tutor::sum_up(&tally, self.words(), narrator);
        }
    }

    fn return_to_game(&mut self, narrator: &mut Narrator) {
        self.end_lesson(narrator);
        if self.engine.borrow().session().is_ok() {
            narrator.remark(&self.words().back_at_game());
        }
    }

    fn look(&self) -> DisplayOptions {
        self.engine.borrow().options().look
    }

    fn words(&self) -> Phrases {
        Phrases(self.engine.borrow().locale())
    }

    fn greet(&self) -> io::Result<()> {
        let look = self.look();
        let words = self.words();
        let name = look.paint(BOLD, concat!("boardline ", env!("CARGO_PKG_VERSION")));
        let mut out = io::stdout().lock();
        writeln!(out, "{}\n", words.greeting(name))?;
        let examples = words.first_commands();
        let width = examples.iter().map(|(command, _)| display_width(command)).max().unwrap_or(0);
        for (command, about) in examples {
            writeln!(out, "  {}   {}", text::pad(&command, width), look.paint(FAINT, &about))?;
        }
        writeln!(out, "\n{}\n", words.other_clients())
    }

    fn open(&mut self, record: PathBuf) -> io::Result<()> {
        let mut narrator = Narrator::new(&self.engine.borrow());
        self.obey(&[Command::Load(record, Box::default())], &mut narrator)?;
        print_lines(&narrator.take_lines())
    }

    /// The next line with something on it; `None` when the person has left.
    fn read(&mut self) -> Result<Option<String>, PromptError> {
        loop {
            let label = self.label();
            let painted = self.look().paint(MARKED, &label);
            if let Some(line) = self.keys.lines.pop_front() {
                writeln!(io::stdout(), "{painted}{line}")?;
                return Ok(Some(self.remember(line)));
            }
            let begun = std::mem::take(&mut self.keys.begun);
            match self.editor.readline_with_initial(&(label, painted), (&begun, "")) {
                Ok(text) if paste::has_record_header(&text) => {
                    return Ok(Some(text.replace("\r\n", "\n").replace('\r', "\n")));
                }
                Ok(text) => {
                    // Pasted text may hold many lines.
                    let lines = text.split(['\r', '\n']).filter(|line| !words::is_blank(line));
                    self.keys.lines.extend(lines.map(String::from));
                    if let Some(line) = self.keys.lines.pop_front() {
                        return Ok(Some(self.remember(line)));
                    }
                }
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => {
                    self.remark(&self.words().how_to_leave())?;
                }
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    self.remark(&self.words().not_utf8())?;
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// `opening` and the lines that were pasted with it, as far as one that comes back here.
    fn with_pasted(&mut self, opening: &str) -> String {
        let mut text = opening.to_owned();
        while let Some(line) = self.keys.lines.pop_front() {
            text = text + "\n" + &line;
            if matches!(protocol::parse(&line), Ok(Some(Command::NewGame(..)))) {
                break;
            }
        }
        text
    }

    /// The game's name and `>`.
    fn label(&self) -> String {
        if let Some(lesson) = &self.lesson {
            return format!("{}> ", self.words().puzzle_label(lesson.number));
        }
        let game = self.engine.borrow_mut().game();
        let name = game.map(|game| self.words().of(&game.kind()).to_lowercase());
        format!("{}> ", name.as_deref().unwrap_or("boardline"))
    }

    fn remark(&self, text: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{}", self.look().paint(FAINT, text))
    }

    fn remember(&mut self, line: String) -> String {
        if self.editor.add_history_entry(&line).unwrap_or(false)
            && let Some(file) = &self.history_file
        {
            // A folder that cannot be written costs only the history of later runs.
            let _ = file.parent().map(std::fs::create_dir_all);
            let _ = self.editor.append_history(file);
        }
        line
    }

    fn keep_game(&mut self, narrator: &mut Narrator) {
        if self.lesson.is_none() {
            self.autosave.keep(&mut *self.engine.borrow_mut());
        }
        if let Some(failure) = self.autosave.take_failure() {
            narrator.alarm(&failure.sentence(self.words()));
        }
    }

    fn answer(&mut self, request: Request, narrator: &mut Narrator) -> io::Result<()> {
        let words = self.words();
        match request {
            Request::Run(commands) => self.obey(&commands, narrator)?,
            Request::Help => narrator.tell(&words.short_help()),
            Request::Advice(text) => narrator.tell(&text),
            Request::Hint => {
                narrator.gives_hint = true;
                self.obey(&[usual::hint()], narrator)?;
            }
            Request::Puzzles(Some((path, options))) => {
                self.begin_lesson(&path, *options, narrator)?
            }
            Request::Puzzles(None) => narrator.remark(&words.puzzle_usage()),
            Request::Earlier => {
                let games = self.autosave.list();
                // The latest comes last, where the eye is.
                for (index, game) in games.iter().enumerate().rev() {
                    narrator.earlier_game(index + 1, Overview::of(game, words));
                }
                narrator.remark(&if games.is_empty() {
                    words.no_last_game()
                } else {
                    words.how_to_resume()
                });
            }
            Request::Resume(kind) => {
                let kinds = GameKind::iter().filter(|&any| kind.is_none_or(|kind| kind == any));
                match self.autosave.others(kinds).into_iter().next() {
                    Some(game) => self.resume(game, narrator),
                    None => narrator.remark(&match kind {
                        Some(kind) => words.no_last_game_of(words.of(&kind)),
                        None => words.no_last_game(),
                    }),
                }
            }
            Request::ResumeNumber(number) => {
                let game = self.autosave.listed(number, &mut *self.engine.borrow_mut());
                match game {
                    Some(game) => self.resume(game, narrator),
                    None => narrator.remark(&words.no_such_earlier_game(number)),
                }
            }
        }
        Ok(())
    }

    fn resume(&mut self, game: KeptGame, narrator: &mut Narrator) {
        let engine = &mut *self.engine.borrow_mut();
        let import = Command::Import(game.text.clone(), Box::default());
        match self.autosave.resume(game, engine) {
            Ok(events) => {
                for event in events {
                    narrator.hear(event);
                }
                self.is_playing_on = is_unfinished_against_engine(engine);
                start_persons_clock(engine);
                narrator.conclude(&import, engine);
            }
            Err(problem) => narrator.refuse(&problem),
        }
    }

    /// Runs commands. A collection's game that they load comes back as the person last left it.
    fn obey(&mut self, commands: &[Command], narrator: &mut Narrator) -> io::Result<()> {
        self.run_commands(commands, narrator)?;
        let game = self.engine.borrow_mut().game();
        if let (Some(summary), Ok(game)) = (&narrator.opened, game)
            && self.autosave.is_back_in_collection(summary)
            && let Some(kept) = self.autosave.unsaved_version(game.kind())
        {
            narrator.take_lines();
            self.resume(kept, narrator);
            narrator.remark(&self.words().unsaved_version());
        }
        Ok(())
    }

    /// Tells only of the last command, for which the others prepare.
    fn run_commands(&mut self, commands: &[Command], narrator: &mut Narrator) -> io::Result<()> {
        let engine = &mut *self.engine.borrow_mut();
        let Some((asked, preparations)) = commands.split_last() else { return Ok(()) };
        let command = asked.subject();
        let mut checks = Checks::of(asked, engine.locale());
        self.autosave.before(command, engine);
        let leaves_unfinished = autosave::replaces_game(command)
            && self.autosave.has_game()
            && engine.state().is_ok_and(|state| state.over.is_none() && state.ply > 0);
        narrator.draws_wide_boards = *command == Command::Board;
        let ply_before = ply(engine);
        if let Command::NewGame(game) = command
            && !self.is_notation_chosen
            && engine.session().is_ok_and(|any| any.kind() != game.kind())
        {
            use_own_notation(engine);
        }
        let mut result = preparations.iter().try_for_each(|command| engine.apply(command));
        if result.is_ok() {
            result = self.keys.run(engine, command, &mut checks, narrator)?;
        }
        // What the command did stays done, whatever `expect` makes of its replies.
        if result.is_ok() {
            self.autosave.after(command, engine);
            if autosave::replaces_game(command)
                || matches!(
                    command,
                    Command::Goto(_) | Command::Variation(_) | Command::Try(_) | Command::Guess(_)
                )
            {
                self.is_playing_on = false;
            }
            if self.is_playing_on
                && ply(engine) > ply_before
                && !matches!(command, Command::Redo(_))
            {
                take_up_line(engine);
            }
            if let Command::Set(option) = command {
                self.is_notation_chosen |= matches!(option, SetOption::Notation(_));
                follow_option(option.written().0, engine, narrator);
            }
            narrator.conclude(command, engine);
            if leaves_unfinished && !matches!(command, Command::Use(_)) {
                narrator.remark(&Phrases(engine.locale()).game_left());
            }
        }
        match checks.verdict(result) {
            Err(problem) => narrator.refuse(&problem),
            Ok(()) if matches!(asked, Command::Expect(_)) => {
                narrator.remark(&Phrases(engine.locale()).as_expected());
            }
            Ok(()) => {}
        }
        Ok(())
    }
}

fn set_notation(engine: &mut Engine, notation: Notation) {
    // The option takes any notation.
    let _ = engine.apply(&Command::Set(SetOption::Notation(notation)));
}

/// Sets the notation that goes with the language.
fn use_own_notation(engine: &mut Engine) {
    let is_chinese = engine.locale().language == Language::Chinese;
    set_notation(engine, if is_chinese { Notation::Chinese } else { Notation::Plain });
}

fn ply(engine: &Engine) -> Option<usize> {
    Some(with_session!(engine.session().ok()?, session => session.ply()))
}

fn is_unfinished_against_engine(engine: &mut Engine) -> bool {
    engine.state().is_ok_and(|state| state.engine.is_some())
        && engine
            .session()
            .is_ok_and(|any| with_session!(any, session => session.record().result().is_none()))
}

/// Makes the line that is being played the game, unless that has a result by now.
fn take_up_line(engine: &mut Engine) {
    let is_elsewhere = engine.session().is_ok_and(|any| {
        with_session!(any, session => {
            let record = session.record();
            record.line_end(record.cursor) != record.end()
        })
    });
    if is_elsewhere
        && is_unfinished_against_engine(engine)
        && engine.apply(&Command::Promote).is_ok()
    {
        start_persons_clock(engine);
    }
}

/// The engine moves only when it is told to, so its own clock waits.
fn start_persons_clock(engine: &mut Engine) {
    let end = engine.session().map(|any| with_session!(any, session => session.record().end()));
    if let Ok(state) = engine.state()
        && state.ply > 0
        && end == Ok(state.node)
        && !players::is_engines_turn(&state)
    {
        // A game that has no clocks, or is over, refuses.
        let _ = engine.apply(&Command::Clocks(ClockAction::Start));
    }
}

fn follow_option(option: OptionName, engine: &mut Engine, narrator: &mut Narrator) {
    use OptionName as O;
    narrator.follow_options(engine);
    let changes_look = matches!(option, O::Style | O::Color | O::Flip | O::Notation | O::Numbers);
    if changes_look && engine.options().show {
        // With no game there is no board to draw.
        let _ = engine.execute(&Command::Board, &mut |event| narrator.hear(event));
    }
}
