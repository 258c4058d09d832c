//! Every order of continuous fours. The playing search tries only those that build on each other,
//! which finds most wins quickly but cannot show that there is none.

use super::table::{ProofStatus, ProofTable, Win};
use crate::games::gomoku::rules::point::{Point, stone_key};
use crate::games::gomoku::rules::point_set::PointSet;
use crate::games::gomoku::search::five::Position;
use crate::games::gomoku::search::lines::{Fives, Lines};
use crate::games::gomoku::search::vcf;
use crate::model::Side;
use crate::model::zobrist::KeySet;
use crate::search::NodeCounter;

/// The positions that are remembered as failures, at most.
const MAX_FAILURES: usize = 3 << 20;

pub enum Finding {
    /// Each step of it is in the table.
    Win(Win),
    /// With the only points where one more stone could give the attacker a win.
    NoWin(PointSet),
    /// The nodes ran out.
    Unfinished,
}

/// Looks for a VCF of at most `plies` for the side to move, which has no five to make.
pub fn exhaust(
    position: &mut Position,
    plies: usize,
    nodes: u64,
    table: &mut ProofTable,
    counter: &mut NodeCounter,
) -> Finding {
    let key = position.key();
    let attacker = position.turn();
    let lines = position.lines_mut();
    let mut search = Search {
        helpers: lines.threes_and_fours(attacker),
        depends_on_fouls: false,
        failures: KeySet::default(),
        fours: Vec::new(),
        last_node: counter.nodes().saturating_add(nodes),
        is_cut_short: false,
        lines,
        attacker,
        table,
        counter,
    };
    match search.attack(key, plies) {
        Some(win) => Finding::Win(win),
        None if search.is_cut_short => Finding::Unfinished,
        None if search.depends_on_fouls => Finding::NoWin(search.lines.empty_points()),
        None => Finding::NoWin(search.helpers.and(&search.lines.empty_points())),
    }
}

struct Search<'s, 'm> {
    lines: &'s mut Lines,
    attacker: Side,
    table: &'s mut ProofTable,
    counter: &'s mut NodeCounter<'m>,
    last_node: u64,
    is_cut_short: bool,
    failures: KeySet,
    /// The fours of each position on the current line, with their ranks.
    fours: Vec<(u8, Point)>,
    /// One more stone changes a line only if it adds a four to it, or spoils a four of the defender.
    helpers: PointSet,
    /// Whether a line failed that another stone, however far off, could save by changing a foul.
    depends_on_fouls: bool,
}

impl Search<'_, '_> {
    fn attack(&mut self, key: u64, plies: usize) -> Option<Win> {
        if plies < 3 || self.failures.contains(&key) {
            return None;
        }
        let first = self.fours.len();
        self.list_fours();
        let win = (first..self.fours.len()).find_map(|index| {
            let (_, four) = self.fours[index];
            Some(Win::new(self.try_four(four, key, plies)?, four))
        });
        self.fours.truncate(first);
        if let Some(win) = win {
            self.table.record(key, plies, ProofStatus::Won(win), self.failures.len() as u64);
        } else {
            if self.failures.len() >= MAX_FAILURES {
                self.failures.clear();
            }
            self.failures.insert(key);
        }
        win
    }

    fn list_fours(&mut self) {
        let first = self.fours.len();
        let defender = !self.attacker;
        let mut consider = |point| {
            if let Some(rank) = vcf::rank(self.lines.shape(point, self.attacker), true)
                && !self.fours[first..].contains(&(rank, point))
            {
                self.fours.push((rank, point));
            }
        };
        if self.lines.fives(defender) == Fives::None {
            self.lines.for_each_four(self.attacker, consider);
        } else {
            self.lines.blocks(defender).into_iter().for_each(&mut consider);
            self.lines.for_each_five_or_end(defender, |point| self.helpers.insert(point));
        }
        self.fours[first..].sort_unstable();
    }

    /// The plies of a win that starts with `four`.
    fn try_four(&mut self, four: Point, key: u64, plies: usize) -> Option<usize> {
        if self.is_cut_short || self.counter.tick() || self.counter.nodes() > self.last_node {
            self.is_cut_short = true;
            return None;
        }
        if self.lines.is_forbidden(four, self.attacker) {
            self.depends_on_fouls = true;
            return None;
        }
        self.lines.put(four, self.attacker);
        self.lines.add_threes_and_fours_in_line(four, self.attacker, &mut self.helpers);
        let rest = self.try_blocks(key ^ stone_key(four, self.attacker), plies - 2);
        self.lines.lift(four);
        Some(rest? + 2)
    }

    /// The plies of the win after the best block, if each loses within `plies`.
    fn try_blocks(&mut self, key: u64, plies: usize) -> Option<usize> {
        let defender = !self.attacker;
        let is_restricted = self.lines.board().rules().rule.restricts(defender);
        let mut blocks = self.lines.blocks(self.attacker);
        blocks.retain(|&mut block| !self.lines.is_forbidden(block, defender));
        if blocks.is_empty() {
            self.depends_on_fouls |= is_restricted;
            return if self.lines.can_move(defender) { Some(1) } else { None };
        }
        blocks.into_iter().try_fold(0, |longest, block| {
            self.depends_on_fouls |=
                is_restricted && self.lines.shape(block, defender).is_double_three();
            self.lines.put(block, defender);
            let win = self.attack(key ^ stone_key(block, defender), plies);
            self.lines.lift(block);
            Some(win?.plies().max(longest))
        })
    }
}
