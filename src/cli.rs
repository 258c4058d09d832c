//! The command line.

mod engines;

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::engines::{EngineArgs, MAX_PROCESSES, ONE_FOR_EACH_JOB};
#[cfg(feature = "clients")]
use crate::client::prompt;
use crate::dialect::{self, OutputMode};
use crate::locale::{Language, Shortcut};
use crate::model::{escaped, read_name};
use crate::protocol::{self, Command, Encoding, Engine, SetOption};
use crate::session::CommandName;

#[derive(Debug, Parser)]
#[command(
    version,
    about,
    args_conflicts_with_subcommands = true,
    after_help = "With no arguments, boardline reads commands from standard input: try \"help\".\n\
                  \"boardline xiangqi\", or another game's name, starts with that game.\n\
                  A first command of uci, ucci or START makes it speak that GUI's protocol."
)]
struct Cli {
    /// Scripts to run, stopping at the first error, or a record to open; - is standard input
    #[arg(value_name = "FILE")]
    scripts: Vec<PathBuf>,
    /// Stop at the first error, with its line on stderr and exit status 1
    #[arg(long)]
    strict: bool,
    /// Run scripts to their end, whatever errors they meet
    #[arg(long, conflicts_with = "strict")]
    keep_going: bool,
    /// Print each reply as one JSON object
    #[arg(long)]
    json: bool,
    /// Print the board after each change
    #[arg(long)]
    show: bool,
    /// The language of help and messages, en or zh; on a terminal, the locale's by default
    #[arg(long, global = true, value_parser = |text: &str| read_name::<Language>("language", text))]
    lang: Option<Language>,
    /// Speak UCI for Xiangqi from the start, to a GUI that sends no handshake
    #[arg(long, conflicts_with = "scripts")]
    uci: bool,
    #[command(flatten)]
    engines: EngineArgs,
    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Debug, Subcommand)]
enum Tool {
    /// Play full-screen in the terminal
    #[cfg(feature = "clients")]
    Play(Thinking<crate::client::tui::Args>),
    /// Play in a browser
    #[cfg(feature = "clients")]
    Web(Thinking<crate::client::web::Args>),
    /// Play two engines against each other
    #[cfg(feature = "arena")]
    Match(Box<crate::arena::Args>),
    /// Write game records in another format
    #[cfg(feature = "clients")]
    Convert(crate::tools::convert::Args),
    /// Grade and annotate every move of game records
    #[cfg(feature = "clients")]
    Review(Thinking<crate::tools::review::Args>),
    /// Find the best move in each position of a list, as JSON lines
    #[cfg(feature = "clients")]
    #[command(alias = "analyze")]
    Analyse(Thinking<crate::tools::analyse::Args>),
    /// Print the JSON Schema of the replies that --json gives
    Schema,
    /// Find the positions in games where one move alone wins by force
    #[cfg(feature = "clients")]
    Puzzles(crate::tools::puzzles::Args),
    /// Measure speed and play
    Bench(crate::tools::bench::Args),
    /// Generate self-play games and fit weights to them
    #[cfg(feature = "train")]
    #[command(subcommand)]
    Train(crate::train::Job),
    /// Build the page and its WebAssembly engine, as a folder of static files
    #[cfg(feature = "site")]
    Site(crate::site::Args),
}

// A tool's own arguments, and `--engine`. A doc comment here would be taken for its help.
#[derive(Debug, clap::Args)]
struct Thinking<A: clap::Args> {
    #[command(flatten)]
    args: A,
    #[command(flatten)]
    engines: EngineArgs,
}

type Failure = Box<dyn Error>;

impl Tool {
    #[cfg_attr(not(feature = "clients"), expect(unused_variables))]
    fn run(&self, language: Language) -> Result<(), Failure> {
        match self {
            #[cfg(feature = "clients")]
            Self::Play(Thinking { args, engines }) => {
                crate::client::tui::run(args, &engines.start(MAX_PROCESSES, language)?, language)?
            }
            #[cfg(feature = "clients")]
            Self::Web(Thinking { args, engines }) => {
                crate::client::web::run(args, &engines.start(MAX_PROCESSES, language)?)?
            }
            #[cfg(feature = "arena")]
            Self::Match(args) => crate::arena::run(args)?,
            #[cfg(feature = "clients")]
            Self::Convert(args) => crate::tools::convert::run(args, language)?,
            #[cfg(feature = "clients")]
            Self::Review(Thinking { args, engines }) => crate::tools::review::run(
                args,
                &engines.start(ONE_FOR_EACH_JOB, language)?,
                language,
            )?,
            #[cfg(feature = "clients")]
            Self::Analyse(Thinking { args, engines }) => crate::tools::analyse::run(
                args,
                &engines.start(ONE_FOR_EACH_JOB, language)?,
                language,
            )?,
            Self::Schema => writeln!(QuietStdout, "{:#}", protocol::schema())?,
            #[cfg(feature = "clients")]
            Self::Puzzles(args) => crate::tools::puzzles::run(args, language)?,
            Self::Bench(args) => crate::tools::bench::run(args, &mut QuietStdout)?,
            #[cfg(feature = "train")]
            Self::Train(job) => crate::train::run(job, &mut QuietStdout)?,
            #[cfg(feature = "site")]
            Self::Site(args) => crate::site::run(args, &mut QuietStdout)?,
        }
        Ok(())
    }
}

