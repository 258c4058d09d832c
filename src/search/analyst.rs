//! What the session asks of a search, a prover or a pilot.

use std::time::Duration;

use super::chance::expected_points;
use super::limits::Limits;
use super::proof::{Method, Solution};
use super::score::Score;
use super::signals::Signals;
use super::table::TranspositionTable;
use crate::model::Game;

/// Chooses and judges moves in one game. It is cheap to make: its tables wait until it is asked.
pub trait Analyst<G: Game>: Default + Send {
    /// The advantage at which the odds of the points are e to 1, as `boardline train … curve`
    /// finds it in self-play.
    const SCORE_SCALE: f64 = 200.0;
    /// The limit of a review's deepest search, if none is given: 100 plies should take under 10 s.
    const REVIEW_NODES: u64 = 400_000;

    /// The points, from 0 to 1, that a player with this score can expect.
    fn chance(score: Score) -> f64 {
        expected_points(score, Self::SCORE_SCALE)
    }

    /// Ranks `request.moves`, in a game that has no outcome.
    fn analyse(&mut self, game: &G, request: &mut Request<'_, G::Move>) -> Analysis<G::Move>;

    /// The static evaluation for the side to move, if the game has one.
    fn evaluate(&mut self, _game: &G) -> Option<Score> {
        None
    }

    /// Proves what the position is worth, within `request.limits`, or a few seconds' work if it
    /// has none. `None` if the game has no such method.
    fn solve(
        &mut self,
        _game: &G,
        _method: Method,
        _request: &mut Request<'_, G::Move>,
    ) -> Option<Solution<G::Move>> {
        None
    }

    /// Frees what only speeds up a search, as the engine turns to another game.
    fn release(&mut self) {
        *self = Self::default();
    }
}

/// One call for a move.
pub struct Request<'a, M> {
    /// The moves to choose from: the legal ones, or some of them. Never empty.
    pub moves: Vec<M>,
    pub limits: Limits,
    pub threads: usize,
    pub multipv: usize,
    /// For an analyst's own chance, such as a low level's mistakes. It differs with each ply.
    pub seed: u64,
    /// Shared by all the games of an engine: `prepare` it before a search.
    pub table: &'a mut TranspositionTable,
    pub signals: &'a Signals,
    pub report: &'a mut dyn FnMut(Info<'_, M>),
}

/// A move, and the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredLine<M> {
    /// Never empty.
    pub moves: Vec<M>,
    /// For the player who makes the first move; `None` from a pilot, or if no iteration ended.
    pub score: Option<Score>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis<M> {
    /// Best first; at least one, and at most `multipv`.
    pub lines: Vec<ScoredLine<M>>,
}

impl<M: Copy> Analysis<M> {
    /// A move chosen without a search.
    pub fn of_move(mv: M) -> Self {
        Self { lines: vec![ScoredLine { moves: vec![mv], score: None }] }
    }

    pub fn best(&self) -> M {
        self.lines[0].moves[0]
    }

    /// The expected answer to the best move.
    pub fn ponder(&self) -> Option<M> {
        self.lines[0].moves.get(1).copied()
    }

    pub fn score(&self) -> Option<Score> {
        self.lines[0].score
    }

    pub fn map<N>(self, convert: impl Fn(M) -> N) -> Analysis<N> {
        let convert_line = |line: ScoredLine<M>| ScoredLine {
            moves: line.moves.into_iter().map(&convert).collect(),
            score: line.score,
        };
        Analysis { lines: self.lines.into_iter().map(convert_line).collect() }
    }
}

/// A line that a running search has settled on.
#[derive(Clone, Copy, Debug)]
pub struct Info<'a, M> {
    pub progress: Progress,
    /// 1 for the best line.
    pub rank: usize,
    pub score: Score,
    pub line: &'a [M],
}

/// How far a search has come. See [`Analysis`](crate::Analysis) for an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The plies of the last iteration.
    pub depth: i32,
    /// The plies of the longest line that was looked at, if they were counted.
    pub seldepth: usize,
    /// The positions that all threads have visited.
    pub nodes: u64,
    /// Since the search began.
    pub time: Duration,
    /// The thousandths of the hash table that this search has filled, if they were counted.
    pub hashfull: usize,
}

impl Progress {
    pub(crate) fn new(depth: i32, nodes: u64, time: Duration) -> Self {
        Self { depth, nodes, time, ..Self::default() }
    }

    pub(crate) fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}

impl<M> Request<'_, M> {
    /// Runs `search` on this request in a search's own type of move. `moves` replace the request's.
    pub fn narrowed<N: Copy, R>(
        &mut self,
        moves: Vec<N>,
        widen: impl Fn(N) -> M,
        search: impl FnOnce(&mut Request<'_, N>) -> R,
    ) -> R {
        search(&mut Request {
            moves,
            limits: self.limits,
            threads: self.threads,
            multipv: self.multipv,
            seed: self.seed,
            table: self.table,
            signals: self.signals,
            report: &mut |Info { progress, rank, score, line }| {
                let line: Vec<M> = line.iter().copied().map(&widen).collect();
                (self.report)(Info { progress, rank, score, line: &line });
            },
        })
    }
}
