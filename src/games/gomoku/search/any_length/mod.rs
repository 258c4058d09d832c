//! The search for win lengths other than five, and for the lowest levels.

mod windows;

pub use windows::Windows;

use super::bound::bound;
use crate::games::gomoku::rules::point::Point;
use crate::search::score::{self, DECISIVE, DRAW, INFINITY};
use crate::search::{Entry, NodeCounter, RootSearch, Score, TranspositionTable};

/// Late move pruning: a node tries this many moves, and this many more for each ply of depth,
/// unless they all lose.
const LMP_MOVES: usize = 6;
const LMP_MOVES_PER_PLY: usize = 2;
/// Late move reductions: later moves are tried shallower first.
const LMR_FULL_DEPTH_MOVES: usize = 4;

pub struct Search<'a> {
    position: Windows,
    table: &'a TranspositionTable,
    counter: NodeCounter<'a>,
    line: Vec<Point>,
}

impl<'a> Search<'a> {
    pub fn new(position: Windows, table: &'a TranspositionTable, counter: NodeCounter<'a>) -> Self {
        Self { position, table, counter, line: Vec::new() }
    }

    fn node(&mut self, depth: i32, ply: usize, alpha: Score, beta: Score) -> Score {
        let turn = self.position.turn();
        if self.counter.tick() || self.position.is_dead() {
            return DRAW;
        }
        if self.position.winning_points(turn).next().is_some() {
            return score::win_in(ply + 1);
        }
        let threats: Vec<Point> = self.position.winning_points(!turn).take(2).collect();
        match threats[..] {
            // A forced reply costs no depth.
            [five, ..] if self.position.is_caro() => {
                let mut best = score::loss_in(ply + 2);
                for block in self.position.caro_blocks(five) {
                    if best < beta {
                        best =
                            best.max(self.search_child(block, depth, ply, alpha.max(best), beta));
                    }
                }
                best
            }
            [block] if self.position.is_legal(block) => {
                self.search_child(block, depth, ply, alpha, beta)
            }
            [] if depth <= 0 => self.position.evaluate(),
            _ if self.position.legal_points().next().is_none() => DRAW,
            [] => self.search_moves(depth, ply, alpha, beta),
            _ => score::loss_in(ply + 2),
        }
    }

    fn search_moves(&mut self, depth: i32, ply: usize, alpha: Score, beta: Score) -> Score {
        let key = self.position.key();
        let entry = self.table.probe(key);
        if let Some(entry) = entry.filter(|entry| entry.depth >= depth) {
            let score = score::to_root(entry.score, ply);
            if entry.settles(score, alpha, beta) {
                return score;
            }
        }
        let mut best = -INFINITY;
        let mut mv = 0;
        let move_count = LMP_MOVES + LMP_MOVES_PER_PLY * depth as usize;
        for (rank, point) in self.ordered_moves(entry, move_count).into_iter().enumerate() {
            // A loss is claimed only once every move is tried.
            if best > -DECISIVE && rank >= move_count {
                break;
            }
            let score = self.try_move(point, rank, depth, ply, alpha.max(best), beta);
            if self.counter.is_halted() {
                return DRAW;
            }
            if score > best {
                best = score;
                mv = if score > alpha { point.code() } else { 0 };
            }
            if best >= beta {
                break;
            }
        }
        let score = score::to_node(best, ply);
        let bound = bound(best, alpha, beta);
        self.table.store(key, Entry { mv, score, eval: 0, depth, bound, was_pv: false });
        best
    }

    fn ordered_moves(&self, entry: Option<Entry>, move_count: usize) -> Vec<Point> {
        let mut moves = self.position.moves(move_count);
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
            let score = self.search_child(point, reduced, ply, alpha, alpha + 1);
            if score <= alpha {
                return score;
            }
        }
        self.search_child(point, depth - 1, ply, alpha, beta)
    }

    fn search_child(
        &mut self,
        point: Point,
        depth: i32,
        ply: usize,
        alpha: Score,
        beta: Score,
    ) -> Score {
        self.position.play(point);
        let score = -self.node(depth, ply + 1, -beta, -alpha);
        self.position.undo(point);
        score
    }

    /// Follows forced moves and the hash table for the best line after `point`.
    fn extract_pv(&mut self, point: Point) {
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
        for &played in self.line.iter().rev() {
            position.undo(played);
        }
        position.undo(point);
    }
}

impl<'a> RootSearch<'a> for Search<'a> {
    type Move = Point;

    const WINDOW: Score = 60;

    fn counter(&mut self) -> &mut NodeCounter<'a> {
        &mut self.counter
    }

    fn search_move(&mut self, point: Point, depth: i32, alpha: Score, beta: Score) -> Score {
        self.line.clear();
        if self.position.wins_at(point, self.position.turn()) {
            return score::win_in(1);
        }
        let score = self.search_child(point, depth - 1, 0, alpha, beta);
        if score > alpha && beta > alpha + 1 {
            self.extract_pv(point);
        }
        score
    }

    fn line(&self) -> &[Point] {
        &self.line
    }

    fn reduction(&self, _point: Point, rank: usize, depth: i32) -> i32 {
        if rank < LMR_FULL_DEPTH_MOVES || depth < 3 { 0 } else { rank.ilog2() as i32 / 2 }
    }
}
