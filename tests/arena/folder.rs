//! A temporary folder to play matches in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

pub const BOARDLINE: &str = env!("CARGO_BIN_EXE_boardline");
/// Makes this test program run `mock_engine`. A further argument names its fault.
const MOCK_ARGUMENTS: &str = "arg=--ignored arg=--nocapture arg=mock_engine";
pub const SHORT_XIANGQI: &str = "xiangqi --nodes 50 --max-plies 6 --random-plies 0";

/// A match in `folder`. The word `MOCK` stands for the mock engine's program.
fn match_in(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(BOARDLINE);
    command.current_dir(folder).arg("match").stdin(Stdio::null());
    for word in arguments.split_whitespace() {
        match word {
            "MOCK" => command
                .arg(format!("cmd={}", std::env::current_exe().unwrap().display()))
                .arg("name=mock")
                .args(MOCK_ARGUMENTS.split(' ')),
            _ => command.arg(word),
        };
    }
    command
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &str) -> Command {
        match_in(self.0.path(), arguments)
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    pub fn summary(&self, arguments: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    pub fn assert_refused(&self, arguments: &str, message: &str) {
        let output = self.run(arguments);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(message), "{arguments}: {said}");
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }
}
