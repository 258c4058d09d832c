//! Proof-number search, depth first: it always works where a proof looks cheapest.
//!
//! An attack costs as much as its cheapest move, and a defence as much as all its moves together.
//! The defender's dearest move goes first, since it is the likeliest to hold, and so no disproof
//! numbers are kept. Guesses set the costs of new nodes, and never settle one.

use arrayvec::ArrayVec;

use super::table::{Cost, Edge, Node, ProofStatus, ProofTable, Win};
use super::tuning;
use crate::games::gomoku::Gomoku;
use crate::games::gomoku::rules::point::{Grid, Point};
use crate::games::gomoku::search::guided::Guided;
use crate::games::gomoku::search::lines::Fives;
use crate::model::{Side, zobrist};
use crate::search::{Method, NodeCounter};

/// More plies than a game can last, passes included.
pub const UNBOUNDED: usize = 2_000;

/// Tries to prove a win for one side, whichever is to move.
pub struct Prover<'a> {
    pub guided: Guided,
    pub attacker: Side,
    pub method: Method,
    pub counter: NodeCounter<'a>,
    pub table: ProofTable,
    /// By the defender's last move: the attack that last won after it.
    pub countermoves: Box<Grid<Point>>,
    /// By the attacker's last move: the attack that last won after it.
    pub follow_ups: Box<Grid<Point>>,
    pause_at: u64,
}

impl<'a> Prover<'a> {
    pub fn new(
        game: &Gomoku,
        attacker: Side,
        method: Method,
        counter: NodeCounter<'a>,
        bytes: usize,
    ) -> Self {
        Self {
            guided: Guided::new(game),
            attacker,
            method,
            counter,
            table: ProofTable::new(bytes),
            countermoves: Box::new(Grid::filled(Point::NONE)),
            follow_ups: Box::new(Grid::filled(Point::NONE)),
            pause_at: 0,
        }
    }

    /// Works on a win within `plies` for about `nodes` more. A later call goes on from there.
    pub fn prove(&mut self, plies: usize, nodes: u64) -> ProofStatus {
        self.pause_at = self.counter.nodes().saturating_add(nodes);
        self.search(plies, Cost::INFINITY)
    }

    /// The move that it would work on next.
    pub fn next_try(&mut self, plies: usize) -> Option<Point> {
        let key = open_key(self.guided.position.key(), plies);
        let Some(node) = self.table.take(key) else { return self.blocks()?.first().copied() };
        let edge = self.choose(&node, Cost::INFINITY).and_then(|choice| choice.edge);
        let point = edge.map(|index| node.edges[index].point);
        self.table.put(key, node);
        point.filter(|&point| point != Point::NONE)
    }

    pub fn is_attacking(&self) -> bool {
        self.guided.position.turn() == self.attacker
    }

    /// The nodes left before the pause.
    pub fn nodes_left(&self) -> u64 {
        self.pause_at.saturating_sub(self.counter.nodes())
    }

    /// The legal blocks of a five, or `None` if the side to move faces none.
    pub fn blocks(&self) -> Option<ArrayVec<Point, 2>> {
        let position = &self.guided.position;
        let other = !position.turn();
        if position.lines().fives(other) == Fives::None {
            return None;
        }
        let blocks = position.lines().blocks(other).into_iter();
        Some(blocks.filter(|&block| !position.is_forbidden(block)).collect())
    }

    /// Searches until the position is settled, or its cost passes `limit`.
    fn search(&mut self, plies: usize, limit: Cost) -> ProofStatus {
        let started = self.counter.nodes();
        self.counter.tick();
        if let Some(status) = self.at_a_glance(plies) {
            return status;
        }
        let key = self.guided.position.key();
        if let Some(status) = self.table.probe(key, plies) {
            return status;
        }
        let mut earlier_work = 0;
        let status = match self.forced_moves().as_deref() {
            Some([]) if self.is_attacking() || !self.can_move() => ProofStatus::Failed,
            Some([]) => return ProofStatus::Won(Win::new(2, Point::NONE)),
            Some(&[only]) => match self.search_child(only, plies, limit) {
                ProofStatus::Won(win) => self.won_by(only, win.plies()),
                other => other,
            },
            forced => {
                let open_key = open_key(key, plies);
                let stored = self.table.take(open_key);
                let is_new = stored.is_none();
                let node = match stored {
                    Some(node) => Ok(node),
                    None => self.expand(plies, forced),
                };
                match node {
                    Ok(mut node) => {
                        earlier_work = node.work;
                        node.work += self.counter.nodes() - started;
                        let status = self.work_on(&mut node, plies, limit, is_new);
                        if matches!(status, ProofStatus::Open(_)) {
                            self.table.put(open_key, node);
                        }
                        status
                    }
                    Err(settled) => settled,
                }
            }
        };
        self.table.record(key, plies, status, earlier_work + self.counter.nodes() - started);
        status
    }

