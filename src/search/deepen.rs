//! Iterative deepening at the root: aspiration windows, several lines, and helper threads.

use std::thread;

use super::analyst::{Analysis, Info, Progress, ScoredLine};
use super::counter::{Control, NodeCounter};
use super::limits::Limits;
use super::score::{self, DECISIVE, INFINITY, MATE, Score};
use super::threads::STACK_BYTES;

/// Shallower scores swing too much for a narrow window to pay.
const FIRST_ASPIRATION_DEPTH: i32 = 4;
/// A mate is taken as the shortest once the search is this many plies deeper than it.
const MATE_CONFIRMATION: i32 = 6;

/// One thread's search below the root. Each game has its own.
pub trait RootSearch<'a>: Send {
    type Move: Copy + Eq + Send;

    /// Half the width of the first aspiration window.
    const WINDOW: Score;

    fn counter(&mut self) -> &mut NodeCounter<'a>;

    /// Work of the first searcher's own before each iteration.
    fn prepare(&mut self, _depth: i32) {}

    /// Plays `mv` at the root, searches `depth - 1` plies below it, and takes it back.
    /// The window and the result are the root's. `-INFINITY` means that the move was skipped.
    fn search_move(&mut self, mv: Self::Move, depth: i32, alpha: Score, beta: Score) -> Score;

    /// The best line after the move that was last searched with an open window.
    fn line(&self) -> &[Self::Move];

    /// How much shallower to try the root's `rank`-th move first, counting from 0.
    fn reduction(&self, _mv: Self::Move, _rank: usize, _depth: i32) -> i32 {
        0
    }

    /// Whether the root's move is known to lose by force.
    fn loses(&self, _mv: Self::Move) -> bool {
        false
    }

    /// See [`Progress::hashfull`].
    fn hashfull(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug)]
pub struct RootMove<M> {
    /// The best line, from the move itself on.
    pub line: Vec<M>,
    /// Exact for the first `multipv` moves; `-INFINITY` where it is only known to be worse.
    pub score: Score,
    nodes: u64,
    /// The bounds that mates have put on the score, in any iteration.
    at_least: Score,
    at_most: Score,
}

impl<M> RootMove<M> {
    fn new(mv: M) -> Self {
        Self { line: vec![mv], score: -INFINITY, nodes: 0, at_least: -INFINITY, at_most: INFINITY }
    }

    /// Notes a mate in the result of a search with this window, and corrects the result by those
    /// that are known. Pruning may hide from a deeper search what a shallower one has proved.
    fn reconcile(&mut self, score: Score, alpha: Score, beta: Score) -> Score {
        let score = score.max(self.at_least).min(self.at_most);
        if score >= DECISIVE && score > alpha {
            self.at_least = score;
        } else if (-MATE..=-DECISIVE).contains(&score) && score < beta {
            self.at_most = score;
        }
        score
    }
}

impl<M> Analysis<M> {
    /// The first `multipv` of the moves that `deepen` ranked.
    pub fn of_ranking(ranking: Vec<RootMove<M>>, multipv: usize) -> Self {
        let line = |root: RootMove<M>| ScoredLine {
            moves: root.line,
            score: Some(root.score).filter(|&score| score != -INFINITY),
        };
        Self { lines: ranking.into_iter().take(multipv).map(line).collect() }
    }
}

/// Searches `moves`, which come in a good first order, and returns them best first.
///
/// The first searcher runs on this thread, and alone decides and reports. The others only fill
/// the hash table that they share with it.
pub fn deepen<'a, S: RootSearch<'a>>(
    searchers: &mut [S],
    control: &Control,
    moves: &[S::Move],
    multipv: usize,
    report: &mut dyn FnMut(Info<'_, S::Move>),
) -> Vec<RootMove<S::Move>> {
    let start = || moves.iter().copied().map(RootMove::new);
    let Some((main, helpers)) = searchers.split_first_mut() else { return start().collect() };
    thread::scope(|scope| {
        for (index, searcher) in helpers.iter_mut().enumerate() {
            let mut root = Root { searcher, moves: start().collect(), lines: 1 };
            // Where the system refuses a thread, the search is merely slower.
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            drop(builder.spawn_scoped(scope, move || root.help(index)));
        }
        let lines = multipv.min(moves.len());
        let mut root = Root { searcher: main, moves: start().collect(), lines };
        root.lead(control, report);
        control.finish();
        root.moves
    })
}

struct Root<'s, S, M> {
    searcher: &'s mut S,
    moves: Vec<RootMove<M>>,
    lines: usize,
}

