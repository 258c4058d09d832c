//! Snake, Gomoku and Xiangqi behind one line protocol.

mod bench;
mod cli;
mod game;
mod games;
#[cfg(test)]
mod reference;
mod search;
mod seeds;
#[cfg(feature = "train")]
mod train;

#[doc(hidden)]
pub use cli::main;
