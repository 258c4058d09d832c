//! The search for win lengths other than five, and for the lowest levels.

mod windows;

pub use windows::Windows;

use crate::games::gomoku::rules::point::Point;
use crate::search::score::{self, DECISIVE, DRAW, INFINITY};
use crate::search::{Bound, Entry, Meter, Score, Searcher, Table};

/// A node tries this many moves, and this many more for each ply of depth, unless they all lose.
const BREADTH: usize = 6;
const BREADTH_PER_PLY: usize = 2;
/// Later moves are tried a ply shallower first.
const UNREDUCED_MOVES: usize = 4;

pub struct Search<'a> {
    position: Windows,
    table: &'a Table,
    meter: Meter<'a>,
    line: Vec<Point>,
}

impl<'a> Search<'a> {
    pub fn new(position: Windows, table: &'a Table, meter: Meter<'a>) -> Self {
        Self { position, table, meter, line: Vec::new() }
    }

    fn node(&mut self, depth: i32, ply: usize, alpha: Score, beta: Score) -> Score {
        let turn = self.position.turn();
        if self.meter.tick() || self.position.is_dead() {
            return DRAW;
        }
        if self.position.winning_points(turn).next().is_some() {
            return score::win_in(ply + 1);
        }
        let threats: Vec<Point> = self.position.winning_points(!turn).take(2).collect();
        match threats[..] {
            // A forced reply costs no depth.
            [block] if self.position.is_legal(block) => self.after(block, depth, ply, alpha, beta),
            [] if depth <= 0 => self.position.evaluate(),
            _ if self.position.legal_points().next().is_none() => DRAW,
            [] => self.free_node(depth, ply, alpha, beta),
            _ => score::loss_in(ply + 2),
        }
    }

    fn free_node(&mut self, depth: i32, ply: usize, alpha: Score, beta: Score) -> Score {
        let key = self.position.key();
        let entry = self.table.probe(key);
        if let Some(entry) = entry.filter(|entry| entry.depth >= depth) {
            let score = score::to_root(entry.score, ply);
            if entry.settles(score, alpha, beta) {
                return score;
            }
        }
        let (mut best, mut mv) = (-INFINITY, 0);
        let breadth = BREADTH + BREADTH_PER_PLY * depth as usize;
        for (rank, point) in self.ordered_moves(entry, breadth).into_iter().enumerate() {
            // A loss is claimed only once every move is tried.
            if best > -DECISIVE && rank >= breadth {
                break;
            }
            let score = self.try_move(point, rank, depth, ply, alpha.max(best), beta);
            if self.meter.is_halted() {
                return DRAW;
            }
            if score > best {
                (best, mv) = (score, if score > alpha { point.code() } else { 0 });
            }
            if best >= beta {
                break;
            }
        }
        let (score, bound) = (score::to_node(best, ply), bound(best, alpha, beta));
        self.table.store(key, Entry { mv, score, eval: 0, depth, bound });
        best
    }

    fn ordered_moves(&self, entry: Option<Entry>, breadth: usize) -> Vec<Point> {
        let mut moves = self.position.moves(breadth);
        if let Some(index) = entry.and_then(|e| moves.iter().position(|mv| mv.code() == e.mv)) {
            moves[..=index].rotate_right(1);
        }
        moves
    }

    fn try_move(
        &mut self,
        point: Point,
        rank: usize,
        depth: i32,
        ply: usize,
        alpha: Score,
        beta: Score,
    ) -> Score {
        if rank > 0 {
            let reduced = depth - 1 - self.reduction(point, rank, depth);
            let score = self.after(point, reduced, ply, alpha, alpha + 1);
            if score <= alpha {
                return score;
            }
        }
        self.after(point, depth - 1, ply, alpha, beta)
    }

    fn after(&mut self, point: Point, depth: i32, ply: usize, alpha: Score, beta: Score) -> Score {
        self.position.play(point);
        let score = -self.node(depth, ply + 1, -beta, -alpha);
        self.position.undo(point);
        score
    }

    /// Follows forced moves and the hash table for the best line after `point`.
    fn trace_line(&mut self, point: Point) {
        let position = &mut self.position;
        position.play(point);
        loop {
            let turn = position.turn();
            let win = position.winning_points(turn).next();
            let stored = self.table.probe(position.key()).map(|entry| Point::from_code(entry.mv));
            let next = win.or_else(|| position.winning_points(!turn).next()).or(stored);
            let Some(next) = next.filter(|&next| position.is_legal(next)) else {
                break;
            };
            position.play(next);
            self.line.push(next);
            if win.is_some() {
                break;
            }
        }
        self.line.iter().rev().chain([&point]).for_each(|&point| position.undo(point));
    }
}

/// What a fail-soft search's result says of the true score.
pub fn bound(best: Score, alpha: Score, beta: Score) -> Bound {
    if best >= beta {
        Bound::Lower
    } else if best > alpha {
        Bound::Exact
    } else {
        Bound::Upper
    }
}

impl<'a> Searcher<'a> for Search<'a> {
    type Move = Point;

    const WINDOW: Score = 60;

    fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }

    fn search_move(&mut self, point: Point, depth: i32, alpha: Score, beta: Score) -> Score {
        self.line.clear();
        if self.position.wins_at(point, self.position.turn()) {
            return score::win_in(1);
        }
        let score = self.after(point, depth - 1, 0, alpha, beta);
        if score > alpha && beta > alpha + 1 {
            self.trace_line(point);
        }
        score
    }

    fn line(&self) -> &[Point] {
        &self.line
    }

    fn reduction(&self, _point: Point, rank: usize, depth: i32) -> i32 {
        if rank < UNREDUCED_MOVES || depth < 3 { 0 } else { rank.ilog2() as i32 / 2 }
    }
}
