//! The questions that opening decisions are made of: which colour is better, which moves are the
//! best that differ, and which stones leave the most even game. None needs an opening rule.

use std::cmp::Reverse;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::budget::Budget;
use crate::games::gomoku::rules::game::{Gomoku, Move};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::symmetry::Symmetries;
use crate::games::gomoku::search::guided::{self, Guided};
use crate::games::gomoku::search::ranking::rank_points;
use crate::model::{Game, GameResult, Side};
use crate::search::{Progress, Request, Score, ScoredLine, Signals, TranspositionTable};

/// Scores this near to each other are as good as equal, so the seed may choose between them.
const EVEN: Score = 12;
/// A plan rests on guesses, so its score never claims a forced win.
const LARGEST_SCORE: Score = 5_000;
/// The lines that are searched for evenness, of those that the evaluation finds most even.
const EVEN_CANDIDATES: usize = 18;
/// The first stones that are tried in a pair, and how near to another stone they lie.
const PAIR_STARTS: usize = 8;
const PAIR_REACH: usize = 3;
/// One candidate in so many goes on to the next round.
const SURVIVAL: usize = 3;

/// A `share` is the part of the request's limits that a question may take.
pub struct Planner<'a> {
    budget: Budget,
    table: &'a mut TranspositionTable,
    signals: &'a Signals,
    threads: usize,
    pub rng: Pcg64Mcg,
}

impl<'a> Planner<'a> {
    pub fn new<M>(request: &'a mut Request<'_, M>) -> Self {
        Self {
            budget: Budget::new(request.limits, request.signals),
            table: request.table,
            signals: request.signals,
            threads: request.threads,
            rng: Pcg64Mcg::seed_from_u64(request.seed),
        }
    }

    pub fn progress(&self) -> Progress {
        self.budget.progress()
    }

    /// A small amount by the seed, to add to a score so that games differ.
    pub fn noise(&mut self) -> Score {
        self.rng.random_range(-EVEN..=EVEN)
    }

    /// Black's score if play were free from here on. Black is the better colour if it is above 0.
    pub fn black_score(&mut self, game: &Gomoku, share: f64) -> Score {
        match game.outcome().map(|outcome| outcome.result) {
            Some(GameResult::Win(winner)) => for_side(winner, LARGEST_SCORE),
            Some(_) => 0,
            None => {
                let best = self.search(game, game.legal_points(), 1, share).first().copied();
                let score = match best {
                    Some((_, score)) => score,
                    None => guided::evaluate(game),
                };
                for_side(game.turn, score)
            }
        }
    }

    /// The best `count` stones of which no two are symmetric, with the mover's scores, best first.
    pub fn best_distinct(
        &mut self,
        game: &Gomoku,
        count: usize,
        share: f64,
    ) -> Vec<(Point, Score)> {
        let mut points = game.legal_points();
        points.sort_by_key(|point| point.distance(game.board.rules().centre()));
        let points = Symmetries::of(&game.board).distinct(points);
        let mut best = self.search(game, points.clone(), count, share);
        if best.len() < count.min(points.len()) {
            let mut guided = Guided::new(game);
            let rate = |&point: &Point| (point, -guided.evaluate_after(&[point]));
            best = points.iter().map(rate).collect();
            best.sort_by_key(|&(_, score)| Reverse(score));
            best.truncate(count);
        }
        best
    }

    /// The stones of `points` that leave Black's score nearest to `target`, the nearest first. A
    /// line's score is minus its distance from the target.
    pub fn even_moves(
        &mut self,
        game: &Gomoku,
        points: &[Point],
        target: Score,
        share: f64,
    ) -> Vec<ScoredLine<Move>> {
        let lines = points.iter().map(|&point| vec![point]).collect();
        self.even_lines(game, lines, target, share)
    }

