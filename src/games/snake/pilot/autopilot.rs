//! Asks the game's pilot for a route, and follows it.

use super::greedy;
use super::obstacles::AmongObstacles;
use super::path::Path;
use super::perfect::Perfect;
use super::route::Route;
use crate::games::snake::rules::cell_set::CellSet;
use crate::games::snake::rules::config::Pilot;
use crate::games::snake::rules::game::Snake;
use crate::games::snake::rules::grid::{Direction, Grid};
use crate::games::snake::rules::position::{Position, Tail};
use crate::model::Game;
use crate::search::{Analysis, Analyst, Control, Limits, Request, Signals};

/// How many more plans the time on a clock is spread over.
const PLANS_AHEAD: u32 = 50;

/// Plays as the game's `pilot` setting says.
#[derive(Default)]
pub struct Autopilot {
    memory: Option<Memory>,
}

impl Autopilot {
    /// Plays as `auto all` does: to the end, or until the game stalls.
    pub fn play_out(&mut self, game: &mut Snake, signals: &Signals, mut on_step: impl FnMut()) {
        let mut hungry = 0;
        while game.outcome().is_none() && hungry < game.patience() {
            let score = game.score();
            game.play(self.step(game.config().pilot, game.position(), Limits::default(), signals));
            hungry = if game.score() == score { hungry + 1 } else { 0 };
            on_step();
        }
    }

    fn step(
        &mut self,
        pilot: Pilot,
        position: &Position,
        limits: Limits,
        signals: &Signals,
    ) -> Direction {
        let wins = |cell| position.free().len() == 1 && position.food == Some(cell);
        if pilot == Pilot::Greedy || position.safe_steps().any(|(_, cell)| wins(cell)) {
            return greedy::choose(position);
        }
        self.memory.take_if(|memory| !memory.is_for(pilot, position));
        let memory = self.memory.get_or_insert_with(|| Memory::new(pilot, position));
        memory
            .route
            .as_mut()
            .and_then(|route| route.next(position))
            .or_else(|| memory.plan(position, &Control::new(limits, signals, PLANS_AHEAD)))
            .unwrap_or(position.heading)
    }
}

impl Analyst<Snake> for Autopilot {
    fn analyse(
        &mut self,
        game: &Snake,
        request: &mut Request<'_, Direction>,
    ) -> Analysis<Direction> {
        let position = game.position();
        let planned = self.step(game.config().pilot, position, request.limits, request.signals);
        let safe = position.safe_steps().map(|(way, _)| way);
        let allowed = [planned].into_iter().chain(safe).find(|way| request.moves.contains(way));
        Analysis::of_move(allowed.unwrap_or(request.moves[0]))
    }

    /// A pilot's plan is small, and its guarantee rests on it.
    fn release(&mut self) {}
}

/// What one pilot has worked out about one board.
struct Memory {
    board: (Pilot, Grid, Tail),
    obstacles: CellSet,
    route: Option<Route>,
    perfect: Option<Perfect>,
    among_obstacles: Option<AmongObstacles>,
    path: Path,
}

impl Memory {
    fn new(pilot: Pilot, position: &Position) -> Self {
        Self {
            board: (pilot, position.grid, position.tail_rule),
            obstacles: position.obstacles().clone(),
            route: None,
            perfect: if pilot == Pilot::Perfect { Some(Perfect::new(position)) } else { None },
            among_obstacles: (pilot == Pilot::Perfect && position.obstacles().len() > 0)
                .then(|| AmongObstacles::new(position)),
            path: Path::default(),
        }
    }

    fn is_for(&self, pilot: Pilot, position: &Position) -> bool {
        self.board == (pilot, position.grid, position.tail_rule)
            && self.obstacles == *position.obstacles()
    }

    /// Plans a new route, and gives its first step; `None` if the snake is trapped.
    fn plan(&mut self, position: &Position, control: &Control) -> Option<Direction> {
        let sure =
            self.perfect.as_mut().and_then(|pilot| pilot.plan(position, &mut control.counter()));
        let steps = sure.unwrap_or_else(|| match &mut self.among_obstacles {
            Some(pilot) => pilot.plan(position, &mut self.path, &mut control.counter()),
            None => self.path.plan(position),
        });
        // A route that ends where it begins would pass for finished.
        let first = position.grid.direction(position.head(), *steps.first()?);
        self.route.insert(Route::new(position, &steps)).next(position).or(first)
    }
}
