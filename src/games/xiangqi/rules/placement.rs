//! Where the pieces start, and where they can ever stand.

use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

use super::piece::{Kind, Piece, RED, player};
use super::position::{Position, Rule};
use super::square::{FILES, Square};
use crate::model::Side;

const BACK_RANK: [Kind; FILES] = {
    use Kind::{Advisor, Chariot, Elephant, General, Horse};
    [Chariot, Horse, Elephant, Advisor, General, Advisor, Elephant, Horse, Chariot]
};

/// The pieces that Red plays without. See [`Config`](crate::xiangqi::Config) for an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Handicap {
    /// Red has all sixteen.
    #[default]
    None,
    /// The left horse.
    Horse,
    /// Both horses.
    TwoHorses,
    /// The soldiers, advisors and elephants.
    Nine,
}

impl Handicap {
    fn gives(self, kind: Kind, file: usize) -> bool {
        match self {
            Self::None => false,
            Self::Horse => kind == Kind::Horse && file < FILES / 2,
            Self::TwoHorses => kind == Kind::Horse,
            Self::Nine => matches!(kind, Kind::Soldier | Kind::Advisor | Kind::Elephant),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlacementError {
    #[error("{} has no general: each side needs one", player(*.0))]
    NoGeneral(Side),
    #[error("{side} has {1} {kind}s: at most {most} can be",
        side = player(.0.side),
        kind = .0.kind,
        most = .0.kind.complement())]
    TooMany(Piece, usize),
    #[error("{0} can never reach {1}")]
    Unreachable(Piece, Square),
    #[error("two pieces stand on {0}")]
    Shared(Square),
    #[error("the generals face each other on an open file: a piece must stand between them")]
    FacingGenerals,
    #[error("{} is in check but not to move: the general could be taken", player(*.0))]
    IdleSideInCheck(Side),
}

/// The usual array.
pub fn start(first: Side, rule: Rule, handicap: Handicap) -> Position {
    let mut position = Position::empty(first, rule);
    for square in (0..Square::COUNT).map(Square::from_index) {
        let side = if square.is_across_river(RED) { !RED } else { RED };
        let seen = square.seen_by(side);
        let kind = match (seen.rank(), seen.file()) {
            (0, file) => BACK_RANK[file],
            (2, 1 | 7) => Kind::Cannon,
            (3, 0 | 2 | 4 | 6 | 8) => Kind::Soldier,
            _ => continue,
        };
        if !(side == RED && handicap.gives(kind, square.file())) {
            position.put(square, Piece { side, kind });
        }
    }
    position
}

/// The position of these pieces, if a game could reach it.
pub fn arrange(
    pieces: impl IntoIterator<Item = (Square, Piece)>,
    turn: Side,
    rule: Rule,
) -> Result<Position, PlacementError> {
    let mut position = Position::empty(turn, rule);
    for (square, piece) in pieces {
        if position.piece_at(square).is_some() {
            return Err(PlacementError::Shared(square));
        }
        position.put(square, piece);
    }
    validate(&position)?;
    Ok(position)
}

/// Whether `piece` can ever stand on `square`.
pub const fn can_reach(piece: Piece, square: Square) -> bool {
    let seen = square.seen_by(piece.side);
    let (file, rank) = (seen.file(), seen.rank());
    match piece.kind {
        Kind::Soldier => rank >= 5 || rank >= 3 && file % 2 == 0,
        Kind::Advisor => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
        Kind::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        Kind::General => square.is_in_palace(piece.side),
        Kind::Horse | Kind::Cannon | Kind::Chariot => true,
    }
}

/// Refuses a position that no game could reach, unless its rule is the free one.
pub fn validate(position: &Position) -> Result<(), PlacementError> {
    if position.rule() == Rule::Free {
        return Ok(());
    }
    let mover = position.turn();
    let idle = !mover;
    // A casual game ends with the loser to move and without a general, perhaps after a flight.
    let is_finished = position.rule() == Rule::Capture && !position.has_general(mover);
    for side in Side::BOTH {
        if !(position.has_general(side) || is_finished && side == mover) {
            return Err(PlacementError::NoGeneral(side));
        }
        for kind in Kind::ALL {
            let count = position.pieces(side, kind).len();
            if count > kind.complement() {
                return Err(PlacementError::TooMany(Piece { side, kind }, count));
            }
        }
    }
    for (square, piece) in position.placed() {
        let has_flown = is_finished && piece.kind == Kind::General && square.is_in_palace(mover);
        if !can_reach(piece, square) && !has_flown {
            return Err(PlacementError::Unreachable(piece, square));
        }
    }
    match position.rule() {
        Rule::Standard if position.flying_general().is_some() => {
            Err(PlacementError::FacingGenerals)
        }
        Rule::Standard if !position.checkers(idle).is_empty() => {
            Err(PlacementError::IdleSideInCheck(idle))
        }
        _ => Ok(()),
    }
}
