//! The real binary, through its pipes.

mod book_laws;
mod clocks;
mod collections;
mod database;
mod examples;
mod expect;
mod external;
#[cfg(unix)]
mod external_mock;
mod framing;
mod gomocup;
mod gomoku;
mod invocation;
mod mode;
mod movelist;
mod node_counts;
mod openings;
mod printing;
mod process;
mod queue;
mod random;
mod results;
mod review;
mod saving;
mod session;
mod stored;
mod theory;
mod tools;
mod tree;
mod uci;
mod yixin;
