//! Choosing a move: one search for five in a row, and one for any other length. The solver proves,
//! and the planner makes the decisions of an opening rule.

pub mod alpha_beta;
mod any_length;
mod bound;
pub mod five;
mod guided;
mod levels;
mod lines;
mod marks;
pub mod opening;
pub mod ranking;
mod solver;
mod vcf;
