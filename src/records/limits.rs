//! How much a file and a game may hold. Below these, time and memory are linear.

use crate::model::GameKind;

pub const MAX_FILE_BYTES: usize = 1 << 30;
/// In one file.
pub const MAX_GAMES: usize = 10_000_000;
/// In one game.
pub const MAX_TAGS: usize = 10_000;

/// On the printed pages of one game.
pub const MAX_DIAGRAMS: usize = 10_000;

/// The most moves of one game, in all its lines.
pub const fn max_nodes(game: GameKind) -> usize {
    match game {
        GameKind::Snake | GameKind::Gomoku => 32_000_000,
        GameKind::Xiangqi => 4_000_000,
    }
}
