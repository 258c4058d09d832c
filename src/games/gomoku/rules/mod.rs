//! The rules of Gomoku and Renju.

pub mod board;
pub mod cell;
pub mod config;
pub mod game;
pub mod moves;
pub mod opening;
pub mod point;
pub mod point_set;
pub mod renju;
pub mod stage;
pub mod symmetry;
pub mod variant;
