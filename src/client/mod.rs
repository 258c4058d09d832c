//! Programs that use the engine as any other client would. They know the protocol and no rules.

pub mod prompt;
pub mod tui;
pub mod web;
