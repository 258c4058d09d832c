//! Sentences for people, in English and Chinese. An error has its own English, and its Chinese here.

mod caption;
mod external;
mod game_help;
mod games;
mod help;
mod library;
mod outcome;
mod page;
mod print;
mod problem;
mod reason;
mod record;
mod record_reason;
mod remark;
mod settings;
mod shared;
mod terminal;
mod words;

pub use caption::caption;
pub use game_help::{about_setting, game_help};
pub use help::{command_help, overview};
pub use page::page_catalogue;
pub use reason::{reason, warning_reason};
pub use shared::Phrases;
pub use terminal::{KeyList, LessonWord, Shortcut};
pub use words::{Language, Locale, Words};
