//! The ways of proving something. Each works for a while, and can then be taken up again.

use super::closure::{Closure, Finding};
use super::dfpn::Prover;
use super::goal::{Breadth, Goal, Status};
use crate::search::score;

/// Less than this is not worth setting up the guide's search.
const LEAST_GUIDE_NODES: u64 = 6_000;
/// The proof of the guide's mate may take this many times the guide's own nodes.
const GUIDED_PROOF_FACTOR: u64 = 4;

pub enum Task {
    /// A search for a win, at ever greater lengths.
    Win(Goal),
    NoWin(Box<Closure>),
    /// The guide's search, and the proof of any mate that it sees for either side.
    Guided,
}

pub enum Outcome {
    Win(Goal),
    /// A win of the goal's kind takes at least this many plies, which is more than is wanted.
    TooLong(Goal, u8),
    /// There is no win of this breadth, by mate or by ruling, at any length.
    NoWin(Goal),
    GivenUp,
    Paused,
}

impl Task {
    /// Works for about `nodes`, on wins of `max_plies` at most.
    pub fn work(&mut self, prover: &mut Prover, max_plies: u8, nodes: u64) -> Outcome {
        let deadline = prover.counter.nodes().saturating_add(nodes);
        match self {
            Self::Win(goal) => seek_win(prover, goal, max_plies, deadline),
            Self::NoWin(closure) => match closure.run(prover, deadline) {
                Finding::NoWin => Outcome::NoWin(closure.goal),
                Finding::GivenUp => Outcome::GivenUp,
                Finding::Paused => Outcome::Paused,
            },
            Self::Guided => match follow_guide(prover, max_plies, nodes) {
                Some(goal) => Outcome::Win(goal),
                None => Outcome::Paused,
            },
        }
    }
}

fn seek_win(prover: &mut Prover, goal: &mut Goal, max_plies: u8, deadline: u64) -> Outcome {
    loop {
        let at_least = match prover.prove(*goal, deadline) {
            Status::Proved(_) => return Outcome::Win(*goal),
            Status::Open(_) => return Outcome::Paused,
            Status::Disproved(plies) if plies > max_plies => return Outcome::TooLong(*goal, plies),
            Status::Disproved(plies) => plies,
        };
        // A narrow search costs little more for being longer; a broad one costs far more.
        let longer = match goal.breadth {
            Breadth::Checks => goal.plies.saturating_mul(2).saturating_add(5),
            _ => goal.plies.saturating_add(goal.plies / 4),
        };
        goal.plies = longer.max(at_least).min(max_plies);
    }
}

fn follow_guide(prover: &mut Prover, max_plies: u8, nodes: u64) -> Option<Goal> {
    let guide = prover.guide.as_mut().filter(|_| nodes >= LEAST_GUIDE_NODES)?;
    let score = guide.think(nodes, &mut prover.counter)?;
    let plies = u8::try_from(score::MATE - score.abs()).ok().filter(|&plies| plies <= max_plies)?;
    let turn = prover.line.position.turn();
    let attacker = if score > score::DRAW { turn } else { !turn };
    let goal = Goal { attacker, plies, breadth: Breadth::AllMoves, seeks_rulings: false };
    let deadline = prover.counter.nodes().saturating_add(nodes.saturating_mul(GUIDED_PROOF_FACTOR));
    prover.follows_guide = true;
    let status = prover.prove(goal, deadline);
    prover.follows_guide = false;
    if matches!(status, Status::Proved(_)) { Some(goal) } else { None }
}
