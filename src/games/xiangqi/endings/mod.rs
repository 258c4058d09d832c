//! The endings in which one piece can attack, solved by retrograde analysis when first needed.

mod cache;
mod formation;
mod material;
mod retrograde;
mod tablebase;
#[cfg(test)]
mod tests;

pub use cache::Endings;
pub use material::Material;
pub use tablebase::{Tablebase, Value};
