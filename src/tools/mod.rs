//! The subcommands that do one job and leave.

#[cfg(feature = "clients")]
mod batch;
pub mod bench;
#[cfg(feature = "clients")]
pub mod convert;
#[cfg(feature = "clients")]
pub mod review;
