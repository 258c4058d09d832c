//! `boardline.Batch`: many games, stepped in one call.

mod class;
mod episode;
mod games;
mod opponent;

pub use class::Batch;
