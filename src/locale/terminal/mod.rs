//! The words of the prompt and of the full-screen client.

mod collections;
mod common;
mod guesses;
mod keys;
mod lesson;
mod opening;
mod prompt;
mod review;
mod screen;
mod shortcuts;
mod study;
mod theory;

pub use keys::KeyList;
pub use lesson::LessonWord;
pub use shortcuts::Shortcut;
