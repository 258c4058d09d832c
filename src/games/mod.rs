//! The games. This is the only list of them.

pub mod gomoku;
pub mod snake;
pub mod xiangqi;

use crate::game::Game;
use crate::search::Player;

/// Something to be done for each game and its player.
pub trait Visitor {
    fn game<G: Game, P: Player<G> + 'static>(&mut self);
}

pub fn visit(visitor: &mut impl Visitor) {
    visitor.game::<snake::Snake, snake::Autopilot>();
    visitor.game::<gomoku::Gomoku, gomoku::AlphaBeta>();
    visitor.game::<xiangqi::Xiangqi, xiangqi::AlphaBeta>();
}
