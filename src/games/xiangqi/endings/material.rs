//! Which ending a position belongs to, and what it costs to solve.

use std::time::Duration;

use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::Square;
use crate::model::Side;
use crate::search::Limits;

/// An ending whose own pieces can be placed in more ways than this is not solved.
const MAX_PLACEMENTS: u64 = 50_000_000;
/// How many ways a general and his guards can stand, by advisors and then by elephants.
const FORMATIONS: [[u64; 3]; 3] = [[9, 62, 183], [40, 275, 810], [70, 480, 1410]];
/// About the most that solving takes for each entry of a table.
const NANOS_PER_ENTRY: u64 = 30;
/// A table serves many searches, so one that is limited by nodes may build far beyond its means.
const ENTRIES_PER_NODE: u64 = 2_000;
/// A search takes about this many nodes, doubled for each ply of its depth.
const NODES_AT_NO_DEPTH: u64 = 100;

/// How many advisors and elephants a side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guards {
    pub advisors: usize,
    pub elephants: usize,
}

impl Guards {
    fn of(position: &Position, side: Side) -> Self {
        Self {
            advisors: position.count(side, Kind::Advisor),
            elephants: position.count(side, Kind::Elephant),
        }
    }

    /// These guards, and all that captures can leave of them.
    pub fn remnants(self) -> impl Iterator<Item = Self> {
        (0..=self.advisors).flat_map(move |advisors| {
            (0..=self.elephants).map(move |elephants| Self { advisors, elephants })
        })
    }

    pub fn formations(self) -> u64 {
        FORMATIONS[self.advisors][self.elephants]
    }
}

/// The pieces of an ending, whichever colour has the attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    pub attacker: Kind,
    pub strong: Guards,
    pub weak: Guards,
}

/// The only piece that can cross the river, if there is just one.
#[inline]
pub fn lone_attacker(position: &Position) -> Option<(Square, Piece)> {
    let mut attackers = position.attacking_pieces().into_iter();
    let square = attackers.next().filter(|_| attackers.next().is_none())?;
    Some((square, position.piece_at(square)?))
}

impl Material {
    /// `None` unless the position is in an ending that can be solved.
    #[inline]
    pub fn of(position: &Position) -> Option<Self> {
        let (_, attacker) = lone_attacker(position)?;
        let strong = Guards::of(position, attacker.side);
        let weak = Guards::of(position, !attacker.side);
        Some(Self { attacker: attacker.kind, strong, weak }).filter(|it| it.is_solvable())
    }

    pub fn is_solvable(self) -> bool {
        self.strong.formations() * self.weak.formations() * Square::COUNT as u64 <= MAX_PLACEMENTS
    }

    /// Whether this ending's table holds `other` too. The strong side can lose no guard.
    pub fn covers(self, other: Self) -> bool {
        self.attacker == other.attacker
            && self.strong == other.strong
            && self.weak.advisors >= other.weak.advisors
            && self.weak.elephants >= other.weak.elephants
    }

    /// The size of its table, at a byte an entry.
    pub fn entries(self) -> u64 {
        let weak: u64 = self.weak.remnants().map(Guards::formations).sum();
        self.strong.formations() * weak * Square::COUNT as u64
    }

    /// Whether a search's nodes and depth warrant the table. That it is built already makes no
    /// difference, so such a search gives the same answer every time.
    pub fn is_worth_solving(self, limits: &Limits) -> bool {
        let of_depth = |depth: i32| NODES_AT_NO_DEPTH << depth.clamp(0, 32);
        let mut nodes = limits.nodes.into_iter().chain(limits.depth.map(of_depth));
        nodes.all(|nodes| self.entries() <= nodes.saturating_mul(ENTRIES_PER_NODE))
    }

    pub fn time_to_solve(self) -> Duration {
        Duration::from_nanos(self.entries() * NANOS_PER_ENTRY)
    }
}
