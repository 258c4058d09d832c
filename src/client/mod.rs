//! Programs that use the engine as any other client would. They know the protocol and no rules.

mod ask;
pub mod convert;
mod graph;
mod keeper;
mod move_tree;
mod paste;
mod paths;
pub mod prompt;
pub mod review;
mod text;
pub mod tui;
mod usual;
pub mod web;