impl Cli {
    /// The game and its settings, if the arguments start with a game's name that is no file's.
    fn game(&self) -> Option<String> {
        let first = self.scripts.first().filter(|first| !first.is_file())?;
        let (game, implied) = Shortcut::game(first.to_str()?)?;
        let mut words = vec![game.name().into()];
        words.extend(self.scripts[1..].iter().map(|word| word.to_string_lossy()));
        words.push(implied.into());
        Some(words.join(" ").trim_end().into())
    }

    /// How the prompt would start; `None` if there are scripts to run.
    #[cfg(feature = "clients")]
    fn prompt_start(&self) -> Option<prompt::Start> {
        match (&self.scripts[..], self.game()) {
            ([], _) => Some(prompt::Start::Greeting),
            (_, Some(game)) => Some(prompt::Start::Line(game)),
            ([path], None) if dialect::may_be_record(None, path) => {
                Some(prompt::Start::Record(path.clone()))
            }
            _ => None,
        }
    }

    fn run(&self) -> Result<(), Failure> {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let is_for_person = is_terminal && !self.json && !self.uci;
        let language =
            self.lang.or_else(|| is_for_person.then(Language::of_system)).unwrap_or_default();
        if let Some(tool) = &self.tool {
            return tool.run(language).map_err(|error| format!("boardline: {error}").into());
        }
        let game = self.game();
        let reads_stdin = self.scripts.is_empty() || game.is_some();
        let external = self.engines.start(MAX_PROCESSES, language);
        let mut engine =
            Engine::with_external(&external.map_err(|why| format!("boardline: {why}"))?);
        engine.apply(&Command::Set(SetOption::Language(language)))?;
        #[cfg(feature = "clients")]
        if is_for_person
            && !self.strict
            && let Some(start) = self.prompt_start()
        {
            suit_person(&mut engine)?;
            let detour = prompt::Detour {
                is_opening: dialect::is_opening,
                speak: |lines, external| Ok(dialect::detour(lines, external)?),
            };
            return Ok(prompt::run(engine, start, &detour)?);
        }
        if is_for_person && reads_stdin {
            suit_person(&mut engine)?;
        }
        if let Some(game) = game {
            engine.apply(&protocol::parse_arguments(CommandName::NewGame, &game)?)?;
        }
        if self.show {
            engine.apply(&Command::Set(SetOption::Show(true)))?;
        }
        let encoding = if self.json { Encoding::Json } else { Encoding::Text };
        let stdin_mode = OutputMode { encoding, strict: self.strict };
        if self.uci {
            dialect::serve_uci(&mut engine, stdin_mode)?;
        } else if reads_stdin {
            dialect::serve_stdin(&mut engine, stdin_mode)?;
        } else {
            let mode = OutputMode { encoding, strict: !self.keep_going };
            dialect::serve_files(&mut engine, &self.scripts, mode, stdin_mode)?;
        }
        Ok(())
    }
}

fn suit_person(engine: &mut Engine) -> Result<(), Failure> {
    engine.suit_terminal();
    engine.keep_scores();
    // This also turns escape codes on, which Windows' classic console would otherwise print raw.
    #[cfg(all(windows, feature = "clients"))]
    if !crossterm::ansi_support::supports_ansi() {
        engine.apply(&Command::Set(SetOption::Color(false)))?;
    }
    Ok(())
}

/// Standard output, whose closing ends the process quietly.
struct QuietStdout;

impl Write for QuietStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).inspect_err(leave_if_closed)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().inspect_err(leave_if_closed)
    }
}

fn leave_if_closed(error: &io::Error) {
    if error.kind() == io::ErrorKind::BrokenPipe {
        std::process::exit(0);
    }
}

/// As `Cli::parse`, whose messages would echo an argument's escape codes.
fn parse_arguments(arguments: Vec<OsString>) -> Cli {
    let arguments = tool_before_language(arguments);
    Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        let arguments = arguments.iter().map(|argument| escaped(&argument.to_string_lossy()));
        let error = Cli::try_parse_from(arguments).err().unwrap_or(error);
        // Clap's own `exit` takes help that could not be printed for a success.
        match error.print() {
            Err(cause) if !error.use_stderr() && cause.kind() != io::ErrorKind::BrokenPipe => {
                let _ = writeln!(io::stderr(), "boardline: cannot write the output: {cause}");
                std::process::exit(1)
            }
            _ => std::process::exit(error.exit_code()),
        }
    })
}

/// A tool's name must come first, or it is a script's. `--lang` alone may come before it.
fn tool_before_language(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let place = match arguments.get(1).and_then(|first| first.to_str()) {
        Some("--lang") => 3,
        Some(first) if first.starts_with("--lang=") => 2,
        _ => return arguments,
    };
    let word = arguments.get(place).and_then(|word| word.to_str());
    if word.is_some_and(|word| Tool::has_subcommand(word) && !Path::new(word).is_file()) {
        arguments[1..=place].rotate_right(1);
    }
    arguments
}

/// Runs the `boardline` program on this process's arguments and standard streams.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// As `main`, with these arguments after the program's name. It returns the exit status.
pub(crate) fn run(arguments: Vec<OsString>) -> u8 {
    let result = parse_arguments(arguments).run();
    // Only a Rust program's own exit would do this.
    let _ = io::stdout().flush();
    match result {
        Ok(()) => 0,
        Err(error) => {
            let _ = writeln!(io::stderr(), "{}", escaped(&error.to_string()));
            1
        }
    }
}
