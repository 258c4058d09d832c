//! A game for two, played or studied.

mod analysis;
mod game;
mod mirror;
mod move_list;
mod panel;
mod play;
mod review;
mod scene;
mod section;
mod study;

pub use game::BoardScreen;
