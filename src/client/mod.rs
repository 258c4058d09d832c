//! Programs that use the engine as any other client would. They know the protocol and no rules.

mod ask;
mod autosave;
mod journal;
mod kept_games;
mod lesson;
mod overview;
mod paths;
mod players;
pub mod prompt;
mod score_sheet;
mod spelling;
mod text;
pub mod tui;
mod usual;
pub mod web;
