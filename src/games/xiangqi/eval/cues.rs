//! What the policy sees of a quiet move: the dangers that it leaves and meets, the pieces that it
//! aims at, and the lines that it leaves and enters.

use std::ops::Add;

use strum::VariantArray;

use super::block::{Block, YES_OR_NO};
use super::lines::{Axis, Lines, Occupant};
use super::motifs::{Cover, Post};
use crate::games::xiangqi::rules::attack_map::AttackMap;
use crate::games::xiangqi::rules::attacks;
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::{Kind, Piece, RED};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{FILES, Square};

/// A part of a move's logit.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    /// The weight of this number.
    Cue(usize),
    /// The product of one view's hidden units with the output of this number.
    Product { view: usize, output: usize },
}

/// One end of a move.
#[derive(Clone, Copy, VariantArray)]
enum End {
    From,
    To,
}

/// A piece that a move may come to bear on.
#[derive(Clone, Copy, VariantArray)]
enum Aim {
    General,
    Chariot,
    /// A horse or a cannon.
    LooseMinor,
    GuardedMinor,
    /// A major piece of the mover's that is attacked and unprotected.
    Ward,
}

const AIMS: usize = Aim::VARIANTS.len();
const COVERS: usize = Cover::VARIANTS.len();
const ENDS: usize = End::VARIANTS.len();
/// Of a line: the first two pieces one way, those the other way, and the first of each.
const PAIRS: usize = 3;

// In the order of the weights file.
const PATH: Block<2> = Block::first([Post::COUNT, Square::COUNT]);
const LEAVING: Block<4> = PATH.then([Kind::COUNT, COVERS, COVERS, YES_OR_NO]);
const LANDING: Block<5> = LEAVING.then([Kind::COUNT, COVERS, COVERS, YES_OR_NO, YES_OR_NO]);
const AIMING: Block<3> = LANDING.then([Kind::COUNT, 1 << AIMS, YES_OR_NO]);
const LINE: Block<6> =
    AIMING.then([ENDS, Kind::COUNT, Axis::VARIANTS.len(), PAIRS, Occupant::COUNT, Occupant::COUNT]);
pub const CUES: usize = LINE.end();

const OUTPUT: Block<2> = Block::first([ENDS, Post::COUNT]);
pub const OUTPUTS: usize = OUTPUT.end();

