//! What a player sees beyond where the pieces stand: mobility, pins, threats, the state of the
//! palace and the balance of forces. No motif changes when the board is mirrored.

use crate::game::Side;
use crate::games::xiangqi::rules::attack_map::AttackMap;
use crate::games::xiangqi::rules::attacks;
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::Kind;
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::Square;

/// A family of inputs, of which an occurrence picks one. Each belongs to one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    /// The side is to move.
    Turn,
    /// How many safe moves one piece has.
    ChariotMobility,
    CannonMobility,
    HorseMobility,
    /// The same for a horse across the river.
    AdvancedHorseMobility,
    /// A piece in line with the other general, and what stands between them.
    CannonLine,
    ChariotLine,
    GeneralLine,
    /// How many points of the other palace are attacked, and how many of those lack a guard.
    Pressure,
    /// How many steps the other general has, and whether he has left his back rank.
    Flights,
    /// Which of chariot, cannon and horse can check safely, and whose turn it is.
    Checks,
    /// An attacked piece: its kind, how well it is held, and whose turn it is.
    Threat,
    /// How many major pieces are unprotected.
    Loose,
    /// The force across the river, against the advisors and elephants that face it.
    Invasion,
    /// The numbers of chariots, cannons and horses.
    Material,
    /// The last one or two pieces that can attack, against the advisors and elephants.
    EndgameMaterial,
}

const BLOCKERS: usize = 4;
const GUARDS: usize = 9;
const MAX_INVASION: usize = 8;
const CANNON_LINES: usize = BLOCKERS * BLOCKERS + 4;
const CHARIOT_LINES: usize = BLOCKERS + 2;
const ATTACKERS: [Kind; 4] = [Kind::Soldier, Kind::Horse, Kind::Cannon, Kind::Chariot];

impl Motif {
    /// In the order of the variants.
    const SIZES: [usize; 16] = [
        1,
        18,
        18,
        9,
        9,
        2 * CANNON_LINES,
        2 * CHARIOT_LINES,
        BLOCKERS + 1,
        10 * 4,
        2 * 5,
        2 * 8,
        2 * 3 * 6,
        7,
        (MAX_INVASION + 1) * GUARDS,
        27,
        25 * GUARDS,
    ];
    const STARTS: [usize; Self::SIZES.len() + 1] = {
        let mut starts = [0; Self::SIZES.len() + 1];
        let mut index = 0;
        while index < Self::SIZES.len() {
            starts[index + 1] = starts[index] + Self::SIZES[index];
            index += 1;
        }
        starts
    };
    /// The inputs of all families, for one side.
    pub const INPUTS: usize = Self::STARTS[Self::SIZES.len()];

    pub const fn size(self) -> usize {
        Self::SIZES[self as usize]
    }

    #[inline(always)]
    pub const fn input(self, case: usize) -> usize {
        debug_assert!(case < self.size());
        Self::STARTS[self as usize] + case
    }
}

/// Where a side's horses, cannons and chariots slide or leap, in the order of their piece lists.
type Ranges = [[Bitboard; 2]; 3];

/// Tells `note` each motif's owner and input.
#[inline(always)]
pub fn each_motif(position: &Position, mut note: impl FnMut(Side, usize)) {
    let (mut red_ranges, mut black_ranges) = Default::default();
    let red = control(position, Side::First, &mut red_ranges);
    let black = control(position, Side::Second, &mut black_ranges);
    note(position.turn(), Motif::Turn.input(0));
    let note = &mut note;
    SideMotifs { position, side: Side::First, own: &red, other: &black, note }.all(&red_ranges);
    SideMotifs { position, side: Side::Second, own: &black, other: &red, note }.all(&black_ranges);
}

#[inline(always)]
fn control(position: &Position, side: Side, ranges: &mut Ranges) -> AttackMap {
    AttackMap::of(
        position,
        side,
        #[inline(always)]
        |kind, slot, range| ranges[kind.index() - Kind::Horse.index()][slot % 2] = range,
    )
}

/// The motifs of one side.
struct SideMotifs<'a, N> {
    position: &'a Position,
    side: Side,
    own: &'a AttackMap,
    other: &'a AttackMap,
    note: &'a mut N,
}

