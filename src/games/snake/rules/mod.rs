//! The rules of Snake.

pub mod cell_set;
pub mod chance;
pub mod config;
pub mod game;
pub mod grid;
pub mod position;
