//! A game for two, played or studied.

mod analysis;
mod facts;
mod game;
mod move_list;
mod panel;
mod play;
mod review;
mod scene;
mod section;
mod study;
mod theory;

pub use game::BoardScreen;
