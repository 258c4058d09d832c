//! Snake, Gomoku and Xiangqi behind one line protocol.
//!
//! Each game is a [`Game`], in [`snake`], [`gomoku`] and [`xiangqi`]. A [`Searcher`] finds and
//! proves moves, and [`record`] reads and writes games.
//!
//! [`Engine`] takes the protocol's commands as lines and gives its replies as [`Reply`] values.
//! `protocol.md`, in the crate's root, is the reference for both.

#![warn(missing_docs)]
// The core serves the clients, the arena and Python too. The builds that have all find dead code.
#![cfg_attr(not(feature = "python"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "arena")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "clients")]
mod client;
#[cfg(any(feature = "cli", feature = "wasm"))]
mod dialect;
mod external;
mod games;
mod library;
mod locale;
mod model;
#[cfg(feature = "arena")]
mod own_program;
mod protocol;
#[cfg(feature = "python")]
mod python;
mod records;
#[cfg(test)]
mod reference;
#[cfg(feature = "clients")]
mod screen;
mod search;
#[cfg(any(feature = "arena", feature = "clients", feature = "train"))]
mod seeds;
mod session;
#[cfg(feature = "site")]
mod site;
#[cfg(any(feature = "arena", feature = "train"))]
mod stats;
#[cfg(any(feature = "clients", feature = "wasm"))]
mod tab;
#[cfg(test)]
mod testing;
#[cfg(feature = "cli")]
mod tools;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "wasm")]
mod wasm;

pub use api::*;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use model::ErrorCode;
pub use protocol::{Engine, Error, Reply, Stopper};
