//! The prompt: the protocol's commands, typed by a person and answered in plain sentences.

mod complete;
mod conversation;
mod key_watcher;
mod listing;
mod narrator;
mod repl;
mod request;
#[cfg(unix)]
mod signals;
mod tree;
mod tutor;

pub use repl::{Detour, Start, run};
