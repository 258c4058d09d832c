//! Proves mates. The main search prunes by the evaluation, and so may pass over a quiet key for
//! many iterations; this one asks only whether every defence fails.
//!
//! The solver's df-pn proves a mate in fewer nodes, but cannot take this place: most positions have
//! no mate, and it rates every defence where one would do. It took 13 times the nodes for
//! `go depth 9` from the start.

use std::collections::VecDeque;

use super::worker::{NO_EVAL, Worker};
use crate::games::xiangqi::rules::check::CheckInfo;
use crate::games::xiangqi::rules::movegen::Moves;
use crate::games::xiangqi::rules::position::{Position, Rule};
use crate::games::xiangqi::rules::square::Move;
use crate::search::{Bound, Entry, Limits, Score};

/// Mates this short are cheap enough to seek among all moves from the start.
const SHORT_MATE: i32 = 3;
/// Before each iteration the mate search gets this many nodes, and twice those of the main search.
const BASE_NODES: u64 = 60_000;
const LONGEST_MATE: i32 = 40;
/// One quiet move leaves a side without a move only if it had no more free pieces than this.
const MAX_MOBILE_PIECES: usize = 6;

/// A mate to look for.
#[derive(Clone, Copy, Debug)]
struct Goal {
    moves: i32,
    /// How many moves before the last may neither give check nor answer one.
    quiet_moves: i32,
}

impl Goal {
    fn new(moves: i32, quiet_moves: i32) -> Self {
        Self { moves, quiet_moves: quiet_moves.min(moves - 1) }
    }

    /// Keeps the goal's entries in the hash table apart from all others.
    fn salt(self) -> u64 {
        (self.moves as u64 * 256 + self.quiet_moves as u64)
            .wrapping_mul(crate::model::zobrist::GOLDEN_GAMMA)
    }
}

#[derive(Default)]
pub struct MateSearch {
    root_moves: Vec<Move>,
    /// The cheapest first.
    goals: VecDeque<Goal>,
    /// Whether a goal waits for the iteration that is as deep as its mate.
    is_paced: bool,
    spent: u64,
    /// The node count at which the present turn ends.
    deadline: u64,
    pub proof: Option<(Score, Vec<Move>)>,
}

impl MateSearch {
    /// It has work only for someone who asks for a mate or a depth, and so expects to be told.
    pub fn new(limits: &Limits, root: &Position, root_moves: &[Move]) -> Self {
        let most = match limits.mate {
            // The general can be taken at once.
            _ if !root.checkers(!root.turn()).is_empty() => 0,
            // Taking the general is one move more than mating him.
            Some(moves) => moves.min(LONGEST_MATE) - i32::from(root.rule() == Rule::Capture),
            None if limits.depth.is_some() && limits.level.is_none() => SHORT_MATE,
            None => return Self::default(),
        };
        let short = (1..=most.min(SHORT_MATE)).map(|moves| Goal::new(moves, moves));
        let long = (0..most).flat_map(|quiet| {
            (quiet.max(SHORT_MATE) + 1..=most).map(move |moves| Goal::new(moves, quiet))
        });
        let goals = short.chain(long).collect();
        let is_paced = limits.mate.is_none();
        Self { root_moves: root_moves.to_vec(), goals, is_paced, ..Self::default() }
    }
}

/// The mate search's turn ran out, or the search was halted.
struct OutOfNodes;

impl MateSearch {
    /// Works on the goals for a while. The hash table keeps what an unfinished one has shown.
    pub fn run(&mut self, worker: &mut Worker, depth: i32) {
        let start = worker.counter.nodes();
        self.deadline = start + BASE_NODES + 2 * (start - self.spent);
        while let Some(&goal) = self.goals.front()
            && (!self.is_paced || 2 * goal.moves - 1 <= depth)
            && let Ok(key) = self.find_mating_move(worker, goal)
        {
            self.goals.pop_front();
            if let Some(key) = key {
                self.deadline = u64::MAX;
                self.proof = self.principal_variation(worker, key, goal).ok();
                self.goals.clear();
            }
        }
        self.spent += worker.counter.nodes() - start;
    }

    fn visit(&mut self, worker: &mut Worker) -> Result<CheckInfo, OutOfNodes> {
        let is_out = worker.counter.tick() || worker.counter.nodes() > self.deadline;
        if is_out { Err(OutOfNodes) } else { Ok(worker.position.check_info()) }
    }

