//! The program that starts another boardline like this one.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

static SCRIPT: OnceLock<PathBuf> = OnceLock::new();

/// Under Python the executable is the interpreter, and the program is the script that pip made.
pub fn set(script: PathBuf) {
    SCRIPT.get_or_init(|| script);
}

pub fn path() -> io::Result<PathBuf> {
    SCRIPT.get().cloned().map_or_else(std::env::current_exe, Ok)
}
