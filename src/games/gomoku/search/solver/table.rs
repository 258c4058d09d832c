//! What a prover knows of the positions that it has met.

use crate::games::gomoku::rules::point::Point;
use crate::model::zobrist::KeyMap;

/// About what a solved position takes, with the map's spare room.
const SOLVED_BYTES: usize = 40;
/// The same for an open one, without its edges.
const OPEN_BYTES: usize = 128;

/// An estimate of the work that a proof still needs: a proof number, with the network's priors.
pub type Cost = f32;

/// A position's worth to the attacker, who has some number of plies to win in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProofStatus {
    Won(Win),
    Failed,
    Open(Cost),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// It takes no more than this, the five included.
    pub plies: u16,
    /// The attacker's move; `Point::NONE` where the defender is to move.
    pub point: Point,
}

impl Win {
    pub fn new(plies: usize, point: Point) -> Self {
        Self { plies: plies as u16, point }
    }

    pub fn plies(self) -> usize {
        self.plies.into()
    }
}

/// A move whose worth is still open.
#[derive(Clone, Copy)]
pub struct Edge {
    /// `Point::NONE` for a pass.
    pub point: Point,
    /// What the position after it costs is multiplied by this: more for an unlikely attack.
    pub weight: f32,
    pub cost: Cost,
}

/// A position whose worth is still open.
pub struct Node {
    pub edges: Vec<Edge>,
    /// The cost of the moves that are not listed yet. Most nodes are settled without them.
    pub unlisted: Option<Cost>,
    /// The plies that the attacker needs after the longest defence that is refuted so far.
    pub longest: usize,
    /// The nodes spent on it.
    pub work: u64,
    /// The work after which to try every order of the attacker's fours.
    pub fours_due: u64,
}

impl Default for Node {
    fn default() -> Self {
        Self { edges: Vec::new(), unlisted: None, longest: 0, work: 0, fours_due: u64::MAX }
    }
}

impl Node {
    fn bytes(&self) -> usize {
        OPEN_BYTES + self.edges.capacity() * size_of::<Edge>()
    }
}

#[derive(Clone, Copy, Default)]
struct Solved {
    win: Option<Win>,
    /// No win takes this many plies or fewer.
    too_few: u16,
    /// The logarithm of the nodes that it took.
    effort: u8,
}

pub struct ProofTable {
    solved: KeyMap<Solved>,
    /// They hold for one limit on the plies from the root.
    open: KeyMap<Node>,
    open_bytes: usize,
    most_bytes: usize,
}

impl ProofTable {
    pub fn new(most_bytes: usize) -> Self {
        Self { solved: KeyMap::default(), open: KeyMap::default(), open_bytes: 0, most_bytes }
    }

    /// What is proved of a win within `plies`.
    pub fn probe(&self, key: u64, plies: usize) -> Option<ProofStatus> {
        let solved = self.solved.get(&key)?;
        let win = solved.win.filter(|win| win.plies() <= plies);
        win.map(ProofStatus::Won)
            .or((plies <= solved.too_few.into()).then_some(ProofStatus::Failed))
    }

    pub fn win(&self, key: u64) -> Option<Win> {
        self.solved.get(&key)?.win
    }

    /// Notes the result of a search within `plies`, if it is a proof.
    pub fn record(&mut self, key: u64, plies: usize, status: ProofStatus, work: u64) {
        if matches!(status, ProofStatus::Open(_)) {
            return;
        }
        let solved = self.solved.entry(key).or_default();
        solved.effort = solved.effort.max(effort(work));
        match status {
            ProofStatus::Won(win) if solved.win.is_none_or(|known| win.plies < known.plies) => {
                solved.win = Some(win);
            }
            ProofStatus::Failed => solved.too_few = solved.too_few.max(plies as u16),
            _ => {}
        }
        self.make_room();
    }

    /// Takes a node out, to be put back if it stays open.
    pub fn take(&mut self, key: u64) -> Option<Node> {
        let node = self.open.remove(&key)?;
        self.open_bytes -= node.bytes();
        Some(node)
    }

    pub fn put(&mut self, key: u64, node: Node) {
        self.open_bytes += node.bytes();
        self.open.insert(key, node);
        self.make_room();
    }

    pub fn forget_open(&mut self) {
        self.open.clear();
        self.open_bytes = 0;
    }

    /// Keeps only the wins, which also hold under a method that allows more.
    pub fn forget_failures(&mut self) {
        for solved in self.solved.values_mut() {
            solved.too_few = 0;
        }
    }

    fn bytes(&self) -> usize {
        self.open_bytes + self.solved.len() * SOLVED_BYTES
    }

    /// Once it is full, frees half by forgetting what is cheapest to find again.
    fn make_room(&mut self) {
        if self.bytes() <= self.most_bytes {
            return;
        }
        let mut bytes_by_effort = [0; u64::BITS as usize + 1];
        for node in self.open.values() {
            bytes_by_effort[usize::from(effort(node.work))] += node.bytes();
        }
        for solved in self.solved.values() {
            bytes_by_effort[usize::from(solved.effort)] += SOLVED_BYTES;
        }
        let mut left = self.bytes();
        let mut least = 0;
        while left > self.most_bytes / 2 {
            left -= bytes_by_effort[usize::from(least)];
            least += 1;
        }
        self.open.retain(|_, node| effort(node.work) >= least);
        self.solved.retain(|_, solved| solved.effort >= least);
        self.open_bytes = self.open.values().map(Node::bytes).sum();
    }
}

fn effort(work: u64) -> u8 {
    (u64::BITS - work.leading_zeros()) as u8
}
