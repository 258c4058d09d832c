//! The Python class, which reads its arguments and leaves the work to `Games`.

use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::episode::{Episode, Status, Terms};
use super::games::{Games, Views};
use super::opponent::Opponent;
use crate::games::{Encoded, Gomoku, Hosted, Snake, Xiangqi};
use crate::model::{ErrorCode, GameKind, Pairs, SettingError, read_name, zobrist};
use crate::python::any_game::{AnyGame, check_judged, check_playing};
use crate::python::arrays::{self, Array};
use crate::python::error::{raise, refusal};
use crate::python::game::Game;
use crate::python::games::{instance, start};
use crate::python::keywords::{self, Keywords};
use crate::records::NewGame;

const MAX_GAMES: usize = 1 << 18;
/// Of the observations and masks of one step.
const MAX_STEP_BYTES: usize = 1 << 30;
const KEYS: [&str; 4] = ["seed", "max_steps", "autoreset", "illegal"];
const KEYS_OF_TWO_SIDES: [&str; 3] = ["opponent", "level", "fen"];

#[expect(clippy::large_enum_variant, reason = "it lives in a Python object, on the heap")]
enum AnyGames {
    Snake(Games<Snake>),
    Gomoku(Games<Gomoku>),
    Xiangqi(Games<Xiangqi>),
}

