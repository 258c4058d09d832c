//! Gomoku and Renju, on any board and with any win length.

mod encoding;
pub mod eval;
mod named_opening;
pub mod rules;
pub mod search;
#[cfg(test)]
mod tests;
pub mod text;
mod view;

pub use named_opening::RenjuOpening;
pub use rules::cell::Cell as Content;
pub use rules::config::Config;
pub use rules::game::{Gomoku, Move};
pub use rules::opening::Opening;
pub use rules::point::Point;
pub use rules::renju::Foul;
pub use rules::stage::OpeningStep;
pub use rules::variant::{Rule, Rules};
pub use search::alpha_beta::AlphaBeta;
pub use search::opening::{Balance, balance};
pub use text::TextError;
pub use view::{OpeningView, View};
