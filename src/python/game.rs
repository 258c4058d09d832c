//! `boardline.Game`: what all three games can do.
//!
//! Another thread may run whenever Python or NumPy is called, so no game is borrowed across that.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::any_game::{AnyGame, check_judged, check_legal, check_playing, decode, no_such_action};
use super::arrays::{self, Array};
use super::error::{raise, refusal};
use super::interrupt;
use super::keywords::{self, Keywords};
use super::legal::{Form, LegalLists};
use super::searchers::Searchers;
use super::values::{self, MoveText, move_list};
use crate::api::{self, Game as _};
use crate::games::{Encoded, Hosted};
use crate::model::{
    self, Colour, DisplayOptions, ErrorCode, GameText, NameKind, Notation, Pairs, Seat,
    SettingError, SettingValue, read_name,
};
use crate::search::Signals;
use crate::session::{Go, Problem, UndoOrRedo};

/// A count of this depth ends within milliseconds, and needs no thread.
const MAX_BRIEF_PERFT: u32 = 2;

/// A game under way: its position, and the moves that led to it.
///
/// It is a `Snake`, a `Gomoku` or a `Xiangqi`. A call that raises has changed nothing.
#[pyclass(subclass, module = "boardline")]
pub struct Game {
    pub game: AnyGame,
    legal: LegalLists,
    /// A snake's pilot, whose plan lasts from one step to the next.
    pilot: Option<Box<Searchers>>,
}

impl Game {
    pub fn of(game: impl Into<AnyGame>) -> Self {
        Self { game: game.into(), legal: LegalLists::default(), pilot: None }
    }
}

fn notation(name: &str) -> PyResult<Notation> {
    read_name("notation", name).map_err(raise)
}

pub fn look(keywords: Option<Keywords>) -> PyResult<DisplayOptions> {
    let read = |pairs: &Pairs| {
        pairs.check_keys(NameKind::Option, &["flip", "numbers", "notation", "style"])?;
        Ok::<_, SettingError>(DisplayOptions {
            flip: pairs.switch("flip")?.unwrap_or_default(),
            numbers: pairs.switch("numbers")?.unwrap_or_default(),
            notation: pairs.name("notation")?.unwrap_or_default(),
            style: pairs.name("style")?.unwrap_or_default(),
            color: false,
        })
    };
    read(&keywords::pairs(keywords)?).map_err(raise)
}

#[inline]
fn extract_action(game: &impl Encoded, action: &Bound<'_, PyAny>) -> PyResult<i64> {
    check_judged(game)?;
    action.extract().map_err(|error: PyErr| {
        let is_too_large = error.is_instance_of::<PyOverflowError>(action.py());
        if is_too_large { no_such_action(game, action).into() } else { error }
    })
}

