//! Reading lines at a terminal, and printing what came of each.

use std::cell::{RefCell, RefMut};
use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::complete::Completion;
use super::conversation::Conversation;
use super::key_watcher::KeyWatcher;
use crate::locale::Phrases;
use crate::model::{DisplayOptions, words};
use crate::protocol::{self, Command, Engine, paste};
use crate::screen::paint::{FAINT, MARKED};
use crate::session::{self, ExternalEngines};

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
    /// Completion shares it.
    conversation: Rc<RefCell<Conversation>>,
    editor: Editor<Completion, FileHistory>,
    history_file: Option<PathBuf>,
}

pub fn run(engine: Engine, start: Start, detour: &Detour) -> Result<(), PromptError> {
    #[cfg(unix)]
    super::signals::restore_terminal_on_exit()?;
    let mut prompt = Prompt::new(engine)?;
    match start {
        Start::Greeting => print_lines(&prompt.conversation.borrow().greet())?,
        Start::Line(line) => prompt.keys().lines.push_back(line),
        Start::Record(path) => print_lines(&prompt.conversation.borrow_mut().open(path)?)?,
    }
    let mut next = prompt.read()?;
    if let Some(opening) = next.as_deref().filter(|line| (detour.is_opening)(line)) {
        let lines = prompt.with_pasted(opening);
        let engine = &prompt.conversation.borrow().engine;
        next = (detour.speak)(&lines, &engine.options().external).map_err(PromptError::Detour)?;
    }
    // Only now, so that Ctrl-C ends another protocol's conversation as it does off a terminal.
    prompt.keys().catch_interrupts()?;
    let conversed = prompt.converse(next);
    let last_lines = prompt.conversation.borrow_mut().end();
    conversed?;
    Ok(print_lines(&last_lines)?)
}

fn print_lines(lines: &[String]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for line in lines {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

impl Prompt {
    fn new(engine: Engine) -> Result<Self, PromptError> {
        let conversation =
            Conversation::new(engine, KeyWatcher::at_terminal(), session::data_folder());
        let conversation = Rc::new(RefCell::new(conversation));
        let config = Config::builder()
            .max_history_size(KEPT_LINES)?
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true);
        let mut editor = Editor::with_config(config.build())?;
        editor.set_helper(Some(Completion(Rc::clone(&conversation))));
        let history_file = session::data_folder().map(|folder| folder.join("history.txt"));
        if let Some(file) = &history_file {
            // There is none at first, and the prompt works without one.
            let _ = editor.load_history(file);
        }
        Ok(Self { conversation, editor, history_file })
    }

    /// Answers lines, from this one on, until the person leaves.
    fn converse(&mut self, mut next: Option<String>) -> Result<(), PromptError> {
        loop {
            // Ctrl-D too is asked about, if it would lose a game.
            let line = next.as_deref().unwrap_or("quit");
            let Some(lines) = self.conversation.borrow_mut().hear(line)? else { return Ok(()) };
            print_lines(&lines)?;
            next = self.read()?;
        }
    }

    fn keys(&self) -> RefMut<'_, KeyWatcher> {
        RefMut::map(self.conversation.borrow_mut(), |conversation| &mut conversation.keys)
    }

    fn pasted_line(&self) -> Option<String> {
        self.keys().lines.pop_front()
    }

    fn look(&self) -> DisplayOptions {
        self.conversation.borrow().engine.options().look
    }

    fn words(&self) -> Phrases {
        self.conversation.borrow().words()
    }

    /// The next line with something on it; `None` when the person has left.
    fn read(&mut self) -> Result<Option<String>, PromptError> {
        loop {
            let label = self.conversation.borrow().label();
            let painted = self.look().paint(MARKED, &label);
            if let Some(line) = self.pasted_line() {
                writeln!(io::stdout(), "{painted}{line}")?;
                return Ok(Some(self.remember(line)));
            }
            let begun = std::mem::take(&mut self.keys().begun);
            match self.editor.readline_with_initial(&(label, painted), (&begun, "")) {
                Ok(text) if paste::has_record_header(&text) => {
                    return Ok(Some(text.replace("\r\n", "\n").replace('\r', "\n")));
                }
                Ok(text) => {
                    // Pasted text may hold many lines.
                    let lines = text.split(['\r', '\n']).filter(|line| !words::is_blank(line));
                    self.keys().lines.extend(lines.map(String::from));
                    if let Some(line) = self.pasted_line() {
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
        while let Some(line) = self.pasted_line() {
            text = text + "\n" + &line;
            if matches!(protocol::parse(&line), Ok(Some(Command::NewGame(..)))) {
                break;
            }
        }
        text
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
}
