//! The games.

mod any;
mod encoded;
pub mod gomoku;
mod hosted;
mod named_opening;
pub mod snake;
mod symmetric;
mod transposable;
pub mod xiangqi;

pub use any::{AnyConfig, AnyMove, Effect, GameError, View};
pub use encoded::Encoded;
pub use gomoku::Gomoku;
pub use hosted::Hosted;
pub use named_opening::NamedOpening;
pub use snake::Snake;
pub use symmetric::PositionKeys;
pub use xiangqi::Xiangqi;