/// `count` games of "snake", "gomoku" or "xiangqi", stepped in one call.
///
/// The keywords are the game's settings, and `seed`, `max_steps`, `autoreset` and `illegal`; in a
/// game of two, also `opponent`, `level` and `fen`.
#[pyclass(module = "boardline")]
pub struct Batch {
    games: AnyGames,
    kind: GameKind,
    /// As they were given, for a pickle.
    options: Py<PyDict>,
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Step<'py> =
    (Array<'py, u8>, Column<'py, f32>, Column<'py, bool>, Column<'py, bool>, Array<'py, bool>);
/// An episode: its game, its seed and whether that was given, its steps and its status.
type Pickled<'py> = (Bound<'py, Game>, u64, bool, u64, u8);

fn opponent<G: Hosted>(game: &G, pairs: &Pairs) -> Result<Option<Opponent>, SettingError> {
    let is_random = pairs.text("level").is_some_and(|level| level.eq_ignore_ascii_case("random"));
    let pairs = if is_random { &pairs.without("level") } else { pairs };
    let settings = NewGame::usual(G::KIND).with_play(pairs)?;
    let level = if is_random { None } else { Some(settings.level) };
    Ok(settings.opponent.map(|side| Opponent::new(game.seat(side), level)))
}

fn games<G: Encoded>(count: &Bound<'_, PyAny>, pairs: &Pairs) -> PyResult<Games<G>> {
    let keys = [&KEYS[..], if G::KIND.has_two_sides() { &KEYS_OF_TWO_SIDES } else { &[] }].concat();
    let start: G = start(pairs.text("fen"), pairs, &keys)?;
    check_judged(&start)?;
    check_playing(&start)?;
    let bytes = start.observation_shape().iter().product::<usize>() + start.action_count();
    let most = MAX_GAMES.min(MAX_STEP_BYTES / bytes);
    let count = keywords::number("count", count, 1, most as u64)? as usize;
    let opponent = opponent(&start, pairs).map_err(raise)?;
    if opponent.is_none() && pairs.text("level").is_some() {
        return Err(refusal(ErrorCode::BadOption, "level needs an opponent: name its colour"));
    }
    let max_steps = pairs.number("max_steps", 1..=u64::MAX).map_err(raise)?.unwrap_or(u64::MAX);
    let autoreset = pairs.switch("autoreset").map_err(raise)?.unwrap_or(true);
    let forfeits = pairs.choice("illegal", &[("raise", false), ("lose", true)]).map_err(raise)?;
    let seed = pairs.number("seed", 0..=u64::MAX).map_err(raise)?;

    let episode = |index| Episode {
        game: start.clone(),
        seed: seed.unwrap_or(0).wrapping_add(index as u64),
        is_seeded: seed.is_some(),
        steps: 0,
        status: Status::Unstarted,
    };
    let episodes = (0..count).map(episode).collect();
    let terms = Terms { start, opponent, max_steps, autoreset, signals: Default::default() };
    Ok(Games { terms, episodes, forfeits: forfeits.unwrap_or(false) })
}

/// Game `i` has `seed + i` of one seed, or its own of a sequence.
fn seeds(seed: Option<&Bound<'_, PyAny>>, count: usize) -> PyResult<Vec<Option<u64>>> {
    let read = |seed: &Bound<'_, PyAny>| keywords::number("seed", seed, 0, u64::MAX);
    let Some(seed) = seed else { return Ok(vec![None; count]) };
    let Ok(length) = seed.len() else {
        let first = read(seed)?;
        return Ok((0..count as u64).map(|index| Some(first.wrapping_add(index))).collect());
    };
    if length != count {
        let message = format!("expected {count} seeds, one for each game, but got {length}");
        return Err(PyValueError::new_err(message));
    }
    let own = |index| {
        Some(seed.get_item(index)?).filter(|it| !it.is_none()).map(|it| read(&it)).transpose()
    };
    (0..count).map(own).collect()
}

impl Batch {
    fn check_started(&self) -> PyResult<()> {
        let is_unstarted = |status| status == Status::Unstarted;
        if each!(AnyGames, &self.games, games => is_unstarted(games.episodes[0].status)) {
            return Err(refusal(ErrorCode::NoGame, "no game is under way: call reset() first"));
        }
        Ok(())
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, count, **options))]
    fn new(game: &str, count: &Bound<'_, PyAny>, options: Option<Keywords>) -> PyResult<Self> {
        let (kind, pairs) = (read_name("game", game).map_err(raise)?, keywords::pairs(options)?);
        let games = match kind {
            GameKind::Snake => AnyGames::Snake(games(count, &pairs)?),
            GameKind::Gomoku => AnyGames::Gomoku(games(count, &pairs)?),
            GameKind::Xiangqi => AnyGames::Xiangqi(games(count, &pairs)?),
        };
        let options = options.map_or(Ok(PyDict::new(count.py())), Bound::copy)?.unbind();
        Ok(Self { games, kind, options })
    }

    fn __len__(&self) -> usize {
        each!(AnyGames, &self.games, games => games.episodes.len())
    }

    /// The number of actions, which are the integers from 0.
    #[getter]
    fn action_count(&self) -> usize {
        each!(AnyGames, &self.games, games => games.terms.start.action_count())
    }

    /// The shape of one game's observation.
    #[getter]
    fn observation_shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, each!(AnyGames, &self.games, it => it.terms.start.observation_shape()))
    }

    /// Starts new games, and returns every game's observation and mask.
    ///
    /// `seed` is one for each game, or one from which game `i` has `seed + i`. With `only`, a flag
    /// for each game, the others are left as they are.
    #[pyo3(signature = (seed = None, *, only = None))]
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<&Bound<'py, PyAny>>,
        only: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Views<'py>> {
        let count = self.__len__();
        let chosen = match only {
            Some(only) => arrays::one_for_each(only, count, b"b", "flags")?,
            None => vec![true; count],
        };
        if chosen.contains(&false) {
            self.check_started()?;
        }
        let seeds = seeds(seed, count)?;
        each!(AnyGames, &mut self.games, games => games.reset(py, &seeds, &chosen))
    }

    /// Plays an action in each game, and returns the observations, the rewards of those who acted,
    /// which games were terminated, which were truncated, and the masks.
    #[pyo3(signature = (actions, /))]
    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<Step<'py>> {
        let py = actions.py();
        self.check_started()?;
        let actions = arrays::one_for_each(actions, self.__len__(), b"iu", "integers")?;
        let ((observations, masks), steps) =
            each!(AnyGames, &mut self.games, games => games.step(py, &actions)?);
        let rewards = arrays::of_slice(py, &steps.rewards)?;
        let terminated = arrays::of_slice(py, &steps.terminated)?;
        Ok((observations, rewards, terminated, arrays::of_slice(py, &steps.truncated)?, masks))
    }

    /// An action for each game, drawn evenly from its mask. It depends on the game's seed and its
    /// steps, so it is the same until the next step.
    fn random_actions<'py>(&self, py: Python<'py>) -> PyResult<Column<'py, i64>> {
        self.check_started()?;
        let actions: Vec<i64> = each!(AnyGames, &self.games, games => {
            let draw = |episode: &Episode<_>| {
                let mut dice = Pcg32::seed_from_u64(zobrist::key(episode.steps) ^ episode.seed);
                let mv = Hosted::random_move(&episode.game, &mut dice)?;
                Encoded::encode(&episode.game, mv)
            };
            games.episodes.iter().map(|episode| draw(episode).unwrap_or(0) as i64).collect()
        });
        arrays::of_slice(py, &actions)
    }

    /// For each game, who takes the next action: 0 or 1, as `Game.player` has it.
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Column<'py, i64>> {
        let players: Vec<i64> = each!(AnyGames, &self.games, games => {
            games.episodes.iter().map(|it| it.player(&games.terms).index() as i64).collect()
        });
        arrays::of_slice(py, &players)
    }

    /// For each game, the apples that its snake has eaten; 0 in the other games.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Column<'py, i64>> {
        let scores: Vec<i64> = each!(AnyGames, &self.games, games => {
            games.episodes.iter().map(|episode| episode.score().into()).collect()
        });
        arrays::of_slice(py, &scores)
    }

    /// A copy of one game, with its moves.
    #[pyo3(signature = (index, /))]
    fn game<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Game>> {
        self.check_started()?;
        let (py, index) = (index.py(), keywords::game_index(index, self.__len__())?);
        instance(py, each!(AnyGames, &self.games, it => it.episodes[index].game.clone().into()))
    }

    fn __getnewargs_ex__(&self) -> ((&str, usize), &Py<PyDict>) {
        ((self.kind.name(), self.__len__()), &self.options)
    }

    fn __getstate__<'py>(&self, py: Python<'py>) -> PyResult<Vec<Pickled<'py>>> {
        each!(AnyGames, &self.games, games => {
            let mut state = Vec::new();
            for Episode { game, seed, is_seeded, steps, status } in &games.episodes {
                state.push((instance(py, game.clone().into())?, *seed, *is_seeded, *steps, *status as u8));
            }
            Ok(state)
        })
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(&mut self, state: Vec<Pickled<'_>>) -> PyResult<()> {
        let unfit = || PyValueError::new_err("the state is not of such a batch");
        if state.len() != self.__len__() {
            return Err(unfit());
        }
        for (index, (game, seed, is_seeded, steps, status)) in state.into_iter().enumerate() {
            let status = Status::from_repr(status).ok_or_else(unfit)?;
            let is_restored = match (&mut self.games, game.try_borrow()?.game.clone()) {
                (AnyGames::Snake(games), AnyGame::Snake(game)) => {
                    games.restore(index, Episode { game, seed, is_seeded, steps, status })
                }
                (AnyGames::Gomoku(games), AnyGame::Gomoku(game)) => {
                    games.restore(index, Episode { game, seed, is_seeded, steps, status })
                }
                (AnyGames::Xiangqi(games), AnyGame::Xiangqi(game)) => {
                    games.restore(index, Episode { game, seed, is_seeded, steps, status })
                }
                _ => false,
            };
            if !is_restored {
                return Err(unfit());
            }
        }
        Ok(())
    }

    fn __repr__(&self) -> String {
        format!("<Batch: {}, {} games>", self.kind.name(), self.__len__())
    }
}
