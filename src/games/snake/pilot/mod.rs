//! The pilots. Each is given a [`Position`](super::position::Position), which holds no seed.

mod greedy;

use super::Snake;
use super::grid::Direction;
use crate::search::{Choice, Player, Request};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    Greedy,
}

impl Pilot {
    pub const NAMES: &[(&str, Self)] = &[("greedy", Self::Greedy)];
}

/// Plays as the game's `pilot` setting says.
#[derive(Default)]
pub struct Autopilot {}

impl Player<Snake> for Autopilot {
    fn choose(&mut self, game: &Snake, _request: &mut Request<'_, Direction>) -> Choice<Direction> {
        let best = match game.pilot() {
            Pilot::Greedy => greedy::choose(game.position()),
        };
        Choice { best, ponder: None }
    }
}
