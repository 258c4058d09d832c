//! The players of a game for two, as the sides that the engine's `state` gives them.

use crate::model::{Colour, Side};
use crate::session::State;

pub fn side(state: &State, colour: Option<Colour>) -> Option<Side> {
    let colour = colour?;
    Side::BOTH.into_iter().find(|&side| state.view.kind().colour(side) == Some(colour))
}

/// The side of the player who makes the next move or decision.
pub fn actor(state: &State) -> Side {
    side(state, state.actor).unwrap_or(Side::First)
}

pub fn is_engines_turn(state: &State) -> bool {
    state.over.is_none() && state.engine.is_some() && state.engine == state.actor
}

/// The colour that the player who has `side` now had at the start, by which `opponent` goes.
pub fn starting_colour(state: &State, side: Side) -> Option<Colour> {
    state.view.kind().colour(Side::BOTH[state.seats[side.index()].index()])
}
