//! A game of Snake: the position, the score, and how it ends.

use std::sync::Arc;

use super::chance;
use super::config::{Config, Pilot};
use super::grid::Direction;
use super::position::{Crash, Effect, Position};
use crate::model::{Game, GameKind, GameResult, Outcome, Reason, Side};

/// `auto all` gives up after this many steps without an apple, for each cell of the board.
const PATIENCE: u64 = 10;

/// All that a FEN carries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub position: Position,
    pub score: u32,
    pub steps: u64,
    /// Of the apples. After `position fen` it may differ from the seed of the settings.
    pub seed: u64,
    pub crash: Option<Crash>,
}

impl State {
    fn new(position: Position, seed: u64) -> Self {
        Self { position, score: 0, steps: 0, seed, crash: None }
    }
}

/// A game of Snake. [`Game`](crate::Game) has its moves, its FEN and its outcome.
///
/// Every direction is legal until the game ends, even one that crashes.
///
/// ```
/// use boardline::snake::{Direction, Snake};
/// use boardline::{Cell, Game};
///
/// let mut game = Snake::default();
/// game.play(Direction::Up)?;
/// assert_eq!(game.body().next(), Some(Cell { row: 3, col: 4 }));
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snake {
    config: Config,
    /// The config's start, if that has obstacles, which are slow to place.
    start: Option<Arc<Position>>,
    state: State,
    /// Each step's effect, and the heading before it.
    history: Vec<(Effect, Direction)>,
}

impl Snake {
    /// A game with the same settings and no history.
    pub(crate) fn with_state(&self, state: State) -> Self {
        Self { config: self.config, start: self.start.clone(), state, history: Vec::new() }
    }

    /// Becomes the new game that its settings give with another seed.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.config.seed = seed;
        if self.config.obstacles > 0 || self.position().obstacles().len() > 0 {
            *self = Self::from_checked(self.config);
            return;
        }
        // A learner's first games last a few steps, and a new one would cost more than they do.
        let state = &mut self.state;
        state.position.replace_body(self.config.room_for_body().take(self.config.length));
        state.position.food = chance::apple(seed, 0, state.position.free());
        (state.score, state.steps, state.seed, state.crash) = (0, 0, seed, None);
        self.history.clear();
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn position(&self) -> &Position {
        &self.state.position
    }

    pub(crate) fn set_pilot(&mut self, pilot: Pilot) {
        self.config.pilot = pilot;
    }

    /// How many steps `undo` can take back.
    pub(crate) fn plies(&self) -> usize {
        self.history.len()
    }

    /// The apples eaten.
    pub fn score(&self) -> u32 {
        self.state.score
    }

    /// How many steps a pilot may take without eating.
    pub(crate) fn patience(&self) -> u64 {
        PATIENCE * self.position().grid.area() as u64
    }
}

impl Default for Snake {
    fn default() -> Self {
        Self::from_checked(Config::default())
    }
}

impl Game for Snake {
    type Move = Direction;
    type Config = Config;

    const KIND: GameKind = GameKind::Snake;

    fn from_checked(config: Config) -> Self {
        // So that a game equals the one that its listed settings start.
        let config = Config { head: Some(config.head_cell()), ..config };
        let position = config.start_position();
        let start = if config.obstacles > 0 { Some(position.clone().into()) } else { None };
        Self { config, start, state: State::new(position, config.seed), history: Vec::new() }
    }

    fn restart(&self) -> Self {
        match &self.start {
            Some(start) => self.with_state(State::new(Position::clone(start), self.config.seed)),
            None => Self::from_checked(self.config),
        }
    }

    fn config(&self) -> Config {
        self.config
    }

    fn turn(&self) -> Side {
        Side::First
    }

    fn legal_moves(&self) -> Vec<Direction> {
        if self.outcome().is_some() { Vec::new() } else { Direction::ALL.to_vec() }
    }

    #[inline]
    fn play(&mut self, way: Direction) {
        let state = &mut self.state;
        let heading = state.position.heading;
        let effect = state.position.advance(way);
        state.steps += 1;
        match effect {
            Effect::Moved { .. } => {}
            Effect::Ate => {
                state.score += 1;
                state.position.food = chance::apple(state.seed, state.score, state.position.free());
            }
            Effect::Crashed => state.crash = state.position.target(way).err(),
        }
        self.history.push((effect, heading));
    }

    fn undo(&mut self) {
        let Some((effect, heading)) = self.history.pop() else { return };
        let state = &mut self.state;
        state.position.retreat(effect, heading);
        state.steps -= 1;
        state.score -= u32::from(effect == Effect::Ate);
        state.crash = None;
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let is_at_limit = (1..=self.state.steps).contains(&self.config.limit);
        let (result, reason) = match self.state.crash {
            Some(Crash::Wall) => (GameResult::Lost, Reason::Wall),
            Some(Crash::Body) => (GameResult::Lost, Reason::Body),
            Some(Crash::Obstacle) => (GameResult::Lost, Reason::Obstacle),
            None if self.position().food.is_none() => (GameResult::Won, Reason::Full),
            None if is_at_limit => (GameResult::Stopped, Reason::StepLimit),
            None => return None,
        };
        Some(Outcome { result, reason })
    }
}
