//! The games.

mod any;
pub mod gomoku;
mod hosted;
pub mod snake;
pub mod xiangqi;

pub use any::{AnyConfig, AnyMove, Effect, GameError, View};
pub use gomoku::Gomoku;
pub use hosted::Hosted;
#[cfg(feature = "clients")]
pub use hosted::chance;
pub use snake::Snake;
pub use xiangqi::Xiangqi;
