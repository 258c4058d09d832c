//! Finds the motifs of a position.

use super::inputs::motif_row;
use super::lines::{Axis, Lines, Occupant};
use super::motifs::{
    Blocker, Blockers, Cover, Direction, Guards, Motif, Mover, Post, Screens, Slider,
};
use crate::games::xiangqi::rules::attack_map::AttackMap;
use crate::games::xiangqi::rules::attacks;
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::{Kind, Piece, RED};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{FILES, Square};
use crate::model::Side;

/// Where a side's major pieces slide or leap, in the order of their piece lists.
#[derive(Default)]
struct Ranges {
    horses: [Bitboard; 2],
    cannons: [Bitboard; 2],
    chariots: [Bitboard; 2],
}

/// More than a side can have: 16 rays, 15 standings, 6 mobilities, 5 lines and 8 others.
const MAX_MOTIFS: usize = 64;

/// The rows of one side's motifs.
pub struct MotifRows {
    rows: [u16; MAX_MOTIFS],
    count: usize,
}

impl MotifRows {
    #[inline(always)]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.count % MAX_MOTIFS]
    }

    /// It takes no branch.
    #[inline(always)]
    fn add_if(&mut self, holds: bool, motif: Motif) {
        self.rows[self.count % MAX_MOTIFS] = motif_row(motif) as u16;
        self.count += usize::from(holds);
    }
}

/// Red's, and Black's.
#[inline(always)]
pub fn motif_rows(position: &Position, lines: &Lines) -> [MotifRows; 2] {
    let mut red_ranges = Ranges::default();
    let mut black_ranges = Ranges::default();
    let red = attack_map(position, Side::First, &mut red_ranges);
    let black = attack_map(position, Side::Second, &mut black_ranges);
    let mut found = [const { MotifRows { rows: [0; MAX_MOTIFS], count: 0 } }; 2];
    let [reds, blacks] = &mut found;
    SideMotifs { position, side: Side::First, own: &red, other: &black, found: reds }
        .all(&red_ranges, lines);
    SideMotifs { position, side: Side::Second, own: &black, other: &red, found: blacks }
        .all(&black_ranges, lines);
    found
}

#[inline(always)]
fn attack_map(position: &Position, side: Side, ranges: &mut Ranges) -> AttackMap {
    AttackMap::of(
        position,
        side,
        #[inline(always)]
        |kind, slot, range| {
            let pair = match kind {
                Kind::Horse => &mut ranges.horses,
                Kind::Cannon => &mut ranges.cannons,
                _ => &mut ranges.chariots,
            };
            // The remainder spares a bounds check.
            pair[slot % 2] = range;
        },
    )
}

/// The motifs of one side.
struct SideMotifs<'a> {
    position: &'a Position,
    side: Side,
    own: &'a AttackMap,
    other: &'a AttackMap,
    found: &'a mut MotifRows,
}

