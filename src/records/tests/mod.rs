mod editors;
mod laws;
mod ordinary;
mod reading;
pub mod support;
mod text;
