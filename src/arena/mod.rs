//! `boardline match`: two engines play as child processes, and our rules are the referee.

mod adjudication;
mod args;
mod decision;
mod engine;
mod error;
mod files;
mod games;
mod openings;
mod plan;
mod played;
mod player;
mod referee;
mod report;
mod run;
mod schedule;
mod snake;
mod stats;
mod summary;
mod worker;

pub use args::Args;
pub use run::run;