impl SideMotifs<'_> {
    #[inline(always)]
    fn all(mut self, ranges: &Ranges, lines: &Lines) {
        let sight = self.position.occupancy().general_sight(self.position.general(self.side));
        self.found.add_if(self.has_turn(), Motif::Turn);
        self.mobility(ranges);
        self.rays(lines, Kind::Cannon, Slider::Cannon);
        self.rays(lines, Kind::Chariot, Slider::Chariot);
        self.cannon_lines();
        self.chariot_lines();
        self.general_line(sight);
        self.palace(sight);
        self.standings();
        self.material();
    }

    #[inline(always)]
    fn add(&mut self, motif: Motif) {
        self.found.add_if(true, motif);
    }

    #[inline(always)]
    fn pieces(&self, kind: Kind) -> Bitboard {
        self.position.pieces(self.side, kind)
    }

    #[inline(always)]
    fn count(&self, kind: Kind) -> usize {
        self.position.count(self.side, kind)
    }

    #[inline(always)]
    fn has_turn(&self) -> bool {
        self.position.turn() == self.side
    }

    /// The major pieces' safe moves, and the checks among them.
    #[inline(always)]
    fn mobility(&mut self, ranges: &Ranges) {
        let position = self.position;
        let open = !(position.side(self.side) | self.other.by_lesser);
        let mut by_chariots = Bitboard::EMPTY;
        for &range in ranges.chariots.iter().take(self.count(Kind::Chariot)) {
            let moves = range & open & !self.other.by_minor;
            by_chariots |= moves & !self.other.all;
            self.add(Motif::Mobility { piece: Mover::Chariot, moves: moves.len() });
        }
        let mut by_cannons = Bitboard::EMPTY;
        for &range in ranges.cannons.iter().take(self.count(Kind::Cannon)) {
            let moves = range & !position.occupied() & open & (!self.other.all | self.own.all);
            by_cannons |= moves;
            self.add(Motif::Mobility { piece: Mover::Cannon, moves: moves.len() });
        }
        let mut by_horses = Bitboard::EMPTY;
        for (&range, from) in ranges.horses.iter().zip(position.squares(self.side, Kind::Horse)) {
            let moves = range & open & (!self.other.all | self.own.twice);
            by_horses |= moves;
            let piece =
                if from.is_across_river(self.side) { Mover::AdvancedHorse } else { Mover::Horse };
            self.add(Motif::Mobility { piece, moves: moves.len() });
        }
        let general = position.general(!self.side);
        let chariot = by_chariots.meets(position.occupancy().chariot_attacks(general));
        let cannon = by_cannons.meets(position.occupancy().cannon_attacks(general));
        let horse = by_horses.meets(position.occupancy().horses_to(general));
        let checks = Motif::Checks { chariot, cannon, horse, has_turn: self.has_turn() };
        self.found.add_if(chariot | cannon | horse, checks);
    }

    #[inline(always)]
    fn rays(&mut self, lines: &Lines, kind: Kind, slider: Slider) {
        let sideways = |is_inward| if is_inward { Direction::Inward } else { Direction::Outward };
        for &from in self.position.squares(self.side, kind) {
            let [left, right] = lines.both_ways(from, Axis::Rank, self.side);
            let [down, up] = lines.both_ways(from, Axis::File, self.side);
            let (ahead, behind) = if self.side == RED { (up, down) } else { (down, up) };
            self.ray(slider, Direction::Forward, ahead);
            self.ray(slider, Direction::Backward, behind);
            self.ray(slider, sideways(from.file() >= FILES / 2), left);
            self.ray(slider, sideways(from.file() <= FILES / 2), right);
        }
    }

    /// A ray that meets no piece is no motif.
    #[inline(always)]
    fn ray(&mut self, slider: Slider, direction: Direction, [first, second]: [Occupant; 2]) {
        self.found.add_if(first != Occupant::NONE, Motif::Ray { slider, direction, first, second });
    }

    #[inline(always)]
    fn blocker(&self, square: Option<Square>) -> Blocker {
        match square.and_then(|square| self.position.piece_at(square)) {
            Some(piece) if piece.side != self.side => match piece.kind {
                Kind::Advisor | Kind::Elephant => Blocker::Guard,
                Kind::Horse | Kind::Cannon => Blocker::Minor,
                _ => Blocker::Other,
            },
            _ => Blocker::Own,
        }
    }

    #[inline(always)]
    fn cannon_lines(&mut self) {
        let general = self.position.general(!self.side);
        for from in self.pieces(Kind::Cannon) & attacks::cross(general) {
            let path = attacks::between(from, general);
            let between = path & self.position.occupied();
            let screens = match between.len() {
                0 | 1 => Screens::Few { has_room: path.len() >= 2 },
                2 => {
                    let mut squares = between.into_iter();
                    let first = self.blocker(squares.next());
                    let second = self.blocker(squares.next());
                    Screens::Two(first.min(second), first.max(second))
                }
                3 => Screens::Three,
                _ => Screens::More,
            };
            self.add(Motif::CannonLine { screens, on_file: from.file() == general.file() });
        }
    }

    #[inline(always)]
    fn chariot_lines(&mut self) {
        let general = self.position.general(!self.side);
        for from in self.pieces(Kind::Chariot) & attacks::cross(general) {
            let between = attacks::between(from, general) & self.position.occupied();
            let blockers = match between.len() {
                0 | 1 => Blockers::One(self.blocker(between.first())),
                2 => Blockers::Two,
                _ => Blockers::More,
            };
            self.add(Motif::ChariotLine { blockers, on_file: from.file() == general.file() });
        }
    }

    #[inline(always)]
    fn general_line(&mut self, sight: Bitboard) {
        let own = self.position.general(self.side);
        let other = self.position.general(!self.side);
        if attacks::cross(other).has(own) {
            let between = attacks::between(own, other) & self.position.occupied();
            if between.len() == 1 {
                self.add(Motif::GeneralLine(self.blocker(between.first())));
            }
        } else if sight.meets(attacks::palace(!self.side)) {
            self.add(Motif::OpenGeneralFile);
        }
    }

    #[inline(always)]
    fn palace(&mut self, sight: Bitboard) {
        let palace = attacks::palace(!self.side);
        let attacked = palace & self.own.all;
        let unguarded = attacked & !self.other.by_lesser & !self.other.twice;
        self.add(Motif::Pressure { attacked: attacked.len(), unguarded: unguarded.len() });
        let general = self.position.general(!self.side);
        let barred = self.position.side(!self.side) | self.own.all | sight;
        let flights = attacks::straight_neighbours(general) & palace & !barred;
        let is_raised = general.seen_by(!self.side).rank() > 0;
        self.add(Motif::Flights { steps: flights.len(), is_raised });
    }

    #[inline(always)]
    fn standings(&mut self) {
        let position = self.position;
        let watched = position.majors() | self.other.all & !position.kind(Kind::General);
        for square in position.side(self.side) & watched {
            let Some(Piece { kind, .. }) = position.piece_at(square) else { continue };
            self.add(Motif::Standing {
                post: Post::of(Piece { side: self.side, kind }, square),
                defender: Cover::of(self.own, square),
                attacker: Cover::of(self.other, square),
                has_turn: self.has_turn(),
            });
        }
        let loose = position.side(self.side) & position.majors() & !self.own.all;
        self.add(Motif::Loose(loose.len()));
    }

    #[inline(always)]
    fn material(&mut self) {
        let position = self.position;
        let guards = Guards {
            advisors: position.count(!self.side, Kind::Advisor),
            elephants: position.count(!self.side, Kind::Elephant),
        };
        let army = position.attacking_pieces() & position.side(self.side);
        let across = army & attacks::half(!self.side);
        let counted_twice = across & (position.kind(Kind::Chariot) | position.kind(Kind::Horse));
        self.add(Motif::Invasion { force: across.len() + counted_twice.len(), guards });
        self.add(Motif::Material {
            chariots: self.count(Kind::Chariot),
            cannons: self.count(Kind::Cannon),
            horses: self.count(Kind::Horse),
        });
        if army.len() <= 2 {
            let mut attackers = [None; 2];
            for kind in [Kind::Soldier, Kind::Horse, Kind::Cannon, Kind::Chariot] {
                for _ in 0..self.count(kind) {
                    attackers = [attackers[1], Some(kind)];
                }
            }
            self.add(Motif::EndgameMaterial { attackers, guards });
        }
    }
}
