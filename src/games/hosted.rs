//! What the session needs of a game besides its rules and its text.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::any::{AnyConfig, AnyMove, Effect, GameError, View};
use super::gomoku::{self, Gomoku};
use super::named_opening::NamedOpening;
use super::snake::{self, Snake};
use super::transposable::Transposable;
use super::xiangqi::{self, Xiangqi};
use crate::model::{Cell, Game, GameText, Outcome};
use crate::search::Analyst;

pub trait Hosted: GameText<Error: Into<GameError>> + Transposable {
    type Analyst: Analyst<Self>;

    fn any_config(config: Self::Config) -> AnyConfig;

    fn any_move(mv: Self::Move) -> AnyMove;

    /// `None` for another game's move.
    fn own_move(mv: AnyMove) -> Option<Self::Move>;

    fn view(&self) -> View;

    /// `None` at the start, or in a position that was just set up.
    fn last_move(&self) -> Option<Self::Move>;

    /// What the last move did. There is one.
    fn effect(&self) -> Effect;

    /// The `outcome`, for a caller who has found a move that the board allows.
    fn outcome_despite_a_move(&self) -> Option<Outcome> {
        self.outcome()
    }

    /// A hash of the board and the side to move; `None` in a game that has no openings.
    fn position_key(&self) -> Option<u64> {
        None
    }

    /// The opening that a line from this position has reached, if it has a name.
    fn named_opening(&self, _line: impl Iterator<Item = Self::Move>) -> Option<NamedOpening> {
        None
    }

    /// The points so far, in a game that is played for them.
    fn score(&self) -> Option<u32> {
        None
    }

    /// In a game that could go on for ever: how many moves `auto all` may play without scoring.
    fn patience(&self) -> Option<u64> {
        None
    }

    /// The legal moves that do not lose at once, in a game where the others are no real choice.
    fn safe_moves(&self) -> Option<Vec<Self::Move>> {
        None
    }

    /// Each legal move alike, or each safe one while there is any. `None` if there is no move.
    fn random_move(&self, dice: &mut Pcg32) -> Option<Self::Move> {
        let safe = self.safe_moves().filter(|moves| !moves.is_empty());
        safe.unwrap_or_else(|| self.legal_moves()).choose(dice).copied()
    }

    /// Whether the player may pass. A pass is never among the `legal_moves`.
    fn may_pass(&self) -> bool {
        false
    }

    /// The stones that have won; none in any other case.
    fn winning_line(&self) -> Vec<Cell> {
        Vec::new()
    }
}

impl Hosted for Snake {
    type Analyst = snake::Autopilot;

    fn any_config(config: snake::Config) -> AnyConfig {
        AnyConfig::Snake(config)
    }

    fn any_move(mv: snake::Direction) -> AnyMove {
        AnyMove::Snake(mv)
    }

    fn own_move(mv: AnyMove) -> Option<snake::Direction> {
        if let AnyMove::Snake(mv) = mv { Some(mv) } else { None }
    }

    fn view(&self) -> View {
        View::Snake(snake::View::of(self))
    }

    fn last_move(&self) -> Option<snake::Direction> {
        if self.plies() == 0 { None } else { Some(self.position().heading) }
    }

    fn effect(&self) -> Effect {
        let position = self.position();
        Effect::Step {
            head: position.grid.locate(position.head()),
            food: position.food.map(|cell| position.grid.locate(cell)),
            score: self.score(),
            length: position.length(),
        }
    }

    fn score(&self) -> Option<u32> {
        Some(self.score())
    }

    fn patience(&self) -> Option<u64> {
        Some(self.patience())
    }

    fn safe_moves(&self) -> Option<Vec<snake::Direction>> {
        Some(self.position().safe_steps().map(|(way, _)| way).collect())
    }
}

impl Hosted for Gomoku {
    type Analyst = gomoku::AlphaBeta;

    fn named_opening(&self, line: impl Iterator<Item = gomoku::Move>) -> Option<NamedOpening> {
        gomoku::RenjuOpening::of_line(self, line).map(NamedOpening::Renju)
    }

    fn any_config(config: gomoku::Config) -> AnyConfig {
        AnyConfig::Gomoku(config)
    }

    fn any_move(mv: gomoku::Move) -> AnyMove {
        AnyMove::Gomoku(mv)
    }

    fn own_move(mv: AnyMove) -> Option<gomoku::Move> {
        if let AnyMove::Gomoku(mv) = mv { Some(mv) } else { None }
    }

    fn view(&self) -> View {
        View::Gomoku(gomoku::View::of(self))
    }

    fn last_move(&self) -> Option<gomoku::Move> {
        self.moves.last().copied()
    }

    fn position_key(&self) -> Option<u64> {
        Some(self.board.key(self.turn))
    }

    fn effect(&self) -> Effect {
        match self.moves.last() {
            Some(mv) if mv.point().is_some() => Effect::Stone { number: self.board.stone_count() },
            _ => Effect::None,
        }
    }

    /// Most points are free, so a few tries cost far less than a list of them.
    fn random_move(&self, dice: &mut Pcg32) -> Option<gomoku::Move> {
        const MAX_TRIES: usize = 16;
        if self.opening_step().is_none() && self.outcome().is_none() {
            let size = self.board.rules().size();
            for _ in 0..MAX_TRIES {
                let (row, col) =
                    (dice.random_range(0..size.height), dice.random_range(0..size.width));
                let point = gomoku::Point::new(row, col);
                if self.board.is_empty(point) && !self.is_forbidden(point) {
                    return Some(gomoku::Move::Stone(point));
                }
            }
        }
        self.legal_moves().choose(dice).copied()
    }

    fn may_pass(&self) -> bool {
        self.may_pass()
    }

    fn winning_line(&self) -> Vec<Cell> {
        self.line.iter().flat_map(|line| line.points()).map(gomoku::Point::cell).collect()
    }
}

impl Hosted for Xiangqi {
    type Analyst = xiangqi::AlphaBeta;

    fn named_opening(&self, line: impl Iterator<Item = xiangqi::Move>) -> Option<NamedOpening> {
        xiangqi::Ecco::of_line(self.position(), line).map(NamedOpening::Xiangqi)
    }

    fn random_move(&self, dice: &mut Pcg32) -> Option<xiangqi::Move> {
        self.position().random_move(dice)
    }

    fn any_config(config: xiangqi::Config) -> AnyConfig {
        AnyConfig::Xiangqi(config)
    }

    fn any_move(mv: xiangqi::Move) -> AnyMove {
        AnyMove::Xiangqi(mv)
    }

    fn own_move(mv: AnyMove) -> Option<xiangqi::Move> {
        if let AnyMove::Xiangqi(mv) = mv { Some(mv) } else { None }
    }

    fn view(&self) -> View {
        View::Xiangqi(xiangqi::View::of(self))
    }

    fn last_move(&self) -> Option<xiangqi::Move> {
        Some(self.last()?.mv)
    }

    fn outcome_despite_a_move(&self) -> Option<Outcome> {
        if self.position().has_general(self.turn()) { None } else { self.outcome() }
    }

    fn position_key(&self) -> Option<u64> {
        Some(self.position().key())
    }

    fn effect(&self) -> Effect {
        let captured = self.last().and_then(|played| played.captured);
        Effect::Piece { captured, is_check: self.position().is_in_check() }
    }
}
