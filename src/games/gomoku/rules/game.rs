//! A game of Gomoku: the board, the moves that led to it, and how it ends.

use std::fmt;

use super::board::{Board, Line};
use super::point::Point;
use super::variant::{Rule, Rules, SETTINGS};
use crate::model::{
    Game, GameKind, Outcome, Reason, Setting, SettingError, SettingValue, Settings, Side,
};

/// Renju allows no pass before this many stones are down.
const STONES_BEFORE_PASS: usize = 3;

/// It displays as `7,8` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Stone(Point),
    Pass,
}

impl Move {
    /// Where it puts a stone.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Stone(point) => Some(point),
            Self::Pass => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(point) => point.fmt(f),
            Self::Pass => f.write_str("pass"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PassError {
    NotRenju,
    TooEarly,
}

#[derive(Clone)]
pub struct Gomoku {
    pub board: Board,
    pub turn: Side,
    /// The moves since the position was set up.
    pub moves: Vec<Move>,
    /// The line that has won.
    pub line: Option<Line>,
}

impl Gomoku {
    pub fn new(rules: Rules) -> Self {
        Self { board: Board::new(rules), turn: Side::First, moves: Vec::new(), line: None }
    }

    /// The points of the last move and the one before it, or `Point::NONE`.
    pub fn recent_moves(&self) -> [Point; 2] {
        let point = |back| self.moves.iter().rev().nth(back)?.point();
        [0, 1].map(|back| point(back).unwrap_or(Point::NONE))
    }

    /// Where the side to move may place a stone.
    pub fn legal_points(&self) -> Vec<Point> {
        if self.line.is_some() { Vec::new() } else { self.board.legal_points(self.turn).collect() }
    }

    /// Whether `point` is empty, and yet barred to the side to move.
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.line.is_none()
            && self.board.is_empty(point)
            && self.board.foul(point, self.turn).is_some()
    }

    pub fn check_pass(&self) -> Result<(), PassError> {
        if self.board.rules().rule != Rule::Renju {
            Err(PassError::NotRenju)
        } else if self.board.stone_count() < STONES_BEFORE_PASS {
            Err(PassError::TooEarly)
        } else {
            Ok(())
        }
    }

    /// Plays a stone on a legal point.
    #[cfg(any(test, feature = "train"))]
    pub fn place(&mut self, point: Point) {
        self.play(Move::Stone(point));
    }
}

impl Game for Gomoku {
    type Move = Move;

    const KIND: GameKind = GameKind::Gomoku;
    const SETTINGS: &'static [Setting] = SETTINGS;

    fn start(settings: &Settings, _seed: u64) -> Result<Self, SettingError> {
        Ok(Self::new(Rules::read(settings)?))
    }

    fn restart(&self) -> Self {
        Self::new(*self.board.rules())
    }

    fn settings(&self) -> Vec<(&'static str, SettingValue)> {
        self.board.rules().values()
    }

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.legal_points().into_iter().map(Move::Stone).collect()
    }

    fn play(&mut self, mv: Move) {
        if let Move::Stone(point) = mv {
            self.line = self.board.winning_line(point, self.turn);
            self.board.put(point, self.turn);
        }
        self.moves.push(mv);
        self.turn = !self.turn;
    }

    fn undo(&mut self) {
        let Some(mv) = self.moves.pop() else { return };
        if let Move::Stone(point) = mv {
            self.board.lift(point);
        }
        self.turn = !self.turn;
        self.line = None;
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Some(line) = self.line {
            return Some(Outcome::win(line.side, Reason::Line));
        }
        if self.board.is_full() {
            return Some(Outcome::draw(Reason::Full));
        }
        let is_stuck = self.board.rules().rule.restricts(self.turn)
            && self.board.legal_points(self.turn).next().is_none();
        is_stuck.then_some(Outcome::draw(Reason::NoMoves))
    }

    fn ruling(&self) -> Option<Outcome> {
        self.moves.ends_with(&[Move::Pass; 2]).then_some(Outcome::draw(Reason::Passes))
    }
}
