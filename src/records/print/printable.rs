//! What differs in print between the games.

use crate::games::xiangqi::RED;
use crate::games::{Gomoku, Hosted, Xiangqi};
use crate::model::{DisplayOptions, Game, Notation};

pub trait Printable: Hosted {
    /// The settings that a diagram does not show. The heading has those that are not the usual.
    const HIDDEN_SETTINGS: &[&str];
    /// Whether a position shows the whole game that led to it, and so is printed at the end.
    const ENDS_WITH_DIAGRAM: bool;

    fn look_in_print(look: DisplayOptions) -> DisplayOptions;

    /// What stands before a move that is about to be played. `is_resumed` unless it comes straight
    /// after the move before it.
    fn number(&self, mv: Self::Move, is_resumed: bool) -> Option<String>;
}

impl Printable for Xiangqi {
    const HIDDEN_SETTINGS: &[&str] = &["handicap"];
    const ENDS_WITH_DIAGRAM: bool = false;

    fn look_in_print(look: DisplayOptions) -> DisplayOptions {
        look
    }

    fn number(&self, _mv: Self::Move, is_resumed: bool) -> Option<String> {
        match self.turn() {
            RED => Some(format!("{}.", self.move_number())),
            _ if is_resumed => Some(format!("{}…", self.move_number())),
            _ => None,
        }
    }
}

impl Printable for Gomoku {
    const HIDDEN_SETTINGS: &[&str] = &["rule", "win", "opening"];
    const ENDS_WITH_DIAGRAM: bool = true;

    /// A reader of Xiangqi's notations knows points as `h8`, and not as `7,7`.
    fn look_in_print(look: DisplayOptions) -> DisplayOptions {
        let is_plain = look.notation == Notation::Plain;
        let notation = if is_plain { Notation::Plain } else { Notation::Algebraic };
        DisplayOptions { notation, numbers: true, ..look }
    }

    /// The one on its stone in the diagrams.
    fn number(&self, mv: Self::Move, _is_resumed: bool) -> Option<String> {
        mv.point()?;
        let played = self.moves.iter().filter_map(|mv| mv.point()).count();
        Some(format!("{}.", played + 1))
    }
}