#[pymethods]
impl Game {
    /// "snake", "gomoku" or "xiangqi".
    #[getter]
    fn name(&self) -> &'static str {
        self.game.kind().name()
    }

    /// The keywords that start such a game.
    #[getter]
    fn settings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let mut list = each!(AnyGame, &self.game, game => model::ConfigText::list(&game.config()));
        if let AnyGame::Snake(game) = &self.game {
            list.push(("seed", SettingValue::Number(game.config().seed)));
        }
        let settings = PyDict::new(py);
        for (key, value) in list {
            settings.set_item(key, keywords::value(py, value)?)?;
        }
        Ok(settings)
    }

    /// The colour of the next piece to move or be placed; None in Snake.
    #[getter]
    fn turn(&self) -> Option<&'static str> {
        self.game.kind().colour(each!(AnyGame, &self.game, game => game.turn())).map(Colour::name)
    }

    /// Who makes the next move: 0 for the player who began with the first colour, or else 1.
    #[getter]
    fn player(&self) -> usize {
        each!(AnyGame, &self.game, game => game.to_act().index())
    }

    /// The colours that players 0 and 1 have now, which an opening rule may swap; empty in Snake.
    #[getter]
    fn colours(&self) -> Vec<&'static str> {
        let sides = [Seat::First, Seat::Second]
            .map(|seat| each!(AnyGame, &self.game, game => game.side(seat)));
        sides
            .into_iter()
            .filter_map(|side| self.game.kind().colour(side))
            .map(Colour::name)
            .collect()
    }

    /// How the game has ended, on the board or by a ruling; None while it goes on.
    #[getter]
    fn result<'py>(slf: PyRef<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(outcome) = each!(AnyGame, &slf.game, game => game.outcome()) else {
            return Ok(None);
        };
        let (py, kind) = (slf.py(), slf.game.kind());
        drop(slf);
        values::result(py, kind, outcome.result, Some(outcome.reason)).map(Some)
    }

    /// The moves since the start, or since the position was set up.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        each!(AnyGame, self.game.clone(), mut game => {
            let mut moves: Vec<_> = std::iter::from_fn(|| game.undo()).collect();
            moves.reverse();
            move_list(py, &moves)
        })
    }

    /// The move that led here, if there is one.
    #[getter]
    fn last_move<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        each!(AnyGame, &self.game, game => Some(Hosted::last_move(game)?.text(py)))
    }

    /// A 64-bit hash of the board and the side to move; None in Snake.
    #[getter]
    fn key(&self) -> Option<u64> {
        each!(AnyGame, &self.game, game => game.position_key())
    }

    /// Every legal move but a pass. There is none once there is a result.
    fn legal_moves<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        each!(AnyGame, &self.game, game => self.legal.list(py, game, Form::Texts))
    }

    /// Plays a move, in any notation that the protocol takes.
    #[pyo3(signature = (text, /))]
    fn play(&mut self, py: Python<'_>, text: &str) -> PyResult<()> {
        each!(AnyGame, &mut self.game, game => {
            check_playing(game)?;
            let mv = api::resolve_text(game, text)?;
            model::Game::play(game, mv);
            self.legal.follow(py, game, mv)
        })
    }

    /// As `play`, for a game that was played under another referee: it goes on through a ruling,
    /// and takes a stone on a forbidden point, which loses.
    #[pyo3(signature = (text, /))]
    fn replay(&mut self, text: &str) -> PyResult<()> {
        each!(AnyGame, &mut self.game, game => game.replay(api::resolve_recorded_text(game, text)?)?);
        self.legal = LegalLists::default();
        Ok(())
    }

    /// Takes back the last move, and returns it.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        self.legal = LegalLists::default();
        let undone = each!(AnyGame, &mut self.game, game => game.undo().map(|mv| mv.text(py)));
        undone.ok_or_else(|| raise(Problem::NoHistory(UndoOrRedo::Undo)))
    }

    /// A legal move, written in a notation: "plain", "algebraic", "wxf" or "chinese".
    #[pyo3(signature = (text, /, notation = "plain"))]
    fn write_move(&self, text: &str, notation: &str) -> PyResult<String> {
        let notation = self::notation(notation)?;
        each!(AnyGame, &self.game, game => {
            Ok(api::Game::write_move(game, api::resolve_recorded_text(game, text)?, notation)?)
        })
    }

    /// The position on one line, as the protocol's `fen` has it.
    fn fen(&self) -> String {
        each!(AnyGame, &self.game, game => GameText::fen(game))
    }

    /// The number of actions, which are the integers from 0. A game with `rule="free"` has none.
    #[getter]
    fn action_count(&self) -> usize {
        each!(AnyGame, &self.game, game => {
            if model::Game::is_judged(game) { game.action_count() } else { 0 }
        })
    }

    /// The `legal_moves` as actions, in the same order.
    fn legal_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        each!(AnyGame, &self.game, game => {
            check_judged(game)?;
            self.legal.list(py, game, Form::Actions)
        })
    }

    /// Plays an action.
    #[pyo3(signature = (action, /))]
    fn apply(&mut self, py: Python<'_>, action: &Bound<'_, PyAny>) -> PyResult<()> {
        each!(AnyGame, &mut self.game, game => {
            let mv = decode(game, extract_action(game, action)?)?;
            check_playing(game)?;
            check_legal(game, mv)?;
            model::Game::play(game, mv);
            self.legal.follow(py, game, mv)
        })
    }

    /// The action of a legal move.
    #[pyo3(signature = (text, /))]
    fn action_of(&self, text: &str) -> PyResult<usize> {
        each!(AnyGame, &self.game, game => {
            check_judged(game)?;
            let mv = game.parse_move(text)?;
            let lack = || refusal(ErrorCode::Unsupported, format!("{mv} has no action: use play"));
            game.encode(mv).ok_or_else(lack)
        })
    }

    /// The move that an action stands for now, legal or not.
    #[pyo3(signature = (action, /))]
    fn move_of<'py>(&self, action: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyString>> {
        each!(AnyGame, &self.game, game => {
            Ok(decode(game, extract_action(game, action)?)?.text(action.py()))
        })
    }

    /// A flag for each action: whether it is legal or, in Snake, whether it survives.
    fn action_mask<'py>(slf: &Bound<'py, Self>) -> PyResult<Array<'py, bool>> {
        let count = slf.try_borrow()?.action_count();
        arrays::written(slf.py(), &[count], |mask| {
            each!(AnyGame, &slf.try_borrow()?.game, game => {
                check_judged(game)?;
                if game.outcome().is_none() {
                    game.write_mask(mask);
                }
            });
            Ok(())
        })
    }

    /// The position as an array of bytes, as a player sees it: by default the one who moves next.
    #[pyo3(signature = (player = None))]
    fn observation<'py>(
        slf: &Bound<'py, Self>,
        player: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Array<'py, u8>> {
        let last = u64::from(slf.try_borrow()?.game.kind().has_two_sides());
        let player =
            player.map(|player| keywords::number("player", player, 0, last)).transpose()?;
        let seat = player.map(|player| if player == 0 { Seat::First } else { Seat::Second });
        let shape = each!(AnyGame, &slf.try_borrow()?.game, game => game.observation_shape());
        arrays::written(slf.py(), &shape, |cells| {
            each!(AnyGame, &slf.try_borrow()?.game, game => {
                game.write_observation(game.side(seat.unwrap_or(game.to_act())), cells);
            });
            Ok(())
        })
    }

    /// The engine's move within the limits, such as `nodes=20_000`; by default at its top level.
    #[pyo3(signature = (**limits))]
    fn best_move<'py>(
        slf: &Bound<'py, Self>,
        limits: Option<Keywords>,
    ) -> PyResult<Bound<'py, PyString>> {
        let (py, limits) = (slf.py(), keywords::limits(limits)?);
        // Other threads may use the game while the engine thinks.
        let (game, pilot) = {
            let mut this = slf.try_borrow_mut()?;
            (this.game.to_search(), this.pilot.take())
        };
        if game.kind().has_two_sides() {
            return Searchers::with_fresh(|searchers| searchers.best_move(py, &game, limits));
        }
        let mut pilot = pilot.unwrap_or_default();
        let best = pilot.best_move(py, &game, limits);
        slf.try_borrow_mut()?.pilot = Some(pilot);
        best
    }

    /// Counts the lines of `depth` moves. By custom it ignores the referee's rulings.
    fn perft(slf: &Bound<'_, Self>, depth: &Bound<'_, PyAny>) -> PyResult<u64> {
        let depth = keywords::number("depth", depth, 0, Go::MAX_PERFT_DEPTH.into())? as u32;
        let mut game = slf.try_borrow()?.game.clone();
        if depth <= MAX_BRIEF_PERFT {
            return Ok(
                each!(AnyGame, &mut game, game => model::Game::perft(game, depth, &|| false)),
            );
        }
        let signals = Signals::default();
        let is_stopped = || signals.is_stopped();
        let count =
            || each!(AnyGame, &mut game, game => model::Game::perft(game, depth, &is_stopped));
        interrupt::run(slf.py(), || signals.raise_stop(), count)
    }

    /// A game with the same position and history, which goes its own way.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        super::games::instance(py, self.game.clone())
    }

    fn __copy__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__<'py>(&self, memo: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<super::record::Reduced<'py>> {
        let record = slf.try_borrow()?.game.record();
        super::record::reduce(slf.py(), "unpickle_game", &record)
    }

    /// A diagram of the position. It takes `flip`, `numbers`, `notation` and `style`.
    #[pyo3(signature = (**options))]
    fn svg(slf: &Bound<'_, Self>, options: Option<Keywords>) -> PyResult<String> {
        let look = look(options)?;
        Ok(each!(AnyGame, &slf.try_borrow()?.game, game => game.diagram(&look, &[]))
            .document(&Default::default()))
    }

    fn _repr_svg_(slf: &Bound<'_, Self>) -> PyResult<String> {
        Self::svg(slf, None)
    }

    fn __str__(&self) -> String {
        each!(AnyGame, &self.game, game => game.picture(&DisplayOptions::default(), &[])).join("\n")
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("<{} {}>", slf.get_type().name()?, slf.try_borrow()?.fen()))
    }
}
