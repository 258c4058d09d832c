//! The prompt: the protocol's commands, typed by a person and answered in plain sentences.

mod complete;
mod key_watcher;
mod narrator;
mod repl;

pub use repl::{Detour, run};
