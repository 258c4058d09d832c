//! The games of a batch, from arrays of actions to arrays of observations.

use numpy::PyArrayMethods;
use pyo3::prelude::*;

use super::episode::{Episode, Status, Terms};
use crate::games::Encoded;
use crate::model::ConfigText;
use crate::python::any_game::{check_legal, decode};
use crate::python::arrays::{self, Array};
use crate::python::error::{Refusal, refusal};
use crate::python::interrupt;
use crate::records::NewGame;
use crate::search::Signals;

/// A step that writes fewer bytes takes some microseconds: too few to let other threads in.
const MAX_BRIEF_BYTES: usize = 1 << 16;

/// A snake's obstacles are slow to place: to start more games than have so many cells may be long.
const MAX_BRIEF_RESET_BYTES: usize = 1 << 21;

pub struct Games<G> {
    pub terms: Terms<G>,
    pub episodes: Vec<Episode<G>>,
    /// Whether an illegal action loses its game, where it would be refused.
    pub forfeits: bool,
}

/// The observations and the masks.
pub type Views<'py> = (Array<'py, u8>, Array<'py, bool>);

/// What a step did in each game.
pub struct Steps {
    pub rewards: Vec<f32>,
    pub terminated: Vec<bool>,
    pub truncated: Vec<bool>,
}

impl<G: Encoded> Games<G> {
    /// Starts the games again that are `chosen`, each from its seed if it has one.
    pub fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: &[Option<u64>],
        chosen: &[bool],
    ) -> PyResult<Views<'py>> {
        let size: usize = self.terms.start.observation_shape().iter().product();
        let is_long = size * chosen.iter().filter(|&&it| it).count() > MAX_BRIEF_RESET_BYTES;
        let fresh = NewGame::random_seed();
        self.change(py, is_long, |index, episode, terms| {
            if chosen[index] {
                if let Some(seed) = seeds[index] {
                    (episode.seed, episode.is_seeded) = (seed, true);
                } else if !episode.is_seeded {
                    episode.seed = fresh + index as u64;
                }
                episode.reset(terms);
            }
        })
    }

    pub fn step<'py>(&mut self, py: Python<'py>, actions: &[i64]) -> PyResult<(Views<'py>, Steps)> {
        let moves = self.moves(actions)?;
        let count = moves.len();
        let mut steps = Steps {
            rewards: vec![0.0; count],
            terminated: vec![false; count],
            truncated: vec![false; count],
        };
        let views = self.change(py, false, |index, episode, terms| {
            if episode.status == Status::Playing {
                steps.rewards[index] = episode.step(moves[index], terms);
            }
            if episode.status != Status::Playing {
                steps.terminated[index] = episode.status == Status::Terminated;
                steps.truncated[index] = episode.status == Status::Truncated;
                if terms.autoreset {
                    episode.reset(terms);
                }
            }
        })?;
        Ok((views, steps))
    }

    /// Takes an episode from a pickle, unless its game has other settings.
    pub fn restore(&mut self, index: usize, episode: Episode<G>) -> bool {
        let fits = episode.game.config().seeded(0) == self.terms.start.config().seeded(0);
        if fits {
            self.episodes[index] = episode;
        }
        fits
    }

    /// Each action's legal move. All are checked before any is played.
    fn moves(&self, actions: &[i64]) -> PyResult<Vec<Option<G::Move>>> {
        let mut moves = vec![None; actions.len()];
        for (index, (episode, &action)) in self.episodes.iter().zip(actions).enumerate() {
            if episode.status != Status::Playing {
                continue;
            }
            let game = &episode.game;
            let in_game =
                |Refusal { code, message }| refusal(code, format!("game {index}: {message}"));
            let mv = decode(game, action).map_err(in_game)?;
            if !self.forfeits {
                check_legal(game, mv).map_err(in_game)?;
            } else if !game.is_legal(mv) {
                continue;
            }
            moves[index] = Some(mv);
        }
        Ok(moves)
    }

    /// Does `work` on each game, and observes it. Ctrl-C stops work that `is_long`, and an
    /// opponent's, and then no game has changed.
    fn change<'py>(
        &mut self,
        py: Python<'py>,
        is_long: bool,
        mut work: impl FnMut(usize, &mut Episode<G>, &mut Terms<G>) + Send,
    ) -> PyResult<Views<'py>> {
        let Self { terms, episodes, .. } = self;
        let (count, action_count) = (episodes.len(), terms.start.action_count());
        let mut shape = terms.start.observation_shape();
        let size = shape.iter().product();
        shape.insert(0, count);
        let views = (arrays::zeros(py, &shape)?, arrays::zeros(py, &[count, action_count])?);
        let (mut observations, mut masks) = (views.0.try_readwrite()?, views.1.try_readwrite()?);
        let (observations, masks) = (observations.as_slice_mut()?, masks.as_slice_mut()?);

        let is_long = is_long || terms.opponent.as_ref().is_some_and(|it| it.level.is_some());
        if is_long {
            terms.signals = Signals::default();
        }
        let signals = terms.signals.clone();
        let mut run = |episodes: &mut [Episode<G>]| {
            let rows =
                observations.chunks_exact_mut(size).zip(masks.chunks_exact_mut(action_count));
            for (index, (episode, (observation, mask))) in episodes.iter_mut().zip(rows).enumerate()
            {
                if is_long && terms.signals.is_stopped() {
                    break;
                }
                work(index, episode, terms);
                episode.observe(terms, observation, mask);
            }
        };
        if is_long {
            let mut changed = episodes.clone();
            interrupt::run(py, || signals.raise_stop(), || run(&mut changed))?;
            *episodes = changed;
        } else if count * (size + action_count) > MAX_BRIEF_BYTES {
            py.detach(|| run(episodes));
        } else {
            run(episodes);
        }
        Ok(views.clone())
    }
}
