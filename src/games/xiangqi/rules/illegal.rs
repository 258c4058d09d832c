//! Why a move is not allowed.

use super::attacks;
use super::bitboard::Bitboard;
use super::piece::{Kind, Piece, player};
use super::position::{Position, Rule};
use super::square::{Move, Square};
use crate::model::{Side, simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{mv}: {}", self.why(|square| square.to_string()))]
pub struct IllegalMove {
    pub mv: Move,
    /// Whose turn it is.
    pub side: Side,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    NoPiece(Square),
    NotYourTurn(Piece),
    Stays,
    OwnPiece(Kind, Square),
    /// This kind of piece never moves so.
    Gait(Kind),
    HorseLeg(Square),
    ElephantEye(Square),
    River,
    SidewaysBeforeRiver,
    Palace(Kind),
    Blocked(Square),
    JumpWithoutCapture(Square),
    /// A cannon would capture over this many screens.
    Screens(usize),
    FacingGenerals,
    /// With the piece that would give check.
    OwnCheck(Kind, Square),
}

impl Reason {
    /// The point that stands in the move's way.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::NoPiece(square)
            | Self::OwnPiece(_, square)
            | Self::HorseLeg(square)
            | Self::ElephantEye(square)
            | Self::Blocked(square)
            | Self::JumpWithoutCapture(square)
            | Self::OwnCheck(_, square) => Some(square),
            _ => None,
        }
    }
}

impl IllegalMove {
    /// The reason alone, with points as `name` has them.
    pub fn why(&self, name: impl Fn(Square) -> String) -> String {
        let at = self.reason.square().map(name).unwrap_or_default();
        match self.reason {
            Reason::NoPiece(_) => format!("there is no piece on {at}"),
            Reason::NotYourTurn(piece) => {
                format!("not your turn: that is {piece}, and {} is to move", player(self.side))
            }
            Reason::Stays => "the piece must move to another point".into(),
            Reason::OwnPiece(kind, _) => format!("your own {kind} is on {at}"),
            Reason::Gait(kind) => gait(kind).into(),
            Reason::HorseLeg(_) => format!("the horse's leg is blocked on {at}"),
            Reason::ElephantEye(_) => format!("the elephant's eye is blocked on {at}"),
            Reason::River => "an elephant cannot cross the river".into(),
            Reason::SidewaysBeforeRiver => {
                "a soldier moves sideways only after it has crossed the river".into()
            }
            Reason::Palace(kind) => format!("the {kind} cannot leave the palace"),
            Reason::Blocked(_) => format!("the chariot's path is blocked on {at}"),
            Reason::JumpWithoutCapture(_) => {
                format!("the cannon's path is blocked on {at}: it jumps a screen only to capture")
            }
            Reason::Screens(count) => {
                format!("a cannon captures over exactly one screen, and here there are {count}")
            }
            Reason::FacingGenerals => {
                "it would leave the generals facing each other on an open file".into()
            }
            Reason::OwnCheck(kind, _) => {
                format!("it would leave your own general in check from the {kind} on {at}")
            }
        }
    }
}

fn gait(kind: Kind) -> &'static str {
    match kind {
        Kind::Soldier => "a soldier moves one point forward, or sideways once across the river",
        Kind::Advisor => "an advisor moves one point diagonally, within the palace",
        Kind::Elephant => "an elephant moves two points diagonally",
        Kind::Horse => "a horse moves one point straight and then one diagonally outward",
        Kind::Cannon => "a cannon moves along a rank or a file",
        Kind::Chariot => "a chariot moves along a rank or a file",
        Kind::General => "the general moves one point along a rank or a file, within the palace",
    }
}

impl Position {
    /// Gives back any pair of points that is a legal move, or says why it is not.
    pub fn check_move(&self, mv: Move) -> Result<Move, IllegalMove> {
        let objection = simd::fastest(
            #[inline(always)]
            || self.objection(mv),
        );
        match objection {
            Some(reason) => Err(IllegalMove { mv, side: self.turn(), reason }),
            None => Ok(mv),
        }
    }

    #[inline(always)]
    fn objection(&self, mv: Move) -> Option<Reason> {
        let Some(piece) = self.piece_at(mv.from()) else { return Some(Reason::NoPiece(mv.from())) };
        if piece.side != self.turn() {
            return Some(Reason::NotYourTurn(piece));
        }
        let is_in_reach = self.targets(piece, mv.from()).has(mv.to());
        match self.rule() {
            Rule::Standard if is_in_reach => self.exposure(mv),
            Rule::Capture if is_in_reach || self.flying_general() == Some(mv) => None,
            Rule::Free if self.free_targets(piece, mv.from()).has(mv.to()) => None,
            _ => Some(self.obstacle(piece, mv)),
        }
    }

    #[inline(always)]
    fn exposure(&self, mv: Move) -> Option<Reason> {
        let checker = self.checkers_after(mv, self.turn()).first()?;
        Some(match self.piece_at(checker)?.kind {
            Kind::General => Reason::FacingGenerals,
            kind => Reason::OwnCheck(kind, checker),
        })
    }

    /// Why the piece does not reach the move's end.
    fn obstacle(&self, piece: Piece, mv: Move) -> Reason {
        let (from, to) = (mv.from(), mv.to());
        if from == to {
            return Reason::Stays;
        }
        let span = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        let blocker = |points: Bitboard| (points & self.occupied()).first();
        let own = self.piece_at(to).filter(|other| other.side == piece.side);
        let own = own.map(|other| Reason::OwnPiece(other.kind, to));
        let reason = match (piece.kind, span) {
            (Kind::Soldier, (1, 0)) if !from.is_across_river(piece.side) => {
                Some(Reason::SidewaysBeforeRiver)
            }
            (Kind::Soldier, _) => own.filter(|_| self.occupancy().attacks(piece, from).has(to)),
            (Kind::Advisor, (1, 1)) | (Kind::General, (0, 1) | (1, 0)) => {
                let leaves = from.is_in_palace(piece.side) && !to.is_in_palace(piece.side);
                if leaves { Some(Reason::Palace(piece.kind)) } else { own }
            }
            (Kind::Elephant, (2, 2))
                if to.is_across_river(piece.side) && !from.is_across_river(piece.side) =>
            {
                Some(Reason::River)
            }
            (Kind::Elephant, (2, 2)) => {
                let eye = attacks::diagonal_neighbours(from) & attacks::diagonal_neighbours(to);
                blocker(eye).map(Reason::ElephantEye).or(own)
            }
            (Kind::Horse, (1, 2) | (2, 1)) => {
                blocker(attacks::horse_leg(from, to)).map(Reason::HorseLeg).or(own)
            }
            (Kind::Chariot, (0, _) | (_, 0)) => {
                blocker(attacks::between(from, to)).map(Reason::Blocked).or(own)
            }
            (Kind::Cannon, (0, _) | (_, 0)) => {
                let path = attacks::between(from, to);
                match self.piece_at(to) {
                    None => blocker(path).map(Reason::JumpWithoutCapture),
                    Some(_) => own.or(Some(Reason::Screens((path & self.occupied()).len()))),
                }
            }
            _ => None,
        };
        reason.unwrap_or(Reason::Gait(piece.kind))
    }
}
