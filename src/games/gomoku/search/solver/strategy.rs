//! Turns a proof into lines of play.
//!
//! A proof knows only how long each win takes at most. Here the defences are played out, those
//! that may last longest first, until it is certain which does.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use super::prover::Prover;
use super::table::{ProofStatus, Win};
use crate::games::gomoku::rules::game::Move;
use crate::games::gomoku::rules::point::Point;
use crate::model::{GameTree, NodeId};

/// No variation is added to a tree of this many moves, except to its main line.
const MAX_MOVES: usize = 200;
/// The defences that are shown in one position, at most. Against a quiet move, every point is one.
const MAX_TRIES: usize = 10;

/// A move of a won game.
#[derive(Clone, Copy)]
pub struct BoundedMove {
    /// `Point::NONE` for a pass.
    pub point: Point,
    /// The win takes no more plies than this after the move.
    pub bound: usize,
}

impl BoundedMove {
    pub fn mv(self) -> Move {
        if self.point == Point::NONE { Move::Pass } else { Move::Stone(self.point) }
    }
}

/// The defender's moves, the longest-lasting first.
struct Replies {
    /// Those that a player would try.
    tries: Vec<BoundedMove>,
    /// The bound after any other move.
    others: Option<usize>,
}

/// How the attacker wins. Each method takes a `bound` within which the position is proved won.
pub struct Strategy<'a> {
    pub prover: Prover<'a>,
    /// By key and bound: the next move of the longest game, and the plies of that game.
    known: HashMap<(u64, usize), (BoundedMove, usize)>,
}

impl<'a> Strategy<'a> {
    /// The prover's counter must have no limit: parts of the proof may have to be found again.
    pub fn new(prover: Prover<'a>) -> Self {
        Self { prover, known: HashMap::new() }
    }

    /// The longest defence, with the defender's other tries as variations, the nearest first.
    pub fn tree(&mut self, bound: usize) -> GameTree<Move> {
        let mut tree = GameTree::default();
        let mut forks = VecDeque::new();
        self.add_line(&mut tree, NodeId::ROOT, bound, &mut forks);
        let main_forks = forks.len();
        for count in 0.. {
            let Some((fork, bound)) = forks.pop_front() else { break };
            if count >= main_forks && tree.move_count() >= MAX_MOVES {
                break;
            }
            let path = tree.path(NodeId::ROOT, fork);
            for mv in path.iter().filter_map(|&id| tree.mv(id)) {
                self.prover.guided.play(mv.point().unwrap_or(Point::NONE));
            }
            let (longest, _) = self.next(bound);
            let tries = self.replies(bound).tries.into_iter().take(MAX_TRIES);
            for step in tries.filter(|step| step.point != longest.point) {
                let id = tree.push(fork, step.mv());
                self.prover.guided.play(step.point);
                self.add_line(&mut tree, id, step.bound, &mut forks);
                self.prover.guided.undo();
            }
            for _ in path {
                self.prover.guided.undo();
            }
        }
        tree
    }

    /// Adds the longest game from `id` on, and notes where in it the defender is to move.
    fn add_line(
        &mut self,
        tree: &mut GameTree<Move>,
        mut id: NodeId,
        mut bound: usize,
        forks: &mut VecDeque<(NodeId, usize)>,
    ) {
        let (_, plies) = self.next(bound);
        for _ in 0..plies {
            if !self.prover.is_attacking() {
                forks.push_back((id, bound));
            }
            let (step, _) = self.next(bound);
            id = tree.push(id, step.mv());
            bound = step.bound;
            self.prover.guided.play(step.point);
        }
        for _ in 0..plies {
            self.prover.guided.undo();
        }
    }

    /// The next move of the longest game, and the plies of that game.
    pub fn next(&mut self, bound: usize) -> (BoundedMove, usize) {
        let key = (self.prover.guided.position.key(), bound);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let next = if self.prover.is_attacking() {
            let win = self.quickest_win(bound);
            let step = BoundedMove { point: win.point, bound: win.plies() - 1 };
            (step, if step.bound == 0 { 1 } else { self.plies_with(step) })
        } else {
            self.longest_defence(bound)
        };
        self.known.insert(key, next);
        next
    }