    /// As `even_moves`, for a stone on one of `points` and the other colour's stone after it.
    pub fn even_pairs(
        &mut self,
        game: &Gomoku,
        points: &[Point],
        target: Score,
        share: f64,
    ) -> Vec<ScoredLine<Move>> {
        let is_near =
            |point: &Point| game.board.stones().any(|(at, _)| at.distance(*point) <= PAIR_REACH);
        let near: Vec<Point> = points.iter().copied().filter(is_near).collect();
        let starts = if near.is_empty() { points } else { &near };
        let mut lines = Vec::new();
        let mut board = game.board.clone();
        for &first in starts.sample(&mut self.rng, PAIR_STARTS) {
            let ends_game = board.winning_line(first, game.turn).is_some();
            board.put(first, game.turn);
            let count = lines.len();
            let seconds = board.legal_points(!game.turn).filter(|_| !ends_game);
            lines.extend(seconds.map(|second| vec![first, second]));
            if lines.len() == count {
                lines.push(vec![first]);
            }
            board.lift(first);
        }
        self.even_lines(game, lines, target, share)
    }

    fn even_lines(
        &mut self,
        game: &Gomoku,
        mut lines: Vec<Vec<Point>>,
        target: Score,
        share: f64,
    ) -> Vec<ScoredLine<Move>> {
        let mut guided = Guided::new(game);
        lines.shuffle(&mut self.rng);
        lines.sort_by_cached_key(|line| {
            let turn = if line.len() % 2 == 0 { game.turn } else { !game.turn };
            (for_side(turn, guided.evaluate_after(line)) - target).abs() + 2 * self.noise()
        });
        let stones = |line: Vec<Point>| line.into_iter().map(Move::Stone).collect();
        let lines = lines.into_iter().take(EVEN_CANDIDATES).map(stones).collect();
        self.compare(game, lines, share, |planner, game, share| {
            -(planner.black_score(game, share) - target).abs()
        })
    }

    /// Ranks lines by the `worth` of the positions after them, in rounds that give ever fewer of
    /// them ever more time.
    pub fn compare(
        &mut self,
        game: &Gomoku,
        lines: Vec<Vec<Move>>,
        share: f64,
        worth: impl Fn(&mut Self, &Gomoku, f64) -> Score,
    ) -> Vec<ScoredLine<Move>> {
        let mut lines: Vec<_> =
            lines.into_iter().map(|moves| ScoredLine { moves, score: None }).collect();
        let next_round = |&count: &usize| (count > SURVIVAL).then(|| count.div_ceil(SURVIVAL));
        let rounds: Vec<usize> = std::iter::successors(Some(lines.len()), next_round).collect();
        let mut game = game.clone();
        for (round, &count) in rounds.iter().enumerate() {
            let share = share / (rounds.len() * count) as f64;
            if round > 0 && self.budget.limits(share).is_none() {
                break;
            }
            for line in &mut lines[..count] {
                for &mv in &line.moves {
                    game.play(mv);
                }
                line.score = Some(worth(self, &game, share));
                for _ in &line.moves {
                    game.undo();
                }
            }
            lines[..count].sort_by_key(|line| Reverse(line.score));
        }
        lines
    }

    /// The best `count` of `points` with the mover's scores; fewer if the limits ran out.
    fn search(
        &mut self,
        game: &Gomoku,
        points: Vec<Point>,
        count: usize,
        share: f64,
    ) -> Vec<(Point, Score)> {
        let Some(limits) = self.budget.limits(share).filter(|_| !points.is_empty()) else {
            return Vec::new();
        };
        let mut nodes = 0;
        let mut request = Request {
            moves: points,
            limits,
            threads: self.threads,
            multipv: count,
            seed: 0,
            table: self.table,
            signals: self.signals,
            report: &mut |info| nodes = info.progress.nodes,
        };
        let lines = rank_points(game, &mut Vec::new(), &mut request).lines;
        self.budget.spend(nodes);
        let scored = |line: &ScoredLine<Point>| {
            Some((line.moves[0], line.score?.clamp(-LARGEST_SCORE, LARGEST_SCORE)))
        };
        lines.iter().map_while(scored).collect()
    }
}

/// Turns Black's score into that of `side`, or back.
pub fn for_side(side: Side, score: Score) -> Score {
    if side == Side::First { score } else { -score }
}
