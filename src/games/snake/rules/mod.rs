//! The rules of Snake.

pub mod cell_set;
pub mod chance;
pub mod game;
pub mod grid;
pub mod position;
pub mod setup;
