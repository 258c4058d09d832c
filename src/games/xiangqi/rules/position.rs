//! The pieces on the board and the side to move.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::attacks::{self, Occupancy};
use super::bitboard::Bitboard;
use super::piece::{Kind, Piece};
use super::piece_list::PieceList;
use super::square::{FILES, Move, RANKS, Square};
use crate::model::{Cells, Side, Size, zobrist};

/// Whether check must be answered, and whether anything is judged.
///
/// ```
/// use boardline::xiangqi::{Config, Rule};
///
/// let casual = Config { rule: Rule::Capture, ..Config::default() }.start()?;
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Rule {
    /// No move may leave its own general attacked, and a side with no move loses.
    #[default]
    Standard,
    /// The casual game: check may be ignored, facing generals may fly, taking the general wins.
    Capture,
    /// Any set-up, even one that no game can reach. The sides move in turn and each piece in its own
    /// way, but there is no check and no end, and nothing can be searched.
    Free,
}

pub const TURN_KEYS: [u64; 2] = [0, zobrist::key((Piece::COUNT * Square::COUNT) as u64)];
static PIECE_KEYS: [[u64; Piece::COUNT]; Square::COUNT] = {
    let mut keys = [[0; Piece::COUNT]; Square::COUNT];
    let mut index = 0;
    while index < Piece::COUNT * Square::COUNT {
        keys[index / Piece::COUNT][index % Piece::COUNT] = zobrist::key(index as u64);
        index += 1;
    }
    keys
};

#[inline(always)]
pub fn piece_key(piece: Piece, square: Square) -> u64 {
    PIECE_KEYS[square.index()][piece.index()]
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    by_side: [Bitboard; 2],
    by_kind: [Bitboard; Kind::COUNT],
    /// See `partial_keys`.
    keys: [u64; 3],
    occupancy: Occupancy,
    cells: [Option<Piece>; Square::COUNT],
    piece_lists: [[PieceList; Kind::COUNT]; 2],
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
            piece_lists: Side::BOTH
                .map(|side| [PieceList::new(Square::new(4, 0).seen_by(side)); _]),
            turn,
            rule,
        }
    }

    /// The ranks from Black's side down.
    pub fn cells(&self) -> Cells<Option<Piece>> {
        let size = Size { width: FILES, height: RANKS };
        Cells::from_fn(size, |row, col| self.piece_at(Square::new(col, RANKS - 1 - row)))
    }

    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.keys[0] ^ self.keys[1] ^ self.keys[2] ^ TURN_KEYS[self.turn.index()]
    }

    /// The hashes of Red's horses, cannons and chariots, of Black's, and of all the other pieces.
    #[inline(always)]
    pub fn partial_keys(&self) -> [u64; 3] {
        self.keys
    }

    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cells[square.index()]
    }

    /// The piece that makes `mv`, which starts on a piece.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).expect("a move starts on a piece")
    }

    #[inline(always)]
    pub fn side(&self, side: Side) -> Bitboard {
        self.by_side[side.index()]
    }

    #[inline(always)]
    pub fn kind(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    pub fn pieces(&self, side: Side, kind: Kind) -> Bitboard {
        self.side(side) & self.kind(kind)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_side[0] | self.by_side[1]
    }

    /// The points that do not hold the same in both.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Bitboard {
        let mut points = self.by_side[0] ^ other.by_side[0];
        for (&ours, &theirs) in self.by_kind.iter().zip(&other.by_kind) {
            points |= ours ^ theirs;
        }
        points
    }

    /// Every piece with its point.
    pub fn placed(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    #[inline(always)]
    pub fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    /// The points of `pieces`, in no particular order.
    #[inline(always)]
    pub fn squares(&self, side: Side, kind: Kind) -> &[Square] {
        self.piece_lists[side.index()][kind.index()].squares()
    }

    #[inline(always)]
    pub fn count(&self, side: Side, kind: Kind) -> usize {
        self.squares(side, kind).len()
    }

    /// Where the general stands, or last stood.
    #[inline(always)]
    pub fn general(&self, side: Side) -> Square {
        self.piece_lists[side.index()][Kind::General.index()].first()
    }

    #[inline(always)]
    pub fn has_general(&self, side: Side) -> bool {
        !self.pieces(side, Kind::General).is_empty()
    }

    /// The pieces of both sides that can cross the river.
    #[inline(always)]
    pub fn attacking_pieces(&self) -> Bitboard {
        self.kind(Kind::Soldier) | self.majors()
    }

    /// The horses, cannons and chariots of both sides.
    #[inline(always)]
    pub fn majors(&self) -> Bitboard {
        self.kind(Kind::Horse) | self.kind(Kind::Cannon) | self.kind(Kind::Chariot)
    }

    /// Puts a piece on an empty point.
    #[inline(always)]
    pub fn put(&mut self, square: Square, piece: Piece) {
        self.toggle(piece, Bitboard::of(square), piece_key(piece, square));
        self.piece_list(piece).add(square);
        self.cells[square.index()] = Some(piece);
        self.occupancy.fill(square);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, points: Bitboard, key: u64) {
        self.by_side[piece.side.index()] ^= points;
        self.by_kind[piece.kind.index()] ^= points;
        self.keys[if piece.kind.is_major() { piece.side.index() } else { 2 }] ^= key;
    }

    #[inline(always)]
    fn piece_list(&mut self, piece: Piece) -> &mut PieceList {
        &mut self.piece_lists[piece.side.index()][piece.kind.index()]
    }

    /// The key that the position will have after `mv`.
    #[inline(always)]
    pub fn key_after(&self, mv: Move) -> u64 {
        let captured = self.piece_at(mv.to()).map_or(0, |piece| piece_key(piece, mv.to()));
        let moved = piece_key(self.mover(mv), mv.from()) ^ piece_key(self.mover(mv), mv.to());
        self.key() ^ TURN_KEYS[1] ^ moved ^ captured
    }

    /// Makes a move, and returns what it captures.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Option<Piece> {
        let captured = self.piece_at(mv.to());
        if let Some(captured) = captured {
            self.toggle(captured, Bitboard::of(mv.to()), piece_key(captured, mv.to()));
            self.piece_list(captured).remove(mv.to());
        }
        self.carry(mv.from(), mv.to());
        self.pass();
        captured
    }

    #[inline(always)]
    pub fn unmake(&mut self, mv: Move, captured: Option<Piece>) {
        self.pass();
        self.carry(mv.to(), mv.from());
        if let Some(captured) = captured {
            self.put(mv.to(), captured);
        }
    }

    #[inline(always)]
    fn carry(&mut self, from: Square, to: Square) {
        let piece = self.cells[from.index()].take().expect("a move starts on a piece");
        self.cells[to.index()] = Some(piece);
        let key = piece_key(piece, from) ^ piece_key(piece, to);
        self.toggle(piece, Bitboard::of(from) | Bitboard::of(to), key);
        self.piece_list(piece).replace(from, to);
        self.occupancy.clear(from);
        self.occupancy.fill(to);
    }

    /// Hands the turn to the other side.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.turn = !self.turn;
    }

    /// The pieces of `side` that could capture on `square`, pins aside.
    #[inline(always)]
    pub fn attackers(&self, square: Square, side: Side, occupancy: &Occupancy) -> Bitboard {
        let mut attackers = occupancy.chariot_attacks(square) & self.kind(Kind::Chariot)
            | occupancy.cannon_attacks(square) & self.kind(Kind::Cannon)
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
