//! Which row of weights each piece and motif stands for.
//!
//! The board is seen in four views: as each side sees it, plain and mirrored. All views share the
//! weights, so mirroring and swapping colours change no score.

use super::motifs::Motif;
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::placement::can_reach;
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{FILES, Square};
use crate::model::Side;

/// The pieces on the points that they can reach.
pub const PLACEMENTS: usize = 692;
/// A view has its own placements' rows for each state of the viewer's palace.
pub const BUCKETS: usize = GENERAL_BUCKETS * GUARD_BUCKETS;
const GENERAL_BUCKETS: usize = 4;
const GUARD_BUCKETS: usize = 3;
pub const PLACEMENT_ROWS: usize = BUCKETS * PLACEMENTS;
pub const INPUTS: usize = PLACEMENT_ROWS + Motif::INPUTS;

/// Each placement's piece and point, as Red sees them.
pub static PLACED: [(Piece, Square); PLACEMENTS] = {
    let mut placed = [(Piece::from_index(0), Square::from_index(0)); PLACEMENTS];
    let mut count = 0;
    let mut index = 0;
    while index < Piece::COUNT * Square::COUNT {
        let piece = Piece::from_index(index / Square::COUNT);
        let square = Square::from_index(index % Square::COUNT);
        if can_reach(piece, square) {
            placed[count] = (piece, square);
            count += 1;
        }
        index += 1;
    }
    assert!(count == PLACEMENTS);
    placed
};

/// By piece and point, then by the viewer, then plain and mirrored. A general that has flown, at
/// the end of a casual game, gets the first placement.
static VIEWS: [[[[u16; 2]; 2]; Square::COUNT]; Piece::COUNT] = {
    let mut views = [[[[0; 2]; 2]; Square::COUNT]; Piece::COUNT];
    let mut placement = 0;
    while placement < PLACEMENTS {
        let (piece, square) = PLACED[placement];
        let own = piece.index();
        let swapped = (own + Kind::COUNT) % Piece::COUNT;
        let mirrored = Square::new(FILES - 1 - square.file(), square.rank());
        views[own][square.index()][0][0] = placement as u16;
        views[own][mirrored.index()][0][1] = placement as u16;
        views[swapped][square.seen_by(Side::Second).index()][1][0] = placement as u16;
        views[swapped][mirrored.seen_by(Side::Second).index()][1][1] = placement as u16;
        placement += 1;
    }
    views
};

/// The placement of a piece on a point as `viewer` sees it, plain and mirrored.
#[inline(always)]
pub fn placements(piece: Piece, square: Square, viewer: Side) -> [usize; 2] {
    let [plain, mirrored] = VIEWS[piece.index()][square.index()][viewer.index()];
    [plain.into(), mirrored.into()]
}

/// The first row of the bucket of each of `viewer`'s views, plain and mirrored.
#[inline(always)]
pub fn buckets(position: &Position, viewer: Side) -> [usize; 2] {
    let general = position.general(viewer).seen_by(viewer);
    let [plain, mirrored] = match general.file() {
        ..4 => [2, 3],
        4 if general.rank() == 0 => [0, 0],
        4 => [1, 1],
        _ => [3, 2],
    };
    let guard =
        match (position.count(viewer, Kind::Advisor), position.count(viewer, Kind::Elephant)) {
            (2, 2) => 0,
            (2, _) => 1,
            _ => 2,
        };
    let first_row = |general: usize| {
        (guard % GUARD_BUCKETS * GENERAL_BUCKETS + general % GENERAL_BUCKETS) * PLACEMENTS
    };
    [first_row(plain), first_row(mirrored)]
}

#[inline(always)]
pub fn motif_row(motif: Motif) -> usize {
    PLACEMENT_ROWS + motif.input()
}
