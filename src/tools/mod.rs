//! The subcommands that do one job and leave.

#[cfg(feature = "clients")]
pub mod analyse;
#[cfg(feature = "clients")]
mod arguments;
#[cfg(feature = "clients")]
mod batch;
pub mod bench;
#[cfg(feature = "clients")]
pub mod convert;
#[cfg(feature = "clients")]
mod output;
#[cfg(feature = "clients")]
pub mod puzzles;
#[cfg(feature = "clients")]
pub mod review;
