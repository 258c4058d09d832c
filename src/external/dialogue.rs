//! What a match asks of an engine, whatever its protocol.

use std::time::Duration;

use super::fault::Halt;
use super::info::EngineInfo;
use crate::model::{GameText, TimeControl};

/// A request for a move.
pub struct Turn<'a, G> {
    pub game: &'a G,
    /// What is left on each player's clock, by seat.
    pub clocks: [Option<TimeControl>; 2],
    /// The time after which the move is too late.
    pub allowed: Option<Duration>,
}

impl<G: GameText> Turn<'_, G> {
    pub fn own_clock(&self) -> Option<TimeControl> {
        self.clocks[self.game.to_act().index()]
    }
}

pub struct Answer<T> {
    /// The referee has yet to see whether it is legal.
    pub choice: T,
    pub spent: Duration,
    pub info: EngineInfo,
}

/// One protocol's side of the talk with a running engine.
pub trait Dialogue<G: GameText> {
    fn new_game(&mut self, game: &G) -> Result<(), Halt>;

    /// One move, or all that an opening rule asks of the player in one turn.
    fn think(&mut self, turn: &Turn<G>) -> Result<Answer<Vec<G::Written>>, Halt>;

    fn quit(self: Box<Self>);
}
