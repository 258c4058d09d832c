//! Reading a line, running it, and printing what came of it.

use std::cell::RefCell;
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::complete::Completion;
use super::key_watcher::KeyWatcher;
use super::narrator::{BOLD, FAINT, Narrator};
use crate::client::ask::Ask;
use crate::client::paths;
use crate::locale::Phrases;
use crate::model::{Look, Settings, words};
use crate::protocol::{self, Command, Engine};
use crate::session::{self, OptionName};

const KEPT_LINES: usize = 1000;
const LABEL: &str = "1;38;5;172";

type Failure = Box<dyn Error>;

/// The way to another protocol, for someone who opens one at the prompt.
pub struct Detour {
    /// Whether a first line opens one.
    pub is_opening: fn(&str) -> bool,
    /// Speaks it, from these lines on. Gives the line with which they came back, if they did.
    pub speak: fn(&str) -> Result<Option<String>, Failure>,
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
}

/// Starts with the game in the file `record`, if one is given.
pub fn run(detour: &Detour, record: Option<&Path>) -> Result<(), PromptError> {
    let mut prompt = Prompt::new()?;
    match record {
        Some(path) => prompt.open(path)?,
        None => prompt.greet()?,
    }
    let mut next = prompt.read()?;
    if let Some(opening) = next.as_deref().filter(|line| (detour.is_opening)(line)) {
        next = (detour.speak)(&prompt.with_pasted(opening)).map_err(PromptError::Detour)?;
    }
    // Only now, so that Ctrl-C ends another protocol's conversation as it does off a terminal.
    prompt.keys.catch_interrupts()?;
    while let Some(line) = next {
        let mut narrator = Narrator::new(&prompt.engine.borrow());
        match protocol::parse(&line) {
            Ok(Some(Command::Quit)) => break,
            Ok(Some(command)) => prompt.obey(&with_home_folder(command), &mut narrator)?,
            Ok(None) => {}
            Err(problem) => narrator.refuse(&problem),
        }
        print_lines(&narrator.take_lines())?;
        next = prompt.read()?;
    }
    Ok(())
}

/// `command` with the `~` of its path spelt out.
fn with_home_folder(mut command: Command) -> Command {
    match &mut command {
        Command::Save(path, _) | Command::Load(path, _) | Command::List(path, _) => {
            *path = paths::expand(&path.to_string_lossy()).into();
        }
        Command::Set(OptionName::Book, path) => *path = paths::expand(path).into(),
        _ => {}
    }
    command
}

fn print_lines(lines: &[String]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// Whether the board is drawn again after this option has changed.
fn changes_look(option: OptionName) -> bool {
    use OptionName as O;
    matches!(option, O::Style | O::Color | O::Flip | O::Notation | O::Numbers)
}

impl Prompt {
    fn new() -> Result<Self, PromptError> {
        let mut engine = Engine::new();
        engine.suit_terminal();
        engine.keep_scores();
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
        Ok(Self { engine, editor, history_file, keys: KeyWatcher::default() })
    }

    fn look(&self) -> Look {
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
        for (command, about) in words.first_commands() {
            writeln!(out, "  {command:<40} {}", look.paint(FAINT, &about))?;
        }
        writeln!(out, "\n{}\n", words.other_clients())
    }

    fn open(&mut self, record: &Path) -> io::Result<()> {
        let mut narrator = Narrator::new(&self.engine.borrow());
        self.obey(&Command::Load(record.to_owned(), Settings::default()), &mut narrator)?;
        print_lines(&narrator.take_lines())
    }

    /// The next line with something on it; `None` when the person has left.
    fn read(&mut self) -> Result<Option<String>, PromptError> {
        loop {
            let label = self.label();
            let painted = self.look().paint(LABEL, &label);
            if let Some(line) = self.keys.lines.pop_front() {
                writeln!(io::stdout(), "{painted}{line}")?;
                return Ok(Some(self.remember(line)));
            }
            let begun = std::mem::take(&mut self.keys.begun);
            match self.editor.readline_with_initial(&(label, painted), (&begun, "")) {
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
        let lines = &mut self.keys.lines;
        let is_return =
            |line: &String| matches!(protocol::parse(line), Ok(Some(Command::NewGame(..))));
        let count = lines.iter().position(is_return).map_or(lines.len(), |at| at + 1);
        lines.drain(..count).fold(opening.to_owned(), |all, line| all + "\n" + &line)
    }

    /// The game's name and `>`.
    fn label(&self) -> String {
        let game = self.engine.borrow_mut().game();
        format!("{}> ", game.map_or("boardline", |game| game.kind.name()))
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

    fn obey(&mut self, command: &Command, narrator: &mut Narrator) -> io::Result<()> {
        let engine = &mut *self.engine.borrow_mut();
        narrator.draws_wide_boards = *command == Command::Board;
        if let Err(problem) = self.keys.run(engine, command, narrator)? {
            narrator.refuse(&problem);
            return Ok(());
        }
        narrator.follow_options(engine);
        if let Command::Set(option, _) = command
            && changes_look(*option)
            && engine.options().show
        {
            // With no game there is no board to draw.
            let _ = engine.execute(&Command::Board, &mut |event| narrator.hear(event));
        }
        narrator.conclude(command, engine);
        Ok(())
    }
}
