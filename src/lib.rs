//! Snake, Gomoku and Xiangqi behind one line protocol.
//!
//! [`Engine`] takes the protocol's commands as lines and gives its replies as [`Reply`] values.
//! `protocol.md`, in the crate's root, is the reference for both.

#[cfg(feature = "arena")]
mod arena;
mod bench;
mod cli;
#[cfg(feature = "clients")]
mod client;
mod dialect;
mod engine;
mod files;
mod game;
mod games;
#[cfg(test)]
mod laws;
mod protocol;
mod record;
#[cfg(test)]
mod reference;
mod scores;
mod search;
#[cfg(any(feature = "arena", feature = "train"))]
mod seeds;
#[cfg(feature = "train")]
mod train;

#[doc(hidden)]
pub use cli::main;
pub use engine::{Engine, Stopper};
pub use game::{Error, ErrorCode};
pub use protocol::Reply;