impl<'a, S: RootSearch<'a>> Root<'_, S, S::Move> {
    fn help(&mut self, index: usize) {
        // Every other helper starts a ply ahead, so that the threads spread over the tree.
        for depth in 2 - (index % 2) as i32..=Limits::MAX_DEPTH {
            if !self.iterate(depth) {
                break;
            }
        }
    }

    fn lead(&mut self, control: &Control, report: &mut dyn FnMut(Info<'_, S::Move>)) {
        let limits = *control.limits();
        let last_depth = limits.depth.or(limits.mate.map(|moves| 2 * moves + MATE_CONFIRMATION));
        let last_depth = last_depth.unwrap_or(Limits::MAX_DEPTH).min(Limits::MAX_DEPTH);
        let mut steady = 0;
        for depth in 1..=last_depth {
            let before = self.moves[..self.lines].to_vec();
            self.searcher.prepare(depth);
            if !self.iterate(depth) {
                // The best move may have been refuted with the rest untried: that proves no loss.
                let was_lost = depth > 1 && before[0].score <= -DECISIVE;
                if self.lines > 1 && depth > 1 {
                    self.restore(before);
                } else if self.moves[0].score > -DECISIVE || was_lost {
                    // The last report names the move that is played, and all the nodes spent.
                    let changed = self.moves[0].line[0] != before[0].line[0];
                    self.report((depth - i32::from(!changed)).max(1), control, report);
                }
                return;
            }
            control.note_move();
            self.report(depth, control, report);
            steady = if self.moves[0].line[0] == before[0].line[0] { steady + 1 } else { 0 };
            let fall = if depth > 1 { before[0].score - self.moves[0].score } else { 0 };
            if depth == last_depth
                || self.is_decided(depth, &limits)
                || control.has_spent_share(self.unsettledness(steady, fall))
            {
                return;
            }
            self.searcher.counter().look();
            if self.searcher.counter().is_halted() {
                return;
            }
        }
    }

    /// Puts back the lines of the last whole iteration: scores of different depths do not compare.
    fn restore(&mut self, mut lines: Vec<RootMove<S::Move>>) {
        self.moves.retain(|root| lines.iter().all(|kept| kept.line[0] != root.line[0]));
        lines.extend(self.moves.drain(..).map(|root| RootMove { score: -INFINITY, ..root }));
        self.moves = lines;
    }

    fn is_decided(&self, depth: i32, limits: &Limits) -> bool {
        let best = self.moves[0].score;
        let mate = score::mate_moves(best);
        if mate.zip(limits.mate).is_some_and(|(found, asked)| (1..=asked).contains(&found)) {
            return true;
        }
        // Someone who asks for a depth gets it.
        if limits.depth.is_some() && limits.level.is_none() && !limits.is_for_play {
            return false;
        }
        let is_forced = self.moves[1..].iter().all(|root| self.searcher.loses(root.line[0]));
        let saves_time = limits.is_for_play || limits.clock.is_some();
        if saves_time && self.lines == 1 && (is_forced || best == score::win_in(1)) {
            return true;
        }
        let is_proven = |root: &RootMove<S::Move>| {
            score::is_decisive(root.score) && depth >= MATE - root.score.abs() + MATE_CONFIRMATION
        };
        limits.level.is_some() && self.moves.len() == 1
            || self.moves[..self.lines].iter().all(is_proven)
    }

    /// Above 1 when the best move has just changed, its score is falling, or its rivals took
    /// much work to refute.
    fn unsettledness(&self, steady: i32, fall: Score) -> f64 {
        let all: u64 = self.moves.iter().map(|root| root.nodes).sum();
        let on_best = self.moves[0].nodes as f64 / all.max(1) as f64;
        let change = 1.3 - 0.07 * f64::from(steady.min(7));
        let worry = 1.0 + (f64::from(fall) / f64::from(8 * S::WINDOW)).clamp(-0.1, 0.5);
        change * worry * (1.9 - 1.3 * on_best)
    }

    fn report(&mut self, depth: i32, control: &Control, to: &mut dyn FnMut(Info<'_, S::Move>)) {
        let nodes = self.searcher.counter().total();
        let progress = Progress {
            seldepth: self.searcher.counter().seldepth(),
            hashfull: self.searcher.hashfull(),
            ..Progress::new(depth, nodes, control.elapsed())
        };
        for (index, root) in self.moves[..self.lines].iter().enumerate() {
            if root.score != -INFINITY {
                to(Info { progress, rank: index + 1, score: root.score, line: &root.line });
            }
        }
    }

    /// Searches every line to `depth`; `false` if it was halted first.
    fn iterate(&mut self, depth: i32) -> bool {
        let expected: Vec<Score> = self.moves[..self.lines].iter().map(|root| root.score).collect();
        for (first, expected) in expected.into_iter().enumerate() {
            if !self.aspire(first, depth, expected) {
                return false;
            }
            self.moves[..=first].sort_by_key(|root| -root.score);
        }
        true
    }

    fn aspire(&mut self, first: usize, depth: i32, expected: Score) -> bool {
        let mut width = S::WINDOW;
        let (mut alpha, mut beta) = (-INFINITY, INFINITY);
        if depth >= FIRST_ASPIRATION_DEPTH && !score::is_decisive(expected) {
            (alpha, beta) = (expected - width, expected + width);
        }
        // A move that has failed high is better anyway, so a shallower search will do for its score.
        let mut fail_highs = 0;
        loop {
            let depth = (depth - fail_highs).max(FIRST_ASPIRATION_DEPTH.min(depth));
            let Some(best) = self.search_from(first, depth, alpha, beta) else { return false };
            width = if score::is_decisive(best) { 2 * INFINITY } else { width * 2 };
            if best <= alpha && alpha > -INFINITY {
                alpha = (best - width).max(-INFINITY);
                fail_highs = 0;
            } else if best >= beta && beta < INFINITY {
                beta = (best + width).min(INFINITY);
                fail_highs = if score::is_decisive(best) { 0 } else { fail_highs + 1 };
            } else {
                return true;
            }
        }
    }

    /// Principal-variation search of the moves from `first` on. A move that raises alpha goes to
    /// the front at once, so a halt keeps what was learnt.
    fn search_from(
        &mut self,
        first: usize,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        let mut best = -INFINITY;
        for index in first..self.moves.len() {
            let floor = alpha.max(best);
            let before = self.searcher.counter().nodes();
            let found =
                self.search_one(self.moves[index].line[0], index - first, depth, floor, beta);
            if self.searcher.counter().is_halted() {
                return None;
            }
            let root = &mut self.moves[index];
            root.nodes += self.searcher.counter().nodes() - before;
            let score = root.reconcile(found, floor, beta);
            best = best.max(score);
            if score > floor {
                root.score = score;
                if score == found {
                    root.line.truncate(1);
                    root.line.extend_from_slice(self.searcher.line());
                }
                self.moves[first..=index].rotate_right(1);
                if score >= beta {
                    break;
                }
            } else if index > first {
                root.score = -INFINITY;
            }
        }
        Some(best)
    }

    fn search_one(
        &mut self,
        mv: S::Move,
        rank: usize,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Score {
        if rank > 0 {
            let reduced = (depth - self.searcher.reduction(mv, rank, depth)).max(1);
            let mut score = self.searcher.search_move(mv, reduced, alpha, alpha + 1);
            if score > alpha && reduced < depth {
                score = self.searcher.search_move(mv, depth, alpha, alpha + 1);
            }
            if score <= alpha {
                return score;
            }
        }
        self.searcher.search_move(mv, depth, alpha, beta)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Signals;

    /// Move 0 looks best at depth 1 and loses at depth 2, where time ends before move 1 is judged.
    struct Interrupted<'a>(&'a Control, NodeCounter<'a>);

    impl<'a> RootSearch<'a> for Interrupted<'a> {
        type Move = u8;
        const WINDOW: Score = 10;

        fn counter(&mut self) -> &mut NodeCounter<'a> {
            &mut self.1
        }

        fn search_move(&mut self, mv: u8, depth: i32, _alpha: Score, _beta: Score) -> Score {
            if (mv, depth) == (1, 2) {
                self.0.finish();
                self.1.look();
            }
            if depth == 1 { 50 - Score::from(mv) } else { score::loss_in(2) }
        }

        fn line(&self) -> &[u8] {
            &[]
        }
    }

    /// Move 1 mates and move 2 is mated, as only the search to depth 2 sees. That skips move 3.
    struct Forgetful<'a>(NodeCounter<'a>, &'static [u8]);

    impl<'a> RootSearch<'a> for Forgetful<'a> {
        type Move = u8;
        const WINDOW: Score = 10;

        fn counter(&mut self) -> &mut NodeCounter<'a> {
            &mut self.0
        }

        fn search_move(&mut self, mv: u8, depth: i32, _alpha: Score, _beta: Score) -> Score {
            self.1 = if depth == 2 { &[7, 8] } else { &[9] };
            match (mv, depth) {
                (1, 2) => score::win_in(3),
                (2, 2) => score::loss_in(4),
                (3, 2) => -INFINITY,
                _ => Score::from(mv),
            }
        }

        fn line(&self) -> &[u8] {
            self.1
        }
    }

    #[test]
    fn a_proved_mate_is_not_forgotten() {
        let limits = Limits { depth: Some(5), ..Limits::default() };
        let best_of = |moves: &[u8]| {
            let control = Control::new(limits, &Signals::default(), 1);
            let searchers = &mut [Forgetful(control.counter(), &[])];
            let best = deepen(searchers, &control, moves, 1, &mut |_| {}).remove(0);
            (best.score, best.line)
        };
        assert_eq!(best_of(&[0, 1, 2]), (score::win_in(3), vec![1, 7, 8]));
        assert_eq!(best_of(&[0, 2]), (0, vec![0, 9]));
        assert_eq!(best_of(&[0, 3]), (3, vec![3, 9]));
    }

    #[test]
    fn an_iteration_cut_short_announces_no_loss() {
        let control = Control::new(Limits::default(), &Signals::default(), 1);
        let (searchers, mut scores) = (&mut [Interrupted(&control, control.counter())], Vec::new());
        deepen(searchers, &control, &[0, 1], 1, &mut |info| scores.push(info.score));
        assert_eq!(scores, [50]);
    }
}
