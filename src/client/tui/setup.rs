//! A game to start.

use crate::client::usual;
use crate::model::{GameKind, Pairs, SettingError};
use crate::records::NewGame;

/// On the usual board, a snake that moves by itself is at the wall within a second.
const SNAKE_SIZE: &str = "20x12";

#[derive(Clone, Copy)]
pub struct GameSetup {
    pub settings: NewGame,
    /// If not, the engine has the side that moves second.
    pub is_opponent_chosen: bool,
    pub is_piloted: bool,
}

impl GameSetup {
    pub fn read(game: GameKind, pairs: &Pairs, is_piloted: bool) -> Result<Self, SettingError> {
        let is_opponent_chosen = pairs.text("opponent").is_some();
        let mut pairs = pairs.clone();
        if game == GameKind::Snake && pairs.text("size").is_none() {
            pairs = pairs.with("size", SNAKE_SIZE);
        }
        Ok(Self { settings: usual::game(game, &pairs)?, is_opponent_chosen, is_piloted })
    }
}
