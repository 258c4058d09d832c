//! The pieces on the board and the side to move.

use super::attacks::{self, Occupancy};
use super::bitboard::Bitboard;
use super::piece::{Kind, Piece};
use super::square::{Move, Square};
use crate::game::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    #[default]
    Standard,
    /// The casual game: check may be ignored, facing generals may fly, taking the general wins.
    Capture,
}

/// SplitMix64's output for `index`.
const fn random_key(index: usize) -> u64 {
    let mut key = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

const TURN_KEYS: [u64; 2] = [0, random_key(Piece::COUNT * Square::COUNT)];
static PIECE_KEYS: [[u64; Piece::COUNT]; Square::COUNT] = {
    let mut keys = [[0; Piece::COUNT]; Square::COUNT];
    let mut index = 0;
    while index < Piece::COUNT * Square::COUNT {
        keys[index / Piece::COUNT][index % Piece::COUNT] = random_key(index);
        index += 1;
    }
    keys
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    by_side: [Bitboard; 2],
    by_kind: [Bitboard; Kind::COUNT],
    /// See `partial_keys`.
    keys: [u64; 3],
    occupancy: Occupancy,
    cells: [Option<Piece>; Square::COUNT],
    /// Where each general stands, or last stood.
    generals: [Square; 2],
    turn: Side,
    rule: Rule,
}

impl Position {
    pub fn empty(turn: Side, rule: Rule) -> Self {
        Self {
            by_side: Default::default(),
            by_kind: Default::default(),
            keys: [0; 3],
            occupancy: Occupancy::default(),
            cells: [None; Square::COUNT],
            generals: Side::BOTH.map(|side| Square::new(4, 0).seen_by(side)),
            turn,
            rule,
        }
    }

    #[inline]
    pub fn turn(&self) -> Side {
        self.turn
    }

    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.keys[0] ^ self.keys[1] ^ self.keys[2] ^ TURN_KEYS[self.turn.index()]
    }

    /// The hashes of Red's horses, cannons and chariots, of Black's, and of all the other pieces.
    #[inline]
    pub fn partial_keys(&self) -> [u64; 3] {
        self.keys
    }

    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cells[square.index()]
    }

    /// The piece that makes `mv`, which starts on a piece.
    #[inline]
    pub fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).expect("a move starts on a piece")
    }

    #[inline]
    pub fn side(&self, side: Side) -> Bitboard {
        self.by_side[side.index()]
    }

    #[inline]
    pub fn kind(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    #[inline]
    pub fn pieces(&self, side: Side, kind: Kind) -> Bitboard {
        self.side(side) & self.kind(kind)
    }

    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_side[0] | self.by_side[1]
    }

    /// Every piece with its point.
    pub fn placed(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    #[inline]
    pub fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    #[inline]
    pub fn general(&self, side: Side) -> Square {
        self.generals[side.index()]
    }

    #[inline]
    pub fn has_general(&self, side: Side) -> bool {
        !self.pieces(side, Kind::General).is_empty()
    }

    /// The pieces of both sides that can cross the river.
    #[inline]
    pub fn invaders(&self) -> Bitboard {
        self.kind(Kind::Soldier) | self.majors()
    }

    /// The horses, cannons and chariots of both sides.
    #[inline]
    pub fn majors(&self) -> Bitboard {
        self.kind(Kind::Horse) | self.kind(Kind::Cannon) | self.kind(Kind::Chariot)
    }

    /// Puts a piece on an empty point.
    #[inline]
    pub fn put(&mut self, square: Square, piece: Piece) {
        self.toggle(square, piece);
        self.cells[square.index()] = Some(piece);
        self.occupancy.fill(square);
        if piece.kind == Kind::General {
            self.generals[piece.side.index()] = square;
        }
    }

    #[inline]
    fn toggle(&mut self, square: Square, piece: Piece) {
        self.by_side[piece.side.index()] ^= Bitboard::of(square);
        self.by_kind[piece.kind.index()] ^= Bitboard::of(square);
        let part = if piece.kind.is_major() { piece.side.index() } else { 2 };
        self.keys[part] ^= PIECE_KEYS[square.index()][piece.index()];
    }

    /// The key that the position will have after `mv`.
    #[inline]
    pub fn key_after(&self, mv: Move) -> u64 {
        let key = |square: Square, piece: Piece| PIECE_KEYS[square.index()][piece.index()];
        let captured = self.piece_at(mv.to()).map_or(0, |piece| key(mv.to(), piece));
        let moved = key(mv.from(), self.mover(mv)) ^ key(mv.to(), self.mover(mv));
        self.key() ^ TURN_KEYS[1] ^ moved ^ captured
    }

    /// Makes a move, and returns what it captures.
    #[inline]
    pub fn make(&mut self, mv: Move) -> Option<Piece> {
        let (piece, captured) = (self.mover(mv), self.piece_at(mv.to()));
        if let Some(captured) = captured {
            self.toggle(mv.to(), captured);
        }
        self.toggle(mv.from(), piece);
        self.cells[mv.from().index()] = None;
        self.occupancy.clear(mv.from());
        self.put(mv.to(), piece);
        self.pass();
        captured
    }

    #[inline]
    pub fn unmake(&mut self, mv: Move, captured: Option<Piece>) {
        self.make(Move::new(mv.to(), mv.from()));
        if let Some(captured) = captured {
            self.put(mv.to(), captured);
        }
    }

    /// Hands the turn to the other side.
    #[inline]
    pub fn pass(&mut self) {
        self.turn = !self.turn;
    }

    /// The pieces of `side` that would check a general on `square`, the other general included.
    #[inline]
    pub fn checkers_with(&self, square: Square, side: Side, occupancy: &Occupancy) -> Bitboard {
        // The generals never share a rank, so one that sees the other faces it on a file.
        let sliders = self.kind(Kind::Chariot) | self.kind(Kind::General);
        (occupancy.slides(square) & sliders
            | occupancy.jumps(square) & self.kind(Kind::Cannon)
            | occupancy.horses_to(square) & self.kind(Kind::Horse)
            | attacks::soldiers_to(square, side) & self.kind(Kind::Soldier))
            & self.side(side)
    }

    /// The pieces that attack `side`'s general.
    #[inline]
    pub fn checkers(&self, side: Side) -> Bitboard {
        self.checkers_with(self.general(side), !side, &self.occupancy)
    }

    /// The pieces that would attack the mover's general after `mv`.
    #[inline]
    pub fn checkers_after(&self, mv: Move, mover: Side) -> Bitboard {
        let mut occupancy = self.occupancy;
        occupancy.clear(mv.from());
        occupancy.fill(mv.to());
        let general = self.general(mover);
        let general = if general == mv.from() { mv.to() } else { general };
        self.checkers_with(general, !mover, &occupancy) & !Bitboard::of(mv.to())
    }

    /// Whether a piece that leaves `square` might let the side to move attack the other general.
    #[inline]
    pub fn may_uncover(&self, square: Square) -> bool {
        let general = self.general(!self.turn);
        (attacks::cross(general) | attacks::diagonal_neighbours(general)).has(square)
    }

    /// The only points at which a move from `from` might give check.
    #[inline]
    pub fn checking_chances(&self, from: Square) -> Bitboard {
        let general = self.general(!self.turn);
        if self.may_uncover(from) {
            Bitboard::ALL
        } else {
            attacks::cross(general) | attacks::horse_leaps(general)
        }
    }

    /// Whether a legal move checks.
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        let (general, from, to) = (self.general(!self.turn), mv.from(), mv.to());
        if !self.checking_chances(from).has(to) {
            return false;
        }
        let mut occupancy = self.occupancy;
        occupancy.clear(from);
        occupancy.fill(to);
        let others = self.checkers_with(general, self.turn, &occupancy) & !Bitboard::of(from);
        !others.is_empty() || occupancy.attacks(self.mover(mv), to).has(general)
    }

    pub fn is_in_check(&self) -> bool {
        self.has_general(self.turn) && !self.checkers(self.turn).is_empty()
    }

    /// The pieces of `side` that could capture on `square`, pins aside.
    #[inline]
    pub fn attackers(&self, square: Square, side: Side, occupancy: &Occupancy) -> Bitboard {
        let mut attackers = occupancy.slides(square) & self.kind(Kind::Chariot)
            | occupancy.jumps(square) & self.kind(Kind::Cannon)
            | occupancy.horses_to(square) & self.kind(Kind::Horse)
            | attacks::soldiers_to(square, side) & self.kind(Kind::Soldier);
        if !square.is_across_river(side) {
            let elephant = Piece { side, kind: Kind::Elephant };
            attackers |= occupancy.attacks(elephant, square) & self.kind(Kind::Elephant);
            if attacks::palace(side).has(square) {
                attackers |= attacks::diagonal_neighbours(square) & self.kind(Kind::Advisor)
                    | attacks::straight_neighbours(square) & self.kind(Kind::General);
            }
        }
        attackers & self.side(side)
    }
}
