//! The moves of a node. The likely ones are listed at once, and the rest when their turn comes.
//! A move is left out only if it is known to fail, or the method bars it.

use super::fours::{self, Finding};
use super::prover::{Prover, UNBOUNDED};
use super::table::{Cost, Edge, Node, ProofStatus, Win};
use super::threat::{self, Threat};
use super::tuning;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::point_set::PointSet;
use crate::search::Method;

/// The plies of the quickest win but a five: a four that has no block.
const QUICKEST: usize = 3;

impl Prover<'_> {
    /// A new node, or its status if that is plain. `forced` are its moves if it faces a five.
    #[inline(never)]
    pub fn expand(&mut self, plies: usize, forced: Option<&[Point]>) -> Result<Node, ProofStatus> {
        if let Some(blocks) = forced {
            let edge = |&point| Edge { point, weight: 1.0, cost: tuning::BLOCK_COST };
            return Ok(Node { edges: blocks.iter().map(edge).collect(), ..Node::default() });
        }
        if self.is_attacking() { self.expand_attack(plies) } else { self.expand_defence(plies) }
    }

    /// Lists the moves that were put off, or raises their cost if that takes too long for now.
    /// Gives the node's status if that settles it.
    #[inline(never)]
    pub fn list_more(&mut self, node: &mut Node, plies: usize) -> Option<ProofStatus> {
        let cost = node.unlisted.take()?;
        let Some(reach) = self.plies_of_fours(plies) else {
            self.list_rest(node, &self.guided.position.lines().empty_points(), cost);
            return None;
        };
        match self.exhaust(reach, node.work.min(self.nodes_left().max(node.work / 2))) {
            Finding::Unfinished => node.unlisted = Some((2.0 * cost).min(tuning::MAX_COST)),
            Finding::Win(win) if self.is_attacking() && win.plies() <= plies => {
                return Some(ProofStatus::Won(win));
            }
            Finding::Win(_) => {
                self.list_rest(node, &self.guided.position.lines().empty_points(), cost)
            }
            Finding::NoWin(_) if !self.is_attacking() || self.needs_fours(plies) => {
                return Some(ProofStatus::Failed);
            }
            Finding::NoWin(helpers) => self.list_rest(node, &helpers, cost),
        }
        None
    }

    /// Gives an attack that has been long at work a share of that for every order of its fours.
    pub fn retry_fours(&mut self, node: &mut Node, plies: usize) -> Option<Win> {
        if node.work < node.fours_due {
            return None;
        }
        let mut nodes = node.work / tuning::NODES_PER_FOUR;
        if self.guided.position.ply() == 0 {
            nodes = nodes.max(tuning::ROOT_NODES_FOR_FOURS);
        }
        node.fours_due = u64::MAX;
        match self.exhaust(plies, nodes) {
            Finding::Win(win) => return Some(win),
            Finding::Unfinished => node.fours_due = 4 * node.work.max(nodes),
            Finding::NoWin(_) => {}
        }
        None
    }

    /// Tries every order of the attacker's fours, after a pass if the defender is to move.
    fn exhaust(&mut self, plies: usize, nodes: u64) -> Finding {
        let must_pass = !self.is_attacking();
        let position = &mut self.guided.position;
        let nodes = nodes.max(tuning::FEWEST_NODES_FOR_FOURS);
        if must_pass {
            position.pass();
        }
        let finding = fours::exhaust(position, plies, nodes, &mut self.table, &mut self.counter);
        if must_pass {
            position.undo_pass();
        }
        finding
    }

    /// Whether the attacker is to move, and only a four will do.
    fn needs_fours(&self, plies: usize) -> bool {
        self.is_attacking() && (self.method == Method::Vcf || plies < QUICKEST + 2)
    }

    /// How long the continuous fours may be that the attacker must play or threaten; `None` if it
    /// is free to make a quiet move.
    fn plies_of_fours(&self, plies: usize) -> Option<usize> {
        if self.needs_fours(plies) {
            Some(plies)
        } else if plies <= QUICKEST + 2 {
            Some(QUICKEST)
        } else {
            if self.method == Method::Vct { Some(UNBOUNDED) } else { None }
        }
    }

    fn expand_attack(&mut self, plies: usize) -> Result<Node, ProofStatus> {
        if let Some(win) = self.guided.position.vcf(plies, &mut self.counter) {
            let first = win.moves().next().unwrap_or(Point::NONE);
            return Err(ProofStatus::Won(Win::new(win.plies(), first)));
        }
        if self.needs_fours(plies) {
            return Ok(Node { unlisted: Some(0.0), ..Node::default() });
        }
        if self.guided.position.lines().can_be_shut_out(
            self.attacker,
            self.attacker,
            plies.div_ceil(2),
        ) {
            return Err(ProofStatus::Failed);
        }
        let difficulty = self.difficulty(plies);
        let points = self.guided.position.lines().threes_and_fours(self.attacker);
        let edges = self.attacks(&points, difficulty);
        let fours_due =
            if self.guided.position.ply() == 0 { 0 } else { tuning::NODES_BEFORE_FOURS };
        Ok(Node {
            edges,
            fours_due,
            unlisted: Some(difficulty * tuning::UNLISTED_ATTACKS),
            ..Node::default()
        })
    }

    fn expand_defence(&mut self, plies: usize) -> Result<Node, ProofStatus> {
        if !self.can_move() || self.guided.position.vcf(UNBOUNDED, &mut self.counter).is_some() {
            return Err(ProofStatus::Failed);
        }
        if let Some(threat) = self.threat(plies) {
            let mut longest = threat.plies;
            let mut open = PointSet::default();
            let mut is_open = false;
            for defence in threat.defences {
                match defence.refutation {
                    Some(plies) => longest = longest.max(plies),
                    None => {
                        open.insert(defence.point);
                        is_open = true;
                    }
                }
            }
            let mut edges = Vec::new();
            if is_open {
                let difficulty = self.difficulty(plies);
                edges = self.defences(&open, difficulty);
            }
            return Ok(Node { edges, longest, ..Node::default() });
        }
        let lines = self.guided.position.lines();
        let must_threaten = self.plies_of_fours(plies).is_some();
        let cost = if must_threaten {
            if !lines.can_make_four(self.attacker) {
                return Err(ProofStatus::Failed);
            }
            if plies <= QUICKEST + 2 { 0.0 } else { tuning::HIDDEN_THREAT_COST }
        } else {
            if lines.can_be_shut_out(self.attacker, !self.attacker, plies / 2) {
                return Err(ProofStatus::Failed);
            }
            self.difficulty(plies) * tuning::UNLISTED_DEFENCES
        };
        Ok(Node { unlisted: Some(cost), ..Node::default() })
    }

    /// The defender is to move, and faces no five.
    pub fn threat(&mut self, plies: usize) -> Option<Threat> {
        threat::find(self.guided.position.lines_mut(), self.attacker, plies - 1, &mut self.counter)
    }

    /// Whether the side to move may pass.
    pub fn may_pass(&self) -> bool {
        self.guided.position.lines().board().check_pass().is_ok()
    }

    /// Adds those of `points` that were put off. The attacker never gains by a pass: the defender
    /// would pass too, for a draw.
    fn list_rest(&mut self, node: &mut Node, points: &PointSet, cost: Cost) {
        if self.is_attacking() {
            let listed = self.guided.position.lines().threes_and_fours(self.attacker);
            node.edges.extend(self.attacks(&points.without(&listed), cost));
        } else {
            let difficulty = self.difficulty(UNBOUNDED);
            node.edges = self.defences(points, difficulty);
            if self.may_pass() {
                node.edges.push(Edge {
                    point: Point::NONE,
                    weight: 1.0,
                    cost: difficulty * tuning::DEFENCE_SHARE,
                });
            }
        }
    }

    fn attacks(&mut self, points: &PointSet, difficulty: Cost) -> Vec<Edge> {
        let [last, earlier] = self.guided.position.recent_moves();
        let chances = self.guided.chances(points);
        let edge = |&(point, chance): &(Point, f32)| {
            let chance = chance
                + tuning::COUNTERMOVE_CHANCE * f32::from(point == self.countermoves[last])
                + tuning::FOLLOW_UP_CHANCE * f32::from(point == self.follow_ups[earlier]);
            // A small chance counts for much until the move is tried, and for less ever after.
            let mut weight = chance.max(tuning::LEAST_CHANCE).sqrt().sqrt().recip();
            let mut cost = difficulty * weight.powi(3);
            let shape = self.guided.position.lines().shape(point, self.attacker);
            if shape.is_four() {
                cost *= tuning::FOUR_SHARE;
            } else if !shape.has_open_three() {
                weight *= tuning::SLOW_ATTACK_WEIGHT;
            }
            Edge { point, weight, cost }
        };
        chances.iter().map(edge).collect()
    }

    fn defences(&mut self, points: &PointSet, difficulty: Cost) -> Vec<Edge> {
        let edge = |&(point, chance): &(Point, f32)| Edge {
            point,
            weight: 1.0,
            cost: difficulty * (chance + tuning::DEFENCE_SHARE),
        };
        let mut chances = self.guided.chances(points);
        // With few windows left, the surest way to a draw is to block the weightiest.
        let lines = self.guided.position.lines();
        if let Some(weights) = lines.window_weights(self.attacker, tuning::FEW_WINDOWS) {
            let most =
                chances.iter().map(|&(point, _)| weights[point]).fold(f32::MIN_POSITIVE, f32::max);
            for (point, chance) in &mut chances {
                *chance =
                    (weights[*point] / most).powi(4) + *chance * tuning::CHANCE_AMONG_FEW_WINDOWS;
            }
        }
        chances.iter().map(edge).collect()
    }

    /// What a proof is likely to cost, by the evaluation.
    fn difficulty(&mut self, plies: usize) -> Cost {
        let score = self.guided.evaluate();
        let score = if self.is_attacking() { score } else { -score };
        let shortfall = tuning::EASY_SCORE + tuning::HASTE / plies as f32 - score as f32;
        let doublings = (shortfall / tuning::SCORE_PER_DOUBLING).min(tuning::MAX_DOUBLINGS);
        let mut delay = 1.0;
        let lines = self.guided.position.lines();
        lines.for_each_four(!self.attacker, |_| delay += tuning::COUNTER_FOUR_SHARE);
        (1.0 + doublings.exp2()) * delay
    }
}
