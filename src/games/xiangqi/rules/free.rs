//! The moves under [`Rule::Free`](super::position::Rule). The pieces may outnumber a position's
//! piece lists, and their moves a list of moves, so all of this goes by the bitboards.

use super::attacks;
use super::bitboard::Bitboard;
use super::piece::{Kind, Piece};
use super::position::Position;
use super::square::{Move, Square};

impl Position {
    /// As `targets`, but the palace and the river hold in only a piece that stands within them.
    pub fn free_targets(&self, piece: Piece, from: Square) -> Bitboard {
        let is_in_palace = from.is_in_palace(piece.side);
        let steps = match piece.kind {
            Kind::General if !is_in_palace => attacks::straight_neighbours(from),
            Kind::Advisor if !is_in_palace => attacks::diagonal_neighbours(from),
            Kind::Elephant if from.is_across_river(piece.side) => {
                self.occupancy().elephant_leaps(from)
            }
            _ => return self.targets(piece, from),
        };
        steps & !self.side(piece.side)
    }

    pub fn free_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for (from, piece) in self.placed().filter(|(_, piece)| piece.side == self.turn()) {
            moves.extend(self.free_targets(piece, from).into_iter().map(|to| Move::new(from, to)));
        }
        moves
    }

    /// Counts the lines of `depth` moves.
    pub fn free_perft(&mut self, depth: u32, stopped: &dyn Fn() -> bool) -> u64 {
        if depth == 0 {
            return 1;
        }
        let moves = self.free_moves();
        if depth == 1 {
            return moves.len() as u64;
        }
        let mut nodes = 0;
        for mv in moves.into_iter().take_while(|_| !stopped()) {
            let captured = self.make(mv);
            nodes += self.free_perft(depth - 1, stopped);
            self.unmake(mv, captured);
        }
        nodes
    }
}
