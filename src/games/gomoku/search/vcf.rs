//! VCF: victory by continuous fours. A four leaves one reply, so a line is followed to its end.

use arrayvec::ArrayVec;

use super::lines::{Fives, Lines, Shape};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::point_set::PointSet;
use crate::model::Side;
use crate::search::NodeCounter;

/// The longest win that is looked for, in plies.
const MAX_PLIES: usize = 41;
/// One search gives up after this many fours: a crowded board has too many orders to play them in.
const MAX_NODES: u32 = 200;

/// A win that was found.
#[derive(Default)]
pub struct Vcf {
    /// The moves of both sides, from the five back to the first.
    backwards: ArrayVec<Point, MAX_PLIES>,
    /// Where else the defender, given a move first, could matter: the points that make a four at
    /// some time during the line, and in Caro the ends of the fours and the lines after other blocks.
    off_line: PointSet,
    /// Whether it hangs on which points are forbidden, which a distant stone can change.
    depends_on_fouls: bool,
}

impl Vcf {
    pub fn plies(&self) -> usize {
        self.backwards.len()
    }

    pub fn moves(&self) -> impl Iterator<Item = Point> {
        self.backwards.iter().rev().copied()
    }

    /// The only moves that could stop it, if they are known: a defender's stone matters only if it
    /// stands on the line, or makes a four with the forced replies.
    pub fn defences(&self, lines: &Lines) -> Option<PointSet> {
        let mut defences = self.off_line.clone();
        for point in self.moves() {
            defences.insert(point);
        }
        if self.depends_on_fouls { None } else { Some(defences.and(&lines.empty_points())) }
    }
}

/// A win of at most `plies` for `attacker`, were it to move. It has no five to make.
#[inline]
pub fn find(
    lines: &mut Lines,
    attacker: Side,
    plies: usize,
    counter: &mut NodeCounter,
) -> Option<Vcf> {
    if !lines.can_make_four(attacker) {
        return None;
    }
    let mut search = VcfSearch { lines, attacker, counter, nodes_left: MAX_NODES, win: None };
    search.attack(None, plies.min(MAX_PLIES));
    search.win
}

struct VcfSearch<'s, 'm> {
    lines: &'s mut Lines,
    attacker: Side,
    counter: &'s mut NodeCounter<'m>,
    nodes_left: u32,
    /// Filled in as the search unwinds from the five.
    win: Option<Vcf>,
}

impl VcfSearch<'_, '_> {
    fn attack(&mut self, last: Option<Point>, plies: usize) {
        if plies < 3 {
            return;
        }
        let mut fours = ArrayVec::new();
        self.list_fours(last, &mut fours);
        for &(_, point) in &fours {
            if self.nodes_left == 0 || self.counter.tick() {
                return;
            }
            self.nodes_left -= 1;
            if self.lines.is_forbidden(point, self.attacker) {
                continue;
            }
            self.lines.put(point, self.attacker);
            self.defend(point, plies);
            self.lines.lift(point);
            if let Some(win) = &mut self.win {
                win.backwards.push(point);
                self.lines.for_each_four(!self.attacker, |counter| win.off_line.insert(counter));
                win.depends_on_fouls |= self.lines.board().rules().rule.restricts(self.attacker)
                    && self.lines.shape(point, self.attacker).is_double_three();
                return;
            }
        }
    }

    /// The fours that could lead somewhere, the most promising first. After the first, each builds
    /// on the one before.
    fn list_fours(&self, last: Option<Point>, fours: &mut ArrayVec<(u8, Point), 32>) {
        // Against Black in Renju, any four wins if its block is forbidden.
        let any_will_do = self.lines.board().rules().rule.restricts(!self.attacker);
        let mut consider = |point| {
            let shape = self.lines.shape(point, self.attacker);
            if let Some(rank) = rank(shape, any_will_do) {
                let _ = fours.try_push((rank, point));
            }
        };
        match (self.lines.fives(!self.attacker), last) {
            (Fives::One(_) | Fives::Two(..), _) => {
                self.lines.blocks(!self.attacker).into_iter().for_each(consider)
            }
            (Fives::None, Some(last)) => {
                self.lines.for_each_four_near(last, self.attacker, &mut consider);
                // Black's own blocks may have made a point forbidden, away from the last four.
                if any_will_do {
                    self.lines.for_each_four(self.attacker, |block| {
                        if self.lines.is_forbidden(block, !self.attacker) {
                            self.lines.for_each_four_near(block, self.attacker, &mut consider);
                        }
                    });
                }
            }
            (Fives::None, None) => self.lines.for_each_four(self.attacker, consider),
        }
        fours.sort_unstable();
    }

    /// Plays the defender's reply to the four on `four`.
    fn defend(&mut self, four: Point, plies: usize) {
        let defender = !self.attacker;
        let (five, reply, depends_on_fouls) = match self.lines.fives(self.attacker) {
            Fives::None => return,
            Fives::One(five) | Fives::Two(five, _) if self.lines.board().rules().rule.is_caro() => {
                self.win = self.defend_in_caro(four, five, plies);
                return;
            }
            Fives::One(block) if !self.lines.is_forbidden(block, defender) => {
                self.lines.put(block, defender);
                self.attack(Some(four), plies - 2);
                self.lines.lift(block);
                if let Some(win) = &mut self.win {
                    win.backwards.push(block);
                }
                return;
            }
            Fives::Two(five, block) if !self.lines.is_forbidden(block, defender) => {
                (five, Some(block), false)
            }
            Fives::One(five) | Fives::Two(five, _) => {
                let mut moves = self.lines.board().legal_points(defender);
                (five, moves.find(|&point| point != five), true)
            }
        };
        self.win = reply.map(|reply| Vcf {
            backwards: [five, reply].into_iter().collect(),
            depends_on_fouls,
            ..Vcf::default()
        });
    }

    /// A four may have two blocks, and one stone may stop two fives. The longer line is kept.
    fn defend_in_caro(&mut self, four: Point, five: Point, plies: usize) -> Option<Vcf> {
        let blocks = self.lines.blocks(self.attacker);
        let mut longest = Vcf::default();
        let mut off_line = PointSet::default();
        if blocks.is_empty() {
            self.lines.put(five, !self.attacker);
            longest.backwards.extend(self.lines.fives(self.attacker).first());
            self.lines.lift(five);
            longest.backwards.push(five);
        }
        for block in blocks {
            self.lines.put(block, !self.attacker);
            self.attack(Some(four), plies - 2);
            self.lines.lift(block);
            let mut win = self.win.take()?;
            win.backwards.push(block);
            for point in win.moves() {
                off_line.insert(point);
            }
            off_line = off_line.or(&win.off_line);
            if win.plies() > longest.plies() {
                longest = win;
            }
        }
        self.lines.for_each_five_or_end(self.attacker, |point| off_line.insert(point));
        Some(Vcf { off_line, ..longest })
    }
}

/// How promising a four is, 0 being best; `None` if it leads nowhere.
#[inline]
pub fn rank(shape: Shape, any_will_do: bool) -> Option<u8> {
    if shape.is_double_four() {
        Some(0)
    } else if !shape.is_four() {
        None
    } else if shape.has_open_three() {
        Some(1)
    } else if shape.has_three() {
        Some(2)
    } else {
        if any_will_do { Some(3) } else { None }
    }
}
