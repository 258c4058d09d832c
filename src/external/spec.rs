//! Another engine: its program, its protocol, and what it is told.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::limits::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Ucci,
    Gomocup,
    /// A Snake bot's: `game` and `state` lines in, moves out.
    Bot,
    /// boardline's own, for its Snake pilots.
    Native,
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub directory: Option<PathBuf>,
    pub protocol: Protocol,
    pub options: Vec<(String, String)>,
    /// Sent as they are, after the options.
    pub init: Vec<String>,
    pub limits: Limits,
    /// Whether a UCCI engine counts milliseconds, where its handshake does not tell.
    pub millis: Option<bool>,
    /// How long a Gomocup brain is left alone after its move.
    pub pause: Option<Duration>,
    /// How long a Snake bot may take to start.
    pub startup: Option<Duration>,
}

impl Spec {
    /// With no program yet, and no limits.
    pub fn new(protocol: Protocol) -> Self {
        Self {
            name: String::new(),
            program: PathBuf::new(),
            arguments: Vec::new(),
            directory: None,
            protocol,
            options: Vec::new(),
            init: Vec::new(),
            limits: Limits::default(),
            millis: None,
            pause: None,
            startup: None,
        }
    }

    /// The limits and options: what decides the strength of a given program.
    pub fn conditions(&self) -> String {
        let options = self.options.iter().map(|(name, value)| format!(" option.{name}={value}"));
        self.limits.to_string() + &options.collect::<String>()
    }
}

/// Systems differ on whether a relative path starts from the child's directory or from ours.
pub fn locate(program: &Path) -> io::Result<PathBuf> {
    if program.components().count() > 1 { std::path::absolute(program) } else { Ok(program.into()) }
}
