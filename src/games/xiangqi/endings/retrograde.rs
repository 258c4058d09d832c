//! Retrograde analysis, with Red as the strong side. A *setting* is a formation for each side;
//! all the attacker's points in one setting are worked on at once, as a bitboard.

use super::formation::{Formation, Formations};
use crate::games::xiangqi::rules::attacks::{self, Occupancy};
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::{Kind, Piece, RED};
use crate::games::xiangqi::rules::placement;
use crate::games::xiangqi::rules::square::Square;

/// For each of the attacker's points, with the weak side to move: 0 if it is not lost, or else one
/// more than the moves that the strong side needs.
pub type Distances = [u8; Square::COUNT];

/// The distances of every setting, by the strong formation and then the weak one. `None` if
/// `should_stop` said so first, or the system refused the memory.
pub fn solve(
    attacker: Kind,
    strong: &Formations,
    weak: &Formations,
    should_stop: &mut dyn FnMut() -> bool,
) -> Option<Box<[Distances]>> {
    let settings = strong.all.len() * weak.all.len();
    let mut analysis = Retrograde {
        attacker,
        strong: &strong.all,
        weak: &weak.all,
        unwon: Vec::with_capacity(settings),
        unlost: Vec::with_capacity(settings),
        has_news: vec![true; settings],
        distances: bytemuck::try_zeroed_slice_box(settings).ok()?,
    };
    analysis.run(should_stop)?;
    Some(analysis.distances)
}

struct Retrograde<'a> {
    attacker: Kind,
    strong: &'a [Formation],
    weak: &'a [Formation],
    /// With the strong side to move: the legal points that are not yet known to win.
    unwon: Vec<Bitboard>,
    /// With the weak side to move: the legal points that may yet prove lost.
    unlost: Vec<Bitboard>,
    /// Whether `unwon` has shrunk in the last round.
    has_news: Vec<bool>,
    distances: Box<[Distances]>,
}

/// The points on which the attacker keeps the generals apart, if nothing else does.
fn screening_points(strong: &Formation, weak: &Formation) -> Option<Bitboard> {
    let share_file = strong.general.file() == weak.general.file();
    let between = attacks::between(strong.general, weak.general);
    if share_file && !between.meets(strong.points | weak.points) { Some(between) } else { None }
}

impl Retrograde<'_> {
    fn run(&mut self, should_stop: &mut dyn FnMut() -> bool) -> Option<()> {
        let piece = Piece { side: RED, kind: self.attacker };
        let reachable = Bitboard::ALL.into_iter().filter(|&at| placement::can_reach(piece, at));
        let reachable = reachable.fold(Bitboard::EMPTY, |all, at| all | Bitboard::of(at));
        for strong in self.strong {
            if should_stop() {
                return None;
            }
            self.add_legal_points(strong, reachable);
        }
        let mut losses = Vec::new();
        for distance in 1..=u8::MAX {
            for strong in 0..self.strong.len() {
                if should_stop() {
                    return None;
                }
                self.find_losses(strong, &mut losses);
            }
            if losses.is_empty() {
                return Some(());
            }
            for batch in losses.chunks(self.weak.len()) {
                if should_stop() {
                    return None;
                }
                for &(setting, points) in batch {
                    self.retract(setting, points, distance);
                }
            }
            losses.clear();
        }
        None
    }

    fn add_legal_points(&mut self, strong: &Formation, reachable: Bitboard) {
        for weak in self.weak {
            let free = reachable & !(strong.points | weak.points);
            let legal = screening_points(strong, weak).map_or(free, |screens| free & screens);
            let checking = self.captors(&strong.occupancy.union(&weak.occupancy), weak.general);
            self.unwon.push(legal & !checking);
            // To take the attacker is to draw.
            let mut safe = legal;
            for step in &weak.steps {
                if screening_points(strong, &self.weak[step.formation]).is_none() {
                    safe &= !step.target;
                }
            }
            self.unlost.push(safe);
        }
    }

    /// The points from which the attacker could capture on `square`.
    #[inline(always)]
    fn captors(&self, occupancy: &Occupancy, square: Square) -> Bitboard {
        match self.attacker {
            Kind::Cannon => occupancy.cannon_attacks(square),
            _ => self.origins(occupancy, square),
        }
    }

    /// The points from which the attacker could move to `square`, occupied ones among them.
    #[inline(always)]
    fn origins(&self, occupancy: &Occupancy, square: Square) -> Bitboard {
        match self.attacker {
            Kind::Soldier => attacks::soldiers_to(square, RED),
            Kind::Horse => occupancy.horses_to(square),
            _ => occupancy.chariot_attacks(square),
        }
    }

    /// Adds the positions with this strong formation in which the weak side's last escape has gone.
    fn find_losses(&mut self, strong: usize, losses: &mut Vec<(usize, Bitboard)>) {
        let row = strong * self.weak.len()..(strong + 1) * self.weak.len();
        let mut is_affected = vec![false; self.weak.len()];
        for (weak, has_news) in self.weak.iter().zip(&mut self.has_news[row.clone()]) {
            if std::mem::take(has_news) {
                for step in &weak.steps {
                    is_affected[step.formation] = true;
                }
            }
        }
        let unwon = &self.unwon[row.clone()];
        for ((setting, weak), is_affected) in row.zip(self.weak).zip(is_affected) {
            if !is_affected {
                continue;
            }
            let mut lost = self.unlost[setting];
            for step in &weak.steps {
                lost &= !unwon[step.formation] | step.eye;
            }
            if !lost.is_empty() {
                self.unlost[setting] ^= lost;
                losses.push((setting, lost));
            }
        }
    }

    /// Records lost positions, and takes back each move of the strong side that leads to them.
    fn retract(&mut self, setting: usize, lost: Bitboard, distance: u8) {
        let width = self.weak.len();
        let weak_number = setting % width;
        let strong = &self.strong[setting / width];
        let weak = &self.weak[weak_number];
        let occupancy = strong.occupancy.union(&weak.occupancy);
        let mut origins = Bitboard::EMPTY;
        for square in lost {
            self.distances[setting][square.index()] = distance;
            origins |= self.origins(&occupancy, square);
        }
        self.win(setting, origins);
        for &(square, larger) in &weak.before_capture {
            if lost.has(square) {
                self.win(setting - weak_number + larger, self.captors(&occupancy, square));
            }
        }
        for step in &strong.steps {
            self.win(step.formation * width + weak_number, lost & !step.eye);
        }
    }

    #[inline(always)]
    fn win(&mut self, setting: usize, points: Bitboard) {
        self.has_news[setting] |= self.unwon[setting].meets(points);
        self.unwon[setting] &= !points;
    }
}
