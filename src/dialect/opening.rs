//! A file that is named on the command line, and is a record rather than a script.

use std::fs::File;
use std::path::Path;

use strum::IntoEnumIterator;

use super::error::ServeError;
use super::native::OutputMode;
use super::output::Output;
use super::words::first_word;
use crate::model::{suggest, words};
use crate::protocol::{self, Command, Engine, Error, Lines};
use crate::records::RecordError;
use crate::session::CommandName;

/// A script begins with a command, with a misspelt one, or with a move of the game in progress.
pub fn may_be_record(engine: Option<&Engine>, path: &Path) -> bool {
    // To look into a pipe would take its first lines from the script.
    if path == Path::new("-") || !path.is_file() {
        return false;
    }
    let Ok(file) = File::open(path) else { return false };
    let mut lines = Lines::new(file);
    while let Ok(Some(line)) = lines.next(|| true) {
        match line.text {
            Ok(text) if words::is_blank(&text) => {}
            Ok(text) => return !begins_script(engine, &text),
            Err(_) => return true,
        }
    }
    false
}

fn begins_script(engine: Option<&Engine>, line: &str) -> bool {
    // These need a game, so with none they are a position that was pasted into a file.
    let has_game = engine.is_some_and(|engine| engine.session().is_ok());
    if !has_game
        && ["position", "fen"].iter().any(|name| first_word(line).eq_ignore_ascii_case(name))
    {
        return false;
    }
    match protocol::parse(line) {
        Ok(Some(Command::Bare(moves))) if engine.is_some_and(|engine| engine.reads(&moves)) => true,
        Ok(Some(Command::Bare(_))) | Err(_) => {
            let word = first_word(line);
            let is_plain = word.bytes().all(|byte| byte.is_ascii_alphabetic());
            is_plain && suggest(&word, CommandName::iter().map(CommandName::name)).is_some()
        }
        Ok(_) => true,
    }
}

/// Loads the file, with the replies of `load`, if it is a record. Says whether it is one.
pub fn load(
    engine: &mut Engine,
    path: &Path,
    mode: OutputMode,
    output: &Output,
) -> Result<bool, ServeError> {
    if !may_be_record(Some(engine), path) {
        return Ok(false);
    }
    let locale = engine.locale();
    let mut print =
        |event| output.line_with(|text| mode.encoding.write_event(&event, locale, text));
    let result = engine.execute(&Command::Load(path.to_owned(), Box::default()), &mut print);
    if result == Err(RecordError::NoGame.into()) {
        return Ok(false);
    }
    output.line_with(|text| mode.encoding.write_closing(&result, locale, text));
    match result {
        Err(problem) if mode.strict => Err(refusal(path, Error::new(problem, locale))),
        _ => Ok(true),
    }
}

fn refusal(path: &Path, error: Error) -> ServeError {
    ServeError::Load { source_name: path.display().to_string(), error }
}
