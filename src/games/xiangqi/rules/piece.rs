//! The seven kinds of piece, and their letters.

use std::fmt;

use crate::model::Side;

/// The side that usually starts, at the bottom of the board.
pub const RED: Side = Side::First;
/// The side at the top of the board.
pub const BLACK: Side = Side::Second;

/// What a message calls a side.
pub fn player(side: Side) -> &'static str {
    ["Red", "Black"][side.index()]
}

/// A kind of piece, from the least valuable up. It displays as its English name.
///
/// ```
/// assert_eq!(boardline::xiangqi::Kind::Horse.to_string(), "horse");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// 兵 or 卒, `P` in a FEN.
    Soldier,
    /// 仕 or 士, `A`.
    Advisor,
    /// 相 or 象, `B`.
    Elephant,
    /// 马, `N`.
    Horse,
    /// 炮, `C`.
    Cannon,
    /// 车, `R`.
    Chariot,
    /// 帅 or 将, `K`.
    General,
}

impl Kind {
    pub(crate) const COUNT: usize = 7;
    pub(crate) const ALL: [Self; Self::COUNT] = [
        Self::Soldier,
        Self::Advisor,
        Self::Elephant,
        Self::Horse,
        Self::Cannon,
        Self::Chariot,
        Self::General,
    ];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn is_major(self) -> bool {
        matches!(self, Self::Horse | Self::Cannon | Self::Chariot)
    }

    /// How many a side starts with.
    pub(crate) fn complement(self) -> usize {
        match self {
            Self::Soldier => 5,
            Self::General => 1,
            _ => 2,
        }
    }
}

/// One side's piece. It displays as `Red's horse`.
///
/// ```
/// use boardline::xiangqi::{Kind, Piece, RED};
///
/// assert_eq!(Piece::from_letter('N'), Some(Piece { side: RED, kind: Kind::Horse }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// How it moves.
    pub kind: Kind,
}

impl Piece {
    pub(crate) const COUNT: usize = 2 * Kind::COUNT;

    pub(crate) const fn index(self) -> usize {
        self.side.index() * Kind::COUNT + self.kind.index()
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self { side: Side::BOTH[index / Kind::COUNT], kind: Kind::ALL[index % Kind::COUNT] }
    }

    /// The FEN letter: a capital for Red.
    pub fn letter(self) -> char {
        char::from(b"PABNCRKpabncrk"[self.index()])
    }

    /// The character on the piece. The sides' characters differ, so that colour is not needed.
    pub fn glyph(self) -> &'static str {
        ["兵", "仕", "相", "傌", "炮", "俥", "帥", "卒", "士", "象", "馬", "砲", "車", "將"]
            [self.index()]
    }

    /// The character in `cells`: a FEN letter, or a dot for an empty point.
    pub(crate) fn letter_or_dot(piece: Option<Self>) -> char {
        piece.map_or('.', Self::letter)
    }

    /// Reads a FEN letter, in either of the usual sets.
    pub fn from_letter(letter: char) -> Option<Self> {
        let kind = match letter.to_ascii_lowercase() {
            'p' => Kind::Soldier,
            'a' => Kind::Advisor,
            'b' | 'e' => Kind::Elephant,
            'n' | 'h' => Kind::Horse,
            'c' => Kind::Cannon,
            'r' => Kind::Chariot,
            'k' => Kind::General,
            _ => return None,
        };
        Some(Self { side: if letter.is_ascii_uppercase() { RED } else { BLACK }, kind })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s {}", player(self.side), self.kind)
    }
}