    fn plies_with(&mut self, step: BoundedMove) -> usize {
        self.prover.guided.play(step.point);
        let (_, plies) = self.next(step.bound);
        self.prover.guided.undo();
        plies + 1
    }

    fn quickest_win(&mut self, bound: usize) -> Win {
        let prover = &mut self.prover;
        let position = &mut prover.guided.position;
        if let Some(five) = position.lines().fives(prover.attacker).first() {
            return Win::new(1, five);
        }
        let mut plies =
            prover.table.win(position.key()).map_or(bound, |win| win.plies().min(bound));
        while let Some(win) = position.vcf(plies, &mut prover.counter) {
            // The whole line is noted, since a search from half way along might miss it.
            for (played, point) in win.moves().enumerate() {
                if played % 2 == 0 {
                    let status = ProofStatus::Won(Win::new(win.plies() - played, point));
                    prover.table.record(position.key(), plies, status, u64::MAX);
                }
                position.play(point);
            }
            for _ in win.moves() {
                position.undo();
            }
            plies = win.plies() - 2;
        }
        self.proof(bound)
    }

    fn proof(&mut self, bound: usize) -> Win {
        match self.prover.prove(bound, u64::MAX) {
            ProofStatus::Won(win) => win,
            other => unreachable!("a position that was proved won is {other:?}"),
        }
    }

    fn longest_defence(&mut self, bound: usize) -> (BoundedMove, usize) {
        let Replies { tries, others } = self.replies(bound);
        let mut longest = (BoundedMove { point: Point::NONE, bound }, 0);
        self.play_out(&tries, &mut longest);
        if let Some(bound) = others.filter(|&bound| bound >= longest.1) {
            let is_other = |point: &Point| tries.iter().all(|step| step.point != *point);
            let others = self.every_move().into_iter().filter(is_other);
            self.play_out(
                &others.map(|point| BoundedMove { point, bound }).collect::<Vec<_>>(),
                &mut longest,
            );
        }
        longest
    }

    /// Plays out the steps that could last longer than `longest`.
    fn play_out(&mut self, steps: &[BoundedMove], longest: &mut (BoundedMove, usize)) {
        for &step in steps {
            if step.bound >= longest.1 {
                let plies = self.plies_with(step);
                if plies > longest.1 {
                    *longest = (step, plies);
                }
            }
        }
    }

    fn replies(&mut self, bound: usize) -> Replies {
        let key = self.prover.guided.position.key();
        let bound = self.prover.table.win(key).map_or(bound, |win| win.plies().min(bound));
        let (points, others): (Vec<(Point, Option<usize>)>, _) = match self.prover.blocks() {
            Some(blocks) => (blocks.into_iter().map(|block| (block, None)).collect(), Some(1)),
            None => match self.prover.threat(bound) {
                Some(threat) => {
                    let defences = threat.defences.iter();
                    (defences.map(|it| (it.point, it.refutation)).collect(), Some(threat.plies))
                }
                None => (self.every_move().into_iter().map(|point| (point, None)).collect(), None),
            },
        };
        let step = |(point, refutation): (Point, Option<usize>)| {
            self.prover.guided.play(point);
            let proved = self.prover.table.win(self.prover.guided.position.key());
            self.prover.guided.undo();
            let bounds = refutation.into_iter().chain(proved.map(Win::plies));
            BoundedMove { point, bound: bounds.fold(bound - 1, usize::min) }
        };
        let mut tries: Vec<BoundedMove> = points.into_iter().map(step).collect();
        tries.sort_by_key(|step| Reverse(step.bound));
        Replies { tries, others }
    }

    /// The defender's legal moves: on the point of a five first, then near the last stone.
    fn every_move(&self) -> Vec<Point> {
        let position = &self.prover.guided.position;
        let lines = position.lines();
        let [last, _] = position.recent_moves();
        let focus = lines.fives(self.prover.attacker).first().unwrap_or(last);
        let focus = if focus == Point::NONE { lines.board().rules().centre() } else { focus };
        let mut points = lines.empty_points().to_vec();
        points.retain(|&point| !position.is_forbidden(point));
        points.sort_by_key(|point| point.distance(focus));
        if self.prover.may_pass() {
            points.push(Point::NONE);
        }
        points
    }
}
