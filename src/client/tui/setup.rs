//! A game to start.

use crate::model::{GameKind, Settings};

#[derive(Clone)]
pub struct GameSetup {
    pub game: GameKind,
    pub settings: Settings,
    pub is_piloted: bool,
}
