//! Why a move is not allowed, in a player's words.

use super::attacks;
use super::bitboard::Bitboard;
use super::piece::{Kind, Piece, side_name};
use super::position::{Position, Rule};
use super::square::{Move, Square};
use crate::game::{ErrorCode, Fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{mv}: {reason}")]
pub struct IllegalMove {
    pub mv: Move,
    pub reason: Reason,
}

impl Fault for IllegalMove {
    fn code(&self) -> ErrorCode {
        ErrorCode::IllegalMove
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("not your turn: that is {}, and {} is to move", .0, side_name(!.0.side))]
    NotYourTurn(Piece),
    #[error("the piece must move to another point")]
    Stays,
    #[error("your own {} is on {}", .0.name(), .1)]
    OwnPiece(Kind, Square),
    #[error("{}", gait(*.0))]
    Gait(Kind),
    #[error("the horse's leg is blocked on {0}")]
    HorseLeg(Square),
    #[error("the elephant's eye is blocked on {0}")]
    ElephantEye(Square),
    #[error("an elephant cannot cross the river")]
    River,
    #[error("a soldier moves sideways only after it has crossed the river")]
    SidewaysBeforeRiver,
    #[error("the {} cannot leave the palace", .0.name())]
    Palace(Kind),
    #[error("the chariot's path is blocked on {0}")]
    Blocked(Square),
    #[error("the cannon's path is blocked on {0}: it jumps a screen only to capture")]
    JumpWithoutCapture(Square),
    #[error("a cannon captures over exactly one screen, and here there are {0}")]
    Screens(usize),
    #[error("it would leave the generals facing each other on an open file")]
    FacingGenerals,
    #[error("it would leave your own general in check from the {} on {}", .0.name(), .1)]
    OwnCheck(Kind, Square),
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
        self.objection(mv).map_or(Ok(mv), |reason| Err(IllegalMove { mv, reason }))
    }

    fn objection(&self, mv: Move) -> Option<Reason> {
        let Some(piece) = self.piece_at(mv.from()) else { return Some(Reason::NoPiece(mv.from())) };
        if piece.side != self.turn() {
            return Some(Reason::NotYourTurn(piece));
        }
        let is_in_reach = self.targets(piece, mv.from()).has(mv.to());
        match self.rule() {
            Rule::Standard if is_in_reach => self.exposure(mv),
            Rule::Capture if is_in_reach || self.flying_general() == Some(mv) => None,
            _ => Some(self.obstacle(piece, mv)),
        }
    }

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
                if to.is_in_palace(piece.side) { own } else { Some(Reason::Palace(piece.kind)) }
            }
            (Kind::Elephant, (2, 2)) if to.is_across_river(piece.side) => Some(Reason::River),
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
