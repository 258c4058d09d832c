//! Sentences for people, in English and Chinese. An error has its own English, and its Chinese here.

mod caption;
mod game_help;
mod games;
mod help;
mod library;
mod outcome;
#[cfg(feature = "clients")]
mod page;
mod problem;
mod reason;
mod record;
mod settings;
#[cfg(feature = "clients")]
mod shared;
#[cfg(feature = "clients")]
mod terminal;
mod words;

pub use caption::caption;
pub use game_help::{about_setting, game_help};
pub use help::{command_help, overview};
#[cfg(feature = "clients")]
pub use page::page_words;
pub use reason::reason;
#[cfg(feature = "clients")]
pub use shared::Phrases;
#[cfg(feature = "clients")]
pub use terminal::{KeyList, Shortcut};
pub use words::{Language, Locale, Words};
