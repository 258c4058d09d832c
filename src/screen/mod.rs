//! What the clients and the tools both show on a terminal.

pub mod graph;
pub mod paint;
pub mod review;
mod width;

pub use width::columns;
