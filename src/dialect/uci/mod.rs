//! UCI and UCCI, for Xiangqi. They differ in little but spelling, so one loop speaks both.

mod command;
mod error;
mod flavour;
mod go;
mod options;
mod position;
mod ranks;
mod speaker;
mod translate;

pub use flavour::Flavour;
pub use speaker::speak;
