//! The library's searcher for each game, run so that Ctrl-C stops it.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::any_game::{AnyGame, check_judged, check_playing};
use super::interrupt;
use super::values::MoveText;
use crate::api::{self, Analysis, Limits, Searcher};
use crate::games::{Gomoku, Snake, Xiangqi};

/// A pilot plans for a few milliseconds at most on a board of this many cells.
const MAX_BRIEF_CELLS: usize = 1024;
const MAX_BRIEF_NODES: u64 = 10_000;
const MAX_BRIEF_LEVEL: u8 = 5;

/// Each takes its memory at its first search.
#[derive(Default)]
pub struct Searchers {
    pub snake: Searcher<Snake>,
    pub gomoku: Searcher<Gomoku>,
    pub xiangqi: Searcher<Xiangqi>,
}

/// Evaluates `$body` with a game that can be searched, and the searcher for it.
macro_rules! with_searcher {
    ($searchers:expr, $any:expr, |$searcher:ident, $game:ident| $body:expr) => {{
        let Searchers { snake, gomoku, xiangqi } = $searchers;
        with_searcher!(@arms $any, $searcher, $game, $body, Snake snake Gomoku gomoku Xiangqi xiangqi)
    }};
    (@arms $any:expr, $searcher:ident, $game:ident, $body:expr, $($kind:ident $own:ident)*) => {
        match $any {
            $(AnyGame::$kind($game) => {
                check_judged($game)?;
                check_playing($game)?;
                let $searcher = $own;
                $body
            })*
        }
    };
}
pub(super) use with_searcher;

impl Searchers {
    pub fn clear(&mut self) {
        self.snake.clear();
        self.gomoku.clear();
        self.xiangqi.clear();
    }

    /// Lends searchers that have learnt nothing. Their hash tables are used again, since a new one
    /// costs more than a small search.
    pub fn with_fresh<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        static SPARE: Mutex<Option<Box<Searchers>>> = Mutex::new(None);
        let spare = || SPARE.lock().unwrap_or_else(PoisonError::into_inner);
        let mut searchers = spare().take().unwrap_or_default();
        let result = work(&mut searchers);
        searchers.clear();
        *spare() = Some(searchers);
        result
    }

    pub fn best_move<'py>(
        &mut self,
        py: Python<'py>,
        any: &AnyGame,
        limits: Limits,
    ) -> PyResult<Bound<'py, PyString>> {
        let is_brief = is_brief(any, limits);
        with_searcher!(self, any, |searcher, game| {
            let best = analyse(py, searcher, game, limits, is_brief)?.best();
            Ok(best.expect("a game that goes on has a move").text(py))
        })
    }
}

/// Whether a search is sure to end before anyone could want to stop it, and so needs no thread.
pub fn is_brief(game: &AnyGame, limits: Limits) -> bool {
    let is_small = limits.nodes.is_some_and(|nodes| nodes <= MAX_BRIEF_NODES)
        || limits.level.is_some_and(|level| level <= MAX_BRIEF_LEVEL);
    match game {
        AnyGame::Snake(game) => {
            game.position().grid.area() <= MAX_BRIEF_CELLS && (is_small || limits.is_open())
        }
        _ => is_small,
    }
}

pub fn analyse<G: api::Game>(
    py: Python<'_>,
    searcher: &mut Searcher<G>,
    game: &G,
    limits: Limits,
    is_brief: bool,
) -> PyResult<Analysis<G::Move>> {
    if is_brief {
        return Ok(py.detach(|| searcher.analyse(game, limits)));
    }
    let handle = searcher.stop_handle();
    interrupt::run(py, || handle.stop(), || searcher.analyse(game, limits))
}
