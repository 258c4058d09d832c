//! The search for five in a row, under every rule.

mod lines;
mod node;
mod order;
mod position;
mod root;
mod tuning;
mod vcf;

pub use position::Position;
pub use root::analyse;
