//! A game of Gomoku: the board, the moves that led to it, and how it ends.

use super::board::{Board, WinningLine};
use super::config::Config;
pub use super::moves::Move;
use super::opening::Opening;
use super::point::Point;
use super::stage::{OpeningStep, OpeningViolation, Stage};
use crate::model::{Game, GameKind, Outcome, Reason, Seat, Side};

/// A game of Gomoku or Renju. [`Game`](crate::Game) has its moves, its FEN and its outcome.
///
/// ```
/// use boardline::gomoku::{BLACK, Gomoku};
/// use boardline::{Game, GameResult};
///
/// let mut game = Gomoku::default();
/// for word in "a1 a2 b1 b2 c1 c2 d1 d2 e1".split(' ') {
///     game.play(game.parse_move(word)?)?;
/// }
/// assert_eq!(game.outcome().unwrap().result, GameResult::Win(BLACK));
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone)]
pub struct Gomoku {
    pub(crate) board: Board,
    pub(crate) turn: Side,
    /// The moves since the position was set up.
    pub(crate) moves: Vec<Move>,
    /// The line that has won.
    pub(crate) line: Option<WinningLine>,
    pub(crate) opening: Opening,
    pub(crate) stage: Stage,
    /// The stage before each move that was part of the opening.
    earlier_stages: Vec<Stage>,
}

impl Gomoku {
    #[cfg(feature = "train")]
    pub(crate) fn new(rules: super::variant::Rules) -> Self {
        Self::at(Board::new(rules), Side::First, None, Opening::None)
    }

    /// A game with no history. `line` is the one that has already won.
    pub(crate) fn at(
        board: Board,
        turn: Side,
        line: Option<WinningLine>,
        opening: Opening,
    ) -> Self {
        let stage = Stage::resume(opening, &board, turn);
        Self { board, turn, moves: Vec::new(), line, opening, stage, earlier_stages: Vec::new() }
    }

    /// The position after a stone, free of any opening rule.
    pub(crate) fn with_stone(&self, point: Point) -> Self {
        let mut game = Self::at(self.board.clone(), self.turn, None, Opening::None);
        game.moves.extend(self.moves.iter().filter_map(|mv| mv.point()).map(Move::Stone));
        game.place(point);
        game
    }

    /// What the opening rule calls for, in a game that has not ended.
    pub(crate) fn opening_step(&self) -> Option<OpeningStep> {
        self.stage.opening_step(&self.board, self.turn).filter(|_| self.line.is_none())
    }

    /// Whether the opening rule allows a move. Its point, if it has one, is free to be played.
    pub(crate) fn check_opening(&self, mv: Move) -> Result<(), OpeningViolation> {
        match self.opening_step() {
            None if matches!(mv, Move::Stone(_) | Move::Pass) => Ok(()),
            None => Err(OpeningViolation::NoDecision),
            Some(step) if step.moves(&self.board).contains(&mv) => Ok(()),
            Some(step) => Err(step.violation(mv, &self.board)),
        }
    }

    /// The points of the last stone or pass and the one before it, or `Point::NONE`.
    pub(crate) fn recent_moves(&self) -> [Point; 2] {
        let turns = self.moves.iter().rev().filter(|mv| mv.ends_turn());
        let point = |back| turns.clone().nth(back)?.point();
        [0, 1].map(|back| point(back).unwrap_or(Point::NONE))
    }

    /// Where the side to move may place a stone, but for any opening rule.
    pub(crate) fn legal_points(&self) -> Vec<Point> {
        if self.line.is_some() || self.has_fouled() {
            return Vec::new();
        }
        self.board.legal_points(self.turn).collect()
    }

    fn has_fouled(&self) -> bool {
        matches!(self.moves.last(), Some(Move::Foul(_)))
    }

    /// Whether `point` is empty, and yet barred to the side to move.
    pub(crate) fn is_forbidden(&self, point: Point) -> bool {
        self.line.is_none()
            && self.board.is_empty(point)
            && self.board.foul(point, self.turn).is_some()
    }

    /// Whether the rules allow [`Move::Pass`] now, as Renju does after the third stone. A pass is
    /// never among the legal moves.
    pub fn may_pass(&self) -> bool {
        self.stage.is_over() && self.board.check_pass().is_ok()
    }

    /// Plays a stone on a legal point.
    pub(crate) fn place(&mut self, point: Point) {
        self.play(Move::Stone(point));
    }
}

impl Default for Gomoku {
    fn default() -> Self {
        Self::from_checked(Config::default())
    }
}

impl Game for Gomoku {
    type Move = Move;
    type Config = Config;

    const KIND: GameKind = GameKind::Gomoku;

    fn from_checked(config: Config) -> Self {
        Self::at(Board::new(config.rules()), Side::First, None, config.opening)
    }

    fn config(&self) -> Config {
        let rules = self.board.rules();
        Config { size: rules.size(), win: rules.win, rule: rules.rule, opening: self.opening }
    }

    fn turn(&self) -> Side {
        self.turn
    }

    fn seat(&self, side: Side) -> Seat {
        self.stage.seat(side)
    }

    fn to_act(&self) -> Seat {
        self.seat(self.stage.steps.first().map_or(self.turn, |step| step.by))
    }

    fn legal_moves(&self) -> Vec<Move> {
        match self.opening_step() {
            Some(step) => step.moves(&self.board),
            None => self.legal_points().into_iter().map(Move::Stone).collect(),
        }
    }

    fn play(&mut self, mv: Move) {
        if !self.stage.is_over() {
            self.earlier_stages.push(self.stage.clone());
            self.stage.advance(mv);
        }
        if let Some(point) = mv.point() {
            self.line = self.board.winning_line(point, self.turn);
            self.board.put(point, self.turn);
        }
        self.moves.push(mv);
        if mv.ends_turn() {
            self.turn = !self.turn;
        }
    }

    fn undo(&mut self) {
        let Some(mv) = self.moves.pop() else { return };
        if self.earlier_stages.len() > self.moves.len()
            && let Some(stage) = self.earlier_stages.pop()
        {
            self.stage = stage;
        }
        if let Some(point) = mv.point() {
            self.board.lift(point);
        }
        if mv.ends_turn() {
            self.turn = !self.turn;
        }
        self.line = None;
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Some(line) = self.line {
            return Some(Outcome::win(line.side, Reason::Line));
        }
        if self.has_fouled() {
            return Some(Outcome::win(self.turn, Reason::Forbidden));
        }
        if self.board.is_full() {
            return Some(Outcome::draw(Reason::Full));
        }
        let is_stuck = self.board.rules().rule.restricts(self.turn)
            && self.board.legal_points(self.turn).next().is_none();
        if is_stuck { Some(Outcome::draw(Reason::NoMoves)) } else { None }
    }

    fn ruling(&self) -> Option<Outcome> {
        if self.moves.ends_with(&[Move::Pass; 2]) {
            Some(Outcome::draw(Reason::Passes))
        } else {
            None
        }
    }
}
