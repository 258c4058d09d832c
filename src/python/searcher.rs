//! `boardline.Searcher`.

use std::sync::mpsc::Sender;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::any_game::{AnyGame, check_judged, check_playing};
use super::error::raise;
use super::game::Game;
use super::interrupt::{self, claim};
use super::keywords::{self, Keywords};
use super::searchers::{self, Searchers, is_brief, with_searcher};
use super::values::{MoveText, move_list, named};
use crate::api::{self, Analysis, Method, Score, Solution, StopHandle};
use crate::model::{NameKind, NodeId, Pairs, SettingError, read_choice};
use crate::search::{DEFAULT_HASH_MIB, MAX_HASH_MIB, MAX_THREADS};

const METHODS: [(&str, Method); 3] =
    [("checks", Method::Checks), ("vcf", Method::Vcf), ("vct", Method::Vct)];
/// More than any position has moves.
const MAX_VARIATIONS: usize = 1024;

/// Finds and proves moves. The keywords are `threads`, `hash` (in MiB), `multipv` and `seed`.
///
/// It keeps its hash table and a pilot's plan from one search to the next, so use one for a whole
/// game.
#[pyclass(frozen, module = "boardline")]
pub struct Searcher {
    searchers: Mutex<Searchers>,
    /// That of the search that is running.
    running: Mutex<Option<StopHandle>>,
}

fn configured<G: api::Game>(pairs: &Pairs) -> Result<api::Searcher<G>, SettingError> {
    pairs.check_keys(NameKind::Option, &["threads", "hash", "multipv", "seed"])?;
    Ok(api::Searcher::new()
        .threads(pairs.number("threads", 1..=MAX_THREADS)?.unwrap_or(1))
        .hash_mib(pairs.number("hash", 1..=MAX_HASH_MIB)?.unwrap_or(DEFAULT_HASH_MIB))
        .multipv(pairs.number("multipv", 1..=MAX_VARIATIONS)?.unwrap_or(1))
        .seed(pairs.number("seed", 0..=u64::MAX)?.unwrap_or(0)))
}

impl Searcher {
    /// Runs a search, which `stop` ends meanwhile by its `handle`.
    fn stoppable<T>(&self, handle: &StopHandle, search: impl FnOnce() -> T) -> T {
        let running = || self.running.lock().unwrap_or_else(PoisonError::into_inner);
        *running() = Some(handle.clone());
        let result = search();
        *running() = None;
        result
    }
}

#[pymethods]
impl Searcher {
    #[new]
    #[pyo3(signature = (**options))]
    fn new(options: Option<Keywords>) -> PyResult<Self> {
        let pairs = keywords::pairs(options)?;
        let searchers = Searchers {
            snake: configured(&pairs).map_err(raise)?,
            gomoku: configured(&pairs).map_err(raise)?,
            xiangqi: configured(&pairs).map_err(raise)?,
        };
        Ok(Self { searchers: searchers.into(), running: Mutex::default() })
    }

    /// Searches within the limits, such as `depth=12`; by default at the top level. `report` is
    /// called with the analysis so far whenever a variation is settled.
    #[pyo3(signature = (game, *, report = None, **limits))]
    fn analyse<'py>(
        &self,
        game: &Bound<'py, Game>,
        report: Option<&Bound<'py, PyAny>>,
        limits: Option<Keywords>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, limits) = (game.py(), keywords::limits(limits)?);
        let any = game.try_borrow()?.game.to_search();
        with_searcher!(&mut *claim("searcher", &self.searchers)?, &any, |searcher, game| {
            let handle = searcher.stop_handle();
            let found = self.stoppable(&handle, || {
                let Some(report) = report else {
                    return searchers::analyse(py, searcher, game, limits, is_brief(&any, limits));
                };
                let search = |sender: &Sender<_>| {
                    searcher.analyse_with(game, limits, |so_far| _ = sender.send(so_far.clone()))
                };
                let hear = |so_far| report.call1((analysis(py, &so_far)?,)).map(drop);
                interrupt::run_reporting(py, || handle.stop(), search, hear)
            })?;
            analysis(py, &found)
        })
    }

    /// Proves what the position is worth, by any move or by the method "checks", "vcf" or "vct".
    /// With no limit it takes a few seconds at most.
    #[pyo3(signature = (game, method = None, **limits))]
    fn solve<'py>(
        &self,
        game: &Bound<'py, Game>,
        method: Option<&str>,
        limits: Option<Keywords>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, limits) = (game.py(), keywords::limits(limits)?);
        let method = method.map_or(Ok(Method::Any), |name| read_choice("method", name, &METHODS));
        let method = method.map_err(raise)?;
        let any = game.try_borrow()?.game.to_search();
        with_searcher!(&mut *claim("searcher", &self.searchers)?, &any, |searcher, game| {
            let handle = searcher.stop_handle();
            let prove = || searcher.solve(game, method, limits);
            solution(py, &self.stoppable(&handle, || interrupt::run(py, || handle.stop(), prove))??)
        })
    }

    /// Makes the running search return what it has, and says whether there was one. It is for
    /// another thread, or for a `report`.
    fn stop(&self) -> bool {
        let running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        running.as_ref().inspect(|handle| handle.stop()).is_some()
    }

    /// Forgets all that earlier searches have learnt.
    fn clear(&self) -> PyResult<()> {
        claim("searcher", &self.searchers)?.clear();
        Ok(())
    }
}

fn analysis<'py>(py: Python<'py>, found: &Analysis<impl MoveText>) -> PyResult<Bound<'py, PyAny>> {
    let variations = PyList::empty(py);
    for variation in &found.variations {
        let (score, mate) = match variation.score {
            Some(Score::Centipawns(score)) => (Some(score), None),
            Some(Score::Mate(moves)) => (None, Some(moves)),
            None => (None, None),
        };
        variations.append(named(
            py,
            "Variation",
            (move_list(py, &variation.moves)?, score, mate),
        )?)?;
    }
    let progress = found.progress;
    let time = progress.time.as_millis();
    named(py, "Analysis", (variations, progress.depth, progress.nodes, time))
}

fn solution<'py>(py: Python<'py>, proved: &Solution<impl MoveText>) -> PyResult<Bound<'py, PyAny>> {
    // The answers to each position on the way to a node, by their ply.
    let mut path = vec![PyDict::new(py)];
    for id in proved.tree.preorder(NodeId::ROOT) {
        let Some(mv) = proved.tree.mv(id) else { continue };
        let (ply, answers) = (proved.tree.ply(id), PyDict::new(py));
        path[ply - 1].set_item(mv.text(py), &answers)?;
        path.truncate(ply);
        path.push(answers);
    }
    let moves: Vec<_> = proved.main_line().copied().collect();
    let verdict: &str = proved.verdict.into();
    let (moves, mate) = (move_list(py, &moves)?, proved.winning_moves());
    named(py, "Solution", (verdict, moves, mate, proved.is_shortest, &path[0]))
}
