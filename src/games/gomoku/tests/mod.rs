mod incremental;
mod play;
mod rules;

use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::rules::board::Board;
use super::rules::point::Point;
use super::rules::renju::Foul;
use super::{AlphaBeta, Gomoku};
use crate::game::{Error, ErrorCode, Facts, Game, Look, Notation, Side};

fn start(settings: &str) -> Result<Gomoku, Error> {
    let pairs = settings.split_whitespace().filter_map(|pair| pair.split_once('='));
    Gomoku::start(&pairs.collect(), 0)
}

fn point(game: &Gomoku, text: &str) -> Result<Point, Error> {
    let mut written = Vec::new();
    Gomoku::parse_moves(&text.split_whitespace().collect::<Vec<_>>(), &mut written)?;
    game.resolve(&written[0])
}

fn game_after(settings: &str, moves: &str) -> Gomoku {
    let mut game = start(settings).unwrap();
    for text in moves.split_whitespace() {
        game.play(point(&game, text).unwrap());
    }
    game
}

/// A game after random moves, none of which ends it.
fn scattered(settings: &str, moves: usize, chance: &mut Pcg64Mcg) -> Gomoku {
    let mut game = start(settings).unwrap();
    for _ in 0..moves {
        game.play(*game.legal().choose(chance).unwrap());
        if game.ended().is_some() {
            game.undo();
        }
    }
    game
}
