mod editors;
mod laws;
mod ordinary;
mod reading;
mod skimming;
pub mod support;
mod text;