/// What the moves of the side to move have in common.
pub struct Scene<'a> {
    lines: &'a Lines,
    own: AttackMap,
    enemy: AttackMap,
    /// By kind and aim: the points from which such a piece would bear on it.
    aims: [[Bitboard; AIMS]; Kind::COUNT],
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(position: &Position, lines: &'a Lines, enemy: AttackMap) -> Self {
        let side = position.turn();
        let own = AttackMap::of(position, side, |_, _, _| {});
        let mut aims = [[Bitboard::EMPTY; AIMS]; Kind::COUNT];
        let wards = position.side(side) & enemy.all & !own.all;
        let general = position.general(!side);
        for at in position.majors() & (position.side(!side) | wards) | Bitboard::of(general) {
            let aim = match position.piece_at(at) {
                _ if wards.has(at) => Aim::Ward,
                Some(Piece { kind: Kind::General, .. }) => Aim::General,
                Some(Piece { kind: Kind::Chariot, .. }) => Aim::Chariot,
                _ if enemy.all.has(at) => Aim::GuardedMinor,
                _ => Aim::LooseMinor,
            } as usize;
            let occupancy = position.occupancy();
            aims[Kind::Chariot.index()][aim] |= occupancy.chariot_attacks(at);
            aims[Kind::Cannon.index()][aim] |= occupancy.cannon_attacks(at);
            aims[Kind::Horse.index()][aim] |= occupancy.horses_to(at);
            aims[Kind::Soldier.index()][aim] |= attacks::soldiers_to(at, side);
        }
        Self { lines, own, enemy, aims }
    }

    /// The sum of the terms of each quiet move of `piece` from `from`, by where it ends.
    #[inline(always)]
    pub fn sums<T: Copy + Add<Output = T>>(
        &self,
        piece: Piece,
        from: Square,
        weigh: impl Fn(Term) -> T + Copy,
    ) -> impl Fn(Square) -> T {
        let kind = piece.kind.index();
        let danger = Cover::of(&self.enemy, from) as usize;
        let defender = Cover::of(&self.own, from) as usize;
        let leaving = LEAVING.at([kind, danger, defender, self.enemy.twice.has(from).into()]);
        let lifted = weigh(Term::Cue(leaving)) + weigh(product(End::From, piece, from));
        let off_rank = self.line(End::From, piece, from, Axis::Rank, weigh);
        let off_file = self.line(End::From, piece, from, Axis::File, weigh);
        #[inline(always)]
        move |to| {
            let lines = if matches!(piece.kind, Kind::Advisor | Kind::Elephant | Kind::Horse) {
                off_rank
                    + off_file
                    + self.line(End::To, piece, to, Axis::Rank, weigh)
                    + self.line(End::To, piece, to, Axis::File, weigh)
            } else {
                let stays_on_rank = from.rank() == to.rank();
                let axis = if stays_on_rank { Axis::File } else { Axis::Rank };
                let left = if stays_on_rank { off_file } else { off_rank };
                left + self.line(End::To, piece, to, axis, weigh)
            };
            let [path, landing, aiming] = self.arrival(piece, from, danger, to);
            lifted
                + lines
                + weigh(product(End::To, piece, to))
                + weigh(Term::Cue(path))
                + weigh(Term::Cue(landing))
                + weigh(Term::Cue(aiming))
        }
    }

    /// The cues of a move's path, of where it lands, and of what it aims at.
    #[inline(always)]
    fn arrival(&self, piece: Piece, from: Square, danger: usize, to: Square) -> [usize; 3] {
        let kind = piece.kind.index();
        let seen = to.seen_by(piece.side);
        let seen = if view(piece, from) == 0 { seen } else { seen.mirrored() };
        let attacker = Cover::of(&self.enemy, to);
        let [once, twice] = [self.own.all.has(to).into(), self.own.twice.has(to).into()];
        let mut aims = 0;
        for points in self.aims[kind] {
            aims = 2 * aims + usize::from(points.has(to));
        }
        [
            PATH.at([Post::of(piece, from).index(), seen.index()]),
            LANDING.at([kind, danger, attacker as usize, once, twice]),
            AIMING.at([kind, aims, (attacker != Cover::Nothing).into()]),
        ]
    }

    /// The terms of one line through an end of a move.
    #[inline(always)]
    fn line<T: Add<Output = T>>(
        &self,
        end: End,
        piece: Piece,
        at: Square,
        axis: Axis,
        weigh: impl Fn(Term) -> T,
    ) -> T {
        let [low, high] = self.lines.both_ways(at, axis, piece.side);
        let is_turned = match axis {
            Axis::Rank => at.file() > FILES / 2,
            Axis::File => piece.side != RED,
        };
        // Outward and inward, or backward and forward.
        let [back, forth] = if is_turned { [high, low] } else { [low, high] };
        let cue = |pair, [first, second]: [Occupant; 2]| {
            let kind = piece.kind.index();
            Term::Cue(LINE.at([
                end as usize,
                kind,
                axis as usize,
                pair,
                first.index(),
                second.index(),
            ]))
        };
        weigh(cue(0, back)) + weigh(cue(1, forth)) + weigh(cue(2, [back[0], forth[0]]))
    }
}

/// The view, plain or mirrored, that has the point on the owner's left.
#[inline(always)]
fn view(piece: Piece, at: Square) -> usize {
    usize::from(at.seen_by(piece.side).file() > FILES / 2)
}

#[inline(always)]
fn product(end: End, piece: Piece, at: Square) -> Term {
    let output = OUTPUT.at([end as usize, Post::of(piece, at).index()]);
    Term::Product { view: view(piece, at), output }
}
