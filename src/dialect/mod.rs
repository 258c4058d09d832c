//! Conversations on standard streams: the native protocol, and those of other programs' GUIs.
//! A dialect turns lines into commands and replies into lines, and holds no rules.

mod gomocup;
mod inbox;
mod native;
mod output;
mod uci;
mod wire;

use std::io;
use std::path::PathBuf;

use crate::engine::Engine;
use crate::game::Error;
use crate::protocol::{Line, words};
pub use native::Manner;
use native::Next;
use output::Output;
use wire::Wire;

const STDIN: &str = "<stdin>";

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    /// The first error of a strict run.
    #[error("{source_name}:{line}: {error}")]
    Strict { source_name: String, line: u64, error: Error },
    #[error("boardline: cannot read {source_name}: {error}")]
    Read { source_name: String, error: io::Error },
    #[error("boardline: cannot write the output: {0}")]
    Write(io::Error),
}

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

/// Speaks the dialect that the first command opens, if any. Returns the line with which the
/// native protocol takes over.
fn greet(wire: &mut Wire) -> Result<Option<Line<'static>>, ServeError> {
    let Some(line) = wire.next_line()? else { return Ok(None) };
    match line.text.as_deref().ok().and_then(Foreign::opened_by) {
        Some(Foreign::Uci(flavour)) => uci::speak(wire, flavour, line),
        Some(Foreign::Gomocup) => gomocup::speak(wire, line).map(|()| None),
        None => Ok(Some(line)),
    }
}

fn first_word(line: &str) -> words::Word {
    words::word(line).map(|(_, word)| word.to_ascii_lowercase()).unwrap_or_default()
}

fn split_words(line: &str) -> Vec<words::Word> {
    line.split(words::is_space).filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// Serves standard input, in the dialect that its first command chooses.
pub fn serve_stdin(engine: &mut Engine, manner: Manner) -> Result<(), ServeError> {
    let output = Output::new(engine.signals());
    let mut wire = Wire::new(engine, STDIN, io::stdin(), &output);
    let served = greet(&mut wire).and_then(|first| match first {
        Some(first) => native::speak(&mut wire, manner, Some(first)).map(drop),
        None => Ok(()),
    });
    output.finish().and(served)
}

/// Runs scripts one after another, on one engine. `-` is standard input.
pub fn serve_files(
    engine: &mut Engine,
    paths: &[PathBuf],
    manner: Manner,
) -> Result<(), ServeError> {
    let output = Output::new(engine.signals());
    let mut serve_all = || {
        for path in paths {
            let source_name = path.display().to_string();
            let mut wire = match source_name.as_str() {
                "-" => Wire::new(engine, STDIN, io::stdin(), &output),
                _ => match std::fs::File::open(path) {
                    Ok(file) => Wire::new(engine, &source_name, file, &output),
                    Err(error) => return Err(ServeError::Read { source_name, error }),
                },
            };
            if native::speak(&mut wire, manner, None)? == Next::Leave {
                break;
            }
        }
        Ok(())
    };
    let served = serve_all();
    output.finish().and(served)
}

/// Whether `line`, as a first command, opens another protocol.
#[cfg(feature = "clients")]
pub fn is_opening(line: &str) -> bool {
    Foreign::opened_by(line).is_some()
}

/// Speaks the protocol that `opening` opens on the standard streams, for someone who typed it at
/// the prompt. Returns the `newgame` line with which they came back, or `None` if they left.
#[cfg(feature = "clients")]
pub fn detour(opening: &str) -> Result<Option<String>, ServeError> {
    let mut engine = Engine::new();
    let output = Output::new(engine.signals());
    let source = io::Read::chain(io::Cursor::new(format!("{opening}\n")), io::stdin());
    let back = greet(&mut Wire::new(&mut engine, STDIN, source, &output));
    output.finish().and(back).map(|line| line?.text.ok().map(Into::into))
}
