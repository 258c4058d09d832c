//! Another engine as an analyst: a few of its processes, lent to whichever game asks.

mod driver;
mod lines;
mod search;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use self::driver::{Driver, Heard, Order, Report};
use self::search::Search;
use super::spec::{Spec, locate};
use super::supervision::Supervision;
use crate::games::Hosted;
use crate::model::printable;
use crate::search::{Decline, ExternalAnalyst, Failure, NoAnswer, Query, RatedLine};

/// For an answer that needs no search, but may wait for a network or a hash table to be readied.
const TIMEOUT: Duration = Duration::from_secs(20);
const MAX_NAME_CHARS: usize = 60;

pub struct Pool<G: Hosted, D: Driver<G>> {
    name: Arc<str>,
    spec: Spec,
    supervision: Supervision,
    max_processes: usize,
    state: Mutex<State<G, D>>,
}

struct State<G: Hosted, D> {
    /// The one that has waited longest comes first.
    idle: Vec<Running<D>>,
    lent: usize,
    /// The games that the engine has turned down.
    refused: Vec<G::Config>,
}

struct Running<D> {
    driver: D,
    /// Of the searches that its hash table has learnt from.
    lineage: Option<u64>,
}

impl<G: Hosted, D: Driver<G>> Pool<G, D> {
    /// Starts the first process, to see that the program is an engine. Others follow on demand.
    pub fn start(program: &Path, max_processes: usize) -> Result<Self, Failure> {
        let program = locate(program).map_err(|error| Failure::Start(error.to_string()))?;
        let mut spec = Spec::new(D::USUAL_PROTOCOL);
        spec.name = program.file_stem().unwrap_or_default().to_string_lossy().into();
        // Engines look for their networks and settings in their working folder.
        spec.directory = program.parent().filter(|folder| folder.is_dir()).map(Into::into);
        spec.program = program;
        let supervision = Supervision { is_stopped: Arc::default(), log: None, timeout: TIMEOUT };
        let driver = D::start(&mut spec, &supervision)?;
        let name = driver.name().unwrap_or_else(|| spec.name.clone());
        let name: String = printable(&name).chars().take(MAX_NAME_CHARS).collect();
        let idle = vec![Running { driver, lineage: None }];
        let state = Mutex::new(State { idle, lent: 0, refused: Vec::new() });
        Ok(Self { name: name.into(), spec, supervision, max_processes, state })
    }

    fn state(&self) -> MutexGuard<'_, State<G, D>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a place among the processes, and an idle one with it if there is any.
    fn borrow(&self, game: &G, lineage: u64) -> Result<Option<Running<D>>, Decline> {
        let mut state = self.state();
        if state.refused.contains(&game.config()) {
            return Err(Decline::Rule);
        }
        if state.lent == self.max_processes {
            return Err(Decline::Busy);
        }
        state.lent += 1;
        state.idle.retain_mut(|idle| !idle.driver.process().has_ended());
        if state.idle.is_empty() {
            return Ok(None);
        }
        let own = state.idle.iter().position(|idle| idle.lineage == Some(lineage));
        Ok(Some(state.idle.remove(own.unwrap_or(0))))
    }

    /// Leaves the process in `slot` only if it is ready for another search.
    fn search(
        &self,
        slot: &mut Option<Running<D>>,
        game: &G,
        query: &mut Query<'_, G::Move>,
    ) -> Result<RatedLine<G::Move>, NoAnswer> {
        let mut running = match slot.take() {
            Some(running) => running,
            None => {
                let driver =
                    D::start(&mut self.spec.clone(), &self.supervision).map_err(Failure::from)?;
                Running { driver, lineage: None }
            }
        };
        let order = Order::new(game, query, running.lineage != Some(query.lineage));
        if let Err(why) = running.driver.check_order(game, &order) {
            *slot = Some(running);
            return Err(why.into());
        }
        running.lineage = Some(query.lineage);
        let answer = Search::new(&mut running.driver, game, query, order).run()?;
        *slot = Some(running);
        Ok(answer?)
    }
}

impl<G: Hosted, D: Driver<G>> ExternalAnalyst<G> for Pool<G, D> {
    fn name(&self) -> &Arc<str> {
        &self.name
    }

    fn analyse(
        &self,
        game: &G,
        query: &mut Query<'_, G::Move>,
    ) -> Result<RatedLine<G::Move>, NoAnswer> {
        D::check_game(game)?;
        let mut slot = self.borrow(game, query.lineage)?;
        let answer = self.search(&mut slot, game, query);
        let mut state = self.state();
        state.lent -= 1;
        state.idle.extend(slot);
        if let Err(NoAnswer::Declined(Decline::Rule)) = answer {
            state.refused.push(game.config());
        }
        answer
    }
}

impl<G: Hosted, D: Driver<G>> Drop for Pool<G, D> {
    fn drop(&mut self) {
        for running in self.state().idle.drain(..) {
            Box::new(running.driver).quit();
        }
    }
}
