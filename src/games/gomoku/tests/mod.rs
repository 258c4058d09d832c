mod incremental;
mod openings;
mod play;
mod rules;

use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::rules::board::Board;
use super::rules::point::Point;
use super::rules::renju::Foul;
use super::{Gomoku, Move, TextError};
use crate::model::{DisplayOptions, ErrorCode, Game, GameText, Notation, SettingError, Side};

pub fn start(settings: &str) -> Result<Gomoku, SettingError> {
    crate::model::testing::started(settings, 0)
}

fn point(game: &Gomoku, text: &str) -> Result<Point, TextError> {
    game.read_move(text).map(|mv| mv.point().unwrap())
}

pub fn game_after(settings: &str, moves: &str) -> Gomoku {
    let mut game = start(settings).unwrap();
    for text in moves.split_whitespace() {
        game.play(game.read_move(text).unwrap());
    }
    game
}

/// A game after random moves, none of which ends it.
fn scattered(settings: &str, moves: usize, chance: &mut Pcg64Mcg) -> Gomoku {
    let mut game = start(settings).unwrap();
    for _ in 0..moves {
        game.place(*game.legal_points().choose(chance).unwrap());
        if game.outcome().is_some() {
            game.undo();
        }
    }
    game
}
