//! `Snake`, `Gomoku` and `Xiangqi`: how each starts, and its board.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};

use super::any_game::AnyGame;
use super::error::raise;
use super::game::Game;
use super::keywords::{self, Keywords};
use super::values::move_list;
use crate::games::{self, Hosted};
use crate::model::{Cell, Colour, GameKind, Pairs};
use crate::records::EditError;

/// A game from its settings, among which may be the `others`, and from a `fen` if it is given.
pub fn start<G: Hosted>(fen: Option<&str>, pairs: &Pairs, others: &[&'static str]) -> PyResult<G> {
    let game = keywords::config(pairs, others).and_then(G::from_config).map_err(raise)?;
    match fen {
        Some(fen) => game.set_up(fen).map_err(|why| raise(EditError::game(why))),
        None => Ok(game),
    }
}

/// An object of the game's own class.
pub fn instance(py: Python<'_>, game: AnyGame) -> PyResult<Bound<'_, Game>> {
    let kind = game.kind();
    let base = PyClassInitializer::from(Game::of(game));
    Ok(match kind {
        GameKind::Snake => Bound::new(py, base.add_subclass(Snake))?.into_super(),
        GameKind::Gomoku => Bound::new(py, base.add_subclass(Gomoku))?.into_super(),
        GameKind::Xiangqi => Bound::new(py, base.add_subclass(Xiangqi))?.into_super(),
    })
}

/// The game that an object of the class `$class` holds.
macro_rules! held {
    ($class:ident, $object:expr) => {
        match &$object.as_super().game {
            AnyGame::$class(game) => game,
            _ => unreachable!("each class is made with its own game"),
        }
    };
}

fn row_col(cell: Cell) -> (u16, u16) {
    (cell.row, cell.col)
}

/// A game of Snake. The keywords are the settings of `newgame snake`, such as `size` and `seed`.
#[pyclass(extends = Game, module = "boardline")]
pub struct Snake;

#[pymethods]
impl Snake {
    #[new]
    #[pyo3(signature = (fen = None, **settings))]
    fn new(fen: Option<&str>, settings: Option<Keywords>) -> PyResult<PyClassInitializer<Self>> {
        let game: games::Snake = start(fen, &keywords::pairs(settings)?, &["seed"])?;
        Ok(PyClassInitializer::from(Game::of(game)).add_subclass(Self))
    }

    /// The snake's cells as (row, col), head first.
    #[getter]
    fn body(slf: PyRef<'_, Self>) -> Vec<(u16, u16)> {
        held!(Snake, slf).body().map(row_col).collect()
    }

    /// The apple's cell; None once the snake fills the board.
    #[getter]
    fn apple(slf: PyRef<'_, Self>) -> Option<(u16, u16)> {
        held!(Snake, slf).apple().map(row_col)
    }

    /// The blocked cells, in reading order.
    #[getter]
    fn obstacles(slf: PyRef<'_, Self>) -> Vec<(u16, u16)> {
        held!(Snake, slf).obstacles().map(row_col).collect()
    }

    /// The way of the last step; "r" at the start.
    #[getter]
    fn heading(slf: PyRef<'_, Self>) -> &'static str {
        held!(Snake, slf).heading().letter()
    }

    /// The apples eaten.
    #[getter]
    fn score(slf: PyRef<'_, Self>) -> u32 {
        held!(Snake, slf).score()
    }

    /// The steps taken.
    #[getter]
    fn steps(slf: PyRef<'_, Self>) -> u64 {
        held!(Snake, slf).steps()
    }

    /// The legal moves that run into nothing.
    fn safe_moves<'py>(slf: PyRef<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let game = held!(Snake, slf);
        let mut moves = crate::api::Game::legal_moves(game);
        moves.retain(|&way| game.is_safe(way));
        move_list(slf.py(), &moves)
    }
}

/// A game of Gomoku or Renju. The keywords are `size`, `win`, `rule` and `opening`.
#[pyclass(extends = Game, module = "boardline")]
pub struct Gomoku;

#[pymethods]
impl Gomoku {
    #[new]
    #[pyo3(signature = (fen = None, **settings))]
    fn new(fen: Option<&str>, settings: Option<Keywords>) -> PyResult<PyClassInitializer<Self>> {
        let game: games::Gomoku = start(fen, &keywords::pairs(settings)?, &[])?;
        Ok(PyClassInitializer::from(Game::of(game)).add_subclass(Self))
    }

    /// Each stone's colour, by its (row, col).
    fn stones<'py>(slf: PyRef<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let colour = |side| GameKind::Gomoku.colour(side).map(Colour::name);
        let stones = held!(Gomoku, slf).stones();
        stones.map(|(point, side)| (row_col(point.cell()), colour(side))).into_py_dict(slf.py())
    }

    /// Why Renju bars Black from a point, such as "double-three", by its (row, col).
    fn fouls<'py>(slf: PyRef<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let game = held!(Gomoku, slf);
        let points = game.board.empty_points();
        let fouls = points.filter_map(|point| Some((row_col(point.cell()), game.foul_at(point)?)));
        fouls.map(|(cell, foul)| (cell, <&str>::from(foul))).into_py_dict(slf.py())
    }

    /// The line that has won, as (row, col); empty if none has.
    #[getter]
    fn winning_stones(slf: PyRef<'_, Self>) -> Vec<(u16, u16)> {
        held!(Gomoku, slf).winning_line().into_iter().map(row_col).collect()
    }

    /// Whether `play("pass")` is legal, as in Renju after the third stone.
    #[getter]
    fn may_pass(slf: PyRef<'_, Self>) -> bool {
        let game = held!(Gomoku, slf);
        game.may_pass() && crate::api::Game::outcome(game).is_none()
    }
}

/// A game of Xiangqi. The keywords are `rule`, `first` and `handicap`.
#[pyclass(extends = Game, module = "boardline")]
pub struct Xiangqi;

#[pymethods]
impl Xiangqi {
    #[new]
    #[pyo3(signature = (fen = None, **settings))]
    fn new(fen: Option<&str>, settings: Option<Keywords>) -> PyResult<PyClassInitializer<Self>> {
        let game: games::Xiangqi = start(fen, &keywords::pairs(settings)?, &[])?;
        Ok(PyClassInitializer::from(Game::of(game)).add_subclass(Self))
    }

    /// Each piece's FEN letter, by its point, as in `{"a0": "R"}`.
    fn pieces<'py>(slf: PyRef<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = held!(Xiangqi, slf).pieces();
        pieces.map(|(square, piece)| (square.to_string(), piece.letter())).into_py_dict(slf.py())
    }

    /// Whether the general of the side to move is attacked.
    #[getter]
    fn is_in_check(slf: PyRef<'_, Self>) -> bool {
        held!(Xiangqi, slf).is_in_check()
    }
}
