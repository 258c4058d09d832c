//! The prompt: the protocol's commands, typed by a person and answered in plain sentences.

mod complete;
mod narrator;
pub(super) mod paths;
pub(super) mod phrases;
mod vigil;

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::dialect::{self, ServeError};
use crate::engine::Engine;
use crate::game::{Look, read_switch};
use crate::protocol::{self, Command, words};
use crate::scores;
use complete::Completion;
use narrator::{BOLD, FAINT, Narrator};
use vigil::Vigil;

const KEPT_LINES: usize = 1000;
const EXAMPLES: [(&str, &str); 5] = [
    ("newgame gomoku opponent=white level=3", "five in a row, against the engine"),
    ("newgame xiangqi opponent=black level=3", "Chinese chess, against the engine"),
    ("newgame snake", "Snake, a step at a time"),
    ("help", "all commands; Tab completes them"),
    ("quit", "or Ctrl-D"),
];
/// The options after which the board is drawn again.
const LOOKS: [&str; 6] = ["style", "color", "colour", "flip", "notation", "numbers"];

#[derive(Debug, thiserror::Error)]
pub enum PromptError {
    #[error("boardline: the terminal failed: {0}")]
    Io(#[from] io::Error),
    #[error("boardline: the terminal failed: {0}")]
    Editor(#[from] ReadlineError),
    #[error(transparent)]
    Dialect(#[from] ServeError),
}

struct Prompt {
    engine: Rc<RefCell<Engine>>,
    editor: Editor<Completion, FileHistory>,
    history_file: Option<PathBuf>,
    vigil: Vigil,
    look: Look,
    /// The `show` option.
    shows_boards: bool,
}

pub fn run() -> Result<(), PromptError> {
    let mut prompt = Prompt::new()?;
    prompt.greet()?;
    let mut next = prompt.read()?;
    if let Some(opening) = next.as_deref().filter(|line| dialect::is_opening(line)) {
        next = dialect::detour(&prompt.with_pasted(opening))?;
    }
    // Only now, so that Ctrl-C ends another protocol's conversation as it does off a terminal.
    prompt.vigil.catch_interrupts()?;
    while let Some(line) = next {
        let line = with_home_folder(line);
        let command = protocol::parse(&line).ok().flatten();
        if command == Some(Command::Quit) {
            break;
        }
        prompt.obey(&line, command)?;
        next = prompt.read()?;
    }
    Ok(())
}

/// `line` with the `~` of a path to save or load spelt out.
fn with_home_folder(line: String) -> String {
    match protocol::parse(&line) {
        Ok(Some(Command::Save(path) | Command::Load { path, .. })) => {
            let path = path.to_string_lossy();
            line.replacen(&*words::quote(&path), &words::quote(&paths::expand(&path)), 1)
        }
        _ => line,
    }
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
        let history_file = scores::data_folder().map(|folder| folder.join("history.txt"));
        if let Some(file) = &history_file {
            // There is none at first, and the prompt works without one.
            let _ = editor.load_history(file);
        }
        let look = Look { color: phrases::wants_colour(), ..Look::default() };
        Ok(Self { engine, editor, history_file, vigil: Vigil::default(), look, shows_boards: true })
    }

    fn greet(&self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        let name = self.look.paint(BOLD, concat!("boardline ", env!("CARGO_PKG_VERSION")));
        writeln!(out, "{name}: Snake, Gomoku and Xiangqi. Type one of these:\n")?;
        for (command, about) in EXAMPLES {
            writeln!(out, "  {command:<40} {}", self.look.paint(FAINT, about))?;
        }
        writeln!(
            out,
            "\nFor the full screen, run \"boardline play\"; for a browser, \"boardline web\".\n"
        )
    }

    /// The next line with something on it; `None` when the person has left.
    fn read(&mut self) -> Result<Option<String>, PromptError> {
        loop {
            let label = self.label();
            if let Some(line) = self.vigil.lines.pop_front() {
                writeln!(io::stdout(), "{}{line}", label.1)?;
                return Ok(Some(self.remember(line)));
            }
            let begun = std::mem::take(&mut self.vigil.begun);
            match self.editor.readline_with_initial(&label, (&begun, "")) {
                Ok(text) => {
                    // Pasted text may hold many lines.
                    let lines = text.split(['\r', '\n']).filter(|line| !words::is_blank(line));
                    self.vigil.lines.extend(lines.map(String::from));
                    if let Some(line) = self.vigil.lines.pop_front() {
                        return Ok(Some(self.remember(line)));
                    }
                }
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => {
                    self.remark("To leave, type quit or Ctrl-D.")?;
                }
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    self.remark("That line was dropped: the prompt reads only UTF-8.")?;
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// `opening` and the lines that were pasted with it, as far as one that comes back here.
    fn with_pasted(&mut self, opening: &str) -> String {
        let lines = &mut self.vigil.lines;
        let is_return =
            |line: &String| matches!(protocol::parse(line), Ok(Some(Command::NewGame { .. })));
        let count = lines.iter().position(is_return).map_or(lines.len(), |at| at + 1);
        lines.drain(..count).fold(opening.to_owned(), |all, line| all + "\n" + &line)
    }

    /// The game's name and `>`, plain and painted.
    fn label(&self) -> (String, String) {
        let game = phrases::ask(&mut self.engine.borrow_mut(), "settings");
        let name = game.and_then(|game| game.get("name")).unwrap_or_else(|| "boardline".into());
        let label = format!("{name}> ");
        let painted = self.look.paint("1;38;5;172", &label);
        (label, painted)
    }

    fn remark(&self, text: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{}", self.look.paint(FAINT, text))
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

    fn obey(&mut self, line: &str, command: Option<Command>) -> io::Result<()> {
        let engine = &mut *self.engine.borrow_mut();
        let is_endless = matches!(&command, Some(Command::Go(go)) if go.infinite);
        let mut narrator = Narrator::new(command.clone(), self.look);
        let result = self.vigil.run(engine, line, is_endless, &mut narrator)?;
        if let (Ok(()), Some(Command::Set { name, value })) = (&result, &command) {
            let name = name.to_ascii_lowercase();
            match (name.as_str(), read_switch("switch", value)) {
                ("color" | "colour", Ok(on)) => self.look.color = on,
                ("show", Ok(on)) => self.shows_boards = on,
                _ => {}
            }
            if self.shows_boards && LOOKS.contains(&name.as_str()) {
                phrases::ask(engine, "board").inspect(|board| narrator.hear(board));
            }
        }
        narrator.conclude(&result, engine);
        let mut out = io::stdout().lock();
        narrator.take_lines().iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}