    /// Deals with a five to make, a full board, and too few plies for anything else.
    fn at_a_glance(&self, plies: usize) -> Option<ProofStatus> {
        let position = &self.guided.position;
        let fewest = if self.is_attacking() { 3 } else { 2 };
        match position.lines().fives(position.turn()).first() {
            Some(five) if self.is_attacking() && plies > 0 => {
                Some(ProofStatus::Won(Win::new(1, five)))
            }
            Some(_) => Some(ProofStatus::Failed),
            None if plies < fewest || position.lines().board().is_full() => {
                Some(ProofStatus::Failed)
            }
            None => None,
        }
    }

    /// The blocks that the method allows.
    fn forced_moves(&self) -> Option<ArrayVec<Point, 2>> {
        let mut blocks = self.blocks()?;
        if self.method == Method::Vcf && self.is_attacking() {
            let lines = self.guided.position.lines();
            blocks.retain(|&mut block| lines.shape(block, self.attacker).is_four());
        }
        Some(blocks)
    }

    pub fn can_move(&self) -> bool {
        self.guided.position.lines().can_move(self.guided.position.turn())
    }

    fn search_child(&mut self, point: Point, plies: usize, limit: Cost) -> ProofStatus {
        self.guided.play(point);
        let status = self.search(plies - 1, limit);
        self.guided.undo();
        status
    }

    /// The win that goes on for `plies` after `point`.
    fn won_by(&self, point: Point, plies: usize) -> ProofStatus {
        ProofStatus::Won(Win::new(plies + 1, if self.is_attacking() { point } else { Point::NONE }))
    }

    /// A node that was chosen again takes a step whatever it costs, so that the search moves on.
    fn work_on(&mut self, node: &mut Node, plies: usize, limit: Cost, is_new: bool) -> ProofStatus {
        let mut may_leave = is_new;
        loop {
            let Some(choice) = self.choose(node, limit) else {
                let is_won = !self.is_attacking();
                return if is_won {
                    self.won_by(Point::NONE, node.longest)
                } else {
                    ProofStatus::Failed
                };
            };
            let cost = choice
                .node_cost
                .max(node.work as Cost * tuning::COST_PER_NODE)
                .min(tuning::MAX_COST);
            if self.counter.is_halted() || may_leave && (cost > limit || self.nodes_left() == 0) {
                return ProofStatus::Open(cost);
            }
            may_leave = true;
            let started = self.counter.nodes();
            let by_fours = self.retry_fours(node, plies).map(ProofStatus::Won);
            let settled = by_fours.or_else(|| match choice.edge {
                Some(index) => self.follow(node, index, plies, choice.limit),
                None => self.list_more(node, plies),
            });
            node.work += self.counter.nodes() - started;
            if let Some(status) = settled {
                return status;
            }
        }
    }

    /// `None` if the node has no move left.
    fn choose(&self, node: &Node, limit: Cost) -> Option<Choice> {
        let listed = node.edges.iter().enumerate().map(|(index, edge)| (Some(index), edge.cost));
        let mut options = node.unlisted.map(|cost| (None, cost)).into_iter().chain(listed);
        let (mut edge, mut cost) = options.next()?;
        if self.is_attacking() {
            let mut second = Cost::INFINITY;
            for (other, other_cost) in options {
                second = second.min(cost.max(other_cost));
                if other_cost < cost {
                    (edge, cost) = (other, other_cost);
                }
            }
            let limit = (limit - tuning::MOVE_COST).min(second * tuning::PATIENCE);
            Some(Choice { edge, limit, node_cost: cost + tuning::MOVE_COST })
        } else {
            let mut sum = cost;
            for (other, other_cost) in options {
                sum += other_cost;
                if other_cost > cost {
                    (edge, cost) = (other, other_cost);
                }
            }
            Some(Choice { edge, limit: limit - (sum - cost), node_cost: sum })
        }
    }

    /// Searches one edge, and gives the node's status if that settles it.
    fn follow(
        &mut self,
        node: &mut Node,
        index: usize,
        plies: usize,
        limit: Cost,
    ) -> Option<ProofStatus> {
        let Edge { point, weight, .. } = node.edges[index];
        match self.search_child(point, plies, limit / weight) {
            ProofStatus::Open(cost) => node.edges[index].cost = cost * weight,
            ProofStatus::Won(win) if self.is_attacking() => {
                let [last, earlier] = self.guided.position.recent_moves();
                self.countermoves[last] = point;
                self.follow_ups[earlier] = point;
                return Some(self.won_by(point, win.plies()));
            }
            ProofStatus::Won(win) => {
                node.longest = node.longest.max(win.plies());
                node.edges.swap_remove(index);
            }
            ProofStatus::Failed if self.is_attacking() => drop(node.edges.swap_remove(index)),
            ProofStatus::Failed => return Some(ProofStatus::Failed),
        }
        None
    }
}

/// After a pass, the same stones come up with fewer plies left.
fn open_key(key: u64, plies: usize) -> u64 {
    key ^ zobrist::key((1 << 32) + plies as u64)
}

/// What to work on next in a node.
struct Choice {
    /// `None` for the moves that are not listed yet.
    edge: Option<usize>,
    /// The cost at which other work becomes more urgent.
    limit: Cost,
    node_cost: Cost,
}