    /// A move with which the side to move reaches `goal`.
    fn find_mating_move(
        &mut self,
        worker: &mut Worker,
        goal: Goal,
    ) -> Result<Option<Move>, OutOfNodes> {
        let check_info = self.visit(worker)?;
        let key = worker.position.key() ^ goal.salt();
        if worker.ply > 0 {
            if worker.terminal_score(&check_info).is_some() {
                return Ok(None);
            }
            if let Some(entry) = worker.table.probe(key) {
                let known = Move::from_code(entry.mv);
                return Ok(known.filter(|&mv| worker.position.is_safe_move(&check_info, mv)));
            }
        }
        let (moves, checks) = worker.forcing_first(&check_info);
        // A quiet last move wins by leaving no move, which takes a side with next to none.
        let may_stalemate = goal.moves == 1 && worker.has_few_moves();
        let mut found = None;
        for (rank, mv) in moves.into_iter().enumerate() {
            let is_free = rank < checks || check_info.in_check || may_stalemate;
            let quiet_moves = goal.quiet_moves - i32::from(!is_free);
            if quiet_moves < 0 {
                break;
            }
            let is_allowed = worker.ply > 0 || self.root_moves.contains(&mv);
            if is_allowed
                && worker
                    .after(mv, |it| self.loses_to(it, Goal::new(goal.moves - 1, quiet_moves)))?
            {
                found = Some(mv);
                break;
            }
        }
        if worker.ply > 0 {
            let mv = found.map_or(0, Move::code);
            let depth = goal.moves + goal.quiet_moves;
            worker.table.store(
                key,
                Entry { mv, score: 0, eval: NO_EVAL, depth, bound: Bound::Exact, was_pv: false },
            );
        }
        Ok(found)
    }

    /// Whether the side to move has no move, or only moves after which `goal` is reached.
    fn loses_to(&mut self, worker: &mut Worker, goal: Goal) -> Result<bool, OutOfNodes> {
        let check_info = self.visit(worker)?;
        if !worker.position.has_safe_move(&check_info) {
            return Ok(true);
        }
        if goal.moves == 0 || worker.terminal_score(&check_info).is_some() {
            return Ok(false);
        }
        let mut moves = worker.forcing_first(&check_info).0;
        let killer = worker.frame().killer;
        if let Some(index) = moves.iter().position(|&mv| Some(mv) == killer) {
            moves[..=index].rotate_right(1);
        }
        for mv in moves {
            if worker.after(mv, |it| self.find_mating_move(it, goal))?.is_none() {
                worker.frame().killer = Some(mv);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The root's score and the line of a proven mate, with the most stubborn defence.
    fn principal_variation(
        &mut self,
        worker: &mut Worker,
        key: Move,
        goal: Goal,
    ) -> Result<(Score, Vec<Move>), OutOfNodes> {
        worker.after(key, |it| {
            let mut longest: Option<(Move, Move, Goal)> = None;
            for defence in it.forcing_first(&it.position.check_info()).0 {
                let (answer, goal) = it.after(defence, |it| self.quickest(it, goal))?;
                if longest.is_none_or(|(_, _, longest)| goal.moves > longest.moves) {
                    longest = Some((defence, answer, goal));
                }
            }
            let Some((defence, answer, goal)) = longest else {
                return Ok((-it.mated_score(), vec![key]));
            };
            let (score, rest) =
                it.after(defence, |it| self.principal_variation(it, answer, goal))?;
            Ok((score, [vec![key, defence], rest].concat()))
        })
    }

    /// The key of the shortest mate that is shorter than `goal`, which the last move pursued.
    fn quickest(&mut self, worker: &mut Worker, goal: Goal) -> Result<(Move, Goal), OutOfNodes> {
        for moves in 1..goal.moves {
            for goal in (0..=goal.quiet_moves.min(moves - 1)).map(|quiet| Goal::new(moves, quiet)) {
                if let Some(key) = self.find_mating_move(worker, goal)? {
                    return Ok((key, goal));
                }
            }
        }
        Err(OutOfNodes)
    }
}

impl Worker<'_> {
    /// Checks first, then captures, then the rest.
    fn forcing_first(&self, check_info: &CheckInfo) -> (Moves, usize) {
        let position = &self.position;
        let mut moves = Moves::new();
        let mut rest = Moves::new();
        position.each_safe_move(check_info, |mv| {
            if position.gives_check(mv) { moves.push(mv) } else { rest.push(mv) }
        });
        let checks = moves.len();
        let is_capture = |mv: &Move| position.piece_at(mv.to()).is_some();
        moves.extend(rest.iter().copied().filter(is_capture));
        moves.extend(rest.iter().copied().filter(|mv| !is_capture(mv)));
        (moves, checks)
    }

    /// Whether the side that is not to move has few pieces that can move, pins aside.
    fn has_few_moves(&self) -> bool {
        let position = &self.position;
        let is_free = |&square: &_| {
            position
                .piece_at(square)
                .is_some_and(|piece| !position.targets(piece, square).is_empty())
        };
        position.side(!position.turn()).into_iter().filter(is_free).nth(MAX_MOBILE_PIECES).is_none()
    }
}
