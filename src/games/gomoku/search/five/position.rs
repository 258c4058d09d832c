//! The position that a search walks through.

use crate::games::gomoku::Gomoku;
use crate::games::gomoku::eval::{Evaluator, Network};
use crate::games::gomoku::rules::point::{Point, stone_key, turn_key};
use crate::games::gomoku::rules::point_set::PointSet;
use crate::games::gomoku::search::lines::Lines;
use crate::games::gomoku::search::vcf::{self, Vcf};
use crate::model::Side;
use crate::search::{NodeCounter, Score};

/// No search goes further from the root.
pub const MAX_PLY: usize = 120;

#[derive(Clone)]
pub struct Position<'a> {
    lines: Lines,
    evaluator: Evaluator<'a>,
    turn: Side,
    stones_key: u64,
    /// The game's last two moves, then the search's.
    moves: Vec<Point>,
}

impl<'a> Position<'a> {
    pub fn new(game: &Gomoku, network: &'a Network) -> Self {
        let [last, earlier] = game.recent_moves();
        Self {
            lines: Lines::new(&game.board),
            evaluator: Evaluator::new(network, &game.board),
            turn: game.turn,
            stones_key: game.board.stones().fold(0, |key, (at, side)| key ^ stone_key(at, side)),
            moves: vec![earlier, last],
        }
    }

    #[inline]
    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    /// For a search that lifts every stone that it puts.
    #[inline]
    pub fn lines_mut(&mut self) -> &mut Lines {
        &mut self.lines
    }

    #[inline]
    pub fn turn(&self) -> Side {
        self.turn
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.stones_key ^ turn_key(self.turn)
    }

    #[inline]
    pub fn key_after(&self, point: Point) -> u64 {
        self.stones_key ^ stone_key(point, self.turn) ^ turn_key(!self.turn)
    }

    /// How many moves lie between the root and here.
    #[inline]
    pub fn ply(&self) -> usize {
        self.moves.len() - 2
    }

    /// The last move and the one before it.
    #[inline]
    pub fn recent_moves(&self) -> [Point; 2] {
        [self.moves[self.ply() + 1], self.moves[self.ply()]]
    }

    #[inline]
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.lines.is_forbidden(point, self.turn)
    }

    #[inline]
    pub fn play(&mut self, point: Point) {
        self.lines.put(point, self.turn);
        self.evaluator.play(point, self.turn);
        self.stones_key ^= stone_key(point, self.turn);
        self.moves.push(point);
        self.turn = !self.turn;
    }

    #[inline]
    pub fn undo(&mut self) {
        let [point, _] = self.recent_moves();
        self.turn = !self.turn;
        self.moves.pop();
        self.stones_key ^= stone_key(point, self.turn);
        self.evaluator.undo();
        self.lines.lift(point);
    }

    pub fn pass(&mut self) {
        self.moves.push(Point::NONE);
        self.turn = !self.turn;
    }

    pub fn undo_pass(&mut self) {
        self.moves.pop();
        self.turn = !self.turn;
    }

    #[inline]
    pub fn evaluate(&mut self) -> Score {
        self.evaluator.value(self.turn)
    }

    /// Gives each of `points` the network's logit for it.
    #[inline]
    pub fn policy(&mut self, points: &PointSet, rated: impl FnMut(Point, i32)) {
        self.evaluator.policy(self.turn, points, self.recent_moves(), rated);
    }

    /// A VCF for the side to move, in at most `plies`.
    #[inline]
    pub fn vcf(&mut self, plies: usize, counter: &mut NodeCounter) -> Option<Vcf> {
        vcf::find(&mut self.lines, self.turn, plies, counter)
    }

    /// How a pass would lose within `plies`. Neither side has a five to make.
    #[inline]
    pub fn null_move_threat(&mut self, plies: usize, counter: &mut NodeCounter) -> Option<Threat> {
        let win = vcf::find(&mut self.lines, !self.turn, plies.saturating_sub(1), counter)?;
        Some(Threat { defences: win.defences(&self.lines)?, plies: win.plies() + 1 })
    }

    /// The defences to a threat, or else the points near stones.
    pub fn candidates(&mut self, counter: &mut NodeCounter) -> PointSet {
        match self.null_move_threat(usize::MAX, counter) {
            Some(threat) => threat.defences,
            None => self.lines.near_points(),
        }
    }

    /// The candidates, if this is a position that a search would ask the network about.
    #[cfg(feature = "train")]
    pub fn quiet_candidates(&mut self) -> Option<PointSet> {
        use crate::games::gomoku::search::lines::Fives;
        use crate::search::{Control, Limits, Signals};
        let control = Control::new(Limits::default(), &Signals::default(), 1);
        let counter = &mut control.counter();
        let is_quiet = Side::BOTH.iter().all(|&side| self.lines.fives(side) == Fives::None)
            && self.vcf(usize::MAX, counter).is_none();
        if is_quiet { Some(self.candidates(counter)) } else { None }
    }
}

pub struct Threat {
    pub defences: PointSet,
    /// Any other move loses within this many plies, itself included.
    pub plies: usize,
}
