//! A game as text: its moves, its positions and its picture.

use super::game::Game;
use super::geometry::Cell;
use super::label::Label;
use super::look::{DisplayOptions, Notation};
use super::svg::Svg;

pub trait GameText: Game {
    /// A move as it was written, before it meets a position.
    type Written: From<Self::Move>;
    /// Why a text is no move or position, or a move is not legal.
    type Error;

    /// Adds the moves that `words` spell, in any letter case, without looking at a position.
    /// There may be no words.
    fn parse_moves(
        words: &[impl AsRef<str>],
        moves: &mut Vec<Self::Written>,
    ) -> Result<(), Self::Error>;

    /// Finds the legal move meant, in a game that has no outcome, or says why there is none.
    fn resolve(&self, written: &Self::Written) -> Result<Self::Move, Self::Error>;

    /// As `resolve`, but also takes what only a record may hold, such as a pass under any rule.
    fn resolve_recorded(&self, written: &Self::Written) -> Result<Self::Move, Self::Error> {
        self.resolve(written)
    }

    /// The move meant, if it breaks a rule and so loses. A record may end a line with such a one.
    fn resolve_foul(&self, _written: &Self::Written) -> Option<Self::Move> {
        None
    }

    /// The legal move that one word spells.
    #[cfg(test)]
    fn read_move(&self, word: &str) -> Result<Self::Move, Self::Error> {
        let mut written = Vec::new();
        Self::parse_moves(&word.split_whitespace().collect::<Vec<_>>(), &mut written)?;
        self.resolve(&written[0])
    }

    /// The move in a notation for people, before it is played; `None` for the plain notation and
    /// for another game's.
    fn write_move(&self, _mv: Self::Move, _notation: Notation) -> Option<String> {
        None
    }

    /// The legal moves from, or on, the square that `word` names; `None` in a game without squares.
    fn legal_at(&self, _word: &str) -> Option<Result<Vec<Self::Move>, Self::Error>> {
        None
    }

    /// The point that `word` names; `None` in a game whose points have no names.
    fn read_cell(&self, _word: &str) -> Option<Result<Cell, Self::Error>> {
        None
    }

    /// What `read_cell` reads.
    fn write_cell(cell: Cell) -> String {
        cell.to_string()
    }

    fn fen(&self) -> String;

    /// A game with the same settings and no history, in the position of `fen`.
    fn set_up(&self, fen: &str) -> Result<Self, Self::Error>;

    /// The rows of the picture.
    fn picture(&self, look: &DisplayOptions, labels: &[Label]) -> Vec<String>;

    /// The picture as a drawing, for print.
    fn diagram(&self, look: &DisplayOptions, labels: &[Label]) -> Svg;
}
