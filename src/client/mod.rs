//! Programs that use the engine as any other client would. They know the protocol and no rules.

mod ask;
mod autosave;
mod graph;
mod move_tree;
mod paste;
mod paths;
pub mod prompt;
mod text;
pub mod tui;
mod usual;
pub mod web;
