//! Whether the GUI counts ranks from 0, as both protocols do, or from 1, as Fairy-Stockfish does.

use crate::games::AnyMove;
use crate::games::xiangqi::Square;
use crate::games::xiangqi::text::notation::{Point, Written};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranks {
    #[default]
    FromZero,
    FromOne,
}

impl Ranks {
    /// The GUI's move, with ranks from 0.
    pub fn read(self, written: &Written) -> Written {
        // Rank 0 wraps around to one that is off the board.
        let lower = |point: Point| Point { rank: point.rank.wrapping_sub(1), ..point };
        match (self, written) {
            (Self::FromOne, &Written::Iccs(from, to)) => Written::Iccs(lower(from), lower(to)),
            _ => written.clone(),
        }
    }

    pub fn write_square(self, square: Square) -> String {
        let rank = square.rank() + usize::from(self == Self::FromOne);
        format!("{}{rank}", char::from(b'a' + square.file() as u8))
    }

    pub fn write(self, mv: AnyMove) -> String {
        match mv {
            AnyMove::Xiangqi(mv) => self.write_square(mv.from()) + &self.write_square(mv.to()),
            _ => mv.to_string(),
        }
    }
}

/// What is known of a GUI's counting. `UCI_Variant` alone does not settle it: GUIs that are built
/// on Fairy-Stockfish set it, but so does XBoard's adapter, which counts from 0.
#[derive(Default)]
pub struct Counting {
    ranks: Ranks,
    is_variant_set: bool,
    /// Whether the GUI has sent moves that are legal in only one counting.
    is_proven: bool,
}

impl Counting {
    pub fn ranks(&self) -> Ranks {
        self.ranks
    }

    pub fn hear_variant(&mut self) {
        if !self.is_variant_set {
            *self = Self { ranks: Ranks::FromOne, is_variant_set: true, is_proven: false };
        }
    }

    /// Fairy-Stockfish writes all six fields of a FEN, and XBoard's adapter never does.
    pub fn hear_short_fen(&mut self) {
        if !self.is_proven {
            self.ranks = Ranks::FromZero;
        }
    }

    /// Reads the GUI's moves in the counting that makes them legal. If both do, or neither, the
    /// counting stays. Once proven it always stays, so that a wrong move is not taken for another.
    pub fn read<T, E>(&mut self, read: impl Fn(Ranks) -> Result<T, E>) -> Result<T, E> {
        let as_before = read(self.ranks);
        if !self.is_variant_set || self.is_proven {
            return as_before;
        }
        let other = if self.ranks == Ranks::FromOne { Ranks::FromZero } else { Ranks::FromOne };
        let otherwise = read(other);
        self.is_proven = as_before.is_ok() != otherwise.is_ok();
        if as_before.is_err() && otherwise.is_ok() {
            self.ranks = other;
            return otherwise;
        }
        as_before
    }
}
