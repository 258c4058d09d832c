//! A game of Gomoku: the board, the moves that led to it, and how it ends.

use super::board::{Board, Line};
use super::point::Point;
use super::renju::Foul;
use super::variant::{Rule, Rules};
use crate::game::{
    Error, ErrorCode, Facts, Fault, Game, Look, Notation, Outcome, Quoted, Setting, Settings, Side,
    Value,
};
use crate::games::gomoku::text::notation::{self, WrittenPoint};
use crate::games::gomoku::text::{fen, picture};

const SIDES: [&str; 2] = ["black", "white"];
const WINS: [&str; 2] = ["black-wins", "white-wins"];

#[derive(Debug, thiserror::Error)]
enum MoveError {
    #[error("{0} already has a {1} stone: pick an empty point")]
    Occupied(Quoted, &'static str),
    #[error("{0} is forbidden for Black: {1}")]
    Forbidden(Quoted, Foul),
}

impl Fault for MoveError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Occupied(..) => ErrorCode::Occupied,
            Self::Forbidden(..) => ErrorCode::Forbidden,
        }
    }
}

#[derive(Clone)]
pub struct Gomoku {
    pub board: Board,
    pub turn: Side,
    /// The moves since the position was set up.
    pub moves: Vec<Point>,
    /// The line that has won.
    pub line: Option<Line>,
}

impl Gomoku {
    pub fn new(rules: Rules) -> Self {
        Self { board: Board::new(rules), turn: Side::First, moves: Vec::new(), line: None }
    }

    /// The last move and the one before it, or `Point::NONE`.
    pub fn recent_moves(&self) -> [Point; 2] {
        [0, 1].map(|back| self.moves.iter().rev().nth(back).copied().unwrap_or(Point::NONE))
    }

    /// Whether `point` is empty, and yet barred to the side to move.
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.line.is_none()
            && self.board.is_empty(point)
            && self.board.foul(point, self.turn).is_some()
    }
}

impl Game for Gomoku {
    type Move = Point;
    type Written = WrittenPoint;

    const NAME: &'static str = "gomoku";
    const SIDES: Option<[&'static str; 2]> = Some(SIDES);
    const SETTINGS: &'static [Setting] = super::variant::SETTINGS;
    const HELP: &'static str = "\
Black (x) and White (o) take turns to place a stone. Five in a row, column or
diagonal wins: five or more in freestyle, exactly five in standard. In renju,
Black may not make a double-three, a double-four or a line of six or more.
A point is a row and a column from 0 at the top left (7 8 or 7,8), or a column
letter and a row from 1 at the bottom (i8).
Example: newgame gomoku size=15 opponent=white level=3, then place 7 7";

    fn start(settings: &Settings, _seed: u64) -> Result<Self, Error> {
        Ok(Self::new(Rules::read(settings)?))
    }

    fn set_up(&self, fen: Option<&str>) -> Result<Self, Error> {
        let rules = *self.board.rules();
        let Some(fen) = fen else { return Ok(Self::new(rules)) };
        let (board, turn, line) = fen::read(fen, rules)?;
        Ok(Self { board, turn, moves: Vec::new(), line })
    }

    fn settings(&self, facts: &mut Facts) {
        self.board.rules().describe(facts);
    }

    fn parse_moves(words: &[&str], moves: &mut Vec<WrittenPoint>) -> Result<(), Error> {
        Ok(notation::parse_points(words, moves)?)
    }

    fn resolve(&self, written: &WrittenPoint) -> Result<Point, Error> {
        let point = written.locate(self.board.rules())?;
        let quoted = || Quoted::new(written.text());
        if let Some(owner) = self.board.at(point).owner() {
            return Err(MoveError::Occupied(quoted(), SIDES[owner.index()]).into());
        }
        match self.board.foul(point, self.turn) {
            Some(foul) => Err(MoveError::Forbidden(quoted(), foul).into()),
            None => Ok(point),
        }
    }

    fn write_move(&self, point: Point, notation: Notation) -> Option<String> {
        (notation == Notation::Algebraic).then(|| notation::algebraic(point, self.board.rules()))
    }

    fn play(&mut self, point: Point) {
        self.line = self.board.winning_line(point, self.turn);
        self.board.put(point, self.turn);
        self.moves.push(point);
        self.turn = !self.turn;
    }

    fn undo(&mut self) {
        if let Some(point) = self.moves.pop() {
            self.board.lift(point);
            self.turn = !self.turn;
            self.line = None;
        }
    }

    fn describe_move(&self, facts: &mut Facts) {
        facts.add("by", SIDES[(!self.turn).index()]).add("number", self.board.stone_count());
    }

    fn turn(&self) -> Side {
        self.turn
    }

    fn ended(&self) -> Option<Outcome> {
        if let Some(line) = self.line {
            let mut outcome = Outcome::new(WINS[line.side.index()], "line");
            outcome.facts.add("line", line.points().map(Point::cell).collect::<Value>());
            return Some(outcome);
        }
        if self.board.is_full() {
            return Some(Outcome::new("draw", "full"));
        }
        let is_stuck = self.board.rules().rule.restricts(self.turn)
            && self.board.legal_points(self.turn).next().is_none();
        is_stuck.then(|| Outcome::new("draw", "no-moves"))
    }

    fn resignation(&self, side: Side) -> Outcome {
        Outcome::new(WINS[(!side).index()], "resignation")
    }

    fn legal(&self) -> Vec<Point> {
        if self.line.is_some() { Vec::new() } else { self.board.legal_points(self.turn).collect() }
    }

    /// The point itself, if it may be played.
    fn legal_at(&self, square: &str) -> Result<Vec<Point>, Error> {
        let mut written = Vec::new();
        notation::parse_points(&[square], &mut written)?;
        let points = written.iter().map(|point| point.locate(self.board.rules()));
        let points = points.collect::<Result<Vec<_>, _>>()?;
        Ok(self.legal().into_iter().filter(|point| points.contains(point)).collect())
    }

    fn describe(&self, facts: &mut Facts) {
        let rules = self.board.rules();
        facts.add("size", Value::size(rules.width, rules.height));
        facts.add("cells", fen::rows(&self.board).join("/"));
        facts.add("turn", SIDES[self.turn.index()]);
        facts.add("last", self.moves.last().map(Value::text));
        if rules.rule == Rule::Renju {
            let forbidden = rules.points().filter(|&point| self.is_forbidden(point));
            facts.add("forbidden", forbidden.map(Point::cell).collect::<Value>());
        }
    }

    fn fen(&self) -> String {
        fen::write(&self.board, self.turn)
    }

    fn picture(&self, look: &Look) -> Vec<String> {
        picture::draw(self, look)
    }

    fn caption(&self) -> String {
        format!("{} to move", ["Black", "White"][self.turn.index()])
    }
}
