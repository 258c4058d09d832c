//! The prover's hash table. It grows with the proof, so a small one costs next to nothing.

use super::goal::{Breadth, Goal, NEVER, Numbers, Status};
use crate::games::xiangqi::rules::square::Move;
use crate::model::zobrist::{self, KeyMap};

/// What an entry takes, with the room that a hash map leaves free.
const ENTRY_BYTES: usize = 48;

/// What is proved of a position's distance to the win. It holds for goals of any length.
#[derive(Clone, Copy)]
struct Bounds {
    at_most: u8,
    /// The attacker's move that wins within `at_most`.
    winning_move: Option<Move>,
    /// By breadth.
    at_least: [u8; Breadth::COUNT],
    /// The binary logarithm of the nodes that it took.
    effort: u8,
}

impl Bounds {
    const UNKNOWN: Self =
        Self { at_most: NEVER, winning_move: None, at_least: [0; Breadth::COUNT], effort: 0 };
}

pub struct ProofTable {
    bounds: KeyMap<Bounds>,
    /// Of unfinished goals, with the effort. The goal's plies are part of the key, so that no
    /// position's numbers can feed on themselves round a cycle.
    numbers: KeyMap<(Numbers, u8)>,
    /// For each of the two maps.
    capacity: usize,
}

fn open_key(key: u64, goal: Goal) -> u64 {
    let salt = u64::from(goal.plies) * Breadth::COUNT as u64 + goal.breadth as u64;
    key ^ salt.wrapping_mul(zobrist::GOLDEN_GAMMA).rotate_left(32)
}

/// Drops the entries that are cheapest to find again, until a full map is half empty.
fn make_room<V>(map: &mut KeyMap<V>, capacity: usize, effort: impl Fn(&V) -> u8) {
    if map.len() < capacity {
        return;
    }
    let mut least = 0;
    while map.len() > capacity / 2 {
        least += 1;
        map.retain(|_, entry| effort(entry) > least);
    }
}

impl ProofTable {
    pub fn new(mib: usize) -> Self {
        let capacity = mib.saturating_mul(1 << 20) / (2 * ENTRY_BYTES);
        Self { bounds: KeyMap::default(), numbers: KeyMap::default(), capacity }
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, goal: Goal) -> Option<Status> {
        if let Some(bounds) = self.bounds.get(&key) {
            let at_least = bounds.at_least[goal.breadth as usize];
            if bounds.at_most <= goal.plies {
                return Some(Status::Proved(bounds.at_most));
            } else if at_least > goal.plies {
                return Some(Status::Disproved(at_least));
            }
        }
        self.numbers.get(&open_key(key, goal)).map(|&(numbers, _)| Status::Open(numbers))
    }

    pub fn winning_move(&self, key: u64, goal: Goal) -> Option<Move> {
        self.bounds.get(&key).filter(|bounds| bounds.at_most <= goal.plies)?.winning_move
    }

    /// The most plies that some breadth of search has shown a win to need.
    pub fn resistance(&self, key: u64) -> u8 {
        let at_least = self.bounds.get(&key).map(|bounds| bounds.at_least).unwrap_or_default();
        at_least.into_iter().filter(|&plies| plies != NEVER).max().unwrap_or(0)
    }

    /// `mv` is the move that decided the status, if one did.
    pub fn store(&mut self, key: u64, goal: Goal, status: Status, mv: Option<Move>, nodes: u64) {
        let effort = (nodes + 1).ilog2() as u8;
        match status {
            Status::Open(numbers) => {
                make_room(&mut self.numbers, self.capacity, |&(_, effort)| effort);
                self.numbers.insert(open_key(key, goal), (numbers, effort));
            }
            Status::Proved(plies) => {
                let bounds = self.bounds_mut(key, effort);
                if plies <= bounds.at_most {
                    bounds.at_most = plies;
                    bounds.winning_move = mv;
                }
            }
            Status::Disproved(plies) => {
                let narrower = &mut self.bounds_mut(key, effort).at_least[..=goal.breadth as usize];
                for at_least in narrower {
                    *at_least = plies.max(*at_least);
                }
            }
        }
    }

    fn bounds_mut(&mut self, key: u64, effort: u8) -> &mut Bounds {
        make_room(&mut self.bounds, self.capacity, |bounds| bounds.effort);
        let bounds = self.bounds.entry(key).or_insert(Bounds::UNKNOWN);
        bounds.effort = bounds.effort.max(effort);
        bounds
    }
}
