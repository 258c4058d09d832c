//! The prompt and `boardline play`, used as a person would use them, through a pseudo-terminal.

#![cfg(feature = "clients")]

#[cfg(unix)]
mod external;
mod kept;
mod play;
mod prompt;
mod snake;
mod study;
mod window;
mod wording;
