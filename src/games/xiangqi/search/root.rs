//! One thread's search of the root's moves, as iterative deepening calls for them.

use super::level::Noise;
use super::mate::MateSearch;
use super::reduction::late_move_reduction;
use super::tuning::{ASPIRATION_WINDOW, PLY, lmr_root};
use super::worker::{Worker, is_ruling, is_win_or_loss};
use crate::games::xiangqi::rules::square::Move;
use crate::search::{NodeCounter, RootSearch, Score, score};

pub struct Root<'a> {
    pub worker: Worker<'a>,
    pub mate_search: MateSearch,
    noise: Noise,
}

impl<'a> Root<'a> {
    pub fn new(worker: Worker<'a>, noise: Noise) -> Self {
        Self { worker, mate_search: MateSearch::default(), noise }
    }
}

/// The root's score for the move just made.
fn search_reply(worker: &mut Worker, noise: Noise, depth: i32, alpha: Score, beta: Score) -> Score {
    let position = &worker.position;
    // Only the casual rules allow these two, and the tree below needs neither: there, to leave
    // the general attacked is to lose.
    if !position.has_general(position.turn()) {
        return score::win_in(1);
    }
    if !position.checkers(!position.turn()).is_empty() {
        return score::loss_in(2);
    }
    let check_info = position.check_info();
    if !position.has_safe_move(&check_info) {
        return -worker.terminal_score(&check_info).unwrap_or_else(|| worker.mated_score());
    }
    if noise.ignores_replies {
        // The evaluation itself sees what the side to move can take, so that side passes.
        return match worker.terminal_score(&check_info) {
            Some(score) => -score,
            None => worker.eval_after_pass(),
        };
    }
    -worker.search(depth - 1, -beta, -alpha, beta - alpha == 1)
}

impl<'a> RootSearch<'a> for Root<'a> {
    type Move = Move;

    const WINDOW: Score = ASPIRATION_WINDOW;

    fn counter(&mut self) -> &mut NodeCounter<'a> {
        &mut self.worker.counter
    }

    fn prepare(&mut self, depth: i32) {
        self.mate_search.run(&mut self.worker, depth);
    }

    fn search_move(&mut self, mv: Move, depth: i32, alpha: Score, beta: Score) -> Score {
        if let Some((score, line)) = &self.mate_search.proof
            && line[0] == mv
        {
            self.worker.frames[1].pv = line[1..].iter().copied().collect();
            return *score;
        }
        self.worker.root_depth = depth;
        let bias = self.noise.bias(mv);
        let shift = |score, by| if is_win_or_loss(score) { score } else { score + by };
        let alpha = shift(alpha, -bias);
        let beta = shift(beta, -bias);
        let mut search = |is_strict| {
            self.worker.is_strict = is_strict;
            self.worker.after(mv, |it| search_reply(it, self.noise, depth, alpha, beta))
        };
        let mut score = search(false);
        // A ruling that would decide the root's score must stand before the referee.
        if is_ruling(score) && (score > alpha || is_win_or_loss(alpha)) {
            score = search(true);
        }
        shift(score, bias)
    }

    fn line(&self) -> &[Move] {
        &self.worker.frames[1].pv
    }

    fn hashfull(&self) -> usize {
        self.worker.table.hashfull()
    }

    fn reduction(&self, mv: Move, rank: usize, depth: i32) -> i32 {
        let position = &self.worker.position;
        let is_forcing = position.piece_at(mv.to()).is_some() || position.gives_check(mv);
        if is_forcing || depth < 3 {
            0
        } else {
            ((late_move_reduction(depth, rank) - lmr_root()) / PLY).max(0)
        }
    }
}
