//! Conversations on standard streams: the native protocol, and those of other programs' GUIs.
//! A dialect turns lines into commands and events into lines, and holds no rules.

mod error;
mod gomocup;
mod inbox;
mod mailbox;
mod native;
mod opening;
mod output;
mod uci;
mod wire;
mod words;

use std::io;
use std::path::{Path, PathBuf};

use crate::protocol::{Engine, Line};
use crate::session::ExternalEngines;
pub use error::ServeError;
use inbox::Inbox;
pub use mailbox::Mailbox;
use native::Next;
pub use native::OutputMode;
pub use opening::may_be_record;
use output::Output;
use wire::Wire;
use words::first_word;

const STDIN: &str = "<stdin>";

enum Foreign {
    Uci(uci::Flavour),
    Gomocup,
}

impl Foreign {
    fn opened_by(line: &str) -> Option<Self> {
        match first_word(line).as_str() {
            "uci" => Some(Self::Uci(uci::Flavour::Uci)),
            "ucci" => Some(Self::Uci(uci::Flavour::Ucci)),
            "start" | "rectstart" | "about" | "info" | "yxshowinfo" => Some(Self::Gomocup),
            _ => None,
        }
    }
}

/// Speaks the dialect that `line` opens, if any. Returns the line with which the native protocol
/// takes over.
fn greet(wire: &mut Wire, line: Line<'static>) -> Result<Option<Line<'static>>, ServeError> {
    match line.text.as_deref().ok().and_then(Foreign::opened_by) {
        Some(Foreign::Uci(flavour)) => uci::speak(wire, flavour, Some(line)),
        Some(Foreign::Gomocup) => gomocup::speak(wire, line).map(|()| None),
        None => Ok(Some(line)),
    }
}

/// Speaks from `next` on, in each dialect that is asked for.
fn converse(
    wire: &mut Wire,
    mode: OutputMode,
    mut next: Option<Line<'static>>,
) -> Result<(), ServeError> {
    let is_handshake = |line: &str| matches!(Foreign::opened_by(line), Some(Foreign::Uci(_)));
    while let Some(line) = next.take()
        && let Some(first) = greet(wire, line)?
        && let Next::Switch(handshake) = native::speak(wire, mode, Some(first), is_handshake)?
    {
        next = Some(handshake);
    }
    Ok(())
}

/// Serves standard input, in the dialect that its first command chooses.
pub fn serve_stdin(engine: &mut Engine, mode: OutputMode) -> Result<(), ServeError> {
    let output = Output::new(engine.signals());
    let mut wire = Wire::new(engine, STDIN, io::stdin(), &output);
    let served = wire.next_line().and_then(|first| converse(&mut wire, mode, first));
    output.finish().and(served)
}

/// As [`serve_stdin`], with messages in place of the standard streams.
pub fn serve_mailbox(
    engine: &mut Engine,
    mode: OutputMode,
    mailbox: &'static dyn Mailbox,
) -> Result<(), ServeError> {
    let output = Output::to_mailbox(mailbox);
    let inbox = Inbox::of_mailbox(mailbox, engine.signals());
    let mut wire = Wire { engine, inbox, output: &output };
    let served = wire.next_line().and_then(|first| converse(&mut wire, mode, first));
    output.finish().and(served)
}

/// Serves standard input in UCI, with no need of a handshake.
pub fn serve_uci(engine: &mut Engine, mode: OutputMode) -> Result<(), ServeError> {
    let output = Output::new(engine.signals());
    let mut wire = Wire::new(engine, STDIN, io::stdin(), &output);
    let back = uci::speak(&mut wire, uci::Flavour::Uci, None);
    let served = back.and_then(|back| converse(&mut wire, mode, back));
    output.finish().and(served)
}

/// Runs scripts one after another, on one engine. `-` is standard input. A file that is a record is
/// loaded; if it is the last, standard input follows.
pub fn serve_files(
    engine: &mut Engine,
    paths: &[PathBuf],
    mode: OutputMode,
    stdin_mode: OutputMode,
) -> Result<(), ServeError> {
    let output = Output::new(engine.signals());
    let mut serve_all = || {
        let mut has_loaded = false;
        for path in paths {
            has_loaded = opening::load(engine, path, mode, &output)?;
            if !has_loaded && matches!(serve_script(engine, path, mode, &output)?, Next::Leave) {
                break;
            }
        }
        if has_loaded {
            serve_script(engine, Path::new("-"), stdin_mode, &output)?;
        }
        Ok(())
    };
    let served = serve_all();
    output.finish().and(served)
}

fn serve_script(
    engine: &mut Engine,
    path: &Path,
    mode: OutputMode,
    output: &Output,
) -> Result<Next, ServeError> {
    let source_name = path.display().to_string();
    let mut wire = match source_name.as_str() {
        "-" => Wire::new(engine, STDIN, io::stdin(), output),
        _ => match std::fs::File::open(path) {
            Ok(file) => Wire::new(engine, &source_name, file, output),
            Err(error) => return Err(ServeError::Read { source_name, error }),
        },
    };
    native::speak(&mut wire, mode, None, |_| false)
}

/// Whether `line`, as a first command, opens another protocol.
pub fn is_opening(line: &str) -> bool {
    Foreign::opened_by(line).is_some()
}

/// Speaks the protocol that `opening` opens on the standard streams, for someone who typed it at
/// the prompt. Returns the `newgame` line with which they came back, or `None` if they left.
pub fn detour(opening: &str, external: &ExternalEngines) -> Result<Option<String>, ServeError> {
    let mut engine = Engine::with_external(external);
    let output = Output::new(engine.signals());
    let source = io::Read::chain(io::Cursor::new(format!("{opening}\n")), io::stdin());
    let mut wire = Wire::new(&mut engine, STDIN, source, &output);
    let back = wire.next_line().and_then(|line| match line {
        Some(line) => greet(&mut wire, line),
        None => Ok(None),
    });
    output.finish().and(back).map(|line| line?.text.ok().map(Into::into))
}
