//! Wins by continuous threats, for `go mate`. The attacker may only make moves that threaten a
//! win by fours, which sees far deeper than the full search. What is proved goes into the hash
//! table, where the full search finds it.

use super::lines::Fives;
use super::order::MoveList;
use super::point_set::PointSet;
use super::{MAX_PLY, Search};
use crate::games::gomoku::network::LOGIT;
use crate::games::gomoku::point::Point;
use crate::search::score::{self, MATE};
use crate::search::{Bound, Entry};

/// Effort is spent by each threat: this much, and one more for each halving of its chance.
const EFFORT_PER_THREAT: i32 = 1;
const EFFORT_STEP: usize = 3;
const MOST_EFFORT: i32 = 90;
/// Failures say nothing to the full search, so they are filed under other keys.
const FAILURE_SALT: u64 = 0x6a09_e667_f3bc_c908;

/// Where a search for threats ends.
struct Horizon {
    /// The last ply on which the five may be made.
    ply: usize,
    nodes: u64,
}

impl Search<'_> {
    /// Spends up to `nodes` on finding a win in `moves`, and makes its move the root's likeliest.
    pub fn seek_mate(&mut self, moves: usize, nodes: u64) {
        let horizon = Horizon { ply: (2 * moves).saturating_sub(1).min(MAX_PLY), nodes };
        let mut efforts = (0..MOST_EFFORT).step_by(EFFORT_STEP);
        if let Some((point, _)) = efforts.find_map(|effort| self.attack(effort, &horizon)) {
            self.surprises[point] = i32::from(i16::MIN);
        }
    }

    /// A winning move, and the ply of the five at the latest.
    fn attack(&mut self, effort: i32, horizon: &Horizon) -> Option<(Point, usize)> {
        let (ply, turn) = (self.position.ply(), self.position.turn());
        if self.meter.tick() || self.meter.nodes() > horizon.nodes || ply >= horizon.ply {
            return None;
        }
        let lines = self.position.lines();
        let found = match (lines.fives(turn), lines.fives(!turn)) {
            (Fives::One(five) | Fives::Two(five, _), _) => return Some((five, ply + 1)),
            (_, Fives::Two(..)) => return None,
            (_, Fives::One(block)) => return self.try_threat(block, effort, horizon),
            _ => match self.position.win_by_fours(horizon.ply - ply, &mut self.meter) {
                Some(win) => return Some((win.moves().next()?, ply + win.plies())),
                None => self.attack_freely(effort, horizon)?,
            },
        };
        let eval = self.position.evaluate();
        self.store(found.0, score::win_in(found.1), eval, 0, Bound::Lower);
        Some(found)
    }

    fn attack_freely(&mut self, effort: i32, horizon: &Horizon) -> Option<(Point, usize)> {
        if let Some(entry) = self.probe()
            && entry.bound != Bound::Upper
            && entry.score >= score::win_in(horizon.ply)
        {
            return Some((Point::from_code(entry.mv), (MATE - entry.score) as usize));
        }
        let key = self.position.key() ^ FAILURE_SALT ^ (horizon.ply - self.position.ply()) as u64;
        if effort <= 0 || self.table.probe(key).is_some_and(|failure| failure.depth >= effort) {
            return None;
        }
        let (mut list, points) = (MoveList::default(), self.attacking_points());
        list.fill(&mut self.position, &points, &self.history);
        while let Some((point, surprise)) = list.next() {
            let left = effort - EFFORT_PER_THREAT - surprise / LOGIT;
            if left < 0 {
                break;
            }
            if let Some(found) = self.try_threat(point, left, horizon) {
                return Some(found);
            }
        }
        if !self.meter.is_halted() && self.meter.nodes() <= horizon.nodes {
            let failure = Entry { mv: 0, score: 0, eval: 0, depth: effort, bound: Bound::Upper };
            self.table.store(key, failure);
        }
        None
    }

    /// The candidates that put three or four stones in a window.
    fn attacking_points(&mut self) -> PointSet {
        let mut points = PointSet::default();
        self.position.candidates(&mut self.meter).for_each(|point| {
            let shape = self.position.lines().shape(point, self.position.turn());
            if shape.is_four() || shape.has_three() {
                points.insert(point);
            }
        });
        points
    }

    fn try_threat(
        &mut self,
        point: Point,
        effort: i32,
        horizon: &Horizon,
    ) -> Option<(Point, usize)> {
        if self.position.is_forbidden(point) {
            return None;
        }
        self.position.play(point);
        let end = self.defend(effort, horizon);
        self.position.undo();
        Some((point, end.filter(|&end| end <= horizon.ply)?))
    }

    /// The ply of the five at the latest, if every move loses. The defender has no five to make.
    fn defend(&mut self, effort: i32, horizon: &Horizon) -> Option<usize> {
        let (ply, turn) = (self.position.ply(), self.position.turn());
        if !self.position.lines().can_move(turn) {
            return None;
        }
        let threat = match self.position.lines().fives(!turn) {
            Fives::One(block) if !self.position.is_forbidden(block) => {
                return self.try_defence(block, effort, horizon);
            }
            Fives::One(_) | Fives::Two(..) => return Some(ply + 2),
            Fives::None => {
                self.position.threat(horizon.ply.saturating_sub(ply), &mut self.meter)?
            }
        };
        let (mut list, mut end) = (MoveList::default(), ply + threat.plies);
        list.fill(&mut self.position, &threat.defences, &self.history);
        while let Some((point, _)) = list.next() {
            if !self.position.is_forbidden(point) {
                end = end.max(self.try_defence(point, effort, horizon)?);
            }
        }
        let eval = self.position.evaluate();
        self.store(Point::NONE, score::loss_in(end), eval, 0, Bound::Upper);
        Some(end)
    }

    fn try_defence(&mut self, point: Point, effort: i32, horizon: &Horizon) -> Option<usize> {
        self.position.play(point);
        let found = self.attack(effort, horizon);
        self.position.undo();
        found.map(|(_, end)| end)
    }
}
