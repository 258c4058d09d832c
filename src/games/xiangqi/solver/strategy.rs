//! A proof as an answer to every defence, and the tree of it that is shown.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::rc::Rc;

use super::dfpn::Prover;
use super::goal::{Goal, Status};
use super::oracle::Oracle;
use crate::games::xiangqi::endings::Value;
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::Move;
use crate::model::zobrist::KeyMap;
use crate::model::{GameTree, NodeId, Side};

/// Every try against the main line is shown. Tries within those are, while the tree is smaller
/// than this.
const TREE_MOVES: usize = 600;

/// How the attacker wins from one position.
pub struct Strategy {
    /// The length of its longest line.
    pub plies: u8,
    /// The attacker's one move, or all the defender's, the longest first. There are none at the
    /// game's end, or where an ending's table takes over.
    branches: Vec<(Move, Rc<Strategy>)>,
}

impl Strategy {
    fn leaf(plies: u8) -> Rc<Self> {
        Rc::new(Self { plies, branches: Vec::new() })
    }

    /// Gathers the proof of `goal`. `None` if the counter halts before a lost part is found again.
    pub fn gather(prover: &mut Prover, goal: Goal) -> Option<Rc<Self>> {
        Gatherer { prover, gathered: KeyMap::default() }.gather(goal)
    }

    /// The branches, or those that the ending's table gives.
    fn branches(&self, position: &mut Position, oracle: &Oracle) -> Vec<(Move, Rc<Self>)> {
        if self.plies == 0 || !self.branches.is_empty() {
            return self.branches.clone();
        }
        if let Some(mv) = position.general_capture() {
            return vec![(mv, Self::leaf(0))];
        }
        let ranked = oracle.table(position).map(|table| table.ranked_moves(position));
        let branch = |(mv, value): (Move, Value)| Some((mv, Self::leaf(value.plies()? as u8 - 1)));
        ranked.into_iter().flatten().filter_map(branch).collect()
    }

    pub fn main_line(self: &Rc<Self>, root: &Position, oracle: &Oracle) -> Vec<Move> {
        let mut position = root.clone();
        let mut strategy = Rc::clone(self);
        let mut line = Vec::new();
        while let Some((mv, next)) = strategy.branches(&mut position, oracle).into_iter().next() {
            position.make(mv);
            line.push(mv);
            strategy = next;
        }
        line
    }

    /// The main line, and the defender's other tries, each with its own longest line.
    pub fn tree(
        self: &Rc<Self>,
        root: &Position,
        attacker: Side,
        oracle: &Oracle,
    ) -> GameTree<Move> {
        let mut builder =
            TreeBuilder { tree: GameTree::default(), tries: VecDeque::new(), attacker, oracle };
        builder.add_line(NodeId::ROOT, root.clone(), Rc::clone(self));
        let mut against_main_line = builder.tries.len();
        while (against_main_line > 0 || builder.tree.move_count() < TREE_MOVES)
            && let Some(Try { parent, mv, position, strategy }) = builder.tries.pop_front()
        {
            against_main_line = against_main_line.saturating_sub(1);
            let node = builder.tree.push(parent, mv);
            builder.add_line(node, position, strategy);
        }
        builder.tree
    }
}

struct Gatherer<'p, 'a> {
    prover: &'p mut Prover<'a>,
    gathered: KeyMap<Rc<Strategy>>,
}

impl Gatherer<'_, '_> {
    fn gather(&mut self, goal: Goal) -> Option<Rc<Strategy>> {
        if let Some(status) = self.prover.by_rule(goal) {
            return if status == Status::Proved(0) { Some(Strategy::leaf(0)) } else { None };
        }
        if goal.plies == 0 {
            return None;
        }
        let key = self.prover.line.key(goal);
        if let Some(known) = self.gathered.get(&key).filter(|known| known.plies <= goal.plies) {
            return Some(Rc::clone(known));
        }
        if let Some(Status::Proved(plies)) = self.prover.by_ending(goal) {
            return Some(Strategy::leaf(plies));
        }
        let position = &self.prover.line.position;
        let moves = if position.turn() != goal.attacker {
            position.legal_moves().to_vec()
        } else {
            vec![position.general_capture().or_else(|| self.prover.winning_move(goal))?]
        };
        let mut branches = Vec::with_capacity(moves.len());
        for mv in moves {
            self.prover.line.play(mv);
            let next = self.gather(goal.after_move());
            let resistance = self.prover.table.resistance(self.prover.line.key(goal.after_move()));
            self.prover.line.unmake();
            branches.push((mv, next?, resistance));
        }
        branches.sort_by_key(|(_, next, resistance)| Reverse((next.plies, *resistance)));
        let plies = branches.first()?.1.plies + 1;
        let branches = branches.into_iter().map(|(mv, next, _)| (mv, next)).collect();
        // If a line has come back here, its own way on is the shorter. So no line repeats.
        let found = Rc::new(Strategy { plies, branches });
        let kept = self.gathered.entry(key).or_insert_with(|| Rc::clone(&found));
        if plies < kept.plies {
            *kept = found;
        }
        Some(Rc::clone(kept))
    }
}

/// A defence that is not yet in the tree, with the position after it.
struct Try {
    parent: NodeId,
    mv: Move,
    position: Position,
    strategy: Rc<Strategy>,
}

struct TreeBuilder<'o, 'a> {
    tree: GameTree<Move>,
    tries: VecDeque<Try>,
    attacker: Side,
    oracle: &'o Oracle<'a>,
}

impl TreeBuilder<'_, '_> {
    fn add_line(&mut self, mut node: NodeId, mut position: Position, mut strategy: Rc<Strategy>) {
        loop {
            let mut branches = strategy.branches(&mut position, self.oracle).into_iter();
            let Some((first, next)) = branches.next() else { return };
            if position.turn() != self.attacker && self.tree.move_count() < TREE_MOVES {
                for (mv, strategy) in branches {
                    let mut position = position.clone();
                    position.make(mv);
                    // In the casual game, to leave the general to be taken is no try.
                    if position.general_capture().is_none() {
                        self.tries.push_back(Try { parent: node, mv, position, strategy });
                    }
                }
            }
            node = self.tree.push(node, first);
            position.make(first);
            strategy = next;
        }
    }
}
