//! Xiangqi as numbers. Each side sees the board from its own end, so one policy plays both.

use std::sync::LazyLock;

use super::rules::game::Xiangqi;
use super::rules::piece::{Kind, Piece, RED};
use super::rules::position::Rule;
use super::rules::square::{FILES, Move, RANKS, Square};
use crate::games::encoded::Encoded;
use crate::model::simd::fastest;
use crate::model::{Game, Side};

/// Each side's kinds, and whether the viewer has Red.
const PLANES: usize = Piece::COUNT + 1;
const NO_ACTION: u16 = u16::MAX;

/// Every pair of points that one of Red's pieces could ever move between.
struct Actions {
    /// By their first points, then by their second, from `a0`, `b0` and so on to `i9`.
    moves: Vec<Move>,
    /// By the side that moves, then by the two points.
    numbers: Box<[[[u16; Square::COUNT]; Square::COUNT]; 2]>,
}

static ACTIONS: LazyLock<Actions> = LazyLock::new(|| {
    let squares = || (0..Square::COUNT).map(Square::from_index);
    let moves = squares().flat_map(|from| squares().map(move |to| Move::new(from, to)));
    let moves: Vec<Move> = moves.filter(|&mv| is_possible(mv)).collect();
    let mut numbers = Box::new([[[NO_ACTION; _]; _]; _]);
    for (action, &mv) in moves.iter().enumerate() {
        for side in Side::BOTH {
            let mv = seen_by(mv, side);
            numbers[side.index()][mv.from().index()][mv.to().index()] = action as u16;
        }
    }
    Actions { moves, numbers }
});

fn is_possible(mv: Move) -> bool {
    let (from, to) = (mv.from(), mv.to());
    let is_advisors = |end: Square| end.is_in_palace(RED) && (end.file() + end.rank()) % 2 == 1;
    let is_elephants = |end: Square| {
        !end.is_across_river(RED)
            && end.rank().is_multiple_of(2)
            && (end.file() + end.rank()) % 4 == 2
    };
    match (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank())) {
        (0, 1..) | (1.., 0) | (1, 2) | (2, 1) => true,
        (1, 1) => is_advisors(from) && is_advisors(to),
        (2, 2) => is_elephants(from) && is_elephants(to),
        _ => false,
    }
}

fn seen_by(mv: Move, side: Side) -> Move {
    Move::new(mv.from().seen_by(side), mv.to().seen_by(side))
}

impl Encoded for Xiangqi {
    fn action_count(&self) -> usize {
        ACTIONS.moves.len()
    }

    fn encode(&self, mv: Move) -> Option<usize> {
        let action = ACTIONS.numbers[self.turn().index()][mv.from().index()][mv.to().index()];
        if action == NO_ACTION { None } else { Some(action.into()) }
    }

    fn decode(&self, action: usize) -> Option<Move> {
        Some(seen_by(*ACTIONS.moves.get(action)?, self.turn()))
    }

    #[inline]
    fn visit_actions(&self, mut visit: impl FnMut(usize)) {
        let position = self.position();
        if position.rule() != Rule::Standard {
            return self.legal_moves().into_iter().filter_map(|mv| self.encode(mv)).for_each(visit);
        }
        let numbers = &ACTIONS.numbers[self.turn().index()];
        fastest(
            #[inline(always)]
            || {
                position.each_safe_move(&position.check_info(), |mv| {
                    visit(numbers[mv.from().index()][mv.to().index()].into());
                });
            },
        );
    }

    fn observation_shape(&self) -> Vec<usize> {
        vec![PLANES, RANKS, FILES]
    }

    #[inline]
    fn write_observation(&self, viewer: Side, planes: &mut [u8]) {
        for (square, piece) in self.position().placed() {
            let plane = usize::from(piece.side != viewer) * Kind::COUNT + piece.kind.index();
            let cell = square.seen_by(viewer).cell();
            planes[plane * Square::COUNT + usize::from(cell.row) * FILES + usize::from(cell.col)] =
                1;
        }
        planes[Piece::COUNT * Square::COUNT..].fill(u8::from(viewer == RED));
    }
}