impl<N: FnMut(Side, usize)> SideMotifs<'_, N> {
    #[inline(always)]
    fn all(mut self, ranges: &Ranges) {
        let general_sight =
            self.position.occupancy().general_sight(self.position.general(self.side));
        self.mobility(ranges);
        self.lines(general_sight);
        self.palace(general_sight);
        self.threats();
        self.forces();
    }

    #[inline(always)]
    fn add(&mut self, motif: Motif, case: usize) {
        (self.note)(self.side, motif.input(case));
    }

    #[inline(always)]
    fn pieces(&self, kind: Kind) -> Bitboard {
        self.position.pieces(self.side, kind)
    }

    #[inline(always)]
    fn has_turn(&self) -> usize {
        usize::from(self.position.turn() == self.side)
    }

    /// The major pieces' safe moves, and the checks among them.
    #[inline(always)]
    fn mobility(&mut self, [horses, cannons, chariots]: &Ranges) {
        let (occupancy, empty) = (self.position.occupancy(), !self.position.occupied());
        let open = !(self.position.side(self.side) | self.other.by_lesser);
        let (position, side, mut reach) = (self.position, self.side, [Bitboard::EMPTY; 3]);
        for &range in chariots.iter().take(position.count(side, Kind::Chariot)) {
            let moves = range & open & !self.other.by_minor;
            reach[0] |= moves & !self.other.all;
            self.add(Motif::ChariotMobility, moves.len());
        }
        for &range in cannons.iter().take(position.count(side, Kind::Cannon)) {
            let moves = range & empty & open & (!self.other.all | self.own.all);
            reach[1] |= moves;
            self.add(Motif::CannonMobility, moves.len());
        }
        for (&range, from) in horses.iter().zip(position.squares(side, Kind::Horse)) {
            let moves = range & open & (!self.other.all | self.own.twice);
            reach[2] |= moves;
            let is_raider = from.is_across_river(self.side);
            self.add(
                if is_raider { Motif::AdvancedHorseMobility } else { Motif::HorseMobility },
                moves.len(),
            );
        }
        let general = self.position.general(!self.side);
        let checks = usize::from(reach[0].meets(occupancy.chariot_attacks(general)))
            | usize::from(reach[1].meets(occupancy.cannon_attacks(general))) << 1
            | usize::from(reach[2].meets(occupancy.horses_to(general))) << 2;
        if checks != 0 {
            self.add(Motif::Checks, 2 * checks + self.has_turn());
        }
    }

    /// Sorts the first of `blockers` into one of `BLOCKERS` classes.
    #[inline(always)]
    fn blocker(&self, blockers: Option<Square>) -> usize {
        match blockers.and_then(|square| self.position.piece_at(square)) {
            Some(piece) if piece.side != self.side => match piece.kind {
                Kind::Advisor | Kind::Elephant => 1,
                Kind::Horse | Kind::Cannon => 2,
                _ => 3,
            },
            _ => 0,
        }
    }

    #[inline(always)]
    fn lines(&mut self, general_sight: Bitboard) {
        let (general, occupied) = (self.position.general(!self.side), self.position.occupied());
        let lines = attacks::cross(general);
        for from in self.pieces(Kind::Cannon) & lines {
            let path = attacks::between(from, general);
            let blockers = path & occupied;
            let case = match blockers.len() {
                0 | 1 => usize::from(path.len() >= 2),
                2 => {
                    let mut blockers = blockers.into_iter();
                    let (a, b) = (self.blocker(blockers.next()), self.blocker(blockers.next()));
                    4 + a.min(b) * BLOCKERS + a.max(b)
                }
                count => 2 + usize::from(count > 3),
            };
            self.add(Motif::CannonLine, 2 * case + usize::from(from.file() == general.file()));
        }
        for from in self.pieces(Kind::Chariot) & lines {
            let blockers = attacks::between(from, general) & occupied;
            let case = match blockers.len() {
                0 | 1 => 2 + self.blocker(blockers.first()),
                count => usize::from(count > 2),
            };
            self.add(Motif::ChariotLine, 2 * case + usize::from(from.file() == general.file()));
        }
        let own = self.position.general(self.side);
        if lines.has(own) {
            let blockers = attacks::between(own, general) & occupied;
            if blockers.len() == 1 {
                self.add(Motif::GeneralLine, self.blocker(blockers.first()));
            }
        } else if general_sight.meets(attacks::palace(!self.side)) {
            self.add(Motif::GeneralLine, BLOCKERS);
        }
    }

    #[inline(always)]
    fn palace(&mut self, general_sight: Bitboard) {
        let (palace, general) = (attacks::palace(!self.side), self.position.general(!self.side));
        let pressed = palace & self.own.all;
        let unguarded = pressed & !self.other.by_lesser & !self.other.twice;
        self.add(Motif::Pressure, 4 * pressed.len() + unguarded.len().min(3));
        let barred = self.position.side(!self.side) | self.own.all | general_sight;
        let flights = attacks::straight_neighbours(general) & palace & !barred;
        let is_raised = general.seen_by(!self.side).rank() > 0;
        self.add(Motif::Flights, 2 * flights.len() + usize::from(is_raised));
    }

    #[inline(always)]
    fn threats(&mut self) {
        let position = self.position;
        let outranked = position.majors() & self.own.by_lesser
            | position.kind(Kind::Chariot) & self.own.by_minor;
        for square in position.side(!self.side) & self.own.all & !position.kind(Kind::General) {
            let kind = position.piece_at(square).map_or(0, |piece| piece.kind.index());
            let hold =
                if outranked.has(square) { 2 } else { usize::from(self.other.all.has(square)) };
            self.add(Motif::Threat, (kind * 3 + hold) * 2 + self.has_turn());
        }
        self.add(
            Motif::Loose,
            (position.side(self.side) & position.majors() & !self.own.all).len(),
        );
    }

    #[inline(always)]
    fn forces(&mut self) {
        let (position, side) = (self.position, self.side);
        let guards =
            3 * position.count(!side, Kind::Advisor) + position.count(!side, Kind::Elephant);
        let army = position.attacking_pieces() & position.side(side);
        let across = army & attacks::half(!side);
        let strikers = across & (position.kind(Kind::Chariot) | position.kind(Kind::Horse));
        let invasion = (across.len() + strikers.len()).min(MAX_INVASION);
        self.add(Motif::Invasion, invasion * GUARDS + guards);
        let count = |kind| position.count(side, kind);
        let majors = 9 * count(Kind::Chariot) + 3 * count(Kind::Cannon) + count(Kind::Horse);
        self.add(Motif::Material, majors);
        if army.len() <= 2 {
            let mut force = 0;
            for (digit, kind) in (1..).zip(ATTACKERS) {
                force = (0..count(kind)).fold(force, |force, _| 5 * force + digit);
            }
            self.add(Motif::EndgameMaterial, force * GUARDS + guards);
        }
    }
}
