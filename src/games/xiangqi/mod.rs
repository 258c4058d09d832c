//! Xiangqi.

mod ecco;
mod encoding;
mod endings;
pub mod eval;
pub mod rules;
mod search;
mod solver;
#[cfg(test)]
mod tests;
pub mod text;
mod view;

pub use ecco::{Ecco, Family, MAX_PLIES as MAX_OPENING_PLIES};
pub use rules::config::Config;
pub use rules::game::Xiangqi;
pub use rules::piece::{BLACK, Kind, Piece, RED};
pub use rules::placement::Handicap;
pub use rules::position::Rule;
pub use rules::square::{Move, Square};
pub use search::AlphaBeta;
pub use text::TextError;
pub use view::View;
#[cfg(feature = "train")]
pub use {rules::position::Position, search::Skill, search::TUNABLES};
