//! A game of Snake, as the session sees it.

use super::chance;
use super::grid::Direction;
use super::position::{Crash, Effect, Position};
use super::setup::{SETTINGS, Setup};
use crate::game::{Error, Facts, Game, Look, Outcome, Setting, Settings, Side, Value, read_choice};
use crate::games::snake::pilot::Pilot;
use crate::games::snake::text::{fen, notation, picture};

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snake {
    setup: Setup,
    state: State,
    /// Each step's effect, and the heading before it.
    history: Vec<(Effect, Direction)>,
}

impl Snake {
    fn new(setup: Setup) -> Self {
        let position = setup.start_position();
        let state = State { position, score: 0, steps: 0, seed: setup.seed, crash: None };
        Self { setup, state, history: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.state.position
    }

    pub fn pilot(&self) -> Pilot {
        self.setup.pilot
    }

    /// The apples eaten.
    pub fn score(&self) -> u32 {
        self.state.score
    }

    /// How many steps a pilot may take without eating.
    pub fn patience(&self) -> u64 {
        PATIENCE * self.setup.grid.area() as u64
    }

    fn outcome(&self, name: &'static str, reason: &'static str) -> Outcome {
        let mut outcome = Outcome::new(name, reason);
        outcome.facts.add("score", self.score());
        outcome
    }

    fn food(&self) -> Option<Value> {
        self.position().food.map(|cell| self.setup.grid.value(cell))
    }
}

impl Game for Snake {
    type Move = Direction;
    /// `None` keeps the heading.
    type Written = Option<Direction>;

    const NAME: &'static str = "snake";
    const SIDES: Option<[&'static str; 2]> = None;
    const SETTINGS: &'static [Setting] = SETTINGS;
    const HELP: &'static str = "\
Steer the snake to the apples. Each adds 1 to the score and to the length.
A wall, an obstacle or the snake's own body is fatal. Fill the board to win.
Moves: u d l r, up down left right, or a run such as uurrd. A bare \"move\" goes straight on.
Example:
  newgame snake size=10 seed=1
  move uul
  auto all";
    const DROPS_LATE_MOVES: bool = true;

    fn start(settings: &Settings, seed: u64) -> Result<Self, Error> {
        Ok(Self::new(Setup::read(settings, seed)?))
    }

    fn set_up(&self, fen: Option<&str>) -> Result<Self, Error> {
        let setup = self.setup.clone();
        Ok(match fen {
            Some(text) => Self { state: fen::read(&setup, text)?, setup, history: Vec::new() },
            None => Self::new(setup),
        })
    }

    fn settings(&self, facts: &mut Facts) {
        self.setup.describe(facts);
    }

    fn adjust(&mut self, key: &str, value: &str) -> Option<Result<(), Error>> {
        (key == "pilot").then(|| {
            self.setup.pilot = read_choice("pilot", value, Pilot::NAMES)?;
            Ok(())
        })
    }

    fn parse_moves(words: &[&str], moves: &mut Vec<Self::Written>) -> Result<(), Error> {
        if words.is_empty() {
            moves.push(None);
        }
        Ok(words.iter().try_for_each(|word| notation::read_word(word, moves))?)
    }

    fn resolve(&self, written: &Self::Written) -> Result<Direction, Error> {
        Ok(written.unwrap_or(self.position().heading))
    }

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

    fn describe_move(&self, facts: &mut Facts) {
        facts
            .add("head", self.setup.grid.value(self.position().head()))
            .add("food", self.food())
            .add("score", self.score())
            .add("length", self.position().length());
    }

    fn turn(&self) -> Side {
        Side::First
    }

    fn ended(&self) -> Option<Outcome> {
        let (name, reason) = match self.state.crash {
            Some(Crash::Wall) => ("lost", "wall"),
            Some(Crash::Body) => ("lost", "self"),
            Some(Crash::Obstacle) => ("lost", "obstacle"),
            None if self.position().food.is_none() => ("won", "full"),
            None if (1..=self.state.steps).contains(&self.setup.limit) => ("stopped", "step-limit"),
            None => return None,
        };
        Some(self.outcome(name, reason))
    }

    fn resignation(&self, _side: Side) -> Outcome {
        self.outcome("lost", "resignation")
    }

    fn legal(&self) -> Vec<Direction> {
        if self.ended().is_some() { Vec::new() } else { Direction::ALL.to_vec() }
    }

    fn describe_legal(&self, facts: &mut Facts) {
        let safe = self.legal().into_iter().filter(|&way| self.position().target(way).is_ok());
        facts.add("safe", safe.map(Value::text).collect::<Value>());
    }

    fn describe(&self, facts: &mut Facts) {
        let (grid, position) = (self.setup.grid, self.position());
        facts
            .add("size", Value::size(grid.width, grid.height))
            .add("cells", picture::cells(position))
            .add("body", position.body().iter().map(|&cell| grid.value(cell)).collect::<Value>())
            .add("food", self.food())
            .add("heading", position.heading.letter())
            .add("score", self.score())
            .add("length", position.length())
            .add("tick", self.setup.difficulty.tick(self.score()));
    }

    fn fen(&self) -> String {
        fen::write(&self.state)
    }

    fn picture(&self, look: &Look) -> Vec<String> {
        picture::draw(self.position(), self.state.crash.is_some(), look)
    }

    fn caption(&self) -> String {
        format!("Score {}, length {}", self.score(), self.position().length())
    }

    fn progress(&self) -> Option<(u64, u64)> {
        Some((self.score().into(), self.patience()))
    }
}
