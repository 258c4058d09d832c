//! `boardline match`: two engines play as child processes, and our rules are the referee.

mod adjudication;
mod args;
mod bot;
mod decision;
mod error;
mod files;
mod games;
mod limits;
mod log;
mod openings;
mod plan;
mod played;
mod player;
mod referee;
mod report;
mod run;
mod schedule;
mod signals;
mod snake;
mod spec;
mod summary;
mod worker;

pub use args::Args;
pub use run::run;
