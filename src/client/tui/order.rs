//! A game to start.

use crate::model::{GameKind, Settings};

/// The level unless one is asked for: the engine's own default is its full strength.
pub const USUAL_LEVEL: u8 = 5;

#[derive(Clone)]
pub struct Order {
    pub game: GameKind,
    pub settings: Settings,
    pub is_piloted: bool,
}
